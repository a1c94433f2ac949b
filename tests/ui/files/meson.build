# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-files', with_display, kwargs: ui_test,
  args: executable('test-files', 'test-files.c', dependencies: [driver_dep, scratch_dep]))
test('ui-kill', with_display, kwargs: ui_test,
  args: [executable('test-kill', 'test-kill.c', dependencies: scratch_dep), editor])
