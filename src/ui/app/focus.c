/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An input method uses Enter to confirm a conversion and Esc to cancel one. It gets each key at the
 * text widget, after the window's capture phase. So in a text field, Enter counts only once the
 * field has emitted "activate", and Esc only once it has come back up in the bubble phase. */
#include "ui/app/focus.h"

typedef struct
{
  GtkWindow *window;
  GtkWidget *home;           /* A weak pointer, as are the next two. */
  GtkWidget *field;          /* The text widget that has the focus, or NULL. */
  GtkWidget *last_in_dialog; /* What last had the focus in a popover or the like. */
  gboolean used_pointer;     /* The last input was a click, not a key. */
  gboolean wants_home;       /* The user has just pressed Enter in a field, or Esc. */
  guint idle;
} Keeper;

static void queue_check (Keeper *keeper);

static void
on_field_left (Keeper *keeper)
{
  keeper->wants_home = TRUE;
  queue_check (keeper);
}

static void
watch_field (Keeper *keeper, GtkWidget *field)
{
  if (keeper->field != NULL)
    g_signal_handlers_disconnect_by_data (keeper->field, keeper);
  g_set_weak_pointer (&keeper->field, field);
  /* A handler before this one may move the focus on purpose, which disconnects this one. */
  if (field != NULL)
    g_signal_connect_swapped (field, "activate", G_CALLBACK (on_field_left), keeper);
}

static void
free_keeper (gpointer data)
{
  Keeper *keeper = data;

  watch_field (keeper, NULL);
  g_clear_handle_id (&keeper->idle, g_source_remove);
  g_clear_weak_pointer (&keeper->home);
  g_clear_weak_pointer (&keeper->last_in_dialog);
  g_free (keeper);
}

GtkWidget *
tactus_focus_find_dialog (GtkWidget *widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    if (gtk_widget_get_mapped (widget)
        && (GTK_IS_POPOVER (widget) || gtk_widget_has_css_class (widget, "keeps-focus")))
      return widget;
  return NULL;
}

static gboolean
must_go_home (const Keeper *keeper, GtkWidget *focus)
{
  if (tactus_focus_find_dialog (focus) != NULL)
    return FALSE;
  if (focus == NULL || !gtk_widget_get_mapped (focus))
    return TRUE;
  if (gtk_widget_has_css_class (focus, "takes-keys"))
    return FALSE;
  if (!GTK_IS_EDITABLE (focus))
    return keeper->used_pointer || keeper->wants_home;

  /* A field that refused its text keeps the focus, so that it can be corrected. */
  for (GtkWidget *widget = focus; widget != NULL; widget = gtk_widget_get_parent (widget))
    if (gtk_widget_has_css_class (widget, "error"))
      return FALSE;
  return keeper->wants_home;
}

static gboolean
is_shown (GtkWidget *widget)
{
  return widget != NULL && gtk_widget_get_mapped (widget);
}

static gboolean
check_focus (gpointer data)
{
  Keeper *keeper = data;
  GtkWidget *focus = gtk_window_get_focus (keeper->window);

  /* In GTK 4.22, a menu item that was clicked quickly takes the focus after its menu has closed,
   * and so out of the form that it opened. */
  if (focus != NULL && !gtk_widget_get_mapped (focus) && is_shown (keeper->last_in_dialog))
    gtk_widget_grab_focus (keeper->last_in_dialog);
  else if (is_shown (keeper->home) && must_go_home (keeper, focus))
    gtk_widget_grab_focus (keeper->home);
  keeper->wants_home = FALSE;
  keeper->idle = 0;
  return G_SOURCE_REMOVE;
}

/* The check runs after the current event's own handlers, and before the next event. */
static void
queue_check (Keeper *keeper)
{
  if (keeper->idle == 0)
    keeper->idle = g_idle_add_full (G_PRIORITY_HIGH, check_focus, keeper, NULL);
}

static void
on_focus_moved (Keeper *keeper)
{
  GtkWidget *focus = gtk_window_get_focus (keeper->window);

  watch_field (keeper, GTK_IS_TEXT (focus) ? focus : NULL);
  if (tactus_focus_find_dialog (focus) != NULL)
    g_set_weak_pointer (&keeper->last_in_dialog, focus);
  queue_check (keeper);
}

static gboolean
on_event_captured (Keeper *keeper, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    {
      keeper->used_pointer = TRUE;
      queue_check (keeper);
    }
  if (type == GDK_KEY_PRESS)
    {
      keeper->used_pointer = FALSE;
      if (gdk_key_event_get_keyval (event) == GDK_KEY_Escape && keeper->field == NULL)
        on_field_left (keeper);
    }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_key_bubbled (Keeper *keeper, guint keyval)
{
  if (keyval == GDK_KEY_Escape)
    on_field_left (keeper);
  return GDK_EVENT_PROPAGATE;
}

void
tactus_focus_keep_on (GtkWindow *window, GtkWidget *home)
{
  Keeper *keeper = g_new0 (Keeper, 1);
  GtkEventController *events = gtk_event_controller_legacy_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  keeper->window = window;
  g_set_weak_pointer (&keeper->home, home);
  g_object_set_data_full (G_OBJECT (window), "tactus-focus-keeper", keeper, free_keeper);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_limit (events, GTK_LIMIT_NONE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event_captured), keeper);
  gtk_widget_add_controller (GTK_WIDGET (window), events);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_bubbled), keeper);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), keeper);
}
