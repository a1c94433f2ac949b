/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/sections.h"

static int
compare_sections (gconstpointer first, gconstpointer second)
{
  const TactusSection *a = first, *b = second;

  return (a->ticks > b->ticks) - (a->ticks < b->ticks);
}

void
tactus_sections_sort (TactusSong *song)
{
  g_array_sort (song->sections, compare_sections);
}
