/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/music.h"

#include <math.h>
#include <rubberband/rubberband-c.h>

#define FADE_US 3000
#define WINDOW_FRAMES 1024

/* Told of a higher rate, Rubber Band 3.1 puts a click up to 20 ms out at half speed. */
#define MAX_STRETCHER_RATE 48000

G_STATIC_ASSERT (WINDOW_FRAMES > 2 * TACTUS_MUSIC_MAX_FRAMES + 4);

struct TactusMusic
{
  TactusPcm *pcm;
  TactusRoute route;
  gint64 fade_frames;
  gint64 repeat_frame;
  gint64 loop_start_frame;
  gint64 n_read_frames;

  RubberBandState stretcher; /* Made at the first read, on the thread that reads. */
  gint64 fed_frames;

  float window[2][WINDOW_FRAMES];
};

TactusMusic *
tactus_music_new (TactusPcm *pcm, const TactusRoute *route)
{
  TactusMusic *music = g_new0 (TactusMusic, 1);

  music->pcm = tactus_pcm_ref (pcm);
  music->route = *route;
  music->fade_frames = tactus_frames_from_us (FADE_US, pcm->rate);
  music->repeat_frame = tactus_frames_from_us (tactus_route_get_repeat_us (route), pcm->rate);
  music->loop_start_frame = tactus_frames_from_us (route->loop_start_us, pcm->rate);
  return music;
}

void
tactus_music_free (TactusMusic *music)
{
  g_clear_pointer (&music->stretcher, rubberband_delete);
  tactus_pcm_unref (music->pcm);
  g_free (music);
}

/* The music is silent in a count-in. At a loop's end it fades into what leads up to the next pass,
 * so the jump makes no click and the first beat keeps its attack. */
static void
smooth_loop_frame (const TactusMusic *music, gint64 frame, gint64 frames_to_jump, float *left,
                   float *right)
{
  float fade_frames = (float)music->fade_frames;
  float staying = MIN ((float)frames_to_jump / fade_frames, 1);
  float gain = CLAMP (1 - (float)(music->loop_start_frame - frame) / fade_frames, 0, 1) * staying;

  *left *= gain;
  *right *= gain;
  if (staying < 1 && music->repeat_frame == music->loop_start_frame)
    {
      float next_left, next_right;

      tactus_pcm_read_stereo (music->pcm, music->repeat_frame - frames_to_jump, 1, &next_left,
                              &next_right);
      *left += (1 - staying) * next_left;
      *right += (1 - staying) * next_right;
    }
}

static void
read_route (const TactusMusic *music, gint64 travelled_frames, gint64 n_frames, float *left,
            float *right)
{
  for (gint64 done = 0; done < n_frames;)
    {
      TactusRoutePlace place =
          tactus_route_locate (&music->route, music->pcm->rate, travelled_frames + done);
      gint64 length = MIN (n_frames - done, place.frames_to_jump);

      tactus_pcm_read_stereo (music->pcm, place.frame, length, left + done, right + done);
      if (tactus_route_has_loop (&music->route))
        for (gint64 i = 0; i < length; i++)
          smooth_loop_frame (music, place.frame + i, place.frames_to_jump - i, &left[done + i],
                             &right[done + i]);
      done += length;
    }
}

/* A Catmull-Rom curve through four samples, between the middle two. */
static float
interpolate (const float *p, float t)
{
  float cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
  float square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];

  return p[1] + 0.5f * t * (p[2] - p[0] + t * (square + t * cubic));
}

static void
read_following_pitch (TactusMusic *music, int n_frames, float *left, float *right)
{
  double speed = music->route.speed;
  gint64 first = (gint64)((double)music->n_read_frames * speed);

  read_route (music, first - 1, (gint64)(n_frames * speed) + 5, music->window[0], music->window[1]);
  for (int i = 0; i < n_frames; i++)
    {
      double at = (double)(music->n_read_frames + i) * speed - (double)first;
      int whole = (int)at;

      left[i] = interpolate (music->window[0] + whole, (float)(at - whole));
      right[i] = interpolate (music->window[1] + whole, (float)(at - whole));
    }
}

static void
stretch (TactusMusic *music, int n_frames, float *left, float *right)
{
  while (rubberband_available (music->stretcher) < n_frames)
    {
      guint n_wanted = rubberband_get_samples_required (music->stretcher);

      n_wanted = CLAMP (n_wanted, 1, WINDOW_FRAMES);
      read_route (music, music->fed_frames, n_wanted, music->window[0], music->window[1]);
      rubberband_process (music->stretcher, (const float *[]){ music->window[0], music->window[1] },
                          n_wanted, FALSE);
      music->fed_frames += n_wanted;
    }
  rubberband_retrieve (music->stretcher, (float *[]){ left, right }, n_frames);
}

/* How early a slowed attack comes out of the stretcher. The curve is fitted to clicks, tone bursts
 * and noise bursts, alone and over a background: 5 ms at half speed, 20 ms at a quarter. */
static double
get_attack_lead_s (double speed)
{
  return speed < 1 ? 0.005 * pow (1 / speed - 1, 1.25) : 0;
}

/* Feeding the start pad and dropping the start delay is what keeps transients in their places. */
static void
start_stretcher (TactusMusic *music)
{
  float dropped[2][TACTUS_MUSIC_MAX_FRAMES];
  int rate = MIN (music->pcm->rate, MAX_STRETCHER_RATE);
  double speed = music->route.speed;

  music->stretcher = rubberband_new (rate, 2,
                                     RubberBandOptionProcessRealTime | RubberBandOptionEngineFiner
                                         | RubberBandOptionChannelsTogether,
                                     1 / speed, 1);
  music->fed_frames = -(gint64)rubberband_get_preferred_start_pad (music->stretcher)
                      - llround (get_attack_lead_s (speed) * speed * rate);
  for (int n_left = (int)rubberband_get_start_delay (music->stretcher); n_left > 0;
       n_left -= TACTUS_MUSIC_MAX_FRAMES)
    stretch (music, MIN (n_left, TACTUS_MUSIC_MAX_FRAMES), dropped[0], dropped[1]);
}

void
tactus_music_read (TactusMusic *music, int n_frames, float *left, float *right)
{
  if (music->route.speed == 1)
    read_route (music, music->n_read_frames, n_frames, left, right);
  else if (!music->route.keep_pitch)
    read_following_pitch (music, n_frames, left, right);
  else
    {
      if (music->stretcher == NULL)
        start_stretcher (music);
      stretch (music, n_frames, left, right);
    }
  music->n_read_frames += n_frames;
}
