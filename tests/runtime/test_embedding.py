# SPDX-License-Identifier: GPL-3.0-or-later
"""The runtime as a game's developer gets it: installed, or as a subproject, with no GTK about."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import tap

SOURCE = Path(os.environ['TACTUS_SOURCE_DIR'])
EXAMPLE = SOURCE / 'examples' / 'game-loop.c'
REPLAYS = SOURCE / 'examples' / 'replays'
SAMPLE = SOURCE / 'charts' / 'first-light.tactus.json'


class EmbeddingTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.lib = cls.folder / 'prefix' / 'lib'
        cls.environment = {'PATH': os.environ['PATH'], 'LD_LIBRARY_PATH': str(cls.lib),
                           'PKG_CONFIG_LIBDIR': str(cls.lib / 'pkgconfig')}
        cls.call('meson', 'setup', 'build', SOURCE, '-Deditor=disabled', '--buildtype=plain',
                 '--prefix', cls.lib.parent, '--libdir=lib')
        cls.call('meson', 'install', '-C', 'build')

    @classmethod
    def call(cls, *command):
        result = subprocess.run([str(word) for word in command], cwd=cls.folder, text=True,
                                env=cls.environment, capture_output=True)
        if result.returncode != 0:
            raise AssertionError(f'{command} failed:\n{result.stdout}{result.stderr}')
        return result.stdout

    def assert_plays(self, program):
        self.assertRegex(self.call(program, SAMPLE), r'accuracy 1\.0+, max combo (\d\d+) of \1\n$')
        for name in ('keys', 'touch', 'keys-osu-od8', 'keys-etterna-j4', 'keys-quaver'):
            expected = json.loads((REPLAYS / f'{name}.result.json').read_text())
            output = self.call(program, REPLAYS / 'chart.tactus.json',
                               REPLAYS / f'{name}.replay.json')
            self.assertEqual(re.findall(r'note (\d+): (?!mine)(\w+)', output),
                             [(str(j['note']), j['grade']) for j in expected['judgements']])

    def build_example(self, *compiler, static=False):
        flags = self.call('pkg-config', '--cflags', '--libs', *['--static'] * static,
                          'tactus-loader').split()
        self.call(*compiler, '-Wall', '-Wextra', '-Wpedantic', '-Werror', EXAMPLE, *flags,
                  *['-static'] * static, '-o', 'game')
        return self.folder / 'game'

    def test_example_in_c(self):
        self.assert_plays(self.build_example('cc', '-std=c99'))

    def test_example_linked_statically(self):
        self.assert_plays(self.build_example('cc', static=True))

    def test_example_in_cpp(self):
        self.assert_plays(self.build_example('c++', '-std=c++11', '-x', 'c++'))

    def test_subproject(self):
        game = self.folder / 'project'
        subproject = game / 'subprojects' / 'tactus'
        for name in ('runtime', 'loader'):
            shutil.copytree(SOURCE / 'src' / name, subproject / 'src' / name)
        for name in ('meson.build', 'meson_options.txt'):
            shutil.copy(SOURCE / name, subproject)
        shutil.copy(EXAMPLE, game)
        (game / 'meson.build').write_text(
            "project('game', 'c')\nexecutable('game', 'game-loop.c',\n"
            "  dependencies: [dependency('tactus-runtime', fallback: 'tactus'),\n"
            "                 dependency('tactus-loader', fallback: 'tactus')])\n")
        self.call('meson', 'setup', game / 'build', game, '--wrap-mode=forcefallback',
                  '--buildtype=plain')
        self.call('ninja', '-C', game / 'build')
        self.assert_plays(game / 'build' / 'game')

    def test_exports_are_the_headers(self):
        self.assertEqual(sorted(os.listdir(self.lib.parent / 'include')),
                         ['tactus-loader.h', 'tactus.h'])
        for name in ('tactus', 'tactus-loader'):
            header = (self.lib.parent / 'include' / f'{name}.h').read_text()
            declared = re.findall(r'^TACTUS_\w*API\b[^(;]*\b(tactus_\w+) \(', header, re.MULTILINE)
            exported = self.call('nm', '-Dj', '--defined-only', self.lib / f'lib{name}.so').split()
            self.assertGreater(len(declared), 15)
            self.assertEqual(sorted(exported), sorted(declared))

    def test_needs_only_memory_and_arithmetic(self):
        """So it cannot read a clock, start a thread, print or abort."""
        used = re.findall(r' U ([a-z]\w*)', self.call('nm', '-D', self.lib / 'libtactus.so'))
        self.assertIn('malloc', used)
        self.assertEqual(set(used) - {
            'malloc', 'calloc', 'realloc', 'free', 'memcpy', 'memmove', 'memset', 'strcmp',
            'strlen', 'qsort', 'ceil', 'floor', 'round', 'llround', 'expm1', 'fmax', 'fmin',
            'nextafter'}, set())


tap.main()
