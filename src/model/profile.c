/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/profile.h"

#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <string.h>

const TactusFieldChoice tactus_note_shapes[] = {
  [TACTUS_SHAPE_USUAL] = { "usual", NC_ ("shape", "As Its Type"), "shape" },
  [TACTUS_SHAPE_BAR] = { "bar", NC_ ("shape", "Bar"), "shape" },
  [TACTUS_SHAPE_CAPSULE] = { "capsule", NC_ ("shape", "Capsule"), "shape" },
  [TACTUS_SHAPE_THIN_BAR] = { "thin", NC_ ("shape", "Thin Bar"), "shape" },
  [TACTUS_SHAPE_DIAMOND] = { "diamond", NC_ ("shape", "Diamond"), "shape" },
  [TACTUS_SHAPE_CIRCLE] = { "circle", NC_ ("shape", "Circle"), "shape" },
  [TACTUS_SHAPE_TRIANGLE] = { "triangle", NC_ ("shape", "Triangle"), "shape" },
  [TACTUS_SHAPE_STAR] = { "star", NC_ ("shape", "Star"), "shape" },
  [TACTUS_SHAPE_SPIKED_BALL] = { "spiked", NC_ ("shape", "Spiked Ball"), "shape" },
  { NULL },
};

const TactusFieldChoice tactus_stage_styles[] = {
  /* Translators: the three ways in which the preview can draw a game. */
  [TACTUS_STAGE_FLAT] = { "flat", NC_ ("stage", "Flat"), "stage" },
  [TACTUS_STAGE_PERSPECTIVE] = { "perspective", NC_ ("stage", "Perspective"), "stage" },
  [TACTUS_STAGE_ARROWS] = { "arrows", NC_ ("stage", "Arrows"), "stage" },
  { NULL },
};

static void
clear_profile (gpointer data)
{
  TactusProfile *profile = data;

  g_clear_pointer (&profile->custom_rules, tactus_chart_rules_unref);
  tactus_properties_unref (profile->source);
  g_ptr_array_unref (profile->memory);
}

TactusProfile *
tactus_profile_new (void)
{
  TactusProfile *profile = g_atomic_rc_box_new0 (TactusProfile);

  profile->memory = g_ptr_array_new_with_free_func (g_free);
  return profile;
}

TactusProfile *
tactus_profile_ref (const TactusProfile *profile)
{
  return profile != NULL ? g_atomic_rc_box_acquire ((TactusProfile *)profile) : NULL;
}

void
tactus_profile_unref (TactusProfile *profile)
{
  if (profile != NULL)
    g_atomic_rc_box_release_full (profile, clear_profile);
}

gpointer
tactus_profile_keep (TactusProfile *profile, gpointer block)
{
  g_ptr_array_add (profile->memory, block);
  return block;
}

const char *
tactus_profile_translate (const TactusProfile *profile, const char *text)
{
  return profile->built_in_name != NULL ? g_dpgettext2 (NULL, "profile", text) : text;
}

gboolean
tactus_profile_allows_lanes (const TactusProfile *profile, int lanes)
{
  return profile == NULL || (profile->lanes >> lanes & 1) != 0;
}

gboolean
tactus_profile_allows_type (const TactusProfile *profile, TactusNoteType type)
{
  return profile == NULL || (profile->types >> type & 1) != 0;
}

const TactusNoteKind *
tactus_profile_find_kind (const TactusProfile *profile, const char *tag)
{
  for (guint i = 0; profile != NULL && profile->kinds[i].tag != NULL; i++)
    if (tag != NULL && g_ascii_strcasecmp (profile->kinds[i].tag, tag) == 0)
      return &profile->kinds[i];
  return NULL;
}

const TactusProfileEvent *
tactus_profile_find_event (const TactusProfile *profile, const char *kind)
{
  for (guint i = 0; profile != NULL && profile->events[i].name != NULL; i++)
    if (g_strcmp0 (profile->events[i].name, kind) == 0)
      return &profile->events[i];
  return NULL;
}

gboolean
tactus_note_kind_is_in_tag (const TactusNoteKind *kind, const char *tag)
{
  return tactus_tag_has_word (tag, kind->tag);
}

const TactusNoteKind *
tactus_profile_next_kind (const TactusProfile *profile, const char *tag,
                          const TactusNoteKind *previous)
{
  if (profile == NULL || tag == NULL)
    return NULL;
  for (const TactusNoteKind *kind = previous != NULL ? previous + 1 : profile->kinds;
       kind->tag != NULL; kind++)
    if (tactus_note_kind_is_in_tag (kind, tag))
      return kind;
  return NULL;
}
