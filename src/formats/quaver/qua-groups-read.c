/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/clock/clock-values.h"
#include "formats/convert/importing.h"
#include "formats/convert/steps.h"
#include "formats/quaver/qua-groups.h"
#include "formats/quaver/qua.h"

#include <glib/gi18n.h>
#include <math.h>

static void
free_group (gpointer data)
{
  TactusQuaGroup *group = data;

  g_free (group->name);
  tactus_properties_unref (group->settings);
  g_array_unref (group->velocities);
  g_free (group);
}

GPtrArray *
tactus_qua_groups_new (void)
{
  return g_ptr_array_new_with_free_func (free_group);
}

TactusQuaGroup *
tactus_qua_groups_append (GPtrArray *groups, const char *name)
{
  TactusQuaGroup *group = g_new0 (TactusQuaGroup, 1);

  group->name = g_strdup (name);
  group->velocities = g_array_new (FALSE, FALSE, sizeof (TactusClockLine));
  g_ptr_array_add (groups, group);
  return group;
}

static gint64
get_ticks (const TactusTiming *timing, const TactusClockLine *line)
{
  return tactus_timing_get_ticks (timing, line->time_ms / 1000);
}

/* One speed for all the entries at one position, of which the last holds. */
static TactusEvent
make_speed (const TactusTiming *timing, const TactusClockLine *lines, guint n_lines)
{
  double multiplier = lines[n_lines - 1].value;
  TactusEvent speed = tactus_speed_new (
      get_ticks (timing, lines), tactus_clock_get_factor (TACTUS_CLOCK_QUAVER, multiplier, 1));

  tactus_clock_set_note_file_value (
      &speed, TACTUS_CLOCK_QUAVER, "start",
      tactus_clock_find_exact_hint (timing, speed.ticks, lines->time_ms, FALSE));
  if (n_lines > 1 || !tactus_clock_is_same_number (multiplier, tactus_speed_get_factor (&speed)))
    {
      g_autoptr (TactusProperties) list = tactus_clock_lines_to_list (lines, n_lines);

      tactus_note_set_property (&speed, TACTUS_QUA_SPEED_LINES, TACTUS_LIST (list));
    }
  return speed;
}

/* A note array of speeds, in order. */
static GArray *
make_speeds (const TactusTiming *timing, GArray *velocities)
{
  GArray *speeds = tactus_note_array_new ();

  g_array_sort (velocities, tactus_steps_compare_doubles);

  const TactusClockLine *lines = (const TactusClockLine *)velocities->data;

  for (guint first = 0, end = 0; first < velocities->len; first = end)
    {
      while (end < velocities->len
             && get_ticks (timing, &lines[end]) == get_ticks (timing, &lines[first]))
        end++;

      TactusEvent speed = make_speed (timing, lines + first, end - first);

      g_array_append_val (speeds, speed);
    }
  return speeds;
}

/* Takes the initial velocity out of the settings. The game leaves it out of a file when it is 0. */
static double
take_initial_factor (TactusProperties **settings)
{
  for (guint i = 0; i < tactus_properties_get_length (*settings); i++)
    if (g_ascii_strcasecmp (tactus_properties_get_item (*settings, i)->name,
                            "InitialScrollVelocity")
        == 0)
      {
        g_autofree char *key = g_strdup (tactus_properties_get_item (*settings, i)->name);
        double multiplier = tactus_clock_get_number (*settings, key, 0);

        tactus_properties_set (settings, key, TACTUS_ABSENT);
        return tactus_clock_get_factor (TACTUS_CLOCK_QUAVER, multiplier, 1);
      }
  return 0;
}

/* The speed before the first one is 1 in Tactus, so any other is a speed at `lead_in_ticks`. */
static void
prepend_initial_speed (GArray *speeds, double factor, gint64 lead_in_ticks)
{
  if (factor == 1)
    return;

  TactusEvent speed = tactus_speed_new (lead_in_ticks, factor);

  if (speeds->len > 0)
    speed.ticks = MIN (speed.ticks, g_array_index (speeds, TactusEvent, 0).ticks - 1);
  tactus_note_set_property (&speed, TACTUS_QUA_SPEED_IS_INITIAL, TACTUS_BOOLEAN (TRUE));
  g_array_prepend_val (speeds, speed);
}

static gint64
find_lead_in_ticks (const TactusTiming *timing, const TactusChart *chart)
{
  double first_s =
      tactus_timing_get_time_s (timing, tactus_note_list_get_summary (chart->notes)->start_ticks);

  return tactus_timing_get_ticks (
      timing, fmax (fmin (first_s, 0) - TACTUS_DEFAULT_LEAD_IN_S, 1 - TACTUS_MAX_TIME_S));
}

/* The copy of a global speed for a group that has the speed `own` at that position, or NULL. At the
 * very same time, the game lets the global one hold. */
static TactusEvent
copy_global_speed (const TactusTiming *timing, const TactusEvent *global, const TactusEvent *own)
{
  gboolean own_is_later = own != NULL
                          && tactus_clock_get_event_exact_ms (timing, own)
                                 > tactus_clock_get_event_exact_ms (timing, global);
  TactusEvent copy = tactus_note_copy (own_is_later ? own : global);

  tactus_note_set_property (&copy, TACTUS_QUA_SPEED_GLOBAL,
                            TACTUS_MAP (tactus_note_get_properties (global)));
  if (own != NULL)
    {
      tactus_note_set_property (&copy, TACTUS_QUA_SPEED_OWN,
                                TACTUS_MAP (tactus_note_get_properties (own)));
      tactus_note_set_property (&copy, TACTUS_QUA_SPEED_OWN_IS_LATER,
                                tactus_clock_flag (own_is_later));
    }
  return copy;
}

/* `global` is a note array of speeds in order, and is not empty. */
static void
merge_global_speeds (const TactusTiming *timing, TactusNoteList **own, const GArray *global)
{
  g_autoptr (GArray) merged = tactus_note_list_dup_array (*own);
  TactusEvent *first = merged->len > 0 ? &g_array_index (merged, TactusEvent, 0) : NULL;

  /* The initial speed holds only until the first global one, so it must come before that. */
  if (first != NULL
      && tactus_properties_get_boolean (tactus_note_get_properties (first),
                                        TACTUS_QUA_SPEED_IS_INITIAL, FALSE))
    first->ticks = MIN (first->ticks, g_array_index (global, TactusEvent, 0).ticks - 1);
  tactus_note_list_replace (own, tactus_speeds_new (merged));
  for (guint i = 0; i < global->len; i++)
    {
      const TactusEvent *speed = &g_array_index (global, TactusEvent, i);
      TactusEvent copy =
          copy_global_speed (timing, speed, tactus_events_find_at (*own, speed->ticks));

      g_array_append_val (merged, copy);
    }
  tactus_note_list_replace (own, tactus_speeds_new (merged));
}

static gboolean
has_note_in_group (const TactusChart *chart, const char *name)
{
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    if (g_strcmp0 (tactus_note_get_scroll_group (note), name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
add_group (TactusChart *chart, const char *name, GArray *speeds, const TactusProperties *properties,
           GError **error)
{
  TactusScrollGroup *group = tactus_scroll_groups_add (chart->scroll_groups, name, error);

  if (group == NULL)
    return FALSE;
  tactus_note_list_replace (&group->speeds, tactus_note_list_new (speeds));
  tactus_properties_assign (&group->properties, properties);
  return TRUE;
}

static TactusProperties *
describe_group (const TactusProperties *settings, guint order)
{
  TactusProperties *properties = NULL;

  tactus_properties_set (&properties, TACTUS_QUA_GROUP_SETTINGS, tactus_clock_map (settings));
  tactus_properties_set (&properties, TACTUS_QUA_GROUP_ORDER, TACTUS_INTEGER (order));
  return properties;
}

/* "$Global" itself becomes a scroll group only where notes are in it, or where its speeds are too
 * many to copy. `global` is NULL where the file lacks it; it exists in the game all the same. */
static gboolean
add_global_group (TactusSong *song, TactusChart *chart, TactusQuaGroup *global, guint order,
                  GPtrArray *losses, GError **error)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  g_autoptr (GArray) speeds =
      global != NULL ? make_speeds (timing, global->velocities) : tactus_note_array_new ();
  g_autoptr (TactusProperties) settings =
      tactus_properties_ref (global != NULL ? global->settings : NULL);
  g_autoptr (TactusProperties) properties = describe_group (settings, order);
  gboolean are_too_many =
      (guint64)speeds->len * (chart->scroll_groups->len + 1) > TACTUS_MAX_IMPORTED_POINTS;

  if (are_too_many || has_note_in_group (chart, TACTUS_QUA_GLOBAL_GROUP))
    {
      g_autoptr (GArray) own = are_too_many ? g_array_ref (speeds) : tactus_note_array_new ();

      prepend_initial_speed (own, take_initial_factor (&settings),
                             find_lead_in_ticks (timing, chart));
      tactus_properties_set (&properties, TACTUS_QUA_GROUP_SETTINGS, tactus_clock_map (settings));
      tactus_properties_set (&properties, TACTUS_QUA_GROUP_IS_UNCOPIED,
                             tactus_clock_flag (are_too_many));
      if (!add_group (chart, TACTUS_QUA_GLOBAL_GROUP, own, properties, error))
        return FALSE;
    }
  else if (global != NULL)
    tactus_properties_set (&chart->properties, TACTUS_QUA_CHART_GLOBAL, TACTUS_MAP (properties));
  if (are_too_many)
    tactus_losses_add_remark (losses,
                              /* Translators: leave “$Global” as it is; it is a name in Quaver. */
                              _ ("The speeds of “$Global” are too many to copy into every scroll "
                                 "group. They are kept, but the preview leaves them out"));
  if (are_too_many || speeds->len == 0)
    return TRUE;

  /* The song's speeds may also be those of its other charts. */
  if (chart->speeds == NULL && song->charts->len > 1)
    chart->speeds = tactus_note_list_ref (song->speeds);
  merge_global_speeds (timing, tactus_song_find_group_speeds (song, chart->id, NULL), speeds);
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    merge_global_speeds (timing, &tactus_scroll_groups_get (chart->scroll_groups, i)->speeds,
                         speeds);
  return TRUE;
}

gboolean
tactus_qua_add_groups (TactusSong *song, TactusChart *chart, GPtrArray *groups, GPtrArray *losses,
                       GError **error)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  TactusQuaGroup *global = NULL;
  guint global_order = groups->len;

  for (guint i = 0; i < groups->len; i++)
    {
      TactusQuaGroup *group = groups->pdata[i];

      if (g_str_equal (group->name, TACTUS_QUA_GLOBAL_GROUP))
        {
          global = group;
          global_order = i;
          continue;
        }

      g_autoptr (GArray) speeds = make_speeds (timing, group->velocities);

      prepend_initial_speed (speeds, take_initial_factor (&group->settings),
                             find_lead_in_ticks (timing, chart));

      g_autoptr (TactusProperties) properties = describe_group (group->settings, i);

      if (!add_group (chart, group->name, speeds, properties, error))
        return FALSE;
    }
  return add_global_group (song, chart, global, global_order, losses, error);
}
