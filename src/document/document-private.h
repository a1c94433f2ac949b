/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/decoding.h"
#include "document/file-monitor.h"
#include "document/journal.h"
#include "document/profile-watch.h"
#include "document/sample-loading.h"
#include "document/save-plan.h"
#include "document/stem-mix.h"

/* The members of a document, for the files of this folder that make it up. */

typedef struct _TactusDocument TactusDocument;
typedef struct TactusWatch TactusWatch;

struct _TactusDocument
{
  GObject parent_instance;

  TactusHistory *history;
  char *folder;
  gboolean is_scratch;   /* See tactus_document_new_scratch(). */
  gboolean is_step_open; /* Whether the next commit joins the current undo step. */
  gboolean modified;     /* As it was last announced. */

  TactusDecoding *decoding; /* NULL if the song names no audio. */
  TactusStemMix *stem_mix;
  gboolean audio_differs;
  TactusFileMonitor *audio_monitor; /* NULL if the song names no audio. */
  char *audio_stamp;                /* How its files were when the monitor was made. */
  GError *audio_gone; /* Set if an audio file was deleted after it had been decoded. */
  TactusSampleLoading *sample_loading;
  TactusProfileWatch *profile_watch;

  /* Its saved position is TACTUS_NO_POSITION while the file holds no step of the history. */
  TactusFileState file;
  const TactusFormat *format; /* In which Save writes. NULL while there is no file. */
  /* The step that was last read or written, whatever has happened to the file since. */
  int unedited_position;
  GQueue saves; /* Of GTask. The first is under way. */
  int saving_position;
  TactusSavePlan *plan;     /* Of the last save in place, or NULL. */
  TactusSavePlan *approved; /* The last plan that the user agreed to, or NULL. */

  TactusJournal *journal; /* NULL unless the document is protected. */
  GError *journal_error;
  TactusWatch *watch; /* NULL unless it is protected and has a file. */
};

/* Takes over the history, whose current step counts as saved. */
TactusDocument *tactus_document_new_with_history (TactusHistory *history, const char *folder);
/* Records that the file has this digest and holds the step at `position`, which may be
 * TACTUS_NO_POSITION. */
void tactus_document_mark_saved (TactusDocument *self, const char *digest, int position);
/* Call it after any change of `file`. It updates the journal and the property "modified". */
void tactus_document_announce_state (TactusDocument *self);

/* Watches the document's files for changes by other programs (watch.c). */
TactusWatch *tactus_watch_new (TactusDocument *document);
void tactus_watch_free (TactusWatch *watch);
