# SPDX-License-Identifier: GPL-3.0-or-later
picture_deps = [model_dep, pangocairo_dep]
picture_lib = static_library('tactus-picture',
  'cairo-drawing.c', 'note-heights.c', 'note-image.c', 'note-look.c', 'note-pen.c',
  'picture-column.c', 'picture-layout.c', 'picture.c',
  dependencies: picture_deps)
picture_dep = declare_dependency(link_with: picture_lib, dependencies: picture_deps)
