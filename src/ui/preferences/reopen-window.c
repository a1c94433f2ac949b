/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preferences/reopen-window.h"

#include "document/storage.h"

gboolean
tactus_window_can_reopen (TactusWindow *window)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  TactusSession *session = tactus_window_get_session (window);

  for (GList *item = toplevels; item != NULL; item = item->next)
    if (gtk_window_get_transient_for (item->data) == GTK_WINDOW (window)
        && gtk_widget_get_visible (item->data))
      return FALSE;
  return session == NULL || !tactus_document_is_saving (tactus_session_get_document (session));
}

/* These modes say what the old window is doing, and not what the user has chosen. */
static const char *const activities[] = { "playing", "playtesting", "result-shown", NULL };

static void
copy_modes (TactusSession *from, TactusSession *to)
{
  guint n_modes;
  g_autofree GParamSpec **modes =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (from), &n_modes);

  for (guint i = 0; i < n_modes; i++)
    if ((modes[i]->flags & G_PARAM_WRITABLE) && !g_strv_contains (activities, modes[i]->name))
      {
        g_auto (GValue) value = G_VALUE_INIT;

        g_object_get_property (G_OBJECT (from), modes[i]->name, &value);
        g_object_set_property (G_OBJECT (to), modes[i]->name, &value);
      }
}

static void
copy_place (TactusSession *from, TactusSession *to)
{
  tactus_session_show_chart (to, tactus_session_get_chart (from)->id);
  if (tactus_session_has_range (from, 0))
    tactus_session_set_range (to, tactus_session_get_range (from));
  else
    tactus_session_set_selection (to, tactus_session_get_selection (from));
  tactus_session_seek (to, tactus_session_get_playhead_s (from));
  *tactus_session_get_view (to) = *tactus_session_get_view (from);
}

static void
take_over_song (TactusWindow *from, TactusWindow *to)
{
  TactusSession *session = tactus_window_get_session (from);
  TactusPlayback *playback = tactus_window_get_playback (from);
  const char *page = TACTUS_WINDOW_GET_CLASS (from)->get_sidebar_page (from);

  /* A field applies the text that was typed in it when it loses the focus. */
  gtk_widget_grab_focus (tactus_window_get_timeline (from));

  TactusSession *successor = tactus_window_edit (to, tactus_session_get_document (session));

  if (page != NULL)
    tactus_window_show_page (to, page);
  copy_place (session, successor);
  copy_modes (session, successor);
  tactus_playback_set_loop (tactus_window_get_playback (to), tactus_playback_get_loop (playback));
  tactus_playback_set_speed (tactus_window_get_playback (to), tactus_playback_get_speed (playback));
}

TactusWindow *
tactus_window_reopen (TactusWindow *window)
{
  TactusWindow *successor = tactus_window_new_sibling (window);
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_object_set (successor, "default-width", width, "default-height", height, "maximized",
                gtk_window_is_maximized (GTK_WINDOW (window)), NULL);
  if (tactus_window_get_session (window) != NULL)
    take_over_song (window, successor);
  gtk_window_present (GTK_WINDOW (successor));
  gtk_window_destroy (GTK_WINDOW (window));
  return successor;
}
