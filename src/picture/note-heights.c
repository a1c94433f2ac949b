/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "picture/note-heights.h"

#include <math.h>

#include "model/bounds.h"

/* However close its neighbour is, a note keeps this many pixels, and this share of its height. */
#define MIN_HEIGHT 2
#define MIN_SHARE 0.4
/* A note fills at most this share of the distance to its neighbour, since it is the gaps that show
 * the pattern of a dense stream. */
#define MAX_FILL 0.62

/* The latest head, or the latest end of a long note, in one lane. */
typedef struct
{
  double y;
  double *height; /* That of its note, or NULL if the lane has had none. */
} Neighbor;

/* Makes both notes low enough to leave at least a pixel between them. */
static void
keep_apart (const Neighbor *neighbor, double y, double *height)
{
  /* The addition keeps rounding errors from changing a height as the view scrolls. */
  double distance = fabs (neighbor->y - y) + 1e-6;

  /* Notes at the same time are meant to cover each other. */
  if (neighbor->height == NULL || distance < 1e-3)
    return;

  double fitting = floor (fmin (distance - 1, distance * MAX_FILL));

  *height = fmin (*height, fitting);
  *neighbor->height = fmin (*neighbor->height, fitting);
}

void
tactus_note_heights_fit (const TactusTimeAxis *axis, const TactusNote *const *notes, guint n_notes,
                         double usual_height, double *heights)
{
  Neighbor heads[TACTUS_MAX_LANES] = { 0 }, ends[TACTUS_MAX_LANES] = { 0 };
  double lowest = fmax (round (usual_height * MIN_SHARE), MIN_HEIGHT);

  for (guint i = 0; i < n_notes; i++)
    {
      const TactusNote *note = notes[i];
      double y = axis->get_y (axis->data, note->ticks);

      heights[i] = usual_height;
      for (int lane = MAX (note->lane, 0); lane < MIN (note->lane + note->width, TACTUS_MAX_LANES);
           lane++)
        {
          keep_apart (&heads[lane], y, &heights[i]);
          keep_apart (&ends[lane], y, &heights[i]);
          heads[lane] = (Neighbor){ y, &heights[i] };
        }
      if (!tactus_note_is_long (note))
        continue;

      TactusNotePoint end = tactus_note_get_point (note, tactus_note_get_n_points (note) - 1);
      double end_y = axis->get_y (axis->data, end.ticks);

      for (int lane = MAX (end.lane, 0); lane < MIN (end.lane + end.width, TACTUS_MAX_LANES);
           lane++)
        ends[lane] = (Neighbor){ end_y, &heights[i] };
    }
  for (guint i = 0; i < n_notes; i++)
    heights[i] = fmax (heights[i], lowest);
}
