/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* Drives the real window, in this process, with real pointer and key events from the display
 * server. Every call that sends input returns once the window has handled it and drawn. */

/* In place of g_test_init(). Starts the application. */
void driver_init (int *argc, char ***argv);
GtkApplication *driver_get_application (void);
/* Whether with-display has started a Wayland compositor, and not an X server. */
gboolean driver_is_on_wayland (void);

/* A window on the start page. */
TactusWindow *driver_new_window (void);
/* A window that edits the song, without going through a file. */
TactusSession *driver_edit (const TactusSong *song);
/* A window that opened the file as a user would, with its audio loaded. */
TactusSession *driver_open (const char *path);
/* An empty song at 120 BPM with one chart of four lanes. */
TactusSession *driver_edit_empty (void);
/* Destroys every window without asking, and resets the settings. End each test with it. */
void driver_close_all (void);

static inline GtkWidget *
driver_get_timeline (TactusSession *session)
{
  return tactus_window_get_timeline (tactus_window_for_session (session));
}

static inline TactusPlayback *
driver_get_playback (TactusSession *session)
{
  return tactus_window_get_playback (tactus_window_for_session (session));
}

/* Runs the main loop until what was sent has been handled and drawn. */
void driver_settle (void);
/* In a hurry, events are handled without waiting for a frame, as from a very quick user. */
void driver_set_hurry (gboolean hurry);
/* Runs the main loop for a while. To wait for something to happen, use DRIVER_WAIT. */
void driver_run_for_ms (guint duration_ms);

/* Ends the test with a message and, as driver_screenshot() would, a picture of the screen. */
G_NORETURN void driver_time_out (const char *place, const char *condition);

#define DRIVER_WAIT(condition)                                                            \
  for (gint64 until_us = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition); \
       driver_run_for_ms (1))                                                             \
    if (g_get_monotonic_time () > until_us)                                               \
  driver_time_out (G_STRLOC, #condition)

/* The window that has the keyboard: the newest one shown, so a dialog if there is one. */
GtkWindow *driver_get_top_window (void);
/* The first mapped widget of the top window, popovers included, whose label, title, text, tooltip,
 * name or template id is `text`; for a button's label, the button. NULL where there is none. */
GtkWidget *driver_find (const char *text);
/* Whether a mapped label of the top window, a toast's included, has `part` in it. */
gboolean driver_shows (const char *part);
/* Calls `visit` on every mapped widget until it returns TRUE, and gives that widget. */
GtkWidget *driver_walk (GtkWidget *root, gboolean (*visit) (GtkWidget *widget, gpointer user_data),
                        gpointer user_data);
/* The window's mapped menu buttons, in a new array that holds a reference to each. */
GPtrArray *driver_list_menu_buttons (GtkWindow *window);

void driver_move_to (GtkWidget *widget, double x, double y);
/* To that place on the timeline, which must be in view. Lane 1.5 is the middle of lane 1. */
void driver_move_to_beat (TactusSession *session, double beat, double lane);
/* Buttons are 1 left, 3 right, 4 wheel up and 5 wheel down. */
void driver_button (guint button, gboolean down);
void driver_click (guint button);
/* Waits for driver_find(), scrolls the widget into view, and clicks its middle. */
void driver_click_on (const char *text);
void driver_click_widget (GtkWidget *widget);
void driver_click_beat (TactusSession *session, double beat, int lane);
void driver_drag (TactusSession *session, guint button, double from_beat, double from_lane,
                  double to_beat, double to_lane);

/* Presses and releases a key, named as gtk_accelerator_parse() reads it. */
void driver_press (const char *accelerator);
void driver_key (guint keyval, gboolean down);
/* These two send a key without running the main loop, as if the program were busy. */
void driver_send_key (guint keyval, gboolean down);
void driver_send_stroke (const char *accelerator);
/* Runs the main loop until the key that is held down has repeated so many times. */
void driver_await_repeats (guint n_repeats);
/* ASCII only. */
void driver_type (const char *text);
/* Clicks the field, replaces its text and presses Enter. */
void driver_fill (GtkWidget *field, const char *text);
/* Activates win.NAME, which must be enabled. */
void driver_command (TactusSession *session, const char *name);

/* Whether GTK's file chooser is the top window. */
gboolean driver_is_choosing_file (void);
/* Waits for the file chooser, enters the whole path, and returns once the chooser has closed. */
void driver_choose_file (const char *path);
/* The same, but types over only the part of the suggested name that the chooser has selected. */
void driver_type_file_name (const char *name);
/* Whether the window, which may be NULL, is that dialog. Their types depend on libadwaita's
 * version. */
gboolean driver_is_preferences (GtkWindow *window);
gboolean driver_is_about (GtkWindow *window);
/* Waits for the preferences, and turns to the page that has this name. */
void driver_show_preferences_page (const char *name);

/* Writes NAME.png to the folder in TACTUS_SCREENSHOTS, if that is set. */
void driver_screenshot (const char *name);
/* GTK's file chooser uses its path bar after freeing it, if it closes in the few milliseconds that
 * it takes to read the path. No user is that quick, but a test is, so this keeps the bars alive.
 * driver_init() calls it. */
void driver_guard_file_choosers (void);
