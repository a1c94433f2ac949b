/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/call-form.h"

#include <adwaita.h>

#include "document/job.h"
#include "session/call-job.h"
#include "ui/widgets/entry-row.h"
#include "ui/widgets/form.h"

#define MAX_UNSCROLLED_ROWS 10
#define SCROLLED_HEIGHT 380

struct _TactusCallForm
{
  GtkBox parent_instance;

  GtkLabel *title_label, *status_label;
  AdwBin *form_bin;
  GtkButton *remove_button, *submit_button;
  GtkSpinner *spinner;

  TactusForm *form;
  TactusCall *call;
  guint preview_source;
  GCancellable *preview_job, *run_job;
};

G_DEFINE_FINAL_TYPE (TactusCallForm, tactus_call_form, GTK_TYPE_BOX)

static gboolean
has_preview (TactusCallForm *self)
{
  return (self->call->command->flags & TACTUS_COMMAND_PREVIEWS) != 0;
}

static void
update_spinner (TactusCallForm *self)
{
  gtk_spinner_set_spinning (self->spinner, self->preview_job != NULL || self->run_job != NULL);
}

/* Shows the error if there is one, or else the outcome's remark. Both may be NULL. */
static void
show_status (TactusCallForm *self, const TactusOutcome *outcome, const GError *error)
{
  const char *remark = outcome != NULL ? outcome->remark : NULL;
  const char *text = error != NULL ? error->message : remark;

  gtk_label_set_text (self->status_label, text != NULL ? text : "");
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->status_label),
      (const char *[]){ "caption", error != NULL ? "error" : "dim-label", NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->status_label), text != NULL);
}

static void
on_preview_done (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  TactusCallForm *self = owner;

  tactus_session_set_trial (self->call->session, outcome);
  show_status (self, outcome, error);
  update_spinner (self);
}

/* Text that is being typed goes into a copy of the call, since Esc may still take it back. While
 * that text is not a value, the preview shows the value that was last entered. */
static gboolean
start_preview (gpointer data)
{
  TactusCallForm *self = data;
  const TactusCommand *command = self->call->command;
  g_autoptr (TactusCall) call = tactus_call_copy (self->call, self->call->session);

  self->preview_source = 0;
  for (guint i = 0; i < call->n_asked; i++)
    {
      GtkWidget *row = tactus_form_get_row (self->form, i);
      gboolean is_being_typed =
          TACTUS_IS_ENTRY_ROW (row) && row == gtk_widget_get_focus_child (GTK_WIDGET (self->form));
      g_autoptr (GVariant) typed =
          is_being_typed ? tactus_form_dup_typed_value (self->form, i) : NULL;

      if (typed != NULL)
        tactus_call_set (call, command->parameters[i].name, typed);
    }
  tactus_call_start_preview (call, &self->preview_job, on_preview_done, self);
  update_spinner (self);
  return G_SOURCE_REMOVE;
}

/* One key can change a row several times, so the preview waits until the key has been handled. */
static void
queue_preview (TactusCallForm *self)
{
  if (has_preview (self) && self->preview_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->preview_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, start_preview, self, NULL);
}

static void
stop_jobs (TactusCallForm *self)
{
  g_clear_handle_id (&self->preview_source, g_source_remove);
  tactus_job_stop (&self->preview_job);
  tactus_job_stop (&self->run_job);
  update_spinner (self);
}

static gboolean
on_value_entered (guint index, GVariant *value, gpointer data, GError **error)
{
  TactusCallForm *self = data;

  tactus_call_set (self->call, self->call->command->parameters[index].name, value);
  tactus_form_set_value (self->form, index, value);
  queue_preview (self);
  return TRUE;
}

static void
on_run_done (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  TactusCallForm *self = owner;

  stop_jobs (self);
  if (error == NULL)
    g_signal_emit_by_name (self, "finished");
  else if (has_preview (self))
    on_preview_done (self, NULL, error);
  else
    tactus_form_refuse (self->form, error->message);
}

static void
run (TactusCallForm *self, const TactusCall *call)
{
  /* A handler of "finished" may destroy the form. */
  G_GNUC_UNUSED g_autoptr (TactusCallForm) held = g_object_ref (self);

  stop_jobs (self);
  tactus_call_start_run (call, &self->run_job, on_run_done, self);
  if (self->run_job != NULL)
    update_spinner (self);
}

static void
on_submit_clicked (TactusCallForm *self)
{
  if (!tactus_form_confirm (self->form))
    return;
  /* The selected notes differ in this value, and the user has not entered one. */
  if (tactus_call_get (self->call, self->call->command->parameters[0].name) == NULL)
    g_signal_emit_by_name (self, "finished");
  else
    run (self, self->call);
}

static void
on_remove_clicked (TactusCallForm *self)
{
  run (self, self->call->removal);
}

static void
tactus_call_form_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tactus_call_form_parent_class)->map (widget);
  queue_preview (TACTUS_CALL_FORM (widget));
}

static void
tactus_call_form_unmap (GtkWidget *widget)
{
  TactusCallForm *self = TACTUS_CALL_FORM (widget);

  GTK_WIDGET_CLASS (tactus_call_form_parent_class)->unmap (widget);
  stop_jobs (self);
  if (has_preview (self))
    tactus_session_set_trial (self->call->session, NULL);
}

static gboolean
tactus_call_form_grab_focus (GtkWidget *widget)
{
  GtkWidget *row = tactus_form_get_row (TACTUS_CALL_FORM (widget)->form, 0);

  return gtk_widget_grab_focus (row) || gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
}

static void
tactus_call_form_finalize (GObject *object)
{
  tactus_call_free (TACTUS_CALL_FORM (object)->call);
  G_OBJECT_CLASS (tactus_call_form_parent_class)->finalize (object);
}

static void
tactus_call_form_class_init (TactusCallFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_call_form_finalize;
  widget_class->map = tactus_call_form_map;
  widget_class->unmap = tactus_call_form_unmap;
  widget_class->grab_focus = tactus_call_form_grab_focus;
  g_signal_new ("finished", TACTUS_TYPE_CALL_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/widgets/call-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, title_label);
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, status_label);
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, form_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, remove_button);
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, submit_button);
  gtk_widget_class_bind_template_child (widget_class, TactusCallForm, spinner);
  gtk_widget_class_bind_template_callback (widget_class, on_submit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

/* Enter runs the call from a check button too, which Space toggles. */
static gboolean
on_check_button_key (TactusCallForm *self, guint keyval)
{
  if (keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;
  on_submit_clicked (self);
  return GDK_EVENT_STOP;
}

static void
tactus_call_form_init (TactusCallForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->form = tactus_form_new (on_value_entered, self, NULL);
  gtk_box_set_spacing (GTK_BOX (self->form), 6);
  /* Not through a default button, which would first show itself pressed and take the next keys. */
  g_signal_connect_swapped (self->form, "submitted", G_CALLBACK (on_submit_clicked), self);
}

static void
add_row (TactusCallForm *self, guint index)
{
  const TactusField *field = &self->call->command->parameters[index];
  gpointer row = tactus_form_add (self->form, field);

  tactus_form_set_value (self->form, index, tactus_call_get (self->call, field->name));
  if (TACTUS_IS_ENTRY_ROW (row))
    {
      GtkEditable *entry = tactus_entry_row_get_editable (row);

      /* Entries of one width line up, whatever their titles. */
      gtk_widget_set_halign (GTK_WIDGET (entry), GTK_ALIGN_END);
      g_signal_connect_swapped (entry, "changed", G_CALLBACK (queue_preview), self);
    }
  else if (GTK_IS_CHECK_BUTTON (row))
    {
      GtkEventController *keys = gtk_event_controller_key_new ();

      gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
      g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_check_button_key), self);
      gtk_widget_add_controller (row, keys);
    }
}

/* A script may have more parameters than fit on the screen. */
static GtkWidget *
make_scrollable (GtkWidget *form)
{
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "child", form, "scroll-to-focus", TRUE, NULL);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-width", TRUE, "height-request",
                       SCROLLED_HEIGHT, NULL);
}

GtkWidget *
tactus_call_form_new (TactusCall *call)
{
  TactusCallForm *self = g_object_new (TACTUS_TYPE_CALL_FORM, NULL);

  self->call = call;
  tactus_call_prepare (call);
  gtk_label_set_label (self->title_label, call->title);
  gtk_button_set_label (self->submit_button, call->button);
  gtk_widget_set_visible (GTK_WIDGET (self->remove_button), call->removal != NULL);
  tactus_form_set_timing (self->form, call->timing);
  for (guint i = 0; i < call->n_asked; i++)
    add_row (self, i);
  adw_bin_set_child (self->form_bin, call->n_asked > MAX_UNSCROLLED_ROWS
                                         ? make_scrollable (GTK_WIDGET (self->form))
                                         : GTK_WIDGET (self->form));
  g_signal_connect_object (call->session, "song-changed", G_CALLBACK (queue_preview), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (call->session, "selection-changed", G_CALLBACK (queue_preview), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
