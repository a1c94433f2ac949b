# SPDX-License-Identifier: GPL-3.0-or-later
foreach name : ['commands', 'fields', 'note-entry', 'pointer', 'ranges']
  test('session-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [session_dep, sketch_dep]),
    kwargs: gtest, suite: 'session')
endforeach
test('session-stems', executable('test-stems', 'test-stems.c',
    dependencies: [session_dep, audio_test_dep]),
  kwargs: gtest, suite: 'session')
subdir('scripts')
subdir('search')
