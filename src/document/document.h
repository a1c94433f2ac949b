/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "audio/peaks.h"
#include "model/history.h"

/* An open song: its history, its file and its decoded audio. For the main thread. It always has a
 * chart; an empty one is added to a song that has none.
 *
 * The song's paths stay relative to one folder for as long as it is open, and are rebased as each
 * file is written. So after Save As, every step of the history still names the same files.
 *
 * Signals, with no arguments: "changed" after every change of the song; "audio-changed" when
 * decoding began, ended or failed. Properties: "modified", "path", "audio-progress",
 * "audio-differs". storage.h has the rest. */
#define TACTUS_TYPE_DOCUMENT (tactus_document_get_type ())
G_DECLARE_FINAL_TYPE (TactusDocument, tactus_document, TACTUS, DOCUMENT, GObject)

/* For a song whose paths are absolute. */
TactusDocument *tactus_document_new (const TactusSong *song);
/* For a song that has no file of its own yet, with paths relative to `folder` (paths.h). */
TactusDocument *tactus_document_new_in_folder (const TactusSong *song, const char *folder);

/* Lent until the next change. */
const TactusSong *tactus_document_get_song (TactusDocument *self);
const TactusHistory *tactus_document_get_history (TactusDocument *self);

/* Makes `song` current as one undo step. FALSE with an error where it is past a limit, and without
 * one where nothing differs. */
gboolean tactus_document_commit (TactusDocument *self, const char *label, const TactusSong *song,
                                 GError **error);
/* Makes the next commit part of the current undo step. Unlike an undo before the commit, this
 * leaves no moment at which a crash would lose that step. If the step is left empty it is undone,
 * and the commit gives FALSE. */
void tactus_document_reopen_step (TactusDocument *self);
/* Each lends the step that it took, or returns NULL where there is none. */
const TactusEdit *tactus_document_undo (TactusDocument *self);
const TactusEdit *tactus_document_redo (TactusDocument *self);

gboolean tactus_document_is_modified (TactusDocument *self);
/* The native file that Save writes, or NULL where there is none yet. */
const char *tactus_document_get_path (TactusDocument *self);

/* What the song's paths are relative to. After Save As it is not the file's folder. */
const char *tactus_document_get_folder (TactusDocument *self);
/* From a song's audio, stem or jacket member to an absolute path, and back. NULL gives NULL. */
char *tactus_document_resolve_path (TactusDocument *self, const char *member);
char *tactus_document_relate_path (TactusDocument *self, const char *absolute);

/* NULL until decoding is done. */
TactusPcm *tactus_document_get_pcm (TactusDocument *self);
/* Fills while decoding goes on. NULL where there is no audio. */
TactusPeaks *tactus_document_get_peaks (TactusDocument *self);
/* From 0 to 1; 1 when not decoding. */
double tactus_document_get_audio_progress (TactusDocument *self);
/* NULL also where the song names no audio. */
const GError *tactus_document_get_audio_error (TactusDocument *self);
/* The digest of the audio file as it was decoded, or NULL until that is known. */
const char *tactus_document_get_audio_sha256 (TactusDocument *self);
/* Whether that is known to differ from the song's `audio_sha256`. */
gboolean tactus_document_get_audio_differs (TactusDocument *self);
/* Decodes the same files again, as after one was put back. */
void tactus_document_reload_audio (TactusDocument *self);
