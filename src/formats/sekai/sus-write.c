/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/convert/flatten.h"
#include "formats/convert/steps.h"
#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-headers.h"
#include "formats/sekai/sus-writer.h"
#include "formats/sekai/usc.h"
#include "formats/text/append.h"
#include "model/grid.h"

#include <math.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
/* A data line has three digits for its bar, and #MEASUREBS gives the thousands. */
#define BARS_PER_BASE 1000
/* Pairs that would make a line longer than this go on another. */
#define MAX_PAIRS_PER_LINE 1920

/* A pair with its place in a bar, which is `index / division` of the way through. */
typedef struct
{
  const TactusSusPair *pair;
  gint64 bar; /* From 0. */
  gint64 index, division;
} Slot;

void
tactus_sus_start_line (TactusSusWriter *writer, gint64 bar, const char *name)
{
  if (bar - bar % BARS_PER_BASE != writer->first_bar)
    {
      writer->first_bar = bar - bar % BARS_PER_BASE;
      g_string_append_printf (writer->out, "#MEASUREBS %" G_GINT64_FORMAT "\n", writer->first_bar);
    }
  g_string_append_printf (writer->out, "#%03d%s:", (int)(bar % BARS_PER_BASE), name);
}

static Slot
make_slot (const TactusSusWriter *writer, const TactusSusPair *pair)
{
  TactusBar bar = tactus_grid_get_bar_at (writer->timing, (gint64)pair->position);
  gint64 index = (gint64)pair->position - bar.start_ticks;
  gint64 division = bar.end_ticks - bar.start_ticks;

  if (pair->division > 0)
    {
      index = MIN (llround ((double)index * pair->division / (double)division), pair->division - 1);
      division = pair->division;
    }

  gint64 common = tactus_steps_get_common_divisor (division, index);

  return (Slot){ pair, bar.number - 1, index / common, division / common };
}

/* The game wants the marks of a point before the point, as editors write them. */
static int
get_kind_rank (int kind)
{
  return kind == TACTUS_SUS_DIRECTIONAL ? 2 * TACTUS_SUS_TAP + 1 : 2 * kind;
}

static int
compare_lines (const Slot *first, const Slot *second)
{
  const TactusSusPair *a = first->pair, *b = second->pair;

  if (a->attribute != b->attribute)
    return strcmp (a->attribute, b->attribute);
  if (a->kind != b->kind)
    return get_kind_rank (a->kind) - get_kind_rank (b->kind);
  if (a->speed_group != b->speed_group)
    return strcmp (a->speed_group, b->speed_group);
  if (first->bar != second->bar)
    return COMPARE (first->bar, second->bar);
  if (a->order != b->order)
    return COMPARE (a->order, b->order);
  return a->lane != b->lane ? a->lane - b->lane : COMPARE (a->channel, b->channel);
}

static int
compare_slots (gconstpointer first, gconstpointer second)
{
  const Slot *a = first, *b = second;
  int order = compare_lines (a, b);

  return order != 0 ? order : COMPARE (a->pair->position, b->pair->position);
}

/* Writes the commands that give the lines below them the pair's speed group and attribute. `style`
 * is a pair with those in force. */
static void
switch_style (GString *out, TactusSusPair *style, const TactusSusPair *pair)
{
  if (pair->attribute != style->attribute)
    g_string_append_printf (out, "#ATTRIBUTE %s\n", pair->attribute);
  if (pair->speed_group != style->speed_group
      && g_str_equal (pair->speed_group, TACTUS_SUS_NO_GROUP))
    g_string_append (out, "#NOSPEED\n");
  else if (pair->speed_group != style->speed_group)
    g_string_append_printf (out, "#HISPEED %s\n", pair->speed_group);
  *style = *pair;
}

static void
append_rests (GString *out, gint64 n_pairs)
{
  gsize length = 2 * (gsize)n_pairs;

  g_string_set_size (out, out->len + length);
  memset (out->str + out->len - length, '0', length);
}

static void
write_line (TactusSusWriter *writer, const Slot *slots, guint n_slots, gint64 division)
{
  const TactusSusPair *first = slots[0].pair;
  gboolean is_tempo = first->kind == TACTUS_SUS_TIMING && first->lane == TACTUS_SUS_TEMPO;
  char name[10] = { tactus_sus_format_digit (first->kind), tactus_sus_format_digit (first->lane) };
  GString *out = writer->out;
  gint64 n_written = 0;

  g_unichar_to_utf8 (first->channel, name + 2);
  tactus_sus_start_line (writer, slots[0].bar, name);
  for (const Slot *slot = slots; slot < slots + n_slots; slot++)
    {
      const char digits[] = { tactus_sus_format_digit (slot->pair->type),
                              tactus_sus_format_digit (slot->pair->width) };
      gint64 index = slot->index * (division / slot->division);

      append_rests (out, index - n_written);
      n_written = index + 1;
      for (int i = 0; i < 2; i++)
        g_string_append_c (out, is_tempo ? g_ascii_toupper (digits[i]) : digits[i]);
      if (slot->pair->speed_ratio != 0)
        {
          g_string_append_c (out, ',');
          tactus_text_append_number (out, slot->pair->speed_ratio);
          g_string_append_c (out, ' ');
        }
    }
  append_rests (out, division - n_written);
  g_string_append_c (out, '\n');
}

/* How many of the slots share a line with the first, and the division that they need together. */
static guint
fill_line (const Slot *slots, guint n_slots, gint64 *division)
{
  guint n_taken = 1;

  for (*division = slots[0].division; n_taken < n_slots; n_taken++)
    {
      const Slot *next = &slots[n_taken];
      gint64 factor = next->division / tactus_steps_get_common_divisor (*division, next->division);

      if (compare_lines (slots, next) != 0 || next->pair->position == next[-1].pair->position
          || (factor > 1 && (double)*division * (double)factor > MAX_PAIRS_PER_LINE)
          || (double)next->index / (double)next->division
                 <= (double)next[-1].index / (double)next[-1].division)
        break;
      *division *= factor;
    }
  return n_taken;
}

static gboolean
write_pairs (TactusSusWriter *writer, GError **error)
{
  g_autoptr (GArray) array = g_array_sized_new (FALSE, FALSE, sizeof (Slot), writer->pairs->len);
  TactusSusPair style = writer->plain;

  for (guint i = 0; i < writer->pairs->len; i++)
    {
      Slot slot = make_slot (writer, &g_array_index (writer->pairs, TactusSusPair, i));

      g_array_append_val (array, slot);
    }
  g_array_sort (array, compare_slots);
  for (guint first = 0, n_slots; first < array->len; first += n_slots)
    {
      const Slot *slots = &g_array_index (array, Slot, first);
      gint64 division;

      n_slots = fill_line (slots, array->len - first, &division);
      if (!tactus_flatten_check_size (writer->out->len + 2 * (guint64)division, error))
        return FALSE;
      switch_style (writer->out, &style, slots->pair);
      write_line (writer, slots, n_slots, division);
    }
  return TRUE;
}

static gboolean
write_file (TactusSusWriter *writer, GPtrArray *losses, GError **error)
{
  const TactusSong *song = writer->song;
  const TactusChart *chart = writer->chart;

  if (!tactus_sus_choose_timing (writer, losses, error))
    return FALSE;
  tactus_flatten_report_song (song, chart, TACTUS_KEEPS_SPEEDS, losses);
  tactus_usc_report_own_data (song, chart, losses);
  /* The reader names the difficulty after the title. */
  if (!g_str_equal (chart->name, song->title))
    tactus_flatten_report_details (song, chart, TACTUS_DETAIL_NAME, losses);
  tactus_sus_headers_write (writer->out, song, chart, tactus_timing_get_offset_us (writer->timing),
                            losses);
  /* Sonolus needs this to be the last #REQUEST. */
  g_string_append_printf (writer->out, "#REQUEST \"ticks_per_beat %d\"\n\n",
                          writer->ticks_per_beat);
  tactus_sus_collect_notes (writer, losses);
  if (!tactus_sus_write_timing (writer, error))
    return FALSE;
  tactus_tally_report (&writer->tally, song, chart, losses);
  return write_pairs (writer, error);
}

GBytes *
tactus_sus_write (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
                  GError **error)
{
  const TactusChart *chart = tactus_song_get_chart (song, options->chart_index);
  const TactusProperties *file = tactus_properties_get_map (chart->properties, "sekai/file");
  const char *main_group = tactus_properties_get_text (file, "main_group", NULL);
  gint64 ticks_per_beat =
      tactus_properties_get_integer (file, "ticks_per_beat", TACTUS_SUS_TICKS_PER_BEAT);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (TactusSusPair));
  g_autoptr (GStringChunk) ids = g_string_chunk_new (256);
  TactusSusWriter writer = {
    .song = song,
    .chart = chart,
    .out = out,
    .ticks_per_beat = (int)CLAMP (ticks_per_beat, 1, G_MAXINT),
    .pairs = pairs,
    .ids = ids,
    .plain = { .speed_group = g_string_chunk_insert_const (
                   ids, tactus_sus_is_id (main_group) ? main_group : TACTUS_SUS_FIRST_GROUP),
               .attribute = g_string_chunk_insert_const (ids, "") },
  };
  g_auto (GStrv) group_ids = tactus_sekai_choose_group_ids (chart, writer.plain.speed_group,
                                                            TACTUS_SUS_N_GROUP_IDS, losses);

  writer.group_ids = group_ids;

  gboolean is_written = write_file (&writer, losses, error);

  g_clear_pointer (&writer.retimer, tactus_retimer_free);
  tactus_tally_clear (&writer.tally);
  return is_written ? g_string_free_to_bytes (g_steal_pointer (&out)) : NULL;
}
