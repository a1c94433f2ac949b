/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
check_limit (gboolean is_within, const char *message, GError **error)
{
  if (!is_within)
    g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT, _ (message));
  return is_within;
}

gboolean
tactus_import_check_size (gsize n_bytes, GError **error)
{
  return check_limit (n_bytes <= TACTUS_MAX_FILE_BYTES, N_ ("The file is past the limit of 64 MB"),
                      error);
}

gboolean
tactus_import_check_notes (gsize n_notes, GError **error)
{
  return check_limit (n_notes <= TACTUS_MAX_NOTES,
                      N_ ("The song is past the limit of 250,000 notes and path points"), error);
}

gboolean
tactus_import_check_points (gsize n_points, GError **error)
{
  return check_limit (n_points <= TACTUS_MAX_IMPORTED_POINTS,
                      N_ ("The song is past the limit of 250,000 timing points"), error);
}

gboolean
tactus_import_check_charts (gsize n_charts, GError **error)
{
  return check_limit (n_charts <= TACTUS_MAX_IMPORTED_CHARTS,
                      N_ ("The song is past the limit of 10,000 difficulties"), error);
}

gboolean
tactus_import_check_lanes (double lanes, GError **error)
{
  return check_limit (lanes >= 1 && lanes <= TACTUS_MAX_LANES,
                      N_ ("The lane count is outside the limit of 1 to 32"), error);
}

gboolean
tactus_import_check_time (double time_s, GError **error)
{
  if (!isfinite (time_s))
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("A time is not a finite number"));
      return FALSE;
    }
  return check_limit (fabs (time_s) <= TACTUS_MAX_TIME_S,
                      N_ ("A time is past the limit of 6 hours from zero"), error);
}

TactusNote
tactus_import_make_note (gint64 start_ticks, gint64 end_ticks, int lane)
{
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, start_ticks, lane);

  if (end_ticks > start_ticks)
    {
      note.type = TACTUS_NOTE_HOLD;
      note.length_ticks = end_ticks - start_ticks;
    }
  return note;
}

TactusChart *
tactus_import_add_chart (TactusSong *song, const char *name, int lanes, GArray *notes,
                         GPtrArray *losses, GError **error)
{
  if (!tactus_import_check_charts (song->charts->len + 1, error)
      || !tactus_import_check_notes (notes->len, error))
    return NULL;

  g_autoptr (TactusChart) chart = tactus_chart_new (name, lanes);

  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  chart->lanes = MAX (lanes, tactus_note_list_get_summary (chart->notes)->right_lane);
  if (!tactus_import_check_lanes (chart->lanes, error))
    return NULL;
  if (chart->lanes > lanes)
    tactus_losses_add (losses,
                       /* Translators: the name of a difficulty, then a number of lanes. */
                       ngettext ("“%s” was widened to %d lane to hold its notes",
                                 "“%s” was widened to %d lanes to hold its notes", chart->lanes),
                       chart->name, chart->lanes);
  return tactus_song_take_chart (song, g_steal_pointer (&chart));
}

void
tactus_import_report_no_tempo (int bpm, GPtrArray *losses)
{
  /* Translators: the placeholder is a tempo. */
  tactus_losses_add (losses, _ ("The file gives no tempo, so %d BPM is assumed"), bpm);
}

char *
tactus_import_find (const char *name, const TactusReadOptions *options)
{
  const TactusSiblings *siblings = &options->siblings;

  return siblings->find != NULL && *name != '\0' ? siblings->find (name, siblings->user_data)
                                                 : NULL;
}

void
tactus_import_set_path (char **member, const char *name, const TactusReadOptions *options)
{
  if (name == NULL || *name == '\0')
    return;

  char *path = tactus_import_find (name, options);

  if (path == NULL)
    path = g_strdelimit (g_strdup (name), "\\", '/');
  g_free (*member);
  *member = path;
}
