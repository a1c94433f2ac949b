/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "band.h"

#include <math.h>
#include <string.h>

typedef struct
{
  float *samples;
  gint64 n_frames;
  int rate;
  GRand *rand;
} Tape;

static Tape
tape_new (double length_s, int rate)
{
  gint64 n_frames = (gint64)(length_s * rate);

  return (Tape){ g_new0 (float, n_frames), n_frames, rate, g_rand_new_with_seed (1) };
}

static TactusPcm *
tape_finish (Tape *tape)
{
  TactusPcm *pcm = tactus_pcm_new (tape->rate, 1, tape->n_frames);

  tactus_samples_from_float (tape->samples, tape->n_frames, pcm->samples);
  g_free (tape->samples);
  g_rand_free (tape->rand);
  return pcm;
}

/* A decaying tone with its third harmonic, or noise for 0 Hz. */
static void
strike (Tape *tape, double time_s, double hz, double amplitude, double length_s)
{
  gint64 first = llround (time_s * tape->rate);
  int count = (int)MIN (length_s * tape->rate, tape->n_frames - first);
  double last = 0;

  for (int i = 0; i < count; i++)
    {
      double fade = 1 - (double)i / count, value;

      if (hz > 0)
        {
          value = sin (2 * G_PI * hz * i / tape->rate);
          value = 2 * value - 4.0 / 3 * value * value * value;
        }
      else
        {
          double noise = g_rand_double_range (tape->rand, -1, 1);

          value = noise - 0.5 * last;
          last = noise;
        }
      tape->samples[first + i] += (float)(amplitude * fade * fade * value);
    }
}

static void
strum (Tape *tape, double time_s, double root_hz, double length_s)
{
  static const int semitones[] = { 24, 28, 31 };

  for (guint i = 0; i < G_N_ELEMENTS (semitones); i++)
    strike (tape, time_s, root_hz * exp2 (semitones[i] / 12.0), 0.06, length_s);
}

static void
play_beat (Tape *tape, BandStyle style, guint beat, double time_s, double period_s)
{
  static const int roots[] = { 0, 5, 10, 3, 8, 1, 6 };
  guint bar_beats = style == BAND_WALTZ ? 3 : 4, count = beat % bar_beats;
  double root_hz = 65.4 * exp2 (roots[beat / bar_beats % G_N_ELEMENTS (roots)] / 12.0);
  double off_beat_s = time_s + period_s * (style == BAND_SWING ? 2.0 / 3 : 0.5);

  if (style == BAND_WALTZ)
    {
      strike (tape, time_s, 0, 0.05, 0.03);
      if (count == 0)
        strike (tape, time_s, root_hz, 0.3, period_s);
      else
        strum (tape, time_s, root_hz, period_s / 2);
      return;
    }
  strike (tape, time_s, root_hz, count == 0 ? 0.25 : 0.15, 0.9 * period_s);
  strike (tape, time_s, count % 2 ? 0 : 55, 0.2, 0.1);
  strike (tape, time_s, 0, 0.04, 0.03);
  strike (tape, off_beat_s, 0, style == BAND_SKA ? 0.25 : 0.06, 0.04);
  strum (tape, style == BAND_SKA ? off_beat_s : time_s, root_hz, 0.4 * period_s);
}

void
band_add_beats (GArray *beats, int count, double bpm)
{
  for (int i = 0; i < count; i++)
    {
      double time_s = g_array_index (beats, double, beats->len - 1) + 60 / bpm;

      g_array_append_val (beats, time_s);
    }
}

GArray *
band_beats_new (double first_s, int count, double bpm)
{
  GArray *beats = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_append_val (beats, first_s);
  band_add_beats (beats, count, bpm);
  return beats;
}

TactusPcm *
band_play (BandStyle style, const GArray *beats, int rate)
{
  const double *times_s = &g_array_index (beats, double, 0);
  Tape tape = tape_new (times_s[beats->len - 1], rate);

  for (guint i = 0; i + 1 < beats->len; i++)
    play_beat (&tape, style, i, times_s[i], times_s[i + 1] - times_s[i]);
  return tape_finish (&tape);
}

TactusPcm *
band_noise (double length_s, double amplitude)
{
  Tape tape = tape_new (length_s, BAND_RATE);

  for (gint64 i = 0; i < tape.n_frames; i++)
    tape.samples[i] = (float)(amplitude * g_rand_double_range (tape.rand, -1, 1));
  return tape_finish (&tape);
}

TactusPcm *
band_babble (double length_s)
{
  Tape tape = tape_new (length_s, BAND_RATE);
  double time_s = 0.2;

  while (time_s < length_s)
    {
      double syllable_s = g_rand_double_range (tape.rand, 0.1, 0.35);

      strike (&tape, time_s, 0, g_rand_double_range (tape.rand, 0, 0.1), 0.04);
      strike (&tape, time_s + 0.02, g_rand_double_range (tape.rand, 110, 240), 0.3, syllable_s);
      time_s += syllable_s + (g_rand_int_range (tape.rand, 0, 6) == 0 ? 0.4 : 0);
    }
  return tape_finish (&tape);
}

TactusOnsets *
band_write_onsets (const GArray *beats, double pause_from, double pause_to)
{
  double duration_s = TACTUS_BEAT_S (beats, beats->len - 1);
  g_autoptr (TactusPcm) silence = tactus_pcm_new (100, 1, 1);
  TactusOnsets *onsets = tactus_onsets_detect (silence, NULL, NULL, NULL, NULL);

  g_free (onsets->items);
  onsets->items = g_new (TactusOnset, 2 * (gsize)beats->len);
  onsets->duration_s = duration_s;
  for (guint eighth = 0; eighth + 2 < 2 * beats->len; eighth++)
    if (eighth < 2 * pause_from || eighth >= 2 * pause_to)
      onsets->items[onsets->n_items++] =
          (TactusOnset){ tactus_beats_get_time_s (beats, eighth / 2.0), 1, 2, { 1 } };
  return onsets;
}

void
band_write_probabilities (TactusOnsets *onsets, const GArray *beats)
{
  g_free (onsets->beat_probability);
  g_free (onsets->downbeat_probability);
  onsets->timbre_step_s = 0.02;
  onsets->n_timbres = (gsize)(onsets->duration_s / onsets->timbre_step_s) + 3;
  onsets->beat_probability = g_new0 (float, onsets->n_timbres);
  onsets->downbeat_probability = g_new0 (float, onsets->n_timbres);
  onsets->timbre = g_realloc_n (onsets->timbre, onsets->n_timbres, sizeof *onsets->timbre);
  memset (onsets->timbre, 0, onsets->n_timbres * sizeof *onsets->timbre);
  for (guint i = 0; i < beats->len; i++)
    {
      float *step =
          onsets->beat_probability + (gsize)(TACTUS_BEAT_S (beats, i) / onsets->timbre_step_s);

      step[0] = step[1] = 0.8f;
    }
}

void
band_assert_in_order (const GArray *beats)
{
  for (guint i = 1; i < beats->len; i++)
    g_assert_cmpfloat (TACTUS_BEAT_S (beats, i), >, TACTUS_BEAT_S (beats, i - 1));
}
