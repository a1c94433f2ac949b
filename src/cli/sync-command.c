/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/sync/alternatives.h"
#include "analysis/sync/disagreement.h"
#include "analysis/sync/regrid.h"
#include "analysis/sync/tempo.h"
#include "cli/input.h"
#include "formats/json/json-writer.h"
#include "model/commands/notation.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

typedef struct
{
  const char *id, *label;
  TactusTiming *timing;
} Alternative;

typedef struct
{
  TactusTempoEstimate *estimate;
  GArray *alternatives;  /* of Alternative */
  GArray *disagreements; /* of TactusDisagreement */
} Result;

static void
alternative_clear (gpointer alternative)
{
  tactus_timing_unref (((Alternative *)alternative)->timing);
}

/* Where there is no beat, there is nothing to choose from. */
static GArray *
list_alternatives (const TactusTempoEstimate *estimate)
{
  GArray *alternatives = g_array_new (FALSE, FALSE, sizeof (Alternative));

  g_array_set_clear_func (alternatives, alternative_clear);
  if (estimate->confidence == 0)
    return alternatives;
  for (TactusAlternative kind = 0; kind < TACTUS_N_ALTERNATIVES; kind++)
    {
      Alternative alternative = {
        tactus_alternative_get_id (kind), tactus_alternative_get_label (kind),
        tactus_alternative_apply (kind, estimate->timing, estimate->end_s)
      };

      if (alternative.timing != NULL)
        g_array_append_val (alternatives, alternative);
    }
  for (guint i = 0; i < estimate->alternatives->len; i++)
    {
      Alternative alternative = { "other-tempo", _ ("Another Tempo"),
                                  tactus_timing_ref (estimate->alternatives->pdata[i]) };

      g_array_append_val (alternatives, alternative);
    }
  return alternatives;
}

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
write_beats (TactusJsonWriter *writer, const TactusTempoEstimate *estimate)
{
  const TactusTiming *timing = estimate->timing;
  gint64 first =
      (gint64)ceil (tactus_ticks_to_beats (tactus_timing_get_ticks (timing, estimate->start_s)));

  tactus_json_begin_array (writer, "beats", TACTUS_JSON_INLINE);
  for (gint64 ticks = first * TACTUS_TICKS_PER_BEAT;
       tactus_timing_get_time_s (timing, ticks) < estimate->end_s; ticks += TACTUS_TICKS_PER_BEAT)
    tactus_json_write_seconds (writer, NULL, MAX (0, tactus_timing_get_time_us (timing, ticks)));
  tactus_json_end_array (writer);
}

static void
write_alternatives (TactusJsonWriter *writer, const Result *result)
{
  tactus_json_begin_array (writer, "alternatives", TACTUS_JSON_LINES);
  for (guint i = 0; i < result->alternatives->len; i++)
    {
      const Alternative *alternative = &g_array_index (result->alternatives, Alternative, i);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      write_timing (writer, alternative->timing, result->estimate->end_s, TACTUS_JSON_INLINE);
      tactus_json_write_string (writer, "kind", alternative->id);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
}

static void
write_disagreements (TactusJsonWriter *writer, const GArray *disagreements)
{
  tactus_json_begin_array (writer, "disagreements", TACTUS_JSON_LINES);
  for (guint i = 0; i < disagreements->len; i++)
    {
      const TactusDisagreement *stretch = &g_array_index (disagreements, TactusDisagreement, i);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      tactus_json_write_seconds (writer, "start", tactus_us_from_s (stretch->start_s));
      tactus_json_write_seconds (writer, "end", tactus_us_from_s (stretch->end_s));
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
}

static void
print_json (const Result *result)
{
  const TactusTempoEstimate *estimate = result->estimate;
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  write_timing (&writer, estimate->timing, estimate->end_s, TACTUS_JSON_LINES);
  write_beats (&writer, estimate);
  tactus_json_write_number (&writer, "confidence", estimate->confidence);
  write_alternatives (&writer, result);
  write_disagreements (&writer, result->disagreements);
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
print_text (const Result *result)
{
  const TactusTempoEstimate *estimate = result->estimate;
  g_autofree char *summary = tactus_tempo_summarise (estimate->timing, estimate->end_s);

  if (estimate->confidence > 0)
    {
      g_print ("%s\n", summary);
      print_tempos (estimate->timing);
    }
  /* Translators: a percentage, then a sentence such as "The beat is clear." */
  g_print (_ ("Confidence: %.0f %%. %s\n"), 100 * estimate->confidence,
           tactus_tempo_estimate_describe (estimate));
  for (guint i = 0; i < result->disagreements->len; i++)
    {
      const TactusDisagreement *stretch =
          &g_array_index (result->disagreements, TactusDisagreement, i);
      g_autofree char *start = tactus_notation_format_time (stretch->start_s, 1);
      g_autofree char *end = tactus_notation_format_time (stretch->end_s, 1);

      /* Translators: two times in the song, such as 1:05.2. */
      g_print (_ ("The grid and the music disagree from %s to %s\n"), start, end);
    }
  for (guint i = 0; i < result->alternatives->len; i++)
    {
      const Alternative *alternative = &g_array_index (result->alternatives, Alternative, i);
      g_autofree char *other = tactus_tempo_summarise (alternative->timing, estimate->end_s);

      /* Translators: another tempo and offset that the song may have, then a name such as "Half
       * Tempo". */
      g_print (_ ("Alternative: %s (%s)\n"), other, alternative->label);
    }
}

/* The options as they were typed. */
typedef struct
{
  gboolean as_json;
  char *from, *to, *pins, *taps, *timing_path;
  TactusCliInput input;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->from);
  g_free (self->to);
  g_free (self->pins);
  g_free (self->taps);
  g_free (self->timing_path);
  tactus_cli_input_clear (&self->input);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Reads an option's times, which are separated by commas and must lie within the stretch. */
static GArray *
parse_times (const char *option, const char *text, const TactusTempoSearch *search, GError **error)
{
  g_autoptr (GArray) times_s = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (GStrv) words = g_strsplit (text ? text : "", ",", -1);

  g_array_set_size (times_s, g_strv_length (words));
  for (guint i = 0; i < times_s->len; i++)
    if (!tactus_cli_parse_number (option, g_strstrip (words[i]), search->start_s, search->end_s,
                                  &g_array_index (times_s, double, i), error))
      return NULL;
  return g_steal_pointer (&times_s);
}

static TactusTempoEstimate *
search_audio (const Options *options, const TactusOnsets *onsets, TactusTempoSearch search,
              GError **error)
{
  g_autoptr (GArray) pins_s = parse_times ("--pins", options->pins, &search, error);
  g_autoptr (GArray) taps_s = pins_s ? parse_times ("--taps", options->taps, &search, error) : NULL;

  if (taps_s == NULL)
    return NULL;
  if (options->taps != NULL && taps_s->len < TACTUS_LEAST_TAPS)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   /* Translators: %d is a number of beats. */
                   _ ("--taps needs the times of at least %d beats in a row"), TACTUS_LEAST_TAPS);
      return NULL;
    }
  search.pins_s = pins_s;
  search.taps_s = taps_s;
  return tactus_tempo_search (onsets, &search, NULL, NULL, NULL, error);
}

/* Rates the timing of the chart that --timing names, in the audio's own time. */
static TactusTempoEstimate *
rate_chart (Options *options, const TactusOnsets *onsets, const TactusTempoSearch *search,
            GError **error)
{
  TactusCliInput *input = &options->input;
  const TactusChart *chart = NULL;

  if (options->pins != NULL || options->taps != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--timing cannot be used with --pins or --taps"));
      return NULL;
    }
  if (!tactus_cli_input_load (input, options->timing_path, error)
      || (chart = tactus_cli_input_pick_chart (input, NULL, error)) == NULL)
    return NULL;

  g_autoptr (TactusTiming) timing =
      tactus_regrid_delay (tactus_song_get_timing (input->song, chart),
                           tactus_us_from_s (input->song->audio_shift_s), error);

  return timing ? tactus_tempo_rate (onsets, timing, search->start_s, search->end_s) : NULL;
}

static TactusTempoEstimate *
make_estimate (Options *options, const TactusOnsets *onsets, GError **error)
{
  TactusTempoSearch search = { .end_s = onsets->duration_s };
  double to_s = G_MAXINT;

  if (!tactus_cli_parse_number ("--from", options->from, 0, search.end_s, &search.start_s, error)
      || !tactus_cli_parse_number ("--to", options->to, search.start_s, to_s, &to_s, error))
    return NULL;
  search.end_s = MIN (search.end_s, to_s);
  return options->timing_path ? rate_chart (options, onsets, &search, error)
                              : search_audio (options, onsets, search, error);
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, N_ ("Print JSON"), NULL },
    TACTUS_CLI_STRING_ENTRY ("from", &options.from, N_ ("Analyse only from this time"),
                             N_ ("SECONDS")),
    TACTUS_CLI_STRING_ENTRY ("to", &options.to, N_ ("Analyse only up to this time"),
                             N_ ("SECONDS")),
    TACTUS_CLI_STRING_ENTRY ("pins", &options.pins,
                             N_ ("Put a beat exactly at each of these times"), N_ ("S,S,…")),
    TACTUS_CLI_STRING_ENTRY ("taps", &options.taps,
                             N_ ("Follow these rough times of beats in a row"), N_ ("S,S,…")),
    { "timing", 0, 0, G_OPTION_ARG_FILENAME, &options.timing_path,
      N_ ("Compare this chart file’s timing with the audio, instead of searching"), N_ ("FILE") },
    TACTUS_CLI_INPUT_ENTRIES (&options.input),
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_sync, arguments, entries, 1, 1, error);
  g_autoptr (TactusOnsets) onsets =
      operands ? tactus_onsets_detect_in_file (operands[0], error) : NULL;
  g_autoptr (TactusTempoEstimate) estimate =
      onsets ? make_estimate (&options, onsets, error) : NULL;

  if (estimate == NULL)
    return TACTUS_CLI_FAILED;

  g_autoptr (GArray) alternatives = list_alternatives (estimate);
  g_autoptr (GArray) disagreements =
      tactus_disagreements_find (onsets, estimate->timing, estimate->start_s, estimate->end_s);
  Result result = { estimate, alternatives, disagreements };

  if (!options.as_json)
    print_text (&result);
  else
    {
      print_json (&result);
      if (estimate->confidence < TACTUS_CONFIDENCE_LOW)
        tactus_cli_warn (tactus_tempo_estimate_describe (estimate));
    }
  return TACTUS_CLI_DONE;
}

const TactusCliCommand tactus_cli_sync = { "sync", N_ ("AUDIO"),
                                           N_ ("Find a song’s tempo map and offset"), run };
