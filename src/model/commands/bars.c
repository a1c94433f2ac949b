/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/bars.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/commands/speeds.h"
#include "model/grid.h"

#include <glib/gi18n.h>

/* What lies from `start_ticks` up to `end_ticks` is cut out, and what follows resumes at
 * `resume_ticks`. An insertion cuts out nothing. */
typedef struct
{
  gint64 start_ticks, end_ticks, resume_ticks;
} Splice;

static gboolean
is_cut_out (const Splice *splice, gint64 ticks)
{
  return ticks >= splice->start_ticks && ticks < splice->end_ticks;
}

static gint64
splice_ticks (gint64 ticks, gconstpointer data)
{
  const Splice *splice = data;

  if (ticks < splice->start_ticks)
    return ticks;
  return MAX (ticks - splice->end_ticks, 0) + splice->resume_ticks;
}

/* As splice_ticks(), but what lies exactly on the first bar line stays there. So a long note that
 * ends on that line does not grow through the new bars. */
static gint64
splice_tail_ticks (gint64 ticks, gconstpointer data)
{
  return ticks == ((const Splice *)data)->start_ticks ? ticks : splice_ticks (ticks, data);
}

/* Returns how many notes were cut out. */
static guint
splice_notes (TactusChart *chart, const TactusTiming *timing, const Splice *splice,
              TactusPlacingCount *count)
{
  TactusNoteIter iter =
      tactus_note_list_iterate_range (chart->notes, splice->start_ticks, G_MAXINT64);
  g_autoptr (GArray) crossing = tactus_note_array_new ();
  g_autoptr (GArray) reshaped = tactus_note_array_new ();
  g_autoptr (GArray) later = tactus_note_array_new ();
  g_autoptr (GArray) shifted = tactus_note_array_new ();

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      g_auto (TactusNote) copy = tactus_note_copy (note);
      gboolean crosses = note->ticks < splice->start_ticks;

      tactus_note_array_add (crosses ? crossing : later, note);
      if (crosses)
        tactus_note_reshape_ticks (&copy, splice_tail_ticks, splice);
      else
        copy.ticks = splice_ticks (copy.ticks, splice);
      if (!is_cut_out (splice, note->ticks))
        tactus_note_array_add (crosses ? reshaped : shifted, &copy);
    }
  tactus_chart_take_notes (chart, tactus_note_list_apply (chart->notes, crossing, reshaped));
  /* A hold that now ends where the bars were cut may run into a note that has moved up to that
   * place. */
  tactus_chart_take_notes (chart, tactus_note_list_apply (chart->notes, later, NULL));
  tactus_note_list_unref (tactus_place_notes (chart, timing, NULL, shifted, TRUE, count));
  return later->len - shifted->len;
}

/* A tempo or meter that was set in the bars cut out still holds after them. New bars take
 * the tempo and meter of the bar that they push away. */
static TactusTiming *
splice_timing (const TactusTiming *timing, const Splice *splice, GError **error)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  guint n_kept = 0;

  for (guint i = 0; i < points->len; i++)
    {
      TactusTimingPoint point = g_array_index (points, TactusTimingPoint, i);
      gboolean is_stop = point.kind == TACTUS_TIMING_STOP;

      if (is_stop && is_cut_out (splice, point.ticks))
        continue;
      point.ticks = (is_stop ? splice_ticks : splice_tail_ticks) (point.ticks, splice);
      g_array_index (points, TactusTimingPoint, n_kept++) = point;
    }
  return tactus_timing_new (tactus_timing_get_offset_us (timing),
                            (const TactusTimingPoint *)points->data, n_kept,
                            tactus_timing_get_properties (timing), error);
}

/* Events that lie wholly in the bars cut out are removed. A section or a long event that starts in
 * them and goes on after them now starts where the cut was made. */
static TactusNoteList *
splice_events (const TactusNoteList *events, TactusTrack track, const Splice *splice)
{
  g_autoptr (GArray) kept = tactus_note_array_new ();
  guint n_events = tactus_note_list_get_length (events);

  /* Like a tempo, a speed that was set in the bars cut out still holds after them. */
  if (track == TACTUS_TRACK_SPEEDS)
    return tactus_events_reshape_ticks (events, track, splice_tail_ticks, splice);
  for (guint i = 0; i < n_events; i++)
    {
      g_auto (TactusNote) event = tactus_note_copy (tactus_note_list_get (events, i));
      gint64 end_ticks = tactus_note_get_end_ticks (&event);

      if (track == TACTUS_TRACK_SECTIONS)
        end_ticks = i + 1 < n_events ? tactus_note_list_get (events, i + 1)->ticks : G_MAXINT64;
      if (is_cut_out (splice, event.ticks) && end_ticks <= splice->end_ticks)
        continue;
      tactus_note_reshape_ticks (
          &event, event.ticks < splice->start_ticks ? splice_tail_ticks : splice_ticks, splice);
      tactus_note_array_add (kept, &event);
    }
  return tactus_note_list_new (kept);
}

static TactusOutcome *
splice_song (const TactusTarget *target, const Splice *splice, TactusScope scope)
{
  g_autoptr (TactusSong) song = tactus_song_copy (target->song);
  TactusChart *current = tactus_song_find_chart (song, target->chart_id, NULL);

  TactusPlacingCount count = { 0 };
  guint n_removed = 0;

  if (scope == TACTUS_SCOPE_SONG)
    {
      g_autoptr (GError) error = NULL;
      TactusTiming *timing = splice_timing (tactus_target_get_timing (target), splice, &error);

      if (timing == NULL)
        return tactus_outcome_new_refused ("%s", error->message);
      if (current->timing == NULL)
        tactus_song_take_timing (song, timing);
      else
        tactus_chart_take_timing (current, timing);
    }
  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      gboolean moves = scope == TACTUS_SCOPE_SONG
                           ? tactus_target_shares_timing (target, &slot)
                           : slot.chart == current && slot.track == TACTUS_TRACK_NOTES;

      if (moves && slot.track == TACTUS_TRACK_NOTES)
        n_removed +=
            splice_notes (slot.chart, tactus_song_get_timing (song, slot.chart), splice, &count);
      else if (moves && *slot.list != NULL)
        tactus_note_list_replace (slot.list, splice_events (*slot.list, slot.track, splice));
    }

  TactusOutcome *outcome = tactus_outcome_new (g_steal_pointer (&song));

  outcome->selection = tactus_note_list_new (NULL);
  if (n_removed > 0)
    tactus_outcome_remark (outcome,
                           /* Translators: %u is a number of notes. */
                           ngettext ("%u note was removed with the bars",
                                     "%u notes were removed with the bars", n_removed),
                           n_removed);
  tactus_placing_count_remark (&count, outcome);
  return outcome;
}

TactusOutcome *
tactus_command_insert_bars (const TactusTarget *target, gint64 ticks, int n_bars, TactusScope scope)
{
  TactusBar bar = tactus_grid_get_bar_at (tactus_target_get_timing (target), ticks);
  Splice splice = { bar.start_ticks, bar.start_ticks,
                    bar.start_ticks + bar.beat_ticks * bar.beats * n_bars };

  return splice_song (target, &splice, scope);
}

TactusOutcome *
tactus_command_remove_bars (const TactusTarget *target, gint64 ticks, int n_bars, TactusScope scope)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  TactusBar bar = tactus_grid_get_bar_at (timing, ticks);
  Splice splice = { bar.start_ticks, tactus_grid_get_bar (timing, bar.number + n_bars).start_ticks,
                    bar.start_ticks };

  return splice_song (target, &splice, scope);
}

static TactusOutcome *
splice_chart (const TactusTarget *target, const Splice *splice)
{
  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  TactusSong *song = outcome->song;
  TactusChart *chart = tactus_song_find_chart (song, target->chart_id, NULL);
  gboolean moves_song_speeds =
      chart->speeds == NULL
      && tactus_note_list_count_before (song->speeds, splice->start_ticks + 1)
             < tactus_note_list_get_length (song->speeds);
  TactusPlacingCount count = { 0 };

  if (moves_song_speeds && tactus_song_shares_speeds (song, chart))
    {
      chart->speeds = tactus_note_list_ref (song->speeds);
      tactus_outcome_remark (outcome, _ ("This difficulty now has its own scroll speeds"));
    }
  else if (moves_song_speeds)
    tactus_note_list_replace (&song->speeds,
                              splice_events (song->speeds, TACTUS_TRACK_SPEEDS, splice));
  splice_notes (chart, tactus_target_get_timing (target), splice, &count);
  TACTUS_FOR_EACH_TRACK (slot, song)
    if (slot.chart == chart && slot.track != TACTUS_TRACK_NOTES && *slot.list != NULL)
      tactus_note_list_replace (slot.list, splice_events (*slot.list, slot.track, splice));
  tactus_placing_count_remark (&count, outcome);
  return outcome;
}

TactusOutcome *
tactus_command_insert_range (const TactusTarget *target, TactusRange range)
{
  return splice_chart (target, &(Splice){ range.start_ticks, range.start_ticks, range.end_ticks });
}

TactusOutcome *
tactus_command_remove_range (const TactusTarget *target, TactusRange range)
{
  return splice_chart (target, &(Splice){ range.start_ticks, range.end_ticks, range.start_ticks });
}
