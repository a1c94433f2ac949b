/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/profile-draft.h"

#include "document/paths.h"
#include "document/profile-loading.h"
#include "model/commands/notation.h"
#include "model/field-values.h"

#include <glib/gi18n.h>
#include <string.h>

/* A setting that is named for a type of note says whether the item's list `types` has that type. */
#define TYPE_SETTING(name, label) { name, label, TACTUS_FIELD_BOOLEAN, "true" }
#define TYPE_SETTINGS                                                             \
  TYPE_SETTING ("tap", N_ ("Taps")), TYPE_SETTING ("flick", N_ ("Flicks")),       \
      TYPE_SETTING ("hold", N_ ("Holds")), TYPE_SETTING ("slide", N_ ("Slides")), \
      TYPE_SETTING ("mine", N_ ("Mines"))
#define LABEL_SETTING \
  { "label", N_ ("Label"), TACTUS_FIELD_TEXT, .hint = N_ ("What the editor calls it") }
#define NAME_SETTING(name) \
  { name, N_ ("Name in Files"), TACTUS_FIELD_TEXT, .hint = N_ ("What your game reads") }
#define COLOR_SETTING { "color", N_ ("Color"), TACTUS_FIELD_COLOR, "#62c4ff" }

static const TactusField game_settings[] = {
  { "name", N_ ("Name"), TACTUS_FIELD_TEXT },
  { "lanes", N_ ("Lane Counts"), TACTUS_FIELD_TEXT,
    .hint = N_ ("Such as “4, 6”, or empty for any. A new song starts with the first") },
  /* Translators: how the preview draws the game. */
  { "stage", NC_ ("preview", "Stage"), TACTUS_FIELD_CHOICE, .choices = tactus_stage_styles,
    .context = "preview" },
  { "rules", N_ ("Rules"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The name of a preset, or empty for the standard rules") },
  TYPE_SETTINGS,
  { "wide_notes", N_ ("Wide Notes"), TACTUS_FIELD_BOOLEAN, "true" },
  { NULL },
};

static const TactusField kind_settings[] = {
  NAME_SETTING ("tag"),
  LABEL_SETTING,
  COLOR_SETTING,
  { "shape", N_ ("Shape"), TACTUS_FIELD_CHOICE, .choices = tactus_note_shapes },
  { "image", N_ ("Picture"), TACTUS_FIELD_FILE, .suffixes = "png", .hint = N_ ("Pictures") },
  { "sound", N_ ("Sound"), TACTUS_FIELD_FILE, .suffixes = "wav ogg flac mp3",
    .hint = N_ ("Audio Files") },
  TYPE_SETTINGS,
  { "combines", N_ ("Combines With Other Kinds"), TACTUS_FIELD_BOOLEAN },
  { NULL },
};

static const TactusField event_settings[] = {
  NAME_SETTING ("kind"),
  LABEL_SETTING,
  COLOR_SETTING,
  { "long", N_ ("Can Have a Length"), TACTUS_FIELD_BOOLEAN },
  { "per_chart", N_ ("Separate for Each Difficulty"), TACTUS_FIELD_BOOLEAN },
  { NULL },
};

/* In the order of TactusFieldType. */
static const TactusFieldChoice field_types[] = {
  /* Translators: this and the next are the types that a field can have. */
  { "integer", N_ ("Whole Number") },
  { "number", N_ ("Number") },
  { "boolean", N_ ("On or Off") },
  { "text", N_ ("Text") },
  { "choice", N_ ("Choice") },
  { "color", N_ ("Color") },
  { "file", N_ ("File") },
  { NULL },
};

static const TactusField field_settings[] = {
  NAME_SETTING ("name"),
  LABEL_SETTING,
  { "type", N_ ("Type"), TACTUS_FIELD_CHOICE, .choices = field_types },
  { "choices", N_ ("Choices"), TACTUS_FIELD_TEXT, .hint = N_ ("With commas between them") },
  { "default", N_ ("Default"), TACTUS_FIELD_TEXT },
  { "min", N_ ("Minimum"), TACTUS_FIELD_TEXT },
  { "max", N_ ("Maximum"), TACTUS_FIELD_TEXT },
  { NULL },
};

TactusProfileDraft *
tactus_profile_draft_new (const TactusProfile *profile, const char *path)
{
  TactusProfileDraft *draft = g_new0 (TactusProfileDraft, 1);
  g_autoptr (TactusProperties) source =
      profile != NULL ? tactus_properties_ref (profile->source)
                      : TACTUS_PROPERTIES_NEW ({ "format", TACTUS_TEXT ("tactus-profile") },
                                               { "version", TACTUS_INTEGER (1) },
                                               { "name", TACTUS_TEXT (_ ("My Game")) });

  /* Only a built-in profile is picked for an import. */
  tactus_properties_set (&source, "imports", TACTUS_ABSENT);
  draft->profile = tactus_profile_load_source (source, path, NULL);
  /* A picture may have gone missing since the profile was loaded. */
  if (draft->profile == NULL)
    draft->profile = tactus_profile_new_from_source (source, path, NULL);
  return draft;
}

void
tactus_profile_draft_free (TactusProfileDraft *draft)
{
  tactus_profile_unref (draft->profile);
  g_free (draft);
}

const TactusField *
tactus_profile_draft_get_settings (const char *item)
{
  if (strstr (item, "fields/") != NULL)
    return field_settings;
  if (*item == '\0')
    return game_settings;
  return g_str_has_prefix (item, "kinds/") ? kind_settings : event_settings;
}

static const TactusProperties *
get_item (const TactusProfileDraft *draft, const char *item)
{
  return *item != '\0' ? tactus_properties_get_map (draft->profile->source, item)
                       : draft->profile->source;
}

static gboolean
is_one_of (const TactusField *setting, const char *first, const char *second)
{
  return g_str_equal (setting->name, first) || g_str_equal (setting->name, second);
}

/* Of a field's item. */
static TactusFieldType
get_field_type (const TactusProperties *members)
{
  return MAX (tactus_field_find_choice (&field_settings[2],
                                        tactus_properties_get_text (members, "type", "")),
              0);
}

gboolean
tactus_profile_draft_uses (const TactusProfileDraft *draft, const char *item,
                           const TactusField *setting)
{
  TactusFieldType type = get_field_type (get_item (draft, item));

  if (is_one_of (setting, "min", "max"))
    return type == TACTUS_FIELD_INTEGER || type == TACTUS_FIELD_NUMBER;
  return !g_str_equal (setting->name, "choices") || type == TACTUS_FIELD_CHOICE;
}

static gboolean
is_type_setting (const TactusField *setting)
{
  return tactus_field_find_choice (&(TactusField){ .choices = tactus_note_types }, setting->name)
         >= 0;
}

static gboolean
has_type (const TactusProperties *members, const char *name)
{
  const TactusProperties *types = tactus_properties_get_list (members, "types");

  for (guint i = 0; i < tactus_properties_get_length (types); i++)
    if (g_ascii_strcasecmp (tactus_properties_get_item (types, i)->value.text, name) == 0)
      return TRUE;
  return types == NULL;
}

/* A list has commas between its items, and a choice that has a label shows its name. */
static void
append_as_text (GString *text, TactusValue value)
{
  if (value.type == TACTUS_VALUE_MAP)
    value = tactus_properties_get (value.items, "name");
  for (guint i = 0;
       value.type == TACTUS_VALUE_LIST && i < tactus_properties_get_length (value.items); i++)
    append_as_text (g_string_append (text, i > 0 ? ", " : ""),
                    tactus_properties_get_item (value.items, i)->value);
  if (value.type == TACTUS_VALUE_TEXT)
    g_string_append (text, value.text);
  if (value.type == TACTUS_VALUE_BOOLEAN)
    g_string_append (text, value.boolean ? "true" : "false");
  if (value.type == TACTUS_VALUE_INTEGER || value.type == TACTUS_VALUE_NUMBER)
    {
      g_autofree char *number = tactus_notation_format_number (
          value.type == TACTUS_VALUE_INTEGER ? (double)value.integer : value.number, 6);

      g_string_append (text, number);
    }
}

GVariant *
tactus_profile_draft_dup_value (const TactusProfileDraft *draft, const char *item,
                                const TactusField *setting)
{
  const TactusProperties *members = get_item (draft, item);
  g_autoptr (TactusProperties) owner = TACTUS_PROPERTIES_NEW ({ "item", TACTUS_MAP (members) });
  g_autoptr (GString) text = g_string_new (NULL);

  if (is_type_setting (setting))
    return g_variant_ref_sink (g_variant_new_boolean (has_type (members, setting->name)));
  if (setting->type != TACTUS_FIELD_TEXT)
    return tactus_field_dup_value (setting, owner, "item");
  append_as_text (text, tactus_properties_get (members, setting->name));
  return g_variant_ref_sink (g_variant_new_string (text->str));
}

static gboolean
set_types (TactusProperties **members, const char *name, gboolean is_allowed, GError **error)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (const TactusFieldChoice *type = tactus_note_types; type->name != NULL; type++)
    if (g_str_equal (type->name, name) ? is_allowed : has_type (*members, type->name))
      tactus_properties_builder_add (&builder, NULL, TACTUS_TEXT (type->name));

  g_autoptr (TactusProperties) types = tactus_properties_builder_finish (&builder);

  if (types == NULL)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                 _ ("At least one type of note is needed"));
  tactus_properties_set (members, "types", TACTUS_LIST (types));
  return types != NULL;
}

static gboolean
set_list (TactusProperties **members, const char *name, const TactusField *item_field,
          const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (char **part = parts; *part != NULL; part++)
    {
      g_autoptr (GVariant) value = tactus_field_parse (item_field, g_strstrip (*part), error);

      if (value == NULL)
        return FALSE;
      tactus_properties_builder_add (&builder, NULL, tactus_value_from_variant (value));
    }

  g_autoptr (TactusProperties) list = tactus_properties_builder_finish (&builder);

  tactus_properties_set (members, name, list != NULL ? TACTUS_LIST (list) : TACTUS_ABSENT);
  return TRUE;
}

/* The default and the limits of the old type would be wrong for the new one. */
static void
reset_for_type (TactusProperties **members)
{
  static const char *const dropped[] = { "default", "min", "max", "choices" };

  for (guint i = 0; i < G_N_ELEMENTS (dropped); i++)
    tactus_properties_set (members, dropped[i], TACTUS_ABSENT);
  if (get_field_type (*members) == TACTUS_FIELD_CHOICE)
    set_list (members, "choices", &(TactusField){ .type = TACTUS_FIELD_TEXT }, "a, b", NULL);
}

static gboolean
set_text (TactusProperties **members, const TactusField *setting, const char *text, GError **error)
{
  TactusField typed = { .type = TACTUS_FIELD_TEXT };

  if (g_str_equal (setting->name, "lanes"))
    typed = (TactusField){ .type = TACTUS_FIELD_INTEGER, .min = 1, .max = TACTUS_MAX_LANES };
  if (is_one_of (setting, "lanes", "choices"))
    return set_list (members, setting->name, &typed, text, error);
  if ((is_one_of (setting, "min", "max") || g_str_equal (setting->name, "default"))
      && get_field_type (*members) != TACTUS_FIELD_CHOICE)
    typed.type = get_field_type (*members);

  g_autoptr (GVariant) value = *text != '\0' ? tactus_field_parse (&typed, text, error) : NULL;

  tactus_properties_set (members, setting->name,
                         value != NULL ? tactus_value_from_variant (value) : TACTUS_ABSENT);
  if (g_str_equal (setting->name, "type"))
    reset_for_type (members);
  return value != NULL || *text == '\0';
}

static gboolean
replace (TactusProfileDraft *draft, const char *path, TactusValue value, GError **error)
{
  g_autoptr (TactusProperties) source =
      tactus_properties_ref (*path != '\0' ? draft->profile->source : value.items);

  if (*path != '\0')
    tactus_properties_set (&source, path, value);

  TactusProfile *profile = tactus_profile_load_source (source, draft->profile->path, error);

  if (profile == NULL)
    return FALSE;
  tactus_profile_unref (draft->profile);
  draft->profile = profile;
  return TRUE;
}

gboolean
tactus_profile_draft_set (TactusProfileDraft *draft, const char *item, const TactusField *setting,
                          GVariant *value, GError **error)
{
  g_autoptr (TactusProperties) members = tactus_properties_ref (get_item (draft, item));
  g_autofree char *folder = g_path_get_dirname (draft->profile->path);
  TactusValue given = tactus_value_from_variant (value);
  g_autofree char *relative = setting->type == TACTUS_FIELD_FILE && g_path_is_absolute (given.text)
                                  ? tactus_path_relate (folder, given.text)
                                  : NULL;
  gboolean is_set = TRUE;

  if (is_type_setting (setting))
    is_set = set_types (&members, setting->name, given.boolean, error);
  else if (given.type == TACTUS_VALUE_TEXT)
    is_set = set_text (&members, setting, relative != NULL ? relative : given.text, error);
  else
    tactus_properties_set (&members, setting->name, given);
  return is_set && replace (draft, item, TACTUS_MAP (members), error);
}

guint
tactus_profile_draft_count (const TactusProfileDraft *draft, const char *list)
{
  return tactus_properties_get_length (tactus_properties_get_list (draft->profile->source, list));
}

static gboolean
is_name_taken (const TactusProperties *items, const char *member, const char *name)
{
  for (guint i = 0; i < tactus_properties_get_length (items); i++)
    if (g_str_equal (tactus_properties_get_text (tactus_properties_get_item (items, i)->value.items,
                                                 member, ""),
                     name))
      return TRUE;
  return FALSE;
}

gboolean
tactus_profile_draft_add (TactusProfileDraft *draft, const char *list, GError **error)
{
  static const char *const colors[] = { "#e01b24", "#f5c211", "#33d17a",
                                        "#c061cb", "#ff7800", "#3584e4" };
  const TactusProperties *items = tactus_properties_get_list (draft->profile->source, list);
  guint length = tactus_properties_get_length (items), number = length;
  gboolean is_field = g_str_has_suffix (list, "fields"), is_kind = g_str_equal (list, "kinds");
  const char *member = is_field ? "name" : is_kind ? "tag" : "kind";
  g_autofree char *name = NULL;

  do
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", is_field ? "field" : is_kind ? "kind" : "event", ++number);
    }
  while (is_name_taken (items, member, name));

  g_autoptr (TactusProperties) item = TACTUS_PROPERTIES_NEW (
      { member, TACTUS_TEXT (name) },
      { is_field ? "type" : "color",
        TACTUS_TEXT (is_field ? "integer" : colors[length % G_N_ELEMENTS (colors)]) });

  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < length; i++)
    tactus_properties_builder_add (&builder, NULL, tactus_properties_get_item (items, i)->value);
  tactus_properties_builder_add (&builder, NULL, TACTUS_MAP (item));

  g_autoptr (TactusProperties) longer = tactus_properties_builder_finish (&builder);

  return replace (draft, list, TACTUS_LIST (longer), error);
}

void
tactus_profile_draft_remove (TactusProfileDraft *draft, const char *item)
{
  replace (draft, item, TACTUS_ABSENT, NULL);
}
