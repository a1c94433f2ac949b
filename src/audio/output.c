/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "audio/output.h"

#include <glib/gi18n.h>
#include <gst/app/gstappsrc.h>
#include <gst/audio/audio.h>

#include "runtime/tactus.h"

/* With half this buffer, the sound drops out now and then on a busy machine. Its length is how long
 * a jump, a scrub or an edit takes to be heard. It does not affect judging, which uses the
 * position. */
#define BUFFER_US 80000
#define PERIOD_US 10000
#define POLL_NS (10 * GST_MSECOND)

struct TactusOutput
{
  int rate;
  TactusOutputFill fill;
  gpointer user_data;
  TactusOutput *previous;
  GThread *thread;
  gint64 n_pushed_frames;
  int closing;    /* Atomic. */
  int has_device; /* Atomic. */
  int started;    /* Atomic. */

  GMutex lock; /* Guards the members below. */
  TactusClock *clock;
  GError *failure;
};

static void
push_block (GstAppSrc *source, guint length, gpointer user_data)
{
  TactusOutput *output = user_data;
  gint16 samples[2 * TACTUS_OUTPUT_BLOCK_FRAMES] = { 0 };

  if (!output->fill (output, samples, output->user_data))
    g_atomic_int_set (&output->closing, TRUE);

  GstBuffer *buffer = gst_buffer_new_memdup (samples, sizeof samples);
  GST_BUFFER_PTS (buffer) = GST_FRAMES_TO_CLOCK_TIME (output->n_pushed_frames, output->rate);
  output->n_pushed_frames += TACTUS_OUTPUT_BLOCK_FRAMES;
  GST_BUFFER_DURATION (buffer) =
      GST_FRAMES_TO_CLOCK_TIME (output->n_pushed_frames, output->rate) - GST_BUFFER_PTS (buffer);
  gst_app_src_push_buffer (source, buffer);
}

/* If autoaudiosink finds no device it uses a fake sink, which is not a GstAudioBaseSink. */
static void
configure_sink (GstBin *pipeline, GstBin *parent, GstElement *element, TactusOutput *output)
{
  if (!GST_IS_AUDIO_BASE_SINK (element))
    return;

  g_object_set (element, "buffer-time", (gint64)BUFFER_US, "latency-time", (gint64)PERIOD_US, NULL);
  g_atomic_int_set (&output->has_device, TRUE);
}

static GstElement *
build_pipeline (TactusOutput *output, GError **error)
{
  GstElement *pipeline = NULL;
  GstAudioInfo format;

  if (gst_init_check (NULL, NULL, error))
    pipeline = gst_parse_launch_full (
        "appsrc name=source format=time ! audioconvert ! audioresample ! autoaudiosink", NULL,
        GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (pipeline == NULL)
    return NULL;

  gst_audio_info_set_format (&format, GST_AUDIO_FORMAT_S16, output->rate, 2, NULL);

  g_autoptr (GstCaps) caps = gst_audio_info_to_caps (&format);
  g_autoptr (GstElement) source = gst_bin_get_by_name (GST_BIN (pipeline), "source");
  gst_app_src_set_caps (GST_APP_SRC (source), caps);
  gst_app_src_set_callbacks (GST_APP_SRC (source), &(GstAppSrcCallbacks){ .need_data = push_block },
                             output, NULL);
  g_signal_connect (pipeline, "deep-element-added", G_CALLBACK (configure_sink), output);
  return gst_object_ref_sink (pipeline);
}

static void
report_position (TactusOutput *output, GstElement *pipeline)
{
  gint64 before_us = g_get_monotonic_time (), position_ns = 0;
  gboolean known = gst_element_query_position (pipeline, GST_FORMAT_TIME, &position_ns);
  gint64 after_us = g_get_monotonic_time ();

  /* If the query was slow, it is not known to which moment its answer belongs. */
  if (!known || position_ns <= 0 || after_us - before_us > 2000)
    return;

  g_mutex_lock (&output->lock);
  tactus_clock_report (output->clock, position_ns / 1000, after_us);
  g_mutex_unlock (&output->lock);
  g_atomic_int_set (&output->started, TRUE);
}

static void
fail (TactusOutput *output, const GError *cause)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&output->lock);

  /* GStreamer's own message for a lost server only names a library function that failed. */
  if (cause->domain == GST_RESOURCE_ERROR && g_atomic_int_get (&output->has_device))
    output->failure = g_error_new_literal (
        TACTUS_AUDIO_ERROR, TACTUS_AUDIO_ERROR_OUTPUT,
        _ ("The connection to the sound device was lost. Play again to reconnect."));
  else
    output->failure = g_error_new (TACTUS_AUDIO_ERROR, TACTUS_AUDIO_ERROR_OUTPUT,
                                   /* Translators: the placeholder is the cause. */
                                   _ ("The sound output failed: %s"), cause->message);
}

static gpointer
run_output (gpointer data)
{
  TactusOutput *output = data;
  g_autoptr (GError) error = NULL;

  /* Sinks share one connection to the sound server, so a dead one must be gone first. */
  g_clear_pointer (&output->previous, tactus_output_free);

  g_autoptr (GstElement) pipeline = build_pipeline (output, &error);
  if (pipeline == NULL)
    {
      fail (output, error);
      return NULL;
    }

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  while (error == NULL && !g_atomic_int_get (&output->closing))
    {
      g_autoptr (GstMessage) message =
          gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), POLL_NS, GST_MESSAGE_ERROR);

      if (message != NULL)
        gst_message_parse_error (message, &error, NULL);
      else
        report_position (output, pipeline);
    }
  if (error != NULL)
    fail (output, error);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return NULL;
}

TactusOutput *
tactus_output_new (int rate, TactusOutput *previous, TactusOutputFill fill, gpointer user_data)
{
  TactusOutput *output = g_new (TactusOutput, 1);

  *output = (TactusOutput){ rate, fill, user_data, previous };
  g_mutex_init (&output->lock);
  if (tactus_clock_new (&output->clock) != TACTUS_STATUS_OK)
    g_error ("out of memory");
  output->thread = g_thread_new ("sound output", run_output, output);
  return output;
}

void
tactus_output_free (TactusOutput *output)
{
  g_atomic_int_set (&output->closing, TRUE);
  g_thread_join (output->thread);
  tactus_clock_free (output->clock);
  g_clear_error (&output->failure);
  g_mutex_clear (&output->lock);
  g_free (output);
}

gint64
tactus_output_read_us (TactusOutput *output, gint64 now_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&output->lock);

  return tactus_clock_read (output->clock, now_us);
}

gint64
tactus_output_convert_us (TactusOutput *output, gint64 moment_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&output->lock);

  return tactus_clock_convert (output->clock, moment_us);
}

gboolean
tactus_output_check (TactusOutput *output, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&output->lock);

  if (output->failure != NULL)
    g_propagate_error (error, g_error_copy (output->failure));
  return output->failure == NULL;
}

gboolean
tactus_output_lacks_device (TactusOutput *output)
{
  return g_atomic_int_get (&output->started) && !g_atomic_int_get (&output->has_device);
}
