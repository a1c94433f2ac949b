/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/decoding.h"
#include "document/journal.h"
#include "document/storage.h"

typedef struct TactusWatch TactusWatch;

struct _TactusDocument
{
  GObject parent_instance;

  TactusHistory *history;
  char *folder;
  gboolean is_step_open;
  gboolean modified; /* As last announced. */

  TactusDecoding *decoding; /* NULL where the song names no audio. */
  gboolean audio_differs;

  /* Its saved position is TACTUS_NO_POSITION while the file holds no step of the history. */
  TactusFileState file;
  /* The step last read or written, whatever has happened to the file since. */
  int unedited_position;
  GQueue saves; /* Of GTask. The first is under way. */
  int saving_position;

  TactusJournal *journal; /* NULL unless protected. */
  GError *journal_error;
  TactusWatch *watch; /* NULL unless protected and saved. */
};

/* Takes the history, whose current step counts as saved. */
TactusDocument *tactus_document_new_with_history (TactusHistory *history, const char *folder);
/* Says that the file has this digest and holds the step at `position`, or TACTUS_NO_POSITION. */
void tactus_document_mark_saved (TactusDocument *self, const char *digest, int position);
/* After any change of `file`. */
void tactus_document_announce_state (TactusDocument *self);

TactusWatch *tactus_watch_new (TactusDocument *document);
void tactus_watch_free (TactusWatch *watch);
