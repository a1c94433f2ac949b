/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/sync/tempo.h"
#include "cli/command.h"
#include "formats/json-writer.h"
#include "model/commands/notation.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

static void
write_timing (TactusJsonWriter *writer, const TactusTiming *timing, double end_s,
              TactusJsonLayout layout)
{
  guint n_tempos, n_runs;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);

  tactus_json_write_number (
      writer, "bpm", tactus_timing_get_main_bpm (timing, tactus_timing_get_ticks (timing, end_s)));
  tactus_json_write_seconds (writer, "offset", tactus_timing_get_offset_us (timing));
  tactus_json_write_integer (writer, "beats_per_bar",
                             tactus_timing_get_bar_runs (timing, &n_runs)->beats);
  tactus_json_begin_array (writer, "tempos", layout);
  for (guint i = 0; i < n_tempos; i++)
    {
      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      tactus_json_write_beats (writer, "beat", tempos[i].ticks);
      tactus_json_write_seconds (writer, "time",
                                 tactus_timing_get_time_us (timing, tempos[i].ticks));
      tactus_json_write_number (writer, "bpm", tempos[i].bpm);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
}

static void
write_beats (TactusJsonWriter *writer, const TactusTiming *timing, double end_s)
{
  gint64 first = (gint64)ceil (tactus_ticks_to_beats (tactus_timing_get_ticks (timing, 0)));

  tactus_json_begin_array (writer, "beats", TACTUS_JSON_INLINE);
  for (gint64 ticks = first * TACTUS_TICKS_PER_BEAT;
       tactus_timing_get_time_s (timing, ticks) < end_s; ticks += TACTUS_TICKS_PER_BEAT)
    tactus_json_write_seconds (writer, NULL, MAX (0, tactus_timing_get_time_us (timing, ticks)));
  tactus_json_end_array (writer);
}

static void
print_json (const TactusTempoEstimate *estimate)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  write_timing (&writer, estimate->timing, estimate->end_s, TACTUS_JSON_LINES);
  write_beats (&writer, estimate->timing, estimate->end_s);
  tactus_json_write_number (&writer, "confidence", estimate->confidence);
  tactus_json_begin_array (&writer, "alternatives", TACTUS_JSON_LINES);
  for (guint i = 0; i < estimate->alternatives->len; i++)
    {
      tactus_json_begin_object (&writer, NULL, TACTUS_JSON_INLINE);
      write_timing (&writer, estimate->alternatives->pdata[i], estimate->end_s, TACTUS_JSON_INLINE);
      tactus_json_end_object (&writer);
    }
  tactus_json_end_array (&writer);
  tactus_json_end_object (&writer);

  g_autofree char *text = tactus_json_writer_finish (&writer);

  fputs (text, stdout);
}

static void
print_tempos (const TactusTiming *timing)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);

  for (guint i = 0; n_tempos > 1 && i < n_tempos; i++)
    {
      g_autofree char *time =
          tactus_notation_format_time (tactus_timing_get_time_s (timing, tempos[i].ticks), 3);
      g_autofree char *bpm = tactus_notation_format_number (tempos[i].bpm, 4);

      g_print ("  %10s  %s\n", time, bpm);
    }
}

static void
print_text (const TactusTempoEstimate *estimate)
{
  g_autofree char *summary = tactus_tempo_summarise (estimate->timing, estimate->end_s);

  if (estimate->confidence > 0)
    {
      g_print ("%s\n", summary);
      print_tempos (estimate->timing);
    }
  /* Translators: a percentage, then a sentence such as "The beat is clear." */
  g_print (_ ("Confidence: %.0f %%. %s\n"), 100 * estimate->confidence,
           tactus_tempo_estimate_describe (estimate));
  for (guint i = 0; i < estimate->alternatives->len; i++)
    {
      g_autofree char *other =
          tactus_tempo_summarise (estimate->alternatives->pdata[i], estimate->end_s);

      /* Translators: another tempo and offset that the song may have. */
      g_print (_ ("Alternative: %s\n"), other);
    }
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_sync, arguments, entries, 1, 1, error);
  g_autoptr (TactusTempoEstimate) estimate =
      operands ? tactus_tempo_find_in_file (operands[0], error) : NULL;

  if (estimate == NULL)
    return TACTUS_CLI_FAILED;
  if (!as_json)
    print_text (estimate);
  else
    {
      print_json (estimate);
      if (estimate->confidence < TACTUS_CONFIDENCE_LOW)
        tactus_cli_warn (tactus_tempo_estimate_describe (estimate));
    }
  return TACTUS_CLI_DONE;
}

const TactusCliCommand tactus_cli_sync = { "sync", N_ ("AUDIO"),
                                           N_ ("Find a song’s tempo map and offset"), run };
