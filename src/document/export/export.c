/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/export/export.h"

#include "document/export/package.h"
#include "document/file-io.h"
#include "document/paths.h"
#include "document/unpacked.h"
#include "formats/format-table.h"
#include "formats/set/file-name.h"
#include "formats/set/song-archive.h"

#include <glib/gi18n.h>

#include "model/wording.h"

#define MAX_NAMED_FILES 5

struct TactusExport
{
  TactusExportOptions options;
  char *path;
  TactusSong *song; /* With paths relative to `folder`. */
  char *folder;
  GPtrArray *losses;
  /* What goes on disk: the files of a folder, or one file whose name is empty and perhaps its
   * companion. */
  TactusFileList *files;
};

static TactusExportPackage
get_package (const TactusExportOptions *options)
{
  if (tactus_export_is_web_page (options) && options->package == TACTUS_EXPORT_FILE)
    return TACTUS_EXPORT_FOLDER;
  return options->format->is_archive ? TACTUS_EXPORT_ARCHIVE : options->package;
}

/* The game's own kind of archive, or NULL if it takes a plain zip of a folder. */
static const TactusFormat *
find_archive_format (const TactusExportOptions *options)
{
  return tactus_song_archive_find_format (tactus_export_get_chart_format (options));
}

char *
tactus_export_suggest_name (const TactusSong *song, const TactusExportOptions *options)
{
  const TactusFormat *archive = find_archive_format (options);
  const TactusChart *chart = options->chart_id != 0 && song->charts->len > 1
                                 ? tactus_song_find_chart (song, options->chart_id, NULL)
                                 : NULL;
  const TactusGameFiles *game = options->format->game_files;

  if (get_package (options) == TACTUS_EXPORT_FILE && game != NULL && game->dup_chart_name != NULL
      && song->charts->len > 0)
    return game->dup_chart_name (song, chart != NULL ? chart : tactus_song_get_chart (song, 0));

  g_autofree char *text = chart != NULL ? g_strdup_printf ("%s [%s]", song->title, chart->name)
                                        : g_strdup (song->title);
  g_autofree char *stem = tactus_file_name_from_text (text);
  const char *const extensions[] = { [TACTUS_EXPORT_FILE] = options->format->extension,
                                     [TACTUS_EXPORT_FOLDER] = "",
                                     [TACTUS_EXPORT_ARCHIVE] =
                                         archive != NULL ? archive->extension : ".zip" };

  return g_strconcat (stem, extensions[get_package (options)], NULL);
}

GPtrArray *
tactus_export_list_losses (const TactusSong *song, const char *folder,
                           const TactusExportOptions *options, GError **error)
{
  g_autoptr (TactusPackage) package = tactus_package_new (song, folder, options, TRUE, NULL, error);

  return package != NULL ? g_ptr_array_ref (package->losses) : NULL;
}

void
tactus_export_free (TactusExport *export)
{
  g_free (export->path);
  g_free (export->folder);
  tactus_song_unref (export->song);
  g_clear_pointer (&export->losses, g_ptr_array_unref);
  g_clear_pointer (&export->files, tactus_file_list_free);
  g_free (export);
}

static GBytes *
pack_archive (const TactusExport *export, const TactusFileList *files, GError **error)
{
  g_autofree char *title = tactus_file_name_from_text (export->song->title);
  g_autofree char *root = g_strconcat (title, "/", NULL);

  return tactus_song_archive_write (
      files, find_archive_format (&export->options) != NULL ? "" : root, NULL, error);
}

static gboolean
make_files (TactusExport *export, GCancellable *cancellable, GError **error)
{
  g_autoptr (TactusPackage) package = tactus_package_new (
      export->song, export->folder, &export->options, FALSE, cancellable, error);

  if (package == NULL)
    return FALSE;
  if (export->losses == NULL)
    export->losses = g_ptr_array_ref (package->losses);
  if (get_package (&export->options) == TACTUS_EXPORT_FOLDER)
    {
      tactus_file_list_put_all (export->files, package->files);
      return TRUE;
    }

  g_autoptr (GBytes) content = get_package (&export->options) == TACTUS_EXPORT_FILE
                                   ? g_bytes_ref (tactus_file_list_get (package->files, 0)->content)
                                   : pack_archive (export, package->files, error);

  tactus_file_list_put (export->files, "", content);
  if (get_package (&export->options) == TACTUS_EXPORT_FILE
      && tactus_file_list_get_length (package->files) > 1)
    {
      g_autofree char *name = g_path_get_basename (export->path);
      g_autofree char *companion_name =
          export->options.format->game_files->dup_companion_name (name);

      tactus_file_list_put (export->files, companion_name,
                            tactus_file_list_get (package->files, 1)->content);
    }
  return content != NULL;
}

static char *
dup_file_path (const TactusExport *export, const TactusNamedFile *file)
{
  g_autofree char *parent = g_path_get_dirname (export->path);
  gboolean is_beside =
      get_package (&export->options) != TACTUS_EXPORT_FOLDER && *file->name != '\0';

  return g_build_filename (is_beside ? parent : export->path, file->name, NULL);
}

TactusExport *
tactus_export_prepare (const TactusSong *song, const char *folder, const char *path,
                       const TactusExportOptions *options, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (TactusExport) export = g_new0 (TactusExport, 1);

  export->options = *options;
  export->path = g_strdup (path);
  export->folder =
      tactus_export_has_media (options) ? g_strdup (folder) : tactus_path_dup_folder (path);
  export->song = tactus_song_rebase (song, folder, export->folder);
  export->files = tactus_file_list_new ();
  return make_files (export, cancellable, error) ? g_steal_pointer (&export) : NULL;
}

GPtrArray *
tactus_export_get_losses (const TactusExport *export)
{
  return export->losses;
}

static gboolean
is_used_by_song (const TactusExport *export, const char *path)
{
  g_autoptr (GPtrArray) members = tactus_song_list_path_members (export->song);
  g_autofree char *target = tactus_path_follow (path);

  for (guint i = 0; i < members->len; i++)
    {
      g_autofree char *source = tactus_path_resolve (export->folder, *(char **)members->pdata[i]);
      g_autofree char *followed = tactus_path_follow (source);

      if (g_str_equal (followed, target))
        return TRUE;
    }
  return FALSE;
}

gboolean
tactus_export_replaces_unnamed_file (const TactusExport *export)
{
  if (get_package (&export->options) == TACTUS_EXPORT_FOLDER
      || tactus_file_list_get_length (export->files) < 2)
    return FALSE;

  g_autofree char *companion = dup_file_path (export, tactus_file_list_get (export->files, 1));

  return tactus_file_exists (companion) && !tactus_file_exists (export->path);
}

/* The files that are not on disk yet, or NULL if one of them must not be written. */
static TactusFileList *
list_files_to_write (const TactusExport *export, gboolean replaces, GError **error)
{
  g_autoptr (TactusFileList) files = tactus_file_list_new ();
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_in_way = 0;

  for (guint i = 0; i < tactus_file_list_get_length (export->files); i++)
    {
      const TactusNamedFile *file = tactus_file_list_get (export->files, i);
      g_autofree char *path = dup_file_path (export, file);
      g_autofree char *name = g_filename_display_basename (path);

      if (tactus_file_has_content (path, file->content))
        continue;
      tactus_file_list_put (files, file->name, file->content);
      if (!tactus_file_exists (path))
        continue;
      if (is_used_by_song (export, path))
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                       /* Translators: the placeholder is a file's name. */
                       _ ("This would replace “%s”, which the song itself uses"), name);
          return NULL;
        }
      if (++n_in_way <= MAX_NAMED_FILES)
        tactus_wording_add_to_list (names, "%s", name);
    }
  if (replaces || n_in_way == 0)
    return g_steal_pointer (&files);
  g_string_append (names, n_in_way > MAX_NAMED_FILES ? "…" : "");
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_EXISTS,
      /* Translators: a count, then a list of file names. */
      ngettext ("%u file is already there: %s", "%u files are already there: %s", n_in_way),
      n_in_way, names->str);
  return NULL;
}

/* A chart must not name files in the cache, so those that came out of an archive are copied to it.
 */
static gboolean
copy_unpacked_files (TactusExport *export, GError **error)
{
  g_autoptr (TactusSong) song = tactus_song_copy (export->song);

  if (!tactus_unpacked_copy_out (song, export->folder,
                                 export->options.format == tactus_format_get_native (), error))
    return FALSE;
  if (tactus_song_fields_equal (song, export->song))
    return TRUE;
  tactus_song_unref (export->song);
  export->song = g_steal_pointer (&song);
  return make_files (export, NULL, error);
}

gboolean
tactus_export_write (TactusExport *export, gboolean replaces, GError **error)
{
  g_autoptr (TactusFileList) files = list_files_to_write (export, replaces, error);

  if (files == NULL)
    return FALSE;
  if (get_package (&export->options) == TACTUS_EXPORT_FOLDER)
    return tactus_file_write_all (export->path, files, FALSE, error);
  if (!tactus_export_has_media (&export->options) && !copy_unpacked_files (export, error))
    return FALSE;
  for (guint i = 0; i < tactus_file_list_get_length (export->files); i++)
    {
      const TactusNamedFile *file = tactus_file_list_get (export->files, i);
      g_autofree char *path = dup_file_path (export, file);

      if (!tactus_file_write (path, file->content, error))
        return FALSE;
    }
  return TRUE;
}
