/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* GTK translates a widget's text once, when it makes the widget. So a change of language needs new
 * windows. */

/* FALSE while the window has a dialog, whose input would be lost, or is saving. */
gboolean tactus_window_can_reopen (TactusWindow *window);

/* Destroys the window, shows a new one in its place, and lends that. The new one takes over the
 * document, with its unsaved edits and undo history, and shows the same difficulty, playhead,
 * selection, modes, loop and page of the sidebar. Playback and any playtest end. */
TactusWindow *tactus_window_reopen (TactusWindow *window);
