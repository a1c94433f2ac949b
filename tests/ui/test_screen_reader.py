# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_screen_reader.py TACTUS. Reads the real program over AT-SPI, as Orca would."""
import unittest

import project
import pyatspi
import tap
from accessible import named, start_editor, wait_for, walk

CONTROLS = {pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON, pyatspi.ROLE_CHECK_BOX,
            pyatspi.ROLE_TEXT, pyatspi.ROLE_ENTRY, pyatspi.ROLE_SLIDER, pyatspi.ROLE_COMBO_BOX}


def description(node):
    node.clearCache()
    return node.description


class ScreenReader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.editor = start_editor(project.ROOT / "charts" / "first-light.tactus.json")
        cls.addClassCleanup(cls.editor.wait)
        cls.addClassCleanup(cls.editor.kill)
        cls.timeline = wait_for(lambda: named("Timeline"))[0]

    def test_the_three_views_have_their_names_and_extents(self):
        for name in ["Timeline", "Overview", "Preview"]:
            box = named(name)[0].queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            self.assertGreater(box.height, 400, name)

    def test_every_control_has_a_name(self):
        controls = [node for node in walk() if node.getRole() in CONTROLS]
        self.assertGreater(len(controls), 30)
        self.assertEqual([f"{node.getRoleName()} in {node.parent.name}" for node in controls
                          if not node.name or node.name.startswith(("Gtk", "Adw", "Tactus"))], [])

    def test_the_timeline_tells_the_playhead_and_the_selection(self):
        project.run("xdotool", "mousemove", "700", "20", "key", "Home", "Prior", "ctrl+a")
        wait_for(lambda: "92 notes are selected" in description(self.timeline))
        self.assertIn("The playhead is at 2:1, 0:02.375.", description(self.timeline))


tap.main()
