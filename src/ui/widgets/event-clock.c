/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/event-clock.h"

/* An event that seems older than this was stamped by a clock that has since been set or slept. */
#define MAX_AGE_MS 5000

static gint32
get_age_ms (guint32 origin_ms, guint32 event_time_ms, gint64 now_us)
{
  return (gint32)((guint32)(now_us / 1000) - origin_ms - event_time_ms);
}

gint64
tactus_event_clock_convert (TactusEventClock *clock, guint32 event_time_ms, gint64 now_us)
{
  if (event_time_ms == 0)
    return now_us; /* GDK_CURRENT_TIME: the event has no stamp. */

  /* Events are first taken to be stamped by the monotonic clock. An event that would then come from
   * the future disproves that. From then on, the event that waited least gives the best guess at
   * when their clock started. */
  gint32 age_ms = get_age_ms (clock->origin_ms, event_time_ms, now_us);
  if (age_ms < 0 || age_ms > MAX_AGE_MS)
    {
      gint32 plain_age_ms = get_age_ms (0, event_time_ms, now_us);

      age_ms = plain_age_ms >= 0 && plain_age_ms <= MAX_AGE_MS ? plain_age_ms : 0;
      clock->origin_ms = (guint32)(now_us / 1000) - event_time_ms - (guint32)age_ms;
    }
  return MIN (now_us, (now_us / 1000 - age_ms) * 1000 + 500);
}
