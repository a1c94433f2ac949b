/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* What a window shows until it has a song: ways to open one, work to recover, and recent and
 * bundled songs. Its lists fill after the first frame. */
#define TACTUS_TYPE_START_PAGE (tactus_start_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusStartPage, tactus_start_page, TACTUS, START_PAGE, AdwBin)
