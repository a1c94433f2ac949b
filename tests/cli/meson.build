# SPDX-License-Identifier: GPL-3.0-or-later
foreach name : ['main', 'commands', 'convert', 'play', 'profiles', 'render', 'review', 'scripts',
                'sets', 'sync']
  test('cli-' + name, python, args: files('test_@0@.py'.format(name)),
    kwargs: name in ['commands', 'render', 'sync'] ? unwinding_test : gtest, suite: 'cli', depends: cli)
endforeach
