/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/notation.h"
#include "model/grid.h"
#include "ui/sync/sync-panel.h"
#include "ui/sync/timing-finder.h"

#include <glib/gi18n.h>

/* A tempo that was found has no more decimals than this, so it is shown exactly. */
#define STORED_DECIMALS 4

#define TACTUS_TYPE_SYNC_PANEL (tactus_sync_panel_get_type ())
G_DECLARE_FINAL_TYPE (TactusSyncPanel, tactus_sync_panel, TACTUS, SYNC_PANEL, GtkBox)

struct _TactusSyncPanel
{
  GtkBox parent_instance;

  GtkWidget *busy_box, *result_box, *confidence_box, *apply_button, *forget_button;
  GtkBox *readings_box, *scale_box, *shift_box, *find_box, *hints_box, *hint_buttons;
  GtkProgressBar *progress_bar;
  GtkLabel *tempo_label, *details_label, *confidence_label, *stretch_label, *hints_label;
  GtkLevelBar *confidence_bar;
  GtkCheckButton *stretch_check;

  TactusTimingFinder *finder;
  const TactusTempoEstimate *shown; /* It is never read, only compared, to notice a new estimate. */
};

G_DEFINE_FINAL_TYPE (TactusSyncPanel, tactus_sync_panel, GTK_TYPE_BOX)

static char *
format_bpm (const TactusTempoEstimate *estimate, const TactusTiming *reading, int decimals)
{
  return tactus_notation_format_number (
      tactus_timing_get_main_bpm (reading, tactus_timing_get_ticks (reading, estimate->end_s)),
      decimals);
}

static guint
count_changes (const TactusTiming *reading)
{
  return tactus_timing_count_points_to (reading, TACTUS_TIMING_TEMPO, TACTUS_MAX_TICKS) - 1;
}

static void
name_button (GtkWidget *button, const char *name)
{
  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
apply (TactusSyncPanel *self, const TactusTiming *reading)
{
  tactus_timing_finder_apply (self->finder, reading,
                              tactus_timing_finder_is_partial (self->finder)
                                  && gtk_check_button_get_active (self->stretch_check));
}

static void
on_apply_clicked (TactusSyncPanel *self)
{
  apply (self, self->shown->timing);
}

static void
on_reading_clicked (TactusSyncPanel *self, GObject *button)
{
  apply (self, g_object_get_data (button, "reading"));
  tactus_timing_finder_listen (self->finder);
}

static void
add_reading (TactusSyncPanel *self, TactusTiming *reading)
{
  g_autofree char *bpm =
      format_bpm (self->shown, reading, count_changes (reading) > 0 ? 1 : STORED_DECIMALS);
  g_autofree char *summary = tactus_tempo_summarise (reading, self->shown->end_s);
  g_autofree char *label = g_strconcat (count_changes (reading) > 0 ? "≈" : "", bpm, NULL);
  GtkWidget *button = gtk_toggle_button_new_with_label (label);

  name_button (button, summary);
  g_object_set_data (G_OBJECT (button), "reading", reading);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_reading_clicked), self);
  gtk_box_append (self->readings_box, button);
}

static void
show_estimate (TactusSyncPanel *self, const TactusTempoEstimate *estimate)
{
  GtkWidget *child;

  self->shown = estimate;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->readings_box))))
    gtk_box_remove (self->readings_box, child);
  if (estimate == NULL)
    return;

  g_autofree char *start = tactus_notation_format_time (estimate->start_s, 0);
  g_autofree char *end = tactus_notation_format_time (estimate->end_s, 0);
  /* Translators: two times in the song, such as 0:30. */
  g_autofree char *stretch = g_strdup_printf (_ ("Only from %s to %s"), start, end);
  g_autofree char *confidence =
      /* Translators: a percentage, then a sentence such as "The beat is clear." */
      g_strdup_printf (_ ("Confidence: %.0f %%. %s"), 100 * estimate->confidence,
                       tactus_tempo_estimate_describe (estimate));

  gtk_label_set_text (self->stretch_label, stretch);
  gtk_check_button_set_active (self->stretch_check, TRUE);
  gtk_label_set_text (self->confidence_label, confidence);
  gtk_level_bar_set_value (self->confidence_bar, estimate->confidence);
  add_reading (self, estimate->timing);
  for (guint i = 0; i < estimate->alternatives->len; i++)
    add_reading (self, estimate->alternatives->pdata[i]);
}

static void
show_reading (TactusSyncPanel *self, const TactusTiming *reading)
{
  guint n_changes = count_changes (reading);
  g_autofree char *bpm = format_bpm (self->shown, reading, STORED_DECIMALS);
  g_autofree char *tempo = g_strdup_printf (_ ("%s BPM"), bpm);
  g_autofree char *time = tactus_notation_format_time (tactus_timing_get_time_s (reading, 0), 3);
  g_autoptr (GString) details = g_string_new (NULL);

  /* Translators: a downbeat is a bar's first beat. The time is such as 0:01.250. */
  g_string_printf (details, _ ("First downbeat at %s"), time);
  if (tactus_grid_get_bar_at (reading, 0).beats != 4)
    g_string_append_printf (details, " · %d/4", tactus_grid_get_bar_at (reading, 0).beats);
  if (n_changes > 0)
    g_string_append_printf (g_string_append_c (details, '\n'),
                            /* Translators: %u is a number of tempo changes. */
                            ngettext ("%u tempo change", "%u tempo changes", n_changes), n_changes);
  gtk_label_set_text (self->tempo_label, tempo);
  gtk_label_set_text (self->details_label, details->str);
}

static void
show_hints (TactusSyncPanel *self)
{
  guint n_pins = tactus_timing_finder_get_pins (self->finder)->len;
  guint n_taps = tactus_timing_finder_get_taps (self->finder)->len;
  g_autoptr (GString) text = g_string_new (NULL);

  if (n_pins > 0)
    /* Translators: %u counts the beats that the user fixed to an exact time. */
    g_string_printf (text, ngettext ("%u pinned beat", "%u pinned beats", n_pins), n_pins);
  if (n_taps >= TACTUS_LEAST_TAPS)
    g_string_append_printf (
        g_string_append (text, n_pins > 0 ? " · " : ""),
        /* Translators: %u counts the beats that the user tapped along with the music. */
        ngettext ("%u tapped beat", "%u tapped beats", n_taps), n_taps);
  gtk_label_set_text (self->hints_label,
                      text->len > 0 ? text->str : _ ("Wrong? Pin a beat at the playhead."));
  gtk_widget_set_visible (self->forget_button, text->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->hints_box), text->len > 0 || self->shown != NULL);
}

static void
update (TactusSyncPanel *self)
{
  const TactusTempoEstimate *estimate = tactus_timing_finder_get_estimate (self->finder);
  const TactusTiming *applied = tactus_timing_finder_get_applied (self->finder);
  gboolean busy = tactus_timing_finder_is_busy (self->finder);
  gboolean has_guess = estimate != NULL && estimate->confidence > 0;

  if (estimate != self->shown)
    show_estimate (self, estimate);
  show_hints (self);
  if (has_guess)
    show_reading (self, applied ? applied : estimate->timing);
  if (busy)
    gtk_progress_bar_set_fraction (self->progress_bar,
                                   tactus_timing_finder_get_progress (self->finder));
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->readings_box)); button;
       button = gtk_widget_get_next_sibling (button))
    gtk_toggle_button_set_active (
        GTK_TOGGLE_BUTTON (button),
        tactus_timing_equal (g_object_get_data (G_OBJECT (button), "reading"), applied));

  gtk_widget_set_visible (self->busy_box, busy);
  gtk_widget_set_visible (GTK_WIDGET (self->find_box), !busy);
  gtk_widget_set_visible (self->confidence_box, estimate != NULL);
  gtk_widget_set_visible (self->result_box, has_guess);
  gtk_widget_set_visible (self->apply_button, applied == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->readings_box), has_guess);
  gtk_widget_set_visible (GTK_WIDGET (self->stretch_check),
                          has_guess && tactus_timing_finder_is_partial (self->finder));
}

static void
tactus_sync_panel_finalize (GObject *object)
{
  g_object_unref (TACTUS_SYNC_PANEL (object)->finder);
  G_OBJECT_CLASS (tactus_sync_panel_parent_class)->finalize (object);
}

static void
tactus_sync_panel_class_init (TactusSyncPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_sync_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sync/sync-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, busy_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, result_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, confidence_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, apply_button);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, readings_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, scale_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, shift_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, find_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, tempo_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, details_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, confidence_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, stretch_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, confidence_bar);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, stretch_check);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, hints_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, hint_buttons);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, hints_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSyncPanel, forget_button);
  gtk_widget_class_bind_template_callback (widget_class, on_apply_clicked);
}

/* Screen readers call the button by its command's name, because it may show only a symbol. */
static GtkWidget *
add_command (TactusSession *session, GtkBox *box, const char *name, GtkWidget *content)
{
  g_autofree char *action = g_strconcat ("win.", name, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "action-name", action, "child", content, NULL);

  name_button (button, tactus_command_get_label (
                           tactus_registry_find (tactus_session_get_registry (session), name)));
  gtk_box_append (box, button);
  return button;
}

static void
tactus_sync_panel_init (TactusSyncPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_level_bar_remove_offset_value (self->confidence_bar, GTK_LEVEL_BAR_OFFSET_LOW);
  gtk_level_bar_remove_offset_value (self->confidence_bar, GTK_LEVEL_BAR_OFFSET_HIGH);
  gtk_level_bar_remove_offset_value (self->confidence_bar, GTK_LEVEL_BAR_OFFSET_FULL);
  /* GtkLevelBar gives a style class to values up to and including its offset. Confidences are whole
   * percents, so half a percent less excludes the limit itself. */
  gtk_level_bar_add_offset_value (self->confidence_bar, "doubtful", TACTUS_CONFIDENCE_LOW - 0.005);
  gtk_level_bar_add_offset_value (self->confidence_bar, "uncertain",
                                  TACTUS_CONFIDENCE_HIGH - 0.005);
  gtk_level_bar_add_offset_value (self->confidence_bar, "clear", 1);
}

/* One click tries another way to count the same music, and plays it with the metronome. */
static void
add_alternative (TactusSyncPanel *self, TactusSession *session, GtkBox *box, const char *name,
                 const char *label)
{
  g_signal_connect_object (add_command (session, box, name, gtk_label_new (label)), "clicked",
                           G_CALLBACK (tactus_timing_finder_listen), self->finder,
                           G_CONNECT_SWAPPED);
}

static void
add_commands (TactusSyncPanel *self, TactusSession *session)
{
  add_alternative (self, session, self->scale_box, "halve-tempo", "÷2");
  add_alternative (self, session, self->scale_box, "two-thirds-tempo", "×⅔");
  add_alternative (self, session, self->scale_box, "three-halves-tempo", "×1½");
  add_alternative (self, session, self->scale_box, "double-tempo", "×2");
  add_alternative (self, session, self->shift_box, "grid-beat-earlier", "−1");
  add_alternative (self, session, self->shift_box, "grid-half-beat-earlier", "−½");
  add_alternative (self, session, self->shift_box, "grid-half-beat-later", "+½");
  add_alternative (self, session, self->shift_box, "grid-beat-later", "+1");
  gtk_widget_set_hexpand (add_command (session, self->find_box, "find-timing",
                                       g_object_new (GTK_TYPE_LABEL, "label", _ ("Find Timing"),
                                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL)),
                          TRUE);
  add_command (session, self->find_box, "find-timing-in-stretch",
               gtk_image_new_from_icon_name ("find-in-stretch-symbolic"));
  add_command (session, self->hint_buttons, "pin-beat",
               gtk_image_new_from_icon_name ("pin-beat-symbolic"));
  /* Translators: a button that plays the song with the metronome. */
  add_command (session, self->find_box, "listen-to-timing", gtk_label_new (_ ("Listen")));
}

GtkWidget *
tactus_sync_panel_new (TactusSession *session)
{
  TactusSyncPanel *self = g_object_new (TACTUS_TYPE_SYNC_PANEL, NULL);

  self->finder = g_object_ref (tactus_timing_finder_get (session));
  add_commands (self, session);
  g_signal_connect_object (self->finder, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
