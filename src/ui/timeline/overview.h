/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* The whole song as a strip: note density, sections and the part in view. */
GtkWidget *tactus_overview_new (TactusEditor *editor);
