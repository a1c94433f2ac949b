# SPDX-License-Identifier: GPL-3.0-or-later
"""tactus-cli refuses input past each limit, and names the limit, within 2 GB of memory."""
import os
import tempfile
import unittest

import oversize
import tap


class Limits(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = os.path.join(folder.name, "input")
        self.output = os.path.join(folder.name, "output")

    def assert_refused(self, result, words):
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertRegex(result.stderr.replace(self.path, ""), words)

    def test_content_past_a_limit(self):
        for name, content, words in oversize.past_limits():
            with self.subTest(name):
                self.assert_refused(oversize.run("info", oversize.save(self.path, content)), words)

    def test_file_past_64_mb(self):
        for content in oversize.smallest():
            with self.subTest(content[:20]):
                oversize.save(self.path, content, 64 * oversize.MB + 1)
                self.assert_refused(oversize.run("info", self.path), "64 MB")

    def test_audio_past_2_hours(self):
        oversize.save(self.path, *oversize.long_audio())
        self.assert_refused(oversize.run("sync", self.path), "(2|two) hours")

    def test_huge_grids_are_read(self):
        for name, content in oversize.huge_grids():
            with self.subTest(name):
                result = oversize.run("info", oversize.save(self.path, content))
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_huge_grid_is_written_or_refused(self):
        oversize.save(self.path, next(oversize.huge_grids())[1])
        for name in oversize.FORMATS:
            with self.subTest(name):
                result = oversize.run("convert", self.path, self.output, "--to", name)
                if result.returncode != 0:
                    self.assert_refused(result, "limit|too long")


if __name__ == "__main__":
    tap.main()
