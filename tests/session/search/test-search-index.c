/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/search/search-index.h"
#include "session/search/text-search.h"
#include "session/sketch-session.h"

static const char *const no_recent_ids[] = { NULL };

static TactusMatch
match (const char *query, const char *text)
{
  g_auto (GStrv) words = tactus_search_split_query (query);
  g_autofree char *folded = tactus_search_fold (text);
  TactusMatch worst = TACTUS_MATCH_WORD;

  for (guint i = 0; words[i] != NULL; i++)
    worst = MIN (worst, tactus_search_match_word (words[i], folded));
  return worst;
}

static void
test_matching (void)
{
  static const struct
  {
    const char *query, *text;
    TactusMatch expected;
  } cases[] = {
    { "MIRROR", "Mirror", TACTUS_MATCH_WORD },
    { "mir pas", "Paste Mirrored", TACTUS_MATCH_START },
    { "hispeed", "Hi-Speed", TACTUS_MATCH_WORD },
    { "ln", "Einzelne Noten", TACTUS_MATCH_NONE },
    { "mirror x", "Mirror", TACTUS_MATCH_NONE },
    { "wechsel", "Tempowechsel…", TACTUS_MATCH_INSIDE },
    { "loschen", "Löschen", TACTUS_MATCH_WORD },
    { "SCHLIESSEN", "Schließen", TACTUS_MATCH_WORD },
    { "écran", "E\u0301cran", TACTUS_MATCH_WORD },
    { "glosnosc", "Głośność", TACTUS_MATCH_WORD },
    { "ЗЕРК", "Зеркало", TACTUS_MATCH_START },
    { "★", "★ 2", TACTUS_MATCH_WORD },
    /* Japanese: full width, half width, hiragana before conversion, and no spaces. */
    { "ｂｐｍ", "BPMを変更", TACTUS_MATCH_WORD },
    { "ﾃﾝﾎﾟ", "テンポ", TACTUS_MATCH_WORD },
    { "てんぽ", "テンポを変更", TACTUS_MATCH_START },
    { "反転", "左右反転", TACTUS_MATCH_START },
    { "BPM変更", "BPMを変更", TACTUS_MATCH_START },
    { "テンポ変更", "テンポを変更", TACTUS_MATCH_INSIDE },
    { "変更　テンポ", "テンポを変更", TACTUS_MATCH_START },
    { "ガイド", "カイト", TACTUS_MATCH_NONE },
    /* Chinese. */
    { "难度", "添加难度", TACTUS_MATCH_START },
    { "添加难度", "添加新难度", TACTUS_MATCH_INSIDE },
    { "速度", "添加难度", TACTUS_MATCH_NONE },
    /* Korean: each step of typing a word, and a phrase without its space. */
    { "ㅁ", "미러", TACTUS_MATCH_START },
    { "밀", "미러", TACTUS_MATCH_START },
    { "미러", "미러", TACTUS_MATCH_WORD },
    { "호", "확대", TACTUS_MATCH_START },
    { "닩", "달기", TACTUS_MATCH_NONE },
    { "닭", "달기", TACTUS_MATCH_START },
    { "템포변경", "템포 변경", TACTUS_MATCH_WORD },
    { "키", "단축키", TACTUS_MATCH_INSIDE },
    { "머", "미러", TACTUS_MATCH_NONE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (match (cases[i].query, cases[i].text) != cases[i].expected)
      g_test_fail_printf ("“%s” in “%s” gave %d", cases[i].query, cases[i].text,
                          match (cases[i].query, cases[i].text));
}

/* Whatever a name is made of, each start of it finds it. */
static void
test_every_prefix_matches (void)
{
  static const gunichar ranges[][2] = {
    { 0x20, 0x7e },     { 0xa0, 0x52f },    { 0x3041, 0x30ff },
    { 0x4e00, 0x4eff }, { 0xac00, 0xd7a3 }, { 0xff01, 0xff9f }
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (16);

  for (guint round = 0; round < 500; round++)
    {
      gunichar letters[8];

      for (guint i = 0; i < G_N_ELEMENTS (letters); i++)
        {
          const gunichar *range = ranges[g_rand_int_range (random, 0, G_N_ELEMENTS (ranges))];

          letters[i] = (gunichar)g_rand_int_range (random, (int)range[0], (int)range[1] + 1);
        }

      g_autofree char *name = g_ucs4_to_utf8 (letters, G_N_ELEMENTS (letters), NULL, NULL, NULL);
      g_autofree char *query = g_utf8_substring (name, 0, 1 + round % G_N_ELEMENTS (letters));

      if (match (query, name) < TACTUS_MATCH_START)
        g_test_fail_printf ("“%s” does not find “%s”", query, name);
    }
}

static TactusSearchIndex *
index_session (TactusSession *session)
{
  const GPtrArray *commands = tactus_session_get_registry (session)->commands;
  TactusSearchIndex *index = tactus_search_index_new (session);

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      tactus_search_index_add_command (index, command, command->keys,
                                       command->is_enabled == NULL
                                           || command->is_enabled (session, command->value));
    }
  return index;
}

static const TactusSearchItem *
find_first (const TactusSearchIndex *index, const char *query, const char *const *recent_ids)
{
  g_autoptr (GPtrArray) items = tactus_search_index_find (index, query, recent_ids);

  g_assert_cmpuint (items->len, >, 0);
  return items->pdata[0];
}

static void
test_words_of_other_editors (void)
{
  static const char *const cases[][2] = {
    { "flip", "mirror" },
    { "flip paste", "paste-mirrored" },
    { "flip vert", "reverse" },
    { "resnap", "quantize" },
    { "SV", "add-speed" },
    { "hi speed", "add-speed" },
    { "green line", "add-speed" },
    { "LN", "make-hold" },
    { "select ln", "select-holds" },
    { "time sig", "add-meter" },
    { "bookmark", "name-section" },
    { "mapper", "set-author" },
    { "normalize", "cancel-tempo-speed" },
    { "linear sv", "ramp-speed" },
    { "select region", "select-range" },
    { "bpm", "add-tempo" },
    { "mirror", "mirror" },
    { "mirr", "mirror" },
    { "zoom-default", "zoom-default" },
    /* One mistake is forgiven. */
    { "quantise", "quantize" },
    { "mirorr", "mirror" },
    { "shufle", "shuffle" },
    { "reversse", "reverse" },
  };
  g_autoptr (TactusSession) session = sketch_session ("0:0");
  g_autoptr (TactusSearchIndex) index = index_session (session);
  g_autoptr (GPtrArray) nothing = tactus_search_index_find (index, "xylophone", no_recent_ids);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (find_first (index, cases[i][0], no_recent_ids)->id, ==, cases[i][1]);
  g_assert_cmpuint (nothing->len, ==, 0);
  /* Nothing is selected, and still no other command takes its place. */
  g_assert_false (find_first (index, "flip", no_recent_ids)->is_enabled);
}

static void
test_recent_items_come_first (void)
{
  const char *const recent_ids[] = { "gone", "paste-mirrored", "set-bpm", NULL };
  g_autoptr (TactusSession) session = sketch_session ("");
  g_autoptr (TactusSearchIndex) index = index_session (session);
  g_autoptr (GPtrArray) all = tactus_search_index_find (index, " ", recent_ids);
  g_auto (GStrv) ids = tactus_search_add_recent (recent_ids, all->pdata[1]);

  g_assert_cmpuint (all->len, >, tactus_session_get_registry (session)->commands->len);
  g_assert_cmpstr (((TactusSearchItem *)all->pdata[0])->id, ==, "paste-mirrored");
  g_assert_cmpstrv (ids, ((const char *[]){ "set-bpm", "gone", "paste-mirrored", NULL }));
  g_assert_cmpstr (find_first (index, "bpm", recent_ids)->id, ==, "set-bpm");
  g_assert_cmpstr (find_first (index, "mir", recent_ids)->id, ==, "paste-mirrored");
  /* A name that is typed in full beats a recent item. */
  g_assert_cmpstr (find_first (index, "mirror", recent_ids)->id, ==, "mirror");

  for (guint i = 0; i < all->len; i++)
    {
      g_auto (GStrv) old = ids;

      ids = tactus_search_add_recent ((const char *const *)old, all->pdata[i]);
    }
  g_assert_cmpuint (g_strv_length (ids), ==, 12);
}

static void
run (TactusSession *session, const char *command, const char *parameter, const char *text)
{
  g_autoptr (TactusCall) call = tactus_call_new (session, command);

  g_assert_true (tactus_call_parse (call, parameter, text, NULL));
  g_assert_true (tactus_call_run (call, NULL));
}

static void
test_things_in_the_song (void)
{
  g_autoptr (TactusSession) session = sketch_session ("200:0");
  g_autofree char *huge = g_strnfill (100000, 'z');

  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));

  song->audio = g_strdup ("/missing/song.ogg");
  song->stems = g_strsplit ("/missing/guitar.ogg /missing/drums.ogg", " ", -1);
  tactus_session_commit (session, "Stems", song, NULL);
  tactus_session_seek (session, 64);
  run (session, "name-section", "name", "大サビ");
  run (session, "rename-difficulty", "name", "Évènement");
  run (session, "set-profile", "profile", "project-sekai");

  g_autoptr (TactusSearchIndex) index = index_session (session);
  const TactusSearchItem *section = find_first (index, "さび", no_recent_ids);
  const TactusSearchItem *kind = find_first (index, "select crit", no_recent_ids);

  g_assert_cmpint (section->type, ==, TACTUS_SEARCH_SECTION);
  g_assert_cmpfloat (section->time_s, ==, 64);
  g_assert_cmpstr (section->context, ==, "Section at 1:04");
  g_assert_cmpuint (find_first (index, "evenement", no_recent_ids)->chart_id, ==,
                    tactus_session_get_chart (session)->id);
  g_assert_cmpstr (kind->title, ==, "Select by Kind: Critical");
  g_assert_cmpstr (kind->argument, ==, "critical");
  g_assert_cmpstr (find_first (index, "first kind", no_recent_ids)->title, ==,
                   "First Kind: Critical");
  g_assert_cmpstr (find_first (index, "game quaver", no_recent_ids)->id, ==, "set-profile:quaver");
  g_assert_cmpstr (find_first (index, "solo dr", no_recent_ids)->id, ==, "solo-stem:drums");
  g_assert_cmpstr (find_first (index, "taps", no_recent_ids)->title, ==, "Select Taps");

  g_autoptr (GPtrArray) nothing = tactus_search_index_find (index, huge, no_recent_ids);

  g_assert_cmpuint (nothing->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/search/matching", test_matching);
  g_test_add_func ("/search/every-prefix", test_every_prefix_matches);
  g_test_add_func ("/search/words-of-other-editors", test_words_of_other_editors);
  g_test_add_func ("/search/recent", test_recent_items_come_first);
  g_test_add_func ("/search/things-in-the-song", test_things_in_the_song);
  return g_test_run ();
}
