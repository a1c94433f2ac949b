# SPDX-License-Identifier: GPL-3.0-or-later
picture_dep = declare_dependency(include_directories: src_include,
  dependencies: [model_dep, pangocairo_dep])
