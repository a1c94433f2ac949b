/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* Before charts had scroll groups, a chart file kept those of a Quaver or Project Sekai chart among
 * that game's properties, and their speeds as events of the kind "group_speed". This turns them
 * into scroll groups of a draft song that has just been read. `losses` may be NULL. */
gboolean tactus_upgrade_old_scroll_groups (TactusSong *song, GPtrArray *losses, GError **error);
