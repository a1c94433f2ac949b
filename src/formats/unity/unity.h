/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* The JSON formats of Unity lane games. */

extern const TactusFormat tactus_format_scoredata, tactus_format_noteeditor;
