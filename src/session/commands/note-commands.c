/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that give the selected notes one type, lane, width or other property. Each suggests
 * what the notes have now, which is what the sidebar shows. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/note-settings.h"
#include "model/commands/select.h"
#include "model/grid.h"
#include "model/note-type.h"
#include "session/commands/command-tables.h"

/* In the order of TactusDirection. */
static const TactusFieldChoice directions[] = {
  { "none", NC_ ("flick", "None"), "flick" },
  { "any", NC_ ("flick", "Any Way"), "flick" },
  { "up", NC_ ("flick", "Up"), "flick" },
  { "down", NC_ ("flick", "Down"), "flick" },
  { "left", NC_ ("flick", "Left"), "flick" },
  { "right", NC_ ("flick", "Right"), "flick" },
  { NULL },
};

/* In the order of TactusEase. */
static const TactusFieldChoice curves[] = {
  { "straight", NC_ ("curve", "Straight"), "curve" },
  { "in", NC_ ("curve", "Ease In"), "curve" },
  { "out", NC_ ("curve", "Ease Out"), "curve" },
  { NULL },
};

typedef enum
{
  PROPERTY_TYPE,
  PROPERTY_BEAT,
  PROPERTY_TIME,
  PROPERTY_LENGTH,
  PROPERTY_LANE,
  PROPERTY_WIDTH,
  PROPERTY_FLICK,
  PROPERTY_CURVE,
  PROPERTY_TAG,
} Property;

static GVariant *
new_choice (const TactusFieldChoice *choices, int index)
{
  return index != TACTUS_MIXED ? g_variant_new_string (choices[index].name) : NULL;
}

/* Only a single slide that has several stretches can be curved from one of its points. */
static GVariant *
read_curve (TactusCall *call)
{
  const TactusNoteList *notes = call->target.selection;
  guint n_stretches = tactus_note_list_get_length (notes) == 1
                          ? tactus_note_list_get_summary (notes)->n_path_points
                          : 0;
  int point = tactus_call_get_integer (call, "from-point");

  return new_choice (curves, point == 0 || point > (int)n_stretches
                                 ? tactus_session_get_common_properties (call->session)->ease
                                 : tactus_get_common_properties (notes, point - 1).ease);
}

/* Returns NULL where the selected notes differ. */
static GVariant *
read_property (TactusCall *call)
{
  const TactusCommonProperties *common = tactus_session_get_common_properties (call->session);
  gint64 ticks = tactus_note_list_get_summary (call->target.selection)->start_ticks;

  switch (call->command->value)
    {
    case PROPERTY_TYPE:
      return new_choice (tactus_note_types, common->type);
    case PROPERTY_BEAT:
      return g_variant_new_double (tactus_ticks_to_beats (ticks));
    case PROPERTY_TIME:
      return g_variant_new_double (tactus_timing_get_time_s (call->timing, ticks));
    case PROPERTY_LENGTH:
      return common->length_ticks != TACTUS_MIXED
                 ? g_variant_new_double (tactus_ticks_to_beats (common->length_ticks))
                 : NULL;
    case PROPERTY_LANE:
      return common->lane != TACTUS_MIXED ? g_variant_new_int64 (common->lane + 1) : NULL;
    case PROPERTY_WIDTH:
      return common->width != TACTUS_MIXED ? g_variant_new_int64 (common->width) : NULL;
    case PROPERTY_FLICK:
      return new_choice (directions, common->direction);
    case PROPERTY_CURVE:
      return read_curve (call);
    default:
      return common->tag != NULL ? g_variant_new_string (common->tag) : NULL;
    }
}

static void
suggest_property (TactusCall *call)
{
  tactus_call_suggest (call, call->command->parameters[0].name, read_property (call));
}

static TactusOutcome *
set_curve (TactusCall *call)
{
  int point = tactus_call_get_integer (call, "from-point");

  if (point > (int)tactus_note_list_get_summary (call->target.selection)->n_path_points)
    /* Translators: %d is the number of a point along the slide. */
    return tactus_outcome_new_refused (_ ("The slide has no stretch after point %d"), point);
  return tactus_command_set_ease (&call->target, point - 1, tactus_call_get_choice (call, "curve"));
}

static TactusOutcome *
set_tag (TactusCall *call)
{
  g_autofree char *tag = g_strstrip (g_strdup (tactus_call_get_text (call, "tag")));

  return tactus_command_set_tag (&call->target, tag);
}

static TactusOutcome *
set_property (TactusCall *call)
{
  const TactusTarget *target = &call->target;

  switch (call->command->value)
    {
    case PROPERTY_TYPE:
      return tactus_command_set_type (target, tactus_call_get_choice (call, "type"),
                                      tactus_call_get_integer (call, "snap"));
    case PROPERTY_BEAT:
      return tactus_call_reveal (
          call, tactus_command_set_position (target, tactus_call_get_ticks (call, "beat")));
    case PROPERTY_TIME:
      return tactus_call_reveal (
          call, tactus_command_set_position (
                    target,
                    tactus_timing_get_ticks (call->timing, tactus_call_get_number (call, "time"))));
    case PROPERTY_LENGTH:
      return tactus_command_set_length (target, tactus_call_get_ticks (call, "beats"));
    case PROPERTY_LANE:
      return tactus_command_set_lane (target, tactus_call_get_integer (call, "lane") - 1);
    case PROPERTY_WIDTH:
      return tactus_command_set_width (target, tactus_call_get_integer (call, "width"));
    case PROPERTY_FLICK:
      return tactus_command_set_direction (target, tactus_call_get_choice (call, "direction"));
    case PROPERTY_CURVE:
      return set_curve (call);
    default:
      return set_tag (call);
    }
}

static TactusOutcome *
make_type (TactusCall *call)
{
  return tactus_call_reveal (call,
                             tactus_command_set_type (&call->target, call->command->value,
                                                      tactus_call_get_integer (call, "snap")));
}

/* The note under the pointer, unless it is one of the selection; else the selection; else the notes
 * at the playhead. */
static TactusNoteList *
dup_notes_to_flick (TactusCall *call)
{
  const TactusNote *hovered = tactus_session_get_hover (call->session)->note;

  if (hovered != NULL && !tactus_note_list_find (call->target.selection, hovered, NULL))
    return tactus_note_list_new_single (hovered);
  if (tactus_session_has_selection (call->session, 0))
    return tactus_note_list_ref (call->target.selection);
  return tactus_select_matching (&call->target, TACTUS_SELECT_AT,
                                 tactus_session_get_snapped_playhead (call->session));
}

static TactusOutcome *
cycle_flick (TactusCall *call)
{
  g_autoptr (TactusNoteList) notes = dup_notes_to_flick (call);
  TactusOutcome *outcome = tactus_command_cycle_flick (
      &(TactusTarget){ call->target.song, call->target.chart_id, notes });

  /* If this left a note selected, the next F would change it, wherever the playhead is by then. */
  if (!tactus_session_has_selection (call->session, 0))
    g_clear_pointer (&outcome->selection, tactus_note_list_unref);
  return tactus_call_reveal (call, outcome);
}

static gboolean
can_make_type (gpointer session, int type)
{
  return tactus_session_has_selection (session, 0)
         && tactus_profile_allows_type (tactus_session_get_song (session)->profile, type);
}

#define MAKE(name, label, type)                              \
  { name,                                                    \
    label,                                                   \
    TACTUS_MENU_NOTES,                                       \
    0,                                                       \
    .run = make_type,                                        \
    .value = (type),                                         \
    .is_enabled = can_make_type,                             \
    .parameters = TACTUS_PARAMETERS (TACTUS_SNAP_PARAMETER), \
    .undo_label = N_ ("Change Type") }
#define SET(name, label, property, asked, ...)     \
  { name,                                          \
    label,                                         \
    TACTUS_MENU_NOTES,                             \
    3,                                             \
    .run = set_property,                           \
    .prepare = suggest_property,                   \
    .value = (property),                           \
    .is_enabled = tactus_session_has_selection,    \
    .parameters = TACTUS_PARAMETERS (__VA_ARGS__), \
    .n_asked = (asked),                            \
    .flags = TACTUS_COMMAND_UNLISTED }

const TactusCommand tactus_note_commands[] = {
  MAKE ("make-tap", N_ ("Change to Tap"), TACTUS_NOTE_TAP),
  MAKE ("make-flick", N_ ("Change to Flick"), TACTUS_NOTE_FLICK),
  MAKE ("make-hold", N_ ("Change to Hold"), TACTUS_NOTE_HOLD),
  MAKE ("make-slide", N_ ("Change to Slide"), TACTUS_NOTE_SLIDE),
  MAKE ("make-mine", N_ ("Change to Mine"), TACTUS_NOTE_MINE),
  { "cycle-flick", N_ ("Next Flick Direction"), TACTUS_MENU_NOTES, 0, "f", .run = cycle_flick,
    .undo_label = N_ ("Change Flick") },
  SET ("set-type", N_ ("Change Type"), PROPERTY_TYPE, 1,
       { "type", N_ ("Type"), TACTUS_FIELD_CHOICE, .choices = tactus_note_types },
       TACTUS_SNAP_PARAMETER),
  SET ("set-position", N_ ("Change Position"), PROPERTY_BEAT, 1, TACTUS_BEAT_PARAMETER),
  SET ("set-time", N_ ("Change Time"), PROPERTY_TIME, 1,
       { "time", N_ ("Time"), TACTUS_FIELD_NUMBER, .notation = TACTUS_FIELD_TIME }),
  SET ("set-length", N_ ("Change Length"), PROPERTY_LENGTH, 1,
       /* Translators: of a hold or slide, in quarter notes. */
       { "beats", N_ ("Length in Beats"), TACTUS_FIELD_NUMBER, "1", 0, 1000000, 5, 0.25 }),
  SET ("set-lane", N_ ("Change Lane"), PROPERTY_LANE, 1,
       { "lane", NC_ ("note", "Lane"), TACTUS_FIELD_INTEGER, "1", 1, TACTUS_MAX_LANES,
         .context = "note" }),
  SET ("set-width", N_ ("Change Width"), PROPERTY_WIDTH, 1,
       { "width", N_ ("Width"), TACTUS_FIELD_INTEGER, "1", 1, TACTUS_MAX_LANES }),
  SET ("set-flick", N_ ("Change Flick"), PROPERTY_FLICK, 1,
       /* Translators: the direction in which a note is flicked. */
       { "direction", N_ ("Flick"), TACTUS_FIELD_CHOICE, .choices = directions }),
  SET ("set-curve", N_ ("Change Curve"), PROPERTY_CURVE, 2,
       { "curve", N_ ("Curve"), TACTUS_FIELD_CHOICE, .choices = curves },
       /* Translators: which stretch of a slide the curve is for. */
       { "from-point", N_ ("Curve From Point"), TACTUS_FIELD_INTEGER, "0", 0, TACTUS_MAX_NOTES,
         .hint = N_ ("The point after which the slide curves, or 0 for all") }),
  /* Translators: a tag is free text on a note. */
  SET ("set-tag", N_ ("Change Tag"), PROPERTY_TAG, 1, { "tag", N_ ("Tag"), TACTUS_FIELD_TEXT }),
  { NULL },
};
