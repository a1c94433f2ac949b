/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/midi/midi-layout.h"

#include "formats/clone-hero/instruments.h"
#include "formats/convert/importing.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/wording.h"

#define LANE_TRACK_LANES 6
#define GUITAR_LANES 5
#define GUITAR_FIRST_PITCH 60
#define OTHER_LANES 4
#define MAX_LISTED_PITCHES 8

static TactusMidiTrack *
get_track (const TactusMidiSurvey *survey, guint index)
{
  return &g_array_index (survey->tracks, TactusMidiTrack, index);
}

static gboolean
has_prefix (const char *name, const char *prefix)
{
  return g_ascii_strncasecmp (name + strspn (name, " "), prefix, strlen (prefix)) == 0;
}

/* The lane that a track's name gives, or -1. */
static int
parse_lane (const char *name)
{
  g_autofree char *bare = g_strstrip (g_strdup (name));
  guint64 lane;

  if (has_prefix (bare, TACTUS_MIDI_LANE_PREFIX)
      && g_ascii_string_to_unsigned (bare + strlen (TACTUS_MIDI_LANE_PREFIX), 10, 0, G_MAXINT - 1,
                                     &lane, NULL))
    return (int)lane;
  return -1;
}

static gboolean
is_lane (const TactusMidiTrack *track)
{
  return parse_lane (track->name) >= 0;
}

static gboolean
is_instrument (const TactusMidiTrack *track)
{
  return tactus_guitar_find_track_instrument (track->name) >= 0;
}

static gboolean
is_played_instrument (const TactusMidiTrack *track)
{
  return track->n_notes > 0 && is_instrument (track);
}

/* Any part of a guitar game, also one that Tactus makes no chart of, such as the vocals. */
static gboolean
is_part (const TactusMidiTrack *track)
{
  return track->n_notes > 0 && g_str_has_prefix (track->name, "PART ");
}

gboolean
tactus_midi_is_layout_name (const char *track_name)
{
  const TactusMidiTrack track = { (char *)track_name, 1 };

  return is_lane (&track) || is_instrument (&track) || is_part (&track);
}

/* The index of the first track from `first` on that passes the test, or -1. */
static int
find_track (const TactusMidiSurvey *survey, guint first, gboolean (*test) (const TactusMidiTrack *))
{
  for (guint i = first; i < survey->tracks->len; i++)
    if (test (get_track (survey, i)))
      return (int)i;
  return -1;
}

/* Whether the pitch is one of the five frets of some guitar difficulty. */
static gboolean
is_fret (int pitch)
{
  int step = pitch - GUITAR_FIRST_PITCH;

  return step >= 0 && step % 12 < GUITAR_LANES && step / 12 < TACTUS_GUITAR_N_DIFFICULTIES;
}

static TactusMidiLayout
recognize_layout (const TactusMidiSurvey *survey, const TactusMidiMapping *mapping,
                  gboolean has_song_ini)
{
  guint n_guitar = 0, n_other = 0;

  if (mapping->has_table)
    return TACTUS_MIDI_LAYOUT_OTHER;
  if (find_track (survey, 0, is_lane) >= 0)
    return TACTUS_MIDI_LAYOUT_LANES;
  for (int pitch = 0; pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    *(is_fret (pitch) ? &n_guitar : &n_other) += survey->n_of_pitch[pitch];
  if (mapping->lanes != 0 && mapping->lanes != GUITAR_LANES)
    return TACTUS_MIDI_LAYOUT_OTHER;
  if (find_track (survey, 0, is_instrument) >= 0
      || (n_guitar > 0 ? n_other == 0 || has_song_ini : n_other == 0 && has_song_ini))
    return TACTUS_MIDI_LAYOUT_GUITAR;
  return TACTUS_MIDI_LAYOUT_OTHER;
}

/* Reads one track of each instrument: the first that has notes, or else the first. */
static void
choose_instrument_tracks (TactusMidiSurvey *survey)
{
  gboolean has_track[TACTUS_GUITAR_N_INSTRUMENTS] = { FALSE };

  for (int needs_notes = TRUE; needs_notes >= FALSE; needs_notes--)
    for (guint i = 0; i < survey->tracks->len; i++)
      {
        TactusMidiTrack *track = get_track (survey, i);
        int instrument = tactus_guitar_find_track_instrument (track->name);

        if (instrument >= 0 && !has_track[instrument]
            && (track->n_notes > 0 || (!needs_notes && i > 0)))
          track->is_read = has_track[instrument] = TRUE;
      }
}

static void
choose_tracks (TactusMidiSurvey *survey)
{
  gboolean has_lanes =
      survey->layout == TACTUS_MIDI_LAYOUT_LANES && find_track (survey, 0, is_lane) >= 0;

  if (survey->layout == TACTUS_MIDI_LAYOUT_GUITAR)
    {
      choose_instrument_tracks (survey);
      /* The oldest files give their one guitar track no such name. */
      if (find_track (survey, 0, is_played_instrument) >= 0 || find_track (survey, 0, is_part) >= 0)
        return;
    }
  for (guint i = 0; i < survey->tracks->len; i++)
    {
      TactusMidiTrack *track = get_track (survey, i);

      /* The name of a first track without notes is the song's title, even if it is "track_0". */
      track->is_read |=
          has_lanes ? is_lane (track) && (i > 0 || track->n_notes > 0) : track->n_notes > 0;
    }
}

gboolean
tactus_midi_choose_layout (TactusMidiSurvey *survey, const TactusMidiMapping *mapping,
                           gboolean has_song_ini, GError **error)
{
  survey->layout = mapping->layout != TACTUS_MIDI_LAYOUT_AUTOMATIC
                       ? mapping->layout
                       : recognize_layout (survey, mapping, has_song_ini);
  if (mapping->tracks == NULL)
    choose_tracks (survey);
  for (guint i = 0; mapping->tracks != NULL && i < mapping->tracks->len; i++)
    {
      guint index = g_array_index (mapping->tracks, guint, i);

      if (index >= survey->tracks->len)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       /* Translators: the track that was asked for, then the number of tracks. */
                       _ ("There is no track %u: tracks count from 0, and the file has %u"), index,
                       survey->tracks->len);
          return FALSE;
        }
      get_track (survey, index)->is_read = TRUE;
    }
  return TRUE;
}

/* A track that the user chose, but whose name gives no lane, takes a lane after the named ones. */
static gboolean
add_lane_chart (const TactusMidiImport *import, TactusSong *song, guint *n_left_out,
                GPtrArray *losses, GError **error)
{
  const TactusMidiSurvey *survey = import->survey;
  g_autofree int *lane_of_track = g_new0 (int, survey->tracks->len + 1);
  g_autoptr (GArray) notes = tactus_note_array_new ();
  gint64 n_lanes = 0;

  for (guint i = 0; i < survey->tracks->len; i++)
    if (get_track (survey, i)->is_read)
      {
        lane_of_track[i] = parse_lane (get_track (survey, i)->name);
        n_lanes = MAX (n_lanes, lane_of_track[i] + 1);
      }
  for (guint i = 0; i < survey->tracks->len; i++)
    if (lane_of_track[i] < 0 && n_lanes <= TACTUS_MAX_LANES)
      lane_of_track[i] = (int)n_lanes++;
  n_lanes = MAX (n_lanes, LANE_TRACK_LANES);
  if (!tactus_import_check_lanes ((double)n_lanes, error))
    return FALSE;

  for (guint i = 0; i < import->notes->len; i++)
    {
      const TactusMidiNote *source = &g_array_index (import->notes, TactusMidiNote, i);
      TactusNote note = tactus_import_make_note (
          source->start_ticks,
          source->pitch == TACTUS_MIDI_HOLD_PITCH ? source->end_ticks : source->start_ticks,
          lane_of_track[source->track]);

      if (source->pitch == TACTUS_MIDI_FLICK_PITCH)
        {
          note.type = TACTUS_NOTE_FLICK;
          note.direction = TACTUS_DIRECTION_DOWN;
        }
      if (source->pitch >= TACTUS_MIDI_TAP_PITCH && source->pitch <= TACTUS_MIDI_FLICK_PITCH)
        g_array_append_val (notes, note);
      else
        n_left_out[source->pitch]++;
    }
  return tactus_import_add_chart (song, import->chart_name,
                                  import->mapping->lanes > 0 ? import->mapping->lanes
                                                             : (int)n_lanes,
                                  notes, losses, error)
         != NULL;
}

static gboolean
add_other_chart (const TactusMidiImport *import, TactusSong *song, guint *n_left_out,
                 GPtrArray *losses, GError **error)
{
  const TactusMidiMapping *mapping = import->mapping;
  int lanes = mapping->lanes > 0 ? mapping->lanes : OTHER_LANES;

  for (int pitch = 0; mapping->has_table && mapping->lanes == 0 && pitch < TACTUS_MIDI_N_PITCHES;
       pitch++)
    lanes = MAX (lanes, mapping->table.lanes[pitch] + 1);

  g_autoptr (GArray) notes = tactus_midi_music_to_lanes (import, lanes, n_left_out);
  guint n_merged = import->notes->len - notes->len;

  for (int pitch = 0; pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    n_merged -= n_left_out[pitch];
  if (n_merged > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of notes. */
                       ngettext ("%u note of a chord is left out to keep the chart playable",
                                 "%u notes of chords are left out to keep the chart playable",
                                 n_merged),
                       n_merged);
  return tactus_import_add_chart (song, import->chart_name, lanes, notes, losses, error) != NULL;
}

static void
report_left_out (const TactusMidiImport *import, const guint *n_left_out, GPtrArray *losses)
{
  g_autoptr (GString) pitches = g_string_new (NULL);
  guint n = 0, n_pitches = 0;

  for (int pitch = 0; pitch < TACTUS_MIDI_N_PITCHES; pitch++)
    {
      n += n_left_out[pitch];
      if (n_left_out[pitch] > 0 && ++n_pitches <= MAX_LISTED_PITCHES)
        tactus_wording_add_to_list (pitches, "%d", pitch);
    }
  if (n_pitches > MAX_LISTED_PITCHES)
    g_string_append (pitches, "…");
  if (n > 0)
    tactus_losses_add (losses,
                       /* Translators: %s lists MIDI pitch numbers. */
                       ngettext ("%u note is left out because its pitch has no lane: %s",
                                 "%u notes are left out because their pitches have no lane: %s", n),
                       n, pitches->str);

  n = 0;
  for (guint i = 0; import->mapping->tracks == NULL && i < import->survey->tracks->len; i++)
    if (!get_track (import->survey, i)->is_read)
      n += get_track (import->survey, i)->n_notes;
  if (n > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of notes. */
                       ngettext ("%u note in another track is left out",
                                 "%u notes in other tracks are left out", n),
                       n);
}

gboolean
tactus_midi_add_chart (const TactusMidiImport *import, TactusSong *song, GPtrArray *losses,
                       GError **error)
{
  guint n_left_out[TACTUS_MIDI_N_PITCHES] = { 0 };
  gboolean is_done = import->survey->layout == TACTUS_MIDI_LAYOUT_LANES
                         ? add_lane_chart (import, song, n_left_out, losses, error)
                         : add_other_chart (import, song, n_left_out, losses, error);

  if (is_done)
    report_left_out (import, n_left_out, losses);
  return is_done;
}
