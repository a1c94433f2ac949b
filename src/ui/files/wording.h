/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/recovery.h"

/* How songs and their versions are named in lists and questions. All of it is plain text. */

/* On one line and of bounded length; `fallback` where that leaves nothing. */
char *tactus_wording_shorten (const char *text, const char *fallback);
char *tactus_wording_dup_title (const TactusSong *song);
char *tactus_wording_format_time (GDateTime *time);
char *tactus_wording_count_notes (guint n_notes);
/* When it was left and what it holds, or why it cannot be read. */
char *tactus_wording_describe_recovery (const TactusRecovery *recovery);
