/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/saving.h"

#include <glib/gi18n.h>

#include "document/locations.h"
#include "document/paths.h"
#include "document/recent.h"
#include "document/storage.h"
#include "formats/format-table.h"
#include "platform/file-system.h"
#include "ui/files/dialog-rows.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"
#include "ui/widgets/song-text.h"

#define SAVING_KEY "tactus-saving"

/* What happens once the song has been saved or its changes discarded. */
typedef enum
{
  STAY,
  CLOSE,
  QUIT,
} NextStep;

typedef struct
{
  TactusSession *session; /* The session owns this struct. */
  TactusDocument *document;
  NextStep next_step;
  char *chosen_path;   /* Of the save that is under way or asked about; NULL for a plain Save. */
  gboolean has_chosen; /* The file chooser was not cancelled. */
  GtkWindow *question; /* A weak pointer. */
} Saving;

static void save_as (Saving *self);
static void leave (Saving *self, NextStep next_step);

static GtkWindow *
get_window (Saving *self)
{
  return GTK_WINDOW (tactus_window_for_session (self->session));
}

static void
ask (Saving *self, const char *heading, const char *body, const TactusAnswer *answers,
     TactusAnswered answered)
{
  g_set_weak_pointer (&self->question, tactus_message_ask (get_window (self), heading, body, NULL,
                                                           answers, answered, self, NULL));
}

static gboolean
is_asking (Saving *self)
{
  return self->question != NULL && gtk_widget_get_visible (GTK_WIDGET (self->question));
}

/* A field takes what was typed into it when it loses the focus. */
static void
finish_typing (Saving *self)
{
  if (GTK_IS_TEXT (gtk_window_get_focus (get_window (self))))
    gtk_widget_grab_focus (tactus_window_get_timeline (tactus_window_for_session (self->session)));
}

static void
close_window (Saving *self, NextStep next_step)
{
  GtkApplication *application = gtk_window_get_application (get_window (self));

  /* The event that is being handled keeps the dialog alive, and GTK 4.8 would leave it pointing to
   * this window. */
  if (self->question != NULL)
    gtk_window_set_transient_for (self->question, NULL);
  gtk_window_destroy (get_window (self));
  if (next_step == QUIT)
    tactus_saving_quit (application);
}

static void save_to (Saving *self, const char *path);

static void
on_obstacle_answer (const char *id, gpointer user_data)
{
  Saving *self = user_data;

  if (g_str_equal (id, "save-as"))
    save_as (self);
  else if (g_str_equal (id, "cancel"))
    self->next_step = STAY;
  else
    {
      g_autofree char *path = g_steal_pointer (&self->chosen_path);

      if (g_str_equal (id, "approve"))
        tactus_document_approve_save (self->document);
      save_to (self, path);
    }
}

static void
ask_to_replace (Saving *self, const char *path, const char *reason)
{
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  tactus_song_set_text (&self->chosen_path, path);
  ask (self, _ ("Replace the File?"), reason, answers, on_obstacle_answer);
}

/* Lists what a save in a game's own files would do to them, and what it would lose. */
static void
ask_to_approve (Saving *self, const TactusSavePlan *plan)
{
  gboolean is_harmless = tactus_losses_are_only_remarks (plan->losses);
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "save-as", _ ("Save as _Tactus Chart…"),
      is_harmless ? ADW_RESPONSE_DEFAULT : ADW_RESPONSE_SUGGESTED },
    { "approve", is_harmless ? _ ("_Save") : _ ("_Save Anyway"),
      is_harmless ? ADW_RESPONSE_SUGGESTED : ADW_RESPONSE_DESTRUCTIVE },
    { NULL },
  };
  g_autoptr (GPtrArray) lines = tactus_losses_new ();

  for (guint i = 0; i < plan->losses->len; i++)
    tactus_losses_add (lines, "%s", ((TactusLoss *)plan->losses->pdata[i])->message);
  if (plan->archive_name != NULL)
    /* Translators: %s is a file's name. */
    tactus_losses_add (lines, _ ("The archive “%s” will be rewritten"), plan->archive_name);
  for (guint i = 0; i < plan->removed->len; i++)
    /* Translators: %s is a file's name. */
    tactus_losses_add (lines, _ ("“%s” will be removed"), (char *)plan->removed->pdata[i]);
  for (guint i = 0; i < plan->overwritten->len; i++)
    /* Translators: %s is a file's name. */
    tactus_losses_add (lines, _ ("“%s” will be overwritten"), (char *)plan->overwritten->pdata[i]);
  for (guint i = 0; i < plan->added->len; i++)
    /* Translators: %s is a file's name. */
    tactus_losses_add (lines, _ ("“%s” will be added"), (char *)plan->added->pdata[i]);

  g_set_weak_pointer (
      &self->question,
      tactus_message_ask (
          get_window (self), _ ("Save in the Game’s Own Files?"),
          is_harmless ? _ ("A backup is kept of what is replaced.")
                      : _ ("Their format cannot hold all of this song. A Tactus chart can."),
          tactus_rows_new_bullet_list (lines), answers, on_obstacle_answer, self, NULL));
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (TactusSession) session = user_data;
  Saving *self = g_object_get_data (G_OBJECT (session), SAVING_KEY);
  g_autoptr (GError) warning = NULL;
  g_autoptr (GError) error = NULL;
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  gboolean is_saved = tactus_document_save_finish (self->document, result, &warning, &error);

  if (get_window (self) == NULL)
    return;
  if (warning != NULL)
    {
      g_autofree char *text =
          /* Translators: %s is a sentence that gives the cause. */
          g_strdup_printf (_ ("The chart was saved, but no backup was kept. %s"), warning->message);

      tactus_window_show_notice (tactus_window_for_session (session), "backup", text, NULL, NULL);
    }
  if (is_saved)
    {
      tactus_recent_add (tactus_document_get_path (self->document));
      if (self->next_step != STAY)
        leave (self, self->next_step);
    }
  else if (tactus_document_is_saving (self->document))
    return; /* The save that follows will work, or say why not. */
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    ask_to_approve (self, tactus_document_get_save_plan (self->document));
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_to_replace (self, tactus_document_get_path (self->document), error->message);
  else
    ask (self, _ ("Could Not Save"), error->message, answers, on_obstacle_answer);
}

static void
save_to (Saving *self, const char *path)
{
  tactus_song_set_text (&self->chosen_path, path);
  tactus_document_save_async (self->document, path, on_saved, g_object_ref (self->session));
}

static void
on_chosen (const char *chosen, gpointer user_data)
{
  Saving *self = g_object_get_data (user_data, SAVING_KEY);
  const TactusFormat *native = tactus_format_get_native ();

  self->has_chosen = TRUE;
  if (tactus_format_find_for_file_name (chosen) == native)
    {
      save_to (self, chosen);
      return;
    }

  /* The extension is added here, so the chooser has not asked before overwriting a file of the full
   * name. */
  g_autofree char *path = g_strconcat (
      chosen, g_str_has_suffix (chosen, ".tactus") ? ".json" : native->extension, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  /* Translators: %s is a file's name. */
  g_autofree char *reason = g_strdup_printf (_ ("“%s” already exists."), name);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    ask_to_replace (self, path, reason);
  else
    save_to (self, path);
}

static void
on_chooser_closed (gpointer user_data)
{
  g_autoptr (TactusSession) session = user_data;
  Saving *self = g_object_get_data (G_OBJECT (session), SAVING_KEY);

  if (!self->has_chosen)
    self->next_step = STAY;
}

/* Without the extension, which on_chosen() adds. A chooser selects all but the last part of it, so
 * a name typed over the suggestion would end in a bare ".json". */
static char *
suggest_name (TactusDocument *document)
{
  const char *path = tactus_document_get_path (document);
  const char *extension = tactus_format_get_native ()->extension;

  if (path != NULL && !tactus_document_saves_in_place (document))
    {
      char *name = g_filename_display_basename (path);

      if (g_str_has_suffix (name, extension))
        name[strlen (name) - strlen (extension)] = '\0';
      return name;
    }

  char *title = tactus_song_dup_short_title (tactus_document_get_song (document));

  /* Charts travel to systems that forbid these, and a leading dot would hide the file. */
  g_strdelimit (title, "/\\:*?\"<>|", '-');
  if (*title == '.')
    *title = '-';
  return title;
}

static char *
suggest_folder (TactusDocument *document)
{
  const char *path = tactus_document_get_path (document);
  gboolean is_file = path != NULL && !g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *folder =
      is_file ? g_path_get_dirname (path) : g_strdup (tactus_document_get_folder (document));
  g_autofree char *bundled = tactus_location_dup_path (TACTUS_LOCATION_CHARTS);
  g_autofree char *real_bundled = tactus_path_follow (bundled);
  gboolean is_fit = tactus_file_system_can_write (folder) && !g_str_equal (folder, real_bundled)
                    && !g_str_equal (folder, "/");

  return g_strdup (is_fit ? folder : g_get_home_dir ());
}

static void
save_as (Saving *self)
{
  g_autofree char *name = suggest_name (self->document);
  g_autofree char *folder = suggest_folder (self->document);
  const TactusFileRequest request = { _ ("Save As"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                      tactus_file_filter_new ("*.tactus.json", "tactus.json"),
                                      folder, name };

  self->has_chosen = FALSE;
  tactus_choose_file (get_window (self), &request, on_chosen, g_object_ref (self->session),
                      on_chooser_closed);
}

static void
save (gpointer owner, int asks_for_name)
{
  Saving *self = owner;

  finish_typing (self);
  if (asks_for_name || tactus_document_get_path (self->document) == NULL)
    save_as (self);
  else
    save_to (self, NULL);
}

static void
on_leave_answer (const char *id, gpointer user_data)
{
  Saving *self = user_data;

  if (g_str_equal (id, "save"))
    save (self, FALSE);
  else if (g_str_equal (id, "discard"))
    close_window (self, self->next_step);
  else
    self->next_step = STAY;
}

static void
leave (Saving *self, NextStep next_step)
{
  const TactusAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };

  finish_typing (self);
  self->next_step = next_step;
  if (tactus_document_is_saving (self->document))
    return;
  if (!tactus_document_is_modified (self->document))
    {
      close_window (self, next_step);
      return;
    }

  g_autofree char *title = tactus_song_dup_short_title (tactus_document_get_song (self->document));
  g_autofree char *body = g_strdup_printf (
      /* Translators: %s is a song's title. */
      _ ("“%s” has unsaved changes. They will be lost unless you save them."), title);

  ask (self, _ ("Save Changes?"), body, answers, on_leave_answer);
}

static void
request_leave (Saving *self, NextStep next_step)
{
  if (is_asking (self))
    gtk_window_present (self->question);
  else
    leave (self, next_step);
}

static gboolean
on_close_request (GtkWindow *window, Saving *self)
{
  request_leave (self, CLOSE);
  return GDK_EVENT_STOP;
}

void
tactus_saving_quit (GtkApplication *application)
{
  for (GList *item = gtk_application_get_windows (application); item != NULL; item = item->next)
    {
      TactusSession *session =
          TACTUS_IS_WINDOW (item->data) ? tactus_window_get_session (item->data) : NULL;
      Saving *self = session != NULL ? g_object_get_data (G_OBJECT (session), SAVING_KEY) : NULL;

      if (self == NULL)
        continue;
      finish_typing (self);
      if (tactus_document_is_modified (self->document)
          || tactus_document_is_saving (self->document))
        {
          gtk_window_present (item->data);
          request_leave (self, QUIT);
          return;
        }
    }
  for (GList *windows; (windows = gtk_application_get_windows (application)) != NULL;)
    gtk_window_destroy (windows->data);
}

static void
on_conflict_answer (const char *id, gpointer user_data)
{
  Saving *self = user_data;

  if (g_str_equal (id, "reload"))
    tactus_document_reload (self->document);
}

static void
on_file_changed (Saving *self, int change)
{
  const TactusAnswer answers[] = {
    { "keep", _ ("_Keep My Version") },
    { "reload", _ ("_Reload") },
    { NULL },
  };

  if (change == TACTUS_FILE_CONFLICTS && !is_asking (self))
    ask (self, _ ("Reload the File?"),
         _ ("Another program or window changed it, and you have unsaved changes here. Reloading "
            "can be undone."),
         answers, on_conflict_answer);
}

/* A window closes only once its work is saved or given up, so the recovery file can go. The
 * exception is a window whose document another window has taken over. */
static void
on_closing (Saving *self)
{
  g_signal_handlers_disconnect_by_data (self->document, self);
  if (g_object_get_data (G_OBJECT (self->document), SAVING_KEY) == self)
    tactus_document_release (self->document);
}

static void
free_saving (gpointer data)
{
  Saving *self = data;

  g_clear_weak_pointer (&self->question);
  g_free (self->chosen_path);
  g_free (self);
}

const TactusCommand tactus_saving_commands[] = {
  { "save", N_ ("Save"), TACTUS_MENU_FILE, 1, "<Control>s", save, .value = FALSE,
    .flags = TACTUS_COMMAND_IN_PLAYTEST },
  { "save-as", N_ ("Save As…"), TACTUS_MENU_FILE, 1, "<Control><Shift>s", save, .value = TRUE },
  { NULL },
};

void
tactus_saving_attach (TactusSession *session)
{
  Saving *self = g_new (Saving, 1);

  *self = (Saving){ session, tactus_session_get_document (session) };
  g_object_set_data_full (G_OBJECT (session), SAVING_KEY, self, free_saving);
  g_object_set_data (G_OBJECT (self->document), SAVING_KEY, self);
  tactus_window_bind_commands (tactus_window_for_session (session), tactus_saving_commands, self);
  g_signal_connect (get_window (self), "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect_swapped (session, "closing", G_CALLBACK (on_closing), self);
  g_signal_connect_swapped (self->document, "file-changed", G_CALLBACK (on_file_changed), self);
  tactus_document_protect (self->document);
}
