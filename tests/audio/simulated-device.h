/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/pcm.h"

/* A sound device whose time passes only when the test says so, which makes a test of playback exact
 * however busy the machine is. A program that is built with this file gets it in place of
 * src/audio/output.c. Like a real device it asks for sound 80 ms before that is heard. */

/* Lets that much time pass on the stream that was opened last, and returns the stereo sound that
 * was heard meanwhile. */
TactusPcm *tactus_test_device_play (gint64 duration_us);
/* The same where the sound does not matter. */
void tactus_test_device_skip (gint64 duration_us);
/* Whether the player still sends sound to the stream that was opened last. */
gboolean tactus_test_device_is_open (void);
