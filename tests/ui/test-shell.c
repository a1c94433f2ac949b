/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/driver.h"

#include "ui/app/focus.h"
#include "ui/preferences/translation-file.h"
#include "ui/widgets/keyboard.h"

static void
retitle (TactusSession *session, const char *title)
{
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));

  tactus_song_set_text (&song->title, title);
  g_assert_true (tactus_session_commit (session, "Retitle", song, NULL));
}

static void
test_undo_by_key_and_button (void)
{
  TactusSession *session = driver_edit_empty ();

  retitle (session, "<b>Bold</b> & co");
  DRIVER_WAIT (driver_shows ("• <b>Bold</b> & co"));
  driver_press ("<Control>z");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "");
  driver_click_on ("Redo “Retitle”");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "<b>Bold</b> & co");
  g_assert_true (gtk_widget_is_focus (driver_get_timeline (session)));
  driver_close_all ();
}

static void
test_click_takes_focus_from_button (void)
{
  TactusSession *session = driver_edit_empty ();

  driver_press ("<Control>2");
  g_assert_false (gtk_widget_is_focus (driver_get_timeline (session)));
  driver_click_on ("Slide");
  g_assert_true (gtk_widget_is_focus (driver_get_timeline (session)));
  driver_close_all ();
}

static void
test_menu_runs_command (void)
{
  TactusSession *session = driver_edit_empty ();

  retitle (session, "One");
  driver_click_on ("Main Menu");
  driver_click_on ("Edit");
  driver_screenshot ("menu");
  driver_click_on ("Undo");
  DRIVER_WAIT (*tactus_session_get_song (session)->title == '\0');
  DRIVER_WAIT (gtk_widget_is_focus (driver_get_timeline (session)));
  driver_close_all ();
}

static void
test_panes_change_under_a_popover (void)
{
  static const char *const toggles[] = { "toggle-sidebar", "toggle-preview", "expand-preview" };
  TactusSession *session = driver_edit_empty ();
  g_autoptr (GPtrArray) buttons =
      driver_list_menu_buttons (GTK_WINDOW (tactus_window_for_session (session)));
  guint n_hidden = 0;

  for (guint b = 0; b < buttons->len; b++)
    for (guint t = 0; t < G_N_ELEMENTS (toggles); t++)
      {
        GtkMenuButton *button = buttons->pdata[b];

        gtk_menu_button_popup (button);
        driver_settle ();
        driver_command (session, toggles[t]);

        gboolean was_hidden = !gtk_widget_get_mapped (GTK_WIDGET (button));

        driver_command (session, toggles[t]);
        n_hidden += was_hidden;
        if (was_hidden)
          g_assert_false (
              gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (button))));
        gtk_menu_button_popdown (button);
        driver_settle ();
      }
  g_assert_cmpuint (n_hidden, >=, G_N_ELEMENTS (toggles));
  driver_close_all ();
}

/* In this test and the next, GDK would warn that it has no monitor for the menu. */
static void
test_menu_opens_as_panes_change (void)
{
  TactusSession *session = driver_edit_empty ();
  GtkMenuButton *button = GTK_MENU_BUTTON (driver_find ("options_button"));

  driver_command (session, "expand-preview");
  g_object_set (session, "preview-expanded", FALSE, NULL);
  gtk_menu_button_popup (button);
  driver_settle ();
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (button))));
  driver_close_all ();
}

static void
test_enter_on_menu_that_has_scrolled_away (void)
{
  driver_edit_empty ();

  GtkWidget *button = driver_find ("jacket_button");
  GtkWidget *scroller = gtk_widget_get_ancestor (button, GTK_TYPE_SCROLLED_WINDOW);
  GtkAdjustment *scrolled = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));

  /* This makes the page long, as many fields would. */
  gtk_widget_set_margin_bottom (gtk_widget_get_parent (button), 3000);
  driver_press ("<Control>1");
  gtk_widget_grab_focus (button);
  gtk_adjustment_set_value (scrolled, 2000);
  driver_settle ();
  g_assert_cmpfloat (gtk_adjustment_get_value (scrolled), ==, 2000);
  driver_press ("Return");
  g_assert_null (tactus_focus_find_dialog (gtk_root_get_focus (gtk_widget_get_root (button))));
  g_assert_cmpfloat (gtk_adjustment_get_value (scrolled), <, 1000);
  driver_press ("Return");
  DRIVER_WAIT (tactus_focus_find_dialog (gtk_root_get_focus (gtk_widget_get_root (button)))
               != NULL);
  driver_press ("Escape");
  driver_close_all ();
}

static void
test_toasts_and_notices_are_plain_text (void)
{
  TactusWindow *window = tactus_window_for_session (driver_edit_empty ());

  tactus_session_show_message (tactus_window_get_session (window), "first");
  tactus_session_show_message (tactus_window_get_session (window), "<i>a</i> & b");
  tactus_window_show_notice (window, "test", "<u>c</u> & d", NULL, NULL);
  DRIVER_WAIT (driver_shows ("<i>a</i> & b") && driver_shows ("<u>c</u> & d"));
  /* A toast does not take Esc. */
  driver_press ("q");
  driver_press ("Escape");
  g_assert_cmpint (tactus_session_get_modes (tactus_window_get_session (window))->tool, ==,
                   TACTUS_TOOL_NOTE);
  driver_click_on ("Dismiss");
  g_assert_false (driver_shows ("<u>c</u>"));
  driver_close_all ();
}

/* GTK warns of a widget that needs more height at a great width than it said it would at any. */
static void
test_notice_keeps_to_its_least_height (void)
{
  int least, when_wide;

  tactus_window_show_notice (tactus_window_for_session (driver_edit_empty ()), "test", "Unsaved",
                             "Save", "win.save");
  driver_settle ();
  gtk_widget_measure (driver_find ("test"), GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_measure (driver_find ("test"), GTK_ORIENTATION_VERTICAL, 10000, &when_wide, NULL, NULL,
                      NULL);
  g_assert_cmpint (when_wide, ==, least);
  driver_close_all ();
}

static void
test_commands_are_distinct (void)
{
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TactusWindow *window = tactus_window_for_session (driver_edit_empty ());
  const GPtrArray *commands = tactus_window_get_registry (window)->commands;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];
      g_auto (GStrv) keys = tactus_command_dup_keys (command, tactus_window_get_settings (window));

      g_assert_true (g_action_group_has_action (G_ACTION_GROUP (window), command->name));
      for (guint k = 0; keys[k] != NULL; k++)
        {
          guint keyval;
          GdkModifierType modifiers;

          g_assert_true (gtk_accelerator_parse (keys[k], &keyval, &modifiers));

          char *key = gtk_accelerator_name (keyval, modifiers);
          const TactusCommand *owner = g_hash_table_lookup (owners, key);

          /* A playtest's own commands may share a key with one that is off during it. */
          if (owner != NULL && ((owner->flags ^ command->flags) & TACTUS_COMMAND_IN_PLAYTEST) == 0)
            g_test_fail_printf ("%s and %s both have %s", owner->name, command->name, key);
          g_hash_table_insert (owners, key, (gpointer)command);
        }
    }
  driver_close_all ();
}

static void
append_key_rows (GString *table, TactusMenu menu, TactusWindow *window)
{
  g_autoptr (GPtrArray) commands =
      tactus_registry_list_menu (tactus_window_get_registry (window), menu);

  g_string_append_printf (table, "\n## %s\n\n| Command | Keys | Action |\n|---|---|---|\n",
                          tactus_menu_get_title (menu));
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      g_auto (GStrv) keys = tactus_command_dup_keys (command, tactus_window_get_settings (window));

      g_string_append_printf (table, "| %s |", tactus_command_get_label (command));
      for (guint k = 0; keys[k] != NULL; k++)
        {
          guint keyval;
          GdkModifierType modifiers;
          g_autofree char *label = gtk_accelerator_parse (keys[k], &keyval, &modifiers)
                                       ? gtk_accelerator_get_label (keyval, modifiers)
                                       : NULL;

          g_string_append_printf (table, "%s %s", k > 0 ? " or" : "", label);
        }
      g_string_append_printf (table, " | `%s` |\n", command->name);
    }
}

/* Action names are a promise, so a change to one must show in the manual's history. With
 * TACTUS_UPDATE_DOCS set, this rewrites the tables. */
static void
test_manual_lists_every_command (void)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "docs", "keys.md", NULL);
  TactusWindow *window = driver_new_window ();
  g_autofree char *page = NULL;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));

  g_autoptr (GString) expected = g_string_new_len (page, strstr (page, "\n## File") - page);

  for (TactusMenu menu = 0; menu < TACTUS_N_MENUS; menu++)
    append_key_rows (expected, menu, window);
  /* These are GTK's names for keys where its English catalogue is not installed. */
  g_string_replace (expected, "BackSpace", "Backspace", 0);
  g_string_replace (expected, "KP Delete", "Delete (keypad)", 0);
  g_string_replace (expected, "KP Enter", "Enter (keypad)", 0);
  driver_close_all ();
  if (g_getenv ("TACTUS_UPDATE_DOCS") != NULL)
    g_assert_true (g_file_set_contents (path, expected->str, -1, NULL));
  else if (!g_str_equal (page, expected->str))
    g_test_fail_printf ("docs/keys.md is out of date; run this test with TACTUS_UPDATE_DOCS=1");
}

static void
test_rebinding (void)
{
  TactusSession *session = driver_edit_empty ();

  driver_press ("<Control>comma");
  driver_click_on ("Shortcuts");
  driver_click_on ("Undo");
  DRIVER_WAIT (driver_shows ("Press the new shortcut."));
  driver_press ("q");
  DRIVER_WAIT (driver_shows ("The key was taken from “Select”"));
  driver_screenshot ("rebinding");
  gtk_window_close (driver_get_top_window ());

  retitle (session, "One");
  driver_press ("<Control>z");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "One");
  driver_press ("q");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "");
  g_assert_cmpint (tactus_session_get_modes (session)->tool, ==, TACTUS_TOOL_NOTE);

  driver_press ("<Control>question");
  DRIVER_WAIT (driver_shows ("Toggle a note in that lane") && driver_shows ("Undo"));
  driver_close_all ();
}

static void
test_window_reopens_as_left (void)
{
  TactusSession *session = driver_edit_empty ();

  gtk_window_set_default_size (GTK_WINDOW (tactus_window_for_session (session)), 1280, 720);
  DRIVER_WAIT (gtk_widget_get_width (GTK_WIDGET (tactus_window_for_session (session))) <= 1280);
  driver_press ("F9");
  driver_press ("plus");

  TactusGeometry before = tactus_session_get_geometry (session);

  driver_press ("<Control>w");
  DRIVER_WAIT (driver_get_top_window () == NULL);

  TactusGeometry after = tactus_session_get_geometry (driver_edit_empty ());

  g_assert_cmpfloat (after.pixels_per_s, ==, before.pixels_per_s);
  g_assert_cmpfloat (after.width, ==, before.width);
  g_assert_cmpfloat (after.height, ==, before.height);
  driver_close_all ();
}

static char *
compile_catalogue (const char *name, const char *messages, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), name, NULL);
  g_autofree char *text = g_strconcat (
      "msgid \"\"\nmsgstr \"Language: pt_BR\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n",
      messages, NULL);
  g_autofree char *folder = NULL;

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  if (g_str_has_suffix (name, ".mo"))
    g_assert_true (g_spawn_sync (NULL,
                                 (char **)(const char *[]){ "msgfmt", "-o", path, path, NULL },
                                 NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
  return tactus_translation_compile (path, &folder, error);
}

static void
test_trying_a_translation (void)
{
  static const char *const faulty[][3] = {
    { "quote.po", "msgid \"Undo\"\nmsgstr \"Desfazer\n", "quote.po:6: end-of-line within string" },
    { "format.po", "#, c-format\nmsgid \"%u notes\"\nmsgstr \"%s notas\"\n",
      "format.po:6: format specifications" },
    { "format.mo", "msgid \"%u notes\"\nmsgstr \"%s notas\"\n", "format specifications" },
  };

  for (guint i = 0; i < 2; i++)
    {
      g_autofree char *language = compile_catalogue (
          i == 0 ? "good.po" : "good.mo", "msgid \"%u notes\"\nmsgstr \"%u notas\"\n", NULL);
      g_assert_cmpstr (language, ==, "pt_BR");
    }
  for (guint i = 0; i < G_N_ELEMENTS (faulty); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (compile_catalogue (faulty[i][0], faulty[i][1], &error));
      if (strstr (error->message, faulty[i][2]) == NULL)
        g_test_fail_printf ("%s", error->message);
    }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/shell/click-takes-focus", test_click_takes_focus_from_button);
  g_test_add_func ("/shell/undo", test_undo_by_key_and_button);
  g_test_add_func ("/shell/menu", test_menu_runs_command);
  g_test_add_func ("/shell/panes-under-popover", test_panes_change_under_a_popover);
  g_test_add_func ("/shell/menu-as-panes-change", test_menu_opens_as_panes_change);
  g_test_add_func ("/shell/menu-scrolled-away", test_enter_on_menu_that_has_scrolled_away);
  g_test_add_func ("/shell/plain-text", test_toasts_and_notices_are_plain_text);
  g_test_add_func ("/shell/notice-height", test_notice_keeps_to_its_least_height);
  g_test_add_func ("/shell/commands", test_commands_are_distinct);
  g_test_add_func ("/shell/manual", test_manual_lists_every_command);
  g_test_add_func ("/shell/rebinding", test_rebinding);
  g_test_add_func ("/shell/reopens-as-left", test_window_reopens_as_left);
  g_test_add_func ("/shell/trying-a-translation", test_trying_a_translation);
  return g_test_run ();
}
