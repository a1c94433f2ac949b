/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/patterns/pattern-commands.h"

#include <glib/gi18n.h>

#include "session/commands/command-tables.h"
#include "session/patterns/pattern-store.h"

/* An outcome with no edit, which only carries a message. */
static TactusOutcome *
leave_song (const TactusCall *call)
{
  return tactus_outcome_new (tactus_song_copy (call->target.song));
}

static TactusOutcome *
refuse (const GError *error)
{
  return tactus_outcome_new_refused ("%s", error->message);
}

static char *
dup_name (TactusCall *call, GError **error)
{
  return tactus_pattern_clean_name (tactus_call_get_text (call, "name"), error);
}

static void
prepare_save (TactusCall *call)
{
  call->button = _ ("Save");
}

static TactusOutcome *
save_pattern (TactusCall *call)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dup_name (call, &error);
  g_autoptr (TactusPattern) pattern =
      name != NULL
          ? tactus_pattern_new (name, &call->target, tactus_session_get_range (call->session))
          : NULL;

  if (pattern == NULL
      || !tactus_pattern_store_save (pattern, tactus_call_get_boolean (call, "replace"), &error))
    return refuse (error);

  TactusOutcome *outcome = leave_song (call);

  /* Translators: %s is a name that the user gave. */
  tactus_outcome_remark (outcome, _ ("Saved the pattern “%s”"), name);
  return outcome;
}

/* The pattern goes where the pointer is, if that is over the timeline. */
static void
prepare_stamp (TactusCall *call)
{
  const TactusSessionHover *hover = tactus_session_get_hover (call->session);

  if (hover->is_inside)
    tactus_call_suggest (call, "beat", g_variant_new_double (tactus_ticks_to_beats (hover->ticks)));
}

static TactusOutcome *
stamp_pattern (TactusCall *call)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dup_name (call, &error);
  g_autoptr (TactusPattern) pattern =
      name != NULL ? tactus_pattern_store_load (name, &error) : NULL;
  TactusRange range = tactus_session_get_range (call->session);
  gint64 ticks = tactus_call_get_ticks (call, "beat");
  gboolean mirrored = tactus_call_get_boolean (call, "mirrored");

  if (pattern == NULL)
    return refuse (error);
  if (!tactus_range_is_empty (range))
    return tactus_pattern_fill (pattern, &call->target, range, mirrored);
  return tactus_pattern_stamp (pattern, &call->target, ticks, mirrored);
}

static TactusOutcome *
delete_pattern (TactusCall *call)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dup_name (call, &error);

  return name != NULL && tactus_pattern_store_delete (name, &error) ? NULL : refuse (error);
}

static TactusOutcome *
restore_pattern (TactusCall *call)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TactusPattern) pattern = tactus_pattern_store_restore (&error);

  if (pattern == NULL)
    return refuse (error);

  TactusOutcome *outcome = leave_song (call);

  /* Translators: %s is a name that the user gave. */
  tactus_outcome_remark (outcome, _ ("Restored the pattern “%s”"), pattern->name);
  return outcome;
}

#define NAME_PARAMETER { "name", N_ ("Name"), TACTUS_FIELD_TEXT }
#define ON_FILES (TACTUS_COMMAND_READS_FILES | TACTUS_COMMAND_SLOW)

static const TactusField save_parameters[] = {
  NAME_PARAMETER,
  { "replace", N_ ("Replace a Pattern of That Name"), TACTUS_FIELD_BOOLEAN },
  { NULL },
};
static const TactusField stamp_parameters[] = {
  NAME_PARAMETER,
  /* Translators: an option to flip a pattern of notes from left to right. */
  { "mirrored", N_ ("Mirrored"), TACTUS_FIELD_BOOLEAN },
  TACTUS_BEAT_PARAMETER,
  { NULL },
};

const TactusCommand tactus_pattern_commands[] = {
  /* Translators: a pattern is a group of notes that is saved under a name, to be used again. */
  { "save-pattern", N_ ("Save as Pattern…"), TACTUS_MENU_PATTERNS, -1, "<Alt>a",
    .run = save_pattern, .is_enabled = tactus_session_has_selection, .prepare = prepare_save,
    .parameters = save_parameters, .n_asked = 2, .flags = ON_FILES | TACTUS_COMMAND_CONTEXT,
    .undo_label = N_ ("Save as Pattern") },
  /* Translators: to stamp a pattern is to put a copy of its notes into the chart. */
  { "stamp-pattern", N_ ("Stamp Pattern"), TACTUS_MENU_PATTERNS, -1, .run = stamp_pattern,
    .prepare = prepare_stamp, .parameters = stamp_parameters, .n_asked = 2,
    .flags = ON_FILES | TACTUS_COMMAND_PREVIEWS | TACTUS_COMMAND_UNLISTED },
  { "delete-pattern", N_ ("Delete Pattern"), TACTUS_MENU_PATTERNS, -1, .run = delete_pattern,
    .parameters = TACTUS_PARAMETERS (NAME_PARAMETER), .n_asked = 1,
    .flags = ON_FILES | TACTUS_COMMAND_UNLISTED },
  { "restore-pattern", N_ ("Restore Deleted Pattern"), TACTUS_MENU_PATTERNS, -1,
    .run = restore_pattern, .flags = ON_FILES | TACTUS_COMMAND_UNLISTED },
  { NULL },
};
