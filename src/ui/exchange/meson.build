# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'exchange.c',
)
ui_resources += []
