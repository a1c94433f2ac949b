/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"
#include "model/commands/retime.h"
#include "model/commands/speeds.h"

#include <math.h>
#include <string.h>

/* Random osu! and Quaver maps, full of what real ones get up to, must come back line for line, and
 * after an edit must differ by that edit alone. */

#define OSU (&tactus_format_osu)
#define QUA (&tactus_format_qua)
#define PICK(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])
#define N_LINES 30
#define N_NOTES 30

typedef struct
{
  gboolean is_osu;
  guint32 seed;
  double shift_ms;  /* Added to every time. */
  gboolean is_tame; /* Without repeated times and extreme values. */
} Recipe;

static gboolean
one_in (GRand *rand, int n)
{
  return g_rand_int_range (rand, 0, n) == 0;
}

static void
make_lines (const Recipe *recipe, GRand *rand, GString *tempos, GString *speeds)
{
  static const char *const beats_ms[] = { "500", "352.941176470588",    "250", "500", "60000",
                                          "0",   "1.00000000000000E-09" };
  static const char *const bpms[] = { "120", "170.003", "240", "120", "0.001", "0", ".inf" };
  static const char *const green_ms[] = { "-100", "-50", "-133.333333333333", "-100", "-1",
                                          "NaN",  "50" };
  static const char *const multipliers[] = { "1", "2", "0.75", "1", "10000", "0", "-1.5" };
  static const double steps_ms[] = { 2000, 705, 333.25, 41, 0, 0, 0.001 };
  int n_choices = recipe->is_tame ? 4 : 7, volume = 100, is_kiai = 0;
  double time_ms = g_rand_int_range (rand, -500, 500) + recipe->shift_ms;

  for (int i = 0; i < N_LINES; i++, time_ms += steps_ms[g_rand_int_range (rand, 0, n_choices)])
    {
      gboolean is_tempo = (i == 0 && recipe->is_tame) || i == 1 || one_in (rand, 4);
      int choice = g_rand_int_range (rand, 0, i == 1 ? 4 : n_choices),
          beats = one_in (rand, 5) ? 5 : 4;
      gboolean is_hidden = one_in (rand, 6);

      volume = one_in (rand, 4) ? g_rand_int_range (rand, 5, 101) : volume;
      is_kiai ^= one_in (rand, 6);
      if (recipe->is_osu)
        g_string_append_printf (tempos, "%.9g,%s,%d,1,0,%d,%d,%d\n", time_ms,
                                is_tempo ? beats_ms[choice] : green_ms[choice], beats, volume,
                                is_tempo, is_kiai + 8 * is_hidden);
      else if (is_tempo)
        g_string_append_printf (tempos, "- StartTime: %.9g\n  Bpm: %s\n%s%s", time_ms, bpms[choice],
                                beats == 5 ? "  Signature: 5\n" : "",
                                is_hidden ? "  Hidden: true\n" : "");
      else
        g_string_append_printf (speeds, "- StartTime: %.9g\n  Multiplier: %s\n", time_ms,
                                multipliers[choice]);
    }
}

static void
make_notes (const Recipe *recipe, GRand *rand, GString *out)
{
  static const int lengths_ms[] = { 0, 0, 0, 1, 88, 353 };

  for (int i = 0, time_ms = 100 + (int)recipe->shift_ms; i < N_NOTES; i++)
    {
      int lane = g_rand_int_range (rand, 0, 4), length_ms = PICK (rand, lengths_ms);
      gboolean has_clap = one_in (rand, 3);

      time_ms += g_rand_int_range (rand, 4, 900);
      if (recipe->is_osu)
        g_string_append_printf (out, "%d,192,%d,%d,%d,", 64 + 128 * lane, time_ms,
                                length_ms > 0 ? 128 : 1, 8 * has_clap);
      else
        g_string_append_printf (out, "- StartTime: %d\n  Lane: %d\n", time_ms, lane + 1);
      if (length_ms > 0)
        g_string_append_printf (out, recipe->is_osu ? "%d:" : "  EndTime: %d\n",
                                time_ms + length_ms);
      g_string_append (out, recipe->is_osu ? "0:0:0:0:\n"
                            : has_clap     ? "  HitSound: Clap\n  KeySounds: []\n"
                                           : "  KeySounds: []\n");
    }
}

/* A map from its timing on, as the writer spells it. */
static char *
make_body (const Recipe *recipe)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (recipe->seed);
  g_autoptr (GString) speeds = g_string_new (NULL);
  GString *out = g_string_new (recipe->is_osu ? "[TimingPoints]\n" : "TimingPoints:\n");

  make_lines (recipe, rand, out, speeds);
  if (!recipe->is_osu)
    g_string_append_printf (out, "SliderVelocities:\n%s", speeds->str);
  g_string_append (out, recipe->is_osu ? "\n[HitObjects]\n" : "HitObjects:\n");
  make_notes (recipe, rand, out);
  return g_string_free (out, FALSE);
}

/* Reads the map, and passes it through a chart file. */
static TactusSong *
make_song_of (const Recipe *recipe, const char *body)
{
  const char *header =
      recipe->is_osu ? "osu file format v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:4\n"
      : recipe->seed % 4 == 1 ? "BPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 2\n"
                              : "";
  g_autofree char *text = g_strconcat (header, body, NULL);
  g_auto (Reading) reading = read_text (recipe->is_osu ? OSU : QUA, text);

  return round_trip (tactus_format_get_native (), reading.song, NULL);
}

static char *
write_body (const Recipe *recipe, const TactusSong *song)
{
  g_autofree char *text = write_text (recipe->is_osu ? OSU : QUA, song, NULL);

  return g_strdup (strstr (text, recipe->is_osu ? "[TimingPoints]" : "TimingPoints:"));
}

static TactusTarget
get_target (const TactusSong *song)
{
  return (TactusTarget){ song, tactus_song_get_chart (song, 0)->id,
                         tactus_song_get_chart (song, 0)->notes };
}

static void
for_each_map (gconstpointer data)
{
  void (*const *check) (const Recipe *, const TactusSong *, const char *) = data;

  for (guint32 seed = 0; seed < (g_test_thorough () ? 8000 : 80); seed++)
    {
      const Recipe recipe = { seed % 2 == 0, seed, 0, seed % 3 == 0 };
      g_autofree char *body = make_body (&recipe);
      g_autoptr (TactusSong) song = make_song_of (&recipe, body);

      g_test_message ("Seed %u", seed);
      (*check) (&recipe, song, body);
    }
}

static void
check_unedited (const Recipe *recipe, const TactusSong *song, const char *body)
{
  g_autofree char *written = write_body (recipe, song);

  g_assert_cmpstr (written, ==, body);
}

static void
check_offset (const Recipe *recipe, const TactusSong *song, const char *body)
{
  const Recipe later = { recipe->is_osu, recipe->seed, 17, recipe->is_tame };
  const TactusTarget target = get_target (song);
  g_autoptr (TactusOutcome) outcome = tactus_command_set_offset (
      &target, tactus_timing_get_offset_us (song->timing) + 17000, TACTUS_KEEP_BEATS);
  g_autofree char *expected = make_body (&later), *written = write_body (recipe, outcome->song);

  g_assert_cmpstr (written, ==, expected);
}

/* Deleting the later notes often changes which tempo is the most common. */
static void
check_deleted_notes (const Recipe *recipe, const TactusSong *song, const char *body)
{
  const TactusTarget target = get_target (song);
  g_autoptr (GArray) removed = tactus_note_list_dup_array (target.selection);

  g_array_remove_range (removed, 0, 1 + recipe->seed % 9);

  g_autoptr (TactusSong) edited = tactus_song_change_notes (song, target.chart_id, removed, NULL);
  g_autofree char *written = write_body (recipe, edited);

  g_assert_cmpuint (strlen (written), <, strlen (body));
  g_assert_true (g_str_has_prefix (body, written));
}

/* The timing lines without their times. */
static GStrv
list_values (const char *body)
{
  g_autoptr (GRegex) times = g_regex_new ("^[-0-9.]+,|StartTime: .*", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *values =
      g_regex_replace_literal (times, body, strstr (body, "HitObjects") - body, 0, "", 0, NULL);

  return g_strsplit (values, "\n", -1);
}

static guint
count_changed_values (const char *before, const char *after)
{
  g_auto (GStrv) old_values = list_values (before);
  g_auto (GStrv) new_values = list_values (after);
  guint n_changed = 0;

  g_assert_cmpuint (g_strv_length (new_values), ==, g_strv_length (old_values));
  for (guint i = 0; old_values[i] != NULL; i++)
    n_changed += strcmp (old_values[i], new_values[i]) != 0;
  return n_changed;
}

static void
check_tempo (const Recipe *recipe, const TactusSong *song, const char *body)
{
  const TactusTarget target = get_target (song);
  g_autoptr (TactusOutcome) outcome = tactus_command_set_bpm (&target, 0, 125, TACTUS_KEEP_BEATS);
  g_autofree char *written = write_body (recipe, outcome->song);
  g_auto (GStrv) old_values = list_values (body);
  g_auto (GStrv) new_values = list_values (written);

  /* Lines that repeat the tempo to start a bar change with it. */
  g_assert_cmpuint (count_changed_values (body, written), >=, 1);
  for (guint i = 0; old_values[i] != NULL; i++)
    if (strcmp (old_values[i], new_values[i]) != 0)
      g_assert_true (g_str_has_prefix (new_values[i], recipe->is_osu ? "480," : "  Bpm: 125"));
}

static void
check_tempo_keeping_times (const Recipe *recipe, const TactusSong *song, const char *body)
{
  if (!recipe->is_tame)
    return;

  const TactusTarget target = get_target (song);
  g_autoptr (TactusOutcome) outcome = tactus_command_set_bpm (&target, 0, 131.7, TACTUS_KEEP_TIMES);
  g_autofree char *written = write_body (recipe, outcome->song);

  g_assert_cmpstr (strstr (written, "HitObjects"), ==, strstr (body, "HitObjects"));
}

/* A changed speed must be read back, with every other speed and note as it was. */
static void
check_speed (const Recipe *recipe, const TactusSong *song, const char *body)
{
  if (!recipe->is_tame)
    return;

  const TactusTarget target = get_target (song);
  const TactusEvent *speed = tactus_note_list_get (
      song->speeds, 1 + recipe->seed % (tactus_note_list_get_length (song->speeds) - 1));
  g_autoptr (TactusOutcome) outcome =
      recipe->seed % 5 == 0 ? tactus_command_remove_speed (&target, speed->ticks)
                            : tactus_command_set_speed (&target, speed->ticks, speed->ticks, 1.25);
  g_autofree char *written = write_body (recipe, outcome->song);
  g_autoptr (TactusSong) again = make_song_of (recipe, written);

  g_assert_cmpstr (strstr (written, "HitObjects"), ==, strstr (body, "HitObjects"));
  g_assert_true (tactus_timing_equal (again->timing, song->timing));
  TACTUS_FOR_EACH_NOTE (old, song->speeds)
    g_assert_cmpfloat_with_epsilon (
        tactus_speeds_get_factor_at (again->speeds, MAX (old->ticks, 0)),
        tactus_speeds_get_factor_at (outcome->song->speeds, MAX (old->ticks, 0)), 1e-9);
}

static void
test_one_speed_is_one_line (void)
{
  const Recipe recipe = { .is_osu = TRUE };
  const char *body =
      "[TimingPoints]\n0,500,4,1,0,9,1,0\n8000,250,4,1,0,9,1,0\n8500.001,-200,3,1,0,9,0,0\n"
      "9000,-100,4,1,0,9,0,0\n\n[HitObjects]\n64,192,9500,1,0,0:0:0:0:\n";
  g_autoptr (TactusSong) song = make_song_of (&recipe, body);
  const TactusTarget target = get_target (song);
  gint64 ticks = tactus_note_list_get (song->speeds, 1)->ticks;
  g_autoptr (TactusOutcome) changed = tactus_command_set_speed (&target, ticks, ticks, 4);
  g_autoptr (TactusOutcome) removed = tactus_command_remove_speed (&target, ticks);
  g_autofree char *changed_body = write_body (&recipe, changed->song),
                  *removed_body = write_body (&recipe, removed->song);

  assert_contains (changed_body, "8000,250,4,1,0,9,1,0\n8500.001,-50,3,1,0,9,0,0\n9000,-100,");
  assert_contains (removed_body, "8000,250,4,1,0,9,1,0\n9000,-100,");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*check) (const Recipe *recipe, const TactusSong *song, const char *body);
  } checks[] = {
    { "/clock/unedited", check_unedited },
    { "/clock/offset", check_offset },
    { "/clock/deleted-notes", check_deleted_notes },
    { "/clock/tempo", check_tempo },
    { "/clock/tempo-keeping-times", check_tempo_keeping_times },
    { "/clock/speed", check_speed },
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (checks); i++)
    g_test_add_data_func (checks[i].name, &checks[i].check, for_each_map);
  g_test_add_func ("/clock/one-speed-is-one-line", test_one_speed_is_one_line);
  return g_test_run ();
}
