/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* A longer chart is drawn smaller, never larger than this. */
#define TACTUS_PICTURE_MAX_PIXELS (24 * 1000 * 1000)

/* The whole of one of the song's charts as a PNG file: columns that read upwards, from left to
 * right. Any thread may call it. */
GBytes *tactus_picture_render_png (const TactusSong *song, const TactusChart *chart,
                                   GError **error);
