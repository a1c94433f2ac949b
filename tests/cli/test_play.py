# SPDX-License-Identifier: GPL-3.0-or-later
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import tap

SOURCE = Path(os.environ['TACTUS_SOURCE_DIR'])
REPLAYS = SOURCE / 'examples' / 'replays'
SAMPLE = SOURCE / 'charts' / 'first-light.tactus.json'


def run(*arguments):
    return subprocess.run([os.environ['TACTUS_CLI'], 'play', *map(str, arguments)],
                          capture_output=True, text=True)


def press(time, lane):
    return {'time': time, 'type': 'press', 'lane': lane}


class PlayTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, value):
        path = self.folder / name
        path.write_text(value if isinstance(value, str) else json.dumps(value))
        return path

    def chart(self, *places, **members):
        """A song whose first chart has taps at (second, lane)."""
        notes = [{'beat': time, 'lane': lane} for time, lane in places]
        return self.write('song.tactus.json', {
            'format': 'tactus', 'version': 1, 'timing': {'tempos': [{'beat': 0, 'bpm': 60}]},
            'charts': [{'name': 'Test', 'lanes': 4, 'notes': notes, **members},
                       {'name': 'Empty', 'lanes': 1, 'notes': []}]})

    def play(self, *arguments, replay=None):
        if replay is not None:
            arguments += ('--input', self.write('run.json', replay))
        result = run(*arguments, '--json')
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_refused(self, result, *parts):
        self.assertEqual((result.returncode, result.stdout), (2, ''))
        for part in parts:
            self.assertIn(part, result.stderr)

    def test_output(self):
        chart = self.chart((1, 0), (2, 1), (3, 2))
        self.assertEqual(self.play(chart, replay={'events': [press(1.01, 0), press(2, 1)]}), {
            'chart': 'Test', 'total': 3, 'mines': 0, 'max_combo': 2, 'accuracy': 0.666667,
            'counts': {'perfect': 2, 'great': 0, 'good': 0, 'miss': 1},
            'judgements': [{'note': 0, 'part': 'head', 'grade': 'perfect', 'error': 0.01},
                           {'note': 1, 'part': 'head', 'grade': 'perfect', 'error': 0},
                           {'note': 2, 'part': 'head', 'grade': 'miss', 'error': None}]})
        self.assertRegex(run(chart).stdout, r'Test: 100\.00 %\n +3  Perfect\n')
        self.assertEqual(self.play(chart, replay={'chart': 'Empty', 'events': []})['total'], 0)

    def test_a_tap_needs_no_release_but_a_held_key_may_repeat(self):
        chart = self.chart(notes=[{'beat': 1, 'lane': 0}, {'beat': 2, 'lane': 0},
                                  {'beat': 3, 'lane': 0, 'type': 'hold', 'end_beat': 5}])
        events = [press(time, 0) for time in (1, 2, 3, 3.5, 4)]
        events.append({'time': 5, 'type': 'release', 'lane': 0})
        self.assertEqual(self.play(chart, replay={'events': events})['counts']['perfect'], 4)

    def test_bot_is_perfect_on_the_samples_at_any_frame_rate(self):
        for index in range(len(json.loads(SAMPLE.read_text())['charts'])):
            results = [self.play(SAMPLE, '--chart', f'#{index}', '--fps', fps)
                       for fps in (7, 60, 1000)]
            self.assertGreater(results[0]['total'], 50)
            self.assertEqual(results[0]['counts']['perfect'], results[0]['total'])
            self.assertEqual(results[0]['max_combo'], results[0]['total'])
            self.assertEqual(results[1:], results[:-1])

    def test_finger_limit(self):
        chart = self.chart((1, 0), (1, 1), (1, 2))
        self.assertEqual(self.play(chart, '--fingers', 2)['counts']['miss'], 1)
        self.assertEqual(self.play(chart, '--fingers', 3)['counts']['miss'], 0)

    def test_replays_for_ports_have_their_results(self):
        replays = sorted(REPLAYS.glob('*.replay.json'))
        self.assertEqual(len(replays), 5)
        for replay in replays:
            expected = replay.with_name(replay.name.replace('.replay.', '.result.')).read_text()
            self.assertEqual(self.play(REPLAYS / 'chart.tactus.json', '--input', replay),
                             json.loads(expected), replay.name)

    def test_settings_of_a_replay(self):
        result = self.play(self.chart((1, 0), (2, 0), (3, 0), (4, 0)), replay={
            'rate': 0.5, 'start': 1.5, 'stop': 3.5, 'mirror': True, 'rules': 'quaver',
            'events': [press(2.02, 3)]})
        self.assertEqual([(j['note'], j['grade'], j['error']) for j in result['judgements']],
                         [(1, 'perfect', 0.04), (2, 'miss', None)])

    def test_whose_rules_win(self):
        own = {'grades': [{'name': 'cool', 'early': 0, 'late': 0.3, 'weight': 1}]}
        chart = self.chart((1, 0), rules='quaver', custom_rules=own)
        late = {'events': [press(1.15, 0)]}
        self.assertEqual(self.play(chart, replay=late)['counts'], {'cool': 1, 'miss': 0})
        late['rules'] = 'standard'
        self.assertEqual(self.play(chart, replay=late)['counts']['miss'], 1)
        self.assertEqual(self.play(chart, '--rules', 'etterna-j4', replay=late)['counts']['bad'], 1)
        self.assert_refused(run(chart, '--rules', 'nope'), 'nope', 'etterna-j4')
        own['pick'] = 'loudest'
        self.assert_refused(run(self.chart(custom_rules=own)), 'custom_rules.pick')

    def test_bad_replays_are_refused_with_their_place(self):
        chart = self.chart((1, 0))
        fingers = [{'time': 1, 'type': 'down', 'finger': n, 'x': 0} for n in range(200)]
        for replay, place in [
            ({'events': [press(2, 0), press(1, 1)]}, 'events[1].time'),
            ({'events': [press(1, 4)]}, 'events[0].lane'),
            ({'events': [press(1, -1)]}, 'events[0].lane'),
            ({'events': [{'time': 1, 'type': 'poke'}]}, 'events[0].type'),
            ('{"events": [{"time": 1e999, "type": "press", "lane": 0}]}', 'events[0].time'),
            ('{"events": [{"time": 1, "type": "down", "x": -1e999}]}', 'events[0].x'),
            ({'events': fingers}, 'events[128]'),
            ({'rate': 0, 'events': []}, 'rate'),
            ({}, 'events'),
            ('{"events": [{"time": NaN}]}', 'ine 1'),
        ]:
            with self.subTest(place):
                self.assert_refused(run(chart, '--input', self.write('run.json', replay)),
                                    'run.json', place)
        self.assert_refused(run(chart, '--input', self.folder / 'gone.json'), 'gone.json')
        self.assert_refused(run(chart, '--fps', '0'), '--fps')


tap.main()
