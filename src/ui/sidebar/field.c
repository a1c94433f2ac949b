/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"

#define NARROWEST_CHARS 6
#define WIDEST_CHARS 12

struct _TactusField
{
  GtkBox parent_instance;

  GtkLabel *title_label, *unit_label, *reason_label;
  GtkEditable *entry;

  char *shown; /* The text of the value that was last set. */
  double number;
  double minimum, maximum, step; /* The maximum of a field for text is 0, as is its minimum. */
  int decimals;
  gboolean is_entered; /* It has its window's focus. */
};

G_DEFINE_FINAL_TYPE (TactusField, tactus_field, GTK_TYPE_BOX)

enum
{
  PROP_TITLE = 1,
  PROP_UNIT,
  PROP_MINIMUM,
  PROP_MAXIMUM,
  PROP_STEP,
  PROP_DECIMALS,
};

static gboolean
is_changed (TactusField *self)
{
  return !g_str_equal (gtk_editable_get_text (self->entry), self->shown);
}

static gboolean
is_refusing (TactusField *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->reason_label));
}

static gboolean
has_title (TactusField *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->title_label));
}

static void
forget_refusal (TactusField *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->reason_label), FALSE);
  gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
  gtk_accessible_reset_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID);
}

static void
revert (TactusField *self)
{
  if (is_changed (self))
    {
      gtk_editable_set_text (self->entry, self->shown);
      gtk_editable_set_position (self->entry, self->is_entered ? -1 : 0);
    }
  if (is_refusing (self))
    forget_refusal (self);
}

static void
confirm (TactusField *self)
{
  if (is_changed (self))
    g_signal_emit_by_name (self, "entered");
}

static void
on_focus_left (TactusField *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  /* The window is closing, or has only lost the keyboard for now. */
  if (root == NULL || !gtk_widget_get_mapped (GTK_WIDGET (root))
      || (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))))
    return;
  self->is_entered = FALSE;
  if (!is_refusing (self))
    confirm (self);
  gtk_editable_select_region (self->entry, 0, 0);
}

static gboolean
select_all (gpointer data)
{
  TactusField *self = data;

  if (self->is_entered)
    gtk_editable_select_region (self->entry, 0, -1);
  return G_SOURCE_REMOVE;
}

/* A short value is mostly typed anew, so the click that enters it selects it. That has to come
 * after the click has placed the cursor, and before the next key. */
static void
on_focus_entered (TactusField *self)
{
  if (!self->is_entered && has_title (self))
    g_idle_add_full (G_PRIORITY_HIGH, select_all, g_object_ref (self), g_object_unref);
  self->is_entered = TRUE;
}

static gboolean
step (TactusField *self, int direction)
{
  double number;

  if (self->maximum <= self->minimum)
    return GDK_EVENT_PROPAGATE;
  if (tactus_notation_parse_number (gtk_editable_get_text (self->entry), &number))
    {
      number = CLAMP (number + direction * self->step, self->minimum, self->maximum);

      g_autofree char *text = tactus_notation_format_number (number, self->decimals);

      gtk_editable_set_text (self->entry, text);
      confirm (self);
      gtk_editable_select_region (self->entry, 0, -1);
    }
  return GDK_EVENT_STOP;
}

/* Gets the keys that the text itself has no use for. */
static gboolean
on_key_pressed (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType state,
                TactusField *self)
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
    confirm (self);
  return GDK_EVENT_PROPAGATE;
}

static void
set_title (TactusField *self, const char *title)
{
  gtk_label_set_label (self->title_label, title);
  gtk_widget_set_visible (GTK_WIDGET (self->title_label), TRUE);
  gtk_editable_set_alignment (self->entry, 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  title, -1);
}

static void
tactus_field_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TactusField *self = TACTUS_FIELD (object);

  switch (id)
    {
    case PROP_TITLE:
      set_title (self, g_value_get_string (value));
      break;
    case PROP_UNIT:
      gtk_label_set_label (self->unit_label, g_value_get_string (value));
      gtk_widget_set_visible (GTK_WIDGET (self->unit_label), g_value_get_string (value) != NULL);
      break;
    case PROP_MINIMUM:
      self->minimum = g_value_get_double (value);
      break;
    case PROP_MAXIMUM:
      self->maximum = g_value_get_double (value);
      break;
    case PROP_STEP:
      self->step = g_value_get_double (value);
      break;
    default:
      self->decimals = g_value_get_int (value);
    }
}

static gboolean
tactus_field_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TACTUS_FIELD (widget)->entry));
}

static void
tactus_field_finalize (GObject *object)
{
  g_free (TACTUS_FIELD (object)->shown);
  G_OBJECT_CLASS (tactus_field_parent_class)->finalize (object);
}

static void
tactus_field_class_init (TactusFieldClass *klass)
{
  static const char *const numbers[] = { "minimum", "maximum", "step" };
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = tactus_field_set_property;
  object_class->finalize = tactus_field_finalize;
  widget_class->grab_focus = tactus_field_grab_focus;

  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_UNIT,
                                   g_param_spec_string ("unit", NULL, NULL, NULL, flags));
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_object_class_install_property (
        object_class, PROP_MINIMUM + i,
        g_param_spec_double (numbers[i], NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags));
  g_object_class_install_property (object_class, PROP_DECIMALS,
                                   g_param_spec_int ("decimals", NULL, NULL, 0, 9, 0, flags));
  g_signal_new ("entered", TACTUS_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/tactus/Tactus/sidebar/field.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusField, title_label);
  gtk_widget_class_bind_template_child (widget_class, TactusField, unit_label);
  gtk_widget_class_bind_template_child (widget_class, TactusField, reason_label);
  gtk_widget_class_bind_template_child (widget_class, TactusField, entry);
}

static void
tactus_field_init (TactusField *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->shown = g_strdup ("");
  self->number = NAN;
  self->step = 1;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (confirm), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (forget_refusal), self);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_focus_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

TactusField *
tactus_field_new (const char *title)
{
  return g_object_new (TACTUS_TYPE_FIELD, "title", title, NULL);
}

TactusField *
tactus_field_new_number (const char *title, const char *unit, double minimum, double maximum,
                         int decimals)
{
  return g_object_new (TACTUS_TYPE_FIELD, "title", title, "unit", unit, "minimum", minimum,
                       "maximum", maximum, "decimals", decimals, NULL);
}

GtkEditable *
tactus_field_get_editable (TactusField *self)
{
  return self->entry;
}

void
tactus_field_set_text (TactusField *self, const char *text)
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
tactus_field_set_number (TactusField *self, double number)
{
  g_autofree char *text =
      isnan (number) ? NULL : tactus_notation_format_number (number, self->decimals);

  self->number = number;
  tactus_field_set_text (self, text);
}

void
tactus_field_set_position (TactusField *self, const TactusTiming *timing, gint64 ticks)
{
  g_autofree char *text = tactus_notation_format_position (timing, ticks);

  tactus_field_set_text (self, text);
}

void
tactus_field_set_meter (TactusField *self, int beats, int unit)
{
  g_autofree char *text = g_strdup_printf ("%d/%d", beats, unit);

  tactus_field_set_text (self, text);
}

const char *
tactus_field_get_text (TactusField *self)
{
  return gtk_editable_get_text (self->entry);
}

static gboolean
refuse_unless (TactusField *self, gboolean is_usable, const char *reason)
{
  if (!is_usable)
    tactus_field_refuse (self, reason);
  return is_usable;
}

gboolean
tactus_field_read_number (TactusField *self, double *number)
{
  *number = self->number;
  if (!is_changed (self) && !isnan (*number))
    return TRUE;

  g_autofree char *minimum = tactus_notation_format_number (self->minimum, self->decimals);
  g_autofree char *maximum = tactus_notation_format_number (self->maximum, self->decimals);
  g_autofree char *reason =
      self->decimals == 0
          ? g_strdup_printf (_ ("Enter a whole number from %s to %s"), minimum, maximum)
          : g_strdup_printf (_ ("Enter a number from %s to %s"), minimum, maximum);

  return refuse_unless (self,
                        tactus_notation_parse_number (tactus_field_get_text (self), number)
                            && *number >= self->minimum && *number <= self->maximum
                            && (self->decimals > 0 || *number == floor (*number)),
                        reason);
}

gboolean
tactus_field_read_position (TactusField *self, const TactusTiming *timing, gint64 *ticks)
{
  return refuse_unless (
      self, tactus_notation_parse_position (timing, tactus_field_get_text (self), ticks),
      _ ("Enter a bar and a beat in it, such as 13:4, 13:4.5 or 13:4+1/3"));
}

gboolean
tactus_field_read_time (TactusField *self, double *time_s)
{
  return refuse_unless (self, tactus_notation_parse_time (tactus_field_get_text (self), time_s),
                        _ ("Enter a time such as 1:23.5"));
}

gboolean
tactus_field_read_meter (TactusField *self, int *beats, int *unit)
{
  return refuse_unless (
      self,
      tactus_notation_parse_meter (tactus_field_get_text (self), beats, unit)
          && tactus_timing_point_validate (&TACTUS_METER_POINT (0, *beats, *unit), NULL),
      _ ("Enter a meter such as 3/4 or 7/8"));
}

void
tactus_field_refuse (TactusField *self, const char *reason)
{
  gtk_label_set_text (self->reason_label, reason);
  gtk_widget_set_visible (GTK_WIDGET (self->reason_label), TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               GTK_ACCESSIBLE_INVALID_TRUE, -1);
}

gboolean
tactus_field_apply (TactusField *self, TactusEditor *editor, const char *label,
                    TactusOutcome *outcome)
{
  g_autoptr (TactusOutcome) owned = outcome;
  g_autoptr (GError) error = NULL;

  if (owned->song == NULL || !tactus_song_validate (owned->song, &error))
    {
      tactus_field_refuse (self, error != NULL ? error->message : owned->remark);
      return FALSE;
    }
  /* The change itself shows the new value, or else the old one stands. */
  revert (self);
  tactus_editor_apply (editor, label, owned);
  return TRUE;
}
