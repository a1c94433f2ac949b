/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* A session to try commands on and throw away. It starts with the song, difficulty, selection,
 * playhead and modes of `session`, and shares nothing with it that can change, so it can be handed
 * to a worker thread. It has no audio, undo history or file. */
TactusSession *tactus_session_new_scratch (TactusSession *session);
