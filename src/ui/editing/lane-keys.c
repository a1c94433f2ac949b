/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/editing/lane-keys.h"

#include <glib/gi18n.h>

#include "model/commands/entry.h"
#include "model/grid.h"
#include "ui/editing/growing-step.h"
#include "ui/keyboard.h"
#include "ui/paint-note.h"
#include "ui/transport/playback.h"

#define N_DIGITS 10

typedef enum
{
  KEY_UP,
  KEY_ENTERING,  /* Pressed while paused: its note follows the playhead. */
  KEY_RECORDING, /* Pressed during playback. */
  KEY_SPENT,     /* Still down, but its note is finished. */
} KeyState;

typedef struct
{
  KeyState state;
  int lane;
  guint stroke; /* While entering, its index in the chord. */
  double press_s;
} Key;

typedef struct
{
  TactusEditor *editor; /* Which owns this. */
  Key keys[N_DIGITS];
  /* The TactusStrokes since a key went down alone while paused, and the song before them or NULL.
   * They are always applied to that song, so a hold that shrinks gives back what it had covered. */
  GArray *chord;
  TactusSong *before_chord;
  TactusGrowingStep step;
  gboolean is_editing;
  double playhead_s; /* Before its latest move. */
} LaneKeys;

static void
apply (LaneKeys *self, const char *label, TactusOutcome *outcome)
{
  self->is_editing = TRUE;
  tactus_growing_step_apply (&self->step, self->editor, label, outcome);
  self->is_editing = FALSE;
}

static void
apply_chord (LaneKeys *self)
{
  TactusTarget target = tactus_editor_get_target (self->editor);

  target.song = self->before_chord;
  apply (self, _ ("Enter Notes"),
         tactus_command_enter_strokes (&target, (const TactusStroke *)self->chord->data,
                                       self->chord->len));
}

static void
end_chord (LaneKeys *self)
{
  g_clear_pointer (&self->before_chord, tactus_song_unref);
  g_array_set_size (self->chord, 0);
  self->step.is_open = FALSE;
}

static gboolean
has_key (const LaneKeys *self, KeyState state)
{
  for (guint i = 0; i < N_DIGITS; i++)
    if (self->keys[i].state == state)
      return TRUE;
  return FALSE;
}

static void
record (LaneKeys *self, const Key *key, double release_s)
{
  TactusTarget target = tactus_editor_get_target (self->editor);

  apply (
      self, _ ("Record Notes"),
      tactus_command_record (&target, key->lane, key->press_s, release_s,
                             tactus_playback_get_speed (tactus_editor_get_playback (self->editor)),
                             tactus_editor_get_modes (self->editor)->snap));
}

static double
get_event_s (LaneKeys *self, GtkEventController *controller)
{
  return tactus_us_to_s (tactus_playback_get_event_time_us (
      tactus_editor_get_playback (self->editor),
      gtk_event_controller_get_current_event_time (controller), NULL));
}

static Key *
find_key (LaneKeys *self, guint keycode)
{
  guint keyval = tactus_keyboard_get_physical_keyval (keycode);

  if (keyval < GDK_KEY_0 || keyval > GDK_KEY_9)
    return NULL;
  return &self->keys[(keyval - GDK_KEY_0 + N_DIGITS - 1) % N_DIGITS];
}

static void
start_entering (LaneKeys *self, Key *key)
{
  gint64 ticks = tactus_editor_get_snapped_playhead (self->editor);
  TactusStroke stroke = { key->lane, ticks, ticks };

  if (self->before_chord == NULL)
    self->before_chord = tactus_song_ref (tactus_editor_get_song (self->editor));
  key->state = KEY_ENTERING;
  key->stroke = self->chord->len;
  g_array_append_val (self->chord, stroke);
  apply_chord (self);
}

static gboolean
on_key_pressed (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType state,
                LaneKeys *self)
{
  const TactusEditorModes *modes = tactus_editor_get_modes (self->editor);
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (gtk_event_controller_get_widget (controller)));
  Key *key = find_key (self, keycode);

  if (key == NULL || modes->playtesting
      || (focus != NULL && !gtk_widget_has_css_class (focus, "takes-keys"))
      || (state & gtk_accelerator_get_default_mod_mask () & ~GDK_SHIFT_MASK) != 0)
    return GDK_EVENT_PROPAGATE;
  if (key->state != KEY_UP) /* Auto-repeat. */
    return GDK_EVENT_STOP;

  int lanes = tactus_editor_get_chart (self->editor)->lanes;

  key->lane =
      (int)(key - self->keys) + ((state & GDK_SHIFT_MASK) != 0 && lanes > N_DIGITS ? N_DIGITS : 0);
  if (key->lane >= lanes)
    return GDK_EVENT_PROPAGATE;
  if (modes->playing)
    {
      key->state = KEY_RECORDING;
      key->press_s = get_event_s (self, controller);
      record (self, key, key->press_s);
    }
  else
    start_entering (self, key);
  return GDK_EVENT_STOP;
}

static void
on_key_released (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType state,
                 LaneKeys *self)
{
  Key *key = find_key (self, keycode);

  if (key == NULL)
    return;

  KeyState was = key->state;

  key->state = KEY_UP;
  if (was == KEY_RECORDING)
    record (self, key, get_event_s (self, controller));
  if (was == KEY_ENTERING && !has_key (self, KEY_ENTERING))
    end_chord (self);
}

static void
on_playhead_moved (LaneKeys *self)
{
  self->playhead_s = tactus_editor_get_playhead_s (self->editor);
  if (self->before_chord == NULL)
    return;

  gint64 ticks = tactus_editor_get_snapped_playhead (self->editor);

  for (const Key *key = self->keys; key < self->keys + N_DIGITS; key++)
    if (key->state == KEY_ENTERING)
      {
        TactusStroke *stroke = &g_array_index (self->chord, TactusStroke, key->stroke);

        stroke->to_ticks = ticks;
        stroke->has_moved |= ticks != stroke->from_ticks;
      }
  apply_chord (self);
}

static void
spend_keys (LaneKeys *self, gboolean finishes_holds)
{
  for (Key *key = self->keys; key < self->keys + N_DIGITS; key++)
    {
      if (key->state == KEY_RECORDING && finishes_holds)
        record (self, key, self->playhead_s);
      if (key->state != KEY_UP)
        key->state = KEY_SPENT;
    }
}

/* A hold that is being recorded ends where the music was left. The take goes on round a loop. */
static void
on_jumped (TactusPlayback *playback, TactusEditor *editor)
{
  spend_keys (g_object_get_data (G_OBJECT (editor), "tactus-lane-keys"), TRUE);
}

static void
on_playing_changed (LaneKeys *self)
{
  spend_keys (self, TRUE);
  end_chord (self);
}

/* Nudging the offset or undoing must not cut off a hold that is being recorded. */
static void
on_song_changed (LaneKeys *self)
{
  if (self->is_editing)
    return;
  if (self->before_chord != NULL)
    spend_keys (self, FALSE);
  end_chord (self);
}

/* The releases will go elsewhere. */
static void
on_keyboard_lost (LaneKeys *self)
{
  if (tactus_editor_get_window (self->editor) == NULL)
    return;
  spend_keys (self, TRUE);
  if (self->before_chord != NULL)
    end_chord (self);
  for (guint i = 0; i < N_DIGITS; i++)
    self->keys[i].state = KEY_UP;
}

/* A hold is committed on release; until then it is only drawn. */
static void
draw_growing_holds (LaneKeys *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  if (!has_key (self, KEY_RECORDING))
    return;

  TactusPalette palette = tactus_palette_get ();
  double speed = tactus_playback_get_speed (tactus_editor_get_playback (self->editor));

  for (const Key *key = self->keys; key < self->keys + N_DIGITS; key++)
    if (key->state == KEY_RECORDING
        && self->playhead_s - key->press_s >= TACTUS_RECORD_HOLD_S * speed)
      {
        TactusNote hold =
            TACTUS_NOTE (TACTUS_NOTE_HOLD,
                         tactus_grid_snap_time (geometry->timing, key->press_s,
                                                tactus_editor_get_modes (self->editor)->snap),
                         key->lane);

        hold.length_ticks = MAX (tactus_editor_get_playhead_ticks (self->editor) - hold.ticks, 0);
        tactus_paint_note (snapshot, geometry, &hold, &(TactusNoteStyle){ &palette, .alpha = 1 });
      }
}

static void
free_lane_keys (gpointer data)
{
  LaneKeys *self = data;

  end_chord (self);
  g_array_unref (self->chord);
  g_free (self);
}

void
tactus_lane_keys_attach (TactusEditor *editor)
{
  LaneKeys *self = g_new0 (LaneKeys, 1);
  GtkWidget *window = GTK_WIDGET (tactus_editor_get_window (editor));
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->editor = editor;
  self->chord = g_array_new (FALSE, FALSE, sizeof (TactusStroke));
  g_object_set_data_full (G_OBJECT (editor), "tactus-lane-keys", self, free_lane_keys);
  /* The window's handlers reach this, which lives as long as the editor. */
  g_object_set_data_full (G_OBJECT (keys), "tactus-editor", g_object_ref (editor), g_object_unref);

  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect (keys, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (window, keys);
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (on_keyboard_lost), self);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_keyboard_lost), self);

  g_signal_connect_swapped (editor, "playhead-moved", G_CALLBACK (on_playhead_moved), self);
  g_signal_connect_swapped (editor, "song-changed", G_CALLBACK (on_song_changed), self);
  g_signal_connect_swapped (editor, "notify::playing", G_CALLBACK (on_playing_changed), self);
  g_signal_connect_swapped (editor, "draw-over-notes", G_CALLBACK (draw_growing_holds), self);
  g_signal_connect_object (tactus_editor_get_playback (editor), "jumped", G_CALLBACK (on_jumped),
                           editor, 0);
}
