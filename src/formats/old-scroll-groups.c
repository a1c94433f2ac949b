/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/old-scroll-groups.h"

#include "formats/clock/clock-chart.h"
#include "formats/clock/clock-moment.h"
#include "formats/quaver/qua-groups.h"
#include "formats/quaver/qua.h"
#include "formats/sekai/sekai-groups.h"
#include "model/song-profile.h"

#define OLD_SPEED "group_speed"
#define OLD_QUAVER_GROUPS "quaver/timing_groups"
#define OLD_QUAVER_NOTE_GROUP "quaver/timing_group"
#define OLD_QUAVER_EVENT_GROUP "fields/timing_group"

/* Any other game may have events of the same kind, which must stay as they are. */
static gboolean
is_of_game (const TactusSong *song, const TactusChart *chart, const char *map, const char *profile)
{
  return tactus_properties_get_map (chart->properties, map) != NULL
         || g_strcmp0 (tactus_song_get_profile_name (song), profile) == 0;
}

static const char *
get_text (const TactusNote *note, const char *path, const char *fallback)
{
  const char *text = tactus_properties_get_text (tactus_note_get_properties (note), path, "");

  return *text != '\0' ? text : fallback;
}

typedef struct
{
  GPtrArray *groups;   /* Of TactusQuaGroup. */
  GHashTable *by_name; /* Borrows them. */
} QuaverGroups;

/* A group that only a note or an event named was written with an initial velocity of 1. */
static TactusQuaGroup *
get_quaver_group (const QuaverGroups *found, const char *name)
{
  TactusQuaGroup *group = g_hash_table_lookup (found->by_name, name);

  if (group != NULL)
    return group;
  group = tactus_qua_groups_append (found->groups, name);
  group->settings = TACTUS_PROPERTIES_NEW ({ "InitialScrollVelocity", TACTUS_INTEGER (1) });
  g_hash_table_insert (found->by_name, group->name, group);
  return group;
}

static void
take_quaver_list (const QuaverGroups *found, TactusChart *chart)
{
  const TactusProperties *list = tactus_properties_get_list (chart->properties, OLD_QUAVER_GROUPS);

  for (guint i = 0; i < tactus_properties_get_length (list); i++)
    {
      TactusValue item = tactus_properties_get_item (list, i)->value;
      const TactusProperties *map = item.type == TACTUS_VALUE_MAP ? item.items : NULL;
      const char *name = tactus_properties_get_text (map, "name", "");

      if (*name != '\0' && !g_str_equal (name, TACTUS_QUA_DEFAULT_GROUP))
        tactus_properties_assign (&get_quaver_group (found, name)->settings,
                                  tactus_properties_get_map (map, "settings"));
    }
  if (list != NULL)
    tactus_properties_set (&chart->properties, OLD_QUAVER_GROUPS, TACTUS_ABSENT);
}

/* Moves a group's name from one property to another, in each note or event that has it. */
static void
move_quaver_names (const QuaverGroups *found, TactusNoteList **list, const char *from,
                   const char *to)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (note, *list)
    {
      const char *name = get_text (note, from, NULL);

      if (name == NULL)
        continue;

      TactusNote moved = tactus_note_copy (note);

      tactus_note_set_property (&moved, from, TACTUS_ABSENT);
      if (!g_str_equal (name, TACTUS_QUA_DEFAULT_GROUP))
        tactus_note_set_property (&moved, to, TACTUS_TEXT (get_quaver_group (found, name)->name));
      tactus_note_array_add (removed, note);
      g_array_append_val (added, moved);
    }
  tactus_note_list_replace (list, tactus_note_list_apply (*list, removed, added));
}

static void
add_main_speeds (TactusSong *song, TactusChart *chart, const GArray *added)
{
  g_autoptr (GArray) speeds = tactus_note_list_dup_array (tactus_song_get_speeds (song, chart));

  for (guint i = 0; i < added->len; i++)
    tactus_note_array_add (speeds, &g_array_index (added, TactusEvent, i));
  if (added->len > 0)
    tactus_note_list_replace (&chart->speeds, tactus_speeds_new (speeds));
}

static void
take_quaver_speeds (const QuaverGroups *found, TactusSong *song, TactusChart *chart)
{
  g_autoptr (GArray) events = tactus_clock_list_events (song, chart, OLD_SPEED);
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) main_speeds = tactus_note_array_new ();

  for (guint i = 0; i < events->len; i++)
    {
      const TactusClockEvent *timed = &g_array_index (events, TactusClockEvent, i);
      const char *name = get_text (timed->event, OLD_QUAVER_EVENT_GROUP, TACTUS_QUA_GLOBAL_GROUP);
      TactusClockLine line = { tactus_clock_get_event_exact_ms (timed->timing, timed->event),
                               tactus_clock_get_number (tactus_event_get_fields (timed->event),
                                                        "multiplier", 1) };

      if (g_str_equal (name, TACTUS_QUA_DEFAULT_GROUP))
        {
          TactusEvent speed = tactus_speed_new (
              timed->event->ticks, tactus_clock_get_factor (TACTUS_CLOCK_QUAVER, line.value, 1));

          g_array_append_val (main_speeds, speed);
        }
      else
        g_array_append_val (get_quaver_group (found, name)->velocities, line);
      tactus_note_array_add (removed, timed->event);
    }
  add_main_speeds (song, chart, main_speeds);
  tactus_note_list_replace (&chart->events, tactus_note_list_apply (chart->events, removed, NULL));
}

static gboolean
upgrade_quaver (TactusSong *song, TactusChart *chart, GPtrArray *losses, GError **error)
{
  g_autoptr (GPtrArray) groups = tactus_qua_groups_new ();
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  const QuaverGroups found = { groups, by_name };

  take_quaver_list (&found, chart);
  take_quaver_speeds (&found, song, chart);
  move_quaver_names (&found, &chart->notes, OLD_QUAVER_NOTE_GROUP, TACTUS_NOTE_SCROLL_GROUP);
  move_quaver_names (&found, &chart->events, OLD_QUAVER_EVENT_GROUP, TACTUS_EVENT_SCROLL_GROUP);
  return groups->len == 0 || tactus_qua_add_groups (song, chart, groups, losses, error);
}

/* The event keeps what it knows of how the file spelled it. */
static TactusEvent
make_sekai_speed (const TactusEvent *event)
{
  TactusEvent speed = tactus_speed_new (
      event->ticks, tactus_properties_get_number (tactus_event_get_fields (event), "factor", 1));

  tactus_note_set_property (&speed, "sekai",
                            tactus_properties_get (tactus_note_get_properties (event), "sekai"));
  return speed;
}

static gboolean
upgrade_sekai (TactusChart *chart, GError **error)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);
  g_autoptr (GHashTable) speeds_by_id =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);

  TACTUS_FOR_EACH_NOTE (event, chart->events)
    if (tactus_event_is_kind (event, OLD_SPEED))
      {
        const char *id = get_text (event, "fields/speed_group", "01");

        if (tactus_sekai_add_group (chart->scroll_groups, id, error) == NULL)
          return FALSE;
        if (!g_hash_table_contains (speeds_by_id, id))
          g_hash_table_insert (speeds_by_id, (gpointer)id, tactus_note_array_new ());

        TactusEvent speed = make_sekai_speed (event);

        g_array_append_val (g_hash_table_lookup (speeds_by_id, id), speed);
        tactus_note_array_add (removed, event);
      }
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    {
      TactusScrollGroup *group = tactus_scroll_groups_get (chart->scroll_groups, i);

      tactus_note_list_replace (
          &group->speeds, tactus_speeds_new (g_hash_table_lookup (speeds_by_id, group->name)));
    }
  tactus_note_list_replace (&chart->events, tactus_note_list_apply (chart->events, removed, NULL));
  if (!tactus_sekai_put_notes_in_groups (notes, chart->scroll_groups, error))
    return FALSE;
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  return TRUE;
}

gboolean
tactus_upgrade_old_scroll_groups (TactusSong *song, GPtrArray *losses, GError **error)
{
  for (guint i = 0; i < song->charts->len; i++)
    {
      TactusChart *chart = tactus_song_get_chart (song, i);

      if (chart->scroll_groups->len > 0)
        continue;
      if (is_of_game (song, chart, "quaver", "quaver"))
        {
          if (!upgrade_quaver (song, chart, losses, error))
            return FALSE;
        }
      else if (is_of_game (song, chart, "sekai", "project-sekai") && !upgrade_sekai (chart, error))
        return FALSE;
    }
  return TRUE;
}
