# SPDX-License-Identifier: GPL-3.0-or-later
document_sources += files(
  'conventions.c',
  'export.c',
  'package.c',
)
