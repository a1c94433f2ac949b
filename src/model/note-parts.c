/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/note-parts.h"

#include "model/sorted-search.h"

#include <string.h>

gboolean
tactus_tag_has_word (const char *tag, const char *word)
{
  gsize length = strlen (word);

  for (const char *at = tag; at != NULL && *at != '\0'; at++)
    if ((at == tag || at[-1] == ' ') && g_ascii_strncasecmp (at, word, length) == 0
        && (at[length] == '\0' || at[length] == ' '))
      return TRUE;
  return FALSE;
}

gboolean
tactus_note_has_tag_word (const TactusNote *note, const char *word)
{
  return tactus_tag_has_word (tactus_note_get_tag (note), word);
}

void
tactus_note_add_tag_word (TactusNote *note, const char *word)
{
  const char *tag = tactus_note_get_tag (note);
  g_autofree char *longer = tag != NULL ? g_strconcat (tag, " ", word, NULL) : NULL;

  tactus_note_set_tag (note, longer != NULL ? longer : word);
}

gboolean
tactus_note_is_played (const TactusNote *note)
{
  return note->type == TACTUS_NOTE_MINE
         || !tactus_note_has_tag_word (note, tactus_note_is_long (note) ? TACTUS_TAG_GUIDE
                                                                        : TACTUS_TAG_MARKER);
}

static gboolean
is_middle_with (const TactusNote *note, guint index, const char *property)
{
  return index > 0 && index + 1 < tactus_note_get_n_points (note)
         && tactus_properties_get_boolean (tactus_note_get_point (note, index).properties, property,
                                           FALSE);
}

gboolean
tactus_note_is_judged (const TactusNote *note, guint index)
{
  if (!tactus_note_is_played (note))
    return FALSE;
  if (tactus_note_is_long (note) && (index == 0 || index + 1 == tactus_note_get_n_points (note)))
    return !tactus_note_has_tag_word (note,
                                      index == 0 ? TACTUS_TAG_HIDDEN_START : TACTUS_TAG_HIDDEN_END);
  return !is_middle_with (note, index, TACTUS_POINT_HIDDEN);
}

gboolean
tactus_note_is_bent_at (const TactusNote *note, guint index)
{
  return !is_middle_with (note, index, TACTUS_POINT_ATTACHED);
}

void
tactus_note_get_edges_at (const TactusNote *note, gint64 ticks, double *left, double *right)
{
  guint last = tactus_note_get_n_points (note) - 1;
  guint n_passed = TACTUS_SORTED_COUNT (last, i, tactus_note_get_point (note, i).ticks <= ticks);
  guint before = MAX (n_passed, 1) - 1, after = MIN (before + 1, last);

  while (!tactus_note_is_bent_at (note, before))
    before--;
  while (!tactus_note_is_bent_at (note, after))
    after++;

  TactusNotePoint from = tactus_note_get_point (note, before);
  TactusNotePoint to = tactus_note_get_point (note, after);
  double progress = (double)(ticks - from.ticks) / (double)MAX (to.ticks - from.ticks, 1);
  double across = tactus_ease_apply (from.ease, CLAMP (progress, 0, 1));

  *left = from.lane + (to.lane - from.lane) * across;
  *right = *left + from.width + (to.width - from.width) * across;
}
