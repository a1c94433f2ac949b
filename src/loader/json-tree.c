/* SPDX-License-Identifier: MIT */
#include "json-tree-private.h"

#include <stdlib.h>
#include <string.h>

/* jsmn is one header that needs no C library, so it builds for every target of the loader. It finds
 * the values, but leaves commas, colons and the spelling of numbers for its user to check. */
#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#define MAX_DEPTH 64
#define MAX_VALUES 3000000

TactusStatus
tactus_load_error_set (TactusLoadError *error, TactusStatus status, const char *format, ...)
{
  TactusBuffer message = { 0 };
  va_list arguments;

  if (error == NULL)
    return status;
  va_start (arguments, format);
  tactus_buffer_format_list (&message, format, arguments);
  va_end (arguments);

  const char *text = message.has_failed ? "There is not enough memory" : message.data;
  size_t length = strlen (text);

  /* A long message is cut between two characters. */
  if (length >= sizeof error->message)
    for (length = sizeof error->message - 1; length > 0 && (text[length] & 0xc0) == 0x80;)
      length--;
  memcpy (error->message, text, length);
  error->message[length] = '\0';
  tactus_buffer_clear (&message);
  return status;
}

void
tactus_load_error_add_prefix (TactusLoadError *error, const char *prefix)
{
  if (error != NULL)
    tactus_load_error_set (error, TACTUS_STATUS_OK, "%s: %s", prefix, error->message);
}

typedef struct
{
  TactusTree *tree;
  int length;
  const jsmntok_t *tokens;
  int n_tokens;
  int position;    /* the text before this has been checked */
  TactusNode next; /* the first token that has not been checked */
} Checker;

static bool
fail_at (TactusTree *tree, int position, const char *cause)
{
  int line = 1;

  for (int i = 0; i < position; i++)
    line += tree->text[i] == '\n';
  tree->status =
      tactus_load_error_set (tree->error, TACTUS_STATUS_BAD_FILE, "line %d: %s", line, cause);
  return false;
}

/* jsmn's time grows with the square of the nesting, so the limits are checked before it runs. */
static bool
check_limits (TactusTree *tree, int length)
{
  int depth = 0, n_values = 1;
  bool is_in_text = false;

  for (int i = 0; i < length; i++)
    {
      char c = tree->text[i];

      if (c == '"')
        is_in_text = !is_in_text;
      else if (is_in_text)
        i += c == '\\';
      else
        {
          depth += (c == '[' || c == '{') - (c == ']' || c == '}');
          n_values += c == ',' || c == '[' || c == '{';
        }
      if (depth < 0)
        return fail_at (tree, i, "This is not valid JSON");
      if (depth > MAX_DEPTH)
        return fail_at (tree, i, "The file is past the limit of 64 levels of nesting");
      /* An empty list or object is counted twice, so this is only a bound for the exact check. */
      if (n_values > 2 * MAX_VALUES)
        return fail_at (tree, i, "The file is past the limit of 3,000,000 JSON values");
    }
  return true;
}

static void
skip_space (Checker *checker)
{
  for (; checker->position < checker->length; checker->position++)
    {
      char c = checker->tree->text[checker->position];

      if (c != ' ' && c != '\t' && c != '\r' && c != '\n')
        return;
    }
}

static bool
skip_sign (Checker *checker, char sign)
{
  skip_space (checker);
  if (checker->position == checker->length || checker->tree->text[checker->position] != sign)
    return false;
  checker->position++;
  return true;
}

static bool
skip_digits (const char **at, const char *end)
{
  const char *start = *at;

  while (*at < end && **at >= '0' && **at <= '9')
    (*at)++;
  return *at > start;
}

static bool
is_number (const char *at, const char *end)
{
  at += *at == '-';
  if (!skip_digits (&at, end))
    return false;
  if (at < end && *at == '.')
    {
      at++;
      if (!skip_digits (&at, end))
        return false;
    }
  if (at < end && (*at == 'e' || *at == 'E'))
    {
      at += at + 1 < end && (at[1] == '+' || at[1] == '-') ? 2 : 1;
      return skip_digits (&at, end) && at == end;
    }
  return at == end;
}

static bool
classify_primitive (const char *text, TactusTreeNode *node)
{
  const char *start = text + node->start;
  size_t length = (size_t)(node->end - node->start);
  const char *word = *start == 't' ? "true" : *start == 'f' ? "false" : "null";

  if (length == strlen (word) && memcmp (start, word, length) == 0)
    {
      node->type = *start == 'n' ? TACTUS_NODE_NULL : TACTUS_NODE_BOOLEAN;
      return true;
    }
  node->type = TACTUS_NODE_NUMBER;
  return is_number (start, start + length);
}

static bool check_value (Checker *checker, TactusNode parent);

static bool
check_children (Checker *checker, TactusNode index)
{
  TactusTreeNode *nodes = checker->tree->nodes;
  bool is_object = nodes[index].type == TACTUS_NODE_OBJECT;
  TactusNode previous = TACTUS_NO_NODE;

  while (!skip_sign (checker, is_object ? '}' : ']'))
    {
      TactusNode child = checker->next;

      if ((previous != TACTUS_NO_NODE && !skip_sign (checker, ','))
          || !check_value (checker, index))
        return false;
      if (is_object
          && (nodes[child].type != TACTUS_NODE_TEXT || !skip_sign (checker, ':')
              || !check_value (checker, index)))
        return false;
      if (previous != TACTUS_NO_NODE)
        nodes[previous].next = child;
      previous = child;
      nodes[index].n_children++;
    }
  return true;
}

/* Makes a node of the next token, if that token is a value which starts where the checker is. */
static bool
check_value (Checker *checker, TactusNode parent)
{
  skip_space (checker);
  if (checker->next == checker->n_tokens)
    return false;

  TactusNode index = checker->next++;
  const jsmntok_t *token = &checker->tokens[index];
  TactusTreeNode *node = &checker->tree->nodes[index];
  int n_quotes = token->type == JSMN_STRING;

  if (token->start - n_quotes != checker->position)
    return false;
  *node = (TactusTreeNode){ TACTUS_NODE_TEXT, token->start, token->end, 0, parent, TACTUS_NO_NODE };
  if (token->type == JSMN_OBJECT || token->type == JSMN_ARRAY)
    {
      node->type = token->type == JSMN_OBJECT ? TACTUS_NODE_OBJECT : TACTUS_NODE_LIST;
      checker->position++;
      return check_children (checker, index);
    }
  if (token->type == JSMN_PRIMITIVE && !classify_primitive (checker->tree->text, node))
    return false;
  checker->position = token->end + n_quotes;
  return true;
}

static void
check_tokens (TactusTree *tree, int length, const jsmntok_t *tokens, int n_tokens)
{
  Checker checker = { tree, length, tokens, n_tokens };
  bool is_valid = check_value (&checker, TACTUS_NO_NODE);
  int n_values = 1;

  skip_space (&checker);
  for (int i = 0; i < n_tokens; i++)
    n_values += tree->nodes[i].n_children;
  if (!is_valid || checker.position < length)
    fail_at (tree, checker.position, "This is not valid JSON");
  else if (tree->nodes[TACTUS_ROOT_NODE].type != TACTUS_NODE_OBJECT)
    fail_at (tree, 0, "An object is expected");
  else if (n_values > MAX_VALUES)
    fail_at (tree, length, "The file is past the limit of 3,000,000 JSON values");
}

static void
make_nodes (TactusTree *tree, int length)
{
  jsmn_parser parser;
  jsmntok_t *tokens = NULL;

  /* The first run only counts the tokens. Each value may have a name, which is a token too. */
  jsmn_init (&parser);
  int n_tokens = jsmn_parse (&parser, tree->text, (size_t)length, NULL, 0);
  if (n_tokens > 2 * MAX_VALUES)
    {
      fail_at (tree, length, "The file is past the limit of 3,000,000 JSON values");
      return;
    }
  if (n_tokens > 0)
    {
      tokens = calloc ((size_t)n_tokens, sizeof *tokens);
      tree->nodes = calloc ((size_t)n_tokens, sizeof *tree->nodes);
      if (tokens == NULL || tree->nodes == NULL)
        {
          free (tokens);
          tactus_tree_check_memory (tree, NULL);
          return;
        }
      jsmn_init (&parser);
      n_tokens = jsmn_parse (&parser, tree->text, (size_t)length, tokens, (unsigned)n_tokens);
    }

  if (n_tokens > 0)
    check_tokens (tree, length, tokens, n_tokens);
  else
    fail_at (tree, (int)parser.pos,
             n_tokens == 0 || n_tokens == JSMN_ERROR_PART ? "The file ends too early"
                                                          : "This is not valid JSON");
  free (tokens);
}

static bool
starts_with (const char *text, size_t length, const char *prefix)
{
  return length >= strlen (prefix) && memcmp (text, prefix, strlen (prefix)) == 0;
}

TactusTree
tactus_tree_parse (const char *text, size_t length, TactusArena *arena, TactusLoadError *error)
{
  size_t n_mark_bytes = starts_with (text, length, "\xef\xbb\xbf") ? 3 : 0;
  TactusTree tree = { text + n_mark_bytes, .arena = arena, .error = error };

  if (length > TACTUS_LOADER_MAX_FILE_BYTES)
    tree.status = tactus_load_error_set (error, TACTUS_STATUS_BAD_FILE,
                                         "The file is past the limit of 64 MB");
  else if (starts_with (text, length, "\xff\xfe") || starts_with (text, length, "\xfe\xff"))
    tree.status = tactus_load_error_set (error, TACTUS_STATUS_BAD_FILE,
                                         "The file is UTF-16. Save it as UTF-8, as Tactus does");
  else if (check_limits (&tree, (int)(length - n_mark_bytes)))
    make_nodes (&tree, (int)(length - n_mark_bytes));
  return tree;
}

TactusStatus
tactus_tree_finish (TactusTree *tree)
{
  free (tree->nodes);
  tree->nodes = NULL;
  return tree->status;
}
