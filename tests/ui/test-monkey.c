/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sends thousands of random clicks, drags and keys to the real window. Any warning is fatal, and at
 * the end the song must still save, open and undo. TACTUS_MONKEY_SEED and TACTUS_MONKEY_EVENTS
 * choose another run, and G_MESSAGES_DEBUG=monkey lists its events. */
#define G_LOG_DOMAIN "monkey"

#include "ui/tour.h"

#include "formats/format-table.h"
#include "ui/widgets/keyboard.h"

/* They would end the run. */
static const char *const left_out[] = { "close", "quit", NULL };

static guint64
get_number (const char *variable, guint64 fallback)
{
  return g_getenv (variable) != NULL ? g_ascii_strtoull (g_getenv (variable), NULL, 10) : fallback;
}

static GPtrArray *
list_keys (TactusWindow *window)
{
  static const char *const plain[] = { "1",     "2",   "3",      "4",      "5",     "0",
                                       "d",     "f",   "j",      "k",      "x",     "period",
                                       "minus", "Tab", "Return", "Escape", "Escape" };
  const GPtrArray *commands = tactus_window_get_registry (window)->commands;
  GPtrArray *keys = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];
      g_auto (GStrv) own = tactus_command_dup_keys (command, tactus_window_get_settings (window));

      if (own[0] != NULL && !g_strv_contains (left_out, command->name))
        g_ptr_array_add (keys, g_strdup (own[0]));
    }
  for (guint i = 0; i < 4 * G_N_ELEMENTS (plain); i++)
    g_ptr_array_add (keys, g_strdup (plain[i % G_N_ELEMENTS (plain)]));
  return keys;
}

static gboolean
collect_control (GtkWidget *widget, gpointer controls)
{
  if ((gtk_widget_get_focusable (widget)
       || g_str_equal (gtk_widget_get_css_name (widget), "modelbutton"))
      && gtk_widget_get_width (widget) > 0
      && gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) == NULL)
    g_ptr_array_add (controls, widget);
  return FALSE;
}

static gboolean
is_popover (GtkWidget *widget, gpointer user_data)
{
  return GTK_IS_POPOVER (widget);
}

static void
move_within (GtkWidget *widget, GRand *random)
{
  double x = g_rand_double (random) * gtk_widget_get_width (widget);

  g_debug ("pointer to a %s of a %s", G_OBJECT_TYPE_NAME (widget),
           G_OBJECT_TYPE_NAME (gtk_widget_get_native (widget)));
  driver_move_to (widget, x, g_rand_double (random) * gtk_widget_get_height (widget));
}

static void
press_key (GRand *random, GPtrArray *keys)
{
  const char *key = keys->pdata[g_rand_int_range (random, 0, (int)keys->len)];

  g_debug ("key %s", key);
  driver_press (key);
}

static gboolean
is_within (GtkWidget *widget, GtkWidget *scroller)
{
  graphene_rect_t bounds;

  return gtk_widget_get_native (widget) != gtk_widget_get_native (scroller)
         || (gtk_widget_compute_bounds (widget, scroller, &bounds) && bounds.origin.y >= 0
             && bounds.origin.y + bounds.size.height <= gtk_widget_get_height (scroller));
}

/* GTK starts to spring back 50 ms after the wheel has passed a list's end, and warns if the list
 * has been closed by then. No hand is that quick. */
static void
turn_wheel (GRand *random)
{
  driver_click ((guint)g_rand_int_range (random, 4, 6));
  driver_run_for_ms (60);
}

static void
click_control (GRand *random)
{
  GtkWidget *window = GTK_WIDGET (driver_get_top_window ()),
            *popover = driver_walk (window, is_popover, NULL);
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();

  driver_walk (popover != NULL ? popover : window, collect_control, controls);
  if (controls->len == 0)
    return;

  GtkWidget *control = controls->pdata[g_rand_int_range (random, 0, (int)controls->len)];
  GtkWidget *scroller = gtk_widget_get_ancestor (control, GTK_TYPE_SCROLLED_WINDOW);
  gboolean is_hidden = scroller != NULL && !is_within (control, scroller);

  /* A click where a control has scrolled to could start to move or resize a window. */
  move_within (is_hidden ? scroller : control, random);
  if (is_hidden)
    turn_wheel (random);
  else
    driver_click (GDK_BUTTON_PRIMARY);
}

static void
act (TactusSession *session, GRand *random, GPtrArray *keys)
{
  GtkWidget *timeline = driver_get_timeline (session);
  /* Never a title bar: a drag there could carry its window off the screen. */
  GtkWidget *canvas = gtk_widget_get_mapped (timeline) && g_rand_int_range (random, 0, 8) > 0
                          ? timeline
                          : driver_find ("preview-field");
  guint button = g_rand_int_range (random, 0, 5) == 0 ? GDK_BUTTON_SECONDARY : GDK_BUTTON_PRIMARY;
  int choice = g_rand_int_range (random, 0, 100);

  if (choice < 45)
    press_key (random, keys);
  else if (choice < 65 || canvas == NULL || !TACTUS_IS_WINDOW (driver_get_top_window ()))
    click_control (random);
  else if (choice < 88)
    {
      move_within (canvas, random);
      driver_click (choice < 82 ? button : (guint)g_rand_int_range (random, 4, 6));
    }
  else
    {
      move_within (canvas, random);
      driver_button (button, TRUE);
      move_within (canvas, random);
      if (choice > 96)
        press_key (random, keys);
      driver_button (button, FALSE);
    }
}

/* A file chooser, another song or a link would take the monkey to files that are not its own, so
 * those close at once. Other dialogs close in time, lest it stay in one for good. */
static void
close_strays (GtkWindow *home, GRand *random)
{
  for (GtkWindow *top; (top = driver_get_top_window ()) != home; driver_settle ())
    {
      if (!GTK_IS_FILE_CHOOSER (top) && !TACTUS_IS_WINDOW (top) && !driver_is_about (top)
          && g_rand_int_range (random, 0, 10) > 0)
        return;
      /* No user can close a window under its open menu, and GTK would keep the menu's grab. */
      for (GtkWidget *popover; (popover = driver_walk (GTK_WIDGET (top), is_popover, NULL)) != NULL;
           driver_settle ())
        gtk_popover_popdown (GTK_POPOVER (popover));
      gtk_window_close (top);
    }
}

/* Left alone, the monkey would spend most of its events in a playtest, where few do anything. */
static void
return_to_editing (TactusSession *session)
{
  if (tactus_session_get_modes (session)->playtesting)
    driver_command (session, "leave-playtest");
  if (tactus_session_get_modes (session)->playing)
    driver_command (session, "play-pause");
  g_object_set (session, "preview-expanded", FALSE, NULL);
}

/* GTK's file chooser is not under test, and warns when it is closed while it lays out its path. */
static gboolean
empty_chooser (GSignalInvocationHint *hint, guint n_values, const GValue *values,
               gpointer user_data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  if (GTK_IS_FILE_CHOOSER (widget) && GTK_IS_WINDOW (widget))
    gtk_widget_set_visible (gtk_window_get_child (GTK_WINDOW (widget)), FALSE);
  return TRUE;
}

static void
disarm_menu_item (TactusWindow *window, const char *name)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (window), name);
  guint signal = g_signal_lookup ("activate", G_TYPE_SIMPLE_ACTION);

  g_signal_handler_block (
      action, g_signal_handler_find (action, G_SIGNAL_MATCH_ID, signal, 0, NULL, NULL, NULL));
}

static void
test_monkey (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32)get_number ("TACTUS_MONKEY_SEED", 1));
  g_autofree char *path = tour_copy_sample ();
  TactusSession *session = driver_open (path);
  TactusWindow *window = tactus_window_for_session (session);
  const TactusHistory *history =
      tactus_document_get_history (tactus_session_get_document (session));
  g_autoptr (TactusSong) first = tactus_song_ref (tactus_session_get_song (session));
  g_autoptr (GPtrArray) keys = list_keys (window);
  g_autoptr (GSettings) debug = g_settings_new ("org.gtk.gtk4.Settings.Debug");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; left_out[i] != NULL; i++)
    disarm_menu_item (window, left_out[i]);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, empty_chooser, NULL,
                              NULL);
  g_settings_set_boolean (debug, "enable-inspector-keybinding", FALSE);
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  driver_set_hurry (TRUE);
  for (guint64 i = 0; i < get_number ("TACTUS_MONKEY_EVENTS", 2000); i++)
    {
      act (session, random, keys);
      close_strays (GTK_WINDOW (window), random);
      if (i % 40 == 0)
        return_to_editing (session);
    }
  g_test_message ("%u edits", tactus_history_get_length (history));
  g_assert_cmpuint (tactus_history_get_length (history), >, 20);

  g_autoptr (GBytes) saved = tactus_format_write (
      tactus_format_get_native (), tactus_session_get_song (session), NULL, NULL, &error);
  g_autoptr (TactusSong) opened =
      saved != NULL ? tactus_format_read (saved, NULL, NULL, NULL, &error) : NULL;

  g_assert_no_error (error);
  g_assert_cmpuint (opened->charts->len, ==, tactus_session_get_song (session)->charts->len);
  while (tactus_history_get_position (history) > 0)
    tactus_session_undo (session);
  g_assert_null (tactus_edit_new ("", first, tactus_session_get_song (session)));
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/monkey", test_monkey);
  return g_test_run ();
}
