/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preferences/translation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <gtk/gtk.h>
#include <locale.h>

#include "document/locations.h"
#include "platform/process.h"
#include "platform/utf8-locale.h"
#include "ui/widgets/settings.h"

#define TRIAL_VARIABLE "TACTUS_TRIAL_LOCALEDIR"
#define MAX_FAULT_CHARS 1500

gboolean
tactus_translation_choose (void)
{
  g_autoptr (GSettings) settings = NULL;
  g_autofree char *language = NULL;
  const char *trial_folder = g_getenv (TRIAL_VARIABLE);

  tactus_location_bind_translations ();
  gtk_disable_setlocale ();
  settings = tactus_settings_new (NULL);
  language = g_settings_get_string (settings, "language");
  if (trial_folder != NULL)
    bindtextdomain (GETTEXT_PACKAGE, trial_folder);
  else if (*language != '\0')
    g_setenv ("LANGUAGE", language, TRUE);
  else
    return FALSE;

  /* gettext ignores LANGUAGE in the plain C locale. Setting the locale also empties its cache. */
  tactus_utf8_locale_replace_plain (LC_MESSAGES);
  textdomain (GETTEXT_PACKAGE);
  return trial_folder != NULL;
}

static char *
dup_catalogue_path (const char *folder, const char *language)
{
  return g_build_filename (folder, language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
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
      g_autofree char *path = dup_catalogue_path (folder, code);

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
    { "de", "Deutsch" }, { "en", "English" }, { "ja", "日本語" }, { "ko", "한국어" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i][0], code))
      return names[i][1];
  return code;
}

/* Gives the standard output of one of gettext's programs, or fails with what it complained of. */
static GBytes *
run_gettext (const char *const *arguments, GBytes *input, GError **error)
{
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (arguments,
                         G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                             | G_SUBPROCESS_FLAGS_STDERR_PIPE,
                         NULL);
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GBytes) complaints = NULL;

  if (process == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   /* Translators: %s is a program, such as msgfmt. */
                   _ ("“%s” is missing. Install the gettext package."), arguments[0]);
      return NULL;
    }
  if (!g_subprocess_communicate (process, input != NULL ? input : nothing, NULL, &output,
                                 &complaints, error))
    return NULL;
  if (g_subprocess_get_successful (process) && g_bytes_get_size (output) > 0)
    return g_steal_pointer (&output);

  if (g_bytes_get_size (complaints) == 0 || g_subprocess_get_successful (process))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The file has no translated messages."));
      return NULL;
    }

  g_autofree char *text =
      g_utf8_make_valid (g_bytes_get_data (complaints, NULL),
                         (gssize)MIN (g_bytes_get_size (complaints), MAX_FAULT_CHARS));

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, g_strchomp (text));
  return NULL;
}

/* Formats are checked, in a .mo file too, because a wrong one would crash the program. */
static GBytes *
compile_checked (const char *path, GError **error)
{
  if (!g_str_has_suffix (path, ".mo"))
    return run_gettext (
        (const char *[]){ "msgfmt", "--check-format", "--use-fuzzy", "-o", "-", "--", path, NULL },
        NULL, error);

  g_autoptr (GBytes) source =
      run_gettext ((const char *[]){ "msgunfmt", "--", path, NULL }, NULL, error);

  if (source == NULL)
    return NULL;

  /* A .mo file has lost its c-format flags, so each message with a conversion gets one back. */
  g_autoptr (GRegex) formats = g_regex_new (
      "^(?=(msgctxt .*\\n(\".*\\n)*)?msgid (\"\"\\n(\".*\\n)*?)?.*%[0-9.$]*[sdugf])(?<=\\n\\n)",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  char *text =
      g_regex_replace_literal (formats, g_bytes_get_data (source, NULL),
                               (gssize)g_bytes_get_size (source), 0, "#, c-format\n", 0, error);
  g_autoptr (GBytes) flagged = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  return flagged != NULL
             ? run_gettext ((const char *[]){ "msgfmt", "--check-format", "-o", "-", "-", NULL },
                            flagged, error)
             : NULL;
}

char *
tactus_translation_compile (const char *path, char **folder, GError **error)
{
  g_autoptr (GBytes) catalogue = compile_checked (path, error);
  g_autoptr (GRegex) header =
      g_regex_new ("\\bLanguage: ([a-z]{2,3}(_[A-Za-z]+)?(@[a-z]+)?)\\n", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (catalogue == NULL)
    return NULL;

  gsize size;
  const char *bytes = g_bytes_get_data (catalogue, &size);
  /* Its real language brings GTK's own strings and the text direction with it. */
  g_autofree char *language = g_regex_match_full (header, bytes, (gssize)size, 0, 0, &match, NULL)
                                  ? g_match_info_fetch (match, 1)
                                  : g_strdup ("xx");
  g_autofree char *trial_folder =
      g_build_filename (g_get_user_cache_dir (), "tactus", "translation", NULL);
  g_autofree char *target = dup_catalogue_path (trial_folder, language);
  g_autofree char *target_folder = g_path_get_dirname (target);

  g_mkdir_with_parents (target_folder, 0700);
  if (!g_file_set_contents (target, bytes, (gssize)size, error))
    return NULL;
  *folder = g_steal_pointer (&trial_folder);
  return g_steal_pointer (&language);
}

gboolean
tactus_translation_try (const char *path, GError **error)
{
  g_autofree char *folder = NULL;
  g_autofree char *language = tactus_translation_compile (path, &folder, error);
  g_autofree char *program = language != NULL ? tactus_process_dup_program_path (error) : NULL;
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);

  if (program == NULL)
    return FALSE;
  g_subprocess_launcher_setenv (launcher, TRIAL_VARIABLE, folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "LANGUAGE", language, TRUE);

  g_autoptr (GSubprocess) process = g_subprocess_launcher_spawn (launcher, error, program, NULL);

  return process != NULL;
}
