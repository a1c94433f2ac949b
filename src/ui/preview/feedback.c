/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/feedback.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/play/grades.h"
#include "ui/preview/playfield-shapes.h"
#include "ui/widgets/paint.h"

#define BURST_US 260000.0
#define POP_US 110000.0
#define LABEL_US 700000.0
#define FADE_US 200000.0
#define SHORTEST_COMBO 2

const GdkRGBA *
tactus_feedback_get_color (const TactusPalette *palette, double worth)
{
  if (worth >= 1)
    return &palette->playhead;
  if (worth > 0.5)
    return &palette->success;
  return worth > 0 ? &palette->accent : &palette->error;
}

void
tactus_feedback_add (TactusFeedback *feedback, const TactusJudgement *judgement,
                     const TactusRules *rules)
{
  TactusPalette palette = tactus_palette_get_dark ();
  gboolean is_mine = judgement->part == TACTUS_JUDGED_MINE;
  gboolean is_hit = judgement->grade != TACTUS_GRADE_MISS;

  feedback->judged_us = g_get_monotonic_time ();
  feedback->color =
      *tactus_feedback_get_color (&palette, tactus_grade_get_worth (rules, judgement->grade));
  feedback->error_us = judgement->grade != 0 ? judgement->error_us : 0;
  feedback->combo = is_hit ? feedback->combo + 1 : 0;
  g_utf8_strncpy (feedback->label,
                  is_mine ? C_ ("note type", "Mine")
                          : tactus_grade_get_label (rules, judgement->grade),
                  TACTUS_FEEDBACK_LABEL_CHARS);
  if (is_hit || is_mine)
    feedback->bursts[feedback->n_bursts++ % TACTUS_FEEDBACK_N_BURSTS] =
        (TactusBurst){ feedback->judged_us, judgement->lane, judgement->width, feedback->color };
}

/* A flash on the line, a ring that opens from it, and sparks. */
static void
paint_burst (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout, const TactusBurst *burst,
             double age)
{
  static const double spark_heights[] = { 34, 62, 46, 70, 38 };
  double hit_errors = tactus_ease_apply (TACTUS_EASE_OUT, age);
  double x = tactus_playfield_layout_get_x (layout, burst->lane);
  double width = burst->width * layout->lane_width;
  double grow = hit_errors * fmin (layout->lane_width * 0.22, 18);
  GdkRGBA color = tactus_fade (&burst->color, 1 - age);
  GdkRGBA flash = { 1, 1, 1, (float)fmax (0.9 - 2 * age, 0) };

  for (int lane = burst->lane; layout->style == TACTUS_STAGE_ARROWS
                               && lane < MIN (burst->lane + burst->width, layout->n_lanes);
       lane++)
    tactus_paint_dance_arrow (snapshot, layout, lane, layout->line_y, 1 + 0.4 * hit_errors, &flash,
                              &color);
  if (layout->style == TACTUS_STAGE_ARROWS)
    return;
  tactus_paint_rounded (snapshot, &flash, x + 3, layout->line_y - 8, width - 6, 16, 6);
  tactus_paint_outline (snapshot, &color, x + 2 - grow, layout->line_y - 9 - grow,
                        width - 4 + 2 * grow, 18 + 2 * grow, 8 + grow, 3);
  for (guint i = 0; i < G_N_ELEMENTS (spark_heights); i++)
    tactus_paint_rect (
        snapshot, &color, round (x + width * (0.5 + (i - 2.0) * (0.12 + 0.1 * hit_errors))) - 1,
        round (tactus_playfield_layout_step (layout, 10 + spark_heights[i] * hit_errors)) - 3, 3,
        6);
}

static void
paint_grade (const TactusFeedback *feedback, GtkSnapshot *snapshot, GtkWidget *widget, double x,
             double y, double age_us)
{
  TactusPalette palette = tactus_palette_get_dark ();
  double alpha = fmin ((LABEL_US - age_us) / FADE_US, 1);
  GdkRGBA color = tactus_fade (&feedback->color, alpha);
  g_autofree char *label = g_utf8_strup (feedback->label, -1);
  int size = 22 + (int)round (4 * fmax (1 - age_us / POP_US, 0));

  tactus_paint_text (snapshot, widget, label, (TactusTextStyle){ size, TRUE, 0.5 }, &color, x, y);
  if (feedback->error_us == 0)
    return;

  int error_ms = (int)lround ((double)ABS (feedback->error_us) / 1000);
  g_autofree char *error = feedback->error_us < 0
                               /* Translators: the placeholder is a number of milliseconds. */
                               ? g_strdup_printf (_ ("%d ms early"), error_ms)
                               /* Translators: the placeholder is a number of milliseconds. */
                               : g_strdup_printf (_ ("%d ms late"), error_ms);
  color = tactus_fade (feedback->error_us < 0 ? &palette.accent : &palette.warning, alpha);
  tactus_paint_text (snapshot, widget, error, (TactusTextStyle){ 13, TRUE, 0.5 }, &color, x,
                     y - 25);
}

void
tactus_feedback_paint (const TactusFeedback *feedback, GtkSnapshot *snapshot, GtkWidget *widget,
                       const TactusPlayfieldLayout *layout)
{
  gint64 now_us = g_get_monotonic_time ();
  double age_us = (double)(now_us - feedback->judged_us);
  double x = layout->width / 2, y = tactus_playfield_layout_get_y (layout, 0.27) - 18;

  for (guint i = 0; i < MIN (feedback->n_bursts, TACTUS_FEEDBACK_N_BURSTS); i++)
    {
      double age = (double)(now_us - feedback->bursts[i].began_us) / BURST_US;
      if (age < 1)
        paint_burst (snapshot, layout, &feedback->bursts[i], age);
    }
  if (feedback->judged_us != 0 && age_us < LABEL_US)
    paint_grade (feedback, snapshot, widget, x, y, age_us);
  if (feedback->combo >= SHORTEST_COMBO)
    {
      g_autofree char *combo = g_strdup_printf ("%u", feedback->combo);
      tactus_paint_text (snapshot, widget, combo, (TactusTextStyle){ 40, TRUE, 0.5 },
                         &(GdkRGBA){ 1, 1, 1, 0.85F }, x,
                         y + 40 - 5 * fmax (1 - age_us / POP_US, 0));
    }
}
