/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/chart-file.h"
#include "formats/clone-hero/chart-lines.h"
#include "formats/clone-hero/guitar-events.h"
#include "formats/clone-hero/guitar-output.h"
#include "formats/clone-hero/key-lines.h"
#include "formats/clone-hero/sync-points.h"
#include "formats/convert/importing.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define FOUR_LANE_DRUM_LANES 5

typedef struct
{
  TactusSong *song;
  GPtrArray *sections; /* Of TactusChartSection. */
  TactusBeatMap *map;
  gint64 last_ticks;              /* Where the limit of six hours lies. */
  GArray *events, *song_sections; /* Note arrays, for the song's tracks. */
  TactusNoteCache *tags;
  TactusStrayLines stray;
  GPtrArray *losses;
} Reader;

static void
clear_reader (Reader *reader)
{
  g_clear_pointer (&reader->song, tactus_song_unref);
  g_clear_pointer (&reader->sections, g_ptr_array_unref);
  g_clear_pointer (&reader->map, tactus_beat_map_free);
  g_array_unref (reader->events);
  g_array_unref (reader->song_sections);
  g_hash_table_unref (reader->tags);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static const TactusChartLine *
get_line (const TactusChartSection *section, guint index)
{
  return &g_array_index (section->lines, TactusChartLine, index);
}

static TactusChartSection *
find_section (const Reader *reader, TactusChartSectionKind kind)
{
  for (guint i = 0; i < reader->sections->len; i++)
    if (((TactusChartSection *)reader->sections->pdata[i])->kind == kind)
      return reader->sections->pdata[i];
  return NULL;
}

static gint64
place (const Reader *reader, gint64 position)
{
  return tactus_beat_map_place (reader->map, (double)position);
}

/* Gives the event the line's position and length, and moves it into the array. The game never
 * reaches an event that ends hours after the song, so such a one is left out as a stray line. */
static void
add_event (Reader *reader, const TactusChartLine *line, gint64 length, TactusEvent event,
           GArray *events)
{
  gint64 end_ticks = place (reader, line->position + length);

  if (end_ticks <= reader->last_ticks)
    tactus_note_cache_append (events, &event, place (reader, line->position), end_ticks, 0);
  else
    tactus_stray_lines_add (&reader->stray, line->value.start,
                            _ ("A time is past the limit of 6 hours from zero"));
  tactus_note_clear (&event);
}

/* Keeps a line that Tactus does not understand. `section` is NULL in a section of notes. */
static void
keep_line (Reader *reader, const TactusChartLine *line, const TactusChartSection *section,
           GArray *events)
{
  g_autofree char *text =
      line->letter != 0 ? g_strdup_printf ("%c", line->letter) : tactus_span_dup (line->value);
  g_autoptr (TactusProperties) fields = TACTUS_PROPERTIES_NEW (
      { "section", TACTUS_TEXT (section != NULL ? section->name : NULL) },
      { "text", TACTUS_TEXT (text) },
      { "number", line->letter != 0 ? TACTUS_INTEGER (line->number) : TACTUS_ABSENT });

  add_event (reader, line, line->length, tactus_event_new (TACTUS_GUITAR_CHART_LINE, 0, 0, fields),
             events);
}

/* Returns FALSE for a line that is neither a tempo nor a meter that a song can have. */
static gboolean
parse_sync_point (const TactusChartLine *line, TactusSyncPoint *sync)
{
  TactusSpan rest = line->value, word = tactus_span_cut_word (&rest);
  double number = tactus_span_to_number_or (tactus_span_cut_word (&rest), 0);

  *sync = (TactusSyncPoint){ (double)line->position, TACTUS_TEMPO_POINT (0, number / 1000) };
  if (tactus_span_is (word, "B"))
    {
      sync->is_unusual = number != floor (number) || !tactus_span_is_empty (rest);
      return number > 0;
    }

  double exponent = tactus_span_to_number_or (tactus_span_cut_word (&rest), 2);

  sync->is_unusual = !tactus_span_is_empty (rest);
  return tactus_span_is (word, "TS")
         && tactus_sync_points_make_meter (number, exponent, &sync->point);
}

static gboolean
read_timing (Reader *reader, double resolution, GError **error)
{
  const TactusChartSection *section = find_section (reader, TACTUS_CHART_SECTION_SYNC_TRACK);
  g_autoptr (GArray) sync_points = g_array_new (FALSE, FALSE, sizeof (TactusSyncPoint));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);

  reader->map = tactus_beat_map_new (resolution);
  for (guint i = 0; section != NULL && i < section->lines->len; i++)
    {
      TactusSpan value = get_line (section, i)->value;
      TactusSyncPoint sync;

      if (!parse_sync_point (get_line (section, i), &sync))
        {
          /* The map counts these as unusable, and warns. */
          if (tactus_span_skip_prefix (&value, "B "))
            tactus_beat_map_add_tempo (reader->map, sync.position, 0);
          else if (tactus_span_skip_prefix (&value, "TS "))
            tactus_beat_map_add_meter (reader->map, sync.position, 0, 0);
          continue;
        }
      if (sync.point.kind == TACTUS_TIMING_TEMPO)
        tactus_beat_map_add_tempo (reader->map, sync.position, sync.point.bpm);
      else
        tactus_beat_map_add_meter (reader->map, sync.position, sync.point.beats, sync.point.unit);
      sync.line = g_string_chunk_insert_len (texts, value.start, value.end - value.start);
      g_array_append_val (sync_points, sync);
    }

  g_autoptr (TactusTiming) plain = tactus_beat_map_build (
      reader->map, tactus_song_values_get_offset_s (reader->song), reader->losses, error);
  TactusTiming *timing = plain != NULL
                             ? tactus_sync_points_restore (plain, reader->map, sync_points,
                                                           TACTUS_CHART_FILE_SPELLING, error)
                             : NULL;

  if (timing == NULL)
    return FALSE;
  tactus_song_take_timing (reader->song, timing);
  reader->last_ticks = tactus_timing_get_ticks (timing, TACTUS_MAX_TIME_S) - 1;
  return TRUE;
}

/* An anchor states the time of its tick. That follows from the tempos, so the event keeps only how
 * far off the file's number is. The anchor then stays true when a tempo before it is edited. */
static void
read_anchors (Reader *reader, const TactusChartSection *section)
{
  for (guint i = 0; i < section->lines->len; i++)
    {
      const TactusChartLine *line = get_line (section, i);
      TactusSpan value = line->value;
      TactusSyncPoint sync;
      double time_us;

      if (tactus_span_skip_prefix (&value, "A ") && tactus_span_read_whole (value, &time_us, NULL)
          && time_us < 1e15 && place (reader, line->position) <= reader->last_ticks)
        {
          TactusEvent anchor = tactus_event_new (TACTUS_GUITAR_ANCHOR, 0, 0, NULL);
          gint64 error_us =
              (gint64)time_us
              - tactus_guitar_get_elapsed_us (reader->song->timing, place (reader, line->position));

          if (error_us != 0)
            tactus_note_set_property (&anchor, TACTUS_GUITAR_FILE "error_us",
                                      TACTUS_INTEGER (error_us));
          add_event (reader, line, 0, anchor, reader->events);
        }
      else if (!parse_sync_point (line, &sync))
        keep_line (reader, line, section, reader->events);
    }
}

/* Reads the `E` lines of one section. Two of their texts start and end a long event. */
typedef struct
{
  const char *long_kind, *start_text, *end_text;
  gboolean is_global;
  GArray *events;
  const TactusChartLine *start; /* Of the long event that has not ended yet, or NULL. */
  gint64 last_position;
  guint order; /* How many texts have been read at that position. */
} TextReader;

static void
end_long_event (Reader *reader, TextReader *texts, gint64 position, gboolean has_end_line)
{
  if (texts->start == NULL)
    return;

  TactusEvent event = tactus_event_new (texts->long_kind, 0, 0, NULL);

  if (!has_end_line)
    tactus_note_set_property (&event, TACTUS_GUITAR_FILE "lacks_end", TACTUS_BOOLEAN (TRUE));
  add_event (reader, texts->start, MAX (position - texts->start->position, 0), event,
             texts->events);
  texts->start = NULL;
}

static void
add_text_event (Reader *reader, TextReader *texts, const TactusChartLine *line, TactusSpan quoted)
{
  TactusSpan whole = tactus_span_unquote (quoted), text = whole;
  const char *kind = TACTUS_GUITAR_TEXT, *prefix = "";

  if (texts->is_global && tactus_guitar_skip_section_prefix (&text))
    {
      kind = NULL;
      prefix = "section ";
      text = tactus_span_trim (text);
    }
  else if (texts->is_global && tactus_span_skip_prefix (&text, "lyric "))
    {
      kind = TACTUS_GUITAR_LYRIC;
      prefix = "lyric ";
    }

  g_autofree char *copy = tactus_span_dup (text);
  g_autofree char *spelling = tactus_span_dup (quoted);
  g_autofree char *usual = texts->is_global ? g_strconcat ("\"", prefix, copy, "\"", NULL)
                                            : g_strdelimit (g_strdup (copy), " ", '_');
  TactusEvent event = tactus_guitar_text_event_new (kind, 0, copy);

  if (strcmp (spelling, usual) != 0)
    tactus_guitar_keep_spelling (&event, TACTUS_CHART_FILE_SPELLING, spelling);
  if (line->position != texts->last_position)
    texts->order = 0;
  texts->last_position = line->position;
  tactus_guitar_keep_order (&event, texts->order++);
  add_event (reader, line, 0, event, kind == NULL ? reader->song_sections : texts->events);
}

static gboolean
is_exactly (TactusSpan span, const char *text)
{
  return tactus_span_get_length (span) == strlen (text)
         && memcmp (span.start, text, strlen (text)) == 0;
}

/* Returns FALSE where it is no `E` line. */
static gboolean
read_text_line (Reader *reader, TextReader *texts, const TactusChartLine *line)
{
  TactusSpan quoted = line->value;

  if (!tactus_span_is (tactus_span_cut_word (&quoted), "E"))
    return FALSE;
  if (is_exactly (tactus_span_unquote (quoted), texts->start_text))
    {
      end_long_event (reader, texts, line->position, FALSE);
      texts->start = line;
    }
  else if (texts->start != NULL && is_exactly (tactus_span_unquote (quoted), texts->end_text))
    end_long_event (reader, texts, line->position, TRUE);
  else
    add_text_event (reader, texts, line, quoted);
  return TRUE;
}

static void
read_global_events (Reader *reader, const TactusChartSection *section)
{
  TextReader texts = { TACTUS_GUITAR_LYRIC_PHRASE, "phrase_start", "phrase_end", TRUE,
                       reader->events };

  for (guint i = 0; i < section->lines->len; i++)
    if (!read_text_line (reader, &texts, get_line (section, i)))
      keep_line (reader, get_line (section, i), section, reader->events);
  end_long_event (reader, &texts, 0, FALSE);
}

/* What the `N` lines on one tick hold. Each mask has a bit for each lane or modifier. */
typedef struct
{
  guint lanes, modifiers;
  guint odd_modifiers; /* Those that repeat, have a length, or have no note to apply to. */
} Chord;

static Chord
survey_chord (const TactusChartLine *lines, guint n_lines, TactusGuitarController controller)
{
  Chord chord = { 0 };
  guint n_modifiers;
  const TactusChartModifier *modifiers = tactus_chart_file_get_modifiers (controller, &n_modifiers);

  for (const TactusChartLine *line = lines; line < lines + n_lines; line++)
    {
      if (line->letter != 'N')
        continue;

      int lane = tactus_chart_file_get_lane (controller, line->number);
      int index = lane < 0 ? tactus_chart_file_find_modifier (controller, line->number) : -1;
      guint bit = index >= 0 ? 1U << index : 0;

      chord.lanes |= lane >= 0 ? 1U << lane : 0;
      chord.odd_modifiers |= line->length > 0 ? bit : chord.modifiers & bit;
      chord.modifiers |= bit;
    }
  for (guint i = 0; chord.modifiers >> i != 0; i++)
    if ((modifiers[i].lane < 0 ? chord.lanes : chord.lanes & 1U << modifiers[i].lane) == 0)
      chord.odd_modifiers |= 1U << i;
  return chord;
}

/* Returns FALSE where the line is neither a note nor a modifier that the notes' tags now hold. */
static gboolean
read_note (Reader *reader, const TactusChartLine *line, TactusGuitarController controller,
           Chord chord, GArray *notes)
{
  int lane = tactus_chart_file_get_lane (controller, line->number);

  if (lane < 0)
    {
      int index = tactus_chart_file_find_modifier (controller, line->number);

      return index >= 0 && (chord.odd_modifiers & 1U << index) == 0;
    }

  guint n_modifiers;
  const TactusChartModifier *modifiers = tactus_chart_file_get_modifiers (controller, &n_modifiers);
  TactusGemFlags flags = line->number == TACTUS_CHART_FILE_DOUBLE_KICK ? TACTUS_GEM_DOUBLE : 0;
  gint64 ticks = place (reader, line->position);
  TactusNote plain = { 0 }, *model = &plain;
  gboolean is_new = FALSE;

  for (guint i = 0; chord.modifiers >> i != 0; i++)
    if ((chord.modifiers & 1U << i) != 0 && (modifiers[i].lane < 0 || modifiers[i].lane == lane))
      flags |= modifiers[i].flag;
  if (flags != 0)
    model = tactus_note_cache_look_up (reader->tags, flags, 0, &is_new);
  if (is_new)
    tactus_gem_set_tag (model, flags);
  tactus_note_cache_append (
      notes, model, ticks, line->length > 0 ? place (reader, line->position + line->length) : ticks,
      lane);
  return TRUE;
}

static void
read_notes_and_events (Reader *reader, const TactusChartSection *section, GArray *notes,
                       GArray *events)
{
  TactusGuitarController controller = tactus_guitar_get_slot_controller (section->slot);
  TextReader texts = { TACTUS_GUITAR_SOLO, "solo", "soloend", FALSE, events };
  Chord chord = { 0 };

  for (guint i = 0, chord_end = 0; i < section->lines->len; i++)
    {
      const TactusChartLine *line = get_line (section, i);
      const TactusGuitarPhrase *phrase =
          line->letter == 'S' ? tactus_guitar_find_chart_phrase (controller, line->number) : NULL;

      if (i == chord_end)
        {
          while (chord_end < section->lines->len
                 && get_line (section, chord_end)->position == line->position)
            chord_end++;
          chord = survey_chord (line, chord_end - i, controller);
        }
      if (phrase != NULL)
        add_event (reader, line, line->length, tactus_event_new (phrase->kind, 0, 0, NULL), events);
      else if (!(line->letter == 'N' ? read_note (reader, line, controller, chord, notes)
                                     : read_text_line (reader, &texts, line)))
        keep_line (reader, line, NULL, events);
    }
  end_long_event (reader, &texts, 0, FALSE);
}

/* `section` is NULL for the empty chart that a file without notes gets. */
static gboolean
add_chart (Reader *reader, const TactusChartSection *section, GError **error)
{
  int slot = section != NULL ? section->slot : TACTUS_GUITAR_EXPERT;
  TactusGuitarController controller = tactus_guitar_get_slot_controller (slot);
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GArray) events = tactus_note_array_new ();
  g_autofree char *name = tactus_guitar_dup_slot_name (slot);

  if (section != NULL)
    read_notes_and_events (reader, section, notes, events);

  TactusChart *chart = tactus_import_add_chart (
      reader->song, name, tactus_guitar_get_n_lanes (controller), notes, reader->losses, error);

  if (chart == NULL)
    return FALSE;
  if (controller == TACTUS_GUITAR_DRUMS
      && tactus_song_ini_get_number (reader->song, "five_lane_drums") == 0)
    chart->lanes =
        MAX (FOUR_LANE_DRUM_LANES, tactus_note_list_get_summary (chart->notes)->right_lane);
  tactus_note_list_replace (&chart->events, tactus_note_list_new (events));
  tactus_guitar_set_read_slot (chart, slot);
  return TRUE;
}

/* Five-fret charts come first, so that they have the numbers that the first release gave them. */
static gboolean
add_charts (Reader *reader, GError **error)
{
  for (int is_first_round = TRUE; is_first_round >= FALSE; is_first_round--)
    for (guint i = 0; i < reader->sections->len; i++)
      {
        const TactusChartSection *section = reader->sections->pdata[i];

        if (section->kind == TACTUS_CHART_SECTION_NOTES
            && (tactus_guitar_get_slot_controller (section->slot) == TACTUS_GUITAR_FIVE_FRET)
                   == is_first_round
            && !add_chart (reader, section, error))
          return FALSE;
      }
  return reader->song->charts->len > 0 || add_chart (reader, NULL, error);
}

static void
read_song_events (Reader *reader)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < reader->sections->len; i++)
    {
      TactusChartSection *section = reader->sections->pdata[i];

      if (section->kind == TACTUS_CHART_SECTION_SYNC_TRACK)
        read_anchors (reader, section);
      else if (section->kind == TACTUS_CHART_SECTION_EVENTS)
        read_global_events (reader, section);
      if (section->kind != TACTUS_CHART_SECTION_OTHER)
        continue;

      g_autoptr (TactusProperties) lines = tactus_properties_builder_finish (&section->named_lines);
      g_autoptr (TactusProperties) entry =
          TACTUS_PROPERTIES_NEW ({ "name", TACTUS_TEXT (section->name) },
                                 { "lines", lines != NULL ? TACTUS_LIST (lines) : TACTUS_ABSENT });

      tactus_properties_builder_add (&builder, NULL, TACTUS_MAP (entry));
      for (guint line = 0; line < section->lines->len; line++)
        keep_line (reader, get_line (section, line), section, reader->events);
    }

  g_autoptr (TactusProperties) others = tactus_properties_builder_finish (&builder);

  if (others != NULL)
    tactus_properties_set (&reader->song->properties, TACTUS_CHART_FILE_OTHER_SECTIONS,
                           TACTUS_LIST (others));
}

/* Stores the lines of [Song] in the song, and returns the resolution, or 0 after an error. */
static double
read_song_section (Reader *reader, GError **error)
{
  TactusChartSection *section = find_section (reader, TACTUS_CHART_SECTION_SONG);
  g_autoptr (TactusProperties) lines =
      section != NULL ? tactus_properties_builder_finish (&section->named_lines) : NULL;
  double resolution = tactus_span_to_number_or (
      tactus_span_unquote (tactus_key_lines_get (lines, "Resolution")), 0);

  if (!(resolution >= 1 && resolution <= G_MAXUINT32 && resolution == floor (resolution)))
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                           _ ("[Song] needs a Resolution above 0"));
      return 0;
    }

  TactusSpan offset = tactus_span_unquote (tactus_key_lines_get (lines, "Offset"));
  double offset_s;

  if (!tactus_span_is_empty (offset) && !tactus_span_to_number (offset, &offset_s))
    tactus_losses_add (reader->losses,
                       _ ("The Offset in [Song] is not a number, so it counts as 0"));
  tactus_guitar_set_source (reader->song, TACTUS_GUITAR_CHART_FORMAT, (gint64)resolution);
  tactus_properties_set (&reader->song->properties, TACTUS_SONG_SECTION_LINES, TACTUS_LIST (lines));
  return resolution;
}

TactusSong *
tactus_chart_file_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                        GError **error)
{
  g_auto (Reader) reader = {
    .song = tactus_song_new (),
    .events = tactus_note_array_new (),
    .song_sections = tactus_note_array_new (),
    .tags = tactus_note_cache_new (),
    .stray = { tactus_span_of_bytes (content), losses },
    .losses = losses,
  };
  TactusSong *song = reader.song;

  reader.sections = tactus_chart_lines_split (tactus_span_of_bytes (content), &reader.stray, error);

  double resolution = reader.sections != NULL ? read_song_section (&reader, error) : 0;

  if (resolution == 0)
    return NULL;
  tactus_song_ini_read (song, options, losses);
  if (!read_timing (&reader, resolution, error) || !add_charts (&reader, error))
    return NULL;
  read_song_events (&reader);
  tactus_song_values_apply (song, options, reader.events);
  tactus_note_list_replace (&song->events, tactus_note_list_new (reader.events));
  tactus_note_list_replace (&song->sections, tactus_note_list_new (reader.song_sections));
  tactus_stray_lines_finish (&reader.stray);
  return g_steal_pointer (&reader.song);
}
