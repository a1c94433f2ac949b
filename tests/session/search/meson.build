# SPDX-License-Identifier: GPL-3.0-or-later
test('session-search',
  executable('test-search-index', 'test-search-index.c', dependencies: [session_dep, sketch_dep]),
  kwargs: gtest, suite: 'session')
