/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/document.h"
#include "session/geometry.h"
#include "ui/widgets/palette.h"

/* The picture beside the lanes of the stems that are heard: their waveform, or their spectrogram.
 * It keeps the rows of the last frame, so scrolling paints only those that come into view. */
typedef struct TactusWaveform TactusWaveform;

TactusWaveform *tactus_waveform_new (void);
void tactus_waveform_free (TactusWaveform *waveform);

/* Forgets the rows, after the audio or the colours have changed. */
void tactus_waveform_invalidate (TactusWaveform *waveform);

/* Paints it at the scale of the screen, so call tactus_paint_begin() first. */
void tactus_waveform_draw (TactusWaveform *waveform, GtkSnapshot *snapshot,
                           const TactusGeometry *geometry, const TactusPalette *palette,
                           TactusDocument *document, gboolean as_spectrogram);
