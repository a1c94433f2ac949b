# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'backdrop.c',
  'controls.c',
  'feedback.c',
  'field.c',
  'histogram.c',
  'lane-keys.c',
  'layout.c',
  'options.c',
  'paint-lap.c',
  'paint-marks.c',
  'playtest.c',
  'preferences.c',
  'preview.c',
  'result-card.c',
)
ui_resources += [
  'preview/options.ui',
  'preview/preferences.ui',
  'preview/preview.css',
  'preview/preview.ui',
  'preview/result-card.ui',
]
