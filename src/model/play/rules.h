/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/chart.h"

/* What a chart's own rules are called, beside the presets' names. */
#define TACTUS_PLAY_CUSTOM_RULES "custom"

typedef struct
{
  TactusRules rules; /* May point into `grades` and the chart. */
  TactusGrade grades[TACTUS_MAX_GRADES];
} TactusPlayRules;

/* The name of the rules that the chart asks for. Its own rules win over a preset. */
const char *tactus_play_rules_get_name (const TactusChart *chart);

/* The rules of that name in the runtime's terms; with a NULL name, those the chart asks for. */
gboolean tactus_play_rules_init (TactusPlayRules *rules, const TactusChart *chart, const char *name,
                                 GError **error);
