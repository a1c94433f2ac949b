/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/document.h"
#include "document/recovery.h"
#include "document/save-plan.h"
#include "document/song-file.h"

/* A document and the disk: opening, saving, the recovery journal, and changes by other programs. */

/* The file becomes the document's own if Tactus can save to it, which is so for a native file and
 * for a game's set of files. Otherwise the document has no path. */
TactusDocument *tactus_document_new_from_file (const TactusSongFile *file);
/* Takes the history and the journal out of a claimed recovery. */
TactusDocument *tactus_document_new_from_recovery (TactusRecovery *recovery);

/* The format of the file that the document was opened from, also where Save cannot write that
 * format. NULL if it was not opened from a chart file. */
const TactusFormat *tactus_document_get_source_format (TactusDocument *self);
/* Whether Save writes a game's own files. */
gboolean tactus_document_saves_in_place (TactusDocument *self);

/* Starts the recovery journal, and watches the file. */
void tactus_document_protect (TactusDocument *self);
/* Ends both and removes the journal, because the user has saved the work or given it up. A document
 * that is freed without this leaves any unsaved work to be recovered. */
void tactus_document_release (TactusDocument *self);
/* Why edits are not reaching the journal, or NULL. The signal "journal-changed" tells when this
 * changes. */
const GError *tactus_document_get_journal_error (TactusDocument *self);

/* Writes the song as it is now, on a worker, after any earlier save. What it replaces is kept as a
 * backup.
 *
 * With a NULL `path` it writes the document's own files. It fails with G_IO_ERROR_WRONG_ETAG if
 * someone else has changed them. With the document's own path it replaces them all the same. With
 * any other path it writes a native file there, which becomes the document's file.
 *
 * A save in a game's files writes only those that change. It fails with G_IO_ERROR_PENDING, having
 * written nothing, if the user must first agree: the first time, when a file would be removed, and
 * when the format cannot hold an edit. Show tactus_document_get_save_plan() then. If the user
 * agrees, call tactus_document_approve_save() and save again with the same `path`. */
void tactus_document_save_async (TactusDocument *self, const char *path,
                                 GAsyncReadyCallback callback, gpointer user_data);
/* `warning`, which may be NULL, is set if the save worked but the backup did not. */
gboolean tactus_document_save_finish (TactusDocument *self, GAsyncResult *result, GError **warning,
                                      GError **error);
gboolean tactus_document_is_saving (TactusDocument *self);

/* What the last save in a game's files did, or would have done. NULL before the first. */
const TactusSavePlan *tactus_document_get_save_plan (TactusDocument *self);
/* Records that the user agrees to that plan. */
void tactus_document_approve_save (TactusDocument *self);

/* The argument of the signal "file-changed", which is an int. After the last two the document
 * counts as modified, because it holds what the disk does not. */
typedef enum
{
  TACTUS_FILE_AGREES,     /* The file holds the song again. */
  TACTUS_FILE_RELOADED,   /* There were no edits, so its new content came in as an undo step. */
  TACTUS_FILE_CONFLICTS,  /* There are edits. tactus_document_reload() takes the file's version. */
  TACTUS_FILE_UNREADABLE, /* tactus_document_get_file_error() says why. */
} TactusFileChange;

/* Looks at the file on a worker. It is for file systems that report no changes, as on a network. */
void tactus_document_check_file (TactusDocument *self);
const GError *tactus_document_get_file_error (TactusDocument *self);
/* After TACTUS_FILE_CONFLICTS, makes the file's version current, as an undo step. */
void tactus_document_reload (TactusDocument *self);

/* Makes the song of a file that has been read again, with other options, current as an undo step.
 * If the document had no unsaved edits, it still has none. */
void tactus_document_take_reread_file (TactusDocument *self, const TactusSongFile *file);

/* Turns another version of the song, whose paths are relative to `folder`, into a draft that is
 * ready to commit: its paths become the document's, and its difficulties get the ids that they have
 * in the document. */
TactusSong *tactus_document_adopt_song (TactusDocument *self, const TactusSong *song,
                                        const char *folder);
/* The same for a song from tactus_backup_load(). The document must have a path. */
TactusSong *tactus_document_adopt_backup (TactusDocument *self, const TactusSong *backup);
