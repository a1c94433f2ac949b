/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/quaver/qua-groups.h"
#include "formats/quaver/qua.h"

#include <glib/gi18n.h>

/* The properties of the global speed that this one is an unchanged copy of, or NULL. `speed` may be
 * NULL. */
static const TactusProperties *
get_global_original (const TactusEvent *speed)
{
  const TactusProperties *properties = speed != NULL ? tactus_note_get_properties (speed) : NULL;
  const TactusProperties *global = tactus_properties_get_map (properties, TACTUS_QUA_SPEED_GLOBAL);
  const TactusProperties *holding =
      tactus_properties_get_boolean (properties, TACTUS_QUA_SPEED_OWN_IS_LATER, FALSE)
          ? tactus_properties_get_map (properties, TACTUS_QUA_SPEED_OWN)
          : global;

  return global != NULL
                 && tactus_properties_get_number (holding, "factor", 1)
                        == tactus_speed_get_factor (speed)
             ? global
             : NULL;
}

static gboolean
is_in_every_group (const GArray *groups, gint64 ticks, const TactusProperties *global)
{
  for (guint i = 0; i < groups->len; i++)
    if (!tactus_properties_equal (global,
                                  get_global_original (tactus_events_find_at (
                                      tactus_scroll_groups_get (groups, i)->speeds, ticks))))
      return FALSE;
  return TRUE;
}

static void
add_speed (GArray *speeds, gint64 ticks, const TactusProperties *properties)
{
  TactusEvent speed = tactus_speed_new (ticks, 1);

  tactus_note_set_properties (&speed, properties);
  g_array_append_val (speeds, speed);
}

/* Takes the copies of the global speeds out of a track, and puts back the own speeds that they had
 * replaced. */
static void
remove_copies (TactusNoteList **speeds, const GArray *global)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  for (guint i = 0; i < global->len; i++)
    {
      const TactusEvent *copy =
          tactus_events_find_at (*speeds, g_array_index (global, TactusEvent, i).ticks);
      const TactusProperties *own =
          tactus_properties_get_map (tactus_note_get_properties (copy), TACTUS_QUA_SPEED_OWN);

      tactus_note_array_add (removed, copy);
      if (own != NULL)
        add_speed (added, copy->ticks, own);
    }
  tactus_note_list_replace (speeds, tactus_note_list_apply (*speeds, removed, added));
}

/* Takes the speeds that can go back into "$Global" out of every track, and returns them. */
static TactusNoteList *
take_global_speeds (TactusSong *song, TactusChart *chart)
{
  TactusNoteList **main_speeds = tactus_song_find_group_speeds (song, chart->id, NULL);
  g_autoptr (GArray) global = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (speed, *main_speeds)
    {
      const TactusProperties *original = get_global_original (speed);

      if (original != NULL && is_in_every_group (chart->scroll_groups, speed->ticks, original))
        add_speed (global, speed->ticks, original);
    }
  remove_copies (main_speeds, global);
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    remove_copies (&tactus_scroll_groups_get (chart->scroll_groups, i)->speeds, global);
  return tactus_note_list_new (global);
}

/* Appends the entries that the file had at the speed's position if they still give its factor, and
 * otherwise one new entry. */
static void
append_velocities (GArray *velocities, const TactusTiming *timing, const TactusEvent *speed)
{
  TactusClockLine line = { tactus_clock_get_event_exact_ms (timing, speed),
                           tactus_speed_get_factor (speed) };
  guint n_before = velocities->len;

  tactus_clock_lines_from_list (
      tactus_properties_get_list (tactus_note_get_properties (speed), TACTUS_QUA_SPEED_LINES),
      line.time_ms, velocities);
  if (velocities->len > n_before
      && tactus_clock_is_same_number (
          line.value,
          tactus_clock_get_factor (
              TACTUS_CLOCK_QUAVER,
              g_array_index (velocities, TactusClockLine, velocities->len - 1).value, 1)))
    return;
  g_array_set_size (velocities, n_before);
  g_array_append_val (velocities, line);
}

/* The group's first speed if it stands for the initial velocity, and otherwise NULL. It no longer
 * does once it has been moved into the song. */
static const TactusEvent *
find_initial_speed (const TactusTiming *timing, const TactusNoteList *speeds)
{
  const TactusEvent *first =
      tactus_note_list_get_length (speeds) > 0 ? tactus_note_list_get (speeds, 0) : NULL;

  return first != NULL && tactus_timing_get_time_s (timing, first->ticks) <= 0
                 && tactus_properties_get_boolean (tactus_note_get_properties (first),
                                                   TACTUS_QUA_SPEED_IS_INITIAL, FALSE)
             ? first
             : NULL;
}

static void
fill_group (TactusQuaGroup *written, const TactusTiming *timing, const TactusScrollGroup *group)
{
  const TactusEvent *initial = find_initial_speed (timing, group->speeds);
  double factor = initial != NULL ? tactus_speed_get_factor (initial) : 1;

  written->settings = tactus_properties_ref (
      tactus_properties_get_map (group->properties, TACTUS_QUA_GROUP_SETTINGS));
  tactus_properties_set (&written->settings, "InitialScrollVelocity",
                         factor != 0 ? TACTUS_NUMBER (factor) : TACTUS_ABSENT);
  TACTUS_FOR_EACH_NOTE (speed, group->speeds)
    if (speed != initial)
      append_velocities (written->velocities, timing, speed);
}

/* Whether the game would give the group's name a meaning that the group does not have in Tactus. */
static gboolean
has_reserved_name (const TactusTiming *timing, const TactusScrollGroup *group)
{
  if (!g_str_equal (group->name, TACTUS_QUA_GLOBAL_GROUP))
    return g_str_equal (group->name, TACTUS_QUA_DEFAULT_GROUP);
  return tactus_note_list_get_length (group->speeds)
             > (find_initial_speed (timing, group->speeds) != NULL ? 1 : 0)
         && !tactus_properties_get_boolean (group->properties, TACTUS_QUA_GROUP_IS_UNCOPIED, FALSE);
}

static void
rename_if_reserved (const TactusTiming *timing, TactusChart *chart, const char *name,
                    GPtrArray *losses)
{
  const TactusScrollGroup *group = tactus_scroll_groups_find (chart->scroll_groups, name, NULL);

  if (group == NULL || !has_reserved_name (timing, group))
    return;

  g_autofree char *new_name = tactus_scroll_groups_dup_free_name (chart->scroll_groups, name + 1);

  tactus_losses_add_remark (
      losses,
      /* Translators: each %s is the name of a scroll group. */
      _ ("The scroll group “%s” is written as “%s”, because Quaver reserves its name"), name,
      new_name);
  tactus_chart_rename_scroll_group (chart, name, new_name);
}

static gint64
get_order (const TactusScrollGroup *group)
{
  return tactus_properties_get_integer (group->properties, TACTUS_QUA_GROUP_ORDER, G_MAXINT64);
}

static int
compare_orders (gconstpointer first, gconstpointer second)
{
  gint64 a = get_order (first), b = get_order (second);

  return (a > b) - (a < b);
}

GPtrArray *
tactus_qua_take_groups (TactusSong *song, TactusChart *chart, GPtrArray *losses)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  g_autoptr (TactusNoteList) global_speeds = take_global_speeds (song, chart);
  TactusScrollGroup global = { .properties = (TactusProperties *)tactus_properties_get_map (
                                   chart->properties, TACTUS_QUA_CHART_GLOBAL) };
  /* This array only borrows the groups. */
  g_autoptr (GArray) ordered = g_array_new (FALSE, FALSE, sizeof (TactusScrollGroup));
  GPtrArray *groups = tactus_qua_groups_new ();

  rename_if_reserved (timing, chart, TACTUS_QUA_DEFAULT_GROUP, losses);
  rename_if_reserved (timing, chart, TACTUS_QUA_GLOBAL_GROUP, losses);
  g_array_append_vals (ordered, chart->scroll_groups->data, chart->scroll_groups->len);
  if (tactus_scroll_groups_find (chart->scroll_groups, TACTUS_QUA_GLOBAL_GROUP, NULL) == NULL
      && (global.properties != NULL || tactus_note_list_get_length (global_speeds) > 0))
    g_array_append_val (ordered, global);
  g_array_sort (ordered, compare_orders);
  for (guint i = 0; i < ordered->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (ordered, i);
      TactusQuaGroup *written = tactus_qua_groups_append (
          groups, group->name != NULL ? group->name : TACTUS_QUA_GLOBAL_GROUP);

      if (group->name != NULL)
        fill_group (written, timing, group);
      else
        written->settings = tactus_properties_ref (
            tactus_properties_get_map (group->properties, TACTUS_QUA_GROUP_SETTINGS));
      if (g_str_equal (written->name, TACTUS_QUA_GLOBAL_GROUP))
        TACTUS_FOR_EACH_NOTE (speed, global_speeds)
          append_velocities (written->velocities, timing, speed);
    }
  return groups;
}
