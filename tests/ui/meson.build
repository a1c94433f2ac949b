# SPDX-License-Identifier: GPL-3.0-or-later
display_deps = []
foreach name : ['gtk4-x11', 'x11', 'xtst', 'gtk4-wayland', 'wayland-client', 'xkbcommon']
  display_deps += dependency(name, required: false, include_type: 'system')
  if not display_deps[-1].found()
    message('The window tests need @0@, and are left out'.format(name))
    subdir_done()
  endif
endforeach

with_display = find_program('with-display')
driver_lib = static_library('driver', 'display-server-wayland.c', 'display-server-x11.c',
  'driver.c', 'driver-dialogs.c', 'tour.c', include_directories: test_include,
  dependencies: [ui_deps, display_deps])
driver_dep = declare_dependency(link_with: driver_lib, include_directories: test_include,
  dependencies: [ui_dep, json_dep, display_deps])
# test(NAME, with_display, args: executable(..., dependencies: driver_dep), kwargs: ui_test)
ui_test = gtest + {'suite': 'ui', 'timeout': 900}

pseudo_language = custom_target(input: ['pseudo-language.py', '../../po/tactus.pot'],
  output: 'xx.po', command: [python, '@INPUT@', '@OUTPUT@'], build_by_default: true)

# These two drive the real program with xdotool, which needs X.
foreach name : ['quit', 'screen_reader']
  test('ui-' + name.replace('_', '-'), with_display, kwargs: ui_test,
    args: ['--x11', python.full_path(), files('test_@0@.py'.format(name)), editor])
endforeach

programs = {}
foreach name : ['desktop', 'first-chart', 'gestures', 'monkey', 'screens', 'shell', 'translating']
  programs += {name: executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: [driver_dep, sketch_dep])}
  test('ui-' + name, with_display, kwargs: ui_test, depends: pseudo_language, args: programs[name])
endforeach

# OpenGL in software is slow, so only a selection always runs on Wayland too.
# `build-aux/check --wayland` runs all the others there.
test('wayland-desktop', with_display, kwargs: ui_test + {'suite': 'wayland'},
  args: ['--wayland', programs['desktop']])
test('wayland-gestures', with_display, kwargs: ui_test + {'suite': 'wayland'},
  args: ['--wayland', programs['gestures'], '-p', '/gestures/buttons-and-modifiers'])

foreach part : ['drawing', 'editing', 'exchange', 'files', 'game', 'preview', 'review', 'scripts', 'search',
                'sidebar', 'sync', 'transport']
  subdir(part)
endforeach

bench_window = executable('bench-window', 'bench-window.c', dependencies: uploads_dep)
benchmark('window', with_display, env: test_env, timeout: 900, args: [bench_window,
  executable('bench-empty-window', 'bench-empty-window.c', dependencies: adwaita_dep),
])
benchmark('uploads', with_display, env: test_env, timeout: 900,
  args: ['--wayland', bench_window, 'uploads'])
