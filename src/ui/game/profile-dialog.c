/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/game/profile-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "document/profile-loading.h"
#include "session/profile-draft.h"
#include "ui/game/profile-picture.h"
#include "ui/widgets/form.h"
#include "ui/widgets/game-chooser.h"

#define TACTUS_TYPE_PROFILE_DIALOG (tactus_profile_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TactusProfileDialog, tactus_profile_dialog, TACTUS, PROFILE_DIALOG, AdwWindow)

struct _TactusProfileDialog
{
  AdwWindow parent_instance;

  GtkListBox *items; /* The game, its kinds and its events. Each row's child is a label. */
  GtkBox *page;
  GtkLabel *error_label;
  GtkDrawingArea *picture;

  TactusSession *session;
  TactusProfileDraft *draft;
  gboolean has_file;
  GPtrArray *forms; /* The ItemForm of each form on the page. */
};

G_DEFINE_FINAL_TYPE (TactusProfileDialog, tactus_profile_dialog, ADW_TYPE_WINDOW)

/* A form for one item of the draft (profile-draft.h). The form's widget owns it. */
typedef struct
{
  TactusProfileDialog *dialog;
  TactusForm *form;
  char item[];
} ItemForm;

/* The item of a row of the list. */
static char *
dup_item (TactusProfileDialog *self, int row)
{
  int n_kinds = (int)tactus_profile_draft_count (self->draft, "kinds");

  if (row == 0)
    return g_strdup ("");
  return row <= n_kinds ? g_strdup_printf ("kinds/%d", row - 1)
                        : g_strdup_printf ("events/%d", row - 1 - n_kinds);
}

static void
show_error (TactusProfileDialog *self, const GError *error)
{
  gtk_label_set_text (self->error_label, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->error_label), error != NULL);
}

static void
set_row_text (TactusProfileDialog *self, int index, const char *text)
{
  if (gtk_list_box_get_row_at_index (self->items, index) == NULL)
    gtk_list_box_append (self->items,
                         g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
  gtk_label_set_text (
      GTK_LABEL (gtk_list_box_row_get_child (gtk_list_box_get_row_at_index (self->items, index))),
      text);
}

/* Shows the draft as it is now in the list, the forms and the picture. */
static void
update (TactusProfileDialog *self)
{
  const TactusProfile *profile = self->draft->profile;
  int n_rows = 0;

  set_row_text (self, n_rows++, profile->title);
  for (const TactusNoteKind *kind = profile->kinds; kind->tag != NULL; kind++)
    {
      /* Translators: %s is the label of a game's own kind of note. */
      g_autofree char *text = g_strdup_printf (_ ("Note: %s"), kind->label);

      set_row_text (self, n_rows++, text);
    }
  for (const TactusProfileEvent *event = profile->events; event->name != NULL; event++)
    {
      /* Translators: %s is the label of a game's own kind of event. */
      g_autofree char *text = g_strdup_printf (_ ("Event: %s"), event->label);

      set_row_text (self, n_rows++, text);
    }
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->items, n_rows)) != NULL;)
    gtk_list_box_remove (self->items, GTK_WIDGET (row));
  for (guint i = 0; i < self->forms->len; i++)
    {
      const ItemForm *form = self->forms->pdata[i];
      const TactusField *settings = tactus_profile_draft_get_settings (form->item);

      for (guint row = 0; settings[row].name != NULL; row++)
        {
          g_autoptr (GVariant) value =
              tactus_profile_draft_dup_value (self->draft, form->item, &settings[row]);

          tactus_form_set_value (form->form, row, value);
          gtk_widget_set_visible (
              tactus_form_get_row (form->form, row),
              tactus_profile_draft_uses (self->draft, form->item, &settings[row]));
        }
    }
  tactus_profile_picture_show (self->picture, profile);
}

static gboolean
on_entered (guint index, GVariant *value, gpointer data, GError **error)
{
  const ItemForm *form = data;
  TactusProfileDialog *self = form->dialog;

  /* A form that is being removed reports its text as it loses the focus. */
  if (!g_ptr_array_find (self->forms, form, NULL))
    return TRUE;

  gboolean is_set = tactus_profile_draft_set (
      self->draft, form->item, &tactus_profile_draft_get_settings (form->item)[index], value,
      error);

  if (is_set || g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    update (self);
  return is_set;
}

static void
add_button (TactusProfileDialog *self, const char *label, const char *action, const char *target)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, "action-target",
                    g_variant_new_string (target), "halign", GTK_ALIGN_END, NULL);

  gtk_box_append (self->page, button);
}

static void
add_form (TactusProfileDialog *self, const char *item)
{
  gsize size = strlen (item) + 1;
  ItemForm *form = g_malloc (sizeof *form + size);

  form->dialog = self;
  form->form = tactus_form_new (on_entered, form, g_free);
  g_strlcpy (form->item, item, size);
  for (const TactusField *setting = tactus_profile_draft_get_settings (item); setting->name != NULL;
       setting++)
    tactus_form_add (form->form, setting);
  gtk_widget_add_css_class (GTK_WIDGET (form->form), "card");
  gtk_widget_add_css_class (GTK_WIDGET (form->form), "fields");
  gtk_box_append (self->page, GTK_WIDGET (form->form));
  g_ptr_array_add (self->forms, form);
}

static void
add_fields (TactusProfileDialog *self, const char *heading, const char *list)
{
  gtk_box_append (self->page, tactus_form_heading_new (heading));
  for (guint i = 0; i < tactus_profile_draft_count (self->draft, list); i++)
    {
      g_autofree char *item = g_strdup_printf ("%s/%u", list, i);

      add_form (self, item);
      add_button (self, _ ("Remove Field"), "profile.remove", item);
    }
  add_button (self, _ ("Add Field"), "profile.add", list);
}

static void
clear_page (TactusProfileDialog *self)
{
  g_ptr_array_set_size (self->forms, 0);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->page))) != NULL;)
    gtk_box_remove (self->page, child);
}

static void
build_page (TactusProfileDialog *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->items);

  if (row == NULL)
    return;

  g_autofree char *item = dup_item (self, gtk_list_box_row_get_index (row));
  g_autofree char *fields = g_strconcat (item, "/fields", NULL);

  clear_page (self);
  add_form (self, item);
  if (*item == '\0')
    {
      /* Translators: a field is one value that a game keeps, such as a bomb's damage. */
      add_fields (self, _ ("Fields of the Song"), "song_fields");
      add_fields (self, _ ("Fields of Each Difficulty"), "chart_fields");
    }
  else
    {
      add_button (self, _ ("Remove"), "profile.remove", item);
      add_fields (self, _ ("Fields"), fields);
    }
  update (self);
}

/* The list also calls this with no row while the dialog is destroyed and its widgets are gone. */
static void
on_row_selected (TactusProfileDialog *self, GtkListBoxRow *row)
{
  if (row != NULL)
    build_page (self);
}

static gboolean
confirm_typed_text (TactusProfileDialog *self)
{
  for (guint i = 0; i < self->forms->len; i++)
    if (!tactus_form_confirm (((ItemForm *)self->forms->pdata[i])->form))
      return FALSE;
  return TRUE;
}

static void
select_row (TactusProfileDialog *self, int index)
{
  clear_page (self);
  gtk_list_box_unselect_all (self->items);
  update (self);
  gtk_list_box_select_row (self->items, gtk_list_box_get_row_at_index (self->items, index));
}

static void
add_item (GtkWidget *widget, const char *action, GVariant *target)
{
  TactusProfileDialog *self = TACTUS_PROFILE_DIALOG (widget);
  g_autofree char *list = g_variant_dup_string (target, NULL);
  g_autoptr (GError) error = NULL;

  if (!confirm_typed_text (self))
    return;
  tactus_profile_draft_add (self->draft, list, &error);
  show_error (self, error);

  int n_kinds = (int)tactus_profile_draft_count (self->draft, "kinds");

  if (g_str_has_suffix (list, "fields"))
    build_page (self);
  else
    select_row (self, n_kinds
                          + (g_str_equal (list, "kinds")
                                 ? 0
                                 : (int)tactus_profile_draft_count (self->draft, list)));
}

static void
remove_item (GtkWidget *widget, const char *action, GVariant *target)
{
  TactusProfileDialog *self = TACTUS_PROFILE_DIALOG (widget);
  g_autofree char *item = g_variant_dup_string (target, NULL);

  clear_page (self);
  tactus_profile_draft_remove (self->draft, item);
  if (strstr (item, "fields/") != NULL)
    build_page (self);
  else
    select_row (self, 0);
}

/* A path beside the song that is named for the game, and that no file has yet. */
static char *
dup_free_path (const TactusProfile *profile)
{
  g_autofree char *folder = g_path_get_dirname (profile->path);
  g_autofree char *ascii = g_str_to_ascii (profile->title, "C");
  g_autofree char *lower = g_ascii_strdown (ascii, (gssize)MIN (strlen (ascii), 60));
  g_auto (GStrv) words = g_regex_split_simple ("[^a-z0-9]+", lower, 0, 0);
  g_autofree char *spaced = g_strjoinv (" ", words);
  const char *stem = g_strdelimit (g_strstrip (spaced), " ", '-');

  for (int number = 1;; number++)
    {
      g_autofree char *suffix = number > 1 ? g_strdup_printf ("-%d", number) : g_strdup ("");
      g_autofree char *name =
          g_strconcat (*stem != '\0' ? stem : "game", suffix, TACTUS_PROFILE_SUFFIX, NULL);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
}

static void
save (GtkWidget *widget, const char *action, GVariant *target)
{
  TactusProfileDialog *self = TACTUS_PROFILE_DIALOG (widget);
  g_autoptr (GError) error = NULL;

  if (!confirm_typed_text (self))
    return;

  const TactusProfile *profile = self->draft->profile;
  g_autofree char *path = self->has_file ? g_strdup (profile->path) : dup_free_path (profile);

  if (!tactus_profile_save (profile->source, path, &error))
    {
      show_error (self, error);
      return;
    }
  /* The document notices by itself when the profile that it has is saved. */
  if (!self->has_file && g_utf8_validate (path, -1, NULL))
    tactus_game_choose (self->session, path);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
tactus_profile_dialog_dispose (GObject *object)
{
  g_ptr_array_set_size (TACTUS_PROFILE_DIALOG (object)->forms, 0);
  G_OBJECT_CLASS (tactus_profile_dialog_parent_class)->dispose (object);
}

static void
tactus_profile_dialog_finalize (GObject *object)
{
  TactusProfileDialog *self = TACTUS_PROFILE_DIALOG (object);

  g_ptr_array_unref (self->forms);
  tactus_profile_draft_free (self->draft);
  g_object_unref (self->session);
  G_OBJECT_CLASS (tactus_profile_dialog_parent_class)->finalize (object);
}

static void
tactus_profile_dialog_class_init (TactusProfileDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tactus_profile_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = tactus_profile_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/game/profile-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusProfileDialog, items);
  gtk_widget_class_bind_template_child (widget_class, TactusProfileDialog, page);
  gtk_widget_class_bind_template_child (widget_class, TactusProfileDialog, error_label);
  gtk_widget_class_bind_template_child (widget_class, TactusProfileDialog, picture);
  gtk_widget_class_install_action (widget_class, "profile.add", "s", add_item);
  gtk_widget_class_install_action (widget_class, "profile.remove", "s", remove_item);
  gtk_widget_class_install_action (widget_class, "profile.save", NULL, save);
}

static void
tactus_profile_dialog_init (TactusProfileDialog *self)
{
  self->forms = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->items, "row-selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
}

void
tactus_profile_dialog_show (TactusSession *session, const TactusProfile *profile)
{
  TactusProfileDialog *self = g_object_new (TACTUS_TYPE_PROFILE_DIALOG, "transient-for",
                                            tactus_window_for_session (session), NULL);
  g_autofree char *beside_song = tactus_document_resolve_path (
      tactus_session_get_document (session), "game" TACTUS_PROFILE_SUFFIX);

  self->session = g_object_ref (session);
  self->has_file = profile != NULL && profile->path != NULL;
  self->draft = tactus_profile_draft_new (profile, self->has_file ? profile->path : beside_song);
  select_row (self, 0);
  gtk_window_present (GTK_WINDOW (self));
}
