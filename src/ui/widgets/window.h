/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

#include "session/session.h"
#include "ui/widgets/playback.h"

/* All that a part may ask of the window that it is in. A window shows the start page until it is
 * given a document, and then holds one session for the rest of its life. The class in ui/app that
 * derives from this one puts the parts together.
 *
 * Signals:
 *   draw-under-notes (GtkSnapshot *, const TactusGeometry *)   the timeline has drawn its grid
 *   draw-over-notes (GtkSnapshot *, const TactusGeometry *)    the timeline has drawn its notes
 *   draw-overview (GtkSnapshot *, const TactusGeometry *)
 *   new-song ()           the session's song was just made from an audio file
 *   commands-changed ()   a command may have become enabled, disabled, checked or unchecked
 *
 * Property: registry, which is given when the window is made and must outlive it. */
#define TACTUS_TYPE_WINDOW (tactus_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (TactusWindow, tactus_window, TACTUS, WINDOW, AdwApplicationWindow)

struct _TactusWindowClass
{
  AdwApplicationWindowClass parent_class;

  /* Builds the parts for the session that the window has just been given, and lends the timeline.
   */
  GtkWidget *(*show_session) (TactusWindow *self);
  void (*show_page) (TactusWindow *self, const char *name);
  /* The name of the sidebar's page, or NULL while the sidebar is hidden. It needs a session. */
  const char *(*get_sidebar_page) (TactusWindow *self);
};

/* For the derived class: where notices and toasts are shown. */
void tactus_window_set_message_areas (TactusWindow *self, GtkBox *notices,
                                      AdwToastOverlay *overlay);

/* Another window of the same application, on the start page. It is not shown yet. */
TactusWindow *tactus_window_new_sibling (TactusWindow *self);
/* Edits the document in this window if it has none, or else in a new one. Lends that session. */
TactusSession *tactus_window_edit (TactusWindow *self, TactusDocument *document);
/* The window that shows a session, or NULL once that window has closed. */
TactusWindow *tactus_window_for_session (TactusSession *session);

/* These three are NULL on the start page. The timeline is where the keyboard focus rests. */
TactusSession *tactus_window_get_session (TactusWindow *self);
TactusPlayback *tactus_window_get_playback (TactusWindow *self);
GtkWidget *tactus_window_get_timeline (TactusWindow *self);
/* The settings of the schema org.tactus.Tactus. */
GSettings *tactus_window_get_settings (TactusWindow *self);
const TactusRegistry *tactus_window_get_registry (TactusWindow *self);

/* Makes `owner` the owner of a table of the registry's commands, which this window then offers. It
 * must last as long as the window. */
void tactus_window_bind_commands (TactusWindow *self, const TactusCommand *table, gpointer owner);
/* What a command's functions are given in this window, or NULL if the window does not offer it. */
gpointer tactus_window_get_command_owner (TactusWindow *self, const TactusCommand *command);
/* Emits "commands-changed". The window does so itself after every command and every change of the
 * song, the selection or a mode, so this is for any other change that a command depends on. */
void tactus_window_refresh_commands (TactusWindow *self);

/* A toast with a button; for one without, use tactus_session_show_message(). The text is plain, and
 * `action` is a detailed action name. */
void tactus_window_toast_with_button (TactusWindow *self, const char *text, const char *button,
                                      const char *action);
/* A notice is a bar under the header, with plain text. It stays until it is hidden or dismissed,
 * and replaces one with the same id. `button` and `action` may both be NULL. */
void tactus_window_show_notice (TactusWindow *self, const char *id, const char *text,
                                const char *button, const char *action);
/* Shows any widget as a notice, with its name as its id. */
void tactus_window_add_bar (TactusWindow *self, GtkWidget *bar);
void tactus_window_hide_notice (TactusWindow *self, const char *id);

/* With a session, opens the sidebar at "song", "timing" or "checks". "start" shows the start page
 * if the window shows nothing yet. */
void tactus_window_show_page (TactusWindow *self, const char *name);
