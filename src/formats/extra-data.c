/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/extra-data.h"

#include "formats/profile/built-in-profiles.h"
#include "formats/text/span.h"
#include "model/song-profile.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/wording.h"

#define BOOKKEEPING "file"
/* A tempo from any MIDI file remembers there how that file spelled it. */
#define MIDI_BOOKKEEPING "midi"
/* A song may have any number of names, and a message lists this many. */
#define MAX_LISTED_NAMES 24

/* What a property is on, which decides its label and the message. */
typedef enum
{
  OWNER_SONG,
  OWNER_CHART,
  OWNER_NOTE,
  OWNER_TIMING, /* A timing point or an event. */
} Owner;

/* The names that one message lists. */
typedef struct
{
  const TactusGameDescription *game; /* NULL for members that Tactus does not know. */
  Owner owner;
  GPtrArray *names;
  gboolean has_more_names;
  guint count;      /* Of the notes, points or events concerned. */
  guint last_visit; /* The one that was counted last. */
  GArray *notes;    /* For OWNER_NOTE. */
} Finding;

typedef struct
{
  const char *kind;
  guint count;
} LostKind;

typedef struct
{
  const TactusFormat *format;
  GPtrArray *games; /* Every TactusGameDescription. */
  GArray *findings; /* Of Finding. */
  GArray *kinds;    /* Of LostKind. */
  guint n_more_events;
  guint visit; /* Numbers the things whose properties are looked at. */
} Search;

static gboolean
lists (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

/* Whether the format's writer uses the property, although it is not of its game. */
static gboolean
is_carried (const TactusFormat *format, const TactusGameDescription *game, const char *name)
{
  gsize skipped = game != NULL ? strlen (game->name) + 1 : 0;

  for (const char *const *path = format->other_properties; path != NULL && *path != NULL; path++)
    if ((game == NULL || (g_str_has_prefix (*path, game->name) && (*path)[skipped - 1] == '/'))
        && g_str_equal (*path + skipped, name))
      return TRUE;
  return FALSE;
}

static Finding *
get_finding (Search *search, const TactusGameDescription *game, Owner owner)
{
  guint i = 0;

  while (i < search->findings->len
         && (g_array_index (search->findings, Finding, i).game != game
             || g_array_index (search->findings, Finding, i).owner != owner))
    i++;
  if (i == search->findings->len)
    g_array_append_val (search->findings, ((Finding){ game, owner, g_ptr_array_new () }));
  return &g_array_index (search->findings, Finding, i);
}

/* `note` is NULL for any owner but a note. */
static void
add_name (Search *search, const TactusGameDescription *game, Owner owner, const char *name,
          const TactusNote *note)
{
  if (is_carried (search->format, game, name))
    return;

  Finding *finding = get_finding (search, game, owner);

  if (!g_ptr_array_find_with_equal_func (finding->names, name, g_str_equal, NULL))
    {
      if (finding->names->len < MAX_LISTED_NAMES)
        g_ptr_array_add (finding->names, (gpointer)name);
      else
        finding->has_more_names = TRUE;
    }
  if (finding->last_visit == search->visit)
    return;
  finding->last_visit = search->visit;
  finding->count++;
  if (note != NULL && finding->notes == NULL)
    finding->notes = tactus_note_array_new ();
  if (note != NULL)
    tactus_note_array_add (finding->notes, note);
}

static const TactusGameDescription *
find_game (const Search *search, const TactusProperty *member)
{
  for (guint i = 0; member->value.type == TACTUS_VALUE_MAP && i < search->games->len; i++)
    if (g_str_equal (((const TactusGameDescription *)search->games->pdata[i])->name, member->name))
      return search->games->pdata[i];
  return NULL;
}

/* `skipped` is a member that the caller has accounted for, or NULL. */
static void
search_members (Search *search, const TactusProperties *properties, Owner owner,
                const char *skipped, const TactusNote *note)
{
  for (guint i = 0; i < tactus_properties_get_length (properties); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (properties, i);
      const TactusGameDescription *game = find_game (search, member);

      if (game == NULL && g_strcmp0 (member->name, skipped) != 0)
        add_name (search, NULL, owner, member->name, note);
      if (game == NULL || game == search->format->description)
        continue;
      for (guint j = 0; j < tactus_properties_get_length (member->value.items); j++)
        {
          const char *name = tactus_properties_get_item (member->value.items, j)->name;

          if (!g_str_equal (name, BOOKKEEPING))
            add_name (search, game, owner, name, note);
        }
    }
}

static void
search_properties (Search *search, const TactusProperties *properties, Owner owner,
                   const char *skipped)
{
  search->visit++;
  search_members (search, properties, owner, skipped, NULL);
}

static void
search_timing (Search *search, const TactusTiming *timing, Owner owner)
{
  search_properties (search, tactus_timing_get_properties (timing), owner, NULL);
  for (int kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    {
      guint n_points;
      const TactusTimingPoint *points = tactus_timing_get_points (timing, kind, &n_points);

      for (guint i = 0; i < n_points; i++)
        search_properties (search, points[i].properties, OWNER_TIMING, MIDI_BOOKKEEPING);
    }
}

static void
count_lost_event (Search *search, const char *kind)
{
  for (guint i = 0; i < search->kinds->len; i++)
    if (g_str_equal (g_array_index (search->kinds, LostKind, i).kind, kind))
      {
        g_array_index (search->kinds, LostKind, i).count++;
        return;
      }
  if (search->kinds->len < MAX_LISTED_NAMES)
    g_array_append_val (search->kinds, ((LostKind){ kind, 1 }));
  else
    search->n_more_events++;
}

static void
search_events (Search *search, const TactusNoteList *events)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    if (tactus_event_is_kind (event, BOOKKEEPING))
      continue;
    else if (lists (search->format->event_kinds, tactus_note_get_tag (event)))
      search_properties (search, tactus_note_get_properties (event), OWNER_TIMING, "fields");
    else
      count_lost_event (search, tactus_note_get_tag (event));
}

/* Each writer reports the speeds and sections that it leaves out, so this is for their extras.
 * `value_name` is the property that holds the event's own value. */
static void
search_markers (Search *search, const TactusNoteList *markers, const char *value_name)
{
  TACTUS_FOR_EACH_NOTE (marker, markers)
    search_properties (search, tactus_note_get_properties (marker), OWNER_TIMING, value_name);
}

static gboolean
is_in_scroll_group (const TactusChart *chart, const TactusNote *note)
{
  return tactus_scroll_groups_find (chart->scroll_groups, tactus_note_get_scroll_group (note), NULL)
         != NULL;
}

static void
report_scroll_groups (const TactusChart *chart, GPtrArray *losses)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    if (is_in_scroll_group (chart, note))
      tactus_note_array_add (notes, note);
  tactus_losses_add_scroll_groups (losses, chart->scroll_groups->len, chart->id,
                                   notes->len > 0 ? notes : NULL);
}

static void
search_notes (Search *search, const TactusChart *chart)
{
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    {
      const char *skipped = is_in_scroll_group (chart, note) ? TACTUS_NOTE_SCROLL_GROUP : NULL;
      gint64 index;

      search->visit++;
      search_members (search, tactus_note_get_properties (note), OWNER_NOTE, skipped, note);
      for (guint i = 1; note->type == TACTUS_NOTE_SLIDE && i < tactus_note_get_n_points (note); i++)
        search_members (search, tactus_note_get_point (note, i).properties, OWNER_NOTE, NULL, note);
      if (tactus_note_get_index (note, &index))
        add_name (search, NULL, OWNER_NOTE, "note_index", note);
    }
}

/* The label of a game's field. A name that the game does not describe is shown with spaces. */
static void
append_label (GString *list, const Finding *finding, const char *name)
{
  const TactusGameDescription *game = finding->game;
  const TactusField *field = NULL;

  if (game != NULL)
    {
      const TactusField *const all[] = { game->song_fields, game->chart_fields, game->note_fields };

      for (guint i = 0; i < G_N_ELEMENTS (all) && field == NULL; i++)
        field = tactus_fields_find (all[(finding->owner + i) % G_N_ELEMENTS (all)], name);
    }

  g_autofree char *excerpt = tactus_span_dup_excerpt (tactus_span_of_string (name));

  tactus_wording_add_to_list (list, "%s",
                              field != NULL  ? tactus_field_get_label (field)
                              : game != NULL ? g_strdelimit (excerpt, "_", ' ')
                                             : excerpt);
}

static char *
describe_game_data (const Finding *finding, const char *list)
{
  const char *game = _ (finding->game->title);
  guint n = finding->count;

  if (finding->owner == OWNER_NOTE)
    return g_strdup_printf (
        /* Translators: a number of notes, a game, and a list of that game's settings. */
        ngettext ("%u note loses its %s settings: %s", "%u notes lose their %s settings: %s", n), n,
        game, list);
  if (finding->owner == OWNER_TIMING)
    /* Translators: the first %s is a game, and the second a list of its settings. */
    return g_strdup_printf (ngettext ("%u timing point or event loses its %s settings: %s",
                                      "%u timing points or events lose their %s settings: %s", n),
                            n, game, list);
  if (finding->owner == OWNER_SONG)
    /* Translators: the first %s is a game, and the second a list of its settings. */
    return g_strdup_printf (_ ("The song’s %s settings are left out: %s"), game, list);
  /* Translators: the first %s is a game, and the second a list of its settings. */
  return g_strdup_printf (_ ("The difficulty’s %s settings are left out: %s"), game, list);
}

static char *
describe_unknown_members (const Finding *finding, const char *list)
{
  guint n = finding->count;

  if (finding->owner == OWNER_NOTE)
    return g_strdup_printf (
        /* Translators: a number of notes, then a list of names of values. */
        ngettext ("%u note loses its extra data: %s", "%u notes lose their extra data: %s", n), n,
        list);
  if (finding->owner == OWNER_TIMING)
    /* Translators: %s lists names that a chart file uses and the target format lacks. */
    return g_strdup_printf (ngettext ("%u timing point or event loses its extra data: %s",
                                      "%u timing points or events lose their extra data: %s", n),
                            n, list);
  if (finding->owner == OWNER_SONG)
    /* Translators: %s lists names that a chart file uses and the target format lacks. */
    return g_strdup_printf (_ ("The song’s extra data is left out: %s"), list);
  /* Translators: %s lists names that a chart file uses and the target format lacks. */
  return g_strdup_printf (_ ("The difficulty’s extra data is left out: %s"), list);
}

/* Adds a loss for each finding so far, and starts afresh. `chart` holds the notes that were
 * searched, and is named where the song has several. */
static void
report_findings (Search *search, const TactusSong *song, const TactusChart *chart,
                 GPtrArray *losses)
{
  for (guint i = 0; i < search->findings->len; i++)
    {
      Finding *finding = &g_array_index (search->findings, Finding, i);
      g_autoptr (GString) list = g_string_new (NULL);

      for (guint j = 0; j < finding->names->len; j++)
        append_label (list, finding, finding->names->pdata[j]);
      if (finding->has_more_names)
        tactus_wording_add_to_list (list, "…");

      g_autofree char *message = finding->game != NULL
                                     ? describe_game_data (finding, list->str)
                                     : describe_unknown_members (finding, list->str);
      g_autofree char *line = chart != NULL && song->charts->len > 1
                                  ? tactus_wording_prefix_name (chart->name, message)
                                  : g_strdup (message);

      tactus_losses_add_notes (losses, chart != NULL ? chart->id : 0, finding->notes, "%s", line);
      g_ptr_array_unref (finding->names);
      g_clear_pointer (&finding->notes, g_array_unref);
    }
  g_array_set_size (search->findings, 0);
}

static void
report_events (const Search *search, const TactusSong *song, GPtrArray *losses)
{
  for (guint i = 0; i < search->kinds->len; i++)
    {
      LostKind lost = g_array_index (search->kinds, LostKind, i);
      const char *label = tactus_profile_find_event_label (song->profile, lost.kind);
      g_autofree char *name = tactus_span_dup_excerpt (tactus_span_of_string (lost.kind));

      tactus_losses_add (
          losses,
          /* Translators: %s is a kind of event, such as “Kiai Time”. */
          ngettext ("%u “%s” event is left out", "%u “%s” events are left out", lost.count),
          lost.count, label != NULL ? label : g_strdelimit (name, "_", ' '));
    }
  if (search->n_more_events > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of events. */
                       ngettext ("%u event of another kind is left out",
                                 "%u events of other kinds are left out", search->n_more_events),
                       search->n_more_events);
}

/* Searches all but the notes. Returns whether the chart follows the song's timing. */
static gboolean
search_chart (Search *search, const TactusChart *chart)
{
  search_properties (search, chart->properties, OWNER_CHART, NULL);
  search_events (search, chart->events);
  if (chart->speeds != NULL)
    search_markers (search, chart->speeds, "factor");
  for (guint i = 0; search->format->holds_scroll_groups && i < chart->scroll_groups->len; i++)
    {
      const TactusScrollGroup *group = tactus_scroll_groups_get (chart->scroll_groups, i);

      search_properties (search, group->properties, OWNER_CHART, NULL);
      search_markers (search, group->speeds, "factor");
    }
  if (chart->timing != NULL)
    search_timing (search, chart->timing, OWNER_CHART);
  return chart->timing == NULL;
}

void
tactus_extra_data_report (const TactusFormat *format, const TactusSong *song,
                          const TactusChart *chart, GPtrArray *losses)
{
  g_autoptr (GPtrArray) games = g_ptr_array_new ();
  g_autoptr (GArray) findings = g_array_new (FALSE, FALSE, sizeof (Finding));
  g_autoptr (GArray) kinds = g_array_new (FALSE, FALSE, sizeof (LostKind));
  g_autoptr (TactusSong) without_profile = tactus_song_copy (song);
  Search search = { format, games, findings, kinds };
  guint n_charts = chart != NULL ? 1 : song->charts->len;
  gboolean uses_song_timing = FALSE;

  while (tactus_game_description_get (games->len) != NULL)
    g_ptr_array_add (games, (gpointer)tactus_game_description_get (games->len));
  /* Which game the song is for, and that game's rules, mean nothing in another game's file. */
  tactus_song_set_profile (without_profile, NULL, NULL);
  search_properties (&search, without_profile->properties, OWNER_SONG, NULL);
  search_events (&search, song->events);
  search_markers (&search, song->sections, "name");
  for (guint i = 0; i < n_charts; i++)
    uses_song_timing |=
        search_chart (&search, chart != NULL ? chart : tactus_song_get_chart (song, i));
  if (uses_song_timing)
    {
      search_timing (&search, song->timing, OWNER_SONG);
      search_markers (&search, song->speeds, "factor");
    }
  report_findings (&search, song, NULL, losses);
  report_events (&search, song, losses);
  for (guint i = 0; i < n_charts; i++)
    {
      const TactusChart *searched = chart != NULL ? chart : tactus_song_get_chart (song, i);

      if (!format->holds_scroll_groups)
        report_scroll_groups (searched, losses);
      search_notes (&search, searched);
      report_findings (&search, song, searched, losses);
    }
  if (song->lead_in_s != TACTUS_DEFAULT_LEAD_IN_S)
    /* Translators: the lead-in is the silence before a song starts. */
    tactus_losses_add_remark (losses, _ ("The format has no place for the lead-in"));
}
