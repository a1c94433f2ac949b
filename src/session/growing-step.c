/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/growing-step.h"

static gboolean
is_last_step (const TactusGrowingStep *step, const TactusHistory *history)
{
  return step->is_open && step->revision == tactus_history_get_revision (history);
}

void
tactus_growing_step_apply (TactusGrowingStep *step, TactusSession *session, const char *label,
                           TactusOutcome *outcome)
{
  g_autoptr (TactusOutcome) owned = outcome;
  TactusDocument *document = tactus_session_get_document (session);
  const TactusHistory *history = tactus_document_get_history (document);

  /* An edit that would be refused is dropped here, before the step so far is taken back to make
   * room for it. */
  if (owned->song == NULL || !tactus_song_validate (owned->song, NULL))
    {
      tactus_session_apply (session, label, owned);
      return;
    }

  g_autoptr (TactusEdit) change =
      tactus_edit_new (label, tactus_session_get_song (session), owned->song);

  if (change == NULL)
    return;
  if (is_last_step (step, history))
    tactus_document_reopen_step (document);
  step->is_open = tactus_session_apply (session, label, owned);
  step->revision = tactus_history_get_revision (history);
}
