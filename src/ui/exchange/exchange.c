/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/exchange/exchange.h"

const TactusCommand *const tactus_exchange_commands[] = { NULL };

void
tactus_exchange_attach (TactusEditor *editor)
{
}

void
tactus_exchange_import (TactusWindow *window, GFile *file)
{
}
