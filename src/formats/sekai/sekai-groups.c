/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/sekai/sekai-groups.h"

#include "formats/sekai/usc.h"

#include <glib/gi18n.h>
#include <string.h>

#define GROUP_ID "sekai/file/id"
#define POINT_GROUP "sekai/speed_group"
#define END_GROUP "sekai/file/end/speed_group"
/* The id of the group that a note was read in, or "" for the main one. Only a note whose later
 * points are in other groups has it. */
#define HEAD_GROUP "sekai/file/head_group"

TactusScrollGroup *
tactus_sekai_add_group (GArray *groups, const char *id, GError **error)
{
  TactusScrollGroup *group = tactus_scroll_groups_add (groups, id, error);

  if (group != NULL && group->properties == NULL && tactus_sus_is_id (id))
    tactus_properties_set (&group->properties, GROUP_ID, TACTUS_TEXT (id));
  return group;
}

static gboolean
has_points_in_other_groups (const TactusNote *note)
{
  for (guint i = 1; i < tactus_note_get_n_points (note); i++)
    if (tactus_properties_get_text (tactus_note_get_point (note, i).properties, POINT_GROUP, NULL)
        != NULL)
      return TRUE;
  return tactus_properties_get_text (tactus_note_get_properties (note), END_GROUP, NULL) != NULL;
}

gboolean
tactus_sekai_put_notes_in_groups (GArray *notes, GArray *groups, GError **error)
{
  for (guint i = 0; i < notes->len; i++)
    {
      TactusNote *note = &g_array_index (notes, TactusNote, i);
      /* The id points into these, which the note lets go of below. */
      g_autoptr (TactusProperties) properties =
          tactus_properties_ref (tactus_note_get_properties (note));
      const char *id = tactus_properties_get_text (properties, POINT_GROUP, "");

      if (has_points_in_other_groups (note)
          && tactus_properties_get_text (properties, HEAD_GROUP, NULL) == NULL)
        tactus_note_set_property (note, HEAD_GROUP, TACTUS_TEXT (id));
      if (*id == '\0')
        continue;
      if (tactus_sekai_add_group (groups, id, error) == NULL)
        return FALSE;
      tactus_note_set_property (note, POINT_GROUP, TACTUS_ABSENT);
      tactus_note_set_scroll_group (note, id);
    }
  return TRUE;
}

/* Ids are the same in either letter case. Returns FALSE where the id is already taken. */
static gboolean
take_id (GHashTable *taken, const char *id)
{
  return g_hash_table_add (taken, g_ascii_strdown (id, -1));
}

/* The id that the group had in a file, or else its name if the games can read that as an id. */
static const char *
get_wanted_id (const TactusScrollGroup *group)
{
  const char *id = tactus_properties_get_text (group->properties, GROUP_ID, NULL);

  if (tactus_sus_is_id (id))
    return id;
  return strlen (group->name) == 2 && g_ascii_isalnum (group->name[0])
                 && g_ascii_isalnum (group->name[1])
             ? group->name
             : NULL;
}

static void
report_ids (const TactusChart *chart, GStrv ids, guint n_left_out, GPtrArray *losses)
{
  guint n_numbered = 0;

  for (guint i = 0; ids[i] != NULL; i++)
    n_numbered += !g_str_equal (ids[i], tactus_scroll_groups_get (chart->scroll_groups, i)->name);
  if (n_numbered > 0)
    tactus_losses_add_remark (losses,
                              /* Translators: %u is a number of scroll groups. */
                              ngettext ("%u scroll group gets a number in place of its name",
                                        "%u scroll groups get numbers in place of their names",
                                        n_numbered),
                              n_numbered);
  tactus_losses_add_scroll_groups (losses, n_left_out, chart->id, NULL);
}

GStrv
tactus_sekai_choose_group_ids (const TactusChart *chart, const char *main_id, guint max_ids,
                               GPtrArray *losses)
{
  const GArray *groups = chart->scroll_groups;
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GStrv ids = g_new0 (char *, groups->len + 1);
  /* A USC file's groups keep their places even if they are removed, so new ones come after them. */
  gint64 next =
      CLAMP (tactus_properties_get_integer (chart->properties, "sekai/file/usc_groups", 1), 1,
             TACTUS_MAX_NOTES);
  guint n_left_out = 0;

  take_id (taken, main_id);
  for (guint i = 0; i < groups->len; i++)
    {
      const char *wanted = get_wanted_id (tactus_scroll_groups_get (groups, i));

      if (wanted != NULL && take_id (taken, wanted))
        ids[i] = g_strdup (wanted);
    }
  for (guint i = 0; i < groups->len; i++)
    {
      while (ids[i] == NULL && next < max_ids)
        {
          g_autofree char *id = tactus_usc_dup_group_id (next++);

          if (take_id (taken, id))
            ids[i] = g_steal_pointer (&id);
        }
      if (ids[i] == NULL)
        {
          ids[i] = g_strdup (main_id);
          n_left_out++;
        }
    }
  report_ids (chart, ids, n_left_out, losses);
  return ids;
}

const char *
tactus_sekai_get_group_id (const TactusChart *chart, GStrv ids, const TactusNote *note)
{
  guint index;

  return tactus_scroll_groups_find (chart->scroll_groups, tactus_note_get_scroll_group (note),
                                    &index)
                 != NULL
             ? ids[index]
             : NULL;
}

gboolean
tactus_sekai_keeps_point_groups (const TactusNote *note, const char *id)
{
  const char *as_read =
      tactus_properties_get_text (tactus_note_get_properties (note), HEAD_GROUP, NULL);

  return as_read == NULL || g_str_equal (as_read, id != NULL ? id : "");
}
