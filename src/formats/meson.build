# SPDX-License-Identifier: GPL-3.0-or-later
formats_sources = files(
  'losses.c',
  'replay.c',
)
subdir('convert')
subdir('games')

formats_deps = [model_dep, json_dep, archive_dep, yaml_dep, gst_tag_dep]
formats_lib = static_library('tactus-formats', formats_sources, dependencies: formats_deps)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)
