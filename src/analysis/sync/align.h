/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/pcm.h"

#include <gio/gio.h>

typedef enum
{
  TACTUS_MATCH_NONE,  /* They are not the same recording. */
  TACTUS_MATCH_PART,  /* They are, but cut or paced differently: the shift holds for a part only. */
  TACTUS_MATCH_WHOLE, /* The shift holds wherever both have sound. */
} TactusMatch;

typedef struct
{
  TactusMatch match;
  gint64 shift_us; /* What is heard at time t in the old audio is at t + shift in the new. */
} TactusAlignment;

/* Lines up two files of one recording, whatever their encodings, rates, levels and lengths. It
 * blocks, and fails only by being cancelled. */
gboolean tactus_align (const TactusPcm *old_pcm, const TactusPcm *new_pcm,
                       TactusAlignment *alignment, GCancellable *cancellable, GError **error);
