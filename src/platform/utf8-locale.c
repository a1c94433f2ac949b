/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "platform/utf8-locale.h"

#include <locale.h>

#define UTF8_LOCALE_NAME "C.UTF-8"
/* glibc drops a territory that it has no files for, so this loads C.UTF-8. gettext goes by the name
 * alone, and does not take this one for the C locale. No other locale need be installed. */
#define TRANSLATED_LOCALE_NAME "C_XX.UTF-8"

struct TactusUtf8Locale
{
  locale_t own; /* 0 if the system lacks it, and then the thread's locale stays as it was. */
  locale_t previous;
};

void
tactus_utf8_locale_replace_plain (int category)
{
  if (g_str_equal (setlocale (category, NULL), "C"))
    setlocale (category, UTF8_LOCALE_NAME);
}

void
tactus_utf8_locale_allow_translation (void)
{
  const char *name = setlocale (LC_MESSAGES, NULL);

  if ((g_str_equal (name, "C") || g_str_has_prefix (name, "C."))
      && setlocale (LC_MESSAGES, TRANSLATED_LOCALE_NAME) == NULL)
    setlocale (LC_MESSAGES, UTF8_LOCALE_NAME);
}

TactusUtf8Locale *
tactus_utf8_locale_begin (void)
{
  TactusUtf8Locale *locale = g_new (TactusUtf8Locale, 1);

  locale->own = newlocale (LC_CTYPE_MASK, UTF8_LOCALE_NAME, (locale_t)0);
  locale->previous = uselocale (locale->own);
  return locale;
}

void
tactus_utf8_locale_end (TactusUtf8Locale *locale)
{
  uselocale (locale->previous);
  if (locale->own != (locale_t)0)
    freelocale (locale->own);
  g_free (locale);
}
