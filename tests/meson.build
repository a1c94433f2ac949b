# SPDX-License-Identifier: GPL-3.0-or-later
test_env = environment({
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  # No test needs GIO's plug-ins, and GIO leaks one that is newer than its list of them.
  'GIO_MODULE_DIR': '/nonexistent',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GST_PLUGIN_FEATURE_RANK': 'openalsink:0',
  'LANGUAGE': 'en',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'TACTUS_CLI': meson.project_build_root() / 'src' / 'cli' / 'tactus-cli',
  'TACTUS_SOURCE_DIR': meson.project_source_root(),
  # Other people's charts, kept outside the project. Tests that need them skip without them.
  'TACTUS_SHARED_DIR': meson.project_source_root() / '..' / 'shared',
})
test_include = include_directories('.')
gtest = {'env': test_env, 'protocol': 'tap', 'timeout': 900}
unwinding_env = test_env
unwinding_env.set('ASAN_OPTIONS', 'fast_unwind_on_malloc=0:malloc_context_size=8')
unwinding_test = gtest + {'env': unwinding_env}
python = find_program('/usr/bin/python3', 'python3')

subdir('platform')
foreach folder : ['support', 'runtime', 'model', 'formats', 'audio', 'analysis', 'picture',
                  'document', 'session', 'cli', 'charts', 'fuzz', 'ui', 'project']
  subdir(folder)
endforeach
subdir('loader')
subdir('bindings')
subdir('web')
