/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "formats/clipboard.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "ui/editing/tables.h"

typedef enum
{
  PASTE_AT_PLAYHEAD,
  PASTE_MIRRORED,
  PASTE_AT_POINTER,
} PasteKind;

/* The place is fixed when the user asks, since the clipboard's owner may be slow to answer. */
typedef struct
{
  TactusEditor *editor;
  gint64 ticks;
  gboolean is_mirrored;
} Paste;

static GdkClipboard *
get_clipboard (TactusEditor *editor)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (tactus_editor_get_window (editor)));
}

static void
copy (gpointer editor, int value)
{
  g_autoptr (GArray) notes = tactus_note_list_dup_array (tactus_editor_get_selection (editor));
  g_autofree char *text = tactus_clipboard_write (notes, tactus_editor_get_chart (editor)->lanes,
                                                  tactus_editor_get_timing (editor));

  gdk_clipboard_set_text (get_clipboard (editor), text);
}

static void
delete_selection (gpointer editor, int is_cut)
{
  TactusTarget target = tactus_editor_get_target (editor);

  if (is_cut)
    copy (editor, 0);
  tactus_editing_apply (editor, is_cut ? _ ("Cut") : _ ("Delete"), tactus_command_delete (&target));
}

static void
paste_text (const Paste *paste, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) array = text != NULL ? tactus_clipboard_read (text, NULL, &error) : NULL;

  if (array == NULL || array->len == 0)
    {
      tactus_editor_toast (paste->editor,
                           error != NULL ? error->message : _ ("The clipboard holds no notes"));
      return;
    }

  g_autoptr (TactusNoteList) notes = tactus_note_list_new (array);
  TactusTarget target = tactus_editor_get_target (paste->editor);

  tactus_editing_apply (paste->editor, paste->is_mirrored ? _ ("Paste Mirrored") : _ ("Paste"),
                        tactus_command_paste (&target, notes, paste->ticks, paste->is_mirrored));
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autofree Paste *paste = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (tactus_editor_get_window (paste->editor) != NULL)
    paste_text (paste, text);
  g_object_unref (paste->editor);
}

static void
start_paste (gpointer editor, int kind)
{
  Paste *paste = g_new (Paste, 1);

  *paste = (Paste){ g_object_ref (editor),
                    kind == PASTE_AT_POINTER ? tactus_editor_get_hover (editor)->ticks
                                             : tactus_editor_get_snapped_playhead (editor),
                    kind == PASTE_MIRRORED };
  gdk_clipboard_read_text_async (get_clipboard (editor), NULL, on_text_read, paste);
}

static void
duplicate (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, _ ("Duplicate"), tactus_command_duplicate (&target));
}

const TactusCommand tactus_clipboard_commands[] = {
  { "cut", N_ ("Cut"), TACTUS_MENU_EDIT, 0, "<Control>x", delete_selection,
    tactus_editing_has_selection, .value = TRUE, .flags = TACTUS_COMMAND_CONTEXT },
  { "copy", N_ ("Copy"), TACTUS_MENU_EDIT, 0, "<Control>c", copy, tactus_editing_has_selection,
    .flags = TACTUS_COMMAND_CONTEXT },
  { "paste", N_ ("Paste"), TACTUS_MENU_EDIT, 0, "<Control>v", start_paste,
    .value = PASTE_AT_PLAYHEAD },
  { "paste-here", N_ ("Paste Here"), TACTUS_MENU_EDIT, 0, NULL, start_paste,
    .value = PASTE_AT_POINTER, .flags = TACTUS_COMMAND_CONTEXT | TACTUS_COMMAND_UNLISTED },
  { "paste-mirrored", N_ ("Paste Mirrored"), TACTUS_MENU_EDIT, 0, "<Control><Shift>v", start_paste,
    .value = PASTE_MIRRORED },
  { "duplicate", N_ ("Duplicate"), TACTUS_MENU_EDIT, 0, "<Control>d", duplicate,
    tactus_editing_has_selection, .flags = TACTUS_COMMAND_CONTEXT },
  { "delete", N_ ("Delete"), TACTUS_MENU_EDIT, 0, "Delete BackSpace KP_Delete", delete_selection,
    tactus_editing_has_selection, .value = FALSE, .flags = TACTUS_COMMAND_CONTEXT },
  { NULL },
};
