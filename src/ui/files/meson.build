# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'banner.c',
  'file-notices.c',
  'files.c',
  'opening.c',
  'restore-dialog.c',
  'saving.c',
  'setup-bar.c',
  'song-row.c',
  'start-page.c',
  'wording.c',
)
ui_resources += [
  'files/files.css',
  'files/restore-dialog.ui',
  'files/setup-bar.ui',
  'files/song-row.ui',
  'files/start-page.ui',
]
