# SPDX-License-Identifier: GPL-3.0-or-later
formats_sources = files(
  'clipboard.c',
  'json-reader.c',
  'json-scan.c',
  'json-writer.c',
  'losses.c',
  'merge.c',
  'midi/csv-row.c',
  'midi/csv.c',
  'midi/events.c',
  'midi/export.c',
  'midi/import.c',
  'midi/layout.c',
  'midi/smf.c',
  'midi/spread.c',
  'midi/table.c',
  'native/native.c',
  'native/notes.c',
  'native/read.c',
  'native/timing.c',
  'native/write.c',
  'replay.c',
  'song-folder.c',
  'table.c',
  'text.c',
  'unity/chain.c',
  'unity/grid-fit.c',
  'unity/noteeditor-write.c',
  'unity/noteeditor.c',
  'unity/scoredata.c',
)
subdir('convert')
subdir('games')

formats_deps = [model_dep, json_dep, archive_dep, yaml_dep, gst_tag_dep]
formats_lib = static_library('tactus-formats', formats_sources, dependencies: formats_deps)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)
