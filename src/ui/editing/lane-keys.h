/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* The row of digits as lanes, from 1 to 0, and with Shift as the next ten. They need releases and
 * event times, so they are not commands. */
void tactus_lane_keys_attach (TactusEditor *editor);
