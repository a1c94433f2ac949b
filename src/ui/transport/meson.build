# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'calibration.c',
  'latency-page.c',
  'loop.c',
  'popovers.c',
  'stems-button.c',
  'tap-test.c',
  'transport.c',
)
ui_resources += [
  'transport/calibration.ui',
  'transport/transport.css',
  'transport/transport.ui',
]
