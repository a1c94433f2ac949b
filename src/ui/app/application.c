/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/app/application.h"

#include <glib/gi18n.h>

#include "session/commands/built-in.h"
#include "ui/app/editor-page.h"
#include "ui/app/main-window.h"
#include "ui/files/files.h"
#include "ui/game/game-part.h"
#include "ui/preview/preview.h"
#include "ui/review/review.h"
#include "ui/scripts/patterns-part.h"
#include "ui/scripts/scripts-part.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sync/sync-part.h"
#include "ui/timeline/timeline.h"
#include "ui/transport/transport.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/settings.h"

#define STYLES "/org/tactus/Tactus/css/"

struct _TactusApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
  TactusRegistry *registry;
  TactusScriptLibrary *scripts;
};

G_DEFINE_FINAL_TYPE (TactusApplication, tactus_application, ADW_TYPE_APPLICATION)

/* The parts come first, so that in a playtest its commands get the keys that they share. */
static TactusRegistry *
new_registry (void)
{
  static const TactusCommand *const single_tables[] = { tactus_timeline_commands,
                                                        tactus_editor_page_commands,
                                                        tactus_main_window_commands, NULL };
  static const TactusCommand *const *const parts[] = {
    tactus_files_commands,        tactus_transport_commands,
    tactus_preview_commands,      tactus_sidebar_commands,
    tactus_sync_commands,         tactus_review_commands,
    tactus_game_part_commands,    tactus_patterns_part_commands,
    tactus_scripts_part_commands, single_tables,
  };
  TactusRegistry *registry = tactus_registry_new ();

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    for (const TactusCommand *const *table = parts[i]; *table != NULL; table++)
      tactus_registry_add (registry, *table);
  tactus_registry_add_built_in (registry);
  return registry;
}

TactusWindow *
tactus_application_new_window (TactusApplication *self)
{
  return tactus_main_window_new (GTK_APPLICATION (self), self->registry);
}

/* Each part brings its own style sheet. */
static void
load_styles (void)
{
  g_auto (GStrv) names =
      g_resources_enumerate_children (STYLES, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GString) imports = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++)
    g_string_append_printf (imports, "@import url(\"resource://" STYLES "%s\");\n", names[i]);
  tactus_add_style_sheet (imports->str);
}

static void
apply_color_scheme (TactusApplication *self)
{
  adw_style_manager_set_color_scheme (
      adw_style_manager_get_default (),
      (AdwColorScheme)g_settings_get_enum (self->settings, "color-scheme"));
}

static void
tactus_application_startup (GApplication *application)
{
  TactusApplication *self = TACTUS_APPLICATION (application);

  G_APPLICATION_CLASS (tactus_application_parent_class)->startup (application);
  load_styles ();
  self->settings = tactus_settings_new (NULL);
  g_signal_connect_object (self->settings, "changed::color-scheme", G_CALLBACK (apply_color_scheme),
                           self, G_CONNECT_SWAPPED);
  apply_color_scheme (self);
  self->scripts = tactus_script_library_new (self->registry);
  tactus_scripts_part_start (GTK_APPLICATION (self), self->scripts);
}

static void
tactus_application_shutdown (GApplication *application)
{
  g_clear_object (&TACTUS_APPLICATION (application)->settings);
  g_clear_pointer (&TACTUS_APPLICATION (application)->scripts, tactus_script_library_free);
  G_APPLICATION_CLASS (tactus_application_parent_class)->shutdown (application);
}

static void
tactus_application_activate (GApplication *application)
{
  gtk_window_present (
      GTK_WINDOW (tactus_application_new_window (TACTUS_APPLICATION (application))));
}

static void
tactus_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (application));

  while (windows != NULL && !TACTUS_IS_WINDOW (windows->data))
    windows = windows->next;

  TactusWindow *window = windows != NULL
                             ? windows->data
                             : tactus_application_new_window (TACTUS_APPLICATION (application));

  for (int i = 0; i < n_files; i++)
    tactus_files_open (window, files[i]);
  gtk_window_present (GTK_WINDOW (window));
}

static int
tactus_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("tactus %s\n", TACTUS_VERSION);
  return 0;
}

static void
tactus_application_finalize (GObject *object)
{
  tactus_registry_free (TACTUS_APPLICATION (object)->registry);
  G_OBJECT_CLASS (tactus_application_parent_class)->finalize (object);
}

static void
tactus_application_class_init (TactusApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_application_finalize;
  application_class->startup = tactus_application_startup;
  application_class->shutdown = tactus_application_shutdown;
  application_class->activate = tactus_application_activate;
  application_class->open = tactus_application_open;
  application_class->handle_local_options = tactus_application_handle_local_options;
}

static void
tactus_application_init (TactusApplication *self)
{
  self->registry = new_registry ();
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Show the version"), NULL);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
}

TactusApplication *
tactus_application_new (GApplicationFlags flags)
{
  return g_object_new (TACTUS_TYPE_APPLICATION, "application-id", TACTUS_APP_ID, "flags",
                       flags | G_APPLICATION_HANDLES_OPEN, NULL);
}
