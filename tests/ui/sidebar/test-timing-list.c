/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/editing/sketch-editor.h"
#include "ui/sidebar/point-list.h"
#include "ui/widgets/row-list.h"
#include "ui/widgets/settings.h"

static void
add_event (TactusNoteList **track, TactusEvent event)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  const TactusEvent *old = tactus_events_find_at (*track, event.ticks);

  if (old != NULL)
    tactus_note_array_add (removed, old);
  g_array_append_val (added, event);
  tactus_note_list_replace (track, tactus_note_list_apply (*track, removed, added));
}

static TactusNoteList **
get_group_speeds (TactusSong *song, const char *name)
{
  return &tactus_scroll_groups_add (tactus_song_get_chart (song, 0)->scroll_groups, name, NULL)
              ->speeds;
}

static TactusTiming *
new_timing_with (const TactusTiming *timing, TactusTimingPoint point)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);

  g_array_append_val (points, point);
  return tactus_timing_new (0, (TactusTimingPoint *)points->data, points->len, NULL, NULL);
}

/* Every item as "beat value", with commas between them. */
static char *
describe (const TactusPointList *list)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < tactus_point_list_get_length (list); i++)
    {
      TactusListedPoint point = tactus_point_list_get (list, i);
      g_autofree char *value = tactus_listed_point_dup_value (&point);

      g_string_append_printf (text, "%s%g %s", i > 0 ? ", " : "",
                              tactus_ticks_to_beats (point.ticks), value);
    }
  return g_string_free (text, FALSE);
}

static void
test_filter (void)
{
  static const char *const cases[][2] = {
    { "", "0 120 BPM, 0 4/4, 1 0.5×, 2 Stop 250 ms, 2 Stop 100 ms, 3 -1× · Lëft, 4 180 BPM, "
          "4 Verse 2, 5 2× · Lëft" },
    { "bpm", "0 120 BPM, 4 180 BPM" },
    { "SV", "1 0.5×, 3 -1× · Lëft, 5 2× · Lëft" },
    { "left", "3 -1× · Lëft, 5 2× · Lëft" },
    { "<0", "3 -1× · Lëft" },
    { "tempo > 150", "4 180 BPM" },
    { "tempo >", "0 120 BPM, 4 180 BPM" },
    { "0,5", "1 0.5×" },
    { "２", "4 Verse 2, 5 2× · Lëft" },
    { "time sig", "0 4/4" },
    { "chorus", "" },
  };
  g_autoptr (TactusSong) song = sketch_song ("");
  g_autoptr (TactusPointList) list = tactus_point_list_new ();

  tactus_song_take_timing (song,
                           new_timing_with (song->timing, TACTUS_TEMPO_POINT (BEATS (4), 180)));
  tactus_song_take_timing (
      song, new_timing_with (song->timing, TACTUS_STOP_POINT (BEATS (2), 250000, FALSE)));
  tactus_song_take_timing (
      song, new_timing_with (song->timing, TACTUS_STOP_POINT (BEATS (2), 100000, TRUE)));
  add_event (&song->speeds, tactus_speed_new (BEATS (1), 0.5));
  add_event (get_group_speeds (song, "Lëft"), tactus_speed_new (BEATS (3), -1));
  add_event (get_group_speeds (song, "Lëft"), tactus_speed_new (BEATS (5), 2));
  add_event (&song->sections, tactus_section_new (BEATS (4), "Verse 2"));
  tactus_point_list_show (list, song, tactus_song_get_chart (song, 0));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tactus_point_list_set_filter (list, cases[i][0]);

      g_autofree char *text = describe (list);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
edit_at_random (TactusSong *song, GRand *random)
{
  TactusChart *chart = tactus_song_get_chart (song, 0);
  gint64 ticks = BEATS (g_rand_int_range (random, 0, 12));
  int value = g_rand_int_range (random, 1, 4);

  switch (g_rand_int_range (random, 0, 9))
    {
    case 0:
      tactus_song_take_timing (
          song, new_timing_with (song->timing, TACTUS_TEMPO_POINT (ticks, value * 60)));
      break;
    case 1:
    case 2:
      tactus_song_take_timing (
          song, new_timing_with (song->timing, TACTUS_STOP_POINT (ticks, (gint64)value * 1000,
                                                                  g_rand_boolean (random))));
      break;
    case 3:
      add_event (&song->speeds, tactus_speed_new (ticks, value));
      break;
    case 4:
      add_event (&song->sections, tactus_section_new (ticks, value > 1 ? "a" : "b"));
      break;
    case 5:
      {
        g_autoptr (TactusTiming) own = tactus_timing_new_steady (value * 100, 0);

        tactus_song_set_chart_timing (song, chart, value > 1 ? song->timing : own, song->speeds);
        break;
      }
    default:
      add_event (get_group_speeds (song, g_rand_boolean (random) ? "a" : "b"),
                 tactus_speed_new (ticks, value));
    }
}

/* Going back to an earlier song takes points and groups away, as Undo does. */
static void
test_edits_give_what_a_new_list_gives (void)
{
  static const char *const filters[] = { "", ">1.5", "a" };
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  for (guint f = 0; f < G_N_ELEMENTS (filters); f++)
    {
      g_autoptr (GPtrArray) songs =
          g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_song_unref);
      g_autoptr (TactusPointList) followed = tactus_point_list_new ();

      g_ptr_array_add (songs, sketch_song (""));
      tactus_point_list_set_filter (followed, filters[f]);
      for (int step = 0; step < 150; step++)
        {
          TactusSong *song = tactus_song_copy (
              songs->pdata[step % 7 == 6 ? g_rand_int_range (random, 0, step) : step]);
          g_autoptr (TactusPointList) fresh = tactus_point_list_new ();

          edit_at_random (song, random);
          g_ptr_array_add (songs, song);
          tactus_point_list_set_filter (fresh, filters[f]);
          tactus_point_list_show (fresh, song, tactus_song_get_chart (song, 0));
          tactus_point_list_show (followed, song, tactus_song_get_chart (song, 0));

          g_autofree char *expected = describe (fresh), *actual = describe (followed);

          g_assert_cmpstr (actual, ==, expected);
        }
    }
}

static gboolean
count_row (GtkWidget *widget, gpointer n_rows)
{
  *(guint *)n_rows += g_str_equal (gtk_widget_get_css_name (widget), "row");
  return FALSE;
}

static gboolean
is_highlighted (GtkWidget *widget, gpointer user_data)
{
  return (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED) != 0;
}

static GtkWidget *
get_current_row (void)
{
  return driver_walk (driver_find ("list"), is_highlighted, NULL);
}

/* The row must be in view, or it would have no widget. */
static void
assert_current_row (const char *position, const char *time, const char *value)
{
  const char *const texts[] = { position, time, value };

  driver_settle ();
  g_assert_nonnull (get_current_row ());

  GtkWidget *cell = gtk_widget_get_first_child (get_current_row ());

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++, cell = gtk_widget_get_next_sibling (cell))
    g_assert_cmpstr (gtk_inscription_get_text (GTK_INSCRIPTION (cell)), ==, texts[i]);
}

static void
test_long_list_in_a_small_window (void)
{
  g_autoptr (GSettings) settings = tactus_settings_new (NULL);
  g_autoptr (TactusSong) song = sketch_song ("1250:0");
  g_autoptr (GArray) speeds = tactus_note_array_new ();
  guint n_rows = 0;

  for (int i = 1; i <= 5000; i++)
    {
      TactusEvent speed = tactus_speed_new (BEATS (i) / 4, 1 + i % 2);

      g_array_append_val (speeds, speed);
    }
  tactus_note_list_replace (&song->speeds, tactus_speeds_new (speeds));
  add_event (get_group_speeds (song, "Left"), tactus_speed_new (BEATS (1001), 3));
  g_settings_set (settings, "window-size", "(ii)", 1280, 720);

  TactusSession *session = driver_edit (song);

  tactus_session_seek_ticks (session, BEATS (1000));
  driver_press ("<Control>2");

  TactusRowList *list = TACTUS_ROW_LIST (driver_find ("list"));

  assert_current_row ("251:1", "8:20.000", "1×");
  driver_screenshot ("timing-list");
  driver_walk (GTK_WIDGET (list), count_row, &n_rows);
  g_assert_cmpuint (n_rows, >=, 12);
  g_assert_cmpuint (n_rows, <=, 30);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (driver_get_top_window ())), <=, 720);
  driver_command (session, "offset-later");
  tactus_session_seek_ticks (session, BEATS (1000));
  assert_current_row ("251:1", "8:20.001", "1×");

  /* It follows playback. */
  guint first = tactus_row_list_get_current (list);

  driver_press ("space");
  DRIVER_WAIT (tactus_row_list_get_current (list) > first);
  driver_press ("<Shift>space");

  driver_click_on ("filter_entry");
  type_and_enter ("left");
  g_assert_cmpuint (tactus_row_list_get_length (list), ==, 1);
  await_timeline_focus (session);
  driver_click_widget (gtk_widget_get_first_child (GTK_WIDGET (list)));
  assert_current_row ("251:2", "8:20.501", "3× · Left");
  type_and_enter ("5");
  assert_current_row ("251:2", "8:20.501", "5× · Left");
  g_assert_true (tactus_note_list_equal (tactus_session_get_song (session)->speeds, song->speeds));

  driver_click_on ("filter_entry");
  driver_type ("x");
  g_assert_true (driver_shows ("Nothing matches"));
  driver_press ("Escape");
  g_assert_cmpuint (tactus_row_list_get_length (list), ==, 5003);

  /* The keyboard reaches a point and edits it. */
  driver_press ("Home");
  gtk_widget_grab_focus (GTK_WIDGET (list));
  driver_press ("Down");
  driver_press ("Return");
  type_and_enter ("0.25");
  assert_current_row ("1:1.25", "0:00.126", "0.25×");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/timing-list/filter", test_filter);
  g_test_add_func ("/timing-list/edits", test_edits_give_what_a_new_list_gives);
  g_test_add_func ("/timing-list/window", test_long_list_in_a_small_window);
  return g_test_run ();
}
