/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/checks/check.h"
#include "model/field-values.h"

#include <glib/gi18n.h>

/* Each function here returns a sentence about the first thing that the profile does not allow, or
 * NULL where there is none. */

static char *
check_fields (const TactusField *fields, const TactusProperties *properties)
{
  const TactusProperties *values = tactus_properties_get_map (properties, TACTUS_PROFILE_FIELDS);

  for (const TactusField *field = fields; field->name != NULL; field++)
    {
      TactusValue value = tactus_properties_get (values, field->name);
      g_autoptr (GError) error = NULL;

      if (value.type != TACTUS_VALUE_ABSENT && !tactus_field_check_value (field, value, &error))
        /* Translators: the label of a value, and what is wrong with it. */
        return g_strdup_printf (_ ("“%s”: %s"), tactus_field_get_label (field), error->message);
    }
  return NULL;
}

static char *
check_tag (const TactusProfile *profile, const char *tag)
{
  if (tag == NULL || profile->allows_other_kinds || tactus_profile_find_kind (profile, tag) != NULL)
    return NULL;

  g_auto (GStrv) words = g_strsplit (tag, " ", -1);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0' && tactus_profile_find_kind (profile, *word) == NULL)
      /* Translators: %s is a note's tag. */
      return g_strdup_printf (_ ("The game has no kind of note “%s”"), *word);
  return NULL;
}

static char *
check_note (const TactusProfile *profile, const TactusNote *note)
{
  const char *tag = tactus_note_get_tag (note);

  if (!tactus_profile_allows_type (profile, note->type))
    /* Translators: %s is a type of note, such as Flick. */
    return g_strdup_printf (_ ("The game has no notes of the type “%s”"),
                            tactus_note_type_get_label (note->type));
  if (!profile->has_wide_notes && note->width > 1)
    return g_strdup (_ ("The game has no notes that are wider than one lane"));

  char *message = check_tag (profile, tag);

  for (const TactusNoteKind *kind = NULL;
       message == NULL && (kind = tactus_profile_next_kind (profile, tag, kind)) != NULL;)
    if ((kind->types >> note->type & 1) == 0)
      /* Translators: a game's own kind of note, such as Bomb, and a type of note, such as Hold. */
      message = g_strdup_printf (_ ("The kind “%s” is not for notes of the type “%s”"),
                                 tactus_profile_translate (profile, kind->label),
                                 tactus_note_type_get_label (note->type));
    else
      message = check_fields (kind->fields, tactus_note_get_properties (note));
  return message;
}

static char *
check_event (const TactusProfile *profile, const TactusEvent *event)
{
  const char *name = tactus_note_get_tag (event);
  const TactusProfileEvent *kind = tactus_profile_find_event (profile, name);

  if (kind == NULL)
    return profile->allows_other_kinds ? NULL
                                       /* Translators: %s is a kind of event, such as "camera". */
                                       : g_strdup_printf (_ ("The game has no event “%s”"), name);
  if (!kind->is_long && tactus_note_is_long (event))
    /* Translators: %s is a kind of event, such as Camera. */
    return g_strdup_printf (_ ("The event “%s” cannot have a length"),
                            tactus_profile_translate (profile, kind->label));
  /* A known game's files may hold a value in a form of their own, which is kept as it is. */
  if (profile->built_in_name != NULL)
    return NULL;
  return check_fields (kind->fields, tactus_note_get_properties (event));
}

/* Takes over the message, and does nothing without one. `item` is the note or event at fault. */
static TactusProblem *
report (TactusCheckRun *run, char *message, const TactusNote *item)
{
  TactusProblem *problem = message != NULL ? tactus_check_add (run, message) : NULL;

  if (problem != NULL && item != NULL)
    {
      problem->has_place = TRUE;
      problem->ticks = item->ticks;
      problem->end_ticks = tactus_note_get_end_ticks (item);
    }
  g_free (message);
  return problem;
}

static void
check_song (TactusCheckRun *run)
{
  const TactusProfile *profile = run->song->profile;

  if (profile == NULL)
    return;
  report (run, check_fields (profile->song_fields, run->song->properties), NULL);
  TACTUS_FOR_EACH_NOTE (event, run->song->events)
    report (run, check_event (profile, event), event);
}

static void
check_chart (TactusCheckRun *run)
{
  const TactusProfile *profile = run->song->profile;
  int lanes = run->chart->lanes;

  if (profile == NULL)
    return;
  if (!tactus_profile_allows_lanes (profile, lanes))
    report (run,
            /* Translators: %d is a number of lanes. */
            g_strdup_printf (ngettext ("The game has no charts with %d lane",
                                       "The game has no charts with %d lanes", lanes),
                             lanes),
            NULL);
  report (run, check_fields (profile->chart_fields, run->chart->properties), NULL);
  TACTUS_FOR_EACH_NOTE (note, run->chart->notes)
    {
      TactusProblem *problem = report (run, check_note (profile, note), note);

      if (problem != NULL)
        problem->note = note;
    }
  TACTUS_FOR_EACH_NOTE (event, run->chart->events)
    report (run, check_event (profile, event), event);
}

const TactusCheck tactus_check_profile = {
  .id = "profile",
  .severity = TACTUS_SEVERITY_ERROR,
  /* Translators: a heading for what a chart has and its game does not. */
  .title = N_ ("Not in This Game"),
  .check_song = check_song,
  .check_chart = check_chart,
};
