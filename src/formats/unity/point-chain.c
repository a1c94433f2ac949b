/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/unity/point-chain.h"

#include "formats/convert/importing.h"
#include "formats/text/span.h"

#include <glib/gi18n.h>

#include "model/wording.h"

#define MAX_LISTED_NAMES 12

TactusNote
tactus_chain_make_note (const TactusNotePoint *points, guint n_points)
{
  TactusNote note =
      tactus_import_make_note (points[0].ticks, points[n_points - 1].ticks, points[0].lane);
  gboolean is_slide = FALSE;

  for (guint i = 1; i < n_points; i++)
    is_slide |= points[i].lane != points[0].lane;
  if (is_slide)
    tactus_note_set_points (&note, points, n_points);
  return note;
}

void
tactus_chain_count_losses (const TactusNote *note, TactusTally *tally)
{
  gboolean is_curved = FALSE, is_straight = TRUE;

  for (guint i = 0; i < tactus_note_get_n_points (note); i++)
    {
      is_curved |= tactus_note_get_point (note, i).ease != TACTUS_EASE_NONE;
      is_straight &= tactus_note_get_point (note, i).lane == note->lane;
    }
  if (note->type == TACTUS_NOTE_SLIDE && (is_straight || is_curved))
    tactus_tally_add (tally, is_straight ? TACTUS_TALLY_SLIDE_AS_HOLD : TACTUS_TALLY_EASE, note);
}

void
tactus_chain_find_unknown (const TactusJson *object, const char *const *known, GPtrArray *unknown)
{
  const TactusProperties *members = object->value.items;

  for (guint i = 0; i < tactus_properties_get_length (members); i++)
    {
      const char *name = tactus_properties_get_item (members, i)->name;

      if (unknown->len < MAX_LISTED_NAMES && !g_strv_contains (known, name)
          && !g_ptr_array_find_with_equal_func (unknown, name, g_str_equal, NULL))
        g_ptr_array_add (unknown, (gpointer)name);
    }
}

void
tactus_chain_report_unknown (GPtrArray *unknown, GPtrArray *losses)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < unknown->len; i++)
    {
      g_autofree char *name = tactus_span_dup_excerpt (tactus_span_of_string (unknown->pdata[i]));

      tactus_wording_add_to_list (list, "%s", name);
    }
  if (unknown->len > 0)
    /* Translators: %s lists the names of values in a JSON file. */
    tactus_losses_add (losses, _ ("Values that Tactus does not know are left out: %s"), list->str);
}

void
tactus_chain_set_kind (TactusNote *note, int kind)
{
  char tag[16];

  g_snprintf (tag, sizeof tag, "%d", kind);
  tactus_note_set_tag (note, tag);
}

gboolean
tactus_chain_get_kind (const TactusNote *note, int *kind)
{
  const char *tag = tactus_note_get_tag (note);
  gint64 number;

  if (tag == NULL || !g_ascii_string_to_signed (tag, 10, G_MININT, G_MAXINT, &number, NULL))
    return FALSE;
  *kind = (int)number;
  return TRUE;
}
