/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sidebar/tapper.h"

#define DATA_KEY "tactus-tapper"

struct _TactusTapper
{
  GObject parent_instance;

  TactusTapTempo taps;
};

G_DEFINE_FINAL_TYPE (TactusTapper, tactus_tapper, G_TYPE_OBJECT)

static void
tactus_tapper_class_init (TactusTapperClass *klass)
{
  g_signal_new ("changed", TACTUS_TYPE_TAPPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
tactus_tapper_init (TactusTapper *self)
{
}

TactusTapper *
tactus_tapper_for_editor (TactusEditor *editor)
{
  if (g_object_get_data (G_OBJECT (editor), DATA_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (editor), DATA_KEY, g_object_new (TACTUS_TYPE_TAPPER, NULL),
                            g_object_unref);
  return g_object_get_data (G_OBJECT (editor), DATA_KEY);
}

const TactusTapTempo *
tactus_tapper_get_taps (TactusTapper *self)
{
  return &self->taps;
}

void
tactus_tapper_tap (TactusTapper *self, double time_s)
{
  tactus_tap_tempo_add (&self->taps, time_s);
  g_signal_emit_by_name (self, "changed");
}

void
tactus_tapper_reset (TactusTapper *self)
{
  self->taps = (TactusTapTempo){ 0 };
  g_signal_emit_by_name (self, "changed");
}
