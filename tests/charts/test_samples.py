# SPDX-License-Identifier: GPL-3.0-or-later
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import tap

CHARTS = Path(os.environ["TACTUS_SOURCE_DIR"]) / "charts"


def cli(*arguments):
    return subprocess.run([os.environ["TACTUS_CLI"], *arguments], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


class SampleTest(unittest.TestCase):
    def setUp(self):
        self.songs = {path: json.loads(path.read_text()) for path in CHARTS.glob("*.tactus.json")}
        self.charts = [(path, chart) for path, song in self.songs.items()
                       for chart in song["charts"]]
        self.assertGreaterEqual(len(self.charts), 3)

    def test_every_difficulty_has_every_note_type(self):
        for _, chart in self.charts:
            self.assertEqual({note["type"] for note in chart["notes"]},
                             {"tap", "flick", "hold", "slide", "mine"}, chart["name"])

    def test_checks_find_nothing(self):
        self.assertEqual(json.loads(cli("check", "--fingers", "2", "--json", *self.songs)),
                         {"problems": []})

    def test_bot_is_all_perfect_with_two_fingers_at_any_frame_rate(self):
        for path, chart in self.charts:
            for fps in ("7", "60", "1000"):
                with self.subTest(chart=chart["name"], fps=fps):
                    result = json.loads(cli("play", path, "--chart", chart["name"], "--fps", fps,
                                            "--fingers", "2", "--json"))
                    self.assertGreater(result["total"], len(chart["notes"]))
                    self.assertEqual(result["counts"]["perfect"], result["total"])
                    self.assertEqual(result["mines"], 0)

    def test_timing_fits_the_audio(self):
        for path, song in self.songs.items():
            found = json.loads(cli("sync", "--json", path.with_name(song["audio"])))
            self.assertAlmostEqual(found["bpm"], song["timing"]["tempos"][0]["bpm"], delta=0.01)
            self.assertLess(min(abs(beat - song["timing"]["offset"]) for beat in found["beats"]),
                            0.01)

    def test_saving_changes_no_byte(self):
        with tempfile.TemporaryDirectory() as folder:
            for path in self.songs:
                copy = Path(shutil.copy(path, folder))
                cli("convert", copy, copy.with_name("saved.tactus.json"))
                self.assertEqual(copy.with_name("saved.tactus.json").read_text(), path.read_text())


tap.main()
