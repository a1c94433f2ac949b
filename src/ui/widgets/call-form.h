/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "session/call.h"

/* A box that asks for the arguments of a call and runs it. It has the command's title, a row for
 * each parameter that is asked for, and a button. Enter in a row runs the call too, and a refusal
 * is shown in the form. Grabbing the focus goes to the first row.
 *
 * While the form is on screen, a command with TACTUS_COMMAND_PREVIEWS shows its result on the
 * timeline after every change, also of text that is still being typed. Hiding the form ends the
 * preview, and cancels a slow command that is still running.
 *
 * Signal: finished (), when the call has run and the form should be closed. */
#define TACTUS_TYPE_CALL_FORM (tactus_call_form_get_type ())
G_DECLARE_FINAL_TYPE (TactusCallForm, tactus_call_form, TACTUS, CALL_FORM, GtkBox)

/* Takes over the call, which must be enabled and must ask for at least one parameter. */
GtkWidget *tactus_call_form_new (TactusCall *call);
