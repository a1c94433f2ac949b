/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/game/kind-palette.h"

#include <glib/gi18n.h>

#include "ui/game/kind-icon.h"
#include "ui/widgets/command-prompt.h"

#define TACTUS_TYPE_KIND_PALETTE (tactus_kind_palette_get_type ())
G_DECLARE_FINAL_TYPE (TactusKindPalette, tactus_kind_palette, TACTUS, KIND_PALETTE, AdwBin)

struct _TactusKindPalette
{
  AdwBin parent_instance;

  TactusSession *session;
  TactusProfile *profile; /* The one whose kinds are shown. */
  GtkWidget *buttons;     /* A box in which each button is named for its kind's tag, or NULL. */
};

G_DEFINE_FINAL_TYPE (TactusKindPalette, tactus_kind_palette, ADW_TYPE_BIN)

static void
show_picked_kind (TactusKindPalette *self)
{
  int number = 0;

  for (GtkWidget *button = self->buttons != NULL ? gtk_widget_get_first_child (self->buttons)
                                                 : NULL;
       button != NULL; button = gtk_widget_get_next_sibling (button))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button),
                                  ++number == tactus_session_get_modes (self->session)->kind);
}

static void
run_on_kind (TactusKindPalette *self, const char *command, GtkWidget *button)
{
  TactusCall *call = tactus_call_new (self->session, command);

  tactus_call_set (call, "tag", g_variant_new_string (gtk_widget_get_name (button)));
  tactus_command_start (call);
  show_picked_kind (self);
}

static void
on_clicked (GtkWidget *button, TactusKindPalette *self)
{
  run_on_kind (self, "toggle-kind", button);
}

static void
on_right_clicked (GtkEventController *gesture, int n_presses, double x, double y,
                  TactusKindPalette *self)
{
  run_on_kind (self, "select-kind", gtk_event_controller_get_widget (gesture));
}

static GtkWidget *
new_button (TactusKindPalette *self, const TactusNoteKind *kind)
{
  const char *text = tactus_profile_translate (self->profile, kind->label);
  GtkBox *content = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", kind->tag, "child", content,
                                    "focus-on-click", FALSE, "has-frame", FALSE, "tooltip-text",
                                    _ ("Click to give this kind to the selected notes, or else to "
                                       "new ones. Right-click to select the notes that have it"),
                                    NULL);
  GtkGesture *right_click =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);

  gtk_box_append (content, tactus_kind_icon_new (self->profile, kind));
  gtk_box_append (content, gtk_label_new (text));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), self);
  g_signal_connect (right_click, "released", G_CALLBACK (on_right_clicked), self);
  gtk_widget_add_controller (button, GTK_EVENT_CONTROLLER (right_click));
  return button;
}

static void
follow_profile (TactusKindPalette *self)
{
  const TactusProfile *profile = tactus_session_get_song (self->session)->profile;

  gtk_widget_set_visible (GTK_WIDGET (self), profile != NULL && profile->kinds->tag != NULL);
  if (profile == self->profile)
    return;
  tactus_profile_unref (self->profile);
  self->profile = tactus_profile_ref (profile);
  self->buttons = g_object_new (GTK_TYPE_BOX, "spacing", 2, "margin-start", 6, "margin-top", 2,
                                "margin-bottom", 2, NULL);
  for (guint i = 0; profile != NULL && profile->kinds[i].tag != NULL; i++)
    gtk_box_append (GTK_BOX (self->buttons), new_button (self, &profile->kinds[i]));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->buttons,
                                                   "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  show_picked_kind (self);
}

static void
tactus_kind_palette_finalize (GObject *object)
{
  tactus_profile_unref (TACTUS_KIND_PALETTE (object)->profile);
  G_OBJECT_CLASS (tactus_kind_palette_parent_class)->finalize (object);
}

static void
tactus_kind_palette_class_init (TactusKindPaletteClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_kind_palette_finalize;
}

static void
tactus_kind_palette_init (TactusKindPalette *self)
{
  gtk_widget_set_name (GTK_WIDGET (self), "kind-palette");
}

GtkWidget *
tactus_kind_palette_new (TactusSession *session)
{
  TactusKindPalette *self = g_object_new (TACTUS_TYPE_KIND_PALETTE, NULL);

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (follow_profile), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::kind", G_CALLBACK (show_picked_kind), self,
                           G_CONNECT_SWAPPED);
  follow_profile (self);
  return GTK_WIDGET (self);
}
