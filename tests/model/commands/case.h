/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <string.h>

#include "model/commands/outcome.h"
#include "model/commands/sketch.h"

/* Runs `command`, an expression that uses `target`, on a sketch in which `selected` is selected
 * beside `others`. The chart must become `expected`, or for NULL the command must be refused. The
 * remark must contain `said`, or for NULL be absent. */
#define CASE(others, selected, command, expected, said)                           \
  G_STMT_START                                                                    \
  {                                                                               \
    g_autoptr (TactusSong) case_song = sketch_song (others);                      \
    g_autoptr (TactusNoteList) case_selection = sketch_read (selected);           \
    const TactusTarget *target = &(TactusTarget){ case_song, 1, case_selection }; \
                                                                                  \
    add_selection (case_song, case_selection);                                    \
    check_outcome (G_STRLOC, command, expected, said);                            \
  }                                                                               \
  G_STMT_END

static inline void
add_selection (TactusSong *song, const TactusNoteList *selection)
{
  TactusChart *chart = tactus_song_get_chart (song, 0);
  g_autoptr (GArray) added = tactus_note_list_dup_array (selection);

  tactus_chart_take_notes (chart, tactus_note_list_apply (chart->notes, NULL, added));
}

/* Takes over the outcome. */
static inline void
check_outcome (const char *place, TactusOutcome *outcome, const char *expected, const char *said)
{
  g_autofree char *notes =
      outcome->song != NULL ? sketch_write (tactus_song_get_chart (outcome->song, 0)->notes) : NULL;

  if (g_strcmp0 (notes, expected) != 0
      || (said == NULL ? outcome->remark != NULL
                       : outcome->remark == NULL || strstr (outcome->remark, said) == NULL))
    g_test_fail_printf ("%s: got \"%s\" with the remark \"%s\"", place,
                        notes != NULL ? notes : "(refused)",
                        outcome->remark != NULL ? outcome->remark : "");
  tactus_outcome_free (outcome);
}
