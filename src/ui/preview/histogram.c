/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/play/grades.h"
#include "ui/widgets/message.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/playback.h"

#define N_BARS 41
#define WIDEST 420
#define CAPTION_HEIGHT 24

#define TACTUS_TYPE_HISTOGRAM (tactus_histogram_get_type ())
G_DECLARE_FINAL_TYPE (TactusHistogram, tactus_histogram, TACTUS, HISTOGRAM, GtkWidget)

struct _TactusHistogram
{
  GtkWidget parent_instance;

  TactusPlaytest *playtest;
};

G_DEFINE_FINAL_TYPE (TactusHistogram, tactus_histogram, GTK_TYPE_WIDGET)

static char *
dup_caption (const TactusHitErrors *hit_errors)
{
  /* Translators: the middle timing error of a player's hits; late is positive. */
  return g_strdup_printf (_ ("Median %+d ms"), tactus_hit_errors_get_median_ms (hit_errors));
}

static double
get_worth (const TactusRules *rules, int error_ms)
{
  gint64 error_us = (gint64)error_ms * 1000;

  for (size_t i = 0; i < rules->n_grades; i++)
    if (error_us >= -rules->grades[i].early_us && error_us <= rules->grades[i].late_us)
      return tactus_grade_get_worth (rules, (int)i);
  return 0;
}

/* Wide enough for the bars to span the widest grade. */
static int
get_bar_ms (const TactusRules *rules)
{
  const TactusGrade *widest = &rules->grades[rules->n_grades - 1];
  gint64 range_ms = MAX (widest->early_us, widest->late_us) / 1000;

  return (int)(2 * MIN (range_ms, TACTUS_HIT_ERRORS_RANGE_MS) + N_BARS) / N_BARS;
}

static void
tactus_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusPlaytest *playtest = TACTUS_HISTOGRAM (widget)->playtest;
  const TactusRun *run = tactus_playtest_get_run (playtest);

  if (run == NULL)
    return;

  const TactusRules *rules = tactus_game_get_rules (tactus_run_get_pass (run, 0)->game);
  const TactusHitErrors *hit_errors = tactus_playtest_get_hit_errors (playtest);
  TactusPalette palette = tactus_palette_get_dark ();
  double pitch = floor (fmin (gtk_widget_get_width (widget) - 32, WIDEST) / N_BARS);
  double middle = round (gtk_widget_get_width (widget) / 2.0), left = middle - pitch * N_BARS / 2;
  double base_y = gtk_widget_get_height (widget) - CAPTION_HEIGHT, caption_y = base_y + 13;
  int bar_ms = get_bar_ms (rules);
  guint counts[N_BARS], highest = 4;

  for (int i = 0; i < N_BARS; i++)
    {
      int from_ms = (i - N_BARS / 2) * bar_ms - bar_ms / 2;
      counts[i] = tactus_hit_errors_count (hit_errors, from_ms, from_ms + bar_ms);
      highest = MAX (highest, counts[i]);
    }
  for (int i = 0; i < N_BARS; i++)
    {
      double height = 2 + round ((base_y - 14) * counts[i] / highest);
      GdkRGBA color = tactus_fade (
          tactus_feedback_get_color (&palette, get_worth (rules, (i - N_BARS / 2) * bar_ms)),
          counts[i] > 0 ? 0.9 : 0.45);
      tactus_paint_rect (snapshot, &color, round (left + i * pitch) + 1, base_y - height, pitch - 2,
                         height);
    }
  tactus_paint_rect (snapshot, &palette.dim_text, middle, 6, 1, base_y - 6);
  tactus_paint_text (snapshot, widget, C_ ("hit", "Early"), (TactusTextStyle){ 12 },
                     &palette.dim_text, left, caption_y);
  tactus_paint_text (snapshot, widget, C_ ("hit", "Late"), (TactusTextStyle){ 12, .align = 1 },
                     &palette.dim_text, 2 * middle - left, caption_y);
  if (hit_errors->n_hits == 0)
    return;

  g_autofree char *caption = dup_caption (hit_errors);
  tactus_paint_arrow (snapshot, &palette.text, TACTUS_DIRECTION_DOWN,
                      middle + 0.5 + pitch * tactus_hit_errors_get_median_ms (hit_errors) / bar_ms,
                      6, 8);
  tactus_paint_text (snapshot, widget, caption, (TactusTextStyle){ 12, .align = 0.5 },
                     &palette.text, middle, caption_y);
}

/* Not on every hit, which would make a screen reader talk over the song. */
static void
describe (TactusHistogram *self)
{
  g_autofree char *caption = dup_caption (tactus_playtest_get_hit_errors (self->playtest));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, caption,
                                  -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
tactus_histogram_finalize (GObject *object)
{
  g_object_unref (TACTUS_HISTOGRAM (object)->playtest);
  G_OBJECT_CLASS (tactus_histogram_parent_class)->finalize (object);
}

static void
tactus_histogram_class_init (TactusHistogramClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_histogram_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_histogram_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tactus_histogram_init (TactusHistogram *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, 92);
}

GtkWidget *
tactus_histogram_new (TactusPlaytest *playtest)
{
  TactusHistogram *self = g_object_new (TACTUS_TYPE_HISTOGRAM, NULL);

  self->playtest = g_object_ref (playtest);
  g_signal_connect_object (playtest, "measured", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playtest, "changed", G_CALLBACK (describe), self, G_CONNECT_SWAPPED);
  describe (self);
  return GTK_WIDGET (self);
}

static void
on_answered (const char *id, gpointer playtest)
{
  TactusSession *session = tactus_playtest_get_session (playtest);
  gint64 median_us =
      (gint64)tactus_hit_errors_get_median_ms (tactus_playtest_get_hit_errors (playtest)) * 1000;

  if (tactus_window_for_session (session) == NULL)
    return;
  if (g_str_equal (id, "device"))
    tactus_playback_add_input_latency_us (
        tactus_window_get_playback (tactus_window_for_session (session)), median_us);
  if (g_str_equal (id, "song"))
    {
      TactusTarget target = tactus_session_get_target (session);
      gint64 offset_us = tactus_timing_get_offset_us (tactus_session_get_timing (session));
      g_autoptr (TactusOutcome) outcome =
          tactus_command_set_offset (&target, offset_us + median_us, TACTUS_KEEP_BEATS);

      tactus_session_apply (session, _ ("Change Offset"), outcome);
    }
}

void
tactus_histogram_offer_correction (TactusPlaytest *playtest)
{
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "song", _ ("Song’s _Offset") },
    { "device", _ ("_Device’s Latency"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  g_autofree char *heading =
      /* Translators: %+d is a number of milliseconds with its sign, such as +12. */
      g_strdup_printf (_ ("Correct by %+d ms?"),
                       tactus_hit_errors_get_median_ms (tactus_playtest_get_hit_errors (playtest)));

  tactus_message_ask (
      GTK_WINDOW (tactus_window_for_session (tactus_playtest_get_session (playtest))), heading,
      _ ("If every song feels like this, correct the device’s latency. That is a "
         "preference on this computer and changes no chart.\n\n"
         "If only this song does, correct its offset. That moves every note against "
         "the music, for everyone who plays it."),
      NULL, answers, on_answered, g_object_ref (playtest), g_object_unref);
}
