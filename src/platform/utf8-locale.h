/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* If the process's locale for `category` (such as LC_CTYPE) is the plain "C" one, replaces it with
 * the same locale in UTF-8. In the plain one, GLib refuses a non-ASCII option and prints "?" for
 * each such letter. */
void tactus_utf8_locale_replace_plain (int category);

/* Makes gettext obey the LANGUAGE variable where it would not: in the "C" locale and, from glibc
 * 2.39 on, in "C.UTF-8". Any other locale is left as it is. */
void tactus_utf8_locale_allow_translation (void);

/* While one of these exists, the C library treats text as UTF-8 on the calling thread, whatever the
 * user's locale. It is for libraries such as libarchive, which convert names to the locale's
 * encoding. End it on the same thread:
 *
 *   g_autoptr (TactusUtf8Locale) locale = tactus_utf8_locale_begin ();
 */
typedef struct TactusUtf8Locale TactusUtf8Locale;

TactusUtf8Locale *tactus_utf8_locale_begin (void);
void tactus_utf8_locale_end (TactusUtf8Locale *locale);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusUtf8Locale, tactus_utf8_locale_end)
