/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/sekai/sus-marks.h"
#include "formats/sekai/sus-reader.h"
#include "formats/sekai/sus-tags.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef TactusSusPair Pair;

/* What is found out about each pair, in an array beside the pairs. */
typedef struct
{
  guint first_mark; /* The index of the first pair at its place. */
  guint8 role;      /* TactusSusRole, where `is_joined`. */
  guint8 roles;     /* A bit for the role of each point at its place. */
  guint8 is_joined; /* It is a point of a whole long note. */
  guint8 is_used;   /* It is that, or a mark that some note has taken. */
} Finding;

typedef struct
{
  TactusSusReader *reader;
  Pair *pairs; /* In order of place, and at each place the marks come first. */
  guint n_pairs;
  Finding *findings;
  GPtrArray *chains; /* The points of the whole long notes, one note after another. */
  /* Channels in which the meaning of some point depends on its neighbours, so that their notes must
   * go back into the same channel. */
  GHashTable *odd_channels;
  int lanes;
  gboolean has_fever_lane;
  GArray *notes;
} Joiner;

static Finding *
get_finding (const Joiner *joiner, const Pair *pair)
{
  return &joiner->findings[pair - joiner->pairs];
}

static gboolean
is_mark (const Pair *pair)
{
  return (pair->kind == TACTUS_SUS_TAP || pair->kind == TACTUS_SUS_DIRECTIONAL) && pair->type != 0
         && pair->channel == 0;
}

static gboolean
is_same_place (const Pair *a, const Pair *b)
{
  return a->position == b->position && a->lane == b->lane;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const Pair *a = first, *b = second;

  if (!is_same_place (a, b))
    return a->position != b->position ? COMPARE (a->position, b->position) : a->lane - b->lane;
  return is_mark (a) != is_mark (b) ? is_mark (b) - is_mark (a) : a->kind - b->kind;
}

static guint
get_channel_key (const Pair *pair)
{
  return pair->channel * TACTUS_SUS_BASE + pair->kind;
}

/* The points of one long note at one position come as start, relays, end. */
static int
get_rank (const Pair *pair)
{
  return pair->type == TACTUS_SUS_START ? 0 : pair->type == TACTUS_SUS_END ? 2 : 1;
}

static int
compare_in_channels (gconstpointer first, gconstpointer second)
{
  const Pair *a = *(const Pair *const *)first, *b = *(const Pair *const *)second;

  if (get_channel_key (a) != get_channel_key (b))
    return COMPARE (get_channel_key (a), get_channel_key (b));
  if (a->position != b->position)
    return COMPARE (a->position, b->position);
  return get_rank (a) != get_rank (b) ? get_rank (a) - get_rank (b) : COMPARE (a->order, b->order);
}

static void
note_odd_channel (Joiner *joiner, const Pair *pair)
{
  g_hash_table_add (joiner->odd_channels, GUINT_TO_POINTER (get_channel_key (pair)));
}

/* `*n_whole` counts the points of `chains` that are in whole notes. The rest are the open note. */
static void
join_point (Joiner *joiner, Pair *pair, guint *n_whole)
{
  GPtrArray *chains = joiner->chains;

  if (pair->type == TACTUS_SUS_START)
    g_ptr_array_set_size (chains, (int)*n_whole);
  else if (chains->len == *n_whole)
    return;
  g_ptr_array_add (chains, pair);
  for (; pair->type == TACTUS_SUS_END && *n_whole < chains->len; ++*n_whole)
    {
      const Pair *point = chains->pdata[*n_whole];
      TactusSusRole first =
          point->kind == TACTUS_SUS_GUIDE ? TACTUS_SUS_ROLE_GUIDE_START : TACTUS_SUS_ROLE_START;

      *get_finding (joiner, point) = (Finding){ .role = (guint8)(first + get_rank (point)),
                                                .is_joined = TRUE,
                                                .is_used = TRUE };
    }
}

static void
join_channels (Joiner *joiner)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  guint n_whole = 0;

  for (guint i = 0; i < joiner->n_pairs; i++)
    if (tactus_sus_is_long_kind (joiner->pairs[i].kind) && joiner->pairs[i].type != 0)
      g_ptr_array_add (sorted, &joiner->pairs[i]);
  g_ptr_array_sort (sorted, compare_in_channels);

  Pair **all = (Pair **)sorted->pdata;

  for (guint first = 0, end; first < sorted->len; first = end)
    {
      guint key = get_channel_key (all[first]), n_starts = 0;

      for (end = first; end < sorted->len && get_channel_key (all[end]) == key
                        && all[end]->position == all[first]->position;
           end++)
        n_starts += all[end]->type == TACTUS_SUS_START;

      /* Where a channel is used again without a gap, the open note ends first. */
      gboolean ends_first = joiner->chains->len > n_whole && all[end - 1]->type == TACTUS_SUS_END;

      if (n_starts > 0 && end - first > (ends_first ? 2 : 1))
        note_odd_channel (joiner, all[first]);
      for (guint i = 0; i < end - first; i++)
        join_point (joiner, all[first + (i + (ends_first ? n_starts : 0)) % (end - first)],
                    &n_whole);
      if (end == sorted->len || get_channel_key (all[end]) != key)
        g_ptr_array_set_size (joiner->chains, (int)n_whole);
    }
  for (guint i = 0; i < joiner->n_pairs; i++)
    if (tactus_sus_is_long_kind (joiner->pairs[i].kind)
        && (!joiner->findings[i].is_joined || joiner->pairs[i].channel == 0
            || joiner->pairs[i].channel > 'z'))
      note_odd_channel (joiner, &joiner->pairs[i]);
}

/* The marks that concern a point in that role at the pair's place. */
static void
take_marks (Joiner *joiner, const Pair *pair, TactusSusRole role, TactusSusMarks *marks)
{
  const Finding *finding = get_finding (joiner, pair);
  TactusSusMarks all;

  all.length = 0;
  for (guint i = finding->first_mark;
       i < joiner->n_pairs && all.length < TACTUS_SUS_MAX_MARKS && is_mark (&joiner->pairs[i])
       && is_same_place (&joiner->pairs[i], pair);
       i++)
    all.items[all.length++] = joiner->pairs[i];

  guint indexes = tactus_sus_marks_select (&all, role, finding->roles, marks);

  for (guint i = 0; i < all.length; i++)
    joiner->findings[finding->first_mark + i].is_used |= indexes >> i & 1;
}

static TactusValue
integer_or_absent (gint64 value)
{
  return value != 0 ? TACTUS_INTEGER (value) : TACTUS_ABSENT;
}

/* The pair's speed group, attribute and speed ratio, where they differ from `usual`'s. */
static TactusProperties *
describe_style (const Pair *pair, const Pair *usual)
{
  return TACTUS_PROPERTIES_NEW (
      { "speed_group",
        TACTUS_TEXT (pair->speed_group != usual->speed_group ? pair->speed_group : NULL) },
      { "attribute",
        TACTUS_TEXT (!g_str_equal (pair->attribute, usual->attribute) ? pair->attribute : NULL) },
      { "speed_ratio", pair->speed_ratio != usual->speed_ratio ? TACTUS_NUMBER (pair->speed_ratio)
                                                               : TACTUS_ABSENT });
}

static Pair
get_plain_style (const Joiner *joiner)
{
  return (Pair){ .speed_group = joiner->reader->main_group, .attribute = "" };
}

/* What the writer needs, beyond the note, to give the point and its marks back. */
static TactusProperties *
describe_spelling (const TactusSusPoint *point, const TactusSusMarks *marks,
                   const TactusNotePoint *shown)
{
  const Pair *pair = &point->pair;
  g_autofree char *text = tactus_sus_marks_format_unusual (marks, point);
  gboolean has_odd_type =
      point->role == TACTUS_SUS_ROLE_GUIDE_MIDDLE
      || (point->role == TACTUS_SUS_ROLE_MIDDLE && pair->type > TACTUS_SUS_RELAY);

  return TACTUS_PROPERTIES_NEW (
      { "marks", TACTUS_TEXT (text) },
      { "type", integer_or_absent (
                    has_odd_type && pair->type != TACTUS_SUS_HIDDEN_RELAY ? pair->type : 0) },
      { "division", integer_or_absent (pair->division) },
      { "lane_shift", integer_or_absent (pair->lane - shown->lane) },
      { "extra_width", integer_or_absent (pair->width - shown->width) });
}

static TactusNotePoint
place_point (const Joiner *joiner, const Pair *pair)
{
  int lane = MIN (pair->lane, joiner->lanes - 1);

  return (TactusNotePoint){ tactus_sus_get_ticks (joiner->reader, pair->position), lane,
                            CLAMP (pair->width, 1, joiner->lanes - lane) };
}

static void
add_short_note (Joiner *joiner, const Pair *first)
{
  TactusSusMarks marks;

  take_marks (joiner, first, TACTUS_SUS_ROLE_SHORT, &marks);

  /* Of several taps, the first that is hit gives the note its width and its speed group. */
  TactusSusPoint point = { marks.items[0], TACTUS_SUS_ROLE_SHORT };

  for (guint i = marks.length; i-- > 0;)
    if (marks.items[i].kind == TACTUS_SUS_TAP && tactus_sus_is_playable_tap (marks.items[i].type))
      point.pair = marks.items[i];

  TactusSusMeaning meaning = tactus_sus_marks_get_meaning (&marks, &point);
  TactusNotePoint shown = place_point (joiner, &point.pair);
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, shown.ticks, shown.lane);
  Pair plain = get_plain_style (joiner);
  g_autoptr (TactusProperties) properties = tactus_sus_wrap_properties (
      describe_style (&point.pair, &plain), describe_spelling (&point, &marks, &shown));

  note.width = (gint16)shown.width;
  note.direction = (guint8)meaning.direction;
  if (note.direction != TACTUS_DIRECTION_NONE)
    note.type = TACTUS_NOTE_FLICK;
  tactus_sus_tag_short_note (&note, meaning.traits, joiner->has_fever_lane);
  tactus_note_set_properties (&note, properties);
  g_array_append_val (joiner->notes, note);
}

/* A tap is a note where no long note but a guide has a point, unless it only marks that guide. */
static void
read_place (Joiner *joiner, guint first, guint end)
{
  const guint long_roles =
      1U << TACTUS_SUS_ROLE_START | 1U << TACTUS_SUS_ROLE_MIDDLE | 1U << TACTUS_SUS_ROLE_END;
  guint roles = 0;
  gboolean has_note = FALSE;

  for (guint i = first; i < end; i++)
    roles |= joiner->findings[i].is_joined ? 1U << joiner->findings[i].role : 0;
  for (guint i = first; i < end; i++)
    {
      const Pair *pair = &joiner->pairs[i];

      joiner->findings[i].first_mark = first;
      joiner->findings[i].roles = (guint8)roles;
      has_note |= i - first < TACTUS_SUS_MAX_MARKS && is_mark (pair) && pair->kind == TACTUS_SUS_TAP
                  && tactus_sus_mark_concerns (pair, TACTUS_SUS_ROLE_SHORT, roles);
    }
  if (has_note && !(roles & long_roles))
    add_short_note (joiner, &joiner->pairs[first]);
}

/* A long note's point, while the note is being made. */
typedef struct
{
  TactusSusPoint point;
  TactusSusMeaning meaning;
} Link;

static TactusProperties *
describe_link (Joiner *joiner, const Pair *pair, const Link *link, const TactusNotePoint *shown)
{
  TactusSusMarks marks;

  take_marks (joiner, pair, link->point.role, &marks);
  return describe_spelling (&link->point, &marks, shown);
}

/* A middle point's "hidden" and "attached". */
static TactusProperties *
describe_middle (const Link *link)
{
  gboolean is_middle = link->point.role == TACTUS_SUS_ROLE_MIDDLE;
  gboolean is_hidden = is_middle && link->point.pair.type > TACTUS_SUS_RELAY;
  gboolean is_attached = is_middle && link->meaning.traits & TACTUS_SUS_TYPE_3;

  return TACTUS_PROPERTIES_NEW (
      { TACTUS_POINT_HIDDEN, is_hidden ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT },
      { TACTUS_POINT_ATTACHED, is_attached ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT });
}

static void
add_game_map (Joiner *joiner, const Pair *pair, const Link *link, TactusNotePoint *shown,
              const Pair *head)
{
  TactusProperties *properties = (TactusProperties *)shown->properties;
  g_autoptr (TactusProperties) wrapped = tactus_sus_wrap_properties (
      describe_style (pair, head), describe_link (joiner, pair, link, shown));

  tactus_properties_set (&properties, TACTUS_SUS_GAME,
                         tactus_properties_get (wrapped, TACTUS_SUS_GAME));
  shown->properties = properties;
}

/* A hold's end has no properties of its own, so the note keeps those of both its ends. */
static TactusProperties *
describe_ends (Joiner *joiner, Pair *const *chain, const Link *links, const TactusNotePoint *path,
               guint last)
{
  const Pair *head = chain[0];
  Pair plain = get_plain_style (joiner);
  TactusProperties *file = describe_link (joiner, head, &links[0], &path[0]);
  g_autoptr (TactusProperties) end =
      tactus_sus_wrap_properties (describe_style (chain[last], head),
                                  describe_link (joiner, chain[last], &links[last], &path[last]));

  if (g_hash_table_contains (joiner->odd_channels, GUINT_TO_POINTER (get_channel_key (head))))
    {
      char channel[8] = "";

      g_unichar_to_utf8 (head->channel, channel);
      tactus_properties_set (&file, "channel", TACTUS_TEXT (channel));
    }
  tactus_properties_set (&file, "end", tactus_properties_get (end, TACTUS_SUS_GAME));
  return tactus_sus_wrap_properties (describe_style (head, &plain), file);
}

static void
add_long_note (Joiner *joiner, Pair *const *chain, guint n_points)
{
  g_autofree TactusNotePoint *path = g_new0 (TactusNotePoint, n_points);
  g_autofree Link *links = g_new0 (Link, n_points);
  guint last = n_points - 1;

  for (guint i = 0; i < n_points; i++)
    {
      TactusSusMarks marks;

      links[i].point = (TactusSusPoint){ *chain[i], get_finding (joiner, chain[i])->role,
                                         (links[0].meaning.traits & TACTUS_SUS_CRITICAL) != 0 };
      take_marks (joiner, chain[i], links[i].point.role, &marks);
      links[i].meaning = tactus_sus_marks_get_meaning (&marks, &links[i].point);
      path[i] = place_point (joiner, chain[i]);
      path[i].ticks = MAX (path[i].ticks, path[i > 0 ? i - 1 : 0].ticks);
      path[i].ease = links[i].meaning.ease;
      path[i].properties = describe_middle (&links[i]);
    }
  tactus_sus_move_attached_points (path, n_points);
  for (guint i = 1; i < last; i++)
    add_game_map (joiner, chain[i], &links[i], &path[i], chain[0]);

  TactusNote note = tactus_sus_make_long_note (path, n_points);
  g_autoptr (TactusProperties) properties = describe_ends (joiner, chain, links, path, last);

  note.direction = (guint8)links[last].meaning.direction;
  tactus_sus_tag_long_note (&note, chain[0]->kind, links[0].meaning.traits,
                            links[last].meaning.traits);
  tactus_note_set_properties (&note, properties);
  g_array_append_val (joiner->notes, note);
  for (guint i = 1; i < last; i++)
    tactus_properties_unref ((TactusProperties *)path[i].properties);
}

/* The event's fields spell the pair as the file does: "line" is what follows the bar number. */
static void
add_unused_pair (const Joiner *joiner, const Pair *pair)
{
  char line[10] = { tactus_sus_format_digit (pair->kind), tactus_sus_format_digit (pair->lane) };
  const char digits[] = { tactus_sus_format_digit (pair->type),
                          tactus_sus_format_digit (pair->width), '\0' };
  Pair plain = get_plain_style (joiner);

  g_unichar_to_utf8 (pair->channel, line + 2);

  g_autoptr (TactusProperties) fields =
      TACTUS_PROPERTIES_NEW ({ "line", TACTUS_TEXT (line) }, { "pair", TACTUS_TEXT (digits) });
  g_autoptr (TactusProperties) properties = tactus_sus_wrap_properties (
      describe_style (pair, &plain),
      TACTUS_PROPERTIES_NEW ({ "division", integer_or_absent (pair->division) }));
  TactusEvent event = tactus_event_new (
      TACTUS_SUS_UNUSED_PAIR, tactus_sus_get_ticks (joiner->reader, pair->position), 0, fields);

  tactus_note_set_property (&event, TACTUS_SUS_GAME,
                            tactus_properties_get (properties, TACTUS_SUS_GAME));
  g_array_append_val (joiner->reader->events, event);
}

static gboolean
keep_unused_pairs (const Joiner *joiner, GError **error)
{
  TactusSusReader *reader = joiner->reader;
  guint n = 0;

  for (guint i = 0; i < joiner->n_pairs; i++)
    n += !joiner->findings[i].is_used;
  if (!tactus_import_check_points (reader->n_timing_points + n, error))
    return FALSE;
  for (guint i = 0; i < joiner->n_pairs; i++)
    if (!joiner->findings[i].is_used)
      add_unused_pair (joiner, &joiner->pairs[i]);
  if (n > 0)
    tactus_losses_add_remark (
        reader->stray.losses,
        /* Translators: %u is a number of points along slides. */
        ngettext ("%u point belongs to no note; it is kept, but not played",
                  "%u points belong to no note; they are kept, but not played", n),
        n);
  return TRUE;
}

/* Finds how many lanes the notes need, and whether the taps in the last lane are Project Sekai's
 * fever markers. They are notes in a chart that has notes in the other outer lanes. */
static void
survey_lanes (Joiner *joiner)
{
  const int fever_lane = TACTUS_SUS_LANES - 1;
  int first_lane = TACTUS_SUS_BASE, last_lane = 0, right = 0;
  guint n_fever_taps = 0, n_outer_notes = 0;

  for (guint i = 0; i < joiner->n_pairs; i++)
    {
      const Pair *pair = &joiner->pairs[i];
      gboolean is_tap = pair->kind == TACTUS_SUS_TAP;

      if (!is_tap && !get_finding (joiner, pair)->is_joined)
        continue;
      first_lane = MIN (first_lane, pair->lane);
      last_lane = MAX (last_lane, pair->lane);
      right = MAX (right, pair->lane + MAX (pair->width, 1));
      if (is_tap && tactus_sus_is_playable_tap (pair->type))
        {
          n_fever_taps += pair->lane == fever_lane;
          n_outer_notes += pair->lane < TACTUS_SUS_OUTER_LANES || pair->lane == fever_lane - 1;
        }
    }
  joiner->lanes = last_lane < TACTUS_SUS_LANES ? TACTUS_SUS_LANES : MIN (right, TACTUS_MAX_LANES);
  /* The last four lanes of the format are shown in the last of Tactus. A chart that has notes only
   * there is past the limit on lanes. */
  if (first_lane >= TACTUS_MAX_LANES && last_lane > 0)
    joiner->lanes = right;
  joiner->has_fever_lane = last_lane == fever_lane && n_fever_taps <= 2 && n_outer_notes == 0;
}

static gboolean
make_notes (Joiner *joiner, GError **error)
{
  join_channels (joiner);
  survey_lanes (joiner);
  if (!tactus_import_check_lanes (joiner->lanes, error))
    return FALSE;

  Pair **points = (Pair **)joiner->chains->pdata;

  for (guint first = 0, end = 1; first < joiner->n_pairs; end++)
    if (end == joiner->n_pairs || !is_same_place (&joiner->pairs[first], &joiner->pairs[end]))
      {
        read_place (joiner, first, end);
        first = end;
        /* The two points of a hold count as one note. */
        if (!tactus_import_check_notes (joiner->notes->len + joiner->chains->len / 2, error))
          return FALSE;
      }
  for (guint first = 0, last = 0; last < joiner->chains->len; last++)
    if (points[last]->type == TACTUS_SUS_END)
      {
        add_long_note (joiner, &points[first], last + 1 - first);
        first = last + 1;
      }
  return keep_unused_pairs (joiner, error);
}

GArray *
tactus_sus_read_notes (TactusSusReader *reader, int *lanes, GError **error)
{
  g_array_sort (reader->pairs, compare_places);

  g_autofree Finding *findings = g_new0 (Finding, reader->pairs->len + 1);
  g_autoptr (GPtrArray) chains = g_ptr_array_new ();
  g_autoptr (GHashTable) odd_channels = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) notes = tactus_note_array_new ();
  Joiner joiner = { .reader = reader,
                    .pairs = (Pair *)reader->pairs->data,
                    .n_pairs = reader->pairs->len,
                    .findings = findings,
                    .chains = chains,
                    .odd_channels = odd_channels,
                    .notes = notes };

  if (!make_notes (&joiner, error))
    return NULL;
  *lanes = joiner.lanes;
  return g_steal_pointer (&notes);
}
