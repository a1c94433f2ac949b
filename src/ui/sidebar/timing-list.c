/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/timing-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "session/commands/command-tables.h"
#include "ui/sidebar/point-list.h"
#include "ui/widgets/command-menus.h"
#include "ui/widgets/command-prompt.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/row-list.h"

/* The list takes height from the controls above it, as far as it has rows to show. */
#define ROW_HEIGHT 24 /* As in sidebar.css. */
#define MIN_ROWS 3
#define MAX_CLAIMED_ROWS 12

/* In playback, hundreds of speeds may pass in a second, and nobody could read that many rows. */
#define FOLLOW_INTERVAL_S 0.1

#define TACTUS_TYPE_TIMING_LIST (tactus_timing_list_get_type ())
G_DECLARE_FINAL_TYPE (TactusTimingList, tactus_timing_list, TACTUS, TIMING_LIST, GtkBox)

struct _TactusTimingList
{
  GtkBox parent_instance;

  GtkLabel *heading_label;
  GtkMenuButton *add_button;
  GtkEditable *filter_entry;
  GtkScrolledWindow *scroller;
  TactusRowList *list;
  GtkWidget *no_match_label;

  TactusSession *session;
  TactusPointList *points;
  gboolean is_filtered;
  double followed_s; /* Where the playhead was when the current row was last set. */
};

G_DEFINE_FINAL_TYPE (TactusTimingList, tactus_timing_list, GTK_TYPE_BOX)

/* Highlights the last point that the playhead has reached. */
static void
follow_playhead (TactusTimingList *self)
{
  guint n_reached =
      tactus_point_list_count_to (self->points, tactus_session_get_playhead_ticks (self->session));
  gboolean is_pointed_at =
      (gtk_widget_get_state_flags (GTK_WIDGET (self->scroller)) & GTK_STATE_FLAG_PRELIGHT) != 0;

  self->followed_s = tactus_session_get_playhead_s (self->session);
  tactus_row_list_set_current (self->list, n_reached > 0 ? n_reached - 1 : TACTUS_NO_ROW);
  /* The rows stay still for someone who is about to click one while the song plays. */
  if (!is_pointed_at || !tactus_session_get_modes (self->session)->playing)
    tactus_row_list_reveal (self->list, MAX (n_reached, 1) - 1);
}

static void
on_playhead_moved (TactusTimingList *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && (!tactus_session_get_modes (self->session)->playing
          || fabs (tactus_session_get_playhead_s (self->session) - self->followed_s)
                 >= FOLLOW_INTERVAL_S))
    follow_playhead (self);
}

static void
reload (TactusTimingList *self)
{
  guint length = tactus_point_list_get_length (self->points);

  tactus_row_list_reload (self->list, length);
  gtk_widget_set_visible (self->no_match_label, length == 0);
  /* The filter's field must not move while it is typed in. */
  if (!self->is_filtered)
    gtk_scrolled_window_set_min_content_height (
        self->scroller, ROW_HEIGHT * (int)CLAMP (length, MIN_ROWS, MAX_CLAIMED_ROWS));
  follow_playhead (self);
}

/* A hidden list is brought up to date when it is shown again. */
static void
update (TactusTimingList *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const TactusChart *chart = tactus_session_get_chart (self->session);
  /* Translators: %s is a difficulty that does not share the song's timing. */
  g_autofree char *own_heading = g_strdup_printf (_ ("Timing of “%s”"), chart->name);

  gtk_label_set_label (self->heading_label,
                       chart->timing != NULL ? own_heading : _ ("Timing Points"));
  if (tactus_point_list_show (self->points, tactus_session_get_song (self->session), chart))
    reload (self);
}

static void
on_filter_changed (const char *text, gpointer data)
{
  TactusTimingList *self = data;

  self->is_filtered = *text != '\0';
  tactus_point_list_set_filter (self->points, text);
  reload (self);
}

/* Esc clears the filter, and then goes on to give the focus back to the timeline. */
static gboolean
on_filter_key_pressed (TactusTimingList *self, guint keyval)
{
  if (keyval == GDK_KEY_Escape)
    gtk_editable_set_text (self->filter_entry, "");
  return GDK_EVENT_PROPAGATE;
}

static TactusCall *
new_call_to_edit (TactusSession *session, const TactusListedPoint *point)
{
  if (point->timing_point != NULL)
    return tactus_call_new_for_point (session, point->timing_point);
  if (point->section != NULL)
    return tactus_call_new_at (session, "name-section", point->ticks);

  TactusCall *call = tactus_call_new_at (session, "add-speed", point->ticks);

  tactus_call_set (call, "group", g_variant_new_string (point->group != NULL ? point->group : ""));
  return call;
}

static void
on_row_activated (TactusTimingList *self, guint index)
{
  TactusListedPoint point = tactus_point_list_get (self->points, index);
  GdkRectangle area = tactus_row_list_get_row_area (self->list, index);
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (GTK_WIDGET (self->list), GTK_WIDGET (self), &bounds))
    return;
  area.x += (int)bounds.origin.x;
  area.y += (int)bounds.origin.y;
  if (!tactus_session_get_modes (self->session)->playing)
    tactus_session_seek (self->session, tactus_timing_get_time_s (point.timing, point.ticks));
  tactus_row_list_set_current (self->list, index);
  tactus_row_list_reveal (self->list, index);
  tactus_command_prompt_show (new_call_to_edit (self->session, &point), GTK_WIDGET (self), &area);
}

/* Unlike a label, an inscription does not make the window lay itself out when its text changes. */
static GtkWidget *
append_cell (GtkBox *row, guint n_chars, float xalign)
{
  GtkWidget *cell = g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", n_chars, "nat-chars", n_chars,
                                  "xalign", xalign, "valign", GTK_ALIGN_CENTER, "text-overflow",
                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  gtk_box_append (row, cell);
  return cell;
}

/* A row keeps its description, and gives it to GTK only when a tooltip is due. Setting a tooltip
 * takes several calls to the X server, and every row is filled anew at each edit. */
static gboolean
on_query_tooltip (GtkWidget *row, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, g_object_get_data (G_OBJECT (row), "description"));
  return TRUE;
}

static void
build_row (GtkBox *row)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (row), TRUE);
  g_signal_connect (row, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  append_cell (row, 11, 0);
  gtk_widget_add_css_class (append_cell (row, 9, 0), "dim-label");
  gtk_widget_set_hexpand (append_cell (row, 4, 1), TRUE);
}

static void
fill_row (GtkBox *row, guint index, gpointer data)
{
  TactusTimingList *self = data;
  TactusListedPoint point = tactus_point_list_get (self->points, index);
  g_autofree char *position = tactus_notation_format_position (point.timing, point.ticks);
  g_autofree char *time =
      tactus_notation_format_time (tactus_timing_get_time_s (point.timing, point.ticks), 3);
  g_autofree char *value = tactus_listed_point_dup_value (&point);
  g_autofree char *whole = g_strjoin (" · ", tactus_listed_point_get_kind (&point),
                                      g_strdelimit (value, "\r\n", ' '), position, time, NULL);
  const char *const texts[] = { position, time, value };
  GtkWidget *cell = gtk_widget_get_first_child (GTK_WIDGET (row));

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++, cell = gtk_widget_get_next_sibling (cell))
    gtk_inscription_set_text (GTK_INSCRIPTION (cell), texts[i]);
  g_object_set_data_full (G_OBJECT (row), "description", g_strdup (whole), g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, whole, -1);
}

static void
tactus_timing_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tactus_timing_list_parent_class)->map (widget);
  update (TACTUS_TIMING_LIST (widget));
  follow_playhead (TACTUS_TIMING_LIST (widget));
}

static void
tactus_timing_list_finalize (GObject *object)
{
  tactus_point_list_free (TACTUS_TIMING_LIST (object)->points);
  G_OBJECT_CLASS (tactus_timing_list_parent_class)->finalize (object);
}

static void
tactus_timing_list_class_init (TactusTimingListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_timing_list_finalize;
  widget_class->map = tactus_timing_list_map;
  g_type_ensure (TACTUS_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/timing-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, heading_label);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, add_button);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, filter_entry);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, scroller);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, list);
  gtk_widget_class_bind_template_child (widget_class, TactusTimingList, no_match_label);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_key_pressed);
}

static void
tactus_timing_list_init (TactusTimingList *self)
{
  self->points = tactus_point_list_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_row_list_set_up (self->list, build_row, fill_row, self);
  tactus_keyboard_watch_typing (self->filter_entry, on_filter_changed, self);
  tactus_menu_button_offer (self->add_button,
                            "add-tempo add-meter add-stop add-speed name-section");
}

GtkWidget *
tactus_timing_list_new (TactusSession *session)
{
  TactusTimingList *self = g_object_new (TACTUS_TYPE_TIMING_LIST, NULL);

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "playhead-moved", G_CALLBACK (on_playhead_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::playing", G_CALLBACK (on_playhead_moved), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
