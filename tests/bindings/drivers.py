# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds the packages as a game's developer gets them, and drives a level in each language.

driver.c, Driver.cs and driver.mjs each read commands, one a line, whose words have tabs between
them. Every time and every fraction is a whole number of millionths, and "-" means none.

    load CHART DIFFICULTY REPLAY RULES MIRROR SEED RATE AUTOPLAY LATENCY
    update NOW AUDIO        prints the frame's judgements and events
    finish STEP             updates with no audio, a step at a time, until the level is over
    press|release LANE MOMENT, down|move|up FINGER X Y MOMENT, release-all MOMENT
    reload CHART, seek TIME, pause, restart, latency TIME, travel TIME
    info, frame, score, replay, version, beat BEAT
    group NOTE TIME         prints the note's scroll group, and the time's distance in it
    benchmark FRAMES STEP   prints its CPU time, a sum of what it read, and C#'s bytes of garbage
    end                     prints "end" and sends what has been printed
"""
import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(os.environ["TACTUS_SOURCE_DIR"])
HERE = Path(__file__).parent
FOLDER = Path(tempfile.mkdtemp())
PACKAGES, NODE_PROJECT = FOLDER / "packages", FOLDER / "node-project"
atexit.register(shutil.rmtree, FOLDER)


def call(*command, cwd=FOLDER, **options):
    """Gives the output of a command that must succeed."""
    done = subprocess.run([str(word) for word in command], cwd=cwd, text=True, capture_output=True,
                          check=False, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-4000:]}{done.stderr}"
    return done.stdout


def compile_csharp(name, *sources):
    """Gives the command that runs the program, which lies beside the library."""
    program = PACKAGES / "dotnet" / f"{name}.exe"
    call("mcs", "-optimize", "-warnaserror", f"-r:{PACKAGES}/dotnet/Tactus.Runtime.dll",
         f"-out:{program}", *sources)
    return ["mono", program]


@functools.cache
def build_packages():
    """Gives the commands that start the drivers for C# and for JavaScript."""
    call(SOURCE / "build-aux/make-packages", PACKAGES)
    NODE_PROJECT.mkdir()
    (NODE_PROJECT / "package.json").write_text('{"type": "module"}')
    call("npm", "install", "--offline", "--no-audit", "--no-fund", "--cache", FOLDER / "npm-cache",
         *PACKAGES.glob("tactus-runtime-*.tgz"), cwd=NODE_PROJECT)
    return {"C#": compile_csharp("Driver", HERE / "Driver.cs"),
            "JavaScript": ["node", shutil.copy(HERE / "driver.mjs", NODE_PROJECT)]}


def list_drivers():
    return {"C": [os.environ["TACTUS_C_DRIVER"]], **build_packages()}


def command(*words):
    return "\t".join("-" if word is None else str(word) for word in words) + "\n"


def load(chart, difficulty=None, replay=None, rules=None, mirror=0, seed=0, rate=1, autoplay=0,
         latency=0):
    return command("load", chart, difficulty, replay, rules, int(mirror), seed, us(rate), autoplay,
                   us(latency))


def us(seconds):
    return None if seconds is None else round(seconds * 1e6)


class Drivers:
    """Sends each script to all three languages, and checks that they answer alike."""

    def __init__(self):
        self.processes = {
            language: subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       encoding="utf-8")
            for language, words in list_drivers().items()}

    def close(self):
        for language, process in self.processes.items():
            process.communicate()
            assert process.returncode == 0, f"The driver for {language} failed"

    def ask_one(self, language, script):
        process, rows = self.processes[language], []
        process.stdin.write(script + "end\n")
        process.stdin.flush()
        while (line := process.stdout.readline()) != "end\n":
            assert line, f"The driver for {language} stopped"
            rows.append(line.removesuffix("\n").split("\t"))
        return rows

    def ask(self, script):
        """Gives the answer's lines, each as a list of words."""
        answers = {language: self.ask_one(language, script) for language in self.processes}
        assert answers["C"] == answers["C#"] == answers["JavaScript"], answers
        return answers["C"]
