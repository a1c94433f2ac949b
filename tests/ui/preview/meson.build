# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-playtest', with_display, kwargs: ui_test, depends: cli,
  args: executable('test-playtest', 'test-playtest.c', dependencies: driver_dep))
