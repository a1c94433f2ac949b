/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/speed-tools.h"

#include "model/commands/select.h"
#include "model/commands/speeds.h"
#include "model/grid.h"
#include "model/play/scroll.h"

#include <glib/gi18n.h>
#include <math.h>

/* osu! keeps times in whole milliseconds, so nothing shorter would last. */
#define JUMP_S 0.001
#define MAX_STEPS 100000

static double
get_time_s (const TactusTarget *target, gint64 ticks)
{
  return tactus_timing_get_time_s (tactus_target_get_timing (target), ticks);
}

/* How long the notes move between two positions. They stand still in a stop. */
static double
get_moving_s (const TactusTarget *target, gint64 from_ticks, gint64 to_ticks)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  guint n_tempos, index = tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, from_ticks);
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  double total_s = 0;

  for (gint64 ticks = from_ticks; ticks < to_ticks; index++)
    {
      gint64 end_ticks = index < n_tempos ? MIN (tempos[index].ticks, to_ticks) : to_ticks;

      total_s +=
          tactus_ticks_to_beats (end_ticks - ticks) * 60 / tactus_timing_get_bpm_at (timing, ticks);
      ticks = end_ticks;
    }
  return total_s;
}

/* The finest step at which the game's files can place a speed. StepMania has 48 rows in a quarter
 * note, and Project Sekai 480 ticks, which are also fine enough for the games that count
 * milliseconds. */
static gint64
get_resolution_ticks (const TactusTarget *target)
{
  const TactusProfile *profile = target->song->profile;
  gboolean has_rows = profile != NULL && profile->built_in_name != NULL
                      && g_str_has_prefix (profile->built_in_name, "stepmania");

  return TACTUS_TICKS_PER_BEAT / (has_rows ? 48 : 480);
}

static double
limit (double factor)
{
  return CLAMP (factor, -TACTUS_MAX_SPEED_FACTOR, TACTUS_MAX_SPEED_FACTOR);
}

static void
add_point (GArray *points, gint64 ticks, double factor)
{
  TactusEvent speed = tactus_speed_new (ticks, limit (factor));

  g_array_append_val (points, speed);
}

/* Divides the speeds of a range by the tempo's factor, which needs a point wherever that changes.
 */
static GArray *
divide_by_tempo (GArray *points, TactusRange range, const TactusTempoScaling *scaling)
{
  g_autoptr (TactusNoteList) speeds = tactus_speeds_new (points);
  g_autoptr (GArray) places = tactus_select_dup_range (scaling->factors, range);
  GArray *divided = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (speed, speeds)
    if (tactus_events_find_at (scaling->factors, speed->ticks) == NULL)
      tactus_note_array_add (places, speed);
  for (guint i = 0; i < places->len; i++)
    {
      gint64 ticks = g_array_index (places, TactusEvent, i).ticks;
      double factor = tactus_tempo_scaling_get_factor (scaling, ticks);

      add_point (divided, ticks,
                 tactus_speeds_get_factor_at (speeds, ticks) / (factor != 0 ? factor : 1));
    }
  return divided;
}

static TactusTempoScaling *
read_scaling (const TactusTarget *target)
{
  return tactus_tempo_scaling_new (target->song, tactus_target_get_chart (target),
                                   target->scroll_group);
}

static TactusOutcome *
put_points (const TactusTarget *target, TactusRange range, GArray *points)
{
  return tactus_command_take_speeds (
      target, tactus_speeds_replace_range (tactus_target_get_speeds (target), range, points));
}

/* `seen` has the speeds that the player should see, starting with one at the range's start. */
static TactusOutcome *
put_seen_speeds (const TactusTarget *target, TactusRange range, GArray *seen)
{
  g_autoptr (TactusTempoScaling) scaling = read_scaling (target);
  g_autoptr (GArray) points =
      scaling->is_included ? g_array_ref (seen) : divide_by_tempo (seen, range, scaling);

  return put_points (target, range, points);
}

/* The positions at which the steps of a range start, and then its end. A step lasts to the next
 * snap line, or for a `division` of 0 to the next note. Returns NULL if there are too many. */
static GArray *
list_steps (const TactusTarget *target, TactusRange range, int division)
{
  const TactusNoteList *notes = tactus_target_get_chart (target)->notes;
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (gint64 ticks = range.start_ticks; ticks < range.end_ticks;)
    {
      guint n_passed = tactus_note_list_count_before (notes, ticks + 1);

      if (steps->len == MAX_STEPS)
        return NULL;
      g_array_append_val (steps, ticks);
      if (division > 0)
        ticks = tactus_grid_next (tactus_target_get_timing (target), ticks, division);
      else
        ticks = n_passed < tactus_note_list_get_length (notes)
                    ? tactus_note_list_get (notes, n_passed)->ticks
                    : range.end_ticks;
    }
  g_array_append_val (steps, range.end_ticks);
  return g_steal_pointer (&steps);
}

static TactusOutcome *
refuse_steps (void)
{
  return tactus_outcome_new_refused (
      _ ("That would take more than 100,000 steps. Use fewer steps or a shorter range."));
}

static double
follow_curve (TactusRampCurve curve, double from_speed, double to_speed, double progress)
{
  const double eased[] = {
    [TACTUS_RAMP_STRAIGHT] = progress,
    [TACTUS_RAMP_EASE_IN] = progress * progress,
    [TACTUS_RAMP_EASE_OUT] = progress * (2 - progress),
    [TACTUS_RAMP_SMOOTH] = progress * progress * (3 - 2 * progress),
  };

  if (curve == TACTUS_RAMP_RATIO)
    return from_speed * pow (to_speed / from_speed, progress);
  return from_speed + (to_speed - from_speed) * eased[curve];
}

TactusOutcome *
tactus_command_ramp_speed (const TactusTarget *target, TactusRange range, double from_speed,
                           double to_speed, TactusRampCurve curve, int division)
{
  g_autoptr (GArray) steps = list_steps (target, range, division);
  g_autoptr (GArray) points = tactus_note_array_new ();

  if (steps == NULL)
    return refuse_steps ();
  if (curve == TACTUS_RAMP_RATIO && !(from_speed > 0 && to_speed > 0))
    return tactus_outcome_new_refused (_ ("An exponential ramp needs two speeds above 0"));

  double start_s = get_time_s (target, range.start_ticks);
  double length_s = get_time_s (target, g_array_index (steps, gint64, steps->len - 2)) - start_s;

  for (guint i = 0; i + 1 < steps->len; i++)
    {
      gint64 ticks = g_array_index (steps, gint64, i);
      double speed = follow_curve (curve, from_speed, to_speed,
                                   i > 0 ? (get_time_s (target, ticks) - start_s) / length_s : 0);

      /* Nobody sees a finer difference, and the numbers stay short in the list and in files. */
      add_point (points, ticks, round (speed * 10000) / 10000);
    }
  return put_seen_speeds (target, range, points);
}

TactusOutcome *
tactus_command_stutter_speed (const TactusTarget *target, TactusRange range,
                              const TactusStutter *stutter)
{
  g_autoptr (GArray) steps = list_steps (target, range, stutter->division);
  gint64 part_ticks = get_resolution_ticks (target);
  g_autoptr (GArray) points = tactus_note_array_new ();

  if (steps == NULL)
    return refuse_steps ();
  for (guint i = 0; i + 1 < steps->len; i++)
    {
      TactusRange step = { g_array_index (steps, gint64, i), g_array_index (steps, gint64, i + 1) };
      gint64 n_parts = (step.end_ticks - step.start_ticks) / part_ticks;

      add_point (points, step.start_ticks, n_parts > 1 ? stutter->first_speed : stutter->average);
      if (n_parts < 2)
        continue;

      gint64 n_first = llround ((double)n_parts * stutter->share);
      gint64 split_ticks = step.start_ticks + CLAMP (n_first, 1, n_parts - 1) * part_ticks;
      double first_s = get_moving_s (target, step.start_ticks, split_ticks);
      double second_s = get_moving_s (target, split_ticks, step.end_ticks);

      add_point (points, split_ticks,
                 stutter->average + (stutter->average - stutter->first_speed) * first_s / second_s);
    }
  return put_seen_speeds (target, range, points);
}

TactusOutcome *
tactus_command_teleport_speed (const TactusTarget *target, TactusRange range, double share,
                               gboolean is_at_end)
{
  double length_s = get_moving_s (target, range.start_ticks, range.end_ticks);
  double bpm = tactus_timing_get_bpm_at (tactus_target_get_timing (target),
                                         is_at_end ? range.end_ticks - 1 : range.start_ticks);
  gint64 part_ticks = get_resolution_ticks (target);
  gint64 jump_ticks = (tactus_ticks_from_beats (JUMP_S * bpm / 60) / part_ticks + 1) * part_ticks;

  if (jump_ticks >= range.end_ticks - range.start_ticks)
    return tactus_outcome_new_refused (_ ("The range is too short for a teleport"));

  g_autoptr (GArray) points = tactus_note_array_new ();
  gint64 split_ticks = is_at_end ? range.end_ticks - jump_ticks : range.start_ticks + jump_ticks;
  double first_share = is_at_end ? 1 - share : share;

  add_point (points, range.start_ticks,
             first_share * length_s / get_moving_s (target, range.start_ticks, split_ticks));
  add_point (points, split_ticks,
             (1 - first_share) * length_s / get_moving_s (target, split_ticks, range.end_ticks));
  return put_seen_speeds (target, range, points);
}

TactusOutcome *
tactus_command_cancel_tempo_speed (const TactusTarget *target, TactusRange range,
                                   gboolean keeps_speeds)
{
  g_autoptr (TactusTempoScaling) scaling = read_scaling (target);
  g_autoptr (GArray) speeds =
      keeps_speeds ? tactus_speeds_dup_range (tactus_target_get_speeds (target), range)
                   : tactus_note_array_new ();

  if (!keeps_speeds)
    {
      add_point (speeds, range.start_ticks, 1);
      return put_seen_speeds (target, range, speeds);
    }

  g_autoptr (GArray) divided = divide_by_tempo (speeds, range, scaling);

  return put_points (target, range, divided);
}

static GArray *
multiply (GArray *speeds, double factor)
{
  for (guint i = 0; i < speeds->len; i++)
    {
      TactusEvent *speed = &g_array_index (speeds, TactusEvent, i);

      tactus_speed_set_factor (speed, limit (tactus_speed_get_factor (speed) * factor));
    }
  return speeds;
}

TactusOutcome *
tactus_command_scale_speeds (const TactusTarget *target, const TactusNoteList *speeds,
                             double factor)
{
  g_autoptr (GArray) scaled = multiply (tactus_note_list_dup_array (speeds), factor);

  return tactus_command_replace_speeds (target, speeds, scaled);
}

TactusOutcome *
tactus_command_scale_speed_range (const TactusTarget *target, TactusRange range, double factor)
{
  g_autoptr (GArray) scaled =
      multiply (tactus_speeds_dup_range (tactus_target_get_speeds (target), range), factor);

  return put_points (target, range, scaled);
}
