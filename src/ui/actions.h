/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/commands.h"

/* One window's commands as actions, and the keys that activate them. */
typedef struct TactusActions TactusActions;

TactusActions *tactus_actions_new (GActionMap *map, GSettings *settings);
void tactus_actions_free (TactusActions *actions);

void tactus_actions_bind (TactusActions *actions, const TactusCommand *table, gpointer owner);
void tactus_actions_unbind_all (TactusActions *actions);
/* Asks every command whether it is enabled and checked. */
void tactus_actions_refresh (TactusActions *actions);

typedef enum
{
  TACTUS_KEYS_ALL,      /* The timeline or the preview has the focus. */
  TACTUS_KEYS_MODIFIED, /* Another control has it: only keys with Ctrl, and F1 to F12. */
  TACTUS_KEYS_TYPING,   /* A field has it: of those, none that works on notes. */
} TactusKeyScope;

/* Activates the command that has this key, if there is one. */
gboolean tactus_actions_handle_key (TactusActions *actions, GdkEvent *event, TactusKeyScope scope,
                                    gboolean is_playtesting);
