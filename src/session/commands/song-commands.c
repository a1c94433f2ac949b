/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that change what belongs to the song as a whole. */
#include "config.h"

#include <glib/gi18n.h>

#include "session/commands/command-tables.h"

#define MAX_LEAD_IN_S 60

static TactusOutcome *
new_draft (const TactusCall *call)
{
  return tactus_outcome_new (tactus_song_copy (call->target.song));
}

/* The command's value is the offset of its member in TactusSong. */
static char **
get_text_member (const TactusCall *call, const TactusSong *song)
{
  return G_STRUCT_MEMBER_P (song, call->command->value);
}

static void
suggest_text (TactusCall *call)
{
  tactus_call_suggest (call, call->command->parameters[0].name,
                       g_variant_new_string (*get_text_member (call, call->target.song)));
}

static TactusOutcome *
set_text (TactusCall *call)
{
  TactusOutcome *outcome = new_draft (call);

  tactus_song_set_text (get_text_member (call, outcome->song),
                        tactus_call_get_text (call, call->command->parameters[0].name));
  return outcome;
}

static void
suggest_lead_in (TactusCall *call)
{
  tactus_call_suggest (call, "seconds", g_variant_new_double (call->target.song->lead_in_s));
}

static TactusOutcome *
set_lead_in (TactusCall *call)
{
  TactusOutcome *outcome = new_draft (call);

  outcome->song->lead_in_s =
      tactus_us_to_s (tactus_us_from_s (tactus_call_get_number (call, "seconds")));
  return outcome;
}

static TactusOutcome *
remove_jacket (TactusCall *call)
{
  TactusOutcome *outcome = new_draft (call);

  g_clear_pointer (&outcome->song->jacket, g_free);
  return outcome;
}

static TactusOutcome *
choose_jacket (TactusCall *call)
{
  const char *file = tactus_call_get_text (call, "file");
  g_autofree char *path = g_canonicalize_filename (file, NULL);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    /* Translators: %s is a file's name. */
    return tactus_outcome_new_refused (_ ("“%s” is missing or is not a usable picture"), file);

  TactusOutcome *outcome = remove_jacket (call);

  outcome->song->jacket =
      tactus_document_relate_path (tactus_session_get_document (call->session), path);
  return outcome;
}

static gboolean
has_jacket (gpointer session, int value)
{
  return tactus_session_get_song (session)->jacket != NULL;
}

static const TactusField lead_in_parameter[] = {
  /* Translators: the empty time before the music starts in a playtest. */
  { "seconds", N_ ("Lead-In"), TACTUS_FIELD_NUMBER, "3", 0, MAX_LEAD_IN_S, 3,
    .unit = NC_ ("unit", "s") },
  { NULL },
};
static const TactusField jacket_parameter[] = {
  { "file", N_ ("Jacket"), TACTUS_FIELD_FILE, .suffixes = "png jpg jpeg", .hint = N_ ("Pictures") },
  { NULL },
};

#define SET_TEXT(member, label, field_label)       \
  { "set-" #member,                                \
    label,                                         \
    TACTUS_MENU_FILE,                              \
    4,                                             \
    .run = set_text,                               \
    .prepare = suggest_text,                       \
    .value = G_STRUCT_OFFSET (TactusSong, member), \
    .n_asked = 1,                                  \
    .flags = TACTUS_COMMAND_UNLISTED,              \
    .parameters = TACTUS_PARAMETERS ({ #member, field_label, TACTUS_FIELD_TEXT }) }

const TactusCommand tactus_song_commands[] = {
  SET_TEXT (title, N_ ("Change Title"), N_ ("Title")),
  SET_TEXT (artist, N_ ("Change Artist"), N_ ("Artist")),
  { "set-lead-in", N_ ("Change Lead-In"), TACTUS_MENU_FILE, 4, .run = set_lead_in,
    .prepare = suggest_lead_in, .parameters = lead_in_parameter, .n_asked = 1,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "choose-jacket", N_ ("Choose Jacket…"), TACTUS_MENU_FILE, 4, .run = choose_jacket,
    .flags = TACTUS_COMMAND_READS_FILES, .parameters = jacket_parameter, .n_asked = 1,
    .undo_label = N_ ("Change Jacket") },
  { "remove-jacket", N_ ("Remove Jacket"), TACTUS_MENU_FILE, 4, .run = remove_jacket,
    .is_enabled = has_jacket, .undo_label = N_ ("Change Jacket") },
  { NULL },
};
