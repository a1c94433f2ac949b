/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Each function here stands for a part of GTK or libadwaita that later versions deprecate, and uses
 * its successor where the library has one. file-chooser.h and message.h do the same. */

/* Shows a modal preferences window with the pages, a list that ends in NULL. It takes them over. */
void tactus_show_preferences (GtkWindow *parent, AdwPreferencesPage *const *pages);

/* Shows a modal About window. The arguments are pairs of a property of AdwAboutDialog and its
 * value, and end in NULL. */
void tactus_show_about (GtkWindow *parent, const char *first_property, ...) G_GNUC_NULL_TERMINATED;

/* Shows `dialog` as a modal window over `parent`, and lends that window. From libadwaita 1.5,
 * `dialog` is an AdwDialog, and before that a GtkWindow. */
GtkWindow *tactus_present_dialog (GtkWidget *dialog, GtkWindow *parent);

/* Applies the CSS text to every window. */
void tactus_add_style_sheet (const char *css);

/* A widget that draws the keys of an accelerator such as "<Control>s", centred in its row. */
GtkWidget *tactus_shortcut_label_new (const char *accelerator);
