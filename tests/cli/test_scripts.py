# SPDX-License-Identifier: GPL-3.0-or-later
"""Scripts on the command line, and the examples of docs/scripts.md."""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import project
import tap

PAGE = project.read("docs/scripts.md")
SONG = {
    "format": "tactus", "version": 1, "timing": {"tempos": [{"beat": 0, "bpm": 120}]},
    "charts": [{"name": "Easy", "lanes": 4, "notes": [
        {"beat": 0, "lane": 0},
        {"beat": 1, "lane": 1, "type": "hold", "end_beat": 2, "mood": "calm"},
        {"beat": 4, "lane": 2, "type": "slide", "path": [{"beat": 5, "lane": 3}]}]}],
}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def command(name, body):
    return f"tactus.command {{ name = '{name}', run = function (editor)\n{body}\nend }}"


class Scripts(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scripts = self.folder / "data" / "tactus" / "scripts"
        self.scripts.mkdir(parents=True)
        (self.folder / "in.tactus.json").write_text(json.dumps(SONG), encoding="utf-8")

    def cli(self, *arguments, **environment):
        return subprocess.run(
            [os.environ["TACTUS_CLI"], *arguments], cwd=self.folder, text=True, check=False,
            env=os.environ | {"XDG_DATA_HOME": str(self.folder / "data")} | environment,
            capture_output=True)

    def run_script(self, source, *arguments, **environment):
        (self.folder / "x.lua").write_text(source, encoding="utf-8")
        return self.cli("run", "in.tactus.json", "out.tactus.json", "--script", "x.lua", *arguments,
                        **environment)

    def edit(self, source, *arguments):
        done = self.run_script(source, *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads((self.folder / "out.tactus.json").read_text(encoding="utf-8"))

    @staticmethod
    def places(song):
        return [(note["beat"], note["lane"]) for note in song["charts"][0]["notes"]]

    def test_the_scripts_of_the_manual(self):
        echo, echo_with_delay, later, pulse = blocks("lua")
        self.assertEqual(self.places(self.edit(echo, "echo", "--select", "0:2")),
                         [(0, 0), (0.5, 3), (1, 1), (1.5, 2), (4, 2)])
        self.assertEqual(self.places(self.edit(echo_with_delay, "echo", "--set", "delay=2")),
                         [(0, 0), (1, 1), (2, 3), (3, 2), (4, 2), (6, 1)])

        tap_note, hold, slide = self.edit(later, "one-beat-later")["charts"][0]["notes"]
        self.assertEqual((tap_note["beat"], hold["end_beat"], hold["mood"], slide["beat"],
                          slide["path"][0]["beat"]), (1, 3, "calm", 5, 6))

        song = self.edit(pulse, "pulse", "--select", "1:3")
        self.assertEqual([(speed["beat"], speed["factor"]) for speed in song["timing"]["speeds"]],
                         [(1, 1.5), (1.5, 0.5), (2, 1.5), (2.5, 0.5), (3, 1)])
        self.assertEqual(self.places(song), [(0, 0), (1, 2), (4, 2)])
        self.assertIn("Select a range first", self.run_script(pulse, "pulse").stderr)

    def test_the_command_lines_of_the_manual(self):
        shutil.copy(project.ROOT / "charts" / "first-light.tactus.json", self.folder)
        (self.folder / "echo.lua").write_text(blocks("lua")[1], encoding="utf-8")
        listing, running = [self.cli(*shlex.split(line)[1:])
                            for line in blocks("console")[0].splitlines()]
        self.assertRegex(listing.stdout, r"\necho +Echo…  delay=<number>\n")
        self.assertEqual(running.returncode, 0, running.stderr)

    def test_the_manual_names_every_member_of_the_editor(self):
        done = self.run_script(command("list", "for name in pairs (editor) do print (name) end"),
                               "list", "--select", "0:1")
        reference = PAGE[PAGE.index("## Reference"):]
        self.assertEqual(set(done.stderr.split()), set(re.findall(r"`editor[.:](\w+)", reference)))

    def test_a_parameter_is_listed_as_json(self):
        (self.scripts / "echo.lua").write_text(blocks("lua")[1], encoding="utf-8")
        self.assertIn({"name": "echo", "label": "Echo…", "parameters": [
            {"name": "delay", "type": "number", "default": 0.5, "min": 0.125, "max": 4}]},
            json.loads(self.cli("commands", "--json").stdout)["commands"])

    def test_a_broken_script_in_the_folder_only_warns(self):
        (self.scripts / "bad.lua").write_text("\nif", encoding="utf-8")
        (self.scripts / "good.lua").write_text(command("good", ""), encoding="utf-8")
        (self.folder / "beside.lua").write_text(command("beside", ""), encoding="utf-8")
        good, built_in, beside = [self.cli("run", "in.tactus.json", "out.tactus.json", name)
                                  for name in ("good", "mirror", "beside")]
        self.assertEqual((good.returncode, built_in.stderr, beside.returncode), (0, "", 2))
        self.assertIn("bad.lua:2: ", good.stderr)

    def test_a_failure_names_the_place_and_writes_nothing(self):
        for source, cause in [
                (command("x", "editor:add { beat = 1, lane = 0 }\nerror ('no')"), "x.lua:3: no"),
                ("\n\nx =", "x.lua:3: "),
                (command("mirror", ""), "x.lua: another command already has the name “mirror”"),
                (" " * (2**20 + 1), "x.lua")]:
            with self.subTest(cause):
                done = self.run_script(source, "x")
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
                self.assertFalse((self.folder / "out.tactus.json").exists())

    def test_numbers_have_a_point_in_every_locale(self):
        project.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE")
        done = self.run_script(command("x", "print (0.5, ('%.1f'):format (2), 'Z' < 'a')\n"
                                            "editor:remove { beat = 0.5, lane = 0 }"),
                               "x", LOCPATH=str(self.folder), LC_ALL="de_DE")
        self.assertIn("0.5 2.0 true", done.stderr)


tap.main()
