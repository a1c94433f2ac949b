/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/flatten.h"
#include "formats/convert/steps.h"
#include "formats/json/json-writer.h"
#include "formats/song-folder.h"
#include "formats/unity/noteeditor.h"
#include "formats/unity/point-chain.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* What the editor's own fields accept. Below the least tempo, ticks are too coarse for times. */
#define LEAST_BPM 15
#define MOST_BPM 320
#define MOST_LINES 32
#define MOST_OFFSET_FRAMES 9999999
#define USUAL_LINES 4

/* The file's one tempo. */
typedef struct
{
  const TactusTiming *source;
  int bpm;
  double offset_s;
  gint64 line_ticks;
  GHashTable *taken; /* The gint64 keys of places that have a point. */
} Grid;

static gboolean
keeps_tag (const TactusNote *note)
{
  int kind;

  return tactus_chain_get_kind (note, &kind) && kind != TACTUS_NOTEEDITOR_TAP
         && kind != TACTUS_NOTEEDITOR_LONG;
}

/* Twice or half the tempo keeps the grid, where that is a whole number in range. */
static int
choose_bpm (const TactusTiming *timing, gint64 end_ticks, GPtrArray *losses)
{
  static const double factors[] = { 1, 2, 0.5, 4, 0.25 };
  double bpm = tactus_timing_get_main_bpm (timing, end_ticks), chosen = 0;
  guint n_tempos, n_stops;

  for (guint i = 0; i < G_N_ELEMENTS (factors) && chosen == 0; i++)
    if (bpm * factors[i] == round (bpm * factors[i]) && bpm * factors[i] >= LEAST_BPM
        && bpm * factors[i] <= MOST_BPM)
      chosen = bpm * factors[i];
  tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);
  if (chosen != bpm || n_tempos > 1 || n_stops > 0)
    tactus_losses_add (losses, _ ("The format cannot hold this tempo; notes keep their times"));
  return (int)(chosen > 0 ? chosen : CLAMP (round (bpm), LEAST_BPM, MOST_BPM));
}

/* Neither the offset nor a position may be negative, so beat 0 moves by whole beats if it must. */
static double
choose_offset_s (const Grid *grid, GArray *notes, int rate)
{
  double offset_s = tactus_us_to_s (tactus_timing_get_offset_us (grid->source));
  double beat_s = 60.0 / grid->bpm, latest_s = (double)MOST_OFFSET_FRAMES / rate;

  for (guint i = 0; i < notes->len; i++)
    {
      double time_s = tactus_timing_get_time_s (
          grid->source, g_array_index (notes, TactusFlatNote, i).source->ticks);

      if (time_s >= 0)
        latest_s = fmin (latest_s, time_s);
    }
  if (offset_s < 0 || offset_s > latest_s)
    offset_s -= floor (offset_s / beat_s) * beat_s;
  return fmin (offset_s, latest_s);
}

static gint64
place (const Grid *grid, const TactusNote *note, guint index)
{
  double time_s =
      tactus_timing_get_time_s (grid->source, tactus_note_get_point (note, index).ticks);

  return tactus_ticks_from_beats ((time_s - grid->offset_s) * grid->bpm / 60);
}

/* Games often read LPB, the lines per beat, from the first note alone. So all notes get the same
 * one, the coarsest that fits them. */
static gint64
choose_line_ticks (const Grid *grid, GArray *notes)
{
  gint64 line_ticks = TACTUS_TICKS_PER_BEAT;

  for (guint i = 0; i < notes->len; i++)
    {
      const TactusNote *note = g_array_index (notes, TactusFlatNote, i).source;

      for (guint point = 0; point < tactus_note_get_n_points (note); point++)
        line_ticks =
            tactus_steps_get_common_divisor (line_ticks, MAX (place (grid, note, point), 0));
    }
  while (TACTUS_TICKS_PER_BEAT / line_ticks < USUAL_LINES)
    line_ticks /= 2;
  return line_ticks;
}

/* NoteEditor holds one point at each position in a lane. Returns FALSE where that is taken. */
static gboolean
take_place (Grid *grid, gint64 ticks, int lane)
{
  gint64 key = ticks / grid->line_ticks * TACTUS_MAX_LANES + lane;

  return g_hash_table_add (grid->taken, g_memdup2 (&key, sizeof key));
}

static void
begin_point (TactusJsonWriter *writer, const Grid *grid, const TactusNotePoint *point, int kind)
{
  tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_integer (writer, "LPB", TACTUS_TICKS_PER_BEAT / grid->line_ticks);
  tactus_json_write_integer (writer, "num", point->ticks / grid->line_ticks);
  tactus_json_write_integer (writer, "block", point->lane);
  tactus_json_write_integer (writer, "type", kind);
  tactus_json_begin_array (writer, "notes", TACTUS_JSON_INLINE);
}

static void
end_point (TactusJsonWriter *writer)
{
  tactus_json_end_array (writer);
  tactus_json_end_object (writer);
}

/* Where another note has the place of a long note's later point, the point moves one line earlier,
 * or else is left out. */
static GArray *
place_points (Grid *grid, const TactusNote *note, TactusTally *tally)
{
  GArray *points = tactus_note_dup_points (note);
  TactusNotePoint *point = (TactusNotePoint *)points->data;
  gboolean is_changed = FALSE;
  guint n_kept = 1;

  point[0].ticks = place (grid, note, 0);
  for (guint i = 1; i < points->len; i++)
    {
      point[i].ticks = place (grid, note, i);
      if (!take_place (grid, point[i].ticks, point[i].lane))
        {
          is_changed = TRUE;
          point[i].ticks -= grid->line_ticks;
          if (point[i].ticks <= point[n_kept - 1].ticks
              || !take_place (grid, point[i].ticks, point[i].lane))
            continue;
        }
      point[n_kept++] = point[i];
    }
  if (is_changed && note->length_ticks > 0)
    tactus_tally_add (tally, TACTUS_TALLY_SHORTENED, note);
  return g_array_set_size (points, n_kept);
}

static void
write_note (TactusJsonWriter *writer, Grid *grid, const TactusNote *note, TactusTally *tally)
{
  g_autoptr (GArray) points = place_points (grid, note, tally);
  int kind = points->len > 1 ? TACTUS_NOTEEDITOR_LONG : TACTUS_NOTEEDITOR_TAP;

  if (keeps_tag (note))
    tactus_chain_get_kind (note, &kind);
  if (tactus_note_is_long (note) && note->direction != TACTUS_DIRECTION_NONE)
    tactus_tally_add (tally, TACTUS_TALLY_DIRECTION, note);
  tactus_chain_count_losses (note, tally);
  begin_point (writer, grid, &g_array_index (points, TactusNotePoint, 0), kind);
  for (guint i = 1; i < points->len; i++)
    {
      begin_point (writer, grid, &g_array_index (points, TactusNotePoint, i), kind);
      end_point (writer);
    }
  end_point (writer);
}

static void
write_notes (TactusJsonWriter *writer, Grid *grid, GArray *notes, TactusTally *tally)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      const TactusNote *note = g_array_index (notes, TactusFlatNote, i).source;
      gint64 ticks = place (grid, note, 0);

      if (ticks >= 0 && take_place (grid, ticks, note->lane))
        g_ptr_array_add (kept, (gpointer)note);
      else
        tactus_tally_add (tally, ticks < 0 ? TACTUS_TALLY_TOO_EARLY : TACTUS_TALLY_STACKED, note);
    }
  tactus_json_begin_array (writer, "notes", TACTUS_JSON_LINES);
  for (guint i = 0; i < kept->len; i++)
    write_note (writer, grid, kept->pdata[i], tally);
  tactus_json_end_array (writer);
}

/* Games load the audio by `name`. The editor passes over a member that it does not know. */
static void
write_names (TactusJsonWriter *writer, const TactusSong *song)
{
  g_autofree char *name =
      song->audio != NULL ? tactus_song_folder_dup_stem (song->audio) : g_strdup (song->title);

  tactus_json_write_string (writer, "name", name);
  if (*song->title != '\0' && strcmp (name, song->title) != 0)
    tactus_json_write_string (writer, "title", song->title);
}

GBytes *
tactus_noteeditor_write (const TactusSong *song, const TactusWriteOptions *options,
                         GPtrArray *losses, GError **error)
{
  const TactusFlatTarget target = { TACTUS_KEEPS_SLIDES | TACTUS_KEEPS_OVERLAPS, 0, keeps_tag };
  const TactusChart *chart = tactus_song_get_chart (song, options->chart_index);
  gint64 end_ticks = tactus_note_list_get_summary (chart->notes)->end_ticks;
  g_auto (TactusTally) tally = { 0 };
  g_auto (TactusJsonWriter) writer = { 0 };
  g_autoptr (GArray) notes = tactus_flatten_chart (song, chart, NULL, &target, &tally);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Grid grid = { tactus_song_get_timing (song, chart), .taken = taken };

  grid.bpm = choose_bpm (grid.source, end_ticks, losses);
  grid.offset_s = choose_offset_s (
      &grid, notes, tactus_noteeditor_choose_rate (options->sample_rate, FALSE, NULL));
  grid.line_ticks = choose_line_ticks (&grid, notes);

  int rate = tactus_noteeditor_choose_rate (options->sample_rate, grid.offset_s != 0, losses);
  int lines = (int)(TACTUS_TICKS_PER_BEAT / grid.line_ticks);

  if (tactus_timing_get_time_s (grid.source, end_ticks) * grid.bpm / 60 * lines > G_MAXINT)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                   _ ("The song is too long for this format"));
      return NULL;
    }
  if (lines > MOST_LINES)
    tactus_losses_add_remark (
        /* Translators: %d is a number of lines per beat (LPB). */
        losses, _ ("Keeping the notes’ times takes an LPB of %d, and NoteEditor edits up to 32"),
        lines);
  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  write_names (&writer, song);
  tactus_json_write_integer (&writer, "maxBlock", chart->lanes);
  tactus_json_write_integer (&writer, "BPM", grid.bpm);
  tactus_json_write_integer (&writer, "offset", llround (grid.offset_s * rate));
  write_notes (&writer, &grid, notes, &tally);
  tactus_json_end_object (&writer);
  tactus_tally_report (&tally, NULL, chart, losses);
  tactus_flatten_report_song (song, chart, target.keeps, losses);
  tactus_flatten_report_meters (grid.source, losses);
  tactus_flatten_report_details (
      song, chart,
      TACTUS_DETAIL_ARTIST | TACTUS_DETAIL_AUTHOR | TACTUS_DETAIL_LEVEL | TACTUS_DETAIL_JACKET
          | (g_str_equal (chart->name, TACTUS_CHAIN_CHART_NAME) ? 0 : TACTUS_DETAIL_NAME),
      losses);
  if (!tactus_json_writer_check_limits (&writer, error))
    return NULL;
  return tactus_json_writer_finish_bytes (&writer);
}
