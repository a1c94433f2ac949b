/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/grid.h"
#include "ui/file-chooser.h"
#include "ui/sidebar/difficulty-list.h"
#include "ui/sidebar/field.h"
#include "ui/sidebar/follow.h"
#include "ui/sidebar/jacket.h"
#include "ui/sidebar/menu-button.h"
#include "ui/sidebar/selection-fields.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/tempo-fields.h"

#define JACKET_SIZE 72
#define MAX_LEAD_IN_S 60

#define TACTUS_TYPE_SONG_PAGE (tactus_song_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusSongPage, tactus_song_page, TACTUS, SONG_PAGE, GtkBox)

struct _TactusSongPage
{
  GtkBox parent_instance;

  GtkMenuButton *jacket_button;
  TactusJacket *jacket;
  TactusField *title_field, *artist_field, *lead_in_field;
  GtkLabel *summary_label;
  GtkWidget *selection_fields; /* NULL until something is selected. */

  TactusEditor *editor;
};

G_DEFINE_FINAL_TYPE (TactusSongPage, tactus_song_page, GTK_TYPE_BOX)

static void
update_summary (TactusSongPage *self)
{
  const TactusTiming *timing = tactus_editor_get_timing (self->editor);
  TactusPcm *pcm = tactus_document_get_pcm (tactus_editor_get_document (self->editor));
  double length_s = pcm != NULL ? tactus_us_to_s (tactus_pcm_get_duration_us (pcm))
                                : tactus_song_get_end_s (tactus_editor_get_song (self->editor));
  gint64 end_ticks = tactus_timing_get_ticks (timing, length_s);
  int n_bars = end_ticks > 0 ? (int)tactus_grid_get_bar_at (timing, end_ticks - 1).number : 0;
  g_autofree char *length = tactus_notation_format_time (length_s, 0);
  g_autofree char *bpm =
      tactus_notation_format_number (tactus_timing_get_main_bpm (timing, end_ticks), 2);
  /* Translators: a song's length, tempo and number of bars (measures). */
  g_autofree char *summary = g_strdup_printf (
      ngettext ("%s · %s BPM · %d bar", "%s · %s BPM · %d bars", n_bars), length, bpm, n_bars);

  gtk_label_set_label (self->summary_label, summary);
}

static void
update (TactusSongPage *self)
{
  const TactusSong *song = tactus_editor_get_song (self->editor);
  g_autofree char *jacket =
      tactus_document_resolve_path (tactus_editor_get_document (self->editor), song->jacket);

  tactus_jacket_set_path (self->jacket, jacket);
  tactus_field_set_text (self->title_field, song->title);
  tactus_field_set_text (self->artist_field, song->artist);
  tactus_field_set_number (self->lead_in_field, song->lead_in_s);
  update_summary (self);
}

static void
on_selection_changed (TactusSongPage *self)
{
  if (self->selection_fields != NULL
      || tactus_note_list_get_length (tactus_editor_get_selection (self->editor)) == 0)
    return;
  self->selection_fields = tactus_selection_fields_new (self->editor);
  gtk_box_append (GTK_BOX (self), self->selection_fields);
}

static TactusOutcome *
new_draft (TactusEditor *editor)
{
  return tactus_outcome_new (tactus_song_copy (tactus_editor_get_song (editor)));
}

static void
on_title_entered (TactusSongPage *self, TactusField *field)
{
  TactusOutcome *outcome = new_draft (self->editor);

  tactus_song_set_text (&outcome->song->title, tactus_field_get_text (field));
  tactus_field_apply (field, self->editor, _ ("Change Title"), outcome);
}

static void
on_artist_entered (TactusSongPage *self, TactusField *field)
{
  TactusOutcome *outcome = new_draft (self->editor);

  tactus_song_set_text (&outcome->song->artist, tactus_field_get_text (field));
  tactus_field_apply (field, self->editor, _ ("Change Artist"), outcome);
}

static void
on_lead_in_entered (TactusSongPage *self, TactusField *field)
{
  double lead_in_s;

  if (!tactus_field_read_number (field, &lead_in_s))
    return;

  TactusOutcome *outcome = new_draft (self->editor);

  outcome->song->lead_in_s = tactus_us_to_s (tactus_us_from_s (lead_in_s));
  tactus_field_apply (field, self->editor, _ ("Change Lead-In"), outcome);
}

/* NULL removes it. */
static void
set_jacket (GFile *file, gpointer editor)
{
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  if (file != NULL && (path == NULL || !g_utf8_validate (path, -1, NULL)))
    {
      tactus_editor_toast (editor, _ ("A chart cannot refer to that file"));
      return;
    }

  g_autoptr (TactusOutcome) outcome = new_draft (editor);
  g_autofree char *member = tactus_document_relate_path (tactus_editor_get_document (editor), path);

  tactus_song_set_text (&outcome->song->jacket, member);
  tactus_editor_apply (editor, _ ("Change Jacket"), outcome);
}

static void
choose_jacket (gpointer owner, int value)
{
  TactusEditor *editor = TACTUS_SONG_PAGE (owner)->editor;
  TactusFileRequest request = { .title = _ ("Jacket"),
                                .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                .filter = tactus_file_filter_new (_ ("Pictures"), "png jpg jpeg"),
                                .folder = tactus_document_get_folder (
                                    tactus_editor_get_document (editor)) };

  tactus_choose_file (GTK_WINDOW (tactus_editor_get_window (editor)), &request, set_jacket,
                      g_object_ref (editor), g_object_unref);
}

static void
remove_jacket (gpointer owner, int value)
{
  set_jacket (NULL, TACTUS_SONG_PAGE (owner)->editor);
}

static gboolean
has_jacket (gpointer owner, int value)
{
  return tactus_editor_get_song (TACTUS_SONG_PAGE (owner)->editor)->jacket != NULL;
}

static gboolean
has_selection (gpointer owner, int value)
{
  return tactus_note_list_get_length (
             tactus_editor_get_selection (TACTUS_SONG_PAGE (owner)->editor))
         > 0;
}

static void
edit_selection (gpointer owner, int value)
{
  TactusSongPage *self = owner;

  tactus_window_show_sidebar_page (tactus_editor_get_window (self->editor), "song");
  gtk_widget_child_focus (self->selection_fields, GTK_DIR_TAB_FORWARD);
}

const TactusCommand tactus_song_page_commands[] = {
  { "choose-jacket", N_ ("Choose Jacket…"), TACTUS_MENU_FILE, 4, NULL, choose_jacket },
  { "remove-jacket", N_ ("Remove Jacket"), TACTUS_MENU_FILE, 4, NULL, remove_jacket, has_jacket },
  { "edit-selection", N_ ("Properties"), TACTUS_MENU_NOTES, 2, "<Alt>Return", edit_selection,
    has_selection },
  { NULL },
};

static void
tactus_song_page_class_init (TactusSongPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TACTUS_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/song-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, jacket_button);
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, title_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, artist_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSongPage, summary_label);
  gtk_widget_class_bind_template_callback (widget_class, on_title_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_artist_entered);
}

static void
name_untitled_field (TactusField *field, const char *name)
{
  GtkEditable *entry = tactus_field_get_editable (field);

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
tactus_song_page_init (TactusSongPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  name_untitled_field (self->title_field, _ ("Title"));
  name_untitled_field (self->artist_field, _ ("Artist"));
  self->jacket = tactus_jacket_new (JACKET_SIZE);
  gtk_menu_button_set_child (self->jacket_button, GTK_WIDGET (self->jacket));
  tactus_menu_button_offer (self->jacket_button, "choose-jacket remove-jacket");

  /* Translators: the empty time before the music starts in a playtest. */
  self->lead_in_field = tactus_field_new_number (_ ("Lead-In"), _ ("s"), 0, MAX_LEAD_IN_S, 3);
  g_signal_connect_swapped (self->lead_in_field, "entered", G_CALLBACK (on_lead_in_entered), self);
}

GtkWidget *
tactus_song_page_new (TactusEditor *editor)
{
  TactusSongPage *self = g_object_new (TACTUS_TYPE_SONG_PAGE, NULL);
  GtkBox *tempo_fields = tactus_tempo_fields_new (editor);

  gtk_box_append (tempo_fields, GTK_WIDGET (self->lead_in_field));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (tempo_fields));
  gtk_box_append (GTK_BOX (self), tactus_difficulty_list_new (editor));

  tactus_follow_editor (self, &self->editor, editor, G_CALLBACK (update));
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tactus_editor_get_document (editor), "audio-changed",
                           G_CALLBACK (update_summary), self, G_CONNECT_SWAPPED);
  tactus_window_bind_commands (tactus_editor_get_window (editor), tactus_song_page_commands, self);
  update (self);
  return GTK_WIDGET (self);
}
