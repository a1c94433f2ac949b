/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* The lower part of the Timing page: every timing point, scroll speed and section, with a filter.
 * It follows the playhead, and a click on a row opens the form that edits that point. The session
 * must outlive it. */
GtkWidget *tactus_timing_list_new (TactusSession *session);
