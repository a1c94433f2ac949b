/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/convert/steps.h"
#include "formats/convert/timed.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>

/* How far above a wanted speed osu!'s slowest multiplier may be before a slower tempo helps. */
#define NEARLY_STILL 0.02
#define NOWHERE G_MAXINT64

/* Something in the song that may need a line. */
typedef struct
{
  gint64 ticks;
  enum
  {
    CAUSE_TEMPO,
    CAUSE_SPEED,
    CAUSE_SAMPLES,
    CAUSE_KIAI_START,
    CAUSE_KIAI_END,
    CAUSE_RECORD,
  } kind;
  union
  {
    const TactusTimedTempo *tempo;
    const TactusEvent *event;
  };
} Cause;

typedef struct
{
  const TactusClockRules *rules;
  const TactusTiming *timing;
  const GArray *causes;
  gboolean has_recorded_scales;
  double common_bpm; /* Gives the scale where none is recorded. */
  double first_note_ms;
  TactusClockMoment start; /* What holds before the first cause. */

  TactusClockMoment moment;
  TactusClockState state;
  int n_kiais;             /* That cover the position. */
  double stand_in_bpm;     /* A tempo that was written only for its speed, or 0. */
  gint64 restore_ticks;    /* The bar at which the grid starts again after a stand-in. */
  guint n_out_of_range;    /* Speeds that a multiplier cannot give. */
  double bpm_at_speed_one; /* According to the recorded scales, or 0 before the first. */
  gboolean has_stale_scale;
  GArray *here, *lines; /* Of TactusClockLine: at the position, and all of them. */
} Writer;

static const TactusProperties *
get_own_file_map (TactusClockGame game, const TactusProperties *properties)
{
  return tactus_properties_get_map (
      tactus_properties_get_map (properties, tactus_clock_get_game_name (game)), "file");
}

static void
add_cause (GArray *causes, gint64 ticks, guint kind, const TactusEvent *event)
{
  Cause cause = { ticks, kind, .event = event };

  g_array_append_val (causes, cause);
}

/* Kiai that the file never turned off stays so, unless it has been shortened. */
static gboolean
is_endless (const TactusEvent *kiai, const TactusChart *chart)
{
  gint64 length_ticks = tactus_properties_get_integer (tactus_note_get_properties (kiai),
                                                       "osu/file/endless_ticks", 0);

  return length_ticks > 0
         && (kiai->length_ticks == length_ticks
             || tactus_note_get_end_ticks (kiai)
                    >= tactus_note_list_get_summary (chart->notes)->end_ticks);
}

/* `timing` is the chart's, and `own` is the one that places the events. */
static void
add_event_causes (GArray *causes, TactusClockGame game, const TactusChart *chart,
                  const TactusNoteList *events, const TactusTiming *own, const TactusTiming *timing)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    {
      gint64 ends[] = { event->ticks, tactus_note_get_end_ticks (event) };

      for (guint i = 0; own != timing && i < G_N_ELEMENTS (ends); i++)
        ends[i] = tactus_timing_get_ticks (timing, tactus_timing_get_time_s (own, ends[i]));
      if (tactus_event_is_kind (event, TACTUS_CLOCK_EVENT_FILE))
        add_cause (causes, ends[0], CAUSE_RECORD, event);
      else if (game == TACTUS_CLOCK_OSU && tactus_event_is_kind (event, TACTUS_CLOCK_EVENT_SAMPLES))
        add_cause (causes, ends[0], CAUSE_SAMPLES, event);
      else if (game == TACTUS_CLOCK_OSU && tactus_event_is_kind (event, TACTUS_EVENT_KIAI)
               && ends[1] > ends[0])
        {
          add_cause (causes, ends[0], CAUSE_KIAI_START, event);
          if (!is_endless (event, chart))
            add_cause (causes, ends[1], CAUSE_KIAI_END, event);
        }
    }
}

/* Adds a cause for each speed but the initial one, whose factor it returns. */
static double
add_speed_causes (GArray *causes, const TactusNoteList *speeds)
{
  gint64 earliest_ticks = NOWHERE;
  double initial = 1;

  for (guint i = 0; i < causes->len; i++)
    earliest_ticks = MIN (earliest_ticks, g_array_index (causes, Cause, i).ticks);
  TACTUS_FOR_EACH_NOTE (speed, speeds)
    {
      const TactusProperties *file = tactus_clock_get_file_map (tactus_note_get_properties (speed));

      if (speed->ticks < earliest_ticks && tactus_properties_get_boolean (file, "initial", FALSE))
        initial = tactus_speed_get_factor (speed);
      else
        add_cause (causes, speed->ticks, CAUSE_SPEED, speed);
      earliest_ticks = MIN (earliest_ticks, speed->ticks);
    }
  return initial;
}

/* osu!'s multipliers go from 0.01 to 10. As charters do, reach further with a tempo that is there
 * only for its speed. Changes the moment to what can be written, and returns whether it starts a
 * tempo that the song does not have. */
static gboolean
fit_to_osu (Writer *writer, TactusClockMoment *moment, gint64 ticks, gboolean is_paused)
{
  double wanted = moment->factor, stand_in_bpm = 0;
  double multiplier = fmax (wanted, 0) / moment->scale;
  double allowed = CLAMP (multiplier, TACTUS_OSU_MIN_MULTIPLIER, TACTUS_OSU_MAX_MULTIPLIER);
  gboolean is_in_range = tactus_clock_is_same_number (allowed, multiplier);
  double real_bpm = CLAMP (moment->bpm, TACTUS_OSU_MIN_BPM, TACTUS_OSU_MAX_BPM);

  if (!is_in_range && fabs (allowed - multiplier) * moment->scale > NEARLY_STILL)
    stand_in_bpm = CLAMP (real_bpm * multiplier / allowed, TACTUS_OSU_MIN_BPM, TACTUS_OSU_MAX_BPM);
  writer->n_out_of_range +=
      !is_in_range && !is_paused && (moment->has_speed || moment->starts_tempo);

  gboolean is_extra = stand_in_bpm != writer->stand_in_bpm && !moment->starts_tempo;

  if (is_extra || moment->starts_tempo)
    writer->restore_ticks = NOWHERE;
  if (is_extra && stand_in_bpm == 0)
    {
      TactusBar bar = tactus_grid_get_bar_at (writer->timing, ticks);

      if (bar.start_ticks == ticks)
        is_extra = FALSE;
      else if (tactus_timing_get_time_s (writer->timing, bar.end_ticks) <= TACTUS_MAX_TIME_S)
        writer->restore_ticks = bar.end_ticks;
    }
  moment->starts_tempo |= stand_in_bpm != writer->stand_in_bpm;
  writer->stand_in_bpm = stand_in_bpm;
  if (stand_in_bpm > 0)
    {
      moment->scale *= stand_in_bpm / real_bpm;
      moment->bpm = stand_in_bpm;
    }
  if (!is_in_range)
    moment->factor = CLAMP (wanted, TACTUS_OSU_MIN_MULTIPLIER * moment->scale,
                            TACTUS_OSU_MAX_MULTIPLIER * moment->scale);
  return is_extra;
}

/* Writes the moment, starting from the recorded lines in `writer->here`. While the song pauses
 * for a stop, notes stand still. */
static void
write_moment (Writer *writer, TactusClockMoment moment, gint64 ticks, gboolean is_paused,
              gboolean hides_bar_line)
{
  GArray *here = writer->here;

  if (is_paused)
    moment.factor = 0;
  if (writer->rules->game == TACTUS_CLOCK_OSU)
    hides_bar_line |= fit_to_osu (writer, &moment, ticks, is_paused);
  else if (!isnormal (moment.scale))
    writer->n_out_of_range +=
        moment.factor != tactus_clock_get_factor (writer->rules->game, 1, moment.scale);

  tactus_clock_fit_lines (writer->rules, &moment, writer->state, here);
  for (guint i = 0; hides_bar_line && i < here->len; i++)
    if (g_array_index (here, TactusClockLine, i).is_tempo)
      g_array_index (here, TactusClockLine, i).flags |= TACTUS_CLOCK_LINE_HIDES_BAR_LINE;
  tactus_clock_apply_lines (writer->rules, (TactusClockLine *)here->data, here->len,
                            &writer->state);
  g_array_append_vals (writer->lines, here->data, here->len);
  g_array_set_size (here, 0);
}

/* Where tempos scale speeds, the first line also gives the speed before it. So a song that starts
 * at another speed needs a line for that. osu! reads a multiplier reliably only after a tempo, so
 * a map that did not come from the game starts with a tempo, a whole number of bars early. */
static void
write_lead_in (Writer *writer, gint64 ticks)
{
  const TactusClockMoment *first = &writer->moment;
  TactusClockMoment moment = writer->start;
  gboolean is_seen =
      (moment.factor != 1 && first->time_ms > 0) || writer->first_note_ms < first->time_ms - 1;

  if ((!is_seen || tactus_clock_is_same_number (moment.factor, first->factor))
      && (first->starts_tempo || writer->has_recorded_scales))
    return;
  moment.has_speed = TRUE;
  moment.sound = first->sound;
  moment.sound.is_kiai = FALSE;
  if (writer->has_recorded_scales)
    {
      moment.scale = first->scale;
      moment.time_ms = first->time_ms - 1;
    }
  else
    {
      ticks = tactus_grid_get_bar_at (writer->timing, ticks - 1).start_ticks;
      moment.starts_tempo = TRUE;
      moment.time_ms = fmax (tactus_clock_get_exact_ms (writer->timing, ticks, TACTUS_ABSENT, TRUE),
                             -1000 * TACTUS_MAX_TIME_S);
    }
  write_moment (writer, moment, ticks, FALSE, FALSE);
}

/* What the causes at one position say beyond the moment. */
typedef struct
{
  const TactusTimedTempo *tempo, *after_stop;
  const TactusProperties *record; /* The `file` map of a `file` event. */
  gboolean is_own_record;         /* It came from the game that is being written. */
  TactusValue hint;
} Extras;

static void
follow_cause (Writer *writer, const Cause *cause, Extras *extras)
{
  TactusClockMoment *moment = &writer->moment;
  const TactusProperties *properties =
      cause->kind != CAUSE_TEMPO ? tactus_note_get_properties (cause->event) : NULL;
  const TactusProperties *file = tactus_clock_get_file_map (properties);

  switch (cause->kind)
    {
    case CAUSE_TEMPO:
      *(extras->tempo == NULL ? &extras->tempo : &extras->after_stop) = cause->tempo;
      moment->starts_tempo = TRUE;
      moment->bpm = cause->tempo->bpm;
      moment->beats = cause->tempo->beats;
      if (writer->rules->tempo_scales_speed && !writer->has_recorded_scales)
        moment->scale =
            tactus_clock_get_scale (writer->rules->game, moment->bpm, writer->common_bpm);
      break;
    case CAUSE_SPEED:
      moment->has_speed = TRUE;
      moment->factor = tactus_speed_get_factor (cause->event);
      if (extras->tempo == NULL && extras->hint.type == TACTUS_VALUE_ABSENT)
        extras->hint = tactus_properties_get (file, "start");
      break;
    case CAUSE_SAMPLES:
      moment->changes_sound = TRUE;
      moment->sound = tactus_clock_get_event_sound (cause->event);
      break;
    case CAUSE_KIAI_START:
    case CAUSE_KIAI_END:
      moment->changes_sound = TRUE;
      writer->n_kiais += cause->kind == CAUSE_KIAI_START ? 1 : -1;
      break;
    case CAUSE_RECORD:
      extras->record = file;
      extras->is_own_record = file == get_own_file_map (writer->rules->game, properties);
      if (tactus_properties_get (file, "start").type != TACTUS_VALUE_ABSENT)
        extras->hint = tactus_properties_get (file, "start");
      break;
    }
}

static void
follow_recorded_scale (Writer *writer, const Extras *extras)
{
  TactusClockMoment *moment = &writer->moment;
  TactusClockGame game = writer->rules->game;
  const TactusProperties *record = extras->is_own_record ? extras->record : NULL;

  moment->changes_scale = tactus_properties_get (record, "scale").type != TACTUS_VALUE_ABSENT;
  moment->scale = tactus_clock_get_number (record, "scale", moment->scale);
  if (game == TACTUS_CLOCK_OSU && !(moment->scale >= 1e-5 && moment->scale <= 1e5))
    moment->scale = 1;

  /* Recorded lines may hold a later tempo at the same position, which the scale belongs to. */
  if (!moment->starts_tempo || tactus_properties_get_list (record, "lines") != NULL)
    return;

  double bpm_at_speed_one = tactus_clock_get_scale (game, moment->bpm, moment->scale);

  if (writer->bpm_at_speed_one == 0)
    writer->bpm_at_speed_one = bpm_at_speed_one;
  writer->has_stale_scale |= fabs (bpm_at_speed_one / writer->bpm_at_speed_one - 1) > 0.01;
}

static void
write_position (Writer *writer, gint64 ticks, const Extras *extras)
{
  TactusClockMoment *moment = &writer->moment;
  gboolean hides_bar_line = FALSE;

  moment->sound.is_kiai = writer->n_kiais > 0;
  moment->time_ms =
      tactus_clock_get_exact_ms (writer->timing, ticks, extras->hint, moment->starts_tempo);
  if (writer->has_recorded_scales)
    follow_recorded_scale (writer, extras);
  if (writer->lines->len == 0 && writer->rules->tempo_scales_speed)
    write_lead_in (writer, ticks);
  if (extras->tempo != NULL && extras->tempo->delay_s > 0)
    {
      TactusClockMoment delay = *moment;

      delay.starts_tempo = writer->lines->len == 0;
      delay.time_ms = round (moment->time_ms * 1000 - extras->tempo->delay_s * 1e6) / 1000;
      write_moment (writer, delay, ticks, TRUE, FALSE);
    }

  tactus_clock_lines_from_list (tactus_properties_get_list (extras->record, "lines"),
                                moment->time_ms, writer->here);
  /* Of the other game's lines, only a hidden bar line means the same in this game. */
  for (; !extras->is_own_record && writer->here->len > 0;
       g_array_remove_index_fast (writer->here, 0))
    hides_bar_line |= g_array_index (writer->here, TactusClockLine, 0).is_tempo
                      && (g_array_index (writer->here, TactusClockLine, 0).flags
                          & TACTUS_CLOCK_LINE_HIDES_BAR_LINE);
  write_moment (writer, *moment, ticks, extras->after_stop != NULL, hides_bar_line);

  if (extras->after_stop != NULL)
    {
      moment->time_ms = round (extras->after_stop->time_s * 1e9) / 1e6;
      write_moment (writer, *moment, ticks, FALSE, FALSE);
    }
}

/* Takes a copy of the writer, so that it can run again, and returns it as it ends. */
static Writer
write_all (Writer writer)
{
  const Cause *causes = (const Cause *)writer.causes->data;
  guint n_causes = writer.causes->len;
  const TactusClockRules *rules = writer.rules;

  if (rules->tempo_scales_speed && !writer.has_recorded_scales)
    writer.start.scale = tactus_clock_get_scale (rules->game, writer.start.bpm, writer.common_bpm);
  writer.moment = writer.start;
  writer.state =
      (TactusClockState){ rules->tempo_scales_speed ? 1 : writer.start.factor, writer.start.sound };
  g_array_set_size (writer.lines, 0);

  for (guint i = 0; i < n_causes || writer.restore_ticks != NOWHERE;)
    {
      gint64 ticks = MIN (i < n_causes ? causes[i].ticks : NOWHERE, writer.restore_ticks);
      Extras extras = { 0 };

      writer.moment.starts_tempo = ticks == writer.restore_ticks;
      writer.moment.has_speed = writer.moment.changes_sound = FALSE;
      for (; i < n_causes && causes[i].ticks == ticks; i++)
        follow_cause (&writer, &causes[i], &extras);
      write_position (&writer, ticks, &extras);
    }
  return writer;
}

static void
report (const Writer *writer, GPtrArray *losses)
{
  guint n_speeds = writer->n_out_of_range;

  if (n_speeds > 0 && writer->rules->game == TACTUS_CLOCK_OSU)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of scroll speed changes. */
        ngettext ("%u scroll speed is outside osu!’s range of 0.01 to 10, and is imitated as "
                  "nearly as extra timing points allow",
                  "%u scroll speeds are outside osu!’s range of 0.01 to 10, and are imitated as "
                  "nearly as extra timing points allow",
                  n_speeds),
        n_speeds);
  else if (n_speeds > 0)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of scroll speed changes. */
        ngettext ("%u scroll speed has no effect, since the tempo there is 0 or infinite",
                  "%u scroll speeds have no effect, since the tempo there is 0 or infinite",
                  n_speeds),
        n_speeds);
  if (writer->has_stale_scale)
    tactus_losses_add_remark (losses,
                              _ ("In the game this map scrolls faster at a higher tempo, so "
                                 "the changed tempos also change its scroll speed"));
}

static gboolean
is_assumed_timing (const TactusTiming *timing, const TactusProperties *file, const GArray *tempos)
{
  const TactusTimedTempo *first = &g_array_index (tempos, TactusTimedTempo, 0);

  return tactus_properties_get_boolean (file, "tempo_is_assumed", FALSE) && tempos->len == 1
         && first->bpm == TACTUS_TIMED_ASSUMED_BPM && first->beats == 4
         && tactus_timing_get_offset_us (timing) == 0;
}

GArray *
tactus_clock_lines_write (TactusClockRules *rules, const TactusSong *song, const TactusChart *chart,
                          double first_ms, double last_ms, GPtrArray *losses)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  const TactusProperties *file = get_own_file_map (rules->game, chart->properties);
  g_autoptr (GArray) tempos = tactus_timed_list_tempos (timing, losses);
  g_autoptr (GArray) causes = g_array_new (FALSE, FALSE, sizeof (Cause));
  g_autoptr (GArray) here = g_array_new (FALSE, FALSE, sizeof (TactusClockLine));
  const TactusTimedTempo *first = &g_array_index (tempos, TactusTimedTempo, 0);
  Writer writer = {
    .rules = rules,
    .timing = timing,
    .causes = causes,
    .has_recorded_scales = tactus_properties_get_boolean (file, "tempo_scales_speed", FALSE),
    .common_bpm = first->bpm,
    .first_note_ms = first_ms,
    .start = { .bpm = first->bpm, .beats = first->beats, .scale = 1 },
    .restore_ticks = NOWHERE,
    .here = here,
    .lines = g_array_new (FALSE, FALSE, sizeof (TactusClockLine)),
  };

  for (guint i = is_assumed_timing (timing, file, tempos) ? 1 : 0; i < tempos->len; i++)
    {
      Cause cause = { first[i].ticks, CAUSE_TEMPO, .tempo = &first[i] };
      TactusClockLine line = { first[i].time_s * 1000, first[i].bpm, .is_tempo = TRUE };

      g_array_append_val (causes, cause);
      g_array_append_val (writer.lines, line);
    }
  add_event_causes (causes, rules->game, chart, song->events, song->timing, timing);
  add_event_causes (causes, rules->game, chart, chart->events, timing, timing);
  writer.start.factor = add_speed_causes (causes, tactus_song_get_speeds (song, chart));
  g_array_sort (causes, tactus_steps_compare);

  rules->initial_speed = writer.start.factor;
  rules->tempo_scales_speed = writer.has_recorded_scales || rules->game == TACTUS_CLOCK_OSU;
  if (rules->game == TACTUS_CLOCK_OSU)
    {
      writer.start.sound = TACTUS_CLOCK_USUAL_SOUND;
      writer.start.multiplier_beats = tactus_clock_get_int (file, "multiplier_beats", -1);
    }
  writer.common_bpm = tactus_clock_find_common_bpm (rules->game, writer.lines, last_ms);

  Writer finished = write_all (writer);

  /* Stand-in tempos may have made another tempo the most common one. */
  if (finished.n_out_of_range > 0 && !writer.has_recorded_scales)
    {
      writer.common_bpm = tactus_clock_find_common_bpm (rules->game, writer.lines, last_ms);
      finished = write_all (writer);
    }
  report (&finished, losses);
  return writer.lines;
}
