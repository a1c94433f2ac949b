/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/call.h"
#include "ui/widgets/window.h"

/* Whether the window asks for the command's arguments in a form (call-form.h). */
gboolean tactus_command_has_form (const TactusCommand *command);

/* Both take over the call, which must be enabled, and whose session must be in a window. */

/* Runs a call for the user, with a refusal shown as a toast. First it gets what the command needs
 * from them: the clipboard's text, a file from a file chooser, or values from a popover. */
void tactus_command_start (TactusCall *call);
/* Asks for the call's arguments in a popover beside an area of `parent`. Enter runs the call, and
 * the popover stays open for as long as that is refused. */
void tactus_command_prompt_show (TactusCall *call, GtkWidget *parent, const GdkRectangle *area);

/* Shows any widget in such a popover, pointing at a position on the timeline. The popover closes
 * when `content` emits the signal "finished". `title` is its name for a screen reader. */
void tactus_prompt_show_beside_lanes (TactusSession *session, GtkWidget *content, const char *title,
                                      gint64 ticks);
