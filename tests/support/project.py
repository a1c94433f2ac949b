# SPDX-License-Identifier: GPL-3.0-or-later
"""The project's own files, for the tests that check the tree and not the product."""
import os
import subprocess
from pathlib import Path

ROOT = Path(os.environ["TACTUS_SOURCE_DIR"])


def files(*suffixes, under=""):
    """Sorted paths from the root, leaving out build folders and hidden ones other than .ci."""
    found = []
    for folder, children, names in os.walk(ROOT / under):
        children[:] = [name for name in children
                       if name == ".ci" or not name.startswith((".", "_"))
                       and not Path(folder, name, "meson-private").exists()]
        found += [Path(folder, name).relative_to(ROOT) for name in names
                  if name.endswith(suffixes or "")]
    return sorted(found)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8", errors="replace")


def scripts(interpreter):
    return [path for path in files()
            if not path.suffix and os.access(ROOT / path, os.X_OK)
            and interpreter in read(path).partition("\n")[0]]


def run(*command, **options):
    """Gives the output of a command that must succeed."""
    done = subprocess.run([str(word) for word in command], cwd=ROOT, text=True, check=False,
                          capture_output=True, **options)
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout}{done.stderr}"
    return done.stdout
