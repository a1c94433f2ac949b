/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/scripts/patterns-part.h"

#include <glib/gi18n.h>

#include "ui/scripts/pattern-picker.h"
#include "ui/widgets/command-prompt.h"

/* On the session: the name of the pattern that was last saved or stamped, and whether it was
 * stamped mirrored. */
#define NAME_KEY "tactus-last-pattern"
#define MIRRORED_KEY "tactus-last-pattern-mirrored"

static void
show_patterns (gpointer session, int value)
{
  tactus_pattern_picker_show (session);
}

static gboolean
has_last_pattern (gpointer session, int value)
{
  return g_object_get_data (session, NAME_KEY) != NULL;
}

static void
stamp_last_pattern (gpointer session, int value)
{
  TactusCall *call = tactus_call_new (session, "stamp-pattern");

  tactus_call_set (call, "name", g_variant_new_string (g_object_get_data (session, NAME_KEY)));
  tactus_call_set (call, "mirrored",
                   g_variant_new_boolean (g_object_get_data (session, MIRRORED_KEY) != NULL));
  call->n_asked = 0;
  tactus_command_start (call);
}

static const TactusCommand commands[] = {
  { "show-patterns", N_ ("Saved Patterns…"), TACTUS_MENU_PATTERNS, -1, "a", show_patterns,
    .flags = TACTUS_COMMAND_CONTEXT },
  /* Translators: puts in another copy of the pattern of notes that was used last. */
  { "stamp-last-pattern", N_ ("Stamp Last Pattern"), TACTUS_MENU_PATTERNS, -1, "<Shift>a",
    stamp_last_pattern, has_last_pattern, .flags = TACTUS_COMMAND_CONTEXT },
  { NULL },
};

const TactusCommand *const tactus_patterns_part_commands[] = { commands, NULL };

static void
remember_pattern (TactusSession *session, TactusCall *call)
{
  gboolean mirrored =
      tactus_call_has (call, "mirrored") && tactus_call_get_boolean (call, "mirrored");

  g_object_set_data_full (G_OBJECT (session), NAME_KEY,
                          g_strdup (tactus_call_get_text (call, "name")), g_free);
  g_object_set_data (G_OBJECT (session), MIRRORED_KEY, GINT_TO_POINTER (mirrored));
  tactus_window_refresh_commands (tactus_window_for_session (session));
}

static void
offer_to_restore (TactusSession *session, TactusCall *call)
{
  g_autofree char *text =
      /* Translators: %s is a name that the user gave. */
      g_strdup_printf (_ ("Deleted the pattern “%s”"), tactus_call_get_text (call, "name"));

  tactus_window_toast_with_button (tactus_window_for_session (session), text, _ ("Undo"),
                                   "win.restore-pattern");
}

void
tactus_patterns_part_attach (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);

  tactus_window_bind_commands (window, commands, session);
  g_signal_connect (session, "command-done::save-pattern", G_CALLBACK (remember_pattern), NULL);
  g_signal_connect (session, "command-done::stamp-pattern", G_CALLBACK (remember_pattern), NULL);
  g_signal_connect (session, "command-done::delete-pattern", G_CALLBACK (offer_to_restore), NULL);
}
