/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/preview/playtest.h"

/* Draws the playtest's marks on the timeline, and its bad spots on the overview. */
void tactus_paint_marks_attach (TactusPlaytest *playtest);
