/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that add, change, move and remove what lies along the song: tempo changes, meter
 * changes, stops, scroll speeds and sections. A command that adds one takes the place of any of its
 * kind at `from`, which is `beat` unless it is set. So the same form also changes and moves one. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/events.h"
#include "model/commands/notation.h"
#include "model/commands/speeds.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

TactusCall *
tactus_call_new_at (TactusSession *session, const char *name, gint64 ticks)
{
  TactusCall *call = tactus_call_new (session, name);

  tactus_call_set_ticks (call, "beat", ticks);
  return call;
}

TactusCall *
tactus_call_new_for_point (TactusSession *session, const TactusTimingPoint *point)
{
  static const char *const names[TACTUS_N_TIMING_KINDS] = { "add-tempo", "add-meter", "add-stop" };
  TactusCall *call = tactus_call_new_at (session, names[point->kind], point->ticks);

  if (point->kind == TACTUS_TIMING_STOP)
    tactus_call_set (call, "delay", g_variant_new_boolean (point->delay));
  return call;
}

static gint64
get_from_ticks (TactusCall *call)
{
  tactus_call_suggest (call, "from", tactus_call_get (call, "beat"));
  return tactus_call_get_ticks (call, "from");
}

/* Words the form for what is at `from`. `remover` is the command that removes that, or NULL. */
static void
prepare_form (TactusCall *call, const char *title, gboolean exists, const char *remover)
{
  call->title = g_strdup (title);
  call->button = exists ? _ ("Apply") : _ ("Add");
  if (call->command->undo_label == NULL)
    call->undo_label = exists ? _ ("Change Timing Point") : _ ("Add Timing Point");
  if (!exists || remover == NULL)
    return;
  call->removal = tactus_call_new (call->session, remover);
  tactus_call_set (call->removal, "beat", tactus_call_get (call, "from"));
}

static TactusOutcome *
refuse_removal (void)
{
  return tactus_outcome_new_refused (_ ("There is nothing of that kind at that position"));
}

/* The timing point of the command's kind at `ticks`, or NULL. A beat can have two stops, one before
 * its notes and one after: the argument `delay_name` picks one, if it is set. */
static const TactusTimingPoint *
find_point (TactusCall *call, gint64 ticks, const char *delay_name)
{
  TactusTimingKind kind = call->command->value;
  guint n_points, n_up_to = tactus_timing_count_points_to (call->timing, kind, ticks);
  const TactusTimingPoint *points = tactus_timing_get_points (call->timing, kind, &n_points);

  for (guint i = n_up_to; i > 0 && points[i - 1].ticks == ticks; i--)
    if (!tactus_call_has (call, delay_name)
        || points[i - 1].delay == tactus_call_get_boolean (call, delay_name))
      return &points[i - 1];
  return NULL;
}

/* The point that the command changes, or else what a new one starts out as. */
static TactusTimingPoint
get_first_values (TactusCall *call, const TactusTimingPoint **old)
{
  *old = find_point (call, get_from_ticks (call), "from-delay");
  return *old != NULL
             ? **old
             : tactus_suggest_point (call->timing, call->command->value, get_from_ticks (call));
}

static void
prepare_tempo (TactusCall *call)
{
  const TactusTimingPoint *old;
  guint n_tempos;

  tactus_call_suggest (call, "bpm", g_variant_new_double (get_first_values (call, &old).bpm));
  tactus_timing_get_points (call->timing, TACTUS_TIMING_TEMPO, &n_tempos);
  prepare_form (call, _ ("Tempo"), old != NULL, n_tempos > 1 ? "remove-tempo" : NULL);
}

static void
prepare_meter (TactusCall *call)
{
  /* Anywhere but at the start of a bar it would cut the bar short, which is seldom meant. */
  TactusBar bar =
      tactus_grid_get_bar_at (call->timing, tactus_session_get_insertion_ticks (call->session));
  const TactusTimingPoint *old;

  tactus_call_suggest (call, "beat",
                       g_variant_new_double (tactus_ticks_to_beats (bar.start_ticks)));

  TactusTimingPoint point = get_first_values (call, &old);

  tactus_call_suggest (call, "meter", g_variant_new_printf ("%d/%d", point.beats, point.unit));
  prepare_form (call, _ ("Meter"), old != NULL, "remove-meter");
}

static void
prepare_stop (TactusCall *call)
{
  const TactusTimingPoint *old;

  if (tactus_call_has (call, "delay"))
    tactus_call_suggest (call, "from-delay", tactus_call_get (call, "delay"));

  TactusTimingPoint point = get_first_values (call, &old);

  tactus_call_suggest (call, "milliseconds",
                       g_variant_new_double ((double)point.duration_us / 1000));
  tactus_call_suggest (call, "delay", g_variant_new_boolean (point.delay));
  tactus_call_suggest (call, "from-delay", g_variant_new_boolean (point.delay));
  /* Translators: a pause of the chart while the music goes on. */
  prepare_form (call, C_ ("timing point", "Stop"), old != NULL, "remove-stop");
  if (call->removal != NULL)
    tactus_call_set (call->removal, "delay", g_variant_new_boolean (point.delay));
}

TactusOutcome *
tactus_call_read_meter (TactusCall *call, int *beats, int *unit)
{
  if (tactus_notation_parse_meter (tactus_call_get_text (call, "meter"), beats, unit)
      && tactus_timing_point_validate (&TACTUS_METER_POINT (0, *beats, *unit), NULL))
    return NULL;
  return tactus_outcome_new_refused (_ ("Enter a meter such as 3/4 or 7/8"));
}

/* A meter change moves no note, so its commands have no parameter `keep`. */
static TactusKeep
get_keep (TactusCall *call)
{
  return tactus_call_has (call, "keep") ? tactus_call_get_choice (call, "keep") : TACTUS_KEEP_BEATS;
}

static TactusOutcome *
put_point (TactusCall *call)
{
  const TactusTimingPoint *old;
  TactusTimingPoint point = get_first_values (call, &old);
  TactusOutcome *refusal = NULL;

  point.ticks = tactus_call_get_ticks (call, "beat");
  if (point.kind == TACTUS_TIMING_TEMPO)
    point.bpm = tactus_call_get_number (call, "bpm");
  else if (point.kind == TACTUS_TIMING_METER)
    refusal = tactus_call_read_meter (call, &point.beats, &point.unit);
  else
    {
      point.duration_us = tactus_us_from_s (tactus_call_get_number (call, "milliseconds") / 1000);
      point.delay = tactus_call_get_boolean (call, "delay");
    }
  return refusal != NULL
             ? refusal
             : tactus_command_replace_point (&call->target, old, &point, get_keep (call));
}

static TactusOutcome *
remove_point (TactusCall *call)
{
  const TactusTimingPoint *old = find_point (call, tactus_call_get_ticks (call, "beat"), "delay");

  return old != NULL ? tactus_command_replace_point (&call->target, old, NULL, get_keep (call))
                     : refuse_removal ();
}

static void
prepare_speed (TactusCall *call)
{
  tactus_call_suggest_scroll_group (call);

  gint64 ticks = get_from_ticks (call);
  const TactusNoteList *speeds =
      tactus_song_get_group_speeds (call->target.song, tactus_target_get_chart (&call->target),
                                    tactus_call_get_text (call, "group"));

  tactus_call_suggest (call, "factor",
                       g_variant_new_double (tactus_speeds_get_factor_at (speeds, ticks)));
  prepare_form (call, C_ ("timing point", "Scroll Speed"),
                tactus_events_find_at (speeds, ticks) != NULL, "remove-speed");
  if (call->removal != NULL)
    tactus_call_set (call->removal, "group", tactus_call_get (call, "group"));
}

static TactusOutcome *
put_speed (TactusCall *call)
{
  TactusOutcome *refusal = tactus_call_use_scroll_group (call);

  if (refusal != NULL)
    return refusal;
  return tactus_command_set_speed (&call->target, get_from_ticks (call),
                                   tactus_call_get_ticks (call, "beat"),
                                   tactus_call_get_number (call, "factor"));
}

static TactusOutcome *
remove_speed (TactusCall *call)
{
  gint64 ticks = tactus_call_get_ticks (call, "beat");
  TactusOutcome *refusal = tactus_call_use_scroll_group (call);

  if (refusal != NULL)
    return refusal;
  return tactus_events_find_at (tactus_target_get_speeds (&call->target), ticks) != NULL
             ? tactus_command_remove_speed (&call->target, ticks)
             : refuse_removal ();
}

/* Sections have their positions in the song's timing, also where the difficulty has its own. */
static void
use_song_timing (TactusCall *call)
{
  call->timing = call->target.song->timing;

  double time_s = tactus_session_get_insertion_s (call->session);
  gint64 ticks = tactus_timing_get_ticks (call->timing, time_s);

  if (tactus_events_find_at (call->target.song->sections, ticks) == NULL)
    ticks = tactus_grid_snap_time (call->timing, time_s,
                                   tactus_session_get_modes (call->session)->snap);

  tactus_call_suggest (call, "beat", g_variant_new_double (tactus_ticks_to_beats (ticks)));
}

static void
prepare_section (TactusCall *call)
{
  use_song_timing (call);

  const TactusEvent *section =
      tactus_events_find_at (call->target.song->sections, get_from_ticks (call));

  if (section != NULL)
    tactus_call_suggest (call, "name", g_variant_new_string (tactus_section_get_name (section)));
  /* Translators: a named part of a song, such as a chorus. */
  prepare_form (call, _ ("Section"), section != NULL, "remove-section");
}

static TactusOutcome *
put_section (TactusCall *call)
{
  return tactus_command_set_section (&call->target, get_from_ticks (call),
                                     tactus_call_get_ticks (call, "beat"),
                                     tactus_call_get_text (call, "name"));
}

static TactusOutcome *
remove_section (TactusCall *call)
{
  gint64 ticks = tactus_call_get_ticks (call, "beat");

  return tactus_events_find_at (call->target.song->sections, ticks) != NULL
             ? tactus_command_set_section (&call->target, ticks, ticks, "")
             : refuse_removal ();
}

#define FROM_PARAMETER \
  { "from", N_ ("Old Position"), TACTUS_FIELD_NUMBER, .notation = TACTUS_FIELD_POSITION }
#define DELAY_PARAMETER(name) { name, N_ ("Notes Here Come After the Pause"), TACTUS_FIELD_BOOLEAN }

static const TactusField tempo_parameters[] = {
  TACTUS_BPM_PARAMETER, TACTUS_BEAT_PARAMETER, FROM_PARAMETER, TACTUS_KEEP_PARAMETER, { NULL },
};
static const TactusField meter_parameters[] = {
  TACTUS_METER_PARAMETER,
  TACTUS_BEAT_PARAMETER,
  FROM_PARAMETER,
  { NULL },
};
static const TactusField stop_parameters[] = {
  { "milliseconds", N_ ("Milliseconds"), TACTUS_FIELD_NUMBER, "500", 0, TACTUS_MAX_TIME_S * 1000,
    3 },
  TACTUS_BEAT_PARAMETER,
  DELAY_PARAMETER ("delay"),
  FROM_PARAMETER,
  DELAY_PARAMETER ("from-delay"),
  TACTUS_KEEP_PARAMETER,
  { NULL },
};
static const TactusField speed_parameters[] = {
  /* Translators: what the scroll speed is multiplied by. */
  { "factor", N_ ("Factor"), TACTUS_FIELD_NUMBER, "1", -TACTUS_MAX_SPEED_FACTOR,
    TACTUS_MAX_SPEED_FACTOR, 4, 0.1 },
  TACTUS_BEAT_PARAMETER,
  FROM_PARAMETER,
  TACTUS_GROUP_PARAMETER,
  { NULL },
};
static const TactusField section_parameters[] = {
  { "name", N_ ("Name"), TACTUS_FIELD_TEXT },
  TACTUS_BEAT_PARAMETER,
  FROM_PARAMETER,
  { NULL },
};

const TactusCommand tactus_point_commands[] = {
  { "add-tempo", N_ ("Tempo Change…"), TACTUS_MENU_TIMING, 0, "<Control>t", .run = put_point,
    .value = TACTUS_TIMING_TEMPO, .prepare = prepare_tempo, .parameters = tempo_parameters,
    .n_asked = 2 },
  { "add-meter", N_ ("Meter Change…"), TACTUS_MENU_TIMING, 0, .run = put_point,
    .value = TACTUS_TIMING_METER, .prepare = prepare_meter, .parameters = meter_parameters,
    .n_asked = 2 },
  /* Translators: adds a pause of the chart while the music goes on. */
  { "add-stop", N_ ("Stop…"), TACTUS_MENU_TIMING, 0, .run = put_point, .value = TACTUS_TIMING_STOP,
    .prepare = prepare_stop, .parameters = stop_parameters, .n_asked = 3 },
  { "add-speed", N_ ("Scroll Speed…"), TACTUS_MENU_TIMING, 0, .run = put_speed,
    .prepare = prepare_speed, .parameters = speed_parameters, .n_asked = 2,
    .flags = TACTUS_COMMAND_PREVIEWS },
  { "name-section", N_ ("Section…"), TACTUS_MENU_TIMING, 0, "<Control>b", .run = put_section,
    .prepare = prepare_section, .parameters = section_parameters, .n_asked = 2,
    .undo_label = N_ ("Name Section") },
  { "remove-tempo", N_ ("Remove Tempo Change"), TACTUS_MENU_TIMING, 0, .run = remove_point,
    .value = TACTUS_TIMING_TEMPO, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER, TACTUS_KEEP_PARAMETER) },
  { "remove-meter", N_ ("Remove Meter Change"), TACTUS_MENU_TIMING, 0, .run = remove_point,
    .value = TACTUS_TIMING_METER, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER) },
  { "remove-stop", N_ ("Remove Stop"), TACTUS_MENU_TIMING, 0, .run = remove_point,
    .value = TACTUS_TIMING_STOP, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER, DELAY_PARAMETER ("delay"),
                                     TACTUS_KEEP_PARAMETER) },
  { "remove-speed", N_ ("Remove Scroll Speed"), TACTUS_MENU_TIMING, 0, .run = remove_speed,
    .prepare = tactus_call_suggest_scroll_group, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER, TACTUS_GROUP_PARAMETER) },
  { "remove-section", N_ ("Remove Section"), TACTUS_MENU_TIMING, 0, .run = remove_section,
    .prepare = use_song_timing, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER) },
  { NULL },
};
