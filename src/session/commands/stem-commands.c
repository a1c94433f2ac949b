/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that mute and solo the song's stems. They change what is heard, not the song. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/wording.h"
#include "session/commands/command-tables.h"

enum
{
  MUTE,
  SOLO,
};

static TactusStemMix *
get_mix (TactusSession *session)
{
  return tactus_document_get_stem_mix (tactus_session_get_document (session));
}

static gboolean
has_stems (gpointer session, int value)
{
  return tactus_stem_mix_get_n_stems (get_mix (session)) > 1;
}

static gboolean
has_muted_or_soloed (gpointer session, int value)
{
  TactusStemMix *mix = get_mix (session);

  for (guint i = 0; i < tactus_stem_mix_get_n_stems (mix); i++)
    if (tactus_stem_mix_get_stem (mix, i)->is_muted || tactus_stem_mix_get_stem (mix, i)->is_soloed)
      return TRUE;
  return FALSE;
}

static char *
list_names (TactusStemMix *mix, gboolean only_heard)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < tactus_stem_mix_get_n_stems (mix); i++)
    if (!only_heard || tactus_stem_mix_is_heard (mix, i))
      tactus_wording_add_to_list (names, "%s", tactus_stem_mix_get_stem (mix, i)->name);
  return g_string_free (names, FALSE);
}

/* A key gives no other sign of what it did until the new sound is ready. */
static void
announce_heard (TactusSession *session)
{
  TactusStemMix *mix = get_mix (session);
  guint n_heard = tactus_stem_mix_count_heard (mix);
  g_autofree char *names = list_names (mix, TRUE);
  /* Translators: the placeholder lists the names of audio files, such as "guitar, drums". */
  g_autofree char *some = g_strdup_printf (_ ("Stems heard: %s"), names);

  tactus_session_show_message (session, n_heard == 0 ? _ ("Every stem is muted")
                                        : n_heard < tactus_stem_mix_get_n_stems (mix)
                                            ? some
                                            : _ ("Every stem is heard"));
}

/* Returns the index of the stem with that name in any letter case, or else with that number,
 * counted from 1. Returns -1 if there is none. */
static int
find_stem (TactusStemMix *mix, const char *text)
{
  g_autofree char *wanted = g_strstrip (g_utf8_casefold (text, -1));
  guint n_stems = tactus_stem_mix_get_n_stems (mix);
  guint64 number;

  for (guint i = 0; i < n_stems; i++)
    {
      g_autofree char *name = g_utf8_casefold (tactus_stem_mix_get_stem (mix, i)->name, -1);

      if (g_str_equal (name, wanted))
        return (int)i;
    }
  return g_ascii_string_to_unsigned (wanted, 10, 1, n_stems, &number, NULL) ? (int)number - 1 : -1;
}

/* Suggests a stem that the command would switch back, or else the first after the main audio. */
static void
suggest_stem (TactusCall *call)
{
  TactusStemMix *mix = get_mix (call->session);
  const TactusStem *suggested = tactus_stem_mix_get_stem (mix, 1);

  for (guint i = 0; i < tactus_stem_mix_get_n_stems (mix); i++)
    {
      const TactusStem *stem = tactus_stem_mix_get_stem (mix, i);

      if (call->command->value == MUTE ? stem->is_muted : stem->is_soloed)
        suggested = stem;
    }
  tactus_call_suggest (call, "stem", g_variant_new_string (suggested->name));
}

static TactusOutcome *
toggle_stem (TactusCall *call)
{
  TactusStemMix *mix = get_mix (call->session);
  int index = find_stem (mix, tactus_call_get_text (call, "stem"));

  if (index < 0)
    {
      g_autofree char *names = list_names (mix, FALSE);

      /* Translators: the placeholder lists the names of audio files, such as "guitar, drums". */
      return tactus_outcome_new_refused (_ ("Enter one of the song’s stems: %s"), names);
    }

  const TactusStem *stem = tactus_stem_mix_get_stem (mix, (guint)index);

  if (call->command->value == MUTE)
    tactus_stem_mix_set_muted (mix, (guint)index, !stem->is_muted);
  else
    tactus_stem_mix_set_soloed (mix, (guint)index, !stem->is_soloed);
  announce_heard (call->session);
  return NULL;
}

/* After the last stem, every stem is heard again. */
static TactusOutcome *
solo_next_stem (TactusCall *call)
{
  TactusStemMix *mix = get_mix (call->session);
  guint n_stems = tactus_stem_mix_get_n_stems (mix), next = 0;

  for (guint i = 0; i < n_stems; i++)
    if (tactus_stem_mix_get_stem (mix, i)->is_soloed)
      next = i + 1;
  if (next < n_stems)
    tactus_stem_mix_solo_only (mix, next);
  else
    tactus_stem_mix_hear_all (mix);
  announce_heard (call->session);
  return NULL;
}

static TactusOutcome *
hear_all_stems (TactusCall *call)
{
  tactus_stem_mix_hear_all (get_mix (call->session));
  announce_heard (call->session);
  return NULL;
}

static const TactusField stem_parameter[] = {
  /* Translators: one of the audio files that a song is mixed from, such as the guitar's. */
  { "stem", N_ ("Stem"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The name of its file without the extension, or its number in the list of stems") },
  { NULL },
};

const TactusCommand tactus_stem_commands[] = {
  { "mute-stem", N_ ("Mute or Unmute a Stem…"), TACTUS_MENU_PLAY, 6, .is_enabled = has_stems,
    .value = MUTE, .run = toggle_stem, .parameters = stem_parameter, .n_asked = 1,
    .prepare = suggest_stem },
  /* Translators: to solo a stem is to hear it alone, as on a mixing desk. */
  { "solo-stem", N_ ("Solo or Unsolo a Stem…"), TACTUS_MENU_PLAY, 6, .is_enabled = has_stems,
    .value = SOLO, .run = toggle_stem, .parameters = stem_parameter, .n_asked = 1,
    .prepare = suggest_stem },
  { "solo-next-stem", N_ ("Solo Next Stem"), TACTUS_MENU_PLAY, 6, "s", .is_enabled = has_stems,
    .run = solo_next_stem },
  { "hear-all-stems", N_ ("Hear All Stems"), TACTUS_MENU_PLAY, 6, "<Shift>s",
    .is_enabled = has_muted_or_soloed, .run = hear_all_stems },
  { NULL },
};
