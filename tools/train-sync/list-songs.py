#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Turns folders of charted songs into the list that train-network.py and fit-weights.py read.

It takes every chart that Tactus can open and whose audio it finds, once for each recording. It
also takes audio that has a .beats file of the same name beside it, with a line for each beat that
a listener tapped: its time in seconds and, if it is known, its number in the bar.

A chart that plainly misses its audio is left out. OUTPUT is a folder, which gets songs.json and
the network's inputs for each song.
"""
import argparse
import hashlib
import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

CHART_SUFFIXES = {".sm", ".ssc", ".osu", ".qua", ".chart", ".mid", ".json"}
AUDIO_SUFFIXES = [".ogg", ".mp3", ".opus", ".flac", ".wav", ".au"]
LEAST_BEATS = 24
SLOWEST_BPM = 60
FASTEST_BPM = 265

# The layout of a file from write-beat-features.
N_FEATURES = 40
ATTACK_FEATURE = 39

# A chart fits its audio if, in this share of its passages, the attacks are at least LEAST_HEIGHT as
# strong at the song's one shift as at any other within REACH_S.
LEAST_AGREEING_SHARE = 0.7
LEAST_HEIGHT = 0.8
PASSAGE_BEATS = 16
MOST_SHIFT_S = 0.07
REACH_S = 0.125
# Its eighths must also stand out. A chart at the wrong tempo fits every shift equally badly, and
# would pass the test above. In this share of its passages, the attacks on its eighths must be
# CLEAR_HEIGHT times the mean, at a shift that a game's own delay can explain.
LEAST_CLEAR_SHARE = 0.6
CLEAR_HEIGHT = 1.15
MOST_GAME_DELAY_S = 0.06
PEAK_DELAY_S = 0.002  # Attacks peak this long after their sounds start.


@dataclass
class Song:
    audio: Path
    beats: Array
    downbeats: Array | None
    tapped: bool


def parse_beat(value: float | str) -> float:
    """The native format writes a beat as a number, or as text such as "12+1/3"."""
    return float(sum(map(Fraction, str(value).replace("+", " ").split())))


def find_times(timing: dict[str, Any], beats: Array) -> Array:
    tempos = timing["tempos"]
    starts = np.array([parse_beat(tempo["beat"]) for tempo in tempos])
    current = np.maximum(0, np.searchsorted(starts, beats, "right") - 1)
    times, bpms = (np.array([tempo[key] for tempo in tempos])[current] for key in ("time", "bpm"))
    return np.asarray(times + (beats - starts[current]) * 60 / bpms)


def find_bar_starts(timing: dict[str, Any], beats: Array) -> Array:
    is_start = beats % 4 == 0
    for meter in timing.get("meters", []):
        since = beats - parse_beat(meter["beat"])
        is_start = np.where(since >= 0, since % (meter["beats"] * 4 / meter["unit"]) == 0, is_start)
    return np.asarray(beats[is_start])


def read_chart(path: Path, cli: Path, scratch: Path) -> Song | None:
    """Returns the beats from the first note to the last. Stops are not beats, so a chart that has
    any is left out."""
    scratch.unlink(missing_ok=True)
    if subprocess.run([cli, "convert", path, scratch], capture_output=True).returncode:
        return None
    song = json.loads(scratch.read_text())
    timing = song["timing"]
    notes = [parse_beat(note["beat"]) for chart in song["charts"] if "timing" not in chart
             for note in chart["notes"]]
    if not notes or not song.get("audio") or timing.get("stops"):
        return None
    beats = np.arange(np.ceil(min(notes)), np.floor(max(notes)) + 1)
    return Song((scratch.parent / song["audio"]).resolve(), find_times(timing, beats),
                find_times(timing, find_bar_starts(timing, beats)), False)


def read_taps(path: Path) -> Song | None:
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    downbeats = [float(row[0]) for row in rows if row[1:] == ["1"]]
    for audio in map(path.resolve().with_suffix, AUDIO_SUFFIXES):
        if audio.exists():
            return Song(audio, np.array([float(row[0]) for row in rows]),
                        np.array(downbeats) if downbeats else None, True)
    return None


def find_songs(pack: Path, cli: Path, scratch: Path) -> Iterator[Song]:
    for path in sorted(pack.rglob("*")):
        song = None
        if path.suffix == ".beats":
            song = read_taps(path)
        elif path.suffix.lower() in CHART_SUFFIXES:
            song = read_chart(path, cli, scratch)
        if song and song.audio.is_file() and len(song.beats) >= LEAST_BEATS:
            yield song
    scratch.unlink(missing_ok=True)


def has_clear_eighths(beats: Array, attack: Array, step_s: float) -> bool:
    """A chart half a beat from the music passes, so songs that stress their off-beats stay."""
    eighths = np.interp(np.arange(2 * len(beats) - 1) / 2, np.arange(len(beats)), beats)
    reach_s = np.median(np.diff(beats)) / 4
    shifts = np.arange(-reach_s, reach_s, 0.001)
    steps = (eighths[:, None] + shifts) / step_s - 0.5
    heights = np.interp(steps, np.arange(len(attack)), attack ** 2)
    best = int(np.argmax(heights.mean(0)))
    parts = np.array_split(heights, max(1, len(eighths) // (2 * PASSAGE_BEATS)))
    clear = [part[:, best].mean() > CLEAR_HEIGHT * part.mean() for part in parts]
    return bool(abs(shifts[best] - PEAK_DELAY_S) <= MOST_GAME_DELAY_S
                and np.mean(clear) >= LEAST_CLEAR_SHARE)


def fits_audio(beats: Array, features: Path) -> bool:
    step_s = np.fromfile(features, "<f8", 1)[0]
    attack = np.fromfile(features, "<f4", offset=8).reshape(-1, N_FEATURES)[:, ATTACK_FEATURE] + 1
    shifts = np.arange(-REACH_S, REACH_S, step_s / 2)
    heights = np.interp((beats[:, None] + shifts) / step_s, np.arange(len(attack)), attack ** 2)
    best = int(np.argmax(heights.mean(0) * (abs(shifts) <= MOST_SHIFT_S)))
    passages = [part.mean(0) for part in np.array_split(heights, len(beats) // PASSAGE_BEATS)]
    agreeing = [part[best - 1:best + 2].max() >= LEAST_HEIGHT * part.max() for part in passages]
    return bool(SLOWEST_BPM <= 60 / np.median(np.diff(beats)) <= FASTEST_BPM
                and beats[-1] <= len(attack) * step_s + 1.5
                and np.mean(agreeing) >= LEAST_AGREEING_SHARE
                and has_clear_eighths(beats, attack, step_s))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path, metavar="OUTPUT")
    parser.add_argument("packs", type=Path, nargs="+", metavar="PACK")
    parser.add_argument("--build", type=Path, default=Path("_build"), metavar="FOLDER")
    parser.add_argument("--weight", type=float, default=1,
                        help="how much these songs count; those already in OUTPUT keep theirs")
    arguments = parser.parse_args()
    output = arguments.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    listing = output / "songs.json"
    entries = json.loads(listing.read_text()) if listing.exists() else []
    cli = arguments.build / "src/cli/tactus-cli"
    measure = arguments.build / "tests/analysis/sync/write-beat-features"

    for pack in arguments.packs:
        for song in find_songs(pack, cli, output / "scratch.tactus.json"):
            features = output / f"{hashlib.sha256(song.audio.read_bytes()).hexdigest()}.features"
            if any(entry["features"] == str(features) for entry in entries):
                continue
            if not features.exists() and subprocess.run([measure, song.audio, features]).returncode:
                continue
            if not song.tapped and not fits_audio(song.beats, features):
                print(f"{song.audio}: left out, because its chart misses it", file=sys.stderr)
                continue
            entries.append({
                "audio": str(song.audio), "features": str(features), "beats": song.beats.tolist(),
                "downbeats": None if song.downbeats is None else song.downbeats.tolist(),
                "tapped": song.tapped, "weight": arguments.weight})
    listing.write_text(json.dumps(entries))
    print(f"{listing} lists {len(entries)} songs")


if __name__ == "__main__":
    main()
