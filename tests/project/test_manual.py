# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the manual's examples of the command line, in order, in a copy of the sample's folder."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import project
import tap


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", project.read(page), re.MULTILINE | re.DOTALL)
    return [block for block in blocks if re.search(r"(?<!/)tactus-cli ", block)]


def write_stand_ins(folder):
    """The pages of the games speak of the reader's own files. These are made from the sample."""
    for name, options in [("song.tactus.json", []), ("song.ssc", []), ("map.osu", ["--chart=Hard"]),
                          ("map.qua", ["--chart=Hard"]), ("notes.mid", ["--to=guitar-midi"])]:
        project.run(os.environ["TACTUS_CLI"], "convert", Path(folder, "first-light.tactus.json"),
                    Path(folder, name), *options)


def anchors(page):
    """The names that a link can give to the page's headings, as Git hosts make them."""
    headings = re.findall(r"^#+ (.*)", project.read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Manual(unittest.TestCase):
    def test_links_to_headings_lead_to_one(self):
        links = [(page, page.parent / (path or page.name), anchor) for page in project.files(".md")
                 for path, anchor in re.findall(r"\]\(([^)#:]*)#([^)]*)\)", project.read(page))]
        self.assertGreater(len(links), 20)
        self.assertEqual([f"{page}: {target}#{anchor}" for page, target, anchor in links
                          if anchor not in anchors(target)], [])

    def test_examples_run(self):
        pages = [page for page in project.files(".md") if examples(page)]
        self.assertIn(Path("docs/command-line.md"), pages)
        start = self.enterContext(tempfile.TemporaryDirectory())
        shutil.copytree(project.ROOT / "charts", start, dirs_exist_ok=True)
        write_stand_ins(start)
        for page in pages:
            with self.subTest(page=page), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(start, folder, dirs_exist_ok=True)
                path = f"{Path(os.environ['TACTUS_CLI']).parent}:{os.environ['PATH']}"
                done = subprocess.run(
                    ["bash", "-exo", "pipefail", "-c", "".join(examples(page))], cwd=folder,
                    env=os.environ | {"PATH": path, "XDG_CACHE_HOME": folder,
                                      "XDG_STATE_HOME": folder},
                    text=True, capture_output=True, check=False)
                self.assertEqual(done.returncode, 0, done.stderr)


tap.main()
