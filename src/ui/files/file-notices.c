/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/file-notices.h"

#include <glib/gi18n.h>

#include "document/storage.h"
#include "ui/files/dialog-rows.h"
#include "ui/files/import-dialog.h"
#include "ui/widgets/message.h"

#define LOSSES_KEY "tactus-load-losses"
#define SOURCE_KEY "tactus-source-file"

static void
update_audio_notice (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);
  const GError *error = tactus_document_get_audio_error (tactus_session_get_document (session));

  if (window != NULL && error != NULL)
    tactus_window_show_notice (window, "audio-missing", error->message, _ ("Locate Audio…"),
                               "win.replace-audio");
  else if (window != NULL)
    tactus_window_hide_notice (window, "audio-missing");
}

/* A keysounded map makes its music from its notes' own sounds, and needs no audio. */
static void
on_samples_changed (TactusSession *session)
{
  TactusSampleBank *samples = tactus_document_get_samples (tactus_session_get_document (session));

  if (samples != NULL && tactus_sample_bank_get_longest_frames (samples) > 0)
    update_audio_notice (session);
}

static void
update_journal_notice (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);
  const GError *error = tactus_document_get_journal_error (tactus_session_get_document (session));

  if (error == NULL)
    {
      tactus_window_hide_notice (window, "journal");
      return;
    }

  g_autofree char *text =
      /* Translators: %s is a sentence that gives the cause. */
      g_strdup_printf (_ ("Unsaved work would not survive a crash. %s"), error->message);

  tactus_window_show_notice (window, "journal", text, _ ("Save"), "win.save");
}

static void
on_file_changed (TactusSession *session, int change)
{
  TactusWindow *window = tactus_window_for_session (session);
  TactusDocument *document = tactus_session_get_document (session);

  if (window == NULL)
    return;
  tactus_window_hide_notice (window, "file");
  if (change == TACTUS_FILE_RELOADED)
    {
      tactus_session_show_message (session, _ ("The file changed on disk and was reloaded"));
    }
  else if (change == TACTUS_FILE_UNREADABLE)
    {
      /* Translators: %s is the cause, such as that the file was deleted. */
      g_autofree char *text = g_strdup_printf (_ ("The file on disk no longer holds this song. %s"),
                                               tactus_document_get_file_error (document)->message);

      tactus_window_show_notice (window, "file", text, _ ("Save"), "win.save");
    }
  else if (change == TACTUS_FILE_CONFLICTS)
    {
      g_autofree char *name = g_filename_display_basename (tactus_document_get_path (document));
      g_autofree char *text =
          g_strdup_printf (_ ("“%s” was changed by another program or window."), name);

      tactus_window_show_notice (window, "file", text, _ ("Reload"), "file.reload");
    }
}

/* The user is back from elsewhere, and may have changed the file or put the audio back. */
static void
on_active_changed (TactusSession *session, GParamSpec *spec, GtkWindow *window)
{
  TactusDocument *document = tactus_session_get_document (session);
  g_autofree char *audio =
      tactus_document_resolve_path (document, tactus_document_get_song (document)->audio);

  if (!gtk_window_is_active (window))
    return;
  tactus_document_check_file (document);
  if (g_error_matches (tactus_document_get_audio_error (document), TACTUS_AUDIO_ERROR,
                       TACTUS_AUDIO_ERROR_MISSING)
      && audio != NULL && g_file_test (audio, G_FILE_TEST_EXISTS))
    tactus_document_reload_audio (document);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tactus_document_reload (tactus_session_get_document (session));
}

static void
choose_encoding (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  tactus_window_hide_notice (tactus_window_for_session (session), "encoding");
  tactus_import_dialog_present_again (session, g_object_get_data (session, SOURCE_KEY));
}

static void
list_losses (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const TactusAnswer answers[] = { { "close", _ ("_Close") }, { NULL } };

  tactus_message_ask (GTK_WINDOW (tactus_window_for_session (session)), _ ("Warnings"), NULL,
                      tactus_rows_new_bullet_list (g_object_get_data (session, LOSSES_KEY)),
                      answers, NULL, NULL, NULL);
}

void
tactus_file_notices_show_losses (TactusSession *session, GPtrArray *losses)
{
  TactusWindow *window = tactus_window_for_session (session);
  g_autofree char *text =
      /* Translators: %u is a number of warnings. */
      g_strdup_printf (ngettext ("The file opened with %u warning.",
                                 "The file opened with %u warnings.", losses->len),
                       losses->len);

  g_object_set_data_full (G_OBJECT (session), LOSSES_KEY, g_ptr_array_ref (losses),
                          (GDestroyNotify)g_ptr_array_unref);
  if (losses->len == 1)
    tactus_window_show_notice (window, "losses", ((TactusLoss *)losses->pdata[0])->message, NULL,
                               NULL);
  else if (losses->len > 1)
    tactus_window_show_notice (window, "losses", text, _ ("Details"), "file.list-losses");
}

void
tactus_file_notices_ask_for_audio (TactusSession *session)
{
  tactus_window_show_notice (tactus_window_for_session (session), "audio-missing",
                             _ ("This chart has no audio."), _ ("Locate Audio…"),
                             "win.replace-audio");
}

void
tactus_file_notices_offer_encoding (TactusSession *session, const char *path)
{
  g_object_set_data_full (G_OBJECT (session), SOURCE_KEY, g_strdup (path), g_free);
  tactus_window_show_notice (tactus_window_for_session (session), "encoding",
                             _ ("This file is not in Unicode, so its text may look wrong."),
                             _ ("Choose Encoding…"), "file.choose-encoding");
}

void
tactus_file_notices_attach (TactusSession *session)
{
  static const GActionEntry entries[] = {
    { "reload", reload },
    { "choose-encoding", choose_encoding },
    { "list-losses", list_losses },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  TactusDocument *document = tactus_session_get_document (session);
  TactusWindow *window = tactus_window_for_session (session);

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries),
                                   session);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "file", G_ACTION_GROUP (actions));
  g_signal_connect_object (document, "audio-changed", G_CALLBACK (update_audio_notice), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "samples-changed", G_CALLBACK (on_samples_changed), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "journal-changed", G_CALLBACK (update_journal_notice), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "file-changed", G_CALLBACK (on_file_changed), session,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_active_changed), session,
                           G_CONNECT_SWAPPED);
  update_audio_notice (session);
}
