/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/app/main-window.h"

#include <glib/gi18n.h>

#include "ui/app/actions.h"
#include "ui/app/editor-page.h"
#include "ui/app/focus.h"
#include "ui/files/files.h"
#include "ui/files/opening.h"
#include "ui/files/start-page.h"
#include "ui/preferences/pages.h"
#include "ui/preview/playtest-page.h"
#include "ui/search/command-search.h"
#include "ui/transport/latency-page.h"
#include "ui/widgets/command-menus.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/keyboard.h"

#define TACTUS_TYPE_MAIN_WINDOW (tactus_main_window_get_type ())
G_DECLARE_FINAL_TYPE (TactusMainWindow, tactus_main_window, TACTUS, MAIN_WINDOW, TactusWindow)

struct _TactusMainWindow
{
  TactusWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *editor_start, *save_button, *undo_button, *redo_button;
  GtkMenuButton *menu_button;
  guint menu_revision; /* The registry's, when the menu was built. Scripts change it. */
  GtkBox *notices;
  AdwToastOverlay *overlay;
  GtkOverlay *search_overlay;

  TactusCommandSearch *search; /* NULL until it is first opened. */
  TactusEditorPage *page;      /* NULL on the start page. */
};

G_DEFINE_FINAL_TYPE (TactusMainWindow, tactus_main_window, TACTUS_TYPE_WINDOW)

static void
show_preferences (gpointer window, int value)
{
  GSettings *settings = tactus_window_get_settings (window);
  AdwPreferencesPage *pages[] = {
    tactus_general_page_new (settings),
    tactus_playtest_page_new (),
    tactus_latency_page_new (),
    tactus_keys_page_new (tactus_window_get_registry (window), settings),
    NULL,
  };

  tactus_show_preferences (window, pages);
}

static void
toggle_search (gpointer window, int value)
{
  TactusMainWindow *self = window;

  if (self->search == NULL)
    {
      self->search = tactus_command_search_new (window);
      gtk_overlay_add_overlay (self->search_overlay, GTK_WIDGET (self->search));
    }
  tactus_command_search_toggle (self->search);
}

static void
show_shortcuts (gpointer window, int value)
{
  tactus_shortcuts_show (window);
}

static void
show_about (gpointer window, int value)
{
  tactus_show_about (window, "application-name", "Tactus", "application-icon", TACTUS_APP_ID,
                     "version", TACTUS_VERSION, "developer-name", _ ("The Tactus developers"),
                     "license-type", GTK_LICENSE_GPL_3_0, "comments",
                     _ ("Make charts for rhythm games"),
                     /* Translators: your names, one a line. */
                     "translator-credits", _ ("translator-credits"), NULL);
}

const TactusCommand tactus_main_window_commands[] = {
  { "find-command", N_ ("Find a Command…"), TACTUS_MENU_APP, 0, "<Control>k", toggle_search },
  { "preferences", N_ ("Preferences"), TACTUS_MENU_APP, 0, "<Control>comma", show_preferences },
  { "show-shortcuts", N_ ("Keyboard Shortcuts"), TACTUS_MENU_APP, 0, "<Control>question",
    show_shortcuts },
  { "about", N_ ("About Tactus"), TACTUS_MENU_APP, 0, NULL, show_about },
  { NULL },
};

/* Setting a tooltip takes several calls to the X server, even if its text stays the same. */
static void
change_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

static void
update_header (TactusMainWindow *self)
{
  TactusSession *session = tactus_window_get_session (TACTUS_WINDOW (self));
  TactusDocument *document = tactus_session_get_document (session);
  const TactusHistory *history = tactus_document_get_history (document);
  const TactusEdit *undo =
      tactus_history_get_edit (history, tactus_history_get_position (history) - 1);
  const TactusEdit *redo = tactus_history_get_edit (history, tactus_history_get_position (history));
  const TactusSong *song = tactus_session_get_song (session);
  const TactusChart *chart = tactus_session_get_chart (session);
  guint n_notes = tactus_note_list_get_length (chart->notes);
  g_autofree char *title =
      g_strdup_printf ("%s%.200s", tactus_document_is_modified (document) ? "• " : "",
                       *song->title != '\0' ? song->title : _ ("Untitled"));
  g_autofree char *valid_title = g_utf8_make_valid (g_strdelimit (title, "\r\n", ' '), -1);
  g_autofree char *subtitle =
      /* Translators: the name of a difficulty, then its number of notes. */
      g_strdup_printf (ngettext ("%s · %u note", "%s · %u notes", n_notes),
                       *chart->name != '\0' ? chart->name : _ ("Untitled"), n_notes);
  g_autofree char *undo_text =
      /* Translators: %s names an edit, such as "Move Notes". */
      undo != NULL ? g_strdup_printf (_ ("Undo “%s”"), undo->label) : g_strdup (_ ("Undo"));
  g_autofree char *redo_text =
      /* Translators: %s names an edit, such as "Move Notes". */
      redo != NULL ? g_strdup_printf (_ ("Redo “%s”"), redo->label) : g_strdup (_ ("Redo"));

  gtk_window_set_title (GTK_WINDOW (self), valid_title);
  adw_window_title_set_subtitle (self->title, g_strdelimit (subtitle, "\r\n", ' '));
  change_tooltip (self->undo_button, undo_text);
  change_tooltip (self->redo_button, redo_text);
}

static gboolean
on_key_pressed (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state,
                TactusWindow *self)
{
  return tactus_actions_handle_key (self, gtk_event_controller_get_current_event (keys));
}

static gboolean
has_key (TactusWindow *self, const char *command_name, GdkEvent *event)
{
  g_auto (GStrv) keys = tactus_command_dup_keys (
      tactus_registry_find (tactus_window_get_registry (self), command_name),
      tactus_window_get_settings (self));
  guint keyval;
  GdkModifierType modifiers;

  for (guint i = 0; keys[i] != NULL; i++)
    if (gtk_accelerator_parse (keys[i], &keyval, &modifiers)
        && gdk_key_event_matches (event, keyval, modifiers) == GDK_KEY_MATCH_EXACT)
      return TRUE;
  return FALSE;
}

/* Space plays even while a button or a list has the focus, so it is taken here, before that control
 * sees it. Enter still presses the control. */
static gboolean
on_key_captured (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state,
                 TactusWindow *self)
{
  static const char *const commands[] = { "play-pause", "stop" };
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  TactusSession *session = tactus_window_get_session (self);

  if (keyval != GDK_KEY_space || session == NULL || tactus_session_get_modes (session)->playtesting
      || focus == NULL || GTK_IS_EDITABLE (focus) || gtk_widget_has_css_class (focus, "takes-keys")
      || tactus_focus_find_dialog (focus) != NULL)
    return GDK_EVENT_PROPAGATE;
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (has_key (self, commands[i], gtk_event_controller_get_current_event (keys)))
      {
        g_action_group_activate_action (G_ACTION_GROUP (self), commands[i], NULL);
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

/* The menu has over a hundred items, so it is built when it is first opened. */
static void
create_menu (GtkMenuButton *button, gpointer self)
{
  guint *menu_revision = &TACTUS_MAIN_WINDOW (self)->menu_revision;
  guint revision = tactus_window_get_registry (self)->revision;

  tactus_actions_refresh (self);
  if (gtk_menu_button_get_popover (button) != NULL && *menu_revision == revision)
    return;
  *menu_revision = revision;

  g_autoptr (GMenuModel) menu = tactus_main_menu_new (self);

  gtk_menu_button_set_menu_model (button, menu);
}

static void
drop_menu (TactusMainWindow *self)
{
  gtk_menu_button_set_popover (self->menu_button, NULL);
}

static void
tactus_main_window_show_page (TactusWindow *window, const char *name)
{
  TactusMainWindow *self = TACTUS_MAIN_WINDOW (window);

  if (!g_str_equal (name, "start"))
    tactus_editor_page_show_sidebar_page (self->page, name);
  else if (adw_toast_overlay_get_child (self->overlay) == NULL)
    adw_toast_overlay_set_child (self->overlay, g_object_new (TACTUS_TYPE_START_PAGE, NULL));
}

static const char *
tactus_main_window_get_sidebar_page (TactusWindow *window)
{
  return tactus_editor_page_get_sidebar_page (TACTUS_MAIN_WINDOW (window)->page);
}

static GtkWidget *
tactus_main_window_show_session (TactusWindow *window)
{
  TactusMainWindow *self = TACTUS_MAIN_WINDOW (window);
  TactusSession *session = tactus_window_get_session (window);

  self->page = tactus_editor_page_new (session);
  adw_toast_overlay_set_child (self->overlay, GTK_WIDGET (self->page));
  tactus_focus_keep_on (GTK_WINDOW (self), tactus_editor_page_get_timeline (self->page));
  gtk_widget_set_visible (self->editor_start, TRUE);
  gtk_widget_set_visible (self->save_button, TRUE);
  drop_menu (self);
  g_signal_connect_object (tactus_session_get_document (session), "notify::modified",
                           G_CALLBACK (update_header), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update_header), self,
                           G_CONNECT_SWAPPED);
  update_header (self);
  return tactus_editor_page_get_timeline (self->page);
}

/* A window that was started with a file has no use for a start page, unless opening that fails. */
static void
tactus_main_window_map (GtkWidget *widget)
{
  if (!tactus_opening_is_under_way (TACTUS_WINDOW (widget)))
    tactus_window_show_page (TACTUS_WINDOW (widget), "start");
  GTK_WIDGET_CLASS (tactus_main_window_parent_class)->map (widget);
}

static void
tactus_main_window_unrealize (GtkWidget *widget)
{
  GSettings *settings = tactus_window_get_settings (TACTUS_WINDOW (widget));
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (widget), &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (widget)));
  GTK_WIDGET_CLASS (tactus_main_window_parent_class)->unrealize (widget);
}

static void
tactus_main_window_constructed (GObject *object)
{
  TactusWindow *window = TACTUS_WINDOW (object);

  G_OBJECT_CLASS (tactus_main_window_parent_class)->constructed (object);
  tactus_window_bind_commands (window, tactus_main_window_commands, window);
  tactus_files_attach (window);
  g_signal_connect (window, "commands-changed", G_CALLBACK (tactus_actions_refresh), NULL);
  tactus_actions_refresh (window);
}

static void
tactus_main_window_class_init (TactusMainWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = tactus_main_window_constructed;
  widget_class->map = tactus_main_window_map;
  widget_class->unrealize = tactus_main_window_unrealize;
  TACTUS_WINDOW_CLASS (klass)->show_session = tactus_main_window_show_session;
  TACTUS_WINDOW_CLASS (klass)->show_page = tactus_main_window_show_page;
  TACTUS_WINDOW_CLASS (klass)->get_sidebar_page = tactus_main_window_get_sidebar_page;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/app/main-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, editor_start);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, TactusMainWindow, search_overlay);
}

static void
tactus_main_window_init (TactusMainWindow *self)
{
  GSettings *settings = tactus_window_get_settings (TACTUS_WINDOW (self));
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *captured_keys = gtk_event_controller_key_new ();
  int width, height;

  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_window_set_message_areas (TACTUS_WINDOW (self), self->notices, self->overlay);
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));

  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_event_controller_set_propagation_phase (captured_keys, GTK_PHASE_CAPTURE);
  g_signal_connect (captured_keys, "key-pressed", G_CALLBACK (on_key_captured), self);
  gtk_widget_add_controller (GTK_WIDGET (self), captured_keys);
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, self, NULL);
  g_signal_connect_object (settings, "changed::shortcuts", G_CALLBACK (drop_menu), self,
                           G_CONNECT_SWAPPED);
}

TactusWindow *
tactus_main_window_new (GtkApplication *application, const TactusRegistry *registry)
{
  return g_object_new (TACTUS_TYPE_MAIN_WINDOW, "application", application, "registry", registry,
                       NULL);
}
