# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_screen_reader.py TACTUS. Reads the real program over AT-SPI, as Orca would."""
import os
import subprocess
import sys
import time
import unittest

import pyatspi
import project
import tap
from gi.repository import GLib

CONTROLS = {pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON, pyatspi.ROLE_CHECK_BOX,
            pyatspi.ROLE_TEXT, pyatspi.ROLE_ENTRY, pyatspi.ROLE_SLIDER, pyatspi.ROLE_COMBO_BOX}


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def wait_for(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.2)
    return found


def named(name):
    return [node for node in walk(pyatspi.Registry.getDesktop(0))
            if node.name == name and node.getRole() != pyatspi.ROLE_LABEL]


def description(node):
    node.clearCache()
    return node.description


class ScreenReader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # The reader's own library warns when it asks before the editor has answered.
        GLib.log_set_always_fatal(GLib.LogLevelFlags.LEVEL_ERROR)
        environment = {name: value for name, value in os.environ.items() if name != "GTK_A11Y"}
        cls.editor = subprocess.Popen(
            [sys.argv[1], project.ROOT / "charts" / "first-light.tactus.json"], env=environment)
        cls.addClassCleanup(cls.editor.wait)
        cls.addClassCleanup(cls.editor.kill)
        cls.timeline = wait_for(lambda: named("Timeline"))[0]

    def test_the_three_views_have_their_names_and_extents(self):
        for name in ["Timeline", "Overview", "Preview"]:
            box = named(name)[0].queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            self.assertGreater(box.height, 400, name)

    def test_every_control_has_a_name(self):
        controls = [node for node in walk(pyatspi.Registry.getDesktop(0))
                    if node.getRole() in CONTROLS]
        self.assertGreater(len(controls), 30)
        self.assertEqual([f"{node.getRoleName()} in {node.parent.name}" for node in controls
                          if not node.name or node.name.startswith(("Gtk", "Adw", "Tactus"))], [])

    def test_the_timeline_tells_the_playhead_and_the_selection(self):
        project.run("xdotool", "mousemove", "700", "20", "key", "Home", "Prior", "ctrl+a")
        wait_for(lambda: "92 notes are selected" in description(self.timeline))
        self.assertIn("The playhead is at 2:1, 0:02.375.", description(self.timeline))


tap.main()
