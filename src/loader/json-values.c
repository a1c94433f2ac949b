/* SPDX-License-Identifier: MIT */
#include "json-tree-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Digits past this many cannot change a double, except in a tie that no program writes. */
#define MAX_DIGITS 40
#define MAX_EXPONENT 100000000

static void
append_place (const TactusTree *tree, TactusBuffer *place, TactusNode node)
{
  const TactusTreeNode *nodes = tree->nodes;
  TactusNode parent = nodes[node].parent;

  if (parent == TACTUS_NO_NODE)
    return;
  append_place (tree, place, parent);
  if (nodes[parent].type == TACTUS_NODE_LIST)
    {
      int index = 0;

      for (TactusNode child = parent + 1; child != node; child = nodes[child].next)
        index++;
      tactus_buffer_format (place, "[%d]", index);
      return;
    }

  /* `node` is a member's value or its name. Only a name is linked from the object. */
  TactusNode name = parent + 1;

  while (name != node && name + 1 != node)
    name = nodes[name].next;
  tactus_buffer_format (place, "%s", place->size > 0 ? "." : "");
  tactus_buffer_append (place, tree->text + nodes[name].start,
                        (size_t)(nodes[name].end - nodes[name].start));
}

void
tactus_tree_fail (TactusTree *tree, TactusNode node, const char *name, const char *format, ...)
{
  TactusBuffer message = { 0 };
  va_list arguments;

  if (tree->status != TACTUS_STATUS_OK)
    return;
  if (node != TACTUS_NO_NODE)
    append_place (tree, &message, node);
  if (name != NULL)
    tactus_buffer_format (&message, "%s%s", message.size > 0 ? "." : "", name);
  if (message.size > 0)
    tactus_buffer_format (&message, ": ");
  va_start (arguments, format);
  tactus_buffer_format_list (&message, format, arguments);
  va_end (arguments);
  if (tactus_tree_check_memory (tree, message.has_failed ? NULL : message.data) != NULL)
    tree->status = tactus_load_error_set (tree->error, TACTUS_STATUS_BAD_FILE, "%s", message.data);
  tactus_buffer_clear (&message);
}

void *
tactus_tree_check_memory (TactusTree *tree, void *memory)
{
  if (memory == NULL)
    tree->status =
        tactus_load_error_set (tree->error, TACTUS_STATUS_NO_MEMORY, "There is not enough memory");
  return memory;
}

TactusNode
tactus_tree_get_next_child (const TactusTree *tree, TactusNode node, TactusNode child)
{
  if (tactus_tree_count_children (tree, node) == 0)
    return TACTUS_NO_NODE;
  return child == TACTUS_NO_NODE ? node + 1 : tree->nodes[child].next;
}

size_t
tactus_tree_count_children (const TactusTree *tree, TactusNode node)
{
  if (node == TACTUS_NO_NODE || tree->status != TACTUS_STATUS_OK)
    return 0;
  return (size_t)tree->nodes[node].n_children;
}

TactusNode
tactus_tree_find (const TactusTree *tree, TactusNode node, const char *name)
{
  if (node == TACTUS_NO_NODE || tree->status != TACTUS_STATUS_OK)
    return TACTUS_NO_NODE;
  if (name == NULL)
    return node;
  if (tree->nodes[node].type != TACTUS_NODE_OBJECT)
    return TACTUS_NO_NODE;

  size_t length = strlen (name);
  TactusNode found = TACTUS_NO_NODE;

  /* Of two members with one name, the later one counts. */
  TACTUS_FOR_EACH_CHILD (child, tree, node)
    {
      const TactusTreeNode *key = &tree->nodes[child];

      if ((size_t)(key->end - key->start) == length
          && memcmp (tree->text + key->start, name, length) == 0)
        found = tree->nodes[child + 1].type != TACTUS_NODE_NULL ? child + 1 : TACTUS_NO_NODE;
    }
  return found;
}

bool
tactus_tree_require (TactusTree *tree, TactusNode node, const char *name)
{
  if (tactus_tree_has (tree, node, name))
    return true;
  if (tactus_tree_get (tree, node, NULL, TACTUS_NODE_OBJECT) != TACTUS_NO_NODE)
    tactus_tree_fail (tree, node, name, "This value is missing");
  return false;
}

TactusNode
tactus_tree_get (TactusTree *tree, TactusNode node, const char *name, TactusNodeType type)
{
  static const char *const descriptions[] = {
    [TACTUS_NODE_BOOLEAN] = "\"true\" or \"false\"",
    [TACTUS_NODE_NUMBER] = "A number",
    [TACTUS_NODE_TEXT] = "Text",
    [TACTUS_NODE_LIST] = "A list",
    [TACTUS_NODE_OBJECT] = "An object",
  };
  TactusNode found = tactus_tree_find (tree, node, name);

  if (found == TACTUS_NO_NODE || tree->nodes[found].type == type)
    return found;
  tactus_tree_fail (tree, found, NULL, "%s is expected", descriptions[type]);
  return TACTUS_NO_NODE;
}

bool
tactus_tree_get_boolean (TactusTree *tree, TactusNode node, const char *name)
{
  TactusNode found = tactus_tree_get (tree, node, name, TACTUS_NODE_BOOLEAN);

  return found != TACTUS_NO_NODE && tree->text[tree->nodes[found].start] == 't';
}

static int
read_exponent (const char *at, const char *end)
{
  int sign = *at == '-' ? -1 : 1, exponent = 0;

  for (at += *at == '-' || *at == '+'; at < end && exponent < MAX_EXPONENT; at++)
    exponent = exponent * 10 + (*at - '0');
  return sign * exponent;
}

/* strtod() expects the decimal point of the game's locale. So it is given the number with no point
 * at all: 150.5 as 1505e-1. */
static double
read_number (const char *at, const char *end)
{
  char text[MAX_DIGITS + 16] = "0";
  size_t length = 1;
  int exponent = 0;
  bool is_negative = *at == '-', is_fraction = false;

  for (at += is_negative; at < end && *at != 'e' && *at != 'E'; at++)
    if (*at == '.')
      is_fraction = true;
    else if (length > MAX_DIGITS)
      exponent += !is_fraction;
    else
      {
        exponent -= is_fraction;
        if (length > 1 || *at != '0')
          text[length++] = *at;
      }
  if (at < end)
    exponent += read_exponent (at + 1, end);

  int size = abs (exponent) < 999 ? abs (exponent) : 999;

  text[length++] = 'e';
  text[length++] = exponent < 0 ? '-' : '+';
  for (int place = 100; place > 0; place /= 10)
    text[length++] = (char)('0' + size / place % 10);
  return (is_negative ? -1 : 1) * strtod (text, NULL);
}

double
tactus_tree_get_number (TactusTree *tree, TactusNode node, const char *name, double min, double max,
                        double fallback)
{
  TactusNode found = tactus_tree_get (tree, node, name, TACTUS_NODE_NUMBER);

  if (found == TACTUS_NO_NODE)
    return fallback;

  const TactusTreeNode *value = &tree->nodes[found];
  double number = read_number (tree->text + value->start, tree->text + value->end);

  if (isfinite (number) && number >= min && number <= max)
    return number;

  TactusBuffer limit = { 0 };

  if (isfinite (number))
    {
      tactus_buffer_format (&limit, "is %s than the limit of ", number < min ? "less" : "more");
      tactus_buffer_append_decimal (&limit, llround ((number < min ? min : max) * 1000), 3);
    }
  tactus_tree_fail (tree, found, NULL, "%s %s", tactus_tree_get_source (tree, found),
                    limit.size > 0 ? limit.data : "is too large a number");
  tactus_buffer_clear (&limit);
  return fallback;
}

int32_t
tactus_tree_get_integer (TactusTree *tree, TactusNode node, const char *name, int32_t min,
                         int32_t max, int32_t fallback)
{
  double number = tactus_tree_get_number (tree, node, name, min, max, fallback);

  if (number == floor (number))
    return (int32_t)number;
  tactus_tree_fail (tree, node, name, "A whole number is expected");
  return fallback;
}

uint64_t
tactus_tree_get_bits (TactusTree *tree, TactusNode node, const char *name)
{
  double number = tactus_tree_get_number (tree, node, name, -INFINITY, INFINITY, 0);

  if (number != floor (number) || fabs (number) > 0x1p63)
    tactus_tree_fail (tree, node, name, "A whole number of at most 64 bits is expected");
  if (number == 0 || tree->status != TACTUS_STATUS_OK)
    return 0;

  const char *digit = tactus_tree_get_source (tree, tactus_tree_find (tree, node, name));
  uint64_t bits = 0;

  for (digit += *digit == '-'; *digit >= '0' && *digit <= '9'; digit++)
    bits = bits * 10 + (uint64_t)(*digit - '0');
  if (*digit
      != '\0') /* It has a fraction or an exponent, so it was a double when it was written. */
    bits = (uint64_t)fabs (number);
  return number < 0 ? 0 - bits : bits;
}

/* Reads the four digits after a \u, which jsmn has checked. */
static uint32_t
read_code_unit (const char *digits)
{
  uint32_t unit = 0;

  for (int i = 0; i < 4; i++)
    unit = unit * 16 + (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] | 32) - 'a' + 10);
  return unit;
}

/* Reads one \u escape or a surrogate pair of them. Returns 0 for one that is no character. */
static uint32_t
read_code_point (const char **at)
{
  uint32_t first = read_code_unit (*at + 2);

  *at += 6;
  if (first < 0xd800 || first > 0xdfff)
    return first;
  if (first > 0xdbff || (*at)[0] != '\\' || (*at)[1] != 'u')
    return 0;

  uint32_t second = read_code_unit (*at + 2);

  *at += 6;
  return (second & 0xfc00) == 0xdc00 ? 0x10000 + ((first & 0x3ff) << 10) + (second & 0x3ff) : 0;
}

static char *
write_utf8 (char *out, uint32_t code)
{
  static const unsigned char first_bits[] = { 0, 0xc0, 0xe0, 0xf0 };
  int n_more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

  *out++ = (char)(first_bits[n_more] | code >> (6 * n_more));
  while (n_more-- > 0)
    *out++ = (char)(0x80 | (code >> (6 * n_more) & 0x3f));
  return out;
}

static char *
allocate_text (TactusTree *tree, TactusNode node)
{
  size_t length = (size_t)(tree->nodes[node].end - tree->nodes[node].start);

  return tactus_tree_check_memory (tree, tactus_arena_allocate (tree->arena, length + 1, 1));
}

const char *
tactus_tree_get_text (TactusTree *tree, TactusNode node, const char *name)
{
  static const char controls[128] = { ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r',
                                      ['t'] = '\t', ['"'] = '"',  ['/'] = '/',  ['\\'] = '\\' };
  TactusNode found = tactus_tree_get (tree, node, name, TACTUS_NODE_TEXT);
  char *text = found != TACTUS_NO_NODE ? allocate_text (tree, found) : NULL, *out = text;

  if (text == NULL)
    return "";
  for (const char *at = tree->text + tree->nodes[found].start;
       at < tree->text + tree->nodes[found].end;)
    if (*at != '\\')
      *out++ = *at++;
    else if (at[1] != 'u')
      {
        *out++ = controls[(unsigned char)at[1]];
        at += 2;
      }
    else
      {
        uint32_t code = read_code_point (&at);

        if (code == 0)
          tactus_tree_fail (tree, found, NULL, "A \\u escape here is not a character");
        out = write_utf8 (out, code);
      }
  return text;
}

/* Copies JSON to `to`, unless that is NULL, and returns the copy's length. Tactus accepts a control
 * character such as a tab in a string, but a game's own parser may not, so the copy escapes it. */
static size_t
copy_as_strict_json (const char *from, const char *end, char *to)
{
  size_t length = 0;

  for (bool is_in_text = false, is_escaped = false; from < end; from++)
    {
      unsigned char c = (unsigned char)*from;
      const char code[] = { '\\', 'u', '0', '0', (char)('0' + c / 16), "0123456789abcdef"[c % 16] };
      bool is_plain = !is_in_text || c >= ' ';
      size_t size = is_plain ? 1 : c == '\t' ? 2 : sizeof code;

      if (to != NULL)
        memcpy (to + length, is_plain ? from : c == '\t' ? "\\t" : code, size);
      length += size;
      is_in_text ^= c == '"' && !is_escaped;
      is_escaped = c == '\\' && !is_escaped;
    }
  return length;
}

const char *
tactus_tree_get_source (TactusTree *tree, TactusNode node)
{
  const char *start = tree->text + tree->nodes[node].start,
             *end = tree->text + tree->nodes[node].end;
  char *text = tactus_tree_check_memory (
      tree, tactus_arena_allocate (tree->arena, copy_as_strict_json (start, end, NULL) + 1, 1));

  if (text == NULL)
    return "";
  copy_as_strict_json (start, end, text);
  return text;
}

static int
to_lower_case (char c)
{
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool
tactus_is_word (const char *text, size_t length, const char *word)
{
  for (size_t i = 0; i < length; i++)
    if (to_lower_case (text[i]) != to_lower_case (word[i]))
      return false;
  return word[length] == '\0';
}

int
tactus_tree_get_choice (TactusTree *tree, TactusNode node, const char *name,
                        const char *const *words, int fallback)
{
  const char *text = tactus_tree_get_text (tree, node, name);
  TactusBuffer list = { 0 };

  if (*text == '\0')
    return fallback;
  for (int i = 0; words[i] != NULL; i++)
    if (tactus_is_word (text, strlen (text), words[i]))
      return i;
  for (int i = 0; words[i] != NULL; i++)
    tactus_buffer_format (&list, "%s%s", i > 0 ? ", " : "", words[i]);
  tactus_tree_fail (tree, node, name, "\"%s\" is not one of: %s", text,
                    list.size > 0 ? list.data : "");
  tactus_buffer_clear (&list);
  return fallback;
}
