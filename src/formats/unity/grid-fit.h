/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/timing.h"

/* Recovers a steady tempo from nothing but the times of notes. */

/* The timing on whose halves, thirds, quarters, sixths and eighths of a beat most of the times
 * lie, or NULL. Of those that fit it takes the plainest, from 90 to 200 BPM if it can. Sorts
 * `times_s`, an array of finite doubles, and drops its repeats. */
TactusTiming *tactus_grid_fit (GArray *times_s);

/* The line of that grid within 0.1 ms of the time, or else the nearest tick. */
gint64 tactus_grid_fit_place (const TactusTiming *timing, double time_s);
