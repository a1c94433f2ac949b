/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* The start page's picture: a few bars of a chart, drawn as the timeline draws them. */
#define TACTUS_TYPE_BANNER (tactus_banner_get_type ())
G_DECLARE_FINAL_TYPE (TactusBanner, tactus_banner, TACTUS, BANNER, GtkWidget)
