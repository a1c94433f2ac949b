# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'finder.c',
  'onset-marks.c',
  'panel.c',
  'replace-audio.c',
  'sync.c',
)
ui_resources += ['sync/find-in-stretch-symbolic.svg', 'sync/panel.css', 'sync/panel.ui']
