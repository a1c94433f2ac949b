/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* Puts in order the sections that a reader appended to a draft. Inserting each in its place would
 * cost a file that lists them backwards the square of their number. */
void tactus_sections_sort (TactusSong *song);
