# SPDX-License-Identifier: GPL-3.0-or-later
platform_lib = static_library('tactus-platform',
  'append-file.c',
  'file-lock.c',
  'file-system.c',
  'interruptible.c',
  'key-codes.c',
  'plain-locale.c',
  'process.c',
  'utf8-locale.c',
  include_directories: src_include,
  dependencies: [glib_dep, dependency('threads')],
)

platform_dep = declare_dependency(link_with: platform_lib, include_directories: src_include,
  dependencies: glib_dep)
