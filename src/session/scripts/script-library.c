/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/scripts/script-library.h"

#include <glib/gi18n.h>

#include "document/file-io.h"
#include "document/file-monitor.h"
#include "document/job.h"
#include "document/locations.h"
#include "platform/file-system.h"
#include "session/scripts/script.h"

/* Later places win over earlier ones. */
typedef enum
{
  PLACE_SHIPPED,
  PLACE_USER_FOLDER,
  PLACE_NAMED,
  N_PLACES,
} Place;

/* One file and what came of loading it. It is reference counted and never changes. */
typedef struct
{
  char *path;
  GBytes *content;      /* NULL if the file could not be read. */
  TactusScript *script; /* NULL after an error. */
  GError *error;
} File;

struct TactusScriptLibrary
{
  TactusRegistry *registry;
  GPtrArray *files[N_PLACES]; /* Of File. */
  GPtrArray *problems;

  TactusFileMonitor *monitor;
  GCancellable *job;
  void (*on_loaded) (gpointer data);
  gpointer data;
};

static void
clear_file (gpointer data)
{
  File *file = data;

  g_free (file->path);
  g_clear_pointer (&file->content, g_bytes_unref);
  g_clear_pointer (&file->script, tactus_script_free);
  g_clear_error (&file->error);
}

static void
unref_file (gpointer file)
{
  g_atomic_rc_box_release_full (file, clear_file);
}

char *
tactus_scripts_dup_user_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "tactus", "scripts", NULL);
}

/* Returns one of the `known` files, which may be NULL, if it has not changed. */
static File *
load_file (const char *path, Place place, const GPtrArray *known, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) content = tactus_file_read (path, TACTUS_MAX_SCRIPT_BYTES, &error);
  g_autofree char *name =
      place == PLACE_NAMED ? g_filename_display_name (path) : g_filename_display_basename (path);

  for (guint i = 0; content != NULL && known != NULL && i < known->len; i++)
    {
      File *old = known->pdata[i];

      if (g_str_equal (old->path, path) && old->content != NULL
          && g_bytes_equal (old->content, content))
        return g_atomic_rc_box_acquire (old);
    }

  File *file = g_atomic_rc_box_new0 (File);

  if (content != NULL)
    file->script = tactus_script_load (name, content, place == PLACE_SHIPPED, cancellable, &error);
  file->path = g_strdup (path);
  file->content = g_steal_pointer (&content);
  file->error = g_steal_pointer (&error);
  return file;
}

/* Text editors leave hidden files beside the one that they edit, such as ".#echo.lua". */
static gboolean
is_script_name (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return *name != '.' && g_str_has_suffix (lower, ".lua");
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

/* Returns the folder's scripts in the order of their names. */
static GPtrArray *
load_folder (const char *folder, Place place, const GPtrArray *known, GCancellable *cancellable)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *files = g_ptr_array_new_with_free_func (unref_file);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (is_script_name (name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len && !g_cancellable_is_cancelled (cancellable); i++)
    g_ptr_array_add (files, load_file (paths->pdata[i], place, known, cancellable));
  return files;
}

static void
unregister_all (TactusScriptLibrary *library)
{
  for (Place place = 0; place < N_PLACES; place++)
    for (guint i = 0; i < library->files[place]->len; i++)
      {
        const TactusScript *script = ((const File *)library->files[place]->pdata[i])->script;

        for (guint k = 0; script != NULL && k < script->tables->len; k++)
          tactus_registry_remove (library->registry, script->tables->pdata[k]);
      }
}

/* `replaceable` holds the rows that earlier places added. */
static void
register_script (TactusScriptLibrary *library, const TactusScript *script, GHashTable *replaceable)
{
  for (guint i = 0; i < script->tables->len; i++)
    {
      const TactusCommand *table = script->tables->pdata[i];
      const TactusCommand *other = tactus_registry_find (library->registry, table->name);

      if (other != NULL && !g_hash_table_contains (replaceable, other))
        {
          g_ptr_array_add (library->problems,
                           /* Translators: a script's file name, and the name of a command in it. */
                           g_strdup_printf (_ ("%s: another command already has the name “%s”"),
                                            script->name, table->name));
          continue;
        }
      if (other != NULL)
        tactus_registry_remove (library->registry, other);
      tactus_registry_add (library->registry, table);
    }
}

static void
register_all (TactusScriptLibrary *library)
{
  const GPtrArray *commands = library->registry->commands;
  guint n_built_in = commands->len;
  g_autoptr (GHashTable) replaceable = g_hash_table_new (NULL, NULL);

  g_ptr_array_set_size (library->problems, 0);
  for (Place place = 0; place < N_PLACES; place++)
    {
      for (guint i = n_built_in; i < commands->len; i++)
        g_hash_table_add (replaceable, commands->pdata[i]);
      for (guint i = 0; i < library->files[place]->len; i++)
        {
          const File *file = library->files[place]->pdata[i];

          if (file->script != NULL)
            register_script (library, file->script, replaceable);
          else
            g_ptr_array_add (library->problems, g_strdup (file->error->message));
        }
    }
}

static void
set_files (TactusScriptLibrary *library, Place place, GPtrArray *files)
{
  g_autoptr (GPtrArray) old = library->files[place];

  unregister_all (library);
  /* An open form or a running job may still use a row of a script that has been replaced. */
  for (guint i = 0; i < files->len; i++)
    if (((const File *)files->pdata[i])->script != NULL
        && !g_ptr_array_find (old, files->pdata[i], NULL))
      tactus_registry_keep (library->registry, g_atomic_rc_box_acquire (files->pdata[i]),
                            unref_file);
  library->files[place] = g_ptr_array_ref (files);
  register_all (library);
}

TactusScriptLibrary *
tactus_script_library_new (TactusRegistry *registry)
{
  TactusScriptLibrary *library = g_new0 (TactusScriptLibrary, 1);
  g_autofree char *folder = tactus_location_dup_path (TACTUS_LOCATION_SCRIPTS);
  g_autoptr (GPtrArray) files = load_folder (folder, PLACE_SHIPPED, NULL, NULL);

  library->registry = registry;
  library->problems = g_ptr_array_new_with_free_func (g_free);
  for (Place place = 0; place < N_PLACES; place++)
    library->files[place] = g_ptr_array_new_with_free_func (unref_file);
  set_files (library, PLACE_SHIPPED, files);
  return library;
}

void
tactus_script_library_free (TactusScriptLibrary *library)
{
  tactus_job_stop (&library->job);
  g_clear_pointer (&library->monitor, tactus_file_monitor_free);
  for (Place place = 0; place < N_PLACES; place++)
    g_ptr_array_unref (library->files[place]);
  g_ptr_array_unref (library->problems);
  g_free (library);
}

void
tactus_script_library_load_user_folder (TactusScriptLibrary *library)
{
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autoptr (GPtrArray) files =
      load_folder (folder, PLACE_USER_FOLDER, library->files[PLACE_USER_FOLDER], NULL);

  set_files (library, PLACE_USER_FOLDER, files);
}

gboolean
tactus_script_library_load_file (TactusScriptLibrary *library, const char *path, GError **error)
{
  const GPtrArray *named = library->files[PLACE_NAMED];
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (unref_file);
  guint n_problems = library->problems->len;

  for (guint i = 0; i < named->len; i++)
    g_ptr_array_add (files, g_atomic_rc_box_acquire (named->pdata[i]));
  g_ptr_array_add (files, load_file (path, PLACE_NAMED, NULL, NULL));
  set_files (library, PLACE_NAMED, files);
  if (library->problems->len == n_problems)
    return TRUE;
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       library->problems->pdata[n_problems]);
  return FALSE;
}

typedef struct
{
  char *folder;
  GPtrArray *known, *loaded; /* Of File. */
} Reload;

static void
run_reload (gpointer data, GCancellable *cancellable)
{
  Reload *reload = data;

  reload->loaded = load_folder (reload->folder, PLACE_USER_FOLDER, reload->known, cancellable);
}

static void
finish_reload (gpointer owner, gpointer data)
{
  TactusScriptLibrary *library = owner;
  const GPtrArray *files = ((Reload *)data)->loaded;

  set_files (library, PLACE_USER_FOLDER, ((Reload *)data)->loaded);
  /* A link's target may be saved in another folder, such as a checkout of someone's scripts. */
  for (guint i = 0; i < files->len; i++)
    {
      const char *path = ((const File *)files->pdata[i])->path;
      g_autofree char *target = g_file_test (path, G_FILE_TEST_IS_SYMLINK)
                                    ? tactus_file_system_resolve_links (path)
                                    : NULL;

      if (target != NULL)
        tactus_file_monitor_add (library->monitor, target);
    }
  library->on_loaded (library->data);
}

static void
free_reload (gpointer data)
{
  Reload *reload = data;

  g_free (reload->folder);
  g_ptr_array_unref (reload->known);
  g_clear_pointer (&reload->loaded, g_ptr_array_unref);
  g_free (reload);
}

/* The monitor is made anew each time, because the folder itself may have come or gone. */
static void
start_reload (gpointer data)
{
  static const TactusJobKind kind = { run_reload, finish_reload, free_reload };
  TactusScriptLibrary *library = data;
  Reload *reload = g_new (Reload, 1);

  *reload = (Reload){ tactus_scripts_dup_user_folder (),
                      g_ptr_array_ref (library->files[PLACE_USER_FOLDER]) };
  g_clear_pointer (&library->monitor, tactus_file_monitor_free);
  library->monitor = tactus_file_monitor_new (NULL, start_reload, library);
  tactus_file_monitor_add (library->monitor, reload->folder);
  tactus_job_start (&library->job, &kind, reload, library);
}

void
tactus_script_library_watch (TactusScriptLibrary *library, void (*on_loaded) (gpointer data),
                             gpointer data)
{
  library->on_loaded = on_loaded;
  library->data = data;
  start_reload (library);
}

const GPtrArray *
tactus_script_library_get_problems (const TactusScriptLibrary *library)
{
  return library->problems;
}
