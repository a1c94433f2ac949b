/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/clone-hero/instruments.h"

#include "formats/text/append.h"

#define N_DIFFICULTIES TACTUS_GUITAR_N_DIFFICULTIES

static const TactusGuitarInstrument instruments[TACTUS_GUITAR_N_INSTRUMENTS] = {
  { "guitar", "Single", "diff_guitar", TACTUS_GUITAR_FIVE_FRET, "PART GUITAR", "T1 GEMS" },
  { "coop", "DoubleGuitar", "diff_guitar_coop", TACTUS_GUITAR_FIVE_FRET, "PART GUITAR COOP" },
  { "bass", "DoubleBass", "diff_bass", TACTUS_GUITAR_FIVE_FRET, "PART BASS" },
  { "rhythm", "DoubleRhythm", "diff_rhythm", TACTUS_GUITAR_FIVE_FRET, "PART RHYTHM" },
  { "keys", "Keyboard", "diff_keys", TACTUS_GUITAR_FIVE_FRET, "PART KEYS" },
  { "single_bass", "SingleBass", "diff_bass", TACTUS_GUITAR_FIVE_FRET },
  { "drums", "Drums", "diff_drums", TACTUS_GUITAR_DRUMS, "PART DRUMS", "PART DRUM" },
  { "six_fret_guitar", "GHLGuitar", "diff_guitarghl", TACTUS_GUITAR_SIX_FRET, "PART GUITAR GHL" },
  { "six_fret_bass", "GHLBass", "diff_bassghl", TACTUS_GUITAR_SIX_FRET, "PART BASS GHL" },
  { "six_fret_rhythm", "GHLRhythm", "diff_rhythm_ghl", TACTUS_GUITAR_SIX_FRET, "PART RHYTHM GHL" },
  { "six_fret_coop", "GHLCoop", "diff_guitar_coop_ghl", TACTUS_GUITAR_SIX_FRET,
    "PART GUITAR COOP GHL" },
  { "six_fret_keys", "GHLKeys", "diff_keys_ghl", TACTUS_GUITAR_SIX_FRET, "PART KEYS GHL" },
};

static const char *const difficulties[N_DIFFICULTIES] = { "Easy", "Medium", "Hard", "Expert" };

const TactusGuitarInstrument *
tactus_guitar_get_instrument (int instrument)
{
  return &instruments[instrument];
}

const char *
tactus_guitar_get_difficulty_name (int difficulty)
{
  return difficulties[difficulty];
}

int
tactus_guitar_find_instrument (const char *name)
{
  for (int i = 0; i < TACTUS_GUITAR_N_INSTRUMENTS; i++)
    if (tactus_span_is (tactus_span_of_string (name), instruments[i].name))
      return i;
  return -1;
}

int
tactus_guitar_find_track_instrument (const char *track_name)
{
  TactusSpan name = tactus_span_trim (tactus_span_of_string (track_name));

  for (int i = 0; i < TACTUS_GUITAR_N_INSTRUMENTS; i++)
    if ((instruments[i].track != NULL && tactus_span_is (name, instruments[i].track))
        || (instruments[i].old_track != NULL && tactus_span_is (name, instruments[i].old_track)))
      return i;
  return -1;
}

static int
find_difficulty (const char *name)
{
  for (int i = 0; i < N_DIFFICULTIES; i++)
    if (tactus_span_is (tactus_span_of_string (name), difficulties[i]))
      return i;
  return -1;
}

int
tactus_guitar_find_slot (TactusSpan section_name)
{
  for (int difficulty = 0; difficulty < N_DIFFICULTIES; difficulty++)
    if (tactus_span_skip_prefix (&section_name, difficulties[difficulty]))
      {
        for (int instrument = 0; instrument < TACTUS_GUITAR_N_INSTRUMENTS; instrument++)
          if (tactus_span_is (section_name, instruments[instrument].section))
            return instrument * N_DIFFICULTIES + difficulty;
        break;
      }
  return -1;
}

char *
tactus_guitar_dup_slot_name (int slot)
{
  return g_strconcat (difficulties[slot % N_DIFFICULTIES],
                      instruments[slot / N_DIFFICULTIES].section, NULL);
}

void
tactus_guitar_set_read_slot (TactusChart *chart, int slot)
{
  g_autofree char *name = tactus_guitar_dup_slot_name (slot);

  tactus_properties_set (&chart->properties, TACTUS_GUITAR_FILE "slot", TACTUS_TEXT (name));
}

int
tactus_guitar_get_read_slot (const TactusChart *chart)
{
  return tactus_guitar_find_slot (tactus_span_of_string (
      tactus_properties_get_text (chart->properties, TACTUS_GUITAR_FILE "slot", NULL)));
}

/* Slots are handed out in these rounds, so that a strong claim is never beaten by a guess. */
typedef enum
{
  ROUND_UNCHANGED, /* Charts that ask for the slot that they were read from. */
  ROUND_STATED,    /* Charts whose fields or name state a difficulty. */
  ROUND_GUESSED,   /* Charts whose name contains a word such as "Normal". */
  ROUND_ANY,
} Round;

/* The difficulty that the chart states, or -1. Sets the instrument in either case. */
static int
get_stated_difficulty (const TactusChart *chart, int *instrument)
{
  int slot = tactus_guitar_find_slot (tactus_span_of_string (chart->name));
  int difficulty = find_difficulty (
      tactus_properties_get_text (chart->properties, TACTUS_GUITAR_GAME "/difficulty", NULL));

  *instrument = tactus_guitar_find_instrument (
      tactus_properties_get_text (chart->properties, TACTUS_GUITAR_GAME "/instrument", NULL));
  if (slot < 0)
    slot = tactus_guitar_get_read_slot (chart);
  if (*instrument < 0)
    *instrument = slot >= 0 ? slot / N_DIFFICULTIES : TACTUS_GUITAR_LEAD;
  if (difficulty < 0)
    difficulty = find_difficulty (chart->name);
  return difficulty < 0 && slot >= 0 ? slot % N_DIFFICULTIES : difficulty;
}

/* The slot that the chart asks for in a round, or -1. */
static int
choose_slot (const TactusChart *chart, Round round, const TactusChart *const *charts)
{
  int instrument, difficulty = get_stated_difficulty (chart, &instrument);
  int first = instrument * N_DIFFICULTIES;

  if (round == ROUND_UNCHANGED && first + difficulty != tactus_guitar_get_read_slot (chart))
    return -1;
  if (round == ROUND_GUESSED)
    {
      TactusDifficulty grade = tactus_guess_difficulty (chart->name);

      difficulty = grade != TACTUS_DIFFICULTY_OTHER
                       ? (int)MAX (grade, TACTUS_DIFFICULTY_EASY) - TACTUS_DIFFICULTY_EASY
                       : -1;
    }
  if (round == ROUND_ANY)
    for (difficulty = TACTUS_GUITAR_EXPERT; difficulty >= 0 && charts[first + difficulty] != NULL;)
      difficulty--;
  return difficulty >= 0 ? first + difficulty : -1;
}

guint
tactus_guitar_assign_slots (const TactusSong *song,
                            const TactusChart *charts[TACTUS_GUITAR_N_SLOTS])
{
  guint n_charts = song->charts->len, n_left_out = n_charts;
  g_autofree gboolean *has_slot = g_new0 (gboolean, n_charts + 1);

  for (int slot = 0; slot < TACTUS_GUITAR_N_SLOTS; slot++)
    charts[slot] = NULL;
  for (Round round = ROUND_UNCHANGED; round <= ROUND_ANY; round++)
    for (guint i = 0; i < n_charts; i++)
      {
        /* A song's charts are mostly in order from easy to hard. The last round gives out the
         * hardest free difficulty first, so it walks them backward. */
        guint index = round == ROUND_ANY ? n_charts - 1 - i : i;
        const TactusChart *chart = tactus_song_get_chart (song, index);
        int slot = has_slot[index] ? -1 : choose_slot (chart, round, charts);

        if (slot < 0 || charts[slot] != NULL)
          continue;
        charts[slot] = chart;
        has_slot[index] = TRUE;
        n_left_out--;
      }
  return n_left_out;
}
