/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preferences/translation-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "document/file-io.h"
#include "document/locations.h"

#define LANGUAGE_PATTERN "[a-z]{2,3}(_[A-Za-z]+)?(@[a-z]+)?"
#define MAX_COMPLAINT_BYTES 600

#define COMMAND(...) ((const char *[]){ __VA_ARGS__, NULL })

gboolean
tactus_translation_is_language_code (const char *text)
{
  return g_regex_match_simple ("^" LANGUAGE_PATTERN "\\z", text, 0, 0);
}

char *
tactus_translation_dup_path (const char *folder, const char *language)
{
  return g_build_filename (folder, language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
}

/* Runs one of gettext's programs and returns its output, or fails with what it complained of.
 * `folder` is where it runs, and `input` is what it reads. Either may be NULL. */
static GBytes *
run_gettext (const char *const *command, const char *folder, GBytes *input, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                 | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GBytes) complaints = NULL;

  if (folder != NULL)
    g_subprocess_launcher_set_cwd (launcher, folder);

  g_autoptr (GSubprocess) process = g_subprocess_launcher_spawnv (launcher, command, &cause);

  if (g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 /* Translators: %s is a program, such as msgfmt. */
                 _ ("“%s” is missing. Install the gettext package."), command[0]);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  if (process == NULL
      || !g_subprocess_communicate (process, input != NULL ? input : nothing, NULL, &output,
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
                         (gssize)MIN (g_bytes_get_size (complaints), MAX_COMPLAINT_BYTES));

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, g_strchomp (text));
  return NULL;
}

GBytes *
tactus_translation_create (const char *language, GError **error)
{
  g_autofree char *template = tactus_location_dup_path (TACTUS_LOCATION_TEMPLATE);
  g_autofree char *folder = tactus_location_dup_path (TACTUS_LOCATION_LOCALE);
  g_autofree char *installed = tactus_translation_dup_path (folder, language);

  if (!tactus_file_exists (installed))
    return run_gettext (
        COMMAND ("msginit", "--no-translator", "-l", language, "-i", template, "-o", "-"), NULL,
        NULL, error);

  g_autoptr (GBytes) translations =
      run_gettext (COMMAND ("msgunfmt", installed), NULL, NULL, error);

  return translations != NULL
             ? run_gettext (COMMAND ("msgmerge", "--quiet", "--no-fuzzy-matching", "-", template),
                            NULL, translations, error)
             : NULL;
}

/* A .mo file does not say which messages are printf() formats. This marks them again in its source,
 * so that msgfmt checks them. */
static GBytes *
mark_formats (GBytes *source)
{
  g_autoptr (GRegex) formats = g_regex_new (
      "^(?=(msgctxt .*\\n(\".*\\n)*)?msgid (\"\"\\n(\".*\\n)*?)?.*%[0-9.$+]*l?[sdugf])(?<=\\n\\n)",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  char *text =
      g_regex_replace_literal (formats, g_bytes_get_data (source, NULL),
                               (gssize)g_bytes_get_size (source), 0, "#, c-format\n", 0, NULL);

  return text != NULL ? g_bytes_new_take (text, strlen (text)) : g_bytes_ref (source);
}

/* Placeholders are checked, because a wrong one would crash the program. gettext runs in the file's
 * folder, so that its complaints start with a short name and the line. */
static GBytes *
compile_checked (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  if (!g_str_has_suffix (name, ".mo"))
    return run_gettext (COMMAND ("msgfmt", "--check-format", "--use-fuzzy", "-o", "-", "--", name),
                        folder, NULL, error);

  g_autoptr (GBytes) source = run_gettext (COMMAND ("msgunfmt", "--", name), folder, NULL, error);
  g_autoptr (GBytes) marked = source != NULL ? mark_formats (source) : NULL;

  return marked != NULL ? run_gettext (COMMAND ("msgfmt", "--check-format", "-o", "-", "-"), NULL,
                                       marked, error)
                        : NULL;
}

/* The real language brings GTK's own strings and the direction of the text with it. */
static char *
read_language (GBytes *catalogue)
{
  g_autoptr (GRegex) header =
      g_regex_new ("\\bLanguage: (" LANGUAGE_PATTERN ")\\n", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match_full (header, g_bytes_get_data (catalogue, NULL),
                             (gssize)g_bytes_get_size (catalogue), 0, 0, &match, NULL)
             ? g_match_info_fetch (match, 1)
             : g_strdup ("xx");
}

char *
tactus_translation_compile (const char *path, char **folder, GError **error)
{
  g_autoptr (GBytes) catalogue = compile_checked (path, error);
  /* gettext reads a path only once, so each version of the catalogue needs a folder of its own. */
  g_autofree char *new_folder =
      catalogue != NULL ? g_dir_make_tmp ("tactus-translation-XXXXXX", error) : NULL;

  if (new_folder == NULL)
    return NULL;

  g_autofree char *language = read_language (catalogue);
  g_autofree char *target = tactus_translation_dup_path (new_folder, language);
  g_autofree char *target_folder = g_path_get_dirname (target);

  g_mkdir_with_parents (target_folder, 0700);
  if (!tactus_file_write (target, catalogue, error))
    {
      tactus_translation_remove_compiled (new_folder, language);
      return NULL;
    }
  *folder = g_steal_pointer (&new_folder);
  return g_steal_pointer (&language);
}

void
tactus_translation_remove_compiled (const char *folder, const char *language)
{
  g_autofree char *file = tactus_translation_dup_path (folder, language);
  g_autofree char *messages_folder = g_path_get_dirname (file);
  g_autofree char *language_folder = g_path_get_dirname (messages_folder);

  g_unlink (file);
  g_rmdir (messages_folder);
  g_rmdir (language_folder);
  g_rmdir (folder);
}
