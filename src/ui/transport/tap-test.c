/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/transport/tap-test.h"

#include <math.h>
#include <stdlib.h>

/* A device can be very late but never early, so a tap belongs to the beat before it for longer. */
#define EARLIEST_US 150000
/* Half of the taps must be this near the median. */
#define MAX_SPREAD_US 40000

#define N_COUNTED (TACTUS_TAP_TEST_TAPS - TACTUS_TAP_TEST_WARM_UP)

void
tactus_tap_test_add (TactusTapTest *test, gint64 time_us)
{
  gint64 beat = (gint64)floor ((double)(time_us + EARLIEST_US) / TACTUS_TAP_TEST_BEAT_US);

  if (tactus_tap_test_is_done (test) || (test->n_taps > 0 && beat == test->last_beat))
    return;

  test->last_beat = beat;
  test->errors_us[test->n_taps++] = time_us - beat * TACTUS_TAP_TEST_BEAT_US;
}

static int
compare_times (const void *a, const void *b)
{
  return (int)(*(const gint64 *)a - *(const gint64 *)b);
}

gboolean
tactus_tap_test_get_latency (const TactusTapTest *test, gint64 *latency_us)
{
  g_return_val_if_fail (tactus_tap_test_is_done (test), FALSE);

  gint64 errors_us[N_COUNTED];
  int n_near = 0;

  memcpy (errors_us, test->errors_us + TACTUS_TAP_TEST_WARM_UP, sizeof errors_us);
  qsort (errors_us, N_COUNTED, sizeof errors_us[0], compare_times);
  *latency_us = (errors_us[(N_COUNTED - 1) / 2] + errors_us[N_COUNTED / 2]) / 2;
  for (int i = 0; i < N_COUNTED; i++)
    n_near += ABS (errors_us[i] - *latency_us) <= MAX_SPREAD_US;
  return 2 * n_near >= N_COUNTED;
}
