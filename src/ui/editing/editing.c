/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/editing/editing.h"

const TactusCommand *const tactus_editing_commands[] = { NULL };

void
tactus_editing_attach (TactusEditor *editor)
{
}
