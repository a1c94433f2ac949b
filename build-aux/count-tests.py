# SPDX-License-Identifier: GPL-3.0-or-later
"""Sums up a meson test log in one line, counting each case of a TAP program."""
import json
import re
import sys
from collections import Counter


def count_program(result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in re.findall(r"^(?:not )?ok\b.*", output, re.MULTILINE):
        skipped = "# SKIP" in line
        counts["failed" if line.startswith("not") else "skipped" if skipped else "passed"] += 1
    if result not in ("OK", "SKIP"):
        counts["failed"] = max(counts["failed"], 1)
    elif not counts:
        counts["passed" if result == "OK" else "skipped"] = 1
    return counts


def main() -> None:
    total: Counter[str] = Counter()
    with open(sys.argv[1], encoding="utf-8") as log:
        for line in log:
            program = json.loads(line)
            total += count_program(program["result"], program["stdout"])
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")


if __name__ == "__main__":
    main()
