/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* win.restore-backup, whose owner is the editor. It lists the file's backups, and brings one back
 * as an undo step. */
extern const TactusCommand tactus_restore_commands[];
