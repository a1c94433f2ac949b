# SPDX-License-Identifier: GPL-3.0-or-later
model_dep = declare_dependency(include_directories: src_include,
  dependencies: [runtime_dep, glib_dep, m_dep])
