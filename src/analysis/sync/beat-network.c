/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A small neural network that hears where beats and bars start. No single sound marks the beat: the
 * bass may play between beats, and the hi-hat may be loudest there. The network has learnt from
 * charted songs how drums, chords and voices together place it, from five seconds of music on
 * either side. tools/train-sync/train-network.py makes its weights, and must agree with the sizes
 * here.
 */

#include "analysis/sync/beat-network.h"

#include "analysis/sync/beat-features.h"
#include "analysis/sync/beat-network-resources.h"
#include "analysis/sync/float-vector.h"

#include <math.h>
#include <string.h>

#define CHANNELS 32
#define N_VECTORS (CHANNELS / TACTUS_VECTOR_LANES)
#define N_TAPS 3
#define N_OUTPUTS 2
/* The file holds each weight times this, as a little-endian 16-bit integer. */
#define WEIGHT_UNIT 4096.0f

/* The steps between the taps of each hidden layer. */
static const int dilations[] = { 1, 2, 4, 8, 16, 32, 64, 1, 3, 6, 12, 24, 48, 2 };

/* A convolution over time. Outputs that it does not have are left at 0. */
typedef struct
{
  int n_inputs, dilation;
  float weights[N_TAPS][TACTUS_N_BEAT_FEATURES][CHANNELS];
  float bias[CHANNELS];
} Layer;

static void
read_values (const guint8 **bytes, float *values, int count)
{
  for (int i = 0; i < count; i++, *bytes += 2)
    values[i] = (float)(gint16)((*bytes)[0] | (*bytes)[1] << 8) / WEIGHT_UNIT;
}

static void
read_layer (Layer *layer, const guint8 **bytes, int n_inputs, int n_outputs, int dilation)
{
  *layer = (Layer){ .n_inputs = n_inputs, .dilation = dilation };
  for (int tap = 0; tap < N_TAPS; tap++)
    for (int input = 0; input < n_inputs; input++)
      read_values (bytes, layer->weights[tap][input], n_outputs);
  read_values (bytes, layer->bias, n_outputs);
}

/* Adds the layer's result to `outputs`, which has CHANNELS values for each step. */
static void
apply_layer (const Layer *layer, const float *inputs, gssize n_steps, float *outputs)
{
  for (gssize step = 0; step < n_steps; step++)
    {
      TactusVector *result = (TactusVector *)(outputs + step * CHANNELS), sums[N_VECTORS];

      for (int v = 0; v < N_VECTORS; v++)
        sums[v] = result[v] + ((const TactusVector *)layer->bias)[v];
      for (int tap = 0; tap < N_TAPS; tap++)
        {
          gssize from = step + (gssize)(tap - 1) * layer->dilation;

          if (from < 0 || from >= n_steps)
            continue;
          for (int input = 0; input < layer->n_inputs; input++)
            {
              const TactusVector *weights = (const TactusVector *)layer->weights[tap][input];
              float value = inputs[from * layer->n_inputs + input];

              for (int v = 0; v < N_VECTORS; v++)
                sums[v] += value * weights[v];
            }
        }
      for (int v = 0; v < N_VECTORS; v++)
        result[v] = sums[v];
    }
}

static void
keep_positive (const float *values, gssize count, float *result)
{
  for (gssize i = 0; i < count; i++)
    result[i] = MAX (0, values[i]);
}

void
tactus_beat_network_run (TactusOnsets *onsets, GCancellable *cancellable)
{
  g_autoptr (GBytes) file = g_resource_lookup_data (
      tactus_beat_network_get_resource (), "/org/tactus/Tactus/beat-network.weights", 0, NULL);
  const guint8 *bytes = g_bytes_get_data (file, NULL);
  gssize n_steps = (gssize)onsets->n_timbres;
  g_autofree Layer *layer = g_new (Layer, 1);
  g_autofree float *inputs = tactus_beat_features_measure (onsets);
  g_autofree float *state = g_new0 (float, n_steps *CHANNELS);

  /* Every later layer's inputs fit into the features' memory. */
  G_STATIC_ASSERT (TACTUS_N_BEAT_FEATURES >= CHANNELS);

  read_layer (layer, &bytes, TACTUS_N_BEAT_FEATURES, CHANNELS, 1);
  apply_layer (layer, inputs, n_steps, state);
  for (guint i = 0; i < G_N_ELEMENTS (dilations); i++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return;
      read_layer (layer, &bytes, CHANNELS, CHANNELS, dilations[i]);
      keep_positive (state, n_steps * CHANNELS, inputs);
      apply_layer (layer, inputs, n_steps, state);
    }
  read_layer (layer, &bytes, CHANNELS, N_OUTPUTS, 1);
  keep_positive (state, n_steps * CHANNELS, inputs);
  memset (state, 0, n_steps * CHANNELS * sizeof *state);
  apply_layer (layer, inputs, n_steps, state);

  for (gssize step = 0; step < n_steps; step++)
    {
      onsets->beat_probability[step] = 1 / (1 + expf (-state[step * CHANNELS]));
      onsets->downbeat_probability[step] = 1 / (1 + expf (-state[step * CHANNELS + 1]));
    }
}
