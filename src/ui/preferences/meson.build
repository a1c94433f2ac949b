# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'general-page.c',
  'keys-page.c',
  'reopen-window.c',
  'shortcuts.c',
  'translation-file.c',
  'translation-trial.c',
  'translation.c',
)
ui_resources += [
  'preferences/general-page.ui',
  'preferences/shortcuts.ui',
]
