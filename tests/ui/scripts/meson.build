# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-scripts', with_display, kwargs: ui_test,
  args: executable('test-scripts', 'test-scripts.c', dependencies: [driver_dep, sketch_dep]))
