/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/place.h"

#include "model/commands/reshape.h"
#include "model/grid.h"

#include <glib/gi18n.h>

/* A note near the edit. Two notes can collide only if at least one of them is new, because overlaps
 * that were there before the edit are left alone. */
typedef struct
{
  const TactusNote *note;
  gint64 blocked_ticks; /* Where the next note lies inside this hold, or G_MAXINT64. */
  gboolean is_added;
  gboolean is_newcomer; /* It is added, and does not merely take the place of a removed note of its
                           size. */
  gboolean is_replaced;
} Entry;

static guint64
get_lane_mask (const TactusNote *note)
{
  return tactus_place_get_lane_mask (note->lane, note->width);
}

/* Whether `note` has the same position, lanes and length as a removed note that has not been
 * matched yet. Such a note only changed its tag or type, so it causes no new collision. `removed`
 * is sorted. */
static gboolean
match_removed_note (const GArray *removed, guint *index, const TactusNote *note)
{
  for (; removed != NULL && *index < removed->len; (*index)++)
    {
      const TactusNote *old = &g_array_index (removed, TactusNote, *index);

      if (old->ticks > note->ticks || (old->ticks == note->ticks && old->lane > note->lane))
        break;
      if (old->ticks == note->ticks && old->lane == note->lane)
        {
          (*index)++;
          return old->width >= note->width
                 && tactus_place_get_held_ticks (old) >= tactus_place_get_held_ticks (note);
        }
    }
  return FALSE;
}

/* The added notes, and those of `kept` that they could touch, in order of position. Empty where
 * nothing can be in the way. */
static GArray *
collect_entries (const TactusNoteList *kept, const GArray *removed, const GArray *added,
                 gboolean is_block)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  if (added == NULL || added->len == 0)
    return entries;

  const TactusNote *notes = (const TactusNote *)added->data;
  gint64 end_ticks = G_MININT64;
  guint n_claimed = 0;

  for (guint i = 0; i < added->len; i++)
    end_ticks = MAX (end_ticks, notes[i].ticks + tactus_place_get_held_ticks (&notes[i]));

  TactusNoteIter iter = tactus_note_list_iterate_range (kept, notes[0].ticks, end_ticks);
  const TactusNote *other = tactus_note_iter_next (&iter);

  if (is_block && other == NULL)
    return entries;
  for (guint i = 0; i < added->len || other != NULL;)
    {
      Entry entry = { .note = other, .blocked_ticks = G_MAXINT64 };

      if (other == NULL || (i < added->len && notes[i].ticks <= other->ticks))
        {
          entry.note = &notes[i++];
          entry.is_added = TRUE;
          entry.is_newcomer = !match_removed_note (removed, &n_claimed, entry.note);
        }
      else
        other = tactus_note_iter_next (&iter);
      g_array_append_val (entries, entry);
    }
  return entries;
}

/* Of notes that start on top of each other, keeps one and marks the others as replaced. All of
 * `entries` have the same position. */
static void
replace_stacked (Entry *entries, guint n_entries, gboolean is_block)
{
  guint64 taken = 0;

  /* Long notes are handled first, so that the longer of two is the one that stays. */
  for (int wants_long = 1; wants_long >= 0; wants_long--)
    for (guint i = 0; i < n_entries; i++)
      if (entries[i].is_newcomer && tactus_note_is_long (entries[i].note) == wants_long)
        {
          entries[i].is_replaced = !is_block && (taken & get_lane_mask (entries[i].note)) != 0;
          if (!entries[i].is_replaced)
            taken |= get_lane_mask (entries[i].note);
        }
  for (guint i = 0; i < n_entries; i++)
    if (!entries[i].is_newcomer && !(is_block && entries[i].is_added))
      entries[i].is_replaced = (taken & get_lane_mask (entries[i].note)) != 0;
}

/* The next head in each lane, for a walk from the end of the chart to its start. */
typedef struct
{
  gint64 ticks[TACTUS_MAX_LANES];
} Heads;

enum
{
  HEADS_KEPT,
  HEADS_RETURNED, /* Added notes that take the place of an equally large removed one. */
  HEADS_NEWCOMER,
  N_HEADS,
};

static guint
get_heads_index (const Entry *entry)
{
  if (entry->is_newcomer)
    return HEADS_NEWCOMER;
  return entry->is_added ? HEADS_RETURNED : HEADS_KEPT;
}

static void
find_blocker (Entry *hold, const Heads *heads, gboolean is_block)
{
  const TactusNote *note = hold->note;

  for (guint kind = 0; kind < N_HEADS; kind++)
    {
      if ((!hold->is_newcomer && kind != HEADS_NEWCOMER)
          || (is_block && hold->is_added && kind != HEADS_KEPT))
        continue;
      for (int lane = note->lane; lane < note->lane + note->width; lane++)
        if (heads[kind].ticks[lane] <= tactus_note_get_end_ticks (note))
          hold->blocked_ticks = MIN (hold->blocked_ticks, heads[kind].ticks[lane]);
    }
}

static void
resolve_entries (Entry *entries, guint n_entries, gboolean is_block)
{
  Heads heads[N_HEADS];

  for (guint kind = 0; kind < N_HEADS; kind++)
    for (guint lane = 0; lane < TACTUS_MAX_LANES; lane++)
      heads[kind].ticks[lane] = G_MAXINT64;

  for (guint end = n_entries, start = end; end > 0; end = start)
    {
      while (start > 0 && entries[start - 1].note->ticks == entries[end - 1].note->ticks)
        start--;
      replace_stacked (entries + start, end - start, is_block);
      for (guint i = start; i < end; i++)
        if (entries[i].note->type == TACTUS_NOTE_HOLD)
          find_blocker (&entries[i], heads, is_block);
      for (guint i = start; i < end; i++)
        for (int lane = 0; !entries[i].is_replaced && lane < entries[i].note->width; lane++)
          heads[get_heads_index (&entries[i])].ticks[entries[i].note->lane + lane] =
              entries[i].note->ticks;
    }
}

/* Shortens a hold that runs into a note. It ends on the last sixteenth (or sextuplet, before a
 * triplet) that leaves the player time to let go. */
static void
add_shortened (GArray *notes, const TactusTiming *timing, const Entry *hold)
{
  g_auto (TactusNote) note = tactus_note_copy (hold->note);
  int division = tactus_grid_get_division_at (timing, hold->blocked_ticks);
  gint64 end_ticks = tactus_grid_previous (timing, hold->blocked_ticks - TACTUS_TICKS_PER_BEAT / 16,
                                           division == 3 || division == 6 ? 6 : 4);

  tactus_note_reshape_length (&note, end_ticks - note.ticks);
  tactus_note_array_add (notes, &note);
}

/* After a change of lanes, only the notes within each chord are out of order. Sorting each chord
 * first makes a sort of the whole array unnecessary. */
static TactusNoteList *
new_list_from_chords (GArray *array)
{
  TactusNote *notes = array != NULL ? (TactusNote *)array->data : NULL;

  for (guint i = 1; notes != NULL && i < array->len; i++)
    {
      TactusNote note = notes[i];
      guint place = i;

      for (; place > 0 && i - place < TACTUS_MAX_LANES && notes[place - 1].ticks == note.ticks
             && notes[place - 1].lane > note.lane;
           place--)
        notes[place] = notes[place - 1];
      notes[place] = note;
    }
  return tactus_note_list_new (array);
}

/* Joins two lists. The longer one's chunks are shared, so an edit of every note builds its chunks
 * only once. */
static TactusNoteList *
join (const TactusNoteList *a, const TactusNoteList *b)
{
  gboolean a_is_longer = tactus_note_list_get_length (a) > tactus_note_list_get_length (b);
  g_autoptr (GArray) shorter = tactus_note_list_dup_array (a_is_longer ? b : a);

  return tactus_note_list_apply (a_is_longer ? a : b, NULL, shorter);
}

/* What the rule takes out of a list of notes, and the shorter holds that it puts back. */
typedef struct
{
  GArray *displaced, *shortened;
} Changes;

static void
clear_changes (Changes *changes)
{
  g_array_unref (changes->displaced);
  g_array_unref (changes->shortened);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Changes, clear_changes)

TactusNoteList *
tactus_place_notes (TactusChart *chart, const TactusTiming *timing, GArray *removed, GArray *added,
                    gboolean is_block, TactusPlacingCount *count)
{
  g_autoptr (TactusNoteList) kept = tactus_note_list_apply (chart->notes, removed, NULL);
  g_autoptr (TactusNoteList) arrived = new_list_from_chords (added);
  g_autoptr (GArray) entries = collect_entries (kept, removed, added, is_block);
  g_auto (Changes) of_kept = { tactus_note_array_new (), tactus_note_array_new () };
  g_auto (Changes) of_added = { tactus_note_array_new (), tactus_note_array_new () };

  resolve_entries ((Entry *)entries->data, entries->len, is_block);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      const Changes *changes = entry->is_added ? &of_added : &of_kept;
      gboolean is_shortened = !entry->is_replaced && entry->blocked_ticks != G_MAXINT64;

      count->n_replaced += entry->is_replaced;
      count->n_shortened += is_shortened;
      if (is_shortened)
        add_shortened (changes->shortened, timing, entry);
      if (is_shortened || entry->is_replaced)
        tactus_note_array_add (changes->displaced, entry->note);
    }

  TactusNoteList *landed = tactus_note_list_apply (arrived, of_added.displaced, of_added.shortened);
  g_autoptr (TactusNoteList) cleared =
      tactus_note_list_apply (kept, of_kept.displaced, of_kept.shortened);

  tactus_chart_take_notes (chart, join (cleared, landed));
  return landed;
}

void
tactus_placing_count_remark (const TactusPlacingCount *count, TactusOutcome *outcome)
{
  if (count->n_replaced > 0)
    tactus_outcome_remark (outcome,
                           /* Translators: %u is a number of notes. */
                           ngettext ("%u note in the same place was replaced",
                                     "%u notes in the same places were replaced",
                                     count->n_replaced),
                           count->n_replaced);
  if (count->n_shortened > 0)
    tactus_outcome_remark (outcome,
                           /* Translators: %u is a number of holds. */
                           ngettext ("%u hold was shortened to end before the next note",
                                     "%u holds were shortened to end before the next note",
                                     count->n_shortened),
                           count->n_shortened);
}

static TactusOutcome *
replace (const TactusTarget *target, GArray *removed, GArray *added, gboolean is_block)
{
  int lanes = tactus_target_get_chart (target)->lanes;

  for (guint i = 0; added != NULL && i < added->len; i++)
    {
      int left, right;

      tactus_note_get_lane_range (&g_array_index (added, TactusNote, i), &left, &right);
      if (left < 0 || right > lanes)
        return tactus_outcome_new_refused (_ ("That would put a note outside the lanes"));
    }

  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  TactusPlacingCount count = { 0 };

  outcome->selection =
      tactus_place_notes (tactus_song_find_chart (outcome->song, target->chart_id, NULL),
                          tactus_target_get_timing (target), removed, added, is_block, &count);
  tactus_placing_count_remark (&count, outcome);
  return outcome;
}

TactusOutcome *
tactus_command_replace (const TactusTarget *target, GArray *removed, GArray *added)
{
  return replace (target, removed, added, FALSE);
}

TactusOutcome *
tactus_command_replace_block (const TactusTarget *target, GArray *removed, GArray *added)
{
  return replace (target, removed, added, TRUE);
}

TactusOutcome *
tactus_command_replace_note (const TactusTarget *target, const TactusNote *removed,
                             const TactusNote *added)
{
  g_autoptr (GArray) old_notes = tactus_note_array_new ();
  g_autoptr (GArray) new_notes = tactus_note_array_new ();

  if (removed != NULL)
    tactus_note_array_add (old_notes, removed);
  if (added != NULL)
    tactus_note_array_add (new_notes, added);
  return replace (target, old_notes, new_notes, FALSE);
}

TactusOutcome *
tactus_command_delete (const TactusTarget *target)
{
  g_autoptr (GArray) removed = tactus_note_list_dup_array (target->selection);

  return replace (target, removed, NULL, FALSE);
}
