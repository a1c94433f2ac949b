# SPDX-License-Identifier: GPL-3.0-or-later
session_sources += files(
  'command-words.c',
  'search-index.c',
  'text-search.c',
)
