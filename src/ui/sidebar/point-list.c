/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/point-list.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/grid.h"

G_DEFINE_FINAL_TYPE (TactusPointItem, tactus_point_item, G_TYPE_OBJECT)

static void
tactus_point_item_finalize (GObject *object)
{
  TactusPointItem *self = TACTUS_POINT_ITEM (object);

  g_free (self->position);
  g_free (self->kind);
  g_free (self->value);
  G_OBJECT_CLASS (tactus_point_item_parent_class)->finalize (object);
}

static void
tactus_point_item_class_init (TactusPointItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_point_item_finalize;
}

static void
tactus_point_item_init (TactusPointItem *self)
{
}

/* One of the three pointers is set; it is borrowed from the list's song. */
typedef struct
{
  const TactusTimingPoint *point;
  const TactusEvent *speed, *section;
  gint64 ticks;
  gint64 order_ticks; /* In the chart's timing, which a section's `ticks` need not be. */
  TactusBar bar;      /* With the ticks, it decides how the position reads. */
} Entry;

struct _TactusPointList
{
  GObject parent_instance;

  TactusSong *song;
  const TactusTiming *timing;
  const TactusNoteList *speeds;
  GArray *entries;
};

static char *
dup_value_text (const Entry *entry)
{
  const TactusTimingPoint *point = entry->point;

  if (entry->section != NULL)
    return g_strdup (tactus_section_get_name (entry->section));
  if (point != NULL && point->kind == TACTUS_TIMING_METER)
    return g_strdup_printf ("%d/%d", point->beats, point->unit);

  double value = point == NULL                        ? tactus_speed_get_factor (entry->speed)
                 : point->kind == TACTUS_TIMING_TEMPO ? point->bpm
                                                      : (double)point->duration_us / 1000;
  g_autofree char *number = tactus_notation_format_number (value, 3);

  if (point == NULL)
    return g_strconcat (number, "×", NULL);
  if (point->kind == TACTUS_TIMING_TEMPO)
    return g_strdup_printf (_ ("%s BPM"), number);
  /* Translators: %s is a number of milliseconds. */
  return g_strdup_printf (_ ("%s ms"), number);
}

static const char *
get_kind_title (TactusTimingKind kind)
{
  const char *const titles[TACTUS_N_TIMING_KINDS] = { _ ("Tempo"), _ ("Meter"),
                                                      C_ ("timing point", "Stop") };

  return titles[kind];
}

static gpointer
get_item (GListModel *model, guint index)
{
  TactusPointList *self = TACTUS_POINT_LIST (model);

  if (index >= self->entries->len)
    return NULL;

  const Entry *entry = &g_array_index (self->entries, Entry, index);
  TactusPointItem *item = g_object_new (TACTUS_TYPE_POINT_ITEM, NULL);

  item->is_section = entry->section != NULL;
  item->point = entry->point != NULL ? *entry->point : (TactusTimingPoint){ .ticks = entry->ticks };
  item->point.properties = NULL;
  item->is_speed = entry->speed != NULL;
  item->position = tactus_notation_format_position (
      item->is_section ? self->song->timing : self->timing, item->point.ticks);
  item->kind = g_strdup (item->is_section ? _ ("Section")
                         : item->is_speed ? C_ ("timing point", "Scroll Speed")
                                          : get_kind_title (item->point.kind));
  item->value = dup_value_text (entry);
  return item;
}

static guint
get_n_items (GListModel *model)
{
  return TACTUS_POINT_LIST (model)->entries->len;
}

static GType
get_item_type (GListModel *model)
{
  return TACTUS_TYPE_POINT_ITEM;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = get_item;
  iface->get_n_items = get_n_items;
  iface->get_item_type = get_item_type;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (TactusPointList, tactus_point_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
tactus_point_list_finalize (GObject *object)
{
  g_clear_pointer (&TACTUS_POINT_LIST (object)->song, tactus_song_unref);
  g_array_unref (TACTUS_POINT_LIST (object)->entries);
  G_OBJECT_CLASS (tactus_point_list_parent_class)->finalize (object);
}

static void
tactus_point_list_class_init (TactusPointListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_point_list_finalize;
}

static void
tactus_point_list_init (TactusPointList *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
}

TactusPointList *
tactus_point_list_new (void)
{
  return g_object_new (TACTUS_TYPE_POINT_LIST, NULL);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return (a->order_ticks > b->order_ticks) - (a->order_ticks < b->order_ticks);
}

static GArray *
collect_entries (const TactusSong *song, const TactusTiming *timing, const TactusNoteList *speeds)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (TactusTimingKind kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    {
      guint n_points;
      const TactusTimingPoint *points = tactus_timing_get_points (timing, kind, &n_points);

      for (guint i = 0; i < n_points; i++)
        {
          Entry entry = { &points[i],
                          NULL,
                          NULL,
                          points[i].ticks,
                          points[i].ticks,
                          tactus_grid_get_bar_at (timing, points[i].ticks) };

          g_array_append_val (entries, entry);
        }
    }
  TACTUS_FOR_EACH_NOTE (speed, speeds)
    {
      Entry entry = { NULL,         speed,        NULL,
                      speed->ticks, speed->ticks, tactus_grid_get_bar_at (timing, speed->ticks) };

      g_array_append_val (entries, entry);
    }
  TACTUS_FOR_EACH_NOTE (section, song->sections)
    {
      Entry entry = { NULL,           NULL,
                      section,        section->ticks,
                      section->ticks, tactus_grid_get_bar_at (song->timing, section->ticks) };

      if (timing != song->timing)
        entry.order_ticks = tactus_timing_get_ticks (
            timing, tactus_timing_get_time_s (song->timing, section->ticks));
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  return entries;
}

static gboolean
events_equal (const TactusEvent *a, const TactusEvent *b)
{
  return a == b || (a != NULL && b != NULL && tactus_note_equal (a, b));
}

static gboolean
read_the_same (const GArray *old, guint old_index, const GArray *new, guint new_index)
{
  const Entry *x = &g_array_index (old, Entry, old_index),
              *y = &g_array_index (new, Entry, new_index);
  const TactusTimingPoint *a = x->point, *b = y->point;

  if (x->bar.number != y->bar.number || x->bar.start_ticks != y->bar.start_ticks
      || x->bar.unit != y->bar.unit)
    return FALSE;
  if (a == NULL || b == NULL)
    return a == b && events_equal (x->speed, y->speed) && events_equal (x->section, y->section);
  return a->kind == b->kind && a->ticks == b->ticks && a->bpm == b->bpm && a->beats == b->beats
         && a->duration_us == b->duration_us && a->delay == b->delay;
}

void
tactus_point_list_show (TactusPointList *self, const TactusSong *song, const TactusChart *chart)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  const TactusNoteList *speeds = tactus_song_get_speeds (song, chart);

  /* An edit of notes leaves all of these as they were. */
  if (timing == self->timing && speeds == self->speeds && song->timing == self->song->timing
      && song->sections == self->song->sections)
    return;

  TactusSong *old_song = self->song;
  g_autoptr (GArray) old = self->entries;
  GArray *new = collect_entries (song, timing, speeds);
  guint n_shared = MIN (old->len, new->len), n_head = 0, n_tail = 0;

  while (n_head < n_shared && read_the_same (old, n_head, new, n_head))
    n_head++;
  while (n_head + n_tail < n_shared
         && read_the_same (old, old->len - 1 - n_tail, new, new->len - 1 - n_tail))
    n_tail++;
  self->song = tactus_song_ref (song);
  self->timing = timing;
  self->speeds = speeds;
  self->entries = new;
  g_clear_pointer (&old_song, tactus_song_unref);
  g_list_model_items_changed (G_LIST_MODEL (self), n_head, old->len - n_head - n_tail,
                              new->len - n_head - n_tail);
}
