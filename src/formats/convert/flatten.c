/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/flatten.h"

#include "formats/convert/timed.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/wording.h"

#define MOVED_S 100e-6

typedef struct
{
  const TactusTiming *timing;
  const TactusRetimer *retimer;
  const TactusFlatTarget *target;
  TactusTally *tally;
} Flattening;

static gint64
place (const Flattening *flattening, gint64 ticks, gboolean *is_moved)
{
  if (flattening->retimer == NULL)
    return tactus_timed_get_ms (flattening->timing, ticks);

  gint64 placed = tactus_retimer_place (flattening->retimer, flattening->timing, ticks);

  if (fabs (tactus_timing_get_time_s (tactus_retimer_get_timing (flattening->retimer), placed)
            - tactus_timing_get_time_s (flattening->timing, ticks))
      > MOVED_S)
    *is_moved = TRUE;
  return placed;
}

/* Returns FALSE for a note that is left out. */
static gboolean
flatten_note (const Flattening *flattening, const TactusNote *note, TactusFlatNote *flat)
{
  const TactusFlatTarget *target = flattening->target;
  gboolean is_moved = FALSE;
  int left = note->lane, right = note->lane + 1;
  TactusTallyKind reason;

  *flat = (TactusFlatNote){ note, place (flattening, note->ticks, &is_moved), 0, note->lane,
                            note->type };
  flat->end = flat->start;
  for (guint i = 1, n_points = tactus_note_get_n_points (note); i < n_points; i++)
    if (i + 1 == n_points || (target->keeps & TACTUS_KEEPS_SLIDES))
      flat->end = place (flattening, tactus_note_get_point (note, i).ticks, &is_moved);
  if (target->keeps & TACTUS_KEEPS_WIDTHS)
    tactus_note_get_lane_range (note, &left, &right);

  if (!tactus_note_is_played (note))
    reason = TACTUS_TALLY_ONLY_SHOWN;
  else if (note->type == TACTUS_NOTE_MINE && !(target->keeps & TACTUS_KEEPS_MINES))
    reason = TACTUS_TALLY_MINE;
  else if (target->lanes > 0 && right > target->lanes)
    reason = TACTUS_TALLY_NO_LANE;
  else if (flattening->retimer != NULL && flat->start < 0)
    reason = TACTUS_TALLY_TOO_EARLY;
  else
    {
      if (is_moved)
        tactus_tally_add (flattening->tally, TACTUS_TALLY_MOVED, note);
      return TRUE;
    }
  tactus_tally_add (flattening->tally, reason, note);
  return FALSE;
}

static void
simplify (const Flattening *flattening, TactusFlatNote *flat)
{
  const TactusFlatTarget *target = flattening->target;
  const TactusNote *note = flat->source;
  TactusTally *tally = flattening->tally;

  if (tactus_note_is_long (note) && flat->end <= flat->start)
    {
      tactus_tally_add (tally, TACTUS_TALLY_HOLD_AS_TAP, note);
      flat->type = TACTUS_NOTE_TAP;
      flat->end = flat->start;
    }
  else if (note->type == TACTUS_NOTE_SLIDE && !(target->keeps & TACTUS_KEEPS_SLIDES))
    {
      tactus_tally_add (tally, TACTUS_TALLY_SLIDE_AS_HOLD, note);
      flat->type = TACTUS_NOTE_HOLD;
    }
  else if (note->type == TACTUS_NOTE_FLICK && !(target->keeps & TACTUS_KEEPS_FLICKS))
    {
      tactus_tally_add (tally, TACTUS_TALLY_FLICK_AS_TAP, note);
      flat->type = TACTUS_NOTE_TAP;
    }
  if (tactus_note_is_long (note) && note->direction != TACTUS_DIRECTION_NONE
      && !(target->keeps & TACTUS_KEEPS_SLIDES))
    tactus_tally_add (tally, TACTUS_TALLY_DIRECTION, note);
  if (note->width > 1 && !(target->keeps & TACTUS_KEEPS_WIDTHS))
    tactus_tally_add (tally, TACTUS_TALLY_WIDTH, note);
  if (tactus_note_get_foreign_type (note) != NULL
      || (tactus_note_get_tag (note) != NULL
          && (target->keeps_tag == NULL || !target->keeps_tag (note))))
    tactus_tally_add (tally, TACTUS_TALLY_TAG, note);
}

/* Shortens `last`, the lane's note before `flat`, so that they do not overlap. Returns FALSE where
 * they start together, and `flat` must be left out. */
static gboolean
make_room (const Flattening *flattening, TactusFlatNote *last, const TactusFlatNote *flat)
{
  gint64 gap =
      flattening->retimer != NULL ? tactus_retimer_get_step_ticks (flattening->retimer) : 1;

  if (flattening->target->keeps & TACTUS_KEEPS_TOUCHING)
    gap = 0;
  /* A slide that becomes a hold would cover notes that it had moved away from, so it is shortened
   * even in a format that can hold overlaps. */
  if ((flattening->target->keeps & TACTUS_KEEPS_OVERLAPS)
      && (last->type != TACTUS_NOTE_SLIDE || (flattening->target->keeps & TACTUS_KEEPS_SLIDES)
          || last->start == flat->start))
    return TRUE;
  if (last->start == flat->start)
    {
      tactus_tally_add (flattening->tally, TACTUS_TALLY_STACKED, flat->source);
      return FALSE;
    }
  if (last->end > last->start && last->end > flat->start - gap)
    {
      tactus_tally_add (flattening->tally, TACTUS_TALLY_SHORTENED, last->source);
      last->end = MAX (flat->start - gap, last->start);
    }
  return TRUE;
}

GArray *
tactus_flatten_chart (const TactusSong *song, const TactusChart *chart,
                      const TactusRetimer *retimer, const TactusFlatTarget *target,
                      TactusTally *tally)
{
  const Flattening flattening = { tactus_song_get_timing (song, chart), retimer, target, tally };
  GArray *notes = g_array_sized_new (FALSE, FALSE, sizeof (TactusFlatNote),
                                     tactus_note_list_get_length (chart->notes));
  guint n_to_last[TACTUS_MAX_LANES] = { 0 };
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      TactusFlatNote flat;

      if (!flatten_note (&flattening, note, &flat))
        continue;
      if (n_to_last[flat.lane] > 0
          && !make_room (&flattening,
                         &g_array_index (notes, TactusFlatNote, n_to_last[flat.lane] - 1), &flat))
        continue;
      g_array_append_val (notes, flat);
      n_to_last[flat.lane] = notes->len;
    }
  for (guint i = 0; i < notes->len; i++)
    simplify (&flattening, &g_array_index (notes, TactusFlatNote, i));
  return notes;
}

static gboolean
has_rules (const TactusChart *chart)
{
  return chart->rules != NULL || chart->custom_rules != NULL || chart->fingers > 0
         || chart->random_lanes;
}

void
tactus_flatten_report_song (const TactusSong *song, const TactusChart *chart, TactusKeeps keeps,
                            GPtrArray *losses)
{
  gboolean loses_rules = chart != NULL && has_rules (chart);
  guint n_speeds = tactus_note_list_get_length (tactus_song_get_speeds (song, chart));

  if (!(keeps & TACTUS_KEEPS_SPEEDS))
    tactus_tally_report_count (TACTUS_TALLY_SPEED, n_speeds, losses);
  if (!(keeps & TACTUS_KEEPS_SECTIONS))
    tactus_tally_report_count (TACTUS_TALLY_SECTION, tactus_note_list_get_length (song->sections),
                               losses);
  for (guint i = 0; chart == NULL && i < song->charts->len; i++)
    loses_rules |= has_rules (tactus_song_get_chart (song, i));
  if (!(keeps & TACTUS_KEEPS_STEMS) && song->stems != NULL && song->stems[0] != NULL)
    tactus_losses_add (losses, _ ("The file does not name the song’s extra audio tracks"));
  if (loses_rules)
    tactus_losses_add (losses, _ ("The rules of play are left out"));
}

static TactusDetails
find_details (const TactusSong *song, const TactusChart *only)
{
  TactusDetails details = (*song->title != '\0' ? TACTUS_DETAIL_TITLE : 0)
                          | (*song->artist != '\0' ? TACTUS_DETAIL_ARTIST : 0)
                          | (song->jacket != NULL ? TACTUS_DETAIL_JACKET : 0)
                          | (song->audio != NULL ? TACTUS_DETAIL_AUDIO : 0);

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (only == NULL || chart == only)
        details |= (chart->author != NULL && *chart->author != '\0' ? TACTUS_DETAIL_AUTHOR : 0)
                   | (chart->level != 0 ? TACTUS_DETAIL_LEVEL : 0)
                   | (*chart->name != '\0' ? TACTUS_DETAIL_NAME : 0);
    }
  return details;
}

void
tactus_flatten_report_details (const TactusSong *song, const TactusChart *chart,
                               TactusDetails lacking, GPtrArray *losses)
{
  /* The names are in the order of the bits that stand for them. */
  const char *const names[] = {
    C_ ("song detail", "title"),          C_ ("song detail", "artist"),
    C_ ("song detail", "chart author"),   C_ ("song detail", "level"),
    C_ ("song detail", "jacket"),         C_ ("song detail", "audio file"),
    C_ ("song detail", "difficulty name")
  };
  g_autoptr (GString) list = g_string_new (NULL);

  lacking &= find_details (song, chart);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (lacking & 1U << i)
      tactus_wording_add_to_list (list, "%s", names[i]);
  if (list->len > 0)
    /* Translators: %s is a list such as “artist, level”. */
    tactus_losses_add_remark (losses, _ ("The format has no place for: %s"), list->str);
}

void
tactus_flatten_report_meters (const TactusTiming *timing, GPtrArray *losses)
{
  guint n_meters, n_lost = 0;
  const TactusTimingPoint *meters =
      tactus_timing_get_points (timing, TACTUS_TIMING_METER, &n_meters);

  for (guint i = 0; i < n_meters; i++)
    n_lost += meters[i].beats != 4 || meters[i].unit != 4;
  tactus_tally_report_count (TACTUS_TALLY_METER, n_lost, losses);
}

gboolean
tactus_flatten_check_size (guint64 n_bytes, GError **error)
{
  if (n_bytes <= TACTUS_MAX_FILE_BYTES)
    return TRUE;
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
               _ ("In this format the file would be past the limit of 64 MB"));
  return FALSE;
}
