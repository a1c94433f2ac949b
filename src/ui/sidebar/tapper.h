/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/tap-tempo.h"
#include "ui/editor.h"

/* One window's taps for the tempo. Signal: changed (). */
#define TACTUS_TYPE_TAPPER (tactus_tapper_get_type ())
G_DECLARE_FINAL_TYPE (TactusTapper, tactus_tapper, TACTUS, TAPPER, GObject)

/* Made on first use, and kept by the editor. */
TactusTapper *tactus_tapper_for_editor (TactusEditor *editor);

const TactusTapTempo *tactus_tapper_get_taps (TactusTapper *self);
void tactus_tapper_tap (TactusTapper *self, double time_s);
void tactus_tapper_reset (TactusTapper *self);
