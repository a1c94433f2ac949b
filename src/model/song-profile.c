/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/song-profile.h"

#include "model/field-values.h"

const char *
tactus_song_get_profile_name (const TactusSong *song)
{
  const char *name = tactus_properties_get_text (song->properties, "profile", "");

  return *name != '\0' ? name : NULL;
}

void
tactus_song_set_profile (TactusSong *song, const char *name, const TactusProfile *profile)
{
  TactusProfile *old = song->profile;

  song->profile = tactus_profile_ref (profile);
  if (name != NULL || tactus_song_get_profile_name (song) != NULL)
    tactus_properties_set (&song->properties, "profile", TACTUS_TEXT (name));
  if (name == NULL)
    tactus_properties_set (&song->properties, "profile_rules", TACTUS_ABSENT);
  tactus_profile_unref (old);
}

static void
complete_item (const TactusProfile *profile, TactusTrack track, TactusNote *item)
{
  g_autoptr (TactusProperties) properties =
      tactus_properties_ref (tactus_note_get_properties (item));
  const char *tag = tactus_note_get_tag (item);
  const TactusProfileEvent *event = tactus_profile_find_event (profile, tag);

  if (track == TACTUS_TRACK_EVENTS && event != NULL)
    tactus_fields_add_defaults (event->fields, &properties);
  for (const TactusNoteKind *kind = NULL;
       track == TACTUS_TRACK_NOTES
       && (kind = tactus_profile_next_kind (profile, tag, kind)) != NULL;)
    tactus_fields_add_defaults (kind->fields, &properties);
  tactus_note_set_properties (item, properties);
}

static void
complete_track (const TactusProfile *profile, const TactusTrackSlot *slot)
{
  g_autoptr (GArray) items = tactus_note_list_dup_array (*slot->list);

  for (guint i = 0; i < items->len; i++)
    complete_item (profile, slot->track, &g_array_index (items, TactusNote, i));
  tactus_note_list_replace (slot->list, tactus_note_list_new (items));
}

TactusSong *
tactus_song_dup_complete (const TactusSong *song)
{
  const TactusProfile *profile = song->profile;
  TactusSong *copy = tactus_song_copy (song);

  if (profile == NULL)
    return copy;

  g_autoptr (TactusProperties) rules = TACTUS_PROPERTIES_NEW (
      { "rules", TACTUS_TEXT (profile->rules) },
      { "custom_rules", profile->custom_rules != NULL
                            ? tactus_properties_get (profile->source, "custom_rules")
                            : TACTUS_ABSENT });

  tactus_properties_set (&copy->properties, "profile_rules",
                         rules != NULL ? TACTUS_MAP (rules) : TACTUS_ABSENT);
  if (profile->built_in_name != NULL)
    return copy;
  tactus_fields_add_defaults (profile->song_fields, &copy->properties);
  for (guint i = 0; i < copy->charts->len; i++)
    tactus_fields_add_defaults (profile->chart_fields,
                                &tactus_song_get_chart (copy, i)->properties);
  TACTUS_FOR_EACH_TRACK (slot, copy)
    {
      if (slot.track == TACTUS_TRACK_NOTES || slot.track == TACTUS_TRACK_EVENTS)
        complete_track (profile, &slot);
    }
  return copy;
}
