/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/selection-fields.h"

#include <glib/gi18n.h>

#include "ui/widgets/command-form.h"
#include "ui/widgets/song-text.h"

static void
show_count (TactusSession *session, GtkLabel *label)
{
  g_autofree char *count = tactus_format_note_count (
      tactus_note_list_get_length (tactus_session_get_selection (session)));

  gtk_label_set_label (label, count);
}

/* Shows only the rows that apply to the selected notes. */
static void
show_rows (TactusSession *session, GtkWidget *box)
{
  TactusForm *form = TACTUS_FORM (gtk_widget_get_last_child (box));
  const TactusNoteList *notes = tactus_session_get_selection (session);
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);

  gtk_widget_set_visible (box, tactus_session_has_selection (session, 0));
  if (!tactus_session_has_selection (session, 0))
    return;
  gtk_widget_set_visible (tactus_form_find_row (form, "beats"),
                          tactus_session_get_common_properties (session)->length_ticks != 0);
  gtk_widget_set_visible (tactus_form_find_row (form, "curve"),
                          summary->n_of_type[TACTUS_NOTE_SLIDE] > 0);
  gtk_widget_set_visible (tactus_form_find_row (form, "group"),
                          tactus_session_get_chart (session)->scroll_groups->len > 0);
  gtk_widget_set_visible (tactus_form_find_row (form, "from-point"),
                          tactus_note_list_get_length (notes) == 1 && summary->n_path_points >= 2);
}

static GtkWidget *
new_heading (TactusSession *session)
{
  GtkBox *heading = g_object_new (GTK_TYPE_BOX, NULL);
  GtkLabel *count = g_object_new (GTK_TYPE_LABEL, "margin-end", 2, "css-classes",
                                  (const char *[]){ "caption", "dim-label", NULL }, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (heading), "sidebar-heading");
  gtk_box_append (heading, g_object_new (GTK_TYPE_LABEL, "label", _ ("Selection"), "xalign", 0.0,
                                         "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                         "css-classes", (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (heading, GTK_WIDGET (count));
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (show_count), count, 0);
  show_count (session, count);
  return GTK_WIDGET (heading);
}

GtkWidget *
tactus_selection_fields_new (TactusSession *session)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  /* This is connected before the form, which asks whether a row is visible when it updates. */
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (show_rows), box, 0);
  gtk_widget_add_css_class (box, "sidebar-group");
  gtk_box_append (GTK_BOX (box), new_heading (session));
  gtk_box_append (GTK_BOX (box),
                  GTK_WIDGET (tactus_command_form_new (
                      session, "set-type set-position set-time set-length set-lane "
                               "set-width set-flick set-curve set-tag set-scroll-group")));
  show_rows (session, box);
  return box;
}
