/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/review/spots.h"

#include "ui/paint.h"

/* More than this of a kind in view hide each other, and are shown as ticks beside the lanes. */
#define MOST_PAINTED 100
#define TICK_WIDTH 4
#define TICK_HEIGHT 3

TactusSpots *
tactus_spots_new (void)
{
  TactusSpots *spots = g_new (TactusSpots, 1);

  for (int kind = 0; kind < TACTUS_N_SPOT_KINDS; kind++)
    spots->of_kind[kind] = g_array_new (FALSE, FALSE, sizeof (TactusSpot));
  return spots;
}

void
tactus_spots_free (TactusSpots *spots)
{
  for (int kind = 0; kind < TACTUS_N_SPOT_KINDS; kind++)
    g_array_unref (spots->of_kind[kind]);
  g_free (spots);
}

void
tactus_spots_add (TactusSpots *spots, int kind, gint64 ticks, gint64 end_ticks, gconstpointer item)
{
  TactusSpot spot = { ticks, end_ticks, item };

  g_array_append_val (spots->of_kind[kind], spot);
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  const TactusSpot *first = a, *second = b;

  return (first->ticks > second->ticks) - (first->ticks < second->ticks);
}

void
tactus_spots_sort (TactusSpots *spots)
{
  for (int kind = 0; kind < TACTUS_N_SPOT_KINDS; kind++)
    {
      GArray *list = spots->of_kind[kind];
      gint64 reach_ticks = G_MININT64;

      g_array_sort (list, compare_spots);
      for (guint i = 0; i < list->len; i++)
        {
          reach_ticks = MAX (reach_ticks, g_array_index (list, TactusSpot, i).end_ticks);
          g_array_index (list, TactusSpot, i).reach_ticks = reach_ticks;
        }
    }
}

/* The index of the first spot that begins at or after `ticks`, or else that may reach it. */
static guint
bisect (const GArray *list, gint64 ticks, gboolean by_reach)
{
  guint low = 0, high = list->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      const TactusSpot *spot = &g_array_index (list, TactusSpot, middle);

      if ((by_reach ? spot->reach_ticks : spot->ticks) < ticks)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static const TactusSpot *
find_beyond (const TactusSpots *spots, gint64 ticks, int direction)
{
  const TactusSpot *nearest = NULL;

  for (int kind = 0; kind < TACTUS_N_SPOT_KINDS; kind++)
    {
      const GArray *list = spots->of_kind[kind];
      gint64 index = direction > 0 ? (gint64)bisect (list, ticks + 1, FALSE)
                                   : (gint64)bisect (list, ticks, FALSE) - 1;

      if (index >= 0 && index < list->len
          && (nearest == NULL
              || direction * g_array_index (list, TactusSpot, index).ticks
                     < direction * nearest->ticks))
        nearest = &g_array_index (list, TactusSpot, index);
    }
  return nearest;
}

const TactusSpot *
tactus_spots_step (const TactusSpots *spots, gint64 ticks, int direction)
{
  const TactusSpot *spot = find_beyond (spots, ticks, direction);

  return spot != NULL ? spot : find_beyond (spots, -2 * TACTUS_MAX_TICKS * direction, direction);
}

static void
draw_run (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double width, double top,
          double bottom)
{
  tactus_paint_rect (snapshot, color, x, top - TICK_HEIGHT / 2.0, width,
                     bottom - top + TICK_HEIGHT);
}

/* Ticks that touch are one rectangle, and the spots that a tick hides are passed over. */
static void
draw_ticks (const GArray *list, guint first, guint end, GtkSnapshot *snapshot,
            const TactusGeometry *geometry, const GdkRGBA *color, double x, double width)
{
  double bottom = 0, top = 0;

  for (guint i = first; i < end;)
    {
      const TactusSpot *spot = &g_array_index (list, TactusSpot, i);
      double y = tactus_geometry_get_ticks_y (geometry, spot->ticks);
      double end_y = MAX (0, tactus_geometry_get_ticks_y (geometry, spot->end_ticks));

      if (y - end_y > 2 * TICK_HEIGHT)
        tactus_paint_rect (snapshot, color, x + width / 2 - 1, end_y, 2, y - end_y);
      if (i == first)
        bottom = y;
      else if (top - y > 2 * TICK_HEIGHT)
        {
          draw_run (snapshot, color, x, width, top, bottom);
          bottom = y;
        }
      top = y;
      i = bisect (list,
                  MAX (spot->ticks + 1, tactus_geometry_get_ticks (geometry, y - TICK_HEIGHT)),
                  FALSE);
    }
  if (first < end)
    draw_run (snapshot, color, x, width, top, bottom);
}

void
tactus_spots_draw (const TactusSpots *spots, GtkSnapshot *snapshot, const TactusGeometry *geometry,
                   const GdkRGBA *colors, TactusSpotPainter paint)
{
  gint64 from_ticks, to_ticks;

  tactus_geometry_get_visible_ticks (geometry, &from_ticks, &to_ticks);
  for (int kind = TACTUS_N_SPOT_KINDS - 1; kind >= 0; kind--)
    {
      const GArray *list = spots->of_kind[kind];
      guint in_view = bisect (list, from_ticks, FALSE), end = bisect (list, to_ticks + 1, FALSE);

      if (end - in_view > MOST_PAINTED)
        {
          draw_ticks (list, in_view, end, snapshot, geometry, &colors[kind],
                      geometry->lanes_x - (kind + 1) * (TICK_WIDTH + 1) - 2, TICK_WIDTH);
          continue;
        }
      for (guint i = bisect (list, from_ticks, TRUE), n_painted = 0;
           i < end && n_painted < 2 * MOST_PAINTED; i++)
        if (g_array_index (list, TactusSpot, i).end_ticks >= from_ticks)
          {
            paint (snapshot, geometry, &g_array_index (list, TactusSpot, i), &colors[kind]);
            n_painted++;
          }
    }
}

void
tactus_spots_draw_overview (const TactusSpots *spots, GtkSnapshot *snapshot,
                            const TactusGeometry *geometry, const GdkRGBA *colors, double left)
{
  for (int kind = TACTUS_N_SPOT_KINDS - 1; kind >= 0; kind--)
    draw_ticks (spots->of_kind[kind], 0, spots->of_kind[kind]->len, snapshot, geometry,
                &colors[kind], left * geometry->width, geometry->width / 3);
}

void
tactus_spots_go_to (TactusEditor *editor, gint64 ticks, const TactusNote *note)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  if (note != NULL && tactus_note_list_find (tactus_editor_get_chart (editor)->notes, note, NULL))
    tactus_note_array_add (notes, note);

  g_autoptr (TactusNoteList) selection = tactus_note_list_new (notes);

  tactus_editor_set_selection (editor, selection);
  tactus_editor_seek_ticks (editor, ticks);
}
