# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'chart-view.c',
  'exchange.c',
  'export-dialog.c',
  'export-job.c',
  'import-dialog.c',
  'midi-options.c',
  'rows.c',
)
ui_resources += [
  'exchange/export-dialog.ui',
  'exchange/import-dialog.ui',
  'exchange/midi-options.ui',
]
