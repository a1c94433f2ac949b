# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'transport.c',
  'playback.c',
)
ui_resources += []
