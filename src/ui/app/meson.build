# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'actions.c',
  'application.c',
  'editor-page.c',
  'focus.c',
  'main-window.c',
  'menu-guard.c',
)
ui_resources += [
  'app/editor-page.ui',
  'app/main-window.css',
  'app/main-window.ui',
]
