/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/json/json-reader.h"
#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-tags.h"
#include "formats/sekai/usc.h"
#include "formats/song-folder.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BEATS ((double)TACTUS_MAX_TICKS / (double)TACTUS_TICKS_PER_BEAT)

typedef struct
{
  TactusUscForm form;
  gint64 n_groups; /* Of speeds, in the whole file. */
  gint64 next_group;
  GArray *tempos, *speeds; /* Of Change. */
  GArray *notes, *events;  /* Note arrays. */
  gsize n_note_points, n_timing_points;
  guint n_unusable_tempos;
} Reader;

/* A tempo, or a speed of some group. */
typedef struct
{
  gint64 group, ticks;
  double beat, value;
  const TactusProperties *object;
} Change;

static const TactusProperties *
get_members (const TactusJson *object)
{
  return object->value.items;
}

static gboolean
has_word (const TactusProperties *object, const char *name, const char *word)
{
  return g_str_equal (tactus_properties_get_text (object, name, ""), word);
}

static double
read_beat (const TactusJson *object)
{
  tactus_json_require (object, "beat");
  return tactus_json_get_number (object, "beat", -MAX_BEATS, MAX_BEATS, 0);
}

/* Keeps an object as an event, at its beat if it has one. `group` is the index of the group of
 * speeds that it is in, or negative. */
static void
keep_other_object (Reader *reader, const TactusProperties *object, gint64 group)
{
  double beat = tactus_properties_get_number (object, "beat", NAN);
  gint64 ticks = fabs (beat) <= MAX_BEATS ? tactus_ticks_from_beats (beat) : 0;
  g_autoptr (TactusProperties) usual =
      TACTUS_PROPERTIES_NEW ({ "beat", TACTUS_NUMBER (tactus_ticks_to_beats (ticks)) });
  TactusEvent event = tactus_event_new (TACTUS_USC_OTHER_OBJECT, ticks, 0, NULL);
  g_autoptr (TactusProperties) properties = NULL;

  tactus_usc_keep_differences (&properties, TACTUS_USC_OF_POINT, object, usual, NULL);
  if (group >= 0)
    tactus_properties_set (&properties, "sekai/file/group", TACTUS_INTEGER (group));
  tactus_note_set_properties (&event, properties);
  g_array_append_val (reader->events, event);
}

static void
read_change (Reader *reader, const TactusJson *object, const char *name, gint64 group)
{
  gboolean is_tempo = g_str_equal (name, "bpm");
  Change change = { group, .beat = read_beat (object), .object = get_members (object) };

  tactus_json_require (object, name);
  change.ticks = tactus_ticks_from_beats (change.beat);
  change.value = tactus_json_get_number (object, name, -G_MAXDOUBLE, G_MAXDOUBLE, 1);
  if (tactus_json_failed (object)
      || !tactus_import_check_points (++reader->n_timing_points, object->error))
    return;
  if (is_tempo && !(change.value >= TACTUS_MIN_BPM && change.value <= TACTUS_MAX_BPM))
    {
      reader->n_unusable_tempos++;
      keep_other_object (reader, change.object, -1);
    }
  else
    g_array_append_val (is_tempo ? reader->tempos : reader->speeds, change);
}

static void
read_group (Reader *reader, const TactusJson *object)
{
  TactusJson changes = tactus_json_get_array (object, "changes");

  for (guint i = 0; i < tactus_json_get_length (&changes); i++)
    {
      TactusJson change = tactus_json_get_item (&changes, i, TACTUS_JSON_OBJECT);

      read_change (reader, &change, "timeScale", reader->next_group);
    }
  reader->next_group++;
}

/* A point of the file, as the editor shows it. */
typedef struct
{
  const TactusProperties *object;
  double beat;
  int rank; /* A start comes first and an end last, whatever their beats. */
  TactusNotePoint shown;
  TactusUscContext context;
} Point;

/* A place may be between lanes or off the field. The nearest whole lanes on the field are shown. */
static Point
read_point (const Reader *reader, const TactusJson *json)
{
  const TactusProperties *object = get_members (json);
  double beat = read_beat (json), lane = tactus_json_get_number (json, "lane", -1e9, 1e9, 0);
  double size = fabs (tactus_json_get_number (json, "size", -1e9, 1e9, 0.5));
  double middle = lane + TACTUS_SUS_LANES / 2.0;
  int left = (int)CLAMP (floor (middle - size + 0.5), 0, TACTUS_SUS_LANES - 1);
  int right = (int)CLAMP (floor (middle + size + 0.5), left + 1, TACTUS_SUS_LANES);
  gint64 group = tactus_properties_get_integer (object, "timeScaleGroup", 0);
  double speed_ratio = tactus_properties_get_number (object, "speedRatio", 0);
  Point point = { object,
                  beat,
                  has_word (object, "type", "end") - has_word (object, "type", "start"),
                  { tactus_ticks_from_beats (beat), left, right - left },
                  { reader->form, .group = group > 0 && group < reader->n_groups ? group : 0,
                    .speed_ratio = fabs (speed_ratio) < 1e15 ? speed_ratio : 0 } };

  point.shown.ease = has_word (object, "ease", "in")    ? TACTUS_EASE_IN
                     : has_word (object, "ease", "out") ? TACTUS_EASE_OUT
                                                        : TACTUS_EASE_NONE;
  return point;
}

static TactusDirection
get_direction (const TactusProperties *object)
{
  const char *name = tactus_properties_get_text (object, "direction", "none");

  if (g_str_equal (name, "left") || g_str_equal (name, "right"))
    return *name == 'l' ? TACTUS_DIRECTION_LEFT : TACTUS_DIRECTION_RIGHT;
  if (g_str_equal (name, "none"))
    return TACTUS_DIRECTION_NONE;
  return g_str_has_prefix (name, "down") ? TACTUS_DIRECTION_DOWN : TACTUS_DIRECTION_UP;
}

static TactusSusTraits
get_traits (const TactusProperties *object)
{
  gboolean is_trace = tactus_properties_get_boolean (object, "trace", FALSE)
                      || has_word (object, "judgeType", "trace");
  gboolean is_hidden =
      has_word (object, "judgeType", "none") || has_word (object, "type", "ignore");

  return (tactus_properties_get_boolean (object, "critical", FALSE) ? TACTUS_SUS_CRITICAL : 0)
         | (is_trace ? TACTUS_SUS_TRACE : 0) | (is_hidden ? TACTUS_SUS_HIDDEN : 0);
}

/* Keeps the point's speed group and speed ratio under `folder`, where they differ from `usual`'s.
 */
static void
keep_style (TactusProperties **properties, const char *folder, const Point *point,
            const TactusUscContext *usual)
{
  char path[64];

  if (point->context.group != usual->group)
    {
      g_autofree char *id = tactus_usc_dup_group_id (point->context.group);

      g_snprintf (path, sizeof path, "%s/speed_group", folder);
      tactus_properties_set (properties, path, TACTUS_TEXT (id));
    }
  if (point->context.speed_ratio != usual->speed_ratio)
    {
      g_snprintf (path, sizeof path, "%s/speed_ratio", folder);
      tactus_properties_set (properties, path, TACTUS_NUMBER (point->context.speed_ratio));
    }
}

static void
keep_point (TactusProperties **properties, const char *name, const TactusNote *note, guint index,
            Point *point)
{
  point->context.ticks = tactus_note_get_point (note, index).ticks;

  g_autoptr (TactusProperties) usual = tactus_usc_make_point (note, index, &point->context);

  tactus_usc_keep_differences (properties, name, point->object, usual, NULL);
}

static void
read_short_note (Reader *reader, const TactusJson *object, const char *type)
{
  Point point = read_point (reader, object);
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, point.shown.ticks, point.shown.lane);
  g_autoptr (TactusProperties) properties = NULL;

  note.width = (gint16)point.shown.width;
  if (g_str_equal (type, "damage"))
    note.type = TACTUS_NOTE_MINE;
  else if (g_str_equal (type, "single"))
    {
      note.direction = (guint8)get_direction (point.object);
      note.type = note.direction != TACTUS_DIRECTION_NONE ? TACTUS_NOTE_FLICK : TACTUS_NOTE_TAP;
      tactus_sus_tag_short_note (&note, get_traits (point.object) & ~TACTUS_SUS_HIDDEN, FALSE);
    }
  else
    {
      /* Skills and fever go where a SUS file has them. */
      gboolean is_skill = g_str_equal (type, "skill");

      note.lane = is_skill ? 0 : TACTUS_SUS_LANES - 1;
      note.width = 1;
      tactus_sus_tag_short_note (&note,
                                 is_skill                           ? TACTUS_SUS_TYPE_4
                                 : g_str_equal (type, "feverStart") ? TACTUS_SUS_CRITICAL
                                                                    : 0,
                                 TRUE);
    }
  keep_style (&properties, TACTUS_SUS_GAME, &point, &(TactusUscContext){ 0 });
  keep_point (&properties, TACTUS_USC_OF_POINT, &note, 0, &point);
  tactus_note_set_properties (&note, properties);
  g_array_append_val (reader->notes, note);
}

static int
compare_points (gconstpointer first, gconstpointer second)
{
  const Point *a = first, *b = second;

  return a->rank != b->rank ? a->rank - b->rank : (a->beat > b->beat) - (a->beat < b->beat);
}

/* A middle point's "hidden" and "attached". Later forms hide a point by leaving out "critical". */
static TactusProperties *
describe_middle (const TactusProperties *object, gboolean is_guide)
{
  gboolean is_unseen = has_word (object, "type", "hidden");
  gboolean is_attached = is_unseen || has_word (object, "type", "attach");
  gboolean is_hidden =
      is_unseen
      || (!is_attached && !is_guide
          && tactus_properties_get (object, "critical").type != TACTUS_VALUE_BOOLEAN);

  return TACTUS_PROPERTIES_NEW (
      { TACTUS_POINT_HIDDEN, is_hidden ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT },
      { TACTUS_POINT_ATTACHED, is_attached ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT });
}

static void
tag_long_note (TactusNote *note, const TactusProperties *slide, const Point *head, const Point *end,
               gboolean is_guide)
{
  gboolean is_critical = has_word (slide, "color", "yellow")
                         || tactus_properties_get_boolean (slide, "critical", FALSE);
  TactusSusTraits start = is_guide ? 0 : get_traits (head->object);
  TactusSusTraits last = is_guide ? 0 : get_traits (end->object);

  start |= is_critical ? TACTUS_SUS_CRITICAL : 0;
  note->direction = (guint8)(is_guide ? TACTUS_DIRECTION_NONE : get_direction (end->object));
  tactus_sus_tag_long_note (note, is_guide ? TACTUS_SUS_GUIDE : TACTUS_SUS_SLIDE, start,
                            last & ~(start & TACTUS_SUS_CRITICAL));
}

/* The note through the points, with a tag and with all but its kept differences. */
static TactusNote
make_long_note (const TactusProperties *slide, Point *points, TactusNotePoint *path, guint last)
{
  gboolean is_guide =
      has_word (slide, "type", "guide") || !tactus_properties_get_boolean (slide, "active", TRUE)
      || has_word (slide, "subType", "dummy") || has_word (slide, "subType", "fadeDummy");

  for (guint i = 0; i <= last; i++)
    {
      path[i] = points[i].shown;
      path[i].ticks = MAX (path[i].ticks, path[i > 0 ? i - 1 : 0].ticks);
      if (i > 0 && i < last)
        path[i].properties = describe_middle (points[i].object, is_guide);
    }
  path[last].ease = TACTUS_EASE_NONE;
  tactus_sus_move_attached_points (path, last + 1);

  TactusNote note = tactus_sus_make_long_note (path, last + 1);

  tag_long_note (&note, slide, &points[0], &points[last], is_guide);
  return note;
}

static void
add_long_note (Reader *reader, const TactusProperties *slide, Point *points, guint last)
{
  g_autofree TactusNotePoint *path = g_new0 (TactusNotePoint, last + 1);
  TactusNote note = make_long_note (slide, points, path, last);
  g_autoptr (TactusProperties) usual = tactus_usc_make_slide (&note, reader->form);
  g_autoptr (TactusProperties) properties = NULL;

  keep_style (&properties, TACTUS_SUS_GAME, &points[0], &(TactusUscContext){ 0 });
  keep_style (&properties, "sekai/file/end", &points[last], &points[0].context);
  keep_point (&properties, TACTUS_USC_OF_POINT, &note, 0, &points[0]);
  keep_point (&properties, TACTUS_USC_OF_END, &note, last, &points[last]);
  tactus_usc_keep_differences (&properties, TACTUS_USC_OF_SLIDE, slide, usual,
                               has_word (slide, "type", "guide") ? "midpoints" : "connections");
  for (guint i = 1; i < last; i++)
    {
      TactusProperties *of_point = (TactusProperties *)path[i].properties;

      keep_style (&of_point, TACTUS_SUS_GAME, &points[i], &points[0].context);
      keep_point (&of_point, TACTUS_USC_OF_POINT, &note, i, &points[i]);
      path[i].properties = of_point;
    }
  if (last > 1)
    tactus_note_set_points (&note, path, last + 1);
  tactus_note_set_properties (&note, properties);
  g_array_append_val (reader->notes, note);
  for (guint i = 1; i < last; i++)
    tactus_properties_unref ((TactusProperties *)path[i].properties);
}

static void
read_long_note (Reader *reader, const TactusJson *object, const char *list_name)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));
  TactusJson list = tactus_json_get_array (object, list_name);

  /* The two points of a hold count as one note. */
  reader->n_note_points += tactus_json_get_length (&list) / 2;
  if (tactus_json_failed (object)
      || !tactus_import_check_notes (reader->n_note_points, object->error))
    return;
  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);
      Point point = read_point (reader, &item);

      g_array_append_val (points, point);
    }
  g_array_sort (points, compare_points);
  if (points->len < 2)
    keep_other_object (reader, get_members (object), -1);
  else
    add_long_note (reader, get_members (object), (Point *)points->data, points->len - 1);
}

static void
read_object (Reader *reader, const TactusJson *object)
{
  static const char *const short_types[] = { "single",      "damage",     "skill",
                                             "feverChance", "feverStart", NULL };
  const char *type = tactus_properties_get_text (get_members (object), "type", "");
  gboolean is_bare = reader->form == TACTUS_USC_BARE;

  if (g_str_equal (type, "bpm") || (is_bare && g_str_equal (type, "timeScale")))
    read_change (reader, object, type, 0);
  else if (!is_bare && g_str_equal (type, "timeScaleGroup"))
    read_group (reader, object);
  else if (g_strv_contains (short_types, type))
    read_short_note (reader, object, type);
  else if (g_str_equal (type, "slide"))
    read_long_note (reader, object, "connections");
  else if (reader->form == TACTUS_USC_VERSION_2 && g_str_equal (type, "guide"))
    read_long_note (reader, object, "midpoints");
  else
    keep_other_object (reader, get_members (object), -1);
}

static int
compare_changes (gconstpointer first, gconstpointer second)
{
  const Change *a = first, *b = second;

  return a->group != b->group ? (a->group > b->group) - (a->group < b->group)
                              : (a->beat > b->beat) - (a->beat < b->beat);
}

/* Sorts the changes. Of several at one position the last counts, and the others become events. */
static void
drop_overridden (Reader *reader, GArray *changes, gboolean is_in_group)
{
  Change *all = (Change *)changes->data;
  guint n_kept = 0;

  g_array_sort (changes, compare_changes);
  for (guint i = 0; i < changes->len; i++)
    if (i + 1 < changes->len && all[i + 1].group == all[i].group
        && all[i + 1].ticks == all[i].ticks)
      keep_other_object (reader, all[i].object, is_in_group ? all[i].group : -1);
    else
      all[n_kept++] = all[i];
  g_array_set_size (changes, n_kept);
}

static void
keep_change (TactusProperties **properties, const Change *change, const char *name,
             gboolean has_type)
{
  g_autoptr (TactusProperties) usual =
      tactus_usc_make_change (name, has_type, change->ticks, change->value);

  tactus_usc_keep_differences (properties, TACTUS_USC_OF_POINT, change->object, usual, NULL);
}

static TactusTiming *
make_timing (Reader *reader, double offset_s, GPtrArray *losses, GError **error)
{
  drop_overridden (reader, reader->tempos, FALSE);
  if (reader->tempos->len == 0)
    {
      tactus_import_report_no_tempo (TACTUS_SUS_DEFAULT_BPM, losses);
      return tactus_timing_new_steady (TACTUS_SUS_DEFAULT_BPM, tactus_us_from_s (offset_s));
    }

  guint n_tempos = reader->tempos->len;
  g_autofree TactusTimingPoint *points = g_new (TactusTimingPoint, n_tempos + 1);

  for (guint i = 0; i < n_tempos; i++)
    {
      const Change *tempo = &g_array_index (reader->tempos, Change, i);
      TactusProperties *properties = NULL;

      keep_change (&properties, tempo, "bpm", TRUE);
      points[i] = TACTUS_TEMPO_POINT (tempo->ticks, tempo->value);
      points[i].properties = properties;
    }
  points[n_tempos] = TACTUS_METER_POINT (0, 4, 4);

  TactusTiming *timing =
      tactus_timing_new (tactus_us_from_s (offset_s), points, n_tempos + 1, NULL, error);

  for (guint i = 0; i < n_tempos; i++)
    tactus_properties_unref ((TactusProperties *)points[i].properties);
  return timing;
}

/* The speeds of one group. The changes are sorted by group, and `*next` is the first that is
 * unread.
 */
static TactusNoteList *
make_speeds (const Reader *reader, gint64 group, guint *next)
{
  g_autoptr (GArray) speeds = tactus_note_array_new ();

  for (;
       *next < reader->speeds->len && g_array_index (reader->speeds, Change, *next).group == group;
       (*next)++)
    {
      const Change *change = &g_array_index (reader->speeds, Change, *next);
      TactusEvent speed = tactus_speed_new (change->ticks, change->value);
      g_autoptr (TactusProperties) properties =
          tactus_properties_ref (tactus_note_get_properties (&speed));

      keep_change (&properties, change, "timeScale", reader->form == TACTUS_USC_BARE);
      tactus_note_set_properties (&speed, properties);
      g_array_append_val (speeds, speed);
    }
  return tactus_speeds_new (speeds);
}

/* The file's first group gives the song's speeds, and each other one is added to `groups`. */
static gboolean
store_speeds (Reader *reader, TactusSong *song, GArray *groups, GError **error)
{
  guint next = 0;

  drop_overridden (reader, reader->speeds, reader->form != TACTUS_USC_BARE);
  tactus_note_list_replace (&song->speeds, make_speeds (reader, 0, &next));
  for (gint64 index = 1; index < reader->n_groups; index++)
    {
      g_autofree char *id = tactus_usc_dup_group_id (index);
      TactusScrollGroup *group = tactus_sekai_add_group (groups, id, error);

      if (group == NULL)
        return FALSE;
      tactus_note_list_replace (&group->speeds, make_speeds (reader, index, &next));
    }
  return TRUE;
}

static void
keep_file (const Reader *reader, const TactusJson *root, const TactusJson *body, gint64 offset_us,
           TactusChart *chart)
{
  g_autoptr (TactusProperties) usual_body =
      TACTUS_PROPERTIES_NEW ({ "offset", TACTUS_NUMBER (tactus_us_to_s (offset_us)) });
  g_autoptr (TactusProperties) usual_root =
      TACTUS_PROPERTIES_NEW ({ "version", TACTUS_INTEGER (reader->form) });

  tactus_properties_set (&chart->properties, "sekai/file/usc_version",
                         TACTUS_INTEGER (reader->form));
  tactus_properties_set (&chart->properties, "sekai/file/usc_groups",
                         TACTUS_INTEGER (reader->n_groups));
  tactus_usc_keep_differences (&chart->properties, TACTUS_USC_OF_BODY, get_members (body),
                               usual_body, "objects");
  if (reader->form != TACTUS_USC_BARE)
    tactus_usc_keep_differences (&chart->properties, TACTUS_USC_OF_ROOT, get_members (root),
                                 usual_root, "usc");
}

static void
read_objects (Reader *reader, const TactusJson *body, GPtrArray *losses)
{
  TactusJson list = tactus_json_get_array (body, "objects");
  guint n_with_more = 0;

  tactus_json_require (body, "objects");
  for (guint i = 0; reader->form != TACTUS_USC_BARE && i < tactus_json_get_length (&list); i++)
    {
      TactusJson object = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);

      if (has_word (get_members (&object), "type", "timeScaleGroup"))
        {
          reader->n_groups++;
          n_with_more += tactus_properties_get_length (get_members (&object)) > 2;
        }
    }
  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson object = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);

      read_object (reader, &object);
    }
  if (n_with_more > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of speed groups. */
                       ngettext ("%u speed group has values that Tactus leaves out",
                                 "%u speed groups have values that Tactus leaves out", n_with_more),
                       n_with_more);
  if (reader->n_unusable_tempos > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %u is a number of tempo changes. */
        ngettext ("%u unusable tempo is kept, but Tactus plays on at the tempo before it",
                  "%u unusable tempos are kept, but Tactus plays on at the tempo before them",
                  reader->n_unusable_tempos),
        reader->n_unusable_tempos);
}

static TactusSong *
read_song (const TactusJson *root, const TactusReadOptions *options, GPtrArray *losses)
{
  g_autoptr (GArray) tempos = g_array_new (FALSE, FALSE, sizeof (Change));
  g_autoptr (GArray) speeds = g_array_new (FALSE, FALSE, sizeof (Change));
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GArray) events = tactus_note_array_new ();
  Reader reader = { .tempos = tempos, .speeds = speeds, .notes = notes, .events = events };
  TactusJson body = tactus_json_has (root, "usc") ? tactus_json_get_object (root, "usc") : *root;

  if (tactus_json_has (root, "usc"))
    reader.form = (TactusUscForm)tactus_json_get_integer (
        root, "version", TACTUS_USC_VERSION_1, TACTUS_USC_VERSION_2, TACTUS_USC_VERSION_2);

  double offset_s =
      tactus_json_get_number (&body, "offset", -TACTUS_MAX_TIME_S, TACTUS_MAX_TIME_S, 0);

  read_objects (&reader, &body, losses);

  TactusTiming *timing =
      tactus_json_failed (root) ? NULL : make_timing (&reader, offset_s, losses, root->error);

  if (timing == NULL)
    return NULL;

  /* The file names neither itself nor its audio. */
  g_autofree char *stem =
      tactus_song_folder_dup_stem (options->file_name != NULL ? options->file_name : "");
  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_song_take_timing (song, timing);
  song->audio = *stem != '\0' ? tactus_song_folder_find_audio (options, stem) : NULL;

  g_autoptr (GArray) groups = tactus_scroll_groups_new ();
  TactusChart *chart =
      store_speeds (&reader, song, groups, root->error)
              && tactus_sekai_put_notes_in_groups (notes, groups, root->error)
          ? tactus_import_add_chart (song, stem, TACTUS_SUS_LANES, notes, losses, root->error)
          : NULL;

  if (chart == NULL)
    return NULL;
  g_array_unref (chart->scroll_groups);
  chart->scroll_groups = g_steal_pointer (&groups);
  tactus_note_list_replace (&chart->events, tactus_note_list_new (events));
  keep_file (&reader, root, &body, tactus_timing_get_offset_us (timing), chart);
  return g_steal_pointer (&song);
}

TactusSong *
tactus_usc_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                 GError **error)
{
  static const TactusJsonNoteLists note_lists = { { [2] = "objects", [3] = "objects" } };

  return tactus_json_read_song (content, &note_lists, read_song, options, losses, error);
}
