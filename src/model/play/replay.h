/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/bounds.h"
#include "runtime/tactus.h"

/* A run's inputs, and everything else that decides how they are judged. It owns its members. */
typedef struct
{
  char *chart; /* The difficulty's name, or NULL. */
  char *rules; /* A name (rules.h), or NULL for those that the chart asks for. */
  double rate;
  gint64 start_us, end_us; /* Only notes that start from the one and before the other are played. */
  gint64 stop_us;          /* Where the run was broken off, or TACTUS_MAX_TIME_US. */
  guint64 seed;
  gboolean mirror;
  GArray *inputs; /* Of TactusInput, in time order. */
} TactusReplay;

/* The whole chart at full speed, with no input. */
TactusReplay *tactus_replay_new (void);
void tactus_replay_free (TactusReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusReplay, tactus_replay_free)

/* Sets the game's rate and range, and plays the inputs and `bot`, which may be NULL, to the run's
 * end, in frames of `frame_us`. With 0 it takes a single frame; the result is the same. */
gboolean tactus_replay_run (const TactusReplay *replay, TactusGame *game, TactusBot *bot,
                            gint64 first_frame_us, gint64 frame_us, GError **error);
