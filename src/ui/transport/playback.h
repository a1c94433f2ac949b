/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

#define TACTUS_TYPE_PLAYBACK (tactus_playback_get_type ())
G_DECLARE_FINAL_TYPE (TactusPlayback, tactus_playback, TACTUS, PLAYBACK, GObject)

/* Plays the editor's song, sets its "playing" mode and moves its playhead. */
TactusPlayback *tactus_playback_new (TactusEditor *editor);
