/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/entry-row.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "ui/widgets/file-chooser.h"

#define NARROWEST_CHARS 6
#define WIDEST_CHARS 12

struct _TactusEntryRow
{
  GtkBox parent_instance;

  GtkLabel *title_label, *unit_label, *reason_label;
  GtkEditable *entry;

  char *shown; /* The text of the value that was last set. */
  const TactusField *field;
  gboolean is_entered; /* The focus is in this row, even if the window is not active. */
};

G_DEFINE_FINAL_TYPE (TactusEntryRow, tactus_entry_row, GTK_TYPE_BOX)

static gboolean
is_changed (TactusEntryRow *self)
{
  return !g_str_equal (gtk_editable_get_text (self->entry), self->shown);
}

static gboolean
is_refusing (TactusEntryRow *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->reason_label));
}

static gboolean
has_title (TactusEntryRow *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->title_label));
}

static void
forget_refusal (TactusEntryRow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->reason_label), FALSE);
  gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
  gtk_accessible_reset_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID);
}

/* Shows the value that was last set again, in place of whatever has been typed. */
static void
revert (TactusEntryRow *self)
{
  if (is_changed (self))
    {
      gtk_editable_set_text (self->entry, self->shown);
      gtk_editable_set_position (self->entry, self->is_entered ? -1 : 0);
    }
  if (is_refusing (self))
    forget_refusal (self);
}

gboolean
tactus_entry_row_confirm (TactusEntryRow *self)
{
  if (!is_changed (self))
    return TRUE;
  forget_refusal (self);
  g_signal_emit_by_name (self, "entered");
  if (is_refusing (self))
    return FALSE;
  revert (self);
  return TRUE;
}

static gboolean
select_none (gpointer data)
{
  TactusEntryRow *self = data;

  if (!self->is_entered)
    gtk_editable_select_region (self->entry, 0, 0);
  return G_SOURCE_REMOVE;
}

static void
on_focus_left (TactusEntryRow *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  /* The window is closing, or has only lost the keyboard for now. */
  if (root == NULL || !gtk_widget_get_mapped (GTK_WIDGET (root))
      || (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))))
    return;
  self->is_entered = FALSE;
  if (!is_refusing (self))
    tactus_entry_row_confirm (self);
  /* This waits until the next field has selected its text. On X11, if the primary selection is
   * given up and claimed again within a millisecond, GTK takes the late notice of the first for a
   * loss, and drops the new selection. What the user types then goes in front of the old text. */
  g_idle_add_full (G_PRIORITY_HIGH + 1, select_none, g_object_ref (self), g_object_unref);
}

static gboolean
select_all (gpointer data)
{
  TactusEntryRow *self = data;

  if (self->is_entered)
    gtk_editable_select_region (self->entry, 0, -1);
  return G_SOURCE_REMOVE;
}

/* People usually replace a short value as a whole, so a click into the field selects all of it.
 * That has to come after the click has placed the cursor, and before the next key. */
static void
on_focus_entered (TactusEntryRow *self)
{
  if (!self->is_entered && has_title (self))
    g_idle_add_full (G_PRIORITY_HIGH, select_all, g_object_ref (self), g_object_unref);
  self->is_entered = TRUE;
}

/* Adds one step to a number, or takes one away, and enters the result. */
static gboolean
step (TactusEntryRow *self, int direction)
{
  const TactusField *field = self->field;
  double number;

  if (field->type > TACTUS_FIELD_NUMBER || field->notation != TACTUS_FIELD_PLAIN)
    return GDK_EVENT_PROPAGATE;
  if (tactus_notation_parse_number (gtk_editable_get_text (self->entry), &number))
    {
      number += direction * (field->step != 0 ? field->step : 1);

      g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_new_double (
          field->min < field->max ? CLAMP (number, field->min, field->max) : number));
      g_autofree char *text = tactus_field_format (field, value);

      gtk_editable_set_text (self->entry, text);
      tactus_entry_row_confirm (self);
      gtk_editable_select_region (self->entry, 0, -1);
    }
  return GDK_EVENT_STOP;
}

/* Gets the keys that neither the input method nor the text has used. A shortcut such as Ctrl+S
 * first enters what has been typed, so that it is saved too. */
static gboolean
on_key_pressed (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType state,
                TactusEntryRow *self)
{
  if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    return step (self, keyval == GDK_KEY_Up ? 1 : -1);
  /* An empty entry passes this on, and the window would select every note. */
  if (gdk_key_event_matches (gtk_event_controller_get_current_event (controller), GDK_KEY_a,
                             GDK_CONTROL_MASK)
      != GDK_KEY_MATCH_NONE)
    return GDK_EVENT_STOP;
  if (keyval == GDK_KEY_Escape)
    revert (self);
  else if (!gdk_key_event_is_modifier (gtk_event_controller_get_current_event (controller))
           && keyval != GDK_KEY_Shift_L && keyval != GDK_KEY_Shift_R
           && ((state & GDK_CONTROL_MASK) != 0 || (keyval >= GDK_KEY_F1 && keyval <= GDK_KEY_F12)))
    tactus_entry_row_confirm (self);
  return GDK_EVENT_PROPAGATE;
}

/* A letter replaces the selected text, which is deleted here before an input method sees the key.
 * Left to itself, GTK deletes it once composing has begun. That gives up the primary selection,
 * which can reset the input method and lose what has been composed so far. */
static gboolean
on_key_captured (TactusEntryRow *self, guint keyval, guint keycode, GdkModifierType state)
{
  if ((state & gtk_accelerator_get_default_mod_mask () & ~GDK_SHIFT_MASK) == 0
      && g_unichar_isgraph (gdk_keyval_to_unicode (keyval)))
    gtk_editable_delete_selection (self->entry);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
tactus_entry_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TACTUS_ENTRY_ROW (widget)->entry));
}

static void
tactus_entry_row_finalize (GObject *object)
{
  g_free (TACTUS_ENTRY_ROW (object)->shown);
  G_OBJECT_CLASS (tactus_entry_row_parent_class)->finalize (object);
}

static void
tactus_entry_row_class_init (TactusEntryRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = tactus_entry_row_finalize;
  widget_class->grab_focus = tactus_entry_row_grab_focus;

  g_signal_new ("entered", TACTUS_TYPE_ENTRY_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/widgets/entry-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusEntryRow, title_label);
  gtk_widget_class_bind_template_child (widget_class, TactusEntryRow, unit_label);
  gtk_widget_class_bind_template_child (widget_class, TactusEntryRow, reason_label);
  gtk_widget_class_bind_template_child (widget_class, TactusEntryRow, entry);
}

static void
tactus_entry_row_init (TactusEntryRow *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *captured_keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->shown = g_strdup ("");

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (tactus_entry_row_confirm), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (forget_refusal), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_focus_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_event_controller_set_propagation_phase (captured_keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (captured_keys, "key-pressed", G_CALLBACK (on_key_captured), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), captured_keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

static void
enter_text (TactusEntryRow *self, const char *text)
{
  gtk_editable_set_text (self->entry, text);
  tactus_entry_row_confirm (self);
}

static void
on_file_chosen (const char *path, gpointer self)
{
  /* The row may have left its form while the chooser was open. */
  if (gtk_widget_get_root (self) != NULL)
    enter_text (self, path);
}

static void
on_color_chosen (GtkWidget *dialog, int response, TactusEntryRow *self)
{
  GdkRGBA color;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (dialog), &color);

  g_autofree char *text =
      g_strdup_printf ("#%02x%02x%02x", (guint)(color.red * 255 + 0.5F),
                       (guint)(color.green * 255 + 0.5F), (guint)(color.blue * 255 + 0.5F));

  gtk_window_destroy (GTK_WINDOW (dialog));
  if (response == GTK_RESPONSE_OK && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    enter_text (self, text);
}

static void
open_chooser (TactusEntryRow *self)
{
  const TactusField *field = self->field;
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  const char *title = tactus_field_get_label (field);

  if (field->type == TACTUS_FIELD_FILE)
    {
      TactusFileRequest request = { title, GTK_FILE_CHOOSER_ACTION_OPEN,
                                    field->suffixes != NULL
                                        ? tactus_file_filter_new (title, field->suffixes)
                                        : NULL,
                                    .is_for_chart = TRUE };

      tactus_choose_file (parent, &request, on_file_chosen, g_object_ref (self), g_object_unref);
      return;
    }

  GtkWidget *dialog =
      g_object_new (GTK_TYPE_COLOR_CHOOSER_DIALOG, "title", title, "transient-for", parent, "modal",
                    TRUE, "destroy-with-parent", TRUE, "use-alpha", FALSE, NULL);
  GdkRGBA color;

  if (gdk_rgba_parse (&color, gtk_editable_get_text (self->entry)))
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (dialog), &color);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_color_chosen), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

GtkWidget *
tactus_entry_row_new (const TactusField *field)
{
  TactusEntryRow *self = g_object_new (TACTUS_TYPE_ENTRY_ROW, NULL);

  self->field = field;
  gtk_label_set_label (self->title_label, tactus_field_get_label (field));
  gtk_widget_set_visible (GTK_WIDGET (self->title_label), TRUE);
  gtk_editable_set_alignment (self->entry, 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  tactus_field_get_label (field), -1);
  if (field->type == TACTUS_FIELD_FILE || field->type == TACTUS_FIELD_COLOR)
    {
      g_object_set (self->entry, "secondary-icon-name",
                    field->type == TACTUS_FIELD_FILE ? "document-open-symbolic"
                                                     : "color-select-symbolic",
                    "secondary-icon-tooltip-text", _ ("Choose…"), NULL);
      g_signal_connect_swapped (self->entry, "icon-release", G_CALLBACK (open_chooser), self);
    }
  if (field->unit != NULL)
    g_object_set (self->unit_label, "label", g_dpgettext2 (NULL, "unit", field->unit), "visible",
                  TRUE, NULL);
  return GTK_WIDGET (self);
}

void
tactus_entry_row_hide_title (TactusEntryRow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->title_label), FALSE);
  g_object_set (self->entry, "xalign", 0.0, "max-width-chars", NARROWEST_CHARS, "placeholder-text",
                tactus_field_get_label (self->field), NULL);
}

GtkEditable *
tactus_entry_row_get_editable (TactusEntryRow *self)
{
  return self->entry;
}

void
tactus_entry_row_set_text (TactusEntryRow *self, const char *text)
{
  const char *wanted = text != NULL ? text : "";
  gboolean is_same = g_str_equal (wanted, self->shown);

  if (has_title (self))
    /* Translators: shown for a value that differs among the selected notes. */
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), text == NULL ? _ ("Mixed") : "–");
  if (!is_same)
    {
      g_free (self->shown);
      self->shown = g_strdup (wanted);
      if (has_title (self))
        gtk_editable_set_max_width_chars (self->entry, (int)CLAMP (g_utf8_strlen (wanted, -1) + 1,
                                                                   NARROWEST_CHARS, WIDEST_CHARS));
    }
  if (!is_same || !self->is_entered)
    revert (self);
}

void
tactus_entry_row_refuse (TactusEntryRow *self, const char *reason)
{
  gtk_label_set_text (self->reason_label, reason);
  gtk_widget_set_visible (GTK_WIDGET (self->reason_label), TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               GTK_ACCESSIBLE_INVALID_TRUE, -1);
}
