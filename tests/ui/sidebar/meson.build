# SPDX-License-Identifier: GPL-3.0-or-later
foreach name : ['sidebar', 'timing-list']
  test('ui-' + name, with_display, kwargs: ui_test,
    args: executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [driver_dep, sketch_dep]))
endforeach

benchmark('timing-list', with_display, env: test_env, timeout: 300,
  args: executable('bench-timing-list', 'bench-timing-list.c',
    dependencies: [driver_dep, sketch_dep]))
