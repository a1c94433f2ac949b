/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/bounds.h"

#include <math.h>

G_DEFINE_QUARK (tactus - error - quark, tactus_error)

static gint64
round_saturating (double value, gint64 bound)
{
  if (fabs (value) <= (double)bound)
    return llround (value);
  return value < 0 ? -bound - 1 : bound + 1;
}

gint64
tactus_ticks_from_beats (double beats)
{
  return round_saturating (beats * (double)TACTUS_TICKS_PER_BEAT, TACTUS_MAX_TICKS);
}

gint64
tactus_us_from_s (double time_s)
{
  return round_saturating (time_s * G_USEC_PER_SEC,
                           (gint64)TACTUS_MAX_TIME_S * 1000 * G_USEC_PER_SEC);
}
