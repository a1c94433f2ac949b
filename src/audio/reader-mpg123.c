/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/reader.h"

#include <mpg123.h>
#include <stdio.h>

typedef struct
{
  TactusReader parent;
  mpg123_handle *handle;
} Mpg123Reader;

static gsize
read_mpg123 (TactusReader *reader, float *out, gsize n_frames)
{
  gsize frame_size = sizeof (float) * reader->channels;
  gsize wanted = n_frames * frame_size, filled = 0;
  int status = MPG123_OK;

  while (filled < wanted && (status == MPG123_OK || status == MPG123_NEW_FORMAT))
    {
      size_t done = 0;

      status = mpg123_read (((Mpg123Reader *)reader)->handle, (guint8 *)out + filled,
                            wanted - filled, &done);
      filled += done;
    }
  return filled / frame_size;
}

static gboolean
seek_mpg123 (TactusReader *reader, gint64 frame)
{
  return mpg123_seek (((Mpg123Reader *)reader)->handle, frame, SEEK_SET) == frame;
}

static void
close_mpg123 (TactusReader *reader)
{
  mpg123_delete (((Mpg123Reader *)reader)->handle);
}

static void
read_tags (Mpg123Reader *self)
{
  mpg123_id3v1 *v1 = NULL;
  mpg123_id3v2 *v2 = NULL;

  mpg123_id3 (self->handle, &v1, &v2);
  if (v2 != NULL && v2->title != NULL)
    tactus_reader_set_tag (&self->parent.title, v2->title->p, v2->title->fill);
  if (v2 != NULL && v2->artist != NULL)
    tactus_reader_set_tag (&self->parent.artist, v2->artist->p, v2->artist->fill);
  if (v1 != NULL)
    {
      tactus_reader_set_tag (&self->parent.title, v1->title, sizeof v1->title);
      tactus_reader_set_tag (&self->parent.artist, v1->artist, sizeof v1->artist);
    }
}

TactusReader *
tactus_reader_open_mpg123 (const char *path)
{
  mpg123_handle *handle = mpg123_new (NULL, NULL);
  long rate, delay_frames;
  int channels, encoding;

  if (handle == NULL)
    return NULL;

  mpg123_param (handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT, 0);
  mpg123_param (handle, MPG123_RESYNC_LIMIT, -1, 0);
  if (mpg123_open (handle, path) != MPG123_OK
      || mpg123_getformat (handle, &rate, &channels, &encoding) != MPG123_OK
      || encoding != MPG123_ENC_FLOAT_32)
    {
      mpg123_delete (handle);
      return NULL;
    }

  /* Holds the format through a file whose frames change theirs. */
  mpg123_format_none (handle);
  mpg123_format (handle, rate, channels, encoding);
  /* A file with no header does not declare its length. One that has it is not counted, because a
   * count that disagreed, as in a file cut short, would turn off the gapless start. */
  if (mpg123_getstate (handle, MPG123_ENC_DELAY, &delay_frames, NULL) != MPG123_OK
      || delay_frames < 0)
    mpg123_scan (handle);

  gint64 n_frames = mpg123_length (handle);
  Mpg123Reader *self = g_new (Mpg123Reader, 1);
  self->handle = handle;
  self->parent = (TactusReader){
    .rate = (int)rate,
    .channels = channels,
    .right_channel = channels - 1,
    .n_frames = MAX (n_frames, 0),
    .is_mp3 = TRUE,
    .read = read_mpg123,
    .seek = seek_mpg123,
    .close = close_mpg123,
  };
  read_tags (self);
  return &self->parent;
}
