/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/transport/playback.h"
#include "ui/window.h"

extern const TactusCommand *const tactus_transport_commands[];

/* The bar under the timeline. Binds the playback commands. */
GtkWidget *tactus_transport_new (TactusEditor *editor);
/* Device latency and its calibration. */
AdwPreferencesPage *tactus_transport_preferences_new (void);
