/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that shape scroll speeds over a stretch of time. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/select.h"
#include "model/commands/speed-tools.h"
#include "model/commands/speeds.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

void
tactus_call_suggest_scroll_group (TactusCall *call)
{
  const char *shown = tactus_session_get_speed_graph (call->session)->group;

  tactus_call_suggest (call, "group", g_variant_new_string (shown != NULL ? shown : ""));
}

TactusOutcome *
tactus_call_use_scroll_group (TactusCall *call)
{
  const char *name = tactus_call_get_text (call, "group");

  call->target.scroll_group = *name != '\0' ? name : NULL;
  if (*name == '\0'
      || tactus_scroll_groups_find (tactus_target_get_chart (&call->target)->scroll_groups, name,
                                    NULL)
             != NULL)
    return NULL;
  /* Translators: %s is the name that was entered. */
  return tactus_outcome_new_refused (_ ("This difficulty has no scroll group “%s”"), name);
}

static void
prepare_tool (TactusCall *call)
{
  int snap = tactus_session_get_modes (call->session)->snap;

  tactus_call_suggest_scroll_group (call);

  if (tactus_fields_find (call->command->parameters, "steps") != NULL)
    tactus_call_suggest (call, "steps", g_variant_new_int64 (snap > 0 ? snap : 4));
}

enum
{
  RAMP,
  STUTTER,
  TELEPORT,
  CANCEL_TEMPO,
};

/* With nothing selected, tempo changes are cancelled from the first note to the last. */
static TactusRange
get_span (TactusCall *call)
{
  const TactusNoteSummary *notes =
      tactus_note_list_get_summary (tactus_target_get_chart (&call->target)->notes);

  if (tactus_session_has_span (call->session, 0))
    return tactus_session_get_span (call->session);
  return (TactusRange){ MIN (notes->start_ticks, 0), MAX (notes->end_ticks, 0) + 1 };
}

static TactusOutcome *
run_tool (TactusCall *call)
{
  TactusOutcome *refusal = tactus_call_use_scroll_group (call);
  const TactusTarget *target = &call->target;
  TactusRange span = get_span (call);

  if (refusal != NULL)
    return refusal;
  switch (call->command->value)
    {
    case RAMP:
      return tactus_command_ramp_speed (
          target, span, tactus_call_get_number (call, "from"), tactus_call_get_number (call, "to"),
          tactus_call_get_choice (call, "curve"), tactus_call_get_integer (call, "steps"));
    case STUTTER:
      return tactus_command_stutter_speed (
          target, span,
          &(TactusStutter){ tactus_call_get_number (call, "speed"),
                            tactus_call_get_number (call, "percent") / 100,
                            tactus_call_get_number (call, "average"),
                            tactus_call_get_boolean (call, "per-note")
                                ? 0
                                : tactus_call_get_integer (call, "steps") });
    case TELEPORT:
      return tactus_command_teleport_speed (target, span,
                                            tactus_call_get_number (call, "percent") / 100,
                                            tactus_call_get_boolean (call, "at-end"));
    default:
      return tactus_command_cancel_tempo_speed (target, span,
                                                tactus_call_get_boolean (call, "keep-speeds"));
    }
}

static gboolean
has_speeds_or_range (gpointer session, int value)
{
  return tactus_session_has_range (session, 0)
         || tactus_note_list_get_length (tactus_session_get_speed_graph (session)->selection) > 0;
}

static TactusOutcome *
scale_speeds (TactusCall *call)
{
  TactusOutcome *refusal = tactus_call_use_scroll_group (call);
  TactusRange range = tactus_session_get_range (call->session);
  const TactusSpeedGraph *graph = tactus_session_get_speed_graph (call->session);

  if (refusal != NULL)
    return refusal;
  if (tactus_range_is_empty (range))
    {
      call->target.scroll_group = graph->group;
      return tactus_command_scale_speeds (&call->target, graph->selection,
                                          tactus_call_get_number (call, "factor"));
    }
  return tactus_command_scale_speed_range (&call->target, range,
                                           tactus_call_get_number (call, "factor"));
}

static TactusOutcome *
select_speeds (TactusCall *call)
{
  const TactusNoteList *all = tactus_target_get_speeds (&call->target);
  g_autoptr (TactusNoteList) speeds =
      tactus_session_has_range (call->session, 0)
          ? tactus_select_range (all, tactus_session_get_range (call->session))
          : tactus_note_list_ref (all);

  tactus_session_set_speed_selection (call->session, speeds);
  return NULL;
}

static gboolean
has_speeds (gpointer session, int value)
{
  return tactus_note_list_get_length (tactus_session_get_speed_graph (session)->speeds) > 0;
}

/* The first few of these lists are asked for, and `group` never is: the graph shows which it is. */
#define SPEED(name, label, initial)                                                               \
  { name, label, TACTUS_FIELD_NUMBER, initial, -TACTUS_MAX_SPEED_FACTOR, TACTUS_MAX_SPEED_FACTOR, \
    4,    0.1 }
#define STEPS \
  { "steps", N_ ("Steps per Quarter Note"), TACTUS_FIELD_INTEGER, "4", 1, TACTUS_MAX_DIVISION }

/* In the order of TactusRampCurve. */
static const TactusFieldChoice curves[] = {
  { "linear", NC_ ("speed ramp", "Linear"), "speed ramp" },
  { "ease-in", NC_ ("speed ramp", "Slow Start"), "speed ramp" },
  { "ease-out", NC_ ("speed ramp", "Slow End"), "speed ramp" },
  { "ease-in-out", NC_ ("speed ramp", "Slow Start and End"), "speed ramp" },
  { "exponential", NC_ ("speed ramp", "Exponential"), "speed ramp" },
  { NULL },
};
static const TactusField ramp_parameters[] = {
  SPEED ("from", N_ ("First Speed"), "1"),
  SPEED ("to", N_ ("Last Speed"), "2"),
  { "curve", N_ ("Curve"), TACTUS_FIELD_CHOICE, .choices = curves },
  STEPS,
  TACTUS_GROUP_PARAMETER,
  { NULL },
};
static const TactusField stutter_parameters[] = {
  SPEED ("speed", N_ ("First Speed"), "1.5"),
  /* Translators: how much of each step of a stutter has the first speed. */
  { "percent", N_ ("Percent of Each Step"), TACTUS_FIELD_NUMBER, "50", 1, 99, 1, 5 },
  SPEED ("average", N_ ("Average Speed"), "1"),
  STEPS,
  { "per-note", N_ ("Step From Note to Note"), TACTUS_FIELD_BOOLEAN },
  TACTUS_GROUP_PARAMETER,
  { NULL },
};
static const TactusField teleport_parameters[] = {
  { "percent", N_ ("Percent of the Way to Jump"), TACTUS_FIELD_NUMBER, "100", -10000, 10000, 1,
    10 },
  { "at-end", N_ ("Jump at the End"), TACTUS_FIELD_BOOLEAN },
  TACTUS_GROUP_PARAMETER,
  { NULL },
};
static const TactusField cancel_parameters[] = {
  { "keep-speeds", N_ ("Keep Other Speed Changes"), TACTUS_FIELD_BOOLEAN },
  TACTUS_GROUP_PARAMETER,
  { NULL },
};
static const TactusField scale_parameters[] = {
  SPEED ("factor", N_ ("Factor"), "2"),
  TACTUS_GROUP_PARAMETER,
  { NULL },
};

#define TOOL(tool, list)                                                           \
  .run = run_tool, .value = (tool), .prepare = prepare_tool, .parameters = (list), \
  .n_asked = G_N_ELEMENTS (list) - 2, .flags = TACTUS_COMMAND_PREVIEWS

const TactusCommand tactus_speed_commands[] = {
  { "ramp-speed", N_ ("Speed Ramp…"), TACTUS_MENU_SPEED, 0, "<Alt>r", TOOL (RAMP, ramp_parameters),
    .is_enabled = tactus_session_has_span,
    /* Translators: a scroll speed that rises or falls gradually. */
    .undo_label = N_ ("Speed Ramp") },
  { "stutter-speed", N_ ("Stutter…"), TACTUS_MENU_SPEED, 0, "<Alt>s",
    TOOL (STUTTER, stutter_parameters), .is_enabled = tactus_session_has_span,
    /* Translators: a scroll speed that is fast and slow in turn. */
    .undo_label = N_ ("Stutter") },
  { "teleport-speed", N_ ("Teleport…"), TACTUS_MENU_SPEED, 0, "<Alt>t",
    TOOL (TELEPORT, teleport_parameters), .is_enabled = tactus_session_has_span,
    /* Translators: a moment of a scroll speed so high that the notes jump. */
    .undo_label = N_ ("Teleport") },
  { "cancel-tempo-speed", N_ ("Cancel Out Tempo Changes…"), TACTUS_MENU_SPEED, 0,
    TOOL (CANCEL_TEMPO, cancel_parameters),
    /* Translators: makes the notes scroll evenly in a game that scrolls faster at a higher tempo.
     */
    .undo_label = N_ ("Cancel Out Tempo Changes") },
  { "scale-speeds", N_ ("Multiply Speeds…"), TACTUS_MENU_SPEED, 0, .run = scale_speeds,
    .is_enabled = has_speeds_or_range, .prepare = prepare_tool, .parameters = scale_parameters,
    .n_asked = 1, .flags = TACTUS_COMMAND_PREVIEWS, .undo_label = N_ ("Multiply Speeds") },
  { "select-speeds", N_ ("Select Scroll Speeds"), TACTUS_MENU_SPEED, 1, .run = select_speeds,
    .is_enabled = has_speeds },
  { NULL },
};
