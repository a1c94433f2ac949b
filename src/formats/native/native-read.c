/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/native/native-parts.h"
#include "formats/native/native.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_FINGERS 1000
/* Room for an object's known members, those that were added later, and a NULL. */
#define MAX_KNOWN 16

static void
read_text (const TactusJson *object, const char *name, char **member)
{
  const char *text = tactus_json_get_string (object, name, NULL);

  if (text != NULL)
    tactus_song_set_text (member, text);
}

/* Whether the object has items in that list. Unity cannot leave an object out, and writes one with
 * empty lists instead. */
static gboolean
is_filled_in (const TactusJson *object, const char *list_name)
{
  TactusJson list = tactus_json_get_array (object, list_name);

  return tactus_json_has (object, NULL)
         && (!tactus_json_has (&list, NULL) || tactus_json_get_length (&list) > 0);
}

TactusChartRules *
tactus_native_read_rules (const TactusJson *object)
{
  static const char *const known[] = { "grades", "tail_scale", "pick", NULL };
  static const char *const known_of_grade[] = { "name", "early", "late", "weight", NULL };
  TactusChartRules *rules = tactus_chart_rules_new ();
  TactusJson grades = tactus_json_get_array (object, "grades");

  tactus_json_require (object, "grades");
  for (guint i = 0; i < tactus_json_get_length (&grades); i++)
    {
      TactusJson item = tactus_json_get_item (&grades, i, TACTUS_JSON_OBJECT);
      TactusChartGrade grade = { g_strdup (tactus_json_get_string (&item, "name", "")) };

      tactus_json_require (&item, "early");
      tactus_json_require (&item, "late");
      tactus_json_require (&item, "weight");
      grade.early_s = tactus_json_get_number (&item, "early", 0, TACTUS_MAX_TIME_S, 0);
      grade.late_s = tactus_json_get_number (&item, "late", 0, TACTUS_MAX_TIME_S, 0);
      grade.weight = tactus_json_get_number (&item, "weight", -G_MAXDOUBLE, G_MAXDOUBLE, 0);
      grade.properties = tactus_json_dup_unknown (&item, known_of_grade);
      g_array_append_val (rules->grades, grade);
    }
  rules->tail_scale = tactus_json_get_number (object, "tail_scale", 0, G_MAXDOUBLE, NAN);
  read_text (object, "pick", &rules->pick);
  rules->properties = tactus_json_dup_unknown (object, known);
  return rules;
}

/* Of a member that was added to the format later, the name under which this object has it. */
static const char *
find_name (const TactusJson *object, const char *spare_name)
{
  return tactus_json_has (object, spare_name) ? spare_name
                                              : spare_name + strlen (TACTUS_NATIVE_SPARE_PREFIX);
}

/* Reads a track that was added to the format later, and adds its name to `known` if it is there. */
static void
read_added_track (const TactusJson *object, const char *spare_name, TactusTrack track,
                  const TactusTiming *timing, TactusNoteList **member, const char **known,
                  TactusNativeTally *tally)
{
  const char *name = find_name (object, spare_name);
  TactusNoteList *list = tactus_native_try_read_track (object, name, track, timing, tally);

  if (list == NULL)
    return;
  tactus_note_list_replace (member, list);
  /* An empty list of speeds turns the song's off. An empty list of events is not written, so it
   * stays a property, to come back as it was. */
  if (track == TACTUS_TRACK_SPEEDS || tactus_note_list_get_length (list) > 0)
    known[g_strv_length ((char **)known)] = name;
}

static TactusNoteList *
read_list (const TactusJson *object, const char *name, TactusTrack track,
           const TactusTiming *timing, TactusNativeTally *tally)
{
  TactusJson list = tactus_json_get_array (object, name);

  return tactus_native_read_track (&list, track, timing, tally);
}

/* Reads the chart's scroll groups, and adds their member's name to `known` if it has any. */
static void
read_scroll_groups (const TactusJson *object, TactusChart *chart, const TactusTiming *timing,
                    const char **known, TactusNativeTally *tally)
{
  const char *name = find_name (object, TACTUS_NATIVE_SPARE_PREFIX "scroll_groups");

  if (tactus_native_try_read_scroll_groups (object, name, timing, chart->scroll_groups, tally))
    known[g_strv_length ((char **)known)] = name;
}

static void
read_chart (const TactusJson *object, TactusSong *song, TactusNativeTally *tally)
{
  const char *known[MAX_KNOWN] = { "name",  "level",        "author", "lanes", "fingers",
                                   "rules", "custom_rules", "timing", "notes", "random_lanes" };
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new (NULL, 1));
  TactusJson rules = tactus_json_get_object (object, "custom_rules");
  TactusJson timing = tactus_json_get_object (object, "timing");
  TactusJson list = tactus_json_get_array (object, "notes");

  tactus_json_require (object, "lanes");
  tactus_json_require (object, "notes");
  read_text (object, "name", &chart->name);
  read_text (object, "author", &chart->author);
  read_text (object, "rules", &chart->rules);
  chart->level = tactus_json_get_number (object, "level", -G_MAXDOUBLE, G_MAXDOUBLE, 0);
  chart->lanes = (int)tactus_json_get_integer (object, "lanes", 1, TACTUS_MAX_LANES, 1);
  chart->fingers = (int)tactus_json_get_integer (object, "fingers", 0, MAX_FINGERS, 0);
  chart->random_lanes = tactus_json_get_boolean (object, "random_lanes", FALSE);

  if (is_filled_in (&rules, "grades"))
    chart->custom_rules = tactus_native_read_rules (&rules);
  if (is_filled_in (&timing, "tempos"))
    chart->timing = tactus_native_read_timing (&timing, tally);
  if (chart->timing != NULL)
    chart->speeds = read_list (&timing, "speeds", TACTUS_TRACK_SPEEDS, chart->timing, tally);
  else
    read_added_track (object, TACTUS_NATIVE_SPARE_PREFIX "speeds", TACTUS_TRACK_SPEEDS,
                      song->timing, &chart->speeds, known, tally);
  read_added_track (object, TACTUS_NATIVE_SPARE_PREFIX "events", TACTUS_TRACK_EVENTS,
                    tactus_song_get_timing (song, chart), &chart->events, known, tally);
  read_scroll_groups (object, chart, tactus_song_get_timing (song, chart), known, tally);
  chart->properties = tactus_json_dup_unknown (object, known);

  g_autoptr (GArray) notes = tactus_native_read_chart_notes (
      &list, chart->lanes, tactus_song_get_timing (song, chart), tally);

  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
}

static void
read_audio_shift (const TactusJson *object, TactusSong *song, const char **known)
{
  g_autoptr (GError) mismatch = NULL;
  TactusJson trial = { .value = object->value, .error = &mismatch };
  const char *name = find_name (object, TACTUS_NATIVE_SPARE_PREFIX "audio_shift");

  song->audio_shift_s =
      tactus_json_get_number (&trial, name, -TACTUS_MAX_AUDIO_SHIFT_S, TACTUS_MAX_AUDIO_SHIFT_S, 0);
  if (song->audio_shift_s != 0)
    known[g_strv_length ((char **)known)] = name;
}

static GStrv
read_stems (const TactusJson *object)
{
  TactusJson list = tactus_json_get_array (object, "stems");
  guint n_stems = tactus_json_get_length (&list);
  GStrv stems = n_stems > 0 ? g_new0 (char *, n_stems + 1) : NULL;

  for (guint i = 0; i < n_stems; i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_SCALAR);
      stems[i] = g_strdup (tactus_json_get_string (&item, NULL, ""));
    }
  return stems;
}

static void
check_header (const TactusJson *object)
{
  if (strcmp (tactus_json_get_string (object, "format", ""), "tactus") != 0)
    tactus_json_fail (object, "format", TACTUS_ERROR_INVALID,
                      _ ("This is not a chart in any format that Tactus reads"));
  tactus_json_require (object, "version");

  int version = (int)tactus_json_get_integer (object, "version", 1, G_MAXINT, 1);

  if (version > TACTUS_NATIVE_VERSION)
    tactus_json_fail (object, "version", TACTUS_ERROR_REFUSED,
                      /* Translators: %d is a version number. */
                      _ ("Version %d of the format needs a newer Tactus"), version);
}

static void
report (const TactusNativeTally *tally, GPtrArray *losses)
{
  guint n;

  if ((n = tally->n_disagreeing_times) > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %u is a number of times in seconds in a chart file. */
        ngettext ("%u time disagrees with its beat, so the beat was used",
                  "%u times disagree with their beats, so the beats were used", n),
        n);
  if ((n = tally->n_times_in_pauses) > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of times in seconds in a chart file. */
                       ngettext ("%u time inside a pause moves to the pause’s beat",
                                 "%u times inside pauses move to their pauses’ beats", n),
                       n);
  if ((n = tally->n_foreign_types) > 0)
    tactus_losses_add_remark (losses,
                              /* Translators: %u is a number of notes. */
                              ngettext ("%u note has an unknown type and plays as a tap",
                                        "%u notes have an unknown type and play as taps", n),
                              n);
  if ((n = tally->n_replaced_points) > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of timing points. */
                       ngettext ("%u timing point was replaced by a later one on its beat",
                                 "%u timing points were replaced by later ones on their beats", n),
                       n);
}

TactusSong *
tactus_native_read_song (const TactusJson *object, GPtrArray *losses)
{
  const char *known[MAX_KNOWN] = { "format",  "version", "title",    "artist",
                                   "audio",   "stems",   "jacket",   "audio_sha256",
                                   "lead_in", "timing",  "sections", "charts" };
  TactusNativeTally tally = { .losses = losses };

  check_header (object);
  tactus_json_require (object, "timing");
  tactus_json_require (object, "charts");

  TactusJson timing_object = tactus_json_get_object (object, "timing");
  TactusJson charts = tactus_json_get_array (object, "charts");
  TactusTiming *timing = tactus_native_read_timing (&timing_object, &tally);

  if (timing == NULL)
    return NULL;

  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_song_take_timing (song, timing);
  read_text (object, "title", &song->title);
  read_text (object, "artist", &song->artist);
  read_text (object, "audio", &song->audio);
  read_text (object, "audio_sha256", &song->audio_sha256);
  read_text (object, "jacket", &song->jacket);
  song->stems = read_stems (object);
  song->lead_in_s =
      tactus_json_get_number (object, "lead_in", 0, TACTUS_MAX_TIME_S, TACTUS_DEFAULT_LEAD_IN_S);
  read_audio_shift (object, song, known);
  tactus_note_list_replace (
      &song->speeds, read_list (&timing_object, "speeds", TACTUS_TRACK_SPEEDS, timing, &tally));
  tactus_note_list_replace (&song->sections,
                            read_list (object, "sections", TACTUS_TRACK_SECTIONS, timing, &tally));
  read_added_track (object, TACTUS_NATIVE_SPARE_PREFIX "events", TACTUS_TRACK_EVENTS, timing,
                    &song->events, known, &tally);
  song->properties = tactus_json_dup_unknown (object, known);
  for (guint i = 0; i < tactus_json_get_length (&charts); i++)
    {
      TactusJson item = tactus_json_get_item (&charts, i, TACTUS_JSON_OBJECT);
      read_chart (&item, song, &tally);
    }
  if (tactus_json_failed (object))
    return NULL;
  report (&tally, losses);
  return g_steal_pointer (&song);
}
