/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/outcome.h"

TactusOutcome *
tactus_outcome_new (TactusSong *song)
{
  TactusOutcome *outcome = g_new0 (TactusOutcome, 1);

  outcome->song = song;
  return outcome;
}

TactusOutcome *
tactus_outcome_new_refused (const char *format, ...)
{
  TactusOutcome *outcome = tactus_outcome_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  outcome->remark = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return outcome;
}

void
tactus_outcome_free (TactusOutcome *outcome)
{
  g_clear_pointer (&outcome->song, tactus_song_unref);
  g_clear_pointer (&outcome->selection, tactus_note_list_unref);
  g_clear_pointer (&outcome->event_selection, tactus_note_list_unref);
  g_clear_pointer (&outcome->speed_selection, tactus_note_list_unref);
  g_free (outcome->remark);
  g_free (outcome);
}

void
tactus_outcome_remark (TactusOutcome *outcome, const char *format, ...)
{
  g_autofree char *earlier = outcome->remark;
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  outcome->remark = earlier != NULL ? g_strjoin ("\n", earlier, line, NULL) : g_strdup (line);
}
