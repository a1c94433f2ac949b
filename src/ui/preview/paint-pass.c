/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preview/paint-pass.h"

#include <math.h>

#include "model/grid.h"
#include "model/note-parts.h"
#include "model/sorted-search.h"
#include "ui/preview/playfield-shapes.h"

/* A held note's body is this many times as opaque, and its halo pulses with this period. */
#define HELD_ALPHA 1.7
#define PULSE_US 240000.0
/* Notes are drawn until they are this far past the judgement line, where the far edge is at 1. */
#define BEHIND (-0.12)
/* More shapes than this could not be told apart, and would stall the window. */
#define MAX_SHAPES 1500

typedef struct
{
  GtkSnapshot *snapshot;
  const TactusPlayfieldLayout *layout;
  const TactusPalette *palette;
  const TactusPass *pass;
  const TactusProfile *profile;
  const TactusTiming *timing;
  guint32 group; /* The scroll group of the note that is being drawn. */
  int n_shapes_left;
} Painter;

static TactusGamePoint
get_point (const TactusGameNote *note, size_t index)
{
  if (index > 0 && note->n_path > 0)
    return note->path[index - 1];
  return (TactusGamePoint){ 0, note->ease, index > 0 ? note->end_us : note->time_us, note->lane,
                            note->width };
}

static size_t
get_last_index (const TactusGameNote *note)
{
  return note->type == TACTUS_GAME_NOTE_HOLD ? 1 : note->n_path;
}

/* The index of the stretch between two points that the time lies in, or else of the nearest. It
 * uses a binary search, because a slide may have thousands of points. */
static guint
find_stretch (const TactusGameNote *note, gint64 time_us)
{
  guint n_passed =
      TACTUS_SORTED_COUNT ((guint)get_last_index (note), i, get_point (note, i).time_us <= time_us);

  return MAX (n_passed, 1) - 1;
}

/* Whether the note is under way, so that its head waits on the judgement line. */
static gboolean
is_under_way (TactusGameNoteState state)
{
  return state == TACTUS_GAME_NOTE_HELD || state == TACTUS_GAME_NOTE_LOOSE;
}

static guint
find_first_shown (const Painter *painter, const TactusGameNote *note, TactusGameNoteState state)
{
  return find_stretch (note,
                       painter->pass->now_us - (is_under_way (state) ? 0 : G_USEC_PER_SEC / 2));
}

static double
get_distance (const Painter *painter, gint64 time_us)
{
  return tactus_game_get_group_distance (painter->pass->game, painter->group, time_us);
}

/* Whether to draw a note on from this point. A point that is drawn uses up one of the shapes. */
static gboolean
should_draw_from (Painter *painter, TactusGamePoint point)
{
  return point.time_us <= painter->pass->end_us && get_distance (painter, point.time_us) <= 1
         && painter->n_shapes_left-- > 0;
}

/* One note being drawn. */
typedef struct
{
  const TactusGameNote *played; /* In the lanes where it is played. */
  const TactusNote *written;
  TactusNoteLook look;
  TactusNotePen pen;
  TactusColor color; /* For the pen to point to. */
} Drawing;

static void
start_drawing (const Painter *painter, const TactusGameNote *note, TactusGameNoteState state,
               Drawing *drawing)
{
  const TactusPlayfieldLayout *layout = painter->layout;
  const TactusNote *written = tactus_stage_get_note (painter->pass->stage, note->id);
  TactusNotePen *pen = &drawing->pen;

  *drawing = (Drawing){ note, written,
                        tactus_note_look_find (painter->profile, written->type,
                                               tactus_note_get_tag (written)),
                        tactus_paint_new_note_pen (painter->snapshot, painter->palette) };
  drawing->look.has_dot = FALSE;
  pen->lanes_x = layout->lanes_x;
  pen->lane_width = layout->lane_width;
  pen->head_height =
      round (layout->style == TACTUS_STAGE_FLAT ? CLAMP (layout->lane_width * 0.2, 10, 22)
                                                : CLAMP (layout->lane_width * 0.36, 16, 34));
  pen->is_later_below = layout->far_y > layout->line_y;
  if (state != TACTUS_GAME_NOTE_DROPPED)
    return;
  drawing->color = tactus_color_from_rgba (&painter->palette->dim_text);
  pen->color = &drawing->color;
  pen->alpha = 0.5;
}

static TactusPlacedPoint
place_point (const Painter *painter, TactusGamePoint point)
{
  double distance = get_distance (painter, point.time_us);

  return (TactusPlacedPoint){ point.lane, point.width,
                              tactus_playfield_layout_get_y (painter->layout, distance),
                              point.ease };
}

/* The nearest point from `index` on, going forward or back, at which the slide's body bends. */
static guint
find_bend (const Drawing *drawing, guint index, int step)
{
  while (!tactus_note_is_bent_at (drawing->written, index))
    index += step;
  return index;
}

static void
paint_body (const TactusGameNote *note, TactusGameNoteState state, void *user_data)
{
  Painter *painter = user_data;
  const TactusPass *pass = painter->pass;
  TactusLaneSurface surface = { painter->snapshot, painter->layout };
  Drawing drawing;

  if (get_last_index (note) == 0)
    return;

  painter->group = tactus_game_get_note_group (pass->game, note->id);

  /* In a loop, the body is cut off where the pass starts and ends. */
  double near = pass->now_us < pass->start_us
                    ? CLAMP (get_distance (painter, pass->start_us), BEHIND, 1)
                    : BEHIND;
  double far =
      pass->end_us < TACTUS_MAX_TIME_US ? CLAMP (get_distance (painter, pass->end_us), near, 1) : 1;
  double near_y =
      tactus_playfield_layout_get_y (painter->layout, is_under_way (state) ? fmax (near, 0) : near);
  double far_y = tactus_playfield_layout_get_y (painter->layout, far);

  start_drawing (painter, note, state, &drawing);
  drawing.pen.funcs = &tactus_lane_surface_funcs;
  drawing.pen.surface = &surface;
  drawing.pen.top = fmin (near_y, far_y);
  drawing.pen.bottom = fmax (near_y, far_y);
  if (state == TACTUS_GAME_NOTE_HELD)
    drawing.pen.alpha = HELD_ALPHA;
  for (guint from = find_bend (&drawing, find_first_shown (painter, note, state), -1), to;
       from < get_last_index (note) && should_draw_from (painter, get_point (note, from));
       from = to)
    {
      to = find_bend (&drawing, from + 1, +1);
      tactus_note_pen_draw_stretch (&drawing.pen, &drawing.look,
                                    place_point (painter, get_point (note, from)),
                                    place_point (painter, get_point (note, to)));
    }
}

/* Where the slide's body is at a time. */
static TactusPlacedPoint
locate_body (const Drawing *drawing, gint64 time_us)
{
  guint index = find_stretch (drawing->played, time_us);
  TactusGamePoint from = get_point (drawing->played, find_bend (drawing, index, -1));
  TactusGamePoint to = get_point (drawing->played, find_bend (drawing, index + 1, +1));
  double progress = (double)(time_us - from.time_us) / (double)MAX (to.time_us - from.time_us, 1);
  double across = tactus_ease_apply (from.ease, CLAMP (progress, 0, 1));

  return (TactusPlacedPoint){ from.lane + (to.lane - from.lane) * across,
                              from.width + (to.width - from.width) * across };
}

/* Dance games colour an arrow by how finely it divides the beat, unless its kind has a colour. */
static void
paint_arrow_head (const Painter *painter, const Drawing *drawing, TactusPlacedPoint point)
{
  const TactusNote *note = drawing->written;
  int division = tactus_grid_get_division_at (painter->timing, note->ticks);
  guint32 hex = division == 1   ? 0xff4d5e
                : division == 2 ? 0x4f8dff
                : division == 3 ? 0xc061ff
                : division == 4 ? 0xf8e45c
                : division == 6 ? 0xff8ad8
                : division == 8 ? 0xffa348
                                : 0x57e389;
  gboolean has_own_color =
      drawing->look.on_dark != tactus_note_look_find (NULL, note->type, NULL).on_dark;
  TactusNoteLook look = drawing->look;

  look.on_dark = has_own_color ? look.on_dark : hex;

  TactusColor color = tactus_note_pen_get_color (&drawing->pen, &look);
  GdkRGBA fill = tactus_color_to_rgba (&color);

  for (int lane = (int)round (point.lane); lane < round (point.lane + point.width); lane++)
    tactus_paint_dance_arrow (painter->snapshot, painter->layout, lane, point.y, 0.96, &fill,
                              &(GdkRGBA){ 1, 1, 1, fill.alpha });
}

/* A head or a point stands upright on the lanes, so in perspective it only gets smaller. */
static void
paint_point (const Painter *painter, const Drawing *drawing, TactusPlacedPoint point,
             double distance, gboolean is_head, TactusDirection direction)
{
  const TactusPlayfieldLayout *layout = painter->layout;
  double scale = tactus_playfield_layout_get_scale (layout, distance);
  TactusNotePen pen = drawing->pen;

  point.y = tactus_playfield_layout_get_seen_y (layout, distance);
  pen.lanes_x = layout->width / 2 + (pen.lanes_x - layout->width / 2) * scale;
  pen.lane_width *= scale;
  pen.head_height *= scale;
  if (layout->style == TACTUS_STAGE_ARROWS && is_head
      && drawing->look.shape <= TACTUS_SHAPE_THIN_BAR && drawing->look.image == NULL)
    paint_arrow_head (painter, drawing, point);
  else
    tactus_note_pen_draw_point (&pen, &drawing->look, point, is_head, direction);
}

static void
paint_numbered_point (const Painter *painter, const Drawing *drawing, guint index)
{
  const TactusGameNote *note = drawing->played;
  TactusGamePoint point = get_point (note, index);
  double distance = get_distance (painter, point.time_us);

  if (distance < BEHIND || point.time_us < painter->pass->start_us
      || !tactus_note_is_judged (drawing->written, index))
    return;
  paint_point (painter, drawing,
               tactus_note_is_bent_at (drawing->written, index)
                   ? place_point (painter, point)
                   : locate_body (drawing, point.time_us),
               distance, index == 0,
               index == get_last_index (note) ? note->direction : TACTUS_DIRECTION_NONE);
}

/* The head of a note that is being played waits on the line and follows a slide across. It glows
 * while it is held. */
static void
paint_waiting_head (const Painter *painter, const Drawing *drawing, gboolean is_held)
{
  const TactusPlayfieldLayout *layout = painter->layout;
  TactusPlacedPoint place = locate_body (drawing, painter->pass->now_us);
  double pulse = 0.5 + 0.5 * sin (2 * G_PI * (double)painter->pass->now_us / PULSE_US);
  GdkRGBA color = tactus_palette_get_look_color (painter->palette, &drawing->look);

  for (int ring = 1; is_held && ring <= 2; ring++)
    {
      double grow = ring * (4 + 2 * pulse), height = drawing->pen.head_height + 2 * grow;
      GdkRGBA halo = tactus_fade (&color, 0.22);

      tactus_paint_rounded (
          painter->snapshot, &halo, tactus_playfield_layout_get_x (layout, place.lane) - grow / 2,
          layout->line_y - height / 2, place.width * layout->lane_width + grow, height, height);
    }
  paint_point (painter, drawing, place, 0, TRUE, TACTUS_DIRECTION_NONE);
}

static void
paint_points (const TactusGameNote *note, TactusGameNoteState state, void *user_data)
{
  Painter *painter = user_data;
  const TactusPass *pass = painter->pass;
  gboolean head_waits = is_under_way (state);
  Drawing drawing;

  painter->group = tactus_game_get_note_group (pass->game, note->id);
  start_drawing (painter, note, state, &drawing);
  for (guint i = find_first_shown (painter, note, state);
       i <= get_last_index (note) && should_draw_from (painter, get_point (note, i)); i++)
    if (!head_waits || (i > 0 && get_point (note, i).time_us >= pass->now_us))
      paint_numbered_point (painter, &drawing, i);
  if (head_waits && painter->n_shapes_left > 0 && pass->now_us <= pass->end_us
      && (pass->now_us >= pass->start_us || note->time_us >= pass->start_us)
      && tactus_note_is_played (drawing.written))
    paint_waiting_head (painter, &drawing, state == TACTUS_GAME_NOTE_HELD);
}

void
tactus_paint_pass (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
                   const TactusPalette *palette, const TactusPass *pass,
                   const TactusProfile *profile, const TactusTiming *timing)
{
  Painter painter = { snapshot, layout, palette, pass, profile, timing, 0, MAX_SHAPES };

  tactus_game_visit_notes (pass->game, paint_body, &painter);
  painter.n_shapes_left = MAX_SHAPES;
  tactus_game_visit_notes (pass->game, paint_points, &painter);
}
