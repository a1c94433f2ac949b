/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/commands.h"
#include "ui/editor.h"

/* Shows the start page until it is given a document, which it then holds for its life. It only
 * composes the parts, and holds no feature. */
#define TACTUS_TYPE_WINDOW (tactus_window_get_type ())
G_DECLARE_FINAL_TYPE (TactusWindow, tactus_window, TACTUS, WINDOW, AdwApplicationWindow)

extern const TactusCommand *const tactus_window_commands[];

TactusWindow *tactus_window_new (GtkApplication *application);

/* Edits the document in this window if it has none, or else in a new one. Lends that editor. */
TactusEditor *tactus_window_edit (TactusWindow *self, TactusDocument *document);
/* NULL on the start page. */
TactusEditor *tactus_window_get_editor (TactusWindow *self);
/* Those of the schema org.tactus.Tactus. */
GSettings *tactus_window_get_settings (TactusWindow *self);

/* Makes actions of a table that its part lists in commands.c. `owner` must last as long as the
 * window. They are refreshed after every command and every change of the song, the selection or a
 * mode; call refresh after any other change that they depend on. */
void tactus_window_bind_commands (TactusWindow *self, const TactusCommand *table, gpointer owner);
void tactus_window_refresh_commands (TactusWindow *self);

/* All text is plain. A toast replaces the one before it. `action` is a detailed action name. */
void tactus_window_toast (TactusWindow *self, const char *text);
void tactus_window_toast_with_button (TactusWindow *self, const char *text, const char *button,
                                      const char *action);
/* A bar under the header that stays until hidden or dismissed, and replaces one with the same id.
 * `button` and `action` may be NULL. */
void tactus_window_show_notice (TactusWindow *self, const char *id, const char *text,
                                const char *button, const char *action);
/* Any widget in the same place; its name is its id. */
void tactus_window_add_bar (TactusWindow *self, GtkWidget *bar);
void tactus_window_hide_notice (TactusWindow *self, const char *id);

/* Unfolds the sidebar at "song", "timing" or "checks". */
void tactus_window_show_sidebar_page (TactusWindow *self, const char *name);
