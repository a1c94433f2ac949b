/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/profile/profile-file.h"

#include "formats/native/native.h"
#include "formats/text/encoding.h"
#include "model/field-values.h"
#include "model/play/rules.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define PROFILE_VERSION 1
/* Of kinds, of events, of the fields of one thing, and of the choices of one field. */
#define MAX_LIST_LENGTH 256
#define MAX_TEXT_BYTES 1000
#define ALL_TYPES ((1U << TACTUS_N_NOTE_TYPES) - 1)
/* Stands for a limit that the file does not give. Every whole number up to it is exact. */
#define NO_LIMIT 9007199254740991.0

static const char *
read_text (const TactusJson *object, const char *name, const char *fallback)
{
  const char *text = tactus_json_get_string (object, name, fallback);

  if (text != NULL && strlen (text) > MAX_TEXT_BYTES)
    tactus_json_fail (object, name, TACTUS_ERROR_LIMIT,
                      _ ("The text is past the limit of 1,000 bytes"));
  return text;
}

/* Checks a member as if it were the value of that field. Returns FALSE where it is absent too. */
static gboolean
has_valid (const TactusJson *object, const char *name, const TactusField *field)
{
  g_autoptr (GError) error = NULL;
  TactusValue value =
      name != NULL ? tactus_properties_get (object->value.items, name) : object->value;

  if (!tactus_json_has (object, name))
    return FALSE;
  if (!tactus_field_check_value (field, value, &error))
    tactus_json_fail (object, name, TACTUS_ERROR_INVALID, "%s", error->message);
  return error == NULL;
}

static int
read_choice (const TactusJson *object, const char *name, const TactusFieldChoice *choices)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (8, NULL, TRUE);

  for (; choices->name != NULL; choices++)
    g_ptr_array_add (words, (gpointer)choices->name);
  return tactus_json_get_choice (object, name, (const char *const *)words->pdata, 0);
}

static guint32
read_color (const TactusJson *object)
{
  if (!has_valid (object, "color", &(TactusField){ .type = TACTUS_FIELD_COLOR }))
    return TACTUS_NO_COLOR;
  return (guint32)g_ascii_strtoull (tactus_json_get_string (object, "color", "#") + 1, NULL, 16);
}

static const char *
read_path (TactusProfile *profile, const TactusJson *object, const char *name)
{
  const char *text = read_text (object, name, NULL);

  if (text == NULL || profile->path == NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (profile->path);
  g_autofree char *inside = g_build_filename (folder, G_DIR_SEPARATOR_S, NULL);
  g_autofree char *relative = g_strdelimit (g_strdup (text), "\\", '/');
  char *path = tactus_profile_keep (profile, g_canonicalize_filename (relative, folder));

  if (!g_str_has_prefix (path, inside))
    tactus_json_fail (object, name, TACTUS_ERROR_INVALID,
                      _ ("The file must be in the profile’s folder, or in a folder inside it"));
  return path;
}

/* Room for the list's items and one of zeros after them. */
static gpointer
new_list (TactusProfile *profile, const TactusJson *list, gsize item_size)
{
  if (tactus_json_get_length (list) > MAX_LIST_LENGTH)
    tactus_json_fail (list, NULL, TACTUS_ERROR_LIMIT,
                      _ ("The list is past the limit of 256 items"));
  return tactus_profile_keep (profile, g_malloc0_n (tactus_json_get_length (list) + 1, item_size));
}

/* Reads the text that identifies an item of a list. `names` holds those of the earlier items. */
static const char *
read_unique_name (const TactusJson *item, const char *member, GHashTable *names)
{
  const char *name = read_text (item, member, "");

  if (*name == '\0')
    tactus_json_fail (item, member, TACTUS_ERROR_INVALID, _ ("This value is missing"));
  else if (!g_hash_table_add (names, (gpointer)name))
    /* Translators: %s is the name of a kind of note, an event or a field. */
    tactus_json_fail (item, member, TACTUS_ERROR_INVALID, _ ("“%s” is used twice"), name);
  return name;
}

/* A choice is its name, or an object with a `name` and a `label`. */
static const TactusFieldChoice *
read_choices (TactusProfile *profile, const TactusJson *object, const char *context)
{
  TactusJson list = tactus_json_get_array (object, "choices");
  TactusFieldChoice *choices = new_list (profile, &list, sizeof *choices);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  if (tactus_json_get_length (&list) == 0)
    tactus_json_fail (object, "choices", TACTUS_ERROR_INVALID, _ ("This value is missing"));
  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      gboolean is_object =
          tactus_properties_get_item (list.value.items, i)->value.type == TACTUS_VALUE_MAP;
      TactusJson item =
          tactus_json_get_item (&list, i, is_object ? TACTUS_JSON_OBJECT : TACTUS_JSON_SCALAR);

      choices[i] =
          (TactusFieldChoice){ read_unique_name (&item, is_object ? "name" : NULL, names),
                               is_object ? read_text (&item, "label", NULL) : NULL, context };
    }
  return choices;
}

static const char *
read_default (TactusProfile *profile, const TactusJson *object, const TactusField *field)
{
  gboolean is_given = !tactus_json_failed (object) && has_valid (object, "default", field);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (field->type == TACTUS_FIELD_BOOLEAN)
    return tactus_json_get_boolean (object, "default", FALSE) ? "true" : "false";
  if (field->type != TACTUS_FIELD_INTEGER && field->type != TACTUS_FIELD_NUMBER)
    return is_given ? read_text (object, "default", NULL) : NULL;

  double nearest_zero = field->min == field->max ? 0 : CLAMP (0, field->min, field->max);
  double number = tactus_json_get_number (object, "default", -NO_LIMIT, NO_LIMIT, nearest_zero);

  return tactus_profile_keep (profile, g_strdup (g_ascii_dtostr (text, sizeof text, number)));
}

static void
read_limits (const TactusJson *object, TactusField *field)
{
  const TactusField unlimited = { .type = field->type };

  if (!tactus_json_has (object, "min") && !tactus_json_has (object, "max"))
    return;
  has_valid (object, "min", &unlimited);
  has_valid (object, "max", &unlimited);
  field->min = tactus_json_get_number (object, "min", -NO_LIMIT, NO_LIMIT, -NO_LIMIT);
  field->max = tactus_json_get_number (object, "max", field->min, NO_LIMIT, NO_LIMIT);
  /* To a field, two equal limits would mean none. */
  if (field->min == field->max)
    field->max = nextafter (field->max, INFINITY);
}

const TactusField *
tactus_profile_read_fields (TactusProfile *profile, const TactusJson *object, const char *member,
                            const char *context)
{
  static const char *const types[] = { "integer", "number", "boolean", "text",
                                       "choice",  "color",  "file",    NULL };
  TactusJson list = tactus_json_get_array (object, member);
  TactusField *fields = new_list (profile, &list, sizeof *fields);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);
      TactusField *field = &fields[i];

      field->name = read_unique_name (&item, "name", names);
      if (strchr (field->name, '/') != NULL)
        tactus_json_fail (&item, "name", TACTUS_ERROR_INVALID,
                          _ ("The name of a field cannot contain a slash"));
      field->context = context;
      field->label = read_text (&item, "label", field->name);
      field->hint = read_text (&item, "hint", NULL);
      field->step = tactus_json_get_number (&item, "step", 0, NO_LIMIT, 0);
      tactus_json_require (&item, "type");
      field->type = tactus_json_get_choice (&item, "type", types, TACTUS_FIELD_TEXT);
      if (field->type == TACTUS_FIELD_INTEGER || field->type == TACTUS_FIELD_NUMBER)
        read_limits (&item, field);
      if (field->type == TACTUS_FIELD_CHOICE)
        field->choices = read_choices (profile, &item, field->context);
      field->default_text = read_default (profile, &item, field);
    }
  return fields;
}

static const TactusField *
read_fields (TactusProfile *profile, const TactusJson *object, const char *member)
{
  /* The catalogues have nothing in the second context, so a user's labels stay as they are. */
  return tactus_profile_read_fields (profile, object, member,
                                     profile->built_in_name != NULL ? "profile" : "user");
}

static guint
read_types (const TactusJson *object)
{
  TactusJson list = tactus_json_get_array (object, "types");
  guint types = 0;

  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_SCALAR);

      types |= 1U << read_choice (&item, NULL, tactus_note_types);
    }
  return types != 0 ? types : ALL_TYPES;
}

static void
read_lanes (TactusProfile *profile, const TactusJson *root)
{
  TactusJson list = tactus_json_get_array (root, "lanes");

  profile->usual_lanes = 4;
  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_SCALAR);
      int lanes = (int)tactus_json_get_integer (&item, NULL, 1, TACTUS_MAX_LANES, 1);

      profile->lanes |= G_GUINT64_CONSTANT (1) << lanes;
      if (i == 0)
        profile->usual_lanes = lanes;
    }
  if (profile->lanes == 0)
    profile->lanes = G_MAXUINT64;
}

static void
read_kinds (TactusProfile *profile, const TactusJson *root)
{
  TactusJson list = tactus_json_get_array (root, "kinds");
  TactusNoteKind *kinds = new_list (profile, &list, sizeof *kinds);
  g_autoptr (GHashTable) tags = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);
      TactusNoteKind *kind = &kinds[i];

      kind->tag = read_unique_name (&item, "tag", tags);
      kind->label = read_text (&item, "label", kind->tag);
      kind->types = read_types (&item);
      kind->color = read_color (&item);
      kind->opacity = tactus_json_get_number (&item, "opacity", 0.1, 1, 1);
      kind->shape = read_choice (&item, "shape", tactus_note_shapes);
      kind->image_path = read_path (profile, &item, "image");
      kind->sound_path = read_path (profile, &item, "sound");

      kind->combines = tactus_json_get_boolean (&item, "combines", FALSE);
      kind->fields = read_fields (profile, &item, "fields");
    }
  profile->kinds = kinds;
}

static void
read_events (TactusProfile *profile, const TactusJson *root)
{
  TactusJson list = tactus_json_get_array (root, "events");
  TactusProfileEvent *events = new_list (profile, &list, sizeof *events);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tactus_json_get_length (&list); i++)
    {
      TactusJson item = tactus_json_get_item (&list, i, TACTUS_JSON_OBJECT);
      TactusProfileEvent *event = &events[i];

      event->name = read_unique_name (&item, "kind", names);
      event->label = read_text (&item, "label", event->name);
      event->is_long = tactus_json_get_boolean (&item, "long", FALSE);
      event->is_of_song = !tactus_json_get_boolean (&item, "per_chart", FALSE);
      event->is_single = tactus_json_get_boolean (&item, "single", FALSE);
      event->color = read_color (&item);
      event->fields = read_fields (profile, &item, "fields");
    }
  profile->events = events;
}

static void
read_rules (TactusProfile *profile, const TactusJson *root)
{
  TactusJson custom = tactus_json_get_object (root, "custom_rules");
  g_autoptr (GError) error = NULL;
  TactusPlayRules playable;

  profile->rules = read_text (root, "rules", NULL);
  if (tactus_json_has (&custom, NULL))
    profile->custom_rules = tactus_native_read_rules (&custom);

  if (!tactus_json_failed (root)
      && !tactus_play_rules_init (&playable, profile, &(TactusChart){ 0 }, NULL, &error))
    tactus_json_fail (root, profile->custom_rules != NULL ? NULL : "rules", TACTUS_ERROR_INVALID,
                      "%s", error->message);
}

static void
check_header (const TactusJson *root)
{
  if (!g_str_equal (tactus_json_get_string (root, "format", ""), "tactus-profile"))
    tactus_json_fail (root, "format", TACTUS_ERROR_INVALID,
                      /* Translators: keep "tactus-profile" as it is. */
                      _ ("A profile must have the format “tactus-profile”"));
  tactus_json_require (root, "version");

  int version = (int)tactus_json_get_integer (root, "version", 1, G_MAXINT, 1);

  if (version > PROFILE_VERSION)
    tactus_json_fail (root, "version", TACTUS_ERROR_REFUSED,
                      _ ("Version %d of the format needs a newer Tactus"), version);
}

static TactusProfile *
read_profile (TactusValue file, const char *path, const char *built_in_name, GError **error)
{
  g_autoptr (TactusProfile) profile = tactus_profile_new ();
  g_autoptr (TactusProperties) parsed = TACTUS_PROPERTIES_NEW ({ NULL, file });
  g_autoptr (GHashTable) titles = g_hash_table_new (g_str_hash, g_str_equal);
  GError *cause = NULL;
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &cause);

  check_header (&root);
  /* The profile's strings are borrowed from its source. */
  profile->source = cause == NULL ? tactus_properties_ref (file.items) : NULL;
  profile->path =
      path != NULL ? tactus_profile_keep (profile, g_canonicalize_filename (path, NULL)) : NULL;
  profile->built_in_name = built_in_name;
  profile->title = read_unique_name (&root, "name", titles);
  profile->types = read_types (&root);
  profile->has_wide_notes = tactus_json_get_boolean (&root, "wide_notes", TRUE);
  profile->stage = read_choice (&root, "stage", tactus_stage_styles);
  profile->export_format = read_text (&root, "export", NULL);
  profile->allows_other_kinds = tactus_json_get_boolean (&root, "other_kinds", FALSE);
  profile->song_fields = read_fields (profile, &root, "song_fields");
  profile->chart_fields = read_fields (profile, &root, "chart_fields");
  read_lanes (profile, &root);
  read_rules (profile, &root);
  read_kinds (profile, &root);
  read_events (profile, &root);
  if (cause == NULL)
    return g_steal_pointer (&profile);
  g_propagate_error (error, cause);
  return NULL;
}

TactusProfile *
tactus_profile_new_from_source (const TactusProperties *source, const char *path, GError **error)
{
  return read_profile (TACTUS_MAP (source), path, NULL, error);
}

static TactusProfile *
read_bytes (GBytes *bytes, const char *path, const char *built_in_name, GError **error)
{
  if (g_bytes_get_size (bytes) > TACTUS_MAX_PROFILE_BYTES)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                   _ ("The profile is past the limit of 1 MB"));
      return NULL;
    }

  g_autoptr (GBytes) text = tactus_text_decode (bytes, NULL, error);
  g_autoptr (TactusProperties) parsed =
      text != NULL
          ? tactus_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), NULL, error)
          : NULL;

  if (parsed == NULL)
    return NULL;
  return read_profile (tactus_properties_get_item (parsed, 0)->value, path, built_in_name, error);
}

TactusProfile *
tactus_profile_read (GBytes *bytes, const char *path, GError **error)
{
  return read_bytes (bytes, path, NULL, error);
}

TactusProfile *
tactus_profile_read_built_in (GBytes *bytes, const char *name, GError **error)
{
  return read_bytes (bytes, NULL, name, error);
}

GBytes *
tactus_profile_write (const TactusProperties *source)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  for (guint i = 0; i < tactus_properties_get_length (source); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (source, i);
      const TactusProperties *items =
          member->value.type == TACTUS_VALUE_LIST ? member->value.items : NULL;

      if (items == NULL || tactus_properties_get_item (items, 0)->value.type != TACTUS_VALUE_MAP)
        {
          tactus_json_write_value (&writer, member->name, member->value);
          continue;
        }
      tactus_json_begin_array (&writer, member->name, TACTUS_JSON_LINES);
      for (guint item = 0; item < tactus_properties_get_length (items); item++)
        tactus_json_write_value (&writer, NULL, tactus_properties_get_item (items, item)->value);
      tactus_json_end_array (&writer);
    }
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish_bytes (&writer);
}
