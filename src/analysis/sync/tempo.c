/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the stages of the tempo finder in turn. docs/sync.md describes the method. */

#include "config.h"

#include "analysis/sync/tempo.h"

#include "analysis/sync/confidence.h"
#include "analysis/sync/curve-fit.h"
#include "analysis/sync/detours.h"
#include "analysis/sync/disagreement.h"
#include "analysis/sync/jumps.h"
#include "analysis/sync/lag.h"
#include "analysis/sync/meter.h"
#include "analysis/sync/period.h"
#include "analysis/sync/steady.h"
#include "analysis/sync/straighten.h"
#include "analysis/sync/tempo-change.h"
#include "analysis/sync/tempo-map.h"
#include "analysis/sync/track.h"
#include "model/commands/notation.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_ONSETS 4
#define LEAST_LENGTH_S 1.5
/* In beats: how near to the off-beat a hint must be to count as on it. */
#define OFF_BEAT_REACH 0.06
#define MAX_RIVALS 2
/* Another tempo is offered as an alternative if it scores this share of the best one. */
#define LEAST_RIVAL_SHARE 0.6

typedef struct
{
  TactusStretch stretch;
  TactusHints hints;
  TactusAudioProgress progress;
  gpointer user_data;
  GCancellable *cancellable;
} Finder;

static void
report (const Finder *self, double fraction)
{
  if (self->progress)
    self->progress (fraction, self->user_data);
}

static void
align_with_attacks (const Finder *self, GArray *beats)
{
  tactus_beats_delay (beats, tactus_lag_align_beats (self->stretch.onsets, beats, 0));
}

/* One candidate for the song's beats. */
typedef struct
{
  GArray *beats; /* NULL if the search was cancelled */
  double bpm;    /* 0 if the tempo changes */
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->beats, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

/* Finds the best grid of one tempo near 60 / `period_s`. With `any_octave`, it may be doubled or
 * halved.
 */
static Reading
find_steady_beats (const Finder *self, double period_s, gboolean any_octave)
{
  const TactusStretch *stretch = &self->stretch;
  g_autoptr (GArray) rough =
      tactus_beats_new_steady (stretch, tactus_steady_find_period_s (stretch, period_s), 0);

  tactus_meter_choose_phase (stretch, rough);
  if (any_octave)
    tactus_meter_choose_octave (stretch, rough);

  double bpm = tactus_steady_find_bpm (stretch, tactus_beats_get_mean_period_s (rough));
  GArray *beats =
      tactus_beats_new_steady (stretch, 60 / bpm, TACTUS_BEAT_S (rough, rough->len / 2));

  align_with_attacks (self, beats);
  return (Reading){ beats, bpm };
}

/* Tracks the beat twice: first by the network alone, and then also by the song's own rhythm, which
 * the first pass reveals. `hints` may be NULL. */
static Reading
find_changing_beats (const Finder *self, double period_s, const TactusHints *hints)
{
  const TactusStretch *stretch = &self->stretch;
  g_autoptr (GArray) rough = tactus_track_beats (stretch, period_s, NULL, hints, self->cancellable);
  TactusPattern pattern;

  if (rough == NULL)
    return (Reading){ NULL };
  tactus_curve_fit (stretch, rough);
  tactus_pattern_learn (&pattern, stretch, rough);

  GArray *beats = tactus_track_beats (stretch, period_s, &pattern, hints, self->cancellable);

  if (beats != NULL)
    {
      tactus_curve_fit (stretch, beats);
      align_with_attacks (self, beats);
    }
  return (Reading){ beats };
}

static TactusTiming *
make_timing (const Finder *self, const Reading *reading)
{
  if (reading->bpm > 0)
    return tactus_tempo_map_from_steady (&self->stretch, reading->beats, reading->bpm);

  /* A map's own beats are a little off those that it was fitted to. They are aligned once more,
   * because they are what the Out of Sync check will measure. */
  g_autoptr (TactusTiming) map = tactus_tempo_map_from_changing (&self->stretch, reading->beats);
  g_autoptr (GArray) points = tactus_timing_dup_points (map);
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (&self->stretch, map);

  return tactus_tempo_map_new (tactus_timing_get_time_s (map, 0)
                                   + tactus_lag_align_beats (self->stretch.onsets, beats, 0),
                               points);
}

static void
add_rivals (const Finder *self, const GArray *periods, GPtrArray *timings)
{
  const TactusPeriod *items = &g_array_index (periods, TactusPeriod, 0);

  for (guint i = 1; i < periods->len && i <= MAX_RIVALS; i++)
    if (items[i].score >= LEAST_RIVAL_SHARE * items[0].score
        && !g_cancellable_is_cancelled (self->cancellable))
      {
        g_auto (Reading) rival = find_steady_beats (self, items[i].period_s, TRUE);

        g_ptr_array_add (timings, make_timing (self, &rival));
      }
}

/* Returns the beats of a tempo map, or NULL if none fits the music clearly better than `steady`. */
static GArray *
find_better_map (const Finder *self, const GArray *steady, double period_s)
{
  const TactusStretch *stretch = &self->stretch;
  g_autoptr (GArray) disagreements = tactus_disagreements_find_in_beats (stretch->onsets, steady);
  g_autoptr (GArray) beats =
      disagreements->len > 0 ? find_changing_beats (self, period_s, NULL).beats : NULL;

  if (beats == NULL)
    return NULL;
  tactus_detours_remove (stretch, beats);
  if (!tactus_tempo_change_is_real (stretch, steady, beats))
    return NULL;
  tactus_meter_choose_phase (stretch, beats);
  tactus_jumps_match_octaves (stretch, beats);
  tactus_meter_choose_octave (stretch, beats);
  tactus_straighten_beats (stretch, beats);
  align_with_attacks (self, beats);

  /* Straightening may have taken out all that the map gained. */
  return tactus_tempo_change_is_real (stretch, steady, beats) ? g_steal_pointer (&beats) : NULL;
}

/* Finds the beats without the pins and taps. */
static Reading
find_beats (const Finder *self, const GArray *periods, GPtrArray *alternatives)
{
  double period_s = g_array_index (periods, TactusPeriod, 0).period_s;
  Reading steady = find_steady_beats (self, period_s, TRUE);

  report (self, 0.4);

  Reading changing = { find_better_map (self, steady.beats, period_s) };

  if (changing.beats == NULL)
    {
      add_rivals (self, periods, alternatives);
      return steady;
    }
  g_ptr_array_add (alternatives, make_timing (self, &steady));
  reading_clear (&steady);
  return changing;
}

/* Tries to meet the hints by counting the same pulse differently throughout: at a related tempo, or
 * from another phase. A map is moved only to its off-beats, since a hint anywhere else more likely
 * marks a passage where it went astray. */
static gboolean
recount_for_hints (const Finder *self, Reading *reading)
{
  double length = tactus_hints_choose_beat_length (&self->hints, reading->beats);

  if (length == 0)
    return FALSE;

  g_autoptr (GArray) before = g_array_copy (reading->beats);

  tactus_beats_recount (reading->beats, length);
  reading->bpm /= length;
  if (!tactus_hints_rotate_beats (&self->hints, &self->stretch, reading->beats))
    return FALSE;

  double moved = tactus_beats_get_position (before, TACTUS_BEAT_S (reading->beats, 0));

  align_with_attacks (self, reading->beats);
  return reading->bpm > 0 || fabs (remainder (moved, MIN (0.5, length))) < OFF_BEAT_REACH;
}

/* Searches again from the tapped tempo, or else from `period_s`, steered by the hints. */
static Reading
find_beats_from_hints (const Finder *self, double period_s)
{
  double tapped_s = tactus_hints_get_tapped_period_s (&self->hints);
  Reading changing = find_changing_beats (self, tapped_s > 0 ? tapped_s : period_s, &self->hints);

  if (changing.beats == NULL)
    return changing;

  Reading steady = find_steady_beats (self, tactus_beats_get_mean_period_s (changing.beats), FALSE);
  gboolean is_steady =
      tactus_hints_rotate_beats (&self->hints, &self->stretch, steady.beats)
      && !tactus_tempo_change_is_real (&self->stretch, steady.beats, changing.beats);

  align_with_attacks (self, steady.beats);
  reading_clear (is_steady ? &changing : &steady);
  return is_steady ? steady : changing;
}

/* Returns NULL if nothing repeats, or if it is cancelled. */
static TactusTiming *
find_timing (const Finder *self, GPtrArray *alternatives)
{
  g_autoptr (GArray) periods = tactus_periods_find (&self->stretch);
  g_auto (Reading) reading = { NULL };

  if (periods->len > 0)
    reading = find_beats (self, periods, alternatives);
  if (self->hints.pins->len + self->hints.taps->len > 0)
    {
      double period_s = reading.beats ? tactus_beats_get_mean_period_s (reading.beats) : 0.5;

      g_ptr_array_set_size (alternatives, 0);
      if (reading.beats == NULL || !recount_for_hints (self, &reading))
        {
          reading_clear (&reading);
          reading = find_beats_from_hints (self, period_s);
        }
    }
  return reading.beats ? make_timing (self, &reading) : NULL;
}

TactusTempoEstimate *
tactus_tempo_rate (const TactusOnsets *onsets, const TactusTiming *timing, double start_s,
                   double end_s)
{
  TactusTempoEstimate *estimate = g_new (TactusTempoEstimate, 1);
  TactusStretch stretch = tactus_stretch (onsets, start_s, end_s);

  *estimate = (TactusTempoEstimate){
    .timing = tactus_timing_ref (timing),
    .bpm = tactus_timing_get_main_bpm (timing, tactus_timing_get_ticks (timing, stretch.end_s)),
    .confidence = tactus_confidence_rate (&stretch, timing),
    .alternatives = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_timing_unref),
    .start_s = stretch.start_s,
    .end_s = stretch.end_s,
  };
  return estimate;
}

TactusTempoEstimate *
tactus_tempo_search (const TactusOnsets *onsets, const TactusTempoSearch *search,
                     TactusAudioProgress progress, gpointer user_data, GCancellable *cancellable,
                     GError **error)
{
  TactusStretch stretch = tactus_stretch (onsets, search->start_s, search->end_s);
  g_auto (TactusHints) hints = tactus_hints_select (&stretch, search->pins_s, search->taps_s);
  Finder self = { stretch, hints, progress, user_data, cancellable };
  g_autoptr (GPtrArray) alternatives =
      g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_timing_unref);
  g_autoptr (TactusTiming) found = NULL;

  if (stretch.n_items >= LEAST_ONSETS && stretch.end_s - stretch.start_s >= LEAST_LENGTH_S)
    found = find_timing (&self, alternatives);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (TactusTiming) fallback =
      tactus_timing_new_steady (120, tactus_us_from_s (stretch.start_s));
  g_autoptr (TactusTiming) timing = tactus_hints_bend_timing (&hints, found ? found : fallback);
  TactusTempoEstimate *estimate =
      tactus_tempo_rate (onsets, timing, stretch.start_s, stretch.end_s);

  if (found == NULL)
    estimate->confidence = 0;
  g_ptr_array_extend_and_steal (estimate->alternatives, g_steal_pointer (&alternatives));
  report (&self, 1);
  return estimate;
}

TactusTempoEstimate *
tactus_tempo_find_in_file (const char *path, GError **error)
{
  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect_in_file (path, error);

  return onsets ? tactus_tempo_search (onsets, &(TactusTempoSearch){ 0, INFINITY }, NULL, NULL,
                                       NULL, error)
                : NULL;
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
