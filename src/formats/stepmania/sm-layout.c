/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/stepmania/sm-layout.h"

#include "formats/stepmania/sm-spelling.h"

#include <glib/gi18n.h>
#include <string.h>

/* Leaves out blank lines and white space at the ends of lines, which mean nothing. Comments have
 * left some of those. */
static char *
dup_value (const char *name, TactusSpan value)
{
  GString *text = g_string_new (name);

  if (name != NULL)
    g_string_append_c (text, ':');
  for (const char *place = value.start; place < value.end; place++)
    {
      while (*place == '\n' && text->len > 0 && g_ascii_isspace (text->str[text->len - 1]))
        g_string_truncate (text, text->len - 1);
      g_string_append_c (text, *place);
    }
  return g_string_free (text, FALSE);
}

static void
add_whole_tag (TactusPropertiesBuilder *list, const TactusMsdTag *tag)
{
  g_autofree char *text = dup_value (tag->name, tag->value);

  tactus_properties_builder_add (list, NULL, TACTUS_TEXT (text));
}

static void
add_unused_block (TactusPropertiesBuilder *blocks, const TactusSmBlock *block)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < block->tags->len; i++)
    add_whole_tag (&builder, &g_array_index (block->tags, TactusMsdTag, i));
  if (block->notes.name != NULL)
    add_whole_tag (&builder, &block->notes);

  g_autoptr (TactusProperties) tags = tactus_properties_builder_finish (&builder);

  tactus_properties_builder_add (blocks, NULL, TACTUS_LIST (tags));
}

static void
set_built (TactusProperties **properties, const char *path, TactusValueType type,
           TactusPropertiesBuilder *builder)
{
  g_autoptr (TactusProperties) items = tactus_properties_builder_finish (builder);

  if (items != NULL)
    tactus_properties_set (properties, path, (TactusValue){ type, .items = items });
}

void
tactus_sm_layout_record_values (TactusProperties **properties, const TactusSmBlock *block,
                                const TactusSmTags *plain)
{
  g_auto (TactusPropertiesBuilder) others = { 0 };

  for (guint i = 0; i < block->tags->len; i++)
    {
      const TactusMsdTag *tag = &g_array_index (block->tags, TactusMsdTag, i);

      if (tag->name == NULL || tag->is_replaced || tactus_span_is_empty (tag->value)
          || tactus_sm_list_find (tag->name) < TACTUS_SM_N_LISTS
          || g_hash_table_contains (plain->values, tag->name))
        continue;

      g_autofree char *value = dup_value (NULL, tag->value);

      tactus_properties_builder_add (&others, tag->name, TACTUS_TEXT (value));
    }
  set_built (properties, TACTUS_SM_OTHER_TAGS, TACTUS_VALUE_MAP, &others);
  for (guint i = 0; i < plain->names->len; i++)
    {
      const char *name = g_ptr_array_index (plain->names, i);
      g_autofree char *written = dup_value (NULL, tactus_sm_block_get (block, name));

      tactus_sm_spelling_record_tag (properties, name, g_hash_table_lookup (plain->values, name),
                                     written);
    }
}

void
tactus_sm_layout_record_order (TactusProperties **properties, const TactusSmBlock *block,
                               const GPtrArray *charts, guint n_ignored_lists)
{
  g_auto (TactusPropertiesBuilder) order = { 0 }, unused = { 0 };

  for (guint i = 0, n_charts = 0, n_unused = 0; i < block->tags->len; i++)
    {
      const TactusMsdTag *tag = &g_array_index (block->tags, TactusMsdTag, i);

      if (tag->name == NULL)
        {
          const TactusSmBlock *chart = g_ptr_array_index (charts, n_charts++);

          tactus_properties_builder_add (
              &order, NULL, chart->is_unused ? TACTUS_INTEGER (n_unused++) : TACTUS_BOOLEAN (TRUE));
          if (chart->is_unused)
            add_unused_block (&unused, chart);
          continue;
        }

      if (tag->is_replaced || tactus_sm_list_find (tag->name) < n_ignored_lists)
        add_whole_tag (&order, tag);
      else if (g_hash_table_lookup (block->last, tag->name) == tag)
        tactus_properties_builder_add (&order, NULL, TACTUS_TEXT (tag->name));
    }
  set_built (properties, TACTUS_SM_UNUSED_BLOCKS, TACTUS_VALUE_LIST, &unused);
  set_built (properties, TACTUS_SM_TAG_ORDER, TACTUS_VALUE_LIST, &order);
}

void
tactus_sm_layout_restore_spelling (TactusSmTags *tags, const TactusProperties *properties)
{
  for (guint i = 0; i < tags->names->len; i++)
    {
      const char *name = g_ptr_array_index (tags->names, i);
      const char *plain = g_hash_table_lookup (tags->values, name);

      tactus_sm_tags_take (tags, name,
                           g_strdup (tactus_sm_spelling_get_tag (properties, name, plain)));
    }
}

/* `value` is NULL where the name already holds it. */
static void
append_tag (GString *out, const char *name, const char *value)
{
  g_string_append_c (out, '#');
  tactus_msd_append_raw (out, tactus_span_of_string (name));
  if (value != NULL)
    {
      g_string_append_c (out, ':');
      tactus_msd_append_raw (out, tactus_span_of_string (value));
    }
  g_string_append (out, ";\n");
}

static void
append_unused_block (GString *out, const TactusSmOutput *output, const TactusProperties *properties,
                     gint64 index)
{
  const TactusProperties *blocks = tactus_properties_get_list (properties, TACTUS_SM_UNUSED_BLOCKS);

  if (index < 0 || index >= tactus_properties_get_length (blocks))
    return;

  TactusValue block = tactus_properties_get_item (blocks, (guint)index)->value;

  if (block.type != TACTUS_VALUE_LIST)
    return;
  g_string_append (out, output->dialect.is_ssc ? "\n#NOTEDATA:;\n" : "\n");
  for (guint i = 0; i < tactus_properties_get_length (block.items); i++)
    if (tactus_properties_get_item (block.items, i)->value.type == TACTUS_VALUE_TEXT)
      append_tag (out, tactus_properties_get_item (block.items, i)->value.text, NULL);
}

static void
add_other_tags (TactusSmTags *tags, const TactusProperties *properties)
{
  const TactusProperties *others = tactus_properties_get_map (properties, TACTUS_SM_OTHER_TAGS);

  for (guint i = 0; i < tactus_properties_get_length (others); i++)
    {
      const TactusProperty *other = tactus_properties_get_item (others, i);

      if (other->value.type == TACTUS_VALUE_TEXT
          && !g_hash_table_contains (tags->values, other->name))
        tactus_sm_tags_take (tags, other->name, g_strdup (other->value.text));
    }
}

static void
append_new_tags (GString *out, const TactusSmTags *tags, const TactusProperties *order)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tactus_properties_get_length (order); i++)
    if (tactus_properties_get_item (order, i)->value.type == TACTUS_VALUE_TEXT)
      g_hash_table_add (listed, (char *)tactus_properties_get_item (order, i)->value.text);
  for (guint i = 0; i < tags->names->len; i++)
    {
      const char *name = g_ptr_array_index (tags->names, i);
      const char *value = g_hash_table_lookup (tags->values, name);

      if (*value != '\0' && !g_hash_table_contains (listed, name))
        append_tag (out, name, value);
    }
}

static void
report_unused_blocks (const TactusSmOutput *output, const TactusProperties *properties)
{
  guint n = tactus_properties_get_length (
      tactus_properties_get_list (properties, TACTUS_SM_UNUSED_BLOCKS));

  if (n > 0)
    tactus_losses_add (output->losses,
                       /* Translators: %u is a number of #NOTES blocks in a StepMania file. */
                       ngettext ("%u block that the game cannot load as a chart is left out",
                                 "%u blocks that the game cannot load as charts are left out", n),
                       n);
}

/* Before version 0.7 the game ignores a chart's timing tags, so they are kept as they were. They
 * must go once another chart's split timing has raised the version. */
static gboolean
is_outdated_timing_tag (const TactusSmOutput *output, const TactusSmTags *chart_tags,
                        const char *item)
{
  g_autofree char *name = g_strndup (item, strcspn (item, ":"));

  if (output->dialect.version < TACTUS_SM_SPLIT_TIMING_VERSION)
    return FALSE;
  if (g_str_equal (name, "OFFSET"))
    return !g_hash_table_contains (chart_tags->values, "BPMS");
  return strchr (item, ':') != NULL && tactus_sm_list_find (name) < TACTUS_SM_N_LISTS;
}

gboolean
tactus_sm_layout_write (GString *out, const TactusSmOutput *output,
                        const TactusProperties *properties, TactusSmTags *tags,
                        TactusSmChartFunc write_charts, gpointer user_data, GError **error)
{
  /* The other format's order and repeated tags say nothing about this one. */
  const TactusProperties *order =
      output->is_same_format ? tactus_properties_get_list (properties, TACTUS_SM_TAG_ORDER) : NULL;
  gboolean has_new_tags = TRUE;

  add_other_tags (tags, properties);
  if (!output->is_same_format)
    report_unused_blocks (output, properties);
  for (guint i = 0; i < tactus_properties_get_length (order); i++)
    {
      TactusValue item = tactus_properties_get_item (order, i)->value;

      if (item.type == TACTUS_VALUE_TEXT)
        {
          const char *value = g_hash_table_lookup (tags->values, item.text);

          if (write_charts != NULL || !is_outdated_timing_tag (output, tags, item.text))
            append_tag (out, item.text,
                        value != NULL || strchr (item.text, ':') != NULL ? value : "");
          continue;
        }
      if (write_charts == NULL)
        continue;
      if (has_new_tags)
        append_new_tags (out, tags, order);
      has_new_tags = FALSE;
      if (item.type == TACTUS_VALUE_INTEGER)
        append_unused_block (out, output, properties, item.integer);
      else if (!write_charts (FALSE, user_data, error))
        return FALSE;
    }
  if (has_new_tags)
    append_new_tags (out, tags, order);
  return write_charts == NULL || write_charts (TRUE, user_data, error);
}
