# SPDX-License-Identifier: GPL-3.0-or-later
document_dep = declare_dependency(include_directories: src_include,
  dependencies: [formats_dep, audio_dep, gio_dep])
