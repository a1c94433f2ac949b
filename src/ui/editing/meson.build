# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'clipboard.c',
  'editing.c',
  'go.c',
  'growing-step.c',
  'lane-keys.c',
  'nudge.c',
  'select.c',
  'timing.c',
  'transform.c',
)
