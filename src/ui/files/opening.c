/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/opening.h"

#include <glib/gi18n.h>

#include "document/job.h"
#include "document/paths.h"
#include "document/recent.h"
#include "document/storage.h"
#include "ui/files/file-notices.h"
#include "ui/files/import-dialog.h"
#include "ui/files/setup-bar.h"
#include "ui/widgets/message.h"
#include "ui/widgets/song-text.h"

#define OPENING_KEY "tactus-opening"
#define NOTICE_DELAY_MS 400

typedef struct
{
  TactusWindow *window;
  GCancellable *cancellable; /* Cancels all the loading that is under way. */
  guint n_under_way;
  guint notice_timer;
  gboolean skipped_start_page; /* The window was shown while its first file was opening. */
} Opening;

typedef struct
{
  Opening *opening;
  char *path; /* Of a song, a chart or a journal. */
  TactusOpenOptions options;

  TactusSongFile *file;
  const TactusFormat *format;
  gboolean may_need_encoding;
  GPtrArray *recoveries;
  TactusRecovery *recovery;
  GError *error;
} Request;

static void
clear_request (gpointer data)
{
  Request *request = data;

  g_free (request->path);
  g_clear_pointer (&request->file, tactus_song_file_free);
  g_clear_pointer (&request->recoveries, g_ptr_array_unref);
  g_clear_pointer (&request->recovery, tactus_recovery_free);
  g_clear_error (&request->error);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static Opening *
get_opening (TactusWindow *window)
{
  return g_object_get_data (G_OBJECT (window), OPENING_KEY);
}

static gboolean
show_busy_notice (gpointer user_data)
{
  Opening *opening = user_data;

  opening->notice_timer = 0;
  tactus_window_show_notice (opening->window, "opening", _ ("Opening…"), _ ("_Cancel"),
                             "opening.cancel");
  return G_SOURCE_REMOVE;
}

static void
start_request (TactusWindow *window, const char *path, TactusOpenOptions options,
               const TactusJobKind *kind)
{
  Opening *opening = get_opening (window);
  Request *request = g_atomic_rc_box_new0 (Request);

  *request = (Request){ opening, g_strdup (path), options };
  opening->skipped_start_page |= !gtk_widget_get_mapped (GTK_WIDGET (window));
  if (opening->n_under_way++ == 0)
    opening->notice_timer = g_timeout_add (NOTICE_DELAY_MS, show_busy_notice, opening);
  tactus_job_run (opening->cancellable, kind, request, opening);
}

static void
end_waiting (Opening *opening)
{
  opening->n_under_way = 0;
  g_clear_handle_id (&opening->notice_timer, g_source_remove);
  tactus_window_hide_notice (opening->window, "opening");
}

static void
finish_request (Opening *opening)
{
  if (--opening->n_under_way == 0)
    end_waiting (opening);
}

static void
fall_back_to_start_page (Opening *opening)
{
  if (opening->n_under_way > 0)
    return;
  opening->skipped_start_page = FALSE;
  tactus_window_show_page (opening->window, "start");
}

static void
report_failure (Request *request, const char *heading)
{
  fall_back_to_start_page (request->opening);
  tactus_message_show (GTK_WINDOW (request->opening->window), heading, request->error->message);
}

static void
claim_journal (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  request->recovery = tactus_recovery_claim (request->path, &request->error);
}

/* Goes to the last edit of recovered work, which is where the charter left off. */
static void
show_last_edit (TactusSession *session)
{
  const TactusHistory *history =
      tactus_document_get_history (tactus_session_get_document (session));

  for (guint i = tactus_history_get_position (history); i-- > 0;)
    {
      const TactusTrackChange *notes =
          tactus_edit_find_notes (tactus_history_get_edit (history, i), 0);

      if (notes != NULL && notes->added->len > 0
          && tactus_song_find_chart (tactus_session_get_song (session), notes->chart_id, NULL)
                 != NULL)
        {
          tactus_session_show_chart (session, notes->chart_id);
          tactus_session_seek_ticks (session, g_array_index (notes->added, TactusNote, 0).ticks);
          return;
        }
    }
}

static void
on_claimed (gpointer owner, gpointer data)
{
  Request *request = data;

  finish_request (owner);
  if (request->recovery == NULL)
    {
      report_failure (request, _ ("Could Not Recover the Work"));
      return;
    }

  g_autoptr (TactusDocument) document = tactus_document_new_from_recovery (request->recovery);

  show_last_edit (tactus_window_edit (request->opening->window, document));
}

void
tactus_opening_recover (TactusWindow *window, const char *journal_path)
{
  static const TactusJobKind kind = { claim_journal, on_claimed, release_request };

  start_request (window, journal_path, (TactusOpenOptions){ 0 }, &kind);
}

/* Takes out the remark that a file's text is not Unicode, and returns whether there was one. That
 * remark names an option of the command line, for which the window has a button. */
static gboolean
take_encoding_remark (GPtrArray *losses)
{
  for (guint i = 0; i < losses->len; i++)
    if (strstr (((TactusLoss *)losses->pdata[i])->message, "--encoding") != NULL)
      {
        g_ptr_array_remove_index (losses, i);
        return TRUE;
      }
  return FALSE;
}

static void
load_file (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  request->file =
      tactus_song_file_open (request->path, &request->format, cancellable, &request->error);
  request->may_need_encoding =
      request->file != NULL && take_encoding_remark (request->file->losses);
  request->recoveries = tactus_recovery_list ();
}

static void
start_playtest (TactusSession *session)
{
  TactusDocument *document = tactus_session_get_document (session);
  TactusWindow *window = tactus_window_for_session (session);

  if (window == NULL || tactus_document_get_audio_progress (document) < 1)
    return;
  g_signal_handlers_disconnect_by_func (document, start_playtest, session);
  g_object_set (session, "preview-expanded", TRUE, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "playtest-from-start", NULL);
}

static void
apply_options (TactusSession *session, const TactusOpenOptions *options)
{
  const TactusSong *song = tactus_session_get_song (session);

  if (options->chart_index < song->charts->len)
    tactus_session_show_chart (session, tactus_song_get_chart (song, options->chart_index)->id);
  if (!options->play)
    return;
  g_signal_connect_object (tactus_session_get_document (session), "audio-changed",
                           G_CALLBACK (start_playtest), session,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  start_playtest (session);
}

static TactusSession *
edit_file (Request *request)
{
  const TactusSongFile *file = request->file;
  g_autoptr (TactusDocument) document =
      request->options.as_copy ? tactus_document_new_in_folder (file->song, file->folder)
                               : tactus_document_new_from_file (file);
  TactusSession *session = tactus_window_edit (request->opening->window, document);

  if (file->format == NULL)
    {
      tactus_setup_bar_show (session);
      g_signal_emit_by_name (tactus_window_for_session (session), "new-song");
    }
  else if (!request->options.as_copy)
    {
      tactus_recent_add (file->path);
    }
  if (file->song->audio == NULL && file->song->stems == NULL)
    tactus_file_notices_ask_for_audio (session);
  tactus_file_notices_show_losses (session, file->losses);
  if (request->may_need_encoding)
    tactus_file_notices_offer_encoding (session, request->path);
  apply_options (session, &request->options);
  return session;
}

static TactusSession *
find_session_of (const Request *request)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (request->opening->window));

  for (GList *item = gtk_application_get_windows (application); item != NULL; item = item->next)
    {
      TactusSession *session =
          TACTUS_IS_WINDOW (item->data) ? tactus_window_get_session (item->data) : NULL;

      if (session != NULL
          && g_strcmp0 (tactus_document_get_path (tactus_session_get_document (session)),
                        request->file->path)
                 == 0)
        return session;
    }
  return NULL;
}

/* Work that was never saved belongs to the audio that it was made to. */
static gboolean
is_work_on (const TactusJournalContent *work, const TactusSongFile *file)
{
  if (work->file.path != NULL || file->digest != NULL)
    return g_strcmp0 (work->file.path, file->path) == 0;

  g_autofree char *work_audio =
      tactus_path_resolve (work->folder, tactus_history_get_song (work->history)->audio);
  g_autofree char *file_audio = tactus_path_resolve (file->folder, file->song->audio);

  return work_audio != NULL && g_strcmp0 (work_audio, file_audio) == 0;
}

static void
on_recovery_answer (const char *id, gpointer user_data)
{
  Request *request = user_data;

  if (g_str_equal (id, "recover"))
    {
      tactus_opening_recover (request->opening->window, request->recovery->journal_path);
      return;
    }
  if (g_str_equal (id, "discard"))
    tactus_recovery_discard (request->recovery->journal_path);
  edit_file (request);
}

static gboolean
offer_recovery (Request *request)
{
  const TactusAnswer answers[] = {
    { "later", _ ("_Not Now") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  for (guint i = 0; i < request->recoveries->len; i++)
    {
      const TactusRecovery *recovery = request->recoveries->pdata[i];

      if (recovery->content == NULL || !is_work_on (recovery->content, request->file))
        continue;

      g_autofree char *title =
          tactus_song_dup_short_title (tactus_history_get_song (recovery->content->history));
      g_autofree char *summary = tactus_recovery_describe (recovery);
      g_autofree char *body = g_strconcat (title, "\n", summary, NULL);

      request->recovery = g_ptr_array_steal_index (request->recoveries, i);
      tactus_message_ask (GTK_WINDOW (request->opening->window), _ ("Recover Unsaved Work?"), body,
                          NULL, answers, on_recovery_answer, g_atomic_rc_box_acquire (request),
                          release_request);
      return TRUE;
    }
  return FALSE;
}

static void
on_loaded (gpointer owner, gpointer data)
{
  Request *request = data;

  finish_request (owner);

  Opening *opening = request->opening;
  gboolean skips_start_page =
      opening->skipped_start_page && tactus_window_get_session (opening->window) == NULL;
  TactusSession *session =
      request->file != NULL && !request->options.as_copy ? find_session_of (request) : NULL;

  /* The user must say which of a MIDI file's tracks and pitches become lanes. */
  if (request->format != NULL && g_str_has_prefix (request->format->name, "midi")
      && (request->file == NULL || !(request->file->is_folder || request->file->is_archive)))
    {

      fall_back_to_start_page (opening);
      tactus_import_dialog_present (opening->window, request->path, NULL);
    }
  else if (request->file == NULL)
    {
      report_failure (request, _ ("Could Not Open the File"));
    }
  else if (session != NULL)
    {
      fall_back_to_start_page (opening);
      gtk_window_present (GTK_WINDOW (tactus_window_for_session (session)));
      if (request->options.play)
        apply_options (session, &request->options);
    }
  else if (!offer_recovery (request))
    {
      session = edit_file (request);
      if (skips_start_page && request->recoveries->len > 0)
        tactus_window_show_notice (tactus_window_for_session (session), "recovery",
                                   _ ("Unsaved work on another song can be recovered."),
                                   _ ("Start Page"), "win.start-page");
    }
}

void
tactus_opening_open (TactusWindow *window, const char *path, TactusOpenOptions options)
{
  static const TactusJobKind kind = { load_file, on_loaded, release_request };

  start_request (window, path, options, &kind);
}

gboolean
tactus_opening_is_under_way (TactusWindow *window)
{
  return get_opening (window)->n_under_way > 0;
}

static void
abandon (Opening *opening)
{
  g_cancellable_cancel (opening->cancellable);
  g_clear_handle_id (&opening->notice_timer, g_source_remove);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Opening *opening = user_data;

  abandon (opening);
  g_object_unref (opening->cancellable);
  opening->cancellable = g_cancellable_new ();
  end_waiting (opening);
  fall_back_to_start_page (opening);
}

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  abandon (opening);
  g_object_unref (opening->cancellable);

  g_free (opening);
}

void
tactus_opening_attach (TactusWindow *window)
{
  static const GActionEntry entries[] = { { "cancel", on_cancel } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  Opening *opening = g_new (Opening, 1);

  *opening = (Opening){ window, g_cancellable_new () };
  g_object_set_data_full (G_OBJECT (window), OPENING_KEY, opening, free_opening);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (abandon), opening);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries),
                                   opening);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "opening", G_ACTION_GROUP (actions));
}
