/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* The things that the command search can find, and the order in which it offers them. An index is
 * a snapshot: make a new one whenever the search opens. */
typedef struct TactusSearchIndex TactusSearchIndex;

typedef enum
{
  TACTUS_SEARCH_COMMAND,
  TACTUS_SEARCH_DIFFICULTY,
  TACTUS_SEARCH_SECTION,
} TactusSearchItemType;

typedef struct
{
  TactusSearchItemType type;
  char *id;      /* The same every time the program runs, for the list of recent items. */
  char *title;   /* Translated plain text, as are the next two. */
  char *context; /* Says what the title is: a command's menu, or that it is a section. */
  char *keys;    /* The command's keyboard shortcut as the user reads it, or NULL. */
  gboolean is_enabled;

  const TactusCommand *command;
  char *argument; /* The text of the command's first parameter, or NULL to leave it open. */
  guint chart_id; /* Of a difficulty. */
  double time_s;  /* Of a section. */

  /*< private >*/
  GPtrArray *names; /* Folded. The title comes first, then every other name for the item. */
  char *details;    /* Folded. The context, the keys and the command's name. */
} TactusSearchItem;

/* `session` may be NULL. Otherwise the index starts with its difficulties and sections. */
TactusSearchIndex *tactus_search_index_new (TactusSession *session);
void tactus_search_index_free (TactusSearchIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusSearchIndex, tactus_search_index_free)

/* Adds a command, which must outlive the index. `keys` may be NULL. A command whose argument is a
 * game, a stem, or one of the game's kinds of note or event, is added once for each of those. */
void tactus_search_index_add_command (TactusSearchIndex *index, const TactusCommand *command,
                                      const char *keys, gboolean is_enabled);

/* Returns a new array of the items that match the query, best first. The index keeps the items.
 * `recent_ids` lists what was chosen lately, newest first.
 *
 * Every word of the query must match. Items for which the query is exactly a name come first, then
 * those in which each word starts a word, then the rest. Within each of those groups, recent items
 * come first. An empty query matches everything. If nothing matches, one typing mistake in each
 * word is forgiven. */
GPtrArray *tactus_search_index_find (const TactusSearchIndex *index, const char *query,
                                     const char *const *recent_ids);

/* Returns the list of recent ids after the item has been chosen. The list has a limited length. */
GStrv tactus_search_add_recent (const char *const *recent_ids, const TactusSearchItem *item);

/* The title of a command outside its menu, such as "Show the Song Page" for "Song". Translated. */
const char *tactus_search_get_command_title (const TactusCommand *command);
