/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/transport/playback.h"

struct _TactusPlayback
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (TactusPlayback, tactus_playback, G_TYPE_OBJECT)

static void
tactus_playback_class_init (TactusPlaybackClass *klass)
{
}

static void
tactus_playback_init (TactusPlayback *self)
{
}

TactusPlayback *
tactus_playback_new (TactusEditor *editor)
{
  return g_object_new (TACTUS_TYPE_PLAYBACK, NULL);
}
