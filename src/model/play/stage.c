/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/play/stage.h"

#include "model/note-parts.h"
#include "model/play/rules.h"
#include "model/play/scroll.h"

/* Where more notes than this have changed, and more than half the chart, making a new stage is
 * quicker than updating the old one. */
#define MOST_NOTES_ALWAYS_FOLLOWED 10000

/* The model's notes are values without ids, so the stage numbers them: the notes it started with by
 * their index in that list, which needs no table, and later ones by counting on from there. */
struct TactusStage
{
  TactusGame *game;
  TactusChart *chart;
  TactusProfile *profile; /* The rules may point into it. */
  TactusTiming *timing;
  TactusNoteList *speeds;
  TactusNoteList *first_notes;
  guint8 *first_removed;
  GHashTable *later_by_id;   /* Of LaterNote, which it owns. */
  GHashTable *later_by_note; /* Of equal notes, it holds the newest, which links to the others. */
  guint64 next_id;
};

typedef struct LaterNote
{
  TactusNote note; /* First, so that the struct is its own key. */
  guint64 id;
  struct LaterNote *older_twin;
} LaterNote;

static void
free_later_note (gpointer data)
{
  tactus_note_clear (&((LaterNote *)data)->note);
  g_free (data);
}

/* A part of a note that is not judged. */
typedef struct
{
  guint64 id;
  size_t part;
} Skip;

/* A note that is in a scroll group. The game's number for a group is its index plus 1. */
typedef struct
{
  uint64_t id;
  guint group_index;
} GroupMember;

/* Notes in the runtime's terms, gathered so that they can be added in one call. */
typedef struct
{
  GArray *notes;
  GArray *points;
  GArray *skips;   /* Of Skip. */
  GArray *members; /* Of GroupMember. */
} Batch;

static Batch
batch_new (guint n_notes)
{
  return (Batch){ g_array_sized_new (FALSE, FALSE, sizeof (TactusGameNote), n_notes),
                  g_array_new (FALSE, FALSE, sizeof (TactusGamePoint)),
                  g_array_new (FALSE, FALSE, sizeof (Skip)),
                  g_array_new (FALSE, FALSE, sizeof (GroupMember)) };
}

static void
batch_add (Batch *batch, const TactusStage *stage, const TactusNote *note, guint64 id)
{
  const TactusTiming *timing = stage->timing;
  GroupMember member = { id };
  static const TactusGameNoteType types[TACTUS_N_NOTE_TYPES] = {
    [TACTUS_NOTE_TAP] = TACTUS_GAME_NOTE_TAP,   [TACTUS_NOTE_FLICK] = TACTUS_GAME_NOTE_FLICK,
    [TACTUS_NOTE_HOLD] = TACTUS_GAME_NOTE_HOLD, [TACTUS_NOTE_SLIDE] = TACTUS_GAME_NOTE_SLIDE,
    [TACTUS_NOTE_MINE] = TACTUS_GAME_NOTE_MINE,
  };
  TactusGameNote played = {
    .size = sizeof played,
    .type = types[note->type],
    .id = id,
    .time_us = tactus_timing_get_time_us (timing, note->ticks),
    .lane = note->lane,
    .width = note->width,
    .direction = note->direction,
    .ease = note->ease,
  };

  for (guint i = 0; note->detail != NULL && i < tactus_note_get_n_points (note); i++)
    if (!tactus_note_is_judged (note, i))
      {
        g_array_append_val (batch->skips, ((Skip){ id, i }));
        /* The runtime skips no part of a hold. */
        played.type = tactus_note_is_long (note) ? TACTUS_GAME_NOTE_SLIDE : played.type;
      }
  if (played.type == TACTUS_GAME_NOTE_HOLD)
    played.end_us = tactus_timing_get_time_us (timing, tactus_note_get_end_ticks (note));
  if (played.type == TACTUS_GAME_NOTE_SLIDE)
    played.n_path = tactus_note_get_n_points (note) - 1;
  for (guint i = 1; i <= played.n_path; i++)
    {
      TactusNotePoint point = tactus_note_get_point (note, i);
      TactusGamePoint place = { sizeof place, point.ease,
                                tactus_timing_get_time_us (timing, point.ticks), point.lane,
                                point.width };
      g_array_append_val (batch->points, place);
    }
  g_array_append_val (batch->notes, played);
  if (stage->chart->scroll_groups->len > 0
      && tactus_scroll_groups_find (stage->chart->scroll_groups,
                                    tactus_note_get_scroll_group (note), &member.group_index))
    g_array_append_val (batch->members, member);
}

/* The song has been validated, so a refusal by the runtime is a bug. */
static void
expect_ok (TactusStatus status)
{
  if (status != TACTUS_STATUS_OK)
    g_critical ("The runtime refused a chart: %s", tactus_status_name (status));
}

static void
batch_finish (Batch *batch, TactusGame *game)
{
  TactusGameNote *notes = (TactusGameNote *)batch->notes->data;

  for (guint i = 0, point = 0; i < batch->notes->len; point += notes[i++].n_path)
    if (notes[i].n_path > 0)
      notes[i].path = &g_array_index (batch->points, TactusGamePoint, point);
  expect_ok (tactus_game_add_notes (game, notes, batch->notes->len));
  for (guint i = 0; i < batch->skips->len; i++)
    {
      const Skip *skip = &g_array_index (batch->skips, Skip, i);

      expect_ok (tactus_game_skip_parts (game, skip->id, &skip->part, 1));
    }
  for (guint i = 0; i < batch->members->len; i++)
    {
      const GroupMember *member = &g_array_index (batch->members, GroupMember, i);

      expect_ok (tactus_game_set_note_group (game, &member->id, 1, member->group_index + 1));
    }
  g_array_unref (batch->members);
  g_array_unref (batch->skips);
  g_array_unref (batch->notes);
  g_array_unref (batch->points);
}

static void
set_speeds (TactusStage *stage, guint32 group, const TactusNoteList *speeds)
{
  g_autoptr (GArray) scroll =
      tactus_play_dup_scroll (stage->timing, speeds, G_MININT64, G_MAXINT64);

  expect_ok (tactus_game_set_group_scroll (stage->game, group, (TactusScrollChange *)scroll->data,
                                           scroll->len));
}

/* `in_game` holds the speeds that the game has for that group. */
static void
update_speeds (TactusStage *stage, guint32 group, TactusNoteList **in_game,
               const TactusNoteList *speeds)
{
  gint64 from_us, to_us;

  if (*in_game == speeds)
    return;
  if (tactus_play_find_changed_scroll (stage->timing, *in_game, speeds, &from_us, &to_us))
    {
      g_autoptr (GArray) scroll = tactus_play_dup_scroll (stage->timing, speeds, from_us, to_us);

      expect_ok (tactus_game_replace_group_scroll (
          stage->game, group, from_us, to_us, (TactusScrollChange *)scroll->data, scroll->len));
    }
  tactus_note_list_replace (in_game, tactus_note_list_ref (speeds));
}

TactusStage *
tactus_stage_new (const TactusSong *song, const TactusChart *chart,
                  const TactusStageOptions *options, GError **error)
{
  TactusPlayRules rules;

  if (!tactus_play_rules_init (&rules, song->profile, chart, options->rules, error))
    return NULL;

  TactusStage *stage = g_new0 (TactusStage, 1);
  guint n_notes = tactus_note_list_get_length (chart->notes);
  stage->chart = tactus_chart_copy (chart);
  stage->profile = tactus_profile_ref (song->profile);
  stage->timing = tactus_timing_ref (tactus_song_get_timing (song, chart));
  stage->first_notes = tactus_note_list_ref (chart->notes);
  stage->first_removed = g_new0 (guint8, n_notes);
  stage->later_by_id = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_later_note);
  stage->later_by_note = g_hash_table_new (tactus_note_hash, tactus_note_equal);
  stage->next_id = n_notes;

  TactusGameOptions game_options = {
    .size = sizeof game_options,
    .lanes = chart->lanes,
    .rules = &rules.rules,
    .mirror = options->mirror,
    .random_lanes = chart->random_lanes && !options->as_written,
    .seed = options->seed,
    .on_judgement = options->on_judgement,
    .on_input = options->on_input,
    .user_data = options->user_data,
  };

  expect_ok (tactus_game_new (&game_options, &stage->game));
  stage->speeds = tactus_note_list_ref (tactus_song_get_speeds (song, chart));
  set_speeds (stage, 0, stage->speeds);
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    set_speeds (stage, i + 1, tactus_scroll_groups_get (chart->scroll_groups, i)->speeds);

  Batch batch = batch_new (n_notes);
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);
  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    batch_add (&batch, stage, note, iter.index);
  batch_finish (&batch, stage->game);
  return stage;
}

void
tactus_stage_free (TactusStage *stage)
{
  tactus_game_free (stage->game);
  tactus_chart_free (stage->chart);
  tactus_profile_unref (stage->profile);
  tactus_timing_unref (stage->timing);
  tactus_note_list_unref (stage->speeds);
  tactus_note_list_unref (stage->first_notes);
  g_free (stage->first_removed);
  g_hash_table_unref (stage->later_by_note);
  g_hash_table_unref (stage->later_by_id);
  g_free (stage);
}

TactusGame *
tactus_stage_get_game (const TactusStage *stage)
{
  return stage->game;
}

const TactusNote *
tactus_stage_get_note (const TactusStage *stage, guint64 id)
{
  if (id < tactus_note_list_get_length (stage->first_notes))
    return tactus_note_list_get (stage->first_notes, (guint)id);
  return g_hash_table_lookup (stage->later_by_id, &id);
}

static guint64
give_id (TactusStage *stage, const TactusNote *note)
{
  LaterNote *later = g_new (LaterNote, 1);

  *later = (LaterNote){ tactus_note_copy (note), stage->next_id++,
                        g_hash_table_lookup (stage->later_by_note, note) };
  g_hash_table_insert (stage->later_by_id, &later->id, later);
  g_hash_table_add (stage->later_by_note, later);
  return later->id;
}

/* Finds the id of a note that is being removed, and forgets the note. Notes are removed in order,
 * so `index` keeps how far the search of `first_notes` has come. */
static guint64
take_id_back (TactusStage *stage, const TactusNote *note, guint *index)
{
  LaterNote *later = g_hash_table_lookup (stage->later_by_note, note);

  if (later != NULL)
    {
      guint64 id = later->id;
      if (later->older_twin != NULL)
        g_hash_table_add (stage->later_by_note, later->older_twin);
      else
        g_hash_table_remove (stage->later_by_note, note);
      g_hash_table_remove (stage->later_by_id, &id);
      return id;
    }

  guint first_there = tactus_note_list_count_before (stage->first_notes, note->ticks);
  *index = MAX (*index, first_there);
  while (stage->first_removed[*index]
         || !tactus_note_equal (tactus_note_list_get (stage->first_notes, *index), note))
    (*index)++;
  stage->first_removed[*index] = TRUE;
  return *index;
}

gboolean
tactus_stage_update (TactusStage *stage, const TactusSong *song, const TactusChart *chart)
{
  const TactusChart *old = stage->chart;

  if (song->profile != stage->profile || chart->id != old->id || chart->lanes != old->lanes
      || chart->random_lanes != old->random_lanes || chart->custom_rules != old->custom_rules
      || g_strcmp0 (chart->rules, old->rules) != 0
      || !tactus_scroll_groups_fields_equal (chart->scroll_groups, old->scroll_groups)
      || !tactus_timing_equal (tactus_song_get_timing (song, chart), stage->timing))
    return FALSE;

  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  tactus_note_list_diff (old->notes, chart->notes, removed, added);
  if (removed->len + added->len
      > MAX (MOST_NOTES_ALWAYS_FOLLOWED, tactus_note_list_get_length (chart->notes) / 2))
    return FALSE;
  update_speeds (stage, 0, &stage->speeds, tactus_song_get_speeds (song, chart));
  for (guint i = 0; i < chart->scroll_groups->len; i++)
    update_speeds (stage, i + 1, &tactus_scroll_groups_get (old->scroll_groups, i)->speeds,
                   tactus_scroll_groups_get (chart->scroll_groups, i)->speeds);
  tactus_chart_take_notes (stage->chart, tactus_note_list_ref (chart->notes));

  g_autofree uint64_t *ids = g_new (uint64_t, removed->len);
  for (guint i = 0, index = 0; i < removed->len; i++)
    ids[i] = take_id_back (stage, &g_array_index (removed, TactusNote, i), &index);
  expect_ok (tactus_game_remove_notes (stage->game, ids, removed->len));

  Batch batch = batch_new (added->len);
  for (guint i = 0; i < added->len; i++)
    {
      const TactusNote *note = &g_array_index (added, TactusNote, i);
      batch_add (&batch, stage, note, give_id (stage, note));
    }
  batch_finish (&batch, stage->game);
  return TRUE;
}
