/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/playfield.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/grid.h"
#include "model/play/grades.h"
#include "ui/preview/backdrop.h"
#include "ui/preview/paint-events.h"
#include "ui/preview/paint-pass.h"
#include "ui/preview/playfield-shapes.h"
#include "ui/widgets/paint.h"

#define GLOW_US 140000.0
#define GLOW_LENGTH 170
#define N_GLOW_STEPS 6
#define KEY_HEIGHT 30
#define MAX_BEAT_LINES 64
/* The distance that takes a highway past the lower edge of the preview. */
#define BELOW_THE_EDGE (-0.12)
#define NARROWEST_LABELLED_LANE 16

struct _TactusPlayfield
{
  GtkWidget parent_instance;

  TactusPlaytest *playtest;
  TactusSession *session;
  TactusBackdrop *backdrop;
  gboolean scrolls_up;
  TactusLaneKeys keys;
  GPtrArray *key_labels;
  gint64 lit_us[TACTUS_MAX_LANES]; /* When something was last seen down in each lane. */
};

G_DEFINE_FINAL_TYPE (TactusPlayfield, tactus_playfield, GTK_TYPE_WIDGET)

static int
get_shown_lanes (TactusPlayfield *self)
{
  TactusTarget shown = tactus_session_get_shown_target (self->session);

  return tactus_target_get_chart (&shown)->lanes;
}

static void
load_settings (TactusPlayfield *self)
{
  GSettings *settings = tactus_playtest_get_settings (self->playtest);

  self->scrolls_up = g_settings_get_boolean (settings, "scroll-up");
  self->keys = tactus_lane_keys_load (settings, get_shown_lanes (self));
  g_ptr_array_set_size (self->key_labels, 0);
  for (int lane = 0; lane < self->keys.n_lanes; lane++)
    g_ptr_array_add (
        self->key_labels,
        tactus_lane_keys_dup_label (&self->keys, lane, gtk_widget_get_display (GTK_WIDGET (self))));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_lanes (TactusPlayfield *self)
{
  if (self->keys.n_lanes != get_shown_lanes (self))
    load_settings (self);
}

/* Draws the song's jacket behind the lanes, and returns whether it did. It is left out while
 * charting, when the notes are easier to read on a plain background. */
static gboolean
paint_backdrop (TactusPlayfield *self, GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout)
{
  const TactusSessionModes *modes = tactus_session_get_modes (self->session);

  if (!modes->playtesting && !modes->preview_expanded && !modes->result_shown)
    return FALSE;

  g_autofree char *path = tactus_document_resolve_path (
      tactus_session_get_document (self->session), tactus_session_get_song (self->session)->jacket);
  if (self->backdrop == NULL || g_strcmp0 (path, tactus_backdrop_get_path (self->backdrop)) != 0)
    {
      g_clear_object (&self->backdrop);
      self->backdrop = tactus_backdrop_new (path);
      g_signal_connect_object (self->backdrop, "loaded", G_CALLBACK (gtk_widget_queue_draw), self,
                               G_CONNECT_SWAPPED);
    }
  tactus_backdrop_paint (self->backdrop, snapshot, layout->width, layout->height);
  return TRUE;
}

static double
get_glow (TactusPlayfield *self, const TactusRun *run, int lane)
{
  gint64 now_us = g_get_monotonic_time ();

  if (tactus_run_get_plan (run)->player == TACTUS_RUN_STILL)
    return 0;
  if (tactus_run_is_down (run, lane))
    self->lit_us[lane] = now_us;
  return fmax (1 - (double)(now_us - self->lit_us[lane]) / GLOW_US, 0);
}

static void
paint_lane (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
            const TactusPalette *palette, int lane, double glow)
{
  float x = (float)tactus_playfield_layout_get_x (layout, lane);
  float line_y = (float)layout->line_y,
        end_y = (float)tactus_playfield_layout_step (layout, GLOW_LENGTH);
  const GdkRGBA *color = &palette->tap;
  const GskColorStop stops[] = { { 0, tactus_fade (color, 0.45 * glow) },
                                 { 1, tactus_fade (color, 0) } };

  if (layout->style == TACTUS_STAGE_ARROWS)
    {
      /* Each size and shade of the arrow is a sprite of its own, so it fades in a few steps. */
      double step = round (glow * N_GLOW_STEPS) / N_GLOW_STEPS;
      float shade = (float)(0.16 + 0.4 * step);

      tactus_paint_dance_arrow (snapshot, layout, lane, line_y, 0.96 - 0.1 * step,
                                &(GdkRGBA){ shade, shade, shade + 0.03F, 1 }, &palette->dim_text);
    }
  else if (glow > 0 && layout->style == TACTUS_STAGE_PERSPECTIVE)
    for (int band = 1; band <= 4; band++)
      tactus_paint_on_lanes (
          snapshot, layout,
          &(GdkRGBA){ color->red, color->green, color->blue, (float)(0.11 * glow) }, lane, lane + 1,
          0, 0.012 * band * band);
  else if (glow > 0)
    gtk_snapshot_append_linear_gradient (
        snapshot,
        &GRAPHENE_RECT_INIT (x, fminf (line_y, end_y), (float)layout->lane_width, GLOW_LENGTH),
        &GRAPHENE_POINT_INIT (x, line_y), &GRAPHENE_POINT_INIT (x, end_y), stops,
        G_N_ELEMENTS (stops));
}

static void
paint_key (TactusPlayfield *self, GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
           const TactusPalette *palette, int lane, double glow)
{
  const char *label = g_ptr_array_index (self->key_labels, lane);
  gboolean is_word = g_utf8_strlen (label, -1) > 2;
  double width = fmax (fmin (layout->lane_width - 4, is_word ? 72 : 44), 1);
  double x = tactus_playfield_layout_get_x (layout, lane + 0.5),
         y = layout->far_y > layout->line_y ? 25 : layout->line_y + 33;
  float shade = (float)(0.18 + 0.26 * glow);

  tactus_paint_rounded (snapshot, &(GdkRGBA){ shade, shade, shade + 0.02F, 1 },
                        round (x - width / 2), y - KEY_HEIGHT / 2.0, width, KEY_HEIGHT, 6);
  if (layout->lane_width >= NARROWEST_LABELLED_LANE)
    tactus_paint_text (snapshot, GTK_WIDGET (self), label,
                       (TactusTextStyle){ is_word ? 11 : 14, TRUE, 0.5, (int)width },
                       &palette->text, x, y);
}

static void
paint_countdown (TactusPlayfield *self, GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
                 const TactusPalette *palette, double left_s)
{
  GdkRGBA color = tactus_fade (&palette->text, 0.25 + 0.6 * (1 - (ceil (left_s) - left_s)));
  g_autofree char *count = g_strdup_printf ("%d", (int)ceil (left_s));

  tactus_paint_text (snapshot, GTK_WIDGET (self), count, (TactusTextStyle){ 56, TRUE, 0.5 }, &color,
                     layout->width / 2, tactus_playfield_layout_get_y (layout, 0.55));
}

static void
paint_status (TactusPlayfield *self, GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
              const TactusPalette *palette, const TactusRun *run)
{
  const TactusRunPlan *plan = tactus_run_get_plan (run);
  const TactusPass *pass = tactus_run_get_pass (run, 0);
  gboolean scrolls_up = layout->far_y > layout->line_y;
  double y = scrolls_up ? layout->height - 22 : 22, start_s, end_s;
  TactusScore score = { sizeof score };

  if (plan->player == TACTUS_RUN_BOT)
    /* Translators: the preview plays by itself. */
    tactus_paint_pill (snapshot, GTK_WIDGET (self), C_ ("preview", "Auto"),
                       (TactusTextStyle){ 12, TRUE, 1 }, &palette->dim_text, &palette->background,
                       layout->width - 10, y);
  if (plan->player != TACTUS_RUN_HUMAN)
    return;

  tactus_game_get_score (pass->game, &score);
  g_autofree char *accuracy = tactus_score_dup_accuracy (&score);
  tactus_paint_pill (snapshot, GTK_WIDGET (self), accuracy, (TactusTextStyle){ 16, TRUE, 1 },
                     &palette->text, &palette->background, layout->width - 10, y);

  tactus_session_get_extent (self->session, &start_s, &end_s);
  if (plan->period_us > 0)
    end_s = tactus_us_to_s (pass->end_us);
  double played_s = tactus_us_to_s (pass->now_us - pass->start_us);
  double progress = played_s / fmax (end_s - tactus_us_to_s (pass->start_us), 1e-3);
  tactus_paint_rect (snapshot, &palette->accent, 0, scrolls_up ? layout->height - 3 : 0,
                     round (layout->width * CLAMP (progress, 0, 1)), 3);
  if (played_s < 0)
    paint_countdown (self, snapshot, layout, palette, -played_s / plan->rate);
}

static void
paint_flat_lanes (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
                  const TactusPalette *palette, const GdkRGBA *ground)
{
  tactus_paint_rect (snapshot, ground, layout->lanes_x, 0, layout->n_lanes * layout->lane_width,
                     layout->height);
  for (int lane = 0; layout->style == TACTUS_STAGE_FLAT && lane <= layout->n_lanes; lane++)
    tactus_paint_rect (snapshot, &palette->lane_line, tactus_playfield_layout_get_x (layout, lane),
                       0, 1, layout->height);
}

/* With twelve lanes or more, a line on every second one is easier to read. */
static void
paint_highway (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
               const TactusPalette *palette, const GdkRGBA *ground)
{
  int step = layout->n_lanes >= 12 && layout->n_lanes % 2 == 0 ? 2 : 1;
  double pixel = 1 / layout->lane_width;

  tactus_paint_on_lanes (snapshot, layout, ground, 0, layout->n_lanes, BELOW_THE_EDGE, 1);
  for (int lane = 0; lane <= layout->n_lanes; lane += step)
    {
      gboolean is_rail = lane == 0 || lane == layout->n_lanes;
      double half_width = is_rail ? 2.5 * pixel : pixel;

      tactus_paint_on_lanes (snapshot, layout, is_rail ? &palette->accent : &palette->lane_line,
                             lane - half_width, lane + half_width, BELOW_THE_EDGE, 1);
    }
}

/* Lines on the beats make a highway look as if it moved. */
static void
paint_beat_lines (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
                  const TactusPalette *palette, const TactusPass *pass, const TactusTiming *timing)
{
  gint64 ticks = tactus_timing_get_ticks (timing, tactus_us_to_s (pass->now_us));

  for (int i = 0; i < MAX_BEAT_LINES; i++)
    {
      ticks = tactus_grid_next (timing, ticks, 1);

      double distance =
          tactus_game_get_distance (pass->game, tactus_timing_get_time_us (timing, ticks));
      double width = layout->n_lanes * layout->lane_width
                     * tactus_playfield_layout_get_scale (layout, distance);
      GdkRGBA color =
          tactus_fade (&palette->bar_line,
                       tactus_grid_get_bar_at (timing, ticks).start_ticks == ticks ? 0.4 : 0.14);

      if (distance < 0 || distance > 1)
        return;
      tactus_paint_rect (snapshot, &color, (layout->width - width) / 2,
                         round (tactus_playfield_layout_get_seen_y (layout, distance)), width, 1);
    }
}

static void
tactus_playfield_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusPlayfield *self = TACTUS_PLAYFIELD (widget);
  const TactusRun *run = tactus_playtest_get_run (self->playtest);
  TactusPlayfieldLayout layout = tactus_playfield_get_layout (self);
  TactusPalette palette = tactus_palette_get_dark ();
  double lanes_width = layout.n_lanes * layout.lane_width, glows[TACTUS_MAX_LANES] = { 0 };

  tactus_paint_begin (snapshot, widget);

  GdkRGBA lanes = tactus_fade (&palette.lanes, paint_backdrop (self, snapshot, &layout) ? 0.86 : 1);
  TactusTarget shown = tactus_session_get_shown_target (self->session);
  const TactusTiming *timing = tactus_target_get_timing (&shown);

  (layout.style == TACTUS_STAGE_PERSPECTIVE ? paint_highway : paint_flat_lanes) (snapshot, &layout,
                                                                                 &palette, &lanes);
  if (run == NULL)
    return;

  if (layout.style == TACTUS_STAGE_PERSPECTIVE)
    paint_beat_lines (snapshot, &layout, &palette, tactus_run_get_pass (run, 0), timing);
  for (int lane = 0; lane < layout.n_lanes; lane++)
    {
      glows[lane] = get_glow (self, run, lane);
      paint_lane (snapshot, &layout, &palette, lane, glows[lane]);
    }
  if (layout.style != TACTUS_STAGE_ARROWS)
    tactus_paint_rect (snapshot, &palette.text, layout.lanes_x, layout.line_y - 1, lanes_width + 1,
                       3);
  for (int pass = TACTUS_PASS_BEFORE; pass <= TACTUS_PASS_AFTER; pass++)
    if (tactus_run_get_pass (run, pass) != NULL)
      tactus_paint_pass (snapshot, &layout, &palette, tactus_run_get_pass (run, pass),
                         shown.song->profile, timing);
  for (int lane = 0; lane < layout.n_lanes; lane++)
    paint_key (self, snapshot, &layout, &palette, lane, glows[lane]);
  tactus_feedback_paint (tactus_playtest_get_feedback (self->playtest), snapshot, widget, &layout);
  tactus_paint_fired_events (snapshot, widget, &layout, self->session,
                             tactus_run_get_pass (run, 0)->now_us);
  paint_status (self, snapshot, &layout, &palette, run);
}

static void
follow_mapping (TactusPlayfield *self)
{
  tactus_playtest_set_watched (self->playtest, gtk_widget_get_mapped (GTK_WIDGET (self)));
}

static void
tactus_playfield_finalize (GObject *object)
{
  TactusPlayfield *self = TACTUS_PLAYFIELD (object);

  g_clear_object (&self->backdrop);
  g_ptr_array_unref (self->key_labels);
  g_object_unref (self->playtest);
  G_OBJECT_CLASS (tactus_playfield_parent_class)->finalize (object);
}

static void
tactus_playfield_class_init (TactusPlayfieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_playfield_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_playfield_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tactus_playfield_init (TactusPlayfield *self)
{
  self->key_labels = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_add_css_class (GTK_WIDGET (self), "takes-keys");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Preview"), -1);
}

TactusPlayfield *
tactus_playfield_new (TactusPlaytest *playtest)
{
  TactusPlayfield *self =
      g_object_new (TACTUS_TYPE_PLAYFIELD, "name", "preview-field", "focusable", TRUE, "vexpand",
                    TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GCallback redraw = G_CALLBACK (gtk_widget_queue_draw);

  self->playtest = g_object_ref (playtest);
  self->session = tactus_playtest_get_session (playtest);
  g_signal_connect_object (playtest, "moved", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playtest, "changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "song-changed", G_CALLBACK (follow_lanes), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "trial-changed", G_CALLBACK (follow_lanes), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tactus_playtest_get_settings (playtest), "changed",
                           G_CALLBACK (load_settings), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_mapping), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (follow_mapping), NULL);
  load_settings (self);
  return self;
}

TactusPlaytest *
tactus_playfield_get_playtest (TactusPlayfield *self)
{
  return self->playtest;
}

TactusPlayfieldLayout
tactus_playfield_get_layout (TactusPlayfield *self)
{
  const TactusProfile *profile = tactus_session_get_song (self->session)->profile;

  return tactus_playfield_layout_new (
      gtk_widget_get_width (GTK_WIDGET (self)), gtk_widget_get_height (GTK_WIDGET (self)),
      self->keys.n_lanes, profile != NULL ? profile->stage : TACTUS_STAGE_FLAT, self->scrolls_up);
}

const TactusLaneKeys *
tactus_playfield_get_keys (TactusPlayfield *self)
{
  return &self->keys;
}
