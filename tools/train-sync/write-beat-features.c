/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes the beat network's inputs for one song, for train-network.py: the length of a step in
 * seconds as a double, and then the features of each step as floats. */

#include "analysis/sync/beat-features.h"

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 3)
    {
      g_printerr ("usage: write-beat-features AUDIO OUTPUT\n");
      return 2;
    }

  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect_in_file (argv[1], &error);

  if (onsets != NULL)
    {
      g_autofree float *features = tactus_beat_features_measure (onsets);
      g_autoptr (GString) bytes =
          g_string_new_len ((const char *)&onsets->timbre_step_s, sizeof (double));

      g_string_append_len (bytes, (const char *)features,
                           (gssize)(onsets->n_timbres * TACTUS_N_BEAT_FEATURES * sizeof (float)));
      if (g_file_set_contents (argv[2], bytes->str, (gssize)bytes->len, &error))
        return 0;
    }
  g_printerr ("%s\n", error->message);
  return 2;
}
