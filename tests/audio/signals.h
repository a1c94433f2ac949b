/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/peaks.h"
#include "model/song.h"

/* Sounds and songs with known contents, and ways to measure what became of them. */

TactusPcm *tactus_test_new_sine (int rate, int channels, gint64 n_frames, double hz, double level);
/* A short pulse with one highest sample, at `frame`, which survives lossy coding. */
void tactus_test_add_click (TactusPcm *pcm, gint64 frame, int channel);
void tactus_test_write_wav (const TactusPcm *pcm, const char *path);
TactusPeaks *tactus_test_new_peaks (TactusPcm *pcm);

/* One chart of four lanes, with id 1, and a tap on each of the beats. */
TactusSong *tactus_test_new_tapped_song (double bpm, gint64 offset_us, const double *beats,
                                         guint n_beats);

/* The frame of the loudest sample of one channel in [first_frame, end_frame). */
gint64 tactus_test_find_peak (const TactusPcm *pcm, int channel, gint64 first_frame,
                              gint64 end_frame);
/* The frames, as gint64, at which the left channel becomes loud after 20 ms or more of quiet. */
GArray *tactus_test_find_onsets (const TactusPcm *pcm);
/* The frequency of a tone in the left channel, from its crossings of zero. */
double tactus_test_measure_hz (const TactusPcm *pcm, gint64 first_frame, gint64 end_frame);
