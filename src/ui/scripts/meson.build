# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'scripts-part.c',
)
