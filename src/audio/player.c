/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/player.h"

#include <math.h>

#include "audio/output.h"

#define BLOCK_FRAMES TACTUS_OUTPUT_BLOCK_FRAMES
#define CROSSFADE_FRAMES 32
#define SCRUB_US 90000
#define IDLE_US 1000000

/* A part of the output stream that follows one route. */
typedef struct
{
  TactusRoute route;
  gint64 origin_frame; /* Where it begins in the stream. */
  guint first_pass;
} Run;

/* One stream to the device carries one run after another, so a jump, a scrub or a change of speed
 * only swaps the mixer between two blocks. */
struct TactusPlayer
{
  TactusPcm *pcm;
  gint64 latency_us;
  Run run;
  Run earlier_run; /* It is still heard until the start of `run` leaves the buffer. */

  TactusMixer *mixer; /* Only the streaming thread uses it. NULL for silence. */

  GMutex lock; /* Guards the members below. */
  TactusOutput *output;
  gboolean output_closed;
  int rate;
  TactusMix mix;
  gint64 n_frames;  /* Of the stream so far, including the block that is being mixed. */
  gint64 end_frame; /* Where the sound ends, or G_MAXINT64 while playing. */
  gboolean swap;    /* Whether `next_mixer` takes over at the next block. */
  TactusMixer *next_mixer;
};

static void
crossfade (TactusMixer *old_mixer, const TactusMix *mix, gint16 *samples)
{
  gint16 old[2 * CROSSFADE_FRAMES] = { 0 };

  if (old_mixer != NULL)
    tactus_mixer_render (old_mixer, &(TactusMix){ .music_volume = mix->music_volume }, old,
                         CROSSFADE_FRAMES);
  for (int i = 0; i < 2 * CROSSFADE_FRAMES; i++)
    samples[i] = (gint16)(old[i] + (samples[i] - old[i]) * (i / 2) / CROSSFADE_FRAMES);
}

static gboolean
fill_block (TactusOutput *output, gint16 *samples, gpointer user_data)
{
  TactusPlayer *player = user_data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&player->lock);

  if (output != player->output)
    return FALSE;
  if (player->n_frames - player->end_frame > tactus_frames_from_us (IDLE_US, player->rate))
    {
      player->output_closed = TRUE;
      return FALSE;
    }

  TactusMix mix = player->mix;
  g_autoptr (TactusSong) song = mix.song != NULL ? tactus_song_ref (mix.song) : NULL;
  G_GNUC_UNUSED g_autoptr (TactusSampleBank) bank =
      mix.samples != NULL ? tactus_sample_bank_ref (mix.samples) : NULL;
  g_autoptr (TactusMixer) old_mixer = NULL;
  gboolean swap = player->swap || (player->mixer != NULL && player->n_frames >= player->end_frame);

  mix.song = player->end_frame == G_MAXINT64 ? song : NULL; /* A scrub is the music alone. */
  if (swap)
    {
      old_mixer = g_steal_pointer (&player->mixer);
      player->mixer = g_steal_pointer (&player->next_mixer);
      player->swap = FALSE;
    }
  if (player->n_frames == 0)
    g_clear_pointer (&old_mixer, tactus_mixer_free); /* It belonged to another stream. */
  player->n_frames += BLOCK_FRAMES;
  g_clear_pointer (&locker, g_mutex_locker_free);

  if (player->mixer != NULL)
    tactus_mixer_render (player->mixer, &mix, samples, BLOCK_FRAMES);
  if (swap)
    crossfade (old_mixer, &mix, samples);
  return TRUE;
}

TactusPlayer *
tactus_player_new (void)
{
  TactusPlayer *player = g_new0 (TactusPlayer, 1);

  g_mutex_init (&player->lock);
  return player;
}

void
tactus_player_free (TactusPlayer *player)
{
  if (player->output != NULL)
    tactus_output_free (player->output);
  tactus_player_set_mix (player, &(TactusMix){ 0 });
  g_clear_pointer (&player->mixer, tactus_mixer_free);
  g_clear_pointer (&player->next_mixer, tactus_mixer_free);
  g_clear_pointer (&player->pcm, tactus_pcm_unref);
  g_mutex_clear (&player->lock);
  g_free (player);
}

void
tactus_player_set_mix (TactusPlayer *player, const TactusMix *mix)
{
  TactusSong *old_song = (TactusSong *)player->mix.song;
  TactusSampleBank *old_samples = player->mix.samples;

  g_mutex_lock (&player->lock);
  player->mix = *mix;
  player->mix.song = mix->song != NULL ? tactus_song_ref (mix->song) : NULL;
  player->mix.samples = mix->samples != NULL ? tactus_sample_bank_ref (mix->samples) : NULL;
  g_mutex_unlock (&player->lock);
  g_clear_pointer (&old_song, tactus_song_unref);
  g_clear_pointer (&old_samples, tactus_sample_bank_unref);
}

void
tactus_player_set_latency_us (TactusPlayer *player, gint64 latency_us)
{
  player->latency_us = latency_us;
}

/* Call it with the lock held. The run begins with the next block. */
static void
begin_run (TactusPlayer *player, const TactusRoute *route, guint first_pass)
{
  int rate = tactus_mixer_get_rate_for (player->pcm);

  if (player->output == NULL || player->output_closed || player->rate != rate
      || !tactus_output_check (player->output, NULL))
    {
      player->output = tactus_output_new (rate, player->output, fill_block, player);
      player->output_closed = FALSE;
      player->rate = rate;
      player->n_frames = 0;
    }
  g_clear_pointer (&player->next_mixer, tactus_mixer_free);
  player->next_mixer = tactus_mixer_new (player->pcm, route);
  player->swap = TRUE;
  player->end_frame = G_MAXINT64;
  player->run = player->earlier_run = (Run){ *route, player->n_frames, first_pass };
}

static void
set_pcm (TactusPlayer *player, TactusPcm *pcm)
{
  TactusPcm *old_pcm = player->pcm;

  player->pcm = pcm != NULL ? tactus_pcm_ref (pcm) : NULL;
  g_clear_pointer (&old_pcm, tactus_pcm_unref);
}

TactusPcm *
tactus_player_get_pcm (TactusPlayer *player)
{
  return player->pcm;
}

void
tactus_player_play (TactusPlayer *player, TactusPcm *pcm, const TactusRoute *route)
{
  set_pcm (player, pcm);
  g_mutex_lock (&player->lock);
  if (player->end_frame != G_MAXINT64 && tactus_player_lacks_device (player))
    player->output_closed = TRUE; /* A device may have come since. */
  begin_run (player, route, 0);
  g_mutex_unlock (&player->lock);
}

static TactusRoutePlace
locate_in_run (const Run *run, int rate, double stream_frame)
{
  gint64 travelled_frames = llround ((stream_frame - (double)run->origin_frame) * run->route.speed);
  TactusRoutePlace place = tactus_route_locate (&run->route, rate, travelled_frames);

  place.pass += run->first_pass;
  return place;
}

void
tactus_player_reroute (TactusPlayer *player, TactusPcm *pcm, const TactusRoute *route)
{
  g_return_if_fail (player->output != NULL);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&player->lock);
  Run heard_run = player->swap ? player->earlier_run : player->run;
  TactusRoutePlace place = locate_in_run (&player->run, player->rate, (double)player->n_frames);
  TactusRoute onward = *route;

  if (tactus_route_has_loop (route)
      && (place.time_us < route->loop_start_us - route->count_in_us
          || place.time_us >= route->loop_end_us))
    place.pass++;
  else
    onward.start_us = place.time_us;

  set_pcm (player, pcm);
  begin_run (player, &onward, place.pass);
  if (player->n_frames > 0)
    player->earlier_run = heard_run;
}

void
tactus_player_scrub (TactusPlayer *player, TactusPcm *pcm, gint64 time_us)
{
  set_pcm (player, pcm);
  g_mutex_lock (&player->lock);
  begin_run (player, &(TactusRoute){ .start_us = time_us, .speed = 1 }, 0);
  player->end_frame = player->n_frames + tactus_frames_from_us (SCRUB_US, player->rate);
  g_mutex_unlock (&player->lock);
}

void
tactus_player_stop (TactusPlayer *player)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&player->lock);

  g_clear_pointer (&player->next_mixer, tactus_mixer_free);
  player->swap = TRUE;
  player->end_frame = MIN (player->end_frame, player->n_frames);
}

static double
get_heard_frame (const TactusPlayer *player, gint64 stream_us)
{
  return (double)(stream_us - player->latency_us) * player->rate / G_USEC_PER_SEC;
}

static TactusRoutePlace
locate (const TactusPlayer *player, double frame)
{
  const Run *run = frame < (double)player->run.origin_frame ? &player->earlier_run : &player->run;

  return locate_in_run (run, player->rate, frame);
}

TactusRoutePlace
tactus_player_read_place (TactusPlayer *player, gint64 now_us)
{
  g_return_val_if_fail (player->output != NULL, (TactusRoutePlace){ 0 });

  double frame = get_heard_frame (player, tactus_output_read_us (player->output, now_us));
  return locate (player, fmax (frame, (double)player->earlier_run.origin_frame));
}

TactusRoutePlace
tactus_player_convert_moment (TactusPlayer *player, gint64 moment_us)
{
  g_return_val_if_fail (player->output != NULL, (TactusRoutePlace){ 0 });

  return locate (player,
                 get_heard_frame (player, tactus_output_convert_us (player->output, moment_us)));
}

gboolean
tactus_player_check (TactusPlayer *player, GError **error)
{
  return player->output == NULL || tactus_output_check (player->output, error);
}

gboolean
tactus_player_lacks_device (TactusPlayer *player)
{
  return player->output != NULL && tactus_output_lacks_device (player->output);
}
