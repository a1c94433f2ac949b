# SPDX-License-Identifier: GPL-3.0-or-later
uploads_dep = declare_dependency(dependencies: driver_dep,
  link_with: static_library('uploads', 'uploads.c', dependencies: driver_dep))

test('ui-paint', with_display, kwargs: ui_test,
  args: executable('test-paint', 'test-paint.c', dependencies: [uploads_dep, audio_test_dep]))
test('wayland-gpu', with_display, kwargs: ui_test + {'suite': 'wayland'}, args: ['--wayland',
  executable('test-gpu', 'test-gpu.c', dependencies: [uploads_dep, simulated_device_dep, sketch_dep])])
