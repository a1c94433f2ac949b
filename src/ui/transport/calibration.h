/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* The page that measures this device's audio and input latency by tapping along. It pauses every
 * song that is playing. */
void tactus_calibration_show (GtkWindow *parent);
