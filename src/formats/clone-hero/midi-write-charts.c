/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/guitar-events.h"
#include "formats/clone-hero/midi-markers.h"
#include "formats/clone-hero/midi-writer.h"

#include <glib/gi18n.h>
#include <string.h>

#define N_DIFFICULTIES TACTUS_GUITAR_N_DIFFICULTIES
#define USUAL_TAP_TICKS (TACTUS_TICKS_PER_BEAT / 8)

/* The track of one instrument, while it is being made. */
typedef struct
{
  TactusMidiWriter *writer;
  TactusMidiKeptPart *kept;
  int instrument, track;
  TactusGuitarController controller;
  const TactusChart *const *charts; /* By difficulty. Any may be NULL. */
  GArray *gems[N_DIFFICULTIES];
  TactusTally tallies[N_DIFFICULTIES];
} Part;

static TactusGem *
get_gem (const Part *part, int difficulty, guint index)
{
  return &g_array_index (part->gems[difficulty], TactusGem, index);
}

static gboolean
has_flag (const Part *part, TactusGemFlags flags)
{
  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    for (guint i = 0; i < part->gems[difficulty]->len; i++)
      if (get_gem (part, difficulty, i)->flags & flags)
        return TRUE;
  return FALSE;
}

static void
add_switch (const Part *part, const char *name, gboolean *has_switch)
{
  g_autofree char *text = g_strconcat ("[", name, "]", NULL);
  TactusMidiEvent message = { 0, (guint16)part->track, TACTUS_MIDI_TEXT, .data = text,
                              .size = (guint)strlen (text) };

  if (!*has_switch)
    tactus_midi_writer_add (part->writer, message, TACTUS_MIDI_RANK_OTHER, 0);
  *has_switch = TRUE;
}

static void
mark_toms (Part *part)
{
  gboolean has_cymbals = has_flag (part, TACTUS_GEM_CYMBAL) || part->kept->markers->len > 0
                         || tactus_song_values_is_on (part->writer->output->song, "pro_drums");

  for (int difficulty = 0; has_cymbals && difficulty < N_DIFFICULTIES; difficulty++)
    for (guint i = 0; i < part->gems[difficulty]->len; i++)
      {
        TactusGem *gem = get_gem (part, difficulty, i);

        gem->marks =
            (gem->flags & TACTUS_GEM_CYMBAL) == 0 ? tactus_marker_get_tom_bit (gem->lane) : 0;
      }
}

/* A part without any tom marker is read as having no cymbals either. One that has only cymbals
 * therefore gets a marker after its last note. */
static void
announce_cymbals (Part *part)
{
  TactusMarker marker = { 0 };

  if (part->kept->markers->len > 0 || !has_flag (part, TACTUS_GEM_CYMBAL)
      || tactus_song_values_is_on (part->writer->output->song, "pro_drums"))
    return;
  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    if (part->gems[difficulty]->len > 0)
      marker.start = MAX (marker.start,
                          get_gem (part, difficulty, part->gems[difficulty]->len - 1)->start + 1);
  marker.end = marker.start + 1;
  tactus_marker_parse_pitch (&marker, TACTUS_GUITAR_DRUMS, TACTUS_MARKER_YELLOW_TOM_PITCH);
  g_array_append_val (part->kept->markers, marker);
}

/* The fret that an open note is written as when a marker makes it open. */
static int
get_fret (const Part *part, const TactusGem *gem, int fallback)
{
  gint64 fret =
      tactus_properties_get_integer (tactus_guitar_get_file_map (gem->source), "fret", -1);

  return fret >= 0 && fret < tactus_guitar_get_n_lanes (part->controller) ? (int)fret : fallback;
}

/* An open note is written either as a fret under a marker, which every game reads, or with its own
 * pitch, which five-fret guitar has only with a switch. The marker cannot be used in a chord with
 * frets, nor for a new note that overlaps a green one. Returns whether a note needs its own pitch.
 */
static gboolean
mark_guitar_gems (Part *part, int difficulty)
{
  const GArray *gems = part->gems[difficulty];
  int open_lane = tactus_guitar_get_n_lanes (part->controller) - 1;
  gboolean prefers_pitch =
      part->controller == TACTUS_GUITAR_SIX_FRET || part->kept->has_opens_switch;
  gboolean needs_pitch = FALSE;
  gint64 green_end = 0, open_end = 0;
  TactusGem *last_open = NULL;

  for (guint first = 0, end; first < gems->len; first = end)
    {
      gboolean has_fret = FALSE;

      end = tactus_gems_find_chord_end (gems, first);
      for (guint i = first; i < end; i++)
        has_fret |= get_gem (part, difficulty, i)->lane != open_lane;
      for (guint i = first; i < end; i++)
        {
          TactusGem *gem = get_gem (part, difficulty, i);

          gem->marks = ((gem->flags & TACTUS_GEM_HOPO) != 0 ? 1U << TACTUS_MARKER_HOPO : 0)
                       | ((gem->flags & TACTUS_GEM_STRUM) != 0 ? 1U << TACTUS_MARKER_STRUM : 0)
                       | ((gem->flags & TACTUS_GEM_TAP) != 0 ? 1U << TACTUS_MARKER_TAP : 0);
          if (gem->lane == 0 && gem->start < open_end && last_open != NULL)
            {
              last_open->marks &= ~(1U << TACTUS_MARKER_OPEN);
              needs_pitch = TRUE;
            }
          if (gem->lane == 0)
            green_end = gem->end;
          if (gem->lane != open_lane)
            continue;

          gboolean was_marked = get_fret (part, gem, -1) >= 0;

          if (!has_fret && (was_marked || (!prefers_pitch && gem->start >= green_end)))
            gem->marks |= 1U << TACTUS_MARKER_OPEN;
          else
            needs_pitch = TRUE;
          last_open = was_marked ? NULL : gem;
          open_end = gem->end;
        }
    }
  return needs_pitch;
}

static void
mark_gems (Part *part)
{
  gboolean needs_pitch = FALSE;

  if (part->controller == TACTUS_GUITAR_DRUMS)
    {
      mark_toms (part);
      if (has_flag (part, TACTUS_GEM_ACCENT | TACTUS_GEM_GHOST))
        add_switch (part, TACTUS_GUITAR_DYNAMICS_SWITCH, &part->kept->has_dynamics_switch);
      return;
    }
  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    needs_pitch |= mark_guitar_gems (part, difficulty);
  if (needs_pitch && part->controller == TACTUS_GUITAR_FIVE_FRET)
    add_switch (part, TACTUS_GUITAR_OPENS_SWITCH, &part->kept->has_opens_switch);
}

static void
add_marker (const Part *part, const TactusMarker *marker)
{
  const TactusProperties *fields =
      marker->event != NULL ? tactus_event_get_fields (marker->event) : NULL;
  int track = fields != NULL ? tactus_midi_writer_find_track (part->writer, fields) : part->track;
  char start_data[TACTUS_MARKER_SYSEX_BYTES], end_data[TACTUS_MARKER_SYSEX_BYTES];
  TactusMidiEvent start = { marker->start, (guint16)track, TACTUS_MIDI_SYSEX, .data = start_data,
                            .size = sizeof start_data };
  TactusMidiEvent end = { marker->end, (guint16)track, TACTUS_MIDI_SYSEX, .data = end_data,
                          .size = sizeof end_data };

  if (marker->pitch >= 0)
    {
      tactus_midi_writer_add_note (
          part->writer, tactus_midi_writer_make_note (track, marker->start, marker->pitch, fields),
          marker->end);
      return;
    }
  tactus_marker_make_sysex (marker, TRUE, start_data);
  tactus_marker_make_sysex (marker, FALSE, end_data);
  tactus_midi_writer_add_pair (part->writer, start, end);
}

/* A gem as a MIDI note. */
typedef struct
{
  TactusMidiEvent start;
  gint64 end;
  const TactusGem *gem;
  gboolean is_unended, may_overlap, is_left_out;
} Note;

/* A number from the note's own map, or else from its chart's. */
static gint64
get_habit (const TactusProperties *own, const TactusProperties *usual, const char *name,
           gint64 fallback)
{
  return tactus_properties_get_integer (own, name,
                                        tactus_properties_get_integer (usual, name, fallback));
}

static int
choose_velocity (const Part *part, const TactusGem *gem, gint64 kept_velocity)
{
  int velocity = (int)CLAMP (kept_velocity, 1, 127);

  if (gem->flags & TACTUS_GEM_ACCENT)
    return TACTUS_GUITAR_ACCENT_VELOCITY;
  if (gem->flags & TACTUS_GEM_GHOST)
    return TACTUS_GUITAR_GHOST_VELOCITY;
  if (part->controller == TACTUS_GUITAR_DRUMS && part->kept->has_dynamics_switch && gem->lane > 0
      && (velocity == TACTUS_GUITAR_ACCENT_VELOCITY || velocity == TACTUS_GUITAR_GHOST_VELOCITY))
    return TACTUS_GUITAR_MIDI_VELOCITY;
  return velocity;
}

/* `usual` is the chart's map of how its notes were written. */
static Note
make_note (const Part *part, int difficulty, const TactusGem *gem, const TactusProperties *usual,
           gint64 longest_tap)
{
  const TactusNote *source = gem->source;
  const TactusProperties *own = tactus_guitar_get_file_map (source);
  int track = tactus_midi_writer_find_track (part->writer, own);
  int lane = (gem->marks & 1U << TACTUS_MARKER_OPEN) != 0 ? get_fret (part, gem, 0) : gem->lane;
  gint64 tap_ticks = get_habit (own, usual, "tap_ticks", USUAL_TAP_TICKS);
  Note note = { .end = gem->end, .gem = gem };

  if (tactus_midi_writer_get_instrument (part->writer, track) != part->instrument)
    track = part->track;
  note.start = (TactusMidiEvent){
    gem->start,
    (guint16)track,
    TACTUS_MIDI_NOTE,
    (guint8)(get_habit (own, usual, "channel", 0) & 0x0f),
    tactus_guitar_midi_get_pitch (part->controller, difficulty, lane, gem->flags),
    choose_velocity (part, gem, get_habit (own, usual, "velocity", TACTUS_GUITAR_MIDI_VELOCITY)),
  };
  if (gem->end == gem->start)
    {
      gint64 length =
          tactus_guitar_output_scale (part->writer->output, CLAMP (tap_ticks, 0, TACTUS_MAX_TICKS));

      note.end += MIN (MAX (length, tap_ticks > 0), longest_tap);
    }
  note.is_unended =
      tactus_properties_get_integer (own, "unended_ticks", -1) == source->length_ticks;
  note.may_overlap = tactus_properties_get_boolean (own, "overlaps", FALSE);
  return note;
}

/* Games cannot tell apart two notes of one pitch that sound at once, so the earlier is cut short,
 * unless the file had it so. */
static void
separate (Note *earlier, Note *later, TactusTally *tally)
{
  if (earlier->may_overlap || earlier->start.track != later->start.track
      || earlier->start.channel != later->start.channel)
    return;
  if (earlier->start.position < later->start.position)
    earlier->is_unended = FALSE;
  if (earlier->end <= later->start.position)
    return;
  if (earlier->start.position < later->start.position)
    {
      if (earlier->gem->end > later->start.position)
        tactus_tally_add (tally, TACTUS_TALLY_SHORTENED, earlier->gem->source);
      earlier->end = later->start.position;
    }
  else if (!later->may_overlap && later->end > later->start.position)
    {
      tactus_tally_add (tally, TACTUS_TALLY_STACKED, earlier->gem->source);
      earlier->is_left_out = TRUE;
    }
}

static void
add_notes (Part *part, int difficulty)
{
  const TactusGuitarOutput *output = part->writer->output;
  const TactusProperties *usual =
      tactus_properties_get_map (part->charts[difficulty]->properties, TACTUS_GUITAR_GAME "/file");
  gint64 longest_tap = tactus_guitar_get_longest_tap (output->song, output->target.resolution);
  guint n_notes = part->gems[difficulty]->len;
  g_autofree Note *notes = g_new (Note, n_notes + 1);
  Note *last_of_pitch[TACTUS_MIDI_N_PITCHES] = { NULL };

  for (guint i = 0; i < n_notes; i++)
    {
      notes[i] = make_note (part, difficulty, get_gem (part, difficulty, i), usual, longest_tap);

      Note **last = &last_of_pitch[notes[i].start.first];

      if (*last != NULL)
        separate (*last, &notes[i], &part->tallies[difficulty]);
      *last = &notes[i];
    }
  for (const Note *note = notes; note < notes + n_notes; note++)
    {
      if (note->is_left_out)
        continue;
      if (note->gem->end > note->gem->start && note->end - note->start.position <= longest_tap)
        tactus_tally_add (&part->tallies[difficulty], TACTUS_TALLY_HOLD_AS_TAP, note->gem->source);
      if (note->is_unended)
        tactus_midi_writer_add_unended_note (part->writer, note->start, note->end);
      else
        tactus_midi_writer_add_note (part->writer, note->start, note->end);
    }
}

/* In a song that was read from MIDI, each difficulty has a copy of the track's text events. In any
 * other song each has its own, such as its drum mixes, and the track gets them all. */
static gboolean
shares_texts (const Part *part)
{
  return part->writer->output->source == TACTUS_GUITAR_MIDI_FORMAT;
}

/* The difficulty whose phrases and shared texts the track gets: the hardest in which they are not
 * as they were read. Reports it if another difficulty has changes of its own. */
static int
choose_events (const Part *part)
{
  int chosen = -1, hardest = -1;
  gint64 chosen_sum = 0;
  gboolean is_disputed = FALSE;

  for (int difficulty = TACTUS_GUITAR_EXPERT; difficulty >= 0; difficulty--)
    {
      const TactusChart *chart = part->charts[difficulty];

      if (chart == NULL)
        continue;

      gint64 sum = tactus_guitar_midi_sum_events (chart->events, shares_texts (part));

      /* A chart that was added in Tactus starts without events, and that is no wish to have none.
       */
      if (hardest < 0
          || (sum != 0 && tactus_note_list_get_length (part->charts[hardest]->events) == 0))
        hardest = difficulty;
      if (sum
          == tactus_properties_get_integer (chart->properties, TACTUS_GUITAR_FILE "events_sum", 0))
        continue;
      is_disputed |= chosen >= 0 && sum != chosen_sum;
      if (chosen < 0)
        {
          chosen = difficulty;
          chosen_sum = sum;
        }
    }
  if (is_disputed)
    tactus_losses_add (part->writer->output->losses,
                       /* Translators: %s is the name of a difficulty. */
                       _ ("MIDI has one set of star power, solos and events for an instrument, so "
                          "those of “%s” are used for its other difficulties"),
                       part->charts[chosen]->name);
  return chosen >= 0 ? chosen : hardest;
}

static void
add_phrase (const Part *part, int difficulty, const TactusEvent *event,
            const TactusGuitarPhrase *phrase, gboolean has_old_star_power)
{
  const TactusGuitarOutput *output = part->writer->output;
  const GArray *gems = part->gems[difficulty];
  gint64 start = tactus_guitar_output_place (output, part->charts[difficulty], event->ticks);
  gint64 end = tactus_guitar_output_place (output, part->charts[difficulty],
                                           tactus_note_get_end_ticks (event));
  int pitch = has_old_star_power && phrase->pitch == TACTUS_GUITAR_STAR_POWER_PITCH
                  ? TACTUS_GUITAR_OLD_STAR_POWER_PITCH
                  : phrase->pitch;

  if (tactus_event_is_kind (event, TACTUS_GUITAR_SOLO))
    end = tactus_guitar_output_convert_solo_end (output, gems, end);
  for (int step = 0; step < phrase->n_pitches; step++)
    tactus_midi_writer_add_note (part->writer,
                                 tactus_midi_writer_make_note (part->track, start, pitch + step,
                                                               tactus_guitar_get_file_map (event)),
                                 end);
}

static void
add_shared_events (const Part *part, int difficulty)
{
  TactusGuitarOutput *output = part->writer->output;
  const TactusChart *chart = part->charts[difficulty];
  /* A solo needs the old pitch of star power for itself. */
  gboolean has_old_star_power =
      tactus_properties_get_boolean (chart->properties, TACTUS_GUITAR_FILE "old_star_power", FALSE)
      && tactus_events_find_kind (chart->events, TACTUS_GUITAR_SOLO) == NULL;

  TACTUS_FOR_EACH_NOTE (event, chart->events)
    {
      const TactusGuitarPhrase *phrase = tactus_guitar_find_phrase (part->controller, event);

      if (phrase != NULL)
        add_phrase (part, difficulty, event, phrase, has_old_star_power);
      else if (tactus_event_is_kind (event, TACTUS_GUITAR_TEXT) && shares_texts (part))
        tactus_midi_writer_add_text (part->writer, part->track,
                                     tactus_guitar_output_place (output, chart, event->ticks),
                                     event);
    }
}

/* Adds the texts of one difficulty that are not in `written` yet, which is a set of strings. Counts
 * its events that MIDI has no place for. */
static void
add_own_events (const Part *part, const TactusChart *chart, GHashTable *written)
{
  TactusGuitarOutput *output = part->writer->output;

  TACTUS_FOR_EACH_NOTE (event, chart->events)
    if (!tactus_event_is_kind (event, TACTUS_GUITAR_TEXT))
      output->n_lost_events += tactus_guitar_has_event_kind (event)
                               && tactus_guitar_find_phrase (part->controller, event) == NULL;
    else if (!shares_texts (part))
      {
        gint64 position = tactus_guitar_output_place (output, chart, event->ticks);

        if (g_hash_table_add (written, g_strdup_printf ("%" G_GINT64_FORMAT " %s", position,
                                                        tactus_guitar_get_event_text (event))))
          tactus_midi_writer_add_text (part->writer, part->track, position, event);
      }
}

void
tactus_midi_writer_add_charts (TactusMidiWriter *writer, int instrument, TactusMidiKeptPart *kept)
{
  TactusGuitarOutput *output = writer->output;
  const TactusGuitarInstrument *about = tactus_guitar_get_instrument (instrument);
  Part part = {
    writer, kept, instrument, -1, about->controller, &output->charts[instrument * N_DIFFICULTIES]
  };
  g_autoptr (GHashTable) texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  int events_difficulty = choose_events (&part);
  gboolean has_content = kept->markers->len > 0;

  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    {
      part.gems[difficulty] = tactus_guitar_output_make_gems (
          output, instrument * N_DIFFICULTIES + difficulty, &part.tallies[difficulty]);
      /* The empty chart that a file without instruments was opened with adds no track to it. */
      has_content |=
          part.charts[difficulty] != NULL
          && (output->source != TACTUS_GUITAR_MIDI_FORMAT || part.gems[difficulty]->len > 0
              || tactus_note_list_get_length (part.charts[difficulty]->events) > 0);
    }
  if (has_content)
    part.track = tactus_midi_writer_get_track (writer, about->name, about->track);
  mark_gems (&part);

  guint n_overruled = tactus_markers_fit (kept->markers, part.controller, part.gems);

  announce_cymbals (&part);
  for (guint i = 0; i < kept->markers->len; i++)
    add_marker (&part, &g_array_index (kept->markers, TactusMarker, i));
  if (events_difficulty >= 0)
    add_shared_events (&part, events_difficulty);
  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    {
      if (part.charts[difficulty] != NULL)
        {
          add_notes (&part, difficulty);
          add_own_events (&part, part.charts[difficulty], texts);
        }
      tactus_tally_report (&part.tallies[difficulty], output->song, part.charts[difficulty],
                           output->losses);
      g_array_unref (part.gems[difficulty]);
    }
  if (n_overruled > 0)
    tactus_losses_add (
        output->losses,
        /* Translators: %u is a number of notes. */
        ngettext ("%u drum note changes between tom and cymbal, since MIDI makes it "
                  "follow the hardest difficulty",
                  "%u drum notes change between tom and cymbal, since MIDI makes them "
                  "follow the hardest difficulty",
                  n_overruled),
        n_overruled);
}
