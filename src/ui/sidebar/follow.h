/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* Keeps the editor in `*member` for as long as `widget` lives, and calls `update` with the widget
 * after every change of the song. */
static inline void
tactus_follow_editor (gpointer widget, TactusEditor **member, TactusEditor *editor,
                      GCallback update)
{
  *member = editor;
  g_object_set_data_full (widget, "tactus-editor", g_object_ref (editor), g_object_unref);
  g_signal_connect_object (editor, "song-changed", update, widget, G_CONNECT_SWAPPED);
}
