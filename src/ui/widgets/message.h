/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* One button of a question. */
typedef struct
{
  const char *id;    /* NULL ends the list. */
  const char *label; /* Translated, with a mnemonic. */
  AdwResponseAppearance appearance;
} TactusAnswer;

/* Gets the `id` of the answer that the user chose. */
typedef void (*TactusAnswered) (const char *id, gpointer user_data);

/* Asks a question in a modal window, and lends that window. Heading and body are plain text, and
 * the widget `extra` goes below them. Esc gives the first answer. Enter gives the suggested one, or
 * the first if none is suggested. `destroy` gets `user_data` when the dialog is gone, answered or
 * not. `body`, `extra`, `answered` and `destroy` may be NULL. */
GtkWindow *tactus_message_ask (GtkWindow *parent, const char *heading, const char *body,
                               GtkWidget *extra, const TactusAnswer *answers,
                               TactusAnswered answered, gpointer user_data, GDestroyNotify destroy);

/* Shows a message with one button, which closes it. */
void tactus_message_show (GtkWindow *parent, const char *heading, const char *body);
