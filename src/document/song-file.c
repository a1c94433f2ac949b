/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/song-file.h"

#include "audio/decode.h"
#include "document/attachments.h"
#include "document/file-io.h"
#include "document/paths.h"
#include "formats/table.h"

#define HEAD_BYTES 65536
/* An archive holds audio too, so the limit of a chart applies to each chart inside it. */
#define MAX_ARCHIVE_BYTES ((gsize)512 * 1024 * 1024)

void
tactus_song_file_free (TactusSongFile *file)
{
  g_clear_pointer (&file->song, tactus_song_unref);
  g_ptr_array_unref (file->losses);
  g_free (file->path);
  g_free (file->folder);
  g_free (file->digest);
  g_free (file);
}

static TactusSongFile *
new_file (const char *path)
{
  TactusSongFile *file = g_new0 (TactusSongFile, 1);

  file->path = tactus_path_follow (path);
  file->folder = g_path_get_dirname (file->path);
  file->losses = tactus_losses_new ();
  return file;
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

  return path != NULL ? tactus_file_read (path, MAX_ARCHIVE_BYTES, NULL) : NULL;
}

static int
get_sibling_rate (const char *name, gpointer folder)
{
  g_autofree char *path = dup_sibling_path (name, folder);
  g_autoptr (TactusAudioInfo) info = path != NULL ? tactus_audio_probe (path, NULL) : NULL;

  return info != NULL ? info->rate : 0;
}

static void
find_named_files (TactusSongFile *file)
{
  g_autoptr (GPtrArray) members = tactus_song_list_path_members (file->song);

  for (guint i = 0; i < members->len; i++)
    {
      char **member = members->pdata[i];
      g_autofree char *found = tactus_path_find (file->folder, *member);

      if (found != NULL)
        tactus_song_set_text (member, found);
    }
}

static GBytes *
read_chart_bytes (const char *path, GError **error)
{
  g_autoptr (GBytes) head = tactus_file_read_head (path, HEAD_BYTES, error);

  if (head == NULL)
    return NULL;

  const TactusFormat *format = tactus_format_recognize (head, NULL);

  return tactus_file_read (
      path, format != NULL && format->is_archive ? MAX_ARCHIVE_BYTES : TACTUS_MAX_FILE_BYTES,
      error);
}

static TactusSongFile *
load_chart (const char *path, TactusReadOptions options, const TactusFormat **format,
            GError **error)
{
  g_autoptr (GBytes) bytes = read_chart_bytes (path, error);

  if (bytes == NULL)
    return NULL;

  g_autoptr (TactusSongFile) file = new_file (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GHashTable) attachments =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  g_autoptr (GError) cause = NULL;

  options.file_name = name;
  options.siblings = (TactusSiblings){ find_sibling, read_sibling, get_sibling_rate, file->folder };
  options.attachments = attachments;
  file->song = tactus_format_read (bytes, &options, &file->format, file->losses, error);
  *format = file->format;
  if (file->song == NULL)
    return NULL;
  if (file->format == tactus_format_get_native ())
    file->digest = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  if (!tactus_attachments_unpack (attachments, file->song, &cause))
    tactus_losses_add (file->losses, "%s", cause->message);
  find_named_files (file);
  return g_steal_pointer (&file);
}

TactusSongFile *
tactus_song_file_load (const char *path, const TactusReadOptions *options, GError **error)
{
  const TactusFormat *format;

  return load_chart (path, options != NULL ? *options : (TactusReadOptions){ 0 }, &format, error);
}

static char *
dup_title_from_name (const char *path)
{
  char *title = g_filename_display_basename (path);
  char *dot = strrchr (title, '.');

  if (dot != NULL && dot != title)
    *dot = '\0';
  return title;
}

TactusSongFile *
tactus_song_file_new_for_audio (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *digest = tactus_file_compute_digest (path, cancellable, error);
  g_autoptr (TactusAudioInfo) info = digest != NULL ? tactus_audio_probe (path, error) : NULL;

  if (info == NULL)
    return NULL;

  TactusSongFile *file = new_file (path);
  g_autofree char *name = dup_title_from_name (path);
  g_autofree char *parent = g_path_get_dirname (path);

  /* Where the audio is a link, the chart belongs beside the link. */
  g_free (file->folder);
  file->folder = tactus_path_follow (parent);
  file->song = tactus_song_new ();
  file->song->audio = g_path_get_basename (path);
  file->song->audio_sha256 = g_steal_pointer (&digest);
  tactus_song_set_text (&file->song->title, info->title != NULL ? info->title : name);
  tactus_song_set_text (&file->song->artist, info->artist != NULL ? info->artist : "");
  return file;
}

static gboolean
looks_like_audio (const char *path, GBytes *head)
{
  gsize size;
  const guchar *data = g_bytes_get_data (head, &size);
  g_autofree char *type = g_content_type_guess (path, data, size, NULL);

  return (g_str_has_prefix (type, "audio/") || g_str_has_prefix (type, "video/"))
         && strstr (type, "midi") == NULL && tactus_format_recognize (head, NULL) == NULL;
}

TactusSongFile *
tactus_song_file_open (const char *path, const TactusFormat **format, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GBytes) head = tactus_file_read_head (path, HEAD_BYTES, error);
  g_autoptr (GError) cause = NULL;
  const TactusFormat *unwanted;

  format = format != NULL ? format : &unwanted;
  *format = NULL;
  if (head == NULL)
    return NULL;
  if (looks_like_audio (path, head))
    return tactus_song_file_new_for_audio (path, cancellable, error);

  TactusSongFile *file = load_chart (path, (TactusReadOptions){ 0 }, format, &cause);

  if (file == NULL && *format == NULL && tactus_format_find_for_file_name (path) == NULL)
    file = tactus_song_file_new_for_audio (path, cancellable, NULL);
  if (file == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return file;
}

TactusSong *
tactus_song_relocate (const TactusSong *song, const char *from_folder, const char *to_folder,
                      GError **error)
{
  g_autoptr (TactusSong) copy = tactus_song_rebase (song, from_folder, to_folder);
  g_autoptr (GPtrArray) members = tactus_song_list_path_members (copy);

  if (!tactus_attachments_bring (copy, to_folder, error))
    return NULL;
  /* A chart file is UTF-8. tactus_path_find() takes a name so mended for the one on disk. */
  for (guint i = 0; i < members->len; i++)
    {
      char **member = members->pdata[i];
      g_autofree char *valid = g_utf8_make_valid (*member, -1);

      tactus_song_set_text (member, valid);
    }
  return g_steal_pointer (&copy);
}

GBytes *
tactus_song_encode (const TactusSong *song, const char *folder, const char *path, GError **error)
{
  g_autofree char *to_folder = tactus_path_dup_folder (path);
  g_autoptr (TactusSong) moved = tactus_song_relocate (song, folder, to_folder, error);

  return moved != NULL ? tactus_format_write (tactus_format_get_native (), moved, NULL, NULL, error)
                       : NULL;
}

gboolean
tactus_song_save (const TactusSong *song, const char *folder, const char *path, GError **error)
{
  g_autoptr (GBytes) content = tactus_song_encode (song, folder, path, error);

  return content != NULL && tactus_file_write (path, content, error);
}
