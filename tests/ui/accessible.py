# SPDX-License-Identifier: GPL-3.0-or-later
"""Starts the real editor and reads its window from outside, over AT-SPI as a screen reader does."""
import os
import subprocess
import sys

import pyatspi
from gi.repository import GLib

PATIENCE_S = 120

# The reader's own library warns when it asks before the editor has answered.
GLib.log_set_always_fatal(GLib.LogLevelFlags.LEVEL_ERROR)
# The editor sends events only while someone listens. They wake wait_for().
pyatspi.Registry.registerEventListener(lambda event: None, "object", "window")


def start_editor(*arguments):
    """Starts the program that the test's first argument names, with accessibility turned on."""
    environment = {name: value for name, value in os.environ.items() if name != "GTK_A11Y"}
    return subprocess.Popen([sys.argv[1], *arguments], env=environment)


def walk(node=None):
    """Yields the node and everything in it, or without a node everything on the desktop."""
    node = pyatspi.Registry.getDesktop(0) if node is None else node
    node.clearCache()
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def named(name):
    return [node for node in walk() if node.name == name and node.getRole() != pyatspi.ROLE_LABEL]


def wait_for(find):
    """Calls `find` now and after each batch of events, and returns its first true result."""
    context = GLib.MainContext.default()
    timed_out = []
    timer = GLib.timeout_add_seconds(PATIENCE_S, lambda: timed_out.append(True))
    while not (found := find()):
        context.iteration(True)
        while context.iteration(False):
            pass
        assert not timed_out, "timed out"
    GLib.source_remove(timer)
    return found
