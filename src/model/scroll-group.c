/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/scroll-group.h"

#include "model/sorted-search.h"

#include <glib/gi18n.h>
#include <string.h>

const char *
tactus_note_get_scroll_group (const TactusNote *note)
{
  const char *name =
      tactus_properties_get_text (tactus_note_get_properties (note), TACTUS_NOTE_SCROLL_GROUP, "");

  return *name != '\0' ? name : NULL;
}

void
tactus_note_set_scroll_group (TactusNote *note, const char *name)
{
  if (name != NULL && *name == '\0')
    name = NULL;
  if (g_strcmp0 (name, tactus_note_get_scroll_group (note)) != 0)
    tactus_note_set_property (note, TACTUS_NOTE_SCROLL_GROUP, TACTUS_TEXT (name));
}

static void
clear_group (gpointer data)
{
  TactusScrollGroup *group = data;

  g_ref_string_release (group->name);
  tactus_note_list_unref (group->speeds);
  tactus_properties_unref (group->properties);
}

GArray *
tactus_scroll_groups_new (void)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (TactusScrollGroup));

  g_array_set_clear_func (groups, clear_group);
  return groups;
}

GArray *
tactus_scroll_groups_copy (const GArray *groups)
{
  GArray *copy = g_array_set_size (tactus_scroll_groups_new (), groups->len);

  for (guint i = 0; i < groups->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (groups, i);

      *tactus_scroll_groups_get (copy, i) =
          (TactusScrollGroup){ g_ref_string_acquire (group->name),
                               tactus_note_list_ref (group->speeds),
                               tactus_properties_ref (group->properties) };
    }
  return copy;
}

gboolean
tactus_scroll_groups_fields_equal (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;
  for (guint i = 0; i < a->len; i++)
    {
      const TactusScrollGroup *x = tactus_scroll_groups_get (a, i);
      const TactusScrollGroup *y = tactus_scroll_groups_get (b, i);

      if (strcmp (x->name, y->name) != 0 || !tactus_properties_equal (x->properties, y->properties))
        return FALSE;
    }
  return TRUE;
}

static guint
count_before (const GArray *groups, const char *name)
{
  return TACTUS_SORTED_COUNT (groups->len, i,
                              strcmp (tactus_scroll_groups_get (groups, i)->name, name) < 0);
}

TactusScrollGroup *
tactus_scroll_groups_find (const GArray *groups, const char *name, guint *index)
{
  guint found = name != NULL ? count_before (groups, name) : groups->len;

  if (found == groups->len || g_strcmp0 (tactus_scroll_groups_get (groups, found)->name, name) != 0)
    return NULL;
  if (index != NULL)
    *index = found;
  return tactus_scroll_groups_get (groups, found);
}

TactusScrollGroup *
tactus_scroll_groups_add (GArray *groups, const char *name, GError **error)
{
  g_return_val_if_fail (name != NULL && *name != '\0', NULL);

  TactusScrollGroup *existing = tactus_scroll_groups_find (groups, name, NULL);

  if (existing != NULL)
    return existing;
  if (groups->len >= TACTUS_MAX_SCROLL_GROUPS)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                   _ ("A difficulty is past the limit of 10,000 scroll groups"));
      return NULL;
    }

  guint index = count_before (groups, name);
  TactusScrollGroup group = { g_ref_string_new (name), tactus_note_list_new (NULL), NULL };

  g_array_insert_val (groups, index, group);
  return tactus_scroll_groups_get (groups, index);
}

char *
tactus_scroll_groups_dup_free_name (const GArray *groups, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (guint number = 2; tactus_scroll_groups_find (groups, name, NULL) != NULL; number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", wanted, number);
    }
  return name;
}
