/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/flatten.h"
#include "formats/stepmania/sm-notes.h"
#include "formats/text/append.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MOVED_S 100e-6

/* A note or an event on the rows that it gets in the file. */
typedef struct
{
  const TactusNote *source;
  gboolean is_event;
  int player, lane;
  gint64 row, end_row;
  const char *symbol; /* NULL once it has been left out. */
} Placed;

typedef struct
{
  int player, lane;
  gint64 row;
  const Placed *placed;
  gboolean is_end;
} Cell;

typedef struct
{
  const TactusSmOutput *output;
  const TactusSmTimingExport *export;
  const TactusTiming *timing; /* The chart's. */
  int lanes, n_players;
  GArray *placed;
  TactusTally tally;
  guint n_lost_events, n_unjudged, n_newly_judged;
} Writer;

static double
get_error_s (const Writer *writer, double row, double time_s)
{
  return fabs (writer->export->start_s + tactus_sm_clock_get_time_s (writer->export->clock, row)
               - time_s);
}

/* Finds the row that is nearest in time, which beside a stop is not the one nearest in beats. */
static gint64
find_row (const Writer *writer, gint64 ticks, double shift, gboolean *is_moved)
{
  double time_s = tactus_timing_get_time_s (writer->timing, ticks);
  double exact = tactus_sm_timing_export_get_row (writer->export, writer->timing, ticks, shift);
  double row = floor (exact + 1e-6);

  if (exact > row + 1e-6
      && get_error_s (writer, row + 1, time_s) < get_error_s (writer, row, time_s))
    row++;
  *is_moved |= get_error_s (writer, row, time_s) > MOVED_S;
  return (gint64)fmin (row, TACTUS_SM_ENDLESS_ROW);
}

/* Returns whether a cell is further from the note's time than anyone may have meant. */
static gboolean
place (const Writer *writer, Placed *placed)
{
  const TactusNote *note = placed->source;
  gboolean is_moved = FALSE, is_end_moved = FALSE;

  placed->row =
      find_row (writer, note->ticks, tactus_sm_get_shift (note, TACTUS_SM_ROW_SHIFT), &is_moved);
  /* The pause that let this note be played inside a warp may have gone. */
  if (!placed->is_event && tactus_sm_clock_is_skipped (writer->export->clock, (double)placed->row))
    placed->row = find_row (writer, note->ticks, 0, &is_moved);
  placed->end_row = placed->row;
  if (note->length_ticks > 0)
    placed->end_row = find_row (writer, tactus_note_get_end_ticks (note),
                                tactus_sm_get_shift (note, TACTUS_SM_END_ROW_SHIFT), &is_end_moved);
  placed->end_row = MAX (placed->end_row, placed->row);
  /* A hold that takes no time in the file was given one tick, so that it stays a hold. */
  return is_moved || (is_end_moved && note->length_ticks > 1);
}

static int
get_player (const Writer *writer, const TactusNote *note, gboolean is_partner)
{
  gint64 player = tactus_properties_get_integer (tactus_note_get_properties (note),
                                                 TACTUS_SM_PLAYER, is_partner ? 2 : 1);

  return (int)CLAMP (player, 1, writer->n_players) - 1;
}

static const char *
choose_symbol (const TactusNote *note)
{
  if (tactus_note_is_long (note))
    return tactus_note_has_tag_word (note, "roll") ? "4" : "2";
  if (note->type == TACTUS_NOTE_MINE)
    return "M";
  return tactus_note_has_tag_word (note, "lift") ? "L" : "1";
}

static void
add_note (Writer *writer, const TactusNote *note)
{
  gboolean is_partner = tactus_note_has_tag_word (note, "partner");
  Placed placed = { note, FALSE, is_partner ? get_player (writer, note, TRUE) : 0, note->lane,
                    .symbol = choose_symbol (note) };
  gboolean is_moved = place (writer, &placed);

  if (!tactus_note_is_played (note))
    tactus_tally_add (&writer->tally, TACTUS_TALLY_ONLY_SHOWN, note);
  else if (note->lane >= writer->lanes)
    tactus_tally_add (&writer->tally, TACTUS_TALLY_NO_LANE, note);
  else if (placed.row < 0)
    tactus_tally_add (&writer->tally, TACTUS_TALLY_TOO_EARLY, note);
  else
    {
      if (is_moved)
        tactus_tally_add (&writer->tally, TACTUS_TALLY_MOVED, note);
      g_array_append_val (writer->placed, placed);
    }
}

/* Text from a chart file must not end the line, the measure or the tag that it is written in. */
static gboolean
fits_in_line (const char *text)
{
  return strpbrk (text, "\r\n,&;#\\") == NULL && strstr (text, "//") == NULL;
}

/* Returns NULL for an event that is no cell. */
static const char *
get_event_symbol (const TactusEvent *event)
{
  if (tactus_event_is_kind (event, TACTUS_SM_FAKE))
    return "F";
  if (tactus_event_is_kind (event, TACTUS_SM_KEYSOUND))
    return "K";
  if (tactus_event_is_kind (event, TACTUS_SM_UNJUDGED_NOTE)
      || tactus_event_is_kind (event, TACTUS_SM_UNKNOWN_CELL))
    return tactus_properties_get_text (tactus_event_get_fields (event), "symbol", "1");
  return NULL;
}

/* Whether a note that was in a warp or a fake region would now have to be hit, though the charter
 * did not ask for that. Taking a fake region away does ask for it. */
static gboolean
comes_into_play (const Writer *writer, const Placed *placed)
{
  return tactus_event_is_kind (placed->source, TACTUS_SM_UNJUDGED_NOTE)
         && tactus_sm_clock_is_judged (writer->export->clock, (double)placed->row)
         && (tactus_sm_get_shift (placed->source, TACTUS_SM_ROW_SHIFT) != 0
             || !tactus_sm_output_holds_list (writer->output, TACTUS_SM_FAKES));
}

static void
add_event (Writer *writer, const TactusEvent *event)
{
  gint64 lane = tactus_properties_get_integer (tactus_event_get_fields (event), "lane", 0);
  Placed placed = { event, TRUE, get_player (writer, event, FALSE), (int)CLAMP (lane, -1, G_MAXINT),
                    .symbol = get_event_symbol (event) };

  if (placed.symbol == NULL)
    return;
  place (writer, &placed);
  if (strspn (placed.symbol, "24") == 0 || !tactus_event_is_kind (event, TACTUS_SM_UNJUDGED_NOTE))
    placed.end_row = placed.row;
  if (lane < 0 || lane >= TACTUS_MAX_LANES || placed.row < 0 || *placed.symbol == '\0'
      || !fits_in_line (placed.symbol) || comes_into_play (writer, &placed))
    writer->n_lost_events++;
  else
    g_array_append_val (writer->placed, placed);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Notes come before events, so a note wins a cell that both want. */
static int
compare_by_row (gconstpointer first, gconstpointer second)
{
  const Placed *a = first, *b = second;

  return a->row != b->row ? COMPARE (a->row, b->row) : COMPARE (a->is_event, b->is_event);
}

/* The game passes over keysounds and unknown symbols as it looks for the start of a hold. */
static gboolean
may_lie_inside (const Placed *placed, const Placed *hold)
{
  if (placed->end_row > placed->row || placed->row == hold->end_row
      || strchr ("234", *placed->symbol) != NULL)
    return FALSE;
  return strchr ("1LMF", *placed->symbol) == NULL
         || tactus_properties_get_boolean (tactus_note_get_properties (hold->source),
                                           TACTUS_SM_ENCLOSES_NOTES, FALSE);
}

static void
leave_out (Writer *writer, Placed *placed)
{
  if (placed->is_event)
    writer->n_lost_events++;
  else
    tactus_tally_add (&writer->tally, TACTUS_TALLY_STACKED, placed->source);
  placed->symbol = NULL;
}

/* `last` is the latest thing in the hold's lane, which may be the hold itself. */
static void
cut_hold (Writer *writer, Placed *hold, Placed *last, gint64 end_row)
{
  hold->end_row = end_row;
  if (hold->is_event)
    {
      leave_out (writer, hold);
      return;
    }
  tactus_tally_add (&writer->tally, TACTUS_TALLY_SHORTENED, hold->source);
  if (last != hold && last->row == end_row)
    leave_out (writer, last);
}

/* A cell holds one symbol, so a hold must end before the next note in its lane. */
static void
resolve_overlaps (Writer *writer)
{
  struct
  {
    Placed *last, *hold;
  } lanes[TACTUS_SM_MAX_PLAYERS][TACTUS_MAX_LANES] = { 0 };

  g_array_sort (writer->placed, compare_by_row);
  for (guint i = 0; i < writer->placed->len; i++)
    {
      Placed *placed = &g_array_index (writer->placed, Placed, i);
      Placed *last = lanes[placed->player][placed->lane].last;
      Placed *hold = lanes[placed->player][placed->lane].hold;
      gboolean overlaps =
          hold != NULL && placed->row <= hold->end_row && !may_lie_inside (placed, hold);

      if ((last != NULL && last->row == placed->row)
          || (overlaps && placed->is_event && !hold->is_event))
        {
          leave_out (writer, placed);
          continue;
        }
      if (overlaps)
        cut_hold (writer, hold, last, placed->row - 1);
      lanes[placed->player][placed->lane].last = placed;
      if (placed->end_row > placed->row)
        lanes[placed->player][placed->lane].hold = placed;
    }
}

static gboolean
keeps_tag (const Writer *writer, const Placed *placed)
{
  const char *words[3] = { NULL };
  guint n_words = 0;

  if (writer->n_players > 1)
    words[n_words++] = "partner";
  if (strchr ("4L", *placed->symbol) != NULL)
    words[n_words++] = *placed->symbol == '4' ? "roll" : "lift";
  return tactus_note_get_foreign_type (placed->source) == NULL
         && tactus_tag_has_only_words (placed->source, words);
}

static void
count_losses (Writer *writer, const Placed *placed)
{
  const TactusNote *note = placed->source;
  TactusTally *tally = &writer->tally;

  if (tactus_note_is_long (note) && placed->end_row == placed->row)
    tactus_tally_add (tally, TACTUS_TALLY_HOLD_AS_TAP, note);
  else if (note->type == TACTUS_NOTE_SLIDE)
    tactus_tally_add (tally, TACTUS_TALLY_SLIDE_AS_HOLD, note);
  else if (note->type == TACTUS_NOTE_FLICK)
    tactus_tally_add (tally, TACTUS_TALLY_FLICK_AS_TAP, note);
  if (tactus_note_is_long (note) && note->direction != TACTUS_DIRECTION_NONE)
    tactus_tally_add (tally, TACTUS_TALLY_DIRECTION, note);
  if (note->width > 1)
    tactus_tally_add (tally, TACTUS_TALLY_WIDTH, note);
  if (!keeps_tag (writer, placed))
    tactus_tally_add (tally, TACTUS_TALLY_TAG, note);
  writer->n_unjudged += !tactus_sm_clock_is_judged (writer->export->clock, (double)placed->row);
}

static int
compare_cells (gconstpointer first, gconstpointer second)
{
  const Cell *a = first, *b = second;

  if (a->player != b->player)
    return COMPARE (a->player, b->player);
  return a->row != b->row ? COMPARE (a->row, b->row) : COMPARE (a->lane, b->lane);
}

static GArray *
list_cells (Writer *writer)
{
  GArray *cells = g_array_sized_new (FALSE, FALSE, sizeof (Cell), writer->placed->len);

  for (guint i = 0; i < writer->placed->len; i++)
    {
      Placed *placed = &g_array_index (writer->placed, Placed, i);
      Cell ends[] = { { placed->player, placed->lane, placed->row, placed, FALSE },
                      { placed->player, placed->lane, placed->end_row, placed, TRUE } };

      if (placed->symbol == NULL)
        continue;
      if (placed->end_row == placed->row && tactus_note_is_long (placed->source)
          && strchr ("24", *placed->symbol) != NULL)
        placed->symbol = "1";
      if (!placed->is_event)
        count_losses (writer, placed);
      else if (tactus_event_is_kind (placed->source, TACTUS_SM_UNJUDGED_NOTE))
        writer->n_newly_judged +=
            tactus_sm_clock_is_judged (writer->export->clock, (double)placed->row);
      g_array_append_vals (cells, ends, placed->end_row > placed->row ? 2 : 1);
    }
  g_array_sort (cells, compare_cells);
  return cells;
}

static void
write_cell (GString *out, const Cell *cell)
{
  const TactusProperties *properties = tactus_note_get_properties (cell->placed->source);

  g_string_append (out, cell->is_end ? "3" : cell->placed->symbol);
  if (properties == NULL)
    return;

  gint64 keysound = tactus_properties_get_integer (properties, TACTUS_SM_KEYSOUND_INDEX, -1);
  const char *suffix = tactus_properties_get_text (
      properties, cell->is_end ? TACTUS_SM_END_SUFFIX : TACTUS_SM_SUFFIX, "");

  if (keysound >= 0 && !cell->is_end)
    g_string_append_printf (out, "[%" G_GINT64_FORMAT "]", keysound);
  else if (strspn (suffix, "[{") > 0 && fits_in_line (suffix))
    g_string_append (out, suffix);
}

/* Writes it with the fewest lines that the game's own editor would use. */
static void
write_measure (GString *out, const Cell *cells, guint n_cells, int lanes)
{
  static const int spacings[] = { 48, 24, 16, 12, 8, 6, 4, 3, 1 };
  guint choice = 0, next = 0;

  for (guint i = 0; i < n_cells;)
    if (cells[i].row % spacings[choice] == 0)
      i++;
    else
      {
        choice++;
        i = 0;
      }
  for (int row = 0; row < TACTUS_SM_ROWS_PER_MEASURE; row += spacings[choice])
    {
      int lane = 0;

      for (; next < n_cells && cells[next].row % TACTUS_SM_ROWS_PER_MEASURE == row; next++)
        {
          for (; lane < cells[next].lane; lane++)
            g_string_append_c (out, '0');
          write_cell (out, &cells[next]);
          lane++;
        }
      for (; lane < lanes; lane++)
        g_string_append_c (out, '0');
      g_string_append_c (out, '\n');
    }
}

static gboolean
write_measures (GString *out, const Cell *cells, guint n_cells, int lanes, GError **error)
{
  gint64 n_measures = n_cells > 0 ? cells[n_cells - 1].row / TACTUS_SM_ROWS_PER_MEASURE + 1 : 1;
  guint first = 0;

  for (gint64 measure = 0; measure < n_measures; measure++)
    {
      guint end = first;

      if (!tactus_flatten_check_size (out->len + (n_measures - measure) * 4 * lanes, error))
        return FALSE;
      while (end < n_cells && cells[end].row / TACTUS_SM_ROWS_PER_MEASURE == measure)
        end++;
      if (measure > 0)
        g_string_append (out, ",\n");
      write_measure (out, end > first ? &cells[first] : NULL, end - first, lanes);
      first = end;
    }
  return TRUE;
}

static void
report_losses (Writer *writer, const TactusChart *chart)
{
  GPtrArray *losses = writer->output->losses;

  tactus_report_added_lanes (chart, writer->lanes, losses);
  tactus_tally_report (&writer->tally, writer->output->song, chart, losses);
  if (writer->n_lost_events > 0)
    tactus_losses_add (
        losses,
        /* Translators: %s is the name of a difficulty. */
        ngettext ("“%s” loses %u fake, keysound or other note that is not judged",
                  "“%s” loses %u fakes, keysounds or other notes that are not judged",
                  writer->n_lost_events),
        chart->name, writer->n_lost_events);
  if (writer->n_unjudged > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %s is the name of a difficulty. */
        ngettext ("“%s” has %u note in a fake region, where the game does not judge it",
                  "“%s” has %u notes in fake regions, where the game does not judge them",
                  writer->n_unjudged),
        chart->name, writer->n_unjudged);
  if (writer->n_newly_judged > 0)
    tactus_losses_add_remark (
        losses,
        ngettext (
            /* Translators: the name of a difficulty, then a number of notes. */
            "“%s” has %u hidden note that has left its fake region, so the game judges it",
            "“%s” has %u hidden notes that have left their fake regions, so the game judges them",
            writer->n_newly_judged),
        chart->name, writer->n_newly_judged);
}

gboolean
tactus_sm_write_notes (GString *out, const TactusSmOutput *output, const TactusChart *chart,
                       const TactusSmTimingExport *timing, int lanes, int n_players, GError **error)
{
  g_autoptr (GArray) placed = g_array_new (FALSE, FALSE, sizeof (Placed));
  Writer writer = { output,
                    timing,
                    tactus_sm_timing_export_match (timing,
                                                   tactus_song_get_timing (output->song, chart)),
                    lanes,
                    n_players,
                    placed };

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    add_note (&writer, note);
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    add_event (&writer, event);
  resolve_overlaps (&writer);

  g_autoptr (GArray) cells = list_cells (&writer);
  guint first = 0;

  report_losses (&writer, chart);
  for (int player = 0; player < n_players; player++)
    {
      guint end = first;

      while (end < cells->len && g_array_index (cells, Cell, end).player == player)
        end++;
      if (player > 0)
        g_string_append (out, "&\n");
      if (!write_measures (out, end > first ? &g_array_index (cells, Cell, first) : NULL,
                           end - first, lanes, error))
        return FALSE;
      first = end;
    }
  return TRUE;
}
