# SPDX-License-Identifier: GPL-3.0-or-later
"""Holds the layers of docs/architecture.md: includes run one way, and never in a circle."""
import graphlib
import re
import unittest
from pathlib import PurePosixPath

import project
import tap

# What each layer may include directly. It may also include whatever those may.
USES = {
    "runtime": [],
    "loader": ["runtime", "jsmn"],
    "platform": ["glib", "gio"],
    "model": ["runtime", "glib"],
    "formats": ["model", "platform", "archive", "yaml", "gst/tag"],
    "audio": ["model", "platform", "gst", "sndfile", "mpg123", "rubberband"],
    "analysis": ["model", "audio"],
    "picture": ["model", "cairo", "pango"],
    "document": ["formats", "audio", "picture"],
    "session": ["document", "analysis", "picture"],
    "cli": ["session"],
    "ui/widgets": ["session", "gtk", "gdk", "gsk", "graphene", "adwaita"],
}
PARTS = {f"ui/{path.parts[2]}" for path in project.files(".c", under="src/ui")
         if len(path.parts) > 3} - {"ui/widgets", "ui/app"}
USES.update({part: ["ui/widgets"] for part in PARTS})
USES["ui/app"] = sorted(PARTS)

LIBRARIES = {name for uses in USES.values() for name in uses} - set(USES)
STANDARD_C = {"float.h", "limits.h", "math.h", "stdbool.h", "stddef.h", "stdint.h", "stdlib.h",
              "string.h"}
SOURCES = {PurePosixPath(*path.parts[1:]): re.findall(r'^#\s*include\s+([<"])([^>"]+)',
                                                      project.read(path), re.MULTILINE)
           for path in project.files(".c", ".h", under="src")}


def layer_of(path):
    return "/".join(path.parts[:2 if path.parts[0] == "ui" else 1])


def allowed(layer):
    return {layer}.union(*(allowed(name) for name in USES.get(layer, [])))


def breaches(layer, included):
    for quote, name in included:
        if quote == '"':
            owner = layer_of(PurePosixPath(name)) if "/" in name else layer
            is_fine = owner in allowed(layer) and ".." not in name
        elif layer == "runtime":
            is_fine = name in STANDARD_C
        else:
            owners = {library for library in LIBRARIES if name.startswith(library)}
            is_fine = not owners or bool(owners & allowed(layer))
        if not is_fine:
            yield name


def find_cycle(sources):
    """A source file and its headers count as one, so two that call each other are a cycle."""
    def unit_of(path):
        return str(path.with_suffix("")).removesuffix("-private")

    graph = {}
    for path, included in sources.items():
        used = {unit_of(PurePosixPath(name) if "/" in name else path.parent / name)
                for quote, name in included if quote == '"'}
        graph.setdefault(unit_of(path), set()).update(used - {unit_of(path)})
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Layers(unittest.TestCase):
    def test_every_file_is_in_a_layer(self):
        self.assertEqual([str(path) for path in SOURCES if layer_of(path) not in USES], [])

    def test_each_layer_includes_only_what_it_may(self):
        self.assertEqual([f"{path}: {name}" for path, included in SOURCES.items()
                          for name in breaches(layer_of(path), included)], [])

    def test_there_is_no_include_cycle(self):
        self.assertIsNone(find_cycle(SOURCES))

    def test_no_two_files_have_one_name(self):
        names = [path.name for path in SOURCES]
        self.assertEqual(sorted(str(path) for path in SOURCES if names.count(path.name) > 1), [])

    def test_the_rule_sees_a_breach(self):
        for layer, quote, name in [("session", "<", "gtk/gtk.h"),
                                   ("model", '"', "formats/format-table.h"),
                                   ("runtime", "<", "stdio.h"), ("formats", "<", "gst/gst.h"),
                                   ("ui/sidebar", '"', "ui/timeline/timeline.h"),
                                   ("ui/widgets", '"', "ui/app/window.h")]:
            self.assertEqual(list(breaches(layer, [(quote, name)])), [name])

    def test_the_rule_sees_a_cycle(self):
        self.assertIsNotNone(find_cycle({PurePosixPath("model/a.c"): [('"', "model/b.h")],
                                         PurePosixPath("model/b.c"): [('"', "model/a.h")]}))


tap.main()
