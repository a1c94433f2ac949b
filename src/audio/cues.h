/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/route.h"
#include "audio/sounds.h"
#include "model/song.h"

/* A search for the sounds due in the song's frames [first_frame, end_frame); private to this
 * folder. Its cost follows what it finds, not the length of the chart. */
typedef struct
{
  int rate;
  gint64 first_frame;
  gint64 end_frame;
  void (*found) (TactusSound sound, gint64 frame, gpointer user_data); /* in no order */
  gpointer user_data;
} TactusCueSearch;

void tactus_cues_find_notes (const TactusCueSearch *search, const TactusTiming *timing,
                             const TactusNoteList *notes);
void tactus_cues_find_beats (const TactusCueSearch *search, const TactusTiming *timing);
void tactus_cues_find_count_in (const TactusCueSearch *search, const TactusRoute *route);
