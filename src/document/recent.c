/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/recent.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "document/paths.h"

static char *
dup_recent_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "tactus", "recent", NULL);
}

/* Removes the links to `path`, and of the others all but the latest `n_kept`. */
static void
prune (const char *folder, const char *path, guint n_kept)
{
  g_autoptr (GPtrArray) links = tactus_path_list (folder, "");

  for (guint i = links->len, n_others = 0; i-- > 0;)
    {
      g_autofree char *target = g_file_read_link (links->pdata[i], NULL);

      if (target != NULL && (g_str_equal (target, path) || ++n_others > n_kept))
        g_unlink (links->pdata[i]);
    }
}

void
tactus_recent_add (const char *path)
{
  g_autofree char *folder = dup_recent_folder ();
  g_autofree char *link = g_strdup_printf ("%s/%020" G_GINT64_FORMAT, folder, g_get_real_time ());

  prune (folder, path, TACTUS_MAX_RECENT - 1);
  if (g_mkdir_with_parents (folder, 0700) != 0 || symlink (path, link) != 0)
    g_debug ("%s was not added to the recent files", path);
}

void
tactus_recent_remove (const char *path)
{
  g_autofree char *folder = dup_recent_folder ();

  prune (folder, path, TACTUS_MAX_RECENT);
}

GPtrArray *
tactus_recent_list (void)
{
  g_autofree char *folder = dup_recent_folder ();
  g_autoptr (GPtrArray) links = tactus_path_list (folder, "");
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = links->len; i-- > 0;)
    {
      char *target = g_file_read_link (links->pdata[i], NULL);

      if (target != NULL)
        g_ptr_array_add (paths, target);
    }
  return paths;
}
