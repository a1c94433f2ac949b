/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* One use of a command that has a `run` function: make a call, set any of its arguments, and run
 * it. An argument that is not set is the one that the command suggests, or else its field's
 * default. Unless they are set or suggested, three parameters always come from the session: `beat`
 * is the snapped playhead, `snap` is the snap, and `keep` is what notes keep in a timing edit. */
struct TactusCall
{
  const TactusCommand *command;
  TactusSession *session; /* The call holds a reference. */
  TactusTarget target;    /* Valid while the command prepares and runs. */
  guint n_asked; /* How many parameters its form asks for. It starts as the command's number. */

  /* A command's `prepare` function may change these. All text is translated. */
  const char *undo_label;
  char *title;                /* Of the form that asks for the arguments. */
  const char *button;         /* The form's button, which runs the call. */
  TactusCall *removal;        /* What the form's Remove button runs, or NULL for no such button. */
  const TactusTiming *timing; /* The timing that the positions among the arguments are in. */

  /* For the `run` function of a slow command: when to give up. NULL if it is never cancelled. */
  GCancellable *cancellable;
  /* For a command that uses chance. Copies share it, so the run gives what the preview showed. */
  guint32 seed;
  /* If a script makes this call, what is left of its time and memory. Otherwise NULL. */
  struct TactusScriptBudget *budget;

  /*< private >*/
  gboolean reveals_selection;
  TactusTrack track;     /* What the notes of `target` stand for. */
  const char *last_set;  /* The name of the argument that the caller set last. */
  GHashTable *arguments; /* From a parameter's name to a GVariant, or to NULL for "differs". */
};

/* The session's registry must have a command of that name, with a `run` function. */
TactusCall *tactus_call_new (TactusSession *session, const char *name);
/* A call of the same command with the same arguments, on that session. */
TactusCall *tactus_call_copy (const TactusCall *call, TactusSession *session);
void tactus_call_free (TactusCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusCall, tactus_call_free)

/* Sets an argument to a value that suits its field. A floating reference is taken over. */
void tactus_call_set (TactusCall *call, const char *name, GVariant *value);
void tactus_call_set_ticks (TactusCall *call, const char *name, gint64 ticks);
/* Sets an argument from text. It fails for an unknown name and for text that its field refuses. */
gboolean tactus_call_parse (TactusCall *call, const char *name, const char *text, GError **error);
/* The same for a value that already has a type, such as one from a script. */
gboolean tactus_call_set_checked (TactusCall *call, const char *name, TactusValue value,
                                  GError **error);

gboolean tactus_call_is_enabled (const TactusCall *call);
/* Fills in every argument that is not set, from the session as it is now. The call must be enabled.
 */
void tactus_call_prepare (TactusCall *call);
/* Runs the command, and commits its edit as one undo step. If the command is not enabled or
 * refuses, nothing changes and the error says why. */
gboolean tactus_call_run (TactusCall *call, GError **error);
/* The two halves of tactus_call_run(). The first runs the command and commits nothing. It gives the
 * caller the edit in `outcome`, which is NULL if the command has none. The second commits that. */
gboolean tactus_call_try (TactusCall *call, TactusOutcome **outcome, GError **error);
void tactus_call_commit (TactusCall *call, const TactusOutcome *outcome);

/* For a command's `prepare` function: sets an argument unless it is set already. A NULL `value`
 * says that the selected notes differ in it. A floating reference is taken over. */
void tactus_call_suggest (TactusCall *call, const char *name, GVariant *value);
/* For a command that takes one of two arguments: whether the caller set this one last. */
gboolean tactus_call_was_set_last (const TactusCall *call, const char *name);
/* Whether the argument has been set, suggested or read. */
gboolean tactus_call_has (const TactusCall *call, const char *name);

/* For a command's `run` function: asks for the notes that `outcome` selects to be brought into view
 * once it is committed. Returns `outcome`. */
TactusOutcome *tactus_call_reveal (TactusCall *call, TactusOutcome *outcome);

/* The first two make the call's target a stand-in chart, of the game's events (event-lanes.h) or of
 * the scroll speeds (speeds.h), so that a command that edits notes edits those. The third does so
 * for whichever is selected, and suits a command's `prepare`. */
void tactus_call_use_events (TactusCall *call);
void tactus_call_use_speeds (TactusCall *call);
void tactus_call_use_selected_events (TactusCall *call);

/* Lends an argument's value, or returns NULL where the selected notes differ in it. */
GVariant *tactus_call_get (TactusCall *call, const char *name);
/* These read an argument of a known type, and give the default where the notes differ. */
int tactus_call_get_integer (TactusCall *call, const char *name);
double tactus_call_get_number (TactusCall *call, const char *name);
gint64 tactus_call_get_ticks (TactusCall *call, const char *name);
gboolean tactus_call_get_boolean (TactusCall *call, const char *name);
const char *tactus_call_get_text (TactusCall *call, const char *name);
/* The index of the choice, or -1 for a suggested value that is not among the choices. */
int tactus_call_get_choice (TactusCall *call, const char *name);
