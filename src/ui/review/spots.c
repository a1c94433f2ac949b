/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/review/spots.h"

#include "ui/paint.h"

/* More than this in view hide each other. */
#define MOST_DRAWN 600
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

void
tactus_spots_draw (const TactusSpots *spots, GtkSnapshot *snapshot, const TactusGeometry *geometry,
                   const GdkRGBA *colors, TactusSpotPainter paint)
{
  gint64 from_ticks, to_ticks;

  tactus_geometry_get_visible_ticks (geometry, &from_ticks, &to_ticks);
  for (int kind = TACTUS_N_SPOT_KINDS - 1; kind >= 0; kind--)
    {
      const GArray *list = spots->of_kind[kind];
      guint first = bisect (list, from_ticks, TRUE), in_view = bisect (list, from_ticks, FALSE);
      guint end = bisect (list, to_ticks + 1, FALSE);
      guint stride = (end - in_view) / MOST_DRAWN + 1;

      for (guint i = first, n_drawn = 0; i < end && n_drawn < 2 * MOST_DRAWN;
           i += i < in_view ? 1 : stride)
        if (g_array_index (list, TactusSpot, i).end_ticks >= from_ticks)
          {
            paint (snapshot, geometry, &g_array_index (list, TactusSpot, i), &colors[kind]);
            n_drawn++;
          }
    }
}

void
tactus_spots_draw_overview (const TactusSpots *spots, GtkSnapshot *snapshot,
                            const TactusGeometry *geometry, const GdkRGBA *colors, double left)
{
  for (int kind = TACTUS_N_SPOT_KINDS - 1; kind >= 0; kind--)
    for (guint i = 0; i < spots->of_kind[kind]->len;)
      {
        const TactusSpot *spot = &g_array_index (spots->of_kind[kind], TactusSpot, i);
        double y = tactus_geometry_get_ticks_y (geometry, spot->ticks);
        double top = tactus_geometry_get_ticks_y (geometry, spot->end_ticks);
        gint64 clear_ticks = tactus_geometry_get_ticks (geometry, y - TICK_HEIGHT);

        tactus_paint_rect (snapshot, &colors[kind], left * geometry->width, y - TICK_HEIGHT / 2.0,
                           geometry->width / 3, TICK_HEIGHT);
        if (y - top > TICK_HEIGHT)
          tactus_paint_rect (snapshot, &colors[kind], (left + 1.0 / 6) * geometry->width - 1, top,
                             2, y - top);
        i = bisect (spots->of_kind[kind], MAX (spot->ticks + 1, clear_ticks), FALSE);
      }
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
