/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"

#include "formats/text/append.h"

#include <string.h>

void
reading_clear (Reading *reading)
{
  tactus_song_unref (reading->song);
  g_ptr_array_unref (reading->losses);
}

Reading
read_bytes (const TactusFormat *format, GBytes *bytes, const TactusReadOptions *options)
{
  Reading reading = { .losses = tactus_losses_new () };
  g_autoptr (GError) error = NULL;

  reading.song = tactus_format_read_as (format, bytes, options, reading.losses, &error);
  g_assert_no_error (error);
  return reading;
}

Reading
read_text (const TactusFormat *format, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return read_bytes (format, bytes, NULL);
}

GBytes *
load_sample (const char *name)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "formats", "games", "data", name, NULL);
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return g_bytes_new_take (data, size);
}

Reading
read_sample (const TactusFormat *format, const char *name)
{
  g_autoptr (GBytes) bytes = load_sample (name);

  g_assert_true (tactus_format_recognize (bytes, NULL) == format);
  return read_bytes (format, bytes, NULL);
}

GBytes *
write_bytes (const TactusFormat *format, const TactusSong *song, GPtrArray *losses)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = tactus_format_write (format, song, NULL, losses, &error);

  g_assert_no_error (error);
  return bytes;
}

char *
write_text (const TactusFormat *format, const TactusSong *song, GPtrArray *losses)
{
  g_autoptr (GBytes) bytes = write_bytes (format, song, losses);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

TactusSong *
round_trip (const TactusFormat *format, const TactusSong *song, GPtrArray *losses)
{
  g_autoptr (GBytes) bytes = write_bytes (format, song, losses);
  g_auto (Reading) reading = read_bytes (format, bytes, NULL);

  return tactus_song_ref (reading.song);
}

TactusSong *
make_song (TactusTiming *timing, int lanes, const TactusNote *notes, guint n_notes)
{
  TactusSong *song = tactus_song_new ();
  g_autoptr (GArray) array = tactus_note_array_new ();

  for (guint i = 0; i < n_notes; i++)
    tactus_note_array_add (array, &notes[i]);
  tactus_song_take_timing (song, timing);
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Hard", lanes)),
                           tactus_note_list_new (array));
  return song;
}

TactusNote
make_tap (double beat, int lane)
{
  return TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_ticks_from_beats (beat), lane);
}

TactusNote
make_hold (double beat, double end_beat, int lane)
{
  TactusNote note = make_tap (beat, lane);

  note.type = TACTUS_NOTE_HOLD;
  note.length_ticks = tactus_ticks_from_beats (end_beat) - note.ticks;
  return note;
}

static void
describe_note (GString *out, const TactusTiming *timing, const TactusNote *note)
{
  static const char *const types[] = { "", ":flick", "", ":slide", ":mine" };
  static const char *const directions[] = { "", ">any", ">up", ">down", ">left", ">right" };

  g_string_append_printf (out, "%s%d@", out->len > 0 ? " " : "", note->lane);
  tactus_text_append_rounded (out, tactus_timing_get_time_s (timing, note->ticks), 4);
  if (tactus_note_is_long (note))
    {
      g_string_append_c (out, '-');
      tactus_text_append_rounded (
          out, tactus_timing_get_time_s (timing, tactus_note_get_end_ticks (note)), 4);
    }
  if (note->width > 1)
    g_string_append_printf (out, "x%d", note->width);
  g_string_append_printf (out, "%s%s", types[note->type], directions[note->direction]);
  if (tactus_note_get_tag (note) != NULL)
    g_string_append_printf (out, "[%s]", tactus_note_get_tag (note));
}

char *
describe_notes (const TactusSong *song, guint chart_index)
{
  g_assert_cmpuint (chart_index, <, song->charts->len);

  const TactusChart *chart = tactus_song_get_chart (song, chart_index);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < tactus_note_list_get_length (chart->notes); i++)
    describe_note (out, tactus_song_get_timing (song, chart),
                   tactus_note_list_get (chart->notes, i));
  return g_string_free (out, FALSE);
}

char *
describe_losses (GPtrArray *losses)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < losses->len; i++)
    g_string_append_printf (out, "%s\n",
                            ((const TactusLoss *)g_ptr_array_index (losses, i))->message);
  return g_string_free (out, FALSE);
}

char *
describe_refusal (const TactusFormat *format, const char *text, gssize length)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length < 0 ? strlen (text) : (gsize)length);
  g_autoptr (GError) error = NULL;
  g_autoptr (TactusSong) song = tactus_format_read_as (format, bytes, NULL, NULL, &error);

  g_assert_null (song);
  return g_strdup (error->message);
}

void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” is not in:\n%s", part, text);
}

char *
compare_facts (const GPtrArray *old, GPtrArray *new)
{
  GString *changes = g_string_new (NULL);

  for (guint i = 0, index; i < old->len; i++)
    if (g_ptr_array_find_with_equal_func (new, old->pdata[i], g_str_equal, &index))
      g_ptr_array_remove_index (new, index);
    else
      g_string_append_printf (changes, "-%s\n", (char *)old->pdata[i]);
  for (guint i = 0; i < new->len; i++)
    g_string_append_printf (changes, "+%s\n", (char *)new->pdata[i]);
  return g_string_free (changes, FALSE);
}
