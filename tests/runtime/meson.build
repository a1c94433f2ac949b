# SPDX-License-Identifier: GPL-3.0-or-later
runtime_test_dep = declare_dependency(
  link_whole: static_library('runtime-test-support', 'allocations.c', 'timeline.c',
    include_directories: [src_include, test_include],
    dependencies: [runtime_dep.partial_dependency(includes: true), glib_dep]),
  link_args: ['-Wl,--wrap=malloc', '-Wl,--wrap=calloc', '-Wl,--wrap=realloc'],
  include_directories: [src_include, test_include],
  dependencies: [runtime_dep, glib_dep],
)

foreach name : ['game', 'judge', 'live', 'parts', 'properties', 'scroll-groups']
  test('runtime-' + name, executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: runtime_test_dep), kwargs: gtest, suite: 'runtime')
endforeach

test('runtime-embedding', python, args: files('test_embedding.py'), kwargs: gtest, suite: 'runtime')

benchmark('runtime', executable('bench-runtime', 'bench-runtime.c', dependencies: runtime_test_dep))
