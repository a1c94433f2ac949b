# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-exchange', with_display, kwargs: ui_test,
  args: executable('test-exchange', 'test-exchange.c', dependencies: driver_dep))
