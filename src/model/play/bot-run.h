/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* Lets the bot play the chart as written with at most `fingers` fingers, and gives, as a sorted
 * note array, the notes for which it had none free. The chart can be full-comboed if there are
 * none. */
GArray *tactus_play_find_unreachable (const TactusSong *song, const TactusChart *chart,
                                      guint fingers);
