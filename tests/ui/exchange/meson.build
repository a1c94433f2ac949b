# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-exchange', with_display, kwargs: ui_test,
  args: executable('test-exchange', 'test-exchange.c', dependencies: driver_dep))
test('ui-export-choices', with_display, kwargs: ui_test,
  args: executable('test-export-choices', 'test-export-choices.c',
    dependencies: [driver_dep, sketch_dep]))
