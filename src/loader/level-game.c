/* SPDX-License-Identifier: MIT */

/* Keeps a level's TactusGame in step with its chart. Loading is a reload that finds no notes yet.
 */

#include "level-private.h"

#include <math.h>
#include <string.h>

#define NOTE_LIST(buffer) TACTUS_BUFFER_ITEMS (buffer, TactusLoadedNote *)
#define NOTE_COUNT(buffer) TACTUS_BUFFER_LENGTH (buffer, TactusLoadedNote *)

static void
queue_judgement (const TactusJudgement *judgement, void *user_data)
{
  TactusLevel *level = user_data;
  TactusLoadedNote *loaded = tactus_level_find_note (level, judgement->note->id);
  TactusFrameJudgement queued = {
    .time_us = judgement->time_us,
    .error_us = judgement->error_us,
    .part = judgement->part,
    .grade = judgement->grade,
    .lane = judgement->lane,
    .width = judgement->width,
    .is_timed = judgement->timed,
    .note = &loaded->note,
  };

  loaded->was_judged = true;
  tactus_buffer_append (&level->judgements.pending, &queued, sizeof queued);
}

static void
queue_event (const TactusGameEventNotice *notice, void *user_data)
{
  TactusLevel *level = user_data;
  TactusFrameEvent queued = {
    TACTUS_BUFFER_ITEMS (&level->events_by_id, TactusLevelEvent *)[notice->id],
    notice->is_end,
    notice->is_past,
  };

  tactus_buffer_append (&level->events.pending, &queued, sizeof queued);
}

static void
record_input (const TactusInput *input, void *user_data)
{
  tactus_buffer_append (&((TactusLevel *)user_data)->played_inputs, input, sizeof *input);
}

/* The grade of `to` that takes over from a grade of `from`: its namesake, or the nearest in weight.
 */
static int32_t
translate_grade (const TactusRules *from, int32_t grade, const TactusRules *to)
{
  int32_t nearest = 0;

  if (grade == TACTUS_GRADE_MISS)
    return grade;

  const TactusGrade *old = &from->grades[grade];

  for (int32_t i = 0; i < (int32_t)to->n_grades; i++)
    if (strcmp (to->grades[i].name, old->name) == 0)
      return i;
    else if (fabs (to->grades[i].weight - old->weight)
             < fabs (to->grades[nearest].weight - old->weight))
      nearest = i;
  return nearest;
}

/* Moves the score and the judgements that are still to be reported from the level's game to a new
 * one, and ends the events that are under way in the old one. */
static void
hand_over (TactusLevel *level, TactusGame *game)
{
  const TactusRules *from = tactus_game_get_rules (level->game), *to = tactus_game_get_rules (game);
  TactusBuffer *pending = &level->judgements.pending;
  TactusFrameJudgement *judgements = TACTUS_BUFFER_ITEMS (pending, TactusFrameJudgement);
  TactusScore old = { sizeof old };

  tactus_game_get_score (level->game, &old);

  TactusScore score = old;

  memset (score.counts, 0, sizeof score.counts);
  for (int32_t grade = 0; grade < (int32_t)from->n_grades; grade++)
    score.counts[translate_grade (from, grade, to)] += old.counts[grade];
  tactus_game_set_score (game, &score);
  for (size_t i = 0; i < TACTUS_BUFFER_LENGTH (pending, TactusFrameJudgement); i++)
    judgements[i].grade = translate_grade (from, judgements[i].grade, to);
  tactus_game_set_events (level->game, NULL, 0, NULL, NULL);
}

/* A game's lanes and rules are fixed, so a change of them takes a new game. */
static TactusStatus
replace_game (TactusLevel *level)
{
  const TactusRunFile *run = &level->run;
  TactusGameOptions options = {
    .size = sizeof options,
    .lanes = level->chart.info.lanes,
    .rules = level->chart.info.rules,
    .mirror = run->mirror,
    .random_lanes = level->chart.has_random_lanes,
    .seed = run->seed,
    .on_judgement = queue_judgement,
    .on_input = record_input,
    .user_data = level,
  };
  TactusGame *game;
  TactusStatus status = tactus_game_new (&options, &game);

  if (status != TACTUS_STATUS_OK)
    return status;
  tactus_bot_free (level->bot);
  level->bot = NULL;
  if (level->game != NULL)
    hand_over (level, game);
  tactus_game_free (level->game);
  level->game = game;
  for (size_t i = 0; i < NOTE_COUNT (&level->current_notes); i++)
    NOTE_LIST (&level->current_notes)[i]->is_in_game = false;

  int64_t start_us = level->sought_us;

  if (level->has_played && level->frame.time_us >= start_us)
    start_us = level->frame.time_us + 1;
  tactus_game_set_rate (game, run->rate);
  tactus_game_set_travel_time (game, tactus_level_to_song_us (level, level->travel_us));
  tactus_game_set_input_grace (game, tactus_level_get_grace_us (level));
  tactus_game_seek_range (game, start_us, run->end_us > start_us ? run->end_us : start_us);
  return level->autoplays ? tactus_bot_new (game, NULL, &level->bot) : TACTUS_STATUS_OK;
}

static bool
has_unjudged_part (const TactusLoadedNote *loaded)
{
  for (size_t i = 0; i < loaded->n_points; i++)
    if (!loaded->points[i].is_judged)
      return true;
  return false;
}

/* Appends the note to `notes`, and its path to `points`. Its `path` is left for the caller to set,
 * because `points` may still move. */
static void
append_game_note (const TactusLoadedNote *loaded, TactusBuffer *notes, TactusBuffer *points)
{
  const TactusLevelNote *note = &loaded->note;
  TactusGameNote played = { sizeof played, note->type,      note->id,
                            note->time_us, note->end_us,    note->lane,
                            note->width,   note->direction, loaded->points->ease };

  /* The runtime skips parts of a slide, but not of a hold. */
  if (note->type == TACTUS_GAME_NOTE_HOLD && has_unjudged_part (loaded))
    played.type = TACTUS_GAME_NOTE_SLIDE;
  if (played.type == TACTUS_GAME_NOTE_SLIDE)
    played.n_path = loaded->n_points - 1;
  for (size_t i = 1; i <= played.n_path; i++)
    {
      const TactusLoadedPoint *point = &loaded->points[i];
      TactusGamePoint place = { sizeof place, point->ease, point->time_us, point->lane,
                                point->width };

      tactus_buffer_append (points, &place, sizeof place);
    }
  tactus_buffer_append (notes, &played, sizeof played);
}

/* A reload may renumber the groups, so this also checks the notes that did not change. */
static TactusStatus
put_notes_in_groups (TactusLevel *level)
{
  for (size_t i = 0; i < NOTE_COUNT (&level->current_notes); i++)
    {
      TactusLoadedNote *loaded = NOTE_LIST (&level->current_notes)[i];
      uint32_t group = tactus_loaded_chart_find_group (&level->chart, loaded->note.scroll_group);

      if (!loaded->is_in_game || group == loaded->group)
        continue;

      TactusStatus status =
          tactus_game_set_note_group (level->game, &(uint64_t){ loaded->note.id }, 1, group);

      if (status != TACTUS_STATUS_OK)
        return status;
      loaded->group = group;
    }
  return TACTUS_STATUS_OK;
}

/* Gives the game the current notes that it lacks. A note that has been judged is held back if the
 * game would ask for it again, as it would after a small change of the offset. */
static TactusStatus
add_missing_notes (TactusLevel *level)
{
  int64_t open_from_us = level->frame.time_us - tactus_level_get_grace_us (level);
  TactusBuffer buffer = { 0 }, points = { 0 };

  for (size_t i = 0; i < NOTE_COUNT (&level->current_notes); i++)
    {
      const TactusLoadedNote *loaded = NOTE_LIST (&level->current_notes)[i];

      if (!loaded->is_in_game && !(loaded->was_judged && loaded->note.time_us >= open_from_us))
        append_game_note (loaded, &buffer, &points);
    }

  TactusGameNote *notes = TACTUS_BUFFER_ITEMS (&buffer, TactusGameNote);
  size_t n_notes = TACTUS_BUFFER_LENGTH (&buffer, TactusGameNote);
  TactusStatus status =
      buffer.has_failed || points.has_failed ? TACTUS_STATUS_NO_MEMORY : TACTUS_STATUS_OK;

  for (size_t i = 0, first = 0; status == TACTUS_STATUS_OK && i < n_notes;
       first += notes[i++].n_path)
    if (notes[i].n_path > 0)
      notes[i].path = TACTUS_BUFFER_ITEMS (&points, TactusGamePoint) + first;
  if (status == TACTUS_STATUS_OK)
    status = tactus_game_add_notes (level->game, notes, n_notes);
  for (size_t i = 0; status == TACTUS_STATUS_OK && i < n_notes; i++)
    {
      TactusLoadedNote *loaded = tactus_level_find_note (level, notes[i].id);

      loaded->is_in_game = true;
      loaded->group = 0;
      for (size_t part = 0; part < loaded->n_points; part++)
        if (!loaded->points[part].is_judged)
          tactus_game_skip_parts (level->game, notes[i].id, &part, 1);
    }
  tactus_buffer_clear (&buffer);
  tactus_buffer_clear (&points);
  return status == TACTUS_STATUS_OK ? put_notes_in_groups (level) : status;
}

TactusStatus
tactus_level_forget_judged (TactusLevel *level)
{
  for (size_t i = 0; i < NOTE_COUNT (&level->current_notes); i++)
    NOTE_LIST (&level->current_notes)[i]->was_judged = false;
  return add_missing_notes (level);
}

/* Copies a note of the chart into the level, under the next id. Returns NULL without memory. */
static TactusLoadedNote *
keep_note (TactusLevel *level, const TactusLoadedNote *source)
{
  TactusArena *arena = &level->arena;
  TactusLoadedNote *kept = tactus_arena_copy (arena, source, 1, sizeof *source);

  if (kept == NULL)
    return NULL;
  kept->points =
      tactus_arena_copy (arena, source->points, source->n_points, sizeof *source->points);
  kept->note.tag = tactus_arena_copy_text (arena, source->note.tag);
  kept->note.own_type = tactus_arena_copy_text (arena, source->note.own_type);
  kept->note.scroll_group = tactus_arena_copy_text (arena, source->note.scroll_group);
  kept->note.id = (uint32_t)NOTE_COUNT (&level->notes_by_id);
  tactus_buffer_append (&level->notes_by_id, &kept, sizeof kept);
  if (kept->points == NULL || kept->note.tag == NULL || kept->note.own_type == NULL
      || kept->note.scroll_group == NULL || level->notes_by_id.has_failed
      || !tactus_level_fields_move (&kept->note.fields, arena))
    return NULL;
  return kept;
}

/* A note that has changed, but has the beat and lane of one that was judged, counts as judged. */
static void
inherit_judgements (const TactusBuffer *old, const TactusBuffer *current)
{
  for (size_t i = 0, j = 0; i < NOTE_COUNT (old) && j < NOTE_COUNT (current);)
    {
      const TactusLoadedNote *judged = NOTE_LIST (old)[i];
      TactusLoadedNote *note = NOTE_LIST (current)[j];
      int order = judged->was_judged ? tactus_loaded_note_compare_heads (judged, note) : -1;

      note->was_judged |= order == 0;
      if (order < 0)
        i++;
      else
        j++;
    }
}

/* Both lists are sorted, so one pass over them finds the notes that stay, go and come. */
static TactusStatus
merge_notes (TactusLevel *level)
{
  const TactusLoadedChart *chart = &level->chart;
  TactusBuffer old = level->current_notes, merged = { 0 }, removed = { 0 };
  size_t n_old = NOTE_COUNT (&old);

  for (size_t i = 0, j = 0; (i < n_old || j < chart->n_notes) && !merged.has_failed;)
    {
      int order = i == n_old ? 1
                  : j == chart->n_notes
                      ? -1
                      : tactus_loaded_note_compare (NOTE_LIST (&old)[i], &chart->notes[j]);
      TactusLoadedNote *note =
          order > 0 ? keep_note (level, &chart->notes[j]) : NOTE_LIST (&old)[i++];

      j += order >= 0;
      if (note == NULL)
        merged.has_failed = true;
      else if (order >= 0)
        tactus_buffer_append (&merged, &note, sizeof note);
      else if (note->is_in_game)
        tactus_buffer_append (&removed, &(uint64_t){ note->note.id }, sizeof (uint64_t));
    }

  bool has_memory = !merged.has_failed && !removed.has_failed;

  if (has_memory)
    {
      inherit_judgements (&old, &merged);
      tactus_game_remove_notes (level->game, TACTUS_BUFFER_ITEMS (&removed, uint64_t),
                                TACTUS_BUFFER_LENGTH (&removed, uint64_t));
      level->current_notes = merged;
    }
  tactus_buffer_clear (has_memory ? &old : &merged);
  tactus_buffer_clear (&removed);
  return has_memory ? add_missing_notes (level) : TACTUS_STATUS_NO_MEMORY;
}

/* Copies all the chart's events into the level under new ids, and gives them to the game. */
static TactusStatus
replace_events (TactusLevel *level)
{
  size_t n_events = level->chart.n_events;
  size_t first_id = TACTUS_BUFFER_LENGTH (&level->events_by_id, TactusLevelEvent *);
  TactusLevelEvent *events =
      tactus_arena_copy (&level->arena, level->chart.events, n_events, sizeof *events);
  const TactusLevelEvent **list = tactus_arena_allocate (&level->arena, n_events, sizeof *list);
  TactusBuffer timed = { 0 };
  bool has_memory = events != NULL && list != NULL;

  for (size_t i = 0; has_memory && i < n_events; i++)
    {
      TactusLevelEvent *event = &events[i];
      TactusGameEvent game_event = { sizeof game_event, event->is_long, first_id + i,
                                     event->time_us, event->end_us };

      list[i] = event;
      event->id = (uint32_t)game_event.id;
      event->kind = tactus_arena_copy_text (&level->arena, event->kind);
      tactus_buffer_append (&level->events_by_id, &event, sizeof event);
      tactus_buffer_append (&timed, &game_event, sizeof game_event);
      has_memory = event->kind != NULL && tactus_level_fields_move (&event->fields, &level->arena)
                   && !level->events_by_id.has_failed && !timed.has_failed;
    }

  TactusStatus status = TACTUS_STATUS_NO_MEMORY;

  if (has_memory)
    {
      level->info.events = list;
      level->info.n_events = n_events;
      status = tactus_game_set_events (level->game, TACTUS_BUFFER_ITEMS (&timed, TactusGameEvent),
                                       n_events, queue_event, level);
    }
  tactus_buffer_clear (&timed);
  return status;
}

TactusStatus
tactus_level_swap_chart (TactusLevel *level, TactusLoadedChart *chart)
{
  TactusLoadedChart old = level->chart;
  TactusLevelInfo info = chart->info;
  bool needs_game = level->game == NULL || info.lanes != old.info.lanes
                    || chart->has_random_lanes != old.has_random_lanes
                    || !tactus_rules_are_equal (info.rules, old.info.rules);

  info.revision = level->info.revision + (level->game != NULL);
  info.events = level->info.events;
  info.n_events = level->info.n_events;
  level->info = info;
  level->chart = *chart;
  *chart = old;

  TactusStatus status = needs_game ? replace_game (level) : TACTUS_STATUS_OK;

  for (uint32_t i = 0; status == TACTUS_STATUS_OK && i < level->chart.n_groups; i++)
    status = tactus_game_set_group_scroll (level->game, i, level->chart.groups[i].changes,
                                           level->chart.groups[i].n_changes);
  if (status == TACTUS_STATUS_OK)
    status = merge_notes (level);
  if (status == TACTUS_STATUS_OK && (needs_game || level->chart.events_hash != old.events_hash))
    status = replace_events (level);
  level->info.notes = TACTUS_BUFFER_ITEMS (&level->current_notes, const TactusLevelNote *);
  level->info.n_notes = NOTE_COUNT (&level->current_notes);
  return status;
}
