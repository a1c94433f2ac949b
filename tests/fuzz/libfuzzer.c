/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz/targets.h"

/* TACTUS_FUZZ_TARGET, in the environment, names the parser to run. */

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  fuzz_run (g_getenv ("TACTUS_FUZZ_TARGET"), data, size);
  return 0;
}
