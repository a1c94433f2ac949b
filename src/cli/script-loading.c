/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/script-loading.h"

#include "cli/command.h"
#include "session/scripts/script-library.h"

gboolean
tactus_cli_load_scripts (TactusRegistry *registry, GStrv paths, GError **error)
{
  g_autoptr (TactusScriptLibrary) library = tactus_script_library_new (registry);
  const GPtrArray *problems = tactus_script_library_get_problems (library);

  tactus_script_library_load_user_folder (library);
  for (guint i = 0; i < problems->len; i++)
    tactus_cli_warn (problems->pdata[i]);
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    if (!tactus_script_library_load_file (library, paths[i], error))
      return FALSE;
  return TRUE;
}
