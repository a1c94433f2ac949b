/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/scripts/sandbox.h"
#include "session/scripts/song-draft.h"

/* The `editor` that a script's `run` function is given. The data of the sandbox's task must start
 * with one of these. */
typedef struct
{
  TactusSongDraft *draft;
  char *refusal; /* What the script gave to editor:refuse(), or NULL. */

  /*< private >*/
  /* For the method that is being called: its track, and the list that it is about to return. */
  TactusTrack track;
  TactusNoteList *result;
} TactusEditorObject;

void tactus_editor_object_clear (TactusEditorObject *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusEditorObject, tactus_editor_object_clear)

/* Pushes the table that has the editor's methods and values. */
void tactus_editor_object_push (lua_State *lua);
