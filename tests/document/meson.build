# SPDX-License-Identifier: GPL-3.0-or-later
scratch_lib = static_library('scratch', 'game-sets.c', 'scratch.c',
  include_directories: test_include,
  dependencies: document_dep)
scratch_dep = declare_dependency(link_with: scratch_lib, include_directories: test_include,
  dependencies: document_dep)

foreach name : ['document', 'files', 'in-place', 'journal', 'released-files']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: scratch_dep)
  test('document-' + name, exe, suite: 'document',
    kwargs: name in ['files', 'in-place'] ? unwinding_test : gtest)
endforeach

benchmark('saving', executable('bench-saving', 'bench-saving.c', dependencies: scratch_dep),
  timeout: 120)

benchmark('edits', executable('bench-edits', 'bench-edits.c', dependencies: document_dep))
benchmark('in-place', executable('bench-in-place', 'bench-in-place.c', dependencies: scratch_dep),
  timeout: 120)
