/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that correct the offset, the tempo or the meter that the song already has. */
#include "config.h"

#include <glib/gi18n.h>

#include "analysis/sync/onset-commands.h"
#include "analysis/sync/regrid.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

const TactusFieldChoice tactus_keep_choices[] = {
  /* Translators: when the timing changes, notes stay on their beats and move with the grid. */
  { "beats", NC_ ("timing change", "Keep Beats"), "timing change" },
  /* Translators: when the timing changes, notes stay at their times in the audio. */
  { "times", NC_ ("timing change", "Keep Times"), "timing change" },
  { NULL },
};

static TactusKeep
get_keep (TactusCall *call)
{
  return tactus_call_get_choice (call, "keep");
}

static TactusOutcome *
nudge_offset (TactusCall *call)
{
  return tactus_command_set_offset (&call->target,
                                    tactus_timing_get_offset_us (call->timing)
                                        + (gint64)call->command->value * 1000,
                                    get_keep (call));
}

static void
suggest_offset (TactusCall *call)
{
  tactus_call_suggest (
      call, "milliseconds",
      g_variant_new_double ((double)tactus_timing_get_offset_us (call->timing) / 1000));
}

static TactusOutcome *
set_offset (TactusCall *call)
{
  return tactus_command_set_offset (
      &call->target, tactus_us_from_s (tactus_call_get_number (call, "milliseconds") / 1000),
      get_keep (call));
}

/* The playhead is not snapped, as that could pass a tempo change. Before beat 0 it counts as 0. */
static gint64
get_beat_ticks (TactusCall *call)
{
  gint64 ticks = MAX (tactus_session_get_playhead_ticks (call->session), 0);

  tactus_call_suggest (call, "beat", g_variant_new_double (tactus_ticks_to_beats (ticks)));
  return tactus_call_get_ticks (call, "beat");
}

static void
suggest_bpm (TactusCall *call)
{
  tactus_call_suggest (
      call, "bpm",
      g_variant_new_double (tactus_timing_get_bpm_at (call->timing, get_beat_ticks (call))));
}

static TactusOutcome *
set_bpm (TactusCall *call)
{
  return tactus_command_set_bpm (&call->target, get_beat_ticks (call),
                                 tactus_call_get_number (call, "bpm"), get_keep (call));
}

static void
suggest_meter (TactusCall *call)
{
  TactusBar bar = tactus_grid_get_bar_at (call->timing, get_beat_ticks (call));

  tactus_call_suggest (call, "meter", g_variant_new_printf ("%d/%d", bar.beats, bar.unit));
}

static TactusOutcome *
set_meter (TactusCall *call)
{
  int beats, unit;
  TactusOutcome *refusal = tactus_call_read_meter (call, &beats, &unit);

  return refusal != NULL
             ? refusal
             : tactus_command_set_meter (&call->target, get_beat_ticks (call), beats, unit);
}

static gboolean
has_tapped_tempo (gpointer session, int value)
{
  return tactus_tap_tempo_get_likely_bpm (tactus_session_get_taps (session)) > 0;
}

static TactusOutcome *
use_tapped_tempo (TactusCall *call)
{
  double bpm = tactus_tap_tempo_get_likely_bpm (tactus_session_get_taps (call->session));

  tactus_session_clear_taps (call->session);
  return tactus_command_set_bpm (&call->target,
                                 MAX (tactus_session_get_playhead_ticks (call->session), 0), bpm,
                                 tactus_session_get_keep (call->session));
}

/* The notes stay where they sound, since this only counts the same music in another way. */
static TactusOutcome *
regrid (TactusCall *call)
{
  g_autoptr (TactusTiming) timing = tactus_command_regrid (call->command, call->timing);

  if (timing == NULL)
    return tactus_outcome_new_refused (_ ("That timing does not fit this song"));
  return tactus_command_set_timing (&call->target, timing, TACTUS_KEEP_TIMES);
}

/* The values of the commands that scale the tempo. Those that shift the grid have a number of half
 * beats. */
enum
{
  HALVE_TEMPO = 100,
  DOUBLE_TEMPO,
  TWO_THIRDS_TEMPO,
  THREE_HALVES_TEMPO,
};

TactusTiming *
tactus_command_regrid (const TactusCommand *command, const TactusTiming *timing)
{
  static const double factors[] = { 0.5, 2, 2.0 / 3, 1.5 };

  if (command->run != regrid)
    return NULL;
  if (command->value >= HALVE_TEMPO)
    return tactus_regrid_scale (timing, factors[command->value - HALVE_TEMPO]);
  return tactus_regrid_shift (timing, command->value * TACTUS_TICKS_PER_BEAT / 2);
}

static gboolean
has_onsets (gpointer session, int value)
{
  return tactus_session_get_onsets (session) != NULL;
}

/* The playhead goes with the line, so that the user sees where it has landed. */
static TactusOutcome *
pin_to_onset (TactusCall *call)
{
  gint64 ticks = tactus_call_get_ticks (call, "beat");
  TactusOutcome *outcome = tactus_command_pin_to_onset (
      &call->target, tactus_session_get_onsets (call->session), ticks, get_keep (call));

  if (outcome->song != NULL)
    tactus_session_seek (call->session,
                         tactus_timing_get_time_s (tactus_target_get_timing (&(TactusTarget){
                                                       outcome->song, call->target.chart_id }),
                                                   ticks));
  return outcome;
}

static const TactusField offset_parameters[] = {
  /* Translators: the time of the first beat in the audio. */
  { "milliseconds", N_ ("Offset"), TACTUS_FIELD_NUMBER, "0", -TACTUS_MAX_TIME_S * 1000,
    TACTUS_MAX_TIME_S * 1000, 3,
    /* Translators: the unit: milliseconds. */
    .unit = NC_ ("unit", "ms") },
  TACTUS_KEEP_PARAMETER,
  { NULL },
};

#define NUDGE_OFFSET(name, label, key, delta_ms)             \
  { name,                                                    \
    label,                                                   \
    TACTUS_MENU_TIMING,                                      \
    1,                                                       \
    key,                                                     \
    .run = nudge_offset,                                     \
    .value = (delta_ms),                                     \
    .parameters = TACTUS_PARAMETERS (TACTUS_KEEP_PARAMETER), \
    .flags = TACTUS_COMMAND_PHYSICAL,                        \
    .undo_label = N_ ("Change Offset") }
#define REGRID(name, label, how, undo) \
  { name,                              \
    label,                             \
    TACTUS_MENU_TIMING,                \
    -1,                                \
    .run = regrid,                     \
    .value = (how),                    \
    .flags = TACTUS_COMMAND_UNLISTED,  \
    .undo_label = (undo) }

const TactusCommand tactus_tempo_commands[] = {
  NUDGE_OFFSET ("offset-earlier-10", N_ ("Offset 10 ms Earlier"), "<Shift>comma", -10),
  NUDGE_OFFSET ("offset-earlier", N_ ("Offset 1 ms Earlier"), "comma", -1),
  NUDGE_OFFSET ("offset-later", N_ ("Offset 1 ms Later"), "period", 1),
  NUDGE_OFFSET ("offset-later-10", N_ ("Offset 10 ms Later"), "<Shift>period", 10),
  { "set-offset", N_ ("Change Offset"), TACTUS_MENU_TIMING, 1, .run = set_offset,
    .prepare = suggest_offset, .parameters = offset_parameters, .n_asked = 1,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "set-bpm", N_ ("Change Tempo"), TACTUS_MENU_TIMING, 1, .run = set_bpm, .prepare = suggest_bpm,
    .n_asked = 1, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters =
        TACTUS_PARAMETERS (TACTUS_BPM_PARAMETER, TACTUS_BEAT_PARAMETER, TACTUS_KEEP_PARAMETER) },
  { "set-meter", N_ ("Change Meter"), TACTUS_MENU_TIMING, 1, .run = set_meter,
    .prepare = suggest_meter, .n_asked = 1, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (TACTUS_METER_PARAMETER, TACTUS_BEAT_PARAMETER) },
  { "use-tapped-tempo", N_ ("Use Tapped Tempo"), TACTUS_MENU_TIMING, 2, "<Shift>t",
    .run = use_tapped_tempo, .is_enabled = has_tapped_tempo, .flags = TACTUS_COMMAND_PHYSICAL,
    .undo_label = N_ ("Change Tempo") },
  REGRID ("double-tempo", N_ ("Double Tempo"), DOUBLE_TEMPO, NULL),
  REGRID ("halve-tempo", N_ ("Halve Tempo"), HALVE_TEMPO, NULL),
  REGRID ("two-thirds-tempo", N_ ("Two Thirds of the Tempo"), TWO_THIRDS_TEMPO, NULL),
  REGRID ("three-halves-tempo", N_ ("Three Halves of the Tempo"), THREE_HALVES_TEMPO, NULL),
  REGRID ("grid-beat-earlier", N_ ("Grid a Beat Earlier"), -2, N_ ("Shift Grid")),
  REGRID ("grid-half-beat-earlier", N_ ("Grid Half a Beat Earlier"), -1, N_ ("Shift Grid")),
  REGRID ("grid-half-beat-later", N_ ("Grid Half a Beat Later"), 1, N_ ("Shift Grid")),
  REGRID ("grid-beat-later", N_ ("Grid a Beat Later"), 2, N_ ("Shift Grid")),
  /* Translators: puts a tempo point on the grid line at the playhead, and moves it to a sound. */
  { "pin-to-onset", N_ ("Pin Line to Onset"), TACTUS_MENU_TIMING, 8, .run = pin_to_onset,
    .is_enabled = has_onsets, .flags = TACTUS_COMMAND_NEEDS_ONSETS,
    .parameters = TACTUS_PARAMETERS (TACTUS_BEAT_PARAMETER, TACTUS_KEEP_PARAMETER) },
  { NULL },
};
