/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/unity/chain.h"

#include "formats/convert/import.h"

TactusNote
tactus_chain_make_note (const TactusNotePoint *points, guint n_points)
{
  TactusNote note =
      tactus_import_make_note (points[0].ticks, points[n_points - 1].ticks, points[0].lane);
  gboolean is_slide = FALSE;

  for (guint i = 1; i < n_points; i++)
    is_slide |= points[i].lane != points[0].lane;
  if (is_slide)
    tactus_note_set_points (&note, points, n_points);
  return note;
}

void
tactus_chain_tally (const TactusNote *note, TactusTally *tally)
{
  gboolean is_curved = FALSE, is_straight = TRUE;

  for (guint i = 0; i < tactus_note_get_n_points (note); i++)
    {
      is_curved |= tactus_note_get_point (note, i).ease != TACTUS_EASE_NONE;
      is_straight &= tactus_note_get_point (note, i).lane == note->lane;
    }
  if (note->type == TACTUS_NOTE_SLIDE && (is_straight || is_curved))
    tactus_tally_add (tally, is_straight ? TACTUS_TALLY_SLIDE_AS_HOLD : TACTUS_TALLY_EASE, note);
}

void
tactus_chain_set_kind (TactusNote *note, int kind)
{
  char tag[16];

  g_snprintf (tag, sizeof tag, "%d", kind);
  tactus_note_set_tag (note, tag);
}

gboolean
tactus_chain_get_kind (const TactusNote *note, int *kind)
{
  const char *tag = tactus_note_get_tag (note);
  gint64 number;

  if (tag == NULL || !g_ascii_string_to_signed (tag, 10, G_MININT, G_MAXINT, &number, NULL))
    return FALSE;
  *kind = (int)number;
  return TRUE;
}
