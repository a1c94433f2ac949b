# SPDX-License-Identifier: GPL-3.0-or-later
"""Usage: test_tidy.py BUILD PART PARTS. Runs clang-tidy on one share of all the C files."""
import sys
import unittest

import project
import tap

BUILD, PART, PARTS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])


class Tidy(unittest.TestCase):
    def test_clang_tidy(self):
        # The build's flags are GCC's, and clang does not know them all.
        project.run("nice", "clang-tidy", "-p", BUILD, "--quiet",
                    "--extra-arg=-Wno-unknown-warning-option",
                    "--extra-arg=-Wno-ignored-optimization-argument",
                    "--extra-arg=-Qunused-arguments", *project.files(".c")[PART::PARTS])


tap.main()
