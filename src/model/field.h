/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A field describes one value that a user can enter: a command's parameter or a game's setting.
 * The command line parses text by it, and the window builds a row of a form from it. A value is a
 * GVariant of the type that is named beside each field type. */
typedef enum
{
  TACTUS_FIELD_INTEGER, /* gint64 */
  TACTUS_FIELD_NUMBER,  /* double */
  TACTUS_FIELD_BOOLEAN, /* gboolean */
  TACTUS_FIELD_TEXT,    /* string */
  TACTUS_FIELD_CHOICE,  /* string: the name of one of the choices */
  TACTUS_FIELD_COLOR,   /* string: "#rrggbb", in lower case */
  TACTUS_FIELD_FILE,    /* string: a path, or "" for none */
} TactusFieldType;

/* What a number measures, where that changes how it is written. */
typedef enum
{
  TACTUS_FIELD_PLAIN,
  TACTUS_FIELD_TIME,     /* Seconds, which may also be written as "1:23.5". */
  TACTUS_FIELD_POSITION, /* Beats from beat 0. A form shows them as a bar and a beat, "13:4". */
} TactusFieldNotation;

typedef struct
{
  const char *name;  /* NULL ends a list of choices. */
  const char *label; /* Marked with N_(), or with NC_() and `context`. NULL shows the name. */
  const char *context;
} TactusFieldChoice;

/* Everything is borrowed, and members that do not apply are zero. A list ends with a NULL name. */
typedef struct
{
  const char *name;  /* What files, scripts and the command line call it. */
  const char *label; /* Marked with N_(), or with NC_() and `context`. */
  TactusFieldType type;
  const char *default_text; /* With a decimal point. NULL gives zero, empty or the first choice. */
  double min, max;          /* Both are allowed values. If they are equal there is no limit. */
  int decimals;             /* The most that a number is shown with; 0 means six. */
  double step;              /* What the Up and Down keys add to a number; 0 means 1. */
  TactusFieldNotation notation;
  const TactusFieldChoice *choices;
  const char *suffixes; /* For a file: its usual extensions without dots, such as "png jpg". */
  const char *unit;     /* Marked with NC_ ("unit", ...). Shown after the value. */
  const char *hint;     /* Marked with N_(). A tooltip, or for a file the name of its kind. */
  const char *context;
} TactusField;

/* The type as one English word, such as "integer", for JSON and scripts. */
const char *tactus_field_type_get_name (TactusFieldType type);

/* Both labels are translated. */
const char *tactus_field_get_label (const TactusField *field);
const char *tactus_field_choice_get_label (const TactusFieldChoice *choice);
/* Translated, or NULL where the field has none. */
const char *tactus_field_get_hint (const TactusField *field);
/* The field of that name in a list, or NULL. The list may be NULL. */
const TactusField *tactus_fields_find (const TactusField *fields, const char *name);
/* The index of the choice of that name, or -1. */
int tactus_field_find_choice (const TactusField *field, const char *name);

/* Reads a value as a user types it, with a decimal point or comma in every locale. Returns a new
 * reference, or NULL with an error that says what would be accepted. */
GVariant *tactus_field_parse (const TactusField *field, const char *text, GError **error);
/* Returns a new reference. */
GVariant *tactus_field_dup_default (const TactusField *field);
/* Writes a value for a user to read and edit. A number may be an integer or a double. */
char *tactus_field_format (const TactusField *field, GVariant *value);
