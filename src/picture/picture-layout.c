/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "picture/picture-layout.h"

#include "model/grid.h"

#include <math.h>

#define COLUMN_HEIGHT 1200
#define ROW_GAP 56
#define NUMBER_WIDTH 44
#define LABEL_WIDTH 66
#define LEAST_WIDTH 720
#define MOST_WIDTH 5200

/* Notes this far apart do not touch. */
#define NOTE_SPACING 13.0
#define LEAST_PIXELS_PER_S 90.0
#define MOST_PIXELS_PER_S 300.0

/* The smallest scale at which nine in ten rows of notes do not touch the next row. */
static double
choose_pixels_per_s (const TactusChart *chart, const TactusTiming *timing)
{
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);
  guint needing[(int)MOST_PIXELS_PER_S + 1] = { 0 };
  guint n_gaps = 0, n_touching = 0;
  double previous_s = -INFINITY;

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter));)
    {
      double time_s = tactus_timing_get_time_s (timing, note->ticks);

      if (time_s > previous_s)
        {
          needing[(int)MIN (MOST_PIXELS_PER_S, NOTE_SPACING / (time_s - previous_s))]++;
          n_gaps++;
        }
      previous_s = time_s;
    }
  for (int scale = (int)MOST_PIXELS_PER_S; scale > LEAST_PIXELS_PER_S; scale--)
    if ((n_touching += needing[scale]) > n_gaps / 10)
      return scale;
  return LEAST_PIXELS_PER_S;
}

/* The stretch of time to draw: from the bar of the first note to the end of the last note's bar. A
 * bar so long that it would fill the picture is cut short. */
static void
find_extent (const TactusChart *chart, const TactusTiming *timing, double *start_s, double *end_s)
{
  const TactusNoteSummary *notes = tactus_note_list_get_summary (chart->notes);
  TactusBar first = tactus_grid_get_bar_at (timing, notes->start_ticks);
  TactusBar last = tactus_grid_get_bar_at (timing, notes->end_ticks);
  const double longest_bar_s = 8;

  *start_s = MAX (tactus_timing_get_time_s (timing, first.start_ticks),
                  tactus_timing_get_time_s (timing, notes->start_ticks) - longest_bar_s);
  *end_s = MIN (tactus_timing_get_time_s (timing, last.end_ticks),
                tactus_timing_get_time_s (timing, notes->end_ticks) + longest_bar_s);
}

/* Ends each column on a bar line, if that leaves it more than half full. Returns the height of the
 * tallest. */
static int
cut_columns (TactusPictureLayout *layout, const TactusTiming *timing, double start_s, double end_s)
{
  double full_s = COLUMN_HEIGHT / layout->pixels_per_s, longest_s = 0;

  g_array_set_size (layout->columns, 0);
  do
    {
      TactusPictureColumn column = { start_s, MIN (end_s, start_s + full_s) };
      TactusBar bar =
          tactus_grid_get_bar_at (timing, tactus_timing_get_ticks (timing, column.end_s));
      double bar_s = tactus_timing_get_time_s (timing, bar.start_ticks);

      if (column.end_s < end_s && bar_s > start_s + full_s / 2 && bar_s < column.end_s)
        column.end_s = bar_s;
      g_array_append_val (layout->columns, column);
      longest_s = MAX (longest_s, column.end_s - start_s);
      start_s = column.end_s;
    }
  while (start_s < end_s);
  return (int)ceil (longest_s * layout->pixels_per_s);
}

static void
place_columns (TactusPictureLayout *layout, int lanes, int height)
{
  int pitch = NUMBER_WIDTH + lanes * layout->lane_width + LABEL_WIDTH;
  int count = (int)layout->columns->len;
  int n_rows = (count - 1) / (MOST_WIDTH / pitch) + 1;
  int per_row = (count - 1) / n_rows + 1;

  for (int i = 0; i < count; i++)
    {
      TactusPictureColumn *column = &g_array_index (layout->columns, TactusPictureColumn, i);

      column->left = TACTUS_PICTURE_MARGIN + NUMBER_WIDTH + i % per_row * pitch;
      column->bottom = TACTUS_PICTURE_HEADER + (i / per_row + 1) * (height + ROW_GAP) - ROW_GAP / 2;
    }
  layout->width = MAX (LEAST_WIDTH, 2 * TACTUS_PICTURE_MARGIN + per_row * pitch);
  layout->height = TACTUS_PICTURE_HEADER + n_rows * (height + ROW_GAP) + TACTUS_PICTURE_MARGIN / 2;
}

void
tactus_picture_layout_init (TactusPictureLayout *layout, const TactusChart *chart,
                            const TactusTiming *timing)
{
  double start_s, end_s;

  layout->lane_width = CLAMP (168 / chart->lanes, 11, 30);
  layout->label_width = LABEL_WIDTH;
  layout->pixels_per_s = choose_pixels_per_s (chart, timing);
  layout->columns = g_array_new (FALSE, FALSE, sizeof (TactusPictureColumn));
  find_extent (chart, timing, &start_s, &end_s);
  for (;;)
    {
      place_columns (layout, chart->lanes, cut_columns (layout, timing, start_s, end_s));
      if ((gint64)layout->width * layout->height <= TACTUS_PICTURE_MAX_PIXELS)
        return;
      layout->pixels_per_s *= 0.85;
    }
}

void
tactus_picture_layout_clear (TactusPictureLayout *layout)
{
  g_clear_pointer (&layout->columns, g_array_unref);
}
