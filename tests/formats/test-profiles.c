/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/format-table.h"
#include "formats/profile/built-in-profiles.h"
#include "formats/profile/profile-file.h"

#include <string.h>

/* Single quotes stand for double ones. */
static TactusProfile *
read_members (const char *members, GError **error)
{
  char *text = g_strconcat ("{'format': 'tactus-profile', 'version': 1, 'name': 'Game'",
                            *members != '\0' ? ", " : "", members, "}", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strdelimit (text, "'", '"'), strlen (text));

  return tactus_profile_read (bytes, "/games/ninja/ninja.profile.json", error);
}

#define NINJA                                                                                 \
  "'lanes': [6, 4], 'types': ['tap', 'hold'], 'rules': 'standard', 'stage': 'perspective',"   \
  "'kinds': [{'tag': 'bomb', 'types': ['tap'], 'color': '#E01B24', 'shape': 'diamond',"       \
  "  'sound': 'sounds\\\\bomb.wav', 'fields': [{'name': 'damage', 'type': 'integer', 'min': " \
  "1}]}],"                                                                                    \
  "'events': [{'kind': 'camera', 'long': true, 'fields': ["                                   \
  "  {'name': 'zoom', 'type': 'number', 'default': 1e-7},"                                    \
  "  {'name': 'curve', 'type': 'choice', 'choices': ['linear', {'name': 'out'}]}]}],"         \
  "'song_fields': [{'name': 'unlock', 'type': 'text'}], 'own': {'kept': 1}"

static void
test_reading (void)
{
  g_autoptr (TactusProfile) bare = read_members ("", NULL);
  g_autoptr (TactusProfile) profile = read_members (NINJA, NULL);
  const TactusNoteKind *bomb = tactus_profile_next_kind (profile, "big bomb", NULL);

  g_assert_true (tactus_profile_next_kind (profile, "Big BOMB", NULL) == bomb);
  g_assert_true (tactus_profile_find_kind (profile, "Bomb") == bomb);
  g_assert_null (tactus_profile_next_kind (profile, "bombs", NULL));
  g_assert_true (tactus_profile_allows_lanes (bare, 32)
                 && tactus_profile_allows_type (bare, TACTUS_NOTE_MINE));
  g_assert_false (tactus_profile_allows_lanes (profile, 5)
                  || tactus_profile_allows_type (profile, TACTUS_NOTE_FLICK));
  g_assert_cmpint (profile->usual_lanes, ==, 6);
  g_assert_cmphex (bomb->color, ==, 0xe01b24);
  g_assert_cmpstr (bomb->sound_path, ==, "/games/ninja/sounds/bomb.wav");
  g_assert_null (tactus_profile_next_kind (profile, "bombs", NULL));

  g_autoptr (GBytes) written = tactus_profile_write (profile->source);
  g_autoptr (TactusProfile) again = tactus_profile_read (written, profile->path, NULL);

  g_assert_true (tactus_properties_equal (again->source, profile->source));
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "'kinds': [{'tag': 'a'}, {'tag': 'b'}, {'tag': 'c', 'fields': [{'name': 'x', 'type': "
      "'integer', 'default': 'ten'}]}]",
      "kinds[2].fields[0].default: \"ten\" is not an integer" },
    { "'song_fields': [{'name': 'x', 'type': 'number', 'max': 2, 'default': 3}]",
      "song_fields[0].default: 3 is above the maximum of 2" },
    { "'song_fields': [{'name': 'x', 'type': 'choice', 'choices': ['a'], 'default': 'b'}]",
      "song_fields[0].default: \"b\" is not one of the choices" },
    { "'song_fields': [{'name': 'x', 'type': 'choice', 'default': 'b'}]",
      "song_fields[0].choices: This value is missing" },
    { "'events': [{'kind': 'a'}, {'kind': 'a'}]", "events[1].kind: “a” is used twice" },
    { "'events': [7]", "events[0]: An object is expected" },
    { "'kinds': [{'tag': 'a', 'color': 'red'}]", "kinds[0].color: \"red\" is not a color" },
    { "'kinds': [{'tag': 'a', 'image': '../secret.png'}]", "kinds[0].image: The file must be in" },
    { "'kinds': [{'tag': 'a', 'sound': '/dev/zero'}]", "kinds[0].sound: The file must be in" },
    { "'lanes': [33]", "lanes[0]: 33 is outside the limit" },
    { "'types': ['roll']", "types[0]: “roll” is not one of" },
    { "'rules': 'gentle'", "rules: " },
    { "'version': 2", "version: Version 2 of the format needs a newer Tactus" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_members (cases[i][0], &error));

      g_autofree char *start = g_strndup (error->message, strlen (cases[i][1]));

      g_assert_cmpstr (start, ==, cases[i][1]);
    }
}

static void
test_a_saved_song_needs_no_profile (void)
{
  g_autoptr (TactusProfile) profile = read_members (NINJA, NULL);
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_auto (TactusNote) note = TACTUS_NOTE (TACTUS_NOTE_TAP, 0, 0);
  g_auto (TactusNote) event = tactus_event_new ("camera", 0, 0, NULL);

  tactus_note_set_tag (&note, "bomb");
  tactus_note_set_property (&note, "fields/undeclared", TACTUS_INTEGER (5));
  tactus_note_set_property (&event, "fields/curve", TACTUS_TEXT ("out"));
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Hard", 4)),
                           tactus_note_list_new_single (&note));
  tactus_note_list_replace (&song->events, tactus_note_list_new_single (&event));

  song->profile = tactus_profile_ref (profile);

  g_autoptr (GBytes) bytes =
      tactus_format_write (tactus_format_get_native (), song, NULL, NULL, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_strdelimit (text, "\"", '\'');
  g_assert_nonnull (strstr (text, "'fields': {'undeclared': 5, 'damage': 1}"));
  g_assert_nonnull (strstr (text, "'fields': {'curve': 'out', 'zoom': 1e-07}"));
  g_assert_nonnull (
      strstr (text, "'profile_rules': {'rules': 'standard'}, 'fields': {'unlock': ''}"));
}

static void
test_built_ins (void)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  const TactusProfile *profile;

  for (guint i = 0; (profile = tactus_profile_get_built_in (i)) != NULL; i++)
    g_assert_true (tactus_profile_find_built_in (profile->built_in_name) == profile);
  g_assert_cmpstr (tactus_profile_find_for_import ("sm", song)->title, ==, "StepMania Single");
  tactus_song_take_chart (song, tactus_chart_new ("Hard", 8));
  g_assert_cmpstr (tactus_profile_find_for_import ("sm", song)->title, ==, "StepMania Double");
  g_assert_null (tactus_profile_find_for_import ("tactus", song));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profiles/reading", test_reading);
  g_test_add_func ("/profiles/mistakes", test_mistakes);
  g_test_add_func ("/profiles/saved-song", test_a_saved_song_needs_no_profile);
  g_test_add_func ("/profiles/built-ins", test_built_ins);
  return g_test_run ();
}
