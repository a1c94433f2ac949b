# SPDX-License-Identifier: GPL-3.0-or-later
sketch_lib = static_library('sketch', 'sketch.c', include_directories: test_include,
  dependencies: model_dep)
sketch_dep = declare_dependency(link_with: sketch_lib, include_directories: test_include,
  dependencies: model_dep)

foreach name : ['notation', 'notes', 'random-edits', 'song', 'speed-tools']
  test('commands-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [sketch_dep, formats_dep]),
    kwargs: gtest, suite: 'model')
endforeach

if cc.has_function('mallinfo2')
  benchmark('editing', executable('bench-editing', 'bench-editing.c', dependencies: model_dep))
endif
