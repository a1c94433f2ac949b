/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/set/chart-set.h"

#include "formats/convert/importing.h"
#include "formats/format-table.h"
#include "formats/set/file-name.h"
#include "formats/set/own-details.h"

#include <glib/gi18n.h>
#include <string.h>

#define FILE_NAME TACTUS_GAME_FILE "/name"

/* Of two files for one game, the one that the game prefers comes first. */
static const char *const chart_suffixes[] = { ".osu",        ".qua",       ".ssc",
                                              ".sm",         "notes.mid",  ".chart",
                                              ".sus",        ".mid",       ".tactus.json",
                                              "-chart.json", "-hard.json", "-easy.json" };

/* macOS puts a file's attributes in a second file, with "._" before the same name. */
static gboolean
has_chart_suffix (const char *name, const char *suffix)
{
  return tactus_file_name_has_suffix (name, suffix) && !g_str_has_prefix (name, "._")
         && strchr (name, '/') == NULL;
}

gboolean
tactus_chart_set_is_chart_name (const char *name)
{
  const char *slash = strrchr (name, '/');

  for (guint i = 0; i < G_N_ELEMENTS (chart_suffixes); i++)
    if (has_chart_suffix (slash != NULL ? slash + 1 : name, chart_suffixes[i]))
      return TRUE;
  return FALSE;
}

gboolean
tactus_chart_set_is_name_of (const TactusFormat *format, const char *name)
{
  return has_chart_suffix (name, format->extension) && tactus_file_name_stays_inside (name)
         && strchr (name, '\\') == NULL;
}

const TactusFormat *
tactus_chart_set_find_format_of (const char *name, GBytes *content)
{
  const TactusFormat *named = tactus_format_find_for_file_name (name);
  const TactusFormat *found = named == tactus_format_get_native () && content != NULL
                                  ? tactus_format_recognize (content, NULL)
                                  : NULL;

  return found != NULL && tactus_file_name_has_suffix (name, found->extension) ? found : named;
}

const TactusFormat *
tactus_chart_set_find_format (const TactusFileList *files, const char **first)
{
  for (guint i = 0; i < G_N_ELEMENTS (chart_suffixes); i++)
    for (guint j = 0; j < tactus_file_list_get_length (files); j++)
      {
        *first = tactus_file_list_get (files, j)->name;
        if (has_chart_suffix (*first, chart_suffixes[i]))
          return tactus_chart_set_find_format_of (*first, tactus_file_list_get (files, j)->content);
      }
  return NULL;
}

gboolean
tactus_chart_set_is_candidate (const TactusFormat *format, const char *first, const char *name)
{
  /* Other MIDI files beside a notes.mid are not difficulties of it. */
  return g_str_equal (name, first)
         || (format->holds_one_chart && !format->is_binary
             && tactus_chart_set_is_name_of (format, name));
}

static char *
find_sibling (const char *name, gpointer files)
{
  const TactusNamedFile *file = tactus_file_list_find_alike (files, name);

  return file != NULL ? g_strdup (file->name) : NULL;
}

static GBytes *
read_sibling (const char *name, gpointer files)
{
  const TactusNamedFile *file = tactus_file_list_find_alike (files, name);

  return file != NULL && file->content != NULL ? g_bytes_ref (file->content) : NULL;
}

TactusSiblings
tactus_chart_set_make_siblings (const TactusFileList *files)
{
  return (
      TactusSiblings){ .find = find_sibling, .read = read_sibling, .user_data = (gpointer)files };
}

const char *
tactus_chart_set_get_file_name (const TactusChart *chart)
{
  return tactus_properties_get_text (chart->properties, FILE_NAME, NULL);
}

void
tactus_chart_set_free (TactusChartSet *set)
{
  g_clear_pointer (&set->song, tactus_song_unref);
  tactus_file_list_free (set->files);
  g_ptr_array_unref (set->file_losses);
  g_free (set);
}

typedef struct
{
  TactusChartSet *set;
  gsize n_notes, n_points; /* Of the files so far. */
} Reader;

/* Old maps of one song often differ in their titles, and a pack of several songs or rates has one
 * title and differs in its audio. An audio name alone says little unless the file is there. */
static gboolean
is_same_song (const TactusSong *song, const TactusSong *file, const TactusReadOptions *options)
{
  gboolean has_same_audio =
      song->audio != NULL && tactus_file_names_are_alike (song->audio, file->audio);

  if (g_str_equal (song->title, file->title)
      && (has_same_audio || (*song->title != '\0' && g_str_equal (song->artist, file->artist))))
    return TRUE;

  g_autofree char *found = has_same_audio ? tactus_import_find (song->audio, options) : NULL;

  return found != NULL;
}

/* Counts what the file adds to the song, so that a set past a limit is refused early. */
static gboolean
check_limits (Reader *reader, const TactusSong *file, const char *name, GError **error)
{
  const TactusSong *song = reader->set->song;
  Reader sum = *reader;

  for (guint i = 0; i < file->charts->len; i++)
    sum.n_notes += tactus_note_list_get_length (tactus_song_get_chart (file, i)->notes);
  TACTUS_FOR_EACH_TRACK (slot, file)
    {
      if (slot.track != TACTUS_TRACK_NOTES && *slot.list != NULL
          && (song == NULL || slot.chart != NULL
              || !tactus_note_list_equal (*slot.list,
                                          *tactus_song_find_track (song, 0, slot.track))))
        sum.n_points += tactus_note_list_get_length (*slot.list);
    }
  if (song == NULL || !tactus_timing_equal (file->timing, song->timing))
    for (guint kind = 0, n_points; kind < TACTUS_N_TIMING_KINDS; kind++)
      {
        tactus_timing_get_points (file->timing, kind, &n_points);
        sum.n_points += n_points;
      }
  /* The first file's own reader has applied the limits to it. */
  if (song != NULL
      && !(tactus_import_check_notes (sum.n_notes, error)
           && tactus_import_check_points (sum.n_points, error)))
    {
      g_autofree char *display_name = g_filename_display_name (name);

      g_prefix_error (error, "%s: ", display_name);
      return FALSE;
    }
  *reader = sum;
  return TRUE;
}

static void
add_file (TactusChartSet *set, const TactusNamedFile *file, TactusSong *song, GPtrArray *losses)
{
  g_autofree char *name = g_utf8_make_valid (file->name, -1);

  if (set->song == NULL)
    set->read_format = set->format;
  if (set->song == NULL && set->format->get_variant != NULL
      && set->format->get_variant (song) != NULL)
    set->format = set->format->get_variant (song);
  for (guint i = 0; set->format->game_files != NULL && i < song->charts->len; i++)
    tactus_properties_set (&tactus_song_get_chart (song, i)->properties, FILE_NAME,
                           TACTUS_TEXT (name));
  if (set->song == NULL)
    set->song = tactus_song_ref (song);
  else
    tactus_own_details_add_file (set->song, song);
  tactus_file_list_put (set->files, file->name, file->content);
  g_ptr_array_add (set->file_losses, g_ptr_array_ref (losses));
}

static TactusSong *
read_file (TactusChartSet *set, const TactusNamedFile *file, gboolean is_first,
           TactusReadOptions options, GPtrArray *losses, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (file->content, &size);

  options.file_name = file->name;
  if (!is_first && options.encoding != NULL && g_utf8_validate_len (data, size, NULL))
    options.encoding = NULL;
  if (set->format == NULL)
    return tactus_format_read (file->content, &options, &set->format, losses, error);
  return tactus_format_read_as (set->format, file->content, &options, losses, error);
}

/* With several files, each message says which one it is about. */
static void
report_file_losses (const TactusChartSet *set, GPtrArray *losses)
{
  for (guint i = 0; i < set->file_losses->len; i++)
    {
      const GPtrArray *file_losses = set->file_losses->pdata[i];
      g_autofree char *name = g_filename_display_name (tactus_file_list_get (set->files, i)->name);
      g_autofree char *prefix =
          set->file_losses->len > 1 ? g_strconcat (name, ": ", NULL) : g_strdup ("");

      for (guint j = 0; j < file_losses->len; j++)
        {
          const TactusLoss *loss = file_losses->pdata[j];

          (loss->is_remark ? tactus_losses_add_remark : tactus_losses_add) (losses, "%s%s", prefix,
                                                                            loss->message);
        }
    }
  for (guint i = 0; i < set->song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (set->song, i);
      const char *audio = tactus_own_details_get_text (chart, "audio");

      if (audio != NULL)
        tactus_losses_add_remark (
            /* Translators: a difficulty's name, then an audio file's. */
            losses, _ ("“%s” was made for other audio, “%s”. Open its own file to hear that"),
            chart->name, audio);
    }
}

TactusChartSet *
tactus_chart_set_read (const TactusFormat *format, const TactusFileList *candidates,
                       gboolean follows_first, const TactusReadOptions *options, GPtrArray *losses,
                       GError **error)
{
  g_autoptr (TactusChartSet) set = g_new0 (TactusChartSet, 1);
  g_autoptr (GError) first_cause = NULL;
  Reader reader = { set };

  set->format = format;
  set->files = tactus_file_list_new ();
  set->file_losses = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  if (!tactus_import_check_charts (tactus_file_list_get_length (candidates), error))
    return NULL;
  for (guint i = 0; i < tactus_file_list_get_length (candidates); i++)
    {
      const TactusNamedFile *file = tactus_file_list_get (candidates, i);
      gboolean is_optional = follows_first && i > 0;
      g_autoptr (GPtrArray) file_losses = tactus_losses_new ();
      g_autoptr (GError) cause = NULL;
      g_autoptr (TactusSong) song = read_file (set, file, i == 0, *options, file_losses, &cause);

      if (song != NULL && is_optional && !is_same_song (set->song, song, options))
        continue;
      if (song != NULL && check_limits (&reader, song, file->name, &cause))
        {
          add_file (set, file, song, file_losses);
          continue;
        }
      if (follows_first ? i == 0 : g_error_matches (cause, TACTUS_ERROR, TACTUS_ERROR_LIMIT))
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      set->n_unread++;
      /* Translators: the placeholder is a file's name and why it cannot be read. */
      tactus_losses_add_remark (losses, _ ("Not opened, and left as it is: %s"), cause->message);
      if (first_cause == NULL)
        first_cause = g_steal_pointer (&cause);
    }
  if (set->song == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&first_cause));
      return NULL;
    }
  if (set->file_losses->len > 1 && !tactus_song_validate (set->song, error))
    return NULL;
  report_file_losses (set, losses);
  return g_steal_pointer (&set);
}
