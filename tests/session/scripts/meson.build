# SPDX-License-Identifier: GPL-3.0-or-later
foreach name : ['sandbox', 'saved-patterns', 'script-editor', 'script-library', 'shipped-patterns']
  test('session-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [session_dep, sketch_dep]),
    kwargs: name in ['saved-patterns', 'script-library'] ? unwinding_test : gtest, suite: 'session')
endforeach

benchmark('scripts',
  executable('bench-scripts', 'bench-scripts.c', dependencies: [session_dep, sketch_dep]),
  env: test_env, timeout: 900)
