/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* The speed groups of SUS and USC files, which are a chart's scroll groups in Tactus.
 *
 * A file knows a group by an id such as "01". That becomes the group's name, and the group also
 * keeps it in its properties, so that it is written back even after the group has been renamed.
 *
 * In a file, each point of a long note has a group, while in Tactus the whole note has that of its
 * head. A later point in another group keeps that group's id as its property `sekai/speed_group`.
 * It is written back unless the note has been moved to another group since. */

/* Adds the group with that id to the chart's `groups` if it is missing, and returns it. */
TactusScrollGroup *tactus_sekai_add_group (GArray *groups, const char *id, GError **error);
/* Puts each note of a note array that has the property `sekai/speed_group` in the group with that
 * id instead, and adds the group. */
gboolean tactus_sekai_put_notes_in_groups (GArray *notes, GArray *groups, GError **error);

/* The id to write for each of the chart's groups, in their order. A group that finds no id among
 * the first `max_ids` gets `main_id`, and is reported as a loss. */
GStrv tactus_sekai_choose_group_ids (const TactusChart *chart, const char *main_id, guint max_ids,
                                     GPtrArray *losses);
/* The id of the note's group among `ids`, or NULL where the note follows the main speeds. */
const char *tactus_sekai_get_group_id (const TactusChart *chart, GStrv ids, const TactusNote *note);
/* Whether a long note's later points still have their own groups. `id` is from the function above.
 */
gboolean tactus_sekai_keeps_point_groups (const TactusNote *note, const char *id);
