# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'draw-events.c',
  'draw-grid.c',
  'draw-markers.c',
  'draw-notes.c',
  'draw-range.c',
  'draw-speeds.c',
  'overview.c',
  'timeline-keys.c',
  'timeline-pointer.c',
  'timeline.c',
  'toolbar.c',
  'waveform.c',
)
ui_resources += [
  'timeline/timeline.css',
  'timeline/timeline.ui',
  'timeline/toolbar.ui',
]
