/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"
#include "session/registry.h"

/* A Lua file that adds commands, as docs/scripts.md describes it. It never changes once it has been
 * loaded, so any thread may use it. It holds no Lua state: each run of one of its commands starts
 * the file afresh in a new sandbox. */
typedef struct
{
  char *name;          /* The file's name, for messages. */
  GBytes *source;      /* UTF-8 text. */
  gboolean is_shipped; /* It comes with Tactus, so its text is translated. */
  GPtrArray *tables;   /* For each command, a table of TactusCommand with that one row. */

  /*< private >*/
  GPtrArray *declarations; /* Of TactusProperties, which hold the commands' text. */
  TactusProfile *fields;   /* An empty profile, which holds the commands' parameters. */
} TactusScript;

#define TACTUS_MAX_SCRIPT_BYTES ((gsize)1024 * 1024)

/* Runs the file's top level to learn its commands, which may take as long as any run. `content` is
 * the file's bytes. An error starts with `name`. */
TactusScript *tactus_script_load (const char *name, GBytes *content, gboolean is_shipped,
                                  GCancellable *cancellable, GError **error);
void tactus_script_free (TactusScript *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusScript, tactus_script_free)
