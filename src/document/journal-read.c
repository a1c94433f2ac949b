/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/journal-format.h"

#include <glib/gi18n.h>

#include "formats/native/native.h"

#define MAX_CHART_ID (G_MAXINT / 2)

typedef struct
{
  TactusJournalContent *content;
  gint64 version;
  TactusEdit *pending; /* Gathers notes and events until the record that ends their step. */
  /* For each undo position in the journal, the position in the history that is being rebuilt. The
   * two differ after a step that changes only what a file cannot tell apart, such as an empty
   * author and none. */
  GArray *positions;
  guint position;
  int saved_position;
} Replay;

void
tactus_journal_content_free (TactusJournalContent *content)
{
  g_clear_pointer (&content->history, tactus_history_free);
  tactus_file_state_clear (&content->file);
  g_free (content->folder);
  g_free (content);
}

static char *
read_path (const TactusJson *record, const char *name)
{
  const char *uri = tactus_json_get_string (record, name, NULL);

  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static gboolean
read_header (Replay *replay, const TactusJson *record)
{
  if (!g_str_equal (tactus_json_get_string (record, "format", ""), "tactus-recovery"))
    return FALSE;

  replay->version = tactus_json_get_integer (record, "version", 1, G_MAXINT, 0);
  if (replay->version > TACTUS_JOURNAL_VERSION)
    g_set_error (record->error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                 _ ("The recovery file is from a newer version of Tactus"));
  if (replay->version < 1 || replay->version > TACTUS_JOURNAL_VERSION)
    return FALSE;

  g_autofree char *folder = read_path (record, "folder");

  if (folder != NULL)
    replay->content->folder = g_canonicalize_filename (folder, "/");
  return folder != NULL;
}

static gboolean
read_items (Replay *replay, const TactusJson *record, gboolean is_added)
{
  gint64 chart_id = tactus_json_get_integer (record, "chart", 0, MAX_CHART_ID, -1);
  const char *group = tactus_json_get_string (record, "group", NULL);
  TactusTrack track = TACTUS_N_TRACKS - 1;

  while (track > 0 && !tactus_json_has (record, tactus_journal_track_names[track]))
    track--;

  TactusJson list = tactus_json_get_array (record, tactus_journal_track_names[track]);
  g_autoptr (GArray) items = tactus_native_read_items (&list, track);
  GArray *changes = replay->pending->changes;
  TactusTrackChange *last =
      changes->len > 0 ? &g_array_index (changes, TactusTrackChange, changes->len - 1) : NULL;

  if (items == NULL || chart_id < (track == TACTUS_TRACK_NOTES))
    return FALSE;
  if (last == NULL || last->chart_id != chart_id || last->track != track
      || g_strcmp0 (last->group, group) != 0)
    {
      TactusTrackChange empty = { (guint)chart_id, track, tactus_note_array_new (),
                                  tactus_note_array_new (), g_strdup (group) };

      g_array_append_val (changes, empty);
      last = &g_array_index (changes, TactusTrackChange, changes->len - 1);
    }

  GArray *side = is_added ? last->added : last->removed;

  for (guint i = 0; i < items->len; i++)
    tactus_note_array_add (side, &g_array_index (items, TactusNote, i));
  return side->len <= (track == TACTUS_TRACK_NOTES ? TACTUS_MAX_NOTES : TACTUS_MAX_JSON_VALUES);
}

static TactusSong *
read_fields (const TactusJson *record)
{
  TactusJson object = tactus_json_get_object (record, "song");
  TactusJson ids = tactus_json_get_array (record, "charts");
  g_autoptr (TactusSong) song =
      tactus_json_has (&object, NULL) ? tactus_native_read_song (&object, NULL) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int_hash, g_int_equal);

  if (song == NULL || song->charts->len == 0 || song->charts->len != tactus_json_get_length (&ids))
    return NULL;
  for (guint i = 0; i < song->charts->len; i++)
    {
      TactusJson item = tactus_json_get_item (&ids, i, TACTUS_JSON_SCALAR);
      TactusChart *chart = tactus_song_get_chart (song, i);

      chart->id = (guint)tactus_json_get_integer (&item, NULL, 1, MAX_CHART_ID, 0);
      if (chart->id == 0 || !g_hash_table_add (seen, &chart->id))
        return NULL;
    }
  return g_steal_pointer (&song);
}

static TactusEdit *
finish_pending (Replay *replay)
{
  TactusEdit *edit = replay->pending;

  replay->pending = tactus_edit_new_empty ("");
  return edit;
}

static gboolean
read_start (Replay *replay, const TactusJson *record)
{
  g_autoptr (TactusEdit) edit = finish_pending (replay);
  g_autoptr (TactusSong) fields = read_fields (record);
  g_autoptr (TactusSong) song = fields != NULL ? tactus_edit_apply (edit, fields) : NULL;

  if (song == NULL || !tactus_song_validate (song, NULL))
    return FALSE;
  replay->content->history = tactus_history_new (song);
  g_array_set_size (replay->positions, 1);
  return TRUE;
}

/* Undoes steps until the history is where the journal says. This is put off until it is needed, so
 * that a journal of many undos and redos is quick to read. */
static void
undo_to_position (Replay *replay)
{
  TactusHistory *history = replay->content->history;

  while (tactus_history_get_position (history)
         > g_array_index (replay->positions, guint, replay->position))
    tactus_history_undo (history);
}

/* Fills in what the record's `song` leaves to be taken from the song before the step. */
static void
restore_same_properties (const TactusJson *record, TactusSong *song, const TactusSong *before)
{
  TactusJson owners = tactus_json_get_array (record, "same_properties");

  for (guint i = 0; i < tactus_json_get_length (&owners); i++)
    {
      TactusJson item = tactus_json_get_item (&owners, i, TACTUS_JSON_SCALAR);
      guint owner = (guint)tactus_json_get_integer (&item, NULL, 0, MAX_CHART_ID, 0);
      TactusProperties **new = tactus_song_find_properties (song, owner);
      TactusProperties **old = tactus_song_find_properties (before, owner);

      if (new != NULL && old != NULL)
        tactus_properties_assign (new, *old);
    }
}

/* In version 1, a record's `song` held all the speeds and sections, and only notes came apart. */
static void
take_events_from_fields (TactusSong *song, const TactusSong *fields)
{
  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      TactusNoteList **stored =
          tactus_song_find_group_track (fields, slot.chart_id, slot.track, slot.group);

      if (slot.track != TACTUS_TRACK_NOTES && *slot.list != NULL)
        tactus_note_list_replace (slot.list, tactus_note_list_ref (*stored));
    }
}

static gboolean
read_edit (Replay *replay, const TactusJson *record, gboolean is_growth)
{
  TactusHistory *history = replay->content->history;
  g_autoptr (TactusEdit) edit = finish_pending (replay);
  const char *label = tactus_json_get_string (record, "label", "");
  gboolean has_fields = tactus_json_has (record, "song");

  edit->new_fields = has_fields ? read_fields (record) : NULL;
  if (tactus_json_failed (record) || (has_fields && edit->new_fields == NULL)
      || (is_growth && replay->position == 0))
    return FALSE;
  undo_to_position (replay);

  g_autoptr (TactusSong) song = tactus_edit_apply (edit, tactus_history_get_song (history));

  restore_same_properties (record, song, tactus_history_get_song (history));
  if (has_fields && replay->version == 1)
    take_events_from_fields (song, edit->new_fields);
  if (tactus_json_failed (record) || !tactus_song_validate (song, NULL))
    return FALSE;
  replay->position -= is_growth;
  undo_to_position (replay);
  tactus_history_commit (history, label, song, NULL);

  guint reached = tactus_history_get_position (history);

  if (replay->saved_position > (int)replay->position)
    replay->saved_position = TACTUS_NO_POSITION;
  g_array_set_size (replay->positions, ++replay->position);
  g_array_append_val (replay->positions, reached);
  return TRUE;
}

static gboolean
read_state (Replay *replay, const TactusJson *record)
{
  gint64 last = replay->positions->len - 1;
  gint64 position = tactus_json_get_integer (record, "position", 0, last, last);
  gint64 saved =
      tactus_json_get_integer (record, "saved", TACTUS_NO_POSITION, last, TACTUS_NO_POSITION);
  const char *digest = tactus_json_get_string (record, "sha256", NULL);
  g_autofree char *path = read_path (record, "file");

  if (tactus_json_failed (record))
    return FALSE;
  replay->position = (guint)position;
  replay->saved_position = (int)saved;
  tactus_song_set_text (&replay->content->file.path, path);
  tactus_song_set_text (&replay->content->file.digest, digest);
  return TRUE;
}

static gboolean
read_line (Replay *replay, const char *line, gsize length, GError **error)
{
  if (!g_utf8_validate_len (line, length, NULL))
    return FALSE;

  g_autofree char *text = g_strndup (line, length);
  g_autoptr (TactusProperties) parsed = tactus_json_parse (text, length, NULL, error);
  TactusJson record = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, error);

  if (tactus_json_failed (&record))
    return FALSE;
  if (replay->content->folder == NULL)
    return read_header (replay, &record);

  const char *kind = tactus_json_get_string (&record, "record", "");

  if (g_str_equal (kind, "add") || g_str_equal (kind, "remove"))
    return read_items (replay, &record, g_str_equal (kind, "add"));
  if (replay->content->history == NULL)
    return g_str_equal (kind, "start") && read_start (replay, &record);
  if (g_str_equal (kind, "edit") || g_str_equal (kind, "grow"))
    return read_edit (replay, &record, g_str_equal (kind, "grow"));
  return g_str_equal (kind, "state") && read_state (replay, &record);
}

TactusJournalContent *
tactus_journal_read (GBytes *bytes, GError **error)
{
  g_autoptr (TactusJournalContent) content = g_new0 (TactusJournalContent, 1);
  g_autoptr (GArray) positions = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (GError) cause = NULL;
  Replay replay = { content, 0, tactus_edit_new_empty (""), positions, 0, TACTUS_NO_POSITION };
  gsize size;
  const char *line = g_bytes_get_data (bytes, &size);

  for (const char *end; size > 0 && (end = memchr (line, '\n', size)) != NULL; line = end + 1)
    {
      if (!read_line (&replay, line, end - line, &cause) || cause != NULL)
        break;
      size -= end + 1 - line;
    }
  tactus_edit_unref (replay.pending);

  if (content->history == NULL)
    {
      if (content->folder == NULL && g_error_matches (cause, TACTUS_ERROR, TACTUS_ERROR_REFUSED))
        g_propagate_error (error, g_steal_pointer (&cause));
      else
        g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The recovery file is damaged"));
      return NULL;
    }
  undo_to_position (&replay);
  content->file.saved_position = replay.saved_position != TACTUS_NO_POSITION
                                     ? (int)g_array_index (positions, guint, replay.saved_position)
                                     : TACTUS_NO_POSITION;
  return g_steal_pointer (&content);
}
