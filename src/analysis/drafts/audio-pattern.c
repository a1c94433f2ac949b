/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives lanes to the taps that were chosen from the audio, and makes holds of sustained sounds. */

#include "analysis/drafts/candidates.h"

#include <math.h>

/* Notes that follow each other faster than this always change hands. Slower ones sometimes do not.
 */
#define QUICK_S 0.2
#define SAME_HAND_CHANCE 0.25

/* A sound lasts while its pitched bands keep SUSTAIN_SHARE of their first level, and until another
 * sound begins with INTERRUPTION_SHARE of its strength. */
#define SUSTAIN_SHARE 0.55
#define INTERRUPTION_SHARE 0.5
#define ATTACK_S 0.08
#define SHORTEST_SUSTAIN_S 0.3
#define LONGEST_SUSTAIN_S 6.0

static double
get_pitched_level (const TactusOnsets *onsets, double time_s)
{
  gsize frame = (gsize)(MAX (0, time_s) / onsets->frame_step_s);
  double sum = 0;

  for (int band = TACTUS_BAND_BASS; frame < onsets->n_frames && band <= TACTUS_BAND_MID; band++)
    sum += pow (onsets->level[band][frame], 2);
  return sqrt (sum);
}

static double
find_sustain_end_s (const TactusOnsets *onsets, double time_s, double latest_s)
{
  const TactusOnset *own = tactus_onsets_nearest (onsets, time_s, ATTACK_S);
  double level = get_pitched_level (onsets, time_s + ATTACK_S), end_s = time_s + ATTACK_S;

  /* A click has died away by the end of its attack. */
  if (own == NULL
      || level <= SUSTAIN_SHARE / 2 * tactus_onsets_loudness_at (onsets, own->time_s + 0.01))
    return time_s;
  for (const TactusOnset *next = own + 1;
       next < onsets->items + onsets->n_items && next->time_s < latest_s; next++)
    if (next->time_s > end_s && next->strength > INTERRUPTION_SHARE * own->strength)
      latest_s = next->time_s;
  while (end_s < latest_s && get_pitched_level (onsets, end_s) > SUSTAIN_SHARE * level)
    end_s += onsets->frame_step_s;
  return end_s;
}

static void
lengthen (const TactusCandidates *draft, TactusCandidate *tap, const TactusOnsets *onsets,
          double next_s)
{
  double latest_s = MIN (next_s, tap->time_s + LONGEST_SUSTAIN_S);
  gint64 end_ticks =
      tactus_grid_snap_time (draft->timing, find_sustain_end_s (onsets, tap->time_s, latest_s), 4);

  end_ticks = MIN (end_ticks, tactus_candidates_find_release (draft, latest_s));
  if (tactus_timing_get_time_s (draft->timing, end_ticks) - tap->time_s < SHORTEST_SUSTAIN_S)
    return;
  tap->note.length_ticks = end_ticks - tap->note.ticks;
  tactus_note_set_type (&tap->note, TACTUS_NOTE_HOLD);
}

/* The pitch class that grows most at that time. */
static int
find_tone (const TactusOnsets *onsets, double time_s)
{
  gsize before = (gsize)(MAX (0, time_s - ATTACK_S) / onsets->chroma_step_s);
  gsize after = (gsize)(MAX (0, time_s + ATTACK_S) / onsets->chroma_step_s);
  int tone = 0;

  for (int i = 1; after < onsets->n_chromas && i < TACTUS_N_PITCH_CLASSES; i++)
    if (onsets->chroma[after][i] - onsets->chroma[before][i] / 2
        > onsets->chroma[after][tone] - onsets->chroma[before][tone] / 2)
      tone = i;
  return tone;
}

void
tactus_candidates_make_pattern (TactusCandidates *draft, const TactusOnsets *onsets)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (draft->seed);
  /* A middle lane belongs to both hands. */
  int hand_lanes = (draft->lanes + 1) / 2;
  int fingers[2] = { 0 }, tones[2] = { -1, -1 };
  int hand = g_rand_boolean (random);
  gboolean has_stayed = TRUE;
  double previous_s = -INFINITY;

  for (guint i = 0, next = 0; i < draft->notes->len; i++)
    {
      TactusCandidate *tap = tactus_candidates_get (draft, i);
      int tone = find_tone (onsets, tap->time_s);

      has_stayed = !has_stayed && tap->time_s - previous_s > QUICK_S
                   && g_rand_double (random) < SAME_HAND_CHANCE;
      hand = has_stayed ? hand : !hand;
      /* A new tone takes another of the hand's lanes; a repeated one does so half the time. */
      if (hand_lanes > 1 && (has_stayed || tone != tones[hand] || g_rand_boolean (random))
          && (has_stayed || g_rand_double (random) > SAME_HAND_CHANCE))
        fingers[hand] = (fingers[hand] + g_rand_int_range (random, 1, hand_lanes)) % hand_lanes;
      tones[hand] = tone;
      tap->note.lane = (gint16)(hand ? draft->lanes - 1 - fingers[hand] : fingers[hand]);
      previous_s = tap->time_s;

      while (next < draft->notes->len && tactus_candidates_get (draft, next)->time_s <= tap->time_s)
        next++;
      lengthen (draft, tap, onsets,
                next < draft->notes->len ? tactus_candidates_get (draft, next)->time_s
                                         : onsets->duration_s);
    }
}
