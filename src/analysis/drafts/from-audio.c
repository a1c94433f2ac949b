/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adds a candidate on each grid line where the audio has an onset. Players follow the tune before
 * the drums. So a line's salience, which is how much it stands out, sums the logarithms of four
 * things: how much sound begins in the tune's frequency band, how much still sounds there when a
 * drum would have died away, how loud it is, and how far the harmony moves. */

#include "analysis/drafts/candidates.h"
#include "analysis/drafts/grid-onsets.h"
#include "analysis/quantile.h"

#include <math.h>

#define TUNE_WEIGHT 3
#define CHORD_CHANGE_WEIGHT 1.5
#define POSITION_WEIGHT 0.25
#define CROWDING_WEIGHT 0.25
#define SEED_JITTER 0.15
#define SECOND_NOTE_PENALTY 7.0
/* The other bands count for this much of the tune's, so that music with no tune is ranked too. */
#define ACCOMPANIMENT_SHARE 0.05
#define MIN_CHORD_CHANGE 0.05
/* A bar's priority follows its mean salience and loudness, but only within these limits, because
 * a quiet passage should still get some notes, and a loud one should not be all chords. */
#define MAX_BAR_SALIENCE 1.5
#define MAX_BAR_INTENSITY 1.0
#define INTENSITY_WEIGHT 2
/* An onset that is quieter than this share of the song's loud ones counts as silence. */
#define SILENT_SHARE 0.01
/* A drum is heard only in the first frames of a sound, so those count for less than the later ones.
 */
#define ATTACK_FRAMES 5
#define ATTACK_SHARE 0.1
#define BODY_FRAMES 12

typedef struct
{
  gint64 ticks;
  double loudness, salience;
  double
      intensity; /* Loudness against the song's median: 1 is twice as loud, and -1 half as loud. */
} Line;

static float
read_curve (const TactusOnsets *onsets, const float *curve, gssize frame)
{
  return curve[CLAMP (frame, 0, (gssize)onsets->n_frames - 1)];
}

static double
read_tune (const TactusOnsets *onsets, float *const *curves, gssize frame)
{
  double value = read_curve (onsets, curves[TACTUS_BAND_MID], frame);

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    value += ACCOMPANIMENT_SHARE * read_curve (onsets, curves[band], frame);
  return value;
}

/* The mean of the chromas from `first` to `last`, each scaled to length 1. */
static void
average_chromas (const TactusOnsets *onsets, gssize first, gssize last, double *mean)
{
  for (gssize index = first; index <= last; index++)
    {
      const float *chroma = onsets->chroma[CLAMP (index, 0, (gssize)onsets->n_chromas - 1)];
      double squares = G_MINFLOAT;

      for (int i = 0; i < TACTUS_N_PITCH_CLASSES; i++)
        squares += pow (chroma[i], 2);
      for (int i = 0; i < TACTUS_N_PITCH_CLASSES; i++)
        mean[i] += chroma[i] / sqrt (squares) / (double)(last - first + 1);
    }
}

/* How much stronger the twelve pitch classes are just after that time than just before it. */
static double
measure_chord_change (const TactusOnsets *onsets, double time_s)
{
  gssize index = (gssize)round (time_s / onsets->chroma_step_s);
  double before[TACTUS_N_PITCH_CLASSES] = { 0 }, after[TACTUS_N_PITCH_CLASSES] = { 0 }, change = 0;

  if (onsets->n_chromas == 0)
    return 0;
  average_chromas (onsets, index - 2, index - 1, before);
  average_chromas (onsets, index + 1, index + 3, after);
  for (int i = 0; i < TACTUS_N_PITCH_CLASSES; i++)
    change += MAX (0, after[i] - before[i]);
  return change;
}

static Line
measure_line (const TactusOnsets *onsets, const TactusGridOnset *snapped)
{
  double time_s = snapped->onset->time_s, flux = 0, tune = 0;
  gssize frame = (gssize)round (time_s / onsets->frame_step_s);
  Line line = { snapped->ticks };

  for (int i = -1; i <= 1; i++)
    flux = MAX (flux, read_tune (onsets, onsets->flux, frame + i));
  for (int i = 1; i < BODY_FRAMES; i++)
    tune += read_tune (onsets, onsets->level, frame + i) * (i < ATTACK_FRAMES ? ATTACK_SHARE : 1);
  for (int i = 0; i <= ATTACK_FRAMES; i++)
    line.loudness =
        MAX (line.loudness, tactus_onsets_loudness_at (onsets, time_s + i * onsets->frame_step_s));
  line.salience =
      log2 (G_MINFLOAT + flux * line.loudness) + TUNE_WEIGHT * log2 (G_MINFLOAT + tune)
      + CHORD_CHANGE_WEIGHT * log2 (MIN_CHORD_CHANGE + measure_chord_change (onsets, time_s));
  return line;
}

/* The grid lines that are not in silence. Each one's salience is how much it stands out, counted
 * from the song's median. */
static GArray *
measure_lines (const TactusOnsets *onsets, const TactusTiming *timing)
{
  g_autoptr (GArray) snapped = tactus_grid_onsets_find (onsets, timing);
  g_autoptr (GArray) loudnesses = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) saliences = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree Line *all = g_new (Line, snapped->len);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));

  for (guint i = 0; i < snapped->len; i++)
    {
      all[i] = measure_line (onsets, &g_array_index (snapped, TactusGridOnset, i));
      g_array_append_val (loudnesses, all[i].loudness);
      g_array_append_val (saliences, all[i].salience);
    }

  double silent = SILENT_SHARE * tactus_quantile (loudnesses, 0.99);
  double usual_loudness = tactus_quantile (loudnesses, 0.5),
         usual = tactus_quantile (saliences, 0.5);

  for (guint i = 0; i < snapped->len; i++)
    if (all[i].loudness > silent)
      {
        all[i].salience -= usual;
        all[i].intensity = log2 (all[i].loudness / MAX (usual_loudness, silent));
        g_array_append_val (lines, all[i]);
      }
  return lines;
}

static double
rate_line (const TactusCandidates *draft, const Line *line)
{
  return line->salience
         + POSITION_WEIGHT * tactus_candidates_get_beat_strength (draft, line->ticks);
}

static void
add_bar (TactusCandidates *draft, const TactusBar *bar, const Line *lines, guint count,
         GRand *random)
{
  guint first_candidate = draft->notes->len;
  double salience = 0, intensity = 0;
  guint best = 0;

  for (guint i = 0; i < count; i++)
    {
      salience += lines[i].salience / count;
      intensity += lines[i].intensity / count;
      if (rate_line (draft, &lines[i]) > rate_line (draft, &lines[best]))
        best = i;
    }

  double bar_priority =
      CLAMP (salience, -MAX_BAR_SALIENCE, MAX_BAR_SALIENCE)
      + INTENSITY_WEIGHT * CLAMP (intensity, -MAX_BAR_INTENSITY, MAX_BAR_INTENSITY);

  for (guint i = 0; i < count; i++)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, lines[i].ticks, 0);
      double in_bar =
          rate_line (draft, &lines[i]) - salience + SEED_JITTER * g_rand_double (random);

      if (note.ticks < draft->from_ticks || note.ticks > draft->to_ticks)
        continue;
      /* However quiet a bar is, its best sound competes as if the bar were an average one. */
      tactus_candidates_add (draft, &note,
                             in_bar + (i == best ? MAX (0, bar_priority) : bar_priority));
      if (MIN (draft->lanes, draft->fingers) > 1
          && tactus_candidates_get_beat_strength (draft, note.ticks) >= TACTUS_DRAFT_BEAT_STRENGTH)
        tactus_candidates_add (draft, &note, in_bar + bar_priority - SECOND_NOTE_PENALTY);
    }
  tactus_candidates_penalize_crowding (
      draft, first_candidate, tactus_candidates_measure_bar_s (draft, bar), CROWDING_WEIGHT);
}

void
tactus_candidates_add_from_audio (TactusCandidates *draft, const TactusOnsets *onsets)
{
  g_autoptr (GArray) array = measure_lines (onsets, draft->timing);
  g_autoptr (GRand) random = g_rand_new_with_seed (draft->seed);
  const Line *lines = (const Line *)array->data;

  for (guint first = 0, end = 0; first < array->len; first = end)
    {
      TactusBar bar = tactus_grid_get_bar_at (draft->timing, lines[first].ticks);

      while (end < array->len && lines[end].ticks < bar.end_ticks)
        end++;
      add_bar (draft, &bar, lines + first, end - first, random);
    }
}
