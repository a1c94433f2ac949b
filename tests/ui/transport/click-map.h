/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* An osu!mania map in which everything that sounds is easy to find in a recording. Its music is
 * silence with a click every CLICK_MAP_STEP_MS, starting at CLICK_MAP_FIRST_MS. Half a step after
 * each click is a note. The even notes, counted from 0, have the editor's own sound, and the odd
 * ones a keysound whose every frame is at CLICK_MAP_KEYSOUND_LEVEL. */
#define CLICK_MAP_FIRST_MS 400
#define CLICK_MAP_STEP_MS 400
#define CLICK_MAP_KEYSOUND_LEVEL 20000
#define CLICK_MAP_KEYSOUND_FRAMES 441

/* Opens such a map in a window, and returns once its audio and its keysound are loaded. */
TactusSession *click_map_open (int n_notes);
