/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/clip.h"

/* Notes as the JSON text on the clipboard, each written as in the native format:
 * `{"format": "tactus-notes", "version": 1, "lanes": 4, "notes": [...]}`. */

/* `notes` is a note array from a chart of `lanes` lanes. `timing` adds their times, and may be
 * NULL. */
char *tactus_clipboard_write (GArray *notes, int lanes, const TactusTiming *timing);

/* A sorted note array at the beats that the text gives. Also takes a bare list of notes, and lines
 * copied out of a chart file. `lanes`, which may be NULL, gets the source's lane count, or else as
 * many as the notes need. `text` need not be valid UTF-8. */
GArray *tactus_clipboard_read (const char *text, int *lanes, GError **error);

/* The same for a note array of a game's events or of scroll speeds, as `track` says: `{"format":
 * "tactus-events", "version": 1, "events": [...]}`, and likewise with "speeds". The reader returns
 * NULL for any other text, and for a list of none. */
char *tactus_clipboard_write_events (GArray *events, TactusTrack track);
GArray *tactus_clipboard_read_events (const char *text, TactusTrack track);

/* A range is written as its notes are, with the members `range` (`from` and `to`, in beats),
 * `speeds` and `events` beside them. The reader returns FALSE for any other text. It sets the error
 * only for a range with a wrong value. */
char *tactus_clipboard_write_clip (const TactusClip *clip, int lanes, const TactusTiming *timing);
gboolean tactus_clipboard_read_clip (const char *text, TactusClip *clip, GError **error);
