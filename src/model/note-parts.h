/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/note.h"

/* Which parts of a note the player is judged on. As a rule that is every point of it. Games make
 * exceptions, which a chart gives as words of the note's tag and as properties of its points. */

/* A long note that is only drawn. */
#define TACTUS_TAG_GUIDE "guide"
/* A short note that is a sign to the game, and is not played. */
#define TACTUS_TAG_MARKER "marker"
#define TACTUS_TAG_HIDDEN_START "hidden-start"
#define TACTUS_TAG_HIDDEN_END "hidden-end"

/* Boolean properties of a slide's middle point. */
#define TACTUS_POINT_HIDDEN "hidden"     /* It shapes the slide, but is not judged. */
#define TACTUS_POINT_ATTACHED "attached" /* It lies on the slide's body, and does not bend it. */

/* A tag may be several words with spaces between them, and so may `word`. Letter case does not
 * count. `tag` may be NULL. */
gboolean tactus_tag_has_word (const char *tag, const char *word);
gboolean tactus_note_has_tag_word (const TactusNote *note, const char *word);
void tactus_note_add_tag_word (TactusNote *note, const char *word);

/* FALSE for a guide and for a marker, of which no part is judged. */
gboolean tactus_note_is_played (const TactusNote *note);
/* Whether the point with that index, as in tactus_note_get_point(), is shown and judged. */
gboolean tactus_note_is_judged (const TactusNote *note, guint index);
/* FALSE for an attached point. Its lane and width are only the nearest whole ones, so a slide's
 * body is drawn from one point that bends it to the next. */
gboolean tactus_note_is_bent_at (const TactusNote *note, guint index);
/* The note's edges, in lanes, at a position between its head and its end. */
void tactus_note_get_edges_at (const TactusNote *note, gint64 ticks, double *left, double *right);
