/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/fnf/json-facts.h"

#include "model/commands/outcome.h"

#include <json-glib/json-glib.h>
#include <string.h>

char *
to_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

/* Spells equal numbers alike, and sorts the members of an object. */
static void
append_node (GString *out, JsonNode *node)
{
  if (JSON_NODE_HOLDS_ARRAY (node))
    {
      g_string_append_c (out, '[');
      for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
        {
          g_string_append (out, i > 0 ? "," : "");
          append_node (out, json_array_get_element (json_node_get_array (node), i));
        }
      g_string_append_c (out, ']');
    }
  else if (JSON_NODE_HOLDS_OBJECT (node))
    {
      g_autoptr (GList) names =
          g_list_sort (json_object_get_members (json_node_get_object (node)), compare_names);

      g_string_append_c (out, '{');
      for (GList *name = names; name != NULL; name = name->next)
        {
          g_string_append_printf (out, "%s%s:", name != names ? "," : "", (char *)name->data);
          append_node (out, json_object_get_member (json_node_get_object (node), name->data));
        }
      g_string_append_c (out, '}');
    }
  else if (JSON_NODE_HOLDS_NULL (node))
    g_string_append (out, "null");
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    g_string_append_printf (out, "'%s'", json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_string_append (out, json_node_get_boolean (node) ? "true" : "false");
  else
    g_string_append_printf (out, "%.15g", json_node_get_double (node));
}

static void
add_fact (GPtrArray *facts, const char *path, JsonNode *node)
{
  GString *fact = g_string_new (path);

  g_string_append_c (fact, ' ');
  append_node (fact, node);
  g_ptr_array_add (facts, g_string_free (fact, FALSE));
}

static void
add_facts (GPtrArray *facts, const char *path, JsonNode *node)
{
  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      g_autoptr (GList) names = json_object_get_members (json_node_get_object (node));

      for (GList *name = names; name != NULL; name = name->next)
        {
          g_autofree char *inner = g_strconcat (path, *path != '\0' ? "." : "", name->data, NULL);

          add_facts (facts, inner,
                     json_object_get_member (json_node_get_object (node), name->data));
        }
    }
  else if (!JSON_NODE_HOLDS_ARRAY (node))
    add_fact (facts, path, node);
  else
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      {
        JsonNode *item = json_array_get_element (json_node_get_array (node), i);
        g_autofree char *section = g_strdup_printf ("section%u", i);

        if (g_str_has_suffix (path, "notes"))
          add_facts (facts, section, item);
        else
          add_fact (facts, path, item);
      }
}

static GPtrArray *
list_facts (const char *text)
{
  g_autofree char *json = to_json (text);
  g_autoptr (JsonNode) root = json_from_string (json, NULL);
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);

  g_assert_nonnull (root);
  add_facts (facts, "", root);
  return facts;
}

char *
describe_json_changes (const char *before, const char *after)
{
  g_autoptr (GPtrArray) old = list_facts (before), new = list_facts (after);

  return compare_facts (old, new);
}

TactusSong *
take_song (gpointer outcome)
{
  g_autoptr (TactusOutcome) taken = outcome;

  g_assert_nonnull (taken->song);
  return g_steal_pointer (&taken->song);
}
