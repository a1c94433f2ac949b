/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/onsets.h"
#include "model/song.h"

#include <gtk/gtk.h>

/* A draft beside what it was made from: another chart, or the audio's onsets.
 * It belongs in a scrolled window. */
#define TACTUS_TYPE_DRAFT_VIEW (tactus_draft_view_get_type ())
G_DECLARE_FINAL_TYPE (TactusDraftView, tactus_draft_view, TACTUS, DRAFT_VIEW, GtkWidget)

typedef struct
{
  TactusSong *before, *after; /* `after` is NULL where there is no draft. */
  guint source_id;            /* A chart of `before`, or 0 for the onsets. */
  guint draft_id;             /* A chart of `after`. */
  TactusOnsets *onsets;       /* Or NULL. */
  gint64 from_ticks,
      to_ticks; /* The stretch of the draft's chart that is replaced; equal for all. */
} TactusDraftPreview;

/* Releases its members. */
void tactus_draft_preview_clear (TactusDraftPreview *preview);

/* Takes over the preview's members, and leaves it empty. */
void tactus_draft_view_take (TactusDraftView *self, TactusDraftPreview *preview);
const TactusDraftPreview *tactus_draft_view_get_preview (TactusDraftView *self);
/* Puts that time near the lower edge. */
void tactus_draft_view_scroll_to (TactusDraftView *self, double time_s);
