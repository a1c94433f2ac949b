/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/sketch.h"

#include <string.h>

static const char directions[] = "?AUDLR";

static gboolean
take (char **text, char wanted)
{
  if (**text != wanted)
    return FALSE;
  (*text)++;
  return TRUE;
}

static TactusNotePoint
read_point (char **text)
{
  TactusNotePoint point = { BEATS (g_ascii_strtod (*text, text)) };

  g_assert_true (take (text, ':'));
  point.lane = (int)g_ascii_strtoll (*text, text, 10);
  point.width = take (text, 'w') ? (int)g_ascii_strtoll (*text, text, 10) : 1;
  point.ease = take (text, 'i')   ? TACTUS_EASE_IN
               : take (text, 'o') ? TACTUS_EASE_OUT
                                  : TACTUS_EASE_NONE;
  return point;
}

static void
read_note (GArray *notes, char *text)
{
  TactusNotePoint points[8] = { read_point (&text) };
  g_auto (TactusNote) note = TACTUS_NOTE (TACTUS_NOTE_TAP, points[0].ticks, points[0].lane);
  guint n_points = 1;

  note.width = (gint16)points[0].width;
  while (take (&text, '>'))
    points[n_points++] = read_point (&text);
  if (n_points > 1)
    tactus_note_set_points (&note, points, n_points);
  if (take (&text, '-'))
    {
      note.type = TACTUS_NOTE_HOLD;
      note.length_ticks = BEATS (g_ascii_strtod (text, &text)) - note.ticks;
    }
  if (take (&text, '*'))
    note.type = TACTUS_NOTE_MINE;
  if (*text != '\0')
    {
      note.direction = (guint8)(strchr (directions, *text) - directions);
      note.type = tactus_note_is_long (&note) ? note.type : TACTUS_NOTE_FLICK;
    }
  tactus_note_array_add (notes, &note);
}

TactusNoteList *
sketch_read (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (guint i = 0; words[i] != NULL; i++)
    read_note (notes, words[i]);
  return tactus_note_list_new (notes);
}

static void
write_beats (GString *text, gint64 ticks)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text,
                   g_ascii_formatd (buffer, sizeof buffer, "%g", tactus_ticks_to_beats (ticks)));
}

static void
write_note (GString *text, const TactusNote *note)
{
  for (guint i = 0; i < tactus_note_get_n_points (note); i++)
    {
      TactusNotePoint point = tactus_note_get_point (note, i);

      if (i > 0)
        g_string_append_c (text, note->type == TACTUS_NOTE_HOLD ? '-' : '>');
      write_beats (text, point.ticks);
      if (i > 0 && note->type == TACTUS_NOTE_HOLD)
        break;
      g_string_append_printf (text, ":%d", point.lane);
      if (point.width != 1)
        g_string_append_printf (text, "w%d", point.width);
      if (point.ease != TACTUS_EASE_NONE)
        g_string_append_c (text, point.ease == TACTUS_EASE_IN ? 'i' : 'o');
    }
  if (note->type == TACTUS_NOTE_MINE)
    g_string_append_c (text, '*');
  if (note->direction != TACTUS_DIRECTION_NONE)
    g_string_append_c (text, directions[note->direction]);
}

char *
sketch_write (const TactusNoteList *notes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tactus_note_list_get_length (notes); i++)
    {
      if (i > 0)
        g_string_append_c (text, ' ');
      write_note (text, tactus_note_list_get (notes, i));
    }
  return g_string_free (text, FALSE);
}

TactusSong *
sketch_song (const char *notes)
{
  TactusSong *song = tactus_song_new ();

  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Normal", 4)),
                           sketch_read (notes));
  return song;
}
