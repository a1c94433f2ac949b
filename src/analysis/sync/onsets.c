/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/onsets.h"

#include "model/sorted-search.h"

#include <math.h>

TactusOnsets *
tactus_onsets_ref (TactusOnsets *onsets)
{
  return g_atomic_rc_box_acquire (onsets);
}

static void
onsets_clear (gpointer data)
{
  TactusOnsets *self = data;

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    {
      g_free (self->flux[band]);
      g_free (self->level[band]);
    }
  g_free (self->attack);
  g_free (self->chroma);
  g_free (self->timbre);
  g_free (self->beat_probability);
  g_free (self->downbeat_probability);
  g_free (self->items);
}

void
tactus_onsets_unref (TactusOnsets *onsets)
{
  g_atomic_rc_box_release_full (onsets, onsets_clear);
}

gsize
tactus_onsets_search (const TactusOnsets *onsets, double time_s)
{
  return TACTUS_SORTED_COUNT (onsets->n_items, i, onsets->items[i].time_s < time_s);
}

const TactusOnset *
tactus_onsets_nearest (const TactusOnsets *onsets, double time_s, double reach_s)
{
  gsize after = tactus_onsets_search (onsets, time_s);
  const TactusOnset *nearest = NULL;

  for (gsize i = MAX (after, 1) - 1; i <= after && i < onsets->n_items; i++)
    if (fabs (onsets->items[i].time_s - time_s) <= reach_s)
      {
        nearest = &onsets->items[i];
        reach_s = fabs (nearest->time_s - time_s);
      }
  return nearest;
}

/* Reads a curve at a fractional index. It is 0 outside its values. */
static inline float
interpolate (const float *curve, gsize count, double place)
{
  if (!(place >= 0 && place < (double)(count - 1)))
    return 0;

  const float *values = curve + (gssize)place;

  return values[0] + (values[1] - values[0]) * (float)(place - (double)(gssize)place);
}

float
tactus_onsets_attack_at (const TactusOnsets *onsets, double time_s)
{
  return interpolate (onsets->attack, onsets->n_attacks, time_s / onsets->attack_step_s);
}

float
tactus_onsets_beat_at (const TactusOnsets *onsets, double time_s)
{
  return interpolate (onsets->beat_probability, onsets->n_timbres, time_s / onsets->timbre_step_s);
}

float
tactus_onsets_downbeat_at (const TactusOnsets *onsets, double time_s)
{
  return interpolate (onsets->downbeat_probability, onsets->n_timbres,
                      time_s / onsets->timbre_step_s);
}

float
tactus_onsets_loudness_at (const TactusOnsets *onsets, double time_s)
{
  double frame = round (time_s / onsets->frame_step_s);
  float power = 0;

  if (!(frame >= 0 && frame < (double)onsets->n_frames))
    return 0;
  for (int band = 0; band < TACTUS_N_BANDS; band++)
    power += onsets->level[band][(gsize)frame] * onsets->level[band][(gsize)frame];
  return sqrtf (power);
}
