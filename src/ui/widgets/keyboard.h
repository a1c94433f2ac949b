/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "session/registry.h"

/* Switches off a container's built-in shortcuts, which would come before the window's commands. */
void tactus_keyboard_drop_own_keys (GtkWidget *widget);

/* A command's keyboard shortcuts, as gtk_accelerator_parse() reads them: those that the user has
 * chosen in `settings`, or else the command's defaults. */
GStrv tactus_command_dup_keys (const TactusCommand *command, GSettings *settings);
/* The first of those shortcuts as the user reads it, such as "Ctrl+K", or NULL if there is none. */
char *tactus_command_dup_key_label (const TactusCommand *command, GSettings *settings);
/* Stores the user's shortcuts for a command. NULL for `keys` brings back its defaults. */
void tactus_command_set_keys (const TactusCommand *command, GSettings *settings,
                              const char *const *keys);

/* Calls `func` with an entry's text whenever that changes. The text includes what an input method
 * is still composing: a Korean syllable, or Japanese before its conversion, stays in that state
 * until the next key, and a search should not wait for it. */
typedef void (*TactusTypingFunc) (const char *text, gpointer data);
void tactus_keyboard_watch_typing (GtkEditable *entry, TactusTypingFunc func, gpointer data);
