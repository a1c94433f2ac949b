/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/game/game-part.h"

#include <glib/gi18n.h>

#include "ui/game/profile-dialog.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/game-chooser.h"

#define NOTICE "profile"

static void
on_file_chosen (const char *path, gpointer session)
{
  tactus_game_choose (session, path);
}

static void
open_profile (gpointer session, int value)
{
  TactusFileRequest request = { _ ("Open Profile"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                tactus_file_filter_new (_ ("Game Profiles"), "json"),
                                tactus_document_get_folder (tactus_session_get_document (session)),
                                .is_for_chart = TRUE };

  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (session)), &request, on_file_chosen,
                      g_object_ref (session), g_object_unref);
}

static void
edit_profile (gpointer session, int starts_from_current)
{
  tactus_profile_dialog_show (
      session, starts_from_current ? tactus_session_get_song (session)->profile : NULL);
}

static gboolean
has_profile (gpointer session, int value)
{
  return tactus_session_get_song (session)->profile != NULL;
}

static const TactusCommand commands[] = {
  /* Translators: a profile is a file that describes one rhythm game. */
  { "new-profile", N_ ("New Profile…"), TACTUS_MENU_FILE, 3, NULL, edit_profile },
  { "open-profile", N_ ("Open Profile…"), TACTUS_MENU_FILE, 3, NULL, open_profile },
  { "edit-profile", N_ ("Edit Profile…"), TACTUS_MENU_FILE, 3, NULL, edit_profile, has_profile,
    .value = TRUE },
  { NULL },
};

const TactusCommand *const tactus_game_part_commands[] = { commands, NULL };

static void
show_profile_error (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);
  const GError *error = tactus_document_get_profile_error (tactus_session_get_document (session));

  if (window != NULL && error != NULL)
    tactus_window_show_notice (window, NOTICE, error->message, _ ("Open Profile…"),
                               "win.open-profile");
  else if (window != NULL)
    tactus_window_hide_notice (window, NOTICE);
}

void
tactus_game_part_attach (TactusSession *session)
{
  tactus_window_bind_commands (tactus_window_for_session (session), commands, session);
  g_signal_connect_object (tactus_session_get_document (session), "notify::profile-error",
                           G_CALLBACK (show_profile_error), session, G_CONNECT_SWAPPED);
  show_profile_error (session);
}
