/* SPDX-License-Identifier: MIT */
#include "arguments-private.h"

#include <math.h>
#include <stdlib.h>

/* All three are real time. */
#define SMOOTHING_US 250000.0
#define JUMP_US 30000.0
#define STALL_US 100000

/* The song time is a line through (anchor_now_us, anchor_song_us) that each report nudges. */
struct TactusClock
{
  bool running;
  double rate;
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
  *clock = malloc (sizeof **clock);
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
    .rate = rate, .anchor_song_us = (double)song_us, .position_us = song_us, .read_us = song_us
  };
  return TACTUS_STATUS_OK;
}

static double
predict_us (const TactusClock *clock, int64_t now_us)
{
  if (!clock->running)
    return clock->anchor_song_us;
  return clock->anchor_song_us + ((double)now_us - (double)clock->anchor_now_us) * clock->rate;
}

TactusStatus
tactus_clock_report (TactusClock *clock, int64_t position_us, int64_t now_us)
{
  if (clock == NULL || !tactus_is_time (position_us) || !tactus_is_time (now_us))
    return TACTUS_STATUS_BAD_ARGUMENT;

  int64_t elapsed_us = tactus_later (now_us - clock->anchor_now_us, 0);

  /* A device that counts in blocks repeats a position, which is then stale, not new evidence. */
  if (position_us == clock->position_us)
    {
      if (clock->running && elapsed_us > STALL_US)
        {
          clock->running = false;
          clock->anchor_song_us = (double)position_us;
        }
      return TACTUS_STATUS_OK;
    }

  double predicted_us = predict_us (clock, now_us);
  double error_us = (double)position_us - predicted_us;
  if (!clock->running || fabs (error_us) > JUMP_US * clock->rate)
    clock->n_reports = 0;
  clock->n_reports++;

  /* The first reports are averaged, so that one poor one does not linger for the whole constant. */
  double gain = fmax (1 / clock->n_reports, 1 - exp ((double)-elapsed_us / SMOOTHING_US));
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
