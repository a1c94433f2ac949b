/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/sketch.h"
#include "picture/note-heights.h"

#define USUAL_HEIGHT 10
#define MAX_NOTES 8

typedef struct
{
  double bottom, beat_height;
} View;

static double
get_y (gconstpointer data, gint64 ticks)
{
  const View *view = data;

  return view->bottom - tactus_ticks_to_beats (ticks) * view->beat_height;
}

/* A beat is 20 pixels high. The heights must be the same wherever the view has scrolled to. */
static void
assert_heights (const char *sketch, const char *expected)
{
  g_autoptr (TactusNoteList) list = sketch_read (sketch);
  guint n_notes = tactus_note_list_get_length (list);
  const TactusNote *notes[MAX_NOTES];
  double heights[MAX_NOTES];

  for (guint i = 0; i < n_notes; i++)
    notes[i] = tactus_note_list_get (list, i);
  for (int step = 0; step < 20; step++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      tactus_note_heights_fit (&(TactusTimeAxis){ get_y, &(View){ step * 100.1, 20 } }, notes,
                               n_notes, USUAL_HEIGHT, heights);
      for (guint i = 0; i < n_notes; i++)
        g_string_append_printf (text, i > 0 ? " %g" : "%g", heights[i]);
      g_assert_cmpstr (text->str, ==, expected);
    }
}

static void
test_notes_with_room (void)
{
  assert_heights ("0:0 1:0 2:0", "10 10 10");
  assert_heights ("0:0 0.25:1 0.5:2 0.75:3 1:0", "10 10 10 10 10");
  assert_heights ("0:0-0.1", "10");
  assert_heights ("0:0-1 1:0", "10 10");
}

static void
test_crowded_notes (void)
{
  assert_heights ("0:0 0.5:0 2:0 2:1", "6 6 10 10");
  assert_heights ("0:0 0.25:0 0.26:0", "4 4 4");
  assert_heights ("0:0w3 0.5:2 0.5:3", "6 6 10");
}

static void
test_ends_of_long_notes (void)
{
  assert_heights ("0:0-2 2.5:0", "6 6");
  assert_heights ("0:0>2:3 2.5:0 2.5:3", "6 10 6");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/note-heights/notes-with-room", test_notes_with_room);
  g_test_add_func ("/note-heights/crowded-notes", test_crowded_notes);
  g_test_add_func ("/note-heights/ends-of-long-notes", test_ends_of_long_notes);
  return g_test_run ();
}
