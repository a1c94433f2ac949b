/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/locations.h"
#include "ui/application.h"

int
main (int argc, char **argv)
{
  tactus_location_bind_translations ();
  g_set_application_name ("Tactus");

  g_autoptr (TactusApplication) application = tactus_application_new (G_APPLICATION_DEFAULT_FLAGS);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
