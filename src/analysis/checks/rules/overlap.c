/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/checks/check.h"
#include "model/commands/place.h"

#include <glib/gi18n.h>

/* As when notes are placed, a hold keeps its lanes up to and including its end, and any other note
 * takes up only its head. */
static gint64
get_last_ticks (const TactusNote *note)
{
  return note->ticks + tactus_place_get_held_ticks (note);
}

static void
check_chart (TactusCheckRun *run)
{
  const TactusNote *occupants[TACTUS_MAX_LANES] = { NULL };

  for (guint i = 0; i < run->n_notes; i++)
    {
      const TactusNote *note = run->notes[i], *clash = NULL;

      for (int lane = note->lane; lane < note->lane + note->width; lane++)
        {
          const TactusNote *occupant = occupants[lane];

          if (occupant != NULL && get_last_ticks (occupant) >= note->ticks)
            clash = occupant;
          if (occupant == NULL || get_last_ticks (occupant) < get_last_ticks (note))
            occupants[lane] = note;
        }
      if (clash != NULL)
        tactus_check_add_note (run, note, 0)->other = clash;
    }
}

static char *
describe (const TactusProblem *problem)
{
  if (problem->other->ticks == problem->ticks)
    return g_strdup (_ ("Two notes are stacked"));
  if (get_last_ticks (problem->other) == problem->ticks)
    return g_strdup (_ ("A note lies on the end of a hold"));
  return g_strdup (_ ("A note lies inside a hold"));
}

/* The fix puts the notes down again. The placing rule then keeps the longer of two stacked ones,
 * and shortens a hold that runs into a note. */
static void
fix_overlaps (TactusCheckFix *fix)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (guint i = 0; i < fix->problems->len; i++)
    {
      const TactusProblem *problem = g_ptr_array_index (fix->problems, i);

      if (g_hash_table_add (seen, (gpointer)problem->note))
        tactus_note_array_add (notes, problem->note);
      if (g_hash_table_add (seen, (gpointer)problem->other))
        tactus_note_array_add (notes, problem->other);
    }
  tactus_check_replace_notes (fix, notes, notes);
}

const TactusCheck tactus_check_overlap = {
  .id = "overlap",
  .severity = TACTUS_SEVERITY_ERROR,
  .title = N_ ("Overlaps"),
  .fix_label = N_ ("Remove Overlap"),
  .check_chart = check_chart,
  .describe = describe,
  .fix = fix_overlaps,
};
