/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tests what depends on the desktop and on the toolkit's version: the display, the icon theme, and
 * the dialogs that GTK and libadwaita provide. It runs on X and on Wayland. */
#include "ui/driver.h"

#include <gdk/wayland/gdkwayland.h>

#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"

/* GTK falls back to cairo without a word, which would leave OpenGL untested. */
static void
test_wayland_is_scaled_and_uses_opengl (void)
{
  GtkNative *window = GTK_NATIVE (driver_new_window ());
  GdkSurface *surface = gtk_native_get_surface (window);
  double scale = 0;

  g_assert_true (g_str_has_prefix (G_OBJECT_TYPE_NAME (surface), "GdkWayland"));
  g_assert_true (g_regex_match_simple (
      "^Gsk(GL|Ngl)Renderer$", G_OBJECT_TYPE_NAME (gtk_native_get_renderer (window)), 0, 0));
  /* Before 4.14, and under Debian 12's Sway, GTK draws at 200 % and the picture is shrunk. */
  DRIVER_WAIT (gdk_surface_get_scale_factor (surface) == 2);
  if (gtk_check_version (4, 14, 0) == NULL
      && gdk_wayland_display_query_registry (gdk_surface_get_display (surface),
                                             "wp_fractional_scale_manager_v1"))
    {
      g_object_get (surface, "scale", &scale, NULL);
      g_assert_cmpfloat (scale, ==, 1.25);
    }
  driver_close_all ();
}

/* Adds every word that ends in "-symbolic" in the files below `path` to the set `names`. */
static void
collect_icon_names (const char *path, GRegex *pattern, GHashTable *names)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      collect_icon_names (child, pattern, names);
    }
  if (folder != NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (pattern, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_hash_table_add (names, g_match_info_fetch (match, 0));
}

static void
test_every_icon_exists (void)
{
  g_autofree char *sources = g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "src", "ui", NULL);
  g_autoptr (GRegex) pattern = g_regex_new ("\\w[\\w.-]*-symbolic", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  GHashTableIter iter;

  collect_icon_names (sources, pattern, names);
  g_assert_cmpuint (g_hash_table_size (names), >, 20);
  g_hash_table_add (names,
                    g_strdup (g_application_get_application_id (g_application_get_default ())));
  g_hash_table_iter_init (&iter, names);
  for (gpointer name; g_hash_table_iter_next (&iter, &name, NULL);)
    if (!gtk_icon_theme_has_icon (theme, name))
      g_test_fail_printf ("The icon theme has no %s", (const char *)name);
}

/* What the callbacks of a dialog have been given. */
typedef struct
{
  char result[200];
  guint n_results;
  gboolean is_destroyed;
} Outcome;

static void
on_answered (const char *id, gpointer user_data)
{
  Outcome *outcome = user_data;

  g_strlcpy (outcome->result, id, sizeof outcome->result);
  outcome->n_results++;
}

static void
on_destroyed (gpointer outcome)
{
  ((Outcome *)outcome)->is_destroyed = TRUE;
}

static void
assert_modal_over (GtkWindow *dialog, GtkWindow *parent)
{
  g_assert_true (driver_get_top_window () == dialog);
  g_assert_true (gtk_window_get_transient_for (dialog) == parent);
  g_assert_true (gtk_window_get_modal (dialog));
}

static void
test_question (void)
{
  static const TactusAnswer answers[] = { { "cancel", "_Cancel" },
                                          { "save", "_Save", ADW_RESPONSE_SUGGESTED },
                                          { NULL } };
  static const char *const keys_and_answers[][2] = { { "Escape", "cancel" }, { "Return", "save" } };
  GtkWindow *window = GTK_WINDOW (driver_new_window ());

  for (guint i = 0; i < G_N_ELEMENTS (keys_and_answers); i++)
    {
      Outcome outcome = { 0 };

      assert_modal_over (tactus_message_ask (window, "A & <b>", "C & <i>", NULL, answers,
                                             on_answered, &outcome, on_destroyed),
                         window);
      DRIVER_WAIT (driver_shows ("A & <b>") && driver_shows ("C & <i>"));
      driver_screenshot ("question");
      driver_press (keys_and_answers[i][0]);
      DRIVER_WAIT (outcome.is_destroyed);
      g_assert_cmpstr (outcome.result, ==, keys_and_answers[i][1]);
      g_assert_cmpuint (outcome.n_results, ==, 1);
    }
  driver_close_all ();
}

static void
test_file_chooser (void)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), "suggested.txt", NULL);
  const TactusFileRequest request = { "Save", GTK_FILE_CHOOSER_ACTION_SAVE, NULL, g_get_home_dir (),
                                      "name.txt" };
  GtkWindow *window = GTK_WINDOW (driver_new_window ());
  Outcome chosen = { 0 }, cancelled = { 0 };

  tactus_choose_file (window, &request, on_answered, &chosen, on_destroyed);
  driver_type_file_name ("suggested");
  DRIVER_WAIT (chosen.is_destroyed);
  g_assert_cmpstr (chosen.result, ==, path);

  tactus_choose_file (window, &request, on_answered, &cancelled, on_destroyed);
  driver_click_on ("Cancel");
  DRIVER_WAIT (cancelled.is_destroyed);
  g_assert_cmpuint (cancelled.n_results, ==, 0);
  driver_close_all ();
}

static void
test_file_with_no_path (void)
{
  g_autoptr (GFile) file = g_file_new_for_uri ("nowhere:///run.replay.json");
  GtkWindow *window = GTK_WINDOW (driver_new_window ());

  g_assert_null (tactus_require_local_path (window, file, GTK_FILE_CHOOSER_ACTION_SAVE));
  DRIVER_WAIT (driver_shows ("Could Not Save") && driver_shows ("Only local files can be used"));
  driver_click_on ("Close");
  DRIVER_WAIT (driver_get_top_window () == window);
  driver_close_all ();
}

static void
test_preferences_and_about (void)
{
  GtkWindow *window = GTK_WINDOW (driver_new_window ());

  driver_press ("<Control>comma");
  DRIVER_WAIT (driver_is_preferences (driver_get_top_window ()));
  assert_modal_over (driver_get_top_window (), window);
  driver_screenshot ("preferences");
  driver_press ("Escape");
  DRIVER_WAIT (driver_get_top_window () == window);

  driver_click_on ("Main Menu");
  driver_click_on ("About Tactus");
  DRIVER_WAIT (driver_is_about (driver_get_top_window ())
               && driver_shows ("The Tactus developers"));
  assert_modal_over (driver_get_top_window (), window);
  driver_screenshot ("about");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  if (driver_is_on_wayland ())
    g_test_add_func ("/desktop/wayland", test_wayland_is_scaled_and_uses_opengl);
  g_test_add_func ("/desktop/icons", test_every_icon_exists);
  g_test_add_func ("/desktop/question", test_question);
  g_test_add_func ("/desktop/file-chooser", test_file_chooser);
  g_test_add_func ("/desktop/file-with-no-path", test_file_with_no_path);
  g_test_add_func ("/desktop/preferences-and-about", test_preferences_and_about);
  return g_test_run ();
}
