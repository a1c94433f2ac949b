/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/play/replay.h"

/* Refuses events out of order and values out of range, naming their place. */
TactusReplay *tactus_replay_read (GBytes *bytes, GError **error);

/* The check that has to wait until the chart is known. */
gboolean tactus_replay_check_lanes (const TactusReplay *replay, int lanes, GError **error);

/* Reading it back gives exactly the same inputs. */
GBytes *tactus_replay_write (const TactusReplay *replay);
