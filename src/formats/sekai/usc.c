/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/sekai/usc.h"

#include "formats/sekai/sus-tags.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>

/* A number that is nearer than this to the usual one differs only by rounding. */
#define ROUNDING 1e-4

static const char *
get_direction_name (TactusDirection direction)
{
  if (direction == TACTUS_DIRECTION_LEFT || direction == TACTUS_DIRECTION_RIGHT)
    return direction == TACTUS_DIRECTION_LEFT ? "left" : "right";
  return direction != TACTUS_DIRECTION_NONE ? "up" : NULL;
}

/* The members that say what kind of point an object is. Those that it lacks are absent. */
typedef struct
{
  const char *type;
  TactusValue critical, trace;
  const char *judge_type, *direction;
  gboolean has_place, has_ease;
} Kind;

static Kind
get_short_kind (const TactusNote *note, TactusSusTag tag)
{
  if (tag.is_skill)
    return (Kind){ "skill" };
  if (tag.is_fever)
    return (Kind){ tag.start & TACTUS_SUS_CRITICAL ? "feverStart" : "feverChance" };
  if (note->type == TACTUS_NOTE_MINE || tag.start & TACTUS_SUS_TYPE_4)
    return (Kind){ "damage", .has_place = TRUE };
  return (Kind){ "single", TACTUS_BOOLEAN (tag.start & TACTUS_SUS_CRITICAL),
                 TACTUS_BOOLEAN (tag.start & TACTUS_SUS_TRACE),
                 .direction =
                     note->type == TACTUS_NOTE_FLICK ? get_direction_name (note->direction) : NULL,
                 .has_place = TRUE };
}

static Kind
get_middle_kind (const TactusNote *note, guint index, TactusSusTag tag, TactusUscForm form)
{
  gboolean is_judged = tactus_note_is_judged (note, index);
  TactusValue critical =
      is_judged ? TACTUS_BOOLEAN (tag.start & TACTUS_SUS_CRITICAL) : TACTUS_ABSENT;

  if (!tactus_note_is_bent_at (note, index) && form == TACTUS_USC_BARE)
    return (Kind){ is_judged ? "attach" : "hidden", critical };
  if (form != TACTUS_USC_BARE)
    return (Kind){ tactus_note_is_bent_at (note, index) ? "tick" : "attach", critical,
                   .has_place = TRUE, .has_ease = TRUE };
  return (Kind){ is_judged ? "tick" : "ignore", critical,
                 is_judged ? TACTUS_BOOLEAN (FALSE) : TACTUS_ABSENT, .has_place = TRUE,
                 .has_ease = TRUE };
}

static Kind
get_end_kind (const TactusNote *note, guint index, TactusSusTag tag, TactusUscForm form)
{
  gboolean is_trace = (index == 0 ? tag.start : tag.end) & TACTUS_SUS_TRACE;
  gboolean is_judged = tactus_note_is_judged (note, index);
  Kind kind = { index == 0 ? "start" : "end",
                TACTUS_BOOLEAN ((tag.start | (index == 0 ? 0 : tag.end)) & TACTUS_SUS_CRITICAL),
                .direction = index == 0 ? NULL : get_direction_name (note->direction),
                .has_place = TRUE, .has_ease = index == 0 };

  if (form != TACTUS_USC_BARE)
    kind.judge_type = !is_judged ? "none" : is_trace ? "trace" : "normal";
  else if (is_judged)
    kind.trace = TACTUS_BOOLEAN (is_trace);
  else
    kind = (Kind){ "ignore", .has_place = TRUE, .has_ease = TRUE };
  return kind;
}

static gboolean
is_guide_object (const TactusNote *note, TactusUscForm form)
{
  return form == TACTUS_USC_VERSION_2 && !tactus_note_is_played (note);
}

static Kind
get_kind (const TactusNote *note, guint index, TactusUscForm form)
{
  TactusSusTag tag = tactus_sus_parse_tag (note);

  if (!tactus_note_is_long (note))
    return get_short_kind (note, tag);
  if (is_guide_object (note, form))
    return (Kind){ .has_place = TRUE, .has_ease = TRUE };
  return index > 0 && index + 1 < tactus_note_get_n_points (note)
             ? get_middle_kind (note, index, tag, form)
             : get_end_kind (note, index, tag, form);
}

TactusProperties *
tactus_usc_make_point (const TactusNote *note, guint index, const TactusUscContext *context)
{
  static const char *const eases[] = {
    [TACTUS_EASE_NONE] = "linear", [TACTUS_EASE_IN] = "in", [TACTUS_EASE_OUT] = "out"
  };
  TactusNotePoint point = tactus_note_get_point (note, index);
  Kind kind = get_kind (note, index, context->form);
  /* The file has the middle of a note, counted from the middle of the field, and half its width. */
  double size = point.width / 2.0;
  double lane = point.lane + context->lane_shift + size - TACTUS_SUS_LANES / 2.0;

  return TACTUS_PROPERTIES_NEW (
      { "type", TACTUS_TEXT (kind.type) },
      { "beat", TACTUS_NUMBER (tactus_ticks_to_beats (context->ticks)) },
      { "lane", kind.has_place ? TACTUS_NUMBER (lane) : TACTUS_ABSENT },
      { "size", kind.has_place ? TACTUS_NUMBER (size) : TACTUS_ABSENT },
      { "critical", kind.critical }, { "trace", kind.trace },
      { "judgeType", TACTUS_TEXT (kind.judge_type) }, { "direction", TACTUS_TEXT (kind.direction) },
      { "ease", TACTUS_TEXT (kind.has_ease ? eases[point.ease] : NULL) },
      { "timeScaleGroup", kind.has_place && context->form != TACTUS_USC_BARE
                              ? TACTUS_INTEGER (context->group)
                              : TACTUS_ABSENT },
      { "speedRatio",
        context->speed_ratio != 0 ? TACTUS_NUMBER (context->speed_ratio) : TACTUS_ABSENT });
}

TactusProperties *
tactus_usc_make_slide (const TactusNote *note, TactusUscForm form)
{
  gboolean is_critical = tactus_sus_parse_tag (note).start & TACTUS_SUS_CRITICAL;
  gboolean is_played = tactus_note_is_played (note);

  if (is_guide_object (note, form))
    return TACTUS_PROPERTIES_NEW ({ "type", TACTUS_TEXT ("guide") },
                                  { "color", TACTUS_TEXT (is_critical ? "yellow" : "green") },
                                  { "fade", TACTUS_TEXT ("out") });
  return TACTUS_PROPERTIES_NEW (
      { "type", TACTUS_TEXT ("slide") },
      { "subType", form == TACTUS_USC_VERSION_1 ? TACTUS_TEXT (is_played ? "normal" : "fadeDummy")
                                                : TACTUS_ABSENT },
      { "active", form == TACTUS_USC_BARE ? TACTUS_BOOLEAN (is_played) : TACTUS_ABSENT },
      { "critical", TACTUS_BOOLEAN (is_critical) });
}

const char *
tactus_usc_get_points_name (const TactusNote *note, TactusUscForm form)
{
  return is_guide_object (note, form) ? "midpoints" : "connections";
}

TactusProperties *
tactus_usc_make_change (const char *name, gboolean has_type, gint64 ticks, double value)
{
  return TACTUS_PROPERTIES_NEW ({ "type", TACTUS_TEXT (has_type ? name : NULL) },
                                { "beat", TACTUS_NUMBER (tactus_ticks_to_beats (ticks)) },
                                { name, TACTUS_NUMBER (value) });
}

/* Unlike tactus_properties_get(), this takes a name with slashes as it is. */
static TactusValue
get_member (const TactusProperties *object, const char *name)
{
  for (guint i = 0; i < tactus_properties_get_length (object); i++)
    if (g_strcmp0 (tactus_properties_get_item (object, i)->name, name) == 0)
      return tactus_properties_get_item (object, i)->value;
  return TACTUS_ABSENT;
}

static gboolean
is_same_value (TactusValue a, TactusValue b)
{
  return tactus_sus_get_number (a) == tactus_sus_get_number (b) || tactus_value_compare (a, b) == 0;
}

static gboolean
is_place (const char *name)
{
  return g_str_equal (name, "beat") || g_str_equal (name, "lane") || g_str_equal (name, "size");
}

/* Whether the chart plays and looks the same with the usual value. */
static gboolean
is_spelling (const TactusProperties *object, const char *name, TactusValue original,
             TactusValue usual)
{
  const char *type = tactus_properties_get_text (object, "type", "");

  if (original.type <= TACTUS_VALUE_NULL || g_str_equal (name, "beat")
      || (g_str_equal (type, "attach") && (is_place (name) || g_str_equal (name, "ease"))))
    return TRUE;
  if (usual.type == TACTUS_VALUE_ABSENT)
    return is_same_value (original, TACTUS_BOOLEAN (FALSE))
           || is_same_value (original, TACTUS_TEXT ("linear"))
           || is_same_value (original, TACTUS_TEXT ("none"));
  return fabs (tactus_sus_get_number (original) - tactus_sus_get_number (usual)) < ROUNDING;
}

/* A place keeps how far it is from the usual one, so that it moves with its note. Any other value
 * is kept with the usual one that it stands for. */
static TactusProperties *
describe_difference (const char *name, TactusValue original, TactusValue usual)
{
  double plus = tactus_sus_get_number (original) - tactus_sus_get_number (usual);

  if (is_place (name) && isfinite (plus))
    return TACTUS_PROPERTIES_NEW ({ "plus", TACTUS_NUMBER (plus) });
  return TACTUS_PROPERTIES_NEW ({ "value", original }, { "instead_of", usual });
}

static void
store_differences (TactusProperties **properties, const char *folder, const char *name,
                   TactusPropertiesBuilder *builder)
{
  g_autoptr (TactusProperties) differences = tactus_properties_builder_finish (builder);
  char path[64];

  if (differences == NULL)
    return;
  g_snprintf (path, sizeof path, "%s/%s", folder, name);
  tactus_properties_set (properties, path, TACTUS_MAP (differences));
}

void
tactus_usc_keep_differences (TactusProperties **properties, const char *name,
                             const TactusProperties *original, const TactusProperties *usual,
                             const char *skipped)
{
  TactusPropertiesBuilder meaning = { 0 }, spelling = { 0 };
  guint n_original = tactus_properties_get_length (original);

  /* Goes through the original's members, and then through the usual ones that it lacks. */
  for (guint i = 0; i < n_original + tactus_properties_get_length (usual); i++)
    {
      const TactusProperty *member = i < n_original
                                         ? tactus_properties_get_item (original, i)
                                         : tactus_properties_get_item (usual, i - n_original);
      TactusValue found = i < n_original ? member->value : get_member (original, member->name);
      TactusValue expected = get_member (usual, member->name);

      if ((i >= n_original && found.type != TACTUS_VALUE_ABSENT) || is_same_value (found, expected)
          || g_strcmp0 (member->name, skipped) == 0)
        continue;

      g_autoptr (TactusProperties) difference = describe_difference (member->name, found, expected);

      tactus_properties_builder_add (
          is_spelling (original, member->name, found, expected) ? &spelling : &meaning,
          member->name, TACTUS_MAP (difference));
    }
  store_differences (properties, TACTUS_SUS_GAME, name, &meaning);
  store_differences (properties, TACTUS_SUS_GAME "/file", name, &spelling);
}

static TactusValue
apply_difference (TactusValue difference, TactusValue usual)
{
  const TactusProperties *parts = difference.type == TACTUS_VALUE_MAP ? difference.items : NULL;
  double sum = tactus_sus_get_number (usual) + tactus_properties_get_number (parts, "plus", NAN);

  if (isfinite (sum))
    return TACTUS_NUMBER (sum);
  return parts != NULL && is_same_value (tactus_properties_get (parts, "instead_of"), usual)
             ? tactus_properties_get (parts, "value")
             : usual;
}

TactusProperties *
tactus_usc_apply_differences (const TactusProperties *properties, const char *name,
                              TactusProperties *usual)
{
  const TactusProperties *values = tactus_properties_get_map (properties, TACTUS_SUS_GAME);
  const TactusProperties *const lists[] = {
    tactus_properties_get_map (values, name),
    tactus_properties_get_map (tactus_properties_get_map (values, "file"), name),
  };
  guint n_usual = tactus_properties_get_length (usual), n_items = n_usual;

  if (lists[0] == NULL && lists[1] == NULL)
    return usual;

  g_autofree TactusProperty *items =
      g_new (TactusProperty, n_usual + tactus_properties_get_length (lists[0])
                                 + tactus_properties_get_length (lists[1]));

  for (guint i = 0; i < n_usual; i++)
    items[i] = *tactus_properties_get_item (usual, i);
  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < tactus_properties_get_length (lists[list]); i++)
      {
        const TactusProperty *difference = tactus_properties_get_item (lists[list], i);
        guint index = 0;

        while (index < n_usual && !g_str_equal (items[index].name, difference->name))
          index++;
        if (index == n_usual)
          items[index = n_items++] = (TactusProperty){ difference->name };
        items[index].value = apply_difference (difference->value, items[index].value);
      }

  TactusProperties *result = tactus_properties_new (items, n_items);

  tactus_properties_unref (usual);
  return result;
}

static gboolean
has_own_data (const TactusProperties *properties)
{
  const TactusProperties *values = tactus_properties_get_map (properties, TACTUS_SUS_GAME);

  for (guint i = 0; i < tactus_properties_get_length (values); i++)
    if (g_str_has_prefix (tactus_properties_get_item (values, i)->name, "usc_"))
      return TRUE;
  return FALSE;
}

static guint
count_own_data (const TactusNoteList *list)
{
  guint count = 0;

  TACTUS_FOR_EACH_NOTE (note, list)
    {
      gboolean has_data = has_own_data (tactus_note_get_properties (note));

      for (guint i = 1; i < tactus_note_get_n_points (note); i++)
        has_data |= has_own_data (tactus_note_get_point (note, i).properties);
      count += has_data && !tactus_event_is_kind (note, TACTUS_USC_OTHER_OBJECT);
    }
  return count;
}

void
tactus_usc_report_own_data (const TactusSong *song, const TactusChart *chart, GPtrArray *losses)
{
  guint n_tempos, n = has_own_data (chart->properties) + count_own_data (chart->notes)
                      + count_own_data (chart->events)
                      + count_own_data (tactus_song_get_speeds (song, chart));
  const TactusTimingPoint *tempos = tactus_timing_get_points (tactus_song_get_timing (song, chart),
                                                              TACTUS_TIMING_TEMPO, &n_tempos);

  for (guint i = 0; i < n_tempos; i++)
    n += has_own_data (tempos[i].properties);
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    n += count_own_data (tactus_scroll_groups_get (chart->scroll_groups, i)->speeds);
  if (n > 0)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of notes and other entries in a USC file. */
        ngettext ("%u object loses what only USC has, such as a place between lanes or a color",
                  "%u objects lose what only USC has, such as places between lanes or colors", n),
        n);
}

char *
tactus_usc_dup_group_id (gint64 index)
{
  GString *id = g_string_new (NULL);

  for (; index > 0 || id->len < 2; index /= TACTUS_SUS_BASE)
    g_string_prepend_c (id, tactus_sus_format_digit ((int)(index % TACTUS_SUS_BASE)));
  return g_string_free (id, FALSE);
}
