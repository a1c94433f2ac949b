# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-editing', with_display, kwargs: ui_test,
  args: executable('test-editing', 'test-editing.c', dependencies: [driver_dep, sketch_dep]))
test('ui-speeds', with_display, kwargs: ui_test,
  args: executable('test-speeds', 'test-speeds.c', dependencies: [driver_dep, sketch_dep]))
