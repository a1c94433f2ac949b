/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/files/export-choices.h"

#include "document/origin.h"
#include "document/storage.h"
#include "document/web/web-page.h"
#include "formats/format-table.h"

/* Kept on the session, because a song that has never been saved has no path to go by. */
#define CHOSEN_FORMAT_KEY "tactus-export-format"
#define MAX_REMEMBERED_FILES 50

const TactusFormat *
tactus_export_choices_get_format (guint index)
{
  for (guint i = 0; i <= index; i++)
    if (tactus_format_get (i) == NULL)
      return i == index ? tactus_web_format_get () : NULL;
  return tactus_format_get (index);
}

static GSettings *
get_settings (TactusSession *session)
{
  return tactus_window_get_settings (tactus_window_for_session (session));
}

/* Settings hold only UTF-8, which a path need not be, so a file is known by its URI. Returns NULL
 * for a song with no file. */
static char *
dup_uri (TactusSession *session)
{
  const char *path = tactus_document_get_path (tactus_session_get_document (session));

  return path != NULL ? g_filename_to_uri (path, NULL, NULL) : NULL;
}

static char *
dup_format_chosen_for_file (TactusSession *session)
{
  g_autoptr (GVariant) files =
      g_settings_get_value (get_settings (session), "export-formats-by-file");
  g_autofree char *own_uri = dup_uri (session);
  const char *uri, *format;
  GVariantIter iter;

  g_variant_iter_init (&iter, files);
  while (g_variant_iter_next (&iter, "(&s&s)", &uri, &format))
    if (g_strcmp0 (uri, own_uri) == 0)
      return g_strdup (format);
  return NULL;
}

static void
remember_format_for_file (TactusSession *session, const char *own_format)
{
  g_autofree char *own_uri = dup_uri (session);

  if (own_uri == NULL)
    return;

  g_autoptr (GVariant) files =
      g_settings_get_value (get_settings (session), "export-formats-by-file");
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));
  guint n_files = 1;
  const char *uri, *format;
  GVariantIter iter;

  g_variant_builder_add (&builder, "(ss)", own_uri, own_format);
  g_variant_iter_init (&iter, files);
  while (g_variant_iter_next (&iter, "(&s&s)", &uri, &format))
    if (!g_str_equal (uri, own_uri) && n_files++ < MAX_REMEMBERED_FILES)
      g_variant_builder_add (&builder, "(ss)", uri, format);
  g_settings_set_value (get_settings (session), "export-formats-by-file",
                        g_variant_builder_end (&builder));
}

static guint
suggest_format_index (TactusSession *session)
{
  const TactusSong *song = tactus_session_get_song (session);
  const TactusFormat *source =
      tactus_document_get_source_format (tactus_session_get_document (session));
  /* A native file remembers the game's format that it was once read from. */
  const TactusFormat *origin = tactus_origin_get (song).format, *format;
  g_autofree char *for_file = dup_format_chosen_for_file (session);
  g_autofree char *for_any_song = g_settings_get_string (get_settings (session), "export-format");
  const char *const names[] = {
    g_object_get_data (G_OBJECT (session), CHOSEN_FORMAT_KEY),
    for_file,
    source != NULL && source != tactus_format_get_native () ? source->name : NULL,
    origin != NULL ? origin->name : NULL,
    song->profile != NULL ? song->profile->export_format : NULL,
    for_any_song,
    tactus_format_get_native ()->name,
  };

  for (guint n = 0; n < G_N_ELEMENTS (names); n++)
    for (guint i = 0; (format = tactus_export_choices_get_format (i)) != NULL; i++)
      if (g_strcmp0 (format->name, names[n]) == 0)
        return i;
  g_return_val_if_reached (0);
}

TactusExportChoices
tactus_export_choices_suggest (TactusSession *session)
{
  GSettings *settings = get_settings (session);

  return (TactusExportChoices){ suggest_format_index (session),
                                g_settings_get_enum (settings, "export-package"),
                                g_settings_get_boolean (settings, "export-all-difficulties"),
                                g_settings_get_boolean (settings, "export-audio-as-ogg") };
}

void
tactus_export_choices_remember (TactusSession *session, TactusExportChoices choices)
{
  GSettings *settings = get_settings (session);
  const char *format = tactus_export_choices_get_format (choices.format_index)->name;

  g_object_set_data (G_OBJECT (session), CHOSEN_FORMAT_KEY, (gpointer)format);
  remember_format_for_file (session, format);
  g_settings_set_string (settings, "export-format", format);
  g_settings_set_enum (settings, "export-package", choices.package);
  g_settings_set_boolean (settings, "export-all-difficulties", choices.has_all_charts);
  g_settings_set_boolean (settings, "export-audio-as-ogg", choices.audio_as_ogg);
}
