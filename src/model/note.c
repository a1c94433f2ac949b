/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/note.h"

#include <stdlib.h>
#include <string.h>

/* All strings are GRefStrings. `path` leaves out the head, and its ticks and lanes count from the
 * head. */
struct TactusNoteDetail
{
  char *tag;
  char *foreign_type;
  TactusProperties *properties;
  gint64 index;
  gboolean has_index;
  guint n_path;
  TactusNotePoint path[];
};

static const TactusNoteDetail no_detail;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static const TactusNoteDetail *
get_detail (const TactusNote *note)
{
  return note->detail != NULL ? note->detail : &no_detail;
}

static char *
new_string (const char *text)
{
  return text != NULL && *text != '\0' ? g_ref_string_new (text) : NULL;
}

static char *
share_string (char *string)
{
  return string != NULL ? g_ref_string_acquire (string) : NULL;
}

static void
release_string (const char *string)
{
  if (string != NULL)
    g_ref_string_release ((char *)string);
}

static void
clear_detail (gpointer data)
{
  TactusNoteDetail *detail = data;

  release_string (detail->tag);
  release_string (detail->foreign_type);
  tactus_properties_unref (detail->properties);
  for (guint i = 0; i < detail->n_path; i++)
    tactus_properties_unref ((TactusProperties *)detail->path[i].properties);
}

/* A private copy of the note's detail, with another path. */
static TactusNoteDetail *
copy_detail_with_path (const TactusNote *note, const TactusNotePoint *path, guint n_path)
{
  const TactusNoteDetail *old = get_detail (note);
  TactusNoteDetail *detail = g_atomic_rc_box_alloc0 (sizeof *detail + n_path * sizeof *path);

  detail->tag = share_string (old->tag);
  detail->foreign_type = share_string (old->foreign_type);
  detail->properties = tactus_properties_ref (old->properties);
  detail->index = old->index;
  detail->has_index = old->has_index;
  detail->n_path = n_path;
  for (guint i = 0; i < n_path; i++)
    {
      detail->path[i] = path[i];
      tactus_properties_ref (path[i].properties);
    }
  return detail;
}

static TactusNoteDetail *
copy_detail (const TactusNote *note)
{
  return copy_detail_with_path (note, get_detail (note)->path, get_detail (note)->n_path);
}

static void
take_detail (TactusNote *note, TactusNoteDetail *detail)
{
  tactus_note_clear (note);
  note->detail = detail;
}

TactusNote
tactus_note_copy (const TactusNote *note)
{
  if (note->detail != NULL)
    g_atomic_rc_box_acquire (note->detail);
  return *note;
}

void
tactus_note_clear (TactusNote *note)
{
  if (note->detail != NULL)
    g_atomic_rc_box_release_full (g_steal_pointer (&note->detail), clear_detail);
}

static int
compare_points (const TactusNotePoint *a, const TactusNotePoint *b)
{
  int order = COMPARE (a->ticks, b->ticks);

  order = order != 0 ? order : COMPARE (a->lane, b->lane);
  order = order != 0 ? order : COMPARE (a->width, b->width);
  order = order != 0 ? order : COMPARE (a->ease, b->ease);
  return order != 0 ? order : tactus_properties_compare (a->properties, b->properties);
}

static int
compare_details (const TactusNoteDetail *a, const TactusNoteDetail *b)
{
  int order = COMPARE (a->n_path, b->n_path);

  for (guint i = 0; order == 0 && i < a->n_path; i++)
    order = compare_points (&a->path[i], &b->path[i]);
  order = order != 0 ? order : g_strcmp0 (a->tag, b->tag);
  order = order != 0 ? order : g_strcmp0 (a->foreign_type, b->foreign_type);
  order = order != 0 ? order : COMPARE (a->has_index, b->has_index);
  order = order != 0 ? order : COMPARE (a->index, b->index);
  return order != 0 ? order : tactus_properties_compare (a->properties, b->properties);
}

int
tactus_note_compare (const TactusNote *a, const TactusNote *b)
{
  int order = COMPARE (a->ticks, b->ticks);

  order = order != 0 ? order : COMPARE (a->lane, b->lane);
  if (order != 0)
    return order;
  order = COMPARE (a->type, b->type);
  order = order != 0 ? order : COMPARE (a->length_ticks, b->length_ticks);
  order = order != 0 ? order : COMPARE (a->width, b->width);
  order = order != 0 ? order : COMPARE (a->direction, b->direction);
  order = order != 0 ? order : COMPARE (a->ease, b->ease);
  if (order != 0 || a->detail == b->detail)
    return order;
  return compare_details (get_detail (a), get_detail (b));
}

gboolean
tactus_note_equal (gconstpointer a, gconstpointer b)
{
  return tactus_note_compare (a, b) == 0;
}

guint
tactus_note_hash (gconstpointer note)
{
  const TactusNote *self = note;
  guint64 key = (guint64)self->ticks * TACTUS_MAX_LANES + (guint64)self->lane;

  return (guint)(((key ^ ((guint64)self->length_ticks << 20)) * 0x9e3779b97f4a7c15U) >> 32);
}

guint
tactus_note_get_n_points (const TactusNote *note)
{
  guint n_path = get_detail (note)->n_path;

  if (n_path > 0)
    return n_path + 1;
  return tactus_note_is_long (note) ? 2 : 1;
}

TactusNotePoint
tactus_note_get_point (const TactusNote *note, guint index)
{
  const TactusNoteDetail *detail = get_detail (note);
  TactusNotePoint point = { note->ticks, note->lane, note->width, note->ease, NULL };

  if (index == 0)
    return point;
  if (index > detail->n_path)
    {
      point.ticks += note->length_ticks;
      point.ease = TACTUS_EASE_NONE;
      return point;
    }
  point = detail->path[index - 1];
  point.ticks += note->ticks;
  point.lane += note->lane;
  return point;
}

GArray *
tactus_note_dup_points (const TactusNote *note)
{
  guint n_points = tactus_note_get_n_points (note);
  GArray *points = g_array_sized_new (FALSE, FALSE, sizeof (TactusNotePoint), n_points + 1);

  for (guint i = 0; i < n_points; i++)
    {
      TactusNotePoint point = tactus_note_get_point (note, i);
      g_array_append_val (points, point);
    }
  return points;
}

void
tactus_note_get_lane_range (const TactusNote *note, int *left, int *right)
{
  const TactusNoteDetail *detail = get_detail (note);

  *left = note->lane;
  *right = note->lane + note->width;
  for (guint i = 0; i < detail->n_path; i++)
    {
      *left = MIN (*left, note->lane + detail->path[i].lane);
      *right = MAX (*right, note->lane + detail->path[i].lane + detail->path[i].width);
    }
}

const char *
tactus_note_get_tag (const TactusNote *note)
{
  return get_detail (note)->tag;
}

const char *
tactus_note_get_foreign_type (const TactusNote *note)
{
  return get_detail (note)->foreign_type;
}

const TactusProperties *
tactus_note_get_properties (const TactusNote *note)
{
  return get_detail (note)->properties;
}

gboolean
tactus_note_get_index (const TactusNote *note, gint64 *index)
{
  *index = get_detail (note)->index;
  return get_detail (note)->has_index;
}

void
tactus_note_set_points (TactusNote *note, const TactusNotePoint *points, guint n_points)
{
  g_return_if_fail (n_points >= 2);

  TactusNoteDetail *detail = copy_detail_with_path (note, points + 1, n_points - 1);

  for (guint i = 0; i < detail->n_path; i++)
    {
      detail->path[i].ticks -= points[0].ticks;
      detail->path[i].lane -= points[0].lane;
    }
  g_clear_pointer (&detail->foreign_type, g_ref_string_release);
  note->type = TACTUS_NOTE_SLIDE;
  note->ticks = points[0].ticks;
  note->lane = (gint16)points[0].lane;
  note->width = (gint16)points[0].width;
  note->ease = (guint8)points[0].ease;
  note->length_ticks = points[n_points - 1].ticks - points[0].ticks;
  take_detail (note, detail);
}

void
tactus_note_set_type (TactusNote *note, TactusNoteType type)
{
  tactus_note_set_foreign_type (note, NULL);
  if (type != TACTUS_NOTE_SLIDE && get_detail (note)->n_path > 0)
    take_detail (note, copy_detail_with_path (note, NULL, 0));

  note->type = (guint8)type;
  if (type != TACTUS_NOTE_SLIDE)
    note->ease = TACTUS_EASE_NONE;
  if (!tactus_note_is_long (note))
    note->length_ticks = 0;
  if (type == TACTUS_NOTE_TAP || type == TACTUS_NOTE_MINE)
    note->direction = TACTUS_DIRECTION_NONE;
  if (type == TACTUS_NOTE_FLICK && note->direction == TACTUS_DIRECTION_NONE)
    note->direction = TACTUS_DIRECTION_UP;

  if (type == TACTUS_NOTE_SLIDE && get_detail (note)->n_path == 0)
    {
      TactusNotePoint ends[] = { tactus_note_get_point (note, 0), tactus_note_get_point (note, 1) };
      tactus_note_set_points (note, ends, 2);
    }
}

static void
set_string (TactusNote *note, glong member, const char *text)
{
  if (g_strcmp0 (G_STRUCT_MEMBER (char *, get_detail (note), member), text) == 0)
    return;

  TactusNoteDetail *detail = copy_detail (note);
  char **string = G_STRUCT_MEMBER_P (detail, member);

  release_string (*string);
  *string = new_string (text);
  take_detail (note, detail);
}

void
tactus_note_set_tag (TactusNote *note, const char *tag)
{
  set_string (note, G_STRUCT_OFFSET (TactusNoteDetail, tag), tag);
}

void
tactus_note_set_foreign_type (TactusNote *note, const char *name)
{
  set_string (note, G_STRUCT_OFFSET (TactusNoteDetail, foreign_type), name);
}

void
tactus_note_set_properties (TactusNote *note, const TactusProperties *properties)
{
  if (properties == get_detail (note)->properties)
    return;

  TactusNoteDetail *detail = copy_detail (note);

  tactus_properties_assign (&detail->properties, properties);
  take_detail (note, detail);
}

void
tactus_note_set_property (TactusNote *note, const char *path, TactusValue value)
{
  g_autoptr (TactusProperties) properties = tactus_properties_ref (get_detail (note)->properties);

  tactus_properties_set (&properties, path, value);
  tactus_note_set_properties (note, properties);
}

void
tactus_note_set_index (TactusNote *note, gint64 index)
{
  TactusNoteDetail *detail = copy_detail (note);

  detail->index = index;
  detail->has_index = TRUE;
  take_detail (note, detail);
}

static void
clear_element (gpointer note)
{
  tactus_note_clear (note);
}

GArray *
tactus_note_array_new (void)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (TactusNote));

  g_array_set_clear_func (array, clear_element);
  return array;
}

void
tactus_note_array_add (GArray *array, const TactusNote *note)
{
  TactusNote copy = tactus_note_copy (note);

  g_array_append_val (array, copy);
}

static int
compare_elements (gconstpointer a, gconstpointer b)
{
  return tactus_note_compare (a, b);
}

void
tactus_note_array_sort (GArray *array)
{
  const TactusNote *notes = (const TactusNote *)array->data;

  /* Most arrays come from a sorted list or file, and checking that is quicker than sorting. */
  for (guint i = 1; i < array->len; i++)
    if (tactus_note_compare (&notes[i - 1], &notes[i]) > 0)
      {
        g_array_sort (array, compare_elements);
        return;
      }
}
