/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"
#include "formats/text/stray-lines.h"

#include <string.h>

/* What all formats share: the report of data that a format lacks, text that is not UTF-8, and the
 * messages for stray lines and broken files. */

#define SUS (&tactus_format_sus)
#define SUS_NOTES "#BPM01:120\n#00008:01\n#00012:11\n"

static char *
describe_export (const TactusFormat *format, const TactusSong *song)
{
  g_autoptr (GPtrArray) losses = tactus_losses_new ();

  g_bytes_unref (write_bytes (format, song, losses));
  return describe_losses (losses);
}

static void
test_every_format_reports_extra_data (void)
{
  g_auto (Reading) reading =
      read_text (tactus_format_get_native (),
                 "{\"format\": \"tactus\", \"version\": 1, \"unlock\": 2,"
                 " \"sekai\": {\"song_id\": \"a\", \"file\": {\"x\": 1}},"
                 " \"timing\": {\"tempos\": [{\"beat\": 0, \"bpm\": 120, \"feel\": 1}]},"
                 " \"events\": [{\"beat\": 1, \"time\": 0.5, \"kind\": \"camera_zoom\"},"
                 "              {\"beat\": 1, \"time\": 0.5, \"kind\": \"file\"}],"
                 " \"charts\": [{\"lanes\": 4, \"stars\": 3, \"notes\": ["
                 "   {\"beat\": 1, \"lane\": 0, \"damage\": 5, \"sekai\": {\"speed_ratio\": 2}},"
                 "   {\"beat\": 2, \"lane\": 1, \"damage\": 5, \"glow\": true}]}]}");

  assert_described (describe_export (tactus_format_get_native (), reading.song), "");
  for (guint i = 1; tactus_format_get (i) != NULL; i++)
    {
      const TactusFormat *format = tactus_format_get (i);
      g_autofree char *losses = describe_export (format, reading.song);
      gboolean is_sekai = format->description == SUS->description;

      assert_contains (losses, "The song’s extra data is left out: unlock\n");
      assert_contains (losses, "The difficulty’s extra data is left out: stars\n");
      assert_contains (losses, "1 timing point or event loses its extra data: feel\n");
      assert_contains (losses, "2 notes lose their extra data: damage, glow\n");
      assert_contains (losses, "1 “camera zoom” event is left out\n");
      g_assert_null (strstr (losses, "“file”"));
      g_assert_cmpint (strstr (losses, "Project Sekai settings are left out: Song ID\n") == NULL,
                       ==, is_sekai);
      g_assert_cmpint (strstr (losses, "loses its Project Sekai settings: speed ratio\n") == NULL,
                       ==, is_sekai);
    }
}

/* Writes the song as an export does, with the file that belongs beside the chart. */
static char *
write_with_companion (const TactusFormat *format, const TactusSong *song, GPtrArray *losses)
{
  const TactusGameFiles *game = format->game_files;
  TactusWriteOptions options = { .writes_companion =
                                     game != NULL && game->write_companion != NULL };
  g_autoptr (GBytes) chart = tactus_format_write (format, song, &options, losses, NULL);
  g_autoptr (GBytes) bytes =
      options.writes_companion ? game->write_companion (song, FALSE) : g_bytes_ref (chart);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_a_missing_level_is_estimated (void)
{
  const struct
  {
    const TactusFormat *format;
    const char *estimated, *remark, *given;
  } cases[] = {
    { &tactus_format_sm, " 8:\n", "estimate of 8\n", " 4:\n" },
    { &tactus_format_ssc, "#METER:8;", "estimate of 8\n", "#METER:4;" },
    { SUS, "#PLAYLEVEL 8\n", "estimate of 8\n", "#PLAYLEVEL 4\n" },
    { &tactus_format_fnf, "\": 8", "estimate of 8\n", "\": 4" },
    { &tactus_format_chart, "diff_guitar = 2", "estimate of 2\n", "diff_guitar = 4" },
  };
  TactusNote notes[64];

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    notes[i] = make_tap (i / 2.0, (int)i % 4);

  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (180, 0), 4, notes, G_N_ELEMENTS (notes));

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      gboolean is_given = i % 2 == 1;
      g_autoptr (GPtrArray) losses = tactus_losses_new ();

      tactus_song_get_chart (song, 0)->level = is_given ? 4 : 0;

      g_autofree char *text = write_with_companion (cases[i / 2].format, song, losses);
      g_autofree char *messages = describe_losses (losses);

      assert_contains (text, is_given ? cases[i / 2].given : cases[i / 2].estimated);
      g_assert_cmpint (strstr (messages, cases[i / 2].remark) == NULL, ==, is_given);
    }
}

static void
test_a_file_without_a_level_stays_so (void)
{
  const TactusFormat *const formats[] = { SUS, &tactus_format_sm };
  const char *const files[] = { SUS_NOTES "#00012:1111\n",
                                "#BPMS:0=120;\n#NOTES:dance-single::Hard:0::\n1000\n0100\n;\n" };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_auto (Reading) reading = read_text (formats[i], files[i]);
      g_autoptr (TactusSong) back = round_trip (formats[i], reading.song, reading.losses);
      g_autofree char *messages = describe_losses (reading.losses);

      g_assert_cmpfloat (tactus_song_get_chart (back, 0)->level, ==, 0);
      g_assert_null (strstr (messages, "estimate"));
    }
}

static void
test_guides_are_not_exported_as_notes (void)
{
  g_auto (Reading) reading = read_text (SUS, SUS_NOTES "#000950:1121\n#00010:41\n");
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autoptr (TactusSong) again =
      round_trip (tactus_format_find ("scoredata", NULL), reading.song, losses);

  assert_notes (again, 0, "2@0");
  assert_losses (losses, "2 guides or markers are left out\n");
}

static void
test_unknown_unity_members_are_reported (void)
{
  g_auto (Reading) reading = read_text (tactus_format_find ("noteeditor", NULL),
                                        "{\"BPM\": 120, \"level\": 3, \"notes\": [{\"LPB\": 4, "
                                        "\"num\": 0, \"block\": 0, \"tint\": 1}]}");

  assert_losses (reading.losses, "Values that Tactus does not know are left out: level, tint\n");
}

static Reading
read_titled (const char *title, const char *encoding)
{
  g_autofree char *text = g_strdup_printf ("#TITLE \"%s\"\n#GENRE %s\n" SUS_NOTES, title, title);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return read_bytes (SUS, bytes, &(TactusReadOptions){ .encoding = encoding });
}

static void
test_text_keeps_its_bytes (void)
{
  static const struct
  {
    const char *bytes, *encoding, *shown;
  } cases[] = {
    { "Caf\xe9 \x92", NULL, "Café ’" },
    { "\x83\x5c\x82\xa0", NULL, NULL }, /* Shift_JIS with a backslash and a no-break space in it. */
    { "\x8f\x89\x89\xb9\x81\x40", NULL, NULL }, /* With bytes that Windows-1252 lacks. */
    { "\x8f\x89\x89\xb9", "Shift_JIS", "初音" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Reading) reading = read_titled (cases[i].bytes, cases[i].encoding);
      g_autofree char *remarks = describe_losses (reading.losses);
      g_autoptr (TactusSong) kept = round_trip (tactus_format_get_native (), reading.song, NULL);
      g_autofree char *text = write_text (SUS, kept, NULL);
      g_autofree char *title = g_strdup_printf ("#TITLE \"%s\"", cases[i].bytes);
      g_autofree char *genre = g_strdup_printf ("#GENRE \"%s\"", cases[i].bytes);

      g_assert_true (tactus_losses_are_only_remarks (reading.losses));
      g_assert_cmpuint (reading.losses->len, ==, cases[i].encoding == NULL);
      g_assert_cmpint (strstr (remarks, "--encoding") != NULL, ==, cases[i].encoding == NULL);
      if (cases[i].shown != NULL)
        g_assert_cmpstr (kept->title, ==, cases[i].shown);
      g_assert_nonnull (strstr (text, title));
      g_assert_nonnull (strstr (text, genre));
    }
}

static void
test_letters_that_the_encoding_lacks (void)
{
  g_auto (Reading) unnamed = read_titled ("\x8f\x89", NULL);
  g_auto (Reading) named = read_titled ("\x8f\x89", "Shift_JIS");

  tactus_song_set_text (&unnamed.song->artist, "노래");
  tactus_song_set_text (&named.song->artist, "노래");

  g_autofree char *mixed = write_text (SUS, unnamed.song, NULL);
  g_autofree char *unicode = write_text (SUS, named.song, NULL);

  g_assert_nonnull (strstr (mixed, "#TITLE \"\x8f\x89\"\n#ARTIST \"노래\""));
  assert_contains (unicode, "#TITLE \"初\"\n#ARTIST \"노래\"");
}

static void
test_padded_json (void)
{
  static const char text[] = "{\"BPM\": 90, \"maxBlock\": 4, \"notes\": []}\n\0\0\0";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, sizeof text);
  g_auto (Reading) reading = read_bytes (tactus_format_recognize (bytes, NULL), bytes, NULL);

  g_assert_true (tactus_timing_get_bpm_at (reading.song->timing, 0) == 90);
}

static void
test_many_stray_lines_are_counted (void)
{
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  TactusStrayLines stray = { tactus_span_of_string ("a\nb\n"), losses };

  for (int i = 0; i < 25; i++)
    tactus_stray_lines_add (&stray, stray.content.start + 2, NULL);
  tactus_stray_lines_finish (&stray);

  g_autofree char *messages = describe_losses (losses);

  g_assert_cmpuint (losses->len, ==, 21);
  g_assert_true (g_str_has_suffix (messages, "Line 2 cannot be read and is left out\n"
                                             "5 more lines cannot be read and are left out\n"));
}

static void
test_broken_file_gets_its_formats_message (void)
{
  g_autoptr (GBytes) prose = g_bytes_new_static ("Dear diary", 10);
  g_autoptr (GError) error = NULL;

  g_assert_null (
      tactus_format_read (prose, &(TactusReadOptions){ .file_name = "a.sus" }, NULL, NULL, &error));
  assert_contains (error->message,
                   "a.sus: This is not a valid Sliding Universal Score file. A SUS");
  assert_described (describe_refusal (SUS, SUS_NOTES "\0\0\0", sizeof SUS_NOTES + 2),
                    "This Sliding Universal Score file is damaged: line 4 has a zero byte");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extra-data/every-format-reports", test_every_format_reports_extra_data);
  g_test_add_func ("/extra-data/guides", test_guides_are_not_exported_as_notes);
  g_test_add_func ("/extra-data/unity-members", test_unknown_unity_members_are_reported);
  g_test_add_func ("/text/keeps-its-bytes", test_text_keeps_its_bytes);
  g_test_add_func ("/text/letters-that-the-encoding-lacks", test_letters_that_the_encoding_lacks);
  g_test_add_func ("/text/padded-json", test_padded_json);
  g_test_add_func ("/text/many-stray-lines", test_many_stray_lines_are_counted);
  g_test_add_func ("/text/broken-file", test_broken_file_gets_its_formats_message);
  g_test_add_func ("/shared/a-missing-level-is-estimated", test_a_missing_level_is_estimated);
  g_test_add_func ("/shared/a-file-without-a-level-stays-so", test_a_file_without_a_level_stays_so);
  return g_test_run ();
}
