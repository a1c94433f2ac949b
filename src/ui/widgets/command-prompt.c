/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/command-prompt.h"

#include <glib/gi18n.h>

#include "session/call-job.h"
#include "ui/widgets/call-form.h"
#include "ui/widgets/file-chooser.h"

static void
detach (gpointer self)
{
  /* It is closed first, so that it gives the keyboard back. */
  gtk_popover_popdown (self);
  gtk_widget_unparent (self);
}

static gboolean
detach_when_idle (gpointer self)
{
  detach (self);
  return G_SOURCE_REMOVE;
}

/* GTK still uses the popover when this returns. It must be gone before any timer runs, though: the
 * tooltip's would ask for its surface, which a closing window has taken away. */
static void
on_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_HIGH, detach_when_idle, g_object_ref (popover), g_object_unref);
}

static void
show_popover (TactusSession *session, GtkWidget *content, const char *title, GtkWidget *parent,
              const GdkRectangle *area)
{
  GtkPopover *popover =
      g_object_new (GTK_TYPE_POPOVER, "position", GTK_POS_RIGHT, "child", content, NULL);
  GdkRectangle pointed = *area;

  gtk_widget_add_css_class (GTK_WIDGET (popover), "form");
  gtk_accessible_update_property (GTK_ACCESSIBLE (popover), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect_swapped (content, "finished", G_CALLBACK (gtk_popover_popdown), popover);
  g_signal_connect_object (session, "closing", G_CALLBACK (detach), popover, G_CONNECT_SWAPPED);
  g_object_set (session, "preview-expanded", FALSE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (popover), parent);
  /* A row may have scrolled away, and GTK cannot point at a place that is off every screen. */
  pointed.y = MAX (MIN (area->y, gtk_widget_get_height (parent) - 1), 0);
  gtk_popover_set_pointing_to (popover, &pointed);
  gtk_popover_popup (popover);
  gtk_widget_grab_focus (content);
}

void
tactus_prompt_show_beside_lanes (TactusSession *session, GtkWidget *content, const char *title,
                                 gint64 ticks)
{
  TactusGeometry geometry = tactus_session_get_geometry (session);
  double y = tactus_geometry_get_ticks_y (&geometry, ticks);

  show_popover (
      session, content, title, tactus_window_get_timeline (tactus_window_for_session (session)),
      &(GdkRectangle){ (int)geometry.labels_x, (int)CLAMP (y, 0, geometry.height), 1, 1 });
}

void
tactus_command_prompt_show (TactusCall *call, GtkWidget *parent, const GdkRectangle *area)
{
  GtkWidget *form = tactus_call_form_new (call);

  show_popover (call->session, form, call->title, parent, area);
}

static void
show_refusal (gpointer session, const TactusOutcome *outcome, const GError *error)
{
  if (error != NULL)
    tactus_session_show_message (session, error->message);
}

/* `text` is the first argument, or NULL to leave that as it is. The window may have closed. */
static void
run_with (TactusCall *call, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (tactus_window_for_session (call->session) == NULL)
    return;
  if (text != NULL && !tactus_call_parse (call, call->command->parameters[0].name, text, &error))
    tactus_session_show_message (call->session, error->message);
  else
    tactus_call_start_run (call, NULL, show_refusal, call->session);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (TactusCall) call = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  run_with (call, text);
}

static void
on_file_chosen (const char *path, gpointer call)
{
  run_with (call, path);
}

static void
ask_for_file (TactusCall *call, GtkWindow *window)
{
  const TactusField *field = &call->command->parameters[0];
  TactusFileRequest request = {
    tactus_field_get_label (field), GTK_FILE_CHOOSER_ACTION_OPEN,
    field->suffixes != NULL ? tactus_file_filter_new (_ (field->hint), field->suffixes) : NULL,
    tactus_document_get_folder (tactus_session_get_document (call->session)), .is_for_chart = TRUE
  };

  tactus_choose_file (window, &request, on_file_chosen, call, (GDestroyNotify)tactus_call_free);
}

gboolean
tactus_command_has_form (const TactusCommand *command)
{
  return command->run != NULL && (command->flags & TACTUS_COMMAND_PASTES) == 0
         && (command->n_asked > 1
             || (command->n_asked == 1 && command->parameters[0].type != TACTUS_FIELD_FILE));
}

void
tactus_command_start (TactusCall *call)
{
  TactusWindow *window = tactus_window_for_session (call->session);

  if ((call->command->flags & TACTUS_COMMAND_PASTES) != 0)
    {
      /* This fixes the place now, since the clipboard's owner may be slow to answer. */
      tactus_call_prepare (call);
      gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL,
                                     on_clipboard_read, call);
    }
  else if (call->n_asked == 0)
    {
      run_with (call, NULL);
      tactus_call_free (call);
    }
  else if (!tactus_command_has_form (call->command))
    ask_for_file (call, GTK_WINDOW (window));
  else
    {
      GtkWidget *form = tactus_call_form_new (call);

      tactus_prompt_show_beside_lanes (call->session, form, call->title,
                                       tactus_session_get_playhead_ticks (call->session));
    }
}
