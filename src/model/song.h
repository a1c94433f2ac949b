/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/chart.h"
#include "model/profile.h"

#define TACTUS_DEFAULT_LEAD_IN_S 3.0

/* Everything that a chart file holds. It owns its members.
 *
 * A song from tactus_song_new() or tactus_song_copy() is a draft, which its one holder may change.
 * Once shared it is an immutable snapshot that any thread may read. So a command is a function
 * from a song to a new song, and edit.h keeps the difference. */
typedef struct
{
  char *title, *artist; /* Never NULL. */
  char *audio, *jacket; /* Paths relative to the chart file, or absolute, or NULL. */
  GStrv stems;          /* More audio paths, or NULL. */
  char *audio_sha256;   /* Or NULL. */
  double lead_in_s;
  /* A note whose time is `t` sounds at `t + audio_shift_s` in the audio as Tactus decodes it. Games
   * disagree about where an audio file starts, and a song keeps its game's numbers. */
  double audio_shift_s;
  TactusTiming *timing; /* Never NULL. */
                        /* Event tracks, with positions in the song's own timing. None is NULL. */
  TactusNoteList *speeds, *sections, *events;
  GPtrArray *charts; /* Of TactusChart, which it owns. */
  TactusProperties *properties;
  /* The profile that the song names, once it is loaded, or NULL. It is not saved, and is no part of
   * an edit. See song-profile.h. */
  TactusProfile *profile;
  /*< private >*/
  guint highest_chart_id; /* 0 until looked up. */
} TactusSong;

/* 120 BPM in 4/4, and no chart. */
TactusSong *tactus_song_new (void);
/* Shares notes and timing, so its cost does not depend on their number. */
TactusSong *tactus_song_copy (const TactusSong *song);
TactusSong *tactus_song_ref (const TactusSong *song);
void tactus_song_unref (TactusSong *song);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusSong, tactus_song_unref)

/* Replaces a string member of a draft song or chart with a copy of `text`. */
void tactus_song_set_text (char **member, const char *text);
void tactus_song_take_timing (TactusSong *song, TactusTiming *timing);
/* Takes over the chart, gives it a new id and appends it. Returns the same chart. */
TactusChart *tactus_song_take_chart (TactusSong *song, TactusChart *chart);
/* Gives a chart of this song that timing and those scroll speeds. The chart follows the song's
 * wherever they are equal, so that a later correction of the song's tempo or offset moves it too.
 */
void tactus_song_set_chart_timing (const TactusSong *song, TactusChart *chart,
                                   const TactusTiming *timing, const TactusNoteList *speeds);

static inline TactusChart *
tactus_song_get_chart (const TactusSong *song, guint index)
{
  return g_ptr_array_index (song->charts, index);
}

/* NULL where there is no such chart. `index` may be NULL. */
TactusChart *tactus_song_find_chart (const TactusSong *song, guint id, guint *index);
/* The timing that places the chart's notes. `chart` may be NULL. */
const TactusTiming *tactus_song_get_timing (const TactusSong *song, const TactusChart *chart);
/* The scroll speeds that hold for the chart, with positions in its timing. `chart` may be NULL. */
const TactusNoteList *tactus_song_get_speeds (const TactusSong *song, const TactusChart *chart);
/* The speeds by which the notes of that scroll group move. Where `group` is NULL, or the chart has
 * no such group, they are the main speeds that tactus_song_get_speeds() returns. */
const TactusNoteList *tactus_song_get_group_speeds (const TactusSong *song,
                                                    const TactusChart *chart, const char *group);
/* The member that holds those speeds, so that tactus_note_list_replace() can change them in a draft
 * song. The main speeds are the chart's own if it has any, and otherwise the song's. */
TactusNoteList **tactus_song_find_group_speeds (const TactusSong *song, guint chart_id,
                                                const char *group);
/* When the last note of any chart ends; at least 0. */
double tactus_song_get_end_s (const TactusSong *song);
/* The tempo that holds longest before the last note ends. */
double tactus_song_get_main_bpm (const TactusSong *song);

/* Where a song keeps one of its tracks. The song itself has speeds, sections and events. Each chart
 * has notes, speeds and events, and the speeds of each of its scroll groups. */
typedef struct
{
  TactusChart *chart; /* NULL for a track of the song itself. */
  guint chart_id;     /* 0 for a track of the song itself. */
  TactusTrack track;
  const char *group; /* The scroll group whose speeds these are, or NULL. */
  /* The member. It holds NULL for the main speeds of a chart that has none of its own. */
  TactusNoteList **list;
  /*< private >*/
  guint next_owner, next_index;
} TactusTrackSlot;

/* Moves `slot`, which starts as { 0 }, to the song's next track. Returns FALSE after the last. The
 * song's own tracks come first. */
gboolean tactus_song_next_track (const TactusSong *song, TactusTrackSlot *slot);

/* A loop for code that treats all tracks alike, in which `slot` is each TactusTrackSlot in turn. */
#define TACTUS_FOR_EACH_TRACK(slot, song) \
  for (TactusTrackSlot (slot) = { 0 }; tactus_song_next_track ((song), &(slot));)

/* The member that holds that track, or NULL where the song has no such chart or track. */
TactusNoteList **tactus_song_find_track (const TactusSong *song, guint chart_id, TactusTrack track);
/* The same, but for the speeds of that scroll group where `group` is not NULL. */
TactusNoteList **tactus_song_find_group_track (const TactusSong *song, guint chart_id,
                                               TactusTrack track, const char *group);
/* The member that holds a chart's properties, or with a `chart_id` of 0 the song's. Returns NULL
 * where there is no such chart. */
TactusProperties **tactus_song_find_properties (const TactusSong *song, guint chart_id);
/* A copy in which every track is empty. What is left is called the song's fields. */
TactusSong *tactus_song_copy_fields (const TactusSong *song);

/* A copy in which one chart's notes went through tactus_note_list_apply(). */
TactusSong *tactus_song_change_notes (const TactusSong *song, guint chart_id, GArray *removed,
                                      GArray *added);

/* Compares everything but what is in the tracks. The charts' ids and their order count. */
gboolean tactus_song_fields_equal (const TactusSong *a, const TactusSong *b);
/* Checks the lanes, the number of notes and the times against the limits. It uses each track's
 * summary, so its cost does not depend on the number of notes. */
gboolean tactus_song_validate (const TactusSong *song, GError **error);
