/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "model/grid.h"
#include "picture/note-heights.h"
#include "ui/timeline/canvas.h"

/* With more notes in view than this, their heads cannot be told apart, and are drawn by the row. */
#define MAX_HEADS 700
/* With more than this, the bodies of long notes are left out too. */
#define MAX_LISTED_NOTES 1400
#define ROW_HEIGHT 4
#define SAMPLES_PER_ROW 8
#define FADED_ALPHA 0.25

/* Notes that are drawn together in one style: a chart, another difficulty behind it, or the notes
 * that are being dragged. */
typedef struct
{
  TactusGeometry geometry;
  const TactusNoteList *notes;
  TactusNoteStyle style;
  const TactusNoteList *selection, *faded; /* Or NULL. */
  gboolean color_by_snap;
  gint64 shift_ticks; /* How far a drag has moved the notes. */
  int shift_lanes;
  const TactusEventLanes *events; /* Set if the notes stand for a game's events. */
  GdkRGBA event_colors[TACTUS_MAX_LANES];
} Layer;

static gboolean
has_note (const TactusNoteList *list, const TactusNote *note)
{
  return list != NULL && tactus_note_list_get_length (list) > 0
         && tactus_note_list_find (list, note, NULL);
}

static TactusNoteStyle
get_style (const Layer *layer, const TactusNote *note)
{
  TactusNoteStyle style = layer->style;

  if (has_note (layer->faded, note))
    style.alpha *= FADED_ALPHA;
  else if (has_note (layer->selection, note))
    style.outline = &style.palette->selection;
  if (layer->events != NULL)
    style.color = &layer->event_colors[note->lane];
  else if (layer->color_by_snap && note->type != TACTUS_NOTE_MINE)
    style.color = tactus_palette_get_division (
        style.palette, tactus_grid_get_division_at (layer->geometry.timing, note->ticks));
  return style;
}

static double
get_y (gconstpointer data, gint64 ticks)
{
  const Layer *layer = data;

  return tactus_geometry_get_ticks_y (&layer->geometry, ticks + layer->shift_ticks);
}

/* Paints one part of a note, where the layer has moved it to. */
static void
paint_part (GtkSnapshot *snapshot, const Layer *layer, const TactusNote *note, double height,
            void (*paint) (GtkSnapshot *, const TactusGeometry *, const TactusNote *,
                           const TactusNoteStyle *))
{
  TactusNoteStyle style = get_style (layer, note);
  TactusNote shifted = *note;

  style.height = height;
  shifted.ticks += layer->shift_ticks;
  shifted.lane = (gint16)(shifted.lane + layer->shift_lanes);
  paint (snapshot, &layer->geometry, &shifted, &style);
}

static void
draw_heads (GtkSnapshot *snapshot, const Layer *layer, const TactusNote *const *notes,
            guint n_notes)
{
  double heights[MAX_LISTED_NOTES];

  tactus_note_heights_fit (&(TactusTimeAxis){ get_y, layer }, notes, n_notes, layer->style.height,
                           heights);
  for (guint i = 0; i < n_notes; i++)
    paint_part (snapshot, layer, notes[i], heights[i], tactus_paint_note_points);
}

/* Draws one bar for each lane that has a note in a row of pixels. Only the first few notes of a row
 * are looked at, so the cost follows the height of the view and not the number of notes. */
static void
draw_rows (GtkSnapshot *snapshot, const Layer *layer)
{
  const TactusGeometry *geometry = &layer->geometry;
  /* Rows are fixed in time, so that they do not flicker as the view scrolls. */
  double phase = fmod (round (geometry->bottom_s * geometry->pixels_per_s), ROW_HEIGHT);
  guint first = 0;

  for (int row = -1; row * ROW_HEIGHT < geometry->height; row++)
    {
      double top = geometry->height + phase - (row + 1) * ROW_HEIGHT;
      guint end = tactus_note_list_count_before (
          layer->notes, tactus_geometry_get_ticks (geometry, top) - layer->shift_ticks);
      guint32 lanes_drawn = 0;

      for (guint i = first; row >= 0 && i < MIN (end, first + SAMPLES_PER_ROW); i++)
        {
          const TactusNote *note = tactus_note_list_get (layer->notes, i);

          if ((lanes_drawn & 1U << note->lane) != 0)
            continue;
          lanes_drawn |= 1U << note->lane;

          TactusNoteStyle style = get_style (layer, note);
          TactusNoteLook look =
              tactus_note_look_find (style.profile, note->type, tactus_note_get_tag (note));
          GdkRGBA own = tactus_palette_get_look_color (style.palette, &look);
          const GdkRGBA *base = style.outline != NULL ? style.outline
                                : style.color != NULL ? style.color
                                                      : &own;
          GdkRGBA color = tactus_fade (base, style.alpha);

          tactus_paint_rect (snapshot, &color,
                             tactus_geometry_get_x (geometry, note->lane + layer->shift_lanes) + 3,
                             top, fmax (note->width * geometry->lane_width - 5, 1), ROW_HEIGHT - 1);
        }
      first = end;
    }
}

static void
draw_layer (GtkSnapshot *snapshot, const Layer *layer)
{
  gint64 from_ticks, to_ticks;

  tactus_geometry_get_visible_ticks (&layer->geometry, &from_ticks, &to_ticks);
  from_ticks -= layer->shift_ticks;
  to_ticks -= layer->shift_ticks;

  guint n_starting = tactus_note_list_count_before (layer->notes, to_ticks)
                     - tactus_note_list_count_before (layer->notes, from_ticks);
  TactusNoteIter iter = tactus_note_list_iterate_range (layer->notes, from_ticks, to_ticks);
  const TactusNote *notes[MAX_LISTED_NOTES];
  guint n_notes = 0;

  /* Long notes reach in from before the view, so there may be more than start in it. */
  while (n_starting <= MAX_LISTED_NOTES && n_notes < MAX_LISTED_NOTES
         && (notes[n_notes] = tactus_note_iter_next (&iter)) != NULL)
    n_notes++;
  for (guint i = 0; i < n_notes; i++)
    if (tactus_note_is_long (notes[i]))
      paint_part (snapshot, layer, notes[i], layer->style.height, tactus_paint_note_body);
  if (n_starting > MAX_HEADS)
    draw_rows (snapshot, layer);
  else
    draw_heads (snapshot, layer, notes, n_notes);
}

static Layer
make_layer (const TactusCanvas *canvas, const TactusNoteList *notes, double alpha)
{
  const TactusScene *scene = canvas->scene;
  Layer layer = { scene->geometry,
                  notes,
                  { &canvas->palette, .alpha = alpha,
                    .height = tactus_scene_get_note_height (scene), .profile = scene->profile },
                  .events = scene->events };

  for (guint lane = 0; scene->events != NULL && lane < scene->events->kinds->len; lane++)
    layer.event_colors[lane] = tactus_palette_get_event_color (&canvas->palette, canvas->profile,
                                                               scene->events->kinds->pdata[lane]);
  return layer;
}

void
tactus_canvas_draw_ghost_chart (const TactusCanvas *canvas, const TactusChart *chart)
{
  Layer layer = make_layer (canvas, chart->notes, 0.35);

  /* Its lanes are spread over the same width, whatever their number. */
  layer.geometry.timing = tactus_song_get_timing (canvas->scene->target.song, chart);
  layer.geometry.lane_width *= (double)layer.geometry.n_lanes / chart->lanes;
  layer.style.color = &canvas->palette.dim_text;
  layer.style.height *= 1.5;
  draw_layer (canvas->snapshot, &layer);
}

void
tactus_canvas_draw_notes (const TactusCanvas *canvas, gboolean color_by_snap)
{
  const TactusScene *scene = canvas->scene;
  const TactusNote *handle_note = tactus_hit_get_handle_note (scene);
  Layer layer = make_layer (canvas, scene->notes, 1);

  if (canvas->overlay->timing != NULL && scene->keep == TACTUS_KEEP_BEATS)
    layer.geometry.timing = canvas->overlay->timing;
  layer.selection = scene->target.selection;
  layer.faded =
      canvas->overlay->is_on_events == (scene->events != NULL) ? canvas->overlay->faded : NULL;
  layer.color_by_snap = color_by_snap;
  draw_layer (canvas->snapshot, &layer);

  if (handle_note != NULL && layer.faded == NULL)
    tactus_paint_rounded (
        canvas->snapshot, &canvas->palette.selection,
        tactus_geometry_get_x (&layer.geometry, handle_note->lane + handle_note->width / 2.0)
            - TACTUS_HANDLE_WIDTH / 2.0,
        round (tactus_geometry_get_ticks_y (&layer.geometry, handle_note->ticks))
            - TACTUS_HANDLE_RISE - 2,
        TACTUS_HANDLE_WIDTH, 4, 2);
}

static void
draw_box (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  const TactusOverlay *overlay = canvas->overlay;
  GdkRGBA fill = tactus_fade (&canvas->palette.accent, 0.16);
  double top = round (fmax (tactus_geometry_get_y (geometry, overlay->box_s[1]), -8));
  double height =
      fmax (round (fmin (tactus_geometry_get_y (geometry, overlay->box_s[0]), geometry->height + 8))
                - top,
            1);
  double left = round (overlay->box_x[0]), width = fmax (round (overlay->box_x[1]) - left, 1);

  tactus_paint_rect (canvas->snapshot, &fill, left, top, width, height);
  tactus_paint_outline (canvas->snapshot, &canvas->palette.accent, left, top, width, height, 0, 1);
}

void
tactus_canvas_draw_overlay (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  const TactusOverlay *overlay = canvas->overlay;
  Layer layer = make_layer (canvas, overlay->faded, overlay->faded != NULL ? 0.9 : 0.5);

  for (guint i = 0; i < overlay->ghosts->len; i++)
    {
      const TactusNote *ghost = &g_array_index (overlay->ghosts, TactusNote, i);
      TactusNoteStyle style = get_style (&layer, ghost);

      tactus_paint_note (canvas->snapshot, geometry, ghost, &style);
    }
  if (overlay->is_moving)
    {
      layer.shift_ticks = overlay->move_ticks;
      layer.shift_lanes = overlay->move_lanes;
      layer.style.outline = &canvas->palette.selection;
      draw_layer (canvas->snapshot, &layer);
    }
  if (overlay->has_box)
    draw_box (canvas);
  if (overlay->has_line)
    tactus_paint_rect (canvas->snapshot, &canvas->palette.accent, geometry->waveform_x,
                       round (tactus_geometry_get_y (geometry, overlay->line_s)) - 1,
                       geometry->width - geometry->waveform_x, 2);
}
