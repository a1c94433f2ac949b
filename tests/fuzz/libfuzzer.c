/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz/targets.h"

/* Built once for each target, with FUZZ_TARGET as its name. */

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  fuzz_run (FUZZ_TARGET, data, size);
  return 0;
}
