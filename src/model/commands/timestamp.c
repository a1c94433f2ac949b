/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/timestamp.h"

#include <math.h>
#include <string.h>

/* The games round a note's time to a millisecond, and not all in the same direction. */
#define TOLERANCE_S 0.002

#define CLOCK_PATTERN "(?<![0-9:])([0-9]{1,3}):([0-5][0-9]):([0-9]{3})(?![0-9]) ?\\(?"
#define NOTE_PATTERN "(-?[0-9]{1,8})\\|([0-9]{1,2})(?:, ?)?"

void
tactus_timestamp_clear (TactusTimestamp *timestamp)
{
  g_clear_pointer (&timestamp->notes, tactus_note_list_unref);
}

static int
read_group (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return (int)g_ascii_strtoll (digits, NULL, 10);
}

static int
get_match_end (const GMatchInfo *match)
{
  int end;

  g_match_info_fetch_pos (match, 0, NULL, &end);
  return end;
}

static const TactusNote *
find_note (const TactusTarget *target, double time_s, int lane)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  TactusNoteIter iter =
      tactus_note_list_iterate_range (tactus_target_get_chart (target)->notes,
                                      tactus_timing_get_ticks (timing, time_s - TOLERANCE_S),
                                      tactus_timing_get_ticks (timing, time_s + TOLERANCE_S));
  const TactusNote *nearest = NULL;
  double least_s = TOLERANCE_S;

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      double distance_s = fabs (tactus_timing_get_time_s (timing, note->ticks) - time_s);

      if (note->lane == lane && distance_s <= least_s)
        {
          nearest = note;
          least_s = distance_s;
        }
    }
  return nearest;
}

gboolean
tactus_timestamp_read (const TactusTarget *target, const char *text, TactusTimestamp *timestamp)
{
  /* A link that a browser copied has its spaces and bars escaped. */
  g_autofree char *unescaped = g_uri_unescape_string (text, NULL);
  g_autoptr (GRegex) clock_regex = g_regex_new (CLOCK_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) note_regex = g_regex_new (NOTE_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) clock = NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) notes = tactus_note_array_new ();

  text = unescaped != NULL ? unescaped : text;

  gssize length = (gssize)strlen (text);
  gboolean has_clock = g_regex_match (clock_regex, text, 0, &clock), has_time = has_clock;

  *timestamp = (TactusTimestamp){ 0 };
  if (has_clock)
    timestamp->time_s =
        read_group (clock, 1) * 60 + read_group (clock, 2) + read_group (clock, 3) / 1000.0;
  for (int offset = has_clock ? get_match_end (clock) : 0;;)
    {
      g_autoptr (GMatchInfo) match = NULL;

      /* The list ends at the first gap, so that notes named in the comment after it are left out.
       */
      if (!g_regex_match_full (note_regex, text, length, offset,
                               has_time ? G_REGEX_MATCH_ANCHORED : 0, &match, NULL))
        break;

      double time_s = read_group (match, 1) / 1000.0;
      const TactusNote *note = find_note (target, time_s, read_group (match, 2) - !has_clock);

      if (!has_time)
        timestamp->time_s = time_s;
      if (note == NULL)
        timestamp->n_missing++;
      else if (g_hash_table_add (seen, (gpointer)note))
        tactus_note_array_add (notes, note);
      has_time = TRUE;
      offset = get_match_end (match);
    }
  timestamp->notes = tactus_note_list_new (notes);
  return has_time;
}

static int
get_milliseconds (const TactusTarget *target, const TactusNote *note)
{
  return (int)lround (tactus_timing_get_time_s (tactus_target_get_timing (target), note->ticks)
                      * 1000);
}

char *
tactus_timestamp_write (const TactusTarget *target, double time_s)
{
  const TactusProfile *profile = target->song->profile;
  gboolean is_quaver = profile != NULL && g_strcmp0 (profile->built_in_name, "quaver") == 0;
  g_autoptr (GString) notes = g_string_new (NULL);

  TACTUS_FOR_EACH_NOTE (note, target->selection)
    g_string_append_printf (notes, "%s%d|%d", notes->len > 0 ? "," : "",
                            get_milliseconds (target, note), note->lane + is_quaver);
  if (is_quaver && notes->len > 0)
    return g_strdup (notes->str);

  int time_ms =
      MAX (notes->len > 0 ? get_milliseconds (target, tactus_note_list_get (target->selection, 0))
                          : (int)lround (time_s * 1000),
           0);

  if (notes->len > 0)
    g_string_append (g_string_prepend (notes, " ("), ")");
  return g_strdup_printf ("%02d:%02d:%03d%s - ", time_ms / 60000, time_ms / 1000 % 60,
                          time_ms % 1000, notes->str);
}
