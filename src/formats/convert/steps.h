/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Arithmetic on evenly spaced positions. A step is positive; a value may be negative. */

static inline gint64
tactus_steps_round_down (gint64 value, gint64 step)
{
  return value - (value % step + step) % step;
}

static inline gint64
tactus_steps_round_up (gint64 value, gint64 step)
{
  return tactus_steps_round_down (value + step - 1, step);
}

/* The longest step that reaches both values, which are not negative. */
static inline gint64
tactus_steps_find_common (gint64 a, gint64 b)
{
  while (b != 0)
    {
      gint64 rest = a % b;

      a = b;
      b = rest;
    }
  return a;
}

/* These sort arrays of numbers, or of structs that start with one. */
static inline int
tactus_steps_compare (gconstpointer first, gconstpointer second)
{
  gint64 a = *(const gint64 *)first, b = *(const gint64 *)second;

  return (a > b) - (a < b);
}

static inline int
tactus_steps_compare_doubles (gconstpointer first, gconstpointer second)
{
  double a = *(const double *)first, b = *(const double *)second;

  return (a > b) - (a < b);
}

/* How many of the sorted structs, `size` bytes each, start with a number up to `value`. */
static inline guint
tactus_steps_count_to (gconstpointer items, guint n_items, gsize size, gint64 value)
{
  guint low = 0, high = n_items;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (G_STRUCT_MEMBER (gint64, items, middle * size) <= value)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The same for an array of structs that start with a double. */
static inline guint
tactus_steps_count_doubles_to (GArray *items, double value)
{
  gsize size = g_array_get_element_size (items);
  guint low = 0, high = items->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (G_STRUCT_MEMBER (double, items->data, middle *size) <= value)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
