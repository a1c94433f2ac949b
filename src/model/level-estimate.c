/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each row of notes costs effort: 1 for a lone tap, and more for what makes patterns hard. The
 * level follows the effort a second, with the hardest passages weighing most. */

#include "model/level-estimate.h"

#include "model/note-parts.h"

#include <math.h>

#define CHORD_NOTE_EFFORT 0.6
#define FLICK_EFFORT 0.4
#define LONG_NOTE_EFFORT 0.25
#define PATH_POINT_EFFORT 0.25
#define WHILE_HOLDING_EFFORT 0.3
#define MINE_EFFORT 0.1
/* A repeat in one lane costs up to this much, falling to nothing at REPEAT_S apart. */
#define REPEAT_EFFORT 0.4
#define REPEAT_S 0.3
/* A jump across all the lanes costs this much, and a shorter one less. */
#define JUMP_EFFORT 0.4
/* A gap that differs from the one before by this ratio counts as a change of rhythm. */
#define RHYTHM_CHANGE_EFFORT 0.15
#define RHYTHM_CHANGE_RATIO 1.25

#define WINDOW_S 4.0
/* The windows' efforts are raised to this power before they are averaged, so that a chart is about
 * as hard as its harder passages. */
#define PEAK_POWER 3
#define LEVEL_SCALE 1.45
#define LEVEL_POWER 0.92

typedef struct
{
  double row_s, gap_s;
  double lane_s[TACTUS_MAX_LANES];
  double held_until_s;
  int lane, n_lanes;
} Player;

static double
measure_row_effort (Player *player, double time_s)
{
  double gap_s = time_s - player->row_s, effort = 1;

  if (gap_s > player->gap_s * RHYTHM_CHANGE_RATIO || gap_s * RHYTHM_CHANGE_RATIO < player->gap_s)
    effort += RHYTHM_CHANGE_EFFORT;
  if (time_s < player->held_until_s)
    effort += WHILE_HOLDING_EFFORT;
  player->gap_s = gap_s;
  player->row_s = time_s;
  return effort;
}

static double
measure_effort (Player *player, const TactusTiming *timing, const TactusNote *note, double time_s)
{
  if (!tactus_note_is_played (note))
    return 0;
  if (note->type == TACTUS_NOTE_MINE)
    return MINE_EFFORT;

  double effort = time_s > player->row_s ? measure_row_effort (player, time_s) : CHORD_NOTE_EFFORT;

  effort += REPEAT_EFFORT * MAX (0, 1 - (time_s - player->lane_s[note->lane]) / REPEAT_S);
  effort += JUMP_EFFORT * ABS (note->lane - player->lane) / player->n_lanes;
  player->lane = note->lane;
  player->lane_s[note->lane] = time_s;
  if (note->direction != TACTUS_DIRECTION_NONE)
    effort += FLICK_EFFORT;
  if (tactus_note_is_long (note))
    {
      double end_s = tactus_timing_get_time_s (timing, tactus_note_get_end_ticks (note));
      /* A curve traced with many points is no harder than two turns a second. */
      double turns = MIN (tactus_note_get_n_points (note) - 2, 2 * (end_s - time_s));

      effort += LONG_NOTE_EFFORT + PATH_POINT_EFFORT * turns;
      player->held_until_s = MAX (player->held_until_s, end_s);
    }
  return effort;
}

double
tactus_level_estimate (const TactusChart *chart, const TactusTiming *timing)
{
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);
  const TactusNote *note = tactus_note_iter_next (&iter);
  Player player = {
    .row_s = -INFINITY, .gap_s = INFINITY, .held_until_s = -INFINITY, .n_lanes = chart->lanes
  };
  double sum = 0;
  guint n_windows = 0;

  if (tactus_note_list_get_length (chart->notes)
      == tactus_note_list_get_summary (chart->notes)->n_of_type[TACTUS_NOTE_MINE])
    return 0;
  for (int lane = 0; lane < TACTUS_MAX_LANES; lane++)
    player.lane_s[lane] = -INFINITY;
  for (; note != NULL; n_windows++)
    {
      double end_s = tactus_timing_get_time_s (timing, note->ticks) + WINDOW_S, effort = 0;

      for (; note != NULL; note = tactus_note_iter_next (&iter))
        {
          double time_s = tactus_timing_get_time_s (timing, note->ticks);

          if (time_s >= end_s)
            break;
          effort += measure_effort (&player, timing, note, time_s);
        }
      sum += pow (effort / WINDOW_S, PEAK_POWER);
    }
  return MAX (1, LEVEL_SCALE * pow (sum / n_windows, LEVEL_POWER / PEAK_POWER));
}
