/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/checks/check.h"
#include "model/commands/reshape.h"
#include "model/grid.h"

#include <glib/gi18n.h>

/* Other formats round times to the millisecond, so a note may be this far outside the audio. */
#define SLACK_S 0.001

/* A problem's amount is 0 for a note before the audio, and the audio's length for one after it. */
static void
check_chart (TactusCheckRun *run)
{
  double duration_s = run->facts->audio_duration_s;

  for (guint i = 0; i < run->n_notes; i++)
    if (run->start_s[i] < -SLACK_S)
      tactus_check_add_note (run, run->notes[i], 0);
    else if (duration_s > 0 && run->end_s[i] > duration_s + SLACK_S)
      tactus_check_add_note (run, run->notes[i], duration_s);
}

static char *
describe (const TactusProblem *problem)
{
  return g_strdup (problem->amount == 0 ? _ ("The note begins before the audio")
                                        : _ ("The note ends after the audio"));
}

static gint64
clamp_ticks (gint64 ticks, gconstpointer last_ticks)
{
  return MIN (ticks, *(const gint64 *)last_ticks);
}

/* A long note that begins inside the audio is cut at the audio's last sixteenth. */
static gboolean
fix_note (TactusNote *note, const TactusProblem *problem, const TactusTiming *timing)
{
  gint64 last_ticks =
      tactus_grid_previous (timing, tactus_timing_get_ticks (timing, problem->amount), 4);

  if (problem->amount == 0 || tactus_timing_get_time_s (timing, note->ticks) > problem->amount)
    return FALSE;
  last_ticks = MAX (last_ticks, note->ticks);
  tactus_note_reshape_ticks (note, clamp_ticks, &last_ticks);
  return TRUE;
}

const TactusCheck tactus_check_outside_audio = {
  .id = "outside-audio",
  .severity = TACTUS_SEVERITY_ERROR,
  .title = N_ ("Outside the Audio"),
  .fix_label = N_ ("Trim to Audio"),
  .check_chart = check_chart,
  .describe = describe,
  .fix_note = fix_note,
};
