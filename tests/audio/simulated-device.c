/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/simulated-device.h"

#include <string.h>

#include "audio/output.h"

#define BUFFER_US 80000

struct TactusOutput
{
  int rate;
  TactusOutputFill fill;
  gpointer user_data;
  gboolean is_closed;
  gint64 heard_us;
  GArray *waiting; /* The samples that have been asked for and not yet heard. */
};

static TactusOutput *latest;

TactusOutput *
tactus_output_new (int rate, TactusOutput *previous, TactusOutputFill fill, gpointer user_data)
{
  g_clear_pointer (&previous, tactus_output_free);
  latest = g_new (TactusOutput, 1);
  *latest = (TactusOutput){ rate, fill, user_data,
                            .waiting = g_array_new (FALSE, FALSE, sizeof (gint16)) };
  return latest;
}

void
tactus_output_free (TactusOutput *output)
{
  if (latest == output)
    latest = NULL;
  g_array_unref (output->waiting);
  g_free (output);
}

gint64
tactus_output_read_us (TactusOutput *output, gint64 now_us)
{
  return output->heard_us;
}

gint64
tactus_output_convert_us (TactusOutput *output, gint64 moment_us)
{
  return output->heard_us;
}

gboolean
tactus_output_check (TactusOutput *output, GError **error)
{
  return TRUE;
}

gboolean
tactus_output_lacks_device (TactusOutput *output)
{
  return FALSE;
}

TactusPcm *
tactus_test_device_play (gint64 duration_us)
{
  TactusOutput *output = latest;

  g_assert_nonnull (output);

  gint64 n_frames = tactus_frames_from_us (output->heard_us + duration_us, output->rate)
                    - tactus_frames_from_us (output->heard_us, output->rate);
  TactusPcm *heard = tactus_pcm_new (output->rate, 2, n_frames);

  while (output->waiting->len / 2 < n_frames + tactus_frames_from_us (BUFFER_US, output->rate))
    {
      gint16 block[2 * TACTUS_OUTPUT_BLOCK_FRAMES] = { 0 };

      output->is_closed = output->is_closed || !output->fill (output, block, output->user_data);
      g_array_append_vals (output->waiting, block, G_N_ELEMENTS (block));
    }
  memcpy (heard->samples, output->waiting->data, 2 * n_frames * sizeof (gint16));
  g_array_remove_range (output->waiting, 0, 2 * n_frames);
  output->heard_us += duration_us;
  return heard;
}

void
tactus_test_device_skip (gint64 duration_us)
{
  tactus_pcm_unref (tactus_test_device_play (duration_us));
}

gboolean
tactus_test_device_is_open (void)
{
  return latest != NULL && !latest->is_closed;
}
