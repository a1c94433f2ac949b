/* SPDX-License-Identifier: MIT */
#include "tactus.h"

double
tactus_ease_apply (TactusEase ease, double fraction)
{
  if (ease == TACTUS_EASE_IN)
    return fraction * fraction;
  if (ease == TACTUS_EASE_OUT)
    return 1 - (1 - fraction) * (1 - fraction);
  return fraction;
}
