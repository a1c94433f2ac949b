/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/sketch.h"
#include "ui/driver.h"

#define assert_chart(editor, expected) \
  assert_notes (tactus_editor_get_chart (editor)->notes, expected)

static inline TactusEditor *
edit_sketch (const char *notes)
{
  g_autoptr (TactusSong) song = sketch_song (notes);

  return driver_edit (song);
}

static inline void
select_sketch (TactusEditor *editor, const char *notes)
{
  g_autoptr (TactusNoteList) selection = sketch_read (notes);

  tactus_editor_set_selection (editor, selection);
  driver_settle ();
}

static inline guint
count_steps (TactusEditor *editor)
{
  return tactus_history_get_position (
      tactus_document_get_history (tactus_editor_get_document (editor)));
}

/* Types over the text of the field that has the focus, and presses Enter. */
static inline void
type_and_enter (const char *text)
{
  driver_type (text);
  driver_press ("Return");
}

static inline void
await_timeline_focus (TactusEditor *editor)
{
  DRIVER_WAIT (gtk_widget_is_focus (tactus_editor_get_timeline (editor)));
}
