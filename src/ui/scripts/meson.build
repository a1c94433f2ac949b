# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'pattern-picker.c',
  'pattern-picture.c',
  'patterns-part.c',
  'scripts-part.c',
)
ui_resources += ['scripts/pattern-picker.ui']
