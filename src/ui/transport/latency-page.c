/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "ui/settings.h"
#include "ui/transport/calibration.h"
#include "ui/transport/sound-settings.h"
#include "ui/transport/transport.h"

static int
parse_latency (GtkSpinButton *field, double *latency_ms)
{
  if (!tactus_notation_parse_number (gtk_editable_get_text (GTK_EDITABLE (field)), latency_ms))
    return GTK_INPUT_ERROR;
  *latency_ms = round (*latency_ms);
  return TRUE;
}

static void
add_latency_row (AdwPreferencesGroup *group, GSettings *settings, const char *key,
                 const char *title, const char *subtitle)
{
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL);
  GtkWidget *field =
      gtk_spin_button_new_with_range (-TACTUS_MAX_LATENCY_MS, TACTUS_MAX_LATENCY_MS, 1);

  g_object_set (field, "valign", GTK_ALIGN_CENTER, "numeric", FALSE, "update-policy",
                GTK_UPDATE_IF_VALID, "name", key, NULL);
  g_signal_connect (field, "input", G_CALLBACK (parse_latency), NULL);
  g_settings_bind (settings, key, field, "value", G_SETTINGS_BIND_DEFAULT);
  adw_action_row_add_suffix (row, field);
  adw_action_row_set_activatable_widget (row, field);
  adw_preferences_group_add (group, GTK_WIDGET (row));
}

static void
on_calibrate (GtkWidget *button)
{
  tactus_calibration_show (GTK_WINDOW (gtk_widget_get_root (button)));
}

AdwPreferencesPage *
tactus_transport_preferences_new (void)
{
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Latency"),
                                           "icon-name", "audio-volume-high-symbolic", NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Calibrate Latency…"), "valign",
                                    GTK_ALIGN_CENTER, NULL);
  AdwPreferencesGroup *group = g_object_new (
      ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Latency"), "description",
      _ ("These belong to this device, and never change a chart."), "header-suffix", button, NULL);

  g_signal_connect (button, "clicked", G_CALLBACK (on_calibrate), NULL);
  add_latency_row (group, settings, "audio-latency-ms", _ ("Audio Latency"),
                   _ ("Milliseconds by which the sound is later than the picture"));
  add_latency_row (group, settings, "input-latency-ms", _ ("Input Latency"),
                   _ ("Milliseconds by which keys and touches arrive late"));
  adw_preferences_page_add (page, group);
  return page;
}
