# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'game-page.c',
  'game-part.c',
  'kind-icon.c',
  'kind-palette.c',
  'profile-dialog.c',
  'profile-picture.c',
)
ui_resources += ['game/profile-dialog.ui']
