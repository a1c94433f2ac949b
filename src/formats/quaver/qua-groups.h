/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/clock/clock-lines.h"

/* Quaver's timing groups, which are a chart's scroll groups in Tactus. The default group is the
 * main speeds. An initial scroll velocity other than 1 becomes a speed in the lead-in.
 *
 * The game merges the velocities of the group "$Global" into those of every other group. So the
 * reader copies them into the main speeds and into each group, and marks the copies. The writer
 * puts a speed back into "$Global" where all its copies are still there unchanged, and otherwise
 * leaves each copy in its own group. The map scrolls the same either way. */

/* Properties of a speed. A copy of a global speed holds that speed's properties, and those of the
 * group's own speed if one was at the same position. */
#define TACTUS_QUA_SPEED_GLOBAL "quaver/file/global"
#define TACTUS_QUA_SPEED_OWN "quaver/file/own"
#define TACTUS_QUA_SPEED_OWN_IS_LATER "quaver/file/own_is_later"
#define TACTUS_QUA_SPEED_IS_INITIAL "quaver/file/initial"
/* The file's entries at the speed's position, where they are not simply one with its factor. */
#define TACTUS_QUA_SPEED_LINES "quaver/file/lines"

/* Properties of a scroll group. */
#define TACTUS_QUA_GROUP_SETTINGS "quaver/group_settings"
#define TACTUS_QUA_GROUP_ORDER "quaver/file/order"
/* On a "$Global" that had too many speeds to copy, and is kept as an ordinary group. */
#define TACTUS_QUA_GROUP_IS_UNCOPIED "quaver/file/is_uncopied"
/* A property of the chart: the properties that "$Global" would have as a scroll group. */
#define TACTUS_QUA_CHART_GLOBAL "quaver/file/global_group"

/* A timing group as a file has it. It owns its members. */
typedef struct
{
  char *name;
  TactusProperties *settings; /* Every key but its two lists, such as InitialScrollVelocity. */
  GArray *velocities;         /* Of TactusClockLine. */
} TactusQuaGroup;

/* An empty GPtrArray that owns its TactusQuaGroup entries. */
GPtrArray *tactus_qua_groups_new (void);
/* Appends a group without settings or velocities, and lends it. */
TactusQuaGroup *tactus_qua_groups_append (GPtrArray *groups, const char *name);

/* Turns a file's groups into scroll groups of a chart in a draft song. The chart must already have
 * its timing, its main speeds and its notes. */
gboolean tactus_qua_add_groups (TactusSong *song, TactusChart *chart, GPtrArray *groups,
                                GPtrArray *losses, GError **error);

/* The opposite. Changes a draft song's chart so that its main speeds are those to write, and its
 * notes name the groups as the file will. Returns the groups in the file's order. */
GPtrArray *tactus_qua_take_groups (TactusSong *song, TactusChart *chart, GPtrArray *losses);
