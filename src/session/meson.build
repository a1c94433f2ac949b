# SPDX-License-Identifier: GPL-3.0-or-later
session_sources = files(
  'call-job.c',
  'call.c',
  'commands/built-in.c',
  'commands/clipboard-commands.c',
  'commands/difficulty-commands.c',
  'commands/game-commands.c',
  'commands/navigation-commands.c',
  'commands/note-commands.c',
  'commands/point-commands.c',
  'commands/selection-commands.c',
  'commands/song-commands.c',
  'commands/tempo-commands.c',
  'commands/transform-commands.c',
  'event-tracks.c',
  'game-fields.c',
  'geometry.c',
  'growing-step.c',
  'note-entry.c',
  'pointer/drag-notes.c',
  'pointer/drag-selection.c',
  'pointer/drag-slide-point.c',
  'pointer/drag-timing.c',
  'pointer/hit.c',
  'pointer/markers.c',
  'pointer/pointer.c',
  'pointer/scene.c',
  'profile-draft.c',
  'registry.c',
  'scratch-session.c',
  'session-edits.c',
  'session-playhead.c',
  'session-selection.c',
  'session.c',
  'view.c',
)
subdir('search')

session_deps = [document_dep, analysis_dep]
session_lib = static_library('tactus-session', session_sources, dependencies: session_deps)
session_dep = declare_dependency(link_with: session_lib, dependencies: session_deps)
