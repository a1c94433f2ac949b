/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds one song's timing, and prints a line of JSON for fit-weights.py: the beats that were found,
 * and the cues behind each choice that led to them. */

#include "analysis/sync/meter-cues.h"
#include "analysis/sync/tempo.h"

#include <math.h>

/* Prints a list whose first value follows `prefix`. The program keeps the C locale. */
static void
print_list (const char *prefix, const double *values, guint count)
{
  g_print ("%s[", prefix);
  for (guint i = 0; i < count; i++)
    g_print ("%s%.5f", i > 0 ? ", " : "", values[i]);
  g_print ("]");
}

static void
print_phases (const TactusStretch *stretch, const GArray *beats)
{
  TactusPhaseCues cues[TACTUS_PATTERN_BINS];
  int count = tactus_meter_cues_measure_phases (stretch, beats, cues);

  g_print (", \"phases\": [");
  for (int i = 0; i < count; i++)
    {
      g_print ("%s{\"phase\": %.4f", i > 0 ? ", " : "", cues[i].phase);
      print_list (", \"cues\": ", cues[i].of, TACTUS_N_PHASE_CUES);
      g_print ("}");
    }
  g_print ("]");
}

static void
print_bars (const TactusStretch *stretch, const GArray *beats)
{
  TactusBarCues cues[TACTUS_MAX_BAR_BEATS];

  tactus_meter_cues_measure_bars (stretch, beats, 4, cues);
  for (int i = 0; i < 4; i++)
    print_list (i == 0 ? ", \"bars\": [" : ", ", cues[i].of, TACTUS_N_BAR_CUES);
  g_print ("]");
}

static void
print_octave (const TactusStretch *stretch, const GArray *beats)
{
  TactusOctaveCues cues;
  g_autoptr (GArray) slow = tactus_meter_cues_measure_octave (stretch, beats, &cues);

  g_print (", \"slow_period\": %.5f", tactus_beats_get_mean_period_s (slow));
  print_list (", \"octave\": ", cues.of, TACTUS_N_OCTAVE_CUES);
}

/* Prints null if the song has no beat. */
static void
print_cues (const TactusOnsets *onsets)
{
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);
  g_autoptr (TactusTempoEstimate) estimate =
      tactus_tempo_search (onsets, &(TactusTempoSearch){ 0, INFINITY }, NULL, NULL, NULL, NULL);
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (&stretch, estimate->timing);

  if (estimate->confidence == 0)
    {
      g_print ("null\n");
      return;
    }
  print_list ("{\"beats\": ", &TACTUS_BEAT_S (beats, 0), beats->len);
  print_phases (&stretch, beats);
  print_bars (&stretch, beats);
  print_octave (&stretch, beats);
  g_print ("}\n");
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 2)
    {
      g_printerr ("usage: write-cues AUDIO\n");
      return 2;
    }

  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect_in_file (argv[1], &error);

  if (onsets == NULL)
    {
      g_printerr ("%s\n", error->message);
      return 2;
    }
  print_cues (onsets);
  return 0;
}
