/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/decoding.h"
#include "document/document.h"

struct _TactusDocument
{
  GObject parent_instance;

  TactusHistory *history;
  char *folder;
  char *path;
  guint64 saved_revision;
  gboolean modified;

  TactusDecoding *decoding; /* NULL where the song names no audio. */
  gboolean audio_differs;
};
