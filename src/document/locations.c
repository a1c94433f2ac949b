/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/locations.h"

#include <libintl.h>
#include <locale.h>
#include <string.h>

#include "platform/process.h"
#include "platform/utf8-locale.h"

static const struct
{
  const char *key; /* In the build folder's uninstalled.ini. */
  const char *under_prefix;
} locations[] = {
  [TACTUS_LOCATION_CHARTS] = { "charts", TACTUS_DATADIR "/tactus/charts" },
  [TACTUS_LOCATION_LOCALE] = { "locale", TACTUS_LOCALEDIR },
  [TACTUS_LOCATION_SCHEMAS] = { "schemas", TACTUS_DATADIR "/glib-2.0/schemas" },
  [TACTUS_LOCATION_SCRIPTS] = { "scripts", TACTUS_DATADIR "/tactus/scripts" },
  [TACTUS_LOCATION_TEMPLATE] = { "template", TACTUS_DATADIR "/tactus/tactus.pot" },
};

char *
tactus_location_dup_path (TactusLocation location)
{
  g_autofree char *program = tactus_process_dup_program_path (NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : ".");
  g_autoptr (GKeyFile) uninstalled = g_key_file_new ();
  const char *prefix = TACTUS_PREFIX;

  /* Programs are built two folders down, and some tests three. */
  g_autofree char *two_up = g_build_filename (folder, "..", "..", NULL);
  g_autofree char *three_up = g_build_filename (two_up, "..", NULL);
  const char *build_folders[] = { two_up, three_up, NULL };

  if (g_key_file_load_from_dirs (uninstalled, "uninstalled.ini", build_folders, NULL,
                                 G_KEY_FILE_NONE, NULL))
    return g_key_file_get_value (uninstalled, "locations", locations[location].key, NULL);
  if (g_str_has_suffix (folder, "/" TACTUS_BINDIR))
    {
      folder[strlen (folder) - strlen (TACTUS_BINDIR)] = '\0';
      prefix = folder;
    }
  return g_canonicalize_filename (locations[location].under_prefix, prefix);
}

void
tactus_location_bind_translations (void)
{
  g_autofree char *folder = tactus_location_dup_path (TACTUS_LOCATION_LOCALE);

  setlocale (LC_ALL, "");
  /* LANGUAGE counts under C.UTF-8 with every C library. LC_ALL=C still asks for English. */
  if (!g_str_equal (setlocale (LC_MESSAGES, NULL), "C"))
    tactus_utf8_locale_allow_translation ();
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
