/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/convert/importing.h"
#include "formats/convert/steps.h"
#include "formats/convert/timed.h"

#include <glib/gi18n.h>
#include <math.h>

/* How far a line may be put from its time to give it a tick of its own. */
#define MAX_DISPLACEMENT_MS 0.09

typedef struct
{
  const TactusClockRules *rules;
  const TactusTiming *timing;
  double common_bpm;
  TactusClockState state;
  TactusClockMoment moment; /* The last one that was read. */
  gint64 kiai_ticks;        /* Where kiai started, while it is on. */
  GArray *speeds, *events;
  GArray *expected; /* Of TactusClockLine, reused for each moment. */
} Reader;

/* Builds the tempo map and flags the tempos that are not in it. Sets `ticks` for those that are. */
static TactusTiming *
build_timing (GArray *lines, GArray *note_times_ms, gint64 *ticks, GPtrArray *losses,
              GError **error)
{
  g_autoptr (GArray) tempos = g_array_new (FALSE, FALSE, sizeof (TactusTimedTempo));
  g_autoptr (GArray) times_s =
      g_array_sized_new (FALSE, FALSE, sizeof (double), note_times_ms->len + lines->len);
  guint n_unusable = 0;

  g_array_set_size (times_s, note_times_ms->len);
  for (guint i = 0; i < note_times_ms->len; i++)
    g_array_index (times_s, double, i) = g_array_index (note_times_ms, double, i) / 1000;
  for (guint i = 0; i < lines->len; i++)
    {
      const TactusClockLine *line = &g_array_index (lines, TactusClockLine, i);
      TactusTimedTempo tempo = { line->time_ms / 1000, line->value, line->beats };

      if (line->is_tempo)
        g_array_append_val (tempos, tempo);
      else
        g_array_append_val (times_s, tempo.time_s);
    }
  if (tempos->len == 0)
    tactus_import_report_no_tempo (TACTUS_TIMED_ASSUMED_BPM, losses);

  TactusTiming *timing = tactus_timed_build (tempos, times_s, error);
  gint64 next_ticks = G_MAXINT64;

  for (guint i = lines->len, n_left = tempos->len; i-- > 0;)
    {
      TactusClockLine *line = &g_array_index (lines, TactusClockLine, i);

      if (!line->is_tempo)
        continue;

      const TactusTimedTempo *tempo = &g_array_index (tempos, TactusTimedTempo, --n_left);

      n_unusable += tempo->bpm == 0;
      /* Of two tempos on one tick, the later is in the map. */
      if (tempo->bpm == 0 || tempo->ticks == next_ticks)
        line->flags |= TACTUS_CLOCK_LINE_IS_UNUSED;
      else
        ticks[i] = next_ticks = tempo->ticks;
    }
  if (n_unusable > 0)
    tactus_losses_add_remark (losses,
                              /* Translators: %u is a number of tempo changes. */
                              ngettext ("%u unusable tempo is replaced; notes keep their times",
                                        "%u unusable tempos are replaced; notes keep their times",
                                        n_unusable),
                              n_unusable);
  return timing;
}

static gboolean
is_in_tempo_map (const TactusClockLine *line)
{
  return line->is_tempo && !(line->flags & TACTUS_CLOCK_LINE_IS_UNUSED);
}

/* Gives the other lines their ticks. Lines at one time share a tick. Lines at different times get
 * different ticks where there is room, so that a speed that lasts a moment is not lost. */
static void
place_lines (const TactusTiming *timing, const TactusClockLine *lines, guint n_lines, gint64 *ticks)
{
  for (guint i = 0, next_tempo = 0; i < n_lines; i++)
    {
      while (next_tempo < n_lines && (next_tempo < i || !is_in_tempo_map (&lines[next_tempo])))
        next_tempo++;
      if (next_tempo < n_lines && lines[next_tempo].time_ms == lines[i].time_ms)
        ticks[i] = ticks[next_tempo];
      else if (i > 0 && lines[i - 1].time_ms == lines[i].time_ms)
        ticks[i] = ticks[i - 1];
      else
        {
          gint64 latest = next_tempo < n_lines ? ticks[next_tempo] - 1 : G_MAXINT64;
          gint64 nearest = tactus_timing_get_ticks (timing, lines[i].time_ms / 1000);

          if (i > 0 && nearest <= ticks[i - 1])
            {
              double next_tick_ms = tactus_timing_get_time_s (timing, ticks[i - 1] + 1) * 1000;

              nearest = ticks[i - 1] + (next_tick_ms - lines[i].time_ms < MAX_DISPLACEMENT_MS);
            }
          ticks[i] = MIN (nearest, latest);
        }
    }
}

static void
add_kiai (Reader *reader, gint64 end_ticks, gboolean is_endless)
{
  gint64 length_ticks = end_ticks - reader->kiai_ticks;
  TactusEvent kiai = tactus_event_new (TACTUS_EVENT_KIAI, reader->kiai_ticks, length_ticks, NULL);

  if (is_endless)
    tactus_clock_set_note_file_value (&kiai, reader->rules->game, "endless_ticks",
                                      TACTUS_INTEGER (length_ticks));
  g_array_append_val (reader->events, kiai);
}

static void
add_sound_events (Reader *reader, gint64 ticks, TactusClockSound before, TactusClockSound sound)
{
  if (sound.is_kiai && !before.is_kiai)
    reader->kiai_ticks = ticks;
  else if (before.is_kiai && !sound.is_kiai)
    add_kiai (reader, ticks, FALSE);

  before.is_kiai = sound.is_kiai;
  if (tactus_clock_is_same_sound (before, sound))
    return;

  g_autoptr (TactusProperties) fields = TACTUS_PROPERTIES_NEW (
      { "sample_set", tactus_clock_sample_set_to_value (sound.sample_set) },
      { "sample_index",
        sound.sample_index != 0 ? TACTUS_INTEGER (sound.sample_index) : TACTUS_ABSENT },
      { "volume", TACTUS_INTEGER (sound.volume) });
  TactusEvent samples = tactus_event_new (TACTUS_CLOCK_EVENT_SAMPLES, ticks, 0, fields);

  g_array_append_val (reader->events, samples);
}

static gboolean
is_as_expected (const TactusClockLine *lines, guint n_lines, const GArray *expected)
{
  for (guint i = 0; i < n_lines && n_lines == expected->len; i++)
    {
      const TactusClockLine *a = &lines[i], *b = &g_array_index (expected, TactusClockLine, i);

      if (a->time_ms != b->time_ms || a->is_tempo != b->is_tempo || a->beats != b->beats
          || a->flags != b->flags || !tactus_clock_is_same_number (a->value, b->value)
          || !tactus_clock_is_same_sound (a->sound, b->sound))
        return FALSE;
    }
  return n_lines == expected->len;
}

/* The properties of a speed or a `file` event, or NULL where all three values are absent. */
static TactusProperties *
new_record (TactusClockGame game, TactusValue start, TactusValue scale, TactusValue lines)
{
  g_autoptr (TactusProperties) file =
      TACTUS_PROPERTIES_NEW ({ "start", start }, { "scale", scale }, { "lines", lines });

  if (file == NULL)
    return NULL;

  g_autoptr (TactusProperties) data = TACTUS_PROPERTIES_NEW ({ "file", TACTUS_MAP (file) });

  return TACTUS_PROPERTIES_NEW ({ tactus_clock_get_game_name (game), TACTUS_MAP (data) });
}

/* Brings `reader->moment` and `reader->state` up to date with the lines at one position. */
static void
follow_lines (Reader *reader, TactusClockLine *lines, guint n_lines)
{
  const TactusClockRules *rules = reader->rules;
  TactusClockMoment *moment = &reader->moment, before = *moment;
  gboolean has_tempo = FALSE, has_multiplier = FALSE;

  moment->time_ms = lines->time_ms;
  moment->starts_tempo = FALSE;
  for (const TactusClockLine *line = lines; line < lines + n_lines; line++)
    {
      has_tempo |= line->is_tempo;
      has_multiplier |= !line->is_tempo;
      if (line->is_tempo && rules->tempo_scales_speed)
        moment->scale = tactus_clock_get_scale (rules->game, line->value, reader->common_bpm);
      if (!is_in_tempo_map (line))
        continue;
      moment->starts_tempo = TRUE;
      moment->bpm = line->value;
      moment->beats = tactus_timed_get_usable_beats (line->beats);
    }
  tactus_clock_apply_lines (rules, lines, n_lines, &reader->state);
  moment->factor = tactus_clock_get_factor (rules->game, reader->state.multiplier, moment->scale);
  moment->sound = reader->state.sound;
  moment->changes_sound = !tactus_clock_is_same_sound (before.sound, moment->sound);
  /* A multiplier that changes nothing is still a speed, unless its line has another purpose. */
  moment->has_speed =
      !tactus_clock_is_same_number (before.factor, moment->factor)
      || (has_multiplier && !moment->changes_sound && !(has_tempo && rules->tempo_scales_speed));
}

static void
read_moment (Reader *reader, TactusClockLine *lines, guint n_lines, gint64 ticks,
             double recorded_scale)
{
  TactusClockGame game = reader->rules->game;
  TactusClockState before = reader->state;
  TactusClockMoment *moment = &reader->moment;

  follow_lines (reader, lines, n_lines);
  moment->changes_scale = moment->scale != recorded_scale;
  add_sound_events (reader, ticks, before.sound, moment->sound);
  g_array_set_size (reader->expected, 0);
  tactus_clock_fit_lines (reader->rules, moment, before, reader->expected);

  TactusValue hint =
      tactus_clock_find_exact_hint (reader->timing, ticks, moment->time_ms, moment->starts_tempo);

  if (moment->has_speed)
    {
      TactusEvent speed = tactus_speed_new (ticks, moment->factor);

      /* A tempo's hint must outlive the speed beside it. */
      if (!moment->starts_tempo && hint.type != TACTUS_VALUE_ABSENT)
        {
          g_autoptr (TactusProperties) own = new_record (game, hint, TACTUS_ABSENT, TACTUS_ABSENT);
          g_autoptr (TactusProperties) all = TACTUS_PROPERTIES_NEW (
              *tactus_properties_get_item (tactus_note_get_properties (&speed), 0),
              *tactus_properties_get_item (own, 0));

          tactus_note_set_properties (&speed, all);
          hint = TACTUS_ABSENT;
        }
      g_array_append_val (reader->speeds, speed);
    }

  g_autoptr (TactusProperties) list = is_as_expected (lines, n_lines, reader->expected)
                                          ? NULL
                                          : tactus_clock_lines_to_list (lines, n_lines);
  g_autoptr (TactusProperties) record = new_record (
      game, hint,
      moment->changes_scale ? tactus_clock_number_to_value (moment->scale) : TACTUS_ABSENT,
      list != NULL ? TACTUS_LIST (list) : TACTUS_ABSENT);

  if (record != NULL)
    {
      TactusEvent event = tactus_event_new (TACTUS_CLOCK_EVENT_FILE, ticks, 0, NULL);

      tactus_note_set_properties (&event, record);
      g_array_append_val (reader->events, event);
    }
}

/* osu!'s editor repeats the meter on each green line, and other tools write one number on all of
 * them. Returns that number, or -1 where the lines differ or agree with every tempo. */
static int
find_multiplier_beats (const TactusClockLine *lines, guint n_lines)
{
  int beats = -1;

  for (const TactusClockLine *line = lines; line < lines + n_lines; line++)
    if (!line->is_tempo && beats != line->beats && (beats >= 0 || line->beats < 0))
      return -1;
    else if (!line->is_tempo)
      beats = line->beats;
  for (const TactusClockLine *line = lines; line < lines + n_lines; line++)
    if (line->is_tempo && line->beats != beats)
      return beats;
  return -1;
}

/* Sets what holds before the first line: the first tempo, and the first speed where tempos scale
 * speeds. `n_first` lines are at the first position. */
static void
start_reading (Reader *reader, GArray *array, guint n_first)
{
  const TactusClockRules *rules = reader->rules;
  TactusClockLine *lines = (TactusClockLine *)array->data;
  TactusClockMoment *moment = &reader->moment;
  guint first_tempo = 0;

  while (first_tempo < array->len && !lines[first_tempo].is_tempo)
    first_tempo++;
  moment->scale =
      rules->tempo_scales_speed && first_tempo < array->len
          ? tactus_clock_get_scale (rules->game, lines[first_tempo].value, reader->common_bpm)
          : 1;
  moment->beats = tactus_timing_get_bar_runs (reader->timing, &(guint){ 0 })->beats;
  if (rules->game == TACTUS_CLOCK_OSU)
    {
      moment->sound = TACTUS_CLOCK_USUAL_SOUND;
      moment->multiplier_beats = find_multiplier_beats (lines, array->len);
    }
  reader->state =
      (TactusClockState){ rules->tempo_scales_speed ? 1 : rules->initial_speed, moment->sound };

  Reader probe = *reader;

  if (rules->tempo_scales_speed && n_first > 0)
    follow_lines (&probe, lines, n_first);
  moment->factor =
      tactus_clock_get_factor (rules->game, probe.state.multiplier, probe.moment.scale);
}

/* The speed before the first one is 1 in Tactus, so any other is a speed in the lead-in. */
static void
add_initial_speed (Reader *reader, double earliest_ms, gint64 first_ticks)
{
  double time_s = fmax (earliest_ms / 1000 - TACTUS_DEFAULT_LEAD_IN_S, 1 - TACTUS_MAX_TIME_S);
  gint64 ticks = MIN (tactus_timing_get_ticks (reader->timing, time_s), first_ticks - 1);
  TactusEvent speed = tactus_speed_new (ticks, reader->moment.factor);

  tactus_clock_set_note_file_value (&speed, reader->rules->game, "initial", TACTUS_BOOLEAN (TRUE));
  g_array_append_val (reader->speeds, speed);
}

static guint
count_lines_at (const gint64 *ticks, guint first, guint n_lines)
{
  guint end = first;

  while (end < n_lines && ticks[end] == ticks[first])
    end++;
  return end - first;
}

gboolean
tactus_clock_lines_read (const TactusClockRules *rules, GArray *array, GArray *note_times_ms,
                         TactusSong *song, GArray *events, TactusProperties **properties,
                         GPtrArray *losses, GError **error)
{
  g_array_sort (array, tactus_steps_compare_doubles);

  TactusClockLine *lines = (TactusClockLine *)array->data;
  guint n_lines = array->len;
  g_autofree gint64 *ticks = g_new0 (gint64, n_lines + 1);
  TactusTiming *timing = build_timing (array, note_times_ms, ticks, losses, error);

  if (timing == NULL)
    return FALSE;
  tactus_song_take_timing (song, timing);
  place_lines (timing, lines, n_lines, ticks);

  double earliest_ms = n_lines > 0 ? fmin (lines->time_ms, 0) : 0, last_ms = NAN;

  for (guint i = 0; i < note_times_ms->len; i++)
    {
      earliest_ms = fmin (earliest_ms, g_array_index (note_times_ms, double, i));
      last_ms = fmax (last_ms, g_array_index (note_times_ms, double, i));
    }

  g_autoptr (GArray) speeds = tactus_note_array_new ();
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (TactusClockLine));
  Reader reader = { .rules = rules,
                    .timing = timing,
                    .common_bpm = tactus_clock_find_common_bpm (rules->game, array, last_ms),
                    .speeds = speeds,
                    .events = events,
                    .expected = expected };
  gboolean has_tempo = FALSE;

  start_reading (&reader, array, count_lines_at (ticks, 0, n_lines));
  if (reader.moment.factor != 1)
    add_initial_speed (&reader, earliest_ms, ticks[0]);
  for (guint i = 0, n_here; i < n_lines; i += n_here)
    {
      n_here = count_lines_at (ticks, i, n_lines);
      read_moment (&reader, lines + i, n_here, ticks[i], i == 0 ? 1 : reader.moment.scale);
      has_tempo |= reader.moment.starts_tempo;
    }
  if (reader.state.sound.is_kiai)
    {
      gint64 end_ticks = isnan (last_ms) ? 0 : tactus_timing_get_ticks (timing, last_ms / 1000);

      add_kiai (&reader, MAX (end_ticks, ticks[n_lines - 1] + 1), TRUE);
    }

  tactus_note_list_replace (&song->speeds, tactus_speeds_new (speeds));
  if (rules->tempo_scales_speed)
    tactus_clock_set_file_value (properties, rules->game, "tempo_scales_speed",
                                 TACTUS_BOOLEAN (TRUE));
  if (rules->game == TACTUS_CLOCK_OSU && reader.moment.multiplier_beats >= 0)
    tactus_clock_set_file_value (properties, rules->game, "multiplier_beats",
                                 TACTUS_INTEGER (reader.moment.multiplier_beats));
  if (!has_tempo)
    tactus_clock_set_file_value (properties, rules->game, "tempo_is_assumed",
                                 TACTUS_BOOLEAN (TRUE));
  return TRUE;
}
