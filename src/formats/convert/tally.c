/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/tally.h"

#include <glib/gi18n.h>

#include "model/wording.h"

static char *
describe_timing_loss (TactusTallyKind kind, guint n)
{
  switch (kind)
    {
    case TACTUS_TALLY_UNUSABLE_TEMPO:
      return g_strdup_printf (ngettext ("%u unusable tempo is replaced; notes keep their times",
                                        "%u unusable tempos are replaced; notes keep their times",
                                        n),
                              n);
    case TACTUS_TALLY_UNUSABLE_METER:
      return g_strdup_printf (
          /* Translators: %u is a number of time signatures. */
          ngettext ("%u unusable meter is left out", "%u unusable meters are left out", n), n);
    case TACTUS_TALLY_UNUSABLE_STOP:
      return g_strdup_printf (
          /* Translators: %u is a number of pauses in the chart. */
          ngettext ("%u unusable stop is left out", "%u unusable stops are left out", n), n);
    case TACTUS_TALLY_STOP:
      /* Translators: %u is a number of pauses in the chart. */
      return g_strdup_printf (ngettext ("%u stop becomes extra beats; notes keep their times",
                                        "%u stops become extra beats; notes keep their times", n),
                              n);
    case TACTUS_TALLY_METER:
      /* Translators: %u is a number of time signatures. */
      return g_strdup_printf (ngettext ("%u meter is changed to one that the format has",
                                        "%u meters are changed to ones that the format has", n),
                              n);
    case TACTUS_TALLY_SPEED:
      /* Translators: %u is a number of scroll speed changes. */
      return g_strdup_printf (ngettext ("%u scroll speed change is left out",
                                        "%u scroll speed changes are left out", n),
                              n);
    case TACTUS_TALLY_BRIEF_SPEED:
      return g_strdup_printf (
          /* Translators: %u is a number of scroll speed changes. */
          ngettext ("%u scroll speed is too brief for the format, and gives way to the next",
                    "%u scroll speeds are too brief for the format, and give way to the next", n),
          n);
    default:
      g_return_val_if_reached (NULL);
    }
}

static char *
describe (TactusTallyKind kind, guint n)
{
  switch (kind)
    {
    case TACTUS_TALLY_FLICK_AS_TAP:
      /* Translators: %u is a number of flicks. */
      return g_strdup_printf (ngettext ("%u flick becomes a tap", "%u flicks become taps", n), n);
    case TACTUS_TALLY_DIRECTION:
      return g_strdup_printf (
          /* Translators: %u is a number of notes. */
          ngettext ("%u note loses its flick direction", "%u notes lose their flick direction", n),
          n);
    case TACTUS_TALLY_SLIDE_AS_HOLD:
      /* Translators: %u is a number of slides. */
      return g_strdup_printf (ngettext ("%u slide becomes a hold", "%u slides become holds", n), n);
    case TACTUS_TALLY_HOLD_AS_TAP:
      return g_strdup_printf (
          /* Translators: %u is a number of holds and slides. */
          ngettext ("%u long note becomes a tap", "%u long notes become taps", n), n);
    case TACTUS_TALLY_WIDTH:
      return g_strdup_printf (
          /* Translators: %u is a number of notes. */
          ngettext ("%u wide note becomes one lane wide", "%u wide notes become one lane wide", n),
          n);
    case TACTUS_TALLY_EASE:
      return g_strdup_printf (
          /* Translators: %u is a number of slides. */
          ngettext ("%u slide loses its curves", "%u slides lose their curves", n), n);
    case TACTUS_TALLY_TAG:
      /* Translators: %u is a number of notes. */
      return g_strdup_printf (ngettext ("%u note loses its tag", "%u notes lose their tags", n), n);
    case TACTUS_TALLY_MINE:
      /* Translators: %u is a number of mines. */
      return g_strdup_printf (ngettext ("%u mine is left out", "%u mines are left out", n), n);
    case TACTUS_TALLY_ONLY_SHOWN:
      return g_strdup_printf (
          /* Translators: %u is a count of notes that a game shows or obeys, but does not judge. */
          ngettext ("%u guide or marker is left out", "%u guides or markers are left out", n), n);
    case TACTUS_TALLY_MOVED:
      /* Translators: %u is a number of notes. */
      return g_strdup_printf (ngettext ("%u note moves to the nearest position that the format has",
                                        "%u notes move to the nearest position that the format has",
                                        n),
                              n);
    case TACTUS_TALLY_SHORTENED:
      return g_strdup_printf (
          /* Translators: %u is a number of holds and slides. */
          ngettext ("%u long note is cut short before the next note in its lane",
                    "%u long notes are cut short before the next note in their lane", n),
          n);
    case TACTUS_TALLY_STACKED:
      /* Translators: %u is a number of notes. */
      return g_strdup_printf (ngettext ("%u note is left out because another is in its place",
                                        "%u notes are left out because others are in their place",
                                        n),
                              n);
    case TACTUS_TALLY_NO_LANE:
      return g_strdup_printf (
          /* Translators: %u is a number of notes. */
          ngettext ("%u note is left out because the format lacks its lane",
                    "%u notes are left out because the format lacks their lanes", n),
          n);
    case TACTUS_TALLY_TOO_EARLY:
      /* Translators: %u is a number of notes. */
      return g_strdup_printf (ngettext ("%u note before the start of the audio is left out",
                                        "%u notes before the start of the audio are left out", n),
                              n);
    case TACTUS_TALLY_UNENDED:
      /* Translators: %u is a number of holds and slides. */
      return g_strdup_printf (ngettext ("%u long note with no end is left out",
                                        "%u long notes with no end are left out", n),
                              n);
    case TACTUS_TALLY_UNPAIRED:
      /* Translators: %u is a number of points along slides. */
      return g_strdup_printf (ngettext ("%u point that belongs to no long note is left out",
                                        "%u points that belong to no long note are left out", n),
                              n);
    case TACTUS_TALLY_OTHER_MODE:
      /* Translators: %u is a number of difficulties. */
      return g_strdup_printf (ngettext ("%u chart for another mode or instrument is left out",
                                        "%u charts for other modes or instruments are left out", n),
                              n);
    case TACTUS_TALLY_SECTION:
      return g_strdup_printf (
          /* Translators: %u is a number of sections, such as a verse or a chorus. */
          ngettext ("%u section name is left out", "%u section names are left out", n), n);
    case TACTUS_TALLY_CHART:
      /* Translators: %u is a number of difficulties. */
      return g_strdup_printf (ngettext ("%u chart that the format cannot hold is left out",
                                        "%u charts that the format cannot hold are left out", n),
                              n);
    default:
      return describe_timing_loss (kind, n);
    }
}

void
tactus_tally_add (TactusTally *tally, TactusTallyKind kind, const TactusNote *note)
{
  tally->counts[kind]++;
  if (note == NULL)
    return;
  if (tally->notes[kind] == NULL)
    tally->notes[kind] = tactus_note_array_new ();
  tactus_note_array_add (tally->notes[kind], note);
}

void
tactus_tally_report (TactusTally *tally, const TactusSong *song, const TactusChart *chart,
                     GPtrArray *losses)
{
  gboolean names_chart = song != NULL && chart != NULL && song->charts->len > 1;
  guint chart_id = chart != NULL ? chart->id : 0;

  for (guint kind = 0; kind < TACTUS_N_TALLY_KINDS; kind++)
    {
      if (tally->counts[kind] == 0)
        continue;

      g_autofree char *message = describe (kind, tally->counts[kind]);
      g_autofree char *line =
          names_chart ? tactus_wording_prefix_name (chart->name, message) : g_strdup (message);

      tactus_losses_add_notes (losses, chart_id, tally->notes[kind], "%s", line);
    }
  tactus_tally_clear (tally);
}

void
tactus_tally_report_count (TactusTallyKind kind, guint count, GPtrArray *losses)
{
  TactusTally tally = { 0 };

  tally.counts[kind] = count;
  tactus_tally_report (&tally, NULL, NULL, losses);
}

void
tactus_tally_clear (TactusTally *tally)
{
  for (guint kind = 0; kind < TACTUS_N_TALLY_KINDS; kind++)
    {
      tally->counts[kind] = 0;
      g_clear_pointer (&tally->notes[kind], g_array_unref);
    }
}
