# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_quit.py TACTUS. The real program ends cleanly, whatever it was doing."""
import subprocess
import sys
import unittest

import project
import tap

SAMPLE = project.ROOT / "charts" / "first-light.tactus.json"


class Quit(unittest.TestCase):
    def quit_after(self, arguments, title, *keys):
        with subprocess.Popen([sys.argv[1], *arguments]) as editor:
            try:
                project.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title,
                            "windowfocus", "--sync", timeout=120)
                for key in keys:
                    project.run("xdotool", "sleep", "0.3", "key", key)
                self.assertEqual(editor.wait(timeout=120), 0)
            finally:
                editor.kill()

    def test_from_the_start_page(self):
        self.quit_after([], "^Tactus$", "ctrl+q")

    def test_just_after_opening(self):
        self.quit_after([SAMPLE], "First Light", "ctrl+w")

    def test_while_playing(self):
        self.quit_after([SAMPLE], "First Light", "space", "ctrl+q")

    def test_in_a_playtest(self):
        self.quit_after([SAMPLE], "First Light", "F5", "d", "ctrl+w")


tap.main()
