/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/export/export.h"
#include "document/song-file.h"
#include "document/storage.h"
#include "formats/format-table.h"
#include "ui/editing/sketch-editor.h"
#include "ui/files/export-choices.h"

/* Writes a small song in that format, and returns the file's path. */
static char *
write_song (const char *name, const TactusFormat *format)
{
  g_autoptr (TactusSong) song = sketch_song ("0:0 1:1 2:2 3:3");
  g_autofree char *folder = g_dir_make_tmp ("tactus-XXXXXX", NULL);
  char *path = g_strconcat (folder, "/", name, format->extension, NULL);
  g_autoptr (GError) error = NULL;
  TactusExport *export =
      tactus_export_prepare (song, folder, path, &(TactusExportOptions){ format }, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (tactus_export_write (export, FALSE, NULL));
  tactus_export_free (export);
  return path;
}

/* Opens the file as the import dialog does, which a MIDI file goes through. */
static TactusSession *
open_song (const char *path)
{
  g_autoptr (TactusSongFile) file = tactus_song_file_load (path, NULL, NULL);
  g_autoptr (TactusDocument) document = tactus_document_new_from_file (file);

  return tactus_window_edit (driver_new_window (), document);
}

static const char *
get_suggested_format (TactusSession *session)
{
  return tactus_export_choices_get_format (tactus_export_choices_suggest (session).format_index)
      ->name;
}

static void
test_opens_on_the_source_format (void)
{
  static const char *const names[] = { "midicsv", "noteeditor", "osz", "sm" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = write_song ("song", tactus_format_find (names[i], NULL));

      g_assert_cmpstr (get_suggested_format (open_song (path)), ==, names[i]);
      driver_close_all ();
    }
}

static AdwComboRow *
open_dialog (TactusSession *session, const char *row)
{
  driver_command (session, "export");
  DRIVER_WAIT (driver_find (row) != NULL);
  return ADW_COMBO_ROW (driver_find (row));
}

static void
close_windows_and_keep_settings (void)
{
  for (GtkWindow *window; (window = driver_get_top_window ()) != NULL;)
    gtk_window_destroy (window);
}

static void
test_choices_outlive_the_window (void)
{
  g_autofree char *simfile = write_song ("a", tactus_format_find ("sm", NULL));
  g_autofree char *map = write_song ("b", tactus_format_find ("osu", NULL));
  guint quaver = 0;

  while (!g_str_equal (tactus_export_choices_get_format (quaver)->name, "qua"))
    quaver++;
  g_assert_cmpstr (get_suggested_format (driver_edit_empty ()), ==,
                   tactus_format_get_native ()->name);

  /* The choice counts even though the dialog is then closed without an export. */
  adw_combo_row_set_selected (open_dialog (open_song (simfile), "format_row"), quaver);
  adw_combo_row_set_selected (ADW_COMBO_ROW (driver_find ("package_row")), TACTUS_EXPORT_FOLDER);
  close_windows_and_keep_settings ();

  g_assert_cmpuint (adw_combo_row_get_selected (open_dialog (open_song (simfile), "format_row")),
                    ==, quaver);
  g_assert_cmpuint (adw_combo_row_get_selected (ADW_COMBO_ROW (driver_find ("package_row"))), ==,
                    TACTUS_EXPORT_FOLDER);
  close_windows_and_keep_settings ();

  /* Another game's song still opens on its own format, and a new song on the last choice. */
  g_assert_cmpstr (get_suggested_format (open_song (map)), ==, "osu");
  g_assert_cmpstr (get_suggested_format (driver_edit_empty ()), ==, "qua");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/export-choices/source-format", test_opens_on_the_source_format);
  g_test_add_func ("/export-choices/remembered", test_choices_outlive_the_window);
  return g_test_run ();
}
