/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sync/timing-finder.h"

#include "analysis/sync/regrid.h"

#include "document/job.h"
#include "session/commands/command-tables.h"
#include "ui/widgets/settings.h"
#include <glib/gi18n.h>
#include <math.h>

#define PROGRESS_INTERVAL_MS 100
#define PROGRESS_STEPS 1000
/* A new pin snaps to a sound this near, and removes a pin this near. */
#define PIN_REACH_S 0.05

/* What a worker is given, and what it finds. The main thread reads only `progress` meanwhile. */
typedef struct
{
  TactusPcm *pcm;
  TactusOnsets *onsets;
  double start_s, end_s;
  GArray *pins_s, *taps_s;
  TactusTempoEstimate *estimate;
  int progress; /* atomic, of PROGRESS_STEPS */
} Job;

struct _TactusTimingFinder
{
  GObject parent_instance;

  TactusSession *session; /* NULL once it has closed. */
  TactusPcm *pcm;         /* The audio whose onsets have been, or are being, detected. */
  GCancellable *job;
  Job *running; /* The running job's data. It is only valid while `job` is not NULL. */

  guint progress_timer; /* It runs for as long as a search is waiting or under way. */
  double start_s, end_s;
  GArray *pins_s, *taps_s;
  TactusTiming *untouched; /* A new song's timing, for as long as the result may replace it. */

  TactusTempoEstimate *estimate;
  /* Two arrays of the same length. The first has each timing that the song has taken from the
   * estimate, and the second has the estimate's timing or alternative that it came from. They let
   * the panel show which one is in use after an undo. */
  GPtrArray *applied_timings, *applied_readings;
};

G_DEFINE_FINAL_TYPE (TactusTimingFinder, tactus_timing_finder, G_TYPE_OBJECT)

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->estimate, tactus_tempo_estimate_free);
  g_clear_pointer (&job->pcm, tactus_pcm_unref);
  g_clear_pointer (&job->onsets, tactus_onsets_unref);
  g_clear_pointer (&job->pins_s, g_array_unref);
  g_clear_pointer (&job->taps_s, g_array_unref);
  g_free (job);
}

static void
note_progress (double fraction, gpointer job)
{
  g_atomic_int_set (&((Job *)job)->progress, (int)(fraction * PROGRESS_STEPS));
}

static void
start_job (TactusTimingFinder *self, const TactusJobKind *kind, Job job)
{
  self->running = g_memdup2 (&job, sizeof job);
  tactus_job_start (&self->job, kind, self->running, self);
}

/* Only the job that detects the onsets is given the audio. */
static gboolean
is_finding_tempo (TactusTimingFinder *self)
{
  return self->job != NULL && self->running->pcm == NULL;
}

static void
emit_changed (TactusTimingFinder *self)
{
  g_signal_emit_by_name (self, "changed");
}

static gboolean
on_progress_timer (gpointer self)
{
  emit_changed (self);
  return G_SOURCE_CONTINUE;
}

static void
end_request (TactusTimingFinder *self)
{
  if (is_finding_tempo (self))
    tactus_job_stop (&self->job);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_pointer (&self->untouched, tactus_timing_unref);
}

static void
drop_estimate (TactusTimingFinder *self)
{
  g_ptr_array_set_size (self->applied_timings, 0);
  g_ptr_array_set_size (self->applied_readings, 0);
  g_clear_pointer (&self->estimate, tactus_tempo_estimate_free);
}

static void
find_tempo (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const TactusTempoSearch search = { job->start_s, job->end_s, job->pins_s, job->taps_s };

  job->estimate = tactus_tempo_search (job->onsets, &search, note_progress, job, cancellable, NULL);
}

static void
on_tempo_found (gpointer owner, gpointer job)
{
  TactusTimingFinder *self = owner;
  gboolean may_apply = self->untouched != NULL;

  self->estimate = g_steal_pointer (&((Job *)job)->estimate);
  end_request (self);
  if (may_apply && self->estimate->confidence >= TACTUS_CONFIDENCE_LOW)
    tactus_timing_finder_apply (self, self->estimate->timing, FALSE);
  emit_changed (self);
}

static void
start_search_if_ready (TactusTimingFinder *self)
{
  static const TactusJobKind kind = { find_tempo, on_tempo_found, job_free };
  TactusOnsets *onsets = tactus_session_get_onsets (self->session);

  if (tactus_document_get_peaks (tactus_session_get_document (self->session)) == NULL)
    end_request (self);
  else if (tactus_timing_finder_is_busy (self) && onsets != NULL)
    start_job (self, &kind,
               (Job){ NULL, tactus_onsets_ref (onsets), self->start_s, self->end_s,
                      g_array_copy (self->pins_s), g_array_copy (self->taps_s) });
  emit_changed (self);
}

static void
detect_onsets (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->onsets = tactus_onsets_detect (job->pcm, note_progress, job, cancellable, NULL);
}

static void
on_onsets_detected (gpointer owner, gpointer job)
{
  TactusTimingFinder *self = owner;

  tactus_session_set_onsets (self->session, ((Job *)job)->onsets);
  start_search_if_ready (self);
}

static void
forget_audio (TactusTimingFinder *self)
{
  tactus_job_stop (&self->job);
  drop_estimate (self);
  g_array_set_size (self->pins_s, 0);
  g_array_set_size (self->taps_s, 0);
  g_clear_pointer (&self->pcm, tactus_pcm_unref);
}

static void
on_audio_changed (TactusTimingFinder *self)
{
  static const TactusJobKind kind = { detect_onsets, on_onsets_detected, job_free };

  if (self->session == NULL)
    return;

  TactusPcm *pcm = tactus_document_get_pcm (tactus_session_get_document (self->session));

  if (pcm != NULL && pcm == self->pcm)
    return;
  forget_audio (self);
  tactus_session_set_onsets (self->session, NULL);
  if (pcm != NULL)
    {
      self->pcm = tactus_pcm_ref (pcm);
      start_job (self, &kind, (Job){ tactus_pcm_ref (pcm) });
    }
  start_search_if_ready (self);
}

static void
on_song_changed (TactusTimingFinder *self)
{
  if (self->untouched == NULL)
    return;

  /* Setting only the meter does not stop the result from being applied, because applying it keeps
   * the meter. */
  const TactusTiming *timing = tactus_session_get_timing (self->session);
  g_autoptr (TactusTiming) but_for_meter = tactus_regrid_adopt (timing, self->untouched);

  if (!tactus_timing_equal (but_for_meter, timing)
      || tactus_note_list_get_length (tactus_session_get_chart (self->session)->notes) > 0)
    g_clear_pointer (&self->untouched, tactus_timing_unref);
}

/* Records that the song's timing is now that reading, which need not be one of the estimate's. */
static void
set_applied (TactusTimingFinder *self, const TactusTiming *reading)
{
  g_ptr_array_add (self->applied_timings,
                   tactus_timing_ref (tactus_session_get_timing (self->session)));
  g_ptr_array_add (self->applied_readings, tactus_timing_ref (reading));
  emit_changed (self);
}

static const TactusTiming *
find_reading (TactusTimingFinder *self, const TactusTiming *timing)
{
  for (guint i = self->applied_timings->len; i-- > 0;)
    if (tactus_timing_equal (self->applied_timings->pdata[i], timing))
      return self->applied_readings->pdata[i];
  return NULL;
}

/* When the user halves, doubles or shifts a reading that is in use, the reading changes with the
 * song, so that the panel does not offer to take the correction back. */
static void
on_command_done (TactusTimingFinder *self, const TactusCall *call)
{
  const TactusTiming *before = find_reading (self, tactus_target_get_timing (&call->target));
  g_autoptr (TactusTiming) after =
      before != NULL ? tactus_command_regrid (call->command, before) : NULL;

  if (after != NULL)
    set_applied (self, after);
}

/* Only a tap during playback says where a beat is in the song. */
static void
on_taps_changed (TactusTimingFinder *self)
{
  TactusPlayback *playback = tactus_window_get_playback (tactus_window_for_session (self->session));
  guint n_taps = tactus_session_get_taps (self->session)->n_taps;

  if (n_taps == 0 || !tactus_session_get_modes (self->session)->playing)
    return;

  double time_s = tactus_us_to_s (tactus_playback_get_time_us (playback))
                  - tactus_us_to_s (tactus_playback_get_input_latency_us (playback))
                        * tactus_playback_get_speed (playback);

  if (n_taps == 1)
    g_array_set_size (self->taps_s, 0);
  g_array_append_val (self->taps_s, time_s);
  emit_changed (self);
}

static void
on_closing (TactusTimingFinder *self)
{
  end_request (self);
  forget_audio (self);
  self->session = NULL;
}

static void
tactus_timing_finder_finalize (GObject *object)
{
  TactusTimingFinder *self = TACTUS_TIMING_FINDER (object);

  g_ptr_array_unref (self->applied_timings);
  g_ptr_array_unref (self->applied_readings);
  g_array_unref (self->pins_s);
  g_array_unref (self->taps_s);
  G_OBJECT_CLASS (tactus_timing_finder_parent_class)->finalize (object);
}

static void
tactus_timing_finder_class_init (TactusTimingFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_timing_finder_finalize;
  g_signal_new ("changed", TACTUS_TYPE_TIMING_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
tactus_timing_finder_init (TactusTimingFinder *self)
{
  self->pins_s = g_array_new (FALSE, FALSE, sizeof (double));
  self->taps_s = g_array_new (FALSE, FALSE, sizeof (double));
  self->applied_timings = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_timing_unref);
  self->applied_readings = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_timing_unref);
}

TactusTimingFinder *
tactus_timing_finder_get (TactusSession *session)
{
  TactusTimingFinder *self = g_object_get_data (G_OBJECT (session), "finder");

  if (self != NULL)
    return self;

  self = g_object_new (TACTUS_TYPE_TIMING_FINDER, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "finder", self, g_object_unref);
  g_signal_connect_object (tactus_session_get_document (session), "audio-changed",
                           G_CALLBACK (on_audio_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (on_song_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "command-done", G_CALLBACK (on_command_done), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "taps-changed", G_CALLBACK (on_taps_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "closing", G_CALLBACK (on_closing), self, G_CONNECT_SWAPPED);
  on_audio_changed (self);
  return self;
}

void
tactus_timing_finder_start (TactusTimingFinder *self, double start_s, double end_s)
{
  end_request (self);
  drop_estimate (self);
  self->start_s = start_s;
  self->end_s = end_s;
  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_timer, self);
  start_search_if_ready (self);
}

void
tactus_timing_finder_start_for_new_song (TactusTimingFinder *self)
{
  tactus_timing_finder_start (self, 0, INFINITY);
  if (tactus_timing_finder_is_busy (self))
    self->untouched = tactus_timing_ref (tactus_session_get_timing (self->session));
}

void
tactus_timing_finder_cancel (TactusTimingFinder *self)
{
  end_request (self);
  emit_changed (self);
}

const GArray *
tactus_timing_finder_get_pins (TactusTimingFinder *self)
{
  return self->pins_s;
}

const GArray *
tactus_timing_finder_get_taps (TactusTimingFinder *self)
{
  return self->taps_s;
}

void
tactus_timing_finder_toggle_pin (TactusTimingFinder *self, double time_s)
{
  const TactusOnsets *onsets = tactus_session_get_onsets (self->session);
  const TactusOnset *onset = tactus_onsets_nearest (onsets, time_s, PIN_REACH_S);
  double pin_s = onset != NULL ? onset->time_s : time_s;
  gboolean is_inside = pin_s >= self->start_s && pin_s < self->end_s;
  guint n_pins = self->pins_s->len;

  for (guint i = n_pins; i-- > 0;)
    if (fabs (g_array_index (self->pins_s, double, i) - pin_s) <= PIN_REACH_S)
      g_array_remove_index (self->pins_s, i);
  if (self->pins_s->len == n_pins)
    g_array_append_val (self->pins_s, pin_s);
  tactus_timing_finder_start (self, is_inside ? self->start_s : 0,
                              is_inside ? self->end_s : INFINITY);
}

void
tactus_timing_finder_forget_hints (TactusTimingFinder *self)
{
  g_array_set_size (self->pins_s, 0);
  g_array_set_size (self->taps_s, 0);
  emit_changed (self);
}

void
tactus_timing_finder_listen (TactusTimingFinder *self)
{
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");
  double playhead_s = tactus_session_get_playhead_s (self->session);

  g_settings_set_boolean (settings, "metronome", TRUE);
  if (self->estimate != NULL
      && (playhead_s < self->estimate->start_s || playhead_s > self->estimate->end_s))
    tactus_session_seek (self->session, self->estimate->start_s);
  if (!tactus_session_get_modes (self->session)->playing)
    tactus_playback_play (tactus_window_get_playback (tactus_window_for_session (self->session)));
}

gboolean
tactus_timing_finder_is_busy (TactusTimingFinder *self)
{
  return self->progress_timer != 0;
}

/* Decoding, detecting the onsets and finding the tempo each count as a third of the progress. */
double
tactus_timing_finder_get_progress (TactusTimingFinder *self)
{
  if (self->job != NULL)
    return (1 + is_finding_tempo (self)
            + (double)g_atomic_int_get (&self->running->progress) / PROGRESS_STEPS)
           / 3;
  return tactus_document_get_audio_progress (tactus_session_get_document (self->session)) / 3;
}

const TactusTempoEstimate *
tactus_timing_finder_get_estimate (TactusTimingFinder *self)
{
  return self->estimate;
}

static gboolean
reaches_end (TactusTimingFinder *self)
{
  return self->estimate->end_s >= tactus_session_get_onsets (self->session)->duration_s;
}

gboolean
tactus_timing_finder_is_partial (TactusTimingFinder *self)
{
  return self->estimate != NULL && (self->estimate->start_s > 0 || !reaches_end (self));
}

/* Gives the song the timing that was found. The charter's beat 0 may not be the music's first
 * downbeat, so the beats are renumbered to keep the notes from jumping by whole bars. */
static TactusTiming *
adopt (TactusTimingFinder *self, const TactusTiming *base, const TactusTiming *reading)
{
  const TactusNoteList *notes = tactus_session_get_chart (self->session)->notes;
  g_autoptr (TactusTiming) counted = NULL;

  if (tactus_session_get_keep (self->session) == TACTUS_KEEP_BEATS
      && tactus_note_list_get_length (notes) > 0)
    counted = tactus_regrid_count_like (reading, base, tactus_note_list_get (notes, 0)->ticks);
  return tactus_regrid_adopt (base, counted ? counted : reading);
}

void
tactus_timing_finder_apply (TactusTimingFinder *self, const TactusTiming *reading,
                            gboolean only_in_stretch)
{
  TactusTarget target = tactus_session_get_target (self->session);
  const TactusTiming *base = tactus_target_get_timing (&target);
  g_autoptr (TactusTiming) timing =
      only_in_stretch ? tactus_regrid_splice (base, reading, self->estimate->start_s,
                                              reaches_end (self) ? INFINITY : self->estimate->end_s)
                      : adopt (self, base, reading);

  if (timing == NULL)
    {
      tactus_session_show_message (self->session, _ ("That timing does not fit this song"));
      return;
    }

  /* A stretch may gain or lose beats, which must not move the notes after it. */
  g_autoptr (TactusOutcome) outcome = tactus_command_set_timing (
      &target, timing,
      only_in_stretch ? TACTUS_KEEP_TIMES : tactus_session_get_keep (self->session));

  const char *sha256 =
      tactus_document_get_audio_sha256 (tactus_session_get_document (self->session));

  /* From here on, this is the file that the song was timed to. */
  if (outcome->song != NULL && sha256 != NULL)
    tactus_song_set_text (&outcome->song->audio_sha256, sha256);
  tactus_session_apply (self->session, _ ("Find Timing"), outcome);
  if (outcome->song != NULL)
    set_applied (self, reading);
  else
    emit_changed (self);
}

const TactusTiming *
tactus_timing_finder_get_applied (TactusTimingFinder *self)
{
  return find_reading (self, tactus_session_get_timing (self->session));
}
