/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal-format.h"

#include "formats/native/native.h"

/* Keeps each line far below the limits on JSON, however large the edit. */
#define ITEMS_PER_RECORD 2000

const char *const tactus_journal_track_names[TACTUS_N_TRACKS] = {
  [TACTUS_TRACK_NOTES] = "notes",
  [TACTUS_TRACK_SPEEDS] = "speeds",
  [TACTUS_TRACK_SECTIONS] = "sections",
  [TACTUS_TRACK_EVENTS] = "events",
};

void
tactus_file_state_clear (TactusFileState *state)
{
  g_clear_pointer (&state->path, g_free);
  g_clear_pointer (&state->digest, g_free);
}

static void
begin_record (TactusJsonWriter *writer, const char *kind)
{
  tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_string (writer, "record", kind);
}

static void
end_record (TactusJsonWriter *writer, GString *text)
{
  tactus_json_end_object (writer);

  g_autofree char *line = tactus_json_writer_finish (writer);

  g_string_append (text, line);
}

/* As a URI, because a path need not be UTF-8. */
static void
write_path (TactusJsonWriter *writer, const char *name, const char *path)
{
  g_autofree char *uri = path != NULL ? g_filename_to_uri (path, NULL, NULL) : NULL;

  tactus_json_write_string (writer, name, uri);
}

static void
write_items (GString *text, const char *kind, guint chart_id, TactusTrack track, const char *group,
             GArray *items)
{
  for (guint first = 0; first < items->len; first += ITEMS_PER_RECORD)
    {
      g_auto (TactusJsonWriter) writer = { 0 };

      begin_record (&writer, kind);
      tactus_json_write_integer (&writer, "chart", chart_id);
      if (group != NULL)
        tactus_json_write_string (&writer, "group", group);
      tactus_json_begin_array (&writer, tactus_journal_track_names[track], TACTUS_JSON_INLINE);
      for (guint i = first; i < MIN (first + ITEMS_PER_RECORD, items->len); i++)
        tactus_native_write_item (&writer, track, &g_array_index (items, TactusNote, i));
      tactus_json_end_array (&writer);
      end_record (&writer, text);
    }
}

/* A game's own data can be large, such as a storyboard, so it is written only when it changes. This
 * takes the properties that `before` has too out of `fields`, and lists their owners: 0 for the
 * song, or a chart's id. */
static void
leave_out_same_properties (TactusJsonWriter *writer, TactusSong *fields, const TactusSong *before)
{
  tactus_json_begin_array (writer, "same_properties", TACTUS_JSON_INLINE);
  for (guint i = 0; i <= fields->charts->len; i++)
    {
      guint owner = i > 0 ? tactus_song_get_chart (fields, i - 1)->id : 0;
      TactusProperties **new = tactus_song_find_properties (fields, owner);
      TactusProperties **old = tactus_song_find_properties (before, owner);

      if (*new != NULL && old != NULL &&tactus_properties_equal (*old, *new))
        {
          tactus_json_write_integer (writer, NULL, owner);
          tactus_properties_assign (new, NULL);
        }
    }
  tactus_json_end_array (writer);
}

/* `fields` is from tactus_song_copy_fields(). */
static void
write_fields (TactusJsonWriter *writer, const TactusSong *fields)
{
  tactus_json_begin_array (writer, "charts", TACTUS_JSON_INLINE);
  for (guint i = 0; i < fields->charts->len; i++)
    tactus_json_write_integer (writer, NULL, tactus_song_get_chart (fields, i)->id);
  tactus_json_end_array (writer);
  tactus_native_write_song (writer, "song", fields);
}

void
tactus_journal_write_start (GString *text, const TactusSong *song, const char *folder)
{
  g_autoptr (TactusSong) fields = tactus_song_copy_fields (song);
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_string (&writer, "format", "tactus-recovery");
  tactus_json_write_integer (&writer, "version", TACTUS_JOURNAL_VERSION);
  write_path (&writer, "folder", folder);
  end_record (&writer, text);

  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      g_autoptr (GArray) items =
          *slot.list != NULL ? tactus_note_list_dup_array (*slot.list) : NULL;

      if (items != NULL)
        write_items (text, "add", slot.chart_id, slot.track, slot.group, items);
    }
  begin_record (&writer, "start");
  write_fields (&writer, fields);
  end_record (&writer, text);
}

static void
write_change (GString *text, const char *kind, const TactusEdit *edit)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  for (guint i = 0; i < edit->changes->len; i++)
    {
      const TactusTrackChange *change = &g_array_index (edit->changes, TactusTrackChange, i);

      write_items (text, "remove", change->chart_id, change->track, change->group, change->removed);
      write_items (text, "add", change->chart_id, change->track, change->group, change->added);
    }
  begin_record (&writer, kind);
  tactus_json_write_string (&writer, "label", edit->label);
  if (edit->new_fields != NULL)
    {
      g_autoptr (TactusSong) fields = tactus_song_copy (edit->new_fields);

      leave_out_same_properties (&writer, fields, edit->old_fields);
      write_fields (&writer, fields);
    }
  end_record (&writer, text);
}

void
tactus_journal_write_edit (GString *text, const TactusEdit *edit)
{
  write_change (text, "edit", edit);
}

void
tactus_journal_write_growth (GString *text, const TactusEdit *change)
{
  write_change (text, "grow", change);
}

void
tactus_journal_write_state (GString *text, guint position, const TactusFileState *state)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  begin_record (&writer, "state");
  tactus_json_write_integer (&writer, "position", position);
  tactus_json_write_integer (&writer, "saved", state->saved_position);
  write_path (&writer, "file", state->path);
  tactus_json_write_string (&writer, "sha256", state->digest);
  end_record (&writer, text);
}
