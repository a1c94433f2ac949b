/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* What the reader and the writer of setchi's NoteEditor JSON share. */

#define TACTUS_NOTEEDITOR_TAP 1
#define TACTUS_NOTEEDITOR_LONG 2

/* The rate that the offset's samples count in: `known_rate`, or else a guess that is reported. */
int tactus_noteeditor_choose_rate (int known_rate, gboolean has_offset, GPtrArray *losses);

GBytes *tactus_noteeditor_write (const TactusSong *song, const TactusWriteOptions *options,
                                 GPtrArray *losses, GError **error);
