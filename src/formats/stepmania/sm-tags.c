/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/stepmania/sm-tags.h"

#include "formats/convert/game-fit.h"
#include "formats/stepmania/sm-backgrounds.h"
#include "formats/stepmania/sm-seconds.h"
#include "formats/text/append.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/wording.h"

#define MAX_METER 1e9

static const TactusSmTextTag song_text_tags[] = {
  { "SUBTITLE", TACTUS_SM_VALUE ("subtitle") },
  { "TITLETRANSLIT", TACTUS_SM_VALUE ("title_translit") },
  { "SUBTITLETRANSLIT", TACTUS_SM_VALUE ("subtitle_translit") },
  { "ARTISTTRANSLIT", TACTUS_SM_VALUE ("artist_translit") },
  { "GENRE", TACTUS_SM_VALUE ("genre") },
  { "ORIGIN", TACTUS_SM_VALUE ("origin"), TRUE },
  { "CREDIT", TACTUS_SM_VALUE ("credit") },
  { "BANNER", TACTUS_SM_VALUE ("banner") },
  { "BACKGROUND", TACTUS_SM_VALUE ("background") },
  { "PREVIEWVID", TACTUS_SM_VALUE ("preview_video"), TRUE },
  { "CDIMAGE", TACTUS_SM_VALUE ("cd_image"), TRUE },
  { "DISCIMAGE", TACTUS_SM_VALUE ("disc_image"), TRUE },
  { "LYRICSPATH", TACTUS_SM_VALUE ("lyrics") },
  { "CDTITLE", TACTUS_SM_VALUE ("cd_title") },
  { "PREVIEW", TACTUS_SM_VALUE ("preview_music"), TRUE },
  { "DISPLAYBPM", TACTUS_SM_VALUE ("display_bpm"), FALSE, TRUE },
  { "KEYSOUNDS", TACTUS_SM_VALUE ("keysounds") },
  { NULL },
};

static const TactusSmTextTag chart_text_tags[] = {
  { "CHARTNAME", TACTUS_SM_VALUE ("chart_name") },
  { "DESCRIPTION", TACTUS_SM_VALUE ("description") },
  { "CHARTSTYLE", TACTUS_SM_VALUE ("chart_style"), TRUE },
  { "MUSIC", TACTUS_SM_VALUE ("music"), TRUE },
  { "DISPLAYBPM", TACTUS_SM_VALUE ("display_bpm"), TRUE, TRUE },
  { NULL },
};

const TactusSmTextTag *
tactus_sm_get_song_text_tags (void)
{
  return song_text_tags;
}

const TactusSmTextTag *
tactus_sm_get_chart_text_tags (void)
{
  return chart_text_tags;
}

TactusSmTags
tactus_sm_tags_new (void)
{
  return (TactusSmTags){ g_ptr_array_new (),
                         g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) };
}

void
tactus_sm_tags_clear (TactusSmTags *tags)
{
  g_clear_pointer (&tags->names, g_ptr_array_unref);
  g_clear_pointer (&tags->values, g_hash_table_unref);
}

void
tactus_sm_tags_take (TactusSmTags *tags, const char *name, char *value)
{
  if (g_hash_table_insert (tags->values, (char *)name, value))
    g_ptr_array_add (tags->names, (char *)name);
}

gboolean
tactus_sm_had_tag (const TactusProperties *properties, const char *name)
{
  const TactusProperties *order = tactus_properties_get_list (properties, TACTUS_SM_TAG_ORDER);

  for (guint i = 0; i < tactus_properties_get_length (order); i++)
    if (tactus_value_compare (tactus_properties_get_item (order, i)->value, TACTUS_TEXT (name))
        == 0)
      return TRUE;
  return FALSE;
}

static void
set_text (TactusSmTags *tags, const char *name, const char *text)
{
  tactus_sm_tags_take (tags, name, tactus_msd_escape (text));
}

/* NAN leaves the tag unset. */
static void
set_number (TactusSmTags *tags, const char *name, double value)
{
  GString *text = g_string_new (NULL);

  if (isfinite (value))
    tactus_text_append_rounded (text, value, 6);
  tactus_sm_tags_take (tags, name, g_string_free (text, FALSE));
}

static void
set_text_tags (TactusSmTags *tags, const TactusSmTextTag *table, const TactusProperties *properties)
{
  for (const TactusSmTextTag *tag = table; tag->name != NULL; tag++)
    {
      const char *text = tactus_properties_get_text (properties, tag->path, "");

      tactus_sm_tags_take (tags, tag->name,
                           tag->has_fields ? g_strdup (text) : tactus_msd_escape (text));
    }
}

static gboolean
is_set (const TactusSmTags *tags, const char *name)
{
  const char *value = g_hash_table_lookup (tags->values, name);

  return value != NULL && *value != '\0';
}

static void
add_lost_name (GString *lost, const char *name)
{
  tactus_wording_add_to_list (lost, "#%s", name);
}

/* Unsets the tag, and adds its name to the list if it was set. */
static void
drop_tag (TactusSmTags *tags, const char *name, GString *lost)
{
  if (is_set (tags, name))
    add_lost_name (lost, name);
  set_text (tags, name, "");
}

static void
drop_ssc_tags (TactusSmTags *tags, const TactusSmTextTag *table, GString *lost)
{
  for (const TactusSmTextTag *tag = table; tag->name != NULL; tag++)
    if (tag->is_only_in_ssc)
      drop_tag (tags, tag->name, lost);
}

/* A file keeps its name when the song is saved in another folder, but not its path. */
static gboolean
have_same_name (const char *first_path, const char *second_path)
{
  g_autofree char *a = g_strdelimit (g_strdup (first_path), "\\", '/');
  g_autofree char *b = g_strdelimit (g_strdup (second_path), "\\", '/');
  g_autofree char *a_name = g_path_get_basename (a), *b_name = g_path_get_basename (b);

  return g_ascii_strcasecmp (a_name, b_name) == 0;
}

static void
set_jacket (TactusSmTags *tags, const TactusSmOutput *output)
{
  const TactusSong *song = output->song;
  const char *borrowed =
      tactus_properties_get_text (song->properties, TACTUS_SM_BORROWED_JACKET, NULL);

  if (song->jacket != NULL && borrowed != NULL && have_same_name (song->jacket, borrowed))
    set_text (tags, "JACKET",
              tactus_properties_get_text (song->properties, TACTUS_SM_MISSING_JACKET, ""));
  /* StepMania shows no jacket of an .sm file, though other games do. */
  else if (!output->dialect.is_ssc && !is_set (tags, "BACKGROUND")
           && !tactus_sm_had_tag (song->properties, "JACKET"))
    set_text (tags, "BACKGROUND", song->jacket);
  else
    set_text (tags, "JACKET", song->jacket);
}

/* Other games have a preview point in each difficulty. */
static char *
format_sample_start (const TactusSong *song)
{
  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (i == 0 && tactus_events_find_kind (song->events, TACTUS_EVENT_PREVIEW) != NULL)
        break;
      if (tactus_events_find_kind (chart->events, TACTUS_EVENT_PREVIEW) != NULL)
        return tactus_sm_format_moment (chart->events, TACTUS_EVENT_PREVIEW,
                                        tactus_song_get_timing (song, chart));
    }
  return tactus_sm_format_moment (song->events, TACTUS_EVENT_PREVIEW, song->timing);
}

TactusSmTags
tactus_sm_make_song_tags (const TactusSmOutput *output, const TactusSmTimingExport *timing,
                          double offset_s)
{
  const TactusSong *song = output->song;
  const TactusProperties *properties = song->properties;
  TactusSmTags tags = tactus_sm_tags_new ();
  g_autoptr (GString) lost = g_string_new (NULL);

  if (output->dialect.is_ssc)
    set_number (&tags, "VERSION", output->dialect.version);
  set_text (&tags, "TITLE", song->title);
  set_text (&tags, "ARTIST", song->artist);
  set_text_tags (&tags, song_text_tags, properties);
  set_text (&tags, "JACKET", "");
  set_jacket (&tags, output);
  /* In an .sm file, no chart can name the audio. */
  set_text (&tags, "MUSIC",
            output->dialect.is_ssc
                ? tactus_properties_get_text (properties, TACTUS_SM_SONG_MUSIC, song->audio)
                : song->audio);
  set_number (&tags, "OFFSET", offset_s);
  tactus_sm_tags_take (&tags, "SAMPLESTART", format_sample_start (song));
  set_number (&tags, "SAMPLELENGTH",
              tactus_properties_get_number (properties, TACTUS_SM_VALUE ("sample_length"), NAN));
  if (!tactus_properties_get_boolean (properties, TACTUS_SM_VALUE ("selectable"), TRUE))
    set_text (&tags, "SELECTABLE", "NO");
  else
    set_text (&tags, "SELECTABLE", tactus_sm_had_tag (properties, "SELECTABLE") ? "YES" : "");
  tactus_sm_tags_take (&tags, "LASTSECONDHINT",
                       tactus_sm_format_moment (song->events, TACTUS_SM_LAST_SECOND, song->timing));
  for (guint i = 0; i < TACTUS_SM_N_LAYERS; i++)
    tactus_sm_tags_take (&tags, tactus_sm_get_layer (i)->tag,
                         tactus_sm_format_layer (tactus_sm_get_layer (i), song, timing));
  tactus_sm_tags_take (&tags, "ATTACKS", tactus_sm_format_attacks (song->events, song->timing));

  if (!output->dialect.is_ssc && !output->is_same_format)
    {
      drop_ssc_tags (&tags, song_text_tags, lost);
      drop_tag (&tags, "LASTSECONDHINT", lost);
    }
  if (lost->len > 0)
    /* Translators: %s is a list of tags, such as “#ORIGIN, #PREVIEW”. */
    tactus_losses_add (output->losses, _ ("An .sm file has no place for the song’s %s"), lost->str);
  return tags;
}

/* Leaves the first of the tags that is set in #DESCRIPTION, which is all that an .sm file has. */
static void
merge_into_description (TactusSmTags *tags, const char *const names[3], GString *lost)
{
  g_autofree char *chosen = NULL;

  for (guint i = 0; i < 3; i++)
    {
      const char *value = g_hash_table_lookup (tags->values, names[i]);

      if (*value != '\0' && chosen == NULL)
        chosen = g_strdup (value);
      else if (*value != '\0' && strcmp (value, chosen) != 0)
        add_lost_name (lost, names[i]);
    }
  tactus_sm_tags_take (tags, "DESCRIPTION",
                       chosen != NULL ? g_steal_pointer (&chosen) : g_strdup (""));
}

static void
reduce_to_sm (TactusSmTags *tags, const TactusSmOutput *output, const TactusChart *chart,
              const TactusSmSlot *slot)
{
  static const char *const name_first[] = { "CHARTNAME", "DESCRIPTION", "CREDIT" };
  static const char *const edit[] = { "DESCRIPTION", "CHARTNAME", "CREDIT" };
  static const char *const usual[] = { "DESCRIPTION", "CREDIT", "CHARTNAME" };
  const TactusProperties *others =
      tactus_properties_get_map (chart->properties, TACTUS_SM_OTHER_TAGS);
  gboolean is_edit = g_str_equal (slot->difficulty, "Edit");
  g_autoptr (GString) lost = g_string_new (NULL);

  if (g_strcmp0 (chart->author, tactus_properties_get_text (output->song->properties,
                                                            TACTUS_SM_VALUE ("credit"), NULL))
          == 0
      && (is_edit || is_set (tags, "DESCRIPTION")))
    set_text (tags, "CREDIT", "");
  merge_into_description (tags,
                          slot->own_name != NULL && !slot->is_new ? name_first
                          : is_edit                               ? edit
                                                                  : usual,
                          lost);
  drop_ssc_tags (tags, chart_text_tags, lost);
  drop_tag (tags, "ATTACKS", lost);
  drop_tag (tags, "LASTSECONDHINT", lost);
  for (guint i = 0; i < tactus_properties_get_length (others); i++)
    add_lost_name (lost, tactus_properties_get_item (others, i)->name);
  if (!output->is_same_format || slot->is_new)
    set_text (tags, "RADARVALUES", "0,0,0,0,0");
  if (lost->len == 0)
    return;

  g_autofree char *message =
      /* Translators: a list of tags such as “#CREDIT”, then a difficulty. */
      g_strdup_printf (_ ("An .sm file has no place for %s of “%s”"), lost->str, chart->name);

  /* As in other formats, an author that finds no place in a new file is only remarked on. */
  if (slot->is_new && g_str_equal (lost->str, "#CREDIT"))
    tactus_losses_add_remark (output->losses, "%s", message);
  else
    tactus_losses_add (output->losses, "%s", message);
}

static void
set_names (TactusSmTags *tags, const TactusSmOutput *output, const TactusChart *chart,
           const TactusSmSlot *slot)
{
  const char *borrowed =
      tactus_properties_get_text (chart->properties, TACTUS_SM_BORROWED_AUTHOR, NULL);
  const char *author = g_strcmp0 (chart->author, borrowed) != 0 ? chart->author : NULL;
  gboolean is_edit = g_str_equal (slot->difficulty, "Edit");
  gboolean is_copy =
      slot->is_new
      && tactus_properties_get_text (chart->properties, TACTUS_SM_FILE_NAME, NULL) != NULL;

  set_text (tags, "CREDIT", author);
  /* The description is the only name that a chart of an .sm file has. */
  if (slot->own_name != NULL && !slot->is_new)
    set_text (tags, output->is_same_format && !output->dialect.is_ssc ? "DESCRIPTION" : "CHARTNAME",
              slot->own_name);
  else if (slot->is_new && output->dialect.is_ssc && (is_copy || !is_set (tags, "CHARTNAME")))
    set_text (tags, "CHARTNAME", chart->name);

  /* The game tells Edits apart by their descriptions. Elsewhere it is the custom to credit the
   * author there. */
  if (slot->is_new && is_edit && (is_copy || !is_set (tags, "DESCRIPTION")))
    set_text (tags, "DESCRIPTION", chart->name);
  else if (output->dialect.is_ssc && !is_edit && !is_set (tags, "DESCRIPTION")
           && (slot->is_new || !output->is_same_format))
    set_text (tags, "DESCRIPTION", author);
}

TactusSmTags
tactus_sm_make_chart_tags (const TactusSmOutput *output, const TactusChart *chart,
                           const TactusSmSlot *slot, double offset_s)
{
  const TactusSong *song = output->song;
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  double level =
      tactus_properties_get_boolean (chart->properties, TACTUS_SM_FILE ("has_no_level"), FALSE)
          ? chart->level
          : tactus_choose_level (song, chart, 1, output->losses);
  double meter = fmin (fmax (round (level), 1), MAX_METER);
  TactusSmTags tags = tactus_sm_tags_new ();

  set_text (&tags, "STEPSTYPE", slot->step_type);
  set_text_tags (&tags, chart_text_tags, chart->properties);
  set_text (&tags, "DIFFICULTY", slot->difficulty);
  set_number (&tags, "METER", meter);
  /* The game works these out again, so they are only ever written as the file had them. */
  set_text (&tags, "RADARVALUES", "");
  set_names (&tags, output, chart, slot);
  if (output->dialect.is_ssc && !is_set (&tags, "MUSIC")
      && tactus_properties_get_text (song->properties, TACTUS_SM_SONG_MUSIC, NULL) != NULL)
    set_text (&tags, "MUSIC", song->audio);
  if (output->dialect.version >= TACTUS_SM_SPLIT_TIMING_VERSION)
    set_number (&tags, "OFFSET", offset_s);
  tactus_sm_tags_take (&tags, "LASTSECONDHINT",
                       tactus_sm_format_moment (chart->events, TACTUS_SM_LAST_SECOND, timing));
  tactus_sm_tags_take (&tags, "ATTACKS", tactus_sm_format_attacks (chart->events, timing));
  if (!output->dialect.is_ssc)
    reduce_to_sm (&tags, output, chart, slot);
  return tags;
}
