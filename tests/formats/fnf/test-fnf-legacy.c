/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/fnf/json-facts.h"
#include "model/commands/retime.h"
#include "model/grid.h"

#include <math.h>
#include <string.h>

#define BEAT TACTUS_TICKS_PER_BEAT

static const char sample[] =
    "{'song':{'song':'Test "
    "Song','bpm':120,'speed':2.5,'player1':'bf','player2':'pico','stage':null,"
    "'needsVoices':true,'mine':{'a':[1]},'notes':["
    "{'mustHitSection':false,'lengthInSteps':16,'bpm':7,'changeBPM':false,'sectionNotes':"
    "[[500,0,0],[1000.004,5,250,'Hurt Note'],[750,-1,'Hey!','bf','']]},"
    "{'mustHitSection':true,'altAnim':true,'bpm':150,'changeBPM':true,'sectionBeats':3,'"
    "sectionNotes':"
    "[[1999.2,1,0,false],[2133,6,0,2,'x'],[2400,9,-5]]},"
    "{'mustHitSection':true,'sectionNotes':[]}],"
    "'events':[[2400,[['Zoom','1',''],['Add','',2]]],[2400,[['Bop','','']]],{'other':'engine'}]},"
    "'generatedBy':'someone'}";

static const char psych[] =
    "{'song':'x','format':'psych_v1','bpm':120,'speed':1,'offset':-20.5,'player1':'bf','notes':["
    "{'mustHitSection':false,'sectionBeats':4,'sectionNotes':[[500,0,0],[1000,5,0]]}]}";

static const char kade[] =
    "{'song':{'song':'x','bpm':100,'speed':1,'player1':'bf','eventObjects':[{'name':'Init "
    "BPM','position':0,"
    "'value':120,'type':'BPM Change'},{'name':'Up','position':2,'value':240,'type':'BPM Change'},"
    "{'name':'Fast','position':1,'value':3,'type':'Scroll Speed Change'}],'notes':["
    "{'mustHitSection':true,'changeBPM':true,'bpm':50,'sectionNotes':[[1250,0,0]]}]}}";

static Reading
read_chart (const char *text, const char *file_name)
{
  char *json = to_json (text);
  g_autoptr (GBytes) bytes = g_bytes_new_take (json, strlen (json));

  g_assert_true (tactus_format_recognize (bytes, NULL) == LEGACY);
  return read_bytes (LEGACY, bytes, &(TactusReadOptions){ .file_name = file_name });
}

/* Reads the chart, and then saves and opens it in the native format. */
static TactusSong *
open_chart (const char *text)
{
  g_auto (Reading) reading = read_chart (text, NULL);

  assert_losses (reading.losses, "");
  return round_trip (tactus_format_get_native (), reading.song, NULL);
}

static void
assert_changes (const char *text, const TactusSong *song, const char *changes)
{
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *written = write_text (LEGACY, song, losses);

  assert_described (describe_json_changes (text, written), changes);
  assert_losses (losses, "");
}

static TactusTarget
make_target (const TactusSong *song)
{
  return (TactusTarget){ song, tactus_song_get_chart (song, 0)->id,
                         tactus_song_get_chart (song, 0)->notes };
}

static char *
find_only (const char *name, gpointer present)
{
  return g_str_equal (name, present) ? g_strdup (name) : NULL;
}

static void
test_audio_is_found (void)
{
  static const char *const places[] = { "Inst.ogg", "../../songs/test-song/Inst.ogg",
                                        "../../songs/test-song/Inst.mp3",
                                        "../../../songs/test song/Inst.ogg" };
  char *json = to_json (sample);
  g_autoptr (GBytes) bytes = g_bytes_new_take (json, strlen (json));

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      const TactusReadOptions options = { .siblings = { .find = find_only,
                                                        .user_data = (gpointer)places[i] } };
      g_auto (Reading) reading = read_bytes (LEGACY, bytes, &options);

      g_assert_cmpstr (reading.song->audio, ==, places[i]);
    }
}

static void
test_reading (void)
{
  g_auto (Reading) reading = read_chart (sample, "test-song-hard.json");
  g_auto (Reading) fixed_sides = read_chart (psych, "x.json");
  g_auto (Reading) objects = read_chart (kade, NULL);

  /* The opponent is on the left. 2133 ms is a third of a beat, with its fraction cut off. */
  assert_notes (reading.song, 0, "0@0.5 5@1-1.25[Hurt Note] 5@1.9992 2@2.1333 9@2.4");
  g_assert_cmpstr (tactus_song_get_chart (reading.song, 0)->name, ==, "hard");
  g_assert_cmpint (tactus_grid_get_bar_at (reading.song->timing, 4 * BEAT).beats, ==, 3);
  assert_notes (fixed_sides.song, 0, "4@0.5205 1@1.0205");
  g_assert_cmpstr (tactus_song_get_chart (fixed_sides.song, 0)->name, ==, "normal");
  g_assert_cmpint (tactus_note_list_get (tactus_song_get_chart (objects.song, 0)->notes, 0)->ticks,
                   ==, 3 * BEAT);
}

static void
test_untouched (void)
{
  static const char wide_and_outside_its_section[] =
      "{'song':{'bpm':90,'speed':1,'mania':1,'notes':[{'mustHitSection':false,"
      "'changeBPM':true,'bpm':80,'sectionNotes':[[-50,11,0],[90000,4,0]]}]}}";
  static const char *const charts[] = {
    sample,
    psych,
    kade,
    "{'song':{'song':'No notes','bpm':90,'speed':1,'player1':'bf','notes':[]}}",
    wide_and_outside_its_section,
  };

  for (guint i = 0; i < G_N_ELEMENTS (charts); i++)
    {
      g_autoptr (TactusSong) song = open_chart (charts[i]);

      assert_changes (charts[i], song, "");
    }
}

static void
test_new_notes (void)
{
  g_autoptr (TactusSong) song = open_chart (sample);
  g_autoptr (GArray) added = tactus_note_array_new ();
  const TactusNote notes[] = { make_tap (3, 7), make_hold (8, 9, 7), make_tap (12, 0) };

  g_array_append_vals (added, notes, G_N_ELEMENTS (notes));

  g_autoptr (TactusSong) edited =
      tactus_song_change_notes (song, tactus_song_get_chart (song, 0)->id, NULL, added);

  assert_changes (sample, edited,
                  "+section0.sectionNotes [1500,7,0]\n+section2.sectionNotes [3600,3,400]\n"
                  "+section3.sectionNotes [5200,4,0]\n+section3.mustHitSection true\n");
}

static void
test_values (void)
{
  g_autoptr (TactusSong) song = open_chart (sample);

  tactus_properties_set (&song->properties, "fnf/opponent", TACTUS_ABSENT);
  tactus_properties_set (&song->properties, "fnf/stage", TACTUS_TEXT ("philly"));
  tactus_properties_set (&tactus_song_get_chart (song, 0)->properties, "fnf/scroll_speed",
                         TACTUS_INTEGER (3));
  assert_changes (sample, song,
                  "-song.speed 2.5\n-song.player2 'pico'\n-song.stage null\n"
                  "+song.stage 'philly'\n+song.speed 3\n+song.player2 'dad'\n");
}

static void
test_offset (void)
{
  static const char plain[] =
      "{'song':{'bpm':120,'speed':1,'notes':[{'mustHitSection':true,'sectionNotes':[[500,0,0]]},"
      "{'mustHitSection':true,'sectionNotes':[]}],'events':[[2000,[['Zoom','','']]]]}}";
  g_autoptr (TactusSong) with_member = open_chart (psych), without = open_chart (plain);
  TactusTarget first = make_target (with_member), second = make_target (without);
  g_autoptr (TactusSong) later =
      take_song (tactus_command_set_offset (&first, 30000, TACTUS_KEEP_BEATS));
  g_autoptr (TactusSong) stretched =
      take_song (tactus_command_set_offset (&second, 500000, TACTUS_KEEP_BEATS));

  assert_changes (psych, later, "-offset -20.5\n+offset -30\n");
  /* Older engines have no offset, so the first section gets longer and the others keep the grid. */
  assert_changes (
      plain, stretched,
      "-section0.sectionNotes [500,0,0]\n-song.events [2000,[['Zoom','','']]]\n"
      "+section0.sectionNotes [1000,0,0]\n+section0.bpm 96\n+section0.changeBPM true\n"
      "+section1.bpm 120\n+section1.changeBPM true\n+song.events [2500,[['Zoom','','']]]\n");
}

static void
test_kade_tempo (void)
{
  g_autoptr (TactusSong) song = open_chart (kade);
  TactusTarget target = make_target (song);
  g_autoptr (TactusSong) slower =
      take_song (tactus_command_set_bpm (&target, 2 * BEAT, 60, TACTUS_KEEP_BEATS));

  assert_changes (kade, slower,
                  "-song.eventObjects {name:'Up',position:2,type:'BPM Change',value:240}\n"
                  "-section0.sectionNotes [1250,0,0]\n"
                  "+song.eventObjects {name:'Up',position:2,type:'BPM Change',value:60}\n"
                  "+section0.sectionNotes [2000,0,0]\n");
}

static void
test_strays (void)
{
  g_auto (Reading) reading = read_chart ("{'song':{'bpm':120,'notes':[null,{'sectionNotes':[[0,4,0]"
                                         ",['x',0,0],[-2147483648,0,0],[0,99,0],7]}]}} junk",
                                         NULL);

  assert_notes (reading.song, 0, "4@0");
  assert_losses (
      reading.losses,
      "4 notes or events cannot be read and are left out. The first is notes[1].sectionNotes[1]\n");
  assert_refused (LEGACY, "{\"song\":{\"notes\":{\"sectionNotes\":[]}}}",
                  "“notes” must be a list of sections");
}

/* Songs from other games: with an offset, stops, and tempos and meters that change anywhere. */
static void
test_random_songs (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 3000 : 60); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      gint64 step = BEAT / (seed % 2 == 0 ? 4 : 12);
      const TactusTimingPoint points[] = {
        TACTUS_TEMPO_POINT (0, g_rand_int_range (rand, 60, 240)),
        TACTUS_TEMPO_POINT (g_rand_int_range (rand, 40, 120) * step,
                            g_rand_double_range (rand, 60, 240)),
        TACTUS_METER_POINT (8 * BEAT, g_rand_int_range (rand, 2, 8), g_rand_boolean (rand) ? 4 : 8),
        TACTUS_STOP_POINT (g_rand_int_range (rand, 40, 120) * step, 300000, FALSE),
      };
      const TactusNote notes[] = { make_tap (-1, 0), make_hold (3, 20, 1), make_tap (40, 2) };
      g_autoptr (TactusSong) song =
          make_song (tactus_timing_new (g_rand_int_range (rand, -900, 5000) * 1000, points,
                                        3 + seed % 3 / 2, NULL, NULL),
                     4, notes, 3);
      g_autoptr (TactusSong) again = round_trip (LEGACY, song, NULL);

      for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
        {
          const TactusNote *note =
              tactus_note_list_get (tactus_song_get_chart (again, 0)->notes, i);

          g_assert_cmpint (note->lane, ==, notes[i].lane + 4);
          /* A whole number of milliseconds may go to a grid line near it. */
          g_assert_cmpfloat_with_epsilon (
              tactus_timing_get_time_s (again->timing, tactus_note_get_end_ticks (note)),
              tactus_timing_get_time_s (song->timing, tactus_note_get_end_ticks (&notes[i])),
              0.001);
          if (i == 2 && seed % 2 == 0)
            g_assert_cmpint (note->ticks % (BEAT / 4), ==, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fnf-legacy/reading", test_reading);
  g_test_add_func ("/fnf-legacy/audio", test_audio_is_found);
  g_test_add_func ("/fnf-legacy/untouched", test_untouched);
  g_test_add_func ("/fnf-legacy/new-notes", test_new_notes);
  g_test_add_func ("/fnf-legacy/values", test_values);
  g_test_add_func ("/fnf-legacy/offset", test_offset);
  g_test_add_func ("/fnf-legacy/kade-tempo", test_kade_tempo);
  g_test_add_func ("/fnf-legacy/strays", test_strays);
  g_test_add_func ("/fnf-legacy/random-songs", test_random_songs);
  return g_test_run ();
}
