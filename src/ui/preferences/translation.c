/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preferences/translation.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "document/locations.h"
#include "platform/utf8-locale.h"
#include "ui/preferences/translation-file.h"
#include "ui/widgets/settings.h"

/* What to go back to after a switch. The language is NULL while there has been none. */
static struct
{
  char *language;
  GtkTextDirection direction;
} before_switch;

void
tactus_translation_choose (void)
{
  /* Once threads are running, glibc can safely change a variable of the environment, but not add
   * one. An empty LANGUAGE means the same as none. */
  g_setenv ("LANGUAGE", "", FALSE);
  tactus_location_bind_translations ();
  gtk_disable_setlocale ();

  g_autoptr (GSettings) settings = tactus_settings_new (NULL);
  g_autofree char *language = g_settings_get_string (settings, "language");

  if (*language == '\0')
    return;
  g_setenv ("LANGUAGE", language, TRUE);
  tactus_utf8_locale_allow_translation ();
  /* This makes gettext forget the strings that it has already looked up. */
  textdomain (GETTEXT_PACKAGE);
}

static GtkTextDirection
get_direction (const char *language)
{
  const PangoScript *scripts =
      pango_language_get_scripts (pango_language_from_string (language), NULL);
  PangoScript script = scripts != NULL ? scripts[0] : PANGO_SCRIPT_LATIN;

  return script == PANGO_SCRIPT_ARABIC || script == PANGO_SCRIPT_HEBREW ? GTK_TEXT_DIR_RTL
                                                                        : GTK_TEXT_DIR_LTR;
}

static void
use_catalogue (const char *language, const char *folder, GtkTextDirection direction)
{
  g_setenv ("LANGUAGE", language, TRUE);
  bindtextdomain (GETTEXT_PACKAGE, folder);
  gtk_widget_set_default_direction (direction);
}

void
tactus_translation_switch (const char *language, const char *folder)
{
  if (before_switch.language == NULL)
    {
      const char *current = g_getenv ("LANGUAGE");

      before_switch.language = g_strdup (current != NULL ? current : "");
      before_switch.direction = gtk_widget_get_default_direction ();
    }
  tactus_utf8_locale_allow_translation ();
  use_catalogue (language, folder, get_direction (language));

  /* The first look-up loads the whole catalogue, and gettext never unloads one. */
  g_debug ("Loaded a catalogue: %s", dgettext (GETTEXT_PACKAGE, ""));
}

void
tactus_translation_switch_back (void)
{
  g_autofree char *language = g_steal_pointer (&before_switch.language);
  g_autofree char *folder = tactus_location_dup_path (TACTUS_LOCATION_LOCALE);

  if (language != NULL)
    use_catalogue (language, folder, before_switch.direction);
}

static int
compare_codes (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

GStrv
tactus_translation_list_languages (void)
{
  g_autofree char *folder = tactus_location_dup_path (TACTUS_LOCATION_LOCALE);
  g_autoptr (GDir) languages = g_dir_open (folder, 0, NULL);
  GPtrArray *codes = g_ptr_array_new_null_terminated (4, NULL, TRUE);

  g_ptr_array_add (codes, g_strdup ("en"));
  for (const char *code; languages != NULL && (code = g_dir_read_name (languages)) != NULL;)
    {
      g_autofree char *path = tactus_translation_dup_path (folder, code);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (codes, g_strdup (code));
    }
  g_ptr_array_sort (codes, compare_codes);
  return (GStrv)g_ptr_array_free (codes, FALSE);
}

const char *
tactus_translation_get_language_name (const char *code)
{
  static const char *const names[][2] = {
    { "de", "Deutsch" }, { "en", "English" },     { "ja", "日本語" },
    { "ko", "한국어" },  { "zh_CN", "简体中文" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i][0], code))
      return names[i][1];
  return code;
}
