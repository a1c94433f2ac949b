/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/sekai/sus.h"

#include "formats/convert/steps.h"
#include "model/grid.h"
#include "model/note-parts.h"

#include <math.h>
#include <string.h>

#define BEAT TACTUS_TICKS_PER_BEAT

gboolean
tactus_sus_is_usual_position (gint64 since_ticks)
{
  return since_ticks % TACTUS_SUS_STEP_TICKS == 0
         || BEAT / tactus_steps_get_common_divisor (BEAT, since_ticks) <= TACTUS_MAX_DIVISION;
}

TactusTimingPoint
tactus_sus_make_meter (gint64 ticks, gint64 bar_ticks)
{
  gint64 count_ticks = tactus_steps_get_common_divisor (bar_ticks, BEAT);

  return TACTUS_METER_POINT (ticks, (int)MIN (bar_ticks / count_ticks, G_MAXINT),
                             (int)(4 * BEAT / count_ticks));
}

gint64
tactus_sus_get_bar_ticks (double beats)
{
  if (!(beats * (double)BEAT > 0.95 && beats <= TACTUS_MAX_METER_BEATS))
    return 0;

  gint64 ticks = tactus_ticks_from_beats (beats);

  /* A length such as 3.3333 has too many counts, and the game rounds it to its own ticks anyway. */
  if (tactus_sus_make_meter (0, ticks).beats > TACTUS_MAX_METER_BEATS)
    ticks = llround (beats * TACTUS_SUS_TICKS_PER_BEAT) * TACTUS_SUS_STEP_TICKS;
  return tactus_sus_make_meter (0, ticks).beats <= TACTUS_MAX_METER_BEATS ? ticks : 0;
}

double
tactus_sus_get_number (TactusValue value)
{
  if (value.type == TACTUS_VALUE_INTEGER)
    return (double)value.integer;
  return value.type == TACTUS_VALUE_NUMBER ? value.number : NAN;
}

gboolean
tactus_sus_is_id (const char *text)
{
  if (text == NULL || *text == '\0' || strlen (text) > TACTUS_SUS_MAX_ID_BYTES)
    return FALSE;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (!g_ascii_isalnum (*text)
        && ((guchar)*text < 0x80 || g_unichar_isspace (g_utf8_get_char (text))))
      return FALSE;
  return TRUE;
}

void
tactus_sus_move_attached_points (TactusNotePoint *path, guint n_points)
{
  for (guint from = 0, to = 1; to < n_points; to++)
    {
      if (tactus_properties_get_boolean (path[to].properties, TACTUS_POINT_ATTACHED, FALSE))
        continue;
      for (guint i = from + 1; i < to; i++)
        {
          double length = (double)MAX (path[to].ticks - path[from].ticks, 1);
          double along = tactus_ease_apply (path[from].ease,
                                            (double)(path[i].ticks - path[from].ticks) / length);
          double left = path[from].lane + (path[to].lane - path[from].lane) * along;
          double width = path[from].width + (path[to].width - path[from].width) * along;

          path[i].lane = (int)floor (left + 0.5);
          path[i].width = MAX ((int)floor (left + width + 0.5) - path[i].lane, 1);
          path[i].ease = TACTUS_EASE_NONE;
        }
      from = to;
    }
}

TactusNote
tactus_sus_make_long_note (const TactusNotePoint *path, guint n_points)
{
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_HOLD, path[0].ticks, path[0].lane);

  note.width = (gint16)path[0].width;
  note.length_ticks = path[1].ticks - path[0].ticks;
  if (n_points > 2 || note.length_ticks == 0 || path[0].ease != TACTUS_EASE_NONE
      || path[1].lane != path[0].lane || path[1].width != path[0].width)
    tactus_note_set_points (&note, path, n_points);
  return note;
}

TactusProperties *
tactus_sus_wrap_properties (TactusProperties *values, TactusProperties *file)
{
  if (file != NULL)
    tactus_properties_set (&values, "file", TACTUS_MAP (file));

  TactusProperties *properties =
      values != NULL ? TACTUS_PROPERTIES_NEW ({ TACTUS_SUS_GAME, TACTUS_MAP (values) }) : NULL;

  tactus_properties_unref (values);
  tactus_properties_unref (file);
  return properties;
}
