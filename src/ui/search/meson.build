# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources += files(
  'command-search.c',
  'result-row.c',
)
ui_resources += [
  'search/command-search.css',
  'search/command-search.ui',
]
