# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'banner.c',
  'chart-view.c',
  'dialog-rows.c',
  'export-choices.c',
  'export-dialog.c',
  'export-fields.c',
  'file-notices.c',
  'files.c',
  'import-dialog.c',
  'midi-options.c',
  'opening.c',
  'restore-dialog.c',
  'saving.c',
  'setup-bar.c',
  'song-row.c',
  'start-page.c',
)
ui_resources += [
  'files/export-dialog.ui',
  'files/files.css',
  'files/import-dialog.ui',
  'files/midi-options.ui',
  'files/restore-dialog.ui',
  'files/song-row.ui',
  'files/start-page.ui',
]
