# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_quit.py TACTUS. The real program ends cleanly, whatever it was doing."""
import unittest

import project
import tap
from accessible import named, start_editor, wait_for

SAMPLE = project.ROOT / "charts" / "first-light.tactus.json"


def press(key):
    project.run("xdotool", "key", key)


class Quit(unittest.TestCase):
    def start(self, title, *arguments):
        self.editor = self.enterContext(start_editor(*arguments))
        self.addCleanup(self.editor.kill)
        project.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title,
                    "windowfocus", "--sync", timeout=120)

    def quit_with(self, key):
        press(key)
        self.assertEqual(self.editor.wait(timeout=120), 0)

    def test_from_the_start_page(self):
        self.start("^Tactus$")
        self.quit_with("ctrl+q")

    def test_just_after_opening(self):
        self.start("First Light", SAMPLE)
        self.quit_with("ctrl+w")

    def test_while_playing(self):
        self.start("First Light", SAMPLE)
        press("space")
        wait_for(lambda: named("Pause"))
        self.quit_with("ctrl+q")

    def test_in_a_playtest(self):
        self.start("First Light", SAMPLE)
        press("F5")
        wait_for(lambda: named("Stop"))
        press("d")
        self.quit_with("ctrl+w")


tap.main()
