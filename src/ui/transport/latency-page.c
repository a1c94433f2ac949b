/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/transport/calibration.h"
#include "ui/transport/latency-page.h"
#include "ui/widgets/entry-row.h"
#include "ui/widgets/form.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/sound-settings.h"

/* Each field is named after its key in the settings. */
static const TactusField fields[] = {
  { "audio-latency-ms", N_ ("Audio Latency"), TACTUS_FIELD_INTEGER, "0", -TACTUS_MAX_LATENCY_MS,
    TACTUS_MAX_LATENCY_MS, .unit = NC_ ("unit", "ms"),
    .hint = N_ ("How much later the sound is than the picture") },
  { "input-latency-ms", N_ ("Input Latency"), TACTUS_FIELD_INTEGER, "0", -TACTUS_MAX_LATENCY_MS,
    TACTUS_MAX_LATENCY_MS, .unit = NC_ ("unit", "ms"),
    .hint = N_ ("How late keys and touches arrive") },
};

static void
show_latencies (GSettings *settings, const char *key, TactusForm *form)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    tactus_form_set_value (form, i,
                           g_variant_new_int64 (g_settings_get_int (settings, fields[i].name)));
}

static gboolean
store_latency (guint index, GVariant *value, gpointer settings, GError **error)
{
  g_settings_set_int (settings, fields[index].name, (int)g_variant_get_int64 (value));
  return TRUE;
}

static void
on_calibrate (GtkWidget *button)
{
  tactus_calibration_show (GTK_WINDOW (gtk_widget_get_root (button)));
}

AdwPreferencesPage *
tactus_latency_page_new (void)
{
  GSettings *settings = tactus_settings_new ("playback");
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Latency"),
                                           "icon-name", "audio-volume-high-symbolic", NULL);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Latency"), "description",
                    _ ("These belong to this device, and never change a chart."), NULL);
  TactusForm *card = tactus_form_new (store_latency, settings, g_object_unref);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Calibrate Latency…"), "halign",
                                    GTK_ALIGN_CENTER, "margin-top", 24, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    g_object_set (
        tactus_entry_row_get_editable (TACTUS_ENTRY_ROW (tactus_form_add (card, &fields[i]))),
        "halign", GTK_ALIGN_END, NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (card),
                              (const char *[]){ "card", "form", "latencies", NULL });
  g_signal_connect_object (settings, "changed", G_CALLBACK (show_latencies), card, 0);
  show_latencies (settings, NULL, card);
  gtk_widget_add_css_class (button, "pill");
  g_signal_connect (button, "clicked", G_CALLBACK (on_calibrate), NULL);
  adw_preferences_group_add (group, GTK_WIDGET (card));
  adw_preferences_group_add (group, button);
  adw_preferences_page_add (page, group);
  return page;
}
