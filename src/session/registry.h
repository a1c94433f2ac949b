/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"
#include "model/field.h"

/* The submenu of the main menu that lists a command, and its group among the shortcuts. */
typedef enum
{
  TACTUS_MENU_FILE,
  TACTUS_MENU_EDIT,
  TACTUS_MENU_SELECT,
  TACTUS_MENU_NOTES,
  TACTUS_MENU_TRANSFORM,
  TACTUS_MENU_PATTERNS,
  TACTUS_MENU_SCRIPTS,
  TACTUS_MENU_TOOLS,
  TACTUS_MENU_TIMING,
  TACTUS_MENU_SPEED,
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
  TACTUS_COMMAND_CONTEXT = 1 << 2,     /* It is also in the lanes' context menu. */
  TACTUS_COMMAND_UNLISTED = 1 << 3,    /* It is not in the main menu. */
  TACTUS_COMMAND_IN_DRAG = 1 << 4,     /* Its keys also work while a mouse button is down. */
  TACTUS_COMMAND_PASTES = 1 << 5, /* The window gives it the clipboard as its first parameter. */
  TACTUS_COMMAND_NEEDS_ONSETS = 1 << 6, /* The audio must be analysed before it can run. */
  /* Its form shows the result on the timeline while the values are chosen. So its `run` must only
   * return an outcome, and change nothing in the session. */
  TACTUS_COMMAND_PREVIEWS = 1 << 7,
  /* The window runs it on a worker thread, where the call's session is a copy (call-job.h). */
  TACTUS_COMMAND_SLOW = 1 << 8,
  /* It reads or writes a file, so a script may not run it. */
  TACTUS_COMMAND_READS_FILES = 1 << 9,
} TactusCommandFlags;

typedef struct TactusCall TactusCall; /* See call.h. */

/* One thing that a user can ask for. The action `win.NAME`, the menus, the keys, the form that asks
 * for its parameters and `tactus-cli run` all follow from this row. A table of rows ends with a
 * NULL name.
 *
 * A row has either `run` or `activate`. A command with `run` is a function of the session, and
 * works with no window. A command with `activate` belongs to a part of the window, which is its
 * `owner`.
 *
 * A key with no Ctrl, other than F1 to F12, works only while the timeline or the preview has the
 * focus. Where commands share a key, the first one in the registry that is enabled gets it. */
typedef struct
{
  const char *name;  /* Other programs depend on it, so never rename one. */
  const char *label; /* Marked with N_(), or with NC_() and `context`. It has no mnemonic. */
  TactusMenu menu;
  int section;      /* The sections of a menu come in this order, with a line between them. */
  const char *keys; /* As gtk_accelerator_parse() reads them, with spaces between; or NULL. */
  void (*activate) (gpointer owner, int value);
  /* For a command with `run`, the owner of these two is the session. */
  gboolean (*is_enabled) (gpointer owner, int value); /* NULL if it always is. */
  gboolean (*is_checked) (gpointer owner, int value); /* NULL unless it is a toggle. */
  int value;                                          /* Lets several rows share their functions. */
  TactusCommandFlags flags;
  const char *context;

  /* Returns the edit to commit or a refusal, or NULL if it has done its work and there is neither.
   */
  TactusOutcome *(*run) (TactusCall *call);
  const TactusField *parameters; /* NULL if it has none. */
  guint n_asked;                 /* The window asks for the first so many of the parameters. */
  /* Suggests arguments that depend on the song, such as the tempo at the playhead. May be NULL. */
  void (*prepare) (TactusCall *call);
  const char *undo_label; /* Marked with N_(). NULL if it is the same as `label`. */
  const char *keywords;   /* More words that the search finds it by, between semicolons; or NULL. */
  gpointer data;          /* For a row that is made at run time, such as a script's. */
} TactusCommand;

/* Both are translated. */
const char *tactus_command_get_label (const TactusCommand *command);
const char *tactus_menu_get_title (TactusMenu menu);

/* The commands that a program offers, in the order in which they were added. Scripts add and remove
 * commands while the program runs, so keep a command's name rather than its index. A row stays
 * valid for as long as the registry does, even after it has been removed. */
typedef struct TactusRegistry
{
  GPtrArray *commands; /* Of const TactusCommand. */
  guint revision;      /* Grows whenever a command is added or removed. */
  /*< private >*/
  GHashTable *by_name;
  GPtrArray *kept; /* Of GBytes, each of which frees something that rows point to. */
  struct TactusRegistry *original; /* Of a copy. */
} TactusRegistry;

TactusRegistry *tactus_registry_new (void);
/* A copy that a worker thread can read while the original changes, or after it has been freed. */
TactusRegistry *tactus_registry_copy (const TactusRegistry *registry);
void tactus_registry_free (TactusRegistry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusRegistry, tactus_registry_free)

/* Adds every row of a table, which it borrows. No name may be in the registry already. */
void tactus_registry_add (TactusRegistry *registry, const TactusCommand *table);
/* Removes those rows of a table that are in the registry. */
void tactus_registry_remove (TactusRegistry *registry, const TactusCommand *table);
/* For a table that is made at run time: frees `data` once the registry and its copies are gone. */
void tactus_registry_keep (TactusRegistry *registry, gpointer data, GDestroyNotify free_data);
/* Returns NULL if there is no command of that name. */
const TactusCommand *tactus_registry_find (const TactusRegistry *registry, const char *name);
/* A new array of one menu's commands in the order of its sections, including unlisted ones. */
GPtrArray *tactus_registry_list_menu (const TactusRegistry *registry, TactusMenu menu);
