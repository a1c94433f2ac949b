/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/checker.h"

#include "audio/decode.h"
#include "document/job.h"
#include "model/level-estimate.h"
#include "ui/review/highlights.h"
#include "ui/widgets/paint-note.h"
#include "ui/widgets/window.h"

#include <glib/gi18n.h>
#include <math.h>

/* Edits that come faster than this, as from a held key, are checked together. */
#define DELAY_MS 80

/* One run of the checks: copies of what it needs, and then what it found. */
typedef struct
{
  TactusSong *song;
  guint chart_id;
  TactusCheckFacts facts;
  char *audio_error, *audio_sha256, *jacket_path;
  char *unprobed_path; /* The audio, if it is not yet known whether it is an MP3. */
  TactusOnsets *onsets;

  TactusReport *report;
  TactusHighlights *highlights;
  double level;
} Run;

struct _TactusChecker
{
  GObject parent_instance;

  TactusSession *session;
  GCancellable *job;
  guint timeout;
  Run latest;
  gboolean is_probed; /* `latest` knows whether the audio is an MP3. */
};

G_DEFINE_FINAL_TYPE (TactusChecker, tactus_checker, G_TYPE_OBJECT)

static void
run_clear (Run *run)
{
  g_clear_pointer (&run->highlights, tactus_highlights_free);
  g_clear_pointer (&run->report, tactus_report_unref);
  g_clear_pointer (&run->song, tactus_song_unref);
  g_clear_pointer (&run->onsets, tactus_onsets_unref);
  g_free (run->audio_error);
  g_free (run->audio_sha256);
  g_free (run->jacket_path);
  g_free (run->unprobed_path);
}

static void
run_free (gpointer run)
{
  run_clear (run);
  g_free (run);
}

static void
run_checks (gpointer data, GCancellable *cancellable)
{
  Run *run = data;
  const TactusChart *chart = tactus_song_find_chart (run->song, run->chart_id, NULL);

  if (run->unprobed_path != NULL)
    {
      g_autoptr (TactusAudioInfo) info = tactus_audio_probe (run->unprobed_path, NULL);

      run->facts.audio_is_mp3 = info != NULL && info->is_mp3;
    }
  run->facts.jacket_is_missing =
      run->jacket_path != NULL && !g_file_test (run->jacket_path, G_FILE_TEST_IS_REGULAR);
  run->report = tactus_report_new (run->song, &run->facts, cancellable);
  if (run->report == NULL)
    return;
  run->level = tactus_level_estimate (chart, tactus_song_get_timing (run->song, chart));
  run->highlights = tactus_highlights_new ();
  for (guint i = 0; i < run->report->problems->len; i++)
    {
      const TactusProblem *problem = tactus_report_get_problem (run->report, i);

      if (problem->chart == chart && problem->has_place)
        tactus_highlights_add (run->highlights, problem->check->severity, problem->ticks,
                               problem->end_ticks, problem);
    }
  tactus_highlights_sort (run->highlights);
}

static gboolean
has_highlights (TactusChecker *self)
{
  return self->latest.highlights != NULL
         && self->latest.chart_id == tactus_session_get_chart (self->session)->id
         && tactus_highlights_step (self->latest.highlights, 0, 1) != NULL;
}

static void
on_checked (gpointer owner, gpointer data)
{
  TactusChecker *self = owner;
  gboolean had_highlights = has_highlights (self);
  Run earlier = self->latest;

  /* The two runs swap places, so that the job frees the earlier one. */
  self->latest = *(Run *)data;
  *(Run *)data = earlier;
  self->is_probed = self->latest.facts.audio_duration_s > 0;
  if (had_highlights || has_highlights (self))
    tactus_session_queue_draw (self->session);
  g_object_set (self->session, "estimated-level", (int)round (tactus_checker_get_level (self)),
                NULL);
  tactus_window_refresh_commands (tactus_window_for_session (self->session));
  g_signal_emit_by_name (self, "changed");
}

static void
start_run (gpointer data)
{
  static const TactusJobKind kind = { run_checks, on_checked, run_free };
  TactusChecker *self = data;
  TactusDocument *document = tactus_session_get_document (self->session);
  const GError *error = tactus_document_get_audio_error (document);
  TactusOnsets *onsets = tactus_session_get_onsets (self->session);
  TactusPcm *pcm = tactus_document_get_pcm (document);
  Run *run = g_new0 (Run, 1);

  self->timeout = 0;
  run->song = tactus_song_ref (tactus_session_get_song (self->session));
  run->chart_id = tactus_session_get_chart (self->session)->id;
  run->jacket_path = tactus_document_resolve_path (document, run->song->jacket);
  run->facts.audio_error = run->audio_error = error ? g_strdup (error->message) : NULL;
  run->facts.audio_sha256 = run->audio_sha256 =
      g_strdup (tactus_document_get_audio_sha256 (document));
  run->facts.onsets = run->onsets = onsets ? tactus_onsets_ref (onsets) : NULL;
  if (pcm != NULL)
    {
      run->facts.audio_duration_s = tactus_us_to_s (tactus_pcm_get_duration_us (pcm));
      run->facts.audio_is_mp3 = self->latest.facts.audio_is_mp3;
      if (!self->is_probed)
        run->unprobed_path = tactus_document_resolve_path (document, run->song->audio);
    }
  tactus_job_start (&self->job, &kind, run, self);
}

static void
schedule_run (TactusChecker *self)
{
  if (self->timeout == 0 && tactus_window_for_session (self->session) != NULL)
    self->timeout = g_timeout_add_once (DELAY_MS, start_run, self);
}

static void
on_audio_changed (TactusChecker *self)
{
  tactus_job_stop (&self->job);
  self->is_probed = FALSE;
  schedule_run (self);
}

static void
stop (TactusChecker *self)
{
  g_clear_handle_id (&self->timeout, g_source_remove);
  tactus_job_stop (&self->job);
}

static void
paint_problem (GtkSnapshot *snapshot, const TactusGeometry *geometry,
               const TactusHighlight *highlight, const GdkRGBA *color)
{
  const TactusNote *note = ((const TactusProblem *)highlight->item)->note;
  double y = MIN (tactus_geometry_get_ticks_y (geometry, highlight->ticks), geometry->height + 20);
  double top = MAX (tactus_geometry_get_ticks_y (geometry, highlight->end_ticks), -20);
  double half = TACTUS_NOTE_HEIGHT / 2.0 + 3;
  GdkRGBA tint = tactus_fade (color, 0.1);

  tactus_paint_rounded (snapshot, color, geometry->lanes_x - 7, top - half, 4, y - top + 2 * half,
                        2);
  if (note != NULL)
    tactus_paint_outline (snapshot, color, tactus_geometry_get_x (geometry, note->lane), y - half,
                          note->width * geometry->lane_width, 2 * half, 7, 2);
  else
    tactus_paint_rect (snapshot, &tint, geometry->lanes_x, top,
                       geometry->n_lanes * geometry->lane_width, y - top);
}

static void
draw_timeline (TactusChecker *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  if (!has_highlights (self))
    return;

  TactusPalette palette = tactus_palette_get ();
  const GdkRGBA colors[] = { palette.error, palette.warning, palette.dim_text };

  tactus_highlights_draw (self->latest.highlights, snapshot, geometry, colors, paint_problem);
}

static void
draw_overview (TactusChecker *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  if (!has_highlights (self))
    return;

  TactusPalette palette = tactus_palette_get ();
  const GdkRGBA colors[] = { palette.error, palette.warning, palette.dim_text };

  tactus_highlights_draw_overview (self->latest.highlights, snapshot, geometry, colors, 2.0 / 3);
}

TactusReport *
tactus_checker_get_report (TactusChecker *self)
{
  return self->latest.report;
}

gboolean
tactus_checker_is_current (TactusChecker *self)
{
  return self->latest.report != NULL && self->timeout == 0 && self->job == NULL;
}

double
tactus_checker_get_level (TactusChecker *self)
{
  return self->latest.chart_id == tactus_session_get_chart (self->session)->id ? self->latest.level
                                                                               : 0;
}

void
tactus_checker_go_to (TactusChecker *self, const TactusProblem *problem)
{
  if (problem->chart != NULL
      && tactus_song_find_chart (tactus_session_get_song (self->session), problem->chart->id, NULL))
    tactus_session_show_chart (self->session, problem->chart->id);
  if (problem->has_place)
    tactus_highlights_go_to (self->session, problem->ticks, problem->note);
  else
    tactus_window_show_page (tactus_window_for_session (self->session),
                             problem->check == &tactus_check_offset ? "timing" : "song");
}

void
tactus_checker_fix (TactusChecker *self, const TactusProblem *problems, guint n_problems)
{
  g_autoptr (TactusSong) song =
      tactus_problems_fix (tactus_session_get_song (self->session), problems, n_problems);

  tactus_session_commit (self->session, _ (problems->check->fix_label), song, NULL);
}

static void
step (gpointer owner, int direction)
{
  TactusChecker *self = owner;
  const TactusProblem *problem =
      tactus_highlights_step (self->latest.highlights,
                              tactus_session_get_playhead_ticks (self->session), direction)
          ->item;
  g_autofree char *message = tactus_problem_dup_message (problem);

  tactus_checker_go_to (self, problem);
  tactus_session_show_message (self->session, message);
}

static gboolean
can_step (gpointer owner, int direction)
{
  return has_highlights (owner);
}

const TactusCommand tactus_checker_commands[] = {
  { "next-problem", N_ ("Next Problem"), TACTUS_MENU_REVIEW, 0, "F8", step, can_step, .value = 1 },
  { "previous-problem", N_ ("Previous Problem"), TACTUS_MENU_REVIEW, 0, "<Shift>F8", step, can_step,
    .value = -1 },

  { NULL },
};

static void
tactus_checker_finalize (GObject *object)
{
  TactusChecker *self = TACTUS_CHECKER (object);

  stop (self);
  run_clear (&self->latest);
  G_OBJECT_CLASS (tactus_checker_parent_class)->finalize (object);
}

static void
tactus_checker_class_init (TactusCheckerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_checker_finalize;
  g_signal_new ("changed", TACTUS_TYPE_CHECKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
tactus_checker_init (TactusChecker *self)
{
}

TactusChecker *
tactus_checker_new (TactusSession *session)
{
  TactusChecker *self = g_object_new (TACTUS_TYPE_CHECKER, NULL);
  TactusDocument *document = tactus_session_get_document (session);
  const GConnectFlags swapped = G_CONNECT_SWAPPED;

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (schedule_run), self, swapped);
  g_signal_connect_object (session, "notify::onsets", G_CALLBACK (schedule_run), self, swapped);
  g_signal_connect_object (tactus_window_for_session (session), "draw-over-notes",
                           G_CALLBACK (draw_timeline), self, swapped);
  g_signal_connect_object (tactus_window_for_session (session), "draw-overview",
                           G_CALLBACK (draw_overview), self, swapped);
  g_signal_connect_object (session, "closing", G_CALLBACK (stop), self, swapped);
  g_signal_connect_object (document, "audio-changed", G_CALLBACK (on_audio_changed), self, swapped);
  g_signal_connect_object (document, "notify::audio-differs", G_CALLBACK (schedule_run), self,
                           swapped);
  schedule_run (self);
  return self;
}
