/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal-format.h"

#include "formats/native/native.h"

/* Keeps each line far below the limits on JSON, however large the edit. */
#define NOTES_A_RECORD 2000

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
write_notes (GString *text, const char *kind, guint chart_id, GArray *notes)
{
  for (guint first = 0; first < notes->len; first += NOTES_A_RECORD)
    {
      g_auto (TactusJsonWriter) writer = { 0 };

      begin_record (&writer, kind);
      tactus_json_write_integer (&writer, "chart", chart_id);
      tactus_json_begin_array (&writer, "notes", TACTUS_JSON_INLINE);
      for (guint i = first; i < MIN (first + NOTES_A_RECORD, notes->len); i++)
        tactus_native_write_note (&writer, NULL, &g_array_index (notes, TactusNote, i), NULL);
      tactus_json_end_array (&writer);
      end_record (&writer, text);
    }
}

/* `fields` is a song whose charts have no notes. */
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
  g_autoptr (TactusSong) fields = tactus_song_copy (song);
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_string (&writer, "format", "tactus-recovery");
  tactus_json_write_integer (&writer, "version", TACTUS_JOURNAL_VERSION);
  write_path (&writer, "folder", folder);
  end_record (&writer, text);

  for (guint i = 0; i < fields->charts->len; i++)
    {
      TactusChart *chart = tactus_song_get_chart (fields, i);
      g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);

      write_notes (text, "add", chart->id, notes);
      tactus_chart_take_notes (chart, tactus_note_list_new (NULL));
    }
  begin_record (&writer, "start");
  write_fields (&writer, fields);
  end_record (&writer, text);
}

static void
write_change (GString *text, const char *kind, const TactusEdit *edit)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  for (guint i = 0; i < edit->notes->len; i++)
    {
      const TactusEditNotes *notes = &g_array_index (edit->notes, TactusEditNotes, i);

      write_notes (text, "remove", notes->chart_id, notes->removed);
      write_notes (text, "add", notes->chart_id, notes->added);
    }
  begin_record (&writer, kind);
  tactus_json_write_string (&writer, "label", edit->label);
  if (edit->new_fields != NULL)
    write_fields (&writer, edit->new_fields);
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
