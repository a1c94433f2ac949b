/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Gives the button a menu of the commands named in the static, space-separated `names`, where " | "
 * starts a section. It is built when first opened. */
void tactus_menu_button_offer (GtkMenuButton *button, const char *names);
