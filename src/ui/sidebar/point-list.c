/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The points come from many tracks: three in the timing, the sections, and the speeds of each
 * scroll group. They are merged into one TactusNoteList, which is sorted, can be indexed and is
 * cheap to change. Each item is stored there as a "key": a note whose position is the point's,
 * whose lane is the kind of point, and whose tag is a speed's group. The value is looked up when a
 * row is shown.
 */
#include "config.h"

#include "ui/sidebar/point-list.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "ui/sidebar/point-filter.h"

#define SECTION_INDEX "index" /* A property of a section's key: its index among the sections. */

/* Points at one position are listed in this order. The first three are as in TactusTimingKind. */
typedef enum
{
  KIND_TEMPO,
  KIND_METER,
  KIND_STOP,
  KIND_DELAY, /* A stop that comes before the notes on its beat. Both may be at one position. */
  KIND_SPEED,
  KIND_SECTION,
} Kind;

struct TactusPointList
{
  TactusSong *song; /* NULL at first. */
  const TactusChart *chart;
  TactusPointFilter *filter;
  TactusNoteList *keys;
  TactusNoteList *section_keys; /* Those of `keys` that are sections. */
  TactusNoteList *empty;        /* Stands for a track that one of two songs does not have. */
};

/* The keys to take out and to put in. */
typedef struct
{
  GArray *removed, *added;
} Change;

/* Returns the words by which the filter finds a kind, in the user's language and in English. */
static char *
dup_kind_words (Kind kind)
{
  static const char *const words[] = {
    /* Translators: the next five are words that pick one kind of point in the filter of the timing
     * list. The English words always work too. */
    [KIND_TEMPO] = NC_ ("search words", "tempo;BPM"),
    [KIND_METER] = NC_ ("search words", "meter;time signature"),
    [KIND_STOP] = NC_ ("search words", "stop;delay"),
    [KIND_SPEED] = NC_ ("search words", "scroll speed;SV;hi-speed"),
    [KIND_SECTION] = NC_ ("search words", "section;bookmark"),
  };

  return g_strjoin (" ", g_dpgettext2 (NULL, "search words", words[kind]), words[kind], NULL);
}

static Kind
get_kind (const TactusTimingPoint *point)
{
  return point->kind == TACTUS_TIMING_STOP && point->delay ? KIND_DELAY : (Kind)point->kind;
}

/* As the list shows it: BPM for a tempo, and milliseconds for a stop. */
static double
get_value (const TactusTimingPoint *point)
{
  if (point->kind == TACTUS_TIMING_METER)
    return point->beats;
  return point->kind == TACTUS_TIMING_TEMPO ? point->bpm : (double)point->duration_us / 1000;
}

static void
add_timing_key (TactusPointList *self, const TactusTimingPoint *point, guint32 open_terms,
                GArray *keys)
{
  TactusNote key = TACTUS_NOTE (TACTUS_NOTE_TAP, point->ticks, get_kind (point));

  if (tactus_point_filter_match_value (self->filter, open_terms, get_value (point)))
    tactus_note_array_add (keys, &key);
}

/* Walks through the points of one kind in two timings side by side. `before` may be NULL. */
static void
compare_timings (TactusPointList *self, const TactusTiming *before, const TactusTiming *after,
                 TactusTimingKind kind, Change *change)
{
  g_autofree char *words = dup_kind_words ((Kind)kind);
  guint32 open_terms = tactus_point_filter_match_words (self->filter, words, NULL);
  guint n_old = 0, n_new = 0, i = 0, j = 0;
  const TactusTimingPoint *old =
      before != NULL ? tactus_timing_get_points (before, kind, &n_old) : NULL;
  const TactusTimingPoint *new = tactus_timing_get_points (after, kind, &n_new);

  while (i < n_old && j < n_new)
    if (old[i].ticks < new[j].ticks)
      add_timing_key (self, &old[i++], open_terms, change->removed);
    else if (old[i].ticks > new[j].ticks)
      add_timing_key (self, &new[j++], open_terms, change->added);
    else
      {
        if (get_kind (&old[i]) != get_kind (&new[j]) || get_value (&old[i]) != get_value (&new[j]))
          {
            add_timing_key (self, &old[i], open_terms, change->removed);
            add_timing_key (self, &new[j], open_terms, change->added);
          }
        i++;
        j++;
      }
  for (; i < n_old; i++)
    add_timing_key (self, &old[i], open_terms, change->removed);
  for (; j < n_new; j++)
    add_timing_key (self, &new[j], open_terms, change->added);
}

static void
add_speed_keys (TactusPointList *self, const GArray *speeds, const char *group, GArray *keys)
{
  g_autofree char *words = dup_kind_words (KIND_SPEED);
  guint32 open_terms = tactus_point_filter_match_words (self->filter, words, group);
  g_auto (TactusNote) key = TACTUS_NOTE (TACTUS_NOTE_TAP, 0, KIND_SPEED);

  tactus_note_set_tag (&key, group);
  for (guint i = 0; i < speeds->len; i++)
    {
      const TactusEvent *speed = &g_array_index (speeds, TactusEvent, i);

      key.ticks = speed->ticks;
      if (open_terms == 0
          || tactus_point_filter_match_value (self->filter, open_terms,
                                              tactus_speed_get_factor (speed)))
        tactus_note_array_add (keys, &key);
    }
}

/* Returns whether the two tracks may differ. */
static gboolean
compare_speeds (TactusPointList *self, const TactusNoteList *before, const TactusNoteList *after,
                const char *group, Change *change)
{
  if (before == after)
    return FALSE;

  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  tactus_note_list_diff (before, after, removed, added);
  add_speed_keys (self, removed, group, change->removed);
  add_speed_keys (self, added, group, change->added);
  return TRUE;
}

/* The same for every scroll group of two charts. `before` may be NULL. */
static gboolean
compare_groups (TactusPointList *self, const TactusChart *before, const TactusChart *after,
                Change *change)
{
  gboolean differs = FALSE;

  for (guint i = 0; i < after->scroll_groups->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (after->scroll_groups, i);
      const TactusScrollGroup *old =
          before != NULL ? tactus_scroll_groups_find (before->scroll_groups, group->name, NULL)
                         : NULL;

      differs |= compare_speeds (self, old != NULL ? old->speeds : self->empty, group->speeds,
                                 group->name, change);
    }
  for (guint i = 0; before != NULL && i < before->scroll_groups->len; i++)
    {
      const TactusScrollGroup *old = tactus_scroll_groups_get (before->scroll_groups, i);

      if (tactus_scroll_groups_find (after->scroll_groups, old->name, NULL) == NULL)
        differs |= compare_speeds (self, old->speeds, self->empty, old->name, change);
    }
  return differs;
}

/* Sections are in the song's timing, so they are placed anew among the points of a chart that has a
 * timing of its own. */
static void
replace_section_keys (TactusPointList *self, const TactusSong *song, const TactusTiming *timing,
                      Change *change)
{
  g_autofree char *words = dup_kind_words (KIND_SECTION);
  g_autoptr (GArray) keys = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (section, song->sections)
    {
      g_auto (TactusNote) key = TACTUS_NOTE (TACTUS_NOTE_TAP, section->ticks, KIND_SECTION);

      if (tactus_point_filter_match_words (self->filter, words, tactus_section_get_name (section))
          != 0)
        continue;
      if (timing != song->timing)
        key.ticks = tactus_timing_get_ticks (
            timing, tactus_timing_get_time_s (song->timing, section->ticks));
      tactus_note_set_property (&key, SECTION_INDEX, TACTUS_INTEGER (section_iter.index));
      tactus_note_array_add (keys, &key);
    }

  TactusNoteList *new_keys = tactus_note_list_new (keys);

  tactus_note_list_diff (self->section_keys, new_keys, change->removed, change->added);
  tactus_note_list_replace (&self->section_keys, new_keys);
}

gboolean
tactus_point_list_show (TactusPointList *self, const TactusSong *song, const TactusChart *chart)
{
  g_autoptr (TactusSong) old = self->song;
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  Change change = { removed, added };
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  const TactusTiming *old_timing = old != NULL ? tactus_song_get_timing (old, self->chart) : NULL;
  gboolean differs = old == NULL || timing != old_timing || song->timing != old->timing
                     || song->sections != old->sections;

  for (TactusTimingKind kind = 0; timing != old_timing && kind < TACTUS_N_TIMING_KINDS; kind++)
    compare_timings (self, old_timing, timing, kind, &change);
  if (differs)
    replace_section_keys (self, song, timing, &change);
  differs |=
      compare_speeds (self, old != NULL ? tactus_song_get_speeds (old, self->chart) : self->empty,
                      tactus_song_get_speeds (song, chart), NULL, &change);
  differs |= compare_groups (self, old != NULL ? self->chart : NULL, chart, &change);

  if (differs)
    tactus_note_list_replace (&self->keys, tactus_note_list_apply (self->keys, removed, added));
  self->song = tactus_song_ref (song);
  self->chart = chart;
  return differs;
}

void
tactus_point_list_set_filter (TactusPointList *self, const char *text)
{
  g_autoptr (TactusSong) song = g_steal_pointer (&self->song);

  g_clear_pointer (&self->filter, tactus_point_filter_free);
  self->filter = tactus_point_filter_new (text);
  tactus_note_list_replace (&self->keys, tactus_note_list_ref (self->empty));
  tactus_note_list_replace (&self->section_keys, tactus_note_list_ref (self->empty));
  if (song != NULL)
    tactus_point_list_show (self, song, self->chart);
}

TactusPointList *
tactus_point_list_new (void)
{
  TactusPointList *self = g_new0 (TactusPointList, 1);

  self->empty = tactus_note_list_new (NULL);
  tactus_point_list_set_filter (self, "");
  return self;
}

void
tactus_point_list_free (TactusPointList *self)
{
  g_clear_pointer (&self->song, tactus_song_unref);
  tactus_point_filter_free (self->filter);
  tactus_note_list_unref (self->keys);
  tactus_note_list_unref (self->section_keys);
  tactus_note_list_unref (self->empty);
  g_free (self);
}

guint
tactus_point_list_get_length (const TactusPointList *self)
{
  return tactus_note_list_get_length (self->keys);
}

guint
tactus_point_list_count_to (const TactusPointList *self, gint64 ticks)
{
  return tactus_note_list_count_before (self->keys, ticks + 1);
}

static const TactusTimingPoint *
find_timing_point (const TactusTiming *timing, const TactusNote *key)
{
  TactusTimingKind kind = (TactusTimingKind)MIN (key->lane, KIND_STOP);
  guint n_points;
  const TactusTimingPoint *last = tactus_timing_get_points (timing, kind, &n_points)
                                  + tactus_timing_count_points_to (timing, kind, key->ticks) - 1;

  return get_kind (last) == (Kind)key->lane ? last : last - 1;
}

TactusListedPoint
tactus_point_list_get (const TactusPointList *self, guint index)
{
  const TactusNote *key = tactus_note_list_get (self->keys, index);
  TactusListedPoint point = { .group = tactus_note_get_tag (key),
                              .timing = tactus_song_get_timing (self->song, self->chart),
                              .ticks = key->ticks };

  if (key->lane == KIND_SECTION)
    {
      point.section = tactus_note_list_get (
          self->song->sections, (guint)tactus_properties_get_integer (
                                    tactus_note_get_properties (key), SECTION_INDEX, 0));
      point.timing = self->song->timing;
      point.ticks = point.section->ticks;
    }
  else if (key->lane == KIND_SPEED)
    point.speed = tactus_events_find_at (
        tactus_song_get_group_speeds (self->song, self->chart, point.group), key->ticks);
  else
    point.timing_point = find_timing_point (point.timing, key);
  return point;
}

const char *
tactus_listed_point_get_kind (const TactusListedPoint *point)
{
  if (point->timing_point == NULL)
    return point->section != NULL ? _ ("Section") : C_ ("timing point", "Scroll Speed");
  if (point->timing_point->kind == TACTUS_TIMING_STOP)
    return C_ ("timing point", "Stop");
  return point->timing_point->kind == TACTUS_TIMING_TEMPO ? _ ("Tempo") : _ ("Meter");
}

char *
tactus_listed_point_dup_value (const TactusListedPoint *point)
{
  const TactusTimingPoint *timing_point = point->timing_point;

  if (point->section != NULL)
    return g_strdup (tactus_section_get_name (point->section));
  if (timing_point != NULL && timing_point->kind == TACTUS_TIMING_METER)
    return g_strdup_printf ("%d/%d", timing_point->beats, timing_point->unit);

  g_autofree char *number = tactus_notation_format_number (
      timing_point != NULL ? get_value (timing_point) : tactus_speed_get_factor (point->speed), 3);

  if (timing_point == NULL)
    return point->group != NULL ? g_strdup_printf ("%s× · %s", number, point->group)
                                : g_strconcat (number, "×", NULL);
  if (timing_point->kind == TACTUS_TIMING_TEMPO)
    /* Translators: a row of the timing list. %s is a tempo. */
    return g_strdup_printf (_ ("%s BPM"), number);
  /* Translators: a row of the timing list, for a pause of the chart. %s is its length. */
  return g_strdup_printf (_ ("Stop %s ms"), number);
}
