/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/export/export.h"

#include "document/export/conventions.h"
#include "document/export/package.h"
#include "document/file-io.h"
#include "document/paths.h"
#include "document/song-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_NAMED_FILES 5

struct TactusExport
{
  TactusExportOptions options;
  char *path;
  TactusSong *song; /* With paths relative to `folder`. */
  char *folder;
  GPtrArray *losses;
  GPtrArray *paths, *contents; /* What goes on disk. */
};

gboolean
tactus_export_has_media (const TactusExportOptions *options)
{
  return options->format->is_archive || options->package != TACTUS_EXPORT_FILE;
}

static TactusExportPackage
get_package (const TactusExportOptions *options)
{
  return options->format->is_archive ? TACTUS_EXPORT_FILE : options->package;
}

char *
tactus_export_suggest_name (const TactusSong *song, const TactusExportOptions *options)
{
  const TactusConventions *game = tactus_conventions_find (options->format);
  const TactusChart *chart = options->chart_id != 0 && song->charts->len > 1
                                 ? tactus_song_find_chart (song, options->chart_id, NULL)
                                 : NULL;
  g_autofree char *text = chart != NULL ? g_strdup_printf ("%s [%s]", song->title, chart->name)
                                        : g_strdup (song->title);
  g_autofree char *stem = tactus_conventions_make_name (text);
  const char *const extensions[] = { [TACTUS_EXPORT_FILE] = options->format->extension,
                                     [TACTUS_EXPORT_FOLDER] = "",
                                     [TACTUS_EXPORT_ARCHIVE] = game->archive_extension };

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
  g_ptr_array_unref (export->paths);
  g_ptr_array_unref (export->contents);
  g_free (export);
}

static gboolean
fill (TactusExport *export, GCancellable *cancellable, GError **error)
{
  g_autoptr (TactusPackage) package = tactus_package_new (
      export->song, export->folder, &export->options, FALSE, cancellable, error);

  if (package == NULL)
    return FALSE;
  if (export->losses == NULL)
    export->losses = g_ptr_array_ref (package->losses);
  g_ptr_array_set_size (export->paths, 0);
  g_ptr_array_set_size (export->contents, 0);
  if (get_package (&export->options) == TACTUS_EXPORT_FOLDER)
    {
      for (guint i = 0; i < package->names->len; i++)
        {
          g_ptr_array_add (export->paths,
                           g_build_filename (export->path, package->names->pdata[i], NULL));
          g_ptr_array_add (export->contents, g_bytes_ref (package->contents->pdata[i]));
        }
      return TRUE;
    }

  GBytes *content = get_package (&export->options) == TACTUS_EXPORT_FILE
                        ? g_bytes_ref (package->contents->pdata[package->contents->len - 1])
                        : tactus_package_zip (package, export->song, export->options.format, error);

  if (content == NULL)
    return FALSE;
  g_ptr_array_add (export->paths, g_strdup (export->path));
  g_ptr_array_add (export->contents, content);
  return TRUE;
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
  export->paths = g_ptr_array_new_with_free_func (g_free);
  export->contents = g_ptr_array_new_with_free_func ((GDestroyNotify)g_bytes_unref);
  return fill (export, cancellable, error) ? g_steal_pointer (&export) : NULL;
}

GPtrArray *
tactus_export_get_losses (const TactusExport *export)
{
  return export->losses;
}

static gboolean
exists (const char *path)
{
  GStatBuf status;

  return g_lstat (path, &status) == 0;
}

static gboolean
is_written (const TactusExport *export, guint index)
{
  GBytes *content = export->contents->pdata[index];
  g_autoptr (GBytes) there =
      tactus_file_read (export->paths->pdata[index], g_bytes_get_size (content), NULL);

  return there != NULL && g_bytes_equal (there, content);
}

static gboolean
is_source (const TactusExport *export, const char *path)
{
  g_autoptr (GPtrArray) members = tactus_song_list_path_members (export->song);
  g_autofree char *target = tactus_path_follow (path);

  for (guint i = 0; i < members->len; i++)
    {
      g_autofree char *source = tactus_path_resolve (export->folder, *(char **)members->pdata[i]);
      g_autofree char *followed = source != NULL ? tactus_path_follow (source) : NULL;

      if (g_strcmp0 (followed, target) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
check_way (const TactusExport *export, gboolean replaces, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_in_way = 0;

  for (guint i = 0; i < export->paths->len; i++)
    {
      const char *path = export->paths->pdata[i];
      g_autofree char *name = g_filename_display_basename (path);

      if (!exists (path) || is_written (export, i))
        continue;
      if (is_source (export, path))
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                       _ ("This would replace “%s”, which the song itself uses"), name);
          return FALSE;
        }
      if (++n_in_way <= MAX_NAMED_FILES)
        g_string_append_printf (names, "%s%s", n_in_way > 1 ? ", " : "", name);
    }
  if (replaces || n_in_way == 0)
    return TRUE;
  g_string_append (names, n_in_way > MAX_NAMED_FILES ? "…" : "");
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_EXISTS,
      ngettext ("%u file is already there: %s", "%u files are already there: %s", n_in_way),
      n_in_way, names->str);
  return FALSE;
}

/* Audio out of an archive has to lie beside a chart that names it. */
static gboolean
bring_attachments (TactusExport *export, GError **error)
{
  g_autoptr (TactusSong) moved =
      tactus_song_relocate (export->song, export->folder, export->folder, error);

  if (moved == NULL || tactus_song_fields_equal (moved, export->song))
    return moved != NULL;
  tactus_song_unref (export->song);
  export->song = g_steal_pointer (&moved);
  return fill (export, NULL, error);
}

/* New files go first, so that after a failure among them they can be taken back with no old file
 * changed. */
static gboolean
write_folder (const TactusExport *export, GError **error)
{
  g_autoptr (GPtrArray) made = g_ptr_array_new ();
  gboolean is_done = TRUE;

  if (!g_file_test (export->path, G_FILE_TEST_IS_DIR))
    {
      if (g_mkdir (export->path, 0777) != 0)
        return tactus_file_set_write_error (error, export->path, errno);
      g_ptr_array_add (made, export->path);
    }
  for (int writes_old = FALSE; writes_old <= TRUE; writes_old++)
    for (guint i = 0; is_done && i < export->paths->len; i++)
      if (exists (export->paths->pdata[i]) == writes_old && !is_written (export, i))
        {
          is_done = tactus_file_write (export->paths->pdata[i], export->contents->pdata[i], error);
          if (is_done && !writes_old)
            g_ptr_array_add (made, export->paths->pdata[i]);
        }
  for (guint i = made->len; !is_done && i > 0; i--)
    g_remove (made->pdata[i - 1]);
  return is_done;
}

gboolean
tactus_export_write (TactusExport *export, gboolean replaces, GError **error)
{
  if (!check_way (export, replaces, error))
    return FALSE;
  if (get_package (&export->options) == TACTUS_EXPORT_FOLDER)
    return write_folder (export, error);
  return (tactus_export_has_media (&export->options) || bring_attachments (export, error))
         && tactus_file_write (export->path, export->contents->pdata[0], error);
}
