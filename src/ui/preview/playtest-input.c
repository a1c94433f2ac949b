/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preview/playtest-input.h"

#define MOUSE_FINGER 0

typedef struct
{
  TactusPlayfield *field;
  TactusPlaytest *playtest;
  guint32 keys_down; /* A bit a lane. A key that repeats must not press again in the next pass. */
  GdkEventSequence *touches[TACTUS_MAX_TOUCHES]; /* By finger; the mouse's stays NULL. */
  gboolean is_mouse_down;
} Controls;

static Controls *
get_controls (TactusPlayfield *field)
{
  return g_object_get_data (G_OBJECT (field), "tactus-controls");
}

/* A lane key never reaches an editing command during a playtest or while its result shows, as the
 * player may still be playing along. Neither do the repeats of a key that has been held since then.
 */
static gboolean
handle_key (Controls *controls, GdkEvent *event, gboolean is_press)
{
  TactusPlayfield *field = controls->field;
  int lane =
      tactus_lane_keys_find (tactus_playfield_get_keys (field), gdk_key_event_get_keycode (event));

  if (lane < 0)
    return GDK_EVENT_PROPAGATE;

  const TactusSessionModes *modes =
      tactus_session_get_modes (tactus_playtest_get_session (controls->playtest));
  gboolean was_down = (controls->keys_down >> lane) & 1;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (field)));
  if (!was_down
      && (!is_press || !(modes->playtesting || modes->result_shown) || GTK_IS_EDITABLE (focus)
          || (gdk_event_get_modifier_state (event) & GDK_CONTROL_MASK)))
    return GDK_EVENT_PROPAGATE;

  if (is_press != was_down)
    {
      controls->keys_down ^= 1U << lane;
      tactus_playtest_input (
          controls->playtest,
          (TactusInput){ .type = is_press ? TACTUS_INPUT_PRESS : TACTUS_INPUT_RELEASE,
                         .lane = lane },
          gdk_event_get_time (event));
    }
  return GDK_EVENT_STOP;
}

static void
lift_fingers (TactusPlayfield *field)
{
  Controls *controls = get_controls (field);

  *controls = (Controls){ field, controls->playtest, controls->keys_down };
  tactus_playtest_release_all (controls->playtest);
}

/* A release that happens in another window never arrives. */
static void
release_everything (TactusPlayfield *field)
{
  get_controls (field)->keys_down = 0;
  lift_fingers (field);
}

static void
send_finger (Controls *controls, TactusInput input, double surface_x, double surface_y,
             guint32 time_ms)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (controls->field));
  TactusPlayfieldLayout layout = tactus_playfield_get_layout (controls->field);
  double native_x, native_y;
  graphene_point_t point;

  gtk_native_get_surface_transform (native, &native_x, &native_y);
  if (!gtk_widget_compute_point (
          GTK_WIDGET (native), GTK_WIDGET (controls->field),
          &GRAPHENE_POINT_INIT ((float)(surface_x - native_x), (float)(surface_y - native_y)),
          &point))
    return;
  input.x = tactus_playfield_layout_get_lane_at (&layout, point.x, point.y);
  input.y = (layout.line_y - point.y) / layout.lane_width;
  tactus_playtest_input (controls->playtest, input, time_ms);
}

static void
send_event (Controls *controls, GdkEvent *event, TactusInputType type, int finger)
{
  TactusInput input = { .type = type, .finger = finger };
  double x, y;

  /* GTK merges the motion of one frame, but a flick is timed by the move that made it one. */
  if (gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY)
    {
      guint n_places = 0;
      g_autofree GdkTimeCoord *places = gdk_event_get_history (event, &n_places);

      for (guint i = 0; i < n_places; i++)
        if ((places[i].flags & GDK_AXIS_FLAG_X) && (places[i].flags & GDK_AXIS_FLAG_Y))
          send_finger (controls, input, places[i].axes[GDK_AXIS_X], places[i].axes[GDK_AXIS_Y],
                       places[i].time);
    }
  if (gdk_event_get_position (event, &x, &y))
    send_finger (controls, input, x, y, gdk_event_get_time (event));
}

static gboolean
is_on_field (Controls *controls, GdkEvent *event)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (controls->field));
  double x, y, native_x, native_y;

  gtk_native_get_surface_transform (native, &native_x, &native_y);
  return gdk_event_get_surface (event) == gtk_native_get_surface (native)
         && gdk_event_get_position (event, &x, &y)
         && gtk_widget_pick (GTK_WIDGET (native), x - native_x, y - native_y, GTK_PICK_DEFAULT)
                == GTK_WIDGET (controls->field);
}

static gboolean
handle_touch (Controls *controls, GdkEvent *event, TactusInputType type)
{
  GdkEventSequence *sequence = gdk_event_get_event_sequence (event);

  if (type == TACTUS_INPUT_DOWN && !is_on_field (controls, event))
    return GDK_EVENT_PROPAGATE;
  for (int finger = MOUSE_FINGER + 1; finger < TACTUS_MAX_TOUCHES; finger++)
    if (controls->touches[finger] == (type == TACTUS_INPUT_DOWN ? NULL : sequence))
      {
        controls->touches[finger] = type == TACTUS_INPUT_UP ? NULL : sequence;
        send_event (controls, event, type, finger);
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
handle_mouse (Controls *controls, GdkEvent *event, TactusInputType type)
{
  if ((type != TACTUS_INPUT_MOVE && gdk_button_event_get_button (event) != GDK_BUTTON_PRIMARY)
      || !(type == TACTUS_INPUT_DOWN ? is_on_field (controls, event) : controls->is_mouse_down))
    return GDK_EVENT_PROPAGATE;

  controls->is_mouse_down = type != TACTUS_INPUT_UP;
  send_event (controls, event, type, MOUSE_FINGER);
  return GDK_EVENT_STOP;
}

/* Events are taken at the window, before any container's gesture can claim them: a GtkPaned takes
 * touches near its divider, and clicks on where that was even when it is hidden. */
static gboolean
on_event (TactusPlayfield *field, GdkEvent *event)
{
  Controls *controls = get_controls (field);

  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE)
    return handle_key (controls, event, type == GDK_KEY_PRESS);
  if (!tactus_playtest_is_active (controls->playtest))
    return GDK_EVENT_PROPAGATE;
  switch (type)
    {
    case GDK_BUTTON_PRESS:
      return handle_mouse (controls, event, TACTUS_INPUT_DOWN);
    case GDK_MOTION_NOTIFY:
      return handle_mouse (controls, event, TACTUS_INPUT_MOVE);
    case GDK_BUTTON_RELEASE:
      return handle_mouse (controls, event, TACTUS_INPUT_UP);
    case GDK_TOUCH_BEGIN:
      return handle_touch (controls, event, TACTUS_INPUT_DOWN);
    case GDK_TOUCH_UPDATE:
      return handle_touch (controls, event, TACTUS_INPUT_MOVE);
    case GDK_TOUCH_END:
    case GDK_TOUCH_CANCEL:
      return handle_touch (controls, event, TACTUS_INPUT_UP);
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

void
tactus_playtest_input_attach (TactusPlayfield *field, GtkWindow *window)
{
  Controls *controls = g_new (Controls, 1);
  GtkEventController *events = gtk_event_controller_legacy_new ();

  *controls = (Controls){ field, tactus_playfield_get_playtest (field) };
  g_object_set_data_full (G_OBJECT (field), "tactus-controls", controls, g_free);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_limit (events, GTK_LIMIT_NONE);
  gtk_widget_add_controller (GTK_WIDGET (window), events);
  g_signal_connect_object (events, "event", G_CALLBACK (on_event), field, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (release_everything), field,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tactus_playtest_get_session (controls->playtest), "notify::playtesting",
                           G_CALLBACK (lift_fingers), field, G_CONNECT_SWAPPED);
}
