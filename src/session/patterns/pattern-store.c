/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/patterns/pattern-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "document/file-io.h"
#include "formats/native/native.h"
#include "formats/text/encoding.h"

#define FORMAT_NAME "tactus-pattern"
#define FORMAT_VERSION 1
#define SUFFIX ".json"
/* Listing the folder passes over a hidden file. */
#define DELETED_FILE_NAME ".last-deleted"
#define MAX_FILE_BYTES ((gsize)1024 * 1024)

char *
tactus_pattern_store_dup_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "tactus", "patterns", NULL);
}

static char *
dup_path (const char *file_name)
{
  g_autofree char *folder = tactus_pattern_store_dup_folder ();

  return g_build_filename (folder, file_name, NULL);
}

static TactusPattern *
read_pattern (const TactusJson *root)
{
  static const char *const formats[] = { FORMAT_NAME, NULL };
  TactusJson list = tactus_json_get_array (root, "notes");

  tactus_json_require (root, "format");
  tactus_json_get_choice (root, "format", formats, 0);
  tactus_json_get_integer (root, "version", 1, FORMAT_VERSION, 1);
  tactus_json_require (root, "beats");

  double beats = tactus_json_get_number (root, "beats", tactus_ticks_to_beats (1),
                                         tactus_ticks_to_beats (TACTUS_MAX_TICKS), 1);
  int lanes = (int)tactus_json_get_integer (root, "lanes", 1, TACTUS_MAX_LANES, 1);
  const char *name = tactus_json_get_string (root, "name", "");
  g_autoptr (GArray) array = tactus_native_read_notes (&list);

  if (tactus_json_failed (root))
    return NULL;

  g_autoptr (TactusNoteList) notes = tactus_note_list_new (array);
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);
  g_autofree char *clean_name = tactus_pattern_clean_name (name, root->error);
  TactusPattern *pattern = NULL;

  if (array->len == 0 || summary->start_ticks < 0)
    tactus_json_fail (root, "notes", TACTUS_ERROR_INVALID,
                      _ ("A pattern needs at least one note, and none before beat 0"));
  if (!tactus_json_failed (root))
    {
      pattern = g_new (TactusPattern, 1);
      *pattern = (TactusPattern){ g_steal_pointer (&clean_name), MAX (lanes, summary->right_lane),
                                  tactus_ticks_from_beats (beats), tactus_note_list_ref (notes) };
    }
  return pattern;
}

static TactusPattern *
read_file (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = tactus_file_read (path, MAX_FILE_BYTES, error);

  if (bytes == NULL)
    return NULL;

  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = tactus_text_decode (bytes, NULL, &cause);
  g_autoptr (TactusProperties) parsed =
      text != NULL
          ? tactus_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), NULL, &cause)
          : NULL;
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &cause);
  TactusPattern *pattern = read_pattern (&root);
  g_autofree char *shown = g_filename_display_name (path);

  if (pattern == NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", shown);
  return pattern;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *
list_paths (void)
{
  g_autofree char *folder = tactus_pattern_store_dup_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (*name != '.' && g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

static int
compare_patterns (gconstpointer a, gconstpointer b)
{
  /* This puts "Roll 2" before "Roll 10". */
  g_autofree char *first =
      g_utf8_collate_key_for_filename ((*(const TactusPattern *const *)a)->name, -1);
  g_autofree char *second =
      g_utf8_collate_key_for_filename ((*(const TactusPattern *const *)b)->name, -1);

  return strcmp (first, second);
}

GPtrArray *
tactus_pattern_store_list (GString *problems)
{
  g_autoptr (GPtrArray) paths = list_paths ();
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *patterns = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_pattern_free);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TactusPattern) pattern = read_file (paths->pdata[i], &error);

      /* Of two files with one name, the first is the pattern, as it is to find(). */
      if (pattern == NULL)
        g_string_append_printf (problems, "%s%s", problems->len > 0 ? "\n" : "", error->message);
      else if (!g_hash_table_contains (names, pattern->name))
        {
          g_hash_table_add (names, pattern->name);
          g_ptr_array_add (patterns, g_steal_pointer (&pattern));
        }
    }
  g_ptr_array_sort (patterns, compare_patterns);
  return patterns;
}

/* `path`, which may be NULL, gets the path of the pattern's file. */
static TactusPattern *
find (const char *name, char **path, GError **error)
{
  g_autoptr (GPtrArray) paths = list_paths ();
  /* Translators: %s is a name that the user gave. */
  g_autofree char *missing = g_strdup_printf (_ ("There is no saved pattern “%s”"), name);
  g_autoptr (GString) message = g_string_new (missing);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) problem = NULL;
      g_autoptr (TactusPattern) pattern = read_file (paths->pdata[i], &problem);

      /* A file that cannot be read may be the one that is asked for. */
      if (pattern == NULL)
        g_string_append_printf (message, "\n%s", problem->message);
      if (pattern == NULL || !g_str_equal (pattern->name, name))
        continue;
      if (path != NULL)
        *path = g_strdup (paths->pdata[i]);
      return g_steal_pointer (&pattern);
    }
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, message->str);
  return NULL;
}

TactusPattern *
tactus_pattern_store_load (const char *name, GError **error)
{
  return find (name, NULL, error);
}

/* A path that is free. It has the plain letters of the name, to help someone who wants to pass the
 * file on. */
static char *
dup_new_path (const char *name)
{
  g_autofree char *ascii = g_str_to_ascii (name, "C");
  g_autofree char *stem = g_strcanon (g_ascii_strdown (ascii, -1), G_CSET_a_2_z G_CSET_DIGITS, '-');

  for (int number = 1;; number++)
    {
      g_autofree char *file_name = g_strdup_printf ("pattern-%.40s-%d" SUFFIX, stem, number);
      g_autofree char *path = dup_path (file_name);

      if (!tactus_file_exists (path))
        return g_steal_pointer (&path);
    }
}

static GBytes *
write_pattern (const TactusPattern *pattern)
{
  g_auto (TactusJsonWriter) writer = { 0 };
  g_autoptr (GArray) notes = tactus_note_list_dup_array (pattern->notes);

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (&writer, "format", FORMAT_NAME);
  tactus_json_write_integer (&writer, "version", FORMAT_VERSION);
  tactus_json_write_string (&writer, "name", pattern->name);
  tactus_json_write_integer (&writer, "lanes", pattern->lanes);
  tactus_json_write_beats (&writer, "beats", pattern->length_ticks);
  tactus_native_write_notes (&writer, "notes", notes, NULL);
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish_bytes (&writer);
}

gboolean
tactus_pattern_store_save (const TactusPattern *pattern, gboolean replaces, GError **error)
{
  g_autofree char *folder = tactus_pattern_store_dup_folder ();
  g_autofree char *path = NULL;
  g_autoptr (TactusPattern) old = find (pattern->name, &path, NULL);
  g_autoptr (GBytes) content = write_pattern (pattern);

  if (old != NULL && !replaces)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                   /* Translators: %s is a name that the user gave. */
                   _ ("There is already a pattern “%s”"), pattern->name);
      return FALSE;
    }
  if (g_bytes_get_size (content) > MAX_FILE_BYTES)
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                           _ ("The pattern is past the limit of 1 MB. Select fewer notes."));
      return FALSE;
    }
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return tactus_file_set_write_error (error, folder, errno);
  if (old == NULL)
    path = dup_new_path (pattern->name);
  return tactus_file_write (path, content, error);
}

gboolean
tactus_pattern_store_delete (const char *name, GError **error)
{
  g_autofree char *path = NULL, *deleted = dup_path (DELETED_FILE_NAME);
  g_autoptr (TactusPattern) pattern = find (name, &path, error);

  return pattern != NULL
         && (g_rename (path, deleted) == 0 || tactus_file_set_write_error (error, path, errno));
}

TactusPattern *
tactus_pattern_store_restore (GError **error)
{
  g_autofree char *deleted = dup_path (DELETED_FILE_NAME);

  if (!tactus_file_exists (deleted))
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                           _ ("There is no deleted pattern to restore"));
      return NULL;
    }

  g_autoptr (TactusPattern) pattern = read_file (deleted, error);

  if (pattern == NULL || !tactus_pattern_store_save (pattern, FALSE, error))
    return NULL;
  g_remove (deleted);
  return g_steal_pointer (&pattern);
}
