/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walks every screen in a pseudo-language, where each marked string is in ⟦brackets⟧, to find
 * strings that are not marked, controls that have no name for a screen reader, and boxes that
 * measure wrongly. With
 * TACTUS_TOUR_LANGUAGE and TACTUS_SCREENSHOTS set, it takes pictures in that language instead. */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/preferences/translation-file.h"
#include "ui/tour.h"

static GHashTable *faults;
static guint n_marked;

static void
report (GtkWidget *widget, const char *fault, const char *detail)
{
  g_autoptr (GString) line = g_string_new (fault);

  g_string_append_printf (line, " “%s”:", detail);
  for (int depth = 0; widget != NULL && depth < 5; widget = gtk_widget_get_parent (widget), depth++)
    g_string_append_printf (line, " %s", G_OBJECT_TYPE_NAME (widget));
  if (g_hash_table_add (faults, g_strdup (line->str)))
    g_printerr ("%s\n", line->str);
}

static void
check_text (GtkWidget *widget, const char *text)
{
  /* The sample's own text, and names that are the same in every language. */
  static const char *const own_words =
      "(/tmp|~)\\S*|first-light\\S*|First "
      "Light|Tactus|Easy|Normal|Hard|Intro|Verse|Build|(Last )?Chorus|Outro|Break"
      "|Expert|standard|osu-od8|etterna-j4|quaver|Deutsch|English";

  if (text == NULL)
    return;

  g_autoptr (GString) outside = g_string_new (NULL);
  int depth = 0;

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      depth += (g_utf8_get_char (c) == 0x27e6) - (g_utf8_get_char (c) == 0x27e7);
      if (depth == 0)
        g_string_append_unichar (outside, g_utf8_get_char (c));
    }
  n_marked += strstr (text, "⟦") != NULL;

  g_autofree char *pattern =
      g_strdup_printf ("^(?>%s|[A-Za-z](?![A-Za-z])|[^A-Za-z])*$", own_words);

  if (!g_regex_match_simple (pattern, outside->str, 0, 0))
    report (widget, "unmarked", text);
}

static gboolean
is_inside (GtkWidget *widget, const char *const *names)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    if (g_strv_contains (names, G_OBJECT_TYPE_NAME (widget))
        || g_strv_contains (names, gtk_widget_get_css_name (widget))
        || gtk_widget_has_css_class (widget, "key-names"))
      return TRUE;
  return FALSE;
}

static gboolean
has_name (GtkWidget *widget)
{
  if (GTK_IS_MENU_BUTTON (widget) && has_name (gtk_widget_get_first_child (widget)))
    return TRUE;
  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static gboolean
needs_name (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  /* The parts of a compound control go by its name. */
  if (GTK_IS_MENU_BUTTON (parent) || GTK_IS_DROP_DOWN (parent) || GTK_IS_SPIN_BUTTON (parent)
      || GTK_IS_STACK_SWITCHER (parent) || GTK_IS_TEXT (widget) || GTK_IS_SCROLLBAR (parent))
    return FALSE;
  return GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
         || GTK_IS_SWITCH (widget) || GTK_IS_EDITABLE (widget) || GTK_IS_RANGE (widget)
         || GTK_IS_DROP_DOWN (widget);
}

/* GTK warns of such a box whenever its window is short of room. */
static gboolean
grows_when_wide (GtkWidget *box)
{
  int least, when_wide;

  gtk_widget_measure (box, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_measure (box, GTK_ORIENTATION_VERTICAL, 10000, &when_wide, NULL, NULL, NULL);
  return when_wide > least;
}

static gboolean
check_widget (GtkWidget *widget, gpointer user_data)
{
  /* GTK and libadwaita fill these with strings of their own. */
  static const char *const foreign[] = {
    "GtkWindowControls",     "AdwAboutWindow",   "AdwAboutDialog",
    "AdwShortcutLabel",      "GtkShortcutLabel", "accelerator",
    "AdwViewSwitcherButton", "GtkSearchEntry",   NULL
  };
  GtkRoot *root = gtk_widget_get_root (widget);
  gboolean has_foreign_header = driver_is_preferences (GTK_WINDOW (root));

  gboolean closes_toast = GTK_IS_BUTTON (widget) && gtk_widget_has_css_class (widget, "circular")
                          && is_inside (widget, (const char *[]){ "toast", NULL });

  if (is_inside (widget, foreign) || closes_toast
      || (has_foreign_header && is_inside (widget, (const char *[]){ "headerbar", NULL })))
    return FALSE;
  check_text (widget, gtk_widget_get_tooltip_text (widget));
  if (GTK_IS_LABEL (widget))
    check_text (widget, gtk_label_get_text (GTK_LABEL (widget)));
  if (GTK_IS_BOX (widget) && grows_when_wide (widget))
    report (widget, "higher when wide", gtk_widget_get_name (widget));
  if (needs_name (widget) && !has_name (widget))
    report (widget, "no accessible name",
            gtk_widget_get_tooltip_text (widget) != NULL ? gtk_widget_get_tooltip_text (widget)
                                                         : "");
  return FALSE;
}

static void
check_screen (GtkWidget *window, const char *place)
{
  driver_walk (window, check_widget, NULL);
}

static void
test_marked_and_named (void)
{
  g_autofree char *folder = NULL;
  g_autofree char *language = tactus_translation_compile (
      g_test_get_filename (G_TEST_BUILT, "ui", "xx.po", NULL), &folder, NULL);

  g_assert_cmpstr (language, ==, "xx");
  faults = g_hash_table_new (g_str_hash, g_str_equal);
  bindtextdomain (GETTEXT_PACKAGE, folder);
  g_assert_cmpstr (gettext ("Undo"), ==, "⟦Undo⟧");
  tour_every_screen (check_screen);
  g_assert_cmpuint (n_marked, >, 1000);
  g_assert_cmpuint (g_hash_table_size (faults), ==, 0);
}

static void
take_picture (GtkWidget *window, const char *place)
{
  if (!TACTUS_IS_WINDOW (window)
      || g_regex_match_simple ("^(song|timing|checks|add-|edit-|go-to$|playtest|start|new)", place,
                               0, 0))
    driver_screenshot (place);
}

int
main (int argc, char **argv)
{
  const char *language = g_getenv ("TACTUS_TOUR_LANGUAGE");

  g_setenv ("LANGUAGE", language != NULL ? language : "xx", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  driver_init (&argc, &argv);
  if (language != NULL)
    {
      tour_every_screen (take_picture);
      return 0;
    }
  g_test_add_func ("/screens/marked-and-named", test_marked_and_named);
  return g_test_run ();
}
