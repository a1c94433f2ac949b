#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Trains the network that tells automatic sync where beats and bars start.

SONGS is a JSON list with an object for each song:

  "features"   a file that write-beat-features made from the song's audio
  "beats"      the time of every beat in seconds, to within a constant shift of 70 ms
  "downbeats"  those that start a bar, or null if they are not known
  "tapped"     true if a listener tapped the beats, and false if they come from a chart
  "weight"     how often the song is drawn, in proportion to the others

The network is a stack of dilated convolutions over time, after Davies and Böck (2019).
src/analysis/sync/beat-network.c runs it, and must agree with the sizes below.
"""
import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STEP_S = 0.02  # roughly; each file of features has its exact step
N_BANDS = 16
N_FEATURES = 2 * N_BANDS + 8
CHANNELS = 32
DILATIONS = [1, 2, 4, 8, 16, 32, 64, 1, 3, 6, 12, 24, 48, 2]
WEIGHT_UNIT = 4096  # The file holds each weight times this, as a 16-bit integer.

CROP_STEPS = 600
CROPS_PER_BATCH = 8
LEARNING_RATE = 0.012
WEIGHT_DECAY = 0.03
MOMENTUM = 0.9
MOST_STRETCH = 0.2
WIDE_STRETCH_SHARE = 0.25
WALTZ_SHARE = 0.05
MOST_SHIFT_S = 0.07
TARGET_WIDTH_STEPS = 0.9


@dataclass
class Song:
    """Beats and downbeats are counted in steps of the features."""
    features: Array
    beats: Array
    downbeats: Array | None
    tapped: bool


def read_song(entry: dict[str, Any]) -> Song:
    """Each game shifts its charts against the audio, so the beats are moved onto the sounds."""
    step_s = np.fromfile(entry["features"], "<f8", 1)[0]
    features = np.fromfile(entry["features"], "<f4", offset=8).reshape(-1, N_FEATURES)
    rise = features[:, N_BANDS:2 * N_BANDS].mean(1)
    beats = np.array(entry["beats"]) / step_s
    shifts = np.linspace(-1, 1, 57) * MOST_SHIFT_S / step_s
    shift = shifts[np.interp(beats + shifts[:, None], np.arange(len(rise)), rise).sum(1).argmax()]
    downbeats = np.array(entry["downbeats"]) / step_s + shift if entry["downbeats"] else None
    return Song(features, beats + shift, downbeats, entry["tapped"])


def mark(events: Array, places: Array) -> Array:
    """A curve with a narrow peak of height 1 at each event."""
    nearest = events[np.interp(places, events, np.arange(len(events))).round().astype(int)]
    distance = np.minimum(abs(places - nearest) / TARGET_WIDTH_STEPS, 8)
    return np.asarray(np.exp(-0.5 * distance ** 2))


def vary_tone(features: Array, rng: np.random.Generator) -> None:
    """Imitates another pitch, mix and sample rate, and hides a few of the features."""
    bands = np.arange(N_BANDS)
    sources = np.clip(bands + rng.uniform(-0.8, 0.8), 0, N_BANDS - 1)
    mixing = np.maximum(0, 1 - abs(bands[:, None] - sources)) * rng.uniform(0.75, 1.3, N_BANDS)
    if rng.random() < 0.25:
        mixing[:, rng.integers(12, N_BANDS):] = 0
    if rng.random() < 0.3:
        first = rng.integers(-2, N_BANDS)
        mixing[:, max(0, first):first + 3] = 0
    for part in features[:, :N_BANDS], features[:, N_BANDS:2 * N_BANDS]:
        part[:] = part @ mixing.astype("f4")
    features[:, :N_BANDS] += rng.normal(0, 0.25, N_BANDS) + rng.normal(0, 0.25)
    if rng.random() < 0.1:  # With the drums hard to hear, the network must learn from the chords.
        features[:, :N_BANDS] = 0
        features[:, N_BANDS:2 * N_BANDS] = features[:, N_BANDS:2 * N_BANDS].mean(1, keepdims=True)
    features[:, 2 * N_BANDS:] *= rng.uniform(0.7, 1.3, N_FEATURES - 2 * N_BANDS)


def draw_speed(song: Song, rng: np.random.Generator) -> tuple[float, Array]:
    """Returns a speed to play the song at, and the beats that a charter would then write.

    A song that is played very fast is counted at half its tempo, which puts the snare between the
    beats, as in punk or polka. Bars change too, so such crops teach no downbeats."""
    if song.downbeats is None or song.tapped or rng.random() > WIDE_STRETCH_SHARE:
        return np.exp(rng.triangular(-MOST_STRETCH, 0, MOST_STRETCH)), song.beats
    speed = np.exp(rng.uniform(-0.3, 0.65))
    bpm = speed * 60 / (STEP_S * np.median(np.diff(song.beats)))
    if bpm > 255:
        bar_starts = np.searchsorted(song.beats, song.downbeats - 1)
        if np.all(np.diff(bar_starts) % 2 == 0):
            return speed, song.beats[bar_starts[0] % 2::2]
    return speed if 90 < bpm < 240 else 1.0, song.beats


def skip_fourth_beats(song: Song, downbeats: Array, places: Array) -> Array:
    """Turns a crop in 4/4 into a waltz, because few charted songs are one."""
    counts = np.arange(len(song.beats))
    bar_start = np.interp(downbeats[np.argmin(abs(downbeats - places[0]))], song.beats, counts)
    played = np.interp(places, song.beats, counts) - bar_start
    return np.asarray(np.interp(bar_start + played + (played + 0.2) // 3, counts, song.beats))


def draw_crop(song: Song, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Returns a few seconds at a random speed: the inputs, the targets and the targets' weights."""
    speed, beats = draw_speed(song, rng)
    first, last = beats[0], beats[-1]
    start = rng.uniform(first - 50, max(first, last + 50 - CROP_STEPS * speed))
    places = start + speed * np.arange(CROP_STEPS)
    has_bars = song.downbeats is not None and beats is song.beats
    if song.downbeats is not None and has_bars and rng.random() < WALTZ_SHARE:
        is_in_four = round(len(beats) / len(song.downbeats)) == 4
        if is_in_four and first < start and start + 1.4 * speed * CROP_STEPS < last:
            places = skip_fourth_beats(song, song.downbeats, places)
    inside = np.clip(places, 0, len(song.features) - 1.001)
    below, late = inside.astype(int), (inside % 1).astype("f4")[:, None]
    features = song.features[below] * (1 - late) + song.features[below + 1] * late
    vary_tone(features, rng)

    downbeats = song.beats if song.downbeats is None else song.downbeats
    targets = np.stack([mark(beats, places), mark(downbeats, places)], 1)
    known = (places > first - 3) & (places < last + 3) & (places == inside)
    weights = np.stack([known, known * 1.5 * has_bars], 1)
    # Listeners tap fast songs at half the tempo that charters write. One more input tells the
    # network whose beats it is asked for. It is 0, for charters, outside training.
    return np.c_[features, np.full(CROP_STEPS, song.tapped)], targets, weights


class Layer:
    """A convolution with three taps, `dilation` steps apart."""

    def __init__(self, n_in: int, n_out: int, dilation: int, spread: float,
                 rng: np.random.Generator) -> None:
        self.dilation = dilation
        self.weights = rng.normal(0, spread / np.sqrt(3 * n_in), (3, n_in, n_out)).astype("f4")
        self.bias = np.zeros(n_out, "f4")
        self.weight_momentum = np.zeros_like(self.weights)
        self.bias_momentum = np.zeros_like(self.bias)

    def forward(self, inputs: Array) -> Array:
        self.inputs, gap = inputs, self.dilation
        outputs: Array = inputs @ self.weights[1]
        outputs[gap:] += inputs[:-gap] @ self.weights[0]
        outputs[:-gap] += inputs[gap:] @ self.weights[2]
        outputs += self.bias
        return outputs

    def learn(self, slope: Array, rate: float) -> Array:
        """Takes one step down `slope`, the loss's gradient at the outputs. Returns it at the
        inputs."""
        inputs, gap = self.inputs, self.dilation
        back: Array = slope @ self.weights[1].T
        back[:-gap] += slope[gap:] @ self.weights[0].T
        back[gap:] += slope[:-gap] @ self.weights[2].T
        gradient = np.stack([inputs[:-gap].T @ slope[gap:], inputs.T @ slope,
                             inputs[gap:].T @ slope[:-gap]])
        self.weight_momentum = MOMENTUM * self.weight_momentum + gradient
        self.bias_momentum = MOMENTUM * self.bias_momentum + np.ones(len(slope), "f4") @ slope
        direction = gradient + MOMENTUM * self.weight_momentum
        step = orthogonalise(direction.reshape(-1, len(self.bias)))
        self.weights -= rate * (step.reshape(gradient.shape) + WEIGHT_DECAY * self.weights)
        self.bias -= rate * self.bias_momentum / (np.linalg.norm(self.bias_momentum) + 1e-12)
        return back


def orthogonalise(matrix: Array) -> Array:
    """Brings every singular value near 1. Steps of this shape (Muon; Jordan and others, 2024)
    need far fewer batches than plain gradient descent."""
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(5):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix


class Network:
    def __init__(self, rng: np.random.Generator) -> None:
        self.first = Layer(N_FEATURES + 1, CHANNELS, 1, 1, rng)
        self.blocks = [Layer(CHANNELS, CHANNELS, gap, 0.3, rng) for gap in DILATIONS]
        self.last = Layer(CHANNELS, 2, 1, 0.1, rng)
        self.last.bias[:] = -2.2, -3.6

    def forward(self, inputs: Array) -> Array:
        """Returns the probabilities of a beat and of a downbeat at each step."""
        state = self.first.forward(inputs)
        for block in self.blocks:
            state += block.forward(np.maximum(state, 0))
        return np.asarray(0.5 + 0.5 * np.tanh(self.last.forward(np.maximum(state, 0)) / 2))

    def learn(self, slope: Array, rate: float) -> None:
        slope = self.last.learn(slope, rate) * (self.last.inputs > 0)
        for block in reversed(self.blocks):
            slope += block.learn(slope, rate) * (block.inputs > 0)
        self.first.learn(slope, rate)

    def list_parts(self) -> list[Array]:
        """What the file holds: each layer's weights by tap, input and output, and then its bias."""
        parts = [self.first.weights[:, :N_FEATURES], self.first.bias]
        for layer in [*self.blocks, self.last]:
            parts += [layer.weights, layer.bias]
        return parts

    def save(self, path: Path) -> None:
        values = np.concatenate([part.ravel() for part in self.list_parts()]) * WEIGHT_UNIT
        values.round().clip(-32767, 32767).astype("<i2").tofile(path)

    def load(self, path: Path) -> None:
        values = np.fromfile(path, "<i2") / WEIGHT_UNIT
        for part in self.list_parts():
            part[:], values = values[:part.size].reshape(part.shape), values[part.size:]


def train(songs: list[Song], shares: Array, n_batches: int, start: Path | None,
          output: Path) -> None:
    rng = np.random.default_rng(1)
    network = Network(rng)
    if start:
        network.load(start)
    losses = []
    for batch in range(1, n_batches + 1):
        drawn = rng.choice(len(songs), CROPS_PER_BATCH, p=shares)
        crops = [draw_crop(songs[i], rng) for i in drawn]
        inputs, targets, weights = (np.concatenate(part, dtype="f4") for part in zip(*crops))
        found = network.forward(inputs)
        rate = LEARNING_RATE * min(1, batch / 50, 1.4 * (1 - batch / n_batches) + 0.01)
        network.learn((found - targets) * weights, rate)
        losses.append(((found - targets) ** 2 * weights).sum(0) / (weights.sum(0) + 1))
        if batch % 500 == 0 or batch == n_batches:
            print(f"batch {batch}: squared errors {np.mean(losses[-500:], 0)}", flush=True)
            network.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("songs", type=Path, metavar="SONGS")
    parser.add_argument("output", type=Path, metavar="WEIGHTS")
    parser.add_argument("--batches", type=int, default=10000)
    parser.add_argument("--start-from", type=Path, metavar="WEIGHTS")
    arguments = parser.parse_args()
    entries = json.loads(arguments.songs.read_text())
    weights = np.array([entry["weight"] for entry in entries])
    train([read_song(entry) for entry in entries], weights / weights.sum(), arguments.batches,
          arguments.start_from, arguments.output)


if __name__ == "__main__":
    main()
