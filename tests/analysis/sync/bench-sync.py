# SPDX-License-Identifier: GPL-3.0-or-later
"""Times `tactus-cli sync`, decoding included, against ffmpeg's decoding of the same files.

usage: bench-sync.py [AUDIO...]     (the sample song by default)
"""
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

RUNS = 3
SKIPPED = 77


def cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command):
    """The least wall time of a few runs, and that run's CPU time."""
    runs = []
    for _ in range(RUNS):
        wall_before_s, cpu_before_s = time.monotonic(), cpu_s()
        subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        runs.append((time.monotonic() - wall_before_s, cpu_s() - cpu_before_s))
    return min(runs)


def main():
    if shutil.which("ffmpeg") is None:
        print("ffmpeg is not installed")
        return SKIPPED
    files = sys.argv[1:] or Path(os.environ["TACTUS_SOURCE_DIR"], "charts").glob("*.ogg")
    rows = [measure([os.environ["TACTUS_CLI"], "sync", file, "--json"])
            + measure(["ffmpeg", "-i", file, "-f", "null", "-"]) for file in files]
    wall_s, used_s, ffmpeg_wall_s, ffmpeg_used_s = map(sum, zip(*rows))
    print(f"sync of {len(rows)} file(s): {wall_s:.2f} s, {wall_s / ffmpeg_wall_s:.2f} times "
          f"ffmpeg's time ({used_s / ffmpeg_used_s:.2f} times its CPU time)")
    return 0


sys.exit(main())
