/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/drafts/draft.h"

#include "analysis/drafts/candidates.h"
#include "model/commands/notation.h"
#include "model/commands/place.h"
#include "model/level-estimate.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEFAULT_LANES 4

/* Starts with no candidates, and with room for notes throughout the audio. */
static TactusCandidates
begin_draft (const TactusSong *song, const TactusChart *chart, const TactusDraftRequest *request)
{
  TactusCandidates draft = {
    .timing = tactus_song_get_timing (song, chart),
    .lanes = chart->lanes,
    .fingers = chart->fingers == 1 ? 1 : TACTUS_DRAFT_MAX_FINGERS,
    .seed = request->seed,
  };

  draft.from_ticks = tactus_timing_get_ticks (draft.timing, 0);
  if (tactus_timing_get_time_us (draft.timing, draft.from_ticks) < 0)
    draft.from_ticks++;
  draft.to_ticks = TACTUS_MAX_TICKS;
  if (request->audio_duration_s > 0)
    draft.to_ticks = tactus_timing_get_ticks (draft.timing, request->audio_duration_s) - 1;
  draft.last_ticks = draft.to_ticks;
  if (request->audio_duration_s > 0)
    draft.last_ticks = tactus_grid_previous (draft.timing, draft.to_ticks + 1, 4);
  return draft;
}

/* Runs the steps, and returns the notes. They are placed as a user's would be, which removes any
 * overlap that no choice of lanes could avoid, as when a note is as wide as the chart. */
static TactusNoteList *
make_notes (TactusCandidates *draft, const TactusSong *song, const TactusDraftRequest *request)
{
  const TactusChart *source = tactus_song_find_chart (song, request->source_id, NULL);
  g_autoptr (TactusChart) scratch = tactus_chart_new ("", draft->lanes);
  g_autoptr (GArray) notes = tactus_note_array_new ();
  TactusPlacingCount count = { 0 };

  draft->notes = tactus_candidate_array_new ();
  if (source != NULL)
    tactus_candidates_add_from_chart (draft, source->notes, tactus_song_get_timing (song, source),
                                      source->lanes);
  else
    tactus_candidates_add_from_audio (draft, request->onsets);
  tactus_candidates_choose_notes (draft, request->density, TACTUS_DRAFT_TOLERANCE);
  if (source == NULL)
    tactus_candidates_make_pattern (draft, request->onsets);
  tactus_candidates_fit_fingers (draft);
  tactus_candidates_choose_lanes (draft);

  for (guint i = 0; i < draft->notes->len; i++)
    tactus_note_array_add (notes, &tactus_candidates_get (draft, i)->note);
  g_clear_pointer (&draft->notes, g_array_unref);
  return tactus_place_notes (scratch, draft->timing, NULL, notes, FALSE, &count);
}

static gboolean
check_source (const TactusSong *song, const TactusDraftRequest *request, GError **error)
{
  g_return_val_if_fail (request->density > 0, FALSE);
  g_return_val_if_fail (request->source_id == 0
                            || tactus_song_find_chart (song, request->source_id, NULL) != NULL,
                        FALSE);

  if (request->source_id != 0 || request->onsets != NULL)
    return TRUE;
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                       _ ("There is no audio to draft from"));
  return FALSE;
}

static gboolean
check_density (const TactusDraftRequest *request, const TactusCandidates *draft, double reached,
               GError **error)
{
  g_autofree char *wanted = tactus_notation_format_number (request->density, 3);
  g_autofree char *nearest = tactus_notation_format_number (reached, reached < 0.1 ? 3 : 2);
  gboolean is_thinned = request->source_id != 0;

  if (fabs (reached - request->density) <= TACTUS_DRAFT_TOLERANCE * request->density)
    return TRUE;
  if (reached == 0)
    g_set_error_literal (
        error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
        is_thinned ? _ ("The density cannot be reached: the source has too few notes")
                   : _ ("The density cannot be reached: too few sounds begin on the grid"));
  else if (reached > request->density || !draft->is_exhausted)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                 /* Translators: both are numbers of notes a second. */
                 _ ("A density of %s cannot be reached in so short a stretch; the nearest is %s"),
                 wanted, nearest);
  else
    g_set_error (
        error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
        is_thinned
            /* Translators: both are numbers of notes a second. */
            ? _ ("A density of %s cannot be reached: the source has playable notes for only %s")
            /* Translators: both are numbers of notes a second. */
            : _ ("A density of %s cannot be reached: the audio has sounds on the grid for only %s"),
        wanted, nearest);
  return FALSE;
}

static gboolean
check_name (const TactusSong *song, const char *name, GError **error)
{
  if (name[strspn (name, " \t\n")] == '\0')
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                           _ ("A difficulty needs a name"));
      return FALSE;
    }
  for (guint i = 0; i < song->charts->len; i++)
    if (g_str_equal (tactus_song_get_chart (song, i)->name, name))
      {
        g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                     /* Translators: the placeholder is a difficulty's name. */
                     _ ("There is already a difficulty named “%s”"), name);
        return FALSE;
      }
  return TRUE;
}

TactusSong *
tactus_draft_fill_chart (const TactusSong *song, const TactusDraftRequest *request, guint chart_id,
                         GError **error)
{
  g_autoptr (TactusSong) result = tactus_song_copy (song);
  TactusChart *chart = tactus_song_find_chart (result, chart_id, NULL);

  g_return_val_if_fail (chart != NULL, NULL);
  if (!check_source (song, request, error))
    return NULL;

  TactusCandidates draft = begin_draft (result, chart, request);

  tactus_chart_take_notes (chart, make_notes (&draft, song, request));
  chart->level = round (tactus_level_estimate (chart, draft.timing));
  if (!check_density (request, &draft, tactus_chart_get_density (chart, draft.timing), error)
      || !tactus_song_validate (result, error))
    return NULL;
  return g_steal_pointer (&result);
}

TactusSong *
tactus_draft_add_chart (const TactusSong *song, const TactusDraftRequest *request, const char *name,
                        guint model_id, GError **error)
{
  if (!check_name (song, name, error))
    return NULL;

  const TactusChart *model =
      tactus_song_find_chart (song, request->source_id ? request->source_id : model_id, NULL);
  g_autoptr (TactusSong) longer = tactus_song_copy (song);
  TactusChart *chart = tactus_song_take_chart (
      longer, model ? tactus_chart_copy (model) : tactus_chart_new (name, DEFAULT_LANES));

  tactus_song_set_text (&chart->name, name);
  tactus_properties_assign (&chart->properties, NULL);
  tactus_note_list_replace (&chart->events, tactus_note_list_new (NULL));
  return tactus_draft_fill_chart (longer, request, chart->id, error);
}

/* The notes outside the stretch may use every finger. So the draft begins after those that are
 * still held have ended, and ends before the next one begins. */
static void
avoid_kept_notes (TactusCandidates *draft, const TactusNoteList *kept, gint64 from_ticks)
{
  TactusNoteIter held = tactus_note_list_iterate_range (kept, from_ticks, from_ticks);
  guint next = tactus_note_list_count_before (kept, from_ticks);

  for (const TactusNote *note; (note = tactus_note_iter_next (&held));)
    {
      double end_s = tactus_timing_get_time_s (draft->timing, tactus_note_get_end_ticks (note));

      draft->from_ticks =
          MAX (draft->from_ticks,
               tactus_timing_get_ticks (draft->timing, end_s + TACTUS_DRAFT_RELEASE_S) + 1);
    }
  if (next < tactus_note_list_get_length (kept))
    {
      double next_s =
          tactus_timing_get_time_s (draft->timing, tactus_note_list_get (kept, next)->ticks);

      draft->last_ticks = MIN (draft->last_ticks, tactus_candidates_find_release (draft, next_s));
    }
}

TactusSong *
tactus_draft_replace_stretch (const TactusSong *song, const TactusDraftRequest *request,
                              guint chart_id, gint64 from_ticks, gint64 to_ticks, GError **error)
{
  const TactusChart *chart = tactus_song_find_chart (song, chart_id, NULL);

  g_return_val_if_fail (chart != NULL && from_ticks < to_ticks, NULL);
  if (!check_source (song, request, error))
    return NULL;

  g_autoptr (GArray) removed = tactus_note_array_new ();
  TactusNoteIter iter = tactus_note_list_iterate_range (chart->notes, from_ticks, to_ticks);
  TactusCandidates draft = begin_draft (song, chart, request);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter));)
    if (note->ticks >= from_ticks)
      tactus_note_array_add (removed, note);

  g_autoptr (TactusNoteList) kept = tactus_note_list_apply (chart->notes, removed, NULL);

  draft.from_ticks = MAX (draft.from_ticks, from_ticks);
  draft.to_ticks = MIN (draft.to_ticks, to_ticks);
  draft.stretch_s = tactus_timing_get_time_s (draft.timing, to_ticks)
                    - tactus_timing_get_time_s (draft.timing, from_ticks);
  avoid_kept_notes (&draft, kept, from_ticks);

  g_autoptr (TactusNoteList) drafted = make_notes (&draft, song, request);
  g_autoptr (GArray) added = tactus_note_list_dup_array (drafted);
  g_autoptr (TactusSong) result = tactus_song_change_notes (song, chart_id, removed, added);

  if (!check_density (request, &draft, added->len / draft.stretch_s, error)
      || !tactus_song_validate (result, error))
    return NULL;
  return g_steal_pointer (&result);
}

char *
tactus_draft_describe (const TactusChart *chart, const TactusTiming *timing)
{
  guint n_notes = tactus_note_list_get_length (chart->notes);

  /* Translators: a count of notes, their number in a second, and an estimated level. */
  return g_strdup_printf (ngettext ("%u note, %.1f a second, about level %.0f",
                                    "%u notes, %.1f a second, about level %.0f", n_notes),
                          n_notes, tactus_chart_get_density (chart, timing),
                          round (tactus_level_estimate (chart, timing)));
}
