/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/events.h"

#include "model/sorted-search.h"

#include <glib/gi18n.h>

/* The playhead counts as on a section while it is this near, as it is after a jump there. */
#define ON_SECTION_S 0.001

TactusOutcome *
tactus_command_replace_event (const TactusTarget *target, guint chart_id, TactusTrack track,
                              const TactusEvent *old_event, const TactusEvent *new_event)
{
  TactusSong *song = tactus_song_copy (target->song);
  TactusNoteList **list = tactus_song_find_track (song, chart_id, track);
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (old_event != NULL)
    tactus_note_array_add (removed, old_event);

  if (new_event != NULL)
    tactus_note_array_add (added, new_event);
  tactus_note_list_replace (list, tactus_note_list_apply (*list, removed, added));
  return tactus_outcome_new (song);
}

TactusOutcome *
tactus_command_set_section (const TactusTarget *target, gint64 old_ticks, gint64 ticks,
                            const char *name)
{
  const TactusEvent *old = tactus_events_find_at (target->song->sections, old_ticks);
  g_auto (TactusNote) section = old != NULL ? tactus_note_copy (old) : tactus_section_new (0, "");
  g_autofree char *trimmed = g_strstrip (g_strdup (name));

  if (ticks != old_ticks && tactus_events_find_at (target->song->sections, ticks) != NULL)
    return tactus_outcome_new_refused (_ ("Another section starts there"));
  section.ticks = ticks;
  tactus_section_set_name (&section, trimmed);
  return tactus_command_replace_event (target, 0, TACTUS_TRACK_SECTIONS, old,
                                       *trimmed != '\0' ? &section : NULL);
}

const TactusEvent *
tactus_find_section_beyond (const TactusSong *song, double time_s, int direction)
{
  guint n_sections = tactus_note_list_get_length (song->sections);
  double limit_s = time_s + (direction < 0 ? -ON_SECTION_S : ON_SECTION_S);
  guint n_before = TACTUS_SORTED_COUNT (
      n_sections, i,
      tactus_timing_get_time_s (song->timing, tactus_note_list_get (song->sections, i)->ticks)
          < limit_s);

  if (direction < 0)
    return n_before > 0 ? tactus_note_list_get (song->sections, n_before - 1) : NULL;
  return n_before < n_sections ? tactus_note_list_get (song->sections, n_before) : NULL;
}
