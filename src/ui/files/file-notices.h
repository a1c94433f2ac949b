/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* The bars that tell of missing audio, a failing journal and a file that changed on disk. */
void tactus_file_notices_attach (TactusEditor *editor);

/* `losses` holds the TactusLoss entries from reading the file, if any. */
void tactus_file_notices_show_losses (TactusEditor *editor, GPtrArray *losses);
/* For a chart that names none. */
void tactus_file_notices_ask_for_audio (TactusEditor *editor);
/* Offers to read the chart at `path` again in an encoding that the user names. */
void tactus_file_notices_offer_encoding (TactusEditor *editor, const char *path);
