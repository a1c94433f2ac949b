/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/format-table.h"

#include "formats/convert/importing.h"
#include "formats/extra-data.h"
#include "formats/games.h"
#include "formats/midi/midi.h"
#include "formats/native/native.h"
#include "formats/text/encoding.h"
#include "formats/text/span.h"
#include "formats/unity/unity.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/wording.h"

/* Content is offered to the formats in this order. */
static const TactusFormat *const formats[] = {
  &tactus_format_native,      /* Tactus */
  &tactus_format_midi,        /* Standard MIDI */
  &tactus_format_midicsv,     /* MIDI as text */
  &tactus_format_scoredata,   /* A Unity lane game */
  &tactus_format_noteeditor,  /* NoteEditor */
  &tactus_format_fnf,         /* Friday Night Funkin' */
  &tactus_format_fnf_legacy,  /* Friday Night Funkin' */
  &tactus_format_usc,         /* Sonolus */
  &tactus_format_qp,          /* Quaver; before .osz, which takes any zip */
  &tactus_format_osz,         /* osu!mania */
  &tactus_format_osu,         /* osu!mania */
  &tactus_format_chart,       /* Clone Hero */
  &tactus_format_guitar_midi, /* Clone Hero; chosen by name, or by get_variant() of MIDI */
  &tactus_format_qua,         /* Quaver */
  &tactus_format_sus,         /* Sliding Universal Score */
  &tactus_format_ssc,         /* StepMania */
  &tactus_format_sm,          /* StepMania. It is last, because it accepts the most. */
};

const TactusFormat *
tactus_format_get (guint index)
{
  return index < G_N_ELEMENTS (formats) ? formats[index] : NULL;
}

const TactusFormat *
tactus_format_get_native (void)
{
  return &tactus_format_native;
}

/* A game may have several formats, which share its description. */
static gboolean
is_first_format_of_game (guint format_index)
{
  const TactusGameDescription *game = tactus_format_get (format_index)->description;

  for (guint i = 0; i < format_index; i++)
    if (tactus_format_get (i)->description == game)
      return FALSE;
  return game != NULL;
}

const TactusGameDescription *
tactus_game_description_get (guint index)
{
  for (guint i = 0; tactus_format_get (i) != NULL; i++)
    if (is_first_format_of_game (i) && index-- == 0)
      return tactus_format_get (i)->description;
  return NULL;
}

const TactusFormat *
tactus_format_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (g_ascii_strcasecmp (name, formats[i]->name) == 0)
        return formats[i];
      tactus_wording_add_to_list (names, "%s", formats[i]->name);
    }
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: the name that was typed, then a list of formats. */
               _ ("There is no format “%s”. The formats are: %s"), name, names->str);
  return NULL;
}

const TactusFormat *
tactus_format_find_for_file_name (const char *file_name)
{
  g_autofree char *name = g_ascii_strdown (file_name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_has_suffix (name, formats[i]->extension)
        || (formats[i]->other_extension != NULL
            && g_str_has_suffix (name, formats[i]->other_extension)))
      return formats[i];
  return NULL;
}

static const TactusFormat *
find_for_content (GBytes *content, gboolean is_binary)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->is_binary == is_binary && formats[i]->recognize (content))
      return formats[i];
  return NULL;
}

/* For content that no format recognizes. `named` is the format of the file's extension, or NULL. */
static void
fail_unrecognized (const TactusFormat *named, GError **error)
{
  if (named != NULL && named->expected != NULL)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: a format's name, then a sentence about what its files have. */
                 _ ("This is not a valid %s file. %s"), _ (named->title), _ (named->expected));
  else
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 _ ("This is not a chart in any format that Tactus reads"));
}

/* What is found out about a file before it is read. */
typedef struct
{
  const TactusFormat *format;
  const char *encoding; /* In which its text must be written back, or NULL. */
} Content;

/* A file that a crash has damaged often has zero bytes after some good text. Where that text is of
 * a format, this replaces the decoder's error with one that says so. */
static void
explain_zero_byte (GBytes *bytes, GError **error)
{
  const char *data = g_bytes_get_data (bytes, NULL);
  gsize length = strnlen (data, g_bytes_get_size (bytes));
  g_autoptr (GBytes) start = g_bytes_new_static (data, length);
  g_autoptr (GBytes) text =
      length < g_bytes_get_size (bytes) ? tactus_text_decode (start, NULL, NULL) : NULL;
  const TactusFormat *format = text != NULL ? find_for_content (text, FALSE) : NULL;

  if (format == NULL)
    return;
  g_clear_error (error);
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: %s is a format's name. */
               _ ("This %s file is damaged: line %u has a zero byte"), _ (format->title),
               tactus_span_get_line_number (tactus_span_of_bytes (bytes), data + length));
}

/* Decodes a text file, and finds its format where `found->format` is NULL. */
static GBytes *
prepare_text (GBytes *bytes, const TactusReadOptions *options, Content *found, GError **error)
{
  const TactusFormat *named =
      options->file_name != NULL ? tactus_format_find_for_file_name (options->file_name) : NULL;
  g_autoptr (GBytes) text =
      tactus_text_decode_keeping (bytes, options->encoding, &found->encoding, error);

  if (text == NULL && named != NULL && named->is_binary && named->expected != NULL)
    {
      g_clear_error (error);
      fail_unrecognized (named, error);
    }
  else if (text == NULL)
    explain_zero_byte (bytes, error);
  if (text == NULL)
    return NULL;
  if (found->format == NULL)
    found->format = find_for_content (text, FALSE);
  /* The native reader can say what is wrong with JSON that no format claims. */
  if (found->format == NULL && tactus_json_starts_object (text)
      && (named == NULL || named->expected == NULL))
    found->format = &tactus_format_native;
  if (found->format != NULL)
    return g_steal_pointer (&text);
  fail_unrecognized (named, error);
  return NULL;
}

/* What the format's reader takes. Finds the format where `found->format` is NULL. */
static GBytes *
prepare_content (GBytes *bytes, const TactusReadOptions *options, Content *found, GError **error)
{
  if (g_bytes_get_size (bytes) == 0)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The file is empty"));
      return NULL;
    }
  if (found->format == NULL)
    found->format = find_for_content (bytes, TRUE);
  /* An archive also holds audio, so its reader applies the limit to each chart in it. */
  if (!(found->format != NULL && found->format->is_archive)
      && !tactus_import_check_size (g_bytes_get_size (bytes), error))
    return NULL;
  if (found->format != NULL && found->format->is_binary)
    return g_bytes_ref (bytes);
  return prepare_text (bytes, options, found, error);
}

const TactusFormat *
tactus_format_recognize (GBytes *bytes, const char *encoding)
{
  Content found = { 0 };
  g_autoptr (GBytes) content =
      prepare_content (bytes, &(TactusReadOptions){ .encoding = encoding }, &found, NULL);

  return content != NULL ? found.format : NULL;
}

/* The property in which a song remembers that its file was not UTF-8. It is the chart's where each
 * chart has its own file. */
static char *
dup_encoding_path (const TactusFormat *format)
{
  return g_strconcat (format->description->name, "/file/encoding", NULL);
}

static void
keep_encoding (TactusSong *song, const Content *found)
{
  if (found->encoding == NULL || found->format->description == NULL)
    return;

  g_autofree char *path = dup_encoding_path (found->format);

  tactus_properties_set (found->format->holds_one_chart && song->charts->len == 1
                             ? &tactus_song_get_chart (song, 0)->properties
                             : &song->properties,
                         path, TACTUS_TEXT (found->encoding));
}

/* `chart` may be NULL. */
static const char *
get_kept_encoding (const TactusFormat *format, const TactusSong *song, const TactusChart *chart)
{
  if (format->is_binary || format->description == NULL)
    return NULL;

  g_autofree char *path = dup_encoding_path (format);

  return tactus_properties_get_text (chart != NULL ? chart->properties : NULL, path,
                                     tactus_properties_get_text (song->properties, path, NULL));
}

static TactusSong *
read_song (GBytes *bytes, const TactusReadOptions *options, Content *found, GPtrArray *losses,
           GError **error)
{
  static const TactusReadOptions defaults;

  options = options != NULL ? options : &defaults;

  g_autoptr (GBytes) content = prepare_content (bytes, options, found, error);
  g_autoptr (TactusSong) song =
      content != NULL ? found->format->read (content, options, losses, error) : NULL;

  if (song != NULL && tactus_song_validate (song, error))
    {
      tactus_text_report_encoding (found->encoding, losses);
      keep_encoding (song, found);
      return g_steal_pointer (&song);
    }
  if (options->file_name != NULL)
    {
      g_autofree char *name = g_filename_display_name (options->file_name);
      g_prefix_error (error, "%s: ", name);
    }
  return NULL;
}

TactusSong *
tactus_format_read (GBytes *bytes, const TactusReadOptions *options, const TactusFormat **format,
                    GPtrArray *losses, GError **error)
{
  Content found = { 0 };
  TactusSong *song = read_song (bytes, options, &found, losses, error);

  if (format != NULL)
    *format = found.format;
  return song;
}

TactusSong *
tactus_format_read_as (const TactusFormat *format, GBytes *bytes, const TactusReadOptions *options,
                       GPtrArray *losses, GError **error)
{
  return read_song (bytes, options, &(Content){ format }, losses, error);
}

GBytes *
tactus_format_write (const TactusFormat *format, const TactusSong *song,
                     const TactusWriteOptions *options, GPtrArray *losses, GError **error)
{
  static const TactusWriteOptions defaults;

  options = options != NULL ? options : &defaults;
  if (!tactus_song_validate (song, error))
    return NULL;
  if (format != &tactus_format_native && options->chart_index >= song->charts->len)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, _ ("The song has no difficulty"));
      return NULL;
    }

  const TactusChart *chart =
      format->holds_one_chart ? tactus_song_get_chart (song, options->chart_index) : NULL;
  g_autoptr (GBytes) written = format->write (song, options, losses, error);

  if (written == NULL)
    return NULL;

  g_autoptr (GBytes) bytes =
      tactus_text_encode (written, get_kept_encoding (format, song, chart), losses);

  if (!format->is_archive && !tactus_import_check_size (g_bytes_get_size (bytes), error))
    return NULL;
  /* An archive's writer calls this function for each file in it. */
  if (losses != NULL && format != &tactus_format_native && format->member_format == NULL)
    tactus_extra_data_report (format, song, chart, losses);
  return g_steal_pointer (&bytes);
}
