/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the tempo finder's stages, and turns their beats into timing. docs/sync.md has the method.
 */

#include "config.h"

#include "analysis/sync/tempo.h"

#include "analysis/sync/accent.h"
#include "analysis/sync/curve-fit.h"
#include "analysis/sync/period.h"
#include "analysis/sync/regrid.h"
#include "analysis/sync/steady.h"
#include "analysis/sync/track.h"
#include "audio/decode.h"
#include "model/commands/notation.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_ONSETS 4
#define LEAST_LENGTH_S 1.5
#define N_TRACKING_PASSES 3
#define MAX_RIVALS 2
#define LEAST_RIVAL_PROBABILITY 0.002
#define SLOWEST_OFFER_BPM 45
#define FASTEST_OFFER_BPM 320
/* How far rounding a tempo of a map may move the end of its run. */
#define ROUNDING_S 0.002

/* One reading of the music. */
typedef struct
{
  TactusPeriod period;
  GArray *beats;
  double steady_bpm; /* 0 if the tempo changes */
  double phase_probability;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->beats, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

typedef struct
{
  TactusAudioProgress progress;
  gpointer user_data;
  GCancellable *cancellable;
} Watcher;

static void
report (const Watcher *watcher, double fraction)
{
  if (watcher->progress)
    watcher->progress (fraction, watcher->user_data);
}

static Reading
read_steady (const TactusStretch *stretch, const TactusPeriod *period)
{
  Reading reading = { *period, .steady_bpm = tactus_steady_find_bpm (stretch, period->period_s) };

  reading.beats = tactus_beats_new_steady (stretch, 60 / reading.steady_bpm, 0);
  reading.phase_probability = tactus_accent_choose_phase (stretch, reading.beats);
  return reading;
}

/* A changing tempo smears the autocorrelation, which then favors short beats. Once the changes are
 * known they can be taken out, and the beat's length be chosen again. */
static void
choose_length_again (const TactusStretch *stretch, Reading *reading)
{
  static const double lengths[] = { 1 / 2.0, 2 / 3.0, 3 / 4.0, 1, 4 / 3.0, 3 / 2.0, 2, 3 };
  g_autoptr (GArray) periods = tactus_periods_find (stretch, reading->beats);
  const TactusPeriod *best = &g_array_index (periods, TactusPeriod, 0);
  double old_s = tactus_beats_get_mean_period_s (reading->beats);

  for (guint i = 0; i < G_N_ELEMENTS (lengths) && periods->len > 0; i++)
    if (fabs (best->period_s / (lengths[i] * old_s) - 1) < 0.02)
      {
        reading->period = *best;
        tactus_beats_recount (reading->beats, lengths[i]);
      }
}

/* Each pass follows the pattern that the last one found. The reading has no beats if one tempo
 * does as well, or if cancelled. */
static Reading
read_changing (const TactusStretch *stretch, const Reading *steady, const Watcher *watcher)
{
  Reading reading = { .period = steady->period };
  TactusPattern pattern;

  tactus_pattern_guess (&pattern, stretch, reading.period.period_s);
  for (int pass = 0; pass < N_TRACKING_PASSES; pass++)
    {
      reading_clear (&reading);
      reading.beats =
          tactus_track_beats (stretch, &pattern, reading.period.period_s, watcher->cancellable);
      if (reading.beats == NULL)
        break;
      tactus_curve_fit (stretch, reading.beats);

      gboolean changes = tactus_steady_is_refuted (stretch, steady->beats, reading.beats);

      if (!changes && pass > 0)
        {
          reading_clear (&reading);
          break;
        }
      if (changes)
        choose_length_again (stretch, &reading);
      reading.phase_probability = tactus_accent_choose_phase (stretch, reading.beats);
      tactus_pattern_learn (&pattern, stretch, reading.beats);
      report (watcher, (pass + 2.0) / (N_TRACKING_PASSES + 2));
    }
  if (reading.beats)
    tactus_curve_fit (stretch, reading.beats);
  return reading;
}

/* The fewest decimals that keep the run's last beat in place. */
static double
round_tempo (double n_beats, double length_s)
{
  double bpm = 60 * n_beats / length_s;

  for (int scale = 1; scale < 1000000; scale *= 10)
    if (fabs (60 * n_beats / (round (bpm * scale) / scale) - length_s) <= ROUNDING_S / sqrt (scale))
      return round (bpm * scale) / scale;
  return bpm;
}

/* Adds the tempos from the downbeat to the last onset, and returns the downbeat's time. */
static double
add_tempo_map (GArray *points, const TactusStretch *stretch, const GArray *all_beats,
               guint downbeat)
{
  double last = tactus_beats_get_position (all_beats, stretch->items[stretch->n_items - 1].time_s);
  g_autoptr (GArray) beats = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_set_size (beats, (guint)MAX (2, last - downbeat + 1.5));
  for (guint i = 0; i < beats->len; i++)
    TACTUS_BEAT_S (beats, i) = tactus_beats_get_time_s (all_beats, downbeat + i);

  g_autoptr (GArray) corners = tactus_curve_simplify (beats);
  double time_s = TACTUS_BEAT_S (beats, 0);

  for (guint run = 0; run + 1 < corners->len; run++)
    {
      guint from = g_array_index (corners, guint, run),
            to = g_array_index (corners, guint, run + 1);
      double bpm = round_tempo (to - from, TACTUS_BEAT_S (beats, to) - time_s);

      g_array_append_val (points, TACTUS_TEMPO_POINT (from * TACTUS_TICKS_PER_BEAT, bpm));
      time_s += (to - from) * 60 / bpm;
    }
  return TACTUS_BEAT_S (beats, 0);
}

static TactusTiming *
make_timing (const TactusStretch *stretch, Reading *reading)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  int bar_beats;

  tactus_accent_meet_attacks (stretch, reading->beats);

  guint downbeat = tactus_accent_find_downbeat (stretch, reading->beats, &bar_beats);
  double offset_s = tactus_beats_get_time_s (reading->beats, downbeat);

  if (reading->steady_bpm > 0)
    g_array_append_val (points, TACTUS_TEMPO_POINT (0, reading->steady_bpm));
  else
    offset_s = add_tempo_map (points, stretch, reading->beats, downbeat);
  g_array_append_val (points, TACTUS_METER_POINT (0, bar_beats, 4));

  /* A tenth of a millisecond is as fine as the measurement. */
  return tactus_timing_new (100 * llround (offset_s * 1e4),
                            &g_array_index (points, TactusTimingPoint, 0), points->len, NULL, NULL);
}

static double
ramp (double value, double from, double to)
{
  return CLAMP ((value - from) / (to - from), 0, 1);
}

/* Every doubt multiplies in: whether there is a beat at all, whether the onsets keep to the grid,
 * and whether the beat's length and its place were close calls. */
static double
rate_confidence (const TactusStretch *stretch, const Reading *reading)
{
  const TactusPeriod *period = &reading->period;
  double length_s = stretch->items[stretch->n_items - 1].time_s - stretch->items[0].time_s;
  /* Noise repeats by chance, the more so the shorter it is. */
  double repetition = period->repetition - 0.3 / sqrt (length_s);
  double worst_fit = tactus_pattern_measure_worst_fit (stretch, reading->beats);

  double confidence = ramp (length_s, 2, 8) * ramp (repetition, 0.02, 0.15)
                      * (0.4 + 0.6 * ramp (worst_fit, 0.1, 0.5))
                      * (0.3 + 0.7 * ramp (period->probability, 0.3, 1))
                      * (0.3 + 0.7 * ramp (reading->phase_probability, 0.4, 1))
                      * (reading->steady_bpm > 0 ? 0.99 : 0.85);

  return round (100 * confidence) / 100;
}

static void
add_octaves (TactusTempoEstimate *self)
{
  if (self->bpm / 2 >= SLOWEST_OFFER_BPM)
    g_ptr_array_add (self->alternatives, tactus_regrid_scale (self->timing, 0.5));
  if (self->bpm * 2 <= FASTEST_OFFER_BPM)
    g_ptr_array_add (self->alternatives, tactus_regrid_scale (self->timing, 2));
}

static void
add_rivals (TactusTempoEstimate *self, const TactusStretch *stretch, const GArray *periods,
            GCancellable *cancellable)
{
  for (guint i = 1; i < periods->len && i <= MAX_RIVALS; i++)
    {
      const TactusPeriod *period = &g_array_index (periods, TactusPeriod, i);

      if (period->probability < LEAST_RIVAL_PROBABILITY || g_cancellable_is_cancelled (cancellable))
        break;

      g_auto (Reading) rival = read_steady (stretch, period);

      g_ptr_array_add (self->alternatives, make_timing (stretch, &rival));
    }
}

static void
estimate (TactusTempoEstimate *self, const TactusStretch *stretch, const Watcher *watcher)
{
  g_autoptr (GArray) periods = tactus_periods_find (stretch, NULL);

  if (periods->len == 0)
    return;

  const TactusPeriod *period = &g_array_index (periods, TactusPeriod, 0);
  g_auto (Reading) steady = read_steady (stretch, period);

  report (watcher, 1.0 / (N_TRACKING_PASSES + 2));

  g_auto (Reading) changing = read_changing (stretch, &steady, watcher);
  Reading *reading = changing.beats ? &changing : &steady;

  self->confidence = rate_confidence (stretch, reading);
  if (self->confidence == 0)
    return;
  self->timing = make_timing (stretch, reading);
  self->bpm = tactus_timing_get_main_bpm (self->timing,
                                          tactus_timing_get_ticks (self->timing, stretch->end_s));
  add_octaves (self);
  if (changing.beats)
    g_ptr_array_add (self->alternatives, make_timing (stretch, &steady));
  else
    add_rivals (self, stretch, periods, watcher->cancellable);
}

TactusTempoEstimate *
tactus_tempo_find (const TactusOnsets *onsets, double start_s, double end_s,
                   TactusAudioProgress progress, gpointer user_data, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (TactusTempoEstimate) self = g_new0 (TactusTempoEstimate, 1);
  TactusStretch stretch = tactus_stretch (onsets, start_s, end_s);
  Watcher watcher = { progress, user_data, cancellable };

  self->start_s = stretch.start_s;
  self->end_s = stretch.end_s;
  self->alternatives = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_timing_unref);
  if (stretch.n_items >= LEAST_ONSETS && stretch.end_s - stretch.start_s >= LEAST_LENGTH_S)
    estimate (self, &stretch, &watcher);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (self->timing == NULL)
    {
      self->bpm = 120;
      self->timing = tactus_timing_new_steady (self->bpm, tactus_us_from_s (stretch.start_s));
    }
  report (&watcher, 1);
  return g_steal_pointer (&self);
}

TactusTempoEstimate *
tactus_tempo_find_in_file (const char *path, GError **error)
{
  g_autoptr (TactusPcm) pcm = tactus_audio_decode_file (path, error);

  if (pcm == NULL)
    return NULL;

  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);

  g_clear_pointer (&pcm, tactus_pcm_unref);
  return tactus_tempo_find (onsets, 0, onsets->duration_s, NULL, NULL, NULL, error);
}

void
tactus_tempo_estimate_free (TactusTempoEstimate *estimate)
{
  g_clear_pointer (&estimate->timing, tactus_timing_unref);
  g_ptr_array_unref (estimate->alternatives);
  g_free (estimate);
}

const char *
tactus_tempo_estimate_describe (const TactusTempoEstimate *estimate)
{
  if (estimate->confidence >= TACTUS_CONFIDENCE_HIGH)
    return _ ("The beat is clear.");
  if (estimate->confidence >= TACTUS_CONFIDENCE_LOW)
    return _ ("The beat is uncertain. Check it against the metronome.");
  if (estimate->end_s - estimate->start_s < 5)
    return _ ("This is too short to find a beat in.");
  return _ ("No clear beat was found.");
}

char *
tactus_tempo_summarise (const TactusTiming *timing, double end_s)
{
  g_autofree char *bpm = tactus_notation_format_number (
      tactus_timing_get_main_bpm (timing, tactus_timing_get_ticks (timing, end_s)), 4);
  g_autofree char *offset = tactus_notation_format_number (tactus_timing_get_time_s (timing, 0), 4);

  /* Translators: a tempo, and the time of the first downbeat in seconds. */
  return g_strdup_printf (_ ("%s BPM, offset %s s"), bpm, offset);
}
