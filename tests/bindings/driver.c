/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plays a level by the commands that drivers.py describes. Driver.cs and driver.mjs do the same. */

#include <tactus-loader.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_WORDS 12

static TactusLevel *level;
static const TactusFrame *frame;
static int64_t now_us;
static char *words[MAX_WORDS];

static int64_t
get_integer (int index)
{
  return strtoll (words[index], NULL, 10);
}

static double
get_number (int index)
{
  return (double)get_integer (index) / 1e6;
}

static const char *
get_text (int index)
{
  return strcmp (words[index], "-") != 0 ? words[index] : NULL;
}

static long long
millionths (double number)
{
  return (long long)floor (number * 1e6 + 0.5);
}

static void
check (TactusStatus status, const TactusLoadError *error)
{
  const char *message = error != NULL ? error->message : "";

  if (status == TACTUS_STATUS_OK)
    return;
  /* Only C opens the file itself, and so puts its path before the message. */
  if (error != NULL && strncmp (message, words[1], strlen (words[1])) == 0)
    message += strlen (words[1]) + strlen (": ");
  printf ("error\t%d\t%s\n", status, message);
}

static void
print_fields (const TactusLevelFields *fields)
{
  for (size_t i = 0; i < fields->n_items; i++)
    if (fields->items[i].type <= TACTUS_LEVEL_FIELD_BOOLEAN)
      printf ("\t%s=%lld", fields->items[i].name, millionths (fields->items[i].number));
    else
      printf ("\t%s=%s", fields->items[i].name, fields->items[i].text);
  printf ("\n");
}

static void
print_info (const TactusLevelInfo *info)
{
  printf ("info\t%s\t%s\t%s\t%s\t%s\t%s\t%lld\t%d\t%lld\t%lld\t%s", info->title, info->artist,
          info->audio, info->jacket, info->difficulty, info->author, millionths (info->level),
          info->lanes, (long long)info->start_us, (long long)info->end_us, info->rules_name);
  print_fields (&info->song_fields);
  printf ("chart");
  print_fields (&info->chart_fields);
  for (size_t i = 0; i < info->n_stems; i++)
    printf ("stem\t%s\n", info->stems[i]);
  for (size_t i = 0; i < info->n_difficulties; i++)
    printf ("difficulty\t%s\n", info->difficulties[i]);
  for (const TactusGrade *grade = info->rules->grades;
       grade < info->rules->grades + info->rules->n_grades; grade++)
    printf ("grade\t%s\t%lld\t%lld\t%lld\n", grade->name, (long long)grade->early_us,
            (long long)grade->late_us, millionths (grade->weight));
  for (size_t i = 0; i < info->n_notes; i++)
    {
      const TactusLevelNote *note = info->notes[i];

      printf ("note\t%u\t%d\t%lld\t%lld\t%lld\t%d\t%d\t%d\t%d\t%s\t%s", note->id, note->type,
              (long long)note->time_us, (long long)note->end_us, millionths (note->beat),
              note->lane, note->width, note->direction, note->is_played, note->tag, note->own_type);
      print_fields (&note->fields);
    }
  for (size_t i = 0; i < info->n_events; i++)
    {
      const TactusLevelEvent *event = info->events[i];

      printf ("event\t%u\t%s\t%lld\t%lld\t%lld\t%d", event->id, event->kind,
              (long long)event->time_us, (long long)event->end_us, millionths (event->beat),
              event->is_long);
      print_fields (&event->fields);
    }
}

static void
update (int64_t audio_us)
{
  frame = tactus_level_update (level, now_us, audio_us);
  for (size_t i = 0; i < frame->n_judgements; i++)
    {
      const TactusFrameJudgement *judgement = &frame->judgements[i];

      printf ("judged\t%u\t%d\t%s\t%d\t%lld\t%d\t%d\t", judgement->note->id, judgement->part,
              judgement->name, judgement->grade, (long long)judgement->time_us, judgement->lane,
              judgement->width);
      if (judgement->is_timed)
        printf ("%lld", (long long)judgement->error_us);
      printf ("\n");
    }
  for (size_t i = 0; i < frame->n_events; i++)
    printf ("reached\t%s\t%d\t%d\n", frame->events[i].event->kind, frame->events[i].is_end,
            frame->events[i].is_past);
}

static void
print_score (const TactusScore *score)
{
  printf ("score\t%u\t%u\t%u\t%u\t%u\t%lld", score->total, score->misses, score->mines,
          score->combo, score->max_combo, millionths (score->accuracy));
  for (size_t i = 0; i < tactus_level_get_info (level)->rules->n_grades; i++)
    printf ("\t%u", score->counts[i]);
  printf ("\n");
}

static void
print_frame (void)
{
  printf ("frame\t%lld\t%lld\t%lld\t%lld\t%d\t%lld\t%d\t%u\t%d\n", (long long)frame->time_us,
          (long long)frame->audio_us, millionths (frame->beat), millionths (frame->bpm), frame->bar,
          millionths (frame->beat_in_bar), frame->beats_in_bar, frame->lanes_down, frame->is_over);
  for (const TactusFrameNote *note = frame->notes; note != frame->notes + frame->n_notes; note++)
    {
      printf ("visible\t%u\t%lld\t%lld\t%d\t%d\t%d\t%d\n", note->note->id,
              millionths (note->distance), millionths (note->end_distance), note->lane, note->width,
              note->direction, note->state);
      for (uint32_t i = 0; i < note->n_points; i++)
        {
          const TactusFramePoint *point = &frame->points[note->first_point + i];

          printf ("point\t%lld\t%d\t%d\t%d\t%d\t%d\n", millionths (point->distance), point->lane,
                  point->width, point->ease, point->is_judged, point->is_attached);
        }
    }
}

/* A frame as a game has it: a key goes down or up, and every visible note is read. */
static void
benchmark (int64_t n_frames, int64_t step_us)
{
  clock_t began = clock ();
  double sum = 0;

  for (int64_t i = 0; i < n_frames; i++)
    {
      now_us += step_us;
      (i % 2 == 0 ? tactus_level_press : tactus_level_release) (level, (int32_t)(i / 2 % 4),
                                                                now_us);
      frame = tactus_level_update (level, now_us, now_us);
      for (size_t j = 0; j < frame->n_notes; j++)
        sum += frame->notes[j].distance + frame->notes[j].lane + frame->notes[j].note->width;
      for (size_t j = 0; j < frame->n_judgements; j++)
        sum += frame->judgements[j].grade;
    }
  printf ("benchmark\t%lld\t%lld\t0\n", millionths ((double)(clock () - began) / CLOCKS_PER_SEC),
          llround (sum));
}

static void
load (void)
{
  TactusLevelOptions options = {
    .size = sizeof options,
    .replay_path = get_text (3),
    .rules = get_text (4),
    .mirror = get_integer (5) != 0,
    .seed = (uint64_t)get_integer (6),
    .rate = get_number (7),
    .autoplay = get_integer (8) != 0,
    .latency_us = get_integer (9),
  };
  TactusLoadError error;

  tactus_level_free (level);
  now_us = 0;
  check (tactus_level_open (words[1], get_text (2), &options, &level, &error), &error);
}

static bool
is (const char *command)
{
  return strcmp (words[0], command) == 0;
}

static void
obey (void)
{
  TactusLoadError error;

  if (is ("load"))
    load ();
  else if (is ("reload"))
    check (tactus_level_reload_file (level, words[1], &error), &error);
  else if (is ("press") || is ("release"))
    check ((is ("press") ? tactus_level_press
                         : tactus_level_release) (level, (int32_t)get_integer (1), get_integer (2)),
           NULL);
  else if (is ("down") || is ("move") || is ("up"))
    check (tactus_level_touch (level,
                               is ("down")   ? TACTUS_INPUT_DOWN
                               : is ("move") ? TACTUS_INPUT_MOVE
                                             : TACTUS_INPUT_UP,
                               (int32_t)get_integer (1), get_number (2), get_number (3),
                               get_integer (4)),
           NULL);
  else if (is ("update"))
    {
      now_us = get_integer (1);
      update (get_text (2) != NULL ? get_integer (2) : TACTUS_NO_AUDIO);
    }
  else if (is ("finish"))
    for (update (TACTUS_NO_AUDIO); !frame->is_over; update (TACTUS_NO_AUDIO))
      now_us += get_integer (1);
  else if (is ("release-all"))
    tactus_level_release_all (level, get_integer (1));
  else if (is ("seek"))
    tactus_level_seek (level, get_integer (1));
  else if (is ("pause"))
    tactus_level_pause (level);
  else if (is ("restart"))
    tactus_level_restart (level);
  else if (is ("latency"))
    check (tactus_level_set_latency (level, get_integer (1)), NULL);
  else if (is ("travel"))
    check (tactus_level_set_travel_time (level, get_integer (1)), NULL);
  else if (is ("beat"))
    {
      int64_t time_us = tactus_level_get_beat_time (level, get_number (1));

      printf ("beat\t%lld\t%lld\n", (long long)time_us,
              millionths (tactus_level_get_distance (level, time_us)));
    }
  else if (is ("group"))
    printf ("group\t%s\t%lld\n",
            tactus_level_get_info (level)->notes[get_integer (1)]->scroll_group,
            millionths (tactus_level_get_group_distance (
                level, tactus_level_get_info (level)->notes[get_integer (1)]->scroll_group,
                get_integer (2))));
  else if (is ("info"))
    print_info (tactus_level_get_info (level));
  else if (is ("frame"))
    print_frame ();
  else if (is ("score"))
    print_score (&frame->score);
  else if (is ("replay"))
    fputs (tactus_level_get_replay (level), stdout);
  else if (is ("version"))
    printf ("version\t%s\n", tactus_get_version ());
  else if (is ("benchmark"))
    benchmark (get_integer (1), get_integer (2));
  else
    {
      puts ("end");
      fflush (stdout);
    }
}

int
main (void)
{
  char line[4096];

  while (fgets (line, sizeof line, stdin) != NULL)
    {
      for (int i = 0; i < MAX_WORDS; i++)
        words[i] = strtok (i == 0 ? line : NULL, "\t\n");
      obey ();
    }
  tactus_level_free (level);
  return 0;
}
