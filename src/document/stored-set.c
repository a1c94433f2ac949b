/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/stored-set.h"

#include <glib/gi18n.h>

#include "audio/decode.h"
#include "document/file-io.h"
#include "document/paths.h"
#include "formats/format-table.h"

#define HEAD_BYTES 65536
/* A folder with more chart files than this is a collection, and is not searched for siblings. */
#define MAX_SIBLINGS 200

void
tactus_stored_set_free (TactusStoredSet *stored)
{
  g_free (stored->path);
  g_free (stored->folder);
  g_free (stored->digest);
  g_clear_pointer (&stored->own_set, tactus_chart_set_free);
  g_clear_pointer (&stored->archive, tactus_song_archive_free);
  tactus_file_list_free (stored->files);
  g_free (stored);
}

TactusFileList *
tactus_folder_list_names (const char *folder)
{
  g_autoptr (GPtrArray) paths = tactus_path_list (folder, "");
  TactusFileList *names = tactus_file_list_new ();

  for (guint i = 0; i < paths->len; i++)
    tactus_file_list_put (names, tactus_path_get_inside (folder, paths->pdata[i]), NULL);
  return names;
}

gboolean
tactus_format_has_sibling_files (const TactusFormat *format)
{
  return format != NULL && format->holds_one_chart && format->game_files != NULL;
}

static char *
find_sibling (const char *name, gpointer folder)
{
  return tactus_path_find (folder, name);
}

static char *
dup_sibling_path (const char *name, const char *folder)
{
  g_autofree char *found = tactus_path_find (folder, name);

  return tactus_path_resolve (folder, found);
}

static GBytes *
read_sibling (const char *name, gpointer folder)
{
  g_autofree char *path = dup_sibling_path (name, folder);

  return path != NULL ? tactus_file_read (path, TACTUS_MAX_FILE_BYTES, NULL) : NULL;
}

static int
get_sibling_rate (const char *name, gpointer folder)
{
  g_autofree char *path = dup_sibling_path (name, folder);
  g_autoptr (TactusAudioInfo) info = path != NULL ? tactus_audio_probe (path, NULL) : NULL;

  return info != NULL ? info->rate : 0;
}

static gboolean
read_set (TactusStoredSet *stored, const TactusFormat *format, const TactusFileList *candidates,
          TactusReadOptions options, GPtrArray *losses, GError **error)
{
  options.siblings =
      (TactusSiblings){ find_sibling, read_sibling, get_sibling_rate, stored->folder };
  stored->set = stored->own_set =
      tactus_chart_set_read (format, candidates, format == NULL, &options, losses, error);
  return stored->set != NULL;
}

/* Adds each file of the folder that is of this format, unless `candidates` has it. */
static gboolean
add_candidates (TactusFileList *candidates, const char *folder, const TactusFormat *format,
                guint max_files, GError **error)
{
  g_autoptr (TactusFileList) names = tactus_folder_list_names (folder);
  gsize n_bytes = 0;

  for (guint i = 0; i < tactus_file_list_get_length (names); i++)
    {
      const char *name = tactus_file_list_get (names, i)->name;
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!tactus_chart_set_is_name_of (format, name)
          || tactus_file_list_find (candidates, name) != NULL
          || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;

      g_autoptr (GBytes) content = tactus_file_read (path, TACTUS_MAX_FILE_BYTES, error);

      if (content == NULL)
        return FALSE;
      n_bytes += g_bytes_get_size (content);
      if (n_bytes > TACTUS_MAX_FILE_BYTES || tactus_file_list_get_length (candidates) >= max_files)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                       /* Translators: the placeholder is a count. */
                       _ ("The folder’s charts are past the limit of 64 MB or %u files"),
                       max_files);
          return FALSE;
        }
      tactus_file_list_put (candidates, name, content);
    }
  return TRUE;
}

static gboolean
read_archive (TactusStoredSet *stored, GBytes *bytes, const char *name,
              const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  stored->archive = tactus_song_archive_read (bytes, TRUE, options, losses, error);
  if (stored->archive == NULL)
    {
      g_autofree char *display_name = g_filename_display_name (name);

      g_prefix_error (error, "%s: ", display_name);
      return FALSE;
    }
  stored->set = stored->archive->set;
  stored->is_whole_folder = TRUE;
  return TRUE;
}

static TactusFileList *
list_with_siblings (const char *folder, const TactusFormat *format, const char *name, GBytes *bytes,
                    GPtrArray *losses)
{
  g_autoptr (TactusFileList) candidates = tactus_file_list_new ();
  g_autoptr (GError) cause = NULL;

  tactus_file_list_put (candidates, name, bytes);
  if (add_candidates (candidates, folder, format, MAX_SIBLINGS, &cause))
    return g_steal_pointer (&candidates);
  /* Translators: the placeholder is the cause. */
  tactus_losses_add_remark (losses, _ ("No other difficulties were opened: %s"), cause->message);
  return NULL;
}

/* `path` is as the user gave it, so that messages use the user's name for the file. */
static gboolean
read_file (TactusStoredSet *stored, const char *path, gboolean with_siblings,
           const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  g_autoptr (GBytes) head = tactus_file_read_head (path, HEAD_BYTES, error);
  const TactusFormat *format = head != NULL ? tactus_format_recognize (head, NULL) : NULL;
  gboolean is_archive = format != NULL && format->is_archive;
  g_autoptr (GBytes) bytes =
      head != NULL ? tactus_file_read (
                         path, is_archive ? TACTUS_MAX_ARCHIVE_BYTES : TACTUS_MAX_FILE_BYTES, error)
                   : NULL;

  stored->path = tactus_path_follow (path);
  stored->folder = g_path_get_dirname (stored->path);

  g_autofree char *name = g_path_get_basename (stored->path);
  g_autoptr (TactusFileList) candidates = NULL;

  if (bytes == NULL)
    return FALSE;
  if (is_archive)
    return read_archive (stored, bytes, name, options, losses, error);
  format = with_siblings ? tactus_chart_set_find_format_of (name, bytes) : NULL;
  if (tactus_format_has_sibling_files (format))
    candidates = list_with_siblings (stored->folder, format, name, bytes, losses);
  if (candidates == NULL)
    tactus_file_list_put (candidates = tactus_file_list_new (), name, bytes);
  if (!read_set (stored, NULL, candidates, *options, losses, error))
    return FALSE;
  if (stored->set->format == tactus_format_get_native ())
    stored->digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  return TRUE;
}

static gboolean
read_folder (TactusStoredSet *stored, const char *path, const TactusReadOptions *options,
             GPtrArray *losses, GError **error)
{
  g_autofree char *folder = tactus_path_follow (path);
  g_autoptr (TactusFileList) names = tactus_folder_list_names (folder);
  g_autoptr (TactusFileList) candidates = tactus_file_list_new ();
  const char *first;
  const TactusFormat *format = tactus_chart_set_find_format (names, &first);

  stored->is_whole_folder = TRUE;
  if (format == NULL)
    {
      g_autofree char *name = g_filename_display_name (path);

      /* Translators: the placeholder is a folder's name. */
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, _ ("The folder “%s” holds no chart"),
                   name);
      return FALSE;
    }

  g_autofree char *first_path = g_build_filename (path, first, NULL);

  /* A name that ends in ".json" does not tell whether the file has siblings. Its content will. */
  if (!tactus_format_has_sibling_files (format)
      || !g_file_test (first_path, G_FILE_TEST_IS_REGULAR))
    return read_file (stored, first_path, format == tactus_format_get_native (), options, losses,
                      error);
  stored->path = g_strdup (folder);
  stored->folder = g_strdup (folder);

  g_autoptr (GBytes) bytes = tactus_file_read (first_path, TACTUS_MAX_FILE_BYTES, error);

  tactus_file_list_put (candidates, first, bytes);
  return bytes != NULL && add_candidates (candidates, folder, format, TACTUS_MAX_SET_FILES, error)
         && read_set (stored, format, candidates, *options, losses, error);
}

static void
add_companion (TactusStoredSet *stored, const char *wanted)
{
  TactusSiblings siblings =
      stored->archive != NULL
          ? tactus_chart_set_make_siblings (stored->archive->files)
          : (TactusSiblings){ find_sibling, read_sibling, NULL, stored->folder };
  g_autofree char *name = siblings.find (wanted, siblings.user_data);
  g_autoptr (GBytes) content = siblings.read (wanted, siblings.user_data);

  if (name != NULL && content != NULL)
    tactus_file_list_put (stored->files, name, content);
}

TactusStoredSet *
tactus_stored_set_read (const char *path, gboolean with_siblings, const TactusReadOptions *options,
                        GPtrArray *losses, GError **error)
{
  g_autoptr (TactusStoredSet) stored = g_new0 (TactusStoredSet, 1);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  stored->files = tactus_file_list_new ();
  if (!(is_folder ? read_folder (stored, path, options, losses, error)
                  : read_file (stored, path, with_siblings, options, losses, error)))
    return NULL;

  const TactusFormat *format = stored->set->format;

  tactus_file_list_put_all (stored->files, stored->set->files);
  if (format->game_files == NULL)
    return g_steal_pointer (&stored);

  g_autofree char *companion_name = tactus_game_files_dup_companion_name (
      format->game_files, tactus_file_list_get (stored->files, 0)->name);

  if (companion_name != NULL)
    add_companion (stored, companion_name);
  /* A game reads only files with its own extension, so no other file is saved in its format. */
  if ((stored->is_whole_folder || with_siblings || !format->holds_one_chart)
      && tactus_chart_set_is_name_of (format, tactus_file_list_get (stored->files, 0)->name))
    stored->digest = tactus_file_list_compute_digest (stored->files);
  return g_steal_pointer (&stored);
}
