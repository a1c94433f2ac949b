# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-sidebar', with_display, kwargs: ui_test,
  args: executable('test-sidebar', 'test-sidebar.c', dependencies: [driver_dep, sketch_dep]))
