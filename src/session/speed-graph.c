/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/speed-graph.h"

#include <math.h>

#include "model/commands/select.h"
#include "model/commands/speeds.h"

/* The scale is straight from 0 to 2, squeezed below that, and logarithmic above. */
#define ZERO_SHARE 0.14
#define TWO_SHARE 0.72
#define LOWEST_SPEED (-2.0)
#define HIGHEST_SPEED 10.0

void
tactus_speed_graph_init (TactusSpeedGraph *graph)
{
  *graph = (TactusSpeedGraph){ .selection = tactus_note_list_new (NULL) };
}

void
tactus_speed_graph_clear (TactusSpeedGraph *graph)
{
  g_free (graph->group);
  tactus_note_list_unref (graph->selection);
  g_clear_pointer (&graph->speeds, tactus_note_list_unref);
  g_clear_pointer (&graph->tempo_factors, tactus_note_list_unref);
  g_clear_pointer (&graph->lane, tactus_song_unref);
  g_clear_pointer (&graph->scaled_song, tactus_song_unref);
}

void
tactus_speed_graph_set_group (TactusSpeedGraph *graph, const char *group)
{
  g_autofree char *old = graph->group;

  graph->group = g_strdup (group);
  if (g_strcmp0 (old, group) == 0)
    return;
  tactus_note_list_replace (&graph->selection, tactus_note_list_new (NULL));
  g_clear_pointer (&graph->scaled_song, tactus_song_unref);
}

static gboolean
are_factors_current (const TactusSpeedGraph *graph, const TactusSong *song,
                     const TactusChart *chart)
{
  if (graph->scaled_song == NULL || graph->scaled_chart_id != chart->id)
    return FALSE;

  const TactusChart *old = tactus_song_find_chart (graph->scaled_song, chart->id, NULL);

  return song->profile == graph->scaled_song->profile && chart->events == old->events
         && tactus_song_get_timing (song, chart) == tactus_song_get_timing (graph->scaled_song, old)
         && tactus_note_list_get_summary (chart->notes)->end_ticks
                == tactus_note_list_get_summary (old->notes)->end_ticks;
}

static void
follow_tempo (TactusSpeedGraph *graph, const TactusSong *song, const TactusChart *chart)
{
  g_autoptr (TactusTempoScaling) scaling = tactus_tempo_scaling_new (song, chart, graph->group);

  tactus_note_list_replace (&graph->tempo_factors, scaling->is_included
                                                       ? tactus_note_list_new (NULL)
                                                       : tactus_note_list_ref (scaling->factors));
  g_clear_pointer (&graph->scaled_song, tactus_song_unref);
  graph->scaled_song = tactus_song_ref (song);
  graph->scaled_chart_id = chart->id;
}

void
tactus_speed_graph_follow (TactusSpeedGraph *graph, const TactusSong *song, guint chart_id)
{
  const TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);

  if (tactus_scroll_groups_find (chart->scroll_groups, graph->group, NULL) == NULL)
    tactus_speed_graph_set_group (graph, NULL);
  if (!are_factors_current (graph, song, chart))
    follow_tempo (graph, song, chart);

  TactusTarget target = { song, chart_id, .scroll_group = graph->group };
  const TactusNoteList *speeds = tactus_target_get_speeds (&target);

  if (speeds == graph->speeds && graph->lane->timing == tactus_target_get_timing (&target))
    return;
  if (graph->speeds != NULL)
    tactus_note_list_replace (&graph->selection,
                              tactus_select_survivors (graph->selection, graph->speeds, speeds));
  tactus_note_list_replace (&graph->speeds, tactus_note_list_ref (speeds));
  g_clear_pointer (&graph->lane, tactus_song_unref);
  graph->lane = tactus_speed_lane_new (&target);
}

double
tactus_speed_to_share (double speed)
{
  if (speed < 0)
    return ZERO_SHARE * (1 - fmax (speed, LOWEST_SPEED) / LOWEST_SPEED);
  if (speed <= 2)
    return ZERO_SHARE + (TWO_SHARE - ZERO_SHARE) * speed / 2;
  return TWO_SHARE
         + (1 - TWO_SHARE) * log (fmin (speed, HIGHEST_SPEED) / 2) / log (HIGHEST_SPEED / 2);
}

double
tactus_speed_from_share (double share)
{
  if (share < ZERO_SHARE)
    return round (4 * LOWEST_SPEED * (1 - fmax (share, 0) / ZERO_SHARE)) / 4 + 0.0;
  if (share <= TWO_SHARE)
    return round (20 * 2 * (share - ZERO_SHARE) / (TWO_SHARE - ZERO_SHARE)) / 20;
  return round (4 * 2 * pow (HIGHEST_SPEED / 2, (fmin (share, 1) - TWO_SHARE) / (1 - TWO_SHARE)))
         / 4;
}
