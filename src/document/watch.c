/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/document-private.h"

#include <glib/gi18n.h>

#include "document/file-io.h"
#include "document/paths.h"
#include "formats/table.h"

/* Other programs write in several steps; this lets them finish. */
#define SETTLE_MS 200

/* What a worker found in the file. */
typedef struct
{
  char *path;
  char *known_digest, *seen_digest; /* Content that needs no parsing. */
  char *digest;                     /* NULL where the file cannot be read. */
  TactusSong *song;
  GError *error;
} Reading;

struct TactusWatch
{
  TactusDocument *document;
  GFileMonitor *monitor;
  guint settle_source;
  GCancellable *cancellable; /* Of the latest reading. */
  Reading *other;            /* The file as last reported, while it is not ours. */
};

static void
clear_reading (gpointer data)
{
  Reading *reading = data;

  g_free (reading->path);
  g_free (reading->known_digest);
  g_free (reading->seen_digest);
  g_free (reading->digest);
  g_clear_pointer (&reading->song, tactus_song_unref);
  g_clear_error (&reading->error);
}

static void
release_reading (gpointer reading)
{
  g_atomic_rc_box_release_full (reading, clear_reading);
}

static void
read_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  g_autoptr (GBytes) bytes =
      tactus_file_read (reading->path, TACTUS_MAX_FILE_BYTES, &reading->error);
  g_autofree char *name = g_path_get_basename (reading->path);

  if (bytes != NULL)
    reading->digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  if (bytes != NULL && g_strcmp0 (reading->digest, reading->known_digest) != 0
      && g_strcmp0 (reading->digest, reading->seen_digest) != 0)
    reading->song =
        tactus_format_read_as (tactus_format_get_native (), bytes,
                               &(TactusReadOptions){ .file_name = name }, NULL, &reading->error);
  g_task_return_boolean (task, TRUE);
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

/* Makes the other version current, where it is not already, and says whether that changed the song.
 */
static gboolean
take_other (TactusWatch *watch, const TactusSong *song)
{
  TactusDocument *document = watch->document;
  Reading *other = g_steal_pointer (&watch->other);
  /* Translators: names the undo step in which a file was read again. */
  gboolean has_changed = tactus_document_commit (document, _ ("Reload"), song, NULL);

  tactus_document_mark_saved (document, other->digest,
                              (int)tactus_history_get_position (document->history));
  release_reading (other);
  return has_changed;
}

static TactusSong *
adopt_other (TactusWatch *watch)
{
  g_autofree char *folder = g_path_get_dirname (watch->other->path);

  return tactus_document_adopt_song (watch->document, watch->other->song, folder);
}

static TactusFileChange
judge_other (TactusWatch *watch)
{
  TactusDocument *document = watch->document;

  if (watch->other->song != NULL)
    {
      g_autoptr (TactusSong) song = adopt_other (watch);
      g_autoptr (TactusEdit) difference =
          tactus_edit_new ("", tactus_document_get_song (document), song);

      if (difference == NULL
          || (int)tactus_history_get_position (document->history) == document->unedited_position)
        return take_other (watch, song) ? TACTUS_FILE_RELOADED : TACTUS_FILE_AGREES;
    }
  document->file.saved_position = TACTUS_NO_POSITION;
  tactus_document_announce_state (document);
  return watch->other->song != NULL ? TACTUS_FILE_CONFLICTS : TACTUS_FILE_UNREADABLE;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  TactusWatch *watch = user_data;
  g_autoptr (TactusDocument) document = g_object_ref (watch->document);
  Reading *reading = g_task_get_task_data (G_TASK (result));
  gboolean is_ours =
      reading->digest != NULL && g_strcmp0 (reading->digest, document->file.digest) == 0;
  TactusFileChange change = TACTUS_FILE_AGREES;

  /* The end of a save looks at the file again. */
  if (tactus_document_is_saving (document))
    return;
  if (watch->other != NULL ? g_strcmp0 (reading->digest, watch->other->digest) == 0 : is_ours)
    return;
  g_clear_pointer (&watch->other, release_reading);
  if (is_ours)
    {
      tactus_document_mark_saved (document, reading->digest, document->unedited_position);
    }
  else
    {
      watch->other = g_atomic_rc_box_acquire (reading);
      change = judge_other (watch);
    }
  g_signal_emit_by_name (document, "file-changed", change);
}

static void
cancel_reading (TactusWatch *watch)
{
  g_cancellable_cancel (watch->cancellable);
  g_clear_object (&watch->cancellable);
}

static gboolean
start_reading (gpointer user_data)
{
  TactusWatch *watch = user_data;
  Reading *reading = g_atomic_rc_box_new0 (Reading);

  watch->settle_source = 0;
  watch->cancellable = g_cancellable_new ();
  reading->path = g_strdup (watch->document->file.path);
  reading->known_digest = g_strdup (watch->document->file.digest);
  reading->seen_digest = watch->other != NULL ? g_strdup (watch->other->digest) : NULL;

  g_autoptr (GTask) task = g_task_new (NULL, watch->cancellable, on_read, watch);

  g_task_set_task_data (task, reading, release_reading);
  g_task_run_in_thread (task, read_file);
  return G_SOURCE_REMOVE;
}

static void
read_when_settled (TactusWatch *watch)
{
  cancel_reading (watch);
  g_clear_handle_id (&watch->settle_source, g_source_remove);
  watch->settle_source = g_timeout_add (SETTLE_MS, start_reading, watch);
}

TactusWatch *
tactus_watch_new (TactusDocument *document)
{
  TactusWatch *watch = g_new0 (TactusWatch, 1);
  g_autoptr (GFile) file = g_file_new_for_path (document->file.path);

  watch->document = document;
  watch->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (watch->monitor != NULL)
    g_signal_connect_swapped (watch->monitor, "changed", G_CALLBACK (read_when_settled), watch);
  read_when_settled (watch);
  return watch;
}

void
tactus_watch_free (TactusWatch *watch)
{
  if (watch->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (watch->monitor, watch);
      g_file_monitor_cancel (watch->monitor);
      g_object_unref (watch->monitor);
    }
  cancel_reading (watch);
  g_clear_handle_id (&watch->settle_source, g_source_remove);
  g_clear_pointer (&watch->other, release_reading);
  g_free (watch);
}

void
tactus_document_check_file (TactusDocument *self)
{
  if (self->watch != NULL)
    read_when_settled (self->watch);
}

const GError *
tactus_document_get_file_error (TactusDocument *self)
{
  return self->watch != NULL && self->watch->other != NULL ? self->watch->other->error : NULL;
}

void
tactus_document_reload (TactusDocument *self)
{
  if (self->watch == NULL || self->watch->other == NULL || self->watch->other->song == NULL)
    return;

  g_autoptr (TactusSong) song = adopt_other (self->watch);

  take_other (self->watch, song);
  read_when_settled (self->watch);
  g_signal_emit_by_name (self, "file-changed", TACTUS_FILE_RELOADED);
}
