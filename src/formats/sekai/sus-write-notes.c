/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-tags.h"
#include "formats/sekai/sus-writer.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
/* How much earlier a long note ends where a short one is on its end. */
#define GAP_TICKS ((double)TACTUS_TICKS_PER_BEAT / 8)
#define LONG_ROLES \
  (1U << TACTUS_SUS_ROLE_START | 1U << TACTUS_SUS_ROLE_MIDDLE | 1U << TACTUS_SUS_ROLE_END)

/* A short note, or one point of a long note. */
typedef struct
{
  TactusSusPoint point;
  TactusSusMeaning meaning;
  const char *kept_marks; /* Or NULL. */
  const TactusNote *note;
} Entry;

typedef struct
{
  TactusSusWriter *writer;
  int lanes, lane_shift;    /* The file's lane count, and what is added to a lane of the chart. */
  GArray *entries;          /* Of Entry. */
  GHashTable *short_places; /* A set of gint64 keys. */
  /* From a kind and a channel to a double: the position at which its last note ends. */
  GHashTable *channel_ends;
  GHashTable *reserved_channels; /* A set of those that notes or unused pairs ask for by name. */
  guint n_outside, n_sharing;
} Collector;

/* Sets the pair's speed group, attribute and speed ratio where the game's map of a note, a point or
 * an event has them. */
static void
style_pair (const TactusSusWriter *writer, TactusSusPair *pair, const TactusProperties *values)
{
  const char *speed_group = tactus_properties_get_text (values, "speed_group", NULL);
  const char *attribute = tactus_properties_get_text (values, "attribute", NULL);
  double speed_ratio = tactus_properties_get_number (values, "speed_ratio", NAN);

  if (tactus_sus_is_id (speed_group))
    pair->speed_group = g_string_chunk_insert_const (writer->ids, speed_group);
  if (tactus_sus_is_id (attribute) || g_strcmp0 (attribute, "") == 0)
    pair->attribute = g_string_chunk_insert_const (writer->ids, attribute);
  if (fabs (speed_ratio) < 1e15)
    pair->speed_ratio = speed_ratio;
}

static const TactusProperties *
get_values (const TactusNote *note)
{
  return tactus_properties_get_map (tactus_note_get_properties (note), TACTUS_SUS_GAME);
}

static int
get_small_integer (const TactusProperties *file, const char *name)
{
  return (int)CLAMP (tactus_properties_get_integer (file, name, 0), -TACTUS_SUS_BASE,
                     TACTUS_SUS_BASE);
}

/* Places one point of a note. `values` is its game's map, and `style` the pair that it follows
 * where that map says nothing. Returns FALSE where the point has moved in time. */
static gboolean
start_entry (const Collector *collector, Entry *entry, const TactusNotePoint *shown,
             const TactusProperties *values, const TactusSusPair *style)
{
  const TactusProperties *file = tactus_properties_get_map (values, "file");
  TactusSusPair *pair = &entry->point.pair;
  int lane = shown->lane + collector->lane_shift + get_small_integer (file, "lane_shift");
  int width = shown->width + get_small_integer (file, "extra_width");

  *pair = *style;
  pair->order = 0;
  pair->lane = (guint8)CLAMP (lane, 0, TACTUS_SUS_BASE - 1);
  pair->width = (guint8)CLAMP (width, 0, TACTUS_SUS_BASE - 1);
  /* The lane that an attached point had in the file must not follow it off the field. */
  if (lane != shown->lane + collector->lane_shift && collector->lanes == TACTUS_SUS_LANES)
    pair->lane = MIN (pair->lane, TACTUS_SUS_LANES - 1);
  entry->kept_marks = tactus_properties_get_text (file, "marks", NULL);
  style_pair (collector->writer, pair, values);

  const TactusSusWriter *writer = collector->writer;
  const char *id = tactus_sekai_get_group_id (writer->chart, writer->group_ids, entry->note);

  /* A head is in its note's scroll group, and so are the later points once that has changed. */
  if (style == &writer->plain || !tactus_sekai_keeps_point_groups (entry->note, id))
    pair->speed_group =
        id != NULL ? g_string_chunk_insert_const (writer->ids, id) : writer->plain.speed_group;
  return tactus_sus_place_pair (writer, pair, shown->ticks, file);
}

static gint64
get_place_key (double position, int lane)
{
  return (gint64)position * TACTUS_SUS_BASE + lane;
}

static gboolean
has_short_note (const Collector *collector, double position, int lane)
{
  gint64 key = get_place_key (position, lane);

  return g_hash_table_contains (collector->short_places, &key);
}

/* The game looks for skills and fever in the outer lanes, wherever an edit has moved them. */
static void
place_marker (const Collector *collector, TactusSusPair *pair, TactusSusTag tag)
{
  if (tag.is_fever && pair->lane != TACTUS_SUS_LANES - 1)
    {
      pair->lane = TACTUS_SUS_LANES - 1;
      pair->width = 1;
    }
  if (tag.is_skill && (collector->lane_shift > 0 || pair->lane == TACTUS_SUS_LANES - 1))
    pair->lane = 0;
}

static void
add_short_note (Collector *collector, const TactusNote *note, TactusSusTag tag)
{
  TactusSusWriter *writer = collector->writer;
  TactusNotePoint shown = tactus_note_get_point (note, 0);
  Entry entry = { .meaning = { tag.start }, .note = note };

  if (!start_entry (collector, &entry, &shown, get_values (note), &writer->plain))
    tactus_tally_add (&writer->tally, TACTUS_TALLY_MOVED, note);
  if (note->type != TACTUS_NOTE_TAP)
    entry.meaning.direction = note->direction;
  place_marker (collector, &entry.point.pair, tag);

  gint64 key = get_place_key (entry.point.pair.position, entry.point.pair.lane);

  if (g_hash_table_add (collector->short_places, g_memdup2 (&key, sizeof key)))
    g_array_append_val (collector->entries, entry);
  else
    tactus_tally_add (&writer->tally, TACTUS_TALLY_STACKED, note);
}

static gpointer
get_channel_key (int kind, gunichar channel)
{
  return GUINT_TO_POINTER (channel * TACTUS_SUS_BASE + (guint)kind);
}

/* A line has one letter for its channel, or none. */
static gboolean
parse_channel (const char *text, gunichar *channel)
{
  if (text == NULL || (*text != '\0' && (!tactus_sus_is_id (text) || *g_utf8_next_char (text))))
    return FALSE;
  *channel = g_ascii_isalpha (*text) ? (gunichar)g_ascii_tolower (*text) : g_utf8_get_char (text);
  return TRUE;
}

static gboolean
get_kept_channel (const TactusNote *note, gunichar *channel)
{
  return parse_channel (tactus_properties_get_text (get_values (note), "file/channel", NULL),
                        channel);
}

/* Takes the channel if its last note ends at least `gap` ticks before this one starts. */
static gboolean
take_channel (Collector *collector, gpointer key, double start, double end, double gap)
{
  const double *last_end = g_hash_table_lookup (collector->channel_ends, key);

  if (last_end != NULL && *last_end + gap > start)
    return FALSE;
  g_hash_table_insert (collector->channel_ends, key, g_memdup2 (&end, sizeof end));
  return TRUE;
}

/* Some readers get lost where a note starts on the end of the last one in its channel, so that is
 * the last resort. */
static gboolean
choose_channel (Collector *collector, const Entry *head, double end, gunichar *channel)
{
  const TactusSusPair *pair = &head->point.pair;

  if (get_kept_channel (head->note, channel)
      && take_channel (collector, get_channel_key (pair->kind, *channel), pair->position, end, 0))
    return TRUE;
  for (int gap = 1; gap >= 0; gap--)
    for (int i = 0; i < TACTUS_SUS_BASE; i++)
      {
        *channel = (gunichar)tactus_sus_format_digit (i);

        gpointer key = get_channel_key (pair->kind, *channel);

        if (!g_hash_table_contains (collector->reserved_channels, key)
            && take_channel (collector, key, pair->position, end, gap))
          return TRUE;
      }
  return FALSE;
}

/* A tap on the end of a long note would only mark that end, so the long note ends before it. */
static void
avoid_short_note (Collector *collector, Entry *end, double earliest)
{
  const double gaps[] = { GAP_TICKS, (double)TACTUS_TICKS_PER_BEAT / TACTUS_SUS_TICKS_PER_BEAT };
  TactusSusPair *pair = &end->point.pair;

  for (guint i = 0;
       i < G_N_ELEMENTS (gaps) && has_short_note (collector, pair->position, pair->lane); i++)
    if (pair->position - gaps[i] > earliest
        && !has_short_note (collector, pair->position - gaps[i], pair->lane))
      {
        pair->position -= gaps[i];
        pair->division = 0;
        tactus_tally_add (&collector->writer->tally, TACTUS_TALLY_SHORTENED, end->note);
      }
}

static void
describe_middle (Entry *entry, const TactusNotePoint *shown)
{
  TactusSusPair *pair = &entry->point.pair;
  gboolean is_guide = pair->kind == TACTUS_SUS_GUIDE;
  gint64 type = tactus_properties_get_integer (shown->properties, "sekai/file/type", 0);

  if (!is_guide && !tactus_properties_get_boolean (shown->properties, TACTUS_POINT_HIDDEN, FALSE))
    pair->type = TACTUS_SUS_RELAY;
  else if (type >= TACTUS_SUS_RELAY + !is_guide && type < TACTUS_SUS_BASE)
    pair->type = (guint8)type;
  else
    pair->type = TACTUS_SUS_HIDDEN_RELAY;
  if (tactus_properties_get_boolean (shown->properties, TACTUS_POINT_ATTACHED, FALSE))
    entry->meaning.traits = TACTUS_SUS_TYPE_3;
}

/* Fills in one entry for each point. Returns FALSE where any has moved in time. */
static gboolean
describe_points (Collector *collector, const TactusNote *note, TactusSusTag tag, Entry *entries)
{
  guint last = tactus_note_get_n_points (note) - 1;
  TactusSusRole start_role =
      tag.kind == TACTUS_SUS_GUIDE ? TACTUS_SUS_ROLE_GUIDE_START : TACTUS_SUS_ROLE_START;
  gboolean is_in_place = TRUE;

  for (guint i = 0; i <= last; i++)
    {
      TactusNotePoint shown = tactus_note_get_point (note, i);
      TactusSusPair *pair = &entries[i].point.pair;
      const TactusProperties *values =
          i == 0      ? get_values (note)
          : i == last ? tactus_properties_get_map (get_values (note), "file/end")
                      : tactus_properties_get_map (shown.properties, TACTUS_SUS_GAME);

      entries[i] = (Entry){ .point.role = start_role + (i > 0) + (i == last),
                            .point.is_in_critical = i > 0 && tag.start & TACTUS_SUS_CRITICAL,
                            .meaning.ease = shown.ease,
                            .note = note };
      is_in_place &= start_entry (collector, &entries[i], &shown, values,
                                  i == 0 ? &collector->writer->plain : &entries[0].point.pair);
      pair->kind = (guint8)tag.kind;
      pair->type = i == 0 ? TACTUS_SUS_START : TACTUS_SUS_END;
      if (i > 0 && i < last)
        describe_middle (&entries[i], &shown);
      if (i > 0 && pair->position <= entries[i - 1].point.pair.position)
        {
          pair->position = entries[i - 1].point.pair.position;
          pair->order = entries[i - 1].point.pair.order + 1;
        }
    }
  entries[0].meaning.traits = tag.start;
  entries[last].meaning = (TactusSusMeaning){ tag.end, note->direction };
  return is_in_place;
}

static void
add_long_note (Collector *collector, const TactusNote *note, TactusSusTag tag)
{
  TactusTally *tally = &collector->writer->tally;
  guint n_points = tactus_note_get_n_points (note);
  g_autofree Entry *entries = g_new (Entry, n_points);
  Entry *end = &entries[n_points - 1];
  gunichar channel;

  if (!describe_points (collector, note, tag, entries))
    tactus_tally_add (tally, TACTUS_TALLY_MOVED, note);
  if (tag.kind != TACTUS_SUS_GUIDE)
    avoid_short_note (collector, end, end[-1].point.pair.position);
  else if (note->direction != TACTUS_DIRECTION_NONE)
    tactus_tally_add (tally, TACTUS_TALLY_DIRECTION, note);
  if (!choose_channel (collector, entries, end->point.pair.position, &channel))
    {
      tactus_tally_add (tally, TACTUS_TALLY_STACKED, note);
      return;
    }
  for (guint i = 0; i < n_points; i++)
    entries[i].point.pair.channel = channel;
  g_array_append_vals (collector->entries, entries, n_points);
}

static void
add_note (Collector *collector, const TactusNote *note)
{
  TactusTally *tally = &collector->writer->tally;
  TactusSusTag tag = tactus_sus_parse_tag (note);
  TactusSusPair head;
  int left, right;

  tactus_note_get_lane_range (note, &left, &right);
  left += collector->lane_shift;
  right += collector->lane_shift;
  tactus_sus_place_pair (collector->writer, &head, note->ticks, NULL);
  if (note->type == TACTUS_NOTE_MINE || right > collector->lanes || head.position < 0)
    {
      tactus_tally_add (tally,
                        note->type == TACTUS_NOTE_MINE ? TACTUS_TALLY_MINE
                        : head.position < 0            ? TACTUS_TALLY_TOO_EARLY
                                                       : TACTUS_TALLY_NO_LANE,
                        note);
      return;
    }
  if (tag.has_other_words || tactus_note_get_foreign_type (note) != NULL)
    tactus_tally_add (tally, TACTUS_TALLY_TAG, note);
  if (note->direction == TACTUS_DIRECTION_ANY)
    tactus_tally_add (tally, TACTUS_TALLY_DIRECTION, note);
  if ((left < TACTUS_SUS_OUTER_LANES || right > TACTUS_SUS_LANES - TACTUS_SUS_OUTER_LANES)
      && tactus_note_is_played (note))
    collector->n_outside++;
  if (tactus_note_is_long (note))
    add_long_note (collector, note, tag);
  else
    add_short_note (collector, note, tag);
}

/* The marks that the file had, as long as an edit has not changed what they mean. */
static void
choose_marks (const Collector *collector, const Entry *entry, TactusSusMarks *marks)
{
  if (entry->kept_marks == NULL
      || !tactus_sus_marks_parse (marks, entry->kept_marks, &entry->point, collector->writer->ids)
      || !tactus_sus_marks_have_meaning (marks, &entry->point, entry->meaning))
    tactus_sus_marks_make_usual (marks, &entry->point, entry->meaning);
}

static void
add_place (Collector *collector, const Entry *entries, guint n_entries)
{
  TactusSusWriter *writer = collector->writer;
  TactusSusMarks all, marks;
  guint roles = 0;

  all.length = 0;
  for (guint i = 0; i < n_entries; i++)
    roles |= entries[i].point.role != TACTUS_SUS_ROLE_SHORT ? 1U << entries[i].point.role : 0;
  for (const Entry *entry = entries; entry < entries + n_entries; entry++)
    {
      if (entry->point.role != TACTUS_SUS_ROLE_SHORT)
        g_array_append_val (writer->pairs, entry->point.pair);
      else if (roles & LONG_ROLES)
        {
          tactus_tally_add (&writer->tally, TACTUS_TALLY_STACKED, entry->note);
          continue;
        }
      choose_marks (collector, entry, &marks);
      tactus_sus_marks_merge (&all, &marks);
    }
  g_array_append_vals (writer->pairs, all.items, all.length);
  for (const Entry *entry = entries; n_entries > 1 && entry < entries + n_entries; entry++)
    {
      tactus_sus_marks_select (&all, entry->point.role, roles, &marks);
      if (entry->point.role != TACTUS_SUS_ROLE_SHORT || !(roles & LONG_ROLES))
        collector->n_sharing +=
            !tactus_sus_marks_have_meaning (&marks, &entry->point, entry->meaning);
    }
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const TactusSusPair *a = &((const Entry *)first)->point.pair;
  const TactusSusPair *b = &((const Entry *)second)->point.pair;

  return a->position != b->position ? COMPARE (a->position, b->position) : a->lane - b->lane;
}

static void
add_places (Collector *collector)
{
  const Entry *entries = (const Entry *)collector->entries->data;

  g_array_sort (collector->entries, compare_places);
  for (guint first = 0, end = 1; first < collector->entries->len; end++)
    if (end == collector->entries->len || compare_places (&entries[first], &entries[end]) != 0)
      {
        add_place (collector, &entries[first], end - first);
        first = end;
      }
}

static gboolean
add_unused_pair (Collector *collector, const TactusEvent *event)
{
  TactusSusWriter *writer = collector->writer;
  const char *line = tactus_properties_get_text (tactus_event_get_fields (event), "line", "");
  const char *digits = tactus_properties_get_text (tactus_event_get_fields (event), "pair", "");
  TactusSusPair pair = writer->plain;

  if (!g_ascii_isalnum (line[0]) || !g_ascii_isalnum (line[1]) || !g_ascii_isalnum (digits[0])
      || !g_ascii_isalnum (digits[1]) || !parse_channel (line + 2, &pair.channel)
      || strcmp (line, "02") == 0 || g_str_has_prefix (line, "08"))
    return FALSE;
  pair.kind = (guint8)tactus_sus_parse_digit (line[0]);
  pair.lane = (guint8)tactus_sus_parse_digit (line[1]);
  pair.type = (guint8)tactus_sus_parse_digit (digits[0]);
  pair.width = (guint8)tactus_sus_parse_digit (digits[1]);
  style_pair (writer, &pair, get_values (event));
  tactus_sus_place_pair (writer, &pair, event->ticks,
                         tactus_properties_get_map (get_values (event), "file"));
  if (pair.position < 0)
    return FALSE;
  g_hash_table_add (collector->reserved_channels, get_channel_key (pair.kind, pair.channel));
  g_array_append_val (writer->pairs, pair);
  return TRUE;
}

static void
add_unused_pairs (Collector *collector, const TactusNoteList *events)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    if (tactus_event_is_kind (event, TACTUS_SUS_UNUSED_PAIR) && !add_unused_pair (collector, event))
      tactus_tally_add (&collector->writer->tally, TACTUS_TALLY_UNPAIRED, NULL);
}

static void
report (const Collector *collector, GPtrArray *losses)
{
  guint n;

  if ((n = collector->n_outside) > 0)
    tactus_losses_add_remark (
        losses,
        ngettext (
            /* Translators: %u is a number of notes. */
            "Project Sekai plays only the middle 12 of 16 lanes, and %u note is outside them",
            "Project Sekai plays only the middle 12 of 16 lanes, and %u notes are outside them", n),
        n);
  if ((n = collector->n_sharing) > 0)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of points along slides. */
        ngettext ("%u point takes on the kind, flick or curve of another in the same place",
                  "%u points take on the kind, flick or curve of others in the same place", n),
        n);
}

void
tactus_sus_collect_notes (TactusSusWriter *writer, GPtrArray *losses)
{
  const TactusChart *chart = writer->chart;
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GHashTable) short_places =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GHashTable) channel_ends = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) reserved_channels = g_hash_table_new (NULL, NULL);
  gboolean has_extra_lanes =
      tactus_properties_get_boolean (chart->properties, "sekai/file/extra_lanes", FALSE);
  Collector collector = { .writer = writer,
                          .lanes = has_extra_lanes ? TACTUS_MAX_LANES : TACTUS_SUS_LANES,
                          /* A narrow chart is centred. */
                          .lane_shift = MAX (TACTUS_SUS_LANES - chart->lanes, 0) / 2,
                          .entries = entries,
                          .short_places = short_places,
                          .channel_ends = channel_ends,
                          .reserved_channels = reserved_channels };
  gunichar channel;

  add_unused_pairs (&collector, writer->song->events);
  add_unused_pairs (&collector, chart->events);
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    if (!tactus_note_is_long (note))
      add_note (&collector, note);
    else if (get_kept_channel (note, &channel))
      g_hash_table_add (reserved_channels,
                        get_channel_key (tactus_sus_parse_tag (note).kind, channel));
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    if (tactus_note_is_long (note))
      add_note (&collector, note);
  add_places (&collector);
  report (&collector, losses);
}
