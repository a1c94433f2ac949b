/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/commands/built-in.h"

#include "session/commands/command-tables.h"
#include "session/patterns/pattern-commands.h"

void
tactus_registry_add_built_in (TactusRegistry *registry)
{
  static const TactusCommand *const tables[] = {
    tactus_navigation_commands,   tactus_clipboard_commands,  tactus_selection_commands,
    tactus_note_commands,         tactus_transform_commands,  tactus_point_commands,
    tactus_tempo_commands,        tactus_difficulty_commands, tactus_song_commands,
    tactus_game_commands,         tactus_go_to_commands,      tactus_range_commands,
    tactus_speed_commands,        tactus_stem_commands,       tactus_pattern_commands,
    tactus_scroll_group_commands,
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    tactus_registry_add (registry, tables[i]);
}
