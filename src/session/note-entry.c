/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/note-entry.h"

#include <glib/gi18n.h>

#include "model/commands/key-entry.h"
#include "model/grid.h"
#include "session/growing-step.h"

typedef enum
{
  KEY_UP,
  KEY_ENTERING,  /* Pressed while paused: its note follows the playhead. */
  KEY_RECORDING, /* Pressed during playback. */
  KEY_FINISHED,  /* Still down, but its note is finished. */
} KeyState;

typedef struct
{
  KeyState state;
  int lane;
  guint stroke; /* While entering, its index in the chord. */
  double press_s, speed;
} Key;

struct TactusNoteEntry
{
  TactusSession *session;
  Key keys[TACTUS_N_DIGIT_KEYS];
  /* The TactusKeyPress values since a key went down alone while paused, and the song before them or
   * NULL. They are always applied to that song, so a hold that shrinks gives back what it had
   * covered. */
  GArray *chord;
  TactusSong *before_chord;
  TactusGrowingStep step;
  gboolean is_editing;
  double playhead_s; /* Where the playhead was before it last moved. */
};

static void
apply (TactusNoteEntry *self, const char *label, TactusOutcome *outcome)
{
  self->is_editing = TRUE;
  tactus_growing_step_apply (&self->step, self->session, label, outcome);
  self->is_editing = FALSE;
}

static void
apply_chord (TactusNoteEntry *self)
{
  TactusTarget target = tactus_session_get_target (self->session);

  target.song = self->before_chord;
  apply (self, _ ("Enter Notes"),
         tactus_command_enter_key_presses (&target, (const TactusKeyPress *)self->chord->data,
                                           self->chord->len));
}

static void
end_chord (TactusNoteEntry *self)
{
  g_clear_pointer (&self->before_chord, tactus_song_unref);
  g_array_set_size (self->chord, 0);
  self->step.is_open = FALSE;
}

static gboolean
has_key (const TactusNoteEntry *self, KeyState state)
{
  for (guint i = 0; i < TACTUS_N_DIGIT_KEYS; i++)
    if (self->keys[i].state == state)
      return TRUE;
  return FALSE;
}

static void
record (TactusNoteEntry *self, const Key *key, double release_s)
{
  TactusTarget target = tactus_session_get_target (self->session);

  apply (self, _ ("Record Notes"),
         tactus_command_record (&target, key->lane, key->press_s, release_s, key->speed,
                                tactus_session_get_modes (self->session)->snap));
}

static void
start_entering (TactusNoteEntry *self, Key *key)
{
  gint64 ticks = tactus_session_get_snapped_playhead (self->session);
  TactusKeyPress stroke = { key->lane, ticks, ticks };

  if (self->before_chord == NULL)
    self->before_chord = tactus_song_ref (tactus_session_get_song (self->session));
  key->state = KEY_ENTERING;
  key->stroke = self->chord->len;
  g_array_append_val (self->chord, stroke);
  apply_chord (self);
}

gboolean
tactus_note_entry_press (TactusNoteEntry *self, int index, gboolean shift, double time_s,
                         double speed)
{
  int n_lanes = tactus_session_get_chart (self->session)->lanes;
  int lane = index + (shift && n_lanes > TACTUS_N_DIGIT_KEYS ? TACTUS_N_DIGIT_KEYS : 0);
  Key *key = &self->keys[index];

  if (key->state != KEY_UP)
    return TRUE;
  if (lane >= n_lanes)
    return FALSE;
  *key = (Key){ KEY_RECORDING, lane, .press_s = time_s, .speed = speed };
  if (tactus_session_get_modes (self->session)->playing)
    record (self, key, time_s);
  else
    start_entering (self, key);
  return TRUE;
}

void
tactus_note_entry_release (TactusNoteEntry *self, int index, double time_s)
{
  Key *key = &self->keys[index];
  KeyState was = key->state;

  key->state = KEY_UP;
  if (was == KEY_RECORDING)
    record (self, key, time_s);
  if (was == KEY_ENTERING && !has_key (self, KEY_ENTERING))
    end_chord (self);
}

static void
on_playhead_moved (TactusNoteEntry *self)
{
  self->playhead_s = tactus_session_get_playhead_s (self->session);
  if (self->before_chord == NULL)
    return;

  gint64 ticks = tactus_session_get_snapped_playhead (self->session);

  for (const Key *key = self->keys; key < self->keys + TACTUS_N_DIGIT_KEYS; key++)
    if (key->state == KEY_ENTERING)
      {
        TactusKeyPress *stroke = &g_array_index (self->chord, TactusKeyPress, key->stroke);

        stroke->to_ticks = ticks;
        stroke->has_moved |= ticks != stroke->from_ticks;
      }
  apply_chord (self);
}

static void
finish_held_keys (TactusNoteEntry *self, gboolean finishes_holds)
{
  for (Key *key = self->keys; key < self->keys + TACTUS_N_DIGIT_KEYS; key++)
    {
      if (key->state == KEY_RECORDING && finishes_holds)
        record (self, key, self->playhead_s);
      if (key->state != KEY_UP)
        key->state = KEY_FINISHED;
    }
}

/* The undo step stays open, so a take that goes round a loop is undone at once. */
void
tactus_note_entry_end_holds (TactusNoteEntry *self)
{
  finish_held_keys (self, TRUE);
}

static void
on_playing_changed (TactusNoteEntry *self)
{
  finish_held_keys (self, TRUE);
  end_chord (self);
}

/* Nudging the offset or undoing must not cut off a hold that is being recorded. */
static void
on_song_changed (TactusNoteEntry *self)
{
  if (self->is_editing)
    return;
  if (self->before_chord != NULL)
    finish_held_keys (self, FALSE);
  end_chord (self);
}

void
tactus_note_entry_release_all (TactusNoteEntry *self)
{
  finish_held_keys (self, TRUE);
  if (self->before_chord != NULL)
    end_chord (self);
  for (guint i = 0; i < TACTUS_N_DIGIT_KEYS; i++)
    self->keys[i].state = KEY_UP;
}

gboolean
tactus_note_entry_get_growing_hold (const TactusNoteEntry *self, int index, TactusNote *hold)
{
  const Key *key = &self->keys[index];

  if (key->state != KEY_RECORDING
      || self->playhead_s - key->press_s < TACTUS_RECORD_HOLD_S * key->speed)
    return FALSE;
  *hold =
      TACTUS_NOTE (TACTUS_NOTE_HOLD,
                   tactus_grid_snap_time (tactus_session_get_timing (self->session), key->press_s,
                                          tactus_session_get_modes (self->session)->snap),
                   key->lane);
  hold->length_ticks = MAX (tactus_session_get_playhead_ticks (self->session) - hold->ticks, 0);
  return TRUE;
}

TactusNoteEntry *
tactus_note_entry_new (TactusSession *session)
{
  TactusNoteEntry *self = g_new0 (TactusNoteEntry, 1);

  self->session = g_object_ref (session);
  self->chord = g_array_new (FALSE, FALSE, sizeof (TactusKeyPress));
  g_signal_connect_swapped (session, "playhead-moved", G_CALLBACK (on_playhead_moved), self);
  g_signal_connect_swapped (session, "song-changed", G_CALLBACK (on_song_changed), self);
  g_signal_connect_swapped (session, "notify::playing", G_CALLBACK (on_playing_changed), self);
  return self;
}

void
tactus_note_entry_free (TactusNoteEntry *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  end_chord (self);
  g_array_unref (self->chord);
  g_object_unref (self->session);
  g_free (self);
}
