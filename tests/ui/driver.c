/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/driver.h"

#include "document/locations.h"
#include "ui/app/application.h"
#include "ui/display-server.h"
#include "ui/files/files.h"
#include "ui/widgets/scrolling.h"
#include "ui/widgets/settings.h"

static const DisplayServer *server;
static gboolean is_in_a_hurry;

void
driver_set_hurry (gboolean hurry)
{
  is_in_a_hurry = hurry;
}

gboolean
driver_is_on_wayland (void)
{
  return g_strcmp0 (g_getenv ("GDK_BACKEND"), "wayland") == 0;
}

GtkApplication *
driver_get_application (void)
{
  return GTK_APPLICATION (g_application_get_default ());
}

static gboolean
is_named_in (GtkWidget *widget, gpointer message)
{
  g_autofree char *expected =
      g_strdup_printf ("Trying to snapshot %s %p without a current allocation",
                       G_OBJECT_TYPE_NAME (widget), (void *)widget);

  return g_str_equal (message, expected);
}

/* Whether the warning is about something other than Tactus. Any other warning is fatal. */
static gboolean
is_foreign_warning (const char *message)
{
  /* GTK's file chooser now and then draws a part of itself before laying it out. */
  if (g_str_has_prefix (message, "Trying to snapshot"))
    return driver_is_choosing_file ()
           && driver_walk (GTK_WIDGET (driver_get_top_window ()), is_named_in, (gpointer)message)
                  != NULL;
  /* If the compositor takes the pointer away during a press, GTK counts the press as ended both
   * then and at the release. */
  if (g_str_has_prefix (message, "Broken accounting of active state"))
    return driver_is_on_wayland ();
  /* The Sway of Debian 12 lacks this. */
  return g_str_has_prefix (message, "Compositor doesn't support moving popups");
}

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer user_data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && fields[i].length < 0
        && is_foreign_warning (fields[i].value))
      {
        g_test_message ("Not from Tactus: %s", (const char *)fields[i].value);
        return G_LOG_WRITER_HANDLED;
      }
  return g_log_writer_default (level, fields, n_fields, user_data);
}

void
driver_init (int *argc, char ***argv)
{
  tactus_location_bind_translations ();
  /* As in the editor: GTK would otherwise undo the choice of a locale that allows translation. */
  gtk_disable_setlocale ();
  g_test_init (argc, argv, NULL);
  /* Otherwise each debug message of GTK and GStreamer goes into the test's output. */
  g_log_set_default_handler (g_log_default_handler, NULL);
  g_log_set_debug_enabled (FALSE);
  g_log_set_writer_func (write_log, NULL, NULL);

  TactusApplication *application = tactus_application_new (G_APPLICATION_NON_UNIQUE);

  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_application_hold (G_APPLICATION (application));
  /* Animations and key repeat are on, as users have them. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, "gtk-cursor-blink",
                FALSE, NULL);
  server = driver_is_on_wayland () ? &display_server_wayland : &display_server_x11;
  server->connect ();
  driver_guard_file_choosers ();
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

void
driver_run_for_ms (guint duration_ms)
{
  gboolean done = FALSE;

  g_timeout_add (duration_ms, set_flag, &done);
  while (!done)
    g_main_context_iteration (NULL, TRUE);
}

GtkWindow *
driver_get_top_window (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_mapped (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

static gint64
count_frames (void)
{
  GtkWindow *top = driver_get_top_window ();

  return top != NULL
             ? gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (GTK_WIDGET (top)))
             : 0;
}

/* Returns once GTK has read all that the display server has sent, and has done what was then due.
 */
static void
handle_pending (void)
{
  gdk_display_sync (gdk_display_get_default ());
  server->handle_events ();

  gint64 last_frame = count_frames () + 2;

  /* Bounded, since playback and animations always have another frame pending. */
  for (guint i = 0;
       i < 40 && count_frames () < last_frame && g_main_context_iteration (NULL, FALSE); i++)
    ;
}

static gboolean
is_unplaced_popover (GtkWidget *widget, gpointer user_data)
{
  return GTK_IS_POPOVER (widget) && gtk_widget_get_width (widget) == 0;
}

void
driver_settle (void)
{
  handle_pending ();

  GtkWindow *top = driver_get_top_window ();

  if (top == NULL || is_in_a_hurry)
    return;

  /* Motion is held back until the next frame. */
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (GTK_WIDGET (top)));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  DRIVER_WAIT (driver_get_top_window () != top
               || (gdk_frame_clock_get_frame_counter (clock) != frame
                   && driver_walk (GTK_WIDGET (top), is_unplaced_popover, NULL) == NULL));
  handle_pending ();
}

static void
focus_top_window (void)
{
  GtkWindow *top = driver_get_top_window ();

  if (top == NULL || server->has_focus (top))
    return;
  driver_settle ();
  if (top != driver_get_top_window ())
    return;
  server->give_focus (top);
  /* An X server may refuse a window that has not drawn yet, which happens only in a hurry. */
  DRIVER_WAIT (is_in_a_hurry || top != driver_get_top_window () || server->has_focus (top));
  driver_settle ();
}

static TactusSession *
await_session (TactusWindow *window)
{
  DRIVER_WAIT (tactus_window_get_session (window) != NULL);

  TactusSession *session = tactus_window_get_session (window);

  DRIVER_WAIT (tactus_session_get_view (session)->height > 0);
  focus_top_window ();
  driver_settle ();
  return session;
}

TactusWindow *
driver_new_window (void)
{
  TactusWindow *window =
      tactus_application_new_window (TACTUS_APPLICATION (driver_get_application ()));

  gtk_window_present (GTK_WINDOW (window));
  DRIVER_WAIT (gtk_widget_get_height (GTK_WIDGET (window)) > 0);
  focus_top_window ();
  return window;
}

TactusSession *
driver_edit (const TactusSong *song)
{
  g_autoptr (TactusDocument) document = tactus_document_new (song);
  TactusWindow *window =
      tactus_application_new_window (TACTUS_APPLICATION (driver_get_application ()));

  tactus_window_edit (window, document);
  return await_session (window);
}

TactusSession *
driver_edit_empty (void)
{
  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_song_take_chart (song, tactus_chart_new ("Test", 4));
  return driver_edit (song);
}

TactusSession *
driver_open (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  TactusWindow *window = driver_new_window ();

  tactus_files_open (window, file);

  TactusSession *session = await_session (window);

  DRIVER_WAIT (tactus_document_get_audio_progress (tactus_session_get_document (session)) >= 1);
  driver_settle ();
  return session;
}

static void
reset_settings (void)
{
  static const char *const parts[] = { NULL, "playback", "playtest", "sync" };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (GSettings) settings = tactus_settings_new (parts[i]);
      g_autoptr (GSettingsSchema) schema = NULL;

      g_object_get (settings, "settings-schema", &schema, NULL);

      g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

      for (guint k = 0; keys[k] != NULL; k++)
        g_settings_reset (settings, keys[k]);
    }
}

void
driver_close_all (void)
{
  for (GtkWindow *window; (window = driver_get_top_window ()) != NULL;)
    gtk_window_destroy (window);
  handle_pending ();
  reset_settings ();
}

GtkWidget *
driver_walk (GtkWidget *root, gboolean (*visit) (GtkWidget *widget, gpointer user_data),
             gpointer user_data)
{
  if (root == NULL || !gtk_widget_get_mapped (root))
    return NULL;
  if (visit (root, user_data))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = driver_walk (child, visit, user_data);

      if (found != NULL)
        return found;
    }
  return NULL;
}

static gboolean
collect_menu_button (GtkWidget *widget, gpointer buttons)
{
  if (GTK_IS_MENU_BUTTON (widget))
    g_ptr_array_add (buttons, g_object_ref (widget));
  return FALSE;
}

GPtrArray *
driver_list_menu_buttons (GtkWindow *window)
{
  GPtrArray *buttons = g_ptr_array_new_with_free_func (g_object_unref);

  driver_walk (GTK_WIDGET (window), collect_menu_button, buttons);
  return buttons;
}

static gboolean
is_called (GtkWidget *widget, gpointer text)
{
  g_autofree char *tooltip = NULL;

  g_object_get (widget, "tooltip-text", &tooltip, NULL);
  return g_strcmp0 (tooltip, text) == 0 || g_strcmp0 (gtk_widget_get_name (widget), text) == 0
         || g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), text) == 0
         || (GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text))
         || (ADW_IS_PREFERENCES_ROW (widget)
             && g_str_equal (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (widget)), text))
         || (GTK_IS_EDITABLE (widget)
             && g_str_equal (gtk_editable_get_text (GTK_EDITABLE (widget)), text));
}

static gboolean
is_popover_with (GtkWidget *widget, gpointer text)
{
  return GTK_IS_POPOVER (widget) && driver_walk (widget, is_called, text) != NULL;
}

GtkWidget *
driver_find (const char *text)
{
  GtkWidget *window = GTK_WIDGET (driver_get_top_window ());
  GtkWidget *popover = driver_walk (window, is_popover_with, (gpointer)text);
  GtkWidget *found = driver_walk (popover != NULL ? popover : window, is_called, (gpointer)text);
  GtkWidget *button =
      GTK_IS_LABEL (found) ? gtk_widget_get_ancestor (found, GTK_TYPE_BUTTON) : NULL;

  return button != NULL ? button : found;
}

static gboolean
has_part (GtkWidget *widget, gpointer part)
{
  return GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), part) != NULL;
}

gboolean
driver_shows (const char *part)
{
  return driver_walk (GTK_WIDGET (driver_get_top_window ()), has_part, (gpointer)part) != NULL;
}

void
driver_move_to (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double surface_x, surface_y;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float)x, (float)y), &point));
  gtk_native_get_surface_transform (native, &surface_x, &surface_y);
  server->move_pointer (gtk_native_get_surface (native), point.x + surface_x, point.y + surface_y);
  driver_settle ();
}

void
driver_move_to_beat (TactusSession *session, double beat, double lane)
{
  GtkWidget *timeline = driver_get_timeline (session);
  TactusGeometry geometry = tactus_session_get_geometry (session);
  double y = tactus_geometry_get_ticks_y (&geometry, tactus_ticks_from_beats (beat));

  g_assert_cmpfloat (y, >=, 0);
  g_assert_cmpfloat (y, <, geometry.height);
  driver_move_to (timeline, tactus_geometry_get_x (&geometry, lane), y);
}

void
driver_button (guint button, gboolean down)
{
  if (down)
    focus_top_window ();
  server->send_button (button, down);
  driver_settle ();
}

void
driver_click (guint button)
{
  focus_top_window ();
  server->send_button (button, TRUE);
  driver_button (button, FALSE);
}

/* Whether an animation has moved the widget since `bounds` was read, or keeps clicks from it. */
static gboolean
is_moving (GtkWidget *widget, graphene_rect_t *bounds)
{
  graphene_rect_t before = *bounds;

  driver_settle ();
  for (GtkWidget *outer = widget; outer != NULL; outer = gtk_widget_get_parent (outer))
    if ((GTK_IS_STACK (outer) && gtk_stack_get_transition_running (GTK_STACK (outer)))
        || (GTK_IS_REVEALER (outer) && !gtk_revealer_get_child_revealed (GTK_REVEALER (outer)))
        || (g_str_equal (gtk_widget_get_css_name (outer), "toast")
            && !gtk_widget_get_can_target (outer)))
      return TRUE;
  return gtk_widget_compute_bounds (widget, GTK_WIDGET (gtk_widget_get_root (widget)), bounds)
         && !graphene_rect_equal (bounds, &before);
}

/* Whether GTK knows that the pointer is on whatever is at the widget's middle. Just after a popover
 * has closed, GTK 4.8 may make up a motion in that popover, and then sends a click nowhere until
 * the pointer moves again. A hand always moves it again, but one motion from the driver may not. */
static gboolean
is_hovered (GtkWidget *widget)
{
  GtkWidget *native = GTK_WIDGET (gtk_widget_get_native (widget));
  graphene_rect_t bounds;
  graphene_point_t middle;

  g_assert_true (gtk_widget_compute_bounds (widget, native, &bounds));
  graphene_rect_get_center (&bounds, &middle);

  GtkWidget *picked = gtk_widget_pick (native, middle.x, middle.y, GTK_PICK_DEFAULT);

  return picked != NULL && (gtk_widget_get_state_flags (picked) & GTK_STATE_FLAG_PRELIGHT) != 0;
}

/* Moves the pointer to the widget's middle, and tells whether the widget stayed there meanwhile. */
static gboolean
rests_under_pointer (GtkWidget *widget, graphene_rect_t *bounds)
{
  tactus_scroll_into_view (widget);
  driver_settle ();
  if (is_moving (widget, bounds))
    return FALSE;
  focus_top_window ();
  driver_move_to (widget, gtk_widget_get_width (widget) / 2.0,
                  gtk_widget_get_height (widget) / 2.0);
  if (!is_moving (widget, bounds) && is_hovered (widget))
    return TRUE;
  /* Sway drops a motion to where the pointer already is, so the next try starts beside it. */
  driver_move_to (widget, gtk_widget_get_width (widget) / 2.0 + 2,
                  gtk_widget_get_height (widget) / 2.0);
  return FALSE;
}

void
driver_click_widget (GtkWidget *widget)
{
  graphene_rect_t bounds = { 0 };

  DRIVER_WAIT (gtk_widget_get_width (widget) > 0);
  DRIVER_WAIT (rests_under_pointer (widget, &bounds));
  driver_click (GDK_BUTTON_PRIMARY);
}

void
driver_click_on (const char *text)
{
  g_test_message ("Clicking on “%s”", text);
  DRIVER_WAIT (driver_find (text) != NULL);
  driver_settle ();
  driver_click_widget (driver_find (text));
}

void
driver_click_beat (TactusSession *session, double beat, int lane)
{
  driver_move_to_beat (session, beat, lane + 0.5);
  driver_click (GDK_BUTTON_PRIMARY);
}

void
driver_drag (TactusSession *session, guint button, double from_beat, double from_lane,
             double to_beat, double to_lane)
{
  driver_move_to_beat (session, from_beat, from_lane);
  driver_button (button, TRUE);
  driver_move_to_beat (session, (from_beat + to_beat) / 2, (from_lane + to_lane) / 2);
  driver_move_to_beat (session, to_beat, to_lane);
  driver_button (button, FALSE);
}

void
driver_send_key (guint keyval, gboolean down)
{
  server->send_key (keyval, down);
  gdk_display_sync (gdk_display_get_default ());
}

void
driver_key (guint keyval, gboolean down)
{
  if (down)
    focus_top_window ();
  driver_send_key (keyval, down);
  driver_settle ();
}

static void
send_modifiers (GdkModifierType modifiers, gboolean down)
{
  if ((modifiers & GDK_CONTROL_MASK) != 0)
    server->send_key (GDK_KEY_Control_L, down);
  if ((modifiers & GDK_SHIFT_MASK) != 0)
    server->send_key (GDK_KEY_Shift_L, down);
  if ((modifiers & GDK_ALT_MASK) != 0)
    server->send_key (GDK_KEY_Alt_L, down);
}

/* Whether the US layout has the symbol on the upper half of its key. "<" has a key of its own. */
static gboolean
needs_shift (guint keyval)
{
  static const char shifted[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:\">?";

  return keyval == GDK_KEY_ISO_Left_Tab || (keyval < 128 && strchr (shifted, (int)keyval) != NULL);
}

/* The press and the release reach the server together, so the key cannot repeat on a busy machine.
 */
static void
send_stroke (guint keyval, GdkModifierType modifiers)
{
  if (needs_shift (keyval))
    modifiers |= GDK_SHIFT_MASK;
  send_modifiers (modifiers, TRUE);
  server->send_key (keyval, TRUE);
  server->send_key (keyval, FALSE);
  send_modifiers (modifiers, FALSE);
  gdk_display_sync (gdk_display_get_default ());
}

void
driver_send_stroke (const char *accelerator)
{
  guint keyval;
  GdkModifierType modifiers;

  g_assert_true (gtk_accelerator_parse (accelerator, &keyval, &modifiers));
  send_stroke (keyval, modifiers);
}

void
driver_press (const char *accelerator)
{
  focus_top_window ();
  driver_send_stroke (accelerator);
  driver_settle ();
}

static gboolean
count_press (guint *n_presses, GdkEvent *event)
{
  *n_presses += gdk_event_get_event_type (event) == GDK_KEY_PRESS;
  return GDK_EVENT_PROPAGATE;
}

void
driver_await_repeats (guint n_repeats)
{
  GtkWidget *window = GTK_WIDGET (driver_get_top_window ());
  GtkEventController *events = gtk_event_controller_legacy_new ();
  g_autofree guint *n_presses = g_new0 (guint, 1);

  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (count_press), n_presses);
  gtk_widget_add_controller (window, events);
  DRIVER_WAIT (*n_presses >= n_repeats);
  gtk_widget_remove_controller (window, events);
}

void
driver_type (const char *text)
{
  focus_top_window ();
  for (; *text != '\0'; text++)
    send_stroke (gdk_unicode_to_keyval ((guchar)*text), 0);
  driver_settle ();
}

void
driver_fill (GtkWidget *field, const char *text)
{
  g_assert_nonnull (field);
  driver_click_widget (field);
  g_assert_true ((gtk_widget_get_state_flags (field) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0);
  driver_press ("<Control>a");
  driver_press ("BackSpace");
  driver_type (text);
  driver_press ("Return");
}

void
driver_command (TactusSession *session, const char *name)
{
  GActionGroup *actions = G_ACTION_GROUP (tactus_window_for_session (session));

  g_assert_true (g_action_group_get_action_enabled (actions, name));
  g_action_group_activate_action (actions, name, NULL);
  driver_settle ();
}

static void
save_screen (const char *name)
{
  const char *folder = g_getenv ("TACTUS_SCREENSHOTS");

  if (folder == NULL)
    return;
  gdk_display_sync (gdk_display_get_default ());

  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder, name);
  const char *arguments[] = { "sh", "-c", server->screenshot_command, "sh", path, NULL };

  g_assert_true (g_spawn_sync (NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               NULL, NULL, NULL, NULL));
}

void
driver_screenshot (const char *name)
{
  if (g_getenv ("TACTUS_SCREENSHOTS") != NULL)
    driver_settle ();
  save_screen (name);
}

void
driver_time_out (const char *place, const char *condition)
{
  g_autofree char *program = g_path_get_basename (g_get_prgname ());
  g_autofree char *name = g_strconcat (program, "-timed-out", NULL);

  save_screen (name);
  g_error ("%s: timed out waiting for %s", place, condition);
}
