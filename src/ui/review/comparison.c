/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/comparison.h"

#include "document/job.h"
#include "document/song-file.h"
#include "document/storage.h"
#include "model/song-profile.h"
#include "ui/review/highlights.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"
#include "ui/widgets/paint-note.h"
#include "ui/widgets/window.h"

#include <glib/gi18n.h>

typedef struct
{
  char *path;
  gboolean is_last_save;
  TactusSongFile *file;
  GError *error;
} Load;

typedef struct
{
  TactusSong *old_song, *new_song;
  guint chart_id;
  TactusDiff *diff;
  TactusHighlights *highlights;
} Result;

struct _TactusComparison
{
  GObject parent_instance;

  TactusSession *session;
  GCancellable *load_job, *diff_job;
  TactusSong *other;
  char *title;
  gboolean follows_saves;
  Result *result;
};

G_DEFINE_FINAL_TYPE (TactusComparison, tactus_comparison, G_TYPE_OBJECT)

static void
result_free (gpointer data)
{
  Result *result = data;

  g_clear_pointer (&result->highlights, tactus_highlights_free);
  g_clear_pointer (&result->diff, tactus_diff_free);
  g_clear_pointer (&result->old_song, tactus_song_unref);
  g_clear_pointer (&result->new_song, tactus_song_unref);
  g_free (result);
}

static void
add_highlights (TactusHighlights *highlights, const GArray *changes)
{
  for (guint i = 0; i < changes->len; i++)
    {
      const TactusChange *change = &g_array_index (changes, TactusChange, i);
      const TactusNote *note = change->new_note ? change->new_note : change->old_note;

      tactus_highlights_add (highlights, change->kind, change->ticks,
                             tactus_note_get_end_ticks (note), change);
    }
}

static void
compare (gpointer data, GCancellable *cancellable)
{
  Result *result = data;

  /* A save fills in the defaults of the profile's fields, which is no change to show. */
  g_autoptr (TactusSong) old_song = tactus_song_dup_complete (result->old_song);
  g_autoptr (TactusSong) new_song = tactus_song_dup_complete (result->new_song);

  result->diff = tactus_diff_new (old_song, new_song);
  result->highlights = tactus_highlights_new ();

  const TactusChartDiff *pair = tactus_diff_find_chart (result->diff, result->chart_id);

  add_highlights (result->highlights, pair->changes);
  add_highlights (result->highlights, pair->event_changes);
  add_highlights (result->highlights, result->diff->event_changes);
  tactus_highlights_sort (result->highlights);
}

static void
announce (TactusComparison *self)
{
  tactus_session_queue_draw (self->session);
  tactus_window_refresh_commands (tactus_window_for_session (self->session));
  g_signal_emit_by_name (self, "changed");
}

static void
on_compared (gpointer owner, gpointer data)
{
  TactusComparison *self = owner;

  g_clear_pointer (&self->result, result_free);
  self->result = g_memdup2 (data, sizeof (Result));
  *(Result *)data = (Result){ 0 };
  announce (self);
}

static void
update (TactusComparison *self)
{
  static const TactusJobKind kind = { compare, on_compared, result_free };

  if (self->other == NULL)
    return;

  Result *result = g_new0 (Result, 1);

  result->old_song = tactus_song_ref (self->other);
  result->new_song = tactus_song_ref (tactus_session_get_song (self->session));
  result->chart_id = tactus_session_get_chart (self->session)->id;
  tactus_job_start (&self->diff_job, &kind, result, self);
}

static void
stop (TactusComparison *self)
{
  tactus_job_stop (&self->load_job);
  tactus_job_stop (&self->diff_job);
  g_clear_pointer (&self->other, tactus_song_unref);
  g_clear_pointer (&self->result, result_free);
  g_clear_pointer (&self->title, g_free);
  self->follows_saves = FALSE;
}

static void
load_free (gpointer data)
{
  Load *load = data;

  g_free (load->path);
  g_clear_pointer (&load->file, tactus_song_file_free);
  g_clear_error (&load->error);
  g_free (load);
}

static void
load_file (gpointer data, GCancellable *cancellable)
{
  Load *load = data;

  load->file = tactus_song_file_load (load->path, NULL, &load->error);
}

static void
on_loaded (gpointer owner, gpointer data)
{
  TactusComparison *self = owner;
  TactusWindow *window = tactus_window_for_session (self->session);
  Load *load = data;
  g_autofree char *name = g_filename_display_basename (load->path);

  if (load->file == NULL)
    {
      tactus_message_show (GTK_WINDOW (window), _ ("Could Not Compare"), load->error->message);
      return;
    }
  g_clear_pointer (&self->other, tactus_song_unref);
  g_free (self->title);
  self->other = tactus_song_ref (load->file->song);
  self->title = load->is_last_save ? g_strdup (_ ("Changes Since the Last Save"))
                                   /* Translators: %s is a file's name. */
                                   : g_strdup_printf (_ ("Changes Since “%s”"), name);
  self->follows_saves = load->is_last_save;
  update (self);
}

static const char *
get_saved_path (TactusComparison *self)
{
  return tactus_document_get_path (tactus_session_get_document (self->session));
}

/* A `path` of NULL loads the song as it was last saved. */
static void
start_loading (TactusComparison *self, const char *path)
{
  static const TactusJobKind kind = { load_file, on_loaded, load_free };
  Load *load = g_new0 (Load, 1);

  load->is_last_save = path == NULL;
  load->path = g_strdup (path != NULL ? path : get_saved_path (self));
  tactus_job_start (&self->load_job, &kind, load, self);
}

static void
begin (TactusComparison *self, const char *path)
{
  start_loading (self, path);
  tactus_window_show_page (tactus_window_for_session (self->session), "checks");
}

static void
on_file_changed (TactusComparison *self, TactusFileChange change)
{
  if (self->follows_saves && change != TACTUS_FILE_UNREADABLE)
    start_loading (self, NULL);
}

const TactusDiff *
tactus_comparison_get_diff (TactusComparison *self)
{
  return self->result != NULL ? self->result->diff : NULL;
}

const char *
tactus_comparison_get_title (TactusComparison *self)
{
  return self->title;
}

/* Returns NULL with no comparison, and also just after another difficulty was shown. */
static const TactusHighlights *
get_highlights (TactusComparison *self)
{
  if (self->result == NULL
      || self->result->chart_id != tactus_session_get_chart (self->session)->id)
    return NULL;
  return self->result->highlights;
}

guint
tactus_comparison_count (TactusComparison *self, TactusChangeKind kind)
{
  return get_highlights (self) != NULL ? get_highlights (self)->of_kind[kind]->len : 0;
}

/* The old note is a ghost and the new one is ringed. A sign tells the kinds apart without colour.
 */
static void
paint_change (GtkSnapshot *snapshot, const TactusGeometry *geometry,
              const TactusHighlight *highlight, const GdkRGBA *color)
{
  const TactusChange *change = highlight->item;
  const TactusNote *note = change->new_note ? change->new_note : change->old_note;
  TactusPalette palette = tactus_palette_get ();
  TactusNoteStyle ghost = { &palette, color, NULL, 0.35 };
  double left = tactus_geometry_get_x (geometry, note->lane),
         width = note->width * geometry->lane_width;

  if (change->is_event)
    {
      int track = geometry->event_lanes != NULL
                      ? tactus_event_lanes_find (geometry->event_lanes, tactus_note_get_tag (note))
                      : -1;

      if (track < 0)
        return;
      width = geometry->event_lane_width;
      left = geometry->events_x + track * width;
    }

  double x = left + width / 2, y = tactus_geometry_get_ticks_y (geometry, note->ticks);
  double half = TACTUS_NOTE_HEIGHT / 2.0 + 3;

  if (change->old_note != NULL && !change->is_event)
    tactus_paint_note (snapshot, geometry, change->old_note, &ghost);
  tactus_paint_outline (snapshot, color, left, y - half, width, 2 * half, 7, 2);
  tactus_paint_rounded (snapshot, &palette.background, x - 8, y - 8, 16, 16, 8);
  if (change->kind == TACTUS_CHANGE_CHANGED)
    tactus_paint_rounded (snapshot, color, x - 3.5, y - 3.5, 7, 7, 3.5);
  else
    tactus_paint_rect (snapshot, color, x - 5, y - 1, 10, 2);
  if (change->kind == TACTUS_CHANGE_ADDED)
    tactus_paint_rect (snapshot, color, x - 1, y - 5, 2, 10);
}

static void
draw_timeline (TactusComparison *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  if (get_highlights (self) == NULL)
    return;

  TactusPalette palette = tactus_palette_get ();
  const GdkRGBA colors[] = { palette.success, palette.error, palette.warning };

  tactus_highlights_draw (get_highlights (self), snapshot, geometry, colors, paint_change);
}

static void
draw_overview (TactusComparison *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  if (get_highlights (self) == NULL)
    return;

  TactusPalette palette = tactus_palette_get ();
  const GdkRGBA colors[] = { palette.success, palette.error, palette.warning };

  tactus_highlights_draw_overview (get_highlights (self), snapshot, geometry, colors, 0);
}

static void
on_file_chosen (const char *path, gpointer owner)
{
  begin (owner, path);
}

static void
choose_file (gpointer owner, int value)
{
  TactusComparison *self = owner;
  TactusFileRequest request = {
    .title = _ ("Compare with File"),
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .folder = tactus_document_get_folder (tactus_session_get_document (self->session)),
  };

  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (self->session)), &request,
                      on_file_chosen, self, NULL);
}

static void
open_saved (gpointer owner, int value)
{
  begin (owner, NULL);
}

static gboolean
has_saved (gpointer owner, int value)
{
  return get_saved_path (owner) != NULL;
}

static void
step (gpointer owner, int direction)
{
  TactusComparison *self = owner;
  const TactusChange *change =
      tactus_highlights_step (get_highlights (self),
                              tactus_session_get_playhead_ticks (self->session), direction)
          ->item;

  tactus_highlights_go_to (self->session, change->ticks,
                           change->is_event ? NULL : change->new_note);
}

static gboolean
can_step (gpointer owner, int direction)
{
  return get_highlights (owner) != NULL
         && tactus_highlights_step (get_highlights (owner), 0, direction) != NULL;
}

static void
end (gpointer owner, int value)
{
  stop (owner);
  announce (owner);
}

static gboolean
is_comparing (gpointer owner, int value)
{
  return TACTUS_COMPARISON (owner)->other != NULL;
}

const TactusCommand tactus_comparison_commands[] = {
  { "compare-with-saved", N_ ("Compare with Last Save"), TACTUS_MENU_REVIEW, 1, NULL, open_saved,
    has_saved },
  { "compare-with-file", N_ ("Compare with File…"), TACTUS_MENU_REVIEW, 1, NULL, choose_file },
  { "next-change", N_ ("Next Change"), TACTUS_MENU_REVIEW, 1, "F7", step, can_step, .value = 1 },
  { "previous-change", N_ ("Previous Change"), TACTUS_MENU_REVIEW, 1, "<Shift>F7", step, can_step,
    .value = -1 },
  { "stop-comparing", N_ ("Stop Comparing"), TACTUS_MENU_REVIEW, 1, NULL, end, is_comparing },
  { NULL },
};

static void
tactus_comparison_finalize (GObject *object)
{
  stop (TACTUS_COMPARISON (object));
  G_OBJECT_CLASS (tactus_comparison_parent_class)->finalize (object);
}

static void
tactus_comparison_class_init (TactusComparisonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_comparison_finalize;
  g_signal_new ("changed", TACTUS_TYPE_COMPARISON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
tactus_comparison_init (TactusComparison *self)
{
}

TactusComparison *
tactus_comparison_new (TactusSession *session)
{
  TactusComparison *self = g_object_new (TACTUS_TYPE_COMPARISON, NULL);
  const GConnectFlags swapped = G_CONNECT_SWAPPED;

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update), self, swapped);
  g_signal_connect_object (tactus_window_for_session (session), "draw-over-notes",
                           G_CALLBACK (draw_timeline), self, swapped);
  g_signal_connect_object (tactus_window_for_session (session), "draw-overview",
                           G_CALLBACK (draw_overview), self, swapped);
  g_signal_connect_object (session, "closing", G_CALLBACK (stop), self, swapped);
  g_signal_connect_object (tactus_session_get_document (session), "file-changed",
                           G_CALLBACK (on_file_changed), self, swapped);
  return self;
}
