/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/midi/midi.h"

#include <glib/gi18n.h>
#include <string.h>

static gboolean
parse_number (char *text, guint64 max, guint64 *value)
{
  return g_ascii_string_to_unsigned (g_strstrip (text), 10, 0, max, value, NULL);
}

static gboolean
parse_entry (TactusMidiTable *table, const char *entry)
{
  g_auto (GStrv) sides = g_strsplit (entry, "=", 2);
  guint64 low, high, lane;

  if (g_strv_length (sides) != 2 || !parse_number (sides[1], TACTUS_MAX_LANES - 1, &lane))
    return FALSE;

  char *dash = strchr (sides[0], '-');

  if (dash != NULL)
    *dash = '\0';
  if (!parse_number (sides[0], TACTUS_MIDI_N_PITCHES - 1, &low)
      || !parse_number (dash != NULL ? dash + 1 : sides[0], TACTUS_MIDI_N_PITCHES - 1, &high)
      || high < low)
    return FALSE;
  memset (table->lanes + low, (int)lane, high - low + 1);
  return TRUE;
}

gboolean
tactus_midi_table_parse (TactusMidiTable *table, const char *text, GError **error)
{
  g_auto (GStrv) entries = g_strsplit (text, ",", -1);
  char **entry = entries;

  memset (table->lanes, -1, sizeof table->lanes);
  while (*entry != NULL && parse_entry (table, *entry))
    entry++;
  if (*entry == NULL && entry != entries)
    return TRUE;
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: %s is what was typed. */
               _ ("“%s” is not PITCH=LANE, with a pitch from 0 to 127 and a lane from 0 to 31"),
               *entry != NULL ? *entry : "");
  return FALSE;
}
