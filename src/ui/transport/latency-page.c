/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/settings.h"
#include "ui/sidebar/field.h"
#include "ui/transport/calibration.h"
#include "ui/transport/sound-settings.h"
#include "ui/transport/transport.h"

/* Each field is named after its key. */
static void
show_latency (TactusField *field, const char *key, GSettings *settings)
{
  if (g_str_equal (key, gtk_widget_get_name (GTK_WIDGET (field))))
    tactus_field_set_number (field, g_settings_get_int (settings, key));
}

static void
on_entered (TactusField *field, GSettings *settings)
{
  double latency_ms;

  if (tactus_field_read_number (field, &latency_ms))
    g_settings_set_int (settings, gtk_widget_get_name (GTK_WIDGET (field)), (int)latency_ms);
}

static void
add_field (GtkBox *card, GSettings *settings, const char *key, const char *title, const char *tip)
{
  TactusField *field =
      tactus_field_new_number (title, _ ("ms"), -TACTUS_MAX_LATENCY_MS, TACTUS_MAX_LATENCY_MS, 0);

  g_object_set (field, "name", key, "tooltip-text", tip, NULL);
  g_object_set (tactus_field_get_editable (field), "halign", GTK_ALIGN_END, "width-chars", 6, NULL);
  g_signal_connect_object (field, "entered", G_CALLBACK (on_entered), settings, 0);
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_latency), field,
                           G_CONNECT_SWAPPED);
  show_latency (field, key, settings);
  gtk_box_append (card, GTK_WIDGET (field));
}

static void
on_calibrate (GtkWidget *button)
{
  tactus_calibration_show (GTK_WINDOW (gtk_widget_get_root (button)));
}

AdwPreferencesPage *
tactus_transport_preferences_new (void)
{
  GSettings *settings = tactus_settings_new ("playback");
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Latency"),
                                           "icon-name", "audio-volume-high-symbolic", NULL);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Latency"), "description",
                    _ ("These belong to this device, and never change a chart."), NULL);
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                               (const char *[]){ "card", "form", "latencies", NULL }, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Calibrate Latency…"), "halign",
                                    GTK_ALIGN_CENTER, "margin-top", 24, NULL);

  g_object_set_data_full (G_OBJECT (page), "settings", settings, g_object_unref);
  add_field (card, settings, "audio-latency-ms", _ ("Audio Latency"),
             _ ("How much later the sound is than the picture"));
  add_field (card, settings, "input-latency-ms", _ ("Input Latency"),
             _ ("How late keys and touches arrive"));
  gtk_widget_add_css_class (button, "pill");
  g_signal_connect (button, "clicked", G_CALLBACK (on_calibrate), NULL);
  adw_preferences_group_add (group, GTK_WIDGET (card));
  adw_preferences_group_add (group, button);
  adw_preferences_page_add (page, group);
  return page;
}
