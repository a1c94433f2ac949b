/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "audio/pcm.h"

/* A private sound server whose one sink is recorded. Making one points this process at it, and
 * hides every other kind of sound device from GStreamer, which must not have been initialised yet.
 */
typedef struct TactusTestSoundServer TactusTestSoundServer;

#define TACTUS_TEST_SERVER_RATE 48000

typedef enum
{
  TACTUS_TEST_PULSEAUDIO,
  TACTUS_TEST_PIPEWIRE, /* With pipewire-pulse and WirePlumber, as desktops run it. */
} TactusTestServerKind;

gboolean tactus_test_sound_server_is_installed (TactusTestServerKind kind);

/* It is not running yet, so there is no sound device. */
TactusTestSoundServer *tactus_test_sound_server_new (void);
void tactus_test_sound_server_free (TactusTestSoundServer *server);

/* Returns once a fresh recording is under way. */
void tactus_test_sound_server_start (TactusTestSoundServer *server, TactusTestServerKind kind);
/* Kills the server, as a crash would. */
void tactus_test_sound_server_stop (TactusTestSoundServer *server);

/* Hands over, in mono, what was heard since the last call. `first_frame`, which may be NULL, is
 * where that begins in the whole recording. */
TactusPcm *tactus_test_sound_server_take (TactusTestSoundServer *server, gint64 *first_frame);
/* When a frame of the whole recording was heard, on the clock of g_get_monotonic_time(). */
gint64 tactus_test_sound_server_date_frame (TactusTestSoundServer *server, gint64 frame);
/* Takes what was heard in the same way, and returns whether any of it was loud. */
gboolean tactus_test_sound_server_take_onset (TactusTestSoundServer *server);

/* Starts a program whose home is the private folder. It cannot outlive this process. */
GSubprocess *tactus_test_sound_server_spawn (TactusTestSoundServer *server,
                                             const char *const *argv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusTestSoundServer, tactus_test_sound_server_free)
