/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/fnf/fnf-files.h"
#include "formats/fnf/json-facts.h"
#include "model/commands/difficulties.h"
#include "model/commands/retime.h"

#include <string.h>

#define BEAT TACTUS_TICKS_PER_BEAT

static const char chart[] = "{'version':'2.0.0','scrollSpeed':{'default':1.5,'hard':2},'events':["
                            "{'t':1000,'e':'ZoomCamera','v':{'zoom':1.1,'ease':'linear'}},{'t':"
                            "1000,'e':'FocusCamera','v':0},{'t':4333,'e':'Mine'}],"
                            "'notes':{'extra':[{'t':0,'d':9}],'hard':[{'t':500,'d':0},{'t':666,'d':"
                            "7,'l':333.5,'k':'mom','p':[{'n':'a','v':1}]}],"
                            "'easy':[{'t':4500.25,'d':3}]},'generatedBy':'someone'}";

static const char metadata[] =
    "{'version':'2.2.4','songName':'Test','artist':'Me','charter':'You','offsets':{'instrumental':-"
    "100,'vocals':{'dad':-8}},"
    "'playData':{'difficulties':['easy','hard','normal'],'characters':{'player':'bf-car','"
    "girlfriend':'','opponent':'dad',"
    "'instrumental':'erect'},'stage':'limo','noteStyle':'funkin','ratings':{'hard':5,'normal':2},'"
    "album':'volume1',"
    "'previewStart':1100,'previewEnd':9100},'timeChanges':[{'t':-1,'bpm':120,'bt':[4,4,4,4]},"
    "{'t':4000.4,'b':8,'bpm':90,'n':6,'d':8}]}";

static GBytes *
read_sibling (const char *name, gpointer text)
{
  char *json =
      text != NULL && g_str_equal (name, "test-metadata-erect.json") ? to_json (text) : NULL;

  return json != NULL ? g_bytes_new_take (json, strlen (json)) : NULL;
}

static char *
find_sibling (const char *name, gpointer unused)
{
  static const char *const present[] = { "../../../songs/test/Inst-erect.ogg",
                                         "../../../songs/test/Voices-bf-erect.ogg",
                                         "../../../songs/test/Voices-dad-erect.ogg", NULL };

  return g_strv_contains (present, name) ? g_strdup (name) : NULL;
}

/* `metadata_text` may be NULL. */
static Reading
read_pair (const char *chart_text, const char *metadata_text)
{
  char *json = to_json (chart_text);
  g_autoptr (GBytes) bytes = g_bytes_new_take (json, strlen (json));
  const TactusReadOptions options = { .file_name = "test-chart-erect.json",
                                      .siblings = { find_sibling, read_sibling, NULL,
                                                    (gpointer)metadata_text } };

  g_assert_true (tactus_format_recognize (bytes, NULL) == PAIR);
  return read_bytes (PAIR, bytes, &options);
}

/* Reads the sample, and then saves and opens it in the native format. */
static TactusSong *
open_sample (void)
{
  g_auto (Reading) reading = read_pair (chart, metadata);

  assert_losses (reading.losses, "");
  return round_trip (tactus_format_get_native (), reading.song, NULL);
}

/* Takes over the bytes. */
static char *
to_text (GBytes *bytes)
{
  g_autoptr (GBytes) taken = bytes;

  return g_strndup (g_bytes_get_data (taken, NULL), g_bytes_get_size (taken));
}

static char *
write_chart (const TactusSong *song, GPtrArray *losses)
{
  return to_text (tactus_format_write (
      PAIR, song, &(TactusWriteOptions){ .writes_companion = TRUE }, losses, NULL));
}

static void
assert_changes (const TactusSong *song, const char *of_chart, const char *of_metadata)
{
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *new_chart = write_chart (song, losses);
  g_autofree char *new_metadata = to_text (tactus_fnf_write_metadata (song, TRUE));

  assert_described (describe_json_changes (chart, new_chart), of_chart);
  assert_described (describe_json_changes (metadata, new_metadata), of_metadata);
  assert_losses (losses, "");
}

static TactusTarget
make_target (const TactusSong *song)
{
  return (TactusTarget){ song, tactus_song_get_chart (song, 1)->id,
                         tactus_song_get_chart (song, 1)->notes };
}

static void
test_reading (void)
{
  g_autoptr (TactusSong) song = open_sample ();
  const TactusChart *hard = tactus_song_get_chart (song, 1);

  g_assert_cmpuint (song->charts->len, ==, 3);
  g_assert_cmpstr (hard->name, ==, "hard");
  g_assert_cmpstr (hard->author, ==, "You");
  g_assert_true (hard->level == 5);
  assert_notes (song, 1, "4@0.6 3@0.7667-1.0995[mom]");
  g_assert_cmpstr (song->audio, ==, "../../../songs/test/Inst-erect.ogg");
  g_assert_cmpuint (g_strv_length (song->stems), ==, 2);
  g_assert_true (tactus_timing_get_bpm_at (song->timing, 8 * BEAT) == 90);
  assert_changes (song, "", "");
}

static void
test_values (void)
{
  g_autoptr (TactusSong) song = open_sample ();
  TactusChart *easy = tactus_song_get_chart (song, 0);

  tactus_song_set_text (&song->title, "New");
  tactus_song_set_text (&tactus_song_get_chart (song, 1)->author, "Them");
  tactus_properties_set (&easy->properties, "fnf/scroll_speed", TACTUS_ABSENT);
  easy->level = 1;
  assert_changes (song, "+scrollSpeed.easy 1\n",
                  "-songName 'Test'\n-charter 'You'\n+playData.ratings.easy 1\n+songName "
                  "'New'\n+charter 'Them'\n");
}

static void
test_timing (void)
{
  g_autoptr (TactusSong) song = open_sample ();
  TactusTarget target = make_target (song);
  g_autoptr (TactusSong) later =
      take_song (tactus_command_set_offset (&target, 110000, TACTUS_KEEP_BEATS));
  g_autoptr (TactusSong) faster =
      take_song (tactus_command_set_bpm (&target, 8 * BEAT, 180, TACTUS_KEEP_BEATS));
  g_autofree char *written = write_chart (faster, NULL);
  g_autofree char *new_metadata = to_text (tactus_fnf_write_metadata (faster, TRUE));

  assert_changes (
      later, "",
      "-offsets.instrumental -100\n-playData.previewStart 1100\n-playData.previewEnd 9100\n"
      "+offsets.instrumental -110\n+playData.previewStart 1110\n+playData.previewEnd 9110\n");
  assert_described (
      describe_json_changes (metadata, new_metadata),
      "-timeChanges {b:8,bpm:90,d:8,n:6,t:4000.4}\n+timeChanges {b:8,bpm:180,d:8,n:6,t:4000.4}\n");
  assert_contains (written, "{\"t\": 4250.12");
}

static void
test_difficulties (void)
{
  g_autoptr (TactusSong) song = open_sample ();
  TactusTarget target = make_target (song);
  g_autoptr (TactusSong) added = take_song (tactus_command_add_chart (&target));
  g_autoptr (TactusSong) deleted = take_song (tactus_command_delete_chart (&target));

  /* The new difficulty is called Easy, which the game would take for the one that it has. */
  assert_changes (added, "+scrollSpeed.easy-2 1\n",
                  "+playData.difficulties 'easy-2'\n+playData.ratings.easy-2 0\n");
  assert_changes (deleted,
                  "-scrollSpeed.hard 2\n-notes.hard {d:0,t:500}\n-notes.hard "
                  "{d:7,k:'mom',l:333.5,p:[{n:'a',v:1}],t:666}\n",
                  "-playData.difficulties 'hard'\n-playData.ratings.hard 5\n");
}

static void
test_without_metadata (void)
{
  g_auto (Reading) reading = read_pair (chart, NULL);
  g_autofree char *written = write_chart (reading.song, NULL);

  assert_losses (
      reading.losses,
      "“test-metadata-erect.json” is not beside the chart, so the title and tempo are not known\n");
  assert_described (describe_json_changes (chart, written), "");
  g_assert_null (tactus_fnf_write_metadata (reading.song, TRUE));
  assert_refused (
      PAIR, "{\"timeChanges\":[]}",
      "This is a song’s metadata. Open the file beside it that has “chart” in its name");
}

static void
test_export (void)
{
  const TactusNote notes[] = { make_tap (0, 0), make_hold (1, 2, 3),
                               TACTUS_NOTE (TACTUS_NOTE_MINE, 0, 1) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (120, 300000), 4, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *new_chart = write_chart (song, losses);
  g_autofree char *new_metadata = to_text (tactus_fnf_write_metadata (song, FALSE));
  g_auto (Reading) reading = read_pair (new_chart, new_metadata);

  /* The chart starts a bar before beat 0, so that none of the audio is cut off. */
  assert_described (describe_json_changes ("{}", new_metadata),
                    "+version '2.2.2'\n+songName 'Unknown'\n+artist 'Unknown'\n+timeFormat 'ms'\n"
                    "+playData.characters.girlfriend 'gf'\n+playData.characters.player "
                    "'bf'\n+playData.characters.opponent 'dad'\n"
                    "+playData.stage 'mainStage'\n+playData.noteStyle "
                    "'funkin'\n+playData.difficulties 'hard'\n+playData.ratings.hard 1\n"
                    "+generatedBy 'Tactus'\n+offsets.instrumental 1700\n+timeChanges "
                    "{b:0,bpm:120,bt:[4,4,4,4],t:0}\n");
  assert_notes (reading.song, 0, "4@0.3 7@0.8-1.3");
  assert_losses (losses, "1 mine is left out\n“Hard” has no level, so it gets the estimate of 1\n");
}

static void
test_other_kind (void)
{
  g_autoptr (TactusSong) song = open_sample ();
  g_autoptr (GPtrArray) losses = tactus_losses_new (), back = tactus_losses_new ();
  g_autoptr (GBytes) bytes =
      tactus_format_write (LEGACY, song, &(TactusWriteOptions){ .chart_index = 1 }, losses, NULL);
  g_auto (Reading) legacy = read_bytes (LEGACY, bytes, NULL);
  g_autofree char *written = write_chart (legacy.song, back);
  g_autofree char *lost = describe_losses (losses);

  assert_contains (
      lost,
      "3 events that only the game’s other chart format has are left out\n"
      "1 note loses values that only the game’s other chart format has\n"
      "Settings that only the game’s other chart format has are left out: instrumental, dad,");
  assert_contains (written, "{\"t\": 0, \"e\": \"FocusCamera\", \"v\": {\"char\": 0}}");
  assert_contains (written, "{\"t\": 766, \"d\": 7, \"l\": 333.5");
  assert_losses (back, "Of the section settings, only the first difficulty’s camera is kept\n"
                       "“normal” has no level, so it gets the estimate of 1\n");
}

static void
test_file_names (void)
{
  assert_described (tactus_fnf_dup_id (" Dad Battle: ../Mix! "), "dad-battle-mix");
  assert_described (tactus_fnf_dup_metadata_name ("a-chart-chart-pico.json"),
                    "a-chart-metadata-pico.json");
  assert_described (tactus_fnf_dup_metadata_name ("out.json"), "out-metadata.json");
  assert_described (tactus_fnf_dup_legacy_difficulty ("dad-battle.json", "Dad Battle"), "normal");
  assert_described (tactus_fnf_dup_legacy_difficulty ("dadbattle-easy.json", "Dad Battle"), "easy");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fnf/reading", test_reading);
  g_test_add_func ("/fnf/values", test_values);
  g_test_add_func ("/fnf/timing", test_timing);
  g_test_add_func ("/fnf/difficulties", test_difficulties);
  g_test_add_func ("/fnf/without-metadata", test_without_metadata);
  g_test_add_func ("/fnf/export", test_export);
  g_test_add_func ("/fnf/other-kind", test_other_kind);
  g_test_add_func ("/fnf/file-names", test_file_names);
  return g_test_run ();
}
