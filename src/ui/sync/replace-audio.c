/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sync/replace-audio.h"

#include "analysis/sync/align.h"
#include "analysis/sync/onset-commands.h"
#include "audio/decode.h"
#include "document/file-io.h"
#include "model/commands/notation.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"

#include "document/job.h"
#include "document/song-audio.h"
#include <glib/gi18n.h>
#include <math.h>

#define CANCELLABLE_KEY "replace-audio"
#define REPLACE_NOTICE "replace-audio"
#define CHANGED_NOTICE "audio-changed"
/* The offset is moved in steps of this size, because the alignment is no more exact. */
#define SHIFT_STEP_US 100
#define STEM_TOLERANCE_US 1000

typedef struct
{
  char *path;
  /* The audio that the song was timed to. Any of these may be NULL. */
  char *old_path, *old_sha256;
  TactusPcm *old_pcm;
  gint64 old_pcm_start_us; /* The song's audio shift: where `old_pcm` starts in its file. */

  char *sha256;
  gboolean compared; /* FALSE where the old audio is gone. */
  TactusAlignment alignment;
  GError *error;
} Replacement;

static void
replacement_free (Replacement *self)
{
  g_free (self->path);
  g_free (self->old_path);
  g_free (self->old_sha256);
  g_clear_pointer (&self->old_pcm, tactus_pcm_unref);
  g_free (self->sha256);
  g_clear_error (&self->error);
  g_free (self);
}

static TactusPcm *
decode (const char *path, GCancellable *cancellable, GError **error)
{
  return tactus_audio_decode ((const char *const[]){ path, NULL }, NULL, cancellable, NULL, NULL,
                              error);
}

static gboolean
compare (Replacement *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (TactusPcm) pcm = decode (self->path, cancellable, error);

  if (pcm == NULL || !(self->sha256 = tactus_file_compute_digest (self->path, cancellable, error)))
    return FALSE;
  if (self->old_sha256 != NULL && g_ascii_strcasecmp (self->sha256, self->old_sha256) == 0)
    {
      self->compared = TRUE;
      self->alignment.match = TACTUS_MATCH_WHOLE;
      return TRUE;
    }
  if (self->old_pcm == NULL && self->old_path != NULL)
    self->old_pcm = decode (self->old_path, cancellable, NULL);
  self->compared = self->old_pcm != NULL;
  if (self->compared && !tactus_align (self->old_pcm, pcm, &self->alignment, cancellable, error))
    return FALSE;
  if (self->compared && self->alignment.match != TACTUS_MATCH_NONE)
    self->alignment.shift_us -= self->old_pcm_start_us;
  return TRUE;
}

static void
compare_on_worker (gpointer self, GCancellable *cancellable)
{
  compare (self, cancellable, &((Replacement *)self)->error);
}

/* Stems that went missing with the audio are looked for beside the new file. One that is not there
 * either would silence the whole song, so it is left out. Returns FALSE if any was. */
static gboolean
find_stems (TactusDocument *document, TactusSong *song, const char *audio_path)
{
  g_autofree char *folder = g_path_get_dirname (audio_path);
  g_auto (GStrv) stems = g_steal_pointer (&song->stems);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  guint n_stems = stems ? g_strv_length (stems) : 0, n_lost = 0;

  for (guint i = 0; i < n_stems; i++)
    {
      g_autofree char *old_path = tactus_document_resolve_path (document, stems[i]);
      g_autofree char *name = g_path_get_basename (stems[i]);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *moved = tactus_document_relate_path (document, path);

      if (old_path != NULL && g_file_test (old_path, G_FILE_TEST_EXISTS))
        g_strv_builder_add (found, stems[i]);
      else if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_strv_builder_add (found, moved);
      else
        n_lost++;
    }
  if (n_lost < n_stems)
    song->stems = g_strv_builder_end (found);
  return n_lost == 0;
}

static void
report (TactusWindow *window, const Replacement *self, gint64 shift_us)
{
  g_autofree char *shift = tactus_notation_format_number ((double)shift_us / 1000, 1);
  g_autofree char *moved =
      /* Translators: %s is a number of milliseconds with its sign, such as +12. */
      g_strdup_printf (_ ("Audio replaced. The offset moved by %s ms."), shift);
  const char *warning = NULL;

  if (!self->compared)
    warning = self->old_sha256 ? _ ("This is not the file that the chart was timed to.") : NULL;
  else if (self->alignment.match == TACTUS_MATCH_NONE)
    warning = _ ("The new audio is a different recording, so the timing may not fit.");
  else if (self->alignment.match == TACTUS_MATCH_PART)
    warning = _ ("Only part of the new audio lines up with the old.");

  if (shift_us != 0)
    tactus_session_show_message (tactus_window_get_session (window), moved);
  else
    tactus_session_show_message (tactus_window_get_session (window),
                                 _ ("Audio replaced. The offset is unchanged."));
  if (warning != NULL)
    tactus_window_show_notice (window, REPLACE_NOTICE, warning, _ ("Find Timing"),
                               "win.find-timing");
}

static void
report_stems (TactusSession *session, const char *message)
{
  tactus_window_show_notice (tactus_window_for_session (session), "stems", message, NULL, NULL);
}

/* The song's game may start the new file at another place than the old one. Where the two were
 * lined up, the notes stay on the music. */
static gboolean
adopt_audio_shift (TactusSong *song, const char *folder, gboolean is_lined_up, GError **error)
{
  double old_shift_s = song->audio_shift_s;

  tactus_song_update_audio_shift (song, folder);
  if (!is_lined_up)
    return TRUE;

  double new_shift_s = song->audio_shift_s;

  song->audio_shift_s = old_shift_s;
  return tactus_song_change_audio_shift (song, new_shift_s, error);
}

static gboolean
commit_replacement (TactusSession *session, const Replacement *self, GError **error)
{
  TactusDocument *document = tactus_session_get_document (session);
  const TactusSong *old_song = tactus_session_get_song (session);
  gint64 shift_us = llround ((double)self->alignment.shift_us / SHIFT_STEP_US) * SHIFT_STEP_US;
  g_autoptr (TactusSong) song = tactus_song_delay (old_song, shift_us, error);

  if (song == NULL)
    return FALSE;

  gboolean drops_stems =
      song->stems != NULL && song->stems[0] != NULL && self->compared
      && (ABS (shift_us) > STEM_TOLERANCE_US || self->alignment.match == TACTUS_MATCH_NONE);

  g_free (song->audio);
  song->audio = tactus_document_relate_path (document, self->path);
  tactus_song_set_text (&song->audio_sha256, self->sha256);
  if (!adopt_audio_shift (song, tactus_document_get_folder (document), self->compared, error))
    return FALSE;
  if (drops_stems)
    {
      g_clear_pointer (&song->stems, g_strfreev);
      report_stems (session, _ ("The stems do not line up with the new audio, and were left out."));
    }
  else if (!find_stems (document, song, self->path))
    report_stems (session, _ ("Stems that could not be found were left out."));

  /* The document reloads the audio by itself only if a path has changed. */
  gboolean is_same_path = g_strcmp0 (song->audio, old_song->audio) == 0;

  report (tactus_window_for_session (session), self, shift_us);
  tactus_session_commit (session, _ ("Replace Audio"), song, NULL);
  if (is_same_path)
    tactus_document_reload_audio (document);
  return TRUE;
}

static void
cancel (gpointer session, int value)
{
  TactusWindow *window = tactus_window_for_session (session);

  g_cancellable_cancel (g_object_get_data (session, CANCELLABLE_KEY));
  g_object_set_data (session, CANCELLABLE_KEY, NULL);
  if (window != NULL)
    {
      tactus_window_hide_notice (window, REPLACE_NOTICE);
      tactus_window_refresh_commands (window);
    }
}

static void
on_compared (gpointer session, gpointer data)
{
  Replacement *self = data;

  cancel (session, 0);
  if (self->error != NULL || !commit_replacement (session, self, &self->error))
    tactus_message_show (GTK_WINDOW (tactus_window_for_session (session)),
                         _ ("Could Not Replace the Audio"), self->error->message);
}

void
tactus_replace_audio (TactusSession *session, const char *path)
{
  TactusWindow *window = tactus_window_for_session (session);
  TactusDocument *document = tactus_session_get_document (session);
  const TactusSong *song = tactus_session_get_song (session);
  TactusPcm *pcm = tactus_document_get_pcm (document);
  GCancellable *cancellable = g_cancellable_new ();
  static const TactusJobKind kind = { compare_on_worker, on_compared,
                                      (GDestroyNotify)replacement_free };
  Replacement *self = g_new0 (Replacement, 1);

  self->path = g_strdup (path);
  self->old_sha256 = g_strdup (song->audio_sha256);
  /* If the old file has been changed, it is no longer the audio that the song was timed to. */
  if (!tactus_document_get_audio_differs (document))
    {
      self->old_path = tactus_document_resolve_path (document, song->audio);
      self->old_pcm = pcm ? tactus_pcm_ref (pcm) : NULL;
      self->old_pcm_start_us = pcm ? tactus_us_from_s (song->audio_shift_s) : 0;
    }
  if (g_strcmp0 (self->old_path, path) == 0)
    g_clear_pointer (&self->old_path, g_free);

  cancel (session, 0);
  g_object_set_data_full (G_OBJECT (session), CANCELLABLE_KEY, cancellable, g_object_unref);
  tactus_window_refresh_commands (window);
  tactus_window_show_notice (window, REPLACE_NOTICE, _ ("Lining up the new audio…"), _ ("Cancel"),
                             "win.cancel-replace-audio");
  tactus_job_run (cancellable, &kind, self, session);
}

static void
on_file_chosen (const char *path, gpointer session)
{
  tactus_replace_audio (session, path);
}

static void
choose (gpointer session, int value)
{
  TactusFileRequest request = {
    _ ("Replace Audio"), GTK_FILE_CHOOSER_ACTION_OPEN, tactus_file_filter_new_audio (),
    tactus_document_get_folder (tactus_session_get_document (session))
  };

  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (session)), &request, on_file_chosen,
                      g_object_ref (session), g_object_unref);
}

static gboolean
is_running (gpointer session, int value)
{
  return g_object_get_data (session, CANCELLABLE_KEY) != NULL;
}

static gboolean
has_changed (gpointer session, int value)
{
  return tactus_document_get_audio_differs (tactus_session_get_document (session));
}

static void
on_change_answered (const char *answer, gpointer session)
{
  TactusWindow *window = tactus_window_for_session (session);

  if (window == NULL || !has_changed (session, 0) || g_str_equal (answer, "cancel"))
    return;
  if (g_str_equal (answer, "locate"))
    {
      choose (session, 0);
      return;
    }

  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));

  tactus_song_set_text (&song->audio_sha256,
                        tactus_document_get_audio_sha256 (tactus_session_get_document (session)));
  tactus_session_commit (session, _ ("Replace Audio"), song, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "find-timing", NULL);
}

static void
ask_about_change (gpointer session, int value)
{
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "locate", _ ("_Locate Original…") },
    { "accept", _ ("_Use This File"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  tactus_message_ask (GTK_WINDOW (tactus_window_for_session (session)),
                      _ ("Use the Changed Audio?"),
                      _ ("The notes may be out of sync with it. Its timing will be shown for you "
                         "to compare, and nothing is moved."),
                      NULL, answers, on_change_answered, g_object_ref (session), g_object_unref);
}

const TactusCommand tactus_replace_audio_commands[] = {
  { "replace-audio", N_ ("Replace Audio…"), TACTUS_MENU_FILE, 3, NULL, choose },
  { "cancel-replace-audio", N_ ("Stop Replacing Audio"), TACTUS_MENU_FILE, 3, NULL, cancel,
    is_running, .flags = TACTUS_COMMAND_UNLISTED },
  { "review-changed-audio", N_ ("Review Changed Audio…"), TACTUS_MENU_FILE, 3, NULL,
    ask_about_change, has_changed, .flags = TACTUS_COMMAND_UNLISTED },
  { NULL },
};

static void
update_changed_notice (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);

  if (window == NULL)
    return;
  tactus_window_refresh_commands (window);
  if (has_changed (session, 0))
    tactus_window_show_notice (window, CHANGED_NOTICE,
                               _ ("The audio file has changed since the chart was timed."),
                               _ ("Review Changed Audio…"), "win.review-changed-audio");
  else
    tactus_window_hide_notice (window, CHANGED_NOTICE);
}

static void
on_closing (GObject *session)
{
  g_cancellable_cancel (g_object_get_data (session, CANCELLABLE_KEY));
}

void
tactus_replace_audio_attach (TactusSession *session)
{
  tactus_window_bind_commands (tactus_window_for_session (session), tactus_replace_audio_commands,
                               session);
  g_signal_connect_object (tactus_session_get_document (session), "notify::audio-differs",
                           G_CALLBACK (update_changed_notice), session, G_CONNECT_SWAPPED);
  g_signal_connect (session, "closing", G_CALLBACK (on_closing), NULL);
  if (has_changed (session, 0))
    update_changed_notice (session);
}
