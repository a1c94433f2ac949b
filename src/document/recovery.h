/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/journal-file.h"
#include "document/journal-format.h"

/* Unsaved work that an editor left behind when it died. All of these block. */
typedef struct
{
  char *journal_path;
  GDateTime *time;               /* Of the last edit. */
  TactusJournalContent *content; /* NULL where the journal cannot be read, */
  GError *error;                 /* for this reason. */
  TactusJournalFile *claim;      /* Only from tactus_recovery_claim(). */
} TactusRecovery;

/* An array that owns its TactusRecovery entries, newest first. It passes over journals that are in
 * use, and removes those that hold nothing unsaved. */
GPtrArray *tactus_recovery_list (void);
/* Reads one again and keeps it from every other window and process, until it is freed. */
TactusRecovery *tactus_recovery_claim (const char *journal_path, GError **error);
/* Removes it for good, unless it is in use. */
void tactus_recovery_discard (const char *journal_path);

void tactus_recovery_free (TactusRecovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusRecovery, tactus_recovery_free)
