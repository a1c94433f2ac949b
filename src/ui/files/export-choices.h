/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/export/export-options.h"
#include "ui/widgets/window.h"

/* What the rows of the Export dialog are set to. */
typedef struct
{
  guint format_index; /* For tactus_export_choices_get_format(). */
  TactusExportPackage package;
  gboolean has_all_charts, audio_as_ogg;
} TactusExportChoices;

/* Gives every format in turn, then the web page if this build has it, then NULL. */
const TactusFormat *tactus_export_choices_get_format (guint index);

/* What the dialog opens on. The format is the first of these that there is: the one last chosen for
 * this song, the one that the song came from, its game's, and the one last chosen for any song. The
 * other rows are as they were last left. The session must be in a window. */
TactusExportChoices tactus_export_choices_suggest (TactusSession *session);
/* Stores the user's choices, also for the next time that the program runs. */
void tactus_export_choices_remember (TactusSession *session, TactusExportChoices choices);
