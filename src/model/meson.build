# SPDX-License-Identifier: GPL-3.0-or-later
model_sources = files(
  'bounds.c',
  'chart.c',
  'edit.c',
  'event.c',
  'field-values.c',
  'field.c',
  'grid.c',
  'history.c',
  'level-estimate.c',
  'note-list.c',
  'note-parts.c',
  'note-type.c',
  'note.c',
  'profile.c',
  'properties.c',
  'scroll-group.c',
  'song-profile.c',
  'song.c',
  'timing.c',
  'wording.c',
)
subdir('commands')
subdir('play')

model_deps = [runtime_dep, glib_dep, m_dep]
model_lib = static_library('tactus-model', model_sources,
  include_directories: src_include, dependencies: model_deps)
model_dep = declare_dependency(link_with: model_lib,
  include_directories: src_include, dependencies: model_deps)
