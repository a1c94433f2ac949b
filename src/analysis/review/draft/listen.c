/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Proposes a note on each grid line where the audio has an onset. Players follow the tune before
 * the drums, so a line ranks by how much begins and sounds in the tune's band, how loud it is, and
 * how far the harmony moves. Each counts by its logarithm. */

#include "analysis/review/draft/heard.h"
#include "analysis/review/draft/sketch.h"
#include "analysis/review/quantile.h"

#include <math.h>

/* Levels count as powers, which are amplitudes squared. */
#define LEVEL_WEIGHT 2
#define POSITION_WEIGHT 0.25
#define CROWDING_WEIGHT 0.25
#define SEED_JITTER 0.15
#define SECOND_NOTE_PENALTY 5.0
/* The other bands count for this much of the tune's, so that music with no tune is ranked too. */
#define ACCOMPANIMENT_SHARE 0.05
#define LEAST_CHORD_CHANGE 0.05
/* A bar further than this below the usual gets most of the rest back: a quiet passage is to have
 * fewer notes, not none. */
#define QUIET_BAR_KNEE 1.5
#define QUIET_BAR_RELIEF 0.9
/* Of the song's loud onsets. */
#define SILENT_SHARE 0.01
#define BODY_FRAMES 6

typedef struct
{
  gint64 ticks;
  double loudness, salience;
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

/* How much the pitch classes gain across that time, with both sides scaled to length 1. */
static double
measure_chord_change (const TactusOnsets *onsets, double time_s)
{
  gssize index = (gssize)round (time_s / onsets->chroma_step_s);
  double lengths[2] = { G_MINFLOAT, G_MINFLOAT }, change = 0;

  if (index < 1 || index + 2 >= (gssize)onsets->n_chromas)
    return 0;

  const float *before = onsets->chroma[index - 1], *after = onsets->chroma[index + 2];

  for (int i = 0; i < TACTUS_N_PITCH_CLASSES; i++)
    {
      lengths[0] += pow (before[i], 2);
      lengths[1] += pow (after[i], 2);
    }
  for (int i = 0; i < TACTUS_N_PITCH_CLASSES; i++)
    change += MAX (0, after[i] / sqrt (lengths[1]) - before[i] / sqrt (lengths[0]));
  return change;
}

static Line
measure_line (const TactusOnsets *onsets, const TactusHeard *heard)
{
  double time_s = heard->onset->time_s, flux = 0, tune = 0;
  gssize frame = (gssize)round (time_s / onsets->frame_step_s);
  Line line = { heard->ticks };

  for (int i = -1; i <= 1; i++)
    flux = MAX (flux, read_tune (onsets, onsets->flux, frame + i));
  for (int i = 0; i < BODY_FRAMES; i++)
    {
      tune += read_tune (onsets, onsets->level, frame + 1 + i) / BODY_FRAMES;
      line.loudness = MAX (line.loudness,
                           tactus_onsets_loudness_at (onsets, time_s + i * onsets->frame_step_s));
    }
  line.salience = log2 (G_MINFLOAT + flux) + LEVEL_WEIGHT * log2 (G_MINFLOAT + tune * line.loudness)
                  + log2 (LEAST_CHORD_CHANGE + measure_chord_change (onsets, time_s));
  return line;
}

/* The lines that are not in silence, with saliences counted from the song's median. */
static GArray *
measure_lines (const TactusOnsets *onsets, const TactusTiming *timing)
{
  g_autoptr (GArray) heard = tactus_heard_find (onsets, timing);
  g_autoptr (GArray) loudnesses = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) saliences = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree Line *all = g_new (Line, heard->len);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));

  for (guint i = 0; i < heard->len; i++)
    {
      all[i] = measure_line (onsets, &g_array_index (heard, TactusHeard, i));
      g_array_append_val (loudnesses, all[i].loudness);
      g_array_append_val (saliences, all[i].salience);
    }

  double silent = SILENT_SHARE * tactus_quantile (loudnesses, 0.99);
  double usual = tactus_quantile (saliences, 0.5);

  for (guint i = 0; i < heard->len; i++)
    if (all[i].loudness > silent)
      {
        all[i].salience -= usual;
        g_array_append_val (lines, all[i]);
      }
  return lines;
}

static void
propose_bar (TactusSketch *sketch, const TactusBar *bar, const Line *lines, guint count,
             GRand *dice)
{
  guint first_proposal = sketch->notes->len;
  double mean = 0;

  for (guint i = 0; i < count; i++)
    mean += lines[i].salience / count;

  /* The same holds above, or a loud passage would be all chords before a usual one had a note. */
  double relief = QUIET_BAR_RELIEF * (CLAMP (mean, -QUIET_BAR_KNEE, QUIET_BAR_KNEE) - mean);

  for (guint i = 0; i < count; i++)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, lines[i].ticks, 0);
      double position = tactus_sketch_weigh_position (sketch, note.ticks);
      double priority = lines[i].salience + relief + POSITION_WEIGHT * position
                        + SEED_JITTER * g_rand_double (dice);

      if (note.ticks < sketch->from_ticks || note.ticks > sketch->to_ticks)
        continue;
      tactus_sketch_propose (sketch, &note, priority);
      if (MIN (sketch->lanes, sketch->fingers) > 1 && position >= TACTUS_SKETCH_BEAT_WEIGHT)
        tactus_sketch_propose (sketch, &note, priority - SECOND_NOTE_PENALTY);
    }
  tactus_sketch_ration (sketch, first_proposal, tactus_sketch_measure_bar_s (sketch, bar),
                        CROWDING_WEIGHT);
}

void
tactus_sketch_propose_heard (TactusSketch *sketch, const TactusOnsets *onsets)
{
  g_autoptr (GArray) array = measure_lines (onsets, sketch->timing);
  g_autoptr (GRand) dice = g_rand_new_with_seed (sketch->seed);
  const Line *lines = (const Line *)array->data;

  for (guint first = 0, end = 0; first < array->len; first = end)
    {
      TactusBar bar = tactus_grid_get_bar_at (sketch->timing, lines[first].ticks);

      while (end < array->len && lines[end].ticks < bar.end_ticks)
        end++;
      propose_bar (sketch, &bar, lines + first, end - first, dice);
    }
}
