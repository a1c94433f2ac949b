# SPDX-License-Identifier: GPL-3.0-or-later
formats_sources = files(
  'clipboard-text.c',
  'extra-data.c',
  'game-description.c',
  'json/json-reader.c',
  'json/json-parser.c',
  'json/json-writer.c',
  'losses.c',
  'merge.c',
  'old-scroll-groups.c',
  'native/native-events.c',
  'native/native.c',
  'native/native-notes.c',
  'native/native-read.c',
  'native/native-scroll-groups.c',
  'native/native-timing.c',
  'native/native-write.c',
  'replay-file.c',
  'song-folder.c',
  'format-table.c',
  'text/encoding.c',
  'unity/point-chain.c',
  'unity/grid-fit.c',
  'unity/noteeditor-write.c',
  'unity/noteeditor.c',
  'unity/scoredata.c',
)

subdir('clock')
subdir('clone-hero')
subdir('convert')
subdir('fnf')
subdir('midi')
subdir('osu')
subdir('profile')
subdir('quaver')
subdir('sekai')
subdir('set')
subdir('stepmania')
subdir('text')

formats_deps = [model_dep, platform_dep, gio_dep, archive_dep, yaml_dep, gst_tag_dep]
formats_lib = static_library('tactus-formats', formats_sources, dependencies: formats_deps)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)
