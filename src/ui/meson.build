# SPDX-License-Identifier: GPL-3.0-or-later
ui_sources = []
# Paths from this folder. A template keeps its path as a resource, every style sheet is loaded, and
# an SVG is an icon of that name.
ui_resources = ['../../data/icons' / app_id + '.svg', '../../data/icons' / app_id + '-symbolic.svg']

foreach part : ['widgets', 'files', 'game', 'preferences', 'preview', 'review', 'scripts', 'search',
                'sidebar', 'sync', 'timeline', 'transport', 'app']
  subdir(part)
endforeach

resource_lines = []
foreach path : ui_resources
  alias = path
  if path.endswith('.css')
    alias = 'css' / path.underscorify()
  elif path.endswith('.svg')
    alias = 'icons/scalable/actions' / path.split('/')[-1]
  endif
  resource_lines += '<file alias="@0@">@1@</file>'.format(alias, path)
endforeach
resource_list = configure_file(input: 'app/tactus.gresource.xml.in',
  output: 'tactus.gresource.xml',
  configuration: {'files': '\n    '.join(resource_lines)})
resources = gnome.compile_resources('tactus-resources', resource_list, c_name: 'tactus',
  source_dir: '.')

ui_deps = [session_dep, picture_dep, adwaita_dep]
ui_lib = static_library('tactus-ui', ui_sources, resources, dependencies: ui_deps)
# Whole, or the linker would drop the resources, which nothing names.
ui_dep = declare_dependency(link_whole: ui_lib, sources: compiled_schemas, dependencies: ui_deps)

editor = executable('tactus', 'app/editor-main.c', dependencies: ui_dep, install: true)
