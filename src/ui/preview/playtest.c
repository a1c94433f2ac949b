/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preview/playtest.h"

#include "model/play/grades.h"
#include "model/play/rules.h"
#include "ui/widgets/playback.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/window.h"

/* Real time. An event may take this long to be handled and still be judged at its own time. */
#define GRACE_US 64000
#define TRAVEL_AT_SPEED_1_US 6000000
#define CURTAIN_US 1000000
/* Mines lose their marks this far ahead, which is before any input can set them off again. */
#define MINE_SWEEP_US 600000

struct _TactusPlaytest
{
  GObject parent_instance;

  TactusSession *session;
  TactusPlayback *playback;
  GSettings *settings, *playback_settings;
  gboolean is_watched;

  TactusRun *run;
  guint pass; /* The playback's, when the current pass began. */
  TactusFeedback feedback;

  gint64 origin_us; /* Where the playhead was when the playtest began. */
  gboolean from_top;
  gboolean is_starting;
  gint64 start_us;
  guint32 seed;
  gint64 busy_us;  /* When notes were last left to play. */
  gint64 swept_us; /* Mines before this have lost their old marks. */

  GHashTable *marks_by_chart;
  TactusMarks *marks;
  TactusHitErrors hit_errors;
  TactusTiming *spread_timing;
  TactusPlaytestResult result;
  GStringChunk *labels;
};

G_DEFINE_FINAL_TYPE (TactusPlaytest, tactus_playtest, G_TYPE_OBJECT)

enum
{
  MOVED,
  MEASURED,
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
announce_change (TactusPlaytest *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
  if (tactus_window_for_session (self->session) != NULL)
    tactus_window_refresh_commands (tactus_window_for_session (self->session));
}

static gboolean
is_human (TactusPlaytest *self)
{
  return self->run != NULL && tactus_run_get_plan (self->run)->player == TACTUS_RUN_HUMAN;
}

static void
on_judged (const TactusNote *note, const TactusJudgement *judgement, const TactusRules *rules,
           gpointer user_data)
{
  TactusPlaytest *self = user_data;

  tactus_feedback_add (&self->feedback, judgement, rules);
  if (!is_human (self))
    return;
  tactus_marks_add (self->marks, note, judgement, rules);
  tactus_hit_errors_add (&self->hit_errors, judgement, tactus_run_get_plan (self->run)->rate);
  g_signal_emit (self, signals[MEASURED], 0);
  /* The timeline is drawn on every frame anyway; this is for the overview's bad spots. */
  if (tactus_grade_get_worth (rules, judgement->grade) < 1)
    tactus_session_queue_draw (self->session);
}

static TactusRunPlan
make_plan (TactusPlaytest *self, gint64 start_us)
{
  const TactusSessionModes *modes = tactus_session_get_modes (self->session);
  TactusRunPlan plan = {
    .mirror = g_settings_get_boolean (self->settings, "mirror"),
    .seed = self->seed,
    .rate = tactus_playback_get_speed (self->playback),
    .start_us = start_us,
  };

  if (!modes->playing)
    return plan;
  plan.player = modes->playtesting ? TACTUS_RUN_HUMAN : TACTUS_RUN_BOT;
  if (modes->playtesting)
    plan.grace_us = GRACE_US + MAX (tactus_playback_get_input_latency_us (self->playback), 0);
  if (tactus_playback_get_loop_us (self->playback, &plan.loop_start_us, &plan.loop_end_us))
    plan.period_us = tactus_playback_get_loop_period_us (self->playback);
  return plan;
}

/* Gives the run the chart that the session shows, which may be an edit that is only being tried
 * out. Returns FALSE where the run must begin again. */
static gboolean
give_chart_to_run (TactusPlaytest *self)
{
  TactusTarget shown = tactus_session_get_shown_target (self->session);

  return tactus_run_set_chart (self->run, shown.song, tactus_target_get_chart (&shown));
}

static void
update_travel (TactusPlaytest *self)
{
  double speed = g_settings_get_double (self->settings, "scroll-speed");

  tactus_run_set_travel_us (self->run, (gint64)(TRAVEL_AT_SPEED_1_US / speed));
}

static void
advance (TactusPlaytest *self)
{
  tactus_run_advance (self->run, tactus_playback_get_time_us (self->playback));
  g_signal_emit (self, signals[MOVED], 0);
}

/* Begins the run anew, with the notes from `start_us` or from now, whichever is later. */
static void
begin (TactusPlaytest *self, gint64 start_us)
{
  gint64 now_us = tactus_playback_get_time_us (self->playback);
  TactusRunPlan plan = make_plan (self, MAX (start_us, now_us));

  if (tactus_window_for_session (self->session) == NULL
      || (!self->is_watched && plan.player != TACTUS_RUN_HUMAN))
    {
      g_clear_pointer (&self->run, tactus_run_free);
      return;
    }
  if (self->run == NULL)
    {
      self->run = tactus_run_new (on_judged, self);
      give_chart_to_run (self);
      update_travel (self);
    }
  tactus_run_begin (self->run, &plan);
  self->pass = tactus_playback_get_pass (self->playback);
  self->feedback = (TactusFeedback){ 0 };
  self->busy_us = self->swept_us = plan.start_us;
  advance (self);
}

static void
begin_here (TactusPlaytest *self)
{
  begin (self, G_MININT64);
}

/* A playtest that is still in its run-up keeps its start. */
static void
begin_again (TactusPlaytest *self)
{
  const TactusRunPlan *plan = is_human (self) ? tactus_run_get_plan (self->run) : NULL;

  begin (self, plan != NULL && plan->period_us == 0 ? plan->start_us : G_MININT64);
}

static void
set_result (TactusPlaytest *self, const TactusScore *score, const TactusRules *rules,
            TactusReplay *replay)
{
  g_clear_pointer (&self->result.replay, tactus_replay_free);
  g_clear_pointer (&self->result.rows, g_array_unref);
  self->result = (TactusPlaytestResult){ *score, tactus_score_dup_rows (score, rules), replay };
  for (guint i = 0; i < self->result.rows->len; i++)
    {
      TactusScoreRow *row = &g_array_index (self->result.rows, TactusScoreRow, i);
      row->label = g_string_chunk_insert_const (self->labels, row->label);
    }
}

static void
keep_result (TactusPlaytest *self)
{
  const TactusRules *rules = tactus_game_get_rules (tactus_run_get_pass (self->run, 0)->game);
  TactusScore score;
  g_autoptr (TactusReplay) replay = tactus_run_end (self->run, &score);

  if (score.total + score.mines > 0)
    set_result (self, &score, rules, g_steal_pointer (&replay));
}

static void
on_playing_changed (TactusPlaytest *self)
{
  if (tactus_session_get_modes (self->session)->playing)
    return;
  if (is_human (self))
    keep_result (self);
  begin_here (self);
  if (tactus_playtest_is_active (self))
    {
      g_object_set (self->session, "playtesting", FALSE, NULL);
      tactus_session_queue_draw (self->session);
      announce_change (self);
    }
}

static void
put_result_away (TactusPlaytest *self)
{
  if (!tactus_session_get_modes (self->session)->result_shown)
    return;
  g_object_set (self->session, "result-shown", FALSE, NULL);
  announce_change (self);
}

static gboolean
has_judged (const TactusPass *pass)
{
  TactusScore score = { sizeof score };

  tactus_game_get_score (pass->game, &score);
  return score.total > 0;
}

static void
finish (TactusPlaytest *self)
{
  if (!is_human (self))
    return;

  gboolean has_result = has_judged (tactus_run_get_pass (self->run, 0));
  tactus_playback_pause (self->playback);
  tactus_session_seek (self->session, tactus_us_to_s (self->origin_us));
  g_object_set (self->session, "result-shown", has_result, NULL);
  announce_change (self);
}

static void
follow_human (TactusPlaytest *self)
{
  const TactusRunPlan *plan = tactus_run_get_plan (self->run);
  const TactusPass *pass = tactus_run_get_pass (self->run, 0);
  gint64 sweep_us = MIN (pass->now_us + MINE_SWEEP_US, pass->end_us);

  self->swept_us = MAX (self->swept_us, pass->start_us);
  if (sweep_us > self->swept_us)
    {
      tactus_marks_clear_mines (self->marks, self->swept_us, sweep_us);
      self->swept_us = sweep_us;
    }

  if (!tactus_game_is_over (pass->game))
    self->busy_us = pass->now_us;
  else if (plan->period_us == 0 && has_judged (pass)
           && (double)(pass->now_us - self->busy_us) > CURTAIN_US * plan->rate)
    finish (self);
}

static void
on_playhead_moved (TactusPlaytest *self)
{
  if (self->run == NULL || !tactus_session_get_modes (self->session)->playing)
    {
      begin_here (self);
      return;
    }

  const TactusRunPlan *old = tactus_run_get_plan (self->run);
  TactusRunPlan plan = make_plan (self, 0);
  if (plan.rate != old->rate || plan.mirror != old->mirror || plan.period_us != old->period_us
      || plan.loop_start_us != old->loop_start_us || plan.loop_end_us != old->loop_end_us)
    begin_again (self);
  else
    advance (self);
  if (is_human (self))
    follow_human (self);
}

static gboolean
went_round (TactusPlaytest *self)
{
  const TactusRunPlan *plan = self->run != NULL ? tactus_run_get_plan (self->run) : NULL;

  if (plan == NULL || plan->period_us == 0
      || tactus_playback_get_pass (self->playback) != self->pass + 1)
    return FALSE;

  gint64 before_us = tactus_run_get_pass (self->run, 0)->now_us;
  return before_us >= plan->loop_start_us && before_us <= plan->loop_end_us;
}

static void
on_jumped (TactusPlaytest *self)
{
  put_result_away (self);
  if (self->is_starting)
    begin (self, self->start_us);
  else if (!went_round (self))
    begin_here (self);
  else
    {
      tactus_run_start_next_pass (self->run);
      self->pass++;
      self->swept_us = G_MININT64;
    }
}

static void
clear_spread (TactusPlaytest *self)
{
  self->hit_errors = (TactusHitErrors){ 0 };
  g_signal_emit (self, signals[MEASURED], 0);
  announce_change (self);
}

static void
follow_marks (TactusPlaytest *self)
{
  const TactusChart *chart = tactus_session_get_chart (self->session);

  self->marks = g_hash_table_lookup (self->marks_by_chart, GUINT_TO_POINTER (chart->id));
  if (self->marks == NULL)
    {
      self->marks = tactus_marks_new ();
      g_hash_table_insert (self->marks_by_chart, GUINT_TO_POINTER (chart->id), self->marks);
    }
  tactus_marks_set_chart (self->marks, tactus_session_get_song (self->session), chart);
}

static void
update_run (TactusPlaytest *self)
{
  if (self->run == NULL)
    return;
  /* Beginning a paused run anew also takes away the notes that a faster speed moved out of view. */
  if (!give_chart_to_run (self) || !tactus_session_get_modes (self->session)->playing)
    begin_again (self);
  g_signal_emit (self, signals[MOVED], 0);
}

static void
on_song_changed (TactusPlaytest *self)
{
  const TactusTiming *timing = tactus_session_get_timing (self->session);

  follow_marks (self);
  if (!tactus_timing_equal (timing, self->spread_timing))
    {
      tactus_timing_unref (self->spread_timing);
      self->spread_timing = tactus_timing_ref (timing);
      clear_spread (self);
    }
  put_result_away (self);
  update_run (self);
}

static void
on_settings_changed (TactusPlaytest *self)
{
  if (self->run == NULL)
    return;
  update_travel (self);
  on_playhead_moved (self);
}

static void
on_closing (TactusPlaytest *self)
{
  gpointer sources[] = { self->session, self->playback, self->settings, self->playback_settings };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    g_signal_handlers_disconnect_by_data (sources[i], self);
  g_clear_pointer (&self->run, tactus_run_free);
}

static void
tactus_playtest_finalize (GObject *object)
{
  TactusPlaytest *self = TACTUS_PLAYTEST (object);

  g_clear_pointer (&self->run, tactus_run_free);
  g_clear_pointer (&self->result.replay, tactus_replay_free);
  g_clear_pointer (&self->result.rows, g_array_unref);
  g_string_chunk_free (self->labels);
  g_hash_table_unref (self->marks_by_chart);
  tactus_timing_unref (self->spread_timing);
  g_object_unref (self->settings);
  g_object_unref (self->playback_settings);
  g_object_unref (self->playback);
  g_object_unref (self->session);
  G_OBJECT_CLASS (tactus_playtest_parent_class)->finalize (object);
}

static void
tactus_playtest_class_init (TactusPlaytestClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_playtest_finalize;
  signals[MOVED] = g_signal_new ("moved", TACTUS_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  signals[MEASURED] = g_signal_new ("measured", TACTUS_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", TACTUS_TYPE_PLAYTEST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
tactus_playtest_init (TactusPlaytest *self)
{
  self->settings = tactus_settings_new ("playtest");
  self->playback_settings = tactus_settings_new ("playback");
  self->marks_by_chart =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)tactus_marks_free);
  self->labels = g_string_chunk_new (128);
}

TactusPlaytest *
tactus_playtest_new (TactusSession *session)
{
  TactusPlaytest *self = g_object_new (TACTUS_TYPE_PLAYTEST, NULL);

  self->session = g_object_ref (session);
  self->playback = g_object_ref (tactus_window_get_playback (tactus_window_for_session (session)));
  self->spread_timing = tactus_timing_ref (tactus_session_get_timing (session));
  follow_marks (self);

  const struct
  {
    gpointer source;
    const char *signal;
    void (*handler) (TactusPlaytest *self);
  } connections[] = {
    { session, "song-changed", on_song_changed },
    { session, "trial-changed", update_run },
    { session, "playhead-moved", on_playhead_moved },
    { session, "seeked", put_result_away },
    { session, "notify::playing", on_playing_changed },
    { session, "closing", on_closing },
    { self->playback, "jumped", on_jumped },
    { self->playback, "finished", finish },
    { self->settings, "changed", on_settings_changed },
    { self->playback_settings, "changed::audio-latency-ms", clear_spread },
    { self->playback_settings, "changed::input-latency-ms", clear_spread },
  };
  for (guint i = 0; i < G_N_ELEMENTS (connections); i++)
    g_signal_connect_object (connections[i].source, connections[i].signal,
                             G_CALLBACK (connections[i].handler), self, G_CONNECT_SWAPPED);
  return self;
}

TactusSession *
tactus_playtest_get_session (TactusPlaytest *self)
{
  return self->session;
}

GSettings *
tactus_playtest_get_settings (TactusPlaytest *self)
{
  return self->settings;
}

void
tactus_playtest_set_watched (TactusPlaytest *self, gboolean is_watched)
{
  self->is_watched = is_watched;
  if (!tactus_playtest_is_active (self))
    begin_here (self);
}

gboolean
tactus_playtest_is_active (TactusPlaytest *self)
{
  return tactus_session_get_modes (self->session)->playtesting;
}

void
tactus_playtest_retry (TactusPlaytest *self)
{
  const TactusChart *chart = tactus_session_get_chart (self->session);
  double run_up_s =
      g_settings_get_double (self->settings, "run-up") * tactus_playback_get_speed (self->playback);
  g_autoptr (GError) error = NULL;
  TactusPlayRules rules;

  self->start_us = self->origin_us;
  if (tactus_playback_get_loop_us (self->playback, NULL, NULL))
    tactus_playback_get_loop_us (self->playback, &self->start_us, NULL);
  else if (self->from_top)
    {
      gint64 first_us =
          tactus_timing_get_time_us (tactus_session_get_timing (self->session),
                                     tactus_note_list_get_summary (chart->notes)->start_ticks);
      self->start_us = MIN (first_us, 0);
      run_up_s = tactus_session_get_song (self->session)->lead_in_s;
    }
  if (!tactus_play_rules_init (&rules, tactus_session_get_song (self->session)->profile, chart,
                               NULL, &error))
    tactus_session_show_message (self->session, error->message);

  self->seed = g_random_int ();
  self->is_starting = TRUE;
  g_object_set (self->session, "playtesting", TRUE, NULL);
  tactus_playback_play_from (self->playback, self->start_us - tactus_us_from_s (run_up_s));
  self->is_starting = FALSE;
  announce_change (self);
}

void
tactus_playtest_start (TactusPlaytest *self, gboolean from_top)
{
  TactusLoop loop = *tactus_playback_get_loop (self->playback);

  if (from_top && loop.is_on)
    {
      loop.is_on = FALSE;
      tactus_playback_set_loop (self->playback, &loop);
    }
  self->from_top = from_top;
  self->origin_us = from_top ? 0 : tactus_playback_get_time_us (self->playback);
  tactus_playtest_retry (self);
}

void
tactus_playtest_leave (TactusPlaytest *self)
{
  if (tactus_playtest_is_active (self))
    tactus_playback_pause (self->playback);
  put_result_away (self);
}

void
tactus_playtest_input (TactusPlaytest *self, TactusInput input, guint32 event_time_ms)
{
  int pass;

  if (!is_human (self))
    return;
  input.size = sizeof input;
  input.time_us = tactus_playback_get_event_time_us (self->playback, event_time_ms, &pass);
  tactus_run_input (self->run, &input, pass);
}

void
tactus_playtest_release_all (TactusPlaytest *self)
{
  if (is_human (self))
    tactus_run_release_all (self->run);
}

const TactusRun *
tactus_playtest_get_run (TactusPlaytest *self)
{
  return self->run;
}

const TactusFeedback *
tactus_playtest_get_feedback (TactusPlaytest *self)
{
  return &self->feedback;
}

const TactusMarks *
tactus_playtest_get_marks (TactusPlaytest *self)
{
  return self->marks;
}

const TactusHitErrors *
tactus_playtest_get_hit_errors (TactusPlaytest *self)
{
  return &self->hit_errors;
}

const TactusPlaytestResult *
tactus_playtest_get_result (TactusPlaytest *self)
{
  return &self->result;
}

void
tactus_playtest_clear_marks (TactusPlaytest *self)
{
  g_hash_table_remove (self->marks_by_chart,
                       GUINT_TO_POINTER (tactus_session_get_chart (self->session)->id));
  follow_marks (self);
  clear_spread (self);
  tactus_session_queue_draw (self->session);
}

typedef struct
{
  TactusMarks *marks;
  TactusStage *stage;
} Marking;

static void
mark_judgement (const TactusJudgement *judgement, void *user_data)
{
  const Marking *marking = user_data;

  tactus_marks_add (marking->marks, tactus_stage_get_note (marking->stage, judgement->note->id),
                    judgement, tactus_game_get_rules (tactus_stage_get_game (marking->stage)));
}

gboolean
tactus_playtest_take_replay (TactusPlaytest *self, TactusReplay *replay, GError **error)
{
  g_autoptr (TactusReplay) owned = replay;
  Marking marking;
  TactusStageOptions options = { replay->rules, replay->mirror, .seed = replay->seed,
                                 .on_judgement = mark_judgement, .user_data = &marking };
  g_autoptr (TactusStage) stage =
      tactus_stage_new (tactus_session_get_song (self->session),
                        tactus_session_get_chart (self->session), &options, error);
  TactusScore score = { sizeof score };

  if (stage == NULL)
    return FALSE;
  tactus_playback_pause (self->playback);
  put_result_away (self);
  tactus_playtest_clear_marks (self);
  marking = (Marking){ self->marks, stage };
  if (!tactus_replay_run (replay, tactus_stage_get_game (stage), NULL, 0, 0, error))
    return FALSE;
  tactus_game_get_score (tactus_stage_get_game (stage), &score);
  set_result (self, &score, tactus_game_get_rules (tactus_stage_get_game (stage)),
              g_steal_pointer (&owned));
  g_object_set (self->session, "result-shown", TRUE, NULL);
  tactus_session_queue_draw (self->session);
  announce_change (self);
  return TRUE;
}
