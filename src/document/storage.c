/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/storage.h"

#include <glib/gi18n.h>

#include "document/document-private.h"
#include "document/file-io.h"
#include "document/job.h"
#include "document/origin.h"
#include "document/paths.h"
#include "document/save.h"
#include "formats/format-table.h"
#include "model/song-profile.h"

#define HEAD_BYTES 65536

typedef struct
{
  TactusSave save;
  GError *error;
} Request;

#define SOURCE_FORMAT_KEY "tactus-source-format"

TactusDocument *
tactus_document_new_from_file (const TactusSongFile *file)
{
  TactusDocument *self = tactus_document_new_in_folder (file->song, file->folder);

  g_object_set_data (G_OBJECT (self), SOURCE_FORMAT_KEY,
                     (gpointer)(file->is_archive ? file->outer_format : file->format));
  if (file->digest != NULL)
    {
      self->file.path = g_strdup (file->path);
      self->file.digest = g_strdup (file->digest);
      self->format = file->format;
    }
  return self;
}

const TactusFormat *
tactus_document_get_source_format (TactusDocument *self)
{
  return g_object_get_data (G_OBJECT (self), SOURCE_FORMAT_KEY);
}

void
tactus_document_take_reread_file (TactusDocument *self, const TactusSongFile *file)
{
  g_autoptr (TactusSong) song = tactus_document_adopt_song (self, file->song, file->folder);
  gboolean was_modified = tactus_document_is_modified (self);

  tactus_document_commit (self, _ ("Reload"), song, NULL);
  /* Edits that are now one Undo away must not be lost by closing the window unasked. */
  if (!was_modified && g_strcmp0 (self->file.path, file->digest != NULL ? file->path : NULL) == 0)
    tactus_document_mark_saved (self, file->digest,
                                (int)tactus_history_get_position (self->history));
}

gboolean
tactus_document_saves_in_place (TactusDocument *self)
{
  return self->format != NULL && self->format != tactus_format_get_native ();
}

static void
on_journal (const GError *error, gpointer user_data)
{
  TactusDocument *self = user_data;

  g_clear_error (&self->journal_error);
  self->journal_error = error != NULL ? g_error_copy (error) : NULL;
  g_signal_emit_by_name (self, "journal-changed");
}

static void
start_journal (TactusDocument *self, TactusJournalFile *file)
{
  self->journal =
      tactus_journal_new (file, self->history, &self->file, self->folder, on_journal, self);
}

/* A journal records the path but not the format. A song from a game's files is saved in place until
 * Save As gives it a native file. Some games' files end in ".json" too, so the content decides. */
static const TactusFormat *
find_recovered_format (TactusDocument *self)
{
  const TactusFormat *game = tactus_origin_get (tactus_document_get_song (self)).format;
  const TactusFormat *native = tactus_format_get_native ();

  if (self->file.path == NULL)
    return NULL;
  if (game == NULL || g_str_has_suffix (self->file.path, native->extension))
    return native;

  g_autoptr (GBytes) head = tactus_file_read_head (self->file.path, HEAD_BYTES, NULL);
  const TactusFormat *found = head != NULL ? tactus_format_recognize (head, NULL) : NULL;

  return found == native ? native : game;
}

TactusDocument *
tactus_document_new_from_recovery (TactusRecovery *recovery)
{
  g_return_val_if_fail (recovery->claim != NULL, NULL);

  TactusJournalContent *content = recovery->content;
  TactusDocument *self =
      tactus_document_new_with_history (g_steal_pointer (&content->history), content->folder);

  self->file.path = g_steal_pointer (&content->file.path);
  self->format = find_recovered_format (self);
  tactus_document_mark_saved (self, content->file.digest, content->file.saved_position);
  start_journal (self, g_steal_pointer (&recovery->claim));
  return self;
}

static void
restart_watch (TactusDocument *self)
{
  g_clear_pointer (&self->watch, tactus_watch_free);
  if (self->journal != NULL && self->file.path != NULL)
    self->watch = tactus_watch_new (self);
}

void
tactus_document_protect (TactusDocument *self)
{
  if (self->journal == NULL)
    start_journal (self, tactus_journal_file_new ());
  restart_watch (self);
}

void
tactus_document_release (TactusDocument *self)
{
  if (self->journal != NULL)
    tactus_journal_close (g_steal_pointer (&self->journal), FALSE);
  restart_watch (self);
}

const GError *
tactus_document_get_journal_error (TactusDocument *self)
{
  return self->journal_error;
}

static void
clear_request (gpointer data)
{
  Request *request = data;

  tactus_save_clear (&request->save);
  g_clear_error (&request->error);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static void
write_files (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  tactus_save_run (&request->save, &request->error);
}

static void
replace_plan (TactusSavePlan **member, const TactusSavePlan *plan)
{
  G_GNUC_UNUSED g_autoptr (TactusSavePlan) old = *member;

  *member = plan != NULL ? tactus_save_plan_ref (plan) : NULL;
}

/* After Save As into the song's own folder under a new name, its paths are relative to that one. A
 * journal records the folder only at its start, so it starts afresh. */
static void
follow_renamed_folder (TactusDocument *self)
{
  g_autofree char *folder = g_path_get_dirname (self->file.path);
  gboolean is_protected = self->journal != NULL;

  if (!tactus_song_has_moved_to (tactus_document_get_song (self), self->folder, folder))
    return;
  tactus_document_release (self);
  tactus_song_set_text (&self->folder, folder);
  if (is_protected)
    tactus_document_protect (self);
  tactus_document_announce_state (self);
  tactus_document_reload_audio (self);
}

static void
accept_saved_file (TactusDocument *self, const TactusSave *save)
{
  gboolean has_moved = g_strcmp0 (self->file.path, save->path) != 0;

  self->format = save->format;
  tactus_song_set_text (&self->file.path, save->path);
  tactus_document_mark_saved (self, save->digest, self->saving_position);
  follow_renamed_folder (self);
  restart_watch (self);
  if (has_moved)
    g_object_notify (G_OBJECT (self), "path");
  g_signal_emit_by_name (self, "file-changed", TACTUS_FILE_AGREES);
}

static void start_save (TactusDocument *self);

static void
on_written (gpointer owner, gpointer data)
{
  TactusDocument *self = owner;
  Request *request = data;
  g_autoptr (GTask) task = g_queue_pop_head (&self->saves);

  if (request->save.plan != NULL)
    replace_plan (&self->plan, request->save.plan);
  if (request->error == NULL)
    accept_saved_file (self, &request->save);
  else
    tactus_document_check_file (self);
  if (tactus_document_is_saving (self))
    start_save (self);
  if (request->error != NULL)
    g_task_return_error (task, g_steal_pointer (&request->error));
  else
    g_task_return_boolean (task, TRUE);
}

/* The queued task keeps the document alive, so the job needs no cancellable. */
static void
start_save (TactusDocument *self)
{
  static const TactusJobKind kind = { write_files, on_written, release_request };
  Request *request = g_task_get_task_data (g_queue_peek_head (&self->saves));
  TactusSave *save = &request->save;

  if (save->path == NULL)
    save->path = g_strdup (self->file.path);
  save->format =
      g_strcmp0 (save->path, self->file.path) == 0 ? self->format : tactus_format_get_native ();
  save->song = tactus_song_ref (tactus_document_get_song (self));
  save->folder = g_strdup (self->folder);
  save->digest = g_strdup (self->file.digest);
  replace_plan (&save->approved, self->approved);
  self->saving_position = (int)tactus_history_get_position (self->history);
  tactus_job_run (NULL, &kind, g_atomic_rc_box_acquire (request), self);
}

void
tactus_document_save_async (TactusDocument *self, const char *path, GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_return_if_fail (path != NULL || self->file.path != NULL);

  GTask *task = g_task_new (self, NULL, callback, user_data);
  Request *request = g_atomic_rc_box_new0 (Request);

  request->save.path = g_strdup (path);
  request->save.may_replace = path != NULL;
  g_task_set_task_data (task, request, release_request);
  g_queue_push_tail (&self->saves, task);
  if (self->saves.length == 1)
    start_save (self);
}

gboolean
tactus_document_save_finish (TactusDocument *self, GAsyncResult *result, GError **warning,
                             GError **error)
{
  Request *request = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;
  if (request->save.warning != NULL)
    g_propagate_error (warning, g_steal_pointer (&request->save.warning));
  return TRUE;
}

gboolean
tactus_document_is_saving (TactusDocument *self)
{
  return self->saves.length > 0;
}

const TactusSavePlan *
tactus_document_get_save_plan (TactusDocument *self)
{
  return self->plan;
}

void
tactus_document_approve_save (TactusDocument *self)
{
  replace_plan (&self->approved, self->plan);
}

TactusSong *
tactus_document_adopt_song (TactusDocument *self, const TactusSong *song, const char *folder)
{
  const TactusSong *current = tactus_document_get_song (self);
  g_autoptr (TactusSong) moved = tactus_song_rebase (song, folder, self->folder);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  guint highest_id = 0;

  for (guint i = current->charts->len; i-- > 0;)
    {
      TactusChart *chart = tactus_song_get_chart (current, i);

      g_hash_table_insert (by_name, chart->name, chart);
      highest_id = MAX (highest_id, chart->id);
    }
  for (guint i = 0; i < moved->charts->len; i++)
    {
      TactusChart *chart = tactus_song_get_chart (moved, i);
      const TactusChart *namesake = g_hash_table_lookup (by_name, chart->name);

      chart->id = namesake != NULL ? namesake->id : ++highest_id;
      g_hash_table_remove (by_name, chart->name);
    }
  return g_steal_pointer (&moved);
}

TactusSong *
tactus_document_adopt_backup (TactusDocument *self, const TactusSong *backup)
{
  const TactusSong *current = tactus_document_get_song (self);
  g_autofree char *file_folder = tactus_path_dup_folder (self->file.path);

  if (!tactus_document_saves_in_place (self))
    return tactus_document_adopt_song (self, backup, file_folder);

  /* A backup has only the chart files, so what depends on the rest of the folder is the document's.
   */
  g_autoptr (TactusSong) song = tactus_song_copy (backup);
  g_autofree char *game_folder = tactus_origin_dup_folder (current, self->folder);

  tactus_properties_set (&song->properties, TACTUS_GAME_FILES,
                         tactus_properties_get (current->properties, TACTUS_GAME_FILES));
  tactus_song_find_media (song, game_folder, self->folder);
  song->audio_shift_s = current->audio_shift_s;
  tactus_song_set_profile (song, tactus_song_get_profile_name (current), current->profile);
  if (self->format->game_files->audio_stem != NULL && song->audio == NULL)
    {
      song->audio = g_strdup (current->audio);
      g_strfreev (song->stems);
      song->stems = g_strdupv (current->stems);
    }
  if (self->format->game_files->jacket_stem != NULL && song->jacket == NULL)
    song->jacket = g_strdup (current->jacket);
  return tactus_document_adopt_song (self, song, self->folder);
}
