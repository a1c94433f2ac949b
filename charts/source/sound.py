# SPDX-License-Identifier: CC0-1.0
"""Synthesises the score: every instrument is made of sines and seeded noise."""

import numpy as np
from numpy.typing import NDArray

import score

Wave = NDArray[np.float64]

RATE = 44100
STEP_S = 15 / score.BPM
TAIL_S = 2.5


def clock(length_s: float) -> Wave:
    return np.arange(round(length_s * RATE), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def gate(t: Wave, attack_s: float, release_s: float) -> Wave:
    shape: Wave = np.minimum(t / attack_s, 1) * np.minimum((t[-1] - t) / release_s, 1)
    return shape


def noise(length_s: float, low_hz: float, high_hz: float, seed: int) -> Wave:
    n = round(length_s * RATE)
    hz = np.fft.rfftfreq(n, 1 / RATE) + 1
    white = np.fft.rfft(np.random.default_rng(seed).standard_normal(n))
    band = np.fft.irfft(white / (1 + (low_hz / hz) ** 4) / (1 + (hz / high_hz) ** 4), n)
    level: Wave = band / band.std()
    return level


def saw(phase: Wave, n_harmonics: int, dullness: Wave | float) -> Wave:
    """A sawtooth whose harmonics fall away faster as `dullness` grows."""
    wave = np.zeros_like(phase)
    for k in range(1, n_harmonics + 1):
        wave += np.sin(k * phase) * np.exp(-(k - 1) * dullness) / k
    return wave


def make_drums() -> dict[str, Wave]:
    t = clock(0.3)
    sweep = 2 * np.pi * np.cumsum(50 + 130 * np.exp(-t * 45)) / RATE
    kick = np.sin(sweep) * np.exp(-t * 13) + 0.12 * noise(0.3, 1200, 5000, 1) * np.exp(-t * 300)
    snare = (0.3 * noise(0.3, 900, 7500, 2) * np.exp(-t * 24)
             + 0.5 * np.sin(2 * np.pi * 196 * t) * np.exp(-t * 36))
    hat = noise(0.3, 7500, 14000, 3) * np.exp(-t * 75)
    fade = gate(t, 0.0003, 0.05)
    return {"kick": 0.8 * kick * fade, "snare": 0.5 * snare * fade, "hat": 0.06 * hat * fade}


def play_phrase(phrase: score.Phrase, voice: str) -> Wave:
    first_step, first_pitch = phrase.pitches[0]
    held_s = (phrase.end_step - first_step) * STEP_S
    t = clock(held_s + {"bell": 1.0, "pluck": 0.15}.get(voice, 0.02))
    pitch = np.full_like(t, first_pitch)
    for (_, before), (step, after) in zip(phrase.pitches, phrase.pitches[1:]):
        arrival_s = (step - first_step) * STEP_S
        pitch += (after - before) * np.clip((t - arrival_s) / 0.09 + 1, 0, 1)
    if voice in ("lead", "flute"):
        pitch += 0.14 * np.sin(2 * np.pi * 5.5 * t) * np.clip(t * 4 - 0.8, 0, 1)
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((pitch - 69) / 12)) / RATE

    wave: Wave
    if voice == "bell":
        wave = np.sin(phase + 1.1 * np.exp(-t * 7) * np.sin(4 * phase)) * np.exp(-t * 2.2)
    elif voice == "pluck":
        wave = saw(phase, 12, 0.12 + t * 3) * np.exp(-t * 2.6)
    elif voice == "flute":
        wave = 0.6 * saw(phase, 4, 0.9) * (1 + 0.4 * np.exp(-t * 12))
    else:
        dullness = 0.3 - 0.2 * np.exp(-t * 9)
        wave = (0.3 * (saw(phase * 1.003, 10, dullness) + saw(phase * 0.997, 10, dullness))
                + 0.25 * saw(phase / 2, 6, 0.5)) * (0.75 + 0.45 * np.exp(-t * 11))
    return wave * gate(t, 0.003, 0.05)


def play_pluck(pitch: int, length_s: float, dullness: float, decay: float) -> Wave:
    t = clock(length_s)
    wave: Wave = saw(2 * np.pi * hertz(pitch) * t, 12, dullness + t * 4) * np.exp(-t * decay)
    return wave * gate(t, 0.002, 0.025)


def play_pad(bar: score.Bar, detune: float, length_s: float) -> Wave:
    t = clock(length_s)
    wave = np.zeros_like(t)
    for i, pitch in enumerate(bar.chord[1:]):
        phase = 2 * np.pi * hertz(pitch + detune * (-1) ** i) * t
        wave += saw(phase, 9, 0.75 - 0.5 * bar.section.energy)
    return wave * gate(t, 0.06, length_s - 15 * STEP_S)


class Bus:
    """A stereo track as long as the song."""

    def __init__(self, length_s: float) -> None:
        self.sides: Wave = np.zeros((2, round(length_s * RATE)))

    def add(self, step: float, wave: Wave, gain: float, pan: float = 0) -> None:
        start = round(score.seconds(step) * RATE)
        part = wave[:self.sides.shape[1] - start] * gain
        self.sides[0, start:start + len(part)] += part * min(1, 1 - pan)
        self.sides[1, start:start + len(part)] += part * min(1, 1 + pan)


def add_backing(bar: score.Bar, is_last: bool, bass: Bus, chords: Bus) -> None:
    energy = bar.section.energy
    pad_s = 16 * STEP_S + (TAIL_S - 0.5 if is_last else 0.12)
    chords.add(bar.step, play_pad(bar, 0.06, pad_s), 0.022 + 0.016 * energy, -0.8)
    chords.add(bar.step, play_pad(bar, -0.06, pad_s), 0.022 + 0.016 * energy, 0.8)

    for i, step in enumerate(range(0, 1 if is_last else 16, bar.section.arpeggio_steps)):
        pitch = bar.chord[(1, 3, 2, 4, 3, 2, 4, 2)[i % 8]] + 12
        chords.add(bar.step + step, play_pluck(pitch, 0.22, 0.45, 17), 0.075, 0.55 * (-1) ** i)

    if energy < 0.5:
        bass.add(bar.step, play_pluck(bar.chord[0], 16 * STEP_S, 0.6, 1.2), 0.2)
        return
    for step in range(0, 16, 2):
        octave = 12 if energy == 1 and step % 4 == 2 else 0
        bass.add(bar.step + step, play_pluck(bar.chord[0] + octave, 1.8 * STEP_S, 0.15, 4), 0.25)


def add_cymbals(bus: Bus) -> None:
    crash = noise(2.5, 4000, 12000, 4) * np.exp(-clock(2.5) * 2.4)
    riser = noise(28 * STEP_S, 2000, 8000, 5)
    t = clock(28 * STEP_S)
    for name, step in score.section_steps().items():
        if name != "Intro":
            bus.add(step, crash, 0.06, 0.2)
        if name.endswith("Chorus"):
            bus.add(step - 32, riser * (t / t[-1]) ** 3 * gate(t, 0.1, 0.02), 0.04, -0.2)
            bus.add(step + 64, crash, 0.045, -0.2)
    bus.add(score.bars()[-1].step, crash, 0.05)


def reverberate(sides: Wave) -> Wave:
    t = clock(2.0)
    n = 1 << int(sides.shape[1] + len(t)).bit_length()
    wet = np.zeros_like(sides)
    for side in range(2):
        room = noise(2.0, 350, 4500, 10 + side) * np.exp(-t * 3.6) * np.clip(t * 40 - 0.8, 0, 1)
        spectrum = np.fft.rfft(sides[side], n) * np.fft.rfft(room / np.linalg.norm(room), n)
        wet[side] = np.fft.irfft(spectrum, n)[:sides.shape[1]]
    return wet


def render() -> Wave:
    """The whole song, one row a side, from -1 to 1."""
    bars = score.bars()
    length_s = score.seconds(bars[-1].step + score.BAR_STEPS) + TAIL_S
    drums, bass, chords, melody, ducking = (Bus(length_s) for _ in range(5))
    kit = make_drums()
    dip = np.exp(-clock(0.4) * 11) * gate(clock(0.4), 0.004, 0.1)

    for bar in bars:
        add_backing(bar, bar is bars[-1], bass, chords)
        for phrase in bar.melody:
            wave, step = play_phrase(phrase, bar.section.voice), phrase.pitches[0][0]
            melody.add(step, wave, 0.24)
            melody.add(step + 3, wave, 0.04, -0.8)
            melody.add(step + 6, wave, 0.02, 0.8)
        for drum, pattern in bar.drums.items():
            for i, stroke in enumerate(pattern):
                gain = {"x": 1.0, "o": 0.5, ".": 0.0}[stroke]
                drums.add(bar.step + i, kit[drum], gain, 0.3 if drum == "hat" else 0)
                ducking.add(bar.step + i, dip, 0.7 * gain * (drum == "kick"))
    add_cymbals(drums)

    room = reverberate(melody.sides + chords.sides + 0.15 * drums.sides)
    mix = (drums.sides + melody.sides
           + (bass.sides + chords.sides + 0.16 * room) * (1 - ducking.sides))
    song: Wave = 0.86 * np.tanh(mix * 0.95) * gate(clock(length_s), 0.01, 1.0)
    return song
