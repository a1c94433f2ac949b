/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* A chart set up as a game of the runtime, and kept in step with its edits. */
typedef struct TactusStage TactusStage;

typedef struct
{
  const char *rules; /* A name (rules.h), or NULL for those that the chart asks for. */
  gboolean mirror;
  gboolean as_written; /* Even if the chart asks for random lanes. */
  guint64 seed;
  TactusJudgementFunc on_judgement;
  TactusInputFunc on_input;
  gpointer user_data;
} TactusStageOptions;

/* Each note's id in the game is its index in the chart. Fails where the rules cannot be played. */
TactusStage *tactus_stage_new (const TactusSong *song, const TactusChart *chart,
                               const TactusStageOptions *options, GError **error);
void tactus_stage_free (TactusStage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusStage, tactus_stage_free)

TactusGame *tactus_stage_get_game (const TactusStage *stage);

/* The chart's note that has this id in the game. Lent until the next update. */
const TactusNote *tactus_stage_get_note (const TactusStage *stage, guint64 id);

/* Takes out and puts in the notes that differ, at a cost that follows their number. Returns FALSE,
 * having changed nothing, where the chart needs a new stage: its lanes, rules, timing or list of
 * scroll groups differ, or many thousands of its notes do. */
gboolean tactus_stage_update (TactusStage *stage, const TactusSong *song, const TactusChart *chart);
