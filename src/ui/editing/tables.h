/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* The editing commands, one table a file. Their owner is the editor. */
extern const TactusCommand tactus_clipboard_commands[];
extern const TactusCommand tactus_select_commands[];
extern const TactusCommand tactus_transform_commands[];
extern const TactusCommand tactus_timing_commands[];
extern const TactusCommand tactus_go_commands[];

gboolean tactus_editing_has_selection (gpointer editor, int value);
/* As tactus_editor_apply(), and brings the notes that it selects into view. Takes over the outcome.
 */
gboolean tactus_editing_apply (TactusEditor *editor, const char *label, TactusOutcome *outcome);
