/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/storage.h"

/* Files and songs for the tests of opening and saving. */

#define SCRATCH_WAIT(condition)                                                           \
  for (gint64 until_us = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition); \
       g_usleep (500))                                                                    \
    if (!g_main_context_iteration (NULL, FALSE) && g_get_monotonic_time () > until_us)    \
  g_error ("%s: timed out waiting for %s", G_STRLOC, #condition)

/* Before g_test_init(): gives the program a state folder and a cache of its own. */
void scratch_init (void);
/* As g_test_add_func(). Those folders are emptied after each test. */
void scratch_add_test (const char *path, GTestFunc test);
/* As g_test_run(). */
int scratch_run (void);

/* A path in a folder that belongs to the running test. Its parents exist; it need not be freed. */
const char *scratch_path (const char *name);
const char *scratch_write (const char *name, const char *text);
/* A tenth of a second of sound for each unit of `length`. */
const char *scratch_write_audio (const char *name, int length);
/* It need not be freed. */
const char *scratch_read (const char *path);
guint scratch_count_files (const char *folder);
/* Writes past this size fail part way, as on a full disk. 0 lifts the limit. */
void scratch_limit_file_size (gsize max_bytes);

/* One chart, "Easy", with a tap on each of the first beats. */
TactusSong *scratch_new_song (guint n_notes);
const char *scratch_write_song (const char *name, guint n_notes);
/* Of the first chart. */
guint scratch_count_notes (const TactusSong *song);
guint scratch_count_saved_notes (const char *path);
/* Also compares the charts' ids. */
void scratch_assert_same_song (const TactusSong *a, const TactusSong *b);

/* Commits a tap after the first chart's last. */
void scratch_add_note (TactusDocument *document);
/* Runs the main loop until the save is over. */
gboolean scratch_save (TactusDocument *document, const char *path, GError **error);
