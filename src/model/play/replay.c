/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/play/replay.h"

#include <glib/gi18n.h>

TactusReplay *
tactus_replay_new (void)
{
  TactusReplay *replay = g_new0 (TactusReplay, 1);

  replay->rate = 1;
  replay->start_us = -TACTUS_MAX_TIME_US;
  replay->end_us = replay->stop_us = TACTUS_MAX_TIME_US;
  replay->inputs = g_array_new (FALSE, FALSE, sizeof (TactusInput));
  return replay;
}

void
tactus_replay_free (TactusReplay *replay)
{
  g_free (replay->chart);
  g_free (replay->rules);
  g_array_unref (replay->inputs);
  g_free (replay);
}

static gboolean
play_inputs (const TactusReplay *replay, TactusGame *game, guint *next, gint64 until_us,
             GError **error)
{
  for (; *next < replay->inputs->len; (*next)++)
    {
      const TactusInput *input = &g_array_index (replay->inputs, TactusInput, *next);
      if (input->time_us > until_us)
        break;
      if (tactus_game_replay_input (game, input) == TACTUS_STATUS_TOO_MANY_TOUCHES)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                       /* Translators: leave events[%u] as it is; it is a place in a file. */
                       _ ("events[%u]: the limit on keys and fingers down at once is %d"), *next,
                       TACTUS_MAX_TOUCHES);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
tactus_replay_run (const TactusReplay *replay, TactusGame *game, TactusBot *bot,
                   gint64 first_frame_us, gint64 frame_us, GError **error)
{
  gint64 now_us = first_frame_us;
  guint next = 0;

  tactus_game_set_rate (game, replay->rate);
  tactus_game_seek_range (game, replay->start_us, replay->end_us);
  do
    {
      if (frame_us == 0 || now_us > replay->stop_us || tactus_game_is_over (game))
        now_us = replay->stop_us;
      if (!play_inputs (replay, game, &next, now_us, error))
        return FALSE;
      if (bot != NULL)
        tactus_bot_advance (bot, now_us);
      tactus_game_advance (game, now_us);
      now_us += frame_us;
    }
  while (now_us - frame_us < replay->stop_us);
  return TRUE;
}
