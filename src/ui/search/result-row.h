/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/search/search-index.h"
#include "ui/widgets/window.h"

/* One row of the search's results, in a TactusRowList: a title, its context and its key. */
void tactus_result_row_build (GtkBox *row);
/* `window` is asked whether the item is a toggle that is switched on. */
void tactus_result_row_fill (GtkBox *row, const TactusSearchItem *item, TactusWindow *window);
