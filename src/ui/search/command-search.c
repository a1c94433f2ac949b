/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/search/command-search.h"

#include <glib/gi18n.h>

#include "ui/search/result-row.h"
#include "ui/widgets/call-form.h"
#include "ui/widgets/command-prompt.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/row-list.h"

#define RECENT_KEY "recent-searches"
#define WIDTH 560
#define WIDTH_BESIDE_TIMELINE 340
#define N_ROWS_IN_VIEW 10 /* The natural height of a TactusRowList. */

struct _TactusCommandSearch
{
  AdwBin parent_instance;

  GtkWidget *panel, *search_box, *scroller;
  GtkEditable *entry;
  TactusRowList *results_list;
  GtkLabel *status_label;
  AdwBin *form_bin;

  TactusWindow *window;
  TactusSearchIndex *index;  /* NULL while the search is closed. */
  GPtrArray *results;        /* Items of `index`. */
  char *query;               /* What `results` were found for. */
  GtkWidget *previous_focus; /* A weak pointer. */
};

G_DEFINE_FINAL_TYPE (TactusCommandSearch, tactus_command_search, ADW_TYPE_BIN)

static GStrv
dup_recent_ids (TactusCommandSearch *self)
{
  return g_settings_get_strv (tactus_window_get_settings (self->window), RECENT_KEY);
}

/* NULL hides the line. */
static void
show_status (TactusCommandSearch *self, const char *text)
{
  gtk_label_set_text (self->status_label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->status_label), text != NULL);
}

static void
find (TactusCommandSearch *self, const char *query)
{
  /* An input method reports the same text again when it confirms it. The chosen row must stay. */
  if (self->index == NULL || g_strcmp0 (query, self->query) == 0)
    return;

  g_auto (GStrv) recent_ids = dup_recent_ids (self);

  g_free (self->query);
  self->query = g_strdup (query);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  self->results = tactus_search_index_find (self->index, query, (const char *const *)recent_ids);
  tactus_row_list_reload (self->results_list, self->results->len);
  tactus_row_list_set_current (self->results_list, 0);
  tactus_row_list_reveal (self->results_list, 0);
  /* A scroll bar has a least height, which is more than one row's. */
  gtk_scrolled_window_set_policy (GTK_SCROLLED_WINDOW (self->scroller), GTK_POLICY_NEVER,
                                  self->results->len > N_ROWS_IN_VIEW ? GTK_POLICY_AUTOMATIC
                                                                      : GTK_POLICY_EXTERNAL);
  gtk_widget_set_visible (self->scroller, self->results->len > 0);
  show_status (self, self->results->len == 0 ? _ ("Nothing matches") : NULL);
}

static void
on_query_changed (const char *query, gpointer self)
{
  find (self, query);
}

static void
fill_row (GtkBox *row, guint index, gpointer data)
{
  TactusCommandSearch *self = data;

  tactus_result_row_fill (row, self->results->pdata[index], self->window);
}

static gboolean
is_enabled (TactusWindow *window, const TactusCommand *command)
{
  gpointer owner = tactus_window_get_command_owner (window, command);

  return owner != NULL
         && (command->is_enabled == NULL || command->is_enabled (owner, command->value));
}

/* The commands are added in the order of the main menu, which an empty query shows. */
static TactusSearchIndex *
build_index (TactusWindow *window)
{
  TactusSearchIndex *index = tactus_search_index_new (tactus_window_get_session (window));

  for (TactusMenu menu = 0; menu < TACTUS_N_MENUS; menu++)
    {
      g_autoptr (GPtrArray) commands =
          tactus_registry_list_menu (tactus_window_get_registry (window), menu);

      for (guint i = 0; i < commands->len; i++)
        {
          const TactusCommand *command = commands->pdata[i];

          if (tactus_window_get_command_owner (window, command) == NULL)
            continue;

          g_autofree char *keys =
              tactus_command_dup_key_label (command, tactus_window_get_settings (window));

          tactus_search_index_add_command (index, command, keys, is_enabled (window, command));
        }
    }
  return index;
}

static void
forget_results (TactusCommandSearch *self)
{
  g_clear_pointer (&self->query, g_free);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_pointer (&self->index, tactus_search_index_free);
}

/* Leaves the focus where it is. */
static void
hide (TactusCommandSearch *self)
{
  tactus_row_list_reload (self->results_list, 0);
  forget_results (self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* The keys that follow are for the chart, even if the search was opened from a text field. */
static void
close_search (TactusCommandSearch *self)
{
  GtkWidget *timeline = tactus_window_get_timeline (self->window);
  GtkWidget *next =
      timeline != NULL && gtk_widget_get_mapped (timeline) ? timeline : self->previous_focus;

  if (next == NULL || !gtk_widget_get_mapped (next) || !gtk_widget_grab_focus (next))
    gtk_window_set_focus (GTK_WINDOW (self->window), NULL);
  hide (self);
}

static void
open_search (TactusCommandSearch *self)
{
  g_set_weak_pointer (&self->previous_focus, gtk_window_get_focus (GTK_WINDOW (self->window)));
  adw_bin_set_child (self->form_bin, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->form_bin), FALSE);
  gtk_widget_set_visible (self->search_box, TRUE);
  g_object_set (self->panel, "halign", GTK_ALIGN_CENTER, "width-request", WIDTH, NULL);
  gtk_editable_set_text (self->entry, "");
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  /* This comes first, because a field that loses the focus may still change the song. */
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  self->index = build_index (self->window);
  find (self, "");
}

/* Takes over the call. */
static void
show_form (TactusCommandSearch *self, TactusCall *call)
{
  GtkWidget *form = tactus_call_form_new (call);

  g_object_set (call->session, "preview-expanded", FALSE, NULL);
  /* The timeline shows what such a command would do, so the panel moves out of its way. */
  if ((call->command->flags & TACTUS_COMMAND_PREVIEWS) != 0)
    g_object_set (self->panel, "halign", GTK_ALIGN_END, "width-request", WIDTH_BESIDE_TIMELINE,
                  NULL);
  g_signal_connect_swapped (form, "finished", G_CALLBACK (close_search), self);
  adw_bin_set_child (self->form_bin, form);
  gtk_widget_set_visible (GTK_WIDGET (self->form_bin), TRUE);
  gtk_widget_grab_focus (form);
  gtk_widget_set_visible (self->search_box, FALSE);
}

/* Some commands are made for the command line, and take a name that the window usually fills in. */
static gboolean
needs_a_name (const TactusCommand *command)
{
  return command->n_asked == 0 && command->parameters != NULL
         && command->parameters[0].type == TACTUS_FIELD_TEXT
         && command->parameters[0].default_text == NULL
         && (command->flags & TACTUS_COMMAND_PASTES) == 0;
}

static void
run_with_argument (TactusSession *session, const TactusCommand *command, const char *argument)
{
  g_autoptr (TactusCall) call = tactus_call_new (session, command->name);
  g_autoptr (GError) error = NULL;

  tactus_call_set (call, command->parameters[0].name, g_variant_new_string (argument));
  if (!tactus_call_run (call, &error))
    tactus_session_show_message (session, error->message);
}

static void
run_command (TactusCommandSearch *self, const TactusCommand *command, const char *argument)
{
  TactusSession *session = tactus_window_get_session (self->window);

  if (argument == NULL && (tactus_command_has_form (command) || needs_a_name (command)))
    {
      TactusCall *call = tactus_call_new (session, command->name);

      while (needs_a_name (command) && command->parameters[call->n_asked].name != NULL)
        call->n_asked++;
      show_form (self, call);
      return;
    }
  close_search (self);
  if (argument != NULL)
    run_with_argument (session, command, argument);
  else
    g_action_group_activate_action (G_ACTION_GROUP (self->window), command->name, NULL);
}

static void
remember (TactusCommandSearch *self, const TactusSearchItem *item)
{
  g_auto (GStrv) old_ids = dup_recent_ids (self);
  g_auto (GStrv) ids = tactus_search_add_recent ((const char *const *)old_ids, item);

  g_settings_set_strv (tactus_window_get_settings (self->window), RECENT_KEY,
                       (const char *const *)ids);
}

/* A script may have been removed since the search opened. */
static gboolean
can_run (TactusCommandSearch *self, const TactusCommand *command)
{
  return tactus_registry_find (tactus_window_get_registry (self->window), command->name) == command
         && is_enabled (self->window, command);
}

static void
on_result_activated (TactusCommandSearch *self, guint position)
{
  const TactusSearchItem *item = self->results->pdata[position];

  if (item->type == TACTUS_SEARCH_COMMAND && !can_run (self, item->command))
    {
      /* Translators: %s is a command that is disabled, such as "Mirror" with nothing selected. */
      g_autofree char *text = g_strdup_printf (_ ("“%s” is not available right now"), item->title);

      show_status (self, text);
      return;
    }

  /* Closing the search frees its index, so the item is kept alive here. */
  G_GNUC_UNUSED g_autoptr (TactusSearchIndex) index = g_steal_pointer (&self->index);
  /* The command may close the window. */
  g_autoptr (TactusWindow) window = g_object_ref (self->window);
  TactusSession *session = tactus_window_get_session (window);

  tactus_row_list_reload (self->results_list, 0);
  remember (self, item);
  if (item->type == TACTUS_SEARCH_COMMAND)
    {
      run_command (self, item->command, item->argument);
      return;
    }
  close_search (self);
  if (item->type == TACTUS_SEARCH_SECTION)
    tactus_session_seek (session, item->time_s);
  else if (tactus_song_find_chart (tactus_session_get_song (session), item->chart_id, NULL) != NULL)
    tactus_session_show_chart (session, item->chart_id);
}

static void
on_entry_activated (TactusCommandSearch *self)
{
  guint current = tactus_row_list_get_current (self->results_list);

  if (current != TACTUS_NO_ROW)
    on_result_activated (self, current);
}

/* This runs in the bubble phase, so an input method has had the key first. It uses Esc and the
 * arrows while it shows candidates. */
static gboolean
on_key_pressed (TactusCommandSearch *self, guint keyval, guint keycode, GdkModifierType state)
{
  if (keyval == GDK_KEY_Escape)
    {
      close_search (self);
      return GDK_EVENT_STOP;
    }
  if (self->index == NULL)
    return GDK_EVENT_PROPAGATE;
  /* Tab would move the focus out of the panel, which closes it. */
  if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab)
    keyval = keyval == GDK_KEY_Tab ? GDK_KEY_Down : GDK_KEY_Up;
  return tactus_row_list_handle_key (self->results_list, keyval);
}

/* The search closes on the release, because GTK warns if a widget hides while it is pressed. */
static void
on_released (TactusCommandSearch *self, int n_presses, double x, double y)
{
  if (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_INSENSITIVE) == GTK_WIDGET (self))
    close_search (self);
}

/* A shortcut such as F2 may move the focus to another part of the window. */
static void
on_focus_moved (TactusCommandSearch *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self->window));

  if (focus != NULL && !gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
      && gtk_widget_get_visible (GTK_WIDGET (self)))
    hide (self);
}

/* Tab and the arrows go round inside a form, as they do in a dialog. */
static gboolean
tactus_command_search_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *panel = TACTUS_COMMAND_SEARCH (widget)->panel;

  if (!gtk_widget_child_focus (panel, direction)
      && (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
    {
      gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
      gtk_widget_child_focus (panel, direction);
    }
  return TRUE;
}

static void
tactus_command_search_finalize (GObject *object)
{
  TactusCommandSearch *self = TACTUS_COMMAND_SEARCH (object);

  forget_results (self);
  g_clear_weak_pointer (&self->previous_focus);
  G_OBJECT_CLASS (tactus_command_search_parent_class)->finalize (object);
}

static void
tactus_command_search_class_init (TactusCommandSearchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_command_search_finalize;
  widget_class->focus = tactus_command_search_focus;
  g_type_ensure (TACTUS_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/search/command-search.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, panel);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, search_box);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, scroller);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, entry);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, results_list);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, status_label);
  gtk_widget_class_bind_template_child (widget_class, TactusCommandSearch, form_bin);
}

static void
tactus_command_search_init (TactusCommandSearch *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_row_list_set_up (self->results_list, tactus_result_row_build, fill_row, self);
  tactus_keyboard_watch_typing (self->entry, on_query_changed, self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entry_activated), self);
  g_signal_connect_swapped (self->results_list, "activate", G_CALLBACK (on_result_activated), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

TactusCommandSearch *
tactus_command_search_new (TactusWindow *window)
{
  TactusCommandSearch *self = g_object_new (TACTUS_TYPE_COMMAND_SEARCH, NULL);

  self->window = window;
  g_signal_connect_object (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
tactus_command_search_toggle (TactusCommandSearch *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    close_search (self);
  else
    open_search (self);
}
