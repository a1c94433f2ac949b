/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/pcm.h"

/* As tactus_pcm_read_mono(), but where the channels mostly cancel, as in a tracker's "surround"
 * effect or with a miswired cable, it gives half their difference. Free the result. */
float *tactus_downmix (const TactusPcm *pcm, gint64 first_frame, int n_frames);
