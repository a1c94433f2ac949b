# SPDX-License-Identifier: GPL-3.0-or-later
audio_test_dep = declare_dependency(
  link_with: static_library('audio-test', 'signals.c', 'sound-server.c',
    include_directories: test_include, dependencies: audio_dep),
  include_directories: test_include,
  dependencies: audio_dep,
)
# A program takes this file's functions, so the linker leaves out those of src/audio/output.c.
simulated_device_dep = declare_dependency(sources: files('simulated-device.c'),
  dependencies: audio_test_dep)

test('audio-player', executable('test-player', 'test-player.c', dependencies: simulated_device_dep),
  kwargs: gtest, suite: 'audio')
foreach name : ['decode', 'mixer', 'output', 'peaks', 'samples']
  test('audio-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: audio_test_dep),
    kwargs: unwinding_test, suite: 'audio')
endforeach

benchmark('waveform', executable('bench-waveform', 'bench-waveform.c', dependencies: audio_dep),
  args: files('../../charts/first-light.ogg'), timeout: 120)
