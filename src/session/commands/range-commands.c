/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that select a stretch of time, and that open or close one. The clipboard's commands
 * copy, repeat and clear it. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/bars.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

/* Until its other end is set, a range reaches to the nearest bar line. */
static TactusOutcome *
set_range_end (TactusCall *call)
{
  gint64 ticks = tactus_call_get_ticks (call, "beat");
  TactusRange range = tactus_session_get_range (call->session);
  gboolean is_end = call->command->value, is_new = tactus_range_is_empty (range);

  if (is_end)
    range = (TactusRange){ is_new || range.start_ticks >= ticks
                               ? tactus_grid_get_bar_at (call->timing, ticks - 1).start_ticks
                               : range.start_ticks,
                           ticks };
  else
    range = (TactusRange){ ticks, is_new || range.end_ticks <= ticks
                                      ? tactus_grid_get_bar_at (call->timing, ticks).end_ticks
                                      : range.end_ticks };
  tactus_session_set_range (call->session, range);
  return NULL;
}

static void
prepare_select (TactusCall *call)
{
  TactusRange range = tactus_session_get_span (call->session);

  if (tactus_range_is_empty (range))
    {
      TactusBar bar =
          tactus_grid_get_bar_at (call->timing, tactus_session_get_insertion_ticks (call->session));

      range = (TactusRange){ bar.start_ticks, bar.end_ticks };
    }
  tactus_call_suggest (call, "from",
                       g_variant_new_double (tactus_ticks_to_beats (range.start_ticks)));
  tactus_call_suggest (call, "to", g_variant_new_double (tactus_ticks_to_beats (range.end_ticks)));
  call->button = C_ ("menu", "Select");
}

static TactusOutcome *
select_range (TactusCall *call)
{
  TactusRange range = { tactus_call_get_ticks (call, "from"), tactus_call_get_ticks (call, "to") };

  if (tactus_range_is_empty (range))
    return tactus_outcome_new_refused (_ ("The range must end after it starts"));
  tactus_session_set_range (call->session, range);
  return NULL;
}

static TactusOutcome *
splice_range (TactusCall *call)
{
  return (call->command->value ? tactus_command_insert_range : tactus_command_remove_range) (
      &call->target, tactus_session_get_range (call->session));
}

static const TactusField beat_parameter[] = { TACTUS_BEAT_PARAMETER, { NULL } };
static const TactusField range_parameters[] = {
  { "from", NC_ ("range", "Start"), TACTUS_FIELD_NUMBER, .notation = TACTUS_FIELD_POSITION,
    .context = "range" },
  { "to", NC_ ("range", "End"), TACTUS_FIELD_NUMBER, .notation = TACTUS_FIELD_POSITION,
    .context = "range" },
  { NULL },
};

const TactusCommand tactus_range_commands[] = {
  /* Translators: a range is a selected stretch of time. */
  { "range-start", N_ ("Start Range Here"), TACTUS_MENU_SELECT, -1, "i", .run = set_range_end,
    .value = FALSE, .parameters = beat_parameter },
  { "range-end", N_ ("End Range Here"), TACTUS_MENU_SELECT, -1, "o", .run = set_range_end,
    .value = TRUE, .parameters = beat_parameter },
  { "select-range", N_ ("Select Range…"), TACTUS_MENU_SELECT, -1, .run = select_range,
    .prepare = prepare_select, .parameters = range_parameters, .n_asked = 2,
    .undo_label = N_ ("Select Range") },
  { "insert-range", N_ ("Insert Empty Range"), TACTUS_MENU_TRANSFORM, 3, .run = splice_range,
    .value = TRUE, .is_enabled = tactus_session_has_range },
  { "remove-range", N_ ("Remove Range and Close the Gap"), TACTUS_MENU_TRANSFORM, 3,
    .run = splice_range, .value = FALSE, .is_enabled = tactus_session_has_range },
  { NULL },
};
