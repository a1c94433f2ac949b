# SPDX-License-Identifier: GPL-3.0-or-later
games_test_dep = declare_dependency(
  link_with: static_library('games-support', 'support.c',
    include_directories: test_include, dependencies: formats_dep),
  include_directories: test_include,
  dependencies: [formats_dep, json_dep],
)

foreach name : ['corpus', 'round-trip', 'scroll-groups']
  test('games-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: games_test_dep),
    kwargs: gtest, suite: 'formats')
endforeach
