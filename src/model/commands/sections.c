/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/sections.h"

#include <glib/gi18n.h>

/* The playhead counts as on a section while it is this near, as it is after a jump there. */
#define ON_SECTION_S 0.001

const TactusSection *
tactus_find_section (const TactusSong *song, gint64 ticks)
{
  for (guint i = 0; i < song->sections->len; i++)
    if (g_array_index (song->sections, TactusSection, i).ticks == ticks)
      return &g_array_index (song->sections, TactusSection, i);
  return NULL;
}

const TactusSection *
tactus_find_section_beyond (const TactusSong *song, double time_s, int direction)
{
  guint n_sections = song->sections->len;

  for (guint i = 0; i < n_sections; i++)
    {
      const TactusSection *section =
          &g_array_index (song->sections, TactusSection, direction < 0 ? n_sections - 1 - i : i);
      double ahead_s = tactus_timing_get_time_s (song->timing, section->ticks) - time_s;

      if ((direction < 0 ? -ahead_s : ahead_s) > ON_SECTION_S)
        return section;
    }
  return NULL;
}

TactusOutcome *
tactus_command_set_section (const TactusTarget *target, gint64 old_ticks, gint64 ticks,
                            const char *name)
{
  const TactusSection *old = tactus_find_section (target->song, old_ticks);
  g_autofree char *trimmed = g_strstrip (g_strdup (name));

  if (ticks != old_ticks && tactus_find_section (target->song, ticks) != NULL)
    return tactus_outcome_new_refused (_ ("Another section starts there"));

  TactusSong *song = tactus_song_copy (target->song);

  if (old != NULL)
    g_array_remove_index (song->sections,
                          (guint)(old - (const TactusSection *)target->song->sections->data));
  if (*trimmed != '\0')
    tactus_song_add_section (song, ticks, trimmed, old != NULL ? old->unknown : NULL);
  return tactus_outcome_new (song);
}
