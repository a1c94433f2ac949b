/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/review/review.h"

const TactusCommand *const tactus_review_commands[] = { NULL };

void
tactus_review_attach (TactusEditor *editor, GtkStackPage *checks_page)
{
}

GtkWidget *
tactus_checks_page_new (TactusEditor *editor)
{
  return adw_bin_new ();
}
