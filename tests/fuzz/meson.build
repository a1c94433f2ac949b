# SPDX-License-Identifier: GPL-3.0-or-later
fuzz_dep = declare_dependency(
  link_with: static_library('fuzz-targets', 'targets.c',
    include_directories: test_include, dependencies: document_dep),
  include_directories: test_include,
  dependencies: document_dep,
)

test('fuzz-inputs', executable('test-inputs', 'test-inputs.c', dependencies: fuzz_dep),
  kwargs: gtest, suite: 'fuzz')

if get_option('fuzz')
  executable('fuzz', 'libfuzzer.c', dependencies: fuzz_dep, link_args: '-fsanitize=fuzzer')
endif

test('limits', python, args: files('test_limits.py'), kwargs: gtest, suite: 'fuzz', depends: cli)
benchmark('limits', python, args: files('bench-limits.py'), env: test_env, depends: cli, timeout: 300)
