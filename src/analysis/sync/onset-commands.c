/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/sync/onset-commands.h"

#include "analysis/sync/regrid.h"
#include "model/commands/place.h"
#include "model/commands/reshape.h"

#include <glib/gi18n.h>

typedef struct
{
  gint64 from_ticks, to_ticks;
} HeadMove;

static gint64
move_head (gint64 ticks, gconstpointer data)
{
  const HeadMove *move = data;

  return ticks == move->from_ticks ? move->to_ticks : MAX (ticks, move->to_ticks);
}

static const TactusOnset *
find_onset (const TactusTarget *target, const TactusOnsets *onsets, gint64 ticks)
{
  return tactus_onsets_nearest (onsets,
                                tactus_timing_get_time_s (tactus_target_get_timing (target), ticks),
                                TACTUS_ONSET_REACH_S);
}

static TactusOutcome *
refuse_without_onset (void)
{
  /* Translators: an onset is the instant at which a sound begins. */
  return tactus_outcome_new_refused (_ ("There is no onset nearby"));
}

TactusOutcome *
tactus_command_move_to_onsets (const TactusTarget *target, const TactusOnsets *onsets)
{
  g_autoptr (GArray) removed = tactus_note_list_dup_array (target->selection);
  g_autoptr (GArray) added = tactus_note_list_dup_array (target->selection);
  gboolean any_near = FALSE;

  for (guint i = 0; i < added->len; i++)
    {
      TactusNote *note = &g_array_index (added, TactusNote, i);
      const TactusOnset *onset = find_onset (target, onsets, note->ticks);

      if (onset == NULL)
        continue;

      HeadMove move = { note->ticks, tactus_timing_get_ticks (tactus_target_get_timing (target),
                                                              onset->time_s) };

      tactus_note_reshape_ticks (note, move_head, &move);
      any_near = TRUE;
    }
  return any_near ? tactus_command_replace (target, removed, added) : refuse_without_onset ();
}

TactusOutcome *
tactus_command_pin_to_onset (const TactusTarget *target, const TactusOnsets *onsets, gint64 ticks,
                             TactusKeep keep)
{
  const TactusOnset *onset = find_onset (target, onsets, ticks);

  return onset ? tactus_command_pin_line (target, ticks, onset->time_s, keep)
               : refuse_without_onset ();
}

static gboolean
delay_timing (TactusTiming **timing, gint64 delay_us, GError **error)
{
  if (*timing == NULL)
    return TRUE;

  TactusTiming *delayed = tactus_regrid_delay (*timing, delay_us, error);

  if (delayed == NULL)
    return FALSE;
  tactus_timing_unref (*timing);
  *timing = delayed;
  return TRUE;
}

TactusSong *
tactus_song_delay (const TactusSong *song, gint64 delay_us, GError **error)
{
  g_autoptr (TactusSong) draft = tactus_song_copy (song);
  gboolean done = delay_timing (&draft->timing, delay_us, error);

  for (guint i = 0; done && i < draft->charts->len; i++)
    done = delay_timing (&tactus_song_get_chart (draft, i)->timing, delay_us, error);
  return done ? g_steal_pointer (&draft) : NULL;
}
