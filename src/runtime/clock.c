/* SPDX-License-Identifier: MIT */
#include "arguments-private.h"

#include <math.h>
#include <stdlib.h>

/* All three are real time. */
#define SMOOTHING_US 250000.0
#define JUMP_US 30000.0
#define STALL_US 100000

#define NO_POSITION TACTUS_NEVER_US

/* The song time is a straight line through (anchor_now_us, anchor_song_us). Each report moves the
 * line a little towards the reported position. */
struct TactusClock
{
  bool running;
  bool is_leading_in; /* it was started, and the audio has not moved since */
  double rate;
  int64_t latency_us;
  double anchor_song_us;
  int64_t anchor_now_us;
  int64_t position_us; /* the last one reported */
  int64_t read_us;     /* the last one handed out */
  double n_reports;    /* since the line was last set outright */
};

TactusStatus
tactus_clock_new (TactusClock **clock)
{
  if (clock == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  *clock = calloc (1, sizeof **clock);
  return *clock != NULL ? tactus_clock_seek (*clock, 0, 1) : TACTUS_STATUS_NO_MEMORY;
}

void
tactus_clock_free (TactusClock *clock)
{
  free (clock);
}

TactusStatus
tactus_clock_seek (TactusClock *clock, int64_t song_us, double rate)
{
  if (clock == NULL || !tactus_is_time (song_us) || !tactus_is_rate (rate))
    return TACTUS_STATUS_BAD_ARGUMENT;
  *clock = (TactusClock){
    .rate = rate,
    .latency_us = clock->latency_us,
    .anchor_song_us = (double)song_us,
    .position_us = song_us,
    .read_us = song_us,
  };
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_clock_start (TactusClock *clock, int64_t song_us, double rate, int64_t now_us)
{
  if (!tactus_is_time (now_us) || tactus_clock_seek (clock, song_us, rate) != TACTUS_STATUS_OK)
    return TACTUS_STATUS_BAD_ARGUMENT;
  clock->running = clock->is_leading_in = true;
  clock->anchor_now_us = now_us;
  clock->position_us = NO_POSITION;
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_clock_set_latency (TactusClock *clock, int64_t latency_us)
{
  if (clock == NULL || latency_us < -TACTUS_MAX_WINDOW_US || latency_us > TACTUS_MAX_WINDOW_US)
    return TACTUS_STATUS_BAD_ARGUMENT;
  clock->latency_us = latency_us;
  return TACTUS_STATUS_OK;
}

/* The song time that the player hears while the audio reports that position. */
static double
get_heard_us (const TactusClock *clock, int64_t position_us)
{
  return (double)position_us - round ((double)clock->latency_us * clock->rate);
}

static double
predict_us (const TactusClock *clock, int64_t now_us)
{
  if (!clock->running)
    return clock->anchor_song_us;

  double song_us =
      clock->anchor_song_us + ((double)now_us - (double)clock->anchor_now_us) * clock->rate;

  if (!clock->is_leading_in)
    return song_us;
  return fmin (song_us, fmax (get_heard_us (clock, clock->position_us), clock->anchor_song_us));
}

TactusStatus
tactus_clock_report (TactusClock *clock, int64_t position_us, int64_t now_us)
{
  if (clock == NULL || !tactus_is_time (position_us) || !tactus_is_time (now_us))
    return TACTUS_STATUS_BAD_ARGUMENT;

  /* A position that goes back is audio being rewound for the start, not audio that plays. */
  if (clock->is_leading_in && position_us <= clock->position_us)
    {
      clock->position_us = position_us;
      return TACTUS_STATUS_OK;
    }
  clock->is_leading_in = false;

  int64_t elapsed_us = tactus_later (now_us - clock->anchor_now_us, 0);

  /* An audio device that counts in blocks repeats a position until its next block. The repeat says
   * nothing new, unless it lasts so long that the audio must have stopped. */
  if (position_us == clock->position_us)
    {
      if (clock->running && elapsed_us > STALL_US)
        {
          clock->running = false;
          clock->anchor_song_us = get_heard_us (clock, position_us);
        }
      return TACTUS_STATUS_OK;
    }

  double predicted_us = predict_us (clock, now_us);
  double error_us = get_heard_us (clock, position_us) - predicted_us;
  if (!clock->running || fabs (error_us) > JUMP_US * clock->rate)
    clock->n_reports = 0;
  clock->n_reports++;

  /* The first reports are averaged equally. Otherwise one poor first report would take all of
   * SMOOTHING_US to fade. */
  double gain = fmax (1 / clock->n_reports, -expm1 ((double)-elapsed_us / SMOOTHING_US));
  clock->anchor_song_us = predicted_us + error_us * gain;
  clock->anchor_now_us = now_us;
  clock->position_us = position_us;
  clock->running = true;
  return TACTUS_STATUS_OK;
}

int64_t
tactus_clock_convert (const TactusClock *clock, int64_t moment_us)
{
  const double limit_us = (double)TACTUS_MAX_TIME_US;

  if (clock == NULL)
    return 0;
  return llround (fmax (-limit_us, fmin (predict_us (clock, moment_us), limit_us)));
}

int64_t
tactus_clock_read (TactusClock *clock, int64_t now_us)
{
  if (clock == NULL)
    return 0;
  clock->read_us = tactus_later (clock->read_us, tactus_clock_convert (clock, now_us));
  return clock->read_us;
}
