/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/transport/popovers.h"

#include <glib/gi18n.h>
#include <math.h>

#include "audio/route.h"

#define STEP_PERCENT 5

char *
tactus_transport_format_percent (double percent)
{
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%d %%"), (int)round (percent));
}

static GtkWidget *
new_popover (GtkBox **box)
{
  *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", 300,
                       "margin-top", 6, "margin-bottom", 6, NULL);
  return g_object_new (GTK_TYPE_POPOVER, "child", *box, NULL);
}

static GtkScale *
add_slider (GtkBox *box, const char *title, double min_percent, double max_percent)
{
  GtkWidget *scale =
      gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, min_percent, max_percent, STEP_PERCENT);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "margin-start",
                                     12, "mnemonic-widget", scale, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (scale), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_range_set_increments (GTK_RANGE (scale), STEP_PERCENT, 5 * STEP_PERCENT);
  gtk_box_append (box, scale);
  return GTK_SCALE (scale);
}

static gboolean
on_speed_moved (GtkRange *slider, GtkScrollType scroll, double percent, TactusPlayback *playback)
{
  tactus_playback_set_speed (playback, round (percent / STEP_PERCENT) * STEP_PERCENT / 100);
  return GDK_EVENT_STOP;
}

/* Assistive technologies set the value without moving the slider. */
static void
on_speed_set (GtkRange *slider, TactusPlayback *playback)
{
  tactus_playback_set_speed (playback, round (gtk_range_get_value (slider)) / 100);
}

static void
show_speed (TactusPlayback *playback, GtkRange *slider)
{
  gtk_range_set_value (slider, 100 * tactus_playback_get_speed (playback));
}

GtkWidget *
tactus_speed_popover_new (TactusPlayback *playback)
{
  static const double marks_percent[] = { 50, 100, 150, 200 };
  GtkBox *box;
  GtkWidget *popover = new_popover (&box);
  GtkScale *slider =
      add_slider (box, _ ("Playback Speed"), 100 * TACTUS_MIN_SPEED, 100 * TACTUS_MAX_SPEED);

  gtk_widget_set_margin_end (GTK_WIDGET (slider), 12); /* For half of the last mark's text. */
  for (gsize i = 0; i < G_N_ELEMENTS (marks_percent); i++)
    {
      g_autofree char *text = tactus_transport_format_percent (marks_percent[i]);
      g_autofree char *markup = g_markup_escape_text (text, -1);

      gtk_scale_add_mark (slider, marks_percent[i], GTK_POS_BOTTOM, markup);
    }
  show_speed (playback, GTK_RANGE (slider));
  g_signal_connect_object (slider, "change-value", G_CALLBACK (on_speed_moved), playback, 0);
  g_signal_connect_object (slider, "value-changed", G_CALLBACK (on_speed_set), playback, 0);
  g_signal_connect_object (playback, "changed", G_CALLBACK (show_speed), slider, 0);
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Keep Pitch"), "action-name",
                                "win.toggle-keep-pitch", "margin-start", 8, "margin-top", 6, NULL));
  return popover;
}

GtkWidget *
tactus_volume_popover_new (GSettings *settings)
{
  const char *const volumes[][2] = { { "music-volume", _ ("Music") },
                                     { "note-volume", _ ("Note Sounds") },
                                     { "metronome-volume", _ ("Metronome") } };
  GtkBox *box;
  GtkWidget *popover = new_popover (&box);

  for (gsize i = 0; i < G_N_ELEMENTS (volumes); i++)
    g_settings_bind (settings, volumes[i][0],
                     gtk_range_get_adjustment (GTK_RANGE (add_slider (box, volumes[i][1], 0, 100))),
                     "value", G_SETTINGS_BIND_DEFAULT);
  return popover;
}
