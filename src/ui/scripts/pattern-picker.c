/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/scripts/pattern-picker.h"

#include <glib/gi18n.h>

#include "document/job.h"
#include "session/call-job.h"
#include "session/patterns/pattern-store.h"
#include "ui/scripts/pattern-picture.h"
#include "ui/widgets/command-prompt.h"

#define MAX_COLUMNS 3
/* Leaves room for the delete button, so that a tile keeps its size when that appears. */
#define CAPTION_HEIGHT 34

#define TACTUS_TYPE_PATTERN_PICKER (tactus_pattern_picker_get_type ())
G_DECLARE_FINAL_TYPE (TactusPatternPicker, tactus_pattern_picker, TACTUS, PATTERN_PICKER, GtkBox)

struct _TactusPatternPicker
{
  GtkBox parent_instance;

  GtkFlowBox *tiles;
  GtkWidget *scroller, *empty_label;
  GtkLabel *status_label;
  GtkCheckButton *mirrored_button;

  TactusCall *call;    /* Of stamp-pattern. It holds the place, and the session. */
  GPtrArray *patterns; /* Of TactusPattern, with the indexes of the tiles. NULL until listed. */
  char *problems;      /* About the files that could not be read. */
  GCancellable *list_job, *preview_job, *run_job;
};

G_DEFINE_FINAL_TYPE (TactusPatternPicker, tactus_pattern_picker, GTK_TYPE_BOX)

/* Returns NULL if no tile is selected. */
static const TactusPattern *
get_selected (TactusPatternPicker *self)
{
  g_autoptr (GList) selected = gtk_flow_box_get_selected_children (self->tiles);

  return selected != NULL ? self->patterns->pdata[gtk_flow_box_child_get_index (selected->data)]
                          : NULL;
}

/* With nothing else to say, it names the files that could not be read. */
static void
show_status (TactusPatternPicker *self, const char *text)
{
  text = text != NULL ? text : self->problems;
  gtk_label_set_text (self->status_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->status_label), *text != '\0');
}

static void
on_preview_done (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  TactusPatternPicker *self = owner;

  tactus_session_set_trial (self->call->session, outcome);
  show_status (self, error != NULL ? error->message : NULL);
}

static void
on_choice_changed (TactusPatternPicker *self)
{
  const TactusPattern *pattern =
      gtk_widget_get_mapped (GTK_WIDGET (self)) ? get_selected (self) : NULL;

  if (pattern == NULL)
    return;
  tactus_call_set (self->call, "name", g_variant_new_string (pattern->name));
  tactus_call_set (self->call, "mirrored",
                   g_variant_new_boolean (gtk_check_button_get_active (self->mirrored_button)));
  tactus_call_start_preview (self->call, &self->preview_job, on_preview_done, self);
}

static void
on_stamped (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  if (error != NULL)
    show_status (owner, error->message);
  else
    g_signal_emit_by_name (owner, "finished");
}

static void
on_tile_activated (TactusPatternPicker *self, GtkFlowBoxChild *tile)
{
  gtk_flow_box_select_child (self->tiles, tile);
  tactus_job_stop (&self->preview_job);
  tactus_call_start_run (self->call, &self->run_job, on_stamped, self);
}

/* Grabbing the focus would not do, as the arrow keys would not go on from that tile. */
static void
select_tile (GtkWidget *tile)
{
  if (!gtk_widget_is_focus (tile))
    gtk_widget_child_focus (tile, GTK_DIR_TAB_FORWARD);
}

static void delete_selected (TactusPatternPicker *self);

static void
show_while_selected (GtkWidget *tile, GtkStateFlags old_flags, GtkWidget *button)
{
  gtk_widget_set_visible (button,
                          (gtk_widget_get_state_flags (tile) & GTK_STATE_FLAG_SELECTED) != 0);
}

/* The keyboard has the Delete key instead, so that the arrow keys only move between tiles. */
static GtkWidget *
new_delete_button (TactusPatternPicker *self, GtkWidget *tile)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "tooltip-text", _ ("Delete Pattern"), "has-frame", FALSE,
                                    "can-focus", FALSE, "visible", FALSE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Delete Pattern"), -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (delete_selected), self);
  g_signal_connect_object (tile, "state-flags-changed", G_CALLBACK (show_while_selected), button,
                           0);
  return button;
}

static void
add_tile (TactusPatternPicker *self, const TactusPattern *pattern)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  GtkBox *caption = g_object_new (GTK_TYPE_BOX, "height-request", CAPTION_HEIGHT, NULL);
  GtkWidget *tile = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  gtk_box_append (box, tactus_pattern_picture_new (
                           pattern, tactus_session_get_song (self->call->session)->profile));
  gtk_box_append (box, GTK_WIDGET (caption));
  /* The label asks for no width of its own, so every tile is as wide as its picture. */
  gtk_box_append (caption, g_object_new (GTK_TYPE_LABEL, "label", pattern->name, "ellipsize",
                                         PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE,
                                         "tooltip-text", pattern->name, NULL));
  gtk_box_append (caption, new_delete_button (self, tile));
  gtk_accessible_update_property (GTK_ACCESSIBLE (tile), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  pattern->name, -1);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (select_tile), tile);
  gtk_widget_add_controller (tile, motion);
  gtk_flow_box_insert (self->tiles, tile, -1);
}

/* Fits the picker to the number of tiles, and selects the tile at `index` or else the last. */
static void
show_tiles (TactusPatternPicker *self, guint index)
{
  guint n_patterns = self->patterns->len;

  gtk_widget_set_visible (self->empty_label, n_patterns == 0);
  gtk_widget_set_visible (self->scroller, n_patterns > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->mirrored_button), n_patterns > 0);
  gtk_flow_box_set_min_children_per_line (self->tiles, CLAMP (n_patterns, 1, MAX_COLUMNS));
  gtk_flow_box_set_max_children_per_line (self->tiles, MAX_COLUMNS);
  show_status (self, NULL);
  if (n_patterns == 0)
    {
      tactus_session_set_trial (self->call->session, NULL);
      gtk_widget_grab_focus (self->empty_label);
      return;
    }
  select_tile (
      GTK_WIDGET (gtk_flow_box_get_child_at_index (self->tiles, (int)MIN (index, n_patterns - 1))));
}

typedef struct
{
  GPtrArray *patterns;
  GString *problems;
} Listing;

static void
run_listing (gpointer data, GCancellable *cancellable)
{
  Listing *listing = data;

  listing->patterns = tactus_pattern_store_list (listing->problems);
}

static void
finish_listing (gpointer owner, gpointer data)
{
  TactusPatternPicker *self = owner;
  Listing *listing = data;

  self->patterns = g_steal_pointer (&listing->patterns);
  self->problems = g_strdup (listing->problems->str);
  for (guint i = 0; i < self->patterns->len; i++)
    add_tile (self, self->patterns->pdata[i]);
  show_tiles (self, 0);
}

static void
free_listing (gpointer data)
{
  Listing *listing = data;

  g_clear_pointer (&listing->patterns, g_ptr_array_unref);
  g_string_free (listing->problems, TRUE);
  g_free (listing);
}

static void
on_deleted (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  if (error != NULL)
    show_status (owner, error->message);
}

/* Takes away the tile of a pattern that delete-pattern has deleted. */
static void
on_pattern_gone (TactusPatternPicker *self, TactusCall *deletion)
{
  for (guint i = 0; self->patterns != NULL && i < self->patterns->len; i++)
    if (g_str_equal (((const TactusPattern *)self->patterns->pdata[i])->name,
                     tactus_call_get_text (deletion, "name")))
      {
        tactus_job_stop (&self->preview_job);
        gtk_flow_box_unselect_all (self->tiles);
        gtk_flow_box_remove (self->tiles,
                             GTK_WIDGET (gtk_flow_box_get_child_at_index (self->tiles, (int)i)));
        g_ptr_array_remove_index (self->patterns, i);
        show_tiles (self, i);
        return;
      }
}

static void
delete_selected (TactusPatternPicker *self)
{
  const TactusPattern *pattern = get_selected (self);

  if (pattern == NULL || self->run_job != NULL)
    return;

  g_autoptr (TactusCall) call = tactus_call_new (self->call->session, "delete-pattern");

  tactus_call_set (call, "name", g_variant_new_string (pattern->name));
  tactus_call_start_run (call, &self->run_job, on_deleted, self);
}

static gboolean
on_delete_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  delete_selected (TACTUS_PATTERN_PICKER (widget));
  return GDK_EVENT_STOP;
}

static void
tactus_pattern_picker_unmap (GtkWidget *widget)
{
  TactusPatternPicker *self = TACTUS_PATTERN_PICKER (widget);

  GTK_WIDGET_CLASS (tactus_pattern_picker_parent_class)->unmap (widget);
  tactus_job_stop (&self->preview_job);
  tactus_job_stop (&self->run_job);
  tactus_job_stop (&self->list_job);
  tactus_session_set_trial (self->call->session, NULL);
}

static void
tactus_pattern_picker_finalize (GObject *object)
{
  TactusPatternPicker *self = TACTUS_PATTERN_PICKER (object);

  tactus_job_stop (&self->list_job);
  tactus_call_free (self->call);
  g_clear_pointer (&self->patterns, g_ptr_array_unref);
  g_free (self->problems);
  G_OBJECT_CLASS (tactus_pattern_picker_parent_class)->finalize (object);
}

static void
tactus_pattern_picker_class_init (TactusPatternPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_pattern_picker_finalize;
  widget_class->unmap = tactus_pattern_picker_unmap;
  g_signal_new ("finished", TACTUS_TYPE_PATTERN_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, on_delete_key, NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/scripts/pattern-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusPatternPicker, tiles);
  gtk_widget_class_bind_template_child (widget_class, TactusPatternPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, TactusPatternPicker, empty_label);
  gtk_widget_class_bind_template_child (widget_class, TactusPatternPicker, status_label);
  gtk_widget_class_bind_template_child (widget_class, TactusPatternPicker, mirrored_button);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_activated);
}

static void
tactus_pattern_picker_init (TactusPatternPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tactus_pattern_picker_show (TactusSession *session)
{
  static const TactusJobKind kind = { run_listing, finish_listing, free_listing };
  TactusPatternPicker *self = g_object_new (TACTUS_TYPE_PATTERN_PICKER, NULL);
  Listing *listing = g_new (Listing, 1);

  self->call = tactus_call_new (session, "stamp-pattern");
  /* This fixes the place, before the pointer moves on to the pictures. */
  tactus_call_prepare (self->call);
  g_signal_connect_object (session, "command-done::delete-pattern", G_CALLBACK (on_pattern_gone),
                           self, G_CONNECT_SWAPPED);
  tactus_prompt_show_beside_lanes (session, GTK_WIDGET (self), _ ("Saved Patterns"),
                                   tactus_call_get_ticks (self->call, "beat"));
  *listing = (Listing){ NULL, g_string_new (NULL) };
  tactus_job_start (&self->list_job, &kind, listing, self);
}
