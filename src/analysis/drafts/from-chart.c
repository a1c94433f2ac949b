/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adds the notes of a harder chart as candidates, bar by bar. */

#include "analysis/drafts/candidates.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/grid.h"
#include "model/note-parts.h"

#include <math.h>

/* A row's priority is its beat strength plus these bonuses. */
#define LONG_NOTE_BONUS 2.5
#define CHORD_BONUS 0.7
#define FLICK_BONUS 0.5
#define LONE_BONUS 0.6 /* For a row with a beat of rest on both sides. */
#define SEED_JITTER 0.3
#define N_JITTERS                                                                                  \
  251 /* The random values repeat after this many. It is a prime, so that the repeat does not line \
         up with the bars. */
/* A chord's second note has this much less priority than its first. */
#define SECOND_NOTE_PENALTY 2.6

/* The power is below 1, so a dense bar stays denser than a calm one, but by less. */
#define DENSITY_POWER 0.5
#define MIN_TURN_TICKS TACTUS_TICKS_PER_BEAT
#define SHORTEST_HOLD_S 0.04

typedef struct
{
  TactusCandidates *draft;
  GRand *random;
  GHashTable *first_of_bar; /* From dup_bar_key() to the index of that bar's first candidate. */
  double jitters[N_JITTERS];
} Thinner;

static int
rank_in_chord (const TactusNote *note)
{
  return tactus_note_is_long (note) ? 2 : note->type == TACTUS_NOTE_FLICK;
}

/* Keeps only the points at which the slide turns round, and of those only ones a beat apart. */
static void
simplify_slide (TactusNote *note)
{
  g_autoptr (GArray) array = tactus_note_dup_points (note);
  TactusNotePoint *points = (TactusNotePoint *)array->data;
  guint last = array->len - 1, count = 1;

  for (guint i = 1; i < last; i++)
    {
      const TactusNotePoint *previous = &points[count - 1];
      int before = points[i].lane - previous->lane, after = points[i + 1].lane - points[i].lane;

      if (before * after <= 0 && (before != 0 || after != 0)
          && points[i].ticks - previous->ticks >= MIN_TURN_TICKS
          && points[last].ticks - points[i].ticks >= MIN_TURN_TICKS)
        points[count++] = points[i];
    }
  points[count++] = points[last];
  tactus_note_set_points (note, points, count);
}

/* Adds the note, converted to the draft's timing and number of lanes. */
static void
add_adapted (GArray *notes, const TactusCandidates *draft, const TactusNote *source,
             const TactusTiming *source_timing, int source_lanes)
{
  g_auto (TactusNote) note = tactus_note_copy (source);
  double start_s = tactus_timing_get_time_s (source_timing, note.ticks);
  double end_s = tactus_timing_get_time_s (source_timing, tactus_note_get_end_ticks (&note));

  if (note.type == TACTUS_NOTE_SLIDE)
    simplify_slide (&note);
  if (tactus_note_is_long (&note) && end_s - start_s < SHORTEST_HOLD_S)
    tactus_note_set_type (&note, TACTUS_NOTE_TAP);
  if (source_lanes != draft->lanes || source_timing != draft->timing)
    {
      g_autoptr (GArray) array = tactus_note_dup_points (&note);
      TactusNotePoint *points = (TactusNotePoint *)array->data;

      for (guint i = 0; i < array->len; i++)
        {
          points[i].lane = points[i].lane * draft->lanes / source_lanes;
          points[i].width = MAX (1, points[i].width * draft->lanes / source_lanes);
          if (source_timing != draft->timing)
            points[i].ticks = tactus_timing_get_ticks (
                draft->timing, tactus_timing_get_time_s (source_timing, points[i].ticks));
        }
      tactus_note_reshape_points (&note, points);
    }
  if (note.ticks >= draft->from_ticks && note.ticks <= draft->to_ticks)
    tactus_note_array_add (notes, &note);
}

/* A random number from 0 to 1. It is the same for one place in every bar, so that bars with one
 * rhythm keep the same rows whatever their lanes. */
static double
get_jitter (const Thinner *self, gint64 ticks)
{
  gint64 in_bar_ticks = ticks - tactus_grid_get_bar_at (self->draft->timing, ticks).start_ticks;

  return self->jitters[in_bar_ticks % N_JITTERS];
}

/* Adds the row's most important note, and for the other hand the one furthest from it. */
static void
add_row (Thinner *self, const TactusNote *row, guint count, gint64 rest_ticks)
{
  guint start = (guint)g_rand_int_range (self->random, 0, (gint32)count);
  const TactusNote *lead = &row[start], *second = NULL;

  for (guint i = 0; i < count; i++)
    if (rank_in_chord (&row[i]) > rank_in_chord (lead))
      lead = &row[i];
  for (guint i = 0; i < count; i++)
    if (!(tactus_place_get_lane_mask (row[i].lane, row[i].width)
          & tactus_place_get_lane_mask (lead->lane, lead->width))
        && (second == NULL || ABS (row[i].lane - lead->lane) > ABS (second->lane - lead->lane)))
      second = &row[i];

  double priority = tactus_candidates_get_beat_strength (self->draft, lead->ticks)
                    + LONG_NOTE_BONUS * tactus_note_is_long (lead) + CHORD_BONUS * (second != NULL)
                    + FLICK_BONUS * (lead->type == TACTUS_NOTE_FLICK)
                    + LONE_BONUS * MIN (1, tactus_ticks_to_beats (rest_ticks))
                    + SEED_JITTER * get_jitter (self, lead->ticks);

  tactus_candidates_add (self->draft, lead, priority);
  if (second != NULL && self->draft->fingers > 1)
    tactus_candidates_add (
        self->draft, second,
        priority - SECOND_NOTE_PENALTY
            - LONG_NOTE_BONUS * (tactus_note_is_long (lead) && !tactus_note_is_long (second)));
}

static void
add_new_bar (Thinner *self, const TactusNote *notes, guint count, double bar_s)
{
  guint first_candidate = self->draft->notes->len;

  for (guint first = 0, end = 0; first < count; first = end)
    {
      gint64 rest_ticks = TACTUS_TICKS_PER_BEAT;

      while (end < count && notes[end].ticks == notes[first].ticks)
        end++;
      if (first > 0)
        rest_ticks = MIN (rest_ticks, notes[first].ticks - notes[first - 1].ticks);
      if (end < count)
        rest_ticks = MIN (rest_ticks, notes[end].ticks - notes[first].ticks);
      add_row (self, notes + first, end - first, rest_ticks);
    }
  tactus_candidates_penalize_crowding (self->draft, first_candidate,
                                       bar_s * pow (count / bar_s, DENSITY_POWER), 1);
}

/* A bar that repeats an earlier one gets copies of its candidates, in the same groups. */
static void
add_repeated_bar (TactusCandidates *draft, guint first, const TactusBar *bar)
{
  TactusBar model =
      tactus_grid_get_bar_at (draft->timing, tactus_candidates_get (draft, first)->note.ticks);

  for (guint i = first; i < draft->notes->len; i++)
    {
      TactusCandidate candidate = *tactus_candidates_get (draft, i);

      if (candidate.note.ticks >= model.end_ticks)
        return;
      candidate.note.ticks += bar->start_ticks - model.start_ticks;
      tactus_candidates_add (draft, &candidate.note, candidate.priority);
      tactus_candidates_get (draft, draft->notes->len - 1)->group = candidate.group;
    }
}

/* Bytes that are equal for two bars with the same notes. */
static GBytes *
dup_bar_key (const TactusBar *bar, const TactusNote *notes, guint count)
{
  GByteArray *content = g_byte_array_new ();

  for (guint i = 0; i < count; i++)
    for (guint j = 0; j < tactus_note_get_n_points (&notes[i]); j++)
      {
        TactusNotePoint point = tactus_note_get_point (&notes[i], j);
        const char *tag = tactus_note_get_tag (&notes[i]);
        gint64 values[] = { point.ticks - bar->start_ticks,
                            point.lane,
                            point.width,
                            point.ease,
                            notes[i].type,
                            notes[i].direction,
                            j == 0 && tag ? g_str_hash (tag) : 0 };

        g_byte_array_append (content, (const guint8 *)values, sizeof values);
      }
  return g_byte_array_free_to_bytes (content);
}

static void
add_bar (Thinner *self, const TactusBar *bar, const TactusNote *notes, guint count)
{
  g_autoptr (GBytes) content = dup_bar_key (bar, notes, count);
  gpointer first;

  if (g_hash_table_lookup_extended (self->first_of_bar, content, NULL, &first))
    {
      add_repeated_bar (self->draft, GPOINTER_TO_UINT (first), bar);
      return;
    }
  g_hash_table_insert (self->first_of_bar, g_steal_pointer (&content),
                       GUINT_TO_POINTER (self->draft->notes->len));
  add_new_bar (self, notes, count, tactus_candidates_measure_bar_s (self->draft, bar));
}

void
tactus_candidates_add_from_chart (TactusCandidates *draft, const TactusNoteList *source,
                                  const TactusTiming *source_timing, int source_lanes)
{
  g_autoptr (GArray) array = tactus_note_array_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (draft->seed);
  g_autoptr (GHashTable) first_of_bar =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  Thinner self = { draft, random, first_of_bar };
  TactusNoteIter iter = tactus_note_list_iterate (source);

  for (int i = 0; i < N_JITTERS; i++)
    self.jitters[i] = g_rand_double (random);
  if (tactus_timing_equal (source_timing, draft->timing))
    source_timing = draft->timing;
  for (const TactusNote *note; (note = tactus_note_iter_next (&iter));)
    if (note->type != TACTUS_NOTE_MINE && tactus_note_is_played (note))
      add_adapted (array, draft, note, source_timing, source_lanes);

  const TactusNote *notes = (const TactusNote *)array->data;

  for (guint first = 0, end = 0; first < array->len; first = end)
    {
      TactusBar bar = tactus_grid_get_bar_at (draft->timing, notes[first].ticks);

      while (end < array->len && notes[end].ticks < bar.end_ticks)
        end++;
      add_bar (&self, &bar, notes + first, end - first);
    }
}
