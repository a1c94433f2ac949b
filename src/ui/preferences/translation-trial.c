/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preferences/translation-trial.h"

#include <glib/gi18n.h>

#include "document/file-monitor.h"
#include "ui/preferences/reopen-window.h"
#include "ui/preferences/translation-file.h"
#include "ui/preferences/translation.h"
#include "ui/widgets/path-job.h"

#define NOTICE "translation"
#define RETRY_MS 100

static struct
{
  char *path;  /* NULL while there is no trial. */
  char *fault; /* Why the file cannot be used as it is now, or NULL. */
  TactusFileMonitor *monitor;
  GCancellable *job;
  guint reopen_timer;
} trial;

typedef struct
{
  char *language, *folder;
} Compiled;

/* The list holds a reference to each window. */
static GPtrArray *
list_editor_windows (void)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  GPtrArray *windows = g_ptr_array_new_with_free_func (g_object_unref);

  for (GList *item = toplevels; item != NULL; item = item->next)
    if (TACTUS_IS_WINDOW (item->data))
      g_ptr_array_add (windows, g_object_ref (item->data));
  return windows;
}

static void
show_fault (void)
{
  g_autoptr (GPtrArray) windows = list_editor_windows ();

  for (guint i = 0; trial.fault != NULL && i < windows->len; i++)
    tactus_window_show_notice (windows->pdata[i], NOTICE, trial.fault, NULL, NULL);
}

static void
show_file_name (TactusWindow *window)
{
  g_autofree char *name = g_filename_display_basename (trial.path);
  /* Translators: %s is the name of a .po file. */
  g_autofree char *text = g_strdup_printf (_ ("Trying “%s”. Save it to see your changes"), name);

  tactus_window_toast_with_button (window, text, NULL, NULL);
}

static gboolean
reopen_windows (gpointer unused)
{
  g_autoptr (GPtrArray) windows = list_editor_windows ();

  for (guint i = 0; i < windows->len; i++)
    if (!tactus_window_can_reopen (windows->pdata[i]))
      return G_SOURCE_CONTINUE;
  for (guint i = 0; i < windows->len; i++)
    {
      TactusWindow *successor = tactus_window_reopen (windows->pdata[i]);

      if (trial.path != NULL)
        show_file_name (successor);
    }
  show_fault ();
  trial.reopen_timer = 0;
  return G_SOURCE_REMOVE;
}

static void
reopen_windows_when_free (void)
{
  if (trial.reopen_timer == 0)
    trial.reopen_timer = g_timeout_add (RETRY_MS, reopen_windows, NULL);
}

static gpointer
compile (const char *path, GCancellable *cancellable, GError **error)
{
  Compiled compiled = { NULL };

  compiled.language = tactus_translation_compile (path, &compiled.folder, error);
  return compiled.language != NULL ? g_memdup2 (&compiled, sizeof compiled) : NULL;
}

static void
free_compiled (gpointer data)
{
  Compiled *compiled = data;

  tactus_translation_remove_compiled (compiled->folder, compiled->language);
  g_free (compiled->language);
  g_free (compiled->folder);
  g_free (compiled);
}

static void
on_compiled (gpointer unused, gpointer result, const GError *error)
{
  const Compiled *compiled = result;

  if (compiled != NULL)
    {
      tactus_translation_switch (compiled->language, compiled->folder);
      g_clear_pointer (&trial.fault, g_free);
      reopen_windows_when_free ();
      return;
    }
  g_free (trial.fault);
  trial.fault = g_strdup (error->message);
  show_fault ();
}

static void
load_file (gpointer unused)
{
  static const TactusPathJobKind kind = { compile, on_compiled, free_compiled };

  tactus_path_job_start (&trial.job, &kind, trial.path, NULL);
}

static void
forget_file (void)
{
  tactus_job_stop (&trial.job);
  g_clear_pointer (&trial.monitor, tactus_file_monitor_free);
  g_clear_pointer (&trial.path, g_free);
  g_clear_pointer (&trial.fault, g_free);
}

void
tactus_translation_trial_start (const char *path)
{
  forget_file ();
  trial.path = g_strdup (path);
  trial.monitor = tactus_file_monitor_new (NULL, load_file, NULL);
  tactus_file_monitor_add (trial.monitor, path);
  load_file (NULL);
}

void
tactus_translation_trial_stop (void)
{
  forget_file ();
  tactus_translation_switch_back ();
  reopen_windows_when_free ();
}

gboolean
tactus_translation_trial_is_running (void)
{
  return trial.path != NULL;
}
