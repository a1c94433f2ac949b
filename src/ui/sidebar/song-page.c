/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/grid.h"
#include "ui/sidebar/difficulty-list.h"
#include "ui/sidebar/selection-fields.h"
#include "ui/sidebar/sidebar.h"
#include "ui/widgets/command-form.h"
#include "ui/widgets/command-menus.h"
#include "ui/widgets/entry-row.h"
#include "ui/widgets/game-form.h"
#include "ui/widgets/jacket.h"

#define JACKET_SIZE 72

#define TACTUS_TYPE_SONG_PAGE (tactus_song_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusSongPage, tactus_song_page, TACTUS, SONG_PAGE, GtkBox)

struct _TactusSongPage
{
  GtkBox parent_instance;

  GtkMenuButton *jacket_button;
  TactusJacket *jacket;
  GtkBox *names_box;
  GtkLabel *summary_label;
  GtkWidget *selection_fields; /* NULL until something is selected. */

  TactusSession *session;
};

G_DEFINE_FINAL_TYPE (TactusSongPage, tactus_song_page, GTK_TYPE_BOX)

static void
update_summary (TactusSongPage *self)
{
  const TactusTiming *timing = tactus_session_get_timing (self->session);
  TactusPcm *pcm = tactus_document_get_pcm (tactus_session_get_document (self->session));
  double length_s = pcm != NULL ? tactus_us_to_s (tactus_pcm_get_duration_us (pcm))
                                : tactus_song_get_end_s (tactus_session_get_song (self->session));
  gint64 end_ticks = tactus_timing_get_ticks (timing, length_s);
  int n_bars = end_ticks > 0 ? (int)tactus_grid_get_bar_at (timing, end_ticks - 1).number : 0;
  g_autofree char *length = tactus_notation_format_time (length_s, 0);
  g_autofree char *bpm =
      tactus_notation_format_number (tactus_timing_get_main_bpm (timing, end_ticks), 2);
  g_autofree char *summary = g_strdup_printf (
      /* Translators: a song's length such as 2:31, its tempo, and its number of bars. */
      ngettext ("%s · %s BPM · %d bar", "%s · %s BPM · %d bars", n_bars), length, bpm, n_bars);

  gtk_label_set_label (self->summary_label, summary);
}

static void
update (TactusSongPage *self)
{
  const TactusSong *song = tactus_session_get_song (self->session);
  g_autofree char *jacket =
      tactus_document_resolve_path (tactus_session_get_document (self->session), song->jacket);

  tactus_jacket_set_path (self->jacket, jacket);

  update_summary (self);
}

/* The fields of what is selected go at the top of the page, where they are in view even in a small
 * window. Each of these boxes hides itself while it has nothing to show. */
static void
add_selection_fields (TactusSongPage *self)
{
  self->selection_fields = tactus_selection_fields_new (self->session);
  gtk_box_prepend (GTK_BOX (self), tactus_game_form_new (self->session, TACTUS_FIELDS_OF_EVENTS,
                                                         _ ("Selected Events")));
  gtk_box_prepend (GTK_BOX (self),
                   tactus_game_form_new (self->session, TACTUS_FIELDS_OF_NOTES, NULL));
  gtk_box_prepend (GTK_BOX (self), self->selection_fields);
}

static void
on_selection_changed (TactusSongPage *self)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_SCROLLED_WINDOW);

  if (!tactus_session_has_notes_or_events (self->session, 0))
    return;
  if (self->selection_fields == NULL)
    add_selection_fields (self);
  /* An edit that was made on this page must not scroll its own field away. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)),
                              0);
}

static gboolean
has_selection (gpointer owner, int value)
{
  return tactus_note_list_get_length (
             tactus_session_get_selection (TACTUS_SONG_PAGE (owner)->session))
         > 0;
}

static void
edit_selection (gpointer owner, int value)
{
  TactusSongPage *self = owner;

  tactus_window_show_page (tactus_window_for_session (self->session), "song");
  gtk_widget_child_focus (self->selection_fields, GTK_DIR_TAB_FORWARD);
}

static void
tap_tempo (gpointer owner, int value)
{
  TactusSession *session = TACTUS_SONG_PAGE (owner)->session;
  TactusWindow *window = tactus_window_for_session (session);
  TactusPlayback *playback = tactus_window_get_playback (window);
  /* The taps are measured in the song's time, so that slow playback can be tapped to. */
  double speed =
      tactus_session_get_modes (session)->playing ? tactus_playback_get_speed (playback) : 1;

  tactus_session_add_tap (session,
                          tactus_us_to_s (tactus_playback_get_input_moment_us (playback)) * speed);
  tactus_window_show_page (window, "timing");
}

static const TactusCommand commands[] = {
  /* Translators: a button to press in time with the music, which measures its tempo. */
  { "tap-tempo", N_ ("Tap Tempo"), TACTUS_MENU_TIMING, 2, "t", tap_tempo,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { "edit-selection", N_ ("Properties"), TACTUS_MENU_NOTES, 2, "<Alt>Return", edit_selection,
    has_selection },
  { NULL },
};

const TactusCommand *const tactus_sidebar_commands[] = { commands, tactus_difficulty_list_commands,
                                                         NULL };

static void
tactus_song_page_class_init (TactusSongPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/song-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, jacket_button);
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, names_box);
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, summary_label);
}

static void
tactus_song_page_init (TactusSongPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->jacket = tactus_jacket_new (JACKET_SIZE);
  gtk_menu_button_set_child (self->jacket_button, GTK_WIDGET (self->jacket));
  tactus_menu_button_offer (self->jacket_button, "choose-jacket remove-jacket");
}

GtkWidget *
tactus_song_page_new (TactusSession *session)
{
  TactusSongPage *self = g_object_new (TACTUS_TYPE_SONG_PAGE, NULL);
  TactusForm *names = tactus_command_form_new (session, "set-title set-artist");

  gtk_widget_set_css_classes (GTK_WIDGET (names), (const char *[]){ NULL });
  gtk_widget_add_css_class (tactus_form_find_row (names, "title"), "song-title");
  tactus_entry_row_hide_title (TACTUS_ENTRY_ROW (tactus_form_find_row (names, "title")));
  tactus_entry_row_hide_title (TACTUS_ENTRY_ROW (tactus_form_find_row (names, "artist")));
  gtk_box_prepend (self->names_box, GTK_WIDGET (names));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (tactus_command_form_new (
                                      session, "set-bpm set-meter set-offset set-lead-in")));
  gtk_box_append (GTK_BOX (self), tactus_difficulty_list_new (session));

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tactus_session_get_document (session), "audio-changed",
                           G_CALLBACK (update_summary), self, G_CONNECT_SWAPPED);
  tactus_window_bind_commands (tactus_window_for_session (session), commands, self);
  update (self);
  return GTK_WIDGET (self);
}
