/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/quaver/qua.h"

#include "formats/clock/clock-values.h"
#include "formats/games.h"
#include "formats/quaver/qua-samples.h"

#include <glib/gi18n.h>
#include <math.h>

const TactusQuaSetting tactus_qua_settings[] = {
  { "BannerFile", "quaver/banner", TRUE, TACTUS_VALUE_TEXT },
  { "MapId", "quaver/map_id", FALSE, TACTUS_VALUE_INTEGER },
  { "MapSetId", "quaver/map_set_id", TRUE, TACTUS_VALUE_INTEGER },
  { "Source", "quaver/source", TRUE, TACTUS_VALUE_TEXT },
  { "Tags", "quaver/tags", TRUE, TACTUS_VALUE_TEXT },
  { "Description", "quaver/description", FALSE, TACTUS_VALUE_TEXT },
  { "Genre", "quaver/genre", TRUE, TACTUS_VALUE_TEXT },
  { "LegacyLNRendering", "quaver/legacy_ln_rendering", FALSE, TACTUS_VALUE_BOOLEAN },
  { NULL },
};

double
tactus_qua_parse_mode (TactusSpan text)
{
  /* The game's numbers for its modes, from 1. */
  static const int keys_by_number[] = { 4, 7, 1, 2, 3, 5, 6, 8, 9, 10 };
  gboolean is_named = tactus_span_skip_prefix (&text, "Keys");
  double number;

  if (!tactus_span_read_whole (text, &number, NULL))
    return NAN;
  return is_named || number < 1 || number > TACTUS_QUA_MAX_KEYS ? number
                                                                : keys_by_number[(int)number - 1];
}

guint
tactus_qua_parse_hit_sounds (TactusSpan text)
{
  static const char *const names[] = { "Normal", "Whistle", "Finish", "Clap" };
  guint bits = 0;

  while (!tactus_span_is_empty (text))
    {
      TactusSpan word = tactus_span_cut (&text, ',');
      double number;

      if (tactus_span_read_whole (word, &number, NULL) && number <= G_MAXINT)
        bits |= (guint)number;
      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        bits |= tactus_span_is (word, names[i]) ? 1U << i : 0;
    }
  return bits;
}

const char *
tactus_qua_name_additions (guint hit_sounds)
{
  static const char *const names[] = {
    "",     "Whistle",       "Finish",       "Whistle, Finish",
    "Clap", "Whistle, Clap", "Finish, Clap", "Whistle, Finish, Clap"
  };

  return names[(hit_sounds & TACTUS_HIT_SOUND_ADDITIONS) / TACTUS_HIT_SOUND_WHISTLE];
}

/* Looks for one of the game's keys at the very start of a line. */
static gboolean
recognize (GBytes *content)
{
  TactusSpan head = tactus_span_of_head (content), rest = head, line;

  while (tactus_span_next_line (&rest, &line))
    {
      TactusSpan key = tactus_span_cut (&line, ':');

      if ((key.start == head.start || key.start[-1] == '\n') && line.start > key.end
          && (tactus_span_is (key, "HitObjects") || tactus_span_is (key, "TimingPoints")
              || tactus_span_is (key, "AudioFile")))
        return TRUE;
    }
  return FALSE;
}

const TactusFormat tactus_format_qua = {
  .name = "qua",
  .title = N_ ("Quaver map"),
  .extension = ".qua",
  .expected = N_ ("A Quaver map is YAML with the keys “TimingPoints” and “HitObjects”"),
  .description = &tactus_qua_description,
  .event_kinds =
      (const char *const[]){ TACTUS_EVENT_PREVIEW, TACTUS_CLOCK_EVENT_BOOKMARK,
                             TACTUS_CLOCK_EVENT_SOUND, TACTUS_QUA_EVENT_SPEED_FACTOR, NULL },
  .other_properties =
      (const char *const[]){ "osu/source", "osu/tags", "osu/whistle", "osu/finish", "osu/clap",
                             "osu/keysound", TACTUS_NOTE_SCROLL_GROUP, NULL },
  .game_files = &(const TactusGameFiles){ .list_samples = tactus_qua_list_samples },
  .holds_one_chart = TRUE,
  .holds_scroll_groups = TRUE,
  .recognize = recognize,
  .read = tactus_qua_read,
  .write = tactus_qua_write,
};
