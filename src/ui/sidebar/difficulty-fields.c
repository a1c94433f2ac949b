/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/difficulty-fields.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/note-type.h"
#include "ui/widgets/command-form.h"

static void
show_counts (TactusSession *session, GtkLabel *label)
{
  const TactusChart *chart = tactus_session_get_chart (session);
  const TactusNoteSummary *summary = tactus_note_list_get_summary (chart->notes);
  g_autofree char *density = tactus_notation_format_number (
      tactus_chart_get_density (chart, tactus_session_get_timing (session)), 1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (TactusNoteType type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    if (summary->n_of_type[type] > 0)
      g_string_append_printf (text, "%s%s\u00a0%u", text->len > 0 ? " · " : "",
                              tactus_note_type_get_label (type), summary->n_of_type[type]);
  g_string_append_c (text, '\n');
  /* Translators: %s is a number, such as 4.2. */
  g_string_append_printf (text, _ ("Notes per second: %s"), density);
  gtk_label_set_label (label, text->str);
  gtk_widget_set_visible (GTK_WIDGET (label), tactus_note_list_get_length (chart->notes) > 0);
}

/* A check button's own label would not wrap. */
static GtkWidget *
new_toggle (TactusSession *session, const char *name)
{
  const char *label =
      tactus_command_get_label (tactus_registry_find (tactus_session_get_registry (session), name));
  g_autofree char *action = g_strconcat ("win.", name, NULL);
  GtkWidget *child = g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "wrap", TRUE,
                                   "margin-start", 6, NULL);
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "action-name", action, "child", child, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  return check;
}

GtkWidget *
tactus_difficulty_fields_new (TactusSession *session)
{
  GtkBox *form = GTK_BOX (tactus_command_form_new (
      session, "rename-difficulty set-level set-lanes set-author set-rules set-fingers"));
  GtkLabel *counts = g_object_new (
      GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1, "css-classes",
      (const char *[]){ "caption", "dim-label", "note-counts", NULL }, NULL);

  gtk_box_append (form, new_toggle (session, "toggle-random-lanes"));
  gtk_box_append (form, new_toggle (session, "toggle-own-timing"));
  gtk_box_append (form, new_toggle (session, "toggle-own-speeds"));
  gtk_box_append (form, GTK_WIDGET (counts));
  g_signal_connect_object (session, "song-changed", G_CALLBACK (show_counts), counts, 0);
  show_counts (session, counts);
  return GTK_WIDGET (form);
}
