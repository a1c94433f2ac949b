/* SPDX-License-Identifier: MIT */

/* A level's time, its input, and the frame that it hands to the game. */

#include "level-private.h"

#include <math.h>

static bool
is_time (int64_t time_us)
{
  return time_us >= -TACTUS_MAX_TIME_US && time_us <= TACTUS_MAX_TIME_US;
}

/* Sets the frame's time from the clock. */
static TactusStatus
read_clock (TactusLevel *level, int64_t now_us, int64_t audio_us)
{
  TactusFrame *frame = &level->frame;
  bool has_audio = audio_us != TACTUS_NO_AUDIO;

  if (!is_time (now_us) || (has_audio && !is_time (audio_us)))
    return TACTUS_STATUS_BAD_ARGUMENT;

  /* The clock may be waiting for the audio that has just gone, so it is started afresh. */
  if (level->is_clock_running && level->had_audio && !has_audio)
    tactus_clock_start (level->clock, tactus_clock_read (level->clock, now_us), level->run.rate,
                        now_us);
  if (!level->is_clock_running)
    tactus_clock_start (level->clock, frame->time_us, level->run.rate, now_us);
  if (has_audio)
    tactus_clock_report (level->clock, audio_us - level->chart.audio_shift_us, now_us);
  level->is_clock_running = level->has_played = true;
  level->had_audio = has_audio;

  frame->time_us = tactus_clock_read (level->clock, now_us);
  frame->audio_us = frame->time_us + level->chart.audio_shift_us
                    + tactus_level_to_song_us (level, level->latency_us);
  if (frame->time_us > level->run.stop_us)
    frame->time_us = level->run.stop_us;
  return TACTUS_STATUS_OK;
}

static void
play_replay (TactusLevel *level)
{
  for (; level->next_input < level->run.n_inputs; level->next_input++)
    {
      const TactusInput *input = &level->run.inputs[level->next_input];

      if (input->time_us > level->frame.time_us)
        break;
      tactus_game_replay_input (level->game, input);
    }
}

static void
show_points (TactusLevel *level, const TactusGameNote *played, const TactusLoadedNote *loaded)
{
  for (size_t i = 0; i < loaded->n_points; i++)
    {
      const TactusLoadedPoint *point = &loaded->points[i];
      TactusFramePoint shown = {
        .distance = tactus_game_get_group_distance (level->game, loaded->group, point->time_us),
        .lane = i > 0 && played->n_path > 0 ? played->path[i - 1].lane : played->lane,
        .width = point->width,
        .ease = point->ease,
        .is_judged = point->is_judged,
        .is_attached = point->is_attached,
      };

      tactus_buffer_append (&level->frame_points, &shown, sizeof shown);
    }
}

static void
show_note (const TactusGameNote *played, TactusGameNoteState state, void *user_data)
{
  TactusLevel *level = user_data;
  const TactusLoadedNote *loaded = tactus_level_find_note (level, played->id);
  double distance = tactus_game_get_group_distance (level->game, loaded->group, played->time_us);
  TactusFrameNote shown = {
    distance,          distance, played->lane,          played->width,
    played->direction, state,    .note = &loaded->note,
  };

  if (loaded->n_points > 1)
    {
      shown.end_distance =
          tactus_game_get_group_distance (level->game, loaded->group, played->end_us);
      shown.first_point = (uint32_t)TACTUS_BUFFER_LENGTH (&level->frame_points, TactusFramePoint);
      shown.n_points = (uint32_t)loaded->n_points;
      show_points (level, played, loaded);
    }
  tactus_buffer_append (&level->frame_notes, &shown, sizeof shown);
}

static void
swap_queue (TactusLevelQueue *queue)
{
  TactusBuffer shown = queue->pending;

  queue->pending = queue->shown;
  queue->pending.size = 0;
  queue->shown = shown;
}

static void
show_judgements (TactusLevel *level)
{
  const TactusRules *rules = tactus_game_get_rules (level->game);
  TactusBuffer *shown = &level->judgements.shown;

  swap_queue (&level->judgements);
  level->frame.n_judgements = TACTUS_BUFFER_LENGTH (shown, TactusFrameJudgement);
  level->frame.judgements = TACTUS_BUFFER_ITEMS (shown, TactusFrameJudgement);
  for (size_t i = 0; i < level->frame.n_judgements; i++)
    {
      TactusFrameJudgement *judgement = &TACTUS_BUFFER_ITEMS (shown, TactusFrameJudgement)[i];

      judgement->name = judgement->part == TACTUS_JUDGED_MINE ? "mine"
                        : judgement->grade == TACTUS_GRADE_MISS
                            ? "miss"
                            : rules->grades[judgement->grade].name;
    }
}

/* Returns false if memory ran out. */
static bool
fill_frame (TactusLevel *level)
{
  TactusFrame *frame = &level->frame;
  const TactusTracker *tracker = tactus_game_get_tracker (level->game);

  level->frame_notes.size = level->frame_points.size = 0;
  tactus_game_visit_notes (level->game, show_note, level);
  frame->notes = TACTUS_BUFFER_ITEMS (&level->frame_notes, TactusFrameNote);
  frame->n_notes = TACTUS_BUFFER_LENGTH (&level->frame_notes, TactusFrameNote);
  frame->points = TACTUS_BUFFER_ITEMS (&level->frame_points, TactusFramePoint);
  frame->n_points = TACTUS_BUFFER_LENGTH (&level->frame_points, TactusFramePoint);

  show_judgements (level);
  swap_queue (&level->events);
  frame->events = TACTUS_BUFFER_ITEMS (&level->events.shown, TactusFrameEvent);
  frame->n_events = TACTUS_BUFFER_LENGTH (&level->events.shown, TactusFrameEvent);

  tactus_tempo_map_describe_frame (&level->chart.tempo_map, frame);
  frame->score.size = sizeof frame->score;
  tactus_game_get_score (level->game, &frame->score);
  frame->is_over = tactus_game_is_over (level->game) || frame->time_us == level->run.stop_us;
  frame->lanes_down = 0;
  for (int32_t lane = 0; lane < level->info.lanes; lane++)
    frame->lanes_down |= (uint32_t)tactus_tracker_is_down (tracker, lane) << lane;
  return !level->frame_notes.has_failed && !level->frame_points.has_failed
         && !level->judgements.shown.has_failed && !level->events.shown.has_failed;
}

const TactusFrame *
tactus_level_update (TactusLevel *level, int64_t now_us, int64_t audio_us)
{
  if (level == NULL || read_clock (level, now_us, audio_us) != TACTUS_STATUS_OK)
    return NULL;
  play_replay (level);
  if (level->bot != NULL)
    tactus_bot_advance (level->bot, level->frame.time_us);
  if (tactus_game_advance (level->game, level->frame.time_us) != TACTUS_STATUS_OK)
    return NULL;
  return fill_frame (level) ? &level->frame : NULL;
}

static bool
takes_input (const TactusLevel *level)
{
  return !level->plays_replay && !level->autoplays;
}

static TactusStatus
play_input (TactusLevel *level, TactusInput input, int64_t moment_us)
{
  if (level == NULL || !is_time (moment_us))
    return TACTUS_STATUS_BAD_ARGUMENT;
  input.size = sizeof input;
  input.time_us = tactus_clock_convert (level->clock, moment_us);
  return takes_input (level) ? tactus_game_input (level->game, &input) : TACTUS_STATUS_OK;
}

TactusStatus
tactus_level_press (TactusLevel *level, int32_t lane, int64_t moment_us)
{
  return play_input (level, (TactusInput){ .type = TACTUS_INPUT_PRESS, .lane = lane }, moment_us);
}

TactusStatus
tactus_level_release (TactusLevel *level, int32_t lane, int64_t moment_us)
{
  return play_input (level, (TactusInput){ .type = TACTUS_INPUT_RELEASE, .lane = lane }, moment_us);
}

TactusStatus
tactus_level_touch (TactusLevel *level, TactusInputType type, int32_t finger, double x, double y,
                    int64_t moment_us)
{
  TactusInput input = { .type = type, .finger = finger };
  bool is_in_range = fabs (x) <= TACTUS_RUN_FILE_MAX_PLACE && fabs (y) <= TACTUS_RUN_FILE_MAX_PLACE;

  if (type < TACTUS_INPUT_DOWN || (type != TACTUS_INPUT_UP && !is_in_range))
    return TACTUS_STATUS_BAD_ARGUMENT;
  input.x = tactus_run_file_round (x);
  input.y = tactus_run_file_round (y);
  return play_input (level, input, moment_us);
}

TactusStatus
tactus_level_release_all (TactusLevel *level, int64_t moment_us)
{
  if (level == NULL || !is_time (moment_us))
    return TACTUS_STATUS_BAD_ARGUMENT;
  if (!takes_input (level))
    return TACTUS_STATUS_OK;
  return tactus_tracker_release_all (tactus_game_get_tracker (level->game),
                                     tactus_clock_convert (level->clock, moment_us));
}

TactusStatus
tactus_level_pause (TactusLevel *level)
{
  if (level == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  level->is_clock_running = false;
  return tactus_clock_seek (level->clock, level->frame.time_us, level->run.rate);
}

/* Plays the notes from `start_us` on, with the clock at `time_us`. */
static TactusStatus
play_from (TactusLevel *level, int64_t start_us, int64_t time_us)
{
  const TactusRunFile *run = &level->run;

  /* Seeking past every note first means that lifting the keys and fingers judges nothing. They are
   * lifted because a replay of the new run starts with nothing down. */
  tactus_game_seek (level->game, TACTUS_MAX_TIME_US);
  tactus_bot_free (level->bot);
  level->bot = NULL;
  tactus_tracker_release_all (tactus_game_get_tracker (level->game), time_us);

  TactusStatus status = tactus_level_forget_judged (level);

  tactus_game_seek_range (level->game, start_us, run->end_us > start_us ? run->end_us : start_us);
  level->sought_us = start_us;
  level->has_played = false;
  level->played_inputs.size = 0;
  level->frame.time_us = time_us;
  tactus_level_pause (level);
  if (status == TACTUS_STATUS_OK && level->autoplays)
    status = tactus_bot_new (level->game, NULL, &level->bot);
  return status;
}

TactusStatus
tactus_level_seek (TactusLevel *level, int64_t time_us)
{
  if (level == NULL || !is_time (time_us))
    return TACTUS_STATUS_BAD_ARGUMENT;

  const TactusRunFile *run = &level->run;

  level->next_input = 0;
  while (level->next_input < run->n_inputs && run->inputs[level->next_input].time_us < time_us)
    level->next_input++;
  return play_from (level, time_us > run->start_us ? time_us : run->start_us, time_us);
}

TactusStatus
tactus_level_restart (TactusLevel *level)
{
  if (level == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  level->next_input = 0;
  level->judgements.pending.size = 0;
  tactus_game_reset_score (level->game);
  return play_from (level, level->run.start_us, level->info.start_us);
}
