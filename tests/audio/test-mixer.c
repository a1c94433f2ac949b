/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "audio/mixer.h"
#include "audio/signals.h"

#define BEAT TACTUS_TICKS_PER_BEAT
#define MS(n) ((gint64)(n) * 1000)
#define LIST(...) (const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ }))
#define NOTES_OF(song_) (&(TactusMix){ song_, 1, .note_volume = 1, .metronome_volume = 1 })
#define MUSIC (&(TactusMix){ .music_volume = 1 })

static TactusPcm *
render (TactusPcm *pcm, const TactusRoute *route, const TactusMix *mix, double length_s)
{
  g_autoptr (TactusMixer) mixer = tactus_mixer_new (pcm, route);
  int rate = tactus_mixer_get_rate_for (pcm);
  TactusPcm *out = tactus_pcm_new (rate, 2, llround (length_s * rate));

  tactus_mixer_render (mixer, mix, out->samples, out->n_frames);
  return out;
}

/* Takes `out`. Sounds must start within a quarter of a millisecond of these times, and no others.
 */
static void
expect_sounds (TactusPcm *out, const double *times_s, guint n_times)
{
  g_autoptr (GArray) onsets = tactus_test_find_onsets (out);

  g_assert_cmpuint (onsets->len, ==, n_times);
  for (guint i = 0; i < n_times; i++)
    g_assert_cmpfloat_with_epsilon ((double)g_array_index (onsets, gint64, i) / out->rate,
                                    times_s[i], 0.00025);
  tactus_pcm_unref (out);
}

static void
test_music_untouched (void)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (44100, 2, 10000, 440, 1);
  g_autoptr (TactusPcm) out = render (pcm, &(TactusRoute){ -MS (100), 1 }, MUSIC, 0.5);

  g_assert_cmpmem (out->samples + 2 * 4410, 40000, pcm->samples, 40000);
  g_assert_cmpint (out->samples[2 * tactus_test_find_peak (out, 0, 0, 4410)], ==, 0);
  g_assert_cmpint (out->samples[2 * tactus_test_find_peak (out, 0, 14410, 22050)], ==, 0);
}

static void
test_notes_on_time (void)
{
  g_autoptr (TactusSong) song =
      tactus_test_new_tapped_song (120, MS (13), LIST (-1, 0, 1 / 3.0, 2));
  g_autoptr (TactusPcm) silence = tactus_pcm_new (44100, 1, 100);

  expect_sounds (render (NULL, &(TactusRoute){ -MS (1000), 1 }, NOTES_OF (song), 2.2),
                 LIST (0.513, 1.013, 1.179667, 2.013));
  expect_sounds (render (silence, &(TactusRoute){ MS (13), 0.25 }, NOTES_OF (song), 1),
                 LIST (0, 0.666667));
  expect_sounds (render (silence, &(TactusRoute){ 0, 1.7 }, NOTES_OF (song), 1),
                 LIST (0.013 / 1.7, 0.179667 / 1.7, 1.013 / 1.7));
}

static void
test_no_drift (void)
{
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (173.21, 0, LIST (20000));

  expect_sounds (render (NULL, &(TactusRoute){ MS (6928000), 1 }, NOTES_OF (song), 0.2),
                 LIST (20000 * 60 / 173.21 - 6928));
}

static void
test_note_types (void)
{
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (600, 0, LIST (0, 0, 0));
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_auto (TactusNote) slide = TACTUS_NOTE (TACTUS_NOTE_SLIDE, 0, 0);
  TactusNote flick = TACTUS_NOTE (TACTUS_NOTE_FLICK, 4 * BEAT, 0);

  tactus_note_set_points (
      &slide, (TactusNotePoint[]){ { BEAT, 0, 1 }, { 2 * BEAT, 1, 1 }, { 3 * BEAT, 2, 1 } }, 3);
  flick.direction = TACTUS_DIRECTION_UP;
  tactus_note_array_add (notes, &slide);
  tactus_note_array_add (notes, &flick);
  tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_MINE, 5 * BEAT, 0));

  g_autoptr (TactusSong) full = tactus_song_change_notes (song, 1, NULL, notes);
  TactusPcm *out = render (NULL, &(TactusRoute){ 0, 1 }, NOTES_OF (full), 0.6);
  gsize step = out->rate / 10 * 2;

  /* A chord sounds as one head does; the point, the release and the flick each differ. */
  g_assert_cmpmem (out->samples, step, out->samples + step, step);
  for (int a = 1; a < 5; a++)
    for (int b = a + 1; b < 5; b++)
      g_assert_cmpint (memcmp (out->samples + a * step, out->samples + b * step, step), !=, 0);
  expect_sounds (out, LIST (0, 0.1, 0.2, 0.3, 0.4));
}

static void
test_metronome (void)
{
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (240, 0, LIST (0.5));
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 240),
                                       TACTUS_STOP_POINT (BEAT, MS (100), FALSE),
                                       TACTUS_METER_POINT (2 * BEAT, 3, 8) };
  TactusMix mix = { song, 1, .metronome_volume = 1, .metronome = TRUE };

  tactus_song_take_timing (song, tactus_timing_new (0, points, G_N_ELEMENTS (points), NULL, NULL));

  TactusPcm *out = render (NULL, &(TactusRoute){ 0, 1 }, &mix, 1.05);
  g_assert_cmpmem (out->samples, 4000, out->samples + 2 * 46800, 4000);
  g_assert_cmpint (memcmp (out->samples, out->samples + 2 * 12000, 4000), !=, 0);
  expect_sounds (out, LIST (0, 0.25, 0.6, 0.725, 0.85, 0.975));
}

static void
test_any_block_size (void)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (44100, 2, 30000, 440, 0.2);
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (900, 0, LIST (1, 1.5, 2, 3.1));
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  TactusRoute route = { MS (50), 0.75, FALSE, MS (50), MS (250) };
  TactusMix mix = { song, 1, 0.5, 0.5, 0.5, TRUE };
  g_autoptr (TactusPcm) whole = render (pcm, &route, &mix, 1);
  g_autoptr (TactusPcm) pieces = tactus_pcm_new (44100, 2, 44100);
  g_autoptr (TactusMixer) mixer = tactus_mixer_new (pcm, &route);

  for (int done = 0, n; done < 44100; done += n)
    {
      n = g_rand_int_range (random, 1, MIN (400, 44100 - done) + 1);
      tactus_mixer_render (mixer, &mix, pieces->samples + 2 * done, n);
    }
  g_assert_cmpmem (pieces->samples, 4 * 44100, whole->samples, 4 * 44100);
}

static void
test_loop_is_gapless (void)
{
  /* The loop is a whole number of periods, so any gap or slip shows as a difference. */
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (48000, 2, 48000, 200, 0.5);
  g_autoptr (TactusPcm) out =
      render (pcm, &(TactusRoute){ MS (100), 1, FALSE, MS (100), MS (235) }, MUSIC, 1);

  for (int i = 0; i < 2 * 48000; i++)
    g_assert_cmpint (ABS (out->samples[i] - pcm->samples[i]), <=, 1);

  /* Cut against the phase, it is no rougher than the tone itself. */
  g_autoptr (TactusPcm) cut =
      render (pcm, &(TactusRoute){ MS (101), 1, FALSE, MS (101), 233500 }, MUSIC, 0.5);
  for (int i = 2; i < 48000; i++)
    g_assert_cmpint (ABS (cut->samples[i] - cut->samples[i - 2]), <, 500);
}

static void
test_loop_count_in (void)
{
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (120, 0, LIST (1.7, 2, 2.5, 3));
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (48000, 2, 96000);
  TactusMix mix = { song, 1, 1, 1, 1 };
  TactusRoute route = { MS (600), 1, FALSE, MS (1000), MS (1500), 2, MS (400) };

  tactus_test_add_click (pcm, 33600, 0); /* 0.7 s, inside the count-in */
  expect_sounds (render (pcm, &route, &mix, 1.5), LIST (0, 0.2, 0.4, 0.65, 0.9, 1.15, 1.4));

  route.count_in_repeats = TRUE;
  route.speed = 0.5;
  expect_sounds (render (pcm, &route, &mix, 3), LIST (0, 0.4, 0.8, 1.3, 1.8, 2.2, 2.6));
  g_assert_cmpint (tactus_route_locate (&route, 1000, 2 * 900 + 450).time_us, ==, MS (1050));
  g_assert_cmpuint (tactus_route_locate (&route, 1000, 2 * 900 + 450).pass, ==, 2);
}

static void
test_edit_while_looping (void)
{
  g_autoptr (TactusSong) before = tactus_test_new_tapped_song (120, 0, LIST (0.2));
  g_autoptr (TactusSong) after = tactus_test_new_tapped_song (120, 0, LIST (0.6));
  g_autoptr (TactusMixer) mixer =
      tactus_mixer_new (NULL, &(TactusRoute){ 0, 1, FALSE, 0, MS (500) });
  TactusPcm *out = tactus_pcm_new (48000, 2, 48000);

  tactus_mixer_render (mixer, NOTES_OF (before), out->samples, 9600);
  tactus_mixer_render (mixer, NOTES_OF (after), out->samples + 2 * 9600, 48000 - 9600);
  expect_sounds (out, LIST (0.1, 0.3, 0.8));
}

static void
test_pitch (void)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (44100, 2, 44100, 440, 0.5);
  g_autoptr (TactusPcm) kept = render (pcm, &(TactusRoute){ 0, 0.5, TRUE }, MUSIC, 1);
  g_autoptr (TactusPcm) lower = render (pcm, &(TactusRoute){ 0, 0.5, FALSE }, MUSIC, 1);

  g_assert_cmpfloat_with_epsilon (tactus_test_measure_hz (kept, 4410, 44100), 440, 2);
  g_assert_cmpfloat_with_epsilon (tactus_test_measure_hz (lower, 4410, 44100), 220, 2);
}

typedef struct
{
  TactusRoute route;
  double tolerance_s;
} ClickCase;

/* The music has a click on the right for each note; the left holds the note sounds alone. */
static void
test_click_stays_with_note (gconstpointer data)
{
  const ClickCase *click_case = data;
  const double beats[] = { 0.3, 0.83, 1.31, 1.9, 2.44, 2.97, 3.5 };
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (120, 0, beats, G_N_ELEMENTS (beats));
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, 2, 88200);
  double length_s = (tactus_route_has_loop (&click_case->route) ? 3 : 2) / click_case->route.speed;

  for (gsize i = 0; i < G_N_ELEMENTS (beats); i++)
    tactus_test_add_click (pcm, llround (beats[i] * 22050), 1);

  g_autoptr (TactusPcm) notes = render (NULL, &click_case->route, NOTES_OF (song), length_s);
  g_autoptr (TactusPcm) music = render (pcm, &click_case->route, MUSIC, length_s);
  g_autoptr (GArray) onsets = tactus_test_find_onsets (notes);

  g_assert_cmpuint (onsets->len, >=, G_N_ELEMENTS (beats));
  for (guint i = 0; i < onsets->len; i++)
    {
      gint64 note = g_array_index (onsets, gint64, i) * music->rate / notes->rate;
      gint64 click = tactus_test_find_peak (music, 1, MAX (note - 3000, 0), note + 3000);

      g_test_message ("click %+.1f ms", (double)(click - note) / 44.1);
      g_assert_cmpfloat ((double)ABS (click - note) / music->rate, <, click_case->tolerance_s);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/mixer/music-untouched", test_music_untouched);
  g_test_add_func ("/mixer/notes-on-time", test_notes_on_time);
  g_test_add_func ("/mixer/no-drift", test_no_drift);
  g_test_add_func ("/mixer/note-types", test_note_types);
  g_test_add_func ("/mixer/metronome", test_metronome);
  g_test_add_func ("/mixer/any-block-size", test_any_block_size);
  g_test_add_func ("/mixer/loop/gapless", test_loop_is_gapless);
  g_test_add_func ("/mixer/loop/count-in", test_loop_count_in);
  g_test_add_func ("/mixer/loop/edit", test_edit_while_looping);
  g_test_add_func ("/mixer/speed/pitch", test_pitch);
  g_test_add_data_func ("/mixer/speed/half", &(ClickCase){ { 0, 0.5, TRUE }, 0.008 },
                        test_click_stays_with_note);
  g_test_add_data_func ("/mixer/speed/half-looped",
                        &(ClickCase){ { MS (300), 0.5, TRUE, MS (300), MS (1100) }, 0.008 },
                        test_click_stays_with_note);
  g_test_add_data_func ("/mixer/speed/double", &(ClickCase){ { 0, 2, TRUE }, 0.008 },
                        test_click_stays_with_note);
  g_test_add_data_func ("/mixer/speed/quarter-following",
                        &(ClickCase){ { 0, 0.25, FALSE }, 0.00025 }, test_click_stays_with_note);
  return g_test_run ();
}
