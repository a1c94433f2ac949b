/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that put notes in scroll groups, and that select, rename and remove a group. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/scroll-group-edits.h"
#include "session/commands/command-tables.h"

static gboolean
has_groups (gpointer session, int value)
{
  return tactus_session_get_chart (session)->scroll_groups->len > 0;
}

static gboolean
can_take_notes_out (gpointer session, int value)
{
  return tactus_session_has_selection (session, 0) && has_groups (session, 0);
}

static void
suggest_common_group (TactusCall *call)
{
  const char *common = tactus_get_common_scroll_group (call->target.selection);

  tactus_call_suggest (call, "group", common != NULL ? g_variant_new_string (common) : NULL);
}

static TactusOutcome *
set_group (TactusCall *call)
{
  return tactus_command_set_scroll_group (&call->target, tactus_call_get_text (call, "group"));
}

static TactusOutcome *
put_in_new_group (TactusCall *call)
{
  /* The name is saved in the chart, where games and other charters read it, so it is in English. */
  g_autofree char *name = tactus_scroll_groups_dup_free_name (
      tactus_target_get_chart (&call->target)->scroll_groups, "Group");

  return tactus_command_set_scroll_group (&call->target, name);
}

static TactusOutcome *
take_out (TactusCall *call)
{
  return tactus_command_set_scroll_group (&call->target, "");
}

/* The group that the speed graph shows, or else the chart's first. */
static void
suggest_existing_group (TactusCall *call)
{
  const GArray *groups = tactus_target_get_chart (&call->target)->scroll_groups;
  guint index = 0;

  tactus_scroll_groups_find (groups, tactus_session_get_speed_graph (call->session)->group, &index);
  tactus_call_suggest (call, "group",
                       g_variant_new_string (tactus_scroll_groups_get (groups, index)->name));
}

static TactusOutcome *
select_notes (TactusCall *call)
{
  TactusOutcome *refusal = tactus_call_use_scroll_group (call);

  if (refusal != NULL)
    return refusal;

  g_autoptr (TactusNoteList) notes =
      tactus_select_scroll_group (&call->target, call->target.scroll_group);

  tactus_session_set_selection (call->session, notes);
  return NULL;
}

/* Returns NULL, or a refusal unless the argument `group` names one of the chart's groups. */
static TactusOutcome *
use_named_group (TactusCall *call)
{
  if (*tactus_call_get_text (call, "group") == '\0')
    return tactus_outcome_new_refused (_ ("Enter the name of a scroll group"));
  return tactus_call_use_scroll_group (call);
}

static TactusOutcome *
rename_group (TactusCall *call)
{
  TactusOutcome *refusal = use_named_group (call);

  return refusal != NULL
             ? refusal
             : tactus_command_rename_scroll_group (&call->target, call->target.scroll_group,
                                                   tactus_call_get_text (call, "name"));
}

static void
prepare_renaming (TactusCall *call)
{
  suggest_existing_group (call);
  tactus_call_suggest (call, "name", g_variant_new_string (tactus_call_get_text (call, "group")));
}

static TactusOutcome *
remove_group (TactusCall *call)
{
  TactusOutcome *refusal = use_named_group (call);

  return refusal != NULL
             ? refusal
             : tactus_command_remove_scroll_group (&call->target, call->target.scroll_group);
}

static const TactusField group_parameter[] = { TACTUS_GROUP_PARAMETER, { NULL } };
static const TactusField rename_parameters[] = {
  { "name", N_ ("New Name"), TACTUS_FIELD_TEXT },
  TACTUS_GROUP_PARAMETER,
  { NULL },
};

const TactusCommand tactus_scroll_group_commands[] = {
  /* Translators: the notes of a scroll group move by scroll speeds of their own. */
  { "new-scroll-group", N_ ("Put in New Scroll Group"), TACTUS_MENU_SPEED, 2, "<Alt>n",
    .run = put_in_new_group, .is_enabled = tactus_session_has_selection },
  { "set-scroll-group", N_ ("Put in Scroll Group…"), TACTUS_MENU_SPEED, 2, .run = set_group,
    .is_enabled = tactus_session_has_selection, .prepare = suggest_common_group,
    .parameters = group_parameter, .n_asked = 1, .flags = TACTUS_COMMAND_PREVIEWS,
    .undo_label = N_ ("Put in Scroll Group") },
  { "leave-scroll-group", N_ ("Take Out of Scroll Group"), TACTUS_MENU_SPEED, 2, .run = take_out,
    .is_enabled = can_take_notes_out },
  { "select-scroll-group", N_ ("Select Notes of Scroll Group…"), TACTUS_MENU_SPEED, 2,
    .run = select_notes, .is_enabled = has_groups, .prepare = suggest_existing_group,
    .parameters = group_parameter, .n_asked = 1 },
  { "rename-scroll-group", N_ ("Rename Scroll Group…"), TACTUS_MENU_SPEED, 2, .run = rename_group,
    .is_enabled = has_groups, .prepare = prepare_renaming, .parameters = rename_parameters,
    .n_asked = 2, .undo_label = N_ ("Rename Scroll Group") },
  { "remove-scroll-group", N_ ("Remove Scroll Group…"), TACTUS_MENU_SPEED, 2, .run = remove_group,
    .is_enabled = has_groups, .prepare = suggest_existing_group, .parameters = group_parameter,
    .n_asked = 1, .undo_label = N_ ("Remove Scroll Group") },
  { NULL },
};
