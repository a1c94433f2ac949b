# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-search', with_display, kwargs: ui_test,
  args: executable('test-command-search', 'test-command-search.c',
    dependencies: [driver_dep, sketch_dep]))
test('ui-input-method', with_display, kwargs: ui_test,
  args: executable('test-input-method', 'test-input-method.c',
    dependencies: [driver_dep, sketch_dep]))
