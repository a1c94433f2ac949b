/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "platform/process.h"
#include "ui/app/application.h"
#include "ui/preferences/translation.h"

int
main (int argc, char **argv)
{
  tactus_translation_choose ();
  tactus_process_survive_file_size_limit ();
  g_set_application_name ("Tactus");

  g_autoptr (TactusApplication) application = tactus_application_new (G_APPLICATION_DEFAULT_FLAGS);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
