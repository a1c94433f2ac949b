/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "audio/mixer.h"

/* What the settings of org.tactus.Tactus.playback mean to the mixer. It makes no GTK call. */

#define TACTUS_MAX_LATENCY_MS 500

typedef enum
{
  TACTUS_COUNT_IN_NEVER,
  TACTUS_COUNT_IN_ONCE,
  TACTUS_COUNT_IN_ALWAYS,
} TactusCountIn;

/* A mix with the volumes and switches of the settings. The caller adds the song. */
TactusMix tactus_sound_settings_get_mix (GSettings *settings);
/* Gives the route a loop, and the count-in that is asked for: one bar, in the loop's first tempo.
 */
void tactus_sound_settings_add_loop (GSettings *settings, const TactusTiming *timing,
                                     gint64 start_ticks, gint64 end_ticks, TactusRoute *route);
/* Stores a latency in that key, rounded to milliseconds and limited to the key's range. */
void tactus_sound_settings_set_latency (GSettings *settings, const char *key, gint64 latency_us);
