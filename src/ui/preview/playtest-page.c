/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/preview/key-bindings.h"
#include "ui/preview/play-options.h"
#include "ui/preview/playtest-page.h"
#include "ui/widgets/settings.h"

#define TACTUS_TYPE_PLAYTEST_PAGE (tactus_playtest_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusPlaytestPage, tactus_playtest_page, TACTUS, PLAYTEST_PAGE,
                      AdwPreferencesPage)

#define KEYS_IN_ROW 8

struct _TactusPlaytestPage
{
  AdwPreferencesPage parent_instance;

  AdwPreferencesGroup *options_group;
  GtkSpinButton *lanes;
  GtkGrid *keys_grid;

  GSettings *settings;
  GtkToggleButton *buttons[TACTUS_MAX_LANES]; /* An active one is waiting for its key. */
};

G_DEFINE_FINAL_TYPE (TactusPlaytestPage, tactus_playtest_page, ADW_TYPE_PREFERENCES_PAGE)

static int
get_n_lanes (TactusPlaytestPage *self)
{
  return gtk_spin_button_get_value_as_int (self->lanes);
}

static void
show_keys (TactusPlaytestPage *self)
{
  TactusLaneKeys keys = tactus_lane_keys_load (self->settings, get_n_lanes (self));

  for (int lane = 0; lane < TACTUS_MAX_LANES; lane++)
    {
      GtkToggleButton *button = self->buttons[lane];

      gtk_widget_set_visible (GTK_WIDGET (button), lane < keys.n_lanes);
      if (lane >= keys.n_lanes)
        continue;

      g_autofree char *key =
          tactus_lane_keys_dup_label (&keys, lane, gtk_widget_get_display (GTK_WIDGET (self)));
      /* Translators: %d is a lane's number. */
      g_autofree char *name = g_strdup_printf (_ ("Key for Lane %d"), lane + 1);
      gtk_button_set_label (GTK_BUTTON (button), gtk_toggle_button_get_active (button) ? "…" : key);
      gtk_widget_set_tooltip_text (GTK_WIDGET (button), name);
    }
}

/* These leave or retry a playtest, move the focus, or make other keys into shortcuts. */
static gboolean
is_reserved (guint keyval)
{
  return keyval == GDK_KEY_Escape || keyval == GDK_KEY_BackSpace || keyval == GDK_KEY_Tab
         || keyval == GDK_KEY_Control_L || keyval == GDK_KEY_Control_R;
}

static gboolean
on_key_pressed (TactusPlaytestPage *self, guint keyval, guint keycode)
{
  for (int lane = 0; lane < get_n_lanes (self); lane++)
    if (gtk_toggle_button_get_active (self->buttons[lane]))
      {
        gtk_toggle_button_set_active (self->buttons[lane], FALSE);
        if (!is_reserved (keyval))
          tactus_lane_keys_bind (self->settings, get_n_lanes (self), lane, keycode);
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

static void
reset_keys (TactusPlaytestPage *self)
{
  tactus_lane_keys_reset (self->settings, get_n_lanes (self));
}

static void
tactus_playtest_page_finalize (GObject *object)
{
  g_object_unref (TACTUS_PLAYTEST_PAGE (object)->settings);
  G_OBJECT_CLASS (tactus_playtest_page_parent_class)->finalize (object);
}

static void
tactus_playtest_page_class_init (TactusPlaytestPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_playtest_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/preview/playtest-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusPlaytestPage, options_group);
  gtk_widget_class_bind_template_child (widget_class, TactusPlaytestPage, lanes);
  gtk_widget_class_bind_template_child (widget_class, TactusPlaytestPage, keys_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, reset_keys);
}

static void
tactus_playtest_page_init (TactusPlaytestPage *self)
{
  self->settings = tactus_settings_new ("playtest");
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_preferences_group_add (self->options_group, tactus_play_options_new (self->settings));

  for (int lane = 0; lane < TACTUS_MAX_LANES; lane++)
    {
      self->buttons[lane] =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "width-request", 48, "height-request", 40, NULL);
      if (lane > 0)
        gtk_toggle_button_set_group (self->buttons[lane], self->buttons[0]);
      gtk_grid_attach (self->keys_grid, GTK_WIDGET (self->buttons[lane]), lane % KEYS_IN_ROW,
                       lane / KEYS_IN_ROW, 1, 1);
      g_signal_connect_object (self->buttons[lane], "toggled", G_CALLBACK (show_keys), self,
                               G_CONNECT_SWAPPED);
    }
  gtk_widget_set_direction (GTK_WIDGET (self->keys_grid), GTK_TEXT_DIR_LTR);
  g_signal_connect_object (self->lanes, "value-changed", G_CALLBACK (show_keys), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed::lane-keys", G_CALLBACK (show_keys), self,
                           G_CONNECT_SWAPPED);
  show_keys (self);
}

AdwPreferencesPage *
tactus_playtest_page_new (void)
{
  return g_object_new (TACTUS_TYPE_PLAYTEST_PAGE, NULL);
}
