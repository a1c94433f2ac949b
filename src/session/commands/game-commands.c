/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands for what the song's game adds: its profile, its kinds of note, its events and its
 * fields. */
#include "config.h"

#include <glib/gi18n.h>

#include "document/profile-loading.h"
#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/song-profile.h"
#include "session/commands/command-tables.h"
#include "session/game-fields.h"

static const TactusProfile *
get_profile (gpointer session)
{
  return tactus_session_get_song (session)->profile;
}

/* Nothing is deleted. Only a chart with no notes yet takes the game's lane count. */
static TactusOutcome *
set_profile (TactusCall *call)
{
  const char *text = tactus_call_get_text (call, "profile");
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_get_current_dir ();
  g_autoptr (TactusProfile) profile =
      *text != '\0' ? tactus_profile_load_named (text, folder, &error) : NULL;

  if (error != NULL)
    return tactus_outcome_new_refused ("%s", error->message);

  TactusSong *song = tactus_song_copy (call->target.song);
  g_autofree char *path =
      profile != NULL && profile->path != NULL
          ? tactus_document_relate_path (tactus_session_get_document (call->session), profile->path)
          : NULL;

  tactus_song_set_profile (song, profile != NULL && path == NULL ? text : path, profile);
  for (guint i = 0; profile != NULL && i < song->charts->len; i++)
    if (tactus_note_list_get_length (tactus_song_get_chart (song, i)->notes) == 0)
      tactus_song_get_chart (song, i)->lanes = profile->usual_lanes;
  return tactus_outcome_new (song);
}

/* Kinds count from 1, in the order of the profile. Returns NULL for 0, and past the last. */
static const TactusNoteKind *
get_kind (gpointer session, int number)
{
  const TactusProfile *profile = get_profile (session);

  for (int i = 0; profile != NULL && profile->kinds[i].tag != NULL; i++)
    if (i + 1 == number)
      return &profile->kinds[i];
  return NULL;
}

static gboolean
has_kind (gpointer session, int number)
{
  return get_kind (session, MAX (number, 1)) != NULL;
}

/* With notes selected, it gives them the kind or takes it away. With none, it picks the kind for
 * the notes that are placed next, or puts it down again. */
static TactusOutcome *
use_kind (TactusCall *call, const TactusNoteKind *kind)
{
  int number = kind != NULL ? (int)(kind - get_profile (call->session)->kinds) + 1 : 0;

  if (!tactus_session_has_selection (call->session, 0))
    {
      g_object_set (call->session, "kind",
                    tactus_session_get_modes (call->session)->kind == number ? 0 : number, NULL);
      return NULL;
    }
  call->undo_label = _ ("Change Kind");
  return kind != NULL ? tactus_command_toggle_kind (&call->target, kind)
                      : tactus_command_clear_kinds (&call->target);
}

static TactusOutcome *
use_numbered_kind (TactusCall *call)
{
  return use_kind (call, get_kind (call->session, call->command->value));
}

static TactusOutcome *
use_named_kind (TactusCall *call)
{
  const char *tag = tactus_call_get_text (call, "tag");
  const TactusNoteKind *kind = tactus_profile_find_kind (get_profile (call->session), tag);

  if (kind == NULL)
    return tactus_outcome_new_refused (_ ("The game has no kind of note “%s”"), tag);
  if (!call->command->value)
    return use_kind (call, kind);

  g_autoptr (TactusNoteList) notes = tactus_select_kind (&call->target, kind);

  tactus_session_set_selection (call->session, notes);
  return NULL;
}

static gboolean
has_events (gpointer session, int value)
{
  return get_profile (session) != NULL && get_profile (session)->events->name != NULL;
}

/* Shows the track of the argument `kind`, and makes the call work on events. Returns its lane, or
 * -1 where the game has no such events. */
static int
use_event_track (TactusCall *call)
{
  const char *kind = tactus_call_get_text (call, "kind");

  if (tactus_profile_find_event (get_profile (call->session), kind) != NULL)
    tactus_session_show_event_track (call->session, kind, TRUE);
  tactus_call_use_events (call);
  return tactus_event_lanes_find (tactus_session_get_event_tracks (call->session)->lanes, kind);
}

static TactusOutcome *
refuse_event_kind (TactusCall *call)
{
  return tactus_outcome_new_refused (_ ("The game has no event “%s”"),
                                     tactus_call_get_text (call, "kind"));
}

static TactusOutcome *
add_event (TactusCall *call)
{
  int lane = use_event_track (call);
  g_auto (TactusNote) note =
      TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_call_get_ticks (call, "beat"), lane);

  if (lane < 0)
    return refuse_event_kind (call);

  /* An event that is there already keeps its fields, and only one of a single kind moves. */
  const TactusProfileEvent *kind =
      tactus_profile_find_event (get_profile (call->session), tactus_call_get_text (call, "kind"));
  const TactusNote *old =
      kind->is_single
          ? tactus_events_find_kind (tactus_target_get_chart (&call->target)->notes, kind->name)
          : NULL;

  if (old != NULL)
    {
      gint64 ticks = note.ticks;

      note = tactus_note_copy (old);
      note.ticks = ticks;
    }
  tactus_note_reshape_length (&note, tactus_call_get_ticks (call, "beats"));
  return tactus_command_replace_note (&call->target, old, &note);
}

static TactusOutcome *
select_events (TactusCall *call)
{
  if (use_event_track (call) < 0)
    return refuse_event_kind (call);

  g_autoptr (TactusNoteList) events =
      tactus_select_kind (&call->target, &(TactusNoteKind){ tactus_call_get_text (call, "kind") });

  tactus_session_set_event_selection (call->session, events);
  return NULL;
}

static TactusOutcome *
set_field (TactusCall *call)
{
  TactusFieldScope scope = tactus_call_get_choice (call, "of");
  const char *name = tactus_call_get_text (call, "name");
  g_autoptr (GArray) places = tactus_session_list_fields (call->session, scope);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < places->len; i++)
    {
      const TactusFieldPlace *place = &g_array_index (places, TactusFieldPlace, i);

      if (!g_str_equal (place->field->name, name))
        continue;

      g_autoptr (GVariant) value =
          tactus_field_parse (place->field, tactus_call_get_text (call, "value"), &error);

      return value != NULL ? tactus_session_edit_field (call->session, scope, place, value)
                           : tactus_outcome_new_refused ("%s", error->message);
    }
  /* Translators: %s is the name of one of a game's own values. */
  return tactus_outcome_new_refused (_ ("The game has no field “%s” there"), name);
}

/* In the order of TactusFieldScope. */
static const TactusFieldChoice scopes[] = {
  { "song" }, { "chart" }, { "notes" }, { "events" }, { NULL }
};

/* Translators: one of a game's own kinds of note or event. */
#define KIND_PARAMETER(name) { name, N_ ("Kind"), TACTUS_FIELD_TEXT }

#define KIND(number, label, keys) \
  { "kind-" #number,              \
    label,                        \
    TACTUS_MENU_NOTES,            \
    1,                            \
    keys,                         \
    .run = use_numbered_kind,     \
    .is_enabled = has_kind,       \
    .value = (number),            \
    .flags = TACTUS_COMMAND_PHYSICAL | TACTUS_COMMAND_UNLISTED }

const TactusCommand tactus_game_commands[] = {
  { "set-profile", N_ ("Change Game"), TACTUS_MENU_FILE, 3, .run = set_profile,
    .flags = TACTUS_COMMAND_UNLISTED | TACTUS_COMMAND_READS_FILES,
    .parameters = TACTUS_PARAMETERS ({ "profile", N_ ("Profile"), TACTUS_FIELD_TEXT }) },
  { "set-field", N_ ("Change Value"), TACTUS_MENU_NOTES, 1, .run = set_field,
    .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (
        { "name", N_ ("Name"), TACTUS_FIELD_TEXT }, { "value", N_ ("Value"), TACTUS_FIELD_TEXT },
        { "of", N_ ("Belongs To"), TACTUS_FIELD_CHOICE, .choices = scopes }) },
  { "toggle-kind", N_ ("Change Kind"), TACTUS_MENU_NOTES, 1, .run = use_named_kind,
    .is_enabled = has_kind, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (KIND_PARAMETER ("tag")) },
  { "select-kind", N_ ("Select by Kind"), TACTUS_MENU_SELECT, 3, .run = use_named_kind,
    .is_enabled = has_kind, .value = TRUE, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (KIND_PARAMETER ("tag")) },
  { "add-event", N_ ("Place Event"), TACTUS_MENU_NOTES, 1, .run = add_event,
    .is_enabled = has_events, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (KIND_PARAMETER ("kind"), TACTUS_BEAT_PARAMETER,
                                     /* Translators: how long an event lasts, in beats. */
                                     { "beats", N_ ("Length"), TACTUS_FIELD_NUMBER, .max = 1e6 }) },
  { "select-events", N_ ("Select Events"), TACTUS_MENU_SELECT, 3, .run = select_events,
    .is_enabled = has_events, .flags = TACTUS_COMMAND_UNLISTED,
    .parameters = TACTUS_PARAMETERS (KIND_PARAMETER ("kind")) },
  KIND (0, N_ ("No Kind"), "<Alt>0"),
  KIND (1, N_ ("First Kind"), "c <Alt>1"),
  KIND (2, N_ ("Second Kind"), "v <Alt>2"),
  KIND (3, N_ ("Third Kind"), "<Alt>3"),
  KIND (4, N_ ("Fourth Kind"), "<Alt>4"),
  KIND (5, N_ ("Fifth Kind"), "<Alt>5"),
  KIND (6, N_ ("Sixth Kind"), "<Alt>6"),
  KIND (7, N_ ("Seventh Kind"), "<Alt>7"),
  KIND (8, N_ ("Eighth Kind"), "<Alt>8"),
  KIND (9, N_ ("Ninth Kind"), "<Alt>9"),
  { NULL },
};
