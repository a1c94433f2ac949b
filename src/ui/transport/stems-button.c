/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/transport/stems-button.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define MAX_LIST_HEIGHT 420

/* The grid has one row for each stem. */
enum
{
  NAME_COLUMN,
  MUTE_COLUMN,
  SOLO_COLUMN,
};

#define TACTUS_TYPE_STEMS_BUTTON (tactus_stems_button_get_type ())
G_DECLARE_FINAL_TYPE (TactusStemsButton, tactus_stems_button, TACTUS, STEMS_BUTTON, AdwBin)

struct _TactusStemsButton
{
  AdwBin parent_instance;

  TactusStemMix *mix;
  GtkWidget *label;
  /* These are NULL until the popover is first shown. */
  GtkGrid *grid;
  GtkSpinner *spinner;
  guint n_rows;
};

G_DEFINE_FINAL_TYPE (TactusStemsButton, tactus_stems_button, ADW_TYPE_BIN)

static void
on_toggled (TactusStemsButton *self, GtkToggleButton *toggle)
{
  gboolean is_active = gtk_toggle_button_get_active (toggle);
  int column, row;

  gtk_grid_query_child (self->grid, GTK_WIDGET (toggle), &column, &row, NULL, NULL);
  if (column == MUTE_COLUMN)
    tactus_stem_mix_set_muted (self->mix, (guint)row, is_active);
  else
    tactus_stem_mix_set_soloed (self->mix, (guint)row, is_active);
}

static void
add_toggle (TactusStemsButton *self, int column, int row, const char *label)
{
  GtkWidget *toggle = gtk_toggle_button_new_with_label (label);

  g_signal_connect_swapped (toggle, "toggled", G_CALLBACK (on_toggled), self);
  gtk_grid_attach (self->grid, toggle, column, row, 1, 1);
}

static void
add_row (TactusStemsButton *self, int row)
{
  gtk_grid_attach (self->grid,
                   g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "width-chars", 10,
                                 "max-width-chars", 24, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL),
                   NAME_COLUMN, row, 1, 1);
  /* Translators: a button that silences one of the audio files that a song is mixed from. */
  add_toggle (self, MUTE_COLUMN, row, C_ ("stem", "Mute"));
  /* Translators: a button that plays one of the audio files that a song is mixed from alone. */
  add_toggle (self, SOLO_COLUMN, row, C_ ("stem", "Solo"));
}

static void
show_toggle (TactusStemsButton *self, int column, int row, gboolean is_active, const char *name)
{
  GtkWidget *toggle = gtk_grid_get_child_at (self->grid, column, row);

  g_signal_handlers_block_by_func (toggle, on_toggled, self);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (toggle), is_active);
  g_signal_handlers_unblock_by_func (toggle, on_toggled, self);
  /* A screen reader then says which stem the button is for. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  name, -1);
}

static void
set_css_class (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

/* Rows are updated in place, so that the button which was just pressed keeps the focus. */
static void
update_rows (TactusStemsButton *self)
{
  guint n_stems = tactus_stem_mix_get_n_stems (self->mix);

  while (self->n_rows > n_stems)
    gtk_grid_remove_row (self->grid, (int)--self->n_rows);
  while (self->n_rows < n_stems)
    add_row (self, (int)self->n_rows++);
  for (guint i = 0; i < n_stems; i++)
    {
      const TactusStem *stem = tactus_stem_mix_get_stem (self->mix, i);
      GtkWidget *label = gtk_grid_get_child_at (self->grid, NAME_COLUMN, (int)i);

      gtk_label_set_text (GTK_LABEL (label), stem->name);
      set_css_class (label, "dim-label", !tactus_stem_mix_is_heard (self->mix, i));
      show_toggle (self, MUTE_COLUMN, (int)i, stem->is_muted, stem->name);
      show_toggle (self, SOLO_COLUMN, (int)i, stem->is_soloed, stem->name);
    }
  gtk_spinner_set_spinning (self->spinner, tactus_stem_mix_is_pending (self->mix));
}

static void
update (TactusStemsButton *self)
{
  guint n_stems = tactus_stem_mix_get_n_stems (self->mix);

  gtk_widget_set_visible (GTK_WIDGET (self), n_stems > 1);
  set_css_class (self->label, "accent", tactus_stem_mix_count_heard (self->mix) < n_stems);
  if (self->grid != NULL)
    update_rows (self);
}

static void
make_popover (GtkMenuButton *button, gpointer user_data)
{
  TactusStemsButton *self = user_data;

  if (self->grid != NULL)
    return;

  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                    "margin-top", 6, "margin-bottom", 6, "margin-start", 6, "margin-end", 6, NULL);
  GtkBox *footer = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);

  self->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL);
  self->spinner = g_object_new (GTK_TYPE_SPINNER, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->spinner), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Reading the stems"), -1);
  gtk_box_append (footer, GTK_WIDGET (self->spinner));
  gtk_box_append (footer, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Hear All Stems"),
                                        "action-name", "win.hear-all-stems", NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid,
                                     "hscrollbar-policy", GTK_POLICY_NEVER,
                                     "propagate-natural-height", TRUE, "propagate-natural-width",
                                     TRUE, "max-content-height", MAX_LIST_HEIGHT, NULL));
  gtk_box_append (box, GTK_WIDGET (footer));
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", box, NULL));
  update_rows (self);
}

static void
tactus_stems_button_dispose (GObject *object)
{
  TactusStemsButton *self = TACTUS_STEMS_BUTTON (object);

  if (self->mix != NULL)
    g_signal_handlers_disconnect_by_data (self->mix, self);
  g_clear_object (&self->mix);
  G_OBJECT_CLASS (tactus_stems_button_parent_class)->dispose (object);
}

static void
tactus_stems_button_class_init (TactusStemsButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tactus_stems_button_dispose;
}

static void
tactus_stems_button_init (TactusStemsButton *self)
{
  /* Translators: the audio files that a song is mixed from, one for each instrument. */
  self->label = gtk_label_new (_ ("Stems"));

  GtkMenuButton *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "child", self->label,
                    "tooltip-text", _ ("Mute or Solo Stems"), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Stems"), -1);
  gtk_menu_button_set_create_popup_func (button, make_popover, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (button));
}

GtkWidget *
tactus_stems_button_new (TactusStemMix *mix)
{
  TactusStemsButton *self = g_object_new (TACTUS_TYPE_STEMS_BUTTON, NULL);

  self->mix = g_object_ref (mix);
  g_signal_connect_swapped (mix, "changed", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}
