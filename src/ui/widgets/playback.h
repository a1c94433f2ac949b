/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

#include "session/session.h"

/* Plays the session's song, sets its "playing" mode and, on every frame, moves its playhead to what
 * is being heard. It follows the session's seeks, scrubs and edits. Times are song times.
 *
 * Signals:
 *   jumped ()     playback began, was moved or went round the loop; the playhead moves next, and
 *                 tactus_playback_get_time_us() already gives the new time
 *   finished ()   it reached the song's end, and stops next
 *   changed ()    the speed or the loop changed
 *   failed (reason)   the sound output stopped working, and playback has paused */
#define TACTUS_TYPE_PLAYBACK (tactus_playback_get_type ())
G_DECLARE_FINAL_TYPE (TactusPlayback, tactus_playback, TACTUS, PLAYBACK, GObject)

/* `window` gives the frames and the input events. Neither is used once the session has closed. */
TactusPlayback *tactus_playback_new (TactusSession *session, GtkWidget *window);

/* Plays from the playhead, or from the start of the song if the playhead is at its end. */
void tactus_playback_play (TactusPlayback *self);
/* Plays from any time, even one before the audio, and may be called while playing. With the loop
 * on, a time that is not strictly inside it starts the loop with its count-in. */
void tactus_playback_play_from (TactusPlayback *self, gint64 time_us);
void tactus_playback_pause (TactusPlayback *self);
/* Pauses, and goes back to where the playhead was when play began. */
void tactus_playback_stop (TactusPlayback *self);

/* The playhead's time, as of the latest frame. */
gint64 tactus_playback_get_time_us (TactusPlayback *self);
/* The song time that the user heard when they caused the input event with that timestamp, allowing
 * for the audio and input latencies. While paused it is the playhead's time. `pass_offset`, which
 * may be NULL, is negative if the loop has jumped back since then, and positive if the event
 * belongs to a pass that no frame has shown yet. */
gint64 tactus_playback_get_event_time_us (TactusPlayback *self, guint32 event_time_ms,
                                          int *pass_offset);
/* When the key press or click that is running the current command happened, on the monotonic clock.
 * If no input event started the command, it returns the present. */
gint64 tactus_playback_get_input_moment_us (TactusPlayback *self);

/* How long, in real time, an input event takes to arrive on this device. */
gint64 tactus_playback_get_input_latency_us (TactusPlayback *self);
/* Changes this device's preference so that hits which were `error_us` late are on time. */
void tactus_playback_add_input_latency_us (TactusPlayback *self, gint64 error_us);

/* The speed is a factor from 0.25 to 2. */
double tactus_playback_get_speed (TactusPlayback *self);
void tactus_playback_set_speed (TactusPlayback *self, double speed);

/* The loop is kept in ticks, so it moves with the grid. */
typedef struct
{
  gint64 start_ticks;
  gint64 end_ticks; /* The first tick after the loop. It equals the start until a loop is marked. */
  gboolean is_on;
} TactusLoop;

const TactusLoop *tactus_playback_get_loop (TactusPlayback *self);
void tactus_playback_set_loop (TactusPlayback *self, const TactusLoop *loop);
/* Gives the loop's times, or returns FALSE if the loop is off. Either pointer may be NULL. */
gboolean tactus_playback_get_loop_us (TactusPlayback *self, gint64 *start_us, gint64 *end_us);
/* The song time from one jump to the next, any repeated count-in included; 0 with the loop off. */
gint64 tactus_playback_get_loop_period_us (TactusPlayback *self);
/* How often the loop has gone round since playback began or was moved, as of the latest frame. */
guint tactus_playback_get_pass (TactusPlayback *self);
