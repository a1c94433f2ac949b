/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/profile-paths.h"

#include "model/field-values.h"

typedef struct
{
  const TactusProfile *profile;
  TactusPathFunc func;
  gpointer user_data;
} Change;

static void
change_values (const Change *change, const TactusField *fields, TactusProperties **properties)
{
  for (const TactusField *field = fields; field->name != NULL; field++)
    {
      if (field->type != TACTUS_FIELD_FILE)
        continue;

      g_autofree char *key = g_strconcat (TACTUS_PROFILE_FIELDS "/", field->name, NULL);
      const char *path = tactus_properties_get_text (*properties, key, "");
      g_autofree char *changed = *path != '\0' ? change->func (path, change->user_data) : NULL;
      g_autofree char *valid = changed != NULL ? g_utf8_make_valid (changed, -1) : NULL;

      if (valid != NULL)
        tactus_properties_set (properties, key, TACTUS_TEXT (valid));
    }
}

static void
change_track (const Change *change, TactusTrackSlot slot)
{
  g_autoptr (GArray) removed = tactus_note_array_new (), added = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (item, *slot.list)
    {
      const char *tag = tactus_note_get_tag (item);
      const TactusProfileEvent *event = slot.track == TACTUS_TRACK_EVENTS
                                            ? tactus_profile_find_event (change->profile, tag)
                                            : NULL;
      g_autoptr (TactusProperties) properties =
          tactus_properties_ref (tactus_note_get_properties (item));
      const TactusNoteKind *kind = NULL;

      if (event != NULL)
        change_values (change, event->fields, &properties);
      while (slot.track == TACTUS_TRACK_NOTES
             && (kind = tactus_profile_next_kind (change->profile, tag, kind)) != NULL)
        change_values (change, kind->fields, &properties);
      if (properties == tactus_note_get_properties (item))
        continue;

      TactusNote changed = tactus_note_copy (item);

      tactus_note_set_properties (&changed, properties);
      tactus_note_array_add (removed, item);
      g_array_append_val (added, changed);
    }
  tactus_note_list_replace (slot.list, tactus_note_list_apply (*slot.list, removed, added));
}

void
tactus_song_change_file_fields (TactusSong *song, TactusPathFunc func, gpointer user_data)
{
  const Change change = { song->profile, func, user_data };

  /* A built-in profile's files are a game's, which are relative to the game's folder (origin.h). */
  if (song->profile == NULL || song->profile->built_in_name != NULL)
    return;
  change_values (&change, song->profile->song_fields, &song->properties);
  for (guint i = 0; i < song->charts->len; i++)
    change_values (&change, song->profile->chart_fields,
                   &tactus_song_get_chart (song, i)->properties);
  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      if (slot.track == TACTUS_TRACK_NOTES || slot.track == TACTUS_TRACK_EVENTS)
        change_track (&change, slot);
    }
}
