/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/context-menu.h"

/* Each list has spaces between the names of commands, and "|" between its sections. "*" stands for
 * every command with TACTUS_COMMAND_CONTEXT that the list does not name. */
#define CLIPBOARD "cut copy paste-here duplicate delete"

static const char on_notes[] = CLIPBOARD
    " | mirror reverse quantize * | new-scroll-group | edit-selection copy-timestamp toggle-loop";
static const char on_empty_lanes[] =
    "paste-here * | select-all range-start range-end | copy-timestamp";
static const char on_range[] =
    CLIPBOARD " repeat insert-range remove-range | mirror reverse * | ramp-speed stutter-speed "
              "teleport-speed new-scroll-group | toggle-loop "
              "find-timing-in-stretch copy-timestamp";
static const char on_ruler[] =
    "add-tempo add-meter add-stop add-speed name-section | insert-bars remove-bars | range-start "
    "range-end set-loop-start set-loop-end | copy-timestamp";
static const char on_events[] = CLIPBOARD " | quantize edit-selection";
static const char on_speeds[] =
    "add-speed | " CLIPBOARD " | scale-speeds ramp-speed stutter-speed teleport-speed "
    "cancel-tempo-speed | next-speed-group toggle-speed-graph";

static const char *
pick_names (TactusSession *session)
{
  const TactusSessionHover *hover = tactus_session_get_hover (session);

  switch (hover->area)
    {
    case TACTUS_AREA_LABELS:
      return hover->label_commands != NULL ? hover->label_commands : on_ruler;
    case TACTUS_AREA_SPEEDS:
      return on_speeds;
    default:
      if (tactus_range_contains (tactus_session_get_range (session), hover->ticks))
        return on_range;
      if (hover->area != TACTUS_AREA_LANES)
        return hover->area == TACTUS_AREA_EVENTS ? on_events : on_ruler;
      return tactus_session_has_selection (session, 0) ? on_notes : on_empty_lanes;
    }
}

GPtrArray *
tactus_context_menu_list (TactusSession *session)
{
  const TactusRegistry *registry = tactus_session_get_registry (session);
  g_auto (GStrv) names = g_strsplit (pick_names (session), " ", -1);
  GPtrArray *commands = g_ptr_array_new ();

  for (GStrv name = names; *name != NULL; name++)
    {
      const TactusCommand *command = tactus_registry_find (registry, *name);

      /* Some of the names belong to the window, so a registry may be without them. */
      if (command != NULL || g_str_equal (*name, "|"))
        g_ptr_array_add (commands, (gpointer)command);
      for (guint i = 0; g_str_equal (*name, "*") && i < registry->commands->len; i++)
        {
          command = registry->commands->pdata[i];
          if ((command->flags & TACTUS_COMMAND_CONTEXT) != 0
              && !g_strv_contains ((const char *const *)names, command->name))
            g_ptr_array_add (commands, (gpointer)command);
        }
    }
  return commands;
}
