/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that add, remove and reorder difficulties, and change the one that is shown. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/difficulties.h"
#include "model/commands/lanes.h"
#include "model/commands/speeds.h"
#include "model/level-estimate.h"
#include "session/commands/command-tables.h"

static const TactusChart *
get_chart (const TactusCall *call)
{
  return tactus_target_get_chart (&call->target);
}

/* An outcome with a copy of the song, whose `chart` the caller then changes. */
static TactusOutcome *
new_draft (const TactusCall *call, TactusChart **chart)
{
  TactusSong *song = tactus_song_copy (call->target.song);

  *chart = tactus_song_find_chart (song, call->target.chart_id, NULL);
  return tactus_outcome_new (song);
}

static TactusOutcome *
add (TactusCall *call)
{
  return tactus_command_add_chart (&call->target);
}

static TactusOutcome *
duplicate (TactusCall *call)
{
  return tactus_command_duplicate_chart (&call->target);
}

static TactusOutcome *
delete_shown (TactusCall *call)
{
  return tactus_command_delete_chart (&call->target);
}

static TactusOutcome *
move (TactusCall *call)
{
  return tactus_command_move_chart (&call->target, call->command->value);
}

static gboolean
can_move (gpointer session, int n_places)
{
  return tactus_session_get_chart_index (session)
         != (n_places < 0 ? 0 : tactus_session_get_song (session)->charts->len - 1);
}

static gboolean
has_random_lanes (gpointer session, int value)
{
  return tactus_session_get_chart (session)->random_lanes;
}

static TactusOutcome *
toggle_random_lanes (TactusCall *call)
{
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (call, &chart);

  chart->random_lanes = !chart->random_lanes;
  return outcome;
}

static gboolean
has_own_timing (gpointer session, int value)
{
  return tactus_session_get_chart (session)->timing != NULL;
}

static TactusOutcome *
toggle_own_timing (TactusCall *call)
{
  return tactus_command_set_own_timing (&call->target, get_chart (call)->timing == NULL,
                                        tactus_call_get_choice (call, "keep"));
}

static gboolean
has_own_speeds (gpointer session, int value)
{
  return tactus_session_get_chart (session)->speeds != NULL;
}

static gboolean
shares_timing (gpointer session, int value)
{
  return !has_own_timing (session, value);
}

static TactusOutcome *
toggle_own_speeds (TactusCall *call)
{
  return tactus_command_set_own_speeds (&call->target, get_chart (call)->speeds == NULL);
}

static gboolean
can_use_estimate (gpointer session, int value)
{
  const TactusChart *chart = tactus_session_get_chart (session);
  int estimate = tactus_session_get_modes (session)->estimated_level;

  return tactus_note_list_get_length (chart->notes) > 0
         && (estimate == 0 || estimate != chart->level);
}

static TactusOutcome *
use_estimated_level (TactusCall *call)
{
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (call, &chart);

  chart->level = round (tactus_level_estimate (chart, call->timing));
  return outcome;
}

/* The runtime's presets. The first is the default, which a chart does not name. */
static const TactusFieldChoice rules_presets[] = {
  { "standard" }, { "osu-od8" }, { "etterna-j4" }, { "quaver" }, { NULL }
};

typedef enum
{
  DETAIL_NAME,
  DETAIL_LEVEL,
  DETAIL_LANES,
  DETAIL_AUTHOR,
  DETAIL_RULES,
  DETAIL_FINGERS,
} Detail;

static GVariant *
read_detail (const TactusChart *chart, Detail detail)
{
  switch (detail)
    {
    case DETAIL_NAME:
      return g_variant_new_string (chart->name);
    case DETAIL_LEVEL:
      return g_variant_new_double (chart->level);
    case DETAIL_LANES:
      return g_variant_new_int64 (chart->lanes);
    case DETAIL_AUTHOR:
      return g_variant_new_string (chart->author != NULL ? chart->author : "");
    case DETAIL_RULES:
      return g_variant_new_string (chart->custom_rules != NULL ? C_ ("rules", "Custom")
                                   : chart->rules != NULL      ? chart->rules
                                                               : rules_presets[0].name);
    default:
      return g_variant_new_int64 (chart->fingers);
    }
}

static void
suggest_detail (TactusCall *call)
{
  tactus_call_suggest (call, call->command->parameters[0].name,
                       read_detail (get_chart (call), call->command->value));
}

static TactusOutcome *
rename_shown (TactusCall *call)
{
  return tactus_command_rename_chart (&call->target, tactus_call_get_text (call, "name"));
}

static TactusOutcome *
set_lanes (TactusCall *call)
{
  int lanes = tactus_call_get_integer (call, "lanes");

  if (!tactus_profile_allows_lanes (call->target.song->profile, lanes))
    return tactus_outcome_new_refused (ngettext ("The game has no charts with %d lane",
                                                 "The game has no charts with %d lanes", lanes),
                                       lanes);
  return tactus_command_set_lanes (&call->target, lanes);
}

static TactusOutcome *
set_level (TactusCall *call)
{
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (call, &chart);

  chart->level = tactus_call_get_number (call, "level");
  return outcome;
}

static TactusOutcome *
set_fingers (TactusCall *call)
{
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (call, &chart);

  chart->fingers = tactus_call_get_integer (call, "fingers");
  return outcome;
}

static TactusOutcome *
set_author (TactusCall *call)
{
  const char *author = tactus_call_get_text (call, "author");
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (call, &chart);

  tactus_song_set_text (&chart->author, *author != '\0' ? author : NULL);
  return outcome;
}

static TactusOutcome *
set_rules (TactusCall *call)
{
  int index = tactus_call_get_choice (call, "rules");
  TactusChart *chart;

  /* The chart's own rules were suggested and not replaced. */
  if (index < 0)
    return NULL;

  TactusOutcome *outcome = new_draft (call, &chart);

  tactus_song_set_text (&chart->rules, index > 0 ? rules_presets[index].name : NULL);
  g_clear_pointer (&chart->custom_rules, tactus_chart_rules_unref);
  return outcome;
}

#define SET(name, label, function, detail, ...)        \
  { name,                                              \
    label,                                             \
    TACTUS_MENU_DIFFICULTY,                            \
    3,                                                 \
    .run = (function),                                 \
    .prepare = suggest_detail,                         \
    .value = (detail),                                 \
    .parameters = TACTUS_PARAMETERS ({ __VA_ARGS__ }), \
    .n_asked = 1,                                      \
    .flags = TACTUS_COMMAND_UNLISTED }

const TactusCommand tactus_difficulty_commands[] = {
  { "add-difficulty", N_ ("Add Difficulty"), TACTUS_MENU_DIFFICULTY, 1, .run = add },
  { "duplicate-difficulty", N_ ("Duplicate Difficulty"), TACTUS_MENU_DIFFICULTY, 1,
    .run = duplicate },
  { "toggle-random-lanes", N_ ("Random Lanes in Play"), TACTUS_MENU_DIFFICULTY, 1,
    .run = toggle_random_lanes, .is_checked = has_random_lanes },
  { "move-difficulty-up", N_ ("Move Difficulty Up"), TACTUS_MENU_DIFFICULTY, 2, .run = move,
    .is_enabled = can_move, .value = -1, .undo_label = N_ ("Reorder Difficulties") },
  { "move-difficulty-down", N_ ("Move Difficulty Down"), TACTUS_MENU_DIFFICULTY, 2, .run = move,
    .is_enabled = can_move, .value = 1, .undo_label = N_ ("Reorder Difficulties") },
  { "delete-difficulty", N_ ("Delete Difficulty"), TACTUS_MENU_DIFFICULTY, 2, .run = delete_shown,
    .is_enabled = tactus_session_has_several_charts },
  SET ("rename-difficulty", N_ ("Rename Difficulty"), rename_shown, DETAIL_NAME, "name",
       N_ ("Name"), TACTUS_FIELD_TEXT),
  /* Translators: a level is how hard a difficulty is, as a number. */
  SET ("set-level", N_ ("Change Level"), set_level, DETAIL_LEVEL, "level", N_ ("Level"),
       TACTUS_FIELD_NUMBER, "0", 0, 9999, 2),
  SET ("set-lanes", N_ ("Change Lanes"), set_lanes, DETAIL_LANES, "lanes", N_ ("Lanes"),
       TACTUS_FIELD_INTEGER, "4", 1, TACTUS_MAX_LANES),
  /* Translators: the author is who made the chart. */
  SET ("set-author", N_ ("Change Author"), set_author, DETAIL_AUTHOR, "author", N_ ("Author"),
       TACTUS_FIELD_TEXT),
  /* Translators: the rules are the timing windows by which play is judged. */
  SET ("set-rules", N_ ("Change Rules"), set_rules, DETAIL_RULES, "rules", N_ ("Rules"),
       TACTUS_FIELD_CHOICE, .choices = rules_presets),
  /* Translators: the most fingers that the chart may need at once. */
  SET ("set-fingers", N_ ("Change Fingers"), set_fingers, DETAIL_FINGERS, "fingers", N_ ("Fingers"),
       TACTUS_FIELD_INTEGER, "0", 0, TACTUS_MAX_LANES,
       .hint = N_ ("The most fingers needed at once, or 0 for no limit")),
  { "use-estimated-level", N_ ("Use Estimated Level"), TACTUS_MENU_DIFFICULTY, 5,
    .run = use_estimated_level, .is_enabled = can_use_estimate, .undo_label = N_ ("Change Level") },
  { "toggle-own-timing", N_ ("Own Timing for This Difficulty"), TACTUS_MENU_TIMING, 3,
    .run = toggle_own_timing, .is_checked = has_own_timing,
    .parameters = TACTUS_PARAMETERS (TACTUS_KEEP_PARAMETER) },
  { "toggle-own-speeds", N_ ("Own Scroll Speeds for This Difficulty"), TACTUS_MENU_TIMING, 3,
    .run = toggle_own_speeds, .is_enabled = shares_timing, .is_checked = has_own_speeds },
  { NULL },
};
