/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/preview.h"

#include <glib/gi18n.h>

#include "ui/preview/histogram.h"
#include "ui/preview/paint-marks.h"
#include "ui/preview/play-options.h"
#include "ui/preview/playtest-input.h"
#include "ui/preview/replay-opening.h"
#include "ui/preview/result-card.h"

#define SCROLL_STEP 0.5

#define TACTUS_TYPE_PREVIEW (tactus_preview_get_type ())
G_DECLARE_FINAL_TYPE (TactusPreview, tactus_preview, TACTUS, PREVIEW, GtkBox)

struct _TactusPreview
{
  GtkBox parent_instance;

  GtkMenuButton *options_button;
  GtkButton *expand_button, *playtest_button;
  GtkOverlay *overlay;
  AdwBin *card_bin, *histogram_bin;
  GtkWidget *correct_button;

  TactusSession *session;
  TactusPlaytest *playtest;
  TactusPlayfield *field;
  gboolean has_stage; /* It is being played or fills the window, and so has taken the focus. */
};

G_DEFINE_FINAL_TYPE (TactusPreview, tactus_preview, GTK_TYPE_BOX)

static TactusPlaytest *
playtest_of (gpointer owner)
{
  return TACTUS_PREVIEW (owner)->playtest;
}

static gboolean
is_expanded (gpointer owner, int value)
{
  return tactus_session_get_modes (TACTUS_PREVIEW (owner)->session)->preview_expanded;
}

static void
toggle_expanded (gpointer owner, int value)
{
  g_object_set (TACTUS_PREVIEW (owner)->session, "preview-expanded", !is_expanded (owner, 0), NULL);
}

static void
start (gpointer owner, int from_top)
{
  if (!from_top && tactus_playtest_is_active (playtest_of (owner)))
    tactus_playtest_retry (playtest_of (owner));
  else
    tactus_playtest_start (playtest_of (owner), from_top);
}

static gboolean
can_retry (gpointer owner, int value)
{
  return tactus_playtest_is_active (playtest_of (owner))
         || tactus_session_get_modes (TACTUS_PREVIEW (owner)->session)->result_shown;
}

static void
retry (gpointer owner, int value)
{
  tactus_playtest_retry (playtest_of (owner));
}

static gboolean
can_leave (gpointer owner, int value)
{
  return can_retry (owner, 0) || is_expanded (owner, 0);
}

static void
leave (gpointer owner, int value)
{
  if (can_retry (owner, 0))
    tactus_playtest_leave (playtest_of (owner));
  else
    toggle_expanded (owner, 0);
}

static void
change_scroll_speed (gpointer owner, int steps)
{
  GSettings *settings = tactus_playtest_get_settings (playtest_of (owner));
  double speed = g_settings_get_double (settings, "scroll-speed") + steps * SCROLL_STEP;

  g_settings_set_double (settings, "scroll-speed", CLAMP (speed, 1, 20));
}

static gboolean
has_bad_spots (gpointer owner, int value)
{
  return tactus_marks_have_bad_spots (tactus_playtest_get_marks (playtest_of (owner)));
}

static void
go_to_bad_spot (gpointer owner, int forward)
{
  TactusSession *session = TACTUS_PREVIEW (owner)->session;

  tactus_playtest_leave (playtest_of (owner));
  g_object_set (session, "preview-expanded", FALSE, NULL);
  tactus_session_seek_ticks (
      session, tactus_marks_find_bad_spot (tactus_playtest_get_marks (playtest_of (owner)),
                                           tactus_session_get_playhead_ticks (session), forward));
}

static gboolean
has_marks (gpointer owner, int value)
{
  return !tactus_marks_are_empty (tactus_playtest_get_marks (playtest_of (owner)))
         || tactus_playtest_get_hit_errors (playtest_of (owner))->n_hits > 0;
}

static void
clear_marks (gpointer owner, int value)
{
  tactus_playtest_clear_marks (playtest_of (owner));
}

static gboolean
can_correct (gpointer owner, int value)
{
  const TactusHitErrors *hit_errors = tactus_playtest_get_hit_errors (playtest_of (owner));

  return !tactus_playtest_is_active (playtest_of (owner))
         && tactus_hit_errors_have_enough_hits (hit_errors)
         && tactus_hit_errors_get_median_ms (hit_errors) != 0;
}

static void
correct (gpointer owner, int value)
{
  tactus_histogram_offer_correction (playtest_of (owner));
}

static gboolean
has_replay (gpointer owner, int value)
{
  return !tactus_playtest_is_active (playtest_of (owner))
         && tactus_playtest_get_result (playtest_of (owner))->replay != NULL;
}

static void
open_replay (gpointer owner, int value)
{
  tactus_replay_choose_and_open (playtest_of (owner));
}

static void
save_replay (gpointer owner, int value)
{
  tactus_result_save_replay (playtest_of (owner));
}

#define IN_PLAYTEST TACTUS_COMMAND_IN_PLAYTEST

static const TactusCommand commands[] = {
  /* Translators: to play the chart as a game, in order to test it. */
  { "playtest", N_ ("Playtest"), TACTUS_MENU_PLAY, 10, "F5 p", start,
    .flags = IN_PLAYTEST | TACTUS_COMMAND_PHYSICAL },
  { "playtest-from-start", N_ ("Playtest From the Start"), TACTUS_MENU_PLAY, 10, "<Shift>F5", start,
    .value = TRUE, .flags = IN_PLAYTEST },
  { "retry-playtest", N_ ("Retry"), TACTUS_MENU_PLAY, 10, "BackSpace", retry, can_retry,
    .flags = IN_PLAYTEST },
  { "leave-playtest", N_ ("Leave Playtest"), TACTUS_MENU_PLAY, 10, "Escape", leave, can_leave,
    .flags = IN_PLAYTEST },
  { "scroll-faster", N_ ("Scroll Faster"), TACTUS_MENU_VIEW, 7, "F4", change_scroll_speed,
    .value = 1, .flags = IN_PLAYTEST },
  { "scroll-slower", N_ ("Scroll Slower"), TACTUS_MENU_VIEW, 7, "F3", change_scroll_speed,
    .value = -1, .flags = IN_PLAYTEST },
  { "expand-preview", N_ ("Preview Fills the Window"), TACTUS_MENU_VIEW, 7, "F11", toggle_expanded,
    NULL, is_expanded, .flags = IN_PLAYTEST },
  /* Translators: a place where a note was missed or badly timed in a playtest. */
  { "next-bad-spot", N_ ("Next Bad Spot"), TACTUS_MENU_GO, 10, "b", go_to_bad_spot, has_bad_spots,
    .value = TRUE },
  { "previous-bad-spot", N_ ("Previous Bad Spot"), TACTUS_MENU_GO, 10, "<Shift>b", go_to_bad_spot,
    has_bad_spots },
  { "apply-median", N_ ("Apply Median…"), TACTUS_MENU_PLAY, 11, NULL, correct, can_correct },
  { "open-replay", N_ ("Open Replay…"), TACTUS_MENU_PLAY, 11, NULL, open_replay },
  { "save-replay", N_ ("Save Replay…"), TACTUS_MENU_PLAY, 11, NULL, save_replay, has_replay },
  { "clear-marks", N_ ("Clear Playtest Marks"), TACTUS_MENU_PLAY, 11, NULL, clear_marks,
    has_marks },
  { NULL },
};

const TactusCommand *const tactus_preview_commands[] = { commands, NULL };

/* A bin is filled when it is first needed, and emptied when it is not. */
static void
fill_bin (TactusPreview *self, AdwBin *bin, gboolean is_needed,
          GtkWidget *(*create) (TactusPlaytest *))
{
  if (is_needed != (adw_bin_get_child (bin) != NULL))
    adw_bin_set_child (bin, is_needed ? create (self->playtest) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (bin), is_needed);
}

static void
update (TactusPreview *self)
{
  gboolean is_active = tactus_playtest_is_active (self->playtest);
  gboolean has_stage = is_active || is_expanded (self, 0);

  if (tactus_window_for_session (self->session) == NULL)
    return;

  /* Translators: a button that ends or starts a playtest. */
  gtk_button_set_label (self->playtest_button, is_active ? _ ("Stop") : _ ("Playtest"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->playtest_button),
                                  is_active ? "win.leave-playtest" : "win.playtest");
  gtk_button_set_icon_name (self->expand_button, is_expanded (self, 0)
                                                     ? "view-restore-symbolic"
                                                     : "view-fullscreen-symbolic");
  fill_bin (self, self->card_bin, tactus_session_get_modes (self->session)->result_shown,
            tactus_result_card_new);
  fill_bin (self, self->histogram_bin,
            is_active || tactus_playtest_get_hit_errors (self->playtest)->n_hits > 0,
            tactus_histogram_new);
  gtk_widget_set_visible (self->correct_button, can_correct (self, 0));

  if (has_stage != self->has_stage)
    gtk_widget_grab_focus (
        has_stage ? GTK_WIDGET (self->field)
                  : tactus_window_get_timeline (tactus_window_for_session (self->session)));
  self->has_stage = has_stage;
}

static void
create_options (GtkMenuButton *button, gpointer owner)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (
        button,
        g_object_new (GTK_TYPE_POPOVER, "child",
                      tactus_play_options_new (tactus_playtest_get_settings (playtest_of (owner))),
                      NULL));
}

static void
tactus_preview_finalize (GObject *object)
{
  g_object_unref (playtest_of (object));
  G_OBJECT_CLASS (tactus_preview_parent_class)->finalize (object);
}

static void
tactus_preview_class_init (TactusPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_preview_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/preview/preview.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, options_button);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, expand_button);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, playtest_button);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, overlay);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, card_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, histogram_bin);
  gtk_widget_class_bind_template_child (widget_class, TactusPreview, correct_button);
}

static void
tactus_preview_init (TactusPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->options_button, create_options, self, NULL);
}

GtkWidget *
tactus_preview_new (TactusSession *session)
{
  TactusPreview *self = g_object_new (TACTUS_TYPE_PREVIEW, NULL);
  TactusWindow *window = tactus_window_for_session (session);

  self->session = session;
  self->playtest = tactus_playtest_new (session);
  self->field = tactus_playfield_new (self->playtest);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->field));
  tactus_playtest_input_attach (self->field, GTK_WINDOW (window));
  tactus_paint_marks_attach (self->playtest);
  tactus_window_bind_commands (window, commands, self);

  g_signal_connect_object (self->playtest, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::preview-expanded", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
  return GTK_WIDGET (self);
}
