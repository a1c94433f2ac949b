/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sync/onset-marks.h"

#include "analysis/sync/follow.h"
#include "ui/paint.h"
#include "ui/settings.h"

#include <glib/gi18n.h>
#include <math.h>

#define SETTINGS_KEY "sync-settings"
/* Zoomed out further, the marks would merge into a band. */
#define LEAST_PIXELS_PER_S 40
#define SHORTEST_MARK 4
#define LONGEST_MARK 16

static GSettings *
get_settings (gpointer editor)
{
  return g_object_get_data (editor, SETTINGS_KEY);
}

static gboolean
is_set (gpointer editor, int snapping)
{
  return g_settings_get_boolean (get_settings (editor),
                                 snapping ? "snap-to-onsets" : "show-onsets");
}

static void
toggle (gpointer editor, int snapping)
{
  g_settings_set_boolean (get_settings (editor), snapping ? "snap-to-onsets" : "show-onsets",
                          !is_set (editor, snapping));
}

static void
draw (TactusEditor *editor, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  const TactusOnsets *onsets = tactus_editor_get_onsets (editor);

  if (onsets == NULL || geometry->pixels_per_s < LEAST_PIXELS_PER_S || !is_set (editor, FALSE))
    return;

  TactusPalette palette = tactus_palette_get ();
  double right = geometry->waveform_x + geometry->waveform_width;
  gsize end = tactus_onsets_search (onsets, tactus_geometry_get_time_s (geometry, -1));

  for (gsize i = tactus_onsets_search (onsets, geometry->bottom_s); i < end; i++)
    {
      const TactusOnset *onset = &onsets->items[i];
      double length = roundf (SHORTEST_MARK + (LONGEST_MARK - SHORTEST_MARK) * onset->strength);
      GdkRGBA color = tactus_fade (&palette.warning, 0.45 + 0.55 * onset->strength);

      tactus_paint_rect (snapshot, &color, right - length,
                         round (tactus_geometry_get_y (geometry, onset->time_s)) - 1, length, 2);
    }
}

static gboolean
can_snap (gpointer editor, int needs_selection)
{
  return tactus_editor_get_onsets (editor) != NULL
         && (!needs_selection
             || tactus_note_list_get_length (tactus_editor_get_selection (editor)) > 0);
}

static void
move_notes (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);
  g_autoptr (TactusOutcome) outcome =
      tactus_command_move_to_onsets (&target, tactus_editor_get_onsets (editor));

  tactus_editor_apply (editor, _ ("Move Notes to Onsets"), outcome);
}

static void
pin_line (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);
  gint64 ticks = tactus_editor_get_snapped_playhead (editor);
  g_autoptr (TactusOutcome) outcome = tactus_command_pin_to_onset (
      &target, tactus_editor_get_onsets (editor), ticks, tactus_editor_get_keep (editor));

  if (tactus_editor_apply (editor, _ ("Pin Line to Onset"), outcome))
    tactus_editor_seek_ticks (editor, ticks);
}

const TactusCommand tactus_onset_commands[] = {
  /* Translators: an onset is the instant at which a sound begins. */
  { "show-onsets", N_ ("Onsets"), TACTUS_MENU_VIEW, 2, NULL, toggle, NULL, is_set, FALSE },
  { "snap-to-onsets", N_ ("Snap to Onsets"), TACTUS_MENU_TIMING, 8, NULL, toggle, NULL, is_set,
    TRUE },
  { "move-to-onsets", N_ ("Move Notes to Onsets"), TACTUS_MENU_TIMING, 8, NULL, move_notes,
    can_snap, .value = TRUE },
  /* Translators: puts a tempo point on the grid line at the playhead, and moves it to a sound. */
  { "pin-to-onset", N_ ("Pin Line to Onset"), TACTUS_MENU_TIMING, 8, NULL, pin_line, can_snap },
  { NULL },
};

void
tactus_onset_marks_attach (TactusEditor *editor)
{
  GSettings *settings = tactus_settings_new ("sync");

  g_object_set_data_full (G_OBJECT (editor), SETTINGS_KEY, settings, g_object_unref);
  g_settings_bind (settings, "snap-to-onsets", editor, "snap-to-onsets", G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (settings, "changed::show-onsets", G_CALLBACK (tactus_editor_queue_draw),
                           editor, G_CONNECT_SWAPPED);
  g_signal_connect (editor, "notify::onsets", G_CALLBACK (tactus_editor_queue_draw), NULL);
  g_signal_connect (editor, "draw-under-notes", G_CALLBACK (draw), NULL);
  tactus_window_bind_commands (tactus_editor_get_window (editor), tactus_onset_commands, editor);
}
