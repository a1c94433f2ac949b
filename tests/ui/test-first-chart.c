/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The product's main job, from a real song to a saved file, with real events alone. */
#include "ui/driver.h"

#include "ui/widgets/entry-row.h"
#include <json-glib/json-glib.h>

#define SONG "/usr/share/games/fretsonfire/data/songs/muldjord/chaos_god/song.ogg"

static JsonArray *
save_and_read_notes (TactusSession *session, JsonParser *parser)
{
  g_autofree char *folder = g_dir_make_tmp ("tactus-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "mine.tactus.json", NULL);

  driver_press ("<Control>s");
  driver_choose_file (path);
  DRIVER_WAIT (tactus_document_get_path (tactus_session_get_document (session)) != NULL);
  g_assert_true (json_parser_load_from_file (parser, path, NULL));

  JsonArray *charts =
      json_object_get_array_member (json_node_get_object (json_parser_get_root (parser)), "charts");

  return json_object_get_array_member (json_array_get_object_element (charts, 0), "notes");
}

static void
assert_note (JsonArray *notes, guint index, double beat, int lane, const char *type)
{
  JsonObject *note = json_array_get_object_element (notes, index);

  g_assert_cmpfloat (json_object_get_double_member (note, "beat"), ==, beat);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (note, "time"), beat * 60 / 170,
                                  1e-6);
  g_assert_cmpint (json_object_get_int_member (note, "lane"), ==, lane);
  g_assert_cmpstr (json_object_get_string_member (note, "type"), ==, type);
}

static GtkWidget *
find_field (const char *id)
{
  return GTK_WIDGET (tactus_entry_row_get_editable (TACTUS_ENTRY_ROW (driver_find (id))));
}

static TactusSession *
open_and_time (void)
{
  if (!g_file_test (SONG, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("fretsonfire-songs-muldjord is not installed");
      return NULL;
    }

  TactusSession *session = driver_open (SONG);

  /* Whatever the tempo finder has done by now, or does later, what the charter types stands. */
  tactus_window_show_page (tactus_window_for_session (session), "song");
  driver_settle ();
  driver_fill (find_field ("bpm-field"), "170");
  driver_fill (find_field ("milliseconds-field"), "0");
  return session;
}

static void
test_with_the_mouse (void)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  TactusSession *session = open_and_time ();

  if (session == NULL)
    return;
  driver_click_beat (session, 0, 0);
  driver_click_beat (session, 1.05, 1);
  driver_click_beat (session, 2.45, 3);
  for (int bar = 0; bar < 10; bar++)
    driver_press ("Page_Up");
  driver_click_beat (session, 40.75, 2);
  driver_drag (session, GDK_BUTTON_PRIMARY, 42, 0.5, 43.5, 0.5);

  JsonArray *notes = save_and_read_notes (session, parser);

  g_assert_cmpuint (json_array_get_length (notes), ==, 5);
  assert_note (notes, 0, 0, 0, "tap");
  assert_note (notes, 1, 1, 1, "tap");
  assert_note (notes, 2, 2.5, 3, "tap");
  assert_note (notes, 3, 40.75, 2, "tap");
  assert_note (notes, 4, 42, 0, "hold");
  driver_close_all ();
}

static void
test_with_the_keyboard (void)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  TactusSession *session = open_and_time ();

  if (session == NULL)
    return;
  driver_press ("1");
  driver_press ("Page_Up");
  driver_key (GDK_KEY_3, TRUE);
  driver_press ("Up");
  driver_press ("Up");
  driver_key (GDK_KEY_3, FALSE);
  driver_press ("4");
  driver_press ("f");

  JsonArray *notes = save_and_read_notes (session, parser);

  g_assert_cmpuint (json_array_get_length (notes), ==, 3);
  assert_note (notes, 0, 0, 0, "tap");
  assert_note (notes, 1, 4, 2, "hold");
  assert_note (notes, 2, 4.5, 3, "flick");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/first-chart/mouse", test_with_the_mouse);
  g_test_add_func ("/first-chart/keyboard", test_with_the_keyboard);
  return g_test_run ();
}
