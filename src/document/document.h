/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "audio/sample-bank.h"
#include "document/stem-mix.h"
#include "model/history.h"

/* An open song: its undo history, its file and its decoded audio. It is for the main thread. It
 * always has a chart: an empty one is added to a song that has none.
 *
 * The song's paths stay relative to one folder for as long as that exists, and are rebased only as
 * a file is written. So after Save As, every step of the history still names the same files.
 *
 * Its signals have no arguments. "changed" follows every change of the song, "audio-changed" means
 * that decoding began, ended or failed, and "samples-changed" that there is another sample bank.
 * Its properties are "modified", "path", "audio-progress", "audio-differs" and "profile-error".
 * Opening and saving are in storage.h. */
#define TACTUS_TYPE_DOCUMENT (tactus_document_get_type ())
G_DECLARE_FINAL_TYPE (TactusDocument, tactus_document, TACTUS, DOCUMENT, GObject)

/* A document with no file, for a song whose paths are absolute. */
TactusDocument *tactus_document_new (const TactusSong *song);
/* The same for a song whose paths are relative to `folder` (paths.h). */
TactusDocument *tactus_document_new_in_folder (const TactusSong *song, const char *folder);
/* A document to try edits on and throw away. It opens and watches no file, so it has no audio and
 * keeps the profile that `song` has. It keeps no undo steps. Any one thread at a time may use it.
 * `song` needs a chart. */
TactusDocument *tactus_document_new_scratch (const TactusSong *song, const char *folder);

/* The current song, which is valid until the next change. */
const TactusSong *tactus_document_get_song (TactusDocument *self);
const TactusHistory *tactus_document_get_history (TactusDocument *self);

/* Makes `song` current, as one undo step. Returns FALSE with an error if it is past a limit, and
 * FALSE without one if nothing differs. */
gboolean tactus_document_commit (TactusDocument *self, const char *label, const TactusSong *song,
                                 GError **error);
/* Makes the next commit part of the current undo step. Unlike an undo before the commit, this
 * leaves no moment at which a crash would lose that step. If the step is left empty it is undone,
 * and the commit returns FALSE. */
void tactus_document_reopen_step (TactusDocument *self);
/* Each returns the step that it undid or redid, or NULL if there is none. */
const TactusEdit *tactus_document_undo (TactusDocument *self);
const TactusEdit *tactus_document_redo (TactusDocument *self);

/* Whether the song differs from what its file holds. */
gboolean tactus_document_is_modified (TactusDocument *self);
/* What Save writes: a native file, or a game's file, song folder or archive. NULL if there is none
 * yet. */
const char *tactus_document_get_path (TactusDocument *self);

/* The folder to which the song's paths are relative. After Save As it is not the file's folder. */
const char *tactus_document_get_folder (TactusDocument *self);
/* From a song's audio, stem or jacket member to an absolute path, and back. NULL gives NULL. */
char *tactus_document_resolve_path (TactusDocument *self, const char *member);
char *tactus_document_relate_path (TactusDocument *self, const char *absolute);

/* The name by which one of a game's own fields, such as a banner or a keysound, can name a file
 * that the user chose. A game looks only in the song's folder, so a file from elsewhere is copied
 * there at once. Returns NULL if that fails. */
char *tactus_document_bring_game_file (TactusDocument *self, const char *absolute, GError **error);

/* The song always has the profile that it names, which is loaded again, with "changed", when its
 * file is saved. If the file is missing or has a mistake, this says why, and the song keeps the
 * last good version, if there was one. */
const GError *tactus_document_get_profile_error (TactusDocument *self);

/* The decoded audio, or NULL until decoding is done. It is on the chart's clock: the song's audio
 * shift has been applied. */
TactusPcm *tactus_document_get_pcm (TactusDocument *self);
/* The waveform, which fills while decoding goes on. NULL if there is no audio. */
TactusPeaks *tactus_document_get_peaks (TactusDocument *self);
/* The two above are always of all the stems together. This has what is heard after muting and
 * soloing. */
TactusStemMix *tactus_document_get_stem_mix (TactusDocument *self);
/* The song's own hit sounds and keysounds, for TactusMix, or NULL. */
TactusSampleBank *tactus_document_get_samples (TactusDocument *self);
/* From 0 to 1. It is 1 when nothing is being decoded. */
double tactus_document_get_audio_progress (TactusDocument *self);
/* Why decoding failed, or that a file has been deleted since. NULL if all is well, and if the song
 * names no audio. */
const GError *tactus_document_get_audio_error (TactusDocument *self);
/* The digest of the audio file that was decoded, or NULL until that is known. */
const char *tactus_document_get_audio_sha256 (TactusDocument *self);
/* Whether that digest is known to differ from the song's `audio_sha256`. */
gboolean tactus_document_get_audio_differs (TactusDocument *self);
/* Decodes the same files again. That also happens by itself when one of them changes on disk. */
void tactus_document_reload_audio (TactusDocument *self);
