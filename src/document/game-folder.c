/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/game-folder.h"

#include <gio/gio.h>
#include <string.h>

#include "document/file-io.h"
#include "document/folder-tree.h"
#include "document/origin.h"
#include "document/paths.h"
#include "document/song-audio.h"
#include "document/stored-set.h"
#include "formats/format-table.h"
#include "formats/set/file-name.h"
#include "formats/song-folder.h"

static gboolean
is_companion (const TactusSong *song, const char *name)
{
  const char *chart_name = NULL;

  for (guint i = 0; chart_name == NULL && i < song->charts->len; i++)
    chart_name = tactus_chart_set_get_file_name (tactus_song_get_chart (song, i));

  g_autofree char *companion = tactus_game_files_dup_companion_name (
      tactus_origin_get (song).format->game_files, chart_name != NULL ? chart_name : "");

  return companion != NULL && g_ascii_strcasecmp (name, companion) == 0;
}

/* Whether the file was read into the song, so that the export writes it anew or not at all. */
static gboolean
is_chart_of_song (const TactusSong *song, const char *game_folder, const char *name)
{
  const TactusFormat *format = tactus_origin_get (song).format;

  if (is_companion (song, name))
    return TRUE;
  if (!tactus_chart_set_is_name_of (format, name))
    return FALSE;
  for (guint i = 0; i < song->charts->len; i++)
    if (g_strcmp0 (tactus_chart_set_get_file_name (tactus_song_get_chart (song, i)), name) == 0)
      return TRUE;

  /* Any other difficulty that Tactus can read has been deleted, or was not chosen. */
  g_autofree char *path = g_build_filename (game_folder, name, NULL);
  g_autoptr (GBytes) content =
      format->holds_one_chart ? tactus_file_read (path, TACTUS_MAX_FILE_BYTES, NULL) : NULL;
  g_autoptr (TactusSong) other =
      content != NULL ? tactus_format_read_as (format, content, NULL, NULL, NULL) : NULL;

  return other != NULL;
}

static TactusFileList *
list_whole_folder (const TactusSong *song, const char *game_folder, GPtrArray *losses,
                   GError **error)
{
  g_autoptr (TactusFileList) all = tactus_folder_tree_list (game_folder, losses, error);
  TactusFileList *files = all != NULL ? tactus_file_list_new () : NULL;

  for (guint i = 0; all != NULL && i < tactus_file_list_get_length (all); i++)
    if (!is_chart_of_song (song, game_folder, tactus_file_list_get (all, i)->name))
      tactus_file_list_put (files, tactus_file_list_get (all, i)->name, NULL);
  return files;
}

typedef struct
{
  const char *folder;
  TactusFileList *names; /* Of the folder's entries. */
  GHashTable *tried;
  TactusFileList *files;
} Search;

static gboolean
is_media_name (const char *name)
{
  g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL);

  return !tactus_chart_set_is_chart_name (name)
         && (g_str_has_prefix (type, "audio/") || g_str_has_prefix (type, "image/")
             || g_str_has_prefix (type, "video/") || tactus_file_name_has_suffix (name, ".lrc"));
}

static void
add_named_file (const char *name, double volume, gpointer user_data)
{
  Search *search = user_data;

  if (g_hash_table_size (search->tried) >= TACTUS_MAX_SET_FILES
      || !g_hash_table_add (search->tried, g_strdup (name)))
    return;

  g_autofree char *found = tactus_sample_find_file (search->folder, search->names, name);
  g_autofree char *path = tactus_path_resolve (search->folder, found);
  g_autofree char *target = path != NULL ? tactus_path_follow (path) : NULL;

  if (target != NULL && g_str_equal (target, path) && is_media_name (found))
    tactus_file_list_put (search->files, tactus_path_get_inside (search->folder, path), NULL);
}

/* A game's own data names files in many ways, such as a banner, a list of keysounds or a storyboard
 * line. So every part of every text that looks like a file name is tried. */
static void
add_files_in_properties (Search *search, const TactusProperties *properties)
{
  for (guint i = 0; i < tactus_properties_get_length (properties); i++)
    {
      TactusValue value = tactus_properties_get_item (properties, i)->value;

      if (value.type == TACTUS_VALUE_MAP || value.type == TACTUS_VALUE_LIST)
        add_files_in_properties (search, value.items);
      if (value.type != TACTUS_VALUE_TEXT || strchr (value.text, '.') == NULL)
        continue;

      g_auto (GStrv) parts = g_strsplit_set (value.text, "\",=:\n", -1);

      for (char **part = parts; *part != NULL; part++)
        {
          const char *dot = strrchr (g_strstrip (*part), '.');

          if (dot == NULL || !g_ascii_isalpha (dot[1]))
            continue;
          add_named_file (*part, 0, search);
          /* The name itself may hold a comma. */
          if (part[1] == NULL)
            add_named_file (value.text, 0, search);
        }
    }
}

static void
add_files_in_track (Search *search, const TactusSong *song, TactusTrackSlot slot)
{
  TactusSampleRule rule = tactus_song_find_sample_rule (song);
  const TactusChart *chart =
      slot.chart != NULL || song->charts->len == 0 ? slot.chart : tactus_song_get_chart (song, 0);
  gboolean is_event = slot.track == TACTUS_TRACK_EVENTS;

  if (slot.track != TACTUS_TRACK_NOTES && !is_event)
    return;
  TACTUS_FOR_EACH_NOTE (note, *slot.list)
    {
      guint n_points = is_event ? 1 : tactus_note_get_n_points (note);

      add_files_in_properties (search, tactus_note_get_properties (note));
      for (guint point = 0; rule != NULL && chart != NULL && point < n_points; point++)
        rule (song, chart, note, point, is_event, add_named_file, search);
    }
}

TactusFileList *
tactus_game_folder_list_named_files (const TactusSong *song, const char *game_folder,
                                     guint *n_others)
{
  g_autoptr (TactusFileList) names = tactus_folder_list_names (game_folder);
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { game_folder, names, tried, tactus_file_list_new () };

  add_files_in_properties (&search, song->properties);
  for (guint i = 0; i < song->charts->len; i++)
    add_files_in_properties (&search, tactus_song_get_chart (song, i)->properties);
  TACTUS_FOR_EACH_TRACK (slot, song)
    add_files_in_track (&search, song, slot);
  for (guint i = 0; n_others != NULL && i < tactus_file_list_get_length (names); i++)
    {
      const char *name = tactus_file_list_get (names, i)->name;

      *n_others += tactus_file_list_find (search.files, name) == NULL
                   && !tactus_chart_set_is_chart_name (name) && !is_companion (song, name);
    }
  return search.files;
}

TactusFileList *
tactus_game_folder_list_files (const TactusSong *song, const char *game_folder, guint *n_others,
                               GPtrArray *losses, GError **error)
{
  *n_others = 0;
  if (tactus_origin_get (song).is_whole_folder)
    return list_whole_folder (song, game_folder, losses, error);
  return tactus_game_folder_list_named_files (song, game_folder, n_others);
}

char *
tactus_game_folder_choose_name (const TactusFileList *taken, const char *game_folder,
                                const char *path, GBytes *content)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *stem = tactus_song_folder_dup_stem (name);
  g_autofree char *safe_stem = tactus_file_name_from_text (stem);
  const char *extension = name + strlen (stem);

  for (guint number = 1;; number++)
    {
      g_autofree char *candidate = number > 1
                                       ? g_strdup_printf ("%s-%u%s", safe_stem, number, extension)
                                       : g_strconcat (safe_stem, extension, NULL);
      const TactusNamedFile *file = tactus_file_list_find_alike (taken, candidate);

      if (file == NULL)
        return g_steal_pointer (&candidate);

      g_autofree char *taken_path = g_build_filename (game_folder, file->name, NULL);

      if (file->content != NULL ? g_bytes_equal (file->content, content)
                                : tactus_file_has_content (taken_path, content))
        return g_strdup (file->name);
    }
}

char *
tactus_game_folder_bring_file (const char *game_folder, const char *path, GError **error)
{
  g_autofree char *followed = tactus_path_follow (path);

  if (tactus_path_get_inside (game_folder, followed) != NULL)
    return g_strdup (tactus_path_get_inside (game_folder, followed));

  g_autoptr (GBytes) content = tactus_file_read (path, TACTUS_MAX_ARCHIVE_BYTES, error);
  g_autoptr (TactusFileList) taken = tactus_folder_list_names (game_folder);
  g_autoptr (TactusFileList) added = tactus_file_list_new ();
  g_autofree char *name =
      content != NULL ? tactus_game_folder_choose_name (taken, game_folder, path, content) : NULL;

  if (name != NULL && tactus_file_list_find (taken, name) == NULL)
    tactus_file_list_put (added, name, content);
  /* The cache has no folder yet for an archive that holds only charts. */
  g_mkdir_with_parents (game_folder, 0700);
  return name != NULL && tactus_file_write_all (game_folder, added, TRUE, error)
             ? g_steal_pointer (&name)
             : NULL;
}
