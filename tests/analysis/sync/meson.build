# SPDX-License-Identifier: GPL-3.0-or-later
band_dep = declare_dependency(include_directories: include_directories('.'),
  link_with: static_library('band', 'band.c', dependencies: analysis_dep))

foreach name : ['align', 'corrections', 'detours', 'jumps', 'meter', 'onset-commands', 'onsets',
                'power-spectra', 'regrid', 'straighten', 'tempo']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name),
                        dependencies: [analysis_dep, band_dep]),
    kwargs: gtest, suite: 'sync')
endforeach

# These are built with the tests so that they keep compiling. Only the training scripts run them.
foreach name : ['write-beat-features', 'write-cues']
  executable(name, meson.project_source_root() / 'tools/train-sync' / name + '.c',
    dependencies: analysis_dep)
endforeach

benchmark('bench-sync', python, args: files('bench-sync.py'), env: test_env, depends: cli,
  timeout: 120)
