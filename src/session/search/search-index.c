/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/search/search-index.h"

#include <glib/gi18n.h>

#include "formats/profile/built-in-profiles.h"
#include "model/commands/notation.h"
#include "session/search/command-words.h"
#include "session/search/text-search.h"

#define MAX_RECENT_ITEMS 12
#define MAX_NAME_CHARS 100

struct TactusSearchIndex
{
  GPtrArray *items;
  TactusProfile *profile; /* Of the song, or NULL. */
  GPtrArray *stem_names;
};

static void
free_item (gpointer data)
{
  TactusSearchItem *item = data;

  g_free (item->id);
  g_free (item->title);
  g_free (item->context);
  g_free (item->keys);
  g_free (item->argument);
  g_ptr_array_unref (item->names);
  g_free (item->details);
  g_free (item);
}

/* Takes over the strings of `fields`. `more_details` is searched, but not shown. */
static TactusSearchItem *
add_item (TactusSearchIndex *index, TactusSearchItem fields, const char *more_details)
{
  TactusSearchItem *item = g_memdup2 (&fields, sizeof fields);
  g_autofree char *details = g_strjoin (" ", item->context, more_details, item->keys, NULL);

  item->names = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (item->names, tactus_search_fold (item->title));
  item->details = tactus_search_fold (details);
  g_ptr_array_add (index->items, item);
  return item;
}

/* `phrases` has semicolons between them. A translator may have typed those in full width. */
static void
add_names (TactusSearchItem *item, const char *phrases)
{
  g_autofree char *normal = g_utf8_normalize (phrases, -1, G_NORMALIZE_NFKC);
  g_auto (GStrv) list = g_strsplit (normal, ";", -1);

  for (guint i = 0; list[i] != NULL; i++)
    g_ptr_array_add (item->names, tactus_search_fold (list[i]));
}

/* Adds both languages, because charters everywhere use English terms such as "SV". */
static void
add_translated_names (TactusSearchItem *item, const char *translated, const char *english)
{
  add_names (item, translated);
  if (!g_str_equal (translated, english))
    add_names (item, english);
}

static char *
dup_short_name (const char *name)
{
  if (*name == '\0')
    return g_strdup (_ ("Untitled"));
  return g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_NAME_CHARS));
}

static void
add_difficulties (TactusSearchIndex *index, const TactusSong *song)
{
  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);
      char *name = dup_short_name (chart->name);

      add_item (index,
                (TactusSearchItem){ TACTUS_SEARCH_DIFFICULTY,
                                    g_strconcat ("difficulty:", name, NULL), name,
                                    g_strdup (C_ ("search result", "Switch to this difficulty")),
                                    .is_enabled = TRUE, .chart_id = chart->id },
                "difficulty");
    }
}

static void
add_sections (TactusSearchIndex *index, const TactusSong *song)
{
  TACTUS_FOR_EACH_NOTE (section, song->sections)
    {
      double time_s = tactus_timing_get_time_s (song->timing, section->ticks);
      g_autofree char *time = tactus_notation_format_time (time_s, 0);
      char *name = dup_short_name (tactus_section_get_name (section));
      /* Translators: describes a search result. %s is a time in the song, such as "1:23". */
      char *context = g_strdup_printf (_ ("Section at %s"), time);

      add_item (index,
                (TactusSearchItem){ TACTUS_SEARCH_SECTION,
                                    g_strconcat ("section:", time, ":", name, NULL), name, context,
                                    .is_enabled = TRUE, .time_s = time_s },
                "section");
    }
}

TactusSearchIndex *
tactus_search_index_new (TactusSession *session)
{
  TactusSearchIndex *index = g_new0 (TactusSearchIndex, 1);
  const TactusSong *song = session != NULL ? tactus_session_get_song (session) : NULL;

  index->items = g_ptr_array_new_with_free_func (free_item);
  index->stem_names = g_ptr_array_new_with_free_func (g_free);
  if (song != NULL)
    {
      TactusStemMix *mix = tactus_document_get_stem_mix (tactus_session_get_document (session));

      for (guint i = 0; i < tactus_stem_mix_get_n_stems (mix); i++)
        g_ptr_array_add (index->stem_names, g_strdup (tactus_stem_mix_get_stem (mix, i)->name));
      index->profile = song->profile != NULL ? tactus_profile_ref (song->profile) : NULL;
      add_difficulties (index, song);
      add_sections (index, song);
    }
  return index;
}

void
tactus_search_index_free (TactusSearchIndex *index)
{
  g_ptr_array_unref (index->items);
  g_ptr_array_unref (index->stem_names);
  g_clear_pointer (&index->profile, tactus_profile_unref);
  g_free (index);
}

const char *
tactus_search_get_command_title (const TactusCommand *command)
{
  const TactusCommandWords *row = tactus_command_words_find (command->name);

  if (row != NULL && row->title != NULL)
    return g_dpgettext2 (NULL, TACTUS_SEARCH_TITLE_CONTEXT, row->title);
  return tactus_command_get_label (command);
}

/* Takes over `title`. `argument` may be NULL. */
static TactusSearchItem *
add_command_item (TactusSearchIndex *index, const TactusCommand *command, char *title,
                  const char *argument, const char *keys, gboolean is_enabled)
{
  const TactusCommandWords *row = tactus_command_words_find (command->name);
  TactusSearchItem *item = add_item (
      index,
      (TactusSearchItem){ TACTUS_SEARCH_COMMAND, g_strjoin (":", command->name, argument, NULL),
                          title, g_strdup (tactus_menu_get_title (command->menu)), g_strdup (keys),
                          is_enabled, command, g_strdup (argument) },
      command->name);

  add_translated_names (item, tactus_command_get_label (command), command->label);
  if (row != NULL && row->title != NULL)
    add_names (item, row->title);
  if (row != NULL && row->words != NULL)
    add_translated_names (item, g_dpgettext2 (NULL, TACTUS_SEARCH_WORDS_CONTEXT, row->words),
                          row->words);
  if (command->keywords != NULL)
    add_translated_names (item,
                          command->context != NULL
                              ? g_dpgettext2 (NULL, command->context, command->keywords)
                              : _ (command->keywords),
                          command->keywords);
  return item;
}

/* Adds the command for one game, stem, or kind of note or event. `label` names that thing, and is
 * a text of `profile`. `argument`, `keys` and `profile` may be NULL. */
static void
add_with_label (TactusSearchIndex *index, const TactusCommand *command, const char *argument,
                const char *keys, const TactusProfile *profile, const char *label)
{
  const char *translated = profile != NULL ? tactus_profile_translate (profile, label) : label;
  /* Translators: a command and what it is applied to, as in "Place Event: Kiai". */
  char *title = g_strdup_printf (C_ ("search result", "%1$s: %2$s"),
                                 tactus_search_get_command_title (command), translated);

  add_translated_names (add_command_item (index, command, title, argument, keys, TRUE), translated,
                        label);
}

/* Nobody knows by heart the names that these commands take, so each name becomes an item. Nor does
 * "First Kind" say which kind that is. For any other command this adds nothing. */
static void
add_named_items (TactusSearchIndex *index, const TactusCommand *command, const char *keys)
{
  const TactusProfile *profile = index->profile, *game;
  const char *name = command->name;

  if (g_str_equal (name, "set-profile"))
    for (guint i = 0; (game = tactus_profile_get_built_in (i)) != NULL; i++)
      add_with_label (index, command, game->built_in_name, NULL, game, game->title);
  if (g_str_equal (name, "mute-stem") || g_str_equal (name, "solo-stem"))
    for (guint i = 0; i < index->stem_names->len; i++)
      add_with_label (index, command, index->stem_names->pdata[i], NULL, NULL,
                      index->stem_names->pdata[i]);
  if (profile == NULL)
    return;
  if (g_str_equal (name, "toggle-kind") || g_str_equal (name, "select-kind"))
    for (const TactusNoteKind *kind = profile->kinds; kind->tag != NULL; kind++)
      add_with_label (index, command, kind->tag, NULL, profile, kind->label);
  if (g_str_has_prefix (name, "kind-"))
    for (int i = 0; profile->kinds[i].tag != NULL; i++)
      if (i + 1 == command->value)
        add_with_label (index, command, NULL, keys, profile, profile->kinds[i].label);
  if (g_str_equal (name, "add-event") || g_str_equal (name, "select-events"))
    for (const TactusProfileEvent *event = profile->events; event->name != NULL; event++)
      add_with_label (index, command, event->name, NULL, profile, event->label);
}

void
tactus_search_index_add_command (TactusSearchIndex *index, const TactusCommand *command,
                                 const char *keys, gboolean is_enabled)
{
  guint n_items = index->items->len;

  if (is_enabled)
    add_named_items (index, command, keys);
  if (index->items->len == n_items)
    add_command_item (index, command, g_strdup (tactus_search_get_command_title (command)), NULL,
                      keys, is_enabled);
}

/* The groups of results, from the worst to the best. */
typedef enum
{
  GROUP_NO_MATCH,
  GROUP_LOOSE,  /* A word is in the middle of a word, or misspelled; or no word is in a name. */
  GROUP_STARTS, /* Each word of the query starts a word. */
  GROUP_EXACT,  /* The query is one of the item's names. */
} Group;

typedef struct
{
  TactusSearchItem *item;
  Group group;
  guint recency; /* 0 if the item is not recent. The newest has the highest number. */
  guint score;
  int n_title_spaces; /* Of two equal matches, the title with fewer words is the likelier. */
} Result;

typedef struct
{
  char *folded;
  GStrv words;
  gboolean forgives_mistakes;
} Query;

static TactusMatch
match_word (const Query *query, const char *word, const char *text)
{
  TactusMatch match = tactus_search_match_word (word, text);

  if (match == TACTUS_MATCH_NONE && query->forgives_mistakes
      && tactus_search_match_misspelled (word, text))
    return TACTUS_MATCH_INSIDE;
  return match;
}

/* Sets the result's group and score. A match in the title counts for more than one in another name,
 * and that for more than one in the details. */
static void
rate (Result *result, const Query *query)
{
  const GPtrArray *names = result->item->names;
  TactusMatch worst = TACTUS_MATCH_WORD, best_in_names = TACTUS_MATCH_NONE;

  for (GStrv word = query->words; *word != NULL; word++)
    {
      TactusMatch in_title = match_word (query, *word, names->pdata[0]), in_names = in_title;
      TactusMatch in_details = match_word (query, *word, result->item->details);

      for (guint i = 1; i < names->len && in_names < TACTUS_MATCH_WORD; i++)
        {
          TactusMatch in_name = match_word (query, *word, names->pdata[i]);

          in_names = MAX (in_names, in_name);
        }
      worst = MIN (worst, MAX (in_names, in_details));
      if (worst == TACTUS_MATCH_NONE)
        return;
      best_in_names = MAX (best_in_names, in_names);
      result->score += MAX (MAX (in_title * 4, in_names * 2), in_details);
    }
  result->score += g_str_has_prefix (names->pdata[0], query->folded);
  for (const char *at = names->pdata[0]; *at != '\0'; at++)
    result->n_title_spaces += *at == ' ';
  result->group = MIN (worst, best_in_names) >= TACTUS_MATCH_START ? GROUP_STARTS : GROUP_LOOSE;
  for (guint i = 0; i < names->len; i++)
    if (tactus_search_texts_equal (names->pdata[i], query->folded))
      result->group = GROUP_EXACT;
}

static guint
get_recency (const TactusSearchItem *item, const char *const *recent_ids)
{
  for (guint i = 0; i < MAX_RECENT_ITEMS && recent_ids[i] != NULL; i++)
    if (g_str_equal (recent_ids[i], item->id))
      return MAX_RECENT_ITEMS - i;
  return 0;
}

/* A command that is disabled keeps the place that its name earns. If it sank, Enter would run some
 * other command than the one that the user asked for. */
static int
compare_results (gconstpointer first, gconstpointer second)
{
  const Result *a = first, *b = second;

  if (a->group != b->group)
    return (int)b->group - (int)a->group;
  if (a->recency != b->recency)
    return (int)b->recency - (int)a->recency;
  if (a->score != b->score)
    return (int)b->score - (int)a->score;
  if (a->n_title_spaces != b->n_title_spaces)
    return a->n_title_spaces - b->n_title_spaces;
  return b->item->is_enabled - a->item->is_enabled;
}

static void
collect_results (const TactusSearchIndex *index, const Query *query, const char *const *recent_ids,
                 GArray *results)
{
  for (guint i = 0; i < index->items->len; i++)
    {
      Result result = { index->items->pdata[i] };

      if (query->words[0] != NULL)
        rate (&result, query);
      else
        result.group = GROUP_LOOSE;
      if (result.group == GROUP_NO_MATCH)
        continue;
      result.recency = get_recency (result.item, recent_ids);
      g_array_append_val (results, result);
    }
}

GPtrArray *
tactus_search_index_find (const TactusSearchIndex *index, const char *query,
                          const char *const *recent_ids)
{
  g_autofree char *folded = tactus_search_fold (query);
  g_auto (GStrv) words = tactus_search_split_query (query);
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (Result));
  GPtrArray *items = g_ptr_array_new ();

  collect_results (index, &(Query){ folded, words, FALSE }, recent_ids, results);
  if (results->len == 0)
    collect_results (index, &(Query){ folded, words, TRUE }, recent_ids, results);
  /* The sort is stable, so equal results stay in the order in which they were added. */
  g_array_sort (results, compare_results);
  for (guint i = 0; i < results->len; i++)
    g_ptr_array_add (items, g_array_index (results, Result, i).item);
  return items;
}

GStrv
tactus_search_add_recent (const char *const *recent_ids, const TactusSearchItem *item)
{
  GStrv ids = g_new0 (char *, MAX_RECENT_ITEMS + 1);
  guint n_ids = 0;

  ids[n_ids++] = g_strdup (item->id);
  for (; *recent_ids != NULL && n_ids < MAX_RECENT_ITEMS; recent_ids++)
    if (!g_str_equal (*recent_ids, item->id))
      ids[n_ids++] = g_strdup (*recent_ids);
  return ids;
}
