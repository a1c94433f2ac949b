/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/game-chooser.h"

#include <glib/gi18n.h>

#include "analysis/checks/check.h"
#include "document/profile-loading.h"
#include "formats/profile/built-in-profiles.h"
#include "model/song-profile.h"
#include "session/call.h"

void
tactus_game_choose (TactusSession *session, const char *profile)
{
  g_autoptr (TactusCall) call = tactus_call_new (session, "set-profile");
  g_autoptr (GError) error = NULL;

  tactus_call_set (call, "profile", g_variant_new_string (profile));
  if (!tactus_call_run (call, &error))
    {
      tactus_session_show_message (session, error->message);
      return;
    }

  guint n_misfits = tactus_count_profile_problems (tactus_session_get_song (session));

  if (n_misfits == 0)
    return;

  g_autofree char *message =
      /* Translators: %u is a number of notes, events and values. */
      g_strdup_printf (ngettext ("%u thing does not fit this game. Nothing was deleted",
                                 "%u things do not fit this game. Nothing was deleted", n_misfits),
                       n_misfits);

  tactus_session_show_message (session, message);
  tactus_window_show_page (tactus_window_for_session (session), "checks");
}

static void
on_chosen (GSimpleAction *action, GVariant *profile, gpointer session)
{
  tactus_game_choose (session, g_variant_get_string (profile, NULL));
}

static void
append_game (GMenu *section, const char *title, const char *profile)
{
  /* In a menu, a single underscore would mark a mnemonic. */
  g_autoptr (GString) label = g_string_new (title);

  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

  g_menu_item_set_action_and_target (item, "game.choose", "s", profile);
  g_menu_append_item (section, item);
}

static void
build_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = g_menu_new (), games = g_menu_new (), commands = g_menu_new ();
  g_autoptr (GPtrArray) paths = tactus_profile_list_user_paths ();
  const TactusProfile *built_in;

  append_game (games, _ ("Any Game"), "");
  for (guint i = 0; (built_in = tactus_profile_get_built_in (i)) != NULL; i++)
    append_game (games, tactus_profile_translate (built_in, built_in->title),
                 built_in->built_in_name);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (TactusProfile) own = tactus_profile_load (paths->pdata[i], NULL);
      g_autofree char *file_name = g_filename_display_basename (paths->pdata[i]);

      /* A broken one is listed too, so that choosing it says what is wrong. */
      if (g_utf8_validate (paths->pdata[i], -1, NULL))
        append_game (games, own != NULL ? own->title : file_name, paths->pdata[i]);
    }
  g_menu_append (commands, _ ("Open Profile…"), "win.open-profile");
  g_menu_append (commands, _ ("New Profile…"), "win.new-profile");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (games));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_game (TactusSession *session, GtkLabel *label)
{
  const TactusSong *song = tactus_session_get_song (session);
  const char *name = tactus_song_get_profile_name (song);

  if (song->profile != NULL)
    name = tactus_profile_translate (song->profile, song->profile->title);
  gtk_label_set_text (label, name != NULL ? name : _ ("Any Game"));
}

GtkWidget *
tactus_game_chooser_new (TactusSession *session)
{
  static const GActionEntry actions[] = { { "choose", on_chosen, "s" } };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 20, "hexpand", TRUE, "xalign", 0.0, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "name", "game-chooser", "child", label,
                                    "always-show-arrow", TRUE, "hexpand", FALSE, "tooltip-text",
                                    _ ("The game that this song is for"), NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (group), actions, G_N_ELEMENTS (actions), session);
  gtk_widget_insert_action_group (button, "game", G_ACTION_GROUP (group));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), build_menu, NULL, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Game"), -1);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (show_game), label, 0);
  show_game (session, label);
  return button;
}
