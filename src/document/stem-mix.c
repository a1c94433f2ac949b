/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/stem-mix.h"

#include <string.h>

#include "document/job.h"

/* The mix of some of the stems. A worker fills it, and the main thread then keeps it. */
typedef struct
{
  GStrv paths;
  double shift_s;
  int rate;

  TactusPcm *pcm;
  TactusPeaks *peaks;
  GError *error;
} PartialMix;

struct _TactusStemMix
{
  GObject parent_instance;

  const TactusDecoding *whole; /* NULL if the song has no audio. */
  GArray *stems;               /* Of TactusStem, in the order of the paths in `whole`. */
  PartialMix *partial;         /* The latest that was decoded, or NULL. */
  gboolean plays_partial;
  GCancellable *job;
  GStrv job_paths; /* The stems that `job` decodes. */
};

G_DEFINE_FINAL_TYPE (TactusStemMix, tactus_stem_mix, G_TYPE_OBJECT)

static void
free_partial (gpointer data)
{
  PartialMix *partial = data;

  g_strfreev (partial->paths);
  g_clear_pointer (&partial->pcm, tactus_pcm_unref);
  g_clear_pointer (&partial->peaks, tactus_peaks_unref);
  g_clear_error (&partial->error);
  g_free (partial);
}

static TactusStem *
get_stem (TactusStemMix *self, guint index)
{
  return &g_array_index (self->stems, TactusStem, index);
}

guint
tactus_stem_mix_get_n_stems (TactusStemMix *self)
{
  return self->stems->len;
}

const TactusStem *
tactus_stem_mix_get_stem (TactusStemMix *self, guint index)
{
  g_return_val_if_fail (index < self->stems->len, NULL);

  return get_stem (self, index);
}

static gboolean
has_solo (TactusStemMix *self)
{
  for (guint i = 0; i < self->stems->len; i++)
    if (get_stem (self, i)->is_soloed)
      return TRUE;
  return FALSE;
}

gboolean
tactus_stem_mix_is_heard (TactusStemMix *self, guint index)
{
  g_return_val_if_fail (index < self->stems->len, FALSE);

  return has_solo (self) ? get_stem (self, index)->is_soloed : !get_stem (self, index)->is_muted;
}

guint
tactus_stem_mix_count_heard (TactusStemMix *self)
{
  guint n_heard = 0;

  for (guint i = 0; i < self->stems->len; i++)
    n_heard += tactus_stem_mix_is_heard (self, i);
  return n_heard;
}

static GStrv
dup_heard_paths (TactusStemMix *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < self->stems->len; i++)
    if (tactus_stem_mix_is_heard (self, i))
      g_strv_builder_add (paths, self->whole->paths[i]);
  return g_strv_builder_end (paths);
}

static gboolean
paths_equal (GStrv a, GStrv b)
{
  return g_strv_equal ((const char *const *)a, (const char *const *)b);
}

static void
decode_partial (gpointer data, GCancellable *cancellable)
{
  PartialMix *partial = data;
  const TactusAudioSource source = { (const char *const *)partial->paths, partial->shift_s,
                                     partial->rate };

  if (partial->paths[0] != NULL)
    {
      partial->peaks = tactus_peaks_new ();
      partial->pcm = tactus_audio_decode_source (&source, partial->peaks, cancellable, NULL, NULL,
                                                 &partial->error);
    }
  /* A stem may be a file with no frames, for an instrument that the song does not have. */
  if (partial->paths[0] == NULL
      || g_error_matches (partial->error, TACTUS_AUDIO_ERROR, TACTUS_AUDIO_ERROR_EMPTY))
    {
      g_clear_error (&partial->error);
      g_clear_pointer (&partial->peaks, tactus_peaks_unref);
      partial->pcm = tactus_pcm_new (partial->rate, 1, 0);
    }
}

static void
on_partial_decoded (gpointer owner, gpointer data)
{
  TactusStemMix *self = owner;
  PartialMix *partial = data;

  if (partial->error != NULL)
    {
      tactus_stem_mix_hear_all (self);
      g_signal_emit_by_name (self, "failed", partial->error->message);
      return;
    }
  g_clear_pointer (&self->partial, free_partial);
  self->partial = g_memdup2 (partial, sizeof *partial);
  *partial = (PartialMix){ 0 }; /* The job frees what is left in it. */
  self->plays_partial = TRUE;
  g_signal_emit_by_name (self, "changed");
}

static void
start_decoding (TactusStemMix *self, GStrv paths)
{
  static const TactusJobKind decoding = { decode_partial, on_partial_decoded, free_partial };
  PartialMix *partial = g_new (PartialMix, 1);

  if (!self->plays_partial)
    g_clear_pointer (&self->partial, free_partial);
  *partial = (PartialMix){ g_strdupv (paths), self->whole->shift_s, self->whole->pcm->rate };
  g_strfreev (self->job_paths);
  self->job_paths = g_strdupv (paths);
  tactus_job_start (&self->job, &decoding, partial, self);
}

/* Brings the audio in line with what is muted and soloed, now or by starting a job. */
static void
update_audio (TactusStemMix *self)
{
  g_auto (GStrv) paths = dup_heard_paths (self);
  gboolean is_whole =
      self->whole == NULL || self->whole->pcm == NULL || paths_equal (paths, self->whole->paths);

  if (is_whole || (self->partial != NULL && paths_equal (paths, self->partial->paths)))
    {
      tactus_job_stop (&self->job);
      self->plays_partial = !is_whole;
    }
  else if (self->job == NULL || !paths_equal (paths, self->job_paths))
    start_decoding (self, paths);
  g_signal_emit_by_name (self, "changed");
}

static char *
dup_stem_name (const char *path)
{
  char *name = g_filename_display_basename (path), *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

static void
clear_stem (gpointer stem)
{
  g_free (((TactusStem *)stem)->name);
}

static GArray *
list_stems (const TactusDecoding *decoding)
{
  GArray *stems = g_array_new (FALSE, FALSE, sizeof (TactusStem));

  g_array_set_clear_func (stems, clear_stem);
  for (guint i = 0; decoding != NULL && decoding->paths[i] != NULL; i++)
    g_array_append_vals (stems, &(TactusStem){ dup_stem_name (decoding->paths[i]) }, 1);
  return stems;
}

void
tactus_stem_mix_follow (TactusStemMix *self, const TactusDecoding *decoding)
{
  g_autoptr (GArray) stems = list_stems (decoding);
  gboolean has_same_names = stems->len == self->stems->len;

  for (guint i = 0; has_same_names && i < stems->len; i++)
    has_same_names =
        g_str_equal (g_array_index (stems, TactusStem, i).name, get_stem (self, i)->name);
  if (!has_same_names)
    {
      g_array_unref (self->stems);
      self->stems = g_steal_pointer (&stems);
    }
  self->whole = decoding;
  self->plays_partial = FALSE;
  tactus_job_stop (&self->job);
  g_clear_pointer (&self->partial, free_partial);
  update_audio (self);
}

void
tactus_stem_mix_set_muted (TactusStemMix *self, guint index, gboolean is_muted)
{
  g_return_if_fail (index < self->stems->len);

  get_stem (self, index)->is_muted = is_muted;
  if (is_muted)
    get_stem (self, index)->is_soloed = FALSE;
  update_audio (self);
}

void
tactus_stem_mix_set_soloed (TactusStemMix *self, guint index, gboolean is_soloed)
{
  g_return_if_fail (index < self->stems->len);

  get_stem (self, index)->is_soloed = is_soloed;
  if (is_soloed)
    get_stem (self, index)->is_muted = FALSE;
  update_audio (self);
}

void
tactus_stem_mix_solo_only (TactusStemMix *self, guint index)
{
  for (guint i = 0; i < self->stems->len; i++)
    get_stem (self, i)->is_soloed = FALSE;
  tactus_stem_mix_set_soloed (self, index, TRUE);
}

void
tactus_stem_mix_hear_all (TactusStemMix *self)
{
  for (guint i = 0; i < self->stems->len; i++)
    get_stem (self, i)->is_muted = get_stem (self, i)->is_soloed = FALSE;
  update_audio (self);
}

gboolean
tactus_stem_mix_is_pending (TactusStemMix *self)
{
  return self->job != NULL;
}

TactusPcm *
tactus_stem_mix_get_pcm (TactusStemMix *self)
{
  if (self->whole == NULL)
    return NULL;
  return self->plays_partial ? self->partial->pcm : self->whole->pcm;
}

TactusPeaks *
tactus_stem_mix_get_peaks (TactusStemMix *self)
{
  if (self->whole == NULL)
    return NULL;
  return self->plays_partial ? self->partial->peaks : self->whole->peaks;
}

static void
tactus_stem_mix_finalize (GObject *object)
{
  TactusStemMix *self = TACTUS_STEM_MIX (object);

  tactus_job_stop (&self->job);
  g_strfreev (self->job_paths);
  g_clear_pointer (&self->partial, free_partial);
  g_array_unref (self->stems);
  G_OBJECT_CLASS (tactus_stem_mix_parent_class)->finalize (object);
}

static void
tactus_stem_mix_class_init (TactusStemMixClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_stem_mix_finalize;
  g_signal_new ("changed", TACTUS_TYPE_STEM_MIX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failed", TACTUS_TYPE_STEM_MIX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static void
tactus_stem_mix_init (TactusStemMix *self)
{
  self->stems = list_stems (NULL);
}

TactusStemMix *
tactus_stem_mix_new (void)
{
  return g_object_new (TACTUS_TYPE_STEM_MIX, NULL);
}
