/* SPDX-License-Identifier: MIT */

/* Making a level, reloading it, and its settings. */

#include "level-private.h"

#include <math.h>
#include <stdlib.h>

#define DEFAULT_TRAVEL_US 1000000
#define MIN_TRAVEL_US 1000
#define MAX_TRAVEL_US INT64_C (3600000000)
#define MAX_BEATS 1e12

static bool
is_travel_time (int64_t travel_us)
{
  return travel_us >= MIN_TRAVEL_US && travel_us <= MAX_TRAVEL_US;
}

static TactusStatus
refuse (TactusLoadError *error, const char *message)
{
  return tactus_load_error_set (error, TACTUS_STATUS_BAD_ARGUMENT, "%s", message);
}

static TactusStatus
explain_no_memory (TactusStatus status, TactusLoadError *error)
{
  if (status != TACTUS_STATUS_NO_MEMORY)
    return status;
  return tactus_load_error_set (error, status, "There is not enough memory");
}

static TactusStatus
take_options (TactusLevel *level, const TactusLevelOptions *options, TactusLoadError *error)
{
  TactusRunFile *run = &level->run;
  TactusStatus status = tactus_clock_new (&level->clock);

  if (status != TACTUS_STATUS_OK)
    return status;
  *run = TACTUS_RUN_FILE_EMPTY;
  run->rate = options->rate != 0 ? tactus_run_file_round (options->rate) : 1;
  run->seed = options->seed;
  run->mirror = options->mirror;
  level->travel_us = options->travel_us != 0 ? options->travel_us : DEFAULT_TRAVEL_US;
  level->plays_replay = options->replay != NULL;
  level->autoplays = options->autoplay && !level->plays_replay;
  if (!(run->rate >= TACTUS_MIN_GAME_RATE && run->rate <= TACTUS_MAX_GAME_RATE))
    return refuse (error, "The rate must be from 0.01 to 100");
  if (!is_travel_time (level->travel_us))
    return refuse (error, "The travel time must be from a millisecond to an hour");
  if (tactus_level_set_latency (level, options->latency_us) != TACTUS_STATUS_OK)
    return refuse (error, "The latency must be within a minute of zero");

  if (level->plays_replay)
    status = tactus_run_file_read (options->replay, &level->arena, run, error);
  if (status != TACTUS_STATUS_OK)
    tactus_load_error_add_prefix (error, "replay");
  else if (options->rules != NULL
           && (run->rules = tactus_arena_copy_text (&level->arena, options->rules)) == NULL)
    return TACTUS_STATUS_NO_MEMORY;
  level->sought_us = run->start_us;
  return status;
}

/* `difficulty` is used by the first load only. */
static TactusStatus
take_text (TactusLevel *level, const char *text, size_t length, const char *difficulty,
           TactusLoadError *error)
{
  /* Text past the limit is refused below, without being read. */
  uint64_t hash = tactus_hash_bytes (TACTUS_HASH_START, text,
                                     length <= TACTUS_LOADER_MAX_FILE_BYTES ? length : 0);
  bool is_reload = level->game != NULL;
  TactusLoadedChart chart;

  if (is_reload && hash == level->text_hash)
    return TACTUS_STATUS_OK;

  TactusStatus status = tactus_load_chart (
      text, length, difficulty, is_reload ? &level->chart : NULL, level->run.rules, &chart, error);

  if (status == TACTUS_STATUS_OK)
    {
      status = tactus_run_file_check_lanes (&level->run, chart.info.lanes, error);
      if (status != TACTUS_STATUS_OK)
        tactus_load_error_add_prefix (error, "replay");
    }
  if (status == TACTUS_STATUS_OK)
    status = tactus_level_swap_chart (level, &chart);
  if (status == TACTUS_STATUS_OK)
    level->text_hash = hash;
  tactus_arena_clear (&chart.arena);
  return status;
}

TactusStatus
tactus_level_load (const char *text, size_t length, const char *difficulty,
                   const TactusLevelOptions *options, TactusLevel **level, TactusLoadError *error)
{
  static const TactusLevelOptions defaults = { sizeof defaults };

  if (level != NULL)
    *level = NULL;
  if (text == NULL || level == NULL)
    return refuse (error, "The text and the place for the level must not be NULL");
  if (options != NULL && options->size < sizeof *options)
    return refuse (error, "The options' size is not set");

  TactusLevel *made = calloc (1, sizeof *made);
  TactusStatus status = TACTUS_STATUS_NO_MEMORY;

  if (made != NULL)
    status = take_options (made, options != NULL ? options : &defaults, error);
  if (status == TACTUS_STATUS_OK)
    status = take_text (made, text, length, difficulty != NULL ? difficulty : made->run.difficulty,
                        error);
  if (status == TACTUS_STATUS_OK)
    status = tactus_level_restart (made);
  if (status == TACTUS_STATUS_OK)
    *level = made;
  else
    tactus_level_free (made);
  return explain_no_memory (status, error);
}

TactusStatus
tactus_level_reload (TactusLevel *level, const char *text, size_t length, TactusLoadError *error)
{
  if (level == NULL || text == NULL)
    return refuse (error, "The level and the text must not be NULL");
  return explain_no_memory (take_text (level, text, length, NULL, error), error);
}

void
tactus_level_free (TactusLevel *level)
{
  if (level == NULL)
    return;

  TactusBuffer *buffers[] = {
    &level->notes_by_id,      &level->events_by_id,   &level->current_notes,
    &level->frame_notes,      &level->frame_points,   &level->judgements.pending,
    &level->judgements.shown, &level->events.pending, &level->events.shown,
    &level->played_inputs,    &level->replay_text,
  };

  /* The bot lifts its fingers as it goes, which the game still reports to the level. */
  tactus_bot_free (level->bot);
  tactus_game_free (level->game);
  tactus_clock_free (level->clock);
  for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
    tactus_buffer_clear (buffers[i]);
  tactus_arena_clear (&level->chart.arena);
  tactus_arena_clear (&level->arena);
  free (level);
}

const TactusLevelInfo *
tactus_level_get_info (const TactusLevel *level)
{
  return level != NULL ? &level->info : NULL;
}

TactusStatus
tactus_level_set_latency (TactusLevel *level, int64_t latency_us)
{
  TactusStatus status = tactus_clock_set_latency (level != NULL ? level->clock : NULL, latency_us);

  if (status == TACTUS_STATUS_OK)
    level->latency_us = latency_us;
  return status;
}

TactusStatus
tactus_level_set_travel_time (TactusLevel *level, int64_t travel_us)
{
  if (level == NULL || !is_travel_time (travel_us))
    return TACTUS_STATUS_BAD_ARGUMENT;
  level->travel_us = travel_us;
  return tactus_game_set_travel_time (level->game, tactus_level_to_song_us (level, travel_us));
}

double
tactus_level_get_distance (const TactusLevel *level, int64_t time_us)
{
  return level != NULL ? tactus_game_get_distance (level->game, time_us) : 0;
}

double
tactus_level_get_group_distance (const TactusLevel *level, const char *scroll_group,
                                 int64_t time_us)
{
  if (level == NULL)
    return 0;
  return tactus_game_get_group_distance (
      level->game, tactus_loaded_chart_find_group (&level->chart, scroll_group), time_us);
}

int64_t
tactus_level_get_beat_time (const TactusLevel *level, double beat)
{
  if (level == NULL || !(fabs (beat) <= MAX_BEATS))
    return 0;
  return tactus_tempo_map_get_time_us (&level->chart.tempo_map,
                                       llround (beat * TACTUS_LOADER_TICKS_PER_BEAT));
}

const char *
tactus_level_get_replay (TactusLevel *level)
{
  if (level == NULL || level->played_inputs.has_failed)
    return NULL;

  TactusRunFile run = level->run;
  TactusBuffer position = { 0 };

  tactus_buffer_format (&position, "#%d", (int)level->chart.index);
  if (position.has_failed)
    {
      tactus_buffer_clear (&position);
      return NULL;
    }
  run.difficulty = level->chart.has_unique_name ? level->info.difficulty : position.data;
  run.rules = level->info.rules_name;
  run.start_us = level->sought_us;
  run.inputs = TACTUS_BUFFER_ITEMS (&level->played_inputs, TactusInput);
  run.n_inputs = TACTUS_BUFFER_LENGTH (&level->played_inputs, TactusInput);

  /* A run that is still going stops where the game has judged it up to. */
  run.stop_us = level->frame.time_us - tactus_level_get_grace_us (level);
  if (run.n_inputs > 0 && run.inputs[run.n_inputs - 1].time_us > run.stop_us)
    run.stop_us = run.inputs[run.n_inputs - 1].time_us;
  if (tactus_game_is_over (level->game))
    run.stop_us = TACTUS_MAX_TIME_US;

  tactus_buffer_clear (&level->replay_text);
  tactus_run_file_write (&run, &level->replay_text);
  tactus_buffer_clear (&position);
  return level->replay_text.has_failed ? NULL : level->replay_text.data;
}
