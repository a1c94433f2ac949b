/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/song.h"

#include <glib/gi18n.h>
#include <math.h>

/* The song and each chart have this many tracks, apart from those of scroll groups. */
#define TRACKS_PER_OWNER 3
/* To play a chart, each scroll group gets its own copy of every stop. */
#define MAX_GROUP_STOPS 1000000

static void
free_chart (gpointer chart)
{
  tactus_chart_free (chart);
}

static void
clear_song (gpointer data)
{
  TactusSong *song = data;

  g_free (song->title);
  g_free (song->artist);
  g_free (song->audio);
  g_free (song->jacket);
  g_strfreev (song->stems);
  g_free (song->audio_sha256);
  tactus_properties_unref (song->properties);
  tactus_profile_unref (song->profile);
  tactus_timing_unref (song->timing);
  tactus_note_list_unref (song->speeds);
  tactus_note_list_unref (song->sections);
  tactus_note_list_unref (song->events);
  g_ptr_array_unref (song->charts);
}

TactusSong *
tactus_song_new (void)
{
  TactusSong *song = g_atomic_rc_box_new0 (TactusSong);

  song->title = g_strdup ("");
  song->artist = g_strdup ("");
  song->lead_in_s = TACTUS_DEFAULT_LEAD_IN_S;
  song->timing = tactus_timing_new_steady (120, 0);
  song->speeds = tactus_note_list_new (NULL);
  song->sections = tactus_note_list_new (NULL);
  song->events = tactus_note_list_new (NULL);
  song->charts = g_ptr_array_new_with_free_func (free_chart);
  return song;
}

TactusSong *
tactus_song_copy (const TactusSong *song)
{
  TactusSong *copy = g_atomic_rc_box_dup (sizeof *song, (TactusSong *)song);

  copy->title = g_strdup (song->title);
  copy->artist = g_strdup (song->artist);
  copy->audio = g_strdup (song->audio);
  copy->jacket = g_strdup (song->jacket);
  copy->stems = g_strdupv (song->stems);
  copy->audio_sha256 = g_strdup (song->audio_sha256);
  copy->timing = tactus_timing_ref (song->timing);
  copy->speeds = tactus_note_list_ref (song->speeds);
  copy->sections = tactus_note_list_ref (song->sections);
  copy->events = tactus_note_list_ref (song->events);
  copy->properties = tactus_properties_ref (song->properties);
  copy->profile = tactus_profile_ref (song->profile);
  copy->highest_chart_id = 0;
  copy->charts = g_ptr_array_new_full (song->charts->len, free_chart);
  for (guint i = 0; i < song->charts->len; i++)
    g_ptr_array_add (copy->charts, tactus_chart_copy (tactus_song_get_chart (song, i)));
  return copy;
}

TactusSong *
tactus_song_ref (const TactusSong *song)
{
  return g_atomic_rc_box_acquire ((TactusSong *)song);
}

void
tactus_song_unref (TactusSong *song)
{
  g_atomic_rc_box_release_full (song, clear_song);
}

void
tactus_song_set_text (char **member, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*member);
  *member = copy;
}

void
tactus_song_take_timing (TactusSong *song, TactusTiming *timing)
{
  tactus_timing_unref (song->timing);
  song->timing = timing;
}

TactusChart *
tactus_song_take_chart (TactusSong *song, TactusChart *chart)
{
  if (song->highest_chart_id == 0)
    for (guint i = 0; i < song->charts->len; i++)
      song->highest_chart_id = MAX (song->highest_chart_id, tactus_song_get_chart (song, i)->id);
  chart->id = ++song->highest_chart_id;
  g_ptr_array_add (song->charts, chart);
  return chart;
}

void
tactus_song_set_chart_timing (const TactusSong *song, TactusChart *chart,
                              const TactusTiming *timing, const TactusNoteList *speeds)
{
  gboolean shares_timing = tactus_timing_equal (timing, song->timing);
  gboolean shares_speeds = shares_timing && tactus_note_list_equal (speeds, song->speeds);

  tactus_note_list_replace (&chart->speeds, shares_speeds ? NULL : tactus_note_list_ref (speeds));
  tactus_chart_take_timing (chart, shares_timing ? NULL : tactus_timing_ref (timing));
}

TactusChart *
tactus_song_find_chart (const TactusSong *song, guint id, guint *index)
{
  /* Ids mostly follow the order, so the search starts where the chart most likely is. */
  for (guint step = 0; step < song->charts->len; step++)
    {
      guint i = (id - 1 + step) % song->charts->len;

      if (tactus_song_get_chart (song, i)->id != id)
        continue;
      if (index != NULL)
        *index = i;
      return tactus_song_get_chart (song, i);
    }
  return NULL;
}

const TactusTiming *
tactus_song_get_timing (const TactusSong *song, const TactusChart *chart)
{
  return chart != NULL && chart->timing != NULL ? chart->timing : song->timing;
}

const TactusNoteList *
tactus_song_get_speeds (const TactusSong *song, const TactusChart *chart)
{
  return chart != NULL && chart->speeds != NULL ? chart->speeds : song->speeds;
}

const TactusNoteList *
tactus_song_get_group_speeds (const TactusSong *song, const TactusChart *chart, const char *group)
{
  const TactusScrollGroup *found =
      chart != NULL ? tactus_scroll_groups_find (chart->scroll_groups, group, NULL) : NULL;

  return found != NULL ? found->speeds : tactus_song_get_speeds (song, chart);
}

TactusNoteList **
tactus_song_find_group_speeds (const TactusSong *song, guint chart_id, const char *group)
{
  TactusNoteList **list = tactus_song_find_group_track (song, chart_id, TACTUS_TRACK_SPEEDS, group);

  if (list == NULL)
    list = tactus_song_find_track (song, chart_id, TACTUS_TRACK_SPEEDS);
  return list != NULL && *list != NULL ? list : &((TactusSong *)song)->speeds;
}

double
tactus_song_get_end_s (const TactusSong *song)
{
  double end_s = 0;

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (tactus_note_list_get_length (chart->notes) > 0)
        end_s = fmax (end_s, tactus_timing_get_time_s (
                                 tactus_song_get_timing (song, chart),
                                 tactus_note_list_get_summary (chart->notes)->end_ticks));
    }
  return end_s;
}

double
tactus_song_get_main_bpm (const TactusSong *song)
{
  return tactus_timing_get_main_bpm (
      song->timing, tactus_timing_get_ticks (song->timing, tactus_song_get_end_s (song)));
}

static TactusNoteList **
get_track_member (const TactusSong *song, TactusChart *chart, TactusTrack track)
{
  TactusSong *owner = (TactusSong *)song;

  switch (track)
    {
    case TACTUS_TRACK_NOTES:
      return chart != NULL ? &chart->notes : NULL;
    case TACTUS_TRACK_SPEEDS:
      return chart != NULL ? &chart->speeds : &owner->speeds;
    case TACTUS_TRACK_SECTIONS:
      return chart != NULL ? NULL : &owner->sections;
    default:
      return chart != NULL ? &chart->events : &owner->events;
    }
}

gboolean
tactus_song_next_track (const TactusSong *song, TactusTrackSlot *slot)
{
  static const TactusTrack of_song[TRACKS_PER_OWNER] = { TACTUS_TRACK_SPEEDS, TACTUS_TRACK_SECTIONS,
                                                         TACTUS_TRACK_EVENTS };
  static const TactusTrack of_chart[TRACKS_PER_OWNER] = { TACTUS_TRACK_NOTES, TACTUS_TRACK_SPEEDS,
                                                          TACTUS_TRACK_EVENTS };
  guint owner = slot->next_owner, index = slot->next_index;

  if (owner > song->charts->len)
    return FALSE;

  TactusChart *chart = owner > 0 ? tactus_song_get_chart (song, owner - 1) : NULL;
  gboolean is_last =
      index + 1 == TRACKS_PER_OWNER + (chart != NULL ? chart->scroll_groups->len : 0);

  *slot = (TactusTrackSlot){ chart, chart != NULL ? chart->id : 0, TACTUS_TRACK_SPEEDS,
                             .next_owner = owner + is_last, .next_index = is_last ? 0 : index + 1 };
  if (chart != NULL && index >= TRACKS_PER_OWNER)
    {
      TactusScrollGroup *group =
          tactus_scroll_groups_get (chart->scroll_groups, index - TRACKS_PER_OWNER);

      slot->group = group->name;
      slot->list = &group->speeds;
      return TRUE;
    }
  slot->track = (chart != NULL ? of_chart : of_song)[index];
  slot->list = get_track_member (song, chart, slot->track);
  return TRUE;
}

TactusNoteList **
tactus_song_find_track (const TactusSong *song, guint chart_id, TactusTrack track)
{
  TactusChart *chart = chart_id != 0 ? tactus_song_find_chart (song, chart_id, NULL) : NULL;

  return chart_id == 0 || chart != NULL ? get_track_member (song, chart, track) : NULL;
}

TactusNoteList **
tactus_song_find_group_track (const TactusSong *song, guint chart_id, TactusTrack track,
                              const char *group)
{
  if (group == NULL)
    return tactus_song_find_track (song, chart_id, track);

  const TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);
  TactusScrollGroup *found =
      chart != NULL ? tactus_scroll_groups_find (chart->scroll_groups, group, NULL) : NULL;

  return found != NULL && track == TACTUS_TRACK_SPEEDS ? &found->speeds : NULL;
}

TactusProperties **
tactus_song_find_properties (const TactusSong *song, guint chart_id)
{
  if (chart_id == 0)
    return &((TactusSong *)song)->properties;

  TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);

  return chart != NULL ? &chart->properties : NULL;
}

TactusSong *
tactus_song_copy_fields (const TactusSong *song)
{
  g_autoptr (TactusNoteList) empty = tactus_note_list_new (NULL);
  TactusSong *copy = tactus_song_copy (song);

  g_clear_pointer (&copy->profile, tactus_profile_unref);
  TACTUS_FOR_EACH_TRACK (slot, copy)
    if (*slot.list != NULL)
      tactus_note_list_replace (slot.list, tactus_note_list_ref (empty));
  return copy;
}

TactusSong *
tactus_song_change_notes (const TactusSong *song, guint chart_id, GArray *removed, GArray *added)
{
  g_return_val_if_fail (tactus_song_find_chart (song, chart_id, NULL) != NULL, NULL);

  TactusSong *copy = tactus_song_copy (song);
  TactusChart *chart = tactus_song_find_chart (copy, chart_id, NULL);

  tactus_chart_take_notes (chart, tactus_note_list_apply (chart->notes, removed, added));
  return copy;
}

static gboolean
stems_equal (GStrv a, GStrv b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return g_strv_equal ((const char *const *)a, (const char *const *)b);
}

gboolean
tactus_song_fields_equal (const TactusSong *a, const TactusSong *b)
{
  if (a->charts->len != b->charts->len)
    return FALSE;
  for (guint i = 0; i < a->charts->len; i++)
    {
      const TactusChart *x = tactus_song_get_chart (a, i), *y = tactus_song_get_chart (b, i);

      if (x->id != y->id || !tactus_chart_fields_equal (x, y))
        return FALSE;
    }
  return g_strcmp0 (a->title, b->title) == 0 && g_strcmp0 (a->artist, b->artist) == 0
         && g_strcmp0 (a->audio, b->audio) == 0 && g_strcmp0 (a->jacket, b->jacket) == 0
         && g_strcmp0 (a->audio_sha256, b->audio_sha256) == 0
         && tactus_properties_equal (a->properties, b->properties)
         && stems_equal (a->stems, b->stems) && a->lead_in_s == b->lead_in_s
         && a->audio_shift_s == b->audio_shift_s && tactus_timing_equal (a->timing, b->timing);
}

static gboolean
is_in_range (const TactusTiming *timing, gint64 ticks)
{
  return ticks >= -TACTUS_MAX_TICKS && ticks <= TACTUS_MAX_TICKS
         && fabs (tactus_timing_get_time_s (timing, ticks)) <= TACTUS_MAX_TIME_S;
}

static gboolean
validate_chart (const TactusChart *chart, const TactusTiming *timing, GError **error)
{
  const TactusNoteSummary *notes = tactus_note_list_get_summary (chart->notes);
  guint n_stops;

  tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);
  if (chart->lanes < 1 || chart->lanes > TACTUS_MAX_LANES)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 /* Translators: the name of a difficulty, then its number of lanes. */
                 _ ("The lane count of “%s” is %d, outside the limit of 1 to 32"), chart->name,
                 chart->lanes);
  else if (notes->left_lane < 0 || notes->right_lane > chart->lanes)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: %s is the name of a difficulty. */
                 _ ("A note is outside the lanes of “%s”"), chart->name);
  else if (notes->has_backward_note)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: %s is the name of a difficulty. */
                 _ ("A note in “%s” runs backwards in time"), chart->name);
  else if (!is_in_range (timing, notes->start_ticks) || !is_in_range (timing, notes->end_ticks))
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 /* Translators: %s is the name of a difficulty. */
                 _ ("A note in “%s” is past the limit of 6 hours from zero"), chart->name);
  else if ((guint64)n_stops * chart->scroll_groups->len > MAX_GROUP_STOPS)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 /* Translators: %s is the name of a difficulty. */
                 _ ("The number of scroll groups times the number of stops in “%s” is past the "
                    "limit of 1,000,000"),
                 chart->name);
  else
    return TRUE;
  return FALSE;
}

static gboolean
validate_events (const TactusNoteList *track, const TactusTiming *timing, GError **error)
{
  const TactusNoteSummary *events = tactus_note_list_get_summary (track);

  if (events->has_backward_note)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("An event runs backwards in time"));
  else if (!is_in_range (timing, events->start_ticks) || !is_in_range (timing, events->end_ticks))
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 _ ("A section, scroll speed or event is past the limit of 6 hours from zero"));
  else
    return TRUE;
  return FALSE;
}

gboolean
tactus_song_validate (const TactusSong *song, GError **error)
{
  guint64 n_notes = 0;

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (!validate_chart (chart, tactus_song_get_timing (song, chart), error))
        return FALSE;
      n_notes += tactus_note_list_get_length (chart->notes)
                 + tactus_note_list_get_summary (chart->notes)->n_path_points;
    }
  if (n_notes > TACTUS_MAX_NOTES)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                   _ ("The song is past the limit of 250,000 notes and path points"));
      return FALSE;
    }
  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      if (slot.track != TACTUS_TRACK_NOTES && *slot.list != NULL
          && !validate_events (*slot.list, tactus_song_get_timing (song, slot.chart), error))
        return FALSE;
    }
  return TRUE;
}
