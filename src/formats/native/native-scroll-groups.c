/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/native/native-parts.h"

#include <glib/gi18n.h>

/* Every other member of a group is one of its properties. */
static const char *const known[] = { "name", "speeds", NULL };

static void
read_group (const TactusJson *object, const TactusTiming *timing, GArray *groups,
            TactusNativeTally *tally)
{
  const char *name = tactus_json_get_string (object, "name", "");
  TactusJson speeds = tactus_json_get_array (object, "speeds");
  g_autoptr (GError) cause = NULL;

  if (*name == '\0')
    tactus_json_fail (object, "name", TACTUS_ERROR_INVALID, _ ("This value is missing"));
  tactus_json_require (object, "speeds");
  if (tactus_json_failed (object))
    return;
  if (tactus_scroll_groups_find (groups, name, NULL) != NULL)
    {
      tactus_json_fail (object, "name", TACTUS_ERROR_INVALID,
                        _ ("Another scroll group has that name"));
      return;
    }

  TactusScrollGroup *group = tactus_scroll_groups_add (groups, name, &cause);

  if (group == NULL)
    {
      tactus_json_fail (object, NULL, TACTUS_ERROR_LIMIT, "%s", cause->message);
      return;
    }
  tactus_note_list_replace (&group->speeds,
                            tactus_native_read_track (&speeds, TACTUS_TRACK_SPEEDS, timing, tally));
  group->properties = tactus_json_dup_unknown (object, known);
}

gboolean
tactus_native_try_read_scroll_groups (const TactusJson *object, const char *name,
                                      const TactusTiming *timing, GArray *groups,
                                      TactusNativeTally *tally)
{
  g_autoptr (GError) mismatch = NULL;
  TactusJson trial = { object->value, object->parent, object->name, object->index, &mismatch };
  TactusJson list = tactus_json_get_array (&trial, name);
  TactusNativeTally counts = *tally;

  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);

      read_group (&item, timing, groups, &counts);
    }
  if (mismatch != NULL)
    {
      tactus_native_report_unread_list (object, name, "speeds", mismatch, tally);
      g_array_set_size (groups, 0);
      return FALSE;
    }
  *tally = counts;
  return groups->len > 0;
}

void
tactus_native_write_scroll_groups (TactusJsonWriter *writer, const char *name, const GArray *groups,
                                   const TactusTiming *timing)
{
  tactus_json_begin_array (writer, name, TACTUS_JSON_LINES);
  for (guint i = 0; i < groups->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (groups, i);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_LINES);
      tactus_json_write_string (writer, "name", group->name);
      tactus_native_write_track (writer, "speeds", TACTUS_TRACK_SPEEDS, group->speeds, timing);
      tactus_json_write_properties (writer, group->properties, known);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
}
