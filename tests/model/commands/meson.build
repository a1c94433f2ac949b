# SPDX-License-Identifier: GPL-3.0-or-later
sketch_lib = static_library('sketch', 'sketch.c', include_directories: test_include,
  dependencies: model_dep)
sketch_dep = declare_dependency(link_with: sketch_lib, include_directories: test_include,
  dependencies: model_dep)
