# SPDX-License-Identifier: GPL-3.0-or-later
"""The commands check, draft and diff."""
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

import tap

SAMPLE = Path(os.environ['TACTUS_SOURCE_DIR']) / 'charts' / 'first-light.tactus.json'
RATE = 11025
# Beats at 120 BPM, in an uneven rhythm.
RHYTHM = [bar * 4 + beat for bar in range(6) for beat in (0.5, 1, 1.75, 2, 3, 3.5)]


def run(*arguments):
    return subprocess.run([os.environ['TACTUS_CLI'], *map(str, arguments)],
                          capture_output=True, text=True, check=False)


def taps(*places):
    return [{'beat': beat, 'lane': lane} for beat, lane in places]


def rhythm():
    return taps(*((beat, index % 4) for index, beat in enumerate(RHYTHM)))


class ReviewTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / 'out.tactus.json'
        samples = [0] * (13 * RATE)
        for beat in RHYTHM:
            for i in range(RATE // 10):
                samples[round(beat / 2 * RATE) + i] = round(
                    20000 * math.sin(i * 0.6) * math.exp(-i / 150))
        with wave.open(str(self.folder / 'song.wav'), 'wb') as audio:
            audio.setparams((1, 2, RATE, 0, 'NONE', ''))
            audio.writeframes(struct.pack(f'<{len(samples)}h', *samples))

    def song(self, notes, name='song', offset=0, **members):
        path = self.folder / f'{name}.tactus.json'
        path.write_text(json.dumps({
            'format': 'tactus', 'version': 1, 'title': 'Title', 'artist': 'Artist',
            'audio': 'song.wav', 'timing': {'offset': offset, 'tempos': [{'beat': 0, 'bpm': 120}]},
            'charts': [{'name': 'Hard', 'lanes': 4, 'notes': notes}], **members}))
        return path

    def check(self, *arguments, status=0):
        result = run('check', *arguments, '--json')
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return json.loads(result.stdout)['problems']

    def draft(self, *arguments):
        result = run('draft', *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(self.out.read_text())['charts'][-1]

    def assert_refused(self, cause, *arguments):
        self.out.write_text('untouched')
        result = run(*arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ''))
        self.assertIn(cause, result.stderr)
        self.assertEqual(self.out.read_text(), 'untouched')

    def test_sample_has_nothing_to_report(self):
        self.assertEqual(self.check(SAMPLE, '--fingers', 2), [])

    def test_error_has_its_place_and_fails_the_check(self):
        clean = self.song(rhythm(), 'clean')
        stacked = self.song(rhythm() + taps((1.75, 2)))
        self.assertEqual(self.check(clean, stacked, status=1), [{
            'file': str(stacked), 'chart': 'Hard', 'rule': 'overlap', 'severity': 'error',
            'beat': 1.75, 'time': 0.875, 'lane': 2, 'message': 'Two notes are stacked'}])
        self.assertEqual(run('check', stacked).stdout.splitlines(), [
            f'{stacked}: Hard: Bar 1, 0:00.875, lane 3: error: Two notes are stacked [overlap]',
            'Errors: 1, warnings: 0, hints: 0'])

    def test_warnings_do_not_fail_the_check(self):
        changed, late = self.check(self.song(rhythm(), offset=0.03, audio_sha256='ab' * 32))
        self.assertEqual((changed['rule'], late['rule']), ('audio-changed', 'offset'))
        self.assertAlmostEqual(late['lag'], -0.03, delta=0.002)
        self.assertEqual((late['chart'], late['beat'], late['lane']), (None, None, None))

    def test_files_beside_the_chart(self):
        problems = self.check(self.song(rhythm(), audio='gone.ogg', jacket='gone.png'), status=1)
        self.assertEqual([problem['rule'] for problem in problems], ['audio-missing', 'metadata'])
        self.assertIn('gone.ogg', problems[0]['message'])

    def test_fingers_and_chart_options(self):
        song = self.song([], charts=[{'name': 'Solo', 'lanes': 4, 'notes': taps((1, 0))},
                                     {'name': 'Duet', 'lanes': 4, 'notes': taps((1, 0), (1, 3))}])
        [problem] = self.check(song, '--fingers', 1, status=1)
        self.assertEqual((problem['chart'], problem['rule']), ('Duet', 'fingers'))
        self.assertEqual(self.check(song, '--fingers', 1, '--chart', 'Solo'), [])

    def test_check_refuses_bad_input(self):
        song = self.song(rhythm())
        self.assert_refused('--fingers', 'check', song, '--fingers', 2.5)
        self.assert_refused('Nope', 'check', song, '--chart', 'Nope')
        self.assert_refused('gone.json', 'check', song, self.folder / 'gone.json')

    def test_drafts_keep_their_promises(self):
        song = self.song(rhythm())
        for source in (['--from', 'Hard'], []):
            with self.subTest(source=source):
                arguments = (song, self.out, '--name', 'Easy', '--density', 1.5, *source)
                chart = self.draft(*arguments)
                beats = [note['beat'] for note in chart['notes']]
                self.assertEqual(chart['name'], 'Easy')
                self.assertLessEqual(set(beats), set(RHYTHM))
                self.assertAlmostEqual(2 * len(beats) / (beats[-1] - beats[0]), 1.5, delta=0.225)
                self.assertEqual(self.check(self.out, '--fingers', 2), [])
                self.assertEqual(self.draft(*arguments, '--seed', 1), chart)
        self.assertNotEqual(self.draft(*arguments, '--seed', 2), chart)

    def test_draft_refuses_bad_input(self):
        draft = ('draft', self.song(rhythm()), self.out, '--name', 'Easy')
        self.assert_refused('playable notes for only 3.', *draft, '--density', 9, '--from', 'Hard')
        self.assert_refused('sounds on the grid for only', *draft, '--density', 50)
        self.assert_refused('Nope', *draft, '--density', 2, '--from', 'Nope')
        self.assert_refused('--density', *draft, '--density', 'nan')
        self.assert_refused('--density', *draft)
        self.assert_refused('easy.osu', *draft[:2], self.folder / 'easy.osu', *draft[3:],
                            '--density', 2)
        (self.folder / 'song.wav').unlink()
        self.assert_refused('song.wav', *draft, '--density', 2)
        self.assertTrue(self.draft(*draft[1:], '--density', 2, '--from', 'Hard')['notes'])

    def test_level_estimate_ranks_the_sample(self):
        charts = json.loads(run('info', SAMPLE, '--json').stdout)['charts']
        for chart in charts:
            self.assertAlmostEqual(chart['estimated_level'], chart['level'], delta=1.4)

    def test_a_name_cannot_break_a_line(self):
        song = self.song([], charts=[{'name': 'A\nB', 'lanes': 4, 'notes': taps((1, 0), (1, 0))}])
        self.assertEqual(len(run('check', song).stdout.splitlines()), 2)
        self.assertNotIn('A\nB', run('diff', self.song([], 'old'), song).stdout)

    def test_diff(self):
        old = self.song(taps((0, 0), (1, 0), (4, 1)), 'old')
        new = self.song(taps((0, 0), (4, 2), (9, 3)), 'new', title='Other')
        result = json.loads(run('diff', old, new, '--json').stdout)
        self.assertEqual(result['other'], ['The title or artist changed'])
        self.assertEqual(
            [(change['chart'], change['kind'], change['bar'],
              change['old'] and change['old']['lane'], change['new'] and change['new']['lane'])
             for change in result['changes']],
            [('Hard', 'removed', 1, 0, None), ('Hard', 'changed', 2, 1, 2),
             ('Hard', 'added', 3, None, 3)])
        self.assertEqual(run('diff', old, new).stdout.splitlines()[2:5], [
            'Hard, bar 2', '  < {"beat": 4, "lane": 1, "type": "tap"}',
            '  > {"beat": 4, "lane": 2, "type": "tap"}'])
        self.assertEqual(json.loads(run('diff', old, old, '--json').stdout)['changes'], [])
        self.assert_refused('gone.json', 'diff', old, self.folder / 'gone.json')


tap.main()
