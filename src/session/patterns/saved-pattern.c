/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/patterns/saved-pattern.h"

#include <glib/gi18n.h>

#include "formats/text/encoding.h"
#include "model/commands/paste.h"
#include "model/commands/select.h"

TactusPattern *
tactus_pattern_new (const char *name, const TactusTarget *target, TactusRange range)
{
  TactusPattern *pattern = g_new (TactusPattern, 1);
  g_autoptr (GArray) notes = tactus_note_list_dup_array (target->selection);

  if (tactus_range_is_empty (range))
    {
      range.start_ticks = tactus_note_list_get_summary (target->selection)->start_ticks;
      range.end_ticks = range.start_ticks + tactus_get_repeat_ticks (target);
    }
  for (guint i = 0; i < notes->len; i++)
    g_array_index (notes, TactusNote, i).ticks -= range.start_ticks;
  *pattern = (TactusPattern){ g_strdup (name), tactus_target_get_chart (target)->lanes,
                              range.end_ticks - range.start_ticks, tactus_note_list_new (notes) };
  return pattern;
}

void
tactus_pattern_free (TactusPattern *pattern)
{
  g_free (pattern->name);
  tactus_note_list_unref (pattern->notes);
  g_free (pattern);
}

char *
tactus_pattern_clean_name (const char *text, GError **error)
{
  g_autofree char *line = g_strstrip (tactus_text_dup_line (text));
  /* "é" can be typed as one character or as two, and both should be the same name. */
  g_autofree char *name = g_utf8_normalize (line, -1, G_NORMALIZE_NFC);

  if (name != NULL && *name != '\0'
      && g_utf8_strlen (name, -1) <= TACTUS_MAX_PATTERN_NAME_CHARACTERS)
    return g_steal_pointer (&name);
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       _ ("A pattern needs a name of up to 100 characters"));
  return NULL;
}

/* `notes` have their positions from `ticks`. Pasting would put the first of them there. */
static TactusOutcome *
paste_from (const TactusTarget *target, const TactusNoteList *notes, gint64 ticks,
            gboolean mirrored)
{
  return tactus_command_paste (target, notes,
                               ticks + tactus_note_list_get_summary (notes)->start_ticks, mirrored);
}

TactusOutcome *
tactus_pattern_stamp (const TactusPattern *pattern, const TactusTarget *target, gint64 ticks,
                      gboolean mirrored)
{
  return paste_from (target, pattern->notes, ticks, mirrored);
}

/* The repeats of the pattern that start within that length, or NULL if no song could hold them. */
static TactusNoteList *
repeat (const TactusPattern *pattern, gint64 length_ticks)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  if (length_ticks / pattern->length_ticks > TACTUS_MAX_NOTES)
    return NULL;
  for (gint64 start_ticks = 0; start_ticks < length_ticks; start_ticks += pattern->length_ticks)
    {
      TACTUS_FOR_EACH_NOTE (original, pattern->notes)
        {
          TactusNote note = *original;

          note.ticks += start_ticks;
          if (note.ticks < length_ticks)
            tactus_note_array_add (notes, &note);
        }
      if (notes->len > TACTUS_MAX_NOTES)
        return NULL;
    }
  return tactus_note_list_new (notes);
}

TactusOutcome *
tactus_pattern_fill (const TactusPattern *pattern, const TactusTarget *target, TactusRange range,
                     gboolean mirrored)
{
  g_autoptr (TactusNoteList) notes = repeat (pattern, range.end_ticks - range.start_ticks);

  if (notes == NULL)
    return tactus_outcome_new_refused (
        _ ("The song is past the limit of 250,000 notes and path points"));
  if (tactus_note_list_get_length (notes) == 0)
    return tactus_outcome_new_refused (_ ("The range ends before the pattern’s first note"));

  g_autoptr (TactusNoteList) in_range =
      tactus_select_range (tactus_target_get_chart (target)->notes, range);
  g_autoptr (GArray) removed = tactus_note_list_dup_array (in_range);
  g_autoptr (TactusSong) cleared =
      tactus_song_change_notes (target->song, target->chart_id, removed, NULL);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);
  TactusOutcome *outcome = paste_from (&(TactusTarget){ cleared, target->chart_id, none }, notes,
                                       range.start_ticks, mirrored);

  outcome->range = range;
  return outcome;
}
