/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/mixer.h"

#include <math.h>

#include "audio/cues.h"
#include "audio/music.h"

#define BLOCK_FRAMES TACTUS_MUSIC_MAX_FRAMES
#define RATE_WITHOUT_AUDIO 48000

/* Starts of one sound closer than this are a chord, which is no louder than one note. */
#define CHORD_US 900

struct TactusMixer
{
  TactusRoute route;
  int rate;
  TactusMusic *music; /* NULL without audio */
  gint64 n_rendered_frames;

  float *sounds[TACTUS_N_SOUNDS];
  int sound_frames;
  gint64 next_start_frames[TACTUS_N_SOUNDS]; /* the earliest output frame for each */
  float *ringing;                            /* sounds under way, from the next output frame on */

  /* For the block being rendered. */
  guint8 starts[BLOCK_FRAMES]; /* a bit for each sound */
  int block_frames;
  gint64 song_to_travelled_frames;
};

int
tactus_mixer_get_rate_for (const TactusPcm *pcm)
{
  return pcm != NULL ? pcm->rate : RATE_WITHOUT_AUDIO;
}

TactusMixer *
tactus_mixer_new (TactusPcm *pcm, const TactusRoute *route)
{
  g_return_val_if_fail (route->speed >= TACTUS_MIN_SPEED && route->speed <= TACTUS_MAX_SPEED, NULL);

  TactusMixer *mixer = g_new0 (TactusMixer, 1);

  mixer->route = *route;
  mixer->rate = tactus_mixer_get_rate_for (pcm);
  mixer->music = pcm != NULL ? tactus_music_new (pcm, route) : NULL;
  mixer->sound_frames = tactus_sound_get_n_frames (mixer->rate);
  mixer->ringing = g_new0 (float, mixer->sound_frames + BLOCK_FRAMES);
  return mixer;
}

void
tactus_mixer_free (TactusMixer *mixer)
{
  g_clear_pointer (&mixer->music, tactus_music_free);
  for (int sound = 0; sound < TACTUS_N_SOUNDS; sound++)
    g_free (mixer->sounds[sound]);
  g_free (mixer->ringing);
  g_free (mixer);
}

static void
mark_start (TactusSound sound, gint64 song_frame, gpointer user_data)
{
  TactusMixer *mixer = user_data;
  double travelled_frames = (double)(song_frame + mixer->song_to_travelled_frames);
  gint64 offset = (gint64)(travelled_frames / mixer->route.speed) - mixer->n_rendered_frames;

  mixer->starts[CLAMP (offset, 0, mixer->block_frames - 1)] |= 1 << sound;
}

static void
find_cues (TactusMixer *mixer, const TactusMix *mix, gint64 first_frame, gint64 end_frame)
{
  TactusCueSearch search = { mixer->rate, first_frame, end_frame, mark_start, mixer };

  if (tactus_route_has_loop (&mixer->route))
    {
      gint64 loop_start_frame = tactus_frames_from_us (mixer->route.loop_start_us, mixer->rate);

      tactus_cues_find_count_in (&search, &mixer->route);
      search.first_frame = MAX (first_frame, loop_start_frame);
    }
  if (mix->song == NULL || search.first_frame >= end_frame)
    return;

  const TactusChart *chart = tactus_song_find_chart (mix->song, mix->chart_id, NULL);
  const TactusTiming *timing = tactus_song_get_timing (mix->song, chart);

  if (chart != NULL && mix->note_volume > 0)
    tactus_cues_find_notes (&search, timing, chart->notes);
  if (mix->metronome)
    tactus_cues_find_beats (&search, timing);
}

static void
find_block_cues (TactusMixer *mixer, const TactusMix *mix)
{
  double speed = mixer->route.speed;
  gint64 travelled = (gint64)ceil ((double)mixer->n_rendered_frames * speed);
  gint64 end = (gint64)ceil ((double)(mixer->n_rendered_frames + mixer->block_frames) * speed);

  memset (mixer->starts, 0, sizeof mixer->starts);
  while (travelled < end)
    {
      TactusRoutePlace place = tactus_route_locate (&mixer->route, mixer->rate, travelled);
      gint64 n_frames = MIN (end - travelled, place.frames_to_jump);

      mixer->song_to_travelled_frames = travelled - place.frame;
      find_cues (mixer, mix, place.frame, place.frame + n_frames);
      travelled += n_frames;
    }
}

static void
start_sound (TactusMixer *mixer, const TactusMix *mix, TactusSound sound, int offset)
{
  gboolean is_click = sound == TACTUS_SOUND_BAR || sound == TACTUS_SOUND_BEAT;
  float gain = (float)(is_click ? mix->metronome_volume : mix->note_volume);
  gint64 frame = mixer->n_rendered_frames + offset;

  if (frame < mixer->next_start_frames[sound])
    return;
  mixer->next_start_frames[sound] = frame + tactus_frames_from_us (CHORD_US, mixer->rate);

  if (mixer->sounds[sound] == NULL)
    mixer->sounds[sound] = tactus_sound_synthesise (sound, mixer->rate);
  for (int i = 0; i < mixer->sound_frames; i++)
    mixer->ringing[offset + i] += gain * mixer->sounds[sound][i];
}

static void
render_block (TactusMixer *mixer, const TactusMix *mix, gint16 *out)
{
  int n_frames = mixer->block_frames;
  float left[BLOCK_FRAMES] = { 0 }, right[BLOCK_FRAMES] = { 0 }, both[2 * BLOCK_FRAMES];

  find_block_cues (mixer, mix);
  for (int i = 0; i < n_frames; i++)
    for (int sound = 0; mixer->starts[i] >> sound != 0; sound++)
      if (mixer->starts[i] & 1 << sound)
        start_sound (mixer, mix, sound, i);

  if (mixer->music != NULL)
    tactus_music_read (mixer->music, n_frames, left, right);
  for (int i = 0; i < n_frames; i++)
    {
      both[2 * i] = left[i] * (float)mix->music_volume + mixer->ringing[i];
      both[2 * i + 1] = right[i] * (float)mix->music_volume + mixer->ringing[i];
    }
  tactus_samples_from_float (both, 2 * (gsize)n_frames, out);

  memmove (mixer->ringing, mixer->ringing + n_frames, mixer->sound_frames * sizeof (float));
  memset (mixer->ringing + mixer->sound_frames, 0, n_frames * sizeof (float));
  mixer->n_rendered_frames += n_frames;
}

void
tactus_mixer_render (TactusMixer *mixer, const TactusMix *mix, gint16 *out, gint64 n_frames)
{
  for (gint64 done = 0; done < n_frames; done += BLOCK_FRAMES)
    {
      mixer->block_frames = (int)MIN (BLOCK_FRAMES, n_frames - done);
      render_block (mixer, mix, out + 2 * done);
    }
}
