/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/decode.h"

/* One run of the decoder on a worker, as the main thread sees it. */
typedef struct
{
  GStrv paths;
  TactusPeaks *peaks; /* NULL after a failure. */
  TactusPcm *pcm;     /* NULL until it is done. */
  char *sha256;       /* Of the first file; comes after `pcm`. */
  GError *error;
  double progress;
} TactusDecoding;

typedef enum
{
  TACTUS_DECODING_ADVANCED,
  TACTUS_DECODING_ENDED,
  TACTUS_DECODING_HASHED,
} TactusDecodingEvent;

typedef void (*TactusDecodingFunc) (TactusDecodingEvent event, gpointer user_data);

/* `func` is called on the main thread, and never after tactus_decoding_stop(). */
TactusDecoding *tactus_decoding_start (const char *const *paths, TactusDecodingFunc func,
                                       gpointer user_data);
/* Cancels it and frees it, without waiting. */
void tactus_decoding_stop (TactusDecoding *decoding);
