/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* The submenu of the main menu that lists a command, and its group among the shortcuts. */
typedef enum
{
  TACTUS_MENU_FILE,
  TACTUS_MENU_EDIT,
  TACTUS_MENU_SELECT,
  TACTUS_MENU_NOTES,
  TACTUS_MENU_TRANSFORM,
  TACTUS_MENU_TOOLS,
  TACTUS_MENU_TIMING,
  TACTUS_MENU_DIFFICULTY,
  TACTUS_MENU_GO,
  TACTUS_MENU_VIEW,
  TACTUS_MENU_PLAY,
  TACTUS_MENU_REVIEW,
  TACTUS_MENU_APP, /* The main menu itself, below the submenus. */
  TACTUS_N_MENUS,
} TactusMenu;

typedef enum
{
  TACTUS_COMMAND_PHYSICAL = 1 << 0,    /* Its keys are places on a US keyboard, in any layout. */
  TACTUS_COMMAND_IN_PLAYTEST = 1 << 1, /* Its keys also work during a playtest. */
  TACTUS_COMMAND_CONTEXT = 1 << 2,     /* Also in the timeline's context menu. */
  TACTUS_COMMAND_UNLISTED = 1 << 3,    /* Not in the main menu. */
  TACTUS_COMMAND_IN_DRAG = 1 << 4,     /* Its keys also work while a mouse button is down. */
} TactusCommandFlags;

/* One thing a user can ask for. The action `win.NAME`, the menus, the keys, the shortcuts window
 * and rebinding all follow from it. A table of them ends with a NULL name.
 *
 * A key with no Ctrl, other than F1 to F12, works only while the timeline or the preview has the
 * focus. Where commands share a key, the first enabled one in commands.c's order gets it. */
typedef struct
{
  const char *name;  /* A promise to other programs: never rename one. */
  const char *label; /* Marked with N_(), or with NC_() and `context`. No mnemonic. */
  TactusMenu menu;
  int section;      /* Sections of a menu come in this order, with a line between them. */
  const char *keys; /* As gtk_accelerator_parse() reads them, with spaces between; or NULL. */
  void (*activate) (gpointer owner, int value);
  gboolean (*is_enabled) (gpointer owner, int value); /* NULL for always. */
  gboolean (*is_checked) (gpointer owner, int value); /* NULL unless it is a toggle. */
  int value;                                          /* Lets commands share their functions. */
  TactusCommandFlags flags;
  const char *context;
} TactusCommand;

/* Every command of every part, in order. Free the array alone. */
GPtrArray *tactus_commands_list (void);
const TactusCommand *tactus_commands_find (const char *name);
const char *tactus_command_get_label (const TactusCommand *command);
const char *tactus_menu_get_title (TactusMenu menu);

/* The user's keys for it, or else its own. */
GStrv tactus_command_dup_keys (const TactusCommand *command, GSettings *settings);
/* NULL `keys` brings back its own. */
void tactus_command_set_keys (const TactusCommand *command, GSettings *settings,
                              const char *const *keys);

GMenuModel *tactus_commands_new_main_menu (GSettings *settings, gboolean has_editor);
GMenuModel *tactus_commands_new_context_menu (GSettings *settings);
