# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'sync.c',
)
ui_resources += []
