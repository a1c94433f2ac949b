/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <string.h>

#include "session/scripts/script.h"
#include "session/sketch-session.h"

static inline TactusScript *
load_script (const char *source, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (source, strlen (source));

  return tactus_script_load ("test.lua", bytes, FALSE, NULL, error);
}

/* Adds the commands of a script, which must load, to a session from sketch_session(). */
static inline void
add_script (TactusSession *session, const char *source)
{
  TactusRegistry *registry = g_object_get_data (G_OBJECT (session), "registry");
  g_autoptr (GError) error = NULL;
  TactusScript *script = load_script (source, &error);

  g_assert_no_error (error);
  tactus_registry_keep (registry, script, (GDestroyNotify)tactus_script_free);
  for (guint i = 0; i < script->tables->len; i++)
    {
      const TactusCommand *table = script->tables->pdata[i];
      const TactusCommand *old = tactus_registry_find (registry, table->name);

      if (old != NULL)
        tactus_registry_remove (registry, old);
      tactus_registry_add (registry, table);
    }
}

/* A call of a command "test" whose `run` function has that body, which starts on line 2. */
static inline TactusCall *
new_call_of (TactusSession *session, const char *body)
{
  g_autofree char *source = g_strdup_printf (
      "tactus.command { name = 'test', run = function (editor, arguments)\n%s\nend }", body);

  add_script (session, source);
  return tactus_call_new (session, "test");
}

static inline void
run_body (TactusSession *session, const char *body)
{
  g_autoptr (TactusCall) call = new_call_of (session, body);
  g_autoptr (GError) error = NULL;

  tactus_call_run (call, &error);
  g_assert_no_error (error);
}

/* Runs a call that must fail without changing anything. `pattern` may have * and ? in it. */
static inline void
assert_call_fails (TactusCall *call, const char *pattern)
{
  const TactusSong *before = tactus_session_get_song (call->session);
  g_autoptr (GError) error = NULL;

  if (tactus_call_run (call, &error) || !g_pattern_match_simple (pattern, error->message))
    g_test_fail_printf ("Expected “%s”, got “%s”", pattern,
                        error != NULL ? error->message : "no error");
  else
    g_assert_true (tactus_session_get_song (call->session) == before);
}
