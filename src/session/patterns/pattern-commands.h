/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/registry.h"

/* The commands that save, stamp, delete and restore the user's patterns. */
extern const TactusCommand tactus_pattern_commands[];
