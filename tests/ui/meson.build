# SPDX-License-Identifier: GPL-3.0-or-later
x11_deps = []
foreach name : ['gtk4-x11', 'x11', 'xtst']
  x11_deps += dependency(name, required: false, include_type: 'system')
  if not x11_deps[-1].found()
    message('The window tests need @0@, and are left out'.format(name))
    subdir_done()
  endif
endforeach

with_display = find_program('with-display')
driver_lib = static_library('driver', 'driver.c', include_directories: test_include,
  dependencies: [ui_deps, x11_deps])
driver_dep = declare_dependency(link_with: driver_lib, include_directories: test_include,
  dependencies: [ui_dep, x11_deps])
# test(NAME, with_display, args: executable(..., dependencies: driver_dep), kwargs: ui_test)
ui_test = gtest + {'suite': 'ui', 'timeout': 400}

foreach name : ['gestures', 'shell']
  test('ui-' + name, with_display, kwargs: ui_test,
    args: executable('test-' + name, 'test-@0@.c'.format(name), dependencies: driver_dep))
endforeach

foreach part : ['editing', 'exchange', 'files', 'preview', 'review', 'sidebar', 'sync', 'transport']
  subdir(part)
endforeach
