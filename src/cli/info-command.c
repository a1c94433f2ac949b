/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/input.h"
#include "formats/json/json-writer.h"
#include "formats/text/encoding.h"
#include "model/level-estimate.h"

#include <math.h>
#include <stdio.h>

static const char *const type_members[TACTUS_N_NOTE_TYPES] = { "taps", "flicks", "holds", "slides",
                                                               "mines" };

static double
estimate_level (const TactusSong *song, const TactusChart *chart)
{
  return round (10 * tactus_level_estimate (chart, tactus_song_get_timing (song, chart))) / 10;
}

static void
write_chart (TactusJsonWriter *writer, const TactusSong *song, const TactusChart *chart)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (chart->notes);

  tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_string (writer, "name", chart->name);
  tactus_json_write_number (writer, "level", chart->level);
  tactus_json_write_rounded (writer, "estimated_level", estimate_level (song, chart));
  tactus_json_write_integer (writer, "lanes", chart->lanes);
  tactus_json_write_integer (writer, "notes", tactus_note_list_get_length (chart->notes));
  tactus_json_write_rounded (
      writer, "density", tactus_chart_get_density (chart, tactus_song_get_timing (song, chart)));
  for (guint type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    tactus_json_write_integer (writer, type_members[type], summary->n_of_type[type]);
  tactus_json_end_object (writer);
}

static void
print_json (const TactusSongFile *file, guint first, guint end)
{
  g_auto (TactusJsonWriter) writer = { 0 };
  const TactusSong *song = file->song;

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (&writer, "title", song->title);
  tactus_json_write_string (&writer, "artist", song->artist);
  tactus_json_write_string (&writer, "format", file->outer_format->name);
  tactus_json_write_string (&writer, "audio", song->audio);
  tactus_json_write_number (&writer, "bpm", tactus_song_get_main_bpm (song));
  tactus_json_write_seconds (&writer, "offset", tactus_timing_get_offset_us (song->timing));
  tactus_json_write_rounded (&writer, "length", tactus_song_get_end_s (song));
  tactus_json_begin_array (&writer, "charts", TACTUS_JSON_LINES);
  for (guint i = first; i < end; i++)
    write_chart (&writer, song, tactus_song_get_chart (song, i));
  tactus_json_end_array (&writer);
  tactus_json_end_object (&writer);

  g_autofree char *text = tactus_json_writer_finish (&writer);

  fputs (text, stdout);
}

static void
print_tempo (const TactusSong *song)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (song->timing, TACTUS_TIMING_TEMPO, &n_tempos);
  double low = tempos[0].bpm, high = low;

  for (guint i = 1; i < n_tempos; i++)
    {
      low = MIN (low, tempos[i].bpm);
      high = MAX (high, tempos[i].bpm);
    }
  if (low == high)
    /* Translators: the placeholder is a tempo. */
    g_print (_ ("Tempo: %g BPM\n"), low);
  else
    /* Translators: the main tempo, then the slowest and the fastest. */
    g_print (_ ("Tempo: mostly %g BPM, from %g to %g\n"), tactus_song_get_main_bpm (song), low,
             high);
  /* Translators: the placeholder is a number of seconds. */
  g_print (_ ("Offset: %g s\n"), tactus_us_to_s (tactus_timing_get_offset_us (song->timing)));
}

static void
print_text (const TactusSongFile *file, guint first, guint end)
{
  const TactusSong *song = file->song;
  g_autofree char *title = tactus_text_dup_line (song->title);
  g_autofree char *artist = tactus_text_dup_line (song->artist);

  /* Translators: the song's title, its artist, and the name of its file format. */
  g_print (_ ("Title: %s\nArtist: %s\nFormat: %s\n"), title, artist, _ (file->outer_format->title));
  if (song->audio != NULL)
    {
      g_autofree char *audio = tactus_text_dup_line (song->audio);
      /* Translators: the placeholder is a file's name. */
      g_print (_ ("Audio: %s\n"), audio);
    }
  print_tempo (song);
  for (guint i = first; i < end; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);
      const guint *counts = tactus_note_list_get_summary (chart->notes)->n_of_type;
      g_autofree char *name = tactus_text_dup_line (chart->name);

      g_print ("\n#%u %s\n", i, name);
      /* Translators: a difficulty's level, two counts, and its density. */
      g_print (_ ("  Level: %g, lanes: %d, notes: %u, notes a second: %.2f\n"), chart->level,
               chart->lanes, tactus_note_list_get_length (chart->notes),
               tactus_chart_get_density (chart, tactus_song_get_timing (song, chart)));
      /* Translators: each placeholder is a count. */
      g_print (_ ("  Taps: %u, flicks: %u, holds: %u, slides: %u, mines: %u\n"),
               counts[TACTUS_NOTE_TAP], counts[TACTUS_NOTE_FLICK], counts[TACTUS_NOTE_HOLD],
               counts[TACTUS_NOTE_SLIDE], counts[TACTUS_NOTE_MINE]);
      /* Translators: the placeholder is a difficulty's level, such as 7.5. */
      g_print (_ ("  Estimated level: %.1f\n"), estimate_level (song, chart));
    }
}

/* Lists a MIDI file's tracks under the numbers that `convert --tracks` takes. */
static void
print_tracks (GArray *tracks)
{
  g_print ("\n");
  for (guint i = 0; i < tracks->len; i++)
    {
      const TactusMidiTrack *track = &g_array_index (tracks, TactusMidiTrack, i);
      g_autofree char *name = tactus_text_dup_line (track->name);

      if (track->n_notes > 0)
        /* Translators: a MIDI track's number and name, a count, and its lowest and highest pitch.
         */
        g_print (_ ("Track %u “%s”, notes: %u, pitches: %d to %d\n"), i, name, track->n_notes,
                 track->low_pitch, track->high_pitch);
    }
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_auto (TactusCliInput) input = { 0 };
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    TACTUS_CLI_INPUT_ENTRIES (&input),
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_info, arguments, entries, 1, 1, error);
  guint first = 0;

  if (operands == NULL || !tactus_cli_input_load (&input, operands[0], error)
      || (input.chart_name != NULL && tactus_cli_input_pick_chart (&input, &first, error) == NULL))
    return TACTUS_CLI_FAILED;

  guint end = input.chart_name != NULL ? first + 1 : input.song->charts->len;

  if (as_json)
    print_json (input.file, first, end);
  else
    print_text (input.file, first, end);
  if (!as_json && input.midi_survey.tracks != NULL)
    print_tracks (input.midi_survey.tracks);
  return TACTUS_CLI_DONE;
}

const TactusCliCommand tactus_cli_info = { "info", N_ ("FILE"),
                                           N_ ("Show a song’s tempo and each difficulty’s counts"),
                                           run };
