/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/commands.h"
#include "ui/editor.h"

/* Puts the sidebar, the timeline, the preview and the transport together round one editor. */
#define TACTUS_TYPE_EDITOR_PAGE (tactus_editor_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusEditorPage, tactus_editor_page, TACTUS, EDITOR_PAGE, GtkBox)

extern const TactusCommand *const tactus_editor_page_commands[];

TactusEditorPage *tactus_editor_page_new (TactusEditor *editor);
void tactus_editor_page_show_sidebar_page (TactusEditorPage *self, const char *name);
