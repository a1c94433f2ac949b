#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Fits the weights with which automatic sync chooses the beat, the downbeat and double or half
tempo. It writes them as src/analysis/sync/cue-weights.h.

SONGS is a list from list-songs.py. Use songs that the network was not trained on: it is too sure
of the others, and the weights would trust it too much.

Each choice is a logistic regression. The cues of one choice depend on the weights of the others,
so rebuild and run this again until the weights settle, which takes two or three rounds.
"""
import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A chart is in time with a grid if this share of its beats are within this distance of it, after
# one constant shift of up to MOST_SHIFT_S.
LEAST_SHARE = 0.95
TOLERANCE_S = 0.010
MOST_SHIFT_S = 0.07

# Charts have mistakes too. One that the cues give less than this probability counts for little.
MISTAKE_SHARE = 0.02
# Some charts were never timed to the file beside them, and lie half a beat from its music. If the
# network finds the off-beats this many times likelier over a whole song, the chart is left out.
MISTIMED_RATIO = 3.0
# How strongly each weight is pulled towards 0, for a cue that is scaled to a spread of 1.
SHRINKAGE = 1.0
N_STEPS = 40


@dataclass
class Choice:
    """One song's candidates, as a row of cues for each, and the one that its charter took."""
    cues: Array
    taken: int
    weight: float


def measure_misses(times: Array, grid: Array) -> Array:
    """From each of the times that the grid spans to its nearest line, in seconds."""
    inside = times[(times > grid[0] - 0.1) & (times < grid[-1] + 0.1)]
    after = np.clip(np.searchsorted(grid, inside), 1, len(grid) - 1)
    late, early = grid[after] - inside, grid[after - 1] - inside
    return np.asarray(np.where(abs(late) < abs(early), late, early))


def is_steady(beats: Array) -> bool:
    return bool(abs(np.linspace(beats[0], beats[-1], len(beats)) - beats).max() < 0.003)


def is_right(found: Array, charted: Array) -> bool:
    """Whether the found beats are the chart's, or their double or half."""
    ratio = np.sum((found >= charted[0]) & (found <= charted[-1])) / len(charted)
    if not 0.33 < ratio < 2.2:
        return False
    misses = measure_misses(found, charted) if ratio < 0.7 else measure_misses(charted, found)
    shift = np.median(misses)
    return bool(abs(shift) <= MOST_SHIFT_S
                and np.mean(abs(misses - shift) <= TOLERANCE_S) >= LEAST_SHARE)


def move(beats: Array, phase: float) -> Array:
    return np.asarray(beats[:-1] + phase * np.diff(beats))


def either_or(cues: list[float], answer: bool, weight: float) -> Choice:
    """A question of yes or no, as a choice in which "no" has a score of 0."""
    return Choice(np.array([np.zeros(len(cues)), cues]), int(answer), weight)


def is_mistimed(charted: Array, beats: Array, phases: list[dict[str, Any]]) -> bool:
    """The first cue of each phase is the logarithm of the network's probability."""
    likeliest = max(phases, key=lambda candidate: float(candidate["cues"][0]), default=None)
    if likeliest is None or is_right(move(beats, likeliest["phase"]), charted):
        return False
    return any(likeliest["cues"][0] - candidate["cues"][0] > np.log(MISTIMED_RATIO)
               and is_right(move(beats, candidate["phase"]), charted) for candidate in phases)


def add_choices(choices: dict[str, list[Choice]], song: dict[str, Any],
                found: dict[str, Any]) -> None:
    """Adds each of the song's choices for which its chart shows the answer."""
    charted, beats, weight = np.array(song["beats"]), np.array(found["beats"]), song["weight"]
    if not is_steady(charted) or is_mistimed(charted, beats, found["phases"]):
        return
    period = np.mean(np.diff(charted))

    doublings = np.log2(found["slow_period"] / period)
    if min(abs(doublings), abs(doublings - 1)) < 0.01:
        choices["octave"].append(either_or(found["octave"], doublings > 0.5, weight))

    if abs(np.mean(np.diff(beats)) / period - 1) > 0.01:
        return
    right = [i for i, candidate in enumerate(found["phases"])
             if is_right(move(beats, candidate["phase"]), charted)]
    if len(right) == 1:
        cues = np.array([candidate["cues"] for candidate in found["phases"]])
        choices["phase"].append(Choice(cues, right[0], weight))

    downbeats = song["downbeats"]
    if downbeats and is_right(beats, charted) and np.allclose(np.diff(downbeats), 4 * period, 0.01):
        taken = int(np.argmin(abs(beats - downbeats[len(downbeats) // 2]))) % 4
        choices["bar"].append(Choice(np.array(found["bars"]), taken, weight))


def predict(cues: Array, weights: Array) -> Array:
    """The probability of each candidate."""
    scores = cues @ weights
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def fit(choices: list[Choice]) -> Array:
    """Finds the likeliest weights by Newton's method."""
    differences = np.concatenate([choice.cues[1:] - choice.cues[0] for choice in choices])
    pull = SHRINKAGE * np.diag(differences.var(0) + 1e-3)
    weights = np.zeros(len(pull))
    for _ in range(N_STEPS):
        slope, curvature = -pull @ weights, pull.copy()
        for choice in choices:
            chances = predict(choice.cues, weights)
            trust = choice.weight * chances[choice.taken] / (chances[choice.taken] + MISTAKE_SHARE)
            centred: Array = np.subtract(choice.cues, chances @ choice.cues)
            slope += trust * centred[choice.taken]
            curvature += trust * centred.T @ (chances[:, None] * centred)
        weights += 0.5 * np.linalg.solve(curvature, slope)
    return weights


def write_header(choices: dict[str, list[Choice]], path: Path) -> None:
    lines = ["/* SPDX-License-Identifier: GPL-3.0-or-later */", "#pragma once", "",
             "/* The weight of each cue, in the order of its enum in meter-cues.h.",
             " * tools/train-sync/fit-weights.py writes this file. */", ""]
    for name, examples in choices.items():
        weights = fit(examples)
        n_right = sum(predict(each.cues, weights).argmax() == each.taken for each in examples)
        print(f"{name}: the weights give the chart's answer for {n_right} of {len(examples)} songs")
        values = ", ".join(f"{weight:.2f}" for weight in weights)
        lines += [f"static const double tactus_{name}_weights[] = {{", f"  {values},", "};"]
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("songs", type=Path, metavar="SONGS")
    parser.add_argument("output", type=Path, metavar="HEADER")
    parser.add_argument("--build", type=Path, default=Path("_build"), metavar="FOLDER")
    arguments = parser.parse_args()
    program = arguments.build / "tests/analysis/sync/write-cues"
    choices: dict[str, list[Choice]] = {"bar": [], "phase": [], "octave": []}
    for song in json.loads(arguments.songs.read_text()):
        if not song["tapped"]:
            found = json.loads(subprocess.check_output([program, song["audio"]]))
            if found:
                add_choices(choices, song, found)
    write_header(choices, arguments.output)


if __name__ == "__main__":
    main()
