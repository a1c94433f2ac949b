# SPDX-License-Identifier: MIT
runtime_sources = files(
  'bot-finger.c',
  'bot.c',
  'clock.c',
  'ease.c',
  'event-queue.c',
  'game-notes.c',
  'game-scroll.c',
  'game.c',
  'judge-hold.c',
  'judge-slide.c',
  'judge.c',
  'judging-rules.c',
  'pool.c',
  'presses.c',
  'random-lanes.c',
  'scheduler.c',
  'score.c',
  'scroll-groups.c',
  'scroll-map.c',
  'status.c',
  'store.c',
  'stored-note.c',
  'tracker.c',
  'version.c',
  'virtual-touch.c',
)

# The library has its own version, which tactus.h repeats.
runtime_version = '1.1.0'

# A game that takes this as a subproject links it in, and installs none of it.
install_runtime = not meson.is_subproject()

runtime_static = static_library('tactus', runtime_sources,
  dependencies: m_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: install_runtime,
)
runtime_dep = declare_dependency(
  link_with: runtime_static,
  include_directories: '.',
  dependencies: m_dep,
)
meson.override_dependency('tactus-runtime', runtime_dep)

if install_runtime
  runtime_shared = shared_library('tactus', runtime_sources,
    c_args: '-DTACTUS_BUILDING_SHARED',
    dependencies: m_dep,
    gnu_symbol_visibility: 'hidden',
    version: runtime_version,
    install: true,
  )
  install_headers('tactus.h')
  import('pkgconfig').generate(runtime_shared,
    name: 'tactus-runtime',
    description: 'Timing and judging for rhythm games',
    version: runtime_version,
    libraries_private: m_dep.found() ? ['-lm'] : [],
  )
endif
