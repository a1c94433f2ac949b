# SPDX-License-Identifier: GPL-3.0-or-later
test('ui-transport', with_display, kwargs: ui_test,
  args: executable('test-transport', 'test-transport.c', 'click-map.c',
    dependencies: [driver_dep, simulated_device_dep]))
test('ui-sound-server', with_display, kwargs: ui_test,
  args: executable('test-sound-server', 'test-sound-server.c',
    dependencies: [driver_dep, audio_test_dep]))
test('ui-timekeeping', executable('test-timekeeping', 'test-timekeeping.c', dependencies: ui_dep),
  kwargs: gtest, suite: 'ui')

benchmark('soak', with_display, env: test_env, timeout: 180,
  args: executable('bench-soak', 'bench-soak.c', dependencies: [driver_dep, audio_test_dep]))
benchmark('sound', with_display, env: test_env, timeout: 300,
  args: executable('bench-sound', 'bench-sound.c', 'click-map.c',
    dependencies: [driver_dep, audio_test_dep]))
