/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs every command of the session with no display. A case gives some notes, a few steps, and what
 * the last step must change. Each edit must also be one step that undo takes back whole. */
#include "session/command-cases.h"
#include "session/sketch-session.h"

#include <glib/gstdio.h>
#include <math.h>

#include "analysis/sync/onsets.h"
#include "model/song-profile.h"
#include "session/commands/command-tables.h"

#define ADD(lines, ...) g_ptr_array_add (lines, g_strdup_printf (__VA_ARGS__))

static double
to_beats (gint64 ticks)
{
  return round (tactus_ticks_to_beats (ticks) * 1e5) / 1e5;
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
describe_points (GPtrArray *lines, const TactusTiming *timing, TactusTimingKind kind)
{
  static const char *const names[] = { "tempos ", "meters ", "stops " };
  GString *line = g_string_new (names[kind]);
  guint n_points;
  const TactusTimingPoint *points = tactus_timing_get_points (timing, kind, &n_points);

  for (guint i = 0; i < n_points; i++)
    {
      g_string_append_printf (line, "%s%g:", i > 0 ? " " : "", to_beats (points[i].ticks));
      if (kind == TACTUS_TIMING_TEMPO)
        g_string_append_printf (line, "%g", points[i].bpm);
      else if (kind == TACTUS_TIMING_METER)
        g_string_append_printf (line, "%d/%d", points[i].beats, points[i].unit);
      else
        g_string_append_printf (line, "%g%s", (double)points[i].duration_us / 1000,
                                points[i].delay ? "+" : "");
    }
  g_ptr_array_add (lines, g_string_free (line, FALSE));
}

static void
describe_events (GPtrArray *lines, const TactusNoteList *events, gboolean are_speeds)
{
  GString *line = g_string_new (are_speeds ? "speeds " : "sections ");

  for (guint i = 0; i < tactus_note_list_get_length (events); i++)
    {
      const TactusEvent *event = tactus_note_list_get (events, i);

      g_string_append_printf (line, "%s%g:", i > 0 ? " " : "", to_beats (event->ticks));
      if (are_speeds)
        g_string_append_printf (line, "%g", tactus_speed_get_factor (event));
      else
        g_string_append (line, tactus_section_get_name (event));
    }
  g_ptr_array_add (lines, g_string_free (line, FALSE));
}

static void
describe_charts (GPtrArray *lines, const TactusSong *song, const TactusChart *shown)
{
  GString *line = g_string_new ("charts");

  for (guint i = 0; i < song->charts->len; i++)
    g_string_append_printf (line, tactus_song_get_chart (song, i) == shown ? " [%s]" : " %s",
                            tactus_song_get_chart (song, i)->name);
  g_ptr_array_add (lines, g_string_free (line, FALSE));
  ADD (lines, "level %g", shown->level);
  ADD (lines, "lanes %d", shown->lanes);
  ADD (lines, "author %s", or_empty (shown->author));
  ADD (lines, "rules %s", or_empty (shown->rules));
  ADD (lines, "fingers %d", shown->fingers);
  ADD (lines, "random %d", shown->random_lanes);
  ADD (lines, "own %s%s", shown->timing != NULL ? "timing, " : "",
       shown->speeds != NULL ? "speeds" : "");
}

static void
describe_game (GPtrArray *lines, TactusSession *session)
{
  const TactusEventTracks *tracks = tactus_session_get_event_tracks (session);
  GString *line = g_string_new ("events ");

  ADD (lines, "profile %s",
       or_empty (tactus_song_get_profile_name (tactus_session_get_song (session))));
  ADD (lines, "difficulty %g",
       tactus_properties_get_number (tactus_session_get_chart (session)->properties,
                                     "osu/overall_difficulty", 0));
  TACTUS_FOR_EACH_NOTE (event, tactus_event_lanes_get_chart (tracks->lanes)->notes)
    g_string_append_printf (line, "%s%s:%g-%g", g_str_has_suffix (line->str, " ") ? "" : " ",
                            tactus_note_get_tag (event), to_beats (event->ticks),
                            to_beats (tactus_note_get_end_ticks (event)));
  g_ptr_array_add (lines, g_string_free (line, FALSE));
  ADD (lines, "selected-events %u", tactus_note_list_get_length (tracks->selection));
}

/* Each scroll group with its number of notes, such as "A:2". */
static void
describe_groups (GPtrArray *lines, const TactusChart *chart)
{
  GString *line = g_string_new ("groups ");

  for (guint i = 0; i < chart->scroll_groups->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (chart->scroll_groups, i);
      guint n_notes = 0;

      TACTUS_FOR_EACH_NOTE (note, chart->notes)
        n_notes += g_strcmp0 (tactus_note_get_scroll_group (note), group->name) == 0;
      g_string_append_printf (line, "%s%s:%u", i > 0 ? "," : "", group->name, n_notes);
    }
  g_ptr_array_add (lines, g_string_free (line, FALSE));
}

/* A line for each thing that a command may change, always in the same order. */
static GPtrArray *
describe (TactusSession *session)
{
  const TactusSong *song = tactus_session_get_song (session);
  const TactusChart *chart = tactus_session_get_chart (session);
  const TactusSessionModes *modes = tactus_session_get_modes (session);
  const TactusSpeedGraph *graph = tactus_session_get_speed_graph (session);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *notes = sketch_write (chart->notes),
                  *selected = sketch_write (tactus_session_get_selection (session));
  g_autofree char *jacket = song->jacket != NULL ? g_path_get_basename (song->jacket) : NULL;

  ADD (lines, "notes %s", notes);
  ADD (lines, "selected %s", selected);
  ADD (lines, "range %g-%g", to_beats (tactus_session_get_range (session).start_ticks),
       to_beats (tactus_session_get_range (session).end_ticks));
  ADD (lines, "tag %s",
       *notes != '\0' ? or_empty (tactus_note_get_tag (tactus_note_list_get (chart->notes, 0)))
                      : "");
  ADD (lines, "offset %g", (double)tactus_timing_get_offset_us (song->timing) / 1000);
  for (TactusTimingKind kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    describe_points (lines, song->timing, kind);
  describe_events (lines, graph->speeds, TRUE);
  ADD (lines, "selected-speeds %u", tactus_note_list_get_length (graph->selection));
  ADD (lines, "shown-group %s", or_empty (graph->group));
  describe_groups (lines, chart);
  describe_events (lines, song->sections, FALSE);
  describe_charts (lines, song, chart);
  describe_game (lines, session);
  ADD (lines, "title %s", song->title);
  ADD (lines, "artist %s", song->artist);
  ADD (lines, "lead-in %g", song->lead_in_s);
  ADD (lines, "jacket %s", or_empty (jacket));
  ADD (lines, "playhead %.3g", to_beats (tactus_session_get_playhead_ticks (session)));
  ADD (lines, "tool %d", modes->tool);
  ADD (lines, "snap %d", modes->snap);
  ADD (lines, "keep-times %d", modes->keep_times);
  ADD (lines, "graph %d", modes->speed_graph);
  ADD (lines, "ghost %d", modes->ghost_chart_id);
  ADD (lines, "zoom %g", tactus_session_get_view (session)->pixels_per_s);
  return lines;
}

/* Gives the session the onsets of a single click at 0.51 s, which is beat 1.02. */
static void
listen (TactusSession *session)
{
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, 1, 2 * 44100);

  for (int i = 0; i < 2000; i++)
    pcm->samples[22491 + i] = (gint16)(20000 * exp (-i / 300.0) * sin (i * i * 0.37));

  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);

  g_assert_cmpuint (onsets->n_items, ==, 1);
  onsets->items[0].time_s = 0.51;
  tactus_session_set_onsets (session, onsets);
}

static void
run_command (TactusSession *session, GStrv words, const char *clipboard, GError **error)
{
  const TactusCommand *command =
      tactus_registry_find (tactus_session_get_registry (session), words[0]);

  g_assert_nonnull (command);
  if (command->run == NULL)
    {
      g_assert_true (command->is_enabled == NULL || command->is_enabled (session, command->value));
      command->activate (session, command->value);
      return;
    }

  g_autoptr (TactusCall) call = tactus_call_new (session, words[0]);

  if ((command->flags & TACTUS_COMMAND_PASTES) != 0)
    g_assert_true (tactus_call_parse (call, "notes", clipboard, NULL));
  for (guint i = 1; words[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (words[i], "=", 2);

      g_assert_true (tactus_call_parse (call, pair[0], pair[1], NULL));
    }
  tactus_call_run (call, error);
}

static void
run_step (TactusSession *session, const char *step, const GString *clipboard, GError **error)
{
  g_auto (GStrv) words = g_strsplit (step, " ", -1);

  if (*step == '@')
    tactus_session_seek_ticks (session, BEATS (g_ascii_strtod (step + 1, NULL)));
  else if (g_str_equal (step, "listen"))
    listen (session);
  else if (g_str_equal (step, "tap"))
    for (int beat = 0; beat < 8; beat++)
      tactus_session_add_tap (session, beat * 60 / 140.2);
  else
    run_command (session, words, clipboard->str, error);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GString) clipboard = g_string_new (NULL), changes = g_string_new (NULL);
  g_autoptr (TactusSession) session = sketch_session (self->notes);
  g_auto (GStrv) steps = g_strsplit (self->steps, "; ", -1);
  const char *last = steps[g_strv_length (steps) - 1];
  g_autoptr (GError) error = NULL;

  g_signal_connect_swapped (session, "copied", G_CALLBACK (g_string_assign), clipboard);
  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  for (guint i = 0; steps[i] != last; i++)
    {
      run_step (session, steps[i], clipboard, &error);
      g_assert_no_error (error);
    }

  g_autoptr (TactusSong) song = tactus_song_ref (tactus_session_get_song (session));
  g_autoptr (GPtrArray) before = describe (session);

  run_step (session, last, clipboard, &error);

  g_autoptr (GPtrArray) after = describe (session);

  for (guint i = 0; i < after->len; i++)
    if (!g_str_equal (before->pdata[i], after->pdata[i]))
      g_string_append_printf (changes, "%s%s", changes->len > 0 ? "; " : "",
                              (char *)after->pdata[i]);
  if (*self->expected == '!'
          ? error == NULL || strstr (error->message, self->expected + 1) == NULL || changes->len > 0
          : error != NULL || !g_str_equal (changes->str, self->expected))
    g_test_fail_printf ("“%s” gave “%s” %s", self->steps, changes->str,
                        error != NULL ? error->message : "");

  if (tactus_session_get_song (session) != song && !g_str_equal (last, "undo"))
    tactus_session_undo (session);
  if (!g_str_equal (last, "undo"))
    g_assert_null (tactus_edit_new ("", song, tactus_session_get_song (session)));
}

/* The name of the command that a case tests. */
static char *
dup_command_name (const Case *self)
{
  const char *last = strrchr (self->steps, ';');

  last = last != NULL ? last + 2 : self->steps;
  return g_strndup (last, strcspn (last, " "));
}

static void
test_every_command_has_a_case (void)
{
  g_autoptr (GHashTable) tested = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();

  tactus_registry_add_built_in (registry);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (*cases[i].expected != '!')
      g_hash_table_add (tested, dup_command_name (&cases[i]));
  /* These need audio, so test-stems.c runs them. */
  tactus_registry_remove (registry, tactus_stem_commands);
  for (guint i = 0; i < registry->commands->len; i++)
    {
      const TactusCommand *command = registry->commands->pdata[i];

      /* Those for saved patterns write files, so scripts/test-saved-patterns.c has their cases. */
      if (command->menu != TACTUS_MENU_PATTERNS && !g_hash_table_contains (tested, command->name))
        g_test_fail_printf ("%s has no case", command->name);
    }
}

static void
test_rules_are_the_runtime_s_presets (void)
{
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();

  tactus_registry_add_built_in (registry);

  const TactusFieldChoice *choices =
      tactus_registry_find (registry, "set-rules")->parameters->choices;

  for (guint i = 0; i == 0 || choices[i - 1].name != NULL; i++)
    g_assert_cmpstr (choices[i].name, ==, tactus_rules_get_preset_name (i));
}

/* What a form shows is what a call is given when it is prepared. */
static void
test_suggestions (void)
{
  g_autoptr (TactusSession) session = sketch_session ("0:0w2 1:2w2");
  g_autoptr (TactusCall) lane = tactus_call_new (session, "set-lane"),
                         width = tactus_call_new (session, "set-width");
  g_autoptr (TactusCall) tempo = tactus_call_new (session, "add-tempo");

  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  tactus_call_prepare (lane);
  tactus_call_prepare (width);
  g_assert_null (tactus_call_get (lane, "lane"));
  g_assert_cmpint (tactus_call_get_integer (width, "width"), ==, 2);

  tactus_session_seek_ticks (session, BEATS (4));
  tactus_call_prepare (tempo);
  g_assert_cmpstr (tempo->button, ==, "Add");
  g_assert_null (tempo->removal);
  g_assert_true (tactus_call_run (tempo, NULL));
  tactus_call_prepare (tempo);
  g_assert_cmpstr (tempo->button, ==, "Apply");
  g_assert_true (tactus_call_run (tempo->removal, NULL));
  g_assert_cmpuint (count_steps (session), ==, 2);
}

int
main (int argc, char **argv)
{
  g_autofree char *charts = g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "charts", NULL);

  g_test_init (&argc, &argv, NULL);
  /* The jacket's cases name a file there. */
  g_assert_cmpint (g_chdir (charts), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = dup_command_name (&cases[i]);
      g_autofree char *path = g_strdup_printf ("/commands/%s-%u", name, i);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/commands/every-command-has-a-case", test_every_command_has_a_case);
  g_test_add_func ("/commands/rules-presets", test_rules_are_the_runtime_s_presets);
  g_test_add_func ("/commands/suggestions", test_suggestions);
  return g_test_run ();
}
