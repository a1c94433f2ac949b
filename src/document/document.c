/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/document.h"

#include <glib/gi18n.h>

#include "audio/mixer.h"
#include "document/document-private.h"
#include "document/game-folder.h"
#include "document/origin.h"
#include "document/paths.h"

#define DEFAULT_LANES 4

G_DEFINE_FINAL_TYPE (TactusDocument, tactus_document, G_TYPE_OBJECT)

enum
{
  PROP_MODIFIED = 1,
  PROP_PATH,
  PROP_AUDIO_PROGRESS,
  PROP_AUDIO_DIFFERS,
  PROP_PROFILE_ERROR,
  N_PROPS,
};

static void
update_audio_differs (TactusDocument *self)
{
  const char *expected = tactus_document_get_song (self)->audio_sha256;
  const char *actual = tactus_document_get_audio_sha256 (self);
  gboolean differs =
      expected != NULL && actual != NULL && g_ascii_strcasecmp (expected, actual) != 0;

  if (differs == self->audio_differs)
    return;
  self->audio_differs = differs;
  g_object_notify (G_OBJECT (self), "audio-differs");
}

/* Samples are decoded at the mixer's rate, which is known only once the audio has been decoded. */
static void
update_samples (TactusDocument *self, gboolean rereads_files)
{
  if (tactus_document_get_audio_progress (self) >= 1)
    tactus_sample_loading_update (
        self->sample_loading, tactus_document_get_song (self), self->folder,
        tactus_mixer_get_rate_for (tactus_document_get_pcm (self)), rereads_files);
}

static void
on_samples_changed (gpointer user_data)
{
  g_signal_emit_by_name (user_data, "samples-changed");
}

static void
on_decoding (TactusDecodingEvent event, gpointer user_data)
{
  g_autoptr (TactusDocument) self = g_object_ref (user_data);

  if (event == TACTUS_DECODING_HASHED)
    update_audio_differs (self);
  else
    g_object_notify (G_OBJECT (self), "audio-progress");
  if (event != TACTUS_DECODING_ENDED)
    return;
  tactus_stem_mix_follow (self->stem_mix, self->decoding);
  update_samples (self, TRUE);
  g_signal_emit_by_name (self, "audio-changed");
}

/* A text that changes when one of the files is written, replaced or deleted. */
static char *
dup_files_stamp (char **paths)
{
  GString *stamp = g_string_new (NULL);

  for (; *paths != NULL; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*paths);
      g_autoptr (GFileInfo) info = g_file_query_info (file, "etag::value,id::file,standard::size",
                                                      G_FILE_QUERY_INFO_NONE, NULL, NULL);

      if (info != NULL)
        g_string_append_printf (stamp, "%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                                g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE),
                                g_file_info_get_size (info));
      g_string_append_c (stamp, '\n');
    }
  return g_string_free (stamp, FALSE);
}

/* Audio that is gone stays in memory, so that the user can go on working and put it back later. */
static void
on_audio_file_changed (gpointer user_data)
{
  TactusDocument *self = user_data;
  g_autofree char *stamp = dup_files_stamp (self->decoding->paths);

  /* GIO may report a write that ended just before the monitor was made, or a program that opened
   * the file for writing and changed nothing. Decoding again would interrupt the sound. */
  if (self->audio_gone == NULL && g_str_equal (stamp, self->audio_stamp))
    return;
  g_clear_error (&self->audio_gone);
  for (char **path = self->decoding->paths; self->decoding->pcm != NULL && *path != NULL; path++)
    if (!tactus_audio_check_exists (*path, &self->audio_gone))
      {
        g_signal_emit_by_name (self, "audio-changed");
        return;
      }
  tactus_document_reload_audio (self);
}

static void
monitor_audio (TactusDocument *self)
{
  g_clear_error (&self->audio_gone);
  g_clear_pointer (&self->audio_monitor, tactus_file_monitor_free);
  if (self->decoding == NULL)
    return;
  g_free (self->audio_stamp);
  self->audio_stamp = dup_files_stamp (self->decoding->paths);
  self->audio_monitor = tactus_file_monitor_new (NULL, on_audio_file_changed, self);
  for (char **path = self->decoding->paths; *path != NULL; path++)
    tactus_file_monitor_add (self->audio_monitor, *path);
}

void
tactus_document_reload_audio (TactusDocument *self)
{
  g_clear_pointer (&self->decoding, tactus_decoding_stop);
  self->decoding =
      tactus_decoding_start (tactus_document_get_song (self), self->folder, on_decoding, self);
  tactus_stem_mix_follow (self->stem_mix, self->decoding);
  monitor_audio (self);
  update_samples (self, TRUE);
  update_audio_differs (self);
  g_object_notify (G_OBJECT (self), "audio-progress");
  g_signal_emit_by_name (self, "audio-changed");
}

static void
update_modified (TactusDocument *self)
{
  gboolean modified = tactus_document_is_modified (self);

  if (modified == self->modified)
    return;
  self->modified = modified;
  g_object_notify (G_OBJECT (self), "modified");
}

void
tactus_document_announce_state (TactusDocument *self)
{
  if (self->journal != NULL)
    tactus_journal_update (self->journal, FALSE);
  update_modified (self);
}

void
tactus_document_mark_saved (TactusDocument *self, const char *digest, int position)
{
  tactus_song_set_text (&self->file.digest, digest);
  self->file.saved_position = self->unedited_position = position;
  tactus_document_announce_state (self);
}

/* Gives the current song the profile that it names. Undo and reloading change only the name. */
static void
update_profile (TactusDocument *self)
{
  gboolean is_another = tactus_profile_watch_follow (self->profile_watch,
                                                     tactus_document_get_song (self), self->folder);
  const TactusProfile *profile = tactus_profile_watch_get_profile (self->profile_watch);

  if (tactus_document_get_song (self)->profile != profile)
    tactus_history_set_profile (self->history, profile);
  if (is_another)
    g_object_notify (G_OBJECT (self), "profile-error");
}

static void
on_profile_reloaded (gpointer user_data)
{
  TactusDocument *self = user_data;

  update_profile (self);
  update_samples (self, TRUE);
  g_signal_emit_by_name (self, "changed");
  g_object_notify (G_OBJECT (self), "profile-error");
}

static void
announce_change (TactusDocument *self)
{
  update_profile (self);
  g_signal_emit_by_name (self, "changed");
  update_modified (self);
  if (!tactus_decoding_is_of (self->decoding, tactus_document_get_song (self), self->folder))
    tactus_document_reload_audio (self);
  update_samples (self, FALSE);
  update_audio_differs (self);
}

static void
announce_undo_or_redo (TactusDocument *self)
{
  if (self->journal != NULL)
    tactus_journal_update (self->journal, FALSE);
  announce_change (self);
}

static void
tactus_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TactusDocument *self = TACTUS_DOCUMENT (object);

  switch (id)
    {
    case PROP_MODIFIED:
      g_value_set_boolean (value, self->modified);
      break;
    case PROP_PATH:
      g_value_set_string (value, self->file.path);
      break;
    case PROP_AUDIO_PROGRESS:
      g_value_set_double (value, tactus_document_get_audio_progress (self));
      break;
    case PROP_AUDIO_DIFFERS:
      g_value_set_boolean (value, self->audio_differs);
      break;
    case PROP_PROFILE_ERROR:
      g_value_set_boxed (value, tactus_document_get_profile_error (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
tactus_document_finalize (GObject *object)
{
  TactusDocument *self = TACTUS_DOCUMENT (object);

  if (self->journal != NULL)
    tactus_journal_close (self->journal, tactus_document_is_modified (self));
  g_clear_pointer (&self->watch, tactus_watch_free);
  tactus_stem_mix_follow (self->stem_mix, NULL);
  g_object_unref (self->stem_mix);
  g_clear_pointer (&self->decoding, tactus_decoding_stop);
  g_clear_pointer (&self->sample_loading, tactus_sample_loading_free);
  g_clear_pointer (&self->audio_monitor, tactus_file_monitor_free);
  g_clear_pointer (&self->profile_watch, tactus_profile_watch_free);
  g_free (self->audio_stamp);
  g_clear_error (&self->audio_gone);
  g_clear_pointer (&self->plan, tactus_save_plan_unref);
  g_clear_pointer (&self->approved, tactus_save_plan_unref);
  g_clear_pointer (&self->history, tactus_history_free);
  g_free (self->folder);
  tactus_file_state_clear (&self->file);
  g_clear_error (&self->journal_error);
  G_OBJECT_CLASS (tactus_document_parent_class)->finalize (object);
}

static void
tactus_document_class_init (TactusDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *specs[N_PROPS] = {
    [PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags),
    [PROP_PATH] = g_param_spec_string ("path", NULL, NULL, NULL, flags),
    [PROP_AUDIO_PROGRESS] = g_param_spec_double ("audio-progress", NULL, NULL, 0, 1, 1, flags),
    [PROP_AUDIO_DIFFERS] = g_param_spec_boolean ("audio-differs", NULL, NULL, FALSE, flags),
    [PROP_PROFILE_ERROR] = g_param_spec_boxed ("profile-error", NULL, NULL, G_TYPE_ERROR, flags),
  };
  const char *const signals[] = { "changed", "audio-changed", "samples-changed",
                                  "journal-changed" };

  object_class->get_property = tactus_document_get_property;
  object_class->finalize = tactus_document_finalize;
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property (object_class, id, specs[id]);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], TACTUS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  g_signal_new ("file-changed", TACTUS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_INT);
}

static void
tactus_document_init (TactusDocument *self)
{
  self->stem_mix = tactus_stem_mix_new ();
  self->sample_loading = tactus_sample_loading_new (on_samples_changed, self);
  self->profile_watch = tactus_profile_watch_new (on_profile_reloaded, self);
}

static TactusSong *
ensure_chart (const TactusSong *song)
{
  if (song->charts->len > 0)
    return tactus_song_ref (song);

  TactusSong *copy = tactus_song_copy (song);

  tactus_song_take_chart (copy, tactus_chart_new (C_ ("difficulty", "Normal"), DEFAULT_LANES));
  return copy;
}

TactusDocument *
tactus_document_new_with_history (TactusHistory *history, const char *folder)
{
  TactusDocument *self = g_object_new (TACTUS_TYPE_DOCUMENT, NULL);

  self->history = history;
  self->folder = g_strdup (folder);
  update_profile (self);
  tactus_document_mark_saved (self, NULL, (int)tactus_history_get_position (history));
  tactus_document_reload_audio (self);
  return self;
}

TactusDocument *
tactus_document_new_in_folder (const TactusSong *song, const char *folder)
{
  g_autoptr (TactusSong) first = ensure_chart (song);

  return tactus_document_new_with_history (tactus_history_new (first), folder);
}

TactusDocument *
tactus_document_new_scratch (const TactusSong *song, const char *folder)
{
  TactusDocument *self = g_object_new (TACTUS_TYPE_DOCUMENT, NULL);

  self->is_scratch = TRUE;
  self->history = tactus_history_new (song);
  self->folder = g_strdup (folder);
  return self;
}

TactusDocument *
tactus_document_new (const TactusSong *song)
{
  return tactus_document_new_in_folder (song, "/");
}

const TactusSong *
tactus_document_get_song (TactusDocument *self)
{
  return tactus_history_get_song (self->history);
}

const TactusHistory *
tactus_document_get_history (TactusDocument *self)
{
  return self->history;
}

/* A commit at `position` has replaced the steps that could be redone, so positions after it no
 * longer name the same songs. */
static void
forget_positions_after (TactusDocument *self, int position)
{
  int *const marks[] = { &self->file.saved_position, &self->unedited_position,
                         &self->saving_position };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (*marks[i] > position)
      *marks[i] = TACTUS_NO_POSITION;
}

gboolean
tactus_document_commit (TactusDocument *self, const char *label, const TactusSong *song,
                        GError **error)
{
  g_autoptr (TactusSong) next = ensure_chart (song);
  g_autoptr (TactusEdit) addition =
      self->is_step_open ? tactus_edit_new (label, tactus_document_get_song (self), next) : NULL;

  self->is_step_open = FALSE;
  if (!tactus_song_validate (next, error))
    return FALSE;
  if (self->is_scratch)
    {
      tactus_history_free (self->history);
      self->history = tactus_history_new (next);
      g_signal_emit_by_name (self, "changed");
      return TRUE;
    }
  if (addition != NULL)
    tactus_history_undo (self->history);

  int position = (int)tactus_history_get_position (self->history);

  if (tactus_history_commit (self->history, label, next, NULL) == NULL)
    {
      if (addition != NULL)
        announce_undo_or_redo (self);
      return FALSE;
    }
  forget_positions_after (self, position);
  if (self->journal != NULL && addition != NULL)
    tactus_journal_grow (self->journal, addition);
  else if (self->journal != NULL)
    tactus_journal_update (self->journal, TRUE);
  announce_change (self);
  return TRUE;
}

void
tactus_document_reopen_step (TactusDocument *self)
{
  self->is_step_open = tactus_history_get_position (self->history) > 0;
}

const TactusEdit *
tactus_document_undo (TactusDocument *self)
{
  const TactusEdit *edit = tactus_history_undo (self->history);

  if (edit != NULL)
    announce_undo_or_redo (self);
  return edit;
}

const TactusEdit *
tactus_document_redo (TactusDocument *self)
{
  const TactusEdit *edit = tactus_history_redo (self->history);

  if (edit != NULL)
    announce_undo_or_redo (self);
  return edit;
}

gboolean
tactus_document_is_modified (TactusDocument *self)
{
  return (int)tactus_history_get_position (self->history) != self->file.saved_position;
}

const char *
tactus_document_get_path (TactusDocument *self)
{
  return self->file.path;
}

const char *
tactus_document_get_folder (TactusDocument *self)
{
  return self->folder;
}

char *
tactus_document_resolve_path (TactusDocument *self, const char *member)
{
  return tactus_path_resolve (self->folder, member);
}

char *
tactus_document_relate_path (TactusDocument *self, const char *absolute)
{
  return tactus_path_relate (self->folder, absolute);
}

char *
tactus_document_bring_game_file (TactusDocument *self, const char *absolute, GError **error)
{
  g_autofree char *game_folder =
      tactus_origin_dup_folder (tactus_document_get_song (self), self->folder);

  if (tactus_origin_get (tactus_document_get_song (self)).format == NULL)
    return tactus_document_relate_path (self, absolute);
  return tactus_game_folder_bring_file (game_folder, absolute, error);
}

const GError *
tactus_document_get_profile_error (TactusDocument *self)
{
  return tactus_profile_watch_get_error (self->profile_watch);
}

TactusPcm *
tactus_document_get_pcm (TactusDocument *self)
{
  return self->decoding != NULL ? self->decoding->pcm : NULL;
}

TactusPeaks *
tactus_document_get_peaks (TactusDocument *self)
{
  return self->decoding != NULL ? self->decoding->peaks : NULL;
}

TactusStemMix *
tactus_document_get_stem_mix (TactusDocument *self)
{
  return self->stem_mix;
}

TactusSampleBank *
tactus_document_get_samples (TactusDocument *self)
{
  return tactus_sample_loading_get_bank (self->sample_loading);
}

double
tactus_document_get_audio_progress (TactusDocument *self)
{
  return self->decoding != NULL ? self->decoding->progress : 1;
}

const GError *
tactus_document_get_audio_error (TactusDocument *self)
{
  return self->decoding != NULL && self->audio_gone == NULL ? self->decoding->error
                                                            : self->audio_gone;
}

const char *
tactus_document_get_audio_sha256 (TactusDocument *self)
{
  return self->decoding != NULL ? self->decoding->sha256 : NULL;
}

gboolean
tactus_document_get_audio_differs (TactusDocument *self)
{
  return self->audio_differs;
}
