/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* Puts the sidebar, the timeline, the preview and the transport together around one session. */
#define TACTUS_TYPE_EDITOR_PAGE (tactus_editor_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusEditorPage, tactus_editor_page, TACTUS, EDITOR_PAGE, GtkBox)

extern const TactusCommand tactus_editor_page_commands[];

/* The session must be in a window. */
TactusEditorPage *tactus_editor_page_new (TactusSession *session);
/* Shows the page "song", "timing", "checks" or "game". The sidebar comes back if it is switched
 * off, or if the preview fills the window. */
void tactus_editor_page_show_sidebar_page (TactusEditorPage *self, const char *name);
/* The name of the sidebar's page, or NULL while the sidebar is hidden. */
const char *tactus_editor_page_get_sidebar_page (TactusEditorPage *self);
/* Lends the timeline widget. */
GtkWidget *tactus_editor_page_get_timeline (TactusEditorPage *self);
