/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/quaver/yaml-reader.h"

#include "formats/text/append.h"
#include "model/bounds.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>
#include <yaml.h>

/* A value that is collected goes this deep into a chart file, which has the same limit. */
#define RESERVED_NESTING 8

/* A scalar, or the start or end of a list or mapping. */
typedef struct
{
  yaml_event_type_t type;
  gboolean is_plain; /* A scalar without quotes. */
  const char *text;
} Token;

/* The tokens of a value that has an anchor. `end` is 0 until the value has been read. */
typedef struct
{
  guint start, end;
  int depth;
} Anchor;

struct TactusYamlReader
{
  yaml_parser_t parser;
  yaml_event_t event;
  Token token;
  gsize line; /* From 0. */
  int depth;
  gsize n_keys_and_values; /* An entry of a list counts as if it had a key. */
  gsize n_bytes;

  GHashTable *anchors;
  GArray *open_anchors; /* Of Anchor pointers, whose values are being read. */
  GArray *recorded;     /* The Token of every value with an anchor. */
  GStringChunk *texts;
  GPtrArray *all_anchors; /* Owns them, since a name may be used again. */
  Anchor replay;          /* What is left of the alias that is being read. */
};

static gboolean
fail_invalid (const char *problem, GError **error)
{
  /* Translators: %s is an English message from the YAML library. */
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The YAML is not valid (%s)"),
               problem);
  return FALSE;
}

static void
open_anchor (TactusYamlReader *reader, const yaml_char_t *name)
{
  if (name == NULL)
    return;

  Anchor *anchor = g_new (Anchor, 1);

  *anchor = (Anchor){ reader->recorded->len, 0, reader->depth };
  g_ptr_array_add (reader->all_anchors, anchor);
  g_array_append_val (reader->open_anchors, anchor);
  g_hash_table_replace (reader->anchors, g_string_chunk_insert (reader->texts, (const char *)name),
                        anchor);
}

/* Takes the next token from the file, or starts to replay an alias. */
static gboolean
parse_token (TactusYamlReader *reader, GError **error)
{
  yaml_event_t *event = &reader->event;

  yaml_event_delete (event);
  if (!yaml_parser_parse (&reader->parser, event))
    {
      reader->line = reader->parser.error == YAML_READER_ERROR ? reader->parser.mark.line
                                                               : reader->parser.problem_mark.line;
      return fail_invalid (reader->parser.problem != NULL ? reader->parser.problem : "libyaml",
                           error);
    }
  reader->line = event->start_mark.line;
  reader->token = (Token){ event->type, FALSE, "" };
  if (event->type == YAML_SCALAR_EVENT)
    {
      reader->token.is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
      reader->token.text = (const char *)event->data.scalar.value;
      open_anchor (reader, event->data.scalar.anchor);
    }
  else if (event->type == YAML_MAPPING_START_EVENT)
    open_anchor (reader, event->data.mapping_start.anchor);
  else if (event->type == YAML_SEQUENCE_START_EVENT)
    open_anchor (reader, event->data.sequence_start.anchor);
  else if (event->type == YAML_ALIAS_EVENT)
    {
      const Anchor *anchor = g_hash_table_lookup (reader->anchors, event->data.alias.anchor);

      if (anchor == NULL || anchor->end == 0)
        return fail_invalid ("found undefined alias", error);
      reader->replay = *anchor;
    }
  return TRUE;
}

static void
record_token (TactusYamlReader *reader)
{
  GArray *open = reader->open_anchors;
  Token copy = reader->token;

  copy.text = *copy.text != '\0' ? g_string_chunk_insert (reader->texts, copy.text) : "";
  g_array_append_val (reader->recorded, copy);

  Anchor *innermost = g_array_index (open, Anchor *, open->len - 1);

  if (innermost->depth == reader->depth)
    {
      innermost->end = reader->recorded->len;
      g_array_set_size (open, open->len - 1);
    }
}

static gboolean
next_token (TactusYamlReader *reader, GError **error)
{
  if (reader->replay.start == reader->replay.end && !parse_token (reader, error))
    return FALSE;
  if (reader->replay.start < reader->replay.end)
    {
      reader->token = g_array_index (reader->recorded, Token, reader->replay.start++);
      reader->n_bytes += strlen (reader->token.text);
    }

  yaml_event_type_t type = reader->token.type;
  gboolean is_end = type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;

  reader->depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
  reader->depth -= is_end;
  reader->n_keys_and_values += !is_end;
  if (reader->open_anchors->len > 0)
    record_token (reader);

  if (reader->depth > TACTUS_MAX_NESTING)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 _ ("The YAML is past the limit of 64 levels of nesting"));
  else if (reader->n_keys_and_values > 2 * (gsize)TACTUS_MAX_JSON_VALUES)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 _ ("The YAML is past the limit of 3,000,000 values"));
  else if (reader->n_bytes > TACTUS_MAX_FILE_BYTES)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 _ ("With its aliases written out, the YAML is past the limit of 64 MB"));
  else if (type == YAML_STREAM_END_EVENT)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The YAML has no keys"));
  else
    return TRUE;
  return FALSE;
}

/* Goes to the end of a list or mapping that has just started. Does nothing anywhere else. */
static gboolean
skip_value (TactusYamlReader *reader, GError **error)
{
  if (reader->token.type != YAML_MAPPING_START_EVENT
      && reader->token.type != YAML_SEQUENCE_START_EVENT)
    return TRUE;
  for (int depth = reader->depth; reader->depth >= depth;)
    if (!next_token (reader, error))
      return FALSE;
  return TRUE;
}

guint
tactus_yaml_get_line (const TactusYamlReader *reader)
{
  return (guint)reader->line + 1;
}

void
tactus_yaml_set_error_line (TactusYamlReader *reader, guint line)
{
  reader->line = line - 1;
}

gboolean
tactus_yaml_is_mapping (const TactusYamlReader *reader)
{
  return reader->token.type == YAML_MAPPING_START_EVENT;
}

static gboolean
is_null (const Token *token)
{
  TactusSpan text = tactus_span_of_string (token->text);

  return token->is_plain
         && (*token->text == '\0' || tactus_span_is (text, "~") || tactus_span_is (text, "null"));
}

const char *
tactus_yaml_get_text (const TactusYamlReader *reader)
{
  return is_null (&reader->token) ? "" : reader->token.text;
}

gboolean
tactus_yaml_get_boolean (const TactusYamlReader *reader)
{
  TactusSpan text = tactus_span_of_string (reader->token.text);

  return tactus_span_is (text, "true") || tactus_span_is (text, "yes") || tactus_span_is (text, "y")
         || tactus_span_is (text, "on");
}

gboolean
tactus_yaml_get_number (const TactusYamlReader *reader, double *number, GError **error)
{
  TactusSpan text = tactus_span_of_string (reader->token.text);

  if (tactus_span_to_number (text, number))
    return TRUE;
  if (tactus_span_is (text, ".inf") || tactus_span_is (text, "+.inf"))
    *number = INFINITY;
  else if (tactus_span_is (text, "-.inf"))
    *number = -INFINITY;
  else if (tactus_span_is (text, ".nan"))
    *number = NAN;
  else if (is_null (&reader->token))
    *number = 0;
  else
    return tactus_span_read_number (text, number, error);
  return TRUE;
}

gboolean
tactus_yaml_read_list (TactusYamlReader *reader, TactusYamlFunc func, gpointer user_data,
                       GError **error)
{
  if (is_null (&reader->token))
    return TRUE;
  if (reader->token.type != YAML_SEQUENCE_START_EVENT)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("A list of entries was expected"));
      return FALSE;
    }
  while (next_token (reader, error))
    {
      if (reader->token.type == YAML_SEQUENCE_END_EVENT)
        return TRUE;
      reader->n_keys_and_values++;
      if (!func (reader, NULL, user_data, error) || !skip_value (reader, error))
        break;
    }
  return FALSE;
}

gboolean
tactus_yaml_read_mapping (TactusYamlReader *reader, TactusYamlFunc func, gpointer user_data,
                          GError **error)
{
  if (is_null (&reader->token))
    return TRUE;
  if (!tactus_yaml_is_mapping (reader))
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("Keys with values were expected"));
      return FALSE;
    }
  while (next_token (reader, error))
    {
      if (reader->token.type == YAML_MAPPING_END_EVENT)
        return TRUE;

      /* The key must outlive its token, and nearly every key is short. */
      char short_key[40];
      g_autofree char *long_key =
          g_strlcpy (short_key, reader->token.text, sizeof short_key) >= sizeof short_key
              ? g_strdup (reader->token.text)
              : NULL;

      if (!skip_value (reader, error) || !next_token (reader, error)
          || !func (reader, long_key != NULL ? long_key : short_key, user_data, error)
          || !skip_value (reader, error))
        break;
    }
  return FALSE;
}

/* A scalar becomes a boolean or a number only where it would be written back the same. */
static TactusValue
get_scalar_value (const Token *token)
{
  double number = tactus_span_to_number_or (tactus_span_of_string (token->text), NAN);

  if (is_null (token))
    return (TactusValue){ TACTUS_VALUE_NULL };
  if (token->is_plain && (strcmp (token->text, "true") == 0 || strcmp (token->text, "false") == 0))
    return TACTUS_BOOLEAN (*token->text == 't');
  if (!token->is_plain || !(fabs (number) < 1e15))
    return TACTUS_TEXT (token->text);

  g_autoptr (GString) again = g_string_new (NULL);

  tactus_text_append_number (again, number);
  if (strcmp (again->str, token->text) != 0)
    return TACTUS_TEXT (token->text);
  return number == floor (number) ? TACTUS_INTEGER ((gint64)number) : TACTUS_NUMBER (number);
}

gboolean
tactus_yaml_collect (TactusYamlReader *reader, const char *key, gpointer data, GError **error)
{
  TactusYamlValues *values = data;
  gboolean is_mapping = tactus_yaml_is_mapping (reader);

  if (key != NULL && values->keys == NULL)
    values->keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if ((key != NULL && !g_hash_table_add (values->keys, g_strdup (key)))
      || reader->depth > TACTUS_MAX_NESTING - RESERVED_NESTING)
    return TRUE;
  if (reader->token.type == YAML_SCALAR_EVENT)
    {
      tactus_properties_builder_add (&values->builder, key, get_scalar_value (&reader->token));
      return TRUE;
    }

  g_auto (TactusYamlValues) inner = { 0 };

  if (!(is_mapping ? tactus_yaml_read_mapping : tactus_yaml_read_list) (reader, tactus_yaml_collect,
                                                                        &inner, error))
    return FALSE;

  g_autoptr (TactusProperties) items = tactus_properties_builder_finish (&inner.builder);

  tactus_properties_builder_add (&values->builder, key,
                                 is_mapping ? TACTUS_MAP (items) : TACTUS_LIST (items));
  return TRUE;
}

void
tactus_yaml_values_clear (TactusYamlValues *values)
{
  tactus_properties_builder_clear (&values->builder);
  g_clear_pointer (&values->keys, g_hash_table_unref);
}

gboolean
tactus_yaml_read_document (TactusSpan text, TactusYamlFunc func, gpointer user_data, GError **error)
{
  g_autoptr (GHashTable) anchors = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) open_anchors = g_array_new (FALSE, FALSE, sizeof (Anchor *));
  g_autoptr (GArray) recorded = g_array_new (FALSE, FALSE, sizeof (Token));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GPtrArray) all_anchors = g_ptr_array_new_with_free_func (g_free);
  TactusYamlReader reader = { .anchors = anchors,
                              .open_anchors = open_anchors,
                              .recorded = recorded,
                              .texts = texts,
                              .all_anchors = all_anchors };
  gboolean is_read = TRUE;

  yaml_parser_initialize (&reader.parser);
  yaml_parser_set_input_string (&reader.parser, (const guchar *)text.start,
                                tactus_span_get_length (text));
  while (is_read && !tactus_yaml_is_mapping (&reader))
    is_read = next_token (&reader, error);
  is_read = (is_read && tactus_yaml_read_mapping (&reader, func, user_data, error))
            || tactus_prefix_error_with_line (tactus_yaml_get_line (&reader), error);
  yaml_event_delete (&reader.event);
  yaml_parser_delete (&reader.parser);
  return is_read;
}
