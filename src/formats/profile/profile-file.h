/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/json/json-reader.h"
#include "model/song.h"

/* A profile as a JSON file. It may come from a stranger, so its size is limited, and its pictures
 * and sounds must lie in its own folder or below. */

#define TACTUS_PROFILE_SUFFIX ".profile.json"
#define TACTUS_MAX_PROFILE_BYTES ((gsize)1024 * 1024)

/* Reads a file's bytes. `path` is the file's absolute path, which need not exist, or NULL for a
 * profile that names no other files. An error names the place, such as `kinds[2].color`. */
TactusProfile *tactus_profile_read (GBytes *bytes, const char *path, GError **error);
/* The same for one of Tactus's own. `name` must outlive the profile. */
TactusProfile *tactus_profile_read_built_in (GBytes *bytes, const char *name, GError **error);
/* The same for a file that is already parsed, such as another profile's changed `source`. */
TactusProfile *tactus_profile_new_from_source (const TactusProperties *source, const char *path,
                                               GError **error);
/* Reads the list of fields in one member of `object`, and stores it in the profile's memory. The
 * fields borrow their text from `object`, and are translated with `context`. A script describes its
 * parameters in the same way. */
const TactusField *tactus_profile_read_fields (TactusProfile *profile, const TactusJson *object,
                                               const char *member, const char *context);
/* The text of a profile's file, with each kind, event and field on a line of its own. */
GBytes *tactus_profile_write (const TactusProperties *source);
