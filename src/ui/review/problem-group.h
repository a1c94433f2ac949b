/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/review/checker.h"

/* The problems of one rule on the Checks page. It shows the first few, and reuses its rows, so a
 * new report costs little however long it is. */
#define TACTUS_TYPE_PROBLEM_GROUP (tactus_problem_group_get_type ())
G_DECLARE_FINAL_TYPE (TactusProblemGroup, tactus_problem_group, TACTUS, PROBLEM_GROUP, GtkBox)

TactusProblemGroup *tactus_problem_group_new (TactusChecker *checker);
/* Shows that many problems of the checker's report, from index `first` on. */
void tactus_problem_group_show (TactusProblemGroup *self, guint first, guint count);
