/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sync/sync.h"

#include "analysis/sync/regrid.h"
#include "ui/settings.h"
#include "ui/sync/finder.h"
#include "ui/sync/onset-marks.h"
#include "ui/sync/replace-audio.h"
#include "ui/transport/playback.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
has_audio (gpointer editor, int value)
{
  return tactus_document_get_peaks (tactus_editor_get_document (editor)) != NULL;
}

static void
find (gpointer editor, int value)
{
  tactus_window_show_sidebar_page (tactus_editor_get_window (editor), "timing");
  tactus_finder_start (tactus_finder_get (editor), 0, INFINITY);
}

/* The selected notes' span, or else the marked loop. */
static void
find_in_stretch (gpointer editor, int value)
{
  const TactusTiming *timing = tactus_editor_get_timing (editor);
  const TactusNoteSummary *notes =
      tactus_note_list_get_summary (tactus_editor_get_selection (editor));
  TactusLoop span = { notes->start_ticks, notes->end_ticks };

  if (span.start_ticks == span.end_ticks)
    span = *tactus_playback_get_loop (tactus_editor_get_playback (editor));
  if (span.start_ticks == span.end_ticks)
    {
      tactus_editor_toast (editor, _ ("Select some notes or mark a loop first"));
      return;
    }
  tactus_window_show_sidebar_page (tactus_editor_get_window (editor), "timing");
  tactus_finder_start (tactus_finder_get (editor),
                       tactus_timing_get_time_s (timing, span.start_ticks),
                       tactus_timing_get_time_s (timing, span.end_ticks));
}

static void
cancel (gpointer editor, int value)
{
  tactus_finder_cancel (tactus_finder_get (editor));
}

static gboolean
is_busy (gpointer editor, int value)
{
  return tactus_finder_is_busy (tactus_finder_get (editor));
}

static void
listen (gpointer editor, int value)
{
  TactusPlayback *playback = tactus_editor_get_playback (editor);
  const TactusTempoEstimate *estimate = tactus_finder_get_estimate (tactus_finder_get (editor));
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");
  double playhead_s = tactus_editor_get_playhead_s (editor);

  if (tactus_editor_get_modes (editor)->playing && g_settings_get_boolean (settings, "metronome"))
    {
      tactus_playback_pause (playback);
      return;
    }
  g_settings_set_boolean (settings, "metronome", TRUE);
  if (estimate != NULL && (playhead_s < estimate->start_s || playhead_s > estimate->end_s))
    tactus_editor_seek (editor, estimate->start_s);
  if (!tactus_editor_get_modes (editor)->playing)
    tactus_playback_play (playback);
}

static TactusTiming *
regrid (const TactusTiming *timing, double factor, gint64 shift_ticks)
{
  return shift_ticks != 0 ? tactus_regrid_shift (timing, shift_ticks)
                          : tactus_regrid_scale (timing, factor);
}

/* Another reading of the same music leaves the notes where they sound. A result that is in use
 * changes with the song, so that the panel does not offer to take the correction back. */
static void
adjust (TactusEditor *editor, const char *label, double factor, gint64 shift_ticks)
{
  TactusFinder *finder = tactus_finder_get (editor);
  const TactusTiming *applied = tactus_finder_get_applied (finder);
  TactusTarget target = tactus_editor_get_target (editor);
  g_autoptr (TactusTiming) reading = applied ? regrid (applied, factor, shift_ticks) : NULL;
  g_autoptr (TactusTiming) timing = regrid (tactus_editor_get_timing (editor), factor, shift_ticks);
  g_autoptr (TactusOutcome) outcome =
      timing ? tactus_command_set_timing (&target, timing, TACTUS_KEEP_TIMES)
             : tactus_outcome_new_refused (_ ("That timing does not fit this song"));

  if (tactus_editor_apply (editor, label, outcome) && reading != NULL)
    tactus_finder_set_applied (finder, reading);
}

static void
scale (gpointer editor, int up)
{
  adjust (editor, up ? _ ("Double Tempo") : _ ("Halve Tempo"), up ? 2 : 0.5, 0);
}

static void
shift (gpointer editor, int half_beats)
{
  adjust (editor, _ ("Shift Grid"), 1, half_beats * TACTUS_TICKS_PER_BEAT / 2);
}

static const TactusCommand commands[] = {
  { "find-timing", N_ ("Find Timing"), TACTUS_MENU_TIMING, -2, NULL, find, has_audio },
  { "find-timing-in-stretch", N_ ("Find Timing in Selection or Loop"), TACTUS_MENU_TIMING, -2, NULL,
    find_in_stretch, has_audio },
  { "cancel-find-timing", N_ ("Stop Finding Timing"), TACTUS_MENU_TIMING, -2, NULL, cancel, is_busy,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "listen-to-timing", N_ ("Listen with Metronome"), TACTUS_MENU_TIMING, -2, NULL, listen,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "double-tempo", N_ ("Double Tempo"), TACTUS_MENU_TIMING, -1, NULL, scale, .value = TRUE,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "halve-tempo", N_ ("Halve Tempo"), TACTUS_MENU_TIMING, -1, NULL, scale, .value = FALSE,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "grid-beat-earlier", N_ ("Grid a Beat Earlier"), TACTUS_MENU_TIMING, -1, NULL, shift,
    .value = -2, .flags = TACTUS_COMMAND_UNLISTED },
  { "grid-half-beat-earlier", N_ ("Grid Half a Beat Earlier"), TACTUS_MENU_TIMING, -1, NULL, shift,
    .value = -1, .flags = TACTUS_COMMAND_UNLISTED },
  { "grid-half-beat-later", N_ ("Grid Half a Beat Later"), TACTUS_MENU_TIMING, -1, NULL, shift,
    .value = 1, .flags = TACTUS_COMMAND_UNLISTED },
  { "grid-beat-later", N_ ("Grid a Beat Later"), TACTUS_MENU_TIMING, -1, NULL, shift, .value = 2,
    .flags = TACTUS_COMMAND_UNLISTED },
  { NULL },
};

const TactusCommand *const tactus_sync_commands[] = { commands, tactus_onset_commands,
                                                      tactus_replace_audio_commands, NULL };

void
tactus_sync_attach (TactusEditor *editor)
{
  TactusWindow *window = tactus_editor_get_window (editor);

  g_signal_connect_object (tactus_finder_get (editor), "changed",
                           G_CALLBACK (tactus_window_refresh_commands), window, G_CONNECT_SWAPPED);
  tactus_window_bind_commands (window, commands, editor);
  tactus_onset_marks_attach (editor);
  tactus_replace_audio_attach (editor);
}

void
tactus_sync_time_new_song (TactusEditor *editor)
{
  tactus_window_show_sidebar_page (tactus_editor_get_window (editor), "timing");
  tactus_finder_start_for_new_song (tactus_finder_get (editor));
}
