/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>
#include <stdio.h>
#include <stdlib.h>

/* What bench-window and bench-empty-window report of themselves, so that both measure alike. */

#define BENCH_FRAMES 180

static inline int
bench_compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double
bench_median (double *values, size_t n_values)
{
  qsort (values, n_values, sizeof *values, bench_compare);
  return values[n_values / 2];
}

static inline double
bench_now_ms (void)
{
  return (double)g_get_monotonic_time () / 1000;
}

static inline double
bench_get_resident_mb (void)
{
  g_autofree char *status = NULL;

  g_file_get_contents ("/proc/self/status", &status, NULL, NULL);
  return g_ascii_strtod (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL) / 1024;
}

/* A child's one answer. */
G_NORETURN static inline void
bench_answer (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  puts (g_ascii_dtostr (text, sizeof text, value));
  fflush (stdout);
  _Exit (0);
}
