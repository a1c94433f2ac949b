/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "document/stem-mix.h"

/* A button whose popover mutes and solos each stem. It is hidden unless the song has stems, and
 * stands out while some of them are not heard. */
GtkWidget *tactus_stems_button_new (TactusStemMix *mix);
