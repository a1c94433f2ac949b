/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/preview/playtest.h"

/* A chart of how early or late the hits were, with their median. */
GtkWidget *tactus_histogram_new (TactusPlaytest *playtest);

/* Asks whether the median belongs to this device's latency or to the song's offset, and applies it.
 */
void tactus_histogram_offer_correction (TactusPlaytest *playtest);
