/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum
{
  TACTUS_LOCATION_CHARTS,
  TACTUS_LOCATION_LOCALE,
  TACTUS_LOCATION_SCHEMAS,
  TACTUS_LOCATION_SCRIPTS,
  TACTUS_LOCATION_TEMPLATE, /* The file from which a new translation starts. */
} TactusLocation;

/* Where the running program's own files are, whether it is installed, moved with its prefix, or
 * run from the build folder. */
char *tactus_location_dup_path (TactusLocation location);

/* Sets the user's locale and tells gettext where the translations are. Call it first in main(). */
void tactus_location_bind_translations (void);
