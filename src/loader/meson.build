# SPDX-License-Identifier: MIT
loader_sources = files(
  'beat-times.c',
  'buffer.c',
  'json-tree.c',
  'json-values.c',
  'level-file.c',
  'level-game.c',
  'level-load.c',
  'level-play.c',
  'load-chart.c',
  'load-events.c',
  'load-fields.c',
  'load-notes.c',
  'load-rules.c',
  'load-scroll.c',
  'run-file.c',
)

loader_static = static_library('tactus-loader', loader_sources,
  dependencies: runtime_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: install_runtime,
)
loader_dep = declare_dependency(
  link_with: loader_static,
  include_directories: '.',
  dependencies: runtime_dep,
)
meson.override_dependency('tactus-loader', loader_dep)

if install_runtime
  loader_shared = shared_library('tactus-loader', loader_sources,
    c_args: '-DTACTUS_LOADER_BUILDING_SHARED',
    dependencies: [runtime_dep.partial_dependency(includes: true), m_dep],
    link_with: runtime_shared,
    gnu_symbol_visibility: 'hidden',
    version: runtime_version,
    install: true,
  )
  install_headers('tactus-loader.h')
  import('pkgconfig').generate(loader_shared,
    name: 'tactus-loader',
    description: 'Loads Tactus charts into the runtime for rhythm games',
    version: runtime_version,
    requires: 'tactus-runtime',
  )
endif
