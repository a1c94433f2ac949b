# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'difficulty-fields.c',
  'difficulty-list.c',
  'difficulty-row.c',
  'point-filter.c',
  'point-list.c',
  'selection-fields.c',
  'song-page.c',
  'timing-list.c',
  'timing-page.c',
)
ui_resources += [
  'sidebar/difficulty-list.ui',
  'sidebar/difficulty-row.ui',
  'sidebar/sidebar.css',
  'sidebar/song-page.ui',
  'sidebar/timing-list.ui',
  'sidebar/timing-page.ui',
]
