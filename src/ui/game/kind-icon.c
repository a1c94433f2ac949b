/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/game/kind-icon.h"

#include <math.h>

#include "ui/widgets/paint-screen.h"
#include "ui/widgets/paint.h"

#define WIDTH 24
#define HEIGHT 18
#define NOTE_HEIGHT 8

#define TACTUS_TYPE_KIND_ICON (tactus_kind_icon_get_type ())
G_DECLARE_FINAL_TYPE (TactusKindIcon, tactus_kind_icon, TACTUS, KIND_ICON, GtkWidget)

struct _TactusKindIcon
{
  GtkWidget parent_instance;

  TactusProfile *profile;
  const TactusNoteKind *kind;
};

G_DEFINE_FINAL_TYPE (TactusKindIcon, tactus_kind_icon, GTK_TYPE_WIDGET)

TactusNoteType
tactus_kind_get_pictured_type (const TactusProfile *profile, const TactusNoteKind *kind)
{
  return MAX (g_bit_nth_lsf (kind->types & profile->types, -1), 0);
}

static void
tactus_kind_icon_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusKindIcon *self = TACTUS_KIND_ICON (widget);
  TactusPalette palette = tactus_palette_get ();
  TactusNotePen pen = tactus_paint_new_note_pen (snapshot, &palette);
  TactusNoteLook look = tactus_note_look_find (
      self->profile, tactus_kind_get_pictured_type (self->profile, self->kind), self->kind->tag);
  TactusPlacedPoint middle = { 0, 1, gtk_widget_get_height (widget) / 2.0 };

  pen.lane_width = gtk_widget_get_width (widget);
  pen.top = -INFINITY;
  pen.bottom = INFINITY;
  pen.head_height = NOTE_HEIGHT;
  tactus_paint_begin (snapshot, widget);
  tactus_note_pen_draw_point (&pen, &look, middle, TRUE, TACTUS_DIRECTION_NONE);
}

static void
tactus_kind_icon_finalize (GObject *object)
{
  tactus_profile_unref (TACTUS_KIND_ICON (object)->profile);
  G_OBJECT_CLASS (tactus_kind_icon_parent_class)->finalize (object);
}

static void
tactus_kind_icon_class_init (TactusKindIconClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_kind_icon_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_kind_icon_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tactus_kind_icon_init (TactusKindIcon *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), WIDTH, HEIGHT);
}

GtkWidget *
tactus_kind_icon_new (const TactusProfile *profile, const TactusNoteKind *kind)
{
  TactusKindIcon *self = g_object_new (TACTUS_TYPE_KIND_ICON, NULL);

  self->profile = tactus_profile_ref (profile);
  self->kind = kind;
  return GTK_WIDGET (self);
}
