/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"
#include "model/play/scroll.h"

/* The scroll speeds that a session shows in its graph and edits: those of one scroll group, or the
 * main ones. */
typedef struct
{
  char *group;               /* NULL for the main speeds. */
  TactusNoteList *speeds;    /* NULL until tactus_speed_graph_follow() is first called. */
  TactusNoteList *selection; /* Some of `speeds`. */
  TactusSong *lane;          /* The speeds as stand-in notes (model/commands/speeds.h). */
  /* What the game multiplies the speeds by, as a track of speeds. It is empty where they already
   * are what the player sees. */
  TactusNoteList *tempo_factors;
  /*< private >*/
  TactusSong *scaled_song; /* What `tempo_factors` were worked out from. */
  guint scaled_chart_id;
} TactusSpeedGraph;

void tactus_speed_graph_init (TactusSpeedGraph *graph);
void tactus_speed_graph_clear (TactusSpeedGraph *graph);

/* Brings the graph up to date, and drops from the selection what is no longer there. If the chart
 * lacks the group, the graph goes back to the main speeds. */
void tactus_speed_graph_follow (TactusSpeedGraph *graph, const TactusSong *song, guint chart_id);
/* It takes effect when the graph next follows the song. */
void tactus_speed_graph_set_group (TactusSpeedGraph *graph, const char *group);

/* Where a speed lies across the graph, from 0 at its left edge to 1 at its right. The speeds from 0
 * to 2 get most of the width, and those outside -2 to 10 lie on an edge. */
double tactus_speed_to_share (double speed);
/* The other way, rounded to a speed that someone might have typed. */
double tactus_speed_from_share (double share);
