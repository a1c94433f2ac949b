/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "platform/plain-locale.h"

#include <locale.h>

gpointer
tactus_plain_locale_begin (void)
{
  locale_t plain = newlocale (LC_NUMERIC_MASK | LC_COLLATE_MASK, "C", duplocale (LC_GLOBAL_LOCALE));

  return uselocale (plain);
}

void
tactus_plain_locale_end (gpointer previous)
{
  freelocale (uselocale (previous));
}
