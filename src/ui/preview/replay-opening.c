/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/replay-opening.h"

#include <glib/gi18n.h>

#include "document/file-io.h"
#include "formats/replay-file.h"
#include "ui/widgets/file-chooser.h"

static gboolean
show_chart_of (TactusSession *session, const TactusReplay *replay, GError **error)
{
  const TactusSong *song = tactus_session_get_song (session);

  if (replay->chart == NULL
      || g_str_equal (replay->chart, tactus_session_get_chart (session)->name))
    return TRUE;
  for (guint i = 0; i < song->charts->len; i++)
    if (g_str_equal (tactus_song_get_chart (song, i)->name, replay->chart))
      {
        tactus_session_show_chart (session, tactus_song_get_chart (song, i)->id);
        return TRUE;
      }
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
               /* Translators: %s is the name of a difficulty. */
               _ ("The replay is of “%s”, which this song does not have"), replay->chart);
  return FALSE;
}

static void
on_chosen (const char *path, gpointer playtest)
{
  TactusSession *session = tactus_playtest_get_session (playtest);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = tactus_file_read (path, TACTUS_MAX_FILE_BYTES, &error);
  g_autoptr (TactusReplay) replay = bytes != NULL ? tactus_replay_read (bytes, &error) : NULL;

  if (replay == NULL || !show_chart_of (session, replay, &error)
      || !tactus_replay_check_lanes (replay, tactus_session_get_chart (session)->lanes, &error)
      || !tactus_playtest_take_replay (playtest, g_steal_pointer (&replay), &error))
    tactus_session_show_message (session, error->message);
}

void
tactus_replay_choose_and_open (TactusPlaytest *playtest)
{
  TactusSession *session = tactus_playtest_get_session (playtest);
  TactusFileRequest request = { _ ("Open Replay"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                tactus_file_filter_new (_ ("Replays"), "json") };

  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (session)), &request, on_chosen,
                      g_object_ref (playtest), g_object_unref);
}
