/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "session/commands/command-tables.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/timing-list.h"
#include "ui/widgets/choice-row.h"
#include "ui/widgets/command-form.h"

#define TACTUS_TYPE_TIMING_PAGE (tactus_timing_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusTimingPage, tactus_timing_page, TACTUS, TIMING_PAGE, GtkBox)

struct _TactusTimingPage
{
  GtkBox parent_instance;

  GtkBox *controls;
  GtkLabel *taps_label;
  GtkButton *use_button;
  TactusChoiceRow *keep_choice;

  TactusSession *session;
};

G_DEFINE_FINAL_TYPE (TactusTimingPage, tactus_timing_page, GTK_TYPE_BOX)

static void
update_keep_choice (TactusTimingPage *self)
{
  tactus_choice_row_set_value (self->keep_choice,
                               tactus_keep_choices[tactus_session_get_keep (self->session)].name);
}

static void
update_taps (TactusTimingPage *self)
{
  const TactusTapTempo *taps = tactus_session_get_taps (self->session);
  g_autofree char *measured =
      /* Translators: these taps are presses in time with the music, not notes. */
      g_strdup_printf (ngettext ("%.1f BPM from %u tap", "%.1f BPM from %u taps", taps->n_taps),
                       tactus_tap_tempo_get_bpm (taps), taps->n_taps);
  g_autofree char *likely =
      tactus_notation_format_number (tactus_tap_tempo_get_likely_bpm (taps), 2);
  /* Translators: a button that sets the tempo to the one tapped, such as 128. */
  g_autofree char *offer = g_strdup_printf (_ ("Use %s"), likely);

  gtk_label_set_label (self->taps_label,
                       taps->n_taps > 1 ? measured : _ ("Keep tapping on the beat"));
  gtk_widget_set_visible (GTK_WIDGET (self->taps_label), taps->n_taps > 0);
  gtk_button_set_label (self->use_button, offer);
  gtk_widget_set_visible (GTK_WIDGET (self->use_button), taps->n_taps > 1);
}

static void
on_keep_chosen (TactusTimingPage *self, int keep)
{
  g_object_set (self->session, "keep-times", keep == TACTUS_KEEP_TIMES, NULL);
}

static void
tactus_timing_page_class_init (TactusTimingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TACTUS_TYPE_CHOICE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/timing-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusTimingPage, controls);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingPage, taps_label);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingPage, use_button);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingPage, keep_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_keep_chosen);
}

static void
tactus_timing_page_init (TactusTimingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_choice_row_set_choices (self->keep_choice, tactus_keep_choices);
}

GtkWidget *
tactus_timing_page_new (TactusSession *session, GtkWidget *sync_panel)
{
  TactusTimingPage *self = g_object_new (TACTUS_TYPE_TIMING_PAGE, NULL);

  gtk_box_prepend (self->controls,
                   GTK_WIDGET (tactus_command_form_new (session, "set-bpm set-meter set-offset")));
  gtk_box_prepend (self->controls, sync_panel);
  gtk_box_append (GTK_BOX (self), tactus_timing_list_new (session));
  self->session = session;
  g_signal_connect_object (session, "notify::keep-times", G_CALLBACK (update_keep_choice), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "taps-changed", G_CALLBACK (update_taps), self,
                           G_CONNECT_SWAPPED);
  update_keep_choice (self);
  update_taps (self);
  return GTK_WIDGET (self);
}
