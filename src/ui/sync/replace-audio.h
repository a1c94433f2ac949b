/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

extern const TactusCommand tactus_replace_audio_commands[];

/* Binds the commands above, and shows a notice whenever the audio file's SHA-256 differs from the
 * one that the song records. */
void tactus_replace_audio_attach (TactusSession *session);

/* Lines the file up with the song's audio on a worker, and then puts it in as one undo step. */
void tactus_replace_audio (TactusSession *session, const char *path);
