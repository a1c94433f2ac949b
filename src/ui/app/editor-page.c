/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/app/editor-page.h"

#include <glib/gi18n.h>

#include "session/commands/command-tables.h"
#include "ui/app/menu-guard.h"
#include "ui/files/files.h"
#include "ui/game/game-page.h"
#include "ui/game/game-part.h"
#include "ui/game/kind-palette.h"
#include "ui/preview/preview.h"
#include "ui/review/review.h"
#include "ui/scripts/patterns-part.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sync/sync-panel.h"
#include "ui/sync/sync-part.h"
#include "ui/timeline/overview.h"
#include "ui/timeline/timeline.h"
#include "ui/timeline/toolbar.h"
#include "ui/transport/transport.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/window.h"

struct _TactusEditorPage
{
  GtkBox parent_instance;

  GtkWidget *sidebar;
  GtkStack *pages;
  GtkStackPage *checks_page;
  AdwBin *song_bin, *timing_bin, *checks_bin, *game_bin, *preview_bin;
  GtkBox *main_box, *timeline_column, *timeline_row;
  GtkPaned *paned;
  GtkWidget *timeline;

  TactusSession *session;
  GSettings *settings;
  gboolean is_split; /* The divider has been moved to its saved position. */
};

G_DEFINE_FINAL_TYPE (TactusEditorPage, tactus_editor_page, GTK_TYPE_BOX)

enum
{
  PANE_SIDEBAR,
  PANE_PREVIEW,
};

static const char *const pane_keys[] = { "show-sidebar", "show-preview" };
static const char *const sidebar_pages[] = { "song", "timing", "checks", "game" };

/* While the preview fills the window it is the only pane, whatever the settings say. */
static gboolean
is_pane_shown (gpointer owner, int pane)
{
  TactusEditorPage *self = owner;

  if (tactus_session_get_modes (self->session)->preview_expanded)
    return pane == PANE_PREVIEW;
  return g_settings_get_boolean (self->settings, pane_keys[pane]);
}

static void
toggle_pane (gpointer owner, int pane)
{
  TactusEditorPage *self = owner;
  gboolean is_shown = is_pane_shown (self, pane);

  g_object_set (self->session, "preview-expanded", FALSE, NULL);
  g_settings_set_boolean (self->settings, pane_keys[pane], !is_shown);
}

/* Text fields are passed over. Someone who shows a page and then presses Space wants to play, and
 * would instead replace the song's title with a space. */
static gboolean
focus_first_control (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_EDITABLE (widget))
    return FALSE;
  if (gtk_widget_get_focusable (widget) && !GTK_IS_SCROLLED_WINDOW (widget))
    return gtk_widget_grab_focus (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (focus_first_control (child))
      return TRUE;
  return FALSE;
}

static void
go_to_sidebar_page (gpointer owner, int page)
{
  TactusEditorPage *self = owner;

  tactus_editor_page_show_sidebar_page (self, sidebar_pages[page]);
  focus_first_control (gtk_stack_get_visible_child (self->pages));
}

const TactusCommand tactus_editor_page_commands[] = {
  { "toggle-sidebar", N_ ("Sidebar"), TACTUS_MENU_VIEW, 5, "F9", toggle_pane, NULL, is_pane_shown,
    PANE_SIDEBAR },
  { "toggle-preview", N_ ("Preview"), TACTUS_MENU_VIEW, 5, "<Shift>F9", toggle_pane, NULL,
    is_pane_shown, PANE_PREVIEW },
  { "show-song-page", N_ ("Song"), TACTUS_MENU_VIEW, 6, "<Control>1", go_to_sidebar_page,
    .value = 0, .flags = TACTUS_COMMAND_PHYSICAL },
  { "show-timing-page", N_ ("Timing"), TACTUS_MENU_VIEW, 6, "<Control>2", go_to_sidebar_page,
    .value = 1, .flags = TACTUS_COMMAND_PHYSICAL },
  { "show-checks-page", N_ ("Checks"), TACTUS_MENU_VIEW, 6, "<Control>3", go_to_sidebar_page,
    .value = 2, .flags = TACTUS_COMMAND_PHYSICAL },
  { "show-game-page", N_ ("Game"), TACTUS_MENU_VIEW, 6, "<Control>4", go_to_sidebar_page,
    .value = 3, .flags = TACTUS_COMMAND_PHYSICAL },
  { NULL },
};

static void
show_pane (TactusEditorPage *self, GtkWidget *pane, gboolean is_shown)
{
  if (gtk_widget_get_visible (pane) != is_shown)
    tactus_menu_guard_layout (GTK_WIDGET (self));
  gtk_widget_set_visible (pane, is_shown);
}

static void
update_panes (TactusEditorPage *self)
{
  const TactusSessionModes *modes = tactus_session_get_modes (self->session);

  show_pane (self, self->sidebar, is_pane_shown (self, PANE_SIDEBAR));
  show_pane (self, GTK_WIDGET (self->timeline_column), !modes->preview_expanded);
  show_pane (self, GTK_WIDGET (self->preview_bin),
             modes->playtesting || modes->result_shown || is_pane_shown (self, PANE_PREVIEW));
}

/* Pages are built when first shown, to keep them out of the start-up. */
static void
build_visible_page (TactusEditorPage *self)
{
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);

  if (page == GTK_WIDGET (self->timing_bin) && adw_bin_get_child (self->timing_bin) == NULL)
    adw_bin_set_child (self->timing_bin, tactus_timing_page_new (
                                             self->session, tactus_sync_panel_new (self->session)));
  if (page == GTK_WIDGET (self->checks_bin) && adw_bin_get_child (self->checks_bin) == NULL)
    adw_bin_set_child (self->checks_bin, tactus_checks_page_new (self->session));
  if (g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "game") == 0
      && adw_bin_get_child (self->game_bin) == NULL)
    adw_bin_set_child (self->game_bin, tactus_game_page_new (self->session));
}

static void
place_divider (TactusEditorPage *self)
{
  int max_position;

  g_object_get (self->paned, "max-position", &max_position, NULL);
  if (self->is_split || max_position == G_MAXINT
      || !gtk_widget_get_visible (GTK_WIDGET (self->timeline_column)))
    return;
  self->is_split = TRUE;

  int width = gtk_widget_get_width (GTK_WIDGET (self->paned));
  int preview_width = g_settings_get_int (self->settings, "preview-width");

  gtk_paned_set_position (self->paned, width - (preview_width > 0 ? preview_width : width / 3));
}

static void
save_layout (TactusEditorPage *self)
{
  int width =
      gtk_widget_get_width (GTK_WIDGET (self->paned)) - gtk_paned_get_position (self->paned);

  if (self->is_split && width > 0 && gtk_widget_get_visible (GTK_WIDGET (self->preview_bin))
      && gtk_widget_get_visible (GTK_WIDGET (self->timeline_column)))
    g_settings_set_int (self->settings, "preview-width", width);
}

static void
tactus_editor_page_finalize (GObject *object)
{
  TactusEditorPage *self = TACTUS_EDITOR_PAGE (object);

  g_object_unref (self->session);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (tactus_editor_page_parent_class)->finalize (object);
}

static void
tactus_editor_page_class_init (TactusEditorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_editor_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/app/editor-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, pages);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, checks_page);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, song_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, timing_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, checks_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, game_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, preview_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, main_box);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, timeline_column);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, timeline_row);
  gtk_widget_class_bind_template_child (widget_class, TactusEditorPage, paned);
}

static void
tactus_editor_page_init (TactusEditorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* GtkPaned would take F6 and F8, which the user may give to a command. */
  tactus_keyboard_drop_own_keys (GTK_WIDGET (self->paned));
  tactus_menu_guard_scrolling (GTK_WIDGET (self));
}

static void
add_parts (TactusEditorPage *self, TactusSession *session)
{
  self->timeline = tactus_timeline_new (session);
  gtk_box_append (self->timeline_row, self->timeline);
  tactus_files_attach_session (session);
  tactus_game_part_attach (session);
  tactus_patterns_part_attach (session);
  tactus_sync_attach (session);
  tactus_review_attach (session, self->checks_page);

  gtk_box_append (self->timeline_row, tactus_overview_new (session));
  gtk_box_prepend (self->timeline_column, tactus_kind_palette_new (session));
  gtk_box_prepend (self->timeline_column, tactus_toolbar_new (session));
  adw_bin_set_child (self->song_bin, tactus_song_page_new (session));
  adw_bin_set_child (self->preview_bin, tactus_preview_new (session));
  gtk_box_append (self->main_box, tactus_transport_new (session));
}

TactusEditorPage *
tactus_editor_page_new (TactusSession *session)
{
  TactusEditorPage *self = g_object_new (TACTUS_TYPE_EDITOR_PAGE, NULL);
  TactusWindow *window = tactus_window_for_session (session);

  self->session = g_object_ref (session);
  self->settings = g_object_ref (tactus_window_get_settings (window));
  tactus_window_bind_commands (window, tactus_editor_page_commands, self);
  tactus_window_bind_commands (window, tactus_navigation_commands, session);
  add_parts (self, session);

  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (build_visible_page),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->paned, "notify::max-position", G_CALLBACK (place_divider), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "closing", G_CALLBACK (save_layout), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify", G_CALLBACK (update_panes), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (update_panes), self,
                           G_CONNECT_SWAPPED);
  update_panes (self);
  return self;
}

void
tactus_editor_page_show_sidebar_page (TactusEditorPage *self, const char *name)
{
  g_object_set (self->session, "preview-expanded", FALSE, NULL);
  g_settings_set_boolean (self->settings, "show-sidebar", TRUE);
  gtk_stack_set_visible_child_name (self->pages, name);
}

const char *
tactus_editor_page_get_sidebar_page (TactusEditorPage *self)
{
  return is_pane_shown (self, 0) ? gtk_stack_get_visible_child_name (self->pages) : NULL;
}

GtkWidget *
tactus_editor_page_get_timeline (TactusEditorPage *self)
{
  return self->timeline;
}
