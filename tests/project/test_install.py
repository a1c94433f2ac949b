# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_install.py BUILD. Installs into a folder of its own, and validates what is there."""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import project
import tap


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        root = cls.enterClassContext(tempfile.TemporaryDirectory())
        project.run("meson", "install", "-C", sys.argv[1], "--no-rebuild", "--destdir", root)
        cls.prefix = next(Path(root).rglob("bin/tactus-cli")).parent.parent
        cls.share = cls.prefix / "share"

    def test_desktop_file(self):
        path = self.share / "applications/org.tactus.Tactus.desktop"
        self.assertEqual(project.run("desktop-file-validate", path), "")
        self.assertIn("Comment[ja]=", path.read_text(encoding="utf-8"))

    def test_metainfo(self):
        done = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color",
                               self.share / "metainfo/org.tactus.Tactus.metainfo.xml"],
                              text=True, capture_output=True, check=False)
        faults = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE)
        # Newer versions ask for a home page, and Tactus has none.
        self.assertIn((done.returncode != 0, faults),
                      [(False, []), (True, ["url-homepage-missing"])], done.stdout + done.stderr)

    def test_schemas(self):
        project.run("glib-compile-schemas", "--strict", self.share / "glib-2.0/schemas")

    def test_icons(self):
        for name in ["scalable/apps/org.tactus.Tactus", "symbolic/apps/org.tactus.Tactus-symbolic"]:
            project.run("xmllint", "--noout", self.share / f"icons/hicolor/{name}.svg")

    def test_man_pages(self):
        for name in ["tactus.1", "tactus-cli.1"]:
            done = subprocess.run(["man", "--warnings", "-l", self.share / "man/man1" / name],
                                  text=True, capture_output=True, check=True)
            self.assertEqual(done.stderr, "")
            self.assertIn("SYNOPSIS", done.stdout)

    def test_mime_type(self):
        project.run("update-mime-database", self.share / "mime")
        told = project.run("gio", "info", "-a", "standard::content-type",
                           self.share / "tactus/charts/first-light.tactus.json",
                           env=os.environ | {"XDG_DATA_DIRS": f"{self.share}:/usr/share"})
        self.assertIn("application/x-tactus+json", told)

    def test_translation_template(self):
        project.run("msgfmt", "--output-file=/dev/null", self.share / "tactus/tactus.pot")

    def test_the_installed_program_finds_its_scripts(self):
        self.assertIn("jumpstream", project.run(self.prefix / "bin/tactus-cli", "commands"))

    def test_the_installed_program_finds_its_translations(self):
        told = project.run(self.prefix / "bin/tactus-cli", "info",
                           self.share / "tactus/charts/first-light.tactus.json",
                           env=os.environ | {"LANGUAGE": "ja"})
        self.assertIn("ノーツ", told)


tap.main()
