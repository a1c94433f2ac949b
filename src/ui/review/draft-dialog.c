/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/draft-dialog.h"

#include "analysis/drafts/draft.h"
#include "document/job.h"
#include "model/grid.h"
#include "ui/review/draft-view.h"
#include "ui/widgets/song-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define AUDIO_DENSITY 3.0
#define THINNED_SHARE 0.6

typedef enum
{
  SCOPE_NEW_CHART,
  SCOPE_EMPTY_CHART, /* The chart shown has no notes, and gets those drafted from the audio. */
  SCOPE_STRETCH,
} Scope;

typedef struct
{
  Scope scope;
  TactusDraftRequest request;
  char *name;
  guint shown_id;

  TactusDraftPreview preview;
  char *summary;
  GError *error;
} Drafting;

struct _TactusDraftDialog
{
  AdwWindow parent_instance;

  AdwComboRow *source_row;
  GtkWidget *selection_row, *name_row, *take_button;
  GtkSwitch *selection_switch;
  GtkSpinButton *density_spin, *seed_spin;
  GtkLabel *status_label;
  TactusDraftView *view;

  TactusSession *session; /* NULL while the dialog is being built, and after it has closed. */
  gint64 from_ticks, to_ticks;
  GCancellable *job;
  gboolean is_taking; /* Take was pressed before the latest draft was ready. */
};

G_DEFINE_FINAL_TYPE (TactusDraftDialog, tactus_draft_dialog, ADW_TYPE_WINDOW)

static void
drafting_free (gpointer data)
{
  Drafting *drafting = data;

  tactus_draft_preview_clear (&drafting->preview);
  g_clear_error (&drafting->error);
  g_free (drafting->summary);
  g_free (drafting->name);
  g_free (drafting);
}

static guint
count_between (const TactusChart *chart, gint64 from_ticks, gint64 to_ticks)
{
  return tactus_note_list_count_before (chart->notes, to_ticks + 1)
         - tactus_note_list_count_before (chart->notes, from_ticks);
}

static double
measure_length_s (const TactusTiming *timing, gint64 from_ticks, gint64 to_ticks)
{
  return tactus_timing_get_time_s (timing, to_ticks)
         - tactus_timing_get_time_s (timing, from_ticks);
}

static char *
summarize (const Drafting *drafting)
{
  const TactusDraftPreview *preview = &drafting->preview;
  const TactusChart *chart = tactus_song_find_chart (preview->after, preview->draft_id, NULL);
  const TactusTiming *timing = tactus_song_get_timing (preview->after, chart);

  if (drafting->scope != SCOPE_STRETCH)
    return tactus_draft_describe (chart, timing);

  guint n_new = count_between (chart, preview->from_ticks, preview->to_ticks);
  guint n_old = count_between (tactus_song_find_chart (preview->before, chart->id, NULL),
                               preview->from_ticks, preview->to_ticks);

  return g_strdup_printf (
      /* Translators: the drafted notes, those that they replace, and the drafted notes a second. */
      ngettext ("%u note in place of %u, %.1f a second", "%u notes in place of %u, %.1f a second",
                n_new),
      n_new, n_old, n_new / measure_length_s (timing, preview->from_ticks, preview->to_ticks));
}

static void
make_draft (gpointer data, GCancellable *cancellable)
{
  Drafting *drafting = data;
  TactusDraftPreview *preview = &drafting->preview;

  preview->draft_id = drafting->shown_id;
  if (drafting->scope == SCOPE_STRETCH)
    preview->after =
        tactus_draft_replace_stretch (preview->before, &drafting->request, drafting->shown_id,
                                      preview->from_ticks, preview->to_ticks, &drafting->error);
  else if (drafting->scope == SCOPE_EMPTY_CHART)
    preview->after = tactus_draft_fill_chart (preview->before, &drafting->request,
                                              drafting->shown_id, &drafting->error);
  else
    preview->after = tactus_draft_add_chart (preview->before, &drafting->request, drafting->name,
                                             drafting->shown_id, &drafting->error);
  if (preview->after == NULL)
    return;
  if (drafting->scope == SCOPE_NEW_CHART)
    preview->draft_id = tactus_song_get_chart (preview->after, preview->after->charts->len - 1)->id;
  drafting->summary = summarize (drafting);
}

static void
show_status (TactusDraftDialog *self, const char *text, gboolean is_error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_label_set_label (self->status_label, valid);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status_label),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_sensitive (self->take_button, !is_error);
}

static void
take (TactusDraftDialog *self)
{
  const TactusDraftPreview *preview = tactus_draft_view_get_preview (self->view);
  g_autoptr (TactusSession) session = g_steal_pointer (&self->session);

  if (tactus_session_commit (session, C_ ("noun", "Draft"), preview->after, NULL))
    tactus_session_show_chart (session, preview->draft_id);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_drafted (gpointer owner, gpointer data)
{
  TactusDraftDialog *self = owner;
  Drafting *drafting = data;

  tactus_draft_view_take (self->view, &drafting->preview);
  show_status (self, drafting->error ? drafting->error->message : drafting->summary,
               drafting->error != NULL);
  if (drafting->error != NULL)
    self->is_taking = FALSE;
  else if (self->is_taking)
    take (self);
}

/* NULL for the audio, which is listed first. */
static const TactusChart *
get_source (TactusDraftDialog *self)
{
  guint index = adw_combo_row_get_selected (self->source_row);

  return index > 0 ? tactus_song_get_chart (tactus_session_get_song (self->session), index - 1)
                   : NULL;
}

static Scope
get_scope (TactusDraftDialog *self)
{
  if (gtk_switch_get_active (self->selection_switch))
    return SCOPE_STRETCH;
  if (get_source (self) == NULL
      && tactus_note_list_get_length (tactus_session_get_chart (self->session)->notes) == 0)
    return SCOPE_EMPTY_CHART;
  return SCOPE_NEW_CHART;
}

static Drafting *
read_settings (TactusDraftDialog *self)
{
  TactusPcm *pcm = tactus_document_get_pcm (tactus_session_get_document (self->session));
  TactusOnsets *onsets = tactus_session_get_onsets (self->session);
  Drafting *drafting = g_new0 (Drafting, 1);

  drafting->scope = get_scope (self);
  drafting->name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name_row))));
  drafting->shown_id = tactus_session_get_chart (self->session)->id;
  drafting->preview = (TactusDraftPreview){
    .before = tactus_song_ref (tactus_session_get_song (self->session)),
    .source_id = get_source (self) != NULL ? get_source (self)->id : 0,
    .onsets = onsets != NULL ? tactus_onsets_ref (onsets) : NULL,
    .from_ticks = self->from_ticks,
    .to_ticks = drafting->scope == SCOPE_STRETCH ? self->to_ticks : self->from_ticks,
  };
  drafting->request = (TactusDraftRequest){
    .source_id = drafting->preview.source_id,
    .density = gtk_spin_button_get_value (self->density_spin),
    .seed = (guint32)gtk_spin_button_get_value_as_int (self->seed_spin),
    .onsets = onsets,
    .audio_duration_s = pcm != NULL ? tactus_us_to_s (tactus_pcm_get_duration_us (pcm)) : 0,
  };
  return drafting;
}

static void
redraft (TactusDraftDialog *self)
{
  static const TactusJobKind kind = { make_draft, on_drafted, drafting_free };

  if (self->session == NULL)
    return;

  TactusDocument *document = tactus_session_get_document (self->session);
  const GError *audio_error = tactus_document_get_audio_error (document);
  Drafting *drafting = read_settings (self);
  gboolean lacks_onsets = drafting->request.source_id == 0 && drafting->request.onsets == NULL;

  gtk_widget_set_visible (self->name_row, drafting->scope == SCOPE_NEW_CHART);
  if (!lacks_onsets || (audio_error == NULL && tactus_document_get_peaks (document) == NULL))
    {
      tactus_job_start (&self->job, &kind, drafting, self);
      return;
    }
  tactus_job_stop (&self->job);
  tactus_draft_view_take (self->view, &drafting->preview);
  show_status (self, audio_error ? audio_error->message : _ ("Analyzing the audio…"),
               audio_error != NULL);
  gtk_widget_set_sensitive (self->take_button, FALSE);
  self->is_taking = FALSE;
  drafting_free (drafting);
}

/* For a stretch, the density is one that a whole number of notes gives, since a short stretch can
 * reach no other. */
static double
suggest_density (TactusDraftDialog *self)
{
  const TactusSong *song = tactus_session_get_song (self->session);
  const TactusChart *source = get_source (self);

  if (get_scope (self) != SCOPE_STRETCH)
    return source ? THINNED_SHARE
                        * tactus_chart_get_density (source, tactus_song_get_timing (song, source))
                  : AUDIO_DENSITY;

  double length_s = measure_length_s (tactus_session_get_timing (self->session), self->from_ticks,
                                      self->to_ticks);
  double count = source ? THINNED_SHARE * count_between (source, self->from_ticks, self->to_ticks)
                        : AUDIO_DENSITY * length_s;

  return MAX (1, round (count)) / length_s;
}

static void
on_scope_changed (TactusDraftDialog *self)
{
  if (self->session == NULL)
    return;
  gtk_spin_button_set_value (self->density_spin, round (suggest_density (self) * 10) / 10);
  redraft (self);
}

static void
on_take (TactusDraftDialog *self)
{
  gtk_spin_button_update (self->density_spin);
  gtk_spin_button_update (self->seed_spin);
  if (self->job != NULL)
    self->is_taking = TRUE;
  else if (tactus_draft_view_get_preview (self->view)->after != NULL)
    take (self);
}

/* The dialog is modal, so only a reload from disk changes the song. The settings then no longer
 * apply. */
static void
on_song_changed (TactusDraftDialog *self)
{
  if (self->session != NULL)
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
tactus_draft_dialog_unrealize (GtkWidget *widget)
{
  TactusDraftDialog *self = TACTUS_DRAFT_DIALOG (widget);

  tactus_job_stop (&self->job);
  g_clear_object (&self->session);
  GTK_WIDGET_CLASS (tactus_draft_dialog_parent_class)->unrealize (widget);
}

static void
tactus_draft_dialog_class_init (TactusDraftDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = tactus_draft_dialog_unrealize;
  g_type_ensure (TACTUS_TYPE_DRAFT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/review/draft-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, source_row);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, selection_row);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, selection_switch);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, name_row);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, density_spin);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, seed_spin);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, take_button);
  gtk_widget_class_bind_template_child (widget_class, TactusDraftDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, redraft);
  gtk_widget_class_bind_template_callback (widget_class, on_scope_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_take);
}

static void
tactus_draft_dialog_init (TactusDraftDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_value (self->seed_spin, TACTUS_DRAFT_DEFAULT_SEED);
}

/* Starts from the chart shown, or from the audio if that has no notes, under a name that is free.
 */
static void
list_sources (TactusDraftDialog *self, const TactusSong *song, const TactusChart *shown)
{
  g_autoptr (GtkStringList) sources =
      gtk_string_list_new ((const char *[]){ _ ("The Audio"), NULL });
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = g_strdup (C_ ("noun", "Draft"));
  guint index;

  for (guint i = 0; i < song->charts->len; i++)
    {
      gtk_string_list_take (sources, tactus_text_shorten_name (
                                         tactus_song_get_chart (song, i)->name, _ ("Untitled")));
      g_hash_table_add (names, tactus_song_get_chart (song, i)->name);
    }
  for (guint number = 2; g_hash_table_contains (names, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", C_ ("noun", "Draft"), number);
    }
  gtk_editable_set_text (GTK_EDITABLE (self->name_row), name);
  tactus_song_find_chart (song, shown->id, &index);
  adw_combo_row_set_model (self->source_row, G_LIST_MODEL (sources));
  adw_combo_row_set_selected (self->source_row,
                              tactus_note_list_get_length (shown->notes) > 0 ? index + 1 : 0);
}

/* Finds the stretch from the first selected note to the last. Returns FALSE if they are at one
 * time. */
static gboolean
find_stretch (TactusDraftDialog *self, TactusSession *session)
{
  const TactusNoteList *selection = tactus_session_get_selection (session);
  const TactusTiming *timing = tactus_session_get_timing (session);
  guint n_selected = tactus_note_list_get_length (selection);

  if (n_selected > 0)
    {
      self->from_ticks = tactus_note_list_get (selection, 0)->ticks;
      self->to_ticks = tactus_note_list_get (selection, n_selected - 1)->ticks;
    }
  if (self->from_ticks == self->to_ticks)
    return FALSE;

  g_autofree char *bars = g_strdup_printf (
      /* Translators: the name of a difficulty, then the first and last bar. */
      _ ("“%s”, from bar %ld to bar %ld"), tactus_session_get_chart (session)->name,
      (long)tactus_grid_get_bar_at (timing, self->from_ticks).number,
      (long)tactus_grid_get_bar_at (timing, self->to_ticks).number);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->selection_row), bars);
  return TRUE;
}

void
tactus_draft_dialog_present (TactusSession *session)
{
  TactusDraftDialog *self = g_object_new (TACTUS_TYPE_DRAFT_DIALOG, "transient-for",
                                          tactus_window_for_session (session), NULL);
  gboolean has_stretch = find_stretch (self, session);

  gtk_widget_set_sensitive (self->selection_row, has_stretch);
  gtk_switch_set_active (self->selection_switch, has_stretch);
  list_sources (self, tactus_session_get_song (session), tactus_session_get_chart (session));
  tactus_draft_view_scroll_to (
      self->view,
      has_stretch ? tactus_timing_get_time_s (tactus_session_get_timing (session), self->from_ticks)
                  : tactus_session_get_playhead_s (session));

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (on_song_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::onsets", G_CALLBACK (redraft), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tactus_session_get_document (session), "audio-changed",
                           G_CALLBACK (redraft), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (self));
  on_scope_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->density_spin));
}
