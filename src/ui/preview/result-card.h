/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/preview/playtest.h"

/* The score of the playtest's result, with buttons for what to do next. */
GtkWidget *tactus_result_card_new (TactusPlaytest *playtest);

/* Asks where to save the result's replay, and saves it. */
void tactus_result_save_replay (TactusPlaytest *playtest);
