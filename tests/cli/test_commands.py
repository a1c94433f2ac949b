# SPDX-License-Identifier: GPL-3.0-or-later
"""`tactus-cli commands` and `tactus-cli run`. tests/session has a case for each command."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import project
import tap

SAMPLE = project.ROOT / "charts" / "first-light.tactus.json"
SONG = {
    "format": "tactus", "version": 1, "title": "Test", "audio": "missing.ogg", "mood": "calm",
    "timing": {"tempos": [{"beat": 0, "bpm": 120}]},
    "charts": [{"name": name, "lanes": 4, "notes": [{"beat": beat, "lane": 0} for beat in range(4)]}
               for name in ("Easy", "Hard")],
}


def cli(*arguments):
    """Runs tactus-cli without the scripts of whoever runs the tests."""
    return subprocess.run([os.environ["TACTUS_CLI"], *map(str, arguments)], text=True, check=False,
                          capture_output=True, env=os.environ | {"XDG_DATA_HOME": os.devnull})


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.source = Path(folder.name, "in.tactus.json")
        self.out = Path(folder.name, "out.tactus.json")
        self.source.write_text(json.dumps(SONG), encoding="utf-8")

    def edit(self, *arguments):
        done = cli("run", self.source, self.out, *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(self.out.read_text(encoding="utf-8"))

    @staticmethod
    def lanes(song, index):
        return [note["lane"] for note in song["charts"][index]["notes"]]

    def test_the_list_has_the_window_s_action_names_and_typed_defaults(self):
        listed = json.loads(cli("commands", "--json").stdout)["commands"]
        commands = {row["name"]: row for row in listed}
        actions = set(re.findall(r"`([a-z0-9-]+)` \|", project.read("docs/keys.md")))
        self.assertLessEqual(set(commands), actions)
        self.assertEqual(commands["mirror"],
                         {"name": "mirror", "label": "Mirror", "parameters": []})
        self.assertEqual([(row["name"], row["type"], row["default"])
                          for row in commands["insert-bars"]["parameters"]],
                         [("count", "integer", 1), ("whole-song", "boolean", False),
                          ("beat", "number", 0)])
        self.assertEqual([line.split()[0] for line in cli("commands").stdout.splitlines()],
                         list(commands))

    def test_it_changes_the_selected_notes_of_one_chart_and_nothing_else(self):
        song = self.edit("mirror", "--chart", "Hard", "--select", "1:3")
        self.assertEqual((self.lanes(song, 0), self.lanes(song, 1)), ([0, 0, 0, 0], [0, 3, 3, 0]))
        self.assertEqual((song["audio"], song["mood"]), ("missing.ogg", "calm"))
        self.assertEqual(self.lanes(self.edit("mirror"), 0), [3, 3, 3, 3])
        self.assertEqual(self.lanes(self.edit("mirror", "--select", "2.5:"), 0), [0, 0, 0, 3])

    def test_parameters_are_set_and_the_playhead_is_at_the_selection(self):
        song = self.edit("add-tempo", "--set", "bpm=140,5", "--select", "2:4")
        self.assertEqual([(tempo["beat"], tempo["bpm"]) for tempo in song["timing"]["tempos"]],
                         [(0, 120), (2, 140.5)])
        self.assertEqual(self.edit("set-title", "--set", "title=a=b ♪")["title"], "a=b ♪")

    def test_copied_notes_can_be_pasted(self):
        copied = cli("run", self.source, self.out, "copy", "--select", "0:2").stdout
        song = self.edit("paste-mirrored", "--set", f"notes={copied}", "--set", "beat=8")
        self.assertEqual([(note["beat"], note["lane"]) for note in song["charts"][0]["notes"][4:]],
                         [(8, 3), (9, 3)])

    def test_it_writes_any_format(self):
        osu = self.out.with_name("out.osu")
        self.assertEqual(cli("run", self.source, osu, "mirror", "--chart", "Hard").returncode, 0)
        self.assertEqual(cli("convert", osu, self.out).returncode, 0)
        song = json.loads(self.out.read_text(encoding="utf-8"))
        self.assertEqual((song["charts"][0]["name"], self.lanes(song, 0)), ("Hard", [3, 3, 3, 3]))

    def test_a_command_can_listen_to_the_audio(self):
        def first_times(path):
            song = json.loads(Path(path).read_text(encoding="utf-8"))
            return [note["time"] for note in song["charts"][0]["notes"][:8]]

        self.assertEqual(cli("run", SAMPLE, self.source, "offset-later-10").returncode, 0)
        self.edit("move-to-onsets")
        for moved, right in zip(first_times(self.out), first_times(SAMPLE)):
            self.assertAlmostEqual(moved, right, delta=0.005)

    def test_a_failure_names_its_cause_and_writes_nothing(self):
        for arguments, cause in [
                (["dance"], "no editing command “dance”"),
                (["zoom-in"], "no editing command"),
                (["mirror", "--set", "snap=4"], "has no parameters"),
                (["quantize", "--set", "grid=4"], "It has: snap"),
                (["quantize", "--set", "snap"], "NAME=VALUE"),
                (["quantize", "--set", "snap=1.5"], "whole number from 0 to 192"),
                (["set-bpm", "--set", "bpm=nan"], "“bpm” cannot be “nan”"),
                (["set-type", "--set", "type=roll"], "tap, flick"),
                (["mirror", "--select", "4"], "--select"),
                (["mirror", "--select", "4:2"], "--select"),
                (["mirror", "--select", "8:9"], "none are selected"),
                (["mirror", "--chart", "Expert"], "no difficulty “Expert”"),
                (["move-left"], "outside the lanes"),
                (["set-bpm", "--set", "bpm=0.001"], "6 hours"),
                (["move-to-onsets"], "missing.ogg")]:
            with self.subTest(arguments):
                done = cli("run", self.source, self.out, *arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertFalse(self.out.exists())


tap.main()
