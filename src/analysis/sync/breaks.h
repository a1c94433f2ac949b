/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* A break is a few uneven beats between two even passages. */
typedef struct
{
  int first, last;          /* the indices of the even beats on either side */
  double before_s, after_s; /* the length of a beat there */
} TactusBreak;

/* Finds the first break after the beat `from`. Returns FALSE if there is none. */
gboolean tactus_break_find (const GArray *beats, int from, TactusBreak *found);
