# SPDX-License-Identifier: GPL-3.0-or-later
import array
import json
import os
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

import tap

RATE = 44100
NOTE_TIMES = [0.25, 0.75, 1.375]


class RenderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.music = array.array("h", bytes(2 * 2 * RATE))
        for time in NOTE_TIMES:
            self.music[round(time * RATE)] = 20000
        with wave.open(str(self.folder / "song.wav"), "wb") as out:
            out.setparams((1, 2, RATE, 0, "NONE", ""))
            out.writeframes(self.music)
        self.write_chart(audio="song.wav")

    def write_chart(self, **members):
        (self.folder / "a.tactus.json").write_text(json.dumps({
            "format": "tactus", "version": 1, **members,
            "timing": {"offset": 0.25, "tempos": [{"beat": 0, "bpm": 120}]},
            "charts": [{"name": "A", "lanes": 4, "notes": [{"time": time, "lane": 0}
                                                           for time in NOTE_TIMES]},
                       {"name": "Late", "lanes": 4, "notes": [{"time": 3, "lane": 0}]}]}))

    def run_render(self, *arguments):
        return subprocess.run([os.environ["TACTUS_CLI"], "render", "a.tactus.json", *arguments],
                              cwd=self.folder, capture_output=True, text=True)

    def render(self, *options):
        """Gives the left channel and its rate."""
        result = self.run_render("out.wav", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        with wave.open(str(self.folder / "out.wav")) as sound:
            samples = array.array("h", sound.readframes(sound.getnframes()))
            return samples[::2], sound.getframerate()

    def assert_sounds(self, rendered, times, tolerance=0.001):
        samples, rate = rendered
        threshold = max(map(abs, samples)) / 5
        loud = [i / rate for i, sample in enumerate(samples) if abs(sample) > threshold]
        onsets = [now for before, now in zip([-1] + loud, loud) if now - before > 0.05]
        self.assertEqual(len(onsets), len(times), onsets)
        for onset, time in zip(onsets, times):
            self.assertAlmostEqual(onset, time, delta=tolerance)

    def assert_refused(self, cause, *arguments):
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        result = self.run_render(*arguments)
        self.assertEqual(result.returncode, 2)
        self.assertIn(cause, result.stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_music_alone_is_the_audio(self):
        self.assertEqual(self.render("--no-notes"), (self.music, RATE))

    def test_notes_and_metronome(self):
        self.assert_sounds(self.render("--no-music"), NOTE_TIMES)
        self.assert_sounds(self.render("--no-music", "--no-notes", "--metronome"),
                           [0.25, 0.75, 1.25, 1.75])

    def test_half_speed(self):
        slowed = [2 * time for time in NOTE_TIMES]
        music = self.render("--rate", "0.5", "--no-notes")
        self.assertEqual(len(music[0]), 4 * RATE)
        self.assert_sounds(music, slowed, tolerance=0.008)
        self.assert_sounds(self.render("--rate", "0.5", "--no-music"), slowed)
        self.assert_sounds(self.render("--rate", "0.5", "--no-notes", "--follow-pitch"), slowed)

    def test_note_after_the_audio(self):
        self.assert_sounds(self.render("--chart", "Late"), NOTE_TIMES + [3])

    def test_without_audio(self):
        self.write_chart()
        self.assert_sounds(self.render(), NOTE_TIMES)
        self.write_chart(audio="gone.ogg")
        self.assert_sounds(self.render("--no-music"), NOTE_TIMES)
        self.assert_refused("gone.ogg", "out.wav")

    def test_picture(self):
        self.assertEqual(self.run_render("out.PNG").returncode, 0)
        self.assertEqual((self.folder / "out.PNG").read_bytes()[:4], b"\x89PNG")

    def test_refusals(self):
        self.assert_refused("--rate", "out.wav", "--rate", "3")
        self.assert_refused(".wav or .png", "out.mp3")
        self.assert_refused("own audio", "./song.wav")
        self.assert_refused("nowhere", "nowhere/out.wav")


tap.main()
