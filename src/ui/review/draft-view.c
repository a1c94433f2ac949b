/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/draft-view.h"

#include "model/grid.h"
#include "ui/widgets/paint-note.h"

#include <glib/gi18n.h>
#include <math.h>

#define PIXELS_PER_S 150.0
#define MARGIN_S 0.3
#define NUMBER_WIDTH 44
#define GAP 18
#define HEADING_HEIGHT 32
#define NOTE_HEIGHT 10
#define LEAST_LINE_SPACING 8
#define MOST_NOTES 2000

struct _TactusDraftView
{
  GtkWidget parent_instance;

  TactusDraftPreview preview;
  GtkAdjustment *adjustment;
  /* The view is kept as times, and the scroll bar's adjustment, which counts from the top, is set
   * from them. */
  double bottom_s, end_s;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (TactusDraftView, tactus_draft_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

void
tactus_draft_preview_clear (TactusDraftPreview *preview)
{
  g_clear_pointer (&preview->before, tactus_song_unref);
  g_clear_pointer (&preview->after, tactus_song_unref);
  g_clear_pointer (&preview->onsets, tactus_onsets_unref);
}

static void
draw_grid (TactusDraftView *self, GtkSnapshot *snapshot, const TactusGeometry *geometry,
           const TactusPalette *palette, gboolean has_numbers)
{
  double width = geometry->n_lanes * geometry->lane_width;
  GdkRGBA beat_color = tactus_fade (&palette->bar_line, 0.3);

  tactus_paint_rect (snapshot, &palette->lanes, geometry->lanes_x, 0, width, geometry->height);
  for (int lane = 0; lane <= geometry->n_lanes; lane++)
    tactus_paint_rect (snapshot, &palette->lane_line,
                       round (tactus_geometry_get_x (geometry, lane)), 0, 1, geometry->height);
  for (double y = geometry->height + LEAST_LINE_SPACING; y > 0;)
    {
      gint64 ticks = tactus_grid_next (
          geometry->timing, tactus_geometry_get_ticks (geometry, y - LEAST_LINE_SPACING), 1);
      TactusBar bar = tactus_grid_get_bar_at (geometry->timing, ticks);
      char number[24];

      y = MIN (y - 1, round (tactus_geometry_get_ticks_y (geometry, ticks)));
      tactus_paint_rect (snapshot, ticks == bar.start_ticks ? &palette->bar_line : &beat_color,
                         geometry->lanes_x, y, width, 1);
      g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT, bar.number);
      if (has_numbers && ticks == bar.start_ticks)
        tactus_paint_text (snapshot, GTK_WIDGET (self), number, (TactusTextStyle){ 13, TRUE, 1 },
                           &palette->text, geometry->lanes_x - 8, y);
    }
}

static void
draw_notes (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusChart *chart,
            const TactusNoteStyle *style)
{
  gint64 from_ticks, to_ticks;
  const TactusNote *note;

  tactus_geometry_get_visible_ticks (geometry, &from_ticks, &to_ticks);

  TactusNoteIter bodies = tactus_note_list_iterate_range (chart->notes, from_ticks, to_ticks);
  TactusNoteIter heads = bodies;

  for (int i = 0; i < MOST_NOTES && (note = tactus_note_iter_next (&bodies)); i++)
    tactus_paint_note_body (snapshot, geometry, note, style);
  for (int i = 0; i < MOST_NOTES && (note = tactus_note_iter_next (&heads)); i++)
    tactus_paint_note_points (snapshot, geometry, note, style);
}

/* Loudness as a band, and each onset as a line as wide as it is strong. */
static void
draw_audio (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusOnsets *onsets,
            const TactusPalette *palette)
{
  double middle = tactus_geometry_get_x (geometry, 0.5),
         top_s = tactus_geometry_get_time_s (geometry, 0);
  GdkRGBA band_color = tactus_fade (&palette->waveform, 0.5);

  for (int y = 0; y < geometry->height; y += 2)
    {
      double loudness =
          tactus_onsets_loudness_at (onsets, tactus_geometry_get_time_s (geometry, y));
      double half = MIN (1, sqrt (loudness)) * geometry->lane_width / 2;

      tactus_paint_rect (snapshot, &band_color, middle - half, y, 2 * half, 2);
    }
  for (gsize i = tactus_onsets_search (onsets, geometry->bottom_s);
       i < onsets->n_items && onsets->items[i].time_s < top_s; i++)
    {
      double half = onsets->items[i].strength * geometry->lane_width * 0.45;

      tactus_paint_rect (snapshot, &palette->waveform_core, middle - half,
                         round (tactus_geometry_get_y (geometry, onsets->items[i].time_s)) - 1,
                         2 * half, 2);
    }
}

/* Dims the notes outside the stretch, which the draft leaves as they are. */
static void
draw_outside_stretch (GtkSnapshot *snapshot, const TactusGeometry *geometry,
                      const TactusDraftPreview *preview, const TactusPalette *palette)
{
  GdkRGBA veil = tactus_fade (&palette->background, 0.7);
  double width = geometry->n_lanes * geometry->lane_width + 1;
  double top = tactus_geometry_get_ticks_y (geometry, preview->to_ticks) - NOTE_HEIGHT;
  double bottom = tactus_geometry_get_ticks_y (geometry, preview->from_ticks) + NOTE_HEIGHT;

  top = CLAMP (top, 0, geometry->height);
  bottom = CLAMP (bottom, 0, geometry->height);
  tactus_paint_rect (snapshot, &veil, geometry->lanes_x, 0, width, top);
  tactus_paint_rect (snapshot, &veil, geometry->lanes_x, bottom, width, geometry->height - bottom);
}

static void
draw_heading (TactusDraftView *self, GtkSnapshot *snapshot, const TactusGeometry *geometry,
              const TactusPalette *palette, const char *text)
{
  double width = geometry->n_lanes * geometry->lane_width;

  tactus_paint_text (snapshot, GTK_WIDGET (self), text,
                     (TactusTextStyle){ 13, TRUE, 0.5, (int)width }, &palette->text,
                     geometry->lanes_x + width / 2, HEADING_HEIGHT / 2.0);
}

/* `chart` is NULL for the audio. */
static void
draw_side (TactusDraftView *self, GtkSnapshot *snapshot, const TactusPalette *palette,
           const TactusSong *song, const TactusChart *chart, gboolean is_draft)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self));
  double side_width = (width - NUMBER_WIDTH - 2 * GAP) / 2;
  TactusGeometry geometry = {
    .timing = tactus_song_get_timing (song, chart),
    .width = width,
    .height = gtk_widget_get_height (GTK_WIDGET (self)),
    .bottom_s = self->bottom_s,
    .pixels_per_s = PIXELS_PER_S,
    .lanes_x = NUMBER_WIDTH + is_draft * (side_width + GAP),
    .n_lanes = chart != NULL ? chart->lanes : 1,
  };
  TactusNoteStyle style = { palette, .alpha = is_draft ? 1 : 0.45, .height = NOTE_HEIGHT };
  gboolean is_stretch = is_draft && self->preview.to_ticks > self->preview.from_ticks;
  const char *name = chart != NULL ? chart->name : _ ("The Audio");

  geometry.lane_width = side_width / geometry.n_lanes;
  draw_heading (self, snapshot, &geometry, palette, is_stretch ? C_ ("noun", "Draft") : name);
  gtk_snapshot_push_clip (
      snapshot, &GRAPHENE_RECT_INIT (0, HEADING_HEIGHT, (float)width, (float)geometry.height));
  draw_grid (self, snapshot, &geometry, palette, !is_draft);
  if (chart != NULL)
    draw_notes (snapshot, &geometry, chart, &style);
  else if (self->preview.onsets != NULL)
    draw_audio (snapshot, &geometry, self->preview.onsets, palette);
  if (is_stretch)
    draw_outside_stretch (snapshot, &geometry, &self->preview, palette);
  gtk_snapshot_pop (snapshot);
}

static void
tactus_draft_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusDraftView *self = TACTUS_DRAFT_VIEW (widget);
  const TactusDraftPreview *preview = &self->preview;
  TactusPalette palette = tactus_palette_get ();

  tactus_paint_begin (snapshot, widget);
  tactus_paint_rect (snapshot, &palette.background, 0, 0, gtk_widget_get_width (widget),
                     gtk_widget_get_height (widget));
  if (preview->before != NULL)
    draw_side (self, snapshot, &palette, preview->before,
               tactus_song_find_chart (preview->before, preview->source_id, NULL), FALSE);
  if (preview->after != NULL)
    draw_side (self, snapshot, &palette, preview->after,
               tactus_song_find_chart (preview->after, preview->draft_id, NULL), TRUE);
}

static void
on_scrolled (TactusDraftView *self)
{
  double below = gtk_adjustment_get_upper (self->adjustment)
                 - gtk_adjustment_get_value (self->adjustment)
                 - gtk_adjustment_get_page_size (self->adjustment);

  self->bottom_s = below / PIXELS_PER_S - MARGIN_S;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
tactus_draft_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TactusDraftView *self = TACTUS_DRAFT_VIEW (widget);
  double below = (self->bottom_s + MARGIN_S) * PIXELS_PER_S;
  double upper = MAX (height + below, (self->end_s + 2 * MARGIN_S) * PIXELS_PER_S + HEADING_HEIGHT);

  if (self->adjustment != NULL)
    gtk_adjustment_configure (self->adjustment, upper - height - below, 0, upper, height / 10.0,
                              height * 0.9, height);
}

void
tactus_draft_view_take (TactusDraftView *self, TactusDraftPreview *preview)
{
  tactus_draft_preview_clear (&self->preview);
  self->preview = *preview;
  *preview = (TactusDraftPreview){ 0 };
  self->end_s = MAX (tactus_song_get_end_s (self->preview.before),
                     self->preview.onsets != NULL ? self->preview.onsets->duration_s : 0);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const TactusDraftPreview *
tactus_draft_view_get_preview (TactusDraftView *self)
{
  return &self->preview;
}

void
tactus_draft_view_scroll_to (TactusDraftView *self, double time_s)
{
  self->bottom_s = MAX (0, time_s) - MARGIN_S;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
tactus_draft_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  TactusDraftView *self = TACTUS_DRAFT_VIEW (object);

  if (id != PROP_VADJUSTMENT)
    return;
  if (self->adjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustment, self);
  g_set_object (&self->adjustment, g_value_get_object (value));
  if (self->adjustment != NULL)
    g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                             G_CONNECT_SWAPPED);
}

static void
tactus_draft_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_VADJUSTMENT)
    g_value_set_object (value, TACTUS_DRAFT_VIEW (object)->adjustment);
  else
    g_param_value_set_default (spec, value);
}

static void
tactus_draft_view_finalize (GObject *object)
{
  TactusDraftView *self = TACTUS_DRAFT_VIEW (object);

  tactus_draft_preview_clear (&self->preview);
  g_clear_object (&self->adjustment);
  G_OBJECT_CLASS (tactus_draft_view_parent_class)->finalize (object);
}

static void
tactus_draft_view_class_init (TactusDraftViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = tactus_draft_view_set_property;
  object_class->get_property = tactus_draft_view_get_property;
  object_class->finalize = tactus_draft_view_finalize;
  widget_class->snapshot = tactus_draft_view_snapshot;
  widget_class->size_allocate = tactus_draft_view_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
tactus_draft_view_init (TactusDraftView *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
