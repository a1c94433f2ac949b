# SPDX-License-Identifier: GPL-3.0-or-later
import tempfile
import unittest

import project
import tap


class Lint(unittest.TestCase):
    def test_clang_format(self):
        project.run("clang-format-19", "--dry-run", "--Werror", *project.files(".c", ".h"))

    def test_shellcheck(self):
        project.run("shellcheck", *project.scripts("sh"), *project.files(".sh"))

    def test_luacheck(self):
        project.run("luacheck", "--no-color", *project.files(".lua"))

    def test_flake8(self):
        project.run("/usr/bin/python3", "-m", "flake8", *project.files(".py"),
                    *project.scripts("python"))

    def test_mypy(self):
        typed = [path for path in project.files(".py") + project.scripts("python")
                 if path.parts[0] != "tests"]
        with tempfile.TemporaryDirectory() as cache:
            project.run("/usr/bin/python3", "-m", "mypy", "--strict", "--scripts-are-modules",
                        "--cache-dir", cache, *typed)


tap.main()
