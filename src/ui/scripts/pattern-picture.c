/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/scripts/pattern-picture.h"

#include "ui/widgets/paint-note.h"

#define WIDTH 96
#define HEIGHT 120
#define MARGIN 8
#define NOTE_HEIGHT 5
/* Of a longer pattern only the start is shown, so that its notes stay apart. */
#define MAX_BEATS 8
#define MAX_NOTES 256

#define TACTUS_TYPE_PATTERN_PICTURE (tactus_pattern_picture_get_type ())
G_DECLARE_FINAL_TYPE (TactusPatternPicture, tactus_pattern_picture, TACTUS, PATTERN_PICTURE,
                      GtkWidget)

struct _TactusPatternPicture
{
  GtkWidget parent_instance;

  TactusNoteList *notes;
  TactusProfile *profile;
  int lanes;
  double beats; /* How many are shown. */
};

G_DEFINE_FINAL_TYPE (TactusPatternPicture, tactus_pattern_picture, GTK_TYPE_WIDGET)

static void
tactus_pattern_picture_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusPatternPicture *self = TACTUS_PATTERN_PICTURE (widget);
  /* At this tempo a beat is a second. */
  g_autoptr (TactusTiming) timing = tactus_timing_new_steady (60, 0);
  TactusPalette palette = tactus_palette_get ();
  double pixels_per_beat = (HEIGHT - 2 * MARGIN) / self->beats;
  TactusGeometry geometry = { .timing = timing,
                              .width = WIDTH,
                              .height = HEIGHT,
                              .bottom_s = -MARGIN / pixels_per_beat,
                              .pixels_per_s = pixels_per_beat,
                              .lane_width = (double)WIDTH / self->lanes,
                              .n_lanes = self->lanes };
  TactusNoteStyle style = { &palette, .alpha = 1, .height = NOTE_HEIGHT, .profile = self->profile };
  guint n_shown =
      MIN (tactus_note_list_count_before (self->notes, tactus_ticks_from_beats (self->beats) + 1),
           MAX_NOTES);

  tactus_paint_begin (snapshot, widget);
  tactus_paint_rect (snapshot, &palette.lanes, 0, 0, WIDTH, HEIGHT);
  for (int beat = 0; beat <= self->beats; beat++)
    tactus_paint_rect (snapshot, &palette.lane_line, 0,
                       (int)tactus_geometry_get_y (&geometry, beat), WIDTH, 1);
  for (guint i = 0; i < n_shown; i++)
    tactus_paint_note_body (snapshot, &geometry, tactus_note_list_get (self->notes, i), &style);
  for (guint i = 0; i < n_shown; i++)
    tactus_paint_note_points (snapshot, &geometry, tactus_note_list_get (self->notes, i), &style);
}

static void
tactus_pattern_picture_finalize (GObject *object)
{
  TactusPatternPicture *self = TACTUS_PATTERN_PICTURE (object);

  tactus_note_list_unref (self->notes);
  g_clear_pointer (&self->profile, tactus_profile_unref);
  G_OBJECT_CLASS (tactus_pattern_picture_parent_class)->finalize (object);
}

static void
tactus_pattern_picture_class_init (TactusPatternPictureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_pattern_picture_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_pattern_picture_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tactus_pattern_picture_init (TactusPatternPicture *self)
{
  g_object_set (self, "width-request", WIDTH, "height-request", HEIGHT, "halign", GTK_ALIGN_CENTER,
                "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
}

GtkWidget *
tactus_pattern_picture_new (const TactusPattern *pattern, const TactusProfile *profile)
{
  TactusPatternPicture *self = g_object_new (TACTUS_TYPE_PATTERN_PICTURE, NULL);
  gint64 end_ticks =
      MAX (pattern->length_ticks, tactus_note_list_get_summary (pattern->notes)->end_ticks);

  self->notes = tactus_note_list_ref (pattern->notes);
  self->profile = profile != NULL ? tactus_profile_ref (profile) : NULL;
  self->lanes = pattern->lanes;
  self->beats = CLAMP (tactus_ticks_to_beats (end_ticks), 1, MAX_BEATS);
  return GTK_WIDGET (self);
}
