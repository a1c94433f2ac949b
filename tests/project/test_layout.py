# SPDX-License-Identifier: GPL-3.0-or-later
"""Holds the layer rule of docs/architecture.md, and the rules for every file."""
import re
import unittest

import project
import tap

# What each folder of src may include directly; it may also include whatever those may.
USES = {
    "runtime": [],
    "model": ["runtime", "glib"],
    "formats": ["model", "json-glib", "archive", "yaml", "gst/tag"],
    "audio": ["model", "gio", "gst", "sndfile", "mpg123", "rubberband"],
    "analysis": ["model", "audio"],
    "picture": ["model", "cairo", "pango"],
    "document": ["model", "formats", "audio", "gio"],
    "cli": ["document", "analysis", "picture"],
    "ui": ["document", "analysis", "picture", "gtk", "gdk", "adwaita"],
}
LIBRARIES = sorted({name for uses in USES.values() for name in uses} - set(USES), reverse=True)
STANDARD_C = {"float.h", "limits.h", "math.h", "stdbool.h", "stddef.h", "stdint.h", "stdlib.h",
              "string.h"}


def allowed(layer):
    return {layer}.union(*(allowed(name) for name in USES.get(layer, [])))


def includes(path):
    return re.findall(r'^#\s*include\s+([<"])([^>"]+)', project.read(path), re.MULTILINE)


def breaches(layer, included):
    for quote, name in included:
        if quote == '"':
            owner = name.partition("/")[0] if "/" in name else layer
            is_fine = owner in allowed(layer) and ".." not in name
        elif layer == "runtime":
            is_fine = name in STANDARD_C
        else:
            owners = {library for library in LIBRARIES if name.startswith(library)}
            is_fine = not owners or bool(owners & allowed(layer))
        if not is_fine:
            yield name


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_it_may(self):
        found = [f"{path}: {name}" for path in project.files(".c", ".h", under="src")
                 for name in breaches(path.parts[1], includes(path))]
        self.assertEqual(found, [])

    def test_the_rule_sees_a_breach(self):
        for layer, quote, name in [("cli", "<", "gtk/gtk.h"), ("model", '"', "formats/table.h"),
                                   ("runtime", "<", "stdio.h"), ("formats", "<", "gst/gst.h")]:
            self.assertEqual(list(breaches(layer, [(quote, name)])), [name])


class Files(unittest.TestCase):
    def test_sources_name_their_licence(self):
        sources = project.files(".c", ".h", ".py", ".ui", ".css", ".xml", "meson.build")
        unnamed = [str(path) for path in sources + project.scripts("#!")
                   if "SPDX-License-Identifier" not in project.read(path)[:300]]
        self.assertEqual(unnamed, [])

    def test_the_runtime_is_mit(self):
        for path in project.files(".c", ".h", "meson.build", under="src/runtime"):
            self.assertIn("SPDX-License-Identifier: MIT", project.read(path), path)

    def test_no_source_is_too_long_for_one_job(self):
        self.assertEqual([str(path) for path in project.files(".c", under="src")
                          if project.read(path).count("\n") > 700], [])

    def test_links_in_the_manual_lead_somewhere(self):
        broken = [f"{page}: {target}" for page in project.files(".md")
                  for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", project.read(page))
                  if not (project.ROOT / page.parent / target).exists()]
        self.assertEqual(broken, [])


tap.main()
