/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A Viterbi search for the best path through tempo and phase, like a bar-pointer model (Whiteley,
 * Cemgil and Godsill, 2006), but in blocks of two beats. Between blocks, a path can make three
 * moves, each at a cost: nudge its phase by one bin, glide to a nearby tempo, or jump to any tempo
 * and phase. */

#include "analysis/sync/track.h"

#include "model/sorted-search.h"

#include <math.h>
#include <string.h>

#define BINS TACTUS_PATTERN_BINS
#define BLOCK_BEATS 2
#define TEMPO_STEP 0.004
#define N_TEMPOS 211

/* The share of onsets that are expected to fall outside the song's usual rhythm. */
#define STRAY 0.25f
/* Costs are log likelihoods. For comparison, a beat that fits gains about 4. */
#define NUDGE_COST 0.5f
#define GLIDE_COST 0.6f
#define JUMP_COST 12.0f
/* Each block pays this times the logarithm of its tempo's ratio to the main one. Otherwise a
 * shuffle would be followed at three halves of its tempo wherever the triplets are played. */
#define DISTANCE_COST 3.0f
/* A jump to within this many steps of the same tempo is usually a slip to the off-beat, so it costs
 * up to double. */
#define SLIP_STEPS 10
/* How many beats on either side of a jump are searched for one that both tempos share. */
#define JOIN_BEATS 3

/* What a beat gains by lying on a peak of the network, a pin or a tap, and how near it must be. */
#define LEAST_PEAK 0.08
#define NETWORK_REWARD 2.5
#define NETWORK_SPREAD_S 0.02
/* The network often prefers the off-beat for a passage. Following it there must not pay. */
#define OFF_BEAT_SHARE 0.3f
#define PIN_REWARD 200
#define PIN_SPREAD_S 0.03
#define TAP_REWARD 20
#define TAP_SPREAD_S 0.09

/* The sizes of a glide, in steps of the tempo. */
static const int glides[] = { 0, -1, 1, -2, 2, -4, 4, -8, 8, -14, 14 };

/* How a state was reached: the index of its glide times 3, plus its nudge plus 1; or a jump. */
#define JUMPED 255

typedef struct
{
  int tempo, bin;
} State;

typedef struct
{
  const TactusStretch *stretch;
  const TactusHints *hints;
  gboolean has_pattern;
  double block_s;
  int n_blocks;
  float likelihoods[TACTUS_N_BANDS][BINS];
  double rates[N_TEMPOS];       /* beats a second */
  float scores[N_TEMPOS][BINS]; /* by the phase at which the current block starts */
  float carried[N_TEMPOS][BINS];
  int nudges[N_TEMPOS][BINS];
  guint8 (*moves)[N_TEMPOS][BINS];
  State *leaders; /* each block's best state, from which any jump leaves */
} Lattice;

/* The bins that a block adds to the phase, rounded so that the errors never add up. */
static int
count_block_bins (const Lattice *self, int block, int tempo)
{
  double bins = self->block_s * self->rates[tempo] * BINS;

  return (int)(lround ((block + 1) * bins) - lround (block * bins));
}

/* Adds the log likelihood of something that happens `elapsed_s` into the block. `row` has it for
 * each place in a beat, and room for a second copy. */
static void
observe (Lattice *self, float row[2 * BINS], double elapsed_s)
{
  memcpy (row + BINS, row, BINS * sizeof *row);
  for (int tempo = 0; tempo < N_TEMPOS; tempo++)
    {
      const float *turned = row + tactus_pattern_bin (elapsed_s * self->rates[tempo]);

      for (int i = 0; i < BINS; i++)
        self->scores[tempo][i] += turned[i];
    }
}

static void
observe_onsets (Lattice *self, double start_s)
{
  TactusStretch block = tactus_stretch_slice (self->stretch, start_s, start_s + self->block_s);

  for (const TactusOnset *onset = block.items; onset < block.items + block.n_items; onset++)
    {
      float row[2 * BINS] = { 0 };

      for (int band = 0; band < TACTUS_N_BANDS; band++)
        for (int i = 0; i < BINS; i++)
          row[i] += onset->strength * onset->bands[band] * self->likelihoods[band][i];
      observe (self, row, onset->time_s - start_s);
    }
}

/* Rewards the states that have a beat within about `spread_s` of that instant, and gives a
 * share of the reward to those that have an off-beat there. */
static void
observe_beat (Lattice *self, double elapsed_s, double reward, double spread_s, float off_beat_share)
{
  float row[2 * BINS], bin_spreads = (float)(self->block_s / BLOCK_BEATS / BINS / spread_s);

  for (int i = 0; i < BINS; i++)
    {
      float miss = (float)MIN (i, BINS - i) * bin_spreads;
      float off_beat_miss = (float)ABS (i - BINS / 2) * bin_spreads;

      row[i] = (float)reward
               * (1 / (1 + miss * miss) + off_beat_share / (1 + off_beat_miss * off_beat_miss));
    }
  observe (self, row, elapsed_s);
}

static void
observe_network (Lattice *self, double start_s)
{
  const TactusOnsets *onsets = self->stretch->onsets;
  double step_s = onsets->timbre_step_s;
  double end_s = MIN (start_s + self->block_s, self->stretch->end_s);

  for (int step = (int)ceil (start_s / step_s); step * step_s < end_s; step++)
    {
      double before = tactus_onsets_beat_at (onsets, (step - 1) * step_s);
      double peak = tactus_onsets_beat_at (onsets, step * step_s);
      double after = tactus_onsets_beat_at (onsets, (step + 1) * step_s);

      if (peak > LEAST_PEAK && peak > before && peak >= after)
        observe_beat (
            self, (step + 0.5 * (after - before) / (2 * peak - before - after)) * step_s - start_s,
            NETWORK_REWARD * peak, NETWORK_SPREAD_S, OFF_BEAT_SHARE);
    }
}

static void
observe_hints (Lattice *self, double start_s, const GArray *times_s, double reward, double spread_s)
{
  for (guint hint = TACTUS_SORTED_COUNT (times_s->len, i, TACTUS_BEAT_S (times_s, i) < start_s);
       hint < times_s->len && TACTUS_BEAT_S (times_s, hint) < start_s + self->block_s; hint++)
    observe_beat (self, TACTUS_BEAT_S (times_s, hint) - start_s, reward, spread_s, 0);
}

static State
find_leader (const Lattice *self)
{
  State leader = { N_TEMPOS / 2, 0 };
  float best = self->scores[leader.tempo][leader.bin];

  for (int tempo = 0; tempo < N_TEMPOS; tempo++)
    for (int i = 0; i < BINS; i++)
      if (self->scores[tempo][i] > best)
        {
          best = self->scores[tempo][i];
          leader = (State){ tempo, i };
        }
  return leader;
}

/* Takes the other score and move if that score is higher. It has no branch, so that the loops
 * around it are vectorised. */
static inline void
keep_better (float *score, int *move, float other_score, int other_move)
{
  int better = -(other_score > *score);

  *move = (other_move & better) | (*move & ~better);
  *score = MAX (other_score, *score);
}

/* Carries each state to the end of `block`, where its phase may be nudged by a bin. */
static void
advance_states (Lattice *self, int block, float best)
{
  for (int tempo = 0; tempo < N_TEMPOS; tempo++)
    {
      float ring[3 * BINS];
      const float *turned = ring + BINS + 1 - (count_block_bins (self, block, tempo) + 1) % BINS;
      int *nudges = self->nudges[tempo];
      float *carried = self->carried[tempo];

      for (int copy = 0; copy < 3; copy++)
        memcpy (ring + copy * BINS, self->scores[tempo], sizeof self->scores[tempo]);
      for (int i = 0; i < BINS; i++)
        {
          carried[i] = turned[i] - best;
          nudges[i] = 1;
        }
      for (int nudge = 0; nudge <= 2; nudge += 2)
        for (int i = 0; i < BINS; i++)
          keep_better (&carried[i], &nudges[i], turned[i + 1 - nudge] - best - NUDGE_COST, nudge);
    }
}

/* Gives each state of one tempo its best score for the next block, by a glide or a jump. */
static void
change_tempo (Lattice *self, int block, int tempo)
{
  int distance = ABS (tempo - self->leaders[block].tempo);
  float jumped = -JUMP_COST * (1 + (float)MAX (0, SLIP_STEPS - distance) / SLIP_STEPS);
  float distance_cost = DISTANCE_COST * (float)(ABS (tempo - N_TEMPOS / 2) * TEMPO_STEP);
  float scores[BINS];
  int moves[BINS];

  for (int i = 0; i < BINS; i++)
    {
      scores[i] = jumped;
      moves[i] = JUMPED;
    }
  for (int g = 0; g < (int)G_N_ELEMENTS (glides); g++)
    {
      int from = tempo - glides[g];
      float cost = GLIDE_COST * sqrtf ((float)ABS (glides[g]));

      if (from < 0 || from >= N_TEMPOS)
        continue;
      for (int i = 0; i < BINS; i++)
        keep_better (&scores[i], &moves[i], self->carried[from][i] - cost,
                     3 * g + self->nudges[from][i]);
    }
  for (int i = 0; i < BINS; i++)
    {
      self->scores[tempo][i] = scores[i] - distance_cost;
      self->moves[block + 1][tempo][i] = (guint8)moves[i];
    }
}

static gboolean
search (Lattice *self, GCancellable *cancellable)
{
  const TactusStretch *stretch = self->stretch;

  for (int block = 0; block < self->n_blocks; block++)
    {
      double start_s = stretch->start_s + block * self->block_s;

      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      observe_network (self, start_s);
      if (self->has_pattern)
        observe_onsets (self, start_s);
      if (self->hints != NULL)
        {
          observe_hints (self, start_s, self->hints->pins, PIN_REWARD, PIN_SPREAD_S);
          observe_hints (self, start_s, self->hints->taps, TAP_REWARD, TAP_SPREAD_S);
        }

      State leader = self->leaders[block] = find_leader (self);

      advance_states (self, block, self->scores[leader.tempo][leader.bin]);
      for (int tempo = 0; tempo < N_TEMPOS; tempo++)
        change_tempo (self, block, tempo);
    }
  return TRUE;
}

/* Returns the best path's state in each block. */
static State *
trace_back (const Lattice *self)
{
  State *path = g_new (State, self->n_blocks);

  path[self->n_blocks - 1] = self->leaders[self->n_blocks - 1];
  for (int block = self->n_blocks - 1; block > 0; block--)
    {
      State state = path[block];
      int move = self->moves[block][state.tempo][state.bin];

      if (move == JUMPED)
        state = self->leaders[block - 1];
      else
        {
          state.tempo -= glides[move / 3];
          state.bin -= count_block_bins (self, block - 1, state.tempo) + move % 3 - 1;
          state.bin = (state.bin % BINS + BINS) % BINS;
        }
      path[block - 1] = state;
    }
  return path;
}

/* The beats of the blocks from `first` up to the next jump, and a few more on either side. */
static GArray *
read_run (const Lattice *self, const State *path, int first, int *end)
{
  GArray *beats = g_array_new (FALSE, FALSE, sizeof (double));
  double position = (double)path[first].bin / BINS;
  int beat = -JOIN_BEATS;
  gboolean last = FALSE;

  for (*end = first; !last; (*end)++)
    {
      int block = *end;
      double rate = self->rates[path[block].tempo], next = position + rate * self->block_s;
      double start_s = self->stretch->start_s + block * self->block_s;

      last = block + 1 == self->n_blocks
             || self->moves[block + 1][path[block + 1].tempo][path[block + 1].bin] == JUMPED;
      if (!last)
        next += remainder ((double)path[block + 1].bin / BINS - next, 1);
      for (; beat < next + (last ? JOIN_BEATS : 0); beat++)
        {
          double time_s = start_s + (beat - position) / (next - position) * self->block_s;

          g_array_append_val (beats, time_s);
        }
      position = next;
    }
  return beats;
}

/* Appends the `run` of beats that follows a jump. Tempos change on a beat, so the two lists are
 * joined where they most nearly share one. */
static void
append_after_jump (GArray *beats, const GArray *run, double jump_s)
{
  guint kept = beats->len - 1, first = 0;
  double least = G_MAXDOUBLE;

  for (guint i = beats->len - 1; i > 0 && i + 2 * JOIN_BEATS >= beats->len; i--)
    for (guint j = 0; j + 1 < run->len && j <= 2 * JOIN_BEATS; j++)
      {
        double old_s = TACTUS_BEAT_S (beats, i), new_s = TACTUS_BEAT_S (run, j);
        double cost = fabs (old_s - new_s) + 0.03 * fabs (old_s - jump_s);

        if (cost < least && new_s > (old_s + TACTUS_BEAT_S (beats, i - 1)) / 2)
          {
            least = cost;
            kept = i;
            first = j;
          }
      }
  if (least < G_MAXDOUBLE)
    g_array_append_vals (g_array_set_size (beats, kept), &TACTUS_BEAT_S (run, first),
                         run->len - first);
}

static GArray *
read_beats (const Lattice *self)
{
  g_autofree State *path = trace_back (self);
  int block;
  GArray *beats = read_run (self, path, 0, &block);

  while (block < self->n_blocks)
    {
      double jump_s = self->stretch->start_s + block * self->block_s;
      g_autoptr (GArray) run = read_run (self, path, block, &block);

      append_after_jump (beats, run, jump_s);
    }
  return beats;
}

GArray *
tactus_track_beats (const TactusStretch *stretch, double period_s, const TactusPattern *pattern,
                    const TactusHints *hints, GCancellable *cancellable)
{
  g_autofree Lattice *self = g_new0 (Lattice, 1);
  GArray *beats = NULL;

  self->stretch = stretch;
  self->hints = hints;
  self->has_pattern = pattern != NULL;
  self->block_s = BLOCK_BEATS * period_s;
  self->n_blocks = (int)((stretch->end_s - stretch->start_s) / self->block_s) + 1;
  self->moves = g_malloc_n (self->n_blocks + 1, sizeof *self->moves);
  self->leaders = g_new (State, self->n_blocks);
  for (int tempo = 0; tempo < N_TEMPOS; tempo++)
    self->rates[tempo] = exp ((tempo - (N_TEMPOS - 1) / 2.0) * TEMPO_STEP) / period_s;
  for (int band = 0; pattern != NULL && band < TACTUS_N_BANDS; band++)
    for (int i = 0; i < BINS; i++)
      self->likelihoods[band][i] = logf (STRAY + (1 - STRAY) * pattern->bands[band][i]);

  if (search (self, cancellable))
    beats = read_beats (self);
  g_free (self->moves);
  g_free (self->leaders);
  return beats;
}
