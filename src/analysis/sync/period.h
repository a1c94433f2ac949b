/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

typedef struct
{
  double period_s;    /* good to about half a percent */
  double probability; /* that this is the beat, or its double or half */
  double repetition;  /* the flux's correlation with itself a few beats on: 0 in noise, 1 at most */
} TactusPeriod;

/* An array of TactusPeriod, likeliest first, of which none is another's double or half. It is
 * empty where nothing repeats. Given the `beats` of a changing tempo, and not NULL, it hears the
 * music as if they were evenly spaced. */
GArray *tactus_periods_find (const TactusStretch *stretch, const GArray *beats);
