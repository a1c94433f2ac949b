# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-sync', with_display, kwargs: ui_test,
  args: executable('test-sync', 'test-sync.c', dependencies: [driver_dep, band_dep]))
