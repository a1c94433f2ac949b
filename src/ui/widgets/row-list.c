/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/row-list.h"

#include <math.h>

#define MAX_NATURAL_ROWS 10

typedef struct
{
  GtkWidget *widget;
  guint index; /* Of the item that it was last filled with, or TACTUS_NO_ROW. */
} Row;

struct _TactusRowList
{
  GtkWidget parent_instance;

  GtkAdjustment *adjustment, *unused_hadjustment;
  /* Of Row. Item N is shown by row N modulo their number, so scrolling refills only the rows that
   * come into view. */
  GArray *rows;
  int row_height; /* 0 until it has been measured. */
  guint length, current;

  TactusRowBuild build;
  TactusRowFill fill;
  gpointer data;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (TactusRowList, tactus_row_list, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_VADJUSTMENT = 1,
  PROP_HADJUSTMENT,
  PROP_VSCROLL_POLICY,
  PROP_HSCROLL_POLICY,
};

static Row *
get_row (TactusRowList *self, guint index)
{
  return &g_array_index (self->rows, Row, index % self->rows->len);
}

static void
add_row (TactusRowList *self)
{
  Row row = { g_object_new (GTK_TYPE_BOX, "css-name", "row", "accessible-role",
                            GTK_ACCESSIBLE_ROLE_LIST_ITEM, NULL),
              TACTUS_NO_ROW };

  gtk_widget_add_css_class (row.widget, "activatable");
  self->build (GTK_BOX (row.widget));
  gtk_widget_set_child_visible (row.widget, FALSE);
  gtk_widget_set_parent (row.widget, GTK_WIDGET (self));
  g_array_append_val (self->rows, row);
}

static void
show_if_current (TactusRowList *self, const Row *row)
{
  gboolean is_current = row->index == self->current && row->index != TACTUS_NO_ROW;

  if (is_current == ((gtk_widget_get_state_flags (row->widget) & GTK_STATE_FLAG_SELECTED) != 0))
    return;
  if (is_current)
    gtk_widget_set_state_flags (row->widget, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (row->widget, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row->widget), GTK_ACCESSIBLE_STATE_SELECTED,
                               is_current, -1);
}

static int
get_row_height (TactusRowList *self)
{
  if (self->row_height == 0)
    gtk_widget_measure (get_row (self, 0)->widget, GTK_ORIENTATION_VERTICAL, -1, NULL,
                        &self->row_height, NULL, NULL);
  return MAX (self->row_height, 1);
}

static guint
get_first_in_view (TactusRowList *self)
{
  return (guint)(gtk_adjustment_get_value (self->adjustment) / get_row_height (self));
}

/* Two more than fit, since the first and the last may be cut off. */
static guint
count_rows_needed (TactusRowList *self)
{
  guint n_in_view = (guint)(gtk_widget_get_height (GTK_WIDGET (self)) / get_row_height (self)) + 2;

  return MIN (MAX (n_in_view, MAX_NATURAL_ROWS + 2), self->length);
}

/* Makes and fills the rows in view. That may ask for a new layout, which GTK does not allow while
 * it is laying the list out, so this must not be called then. */
static void
fill_rows (TactusRowList *self)
{
  while (self->rows->len < count_rows_needed (self))
    add_row (self);
  for (guint i = 0, index = get_first_in_view (self); i < self->rows->len; i++, index++)
    {
      Row *row = get_row (self, index);

      if (index < self->length && row->index != index)
        {
          row->index = index;
          self->fill (GTK_BOX (row->widget), index, self->data);
          show_if_current (self, row);
        }
      gtk_widget_set_child_visible (row->widget, index < self->length);
    }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static gboolean
fill_before_next_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  fill_rows (TACTUS_ROW_LIST (widget));
  return G_SOURCE_REMOVE;
}

/* Tells the scrolled window the size of the list and of the view, and where the view starts. */
static void
update_adjustment (TactusRowList *self, double top)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self)), row_height = get_row_height (self);

  g_signal_handlers_block_by_func (self->adjustment, fill_rows, self);
  gtk_adjustment_configure (self->adjustment, top, 0,
                            MAX ((double)self->length * row_height, height), row_height,
                            height * 0.9, height);
  g_signal_handlers_unblock_by_func (self->adjustment, fill_rows, self);
}

static void
tactus_row_list_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  TactusRowList *self = TACTUS_ROW_LIST (widget);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *natural = (int)MIN (self->length, MAX_NATURAL_ROWS) * get_row_height (self);
}

static void
place_row (TactusRowList *self, const Row *row)
{
  GdkRectangle area = tactus_row_list_get_row_area (self, row->index);
  int min_width, min_height;

  /* Text in a fallback font may be a little higher than the row. */
  gtk_widget_measure (row->widget, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  gtk_widget_measure (row->widget, GTK_ORIENTATION_VERTICAL, -1, &min_height, NULL, NULL, NULL);
  area.width = MAX (area.width, min_width);
  area.height = MAX (area.height, min_height);
  gtk_widget_size_allocate (row->widget, &area, -1);
}

static void
tactus_row_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TactusRowList *self = TACTUS_ROW_LIST (widget);
  guint first = get_first_in_view (self);

  update_adjustment (self, gtk_adjustment_get_value (self->adjustment));
  for (guint i = 0; i < self->rows->len; i++)
    if (gtk_widget_get_child_visible (get_row (self, i)->widget))
      place_row (self, get_row (self, i));
  /* A list that has grown higher shows more rows. */
  if (first != get_first_in_view (self) || self->rows->len < count_rows_needed (self))
    gtk_widget_add_tick_callback (widget, fill_before_next_frame, NULL, NULL);
}

static void
activate_row (TactusRowList *self, guint index)
{
  if (index < self->length)
    g_signal_emit_by_name (self, "activate", index);
}

static void
on_click_released (TactusRowList *self, int n_presses, double x, double y)
{
  if (gtk_widget_contains (GTK_WIDGET (self), x, y))
    activate_row (self, (guint)(MAX (gtk_adjustment_get_value (self->adjustment) + y, 0)
                                / get_row_height (self)));
}

static gboolean
on_key_pressed (TactusRowList *self, guint keyval, guint keycode, GdkModifierType state)
{
  if ((state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;
  if (keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter)
    return tactus_row_list_handle_key (self, keyval);
  activate_row (self, self->current);
  return GDK_EVENT_STOP;
}

static void
set_adjustment (TactusRowList *self, GtkAdjustment *adjustment)
{
  if (self->adjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustment, self);
  g_clear_object (&self->adjustment);
  self->adjustment =
      g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (fill_rows), self,
                           G_CONNECT_SWAPPED);
}

static void
tactus_row_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TactusRowList *self = TACTUS_ROW_LIST (object);

  if (id == PROP_VADJUSTMENT)
    set_adjustment (self, g_value_get_object (value));
  else if (id == PROP_HADJUSTMENT)
    g_set_object (&self->unused_hadjustment, g_value_get_object (value));
}

static void
tactus_row_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TactusRowList *self = TACTUS_ROW_LIST (object);

  if (id == PROP_VADJUSTMENT || id == PROP_HADJUSTMENT)
    g_value_set_object (value,
                        id == PROP_VADJUSTMENT ? self->adjustment : self->unused_hadjustment);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

/* The size of the text may have changed. */
static void
tactus_row_list_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  TACTUS_ROW_LIST (widget)->row_height = 0;
  gtk_widget_queue_resize (widget);
  GTK_WIDGET_CLASS (tactus_row_list_parent_class)->system_setting_changed (widget, setting);
}

static void
tactus_row_list_dispose (GObject *object)
{
  TactusRowList *self = TACTUS_ROW_LIST (object);

  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_unparent (get_row (self, i)->widget);
  g_array_set_size (self->rows, 0);
  G_OBJECT_CLASS (tactus_row_list_parent_class)->dispose (object);
}

static void
tactus_row_list_finalize (GObject *object)
{
  TactusRowList *self = TACTUS_ROW_LIST (object);

  g_array_unref (self->rows);
  g_clear_object (&self->adjustment);
  g_clear_object (&self->unused_hadjustment);
  G_OBJECT_CLASS (tactus_row_list_parent_class)->finalize (object);
}

static void
tactus_row_list_class_init (TactusRowListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = tactus_row_list_set_property;
  object_class->get_property = tactus_row_list_get_property;
  object_class->dispose = tactus_row_list_dispose;
  object_class->finalize = tactus_row_list_finalize;
  widget_class->measure = tactus_row_list_measure;
  widget_class->size_allocate = tactus_row_list_size_allocate;
  widget_class->system_setting_changed = tactus_row_list_system_setting_changed;
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_signal_new ("activate", TACTUS_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  /* With this name, the theme draws it as it draws a GtkListView. */
  gtk_widget_class_set_css_name (widget_class, "listview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
tactus_row_list_init (TactusRowList *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->current = TACTUS_NO_ROW;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click_released), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

void
tactus_row_list_set_up (TactusRowList *self, TactusRowBuild build, TactusRowFill fill,
                        gpointer data)
{
  self->build = build;
  self->fill = fill;
  self->data = data;
  add_row (self);
}

void
tactus_row_list_reload (TactusRowList *self, guint length)
{
  if (MIN (length, MAX_NATURAL_ROWS) != MIN (self->length, MAX_NATURAL_ROWS))
    gtk_widget_queue_resize (GTK_WIDGET (self));
  self->length = length;
  if (self->current >= length)
    self->current = TACTUS_NO_ROW;
  for (guint i = 0; i < self->rows->len; i++)
    get_row (self, i)->index = TACTUS_NO_ROW;
  update_adjustment (self, gtk_adjustment_get_value (self->adjustment));
  fill_rows (self);
}

guint
tactus_row_list_get_length (TactusRowList *self)
{
  return self->length;
}

guint
tactus_row_list_get_current (TactusRowList *self)
{
  return self->current;
}

void
tactus_row_list_set_current (TactusRowList *self, guint index)
{
  self->current = index < self->length ? index : TACTUS_NO_ROW;
  for (guint i = 0; i < self->rows->len; i++)
    show_if_current (self, get_row (self, i));
}

void
tactus_row_list_reveal (TactusRowList *self, guint index)
{
  GdkRectangle area = tactus_row_list_get_row_area (self, index);
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  int n_rows_above = height / area.height / 4;

  if (area.y >= 0 && area.y + area.height <= height)
    return;
  update_adjustment (self, ((double)index - n_rows_above) * area.height);
  fill_rows (self);
}

gboolean
tactus_row_list_handle_key (TactusRowList *self, guint keyval)
{
  int page = MAX (gtk_widget_get_height (GTK_WIDGET (self)) / get_row_height (self) - 1, 1);
  gboolean is_page = keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down;
  gboolean is_up = keyval == GDK_KEY_Up || keyval == GDK_KEY_KP_Up || keyval == GDK_KEY_Page_Up;

  if (!is_page && !is_up && keyval != GDK_KEY_Down && keyval != GDK_KEY_KP_Down)
    return FALSE;
  if (self->length == 0)
    return TRUE;

  gint64 from = self->current != TACTUS_NO_ROW ? (gint64)self->current : -1;
  gint64 to = from + (gint64)(is_up ? -1 : 1) * (is_page ? page : 1);

  tactus_row_list_set_current (self, (guint)CLAMP (to, 0, (gint64)self->length - 1));
  if (gtk_widget_get_height (GTK_WIDGET (self)) > 0)
    gtk_adjustment_clamp_page (self->adjustment, (double)self->current * get_row_height (self),
                               (self->current + 1.0) * get_row_height (self));
  return TRUE;
}

GdkRectangle
tactus_row_list_get_row_area (TactusRowList *self, guint index)
{
  double y =
      (double)index * get_row_height (self) - floor (gtk_adjustment_get_value (self->adjustment));

  return (GdkRectangle){ 0, (int)y, gtk_widget_get_width (GTK_WIDGET (self)),
                         get_row_height (self) };
}
