/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/game-fit.h"

#include "formats/text/span.h"
#include "model/level-estimate.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

gboolean
tactus_tag_has_only_words (const TactusNote *note, const char *const *words)
{
  TactusSpan rest = tactus_span_of_string (tactus_note_get_tag (note));

  while (!tactus_span_is_empty (rest))
    {
      TactusSpan word = tactus_span_cut (&rest, ' ');
      guint i = 0;

      while (words[i] != NULL && !tactus_span_is (word, words[i]))
        i++;
      if (words[i] == NULL)
        return FALSE;
    }
  return TRUE;
}

TactusDifficulty
tactus_guess_difficulty (const char *name)
{
  static const struct
  {
    const char *word;
    TactusDifficulty grade;
  } words[] = {
    { "beginner", TACTUS_DIFFICULTY_BEGINNER }, { "novice", TACTUS_DIFFICULTY_BEGINNER },
    { "easy", TACTUS_DIFFICULTY_EASY },         { "basic", TACTUS_DIFFICULTY_EASY },
    { "medium", TACTUS_DIFFICULTY_MEDIUM },     { "normal", TACTUS_DIFFICULTY_MEDIUM },
    { "hard", TACTUS_DIFFICULTY_HARD },         { "expert", TACTUS_DIFFICULTY_EXPERT },
    { "challenge", TACTUS_DIFFICULTY_EXPERT },  { "insane", TACTUS_DIFFICULTY_EXPERT },
    { "master", TACTUS_DIFFICULTY_EXPERT },
  };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strstr (lower, words[i].word) != NULL)
      return words[i].grade;
  return TACTUS_DIFFICULTY_OTHER;
}

void
tactus_report_added_lanes (const TactusChart *chart, int lanes, GPtrArray *losses)
{
  if (lanes > chart->lanes)
    tactus_losses_add (losses,
                       /* Translators: the name of a difficulty, then a number of lanes. */
                       ngettext ("“%s” gets %d lane, the nearest that the game has",
                                 "“%s” gets %d lanes, the nearest that the game has", lanes),
                       chart->name, lanes);
}

double
tactus_choose_level (const TactusSong *song, const TactusChart *chart, double scale,
                     GPtrArray *losses)
{
  if (chart->level != 0 || tactus_note_list_get_length (chart->notes) == 0)
    return chart->level;

  int level = (int)fmax (
      round (scale * tactus_level_estimate (chart, tactus_song_get_timing (song, chart))), 1);

  tactus_losses_add_remark (losses,
                            /* Translators: %s is the name of a difficulty, and %d its level. */
                            _ ("“%s” has no level, so it gets the estimate of %d"), chart->name,
                            level);
  return level;
}
