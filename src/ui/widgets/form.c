/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "ui/widgets/choice-row.h"
#include "ui/widgets/entry-row.h"

struct _TactusForm
{
  GtkBox parent_instance;

  GPtrArray *fields, *rows; /* With the same indexes. Both borrow what they hold. */
  TactusTiming *timing;     /* NULL while positions are written as beats. */
  gboolean is_setting;      /* The program, not the user, is changing a row. */
  TactusFormChanged changed;
  gpointer data;
  GDestroyNotify destroy;
};

G_DEFINE_FINAL_TYPE (TactusForm, tactus_form, GTK_TYPE_BOX)

static guint
find_index (TactusForm *self, gpointer row)
{
  guint index = 0;

  g_ptr_array_find (self->rows, row, &index);
  return index;
}

static gboolean
is_bar_and_beat (TactusForm *self, const TactusField *field)
{
  return field->notation == TACTUS_FIELD_POSITION && self->timing != NULL;
}

/* Reads the text of an entry row as a value of its field. */
static GVariant *
parse_row (TactusForm *self, guint index, GError **error)
{
  const TactusField *field = self->fields->pdata[index];
  const char *typed =
      gtk_editable_get_text (tactus_entry_row_get_editable (self->rows->pdata[index]));
  /* A Japanese or Chinese input method types full-width digits, such as "１８０". */
  g_autofree char *text = field->type == TACTUS_FIELD_TEXT || field->type == TACTUS_FIELD_FILE
                              ? g_strdup (typed)
                              : g_utf8_normalize (typed, -1, G_NORMALIZE_NFKC);
  gint64 ticks;

  if (!is_bar_and_beat (self, field))
    return tactus_field_parse (field, text, error);
  if (tactus_notation_parse_position (self->timing, text, &ticks))
    return g_variant_ref_sink (g_variant_new_double (tactus_ticks_to_beats (ticks)));
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       _ ("Enter a bar and a beat in it, such as 13:4, 13:4.5 or 13:4+1/3"));
  return NULL;
}

static void
on_entered (TactusForm *self, TactusEntryRow *row)
{
  guint index = find_index (self, row);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) value = parse_row (self, index, &error);

  if (value == NULL || !self->changed (index, value, self->data, &error))
    tactus_entry_row_refuse (row, error->message);
}

/* Tells the form's owner about a new choice or a toggled check button. Those rows have no room for
 * an error, so a refusal is shown under one of the text rows. */
static void
report_change (TactusForm *self, gpointer row, GVariant *floating)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (floating);
  g_autoptr (GError) error = NULL;

  if (!self->is_setting && !self->changed (find_index (self, row), value, self->data, &error))
    tactus_form_refuse (self, error->message);
}

static void
on_chosen (TactusForm *self, int choice, GtkWidget *row)
{
  const TactusField *field = self->fields->pdata[find_index (self, row)];

  report_change (self, row, g_variant_new_string (field->choices[choice].name));
}

static void
on_toggled (TactusForm *self, GtkCheckButton *row)
{
  report_change (self, row, g_variant_new_boolean (gtk_check_button_get_active (row)));
}

static void
on_entry_activated (TactusForm *self)
{
  g_signal_emit_by_name (self, "submitted");
}

static void
tactus_form_finalize (GObject *object)
{
  TactusForm *self = TACTUS_FORM (object);

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_clear_pointer (&self->timing, tactus_timing_unref);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (tactus_form_parent_class)->finalize (object);
}

static void
tactus_form_class_init (TactusFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_form_finalize;
  g_signal_new ("submitted", TACTUS_TYPE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
tactus_form_init (TactusForm *self)
{
  self->fields = g_ptr_array_new ();
  self->rows = g_ptr_array_new ();
}

TactusForm *
tactus_form_new (TactusFormChanged changed, gpointer data, GDestroyNotify destroy)
{
  TactusForm *self = g_object_new (TACTUS_TYPE_FORM, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->changed = changed;
  self->data = data;
  self->destroy = destroy;
  return self;
}

static GtkWidget *
new_row (TactusForm *self, const TactusField *field)
{
  GtkWidget *row;

  if (field->type == TACTUS_FIELD_BOOLEAN)
    {
      row = gtk_check_button_new_with_label (tactus_field_get_label (field));
      g_signal_connect_swapped (row, "toggled", G_CALLBACK (on_toggled), self);
    }
  else if (field->type == TACTUS_FIELD_CHOICE)
    {
      row = g_object_new (TACTUS_TYPE_CHOICE_ROW, "title", tactus_field_get_label (field), NULL);
      tactus_choice_row_set_choices (TACTUS_CHOICE_ROW (row), field->choices);
      g_signal_connect_swapped (row, "chosen", G_CALLBACK (on_chosen), self);
    }
  else
    {
      row = tactus_entry_row_new (field);
      g_signal_connect_swapped (row, "entered", G_CALLBACK (on_entered), self);
      g_signal_connect_swapped (tactus_entry_row_get_editable (TACTUS_ENTRY_ROW (row)), "activate",
                                G_CALLBACK (on_entry_activated), self);
    }
  return row;
}

GtkWidget *
tactus_form_add (TactusForm *self, const TactusField *field)
{
  GtkWidget *row = new_row (self, field);
  g_autofree char *name = g_strconcat (field->name, "-field", NULL);

  g_object_set (row, "name", name, "tooltip-text", tactus_field_get_hint (field), NULL);
  g_ptr_array_add (self->fields, (gpointer)field);
  g_ptr_array_add (self->rows, row);
  gtk_box_append (GTK_BOX (self), row);
  return row;
}

GtkWidget *
tactus_form_get_row (TactusForm *self, guint index)
{
  return self->rows->pdata[index];
}

GtkWidget *
tactus_form_find_row (TactusForm *self, const char *name)
{
  for (guint i = 0; i < self->fields->len; i++)
    if (g_str_equal (((const TactusField *)self->fields->pdata[i])->name, name))
      return self->rows->pdata[i];
  g_return_val_if_reached (NULL);
}

void
tactus_form_set_timing (TactusForm *self, const TactusTiming *timing)
{
  G_GNUC_UNUSED g_autoptr (TactusTiming) old = self->timing;

  self->timing = tactus_timing_ref (timing);
}

void
tactus_form_set_value (TactusForm *self, guint index, GVariant *value)
{
  g_autoptr (GVariant) held = value != NULL ? g_variant_ref_sink (value) : NULL;
  const TactusField *field = self->fields->pdata[index];
  gpointer row = self->rows->pdata[index];
  g_autofree char *text = NULL;

  if (held != NULL && is_bar_and_beat (self, field))
    text = tactus_notation_format_position (self->timing,
                                            tactus_ticks_from_beats (g_variant_get_double (held)));
  else if (held != NULL)
    text = tactus_field_format (field, held);

  self->is_setting = TRUE;
  if (field->type == TACTUS_FIELD_BOOLEAN)
    g_object_set (row, "active", held != NULL && g_variant_get_boolean (held), "inconsistent",
                  held == NULL, NULL);
  else if (field->type == TACTUS_FIELD_CHOICE)
    tactus_choice_row_set_value (row, text);
  else
    tactus_entry_row_set_text (row, text);
  self->is_setting = FALSE;
}

GVariant *
tactus_form_dup_typed_value (TactusForm *self, guint index)
{
  return TACTUS_IS_ENTRY_ROW (self->rows->pdata[index]) ? parse_row (self, index, NULL) : NULL;
}

gboolean
tactus_form_confirm (TactusForm *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (TACTUS_IS_ENTRY_ROW (self->rows->pdata[i])
        && !tactus_entry_row_confirm (self->rows->pdata[i]))
      return FALSE;
  return TRUE;
}

void
tactus_form_refuse (TactusForm *self, const char *reason)
{
  gpointer row = gtk_widget_get_focus_child (GTK_WIDGET (self));

  for (guint i = 0; i < self->rows->len && !TACTUS_IS_ENTRY_ROW (row); i++)
    row = self->rows->pdata[i];
  if (TACTUS_IS_ENTRY_ROW (row))
    tactus_entry_row_refuse (row, reason);
}

GtkWidget *
tactus_form_heading_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                       PANGO_ELLIPSIZE_END, "css-classes", (const char *[]){ "heading", NULL },
                       NULL);
}
