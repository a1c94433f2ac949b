/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/session-private.h"

#include "model/grid.h"

G_DEFINE_FINAL_TYPE (TactusSession, tactus_session, G_TYPE_OBJECT)

#define MODE(member) G_STRUCT_OFFSET (TactusSessionModes, member)

/* Every mode is an int. One with a maximum of 1 is a boolean property. */
static const struct
{
  const char *name;
  glong offset;
  int max;
} mode_properties[] = {
  { "snap", MODE (snap), TACTUS_MAX_DIVISION },
  { "tool", MODE (tool), TACTUS_TOOL_FLICK },
  { "playing", MODE (playing), 1 },
  { "playtesting", MODE (playtesting), 1 },
  { "result-shown", MODE (result_shown), 1 },
  { "preview-expanded", MODE (preview_expanded), 1 },
  { "keep-times", MODE (keep_times), 1 },
  { "snap-to-onsets", MODE (snap_to_onsets), 1 },
  { "estimated-level", MODE (estimated_level), G_MAXINT },
  { "speed-graph", MODE (speed_graph), 1 },
  { "kind", MODE (kind), G_MAXINT },
  { "note-width", MODE (note_width), TACTUS_MAX_LANES },
  { "ghost-chart-id", MODE (ghost_chart_id), G_MAXINT },
};

#define PROP_ONSETS (G_N_ELEMENTS (mode_properties) + 1)

static int *
get_mode (TactusSession *self, guint property_id)
{
  return G_STRUCT_MEMBER_P (&self->modes, mode_properties[property_id - 1].offset);
}

static void
tactus_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TactusSession *self = TACTUS_SESSION (object);

  if (id == PROP_ONSETS)
    g_value_set_pointer (value, self->onsets);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, *get_mode (self, id));
  else
    g_value_set_int (value, *get_mode (self, id));
}

static void
tactus_session_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  int *mode = get_mode (TACTUS_SESSION (object), id);
  int wanted =
      G_VALUE_HOLDS_BOOLEAN (value) ? g_value_get_boolean (value) : g_value_get_int (value);

  if (*mode == wanted)
    return;
  *mode = wanted;
  g_object_notify_by_pspec (object, pspec);
}

static void
tactus_session_finalize (GObject *object)
{
  TactusSession *self = TACTUS_SESSION (object);

  g_object_unref (self->document);
  g_clear_pointer (&self->summed_selection, tactus_note_list_unref);
  tactus_nudge_run_clear (&self->nudge_run);
  g_clear_pointer (&self->onsets, tactus_onsets_unref);
  tactus_note_list_unref (self->notes);
  tactus_note_list_unref (self->selection);
  tactus_speed_graph_clear (&self->speeds);
  g_clear_pointer (&self->trial, tactus_outcome_free);
  g_clear_pointer (&self->trial_lanes, tactus_event_lanes_free);
  tactus_event_tracks_clear (&self->events);
  tactus_note_clear (&self->hovered_note);
  G_OBJECT_CLASS (tactus_session_parent_class)->finalize (object);
}

static void
tactus_session_class_init (TactusSessionClass *klass)
{
  static const char *const plain_signals[] = {
    "song-changed", "selection-changed", "playhead-moved", "seeked",        "scrubbed",
    "taps-changed", "closing",           "redraw",         "trial-changed",
  };
  static const char *const text_signals[] = { "message", "copied" };
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = tactus_session_get_property;
  object_class->set_property = tactus_session_set_property;
  object_class->finalize = tactus_session_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (mode_properties); i++)
    g_object_class_install_property (
        object_class, i + 1,
        mode_properties[i].max == 1
            ? g_param_spec_boolean (mode_properties[i].name, NULL, NULL, FALSE, flags)
            : g_param_spec_int (mode_properties[i].name, NULL, NULL, 0, mode_properties[i].max, 0,
                                flags));
  g_object_class_install_property (
      object_class, PROP_ONSETS,
      g_param_spec_pointer ("onsets", NULL, NULL, flags & ~G_PARAM_WRITABLE));

  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], TACTUS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  for (guint i = 0; i < G_N_ELEMENTS (text_signals); i++)
    g_signal_new (text_signals[i], TACTUS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("command-done", TACTUS_TYPE_SESSION, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tactus_session_init (TactusSession *self)
{
  self->view = (TactusView){ TACTUS_VIEW_DEFAULT_ZOOM, TACTUS_VIEW_HOME_ANCHOR };
  tactus_event_tracks_init (&self->events);
  self->modes.note_width = 1;
  self->modes.snap = 4;
  self->modes.tool = TACTUS_TOOL_NOTE;
  self->notes = tactus_note_list_new (NULL);
  self->selection = tactus_note_list_new (NULL);
  tactus_speed_graph_init (&self->speeds);
}

static void
on_document_changed (TactusSession *self)
{
  tactus_session_settle_on_chart (self, self->chart_id);
}

TactusSession *
tactus_session_new (TactusDocument *document, const TactusRegistry *registry)
{
  TactusSession *self = g_object_new (TACTUS_TYPE_SESSION, NULL);

  self->registry = registry;
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  tactus_session_settle_on_chart (self, 0);
  return self;
}

void
tactus_session_close (TactusSession *self)
{
  g_signal_emit_by_name (self, "closing");
  g_signal_handlers_disconnect_by_data (self->document, self);
}

const TactusRegistry *
tactus_session_get_registry (TactusSession *self)
{
  return self->registry;
}

TactusDocument *
tactus_session_get_document (TactusSession *self)
{
  return self->document;
}

const TactusSessionModes *
tactus_session_get_modes (TactusSession *self)
{
  return &self->modes;
}

const TactusSong *
tactus_session_get_song (TactusSession *self)
{
  return tactus_document_get_song (self->document);
}

const TactusChart *
tactus_session_get_chart (TactusSession *self)
{
  const TactusSong *song = tactus_session_get_song (self);
  const TactusChart *chart = tactus_song_find_chart (song, self->chart_id, NULL);

  /* The document notifies of a change before tactus_session_settle_on_chart() hears of it. */
  return chart != NULL ? chart : tactus_song_get_chart (song, 0);
}

const TactusTiming *
tactus_session_get_timing (TactusSession *self)
{
  return tactus_song_get_timing (tactus_session_get_song (self), tactus_session_get_chart (self));
}

guint
tactus_session_get_chart_index (TactusSession *self)
{
  guint index = 0;

  tactus_song_find_chart (tactus_session_get_song (self), self->chart_id, &index);
  return index;
}

gboolean
tactus_session_has_several_charts (gpointer session, int value)
{
  return tactus_session_get_song (session)->charts->len > 1;
}

void
tactus_session_show_chart (TactusSession *self, guint chart_id)
{
  if (chart_id != self->chart_id)
    tactus_session_settle_on_chart (self, chart_id);
}

const TactusSessionHover *
tactus_session_get_hover (TactusSession *self)
{
  return &self->hover;
}

void
tactus_session_set_hover (TactusSession *self, const TactusSessionHover *hover)
{
  TactusNote old = self->hovered_note;

  self->hover = *hover;
  self->hovered_note = hover->note != NULL ? tactus_note_copy (hover->note) : (TactusNote){ 0 };
  if (hover->note != NULL)
    self->hover.note = &self->hovered_note;
  tactus_note_clear (&old);
}

TactusOnsets *
tactus_session_get_onsets (TactusSession *self)
{
  return self->onsets;
}

void
tactus_session_set_onsets (TactusSession *self, TactusOnsets *onsets)
{
  g_autoptr (TactusOnsets) old = self->onsets;

  self->onsets = onsets != NULL ? tactus_onsets_ref (onsets) : NULL;
  if (onsets != old)
    g_object_notify (G_OBJECT (self), "onsets");
}

const TactusTapTempo *
tactus_session_get_taps (TactusSession *self)
{
  return &self->taps;
}

void
tactus_session_add_tap (TactusSession *self, double time_s)
{
  tactus_tap_tempo_add (&self->taps, time_s);
  g_signal_emit_by_name (self, "taps-changed");
}

void
tactus_session_clear_taps (TactusSession *self)
{
  self->taps = (TactusTapTempo){ 0 };
  g_signal_emit_by_name (self, "taps-changed");
}

TactusNudgeRun *
tactus_session_get_nudge_run (TactusSession *self)
{
  return &self->nudge_run;
}

void
tactus_nudge_run_clear (TactusNudgeRun *run)
{
  g_clear_pointer (&run->first_song, tactus_song_unref);
  g_clear_pointer (&run->latest_song, tactus_song_unref);
  g_clear_pointer (&run->first_selection, tactus_note_list_unref);
  g_clear_pointer (&run->latest_selection, tactus_note_list_unref);
  *run = (TactusNudgeRun){ 0 };
}

void
tactus_session_queue_draw (TactusSession *self)
{
  g_signal_emit_by_name (self, "redraw");
}

void
tactus_session_show_message (TactusSession *self, const char *text)
{
  g_signal_emit_by_name (self, "message", text);
}
