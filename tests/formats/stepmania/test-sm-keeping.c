/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A simfile comes back with the same meaning, and after an edit differs by that edit alone. */

#include "formats/stepmania/facts.h"
#include "model/commands/bars.h"
#include "model/commands/difficulties.h"
#include "model/commands/events.h"
#include "model/commands/retime.h"
#include "model/commands/speeds.h"

#include <math.h>
#include <string.h>

#define BEAT TACTUS_TICKS_PER_BEAT

static const char rich_ssc[] =
    "#VERSION:0.81;#TITLE:Re\\: Start;#SUBTITLE:(cut);#TITLETRANSLIT:Restart;#ORIGIN:Arcade;\n"
    "#CREDIT:Someone;#BANNER:bn.png;#BACKGROUND:bg.png;#JACKET:old.png;#JACKET:;#MUSIC:a.ogg;\n"
    "#OFFSET:-0.100;#SAMPLESTART:1.700;#SAMPLELENGTH:12.000;#SELECTABLE:ROULETTE;\n"
    "#DISPLAYBPM:75:150;#MYTAG:a:b;#KEYSOUNDS:kick.ogg,c#.ogg;#LASTSECONDHINT:90;\n"
    "#BPMS:0.000=120.000,0.000=120.000,6.000=150.000;#STOPS:3.000=0.250;#DELAYS:7=0.5;\n"
    "#WARPS:1.000=0.083,4.000=1.500;#TIMESIGNATURES:0=4=4,8=7=11;#TICKCOUNTS:0=4,4.5=8;\n"
    "#COMBOS:0=1,2=2=0;#SPEEDS:0=1=0=0,2=0.5=1=1;#SCROLLS:0=1,4=0,5=2;#FAKES:6=1;\n"
    "#LABELS:0=Song Start,4.5=Drop;\n"
    "#BGCHANGES:-0.300=a, b.avi=1.000=0=0=0=StretchNoLoop====,\n"
    "4.250=c.png=1.000=1=0=1=====,\n99999=-nosongbg-=1.000=0=0=0 // no picture\n;\n"
    "#FGCHANGES:2=mods;#ATTACKS:TIME=1.000:END=2.500:MODS=50% drunk,tipsy;\n"
    "#NOTEDATA:;#DESCRIPTION:left over;\n"
    "#NOTEDATA:;#CHARTNAME:One hand;#STEPSTYPE:dance-single;#DESCRIPTION:Mine;#DIFFICULTY:Edit;\n"
    "#METER:4;#RADARVALUES:1,2,3;#CREDIT:;#PATCHINFO:1.0;#NOTES:\n"
    "1[0]00K[1]\n0L00\n0F40\n00X0\n,\n1200\n0030\n1300\n{1|v|1|0}00M\n;\n"
    "#NOTEDATA:;#STEPSTYPE:dance-routine;#DIFFICULTY:Hard;#METER:9;#CREDIT:Two;#OFFSET:-0.2;\n"
    "#BPMS:0=60,1=100000000,2=60;#LABELS:1=Here;#ATTACKS:TIME=0:LEN=99999999:MODS=2x;#NOTES:\n"
    "10000000\n01000000\n00100000\n00000003\n&\n10000000\n0000000F\n00000000\n00000001\n;\n";

static const char rich_sm[] =
    "#TITLE:Old;#CREDIT:Someone;#OFFSET:0.5;#BPMS:0=120,2=-120,3=120,6=0;\n"
    "#STOPS:-1=0.25,1.333=0.1,6=-0.5;#SCROLLS:0=1,1=2;\n"
    "#NOTES:dance-single:Author:Heavy::1,2:\n" TWO_MEASURES "\n"
    "#NOTES:::::  :1000;\n"
    "#NOTES2:lights-cabinet:Blinking:Edit:0::\n10000001\n02000000\n01000000\n03000000;\n";

static TactusChart *
get_chart (const TactusSong *song, guint index)
{
  return tactus_song_get_chart (song, index);
}

static TactusTarget
make_target (const TactusSong *song, guint index)
{
  return (TactusTarget){ song, get_chart (song, index)->id, get_chart (song, index)->notes };
}

/* Takes over the outcome. */
static TactusSong *
take_song (TactusOutcome *outcome)
{
  TactusSong *song = g_steal_pointer (&outcome->song);

  g_assert_nonnull (song);
  tactus_outcome_free (outcome);
  return song;
}

static void
test_untouched (void)
{
  static const char *const sm_files[] = {
    rich_sm,
    "#TITLE:Just timed;#OFFSET:-0.25;#BPMS:0=174,32=87;",
    "#BPMS:4=60,x,8=;#BPMS:0=90;#STOPS:400=99999;#WARPS:1=1;#FAKES:3=1;" NOTES TWO_MEASURES,
    "#BPMS:0=60,5=-60;" NOTES TWO_MEASURES,
    "#BPMS:0=60;" NOTES "2300\n2000\n3m00\n00021;",
    "#BPMS:0=60;#NOTES:dance-single:a:Hard:1::1000;#NOTES:dance-single:b:Hard:2::0100;",
  };
  static const char *const ssc_files[] = {
    rich_ssc,
    "#VERSION:0.83;#BPMS:0=174;",
    "#OFFSET:1;#STOPS:1=1;" NOTEDATA "#BPMS:0=90;#WARPS:1=1;#NOTES:" TWO_MEASURES,
    "#OFFSET:1;#BPMS:0=90;" NOTEDATA "#OFFSET:1;#NOTES:" TWO_MEASURES "#GENRE:After the notes;",
    "#VERSION:0.6;#BPMS:0=60;#WARPS:4=6;" NOTEDATA "#OFFSET:3;#BPMS:0=1;#NOTES:" TWO_MEASURES,
    "#BPMS:0=60,1=-60,3=1e9;#STOPS:2=-1,-1=1;" NOTEDATA "#NOTES:" TWO_MEASURES,
    "#BPMS:0=60;#MUSIC:a.ogg;" NOTEDATA "#MUSIC:b.ogg;#NOTES:1000&0100&0010;",
    "#BPMS:0=60,1=1e9,4=60;" NOTEDATA "#NOTES:0000\n2400\n3010\n0310;",
  };

  for (guint i = 0; i < G_N_ELEMENTS (sm_files) + G_N_ELEMENTS (ssc_files); i++)
    {
      const TactusFormat *format = i < G_N_ELEMENTS (sm_files) ? SM : SSC;
      const char *text = format == SM ? sm_files[i] : ssc_files[i - G_N_ELEMENTS (sm_files)];
      g_autoptr (TactusSong) song = open_simfile (format, text);

      assert_changes (format, text, song, "");
    }
}

static void
test_values (void)
{
  g_autoptr (TactusSong) song = open_simfile (SSC, rich_ssc);
  TactusChart *chart = get_chart (song, 0);

  g_assert_cmpuint (song->charts->len, ==, 2);
  g_assert_cmpstr (song->jacket, ==, "bg.png");
  g_assert_cmpstr (chart->author, ==, "Someone");
  tactus_song_set_text (&song->title, "#1; again");
  tactus_song_set_text (&song->jacket, "cover.png");
  tactus_properties_set (&song->properties, "stepmania/banner", TACTUS_ABSENT);
  tactus_properties_set (&song->properties, "stepmania/genre", TACTUS_TEXT ("Pop"));
  tactus_properties_set (&song->properties, "stepmania/sample_length", TACTUS_INTEGER (15));
  tactus_properties_set (&song->properties, "stepmania/selectable", TACTUS_BOOLEAN (FALSE));
  tactus_properties_set (&chart->properties, "stepmania/difficulty", TACTUS_TEXT ("Easy"));
  tactus_song_set_text (&chart->author, "Me");
  chart->level = 5;
  assert_changes (
      SSC, rich_ssc, song,
      "-0 TITLE Re: Start\n-0 BANNER bn.png\n-0 SAMPLELENGTH 12\n-0 SELECTABLE ROULETTE\n"
      "-2 DIFFICULTY Edit\n-2 METER 4\n"
      "+0 TITLE #1; again\n+0 JACKET cover.png\n+0 SAMPLELENGTH 15\n+0 SELECTABLE NO\n"
      "+0 GENRE Pop\n+2 DIFFICULTY Easy\n+2 METER 5\n+2 CREDIT Me\n");
}

static void
test_text_cannot_end_a_tag (void)
{
  g_autoptr (TactusSong) song = open_simfile (SSC, rich_ssc);

  tactus_properties_set (&song->properties, "stepmania/other_tags/MYTAG",
                         TACTUS_TEXT ("a;\n#OFFSET:9// \\"));
  tactus_properties_set (&song->properties, "stepmania/display_bpm", TACTUS_TEXT (";#OFFSET:9"));

  g_autoptr (TactusSong) again = round_trip (SSC, song, NULL);

  g_assert_true (tactus_timing_equal (song->timing, again->timing));
}

static void
test_offset (void)
{
  g_autoptr (TactusSong) song = open_simfile (SSC, rich_ssc);
  TactusTarget target = make_target (song, 0);
  g_autoptr (TactusSong) later =
      take_song (tactus_command_set_offset (&target, 110000, TACTUS_KEEP_BEATS));

  /* The sample starts inside a stop. */
  assert_changes (SSC, rich_ssc, later,
                  "-0 OFFSET -0.1\n-0 SAMPLESTART 1.7\n-0 LASTSECONDHINT 90\n"
                  "-0 ATTACKS TIME=1.000:END=2.500:MODS=50% drunk,tipsy\n"
                  "+0 OFFSET -0.11\n+0 SAMPLESTART 1.71\n+0 LASTSECONDHINT 90.01\n"
                  "+0 ATTACKS TIME=1.01:LEN=1.5:MODS=50% drunk,tipsy\n");
}

static void
test_inserted_bar (void)
{
  static const char text[] =
      "#OFFSET:0;#BPMS:0=120;#WARPS:5=1.5;#COMBOS:0=1,5.5=2;#SAMPLESTART:3;#FAKES:7=1;"
      "#BGCHANGES:0=a.png=1=0=0=1,6.125=b.png=1=0=0=1,99999=-nosongbg-=1=0=0=0;" NOTEDATA
      "#NOTES:1000,0000\n0100\n0000\n0001;";
  g_autoptr (TactusSong) song = open_simfile (SSC, text);
  TactusTarget target = make_target (song, 0);
  g_autoptr (TactusSong) longer =
      take_song (tactus_command_insert_bars (&target, 4 * BEAT, 1, TACTUS_SCOPE_SONG));
  g_autofree char *written = write_text (SSC, longer, NULL);

  assert_contains (written, "#WARPS:9=1.5;\n#COMBOS:0=1,\n9.5=2;\n#SAMPLESTART:5;\n#FAKES:11=1;\n");
  assert_contains (written, "0=a.png=1=0=0=1,\n10.125=b.png=1=0=0=1,\n99999=-nosongbg-=1=0=0=0;");
  assert_contains (written, ",\n0000\n0000\n0000\n0000\n,\n0000\n0100\n0000\n0001\n;");
}

/* Takes over the new event, and returns the song with it in place of the first of the old kind. */
static TactusSong *
replace_event (const TactusSong *song, guint chart_id, const char *old_kind, TactusEvent new_event)
{
  TactusTarget target = make_target (song, 0);
  const TactusEvent *old_event =
      old_kind != NULL ? tactus_events_find_kind (song->events, old_kind) : NULL;
  TactusSong *edited =
      take_song (tactus_command_replace_event (&target, chart_id, TACTUS_TRACK_EVENTS, old_event,
                                               new_event.detail != NULL ? &new_event : NULL));

  tactus_note_clear (&new_event);
  return edited;
}

static void
test_events (void)
{
  static const char text[] =
      "#OFFSET:0;#BPMS:0=120;#FAKES:1=1;#SAMPLESTART:1;" NOTEDATA "#NOTES:" TWO_MEASURES;
  g_autoptr (TactusSong) song = open_simfile (SSC, text);
  g_autoptr (TactusProperties) lane = TACTUS_PROPERTIES_NEW ({ "lane", TACTUS_INTEGER (3) });
  g_autoptr (TactusProperties) file = TACTUS_PROPERTIES_NEW ({ "file", TACTUS_TEXT ("a.png") });
  g_autoptr (TactusProperties) beats = TACTUS_PROPERTIES_NEW ({ "beats", TACTUS_NUMBER (0.5) });
  g_autoptr (TactusSong) judged = replace_event (song, 0, "fake_region", (TactusEvent){ 0 });
  g_autoptr (TactusSong) sample =
      replace_event (song, 0, "preview", tactus_event_new ("preview", 5 * BEAT, 0, NULL));
  g_autoptr (TactusSong) fake =
      replace_event (song, get_chart (song, 0)->id, NULL, tactus_event_new ("fake", 0, 0, lane));
  g_autoptr (TactusSong) picture =
      replace_event (song, 0, NULL, tactus_event_new ("background_change", BEAT / 3, 0, file));
  g_autoptr (TactusSong) warped =
      replace_event (song, 0, NULL, tactus_event_new ("warp", 13 * BEAT / 2, 0, beats));

  assert_changes (SSC, text, judged, "-0 FAKES 1=1\n");
  assert_changes (SSC, text, sample, "-0 SAMPLESTART 1\n+0 SAMPLESTART 2.5\n");
  assert_changes (SSC, text, fake, "+1 cell 0 lane 3 F\n");
  assert_changes (SSC, text, picture, "+0 BGCHANGES 0.3333=a.png=1=0=0=1\n");
  /* The note after the new warp keeps its time, and so gets a later row. */
  assert_changes (SSC, text, warped,
                  "-1 cell 7 lane 3 1\n+0 WARPS 6.5=0.5\n+1 cell 7.5 lane 3 1\n");
}

static void
test_speeds_and_sections (void)
{
  g_autoptr (TactusSong) song = open_simfile (SSC, rich_ssc);
  TactusTarget target = make_target (song, 0);
  gint64 ticks = tactus_note_list_get (song->sections, 0)->ticks;
  g_autoptr (TactusSong) named = take_song (tactus_command_set_section (&target, 0, 0, "Intro"));
  g_autoptr (TactusSong) unnamed =
      take_song (tactus_command_set_section (&target, ticks, ticks, ""));
  g_autoptr (TactusSong) faster =
      take_song (tactus_command_set_speed (&target, BEAT / 2, BEAT / 2, 3));

  assert_changes (SSC, rich_ssc, named, "-0 LABELS 0=Song Start\n+0 LABELS 0=Intro\n");
  assert_changes (SSC, rich_ssc, unnamed, "-0 LABELS 4.5=Drop\n");
  assert_changes (SSC, rich_ssc, faster, "+0 SCROLLS 0.5=3\n");
}

static void
assert_renaming (const TactusFormat *format, const char *text, const char *name,
                 const char *changes)
{
  g_autoptr (TactusSong) song = open_simfile (format, text);
  TactusTarget target = make_target (song, 0);
  g_autoptr (TactusSong) renamed = take_song (tactus_command_rename_chart (&target, name));

  assert_changes (format, text, renamed, changes);
}

static void
test_renaming (void)
{
  assert_renaming (SSC, rich_ssc, "Two hands", "-2 CHARTNAME One hand\n+2 CHARTNAME Two hands\n");
  assert_renaming (SSC, rich_ssc, "dance-single Hard", "-2 DIFFICULTY Edit\n+2 DIFFICULTY Hard\n");
  assert_renaming (
      SM, rich_sm, "Easy",
      "-1 NOTES dance-single:Author:Heavy::1,2\n+1 NOTES dance-single:Author:Easy::1,2\n");
  assert_renaming (SM, "#BPMS:0=60;#NOTES:dance-single:Old:Edit:1::1000;", "New",
                   "-1 NOTES dance-single:Old:Edit:1:\n+1 NOTES dance-single:New:Edit:1:\n");
}

static void
test_new_charts (void)
{
  static const char text[] = "#BPMS:0=60;" NOTES "1000;", timed[] = "#BPMS:0=60;";
  g_autoptr (TactusSong) song = open_simfile (SM, text);
  TactusTarget target = make_target (song, 0);
  g_autoptr (TactusSong) copied = take_song (tactus_command_duplicate_chart (&target));
  g_autoptr (TactusSong) added = take_song (tactus_command_add_chart (&target));
  g_autoptr (TactusSong) begun = open_simfile (SM, timed);
  TactusNote tap = make_tap (1, 2);

  assert_changes (
      SM, text, copied,
      "+2 NOTES dance-single:dance-single Hard 2:Edit:1:0,0,0,0,0\n+2 cell 0 lane 0 1\n");
  assert_changes (SM, text, added, "+2 NOTES dance-single::Easy:1:0,0,0,0,0\n");
  tactus_chart_take_notes (get_chart (begun, 0), tactus_note_list_new_single (&tap));
  assert_changes (SM, timed, begun,
                  "+1 NOTES dance-single::Beginner:1:0,0,0,0,0\n+1 cell 1 lane 2 1\n");
}

static void
test_own_timing (void)
{
  static const char text[] =
      "#VERSION:0.6;#BPMS:0=60;#WARPS:4=6;" NOTEDATA "#NOTES:" TWO_MEASURES NOTEDATA
      "#OFFSET:3;#BPMS:0=1;#NOTES:" TWO_MEASURES;
  g_autoptr (TactusSong) song = open_simfile (SSC, text);
  TactusTarget target = make_target (song, 0);
  g_autoptr (TactusSong) split =
      take_song (tactus_command_set_own_timing (&target, TRUE, TACTUS_KEEP_BEATS));

  /* Split timing needs a newer version, in which the ignored tags would take effect. */
  assert_changes (SSC, text, split,
                  "-0 VERSION 0.6\n-0 WARPS 4=6\n-2 OFFSET 3\n-2 BPMS 0=1\n"
                  "+0 VERSION 0.7\n+0 WARPS 4=2\n+1 BPMS 0=60\n+1 WARPS 4=2\n");
}

static void
test_ssc_to_sm (void)
{
  g_autoptr (TactusSong) song = open_simfile (SSC, rich_ssc);
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (SM, song, losses);
  g_auto (Reading) reading = read_text (SM, text);
  g_autofree char *notes = describe_notes (song, 0);

  assert_notes (reading.song, 0, notes);
  assert_contains (text, "#STOPS:1=-0.041666667,\n3=0.25,\n4=-0.75;");
  assert_contains (text, "#MYTAG:a:b;");
  assert_losses (losses,
                 "1 entry of #COMBOS is left out, since only .ssc files have that tag\n"
                 "1 entry of #SPEEDS is left out, since only .ssc files have that tag\n"
                 "2 scroll speed changes are left out\n"
                 "1 entry of #FAKES is left out, since only .ssc files have that tag\n"
                 "1 section name is left out\n"
                 "An .sm file has no place for the song’s #ORIGIN, #LASTSECONDHINT\n"
                 "1 block that the game cannot load as a chart is left out\n"
                 "An .sm file has no place for #CHARTNAME, #PATCHINFO of “dance-single Edit”\n"
                 "“dance-single Edit” loses 1 fake, keysound or other note that is not judged\n"
                 "“dance-routine Hard” loses its own timing and scroll effects, since an .sm file "
                 "has one set for all difficulties\n"
                 "An .sm file has no place for #ATTACKS of “dance-routine Hard”\n"
                 "dance-routine Hard: 5 notes move to the nearest position that the format has\n");
}

static void
test_sm_to_ssc (void)
{
  g_autoptr (TactusSong) song = open_simfile (SM, rich_sm);
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (SSC, song, losses);
  g_auto (Reading) reading = read_text (SSC, text);
  g_autofree char *notes = describe_notes (song, 0);

  assert_notes (reading.song, 0, notes);
  assert_contains (text, "#OFFSET:0.25;");
  assert_contains (text, "#WARPS:2=2,\n6=1;");
  assert_contains (text, "#DESCRIPTION:Author;\n#DIFFICULTY:Hard;");
  assert_contains (text, TWO_MEASURES);
  assert_losses (losses, "1 block that the game cannot load as a chart is left out\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stepmania/keeping/untouched", test_untouched);
  g_test_add_func ("/stepmania/keeping/values", test_values);
  g_test_add_func ("/stepmania/keeping/text-cannot-end-a-tag", test_text_cannot_end_a_tag);
  g_test_add_func ("/stepmania/keeping/offset", test_offset);
  g_test_add_func ("/stepmania/keeping/inserted-bar", test_inserted_bar);
  g_test_add_func ("/stepmania/keeping/events", test_events);
  g_test_add_func ("/stepmania/keeping/speeds-and-sections", test_speeds_and_sections);
  g_test_add_func ("/stepmania/keeping/renaming", test_renaming);
  g_test_add_func ("/stepmania/keeping/new-charts", test_new_charts);
  g_test_add_func ("/stepmania/keeping/own-timing", test_own_timing);
  g_test_add_func ("/stepmania/keeping/sm-to-ssc", test_sm_to_ssc);
  g_test_add_func ("/stepmania/keeping/ssc-to-sm", test_ssc_to_sm);
  return g_test_run ();
}
