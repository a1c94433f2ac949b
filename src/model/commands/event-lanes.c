/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/event-lanes.h"

#include "model/commands/reshape.h"

typedef struct
{
  const TactusTiming *from, *to;
} TimingPair;

static gint64
keep_time (gint64 ticks, gconstpointer data)
{
  const TimingPair *pair = data;

  return tactus_timing_get_ticks (pair->to, tactus_timing_get_time_s (pair->from, ticks));
}

/* The song's events have their positions in the song's timing, which a chart may replace. */
static void
change_timing (TactusNote *note, const TactusTiming *from, const TactusTiming *to)
{
  if (from != to)
    tactus_note_reshape_ticks (note, keep_time, &(TimingPair){ from, to });
}

int
tactus_event_lanes_find (const TactusEventLanes *lanes, const char *kind)
{
  for (guint i = 0; i < lanes->kinds->len; i++)
    if (g_strcmp0 (((const TactusProfileEvent *)lanes->kinds->pdata[i])->name, kind) == 0)
      return (int)i;
  return -1;
}

/* A stand-in's index says whose event it is: 0 for the song's, or else the chart's id. */
static TactusNote
make_stand_in (const TactusEventLanes *lanes, const TactusEvent *event, guint owner)
{
  TactusNote note = tactus_note_copy (event);

  note.lane = (gint16)tactus_event_lanes_find (lanes, tactus_note_get_tag (event));
  tactus_note_set_index (&note, owner);
  if (owner == 0)
    change_timing (&note, lanes->source->timing, lanes->song->timing);
  return note;
}

static void
free_key (gpointer note)
{
  tactus_note_clear (note);
  g_free (note);
}

static void
add_stand_ins (TactusEventLanes *lanes, guint owner, GArray *notes)
{
  TACTUS_FOR_EACH_NOTE (event, *tactus_song_find_track (lanes->source, owner, TACTUS_TRACK_EVENTS))
    if (tactus_event_lanes_find (lanes, tactus_note_get_tag (event)) >= 0)
      {
        TactusNote note = make_stand_in (lanes, event, owner);

        if (tactus_event_is_kind (event, TACTUS_EVENT_PREVIEW))
          lanes->preview_ticks = note.ticks;
        tactus_note_array_add (notes, &note);
        g_hash_table_insert (lanes->originals, g_memdup2 (&note, sizeof note), (gpointer)event);
      }
}

TactusEventLanes *
tactus_event_lanes_new (const TactusSong *song, guint chart_id, GHashTable *shown)
{
  TactusEventLanes *lanes = g_new (TactusEventLanes, 1);
  const TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);
  g_autoptr (GArray) notes = tactus_note_array_new ();

  *lanes = (TactusEventLanes){
    g_ptr_array_new (), tactus_song_new (),
    G_MININT64,         tactus_song_ref (song),
    chart_id,           g_hash_table_new_full (tactus_note_hash, tactus_note_equal, free_key, NULL)
  };
  for (guint i = 0; song->profile != NULL && song->profile->events[i].name != NULL; i++)
    if (lanes->kinds->len < TACTUS_MAX_LANES
        && g_hash_table_contains (shown, song->profile->events[i].name))
      g_ptr_array_add (lanes->kinds, (gpointer)&song->profile->events[i]);
  tactus_song_take_timing (lanes->song, tactus_timing_ref (tactus_song_get_timing (song, chart)));
  add_stand_ins (lanes, 0, notes);
  add_stand_ins (lanes, chart_id, notes);
  tactus_chart_take_notes (
      tactus_song_take_chart (lanes->song, tactus_chart_new ("", MAX ((int)lanes->kinds->len, 1))),
      tactus_note_list_new (notes));
  return lanes;
}

TactusEventLanes *
tactus_event_lanes_new_like (const TactusEventLanes *lanes, const TactusSong *song)
{
  g_autoptr (GHashTable) shown = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < lanes->kinds->len; i++)
    g_hash_table_add (shown, (gpointer)((const TactusProfileEvent *)lanes->kinds->pdata[i])->name);
  return tactus_event_lanes_new (song, lanes->chart_id, shown);
}

void
tactus_event_lanes_free (TactusEventLanes *lanes)
{
  g_ptr_array_unref (lanes->kinds);
  g_hash_table_unref (lanes->originals);
  tactus_song_unref (lanes->song);
  tactus_song_unref (lanes->source);
  g_free (lanes);
}

gboolean
tactus_event_lanes_are_current (const TactusEventLanes *lanes, const TactusSong *song,
                                guint chart_id)
{
  const TactusSong *old = lanes->source;
  const TactusChart *old_chart = tactus_song_find_chart (old, lanes->chart_id, NULL);
  const TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);

  return chart_id == lanes->chart_id && song->profile == old->profile && song->timing == old->timing
         && song->events == old->events && chart->timing == old_chart->timing
         && chart->events == old_chart->events;
}

/* The real event for a note of the stand-in chart. Sets whose event it is. */
static TactusEvent
make_event (const TactusEventLanes *lanes, const TactusNote *note, guint *owner)
{
  const TactusEvent *original = g_hash_table_lookup (lanes->originals, note);
  int lane = tactus_event_lanes_find (lanes, tactus_note_get_tag (note));
  const TactusProfileEvent *kind = lanes->kinds->pdata[lane >= 0 ? lane : note->lane];
  gint64 index;

  *owner = tactus_note_get_index (note, &index) ? (guint)index
           : kind->is_of_song                   ? 0
                                                : lanes->chart_id;
  if (original != NULL)
    return tactus_note_copy (original);

  TactusEvent event =
      tactus_event_new (kind->name, note->ticks, kind->is_long ? note->length_ticks : 0, NULL);

  tactus_note_set_properties (&event, tactus_note_get_properties (note));
  if (*owner == 0)
    change_timing (&event, lanes->song->timing, lanes->source->timing);
  return event;
}

/* Of a kind that is there at most once, only the last of the added notes stays. */
static void
replace_single_events (const TactusEventLanes *lanes, GArray *removed, GArray *added)
{
  guint32 taken_lanes = 0;

  for (guint i = added->len; i-- > 0;)
    {
      const TactusNote *note = &g_array_index (added, TactusNote, i);
      int found = tactus_event_lanes_find (lanes, tactus_note_get_tag (note));
      int lane = found >= 0 ? found : note->lane;

      if ((taken_lanes >> lane & 1) != 0)
        g_array_remove_index (added, i);
      else if (((const TactusProfileEvent *)lanes->kinds->pdata[lane])->is_single)
        taken_lanes |= 1U << lane;
    }
  if (taken_lanes == 0)
    return;
  /* Removing an event twice does no harm. */
  TACTUS_FOR_EACH_NOTE (note, tactus_event_lanes_get_chart (lanes)->notes)
    if ((taken_lanes >> note->lane & 1) != 0)
      tactus_note_array_add (removed, note);
}

static GArray *
dup_events_of (const TactusEventLanes *lanes, GArray *notes, guint wanted_owner)
{
  GArray *events = tactus_note_array_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      guint owner;
      g_auto (TactusNote) event = make_event (lanes, &g_array_index (notes, TactusNote, i), &owner);

      if (owner == wanted_owner)
        tactus_note_array_add (events, &event);
    }
  return events;
}

/* The stand-ins that the notes will have once the change is made. */
static TactusNoteList *
predict_stand_ins (const TactusEventLanes *lanes, GArray *notes)
{
  g_autoptr (GArray) stand_ins = tactus_note_array_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      guint owner;
      g_auto (TactusNote) event = make_event (lanes, &g_array_index (notes, TactusNote, i), &owner);
      TactusNote stand_in = make_stand_in (lanes, &event, owner);

      g_array_append_val (stand_ins, stand_in);
    }
  return tactus_note_list_new (stand_ins);
}

TactusOutcome *
tactus_event_lanes_translate (const TactusEventLanes *lanes, const TactusSong *song,
                              TactusOutcome *outcome)
{
  if (outcome == NULL || outcome->song == NULL)
    return outcome;

  g_autoptr (TactusOutcome) on_notes = outcome;
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  TactusOutcome *result = tactus_outcome_new (tactus_song_copy (song));
  const guint owners[] = { 0, lanes->chart_id };

  tactus_note_list_diff (tactus_event_lanes_get_chart (lanes)->notes,
                         tactus_song_get_chart (on_notes->song, 0)->notes, removed, added);
  replace_single_events (lanes, removed, added);
  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      TactusNoteList **track =
          tactus_song_find_track (result->song, owners[i], TACTUS_TRACK_EVENTS);
      g_autoptr (GArray) old_events = dup_events_of (lanes, removed, owners[i]);
      g_autoptr (GArray) new_events = dup_events_of (lanes, added, owners[i]);

      if (old_events->len + new_events->len > 0)
        tactus_note_list_replace (track, tactus_note_list_apply (*track, old_events, new_events));
    }

  /* A newly placed event is selected, so that its fields can be filled in at once. */
  gboolean has_selection =
      on_notes->selection != NULL && tactus_note_list_get_length (on_notes->selection) > 0;
  g_autoptr (GArray) selected =
      has_selection ? tactus_note_list_dup_array (on_notes->selection) : g_array_ref (added);

  result->event_selection = predict_stand_ins (lanes, selected);
  result->selection = tactus_note_list_new (NULL);
  result->remark = g_steal_pointer (&on_notes->remark);
  return result;
}
