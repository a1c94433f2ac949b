/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/midi-options.h"

#include "model/commands/notation.h"
#include "ui/files/dialog-rows.h"
#include "ui/widgets/song-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_LISTED_TRACKS 256
#define NUMBER_KEY "tactus-number"

/* The items of the layout row. */
typedef enum
{
  CHOICE_LANES,
  CHOICE_GUITAR,
  CHOICE_CONTOUR,
  CHOICE_TABLE,
} Choice;

struct _TactusMidiOptions
{
  GtkBox parent_instance;

  AdwComboRow *layout_row;
  GtkWidget *lanes_row;
  GtkSpinButton *lanes_button;
  GtkEditable *bpm_entry, *offset_entry;
  AdwPreferencesGroup *tracks_group, *pitches_group;

  GPtrArray *track_checks; /* Each knows its track's number. */
  gboolean has_own_layout, has_own_tracks;
  gboolean
      is_showing; /* The widgets are being filled in, so their signals do not come from the user. */
  guint n_of_pitch[TACTUS_MIDI_N_PITCHES];
  TactusMidiTable table;
};

G_DEFINE_FINAL_TYPE (TactusMidiOptions, tactus_midi_options, GTK_TYPE_BOX)

static void
emit_changed (TactusMidiOptions *self)
{
  if (!self->is_showing)
    g_signal_emit_by_name (self, "changed");
}

static Choice
get_choice (TactusMidiOptions *self)
{
  return adw_combo_row_get_selected (self->layout_row);
}

static char *
dup_pitch_name (int pitch)
{
  static const char *const names[] = { "C",  "C♯", "D",  "D♯", "E",  "F",
                                       "F♯", "G",  "G♯", "A",  "A♯", "B" };

  return g_strdup_printf ("%d (%s%d)", pitch, names[pitch % 12], pitch / 12 - 1);
}

static void
on_pitch_changed (AdwComboRow *row, GParamSpec *spec, TactusMidiOptions *self)
{
  int pitch = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), NUMBER_KEY));

  self->table.lanes[pitch] = (gint8)((int)adw_combo_row_get_selected (row) - 1);
  emit_changed (self);
}

static void
list_pitches (TactusMidiOptions *self)
{
  g_autoptr (GtkStringList) lanes = gtk_string_list_new (NULL);

  tactus_rows_clear (self->pitches_group);
  gtk_widget_set_visible (GTK_WIDGET (self->pitches_group), get_choice (self) == CHOICE_TABLE);
  gtk_widget_set_visible (self->lanes_row, get_choice (self) >= CHOICE_CONTOUR);
  gtk_string_list_append (lanes, _ ("Leave out"));
  for (int lane = 1; lane <= gtk_spin_button_get_value_as_int (self->lanes_button); lane++)
    /* Translators: %d is a lane's number. */
    gtk_string_list_take (lanes, g_strdup_printf (_ ("Lane %d"), lane));
  for (int pitch = 0; get_choice (self) == CHOICE_TABLE && pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    {
      if (self->n_of_pitch[pitch] == 0)
        continue;

      g_autofree char *name = dup_pitch_name (pitch);
      g_autofree char *count = tactus_format_note_count (self->n_of_pitch[pitch]);
      AdwComboRow *row =
          ADW_COMBO_ROW (tactus_rows_add (self->pitches_group, ADW_TYPE_COMBO_ROW, name, count));

      adw_combo_row_set_model (row, G_LIST_MODEL (lanes));
      adw_combo_row_set_selected (row, (guint)(self->table.lanes[pitch] + 1));
      g_object_set_data (G_OBJECT (row), NUMBER_KEY, GINT_TO_POINTER (pitch));
      g_signal_connect (row, "notify::selected", G_CALLBACK (on_pitch_changed), self);
    }
}

/* Suggests a lane for each pitch: low pitches on the left, and the same number of pitches in each
 * lane. */
static void
deal_pitches (TactusMidiOptions *self)
{
  int lanes = gtk_spin_button_get_value_as_int (self->lanes_button), n_used = 0, n_below = 0;

  for (int pitch = 0; pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    n_used += self->n_of_pitch[pitch] > 0;
  for (int pitch = 0; pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    {
      self->table.lanes[pitch] = (gint8)MIN (n_below * lanes / MAX (n_used, lanes), lanes - 1);
      n_below += self->n_of_pitch[pitch] > 0;
    }
}

static void
on_lanes_changed (TactusMidiOptions *self)
{
  deal_pitches (self);
  list_pitches (self);
  emit_changed (self);
}

static void
on_layout_changed (TactusMidiOptions *self)
{
  self->has_own_layout |= !self->is_showing;
  on_lanes_changed (self);
}

static void
on_track_toggled (TactusMidiOptions *self)
{
  self->has_own_tracks |= !self->is_showing;
  emit_changed (self);
}

static void
list_tracks (TactusMidiOptions *self, GArray *tracks)
{
  for (guint i = 0; i < tracks->len && self->track_checks->len < MAX_LISTED_TRACKS; i++)
    if (g_array_index (tracks, TactusMidiTrack, i).n_notes > 0)
      {
        GtkCheckButton *check = tactus_rows_add_check (self->tracks_group, "", NULL, FALSE);

        g_object_set_data (G_OBJECT (check), NUMBER_KEY, GUINT_TO_POINTER (i));
        g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_track_toggled), self);
        g_ptr_array_add (self->track_checks, check);
      }
}

static guint
get_track_number (TactusMidiOptions *self, guint index)
{
  return GPOINTER_TO_UINT (g_object_get_data (self->track_checks->pdata[index], NUMBER_KEY));
}

/* The rows are updated and not made anew, so that the keyboard's focus stays where it is. */
static void
show_tracks (TactusMidiOptions *self, GArray *tracks)
{
  if (self->track_checks->len == 0)
    list_tracks (self, tracks);
  for (guint i = 0; i < self->track_checks->len && get_track_number (self, i) < tracks->len; i++)
    {
      const TactusMidiTrack *track =
          &g_array_index (tracks, TactusMidiTrack, get_track_number (self, i));
      GtkWidget *row = gtk_widget_get_ancestor (self->track_checks->pdata[i], ADW_TYPE_ACTION_ROW);
      /* Translators: %u is a MIDI track's number. */
      g_autofree char *unnamed = g_strdup_printf (_ ("Track %u"), get_track_number (self, i));
      g_autofree char *name = tactus_text_shorten_name (track->name, unnamed);
      g_autofree char *count = tactus_format_note_count (track->n_notes);
      g_autofree char *low = dup_pitch_name (track->low_pitch),
                      *high = dup_pitch_name (track->high_pitch);
      g_autofree char *subtitle = track->low_pitch == track->high_pitch
                                      ? g_strdup_printf ("%s · %s", count, low)
                                      : g_strdup_printf ("%s · %s – %s", count, low, high);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), name);
      adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle);
      if (!self->has_own_tracks)
        gtk_check_button_set_active (self->track_checks->pdata[i], track->is_read);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->tracks_group), self->track_checks->len > 0);
}

void
tactus_midi_options_show_survey (TactusMidiOptions *self, const TactusMidiSurvey *survey)
{
  gboolean has_other_pitches =
      memcmp (self->n_of_pitch, survey->n_of_pitch, sizeof self->n_of_pitch) != 0;

  self->is_showing = TRUE;
  memcpy (self->n_of_pitch, survey->n_of_pitch, sizeof self->n_of_pitch);
  if (!self->has_own_layout && survey->layout != TACTUS_MIDI_LAYOUT_AUTOMATIC)
    adw_combo_row_set_selected (self->layout_row, survey->layout - TACTUS_MIDI_LAYOUT_LANES);
  show_tracks (self, survey->tracks);
  if (has_other_pitches || get_choice (self) != CHOICE_TABLE)
    list_pitches (self);
  self->is_showing = FALSE;
}

/* An empty field is valid and gives no value. */
static gboolean
read_field (GtkEditable *field, double min, double max, double *value, gboolean *has_value)
{
  const char *text = gtk_editable_get_text (field);

  *has_value = text[strspn (text, " ")] != '\0';

  gboolean is_valid =
      !*has_value || (tactus_notation_parse_number (text, value) && *value >= min && *value <= max);

  (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (field), "error");
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_STATE_INVALID,
      is_valid ? GTK_ACCESSIBLE_INVALID_FALSE : GTK_ACCESSIBLE_INVALID_TRUE, -1);
  return is_valid;
}

gboolean
tactus_midi_options_get_mapping (TactusMidiOptions *self, TactusMidiMapping *mapping)
{
  Choice choice = get_choice (self);
  gboolean has_bpm;

  *mapping = (TactusMidiMapping){ .has_table = choice == CHOICE_TABLE, .table = self->table };
  if (self->has_own_layout)
    mapping->layout = TACTUS_MIDI_LAYOUT_LANES + MIN (choice, CHOICE_CONTOUR);
  if (choice >= CHOICE_CONTOUR)
    {
      mapping->layout = TACTUS_MIDI_LAYOUT_OTHER;
      mapping->lanes = gtk_spin_button_get_value_as_int (self->lanes_button);
    }
  if (self->has_own_tracks)
    mapping->tracks = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; self->has_own_tracks && i < self->track_checks->len; i++)
    if (gtk_check_button_get_active (self->track_checks->pdata[i]))
      g_array_append_val (mapping->tracks, (guint){ get_track_number (self, i) });

  gboolean is_bpm_valid =
      read_field (self->bpm_entry, TACTUS_MIN_BPM, TACTUS_MAX_BPM, &mapping->bpm, &has_bpm);

  return read_field (self->offset_entry, -TACTUS_MAX_TIME_S, TACTUS_MAX_TIME_S, &mapping->offset_s,
                     &mapping->has_offset)
         && is_bpm_valid;
}

static void
tactus_midi_options_dispose (GObject *object)
{
  TactusMidiOptions *self = TACTUS_MIDI_OPTIONS (object);

  self->is_showing = TRUE;
  g_clear_pointer (&self->track_checks, g_ptr_array_unref);
  G_OBJECT_CLASS (tactus_midi_options_parent_class)->dispose (object);
}

static void
tactus_midi_options_class_init (TactusMidiOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tactus_midi_options_dispose;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/files/midi-options.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, layout_row);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, lanes_row);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, lanes_button);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, bpm_entry);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, offset_entry);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, tracks_group);
  gtk_widget_class_bind_template_child (widget_class, TactusMidiOptions, pitches_group);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_layout_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_lanes_changed);
}

static void
tactus_midi_options_init (TactusMidiOptions *self)
{
  self->track_checks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_rows_show_whole_items (self->layout_row);
}
