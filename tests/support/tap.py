# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs a script's unittest cases and reports them as TAP, which meson counts one by one."""
import sys
import unittest


def main():
    suite = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    cases = [case for group in suite for case in group]
    result = unittest.TestResult()
    suite.run(result)
    faults = result.errors + result.failures
    failed = {getattr(case, "test_case", case).id() for case, _ in faults}
    skipped = {case.id(): reason for case, reason in result.skipped}
    # A failed setUpClass is reported under a name of its own, and its cases never run.
    names = [case.id() for case in cases]
    names += sorted(failed - set(names))
    print(f"1..{len(names)}")
    for number, name in enumerate(names, 1):
        status = "not ok" if name in failed else "ok"
        directive = f" # SKIP {skipped[name]}" if name in skipped else ""
        print(f"{status} {number} {name.removeprefix('__main__.')}{directive}")
    for case, trace in faults:
        print(f"{case}\n{trace}", file=sys.stderr)
    sys.exit(0 if result.wasSuccessful() else 1)
