/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

/* Other people's charts, each with the notes that an importer must find. */

typedef struct
{
  int lane;
  double start_s, end_s; /* The end is NAN for a tap. */
} Hit;

static int
compare_hits (gconstpointer first, gconstpointer second)
{
  const Hit *a = first, *b = second;

  if (a->lane != b->lane)
    return a->lane - b->lane;
  if (a->start_s != b->start_s)
    return a->start_s < b->start_s ? -1 : 1;
  return (fmax (a->end_s, -1e9) > fmax (b->end_s, -1e9))
         - (fmax (a->end_s, -1e9) < fmax (b->end_s, -1e9));
}

static GArray *
list_expected (JsonArray *notes)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (Hit));

  for (guint i = 0; i < json_array_get_length (notes); i++)
    {
      JsonArray *note = json_array_get_array_element (notes, i);
      Hit hit = { (int)json_array_get_int_element (note, 0),
                  json_array_get_double_element (note, 1),
                  json_array_get_null_element (note, 2) ? NAN
                                                        : json_array_get_double_element (note, 2) };

      g_array_append_val (hits, hit);
    }
  g_array_sort (hits, compare_hits);
  return hits;
}

static GArray *
list_found (const TactusSong *song, const TactusChart *chart)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      Hit hit = { note->lane, tactus_timing_get_time_s (timing, note->ticks),
                  tactus_note_is_long (note)
                      ? tactus_timing_get_time_s (timing, tactus_note_get_end_ticks (note))
                      : NAN };

      if (note->type != TACTUS_NOTE_MINE)
        g_array_append_val (hits, hit);
    }
  g_array_sort (hits, compare_hits);
  return hits;
}

static void
assert_chart (const TactusSong *song, guint index, JsonObject *answer, double tolerance_s)
{
  const TactusChart *chart = tactus_song_get_chart (song, index);
  g_autoptr (GArray) expected = list_expected (json_object_get_array_member (answer, "notes"));
  g_autoptr (GArray) found = list_found (song, chart);

  g_assert_cmpint (chart->lanes, ==, json_object_get_int_member (answer, "lanes"));
  g_assert_cmpuint (found->len, ==, expected->len);
  for (guint i = 0; i < found->len; i++)
    {
      const Hit *a = &g_array_index (found, Hit, i), *b = &g_array_index (expected, Hit, i);

      if (a->lane != b->lane || fabs (a->start_s - b->start_s) > tolerance_s
          || !isnan (a->end_s) != !isnan (b->end_s) || fabs (a->end_s - b->end_s) > tolerance_s)
        g_error ("%s: found lane %d from %f to %f for lane %d from %f to %f", chart->name, a->lane,
                 a->start_s, a->end_s, b->lane, b->start_s, b->end_s);
    }
}

static void
assert_same_hits (const TactusSong *before, const TactusSong *after, const TactusFormat *format)
{
  g_autoptr (GArray) old = list_found (before, tactus_song_get_chart (before, 0));
  g_autoptr (GArray) new = list_found (after, tactus_song_get_chart (after, 0));

  g_assert_cmpuint (new->len, ==, old->len);
  for (guint i = 0; i < new->len; i++)
    {
      const Hit *a = &g_array_index (old, Hit, i), *b = &g_array_index (new, Hit, i);

      if (a->lane != b->lane || fabs (a->start_s - b->start_s) > 2e-6
          || fabs (a->end_s - b->end_s) > 2e-6)
        g_error ("As %s, the note from %f to %f drifted to %f and %f", format->name, a->start_s,
                 a->end_s, b->start_s, b->end_s);
    }
}

static void
assert_no_drift (const TactusSong *song, const TactusFormat *format)
{
  g_autoptr (TactusSong) first = round_trip (format, song, NULL);
  g_autoptr (TactusSong) last = tactus_song_ref (first);

  for (int trip = 1; trip < 10; trip++)
    {
      g_autoptr (TactusSong) earlier = last;

      last = round_trip (format, earlier, NULL);
    }
  assert_same_hits (first, last, format);
}

static void
test_file (gconstpointer path)
{
  g_autofree char *answer_path = g_strconcat (path, ".expected.json", NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  const TactusFormat *format = tactus_format_recognize (bytes, NULL);

  g_assert_true (format != NULL && format == tactus_format_find_for_file_name (path));
  g_assert_true (json_parser_load_from_file (parser, answer_path, NULL));

  g_auto (Reading) reading = read_bytes (format, bytes, NULL);
  JsonArray *charts =
      json_object_get_array_member (json_node_get_object (json_parser_get_root (parser)), "charts");
  gboolean has_milliseconds =
      format == &tactus_format_osu || format == &tactus_format_osz || format == &tactus_format_qua;
  g_autoptr (TactusSong) again = round_trip (format, reading.song, NULL);

  g_assert_cmpuint (reading.song->charts->len, ==, json_array_get_length (charts));
  for (guint i = 0; i < reading.song->charts->len; i++)
    {
      JsonObject *answer = json_array_get_object_element (charts, i);

      g_assert_cmpstr (tactus_song_get_chart (reading.song, i)->name, ==,
                       json_object_get_string_member (answer, "name"));
      assert_chart (reading.song, i, answer, has_milliseconds ? 0.001002 : 0.00001);
      assert_chart (again, i, answer, has_milliseconds ? 0.001002 : 0.0001);
    }
  /* With `-m thorough`. */
  for (guint i = 0; g_test_thorough () && tactus_format_get (i) != NULL; i++)
    assert_no_drift (reading.song, tactus_format_get (i));
}

static void
test_absent (void)
{
  g_test_skip ("There is no corpus in TACTUS_SHARED_DIR");
}

int
main (int argc, char **argv)
{
  static const char *const folders[] = { "osu", "sm", "ssc", "chart", "qua", "sus" };
  const char *shared = g_getenv ("TACTUS_SHARED_DIR");
  guint n_files = 0;

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; shared != NULL && i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = g_build_filename (shared, "corpus", folders[i], NULL);
      g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

      for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
        if (!g_str_has_suffix (name, ".json"))
          {
            g_autofree char *test = g_strconcat ("/games/corpus/", name, NULL);

            g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_file,
                                       g_free);
            n_files++;
          }
    }
  if (n_files == 0)
    g_test_add_func ("/games/corpus", test_absent);
  return g_test_run ();
}
