/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/stepmania/sm-backgrounds.h"
#include "formats/stepmania/sm-layout.h"
#include "formats/stepmania/sm-notes.h"
#include "formats/stepmania/sm-seconds.h"
#include "formats/stepmania/sm-spelling.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* What has been read of the song's or one chart's block. */
typedef struct
{
  const TactusSmBlock *block;
  gboolean has_timing;
  TactusSmLists lists;
  double offset_s;
  TactusSmTimingImport *timing; /* NULL for a chart that follows the song's. */
} Part;

typedef struct
{
  TactusSmInput input;
  TactusSmBlocks blocks;
  TactusSong *song;
  Part song_part;
  GArray *chart_parts;        /* Of Part, one for each of the song's charts. */
  gboolean borrows_timing;    /* The song has no tempo, and shows its first chart's timing. */
  gboolean takes_chart_music; /* All charts name the same audio file. */
} Reader;

static void
clear_part (gpointer data)
{
  Part *part = data;

  tactus_sm_lists_clear (&part->lists);
  g_clear_pointer (&part->timing, tactus_sm_timing_import_free);
}

static void
clear_reader (Reader *reader)
{
  tactus_sm_blocks_clear (&reader->blocks);
  tactus_song_unref (reader->song);
  clear_part (&reader->song_part);
  g_array_unref (reader->chart_parts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

/* A file in which no tempo can be read is broken, and does not merely have a stray entry. */
static gboolean
check_tempos (const TactusSmInput *input, const GArray *tempos, GError **error)
{
  TACTUS_SM_FOR_EACH_ENTRY (tempo, tempos)
  if (tempo->n_values > 0)
    return TRUE;
  if (tempos->len == 0)
    return TRUE;
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               _ ("#BPMS needs a beat and a tempo, such as 0=120"));
  return tactus_span_prefix_error (input->text, g_array_index (tempos, TactusSmEntry, 0).text.start,
                                   error);
}

/* `offset_s` holds unless the block has an #OFFSET. */
static gboolean
read_timing_tags (Reader *reader, Part *part, double offset_s, GError **error)
{
  TactusSpan offset = tactus_sm_block_get (part->block, "OFFSET");

  part->lists = tactus_sm_lists_new ();
  part->has_timing = g_hash_table_contains (part->block->last, "OFFSET");
  if (!tactus_msd_to_number (offset, &part->offset_s))
    {
      part->offset_s = part->has_timing ? 0 : offset_s;
      if (!tactus_span_is_empty (offset))
        tactus_stray_lines_add_part (&reader->input.stray, offset);
    }
  for (guint i = 0; i < part->block->tags->len; i++)
    {
      const TactusMsdTag *tag = &g_array_index (part->block->tags, TactusMsdTag, i);
      TactusSmList list = tag->name != NULL ? tactus_sm_list_find (tag->name) : TACTUS_SM_N_LISTS;

      if (list == TACTUS_SM_N_LISTS || tag->is_replaced)
        continue;
      part->has_timing = TRUE;
      if (!tactus_sm_lists_read (&part->lists, list, tag->value, &reader->input, error))
        return FALSE;
    }
  for (TactusSmList list = 0; list < TACTUS_SM_N_LISTS; list++)
    tactus_sm_entries_sort (part->lists.entries[list]);
  return check_tempos (&reader->input, part->lists.entries[TACTUS_SM_BPMS], error);
}

static gboolean
read_chart_timings (Reader *reader, GError **error)
{
  TactusSmDialect dialect = reader->input.dialect;

  for (guint i = 0; i < reader->blocks.charts->len; i++)
    {
      Part new_part = { g_ptr_array_index (reader->blocks.charts, i) };

      if (new_part.block->is_unused)
        continue;
      g_array_append_val (reader->chart_parts, new_part);
      if (!dialect.is_ssc || dialect.version < TACTUS_SM_SPLIT_TIMING_VERSION)
        continue;

      Part *part = &g_array_index (reader->chart_parts, Part, reader->chart_parts->len - 1);

      if (!read_timing_tags (reader, part, reader->song_part.offset_s, error))
        return FALSE;
      if (part->has_timing
          && (part->timing = tactus_sm_timing_import (&part->lists, part->offset_s, FALSE,
                                                      &reader->input, error))
                 == NULL)
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_song_timing (Reader *reader, GError **error)
{
  Part *part = &reader->song_part;
  const Part *charts = (const Part *)reader->chart_parts->data;
  double offset_s = part->offset_s;

  reader->borrows_timing =
      reader->chart_parts->len > 0 && part->lists.entries[TACTUS_SM_BPMS]->len == 0;
  for (guint i = 0; i < reader->chart_parts->len; i++)
    reader->borrows_timing &= charts[i].has_timing;
  if (reader->borrows_timing)
    {
      for (TactusSmList list = 0; list < TACTUS_SM_N_CLOCK_LISTS; list++)
        {
          g_array_unref (part->lists.entries[list]);
          part->lists.entries[list] = g_array_ref (charts[0].lists.entries[list]);
        }
      offset_s = charts[0].offset_s;
      tactus_properties_set (&reader->song->properties, TACTUS_SM_UNUSED_OFFSET,
                             TACTUS_NUMBER (part->offset_s));
    }
  part->timing = tactus_sm_timing_import (&part->lists, offset_s, TRUE, &reader->input, error);
  return part->timing != NULL;
}

static char *
dup_text (const TactusSmBlock *block, const char *name)
{
  return tactus_msd_unescape (tactus_sm_block_get (block, name));
}

static void
read_text_tags (const TactusSmBlock *block, const TactusSmTextTag *table,
                TactusProperties **properties)
{
  for (const TactusSmTextTag *tag = table; tag->name != NULL; tag++)
    {
      TactusSpan raw = tactus_sm_block_get (block, tag->name);

      if (tactus_span_is_empty (raw))
        continue;

      g_autofree char *text = tag->has_fields ? tactus_span_dup (raw) : tactus_msd_unescape (raw);

      tactus_properties_set (properties, tag->path, TACTUS_TEXT (text));
    }
}

static void
read_music (Reader *reader, const TactusReadOptions *options)
{
  const Part *charts = (const Part *)reader->chart_parts->data;
  g_autofree char *music = dup_text (reader->blocks.song, "MUSIC");
  g_autofree char *first =
      reader->chart_parts->len > 0 ? dup_text (charts[0].block, "MUSIC") : NULL;

  reader->takes_chart_music = first != NULL && *first != '\0';
  for (guint i = 1; reader->takes_chart_music && i < reader->chart_parts->len; i++)
    {
      g_autofree char *other = dup_text (charts[i].block, "MUSIC");

      reader->takes_chart_music = g_str_equal (first, other);
    }
  if (reader->takes_chart_music)
    tactus_properties_set (&reader->song->properties, TACTUS_SM_SONG_MUSIC, TACTUS_TEXT (music));
  tactus_import_set_path (&reader->song->audio, reader->takes_chart_music ? first : music, options);
}

/* The song shows the first of its pictures that is there, or else the first that is named. */
static void
read_jacket (Reader *reader, const TactusReadOptions *options)
{
  static const char *const names[] = { "JACKET", "BACKGROUND", "BANNER" };
  g_autofree char *jacket = dup_text (reader->blocks.song, "JACKET");
  TactusSong *song = reader->song;
  gboolean is_borrowed = FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = dup_text (reader->blocks.song, names[i]);
      g_autofree char *found = tactus_import_find (name, options);

      if (found != NULL || (song->jacket == NULL && *name != '\0'))
        {
          tactus_import_set_path (&song->jacket, name, options);
          is_borrowed = !g_str_equal (name, jacket);
        }
      if (found != NULL)
        break;
    }
  if (!is_borrowed)
    return;
  tactus_properties_set (&song->properties, TACTUS_SM_BORROWED_JACKET, TACTUS_TEXT (song->jacket));
  if (*jacket != '\0')
    tactus_properties_set (&song->properties, TACTUS_SM_MISSING_JACKET, TACTUS_TEXT (jacket));
}

static gboolean
read_song (Reader *reader, const TactusReadOptions *options, GError **error)
{
  const TactusSmBlock *block = reader->blocks.song;
  TactusSmTimingImport *timing = reader->song_part.timing;
  TactusSong *song = reader->song;
  g_autofree char *title = dup_text (block, "TITLE"), *artist = dup_text (block, "ARTIST");
  double length_s;

  tactus_song_set_text (&song->title, title);
  tactus_song_set_text (&song->artist, artist);
  read_text_tags (block, tactus_sm_get_song_text_tags (), &song->properties);
  if (tactus_msd_to_number (tactus_sm_block_get (block, "SAMPLELENGTH"), &length_s) && length_s > 0)
    tactus_properties_set (&song->properties, TACTUS_SM_VALUE ("sample_length"),
                           TACTUS_NUMBER (length_s));
  if (tactus_span_is (tactus_sm_block_get (block, "SELECTABLE"), "NO"))
    tactus_properties_set (&song->properties, TACTUS_SM_VALUE ("selectable"),
                           TACTUS_BOOLEAN (FALSE));
  read_music (reader, options);
  read_jacket (reader, options);

  tactus_sm_read_moment (tactus_sm_block_get (block, "SAMPLESTART"), TACTUS_EVENT_PREVIEW,
                         timing->timing, timing->events);
  tactus_sm_read_moment (tactus_sm_block_get (block, "LASTSECONDHINT"), TACTUS_SM_LAST_SECOND,
                         timing->timing, timing->events);
  if (!tactus_sm_read_attacks (&reader->input, tactus_sm_block_get (block, "ATTACKS"),
                               timing->timing, timing->events, error))
    return FALSE;
  for (guint i = 0; i < TACTUS_SM_N_LAYERS; i++)
    if (!tactus_sm_read_layer (&reader->input, tactus_sm_get_layer (i),
                               tactus_sm_block_get (block, tactus_sm_get_layer (i)->tag), timing,
                               song, error))
      return FALSE;
  tactus_song_take_timing (song, tactus_timing_ref (timing->timing));
  tactus_note_list_replace (&song->speeds, tactus_note_list_ref (timing->speeds));
  tactus_note_list_replace (&song->sections, tactus_note_list_new (timing->sections));
  tactus_note_list_replace (&song->events, tactus_note_list_new (timing->events));
  return TRUE;
}

static void
set_file_value (TactusChart *chart, const char *path, TactusValue value)
{
  tactus_properties_set (&chart->properties, path, value);
}

static void
read_author (const Reader *reader, const TactusSmBlock *block, TactusChart *chart)
{
  const char *slot = tactus_properties_get_text (chart->properties, TACTUS_SM_FILE_DIFFICULTY, "");
  /* An Edit's description is its name. In other charts of an .sm file, it is the custom to credit
   * the author there. */
  gboolean is_in_description = !reader->input.dialect.is_ssc && !g_str_equal (slot, "Edit");
  g_autofree char *author = dup_text (block, is_in_description ? "DESCRIPTION" : "CREDIT");
  TactusSpan credit = tactus_span_of_string (
      tactus_properties_get_text (reader->song->properties, TACTUS_SM_VALUE ("credit"), ""));

  tactus_span_store_author (*author != '\0' ? tactus_span_of_string (author) : credit,
                            &chart->author);
  if (*author == '\0')
    set_file_value (chart, TACTUS_SM_BORROWED_AUTHOR, TACTUS_TEXT (chart->author));
  if (is_in_description)
    set_file_value (chart, TACTUS_SM_VALUE ("description"), TACTUS_ABSENT);
}

static void
read_chart_values (const Reader *reader, const Part *part, TactusChart *chart, int n_players)
{
  const TactusSmBlock *block = part->block;
  g_autofree char *step_type = dup_text (block, "STEPSTYPE");

  if (!tactus_msd_to_number (tactus_sm_block_get (block, "METER"), &chart->level))
    chart->level = 0;
  /* Saving must not give an estimate to a chart that the file left without a level. */
  if (chart->level == 0)
    set_file_value (chart, TACTUS_SM_FILE ("has_no_level"), TACTUS_BOOLEAN (TRUE));

  const char *slot = tactus_sm_find_difficulty (tactus_sm_block_get (block, "DIFFICULTY"),
                                                tactus_sm_block_get (block, "DESCRIPTION"),
                                                chart->level, reader->input.dialect.is_ssc);

  read_text_tags (block, tactus_sm_get_chart_text_tags (), &chart->properties);
  if (reader->takes_chart_music)
    set_file_value (chart, TACTUS_SM_VALUE ("music"), TACTUS_ABSENT);
  set_file_value (chart, TACTUS_SM_FILE_NUMBER, TACTUS_INTEGER (reader->song->charts->len));
  set_file_value (chart, TACTUS_SM_FILE_NAME, TACTUS_TEXT (chart->name));
  set_file_value (chart, TACTUS_SM_FILE_STEP_TYPE, TACTUS_TEXT (step_type));
  set_file_value (chart, TACTUS_SM_FILE_DIFFICULTY, TACTUS_TEXT (slot));
  set_file_value (chart, TACTUS_SM_FILE_LANES, TACTUS_INTEGER (chart->lanes));
  if (n_players > 1)
    set_file_value (chart, TACTUS_SM_FILE ("players"), TACTUS_INTEGER (n_players));
  if (part->has_timing)
    set_file_value (chart, TACTUS_SM_FILE ("split_timing"), TACTUS_BOOLEAN (TRUE));
  if (g_str_equal (block->notes.name, "NOTES2"))
    set_file_value (chart, TACTUS_SM_FILE ("uses_notes2"), TACTUS_BOOLEAN (TRUE));
  read_author (reader, block, chart);
}

static void
report_hidden_cells (const TactusChart *chart, const TactusSmNotes *found, GPtrArray *losses)
{
  if (found->n_unjudged > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %s is the name of a difficulty. A warp is a stretch of a StepMania chart
         * that the game jumps over. */
        ngettext ("%s: %u note that is fake or inside a warp is left out of play, and kept for "
                  "StepMania",
                  "%s: %u notes that are fake or inside a warp are left out of play, and kept for "
                  "StepMania",
                  found->n_unjudged),
        chart->name, found->n_unjudged);
  if (found->n_unknown > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %s is the name of a difficulty. */
        ngettext ("%s: %u unknown symbol or unpaired half of a hold is left out of play, and kept "
                  "for StepMania",
                  "%s: %u unknown symbols or unpaired halves of holds are left out of play, and "
                  "kept for StepMania",
                  found->n_unknown),
        chart->name, found->n_unknown);
}

static gboolean
read_chart (Reader *reader, const Part *part, GError **error)
{
  const TactusSmBlock *block = part->block;
  const TactusSmTimingImport *timing = part->has_timing ? part->timing : reader->song_part.timing;
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GArray) events =
      part->has_timing ? g_array_ref (timing->events) : tactus_note_array_new ();
  g_autofree char *step_type = dup_text (block, "STEPSTYPE");
  g_autofree char *difficulty = dup_text (block, "DIFFICULTY");
  g_autofree char *name = g_strconcat (step_type, " ", difficulty, NULL);
  int lanes = tactus_sm_get_lanes (tactus_span_of_string (step_type));
  TactusSmNotes found = { notes, events };

  if (!tactus_sm_read_notes (&reader->input, block->notes.value, timing, &found, error)
      || !tactus_sm_read_attacks (&reader->input, tactus_sm_block_get (block, "ATTACKS"),
                                  timing->timing, events, error))
    return FALSE;
  tactus_sm_read_moment (tactus_sm_block_get (block, "LASTSECONDHINT"), TACTUS_SM_LAST_SECOND,
                         timing->timing, events);
  if (lanes == 0)
    lanes = found.lanes > 0 ? found.lanes : 4;

  TactusChart *chart =
      tactus_import_add_chart (reader->song, name, lanes, notes, reader->input.losses, error);

  if (chart == NULL)
    return FALSE;
  tactus_note_list_replace (&chart->events, tactus_note_list_new (events));
  if (part->has_timing)
    tactus_song_set_chart_timing (reader->song, chart, timing->timing, timing->speeds);
  read_chart_values (reader, part, chart, found.n_players);
  report_hidden_cells (chart, &found, reader->input.losses);
  return TRUE;
}

/* A song needs a difficulty. The writer leaves this one out for as long as it is untouched. */
static void
add_placeholder_chart (TactusSong *song)
{
  TactusChart *chart =
      tactus_song_take_chart (song, tactus_chart_new (TACTUS_SM_PLACEHOLDER_NAME, 4));

  set_file_value (chart, TACTUS_SM_FILE ("is_placeholder"), TACTUS_BOOLEAN (TRUE));
}

/* Compares the part's lists with those that the writer would make, and returns the latter. */
static TactusSmTimingExport *
record_timing_spelling (const TactusSmOutput *output, const Part *part, TactusChart *chart,
                        TactusProperties **properties, GError **error)
{
  TactusSmTimingExport *plain = tactus_sm_timing_export_new (output, chart, error);

  if (plain != NULL)
    tactus_sm_spelling_record_lists (properties, &plain->lists, &part->lists,
                                     part->timing->clock->runs_backwards);
  return plain;
}

static gboolean
record_chart_layouts (Reader *reader, const TactusSmOutput *output, GError **error)
{
  g_autoptr (GArray) slots = tactus_sm_assign_slots (output);

  for (guint i = 0; i < reader->chart_parts->len; i++)
    {
      const Part *part = &g_array_index (reader->chart_parts, Part, i);
      TactusChart *chart = tactus_song_get_chart (reader->song, i);
      g_autoptr (TactusSmTimingExport) timing = NULL;
      /* The slot borrows from the chart's properties, which each record replaces. */
      G_GNUC_UNUSED g_autoptr (TactusProperties) lent = tactus_properties_ref (chart->properties);

      if (part->has_timing
          && (timing = record_timing_spelling (output, part, chart, &chart->properties, error))
                 == NULL)
        return FALSE;

      gboolean has_offset = timing != NULL && g_hash_table_contains (part->block->last, "OFFSET");
      g_auto (TactusSmTags) plain =
          tactus_sm_make_chart_tags (output, chart, &g_array_index (slots, TactusSmSlot, i),
                                     has_offset ? -timing->start_s : NAN);

      tactus_sm_layout_record_values (&chart->properties, part->block, &plain);
      if (output->dialect.is_ssc)
        tactus_sm_layout_record_order (&chart->properties, part->block, NULL,
                                       part->has_timing ? 0 : TACTUS_SM_N_LISTS);
    }
  return TRUE;
}

/* Records how the file differs from what the writer would make of the finished song. */
static gboolean
record_layouts (Reader *reader, GError **error)
{
  const Part *part = &reader->song_part;
  TactusSong *song = reader->song;
  TactusSmOutput output = { song, reader->input.dialect, .is_same_format = TRUE };
  g_autoptr (TactusSmTimingExport) timing =
      record_timing_spelling (&output, part, NULL, &song->properties, error);

  if (timing == NULL)
    return FALSE;

  /* Some values depend on which tags the file has, so those are recorded first. */
  tactus_sm_layout_record_order (&song->properties, part->block, reader->blocks.charts,
                                 reader->borrows_timing ? TACTUS_SM_N_CLOCK_LISTS : 0);

  g_auto (TactusSmTags) plain = tactus_sm_make_song_tags (
      &output, timing,
      reader->borrows_timing ? part->offset_s
                             : part->timing->clock->early_stops_s - timing->start_s);

  tactus_sm_layout_record_values (&song->properties, part->block, &plain);
  return record_chart_layouts (reader, &output, error);
}

/* A song's folder often has both formats. StepMania 5 reads the .ssc file, and older games the .sm
 * file. Tactus opens and saves only one, so it points out the other. */
static void
report_other_format (const TactusReadOptions *options, GPtrArray *losses)
{
  const char *dot = options->file_name != NULL ? strrchr (options->file_name, '.') : NULL;
  gboolean is_sm = dot != NULL && g_ascii_strcasecmp (dot, ".sm") == 0;

  if (!is_sm && (dot == NULL || g_ascii_strcasecmp (dot, ".ssc") != 0))
    return;

  g_autofree char *name = g_strdup_printf ("%.*s.%s", (int)(dot - options->file_name),
                                           options->file_name, is_sm ? "ssc" : "sm");
  g_autofree char *found = tactus_import_find (name, options);
  g_autofree char *shown = g_filename_display_name (name);

  if (found != NULL && is_sm)
    /* Translators: %s is a file's name. */
    tactus_losses_add_remark (losses, _ ("StepMania 5 reads “%s” in place of this file"), shown);
  else if (found != NULL)
    tactus_losses_add_remark (
        /* Translators: %s is a file's name. */
        losses, _ ("Older games read “%s” in place of this file, and saving does not change it"),
        shown);
}

TactusSong *
tactus_sm_read (GBytes *content, gboolean is_ssc, const TactusReadOptions *options,
                GPtrArray *losses, GError **error)
{
  g_auto (TactusMsdReader) msd = tactus_msd_reader_new (tactus_span_of_bytes (content));
  g_auto (Reader) reader = {
    .input = { { is_ssc }, msd.text, { msd.text, losses }, .losses = losses },
    .song = tactus_song_new (),
    .chart_parts = g_array_new (FALSE, FALSE, sizeof (Part)),
  };

  g_array_set_clear_func (reader.chart_parts, clear_part);
  if (!tactus_sm_read_blocks (&reader.input, &msd, &reader.blocks, error))
    return NULL;
  reader.song_part.block = reader.blocks.song;
  if (!read_timing_tags (&reader, &reader.song_part, 0, error)
      || !read_chart_timings (&reader, error) || !read_song_timing (&reader, error)
      || !read_song (&reader, options, error))
    return NULL;
  for (guint i = 0; i < reader.chart_parts->len; i++)
    if (!read_chart (&reader, &g_array_index (reader.chart_parts, Part, i), error))
      return NULL;
  tactus_properties_set (&reader.song->properties, TACTUS_SM_FILE ("format"),
                         TACTUS_TEXT (reader.input.dialect.is_ssc ? "ssc" : "sm"));
  if (reader.input.dialect.is_ssc)
    tactus_properties_set (&reader.song->properties, TACTUS_SM_FILE ("version"),
                           TACTUS_NUMBER (reader.input.dialect.version));
  if (!tactus_song_validate (reader.song, error) || !record_layouts (&reader, error))
    return NULL;
  if (reader.song->charts->len == 0)
    add_placeholder_chart (reader.song);
  tactus_stray_lines_finish (&reader.input.stray);
  report_other_format (options, losses);
  return tactus_song_ref (reader.song);
}
