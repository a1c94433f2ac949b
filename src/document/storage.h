/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/document.h"
#include "document/recovery.h"
#include "document/song-file.h"

/* A document and the disk: opening, saving, the recovery journal, and changes by other programs. */

/* Only a native file becomes the document's path, so Save never overwrites a foreign one. */
TactusDocument *tactus_document_new_from_file (const TactusSongFile *file);
/* Takes the history and the journal out of a claimed recovery. */
TactusDocument *tactus_document_new_from_recovery (TactusRecovery *recovery);

/* Starts the recovery journal and watches the file. */
void tactus_document_protect (TactusDocument *self);
/* Ends both, and removes the journal: the user has saved or given up the work. A document that goes
 * without this leaves any unsaved work to be recovered. */
void tactus_document_release (TactusDocument *self);
/* Why edits are not reaching the journal, or NULL. The signal "journal-changed" tells of a change.
 */
const GError *tactus_document_get_journal_error (TactusDocument *self);

/* Writes the song as it is now, on a worker, after any earlier save. With a `path`, whatever is
 * there is replaced and that becomes the document's file. With NULL, a file that someone else has
 * changed is left alone, with G_IO_ERROR_WRONG_ETAG. The version replaced is kept as a backup. */
void tactus_document_save_async (TactusDocument *self, const char *path,
                                 GAsyncReadyCallback callback, gpointer user_data);
/* `warning`, which may be NULL, is set where the save worked but the backup did not. */
gboolean tactus_document_save_finish (TactusDocument *self, GAsyncResult *result, GError **warning,
                                      GError **error);
gboolean tactus_document_is_saving (TactusDocument *self);

/* The argument of the signal "file-changed" (int). In the last two the document counts as modified,
 * because it holds what the disk does not. */
typedef enum
{
  TACTUS_FILE_AGREES,     /* The file holds the song again. */
  TACTUS_FILE_RELOADED,   /* There were no edits, so its new content came in as an undo step. */
  TACTUS_FILE_CONFLICTS,  /* There are edits; tactus_document_reload() takes the file's side. */
  TACTUS_FILE_UNREADABLE, /* tactus_document_get_file_error() says why. */
} TactusFileChange;

/* Looks at the file on a worker. For where changes go unreported, as on a network. */
void tactus_document_check_file (TactusDocument *self);
const GError *tactus_document_get_file_error (TactusDocument *self);
/* After TACTUS_FILE_CONFLICTS, makes the file's version current as an undo step. */
void tactus_document_reload (TactusDocument *self);

/* A draft of another version of the song, with paths relative to `folder`, that is ready to commit:
 * its paths are the document's, and difficulties keep their ids. */
TactusSong *tactus_document_adopt_song (TactusDocument *self, const TactusSong *song,
                                        const char *folder);
