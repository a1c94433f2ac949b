/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* The tools, the snap and the zoom, above the timeline. */
GtkWidget *tactus_toolbar_new (TactusEditor *editor);
