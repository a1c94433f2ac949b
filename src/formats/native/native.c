/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/native/native.h"

#include "formats/native/native-parts.h"
#include "formats/old-scroll-groups.h"
#include "model/song-profile.h"

#include <glib/gi18n.h>

static gboolean
recognize (GBytes *content)
{
  const char *format = tactus_json_peek_member (content, "format");

  return format != NULL && g_str_has_prefix (format, "\"tactus\"");
}

static TactusSong *
read_song (const TactusJson *root, const TactusReadOptions *options, GPtrArray *losses)
{
  g_autoptr (TactusSong) song = tactus_native_read_song (root, losses);

  return song != NULL && tactus_upgrade_old_scroll_groups (song, losses, root->error)
             ? g_steal_pointer (&song)
             : NULL;
}

static TactusSong *
read_file (GBytes *content, const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  static const TactusJsonNoteLists note_lists = { { [4] = "notes", [6] = "path" } };

  return tactus_json_read_song (content, &note_lists, read_song, options, losses, error);
}

static GBytes *
serialize (const TactusSong *song, GError **error)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_native_write_song (&writer, NULL, song);
  return tactus_json_writer_check_limits (&writer, error)
             ? tactus_json_writer_finish_bytes (&writer)
             : NULL;
}

/* Validation covers the tracks. For the other fields, reading them back is the sure test. */
static gboolean
check_fields_read_back (const TactusSong *song, GError **error)
{
  g_autoptr (TactusSong) fields = tactus_song_copy_fields (song);
  g_autoptr (GBytes) bytes = serialize (fields, error);
  g_autoptr (TactusSong) read_back = bytes != NULL ? read_file (bytes, NULL, NULL, error) : NULL;

  return read_back != NULL;
}

static GBytes *
write_file (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
            GError **error)
{
  g_autoptr (TactusSong) complete = tactus_song_dup_complete (song);
  g_autoptr (GBytes) bytes = serialize (complete, error);

  if (bytes == NULL || !check_fields_read_back (song, error))
    return NULL;
  return g_steal_pointer (&bytes);
}

GArray *
tactus_native_read_items (const TactusJson *array, TactusTrack track)
{
  return track == TACTUS_TRACK_NOTES ? tactus_native_read_notes (array)
                                     : tactus_native_read_events (array, track, NULL, NULL);
}

void
tactus_native_write_item (TactusJsonWriter *writer, TactusTrack track, const TactusNote *item)
{
  if (track == TACTUS_TRACK_NOTES)
    tactus_native_write_note (writer, NULL, item, NULL);
  else
    tactus_native_write_event (writer, NULL, track, item, NULL);
}

const TactusFormat tactus_format_native = {
  .name = "tactus",
  .title = N_ ("Tactus"),
  .extension = ".tactus.json",
  .other_extension = ".json",
  .recognize = recognize,
  .read = read_file,
  .write = write_file,
};
