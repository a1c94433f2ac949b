/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/spin.h"

#include "model/commands/notation.h"

static int
read_number (GtkSpinButton *spin, double *number)
{
  return tactus_notation_parse_number (gtk_editable_get_text (GTK_EDITABLE (spin)), number)
             ? TRUE
             : GTK_INPUT_ERROR;
}

void
tactus_spin_read_any_decimal (GtkSpinButton *spin)
{
  /* A spin button in numeric mode would drop another locale's decimal mark as it is typed, and make
   * 1,5 into 15. */
  gtk_spin_button_set_numeric (spin, FALSE);
  gtk_spin_button_set_update_policy (spin, GTK_UPDATE_IF_VALID);
  g_signal_connect (spin, "input", G_CALLBACK (read_number), NULL);
}
