# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'drag-notes.c',
  'drag-selection.c',
  'drag-timing.c',
  'draw-grid.c',
  'draw-markers.c',
  'draw-notes.c',
  'hit.c',
  'markers.c',
  'overview.c',
  'pointer.c',
  'scene.c',
  'timeline-commands.c',
  'timeline-input.c',
  'timeline.c',
  'toolbar.c',
  'view.c',
  'waveform.c',
)
ui_resources += ['timeline/timeline.css', 'timeline/timeline.ui', 'timeline/toolbar.ui']
