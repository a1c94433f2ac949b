/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/drafts/draft.h"
#include "fixture.h"
#include "model/level-estimate.h"

static TactusChart *
get_last (const TactusSong *song)
{
  return tactus_song_get_chart (song, song->charts->len - 1);
}

static void
assert_playable (const TactusSong *song, double duration_s)
{
  g_autoptr (TactusSong) alone = tactus_song_copy (song);

  g_ptr_array_remove_range (alone->charts, 0, alone->charts->len - 1);

  TactusCheckFacts facts = { .fingers = get_last (song)->fingers == 1 ? 1 : 2,
                             .audio_duration_s = duration_s };
  g_autofree char *errors = fixture_list_problems (alone, &facts, TACTUS_SEVERITY_ERROR);

  g_assert_cmpstr (errors, ==, "");
}

/* Also asserts what every draft promises. */
static TactusSong *
draft (const TactusSong *song, TactusDraftRequest request)
{
  g_autoptr (GError) error = NULL;
  TactusSong *result = tactus_draft_add_chart (song, &request, "Draft", 0, &error);

  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (tactus_chart_get_density (get_last (result), song->timing),
                                  request.density, 0.15 * request.density);
  assert_playable (result, request.audio_duration_s);
  return result;
}

static TactusSong *
thin (const TactusSong *song, double density, guint32 seed)
{
  return draft (song, (TactusDraftRequest){ tactus_song_get_chart (song, 0)->id, density, seed });
}

static guint
count_between (const TactusChart *chart, double from_beat, double to_beat)
{
  return tactus_note_list_count_before (chart->notes, TICKS (to_beat))
         - tactus_note_list_count_before (chart->notes, TICKS (from_beat));
}

static gboolean
are_same (const TactusSong *a, const TactusSong *b)
{
  g_autoptr (GArray) differing = tactus_note_array_new ();

  tactus_note_list_diff (get_last (a)->notes, get_last (b)->notes, differing, differing);
  return differing->len == 0;
}

static void
test_any_chart_thins (void)
{
  static const int lane_counts[] = { 1, 2, 4, 7, 12, 32 };

  for (guint32 seed = 0; seed < 36; seed++)
    {
      g_autoptr (TactusSong) song = fixture_random_song (seed, lane_counts[seed % 6], 500, 6);

      get_last (song)->fingers = (int)seed % 5;
      g_autoptr (TactusSong) result =
          draft (song, (TactusDraftRequest){ tactus_song_get_chart (song, 0)->id, 0.5 + seed / 8.0,
                                             seed, .audio_duration_s = 35 });
      TactusNoteIter iter = tactus_note_list_iterate (get_last (result)->notes);

      for (const TactusNote *note; (note = tactus_note_iter_next (&iter));)
        g_assert_cmpuint (count_between (get_last (song), tactus_ticks_to_beats (note->ticks),
                                         tactus_ticks_to_beats (note->ticks + 1)),
                          >, 0);
    }
}

static void
test_seed_decides (void)
{
  g_autoptr (TactusSong) song = fixture_random_song (1, 4, 400, 4);
  g_autoptr (TactusSong) first = thin (song, 3, 7);
  g_autoptr (TactusSong) again = thin (song, 3, 7);
  g_autoptr (TactusSong) other = thin (song, 3, 8);

  g_assert_true (are_same (first, again));
  g_assert_false (are_same (first, other));
}

/* Two bars of sixteenths in one lane, with a hold and a chord off the beat, eight times over. */
static TactusSong *
new_phrases (void)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int beat = 0; beat < 64; beat += 8)
    {
      for (int i = 0; i < 32; i++)
        if (i != 5)
          tactus_note_array_add (notes, &TAP (beat + i / 4.0, 1));
      tactus_note_array_add (notes, &HOLD (beat + 1.25, beat + 2.5, 3));
      for (int lane = 2; lane < 4; lane++)
        tactus_note_array_add (notes, &TAP (beat + 6.5, lane));
    }
  return fixture_song ((TactusNote *)notes->data, notes->len);
}

static void
test_thinning_is_musical (void)
{
  g_autoptr (TactusSong) song = new_phrases ();
  g_autoptr (TactusSong) result = thin (song, 2.75, 1);
  const TactusChart *chart = get_last (result);
  guint per_phrase = count_between (chart, 0, 8);

  for (int beat = 0; beat < 64; beat += 2)
    g_assert_cmpuint (count_between (chart, beat, beat + 0.1), ==, 1);
  g_assert_cmpuint (count_between (chart, 6.5, 6.6), ==, 1);
  g_assert_true (tactus_note_list_find (chart->notes, &HOLD (1.25, 2.5, 3), NULL));
  g_assert_cmpuint (tactus_note_list_get_length (chart->notes), ==, 8 * per_phrase);
  for (guint i = 1; i < 8 * per_phrase; i++)
    {
      const TactusNote *previous = tactus_note_list_get (chart->notes, i - 1);
      TactusNote note = *tactus_note_list_get (chart->notes, i);

      g_assert_true (note.lane != previous->lane || note.ticks - previous->ticks > TICKS (0.5));
      note.ticks %= TICKS (8);
      g_assert_true (
          tactus_note_equal (&note, tactus_note_list_get (chart->notes, i % per_phrase)));
    }
}

static void
test_every_density_of_one_repeated_bar (void)
{
  g_autoptr (TactusSong) song = new_phrases ();

  for (int tenths = 3; tenths <= 80; tenths += 3)
    tactus_song_unref (thin (song, tenths / 10.0, 1));
}

static void
test_one_rhythm_is_thinned_alike (void)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int i = 0; i < 32 * 16; i++)
    tactus_note_array_add (notes, &TAP (i / 4.0, g_rand_int_range (dice, 0, 4)));

  g_autoptr (TactusSong) song = fixture_song ((TactusNote *)notes->data, notes->len);
  g_autoptr (TactusSong) result = thin (song, 3.25, 1);
  guint n_uneven = 0;

  /* Six and a half notes a bar: one place is kept in half the bars, from start to end. */
  for (int place = 0; place < 16; place++)
    {
      guint count = 0;

      for (int bar = 0; bar < 32; bar++)
        count +=
            count_between (get_last (result), 4 * bar + place / 4.0, 4 * bar + place / 4.0 + 0.1);
      n_uneven += count % 32 != 0;
    }
  g_assert_cmpuint (n_uneven, ==, 1);
  g_assert_cmpfloat_with_epsilon (count_between (get_last (result), 0, 64),
                                  count_between (get_last (result), 64, 128), 5);
}

static void
test_lowest_density_keeps_the_ends (void)
{
  g_autoptr (TactusSong) song =
      fixture_song (NOTES (TAP (0.25, 0), HOLD (8, 9, 1), HOLD (12, 13, 2), TAP (20.25, 3)));
  g_autoptr (TactusSong) result = thin (song, 0.2, 1);

  fixture_assert_notes (get_last (result), NOTES (TAP (0.25, 0), TAP (20.25, 3)));
}

static void
test_any_stretch_stays_playable (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (TactusSong) source = fixture_random_song (seed, 2 + seed % 5, 300, 6);
      g_autoptr (TactusSong) song = thin (source, 3, seed);
      TactusDraftRequest request = { tactus_song_get_chart (song, 0)->id, 2 + seed % 3, seed };
      gint64 from_ticks = TICKS (seed / 4.0), to_ticks = from_ticks + TICKS (24.5);
      g_autoptr (TactusSong) result = tactus_draft_replace_stretch (
          song, &request, get_last (song)->id, from_ticks, to_ticks, NULL);

      assert_playable (result, 0);
    }
}

static void
test_slides_are_simplified (void)
{
  static const int lanes[] = { 0, 1, 0, 1, 2, 3, 2, 1, 0 };
  TactusNotePoint points[G_N_ELEMENTS (lanes)];
  g_auto (TactusNote) slide = TAP (0, 0);

  for (guint i = 0; i < G_N_ELEMENTS (lanes); i++)
    points[i] = (TactusNotePoint){ TICKS (i / 3.0), lanes[i], 1 };
  tactus_note_set_points (&slide, points, G_N_ELEMENTS (points));

  g_autoptr (TactusSong) song = fixture_song (NOTES (slide, TAP (4, 0)));
  g_autoptr (TactusSong) result = thin (song, 1, 1);
  const TactusNote *simple = tactus_note_list_get (get_last (result)->notes, 0);

  g_assert_cmpuint (tactus_note_get_n_points (simple), ==, 3);
  g_assert_cmpint (tactus_note_get_point (simple, 1).lane, ==, 3);
  g_assert_cmpint (simple->length_ticks, ==, slide.length_ticks);
}

static void
test_stretch_leaves_the_rest (void)
{
  g_autoptr (TactusSong) phrases = new_phrases ();
  g_autoptr (TactusSong) song = thin (phrases, 1, 1);
  TactusDraftRequest request = { tactus_song_get_chart (song, 0)->id, 5, 1 };
  g_autoptr (GArray) differing = tactus_note_array_new ();

  /* A source with more lanes and a timing of its own is fitted to the chart. */
  tactus_song_get_chart (song, 0)->lanes = 8;
  tactus_chart_take_timing (tactus_song_get_chart (song, 0),
                            tactus_timing_new_steady (120, 500000));

  g_autoptr (TactusSong) result = tactus_draft_replace_stretch (song, &request, get_last (song)->id,
                                                                TICKS (18), TICKS (34), NULL);

  g_assert_cmpfloat_with_epsilon (count_between (get_last (result), 18, 34.1), 40, 6);
  assert_playable (result, 0);
  tactus_note_list_diff (get_last (song)->notes, get_last (result)->notes, differing, differing);
  for (guint i = 0; i < differing->len; i++)
    g_assert_cmpint (ABS (g_array_index (differing, TactusNote, i).ticks - TICKS (26)), <=,
                     TICKS (8));
}

static void
expect_refusal (const TactusSong *song, TactusDraftRequest request, const char *name,
                const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tactus_draft_add_chart (song, &request, name, 0, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_refusals (void)
{
  g_autoptr (TactusSong) song = new_phrases ();
  g_autoptr (TactusPcm) pcm = fixture_silence (2);
  g_autoptr (TactusOnsets) silence = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
  guint id = get_last (song)->id, empty_id = fixture_add_chart (song, "Empty", NULL, 0)->id;

  expect_refusal (song, (TactusDraftRequest){ id, 20 }, "A", "notes for only 8.");
  expect_refusal (song, (TactusDraftRequest){ id, 0.001 }, "A", "in so short a stretch");
  expect_refusal (song, (TactusDraftRequest){ empty_id, 2 }, "A", "too few notes");
  expect_refusal (song, (TactusDraftRequest){ id, 2 }, "Hard", "already");
  expect_refusal (song, (TactusDraftRequest){ id, 2 }, "", "name");
  expect_refusal (song, (TactusDraftRequest){ 0, 2 }, "A", "no audio");
  expect_refusal (song, (TactusDraftRequest){ 0, 2, .onsets = silence }, "A", "too few sounds");
}

/* Beats 0 to 16 are quiet eighths, 16 to 32 loud ones; then come a long tone at 34, and triplets
 * from 40 to 52. All of it sounds 20 ms after the grid. */
static TactusOnsets *
play_piece (void)
{
  g_autoptr (TactusPcm) pcm = fixture_silence (27);

  for (int i = 1; i < 64; i++)
    fixture_add_sound (pcm, 0.02 + i / 4.0, (i < 32 ? 0.25 : 0.7) * (i % 2 ? 0.8 : 1), 0);
  fixture_add_sound (pcm, 0.02 + 17, 0.6, 1.5);
  for (int i = 0; i < 36; i++)
    fixture_add_sound (pcm, 0.02 + 20 + i / 6.0, 0.7, 0);
  return tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
}

static void
test_audio_is_followed (void)
{
  g_autoptr (TactusOnsets) onsets = play_piece ();
  g_autoptr (TactusSong) song = fixture_song (NULL, 0);
  g_autoptr (TactusSong) result = draft (song, (TactusDraftRequest){ 0, 3, 1, onsets, 27 });
  g_autoptr (TactusSong) again = draft (song, (TactusDraftRequest){ 0, 3, 1, onsets, 27 });
  const TactusChart *chart = get_last (result);
  guint n_notes = tactus_note_list_get_length (chart->notes), n_crossings = 0, used = 0;

  g_assert_true (are_same (result, again));
  g_assert_cmpuint (count_between (chart, 0, 16), >=, 4);
  g_assert_cmpuint (count_between (chart, 16, 32), >, count_between (chart, 0, 16) + 4);
  g_assert_cmpuint (count_between (chart, 40, 52), >, 24);
  for (guint i = 0; i < n_notes; i++)
    {
      const TactusNote *note = tactus_note_list_get (chart->notes, i);

      g_assert_cmpint (note->ticks % TICKS (note->ticks < TICKS (40) ? 0.5 : 1.0 / 3), ==, 0);
      g_assert_true (note->ticks < TICKS (32) || note->ticks == TICKS (34)
                     || note->ticks >= TICKS (40));
      g_assert_cmpfloat_with_epsilon (tactus_ticks_to_beats (note->length_ticks),
                                      note->ticks == TICKS (34) ? 3 : 0, 0.3);
      n_crossings +=
          i > 0 && note->lane / 2 != tactus_note_list_get (chart->notes, i - 1)->lane / 2;
      used |= 1U << note->lane;
    }
  g_assert_cmpuint (tactus_note_list_get_summary (chart->notes)->n_of_type[TACTUS_NOTE_HOLD], >, 0);
  g_assert_cmpuint (n_crossings, >, n_notes * 2 / 3);
  g_assert_cmpuint (used, ==, 0xf);
}

static double
estimate_stream (double gap_beats, int lanes_used, double length_beats)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int i = 0; i < 200; i++)
    tactus_note_array_add (notes,
                           length_beats > 0
                               ? &HOLD (i * gap_beats, i * gap_beats + length_beats, i % lanes_used)
                               : &TAP (i * gap_beats, i % lanes_used));

  g_autoptr (TactusSong) song = fixture_song ((TactusNote *)notes->data, notes->len);

  return tactus_level_estimate (get_last (song), song->timing);
}

static void
test_level_follows_density_and_patterns (void)
{
  g_autoptr (TactusSong) empty = fixture_song (NULL, 0);

  g_assert_cmpfloat (tactus_level_estimate (get_last (empty), empty->timing), ==, 0);
  g_assert_cmpfloat (estimate_stream (0.25, 2, 0), >, 1.5 * estimate_stream (0.5, 2, 0));
  g_assert_cmpfloat (estimate_stream (0.25, 1, 0), >, estimate_stream (0.25, 2, 0));
  g_assert_cmpfloat (estimate_stream (0.5, 4, 0.75), >, 1.2 * estimate_stream (0.5, 4, 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drafts/any-chart", test_any_chart_thins);
  g_test_add_func ("/drafts/seed", test_seed_decides);
  g_test_add_func ("/drafts/musical", test_thinning_is_musical);
  g_test_add_func ("/drafts/every-density", test_every_density_of_one_repeated_bar);
  g_test_add_func ("/drafts/one-rhythm", test_one_rhythm_is_thinned_alike);
  g_test_add_func ("/drafts/lowest-density", test_lowest_density_keeps_the_ends);
  g_test_add_func ("/drafts/any-stretch", test_any_stretch_stays_playable);
  g_test_add_func ("/drafts/slides", test_slides_are_simplified);
  g_test_add_func ("/drafts/stretch", test_stretch_leaves_the_rest);
  g_test_add_func ("/drafts/refusals", test_refusals);
  g_test_add_func ("/drafts/audio", test_audio_is_followed);
  g_test_add_func ("/drafts/level", test_level_follows_density_and_patterns);
  return g_test_run ();
}
