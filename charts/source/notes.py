# SPDX-License-Identifier: CC0-1.0
"""The three difficulties, one string a bar, on four lanes and for two fingers.

A note is STEP:LANE, with steps counted in sixteenths from the start of its bar, and then:

    w            two lanes wide
    i o          the stretch of the slide that follows eases in or out
    =STEP        a hold until that step
    ~STEP:LANE   a slide's next point
    ^ v < >      a flick, or a long note that ends in one
    *            a mine
"""

import re
from dataclasses import dataclass

import score

LANES = 4
DIRECTIONS = {"^": "up", "v": "down", "<": "left", ">": "right"}
MIRRORED = {"left": "right", "right": "left"}
EASES = {"i": "in", "o": "out"}
NOTE = re.compile(r"(\d+):(\d)(w?)([io]?)(?:=(\d+))?((?:~\d+:\d[io]?)*)([\^v<>*]?)")

Json = dict[str, object]


@dataclass(frozen=True)
class Difficulty:
    """The last chorus, unless it is given, mirrors the first."""

    name: str
    level: int
    sections: dict[str, tuple[str, ...]]


# The beat, and the melody's long notes.
EASY = Difficulty("Easy", 2, {
    "Intro": ("", "0:1 8:2=14", "0:1 8:2", "0:1=8"),
    "Verse": ("0:3 8:2", "0:1 8:0=14", "0:1 8:2", "0:3 4:2 8:3",
              "0:0 8:1", "0:2 8:3=14", "0:2 8:1", "0:0=8 12:3^"),
    "Build": ("0:2=6 8:1 12:0", "0:3=6 8:2 12:1", "0:0 4:1 8:2 12:3", "0:0~4:1~12:2"),
    "Chorus": ("0:0 0:3 8:1 12:2", "0:3 8:1~14:2", "0:3 4:2 8:1 12:2", "0:1 8:0=14",
               "0:2 4:1 8:0 12:1", "0:3 8:1~14:2", "0:1 8:3 12:2", "0:0~4:1~8:0 12:3^"),
    "Break": ("0:0~4:2~12:1", "0:3~4:2~12:1", "0:0 4:1 8:2 12:3", "0:2=12 14:0*"),
    "Outro": ("0:3 8:2", "0:1 8:0", "0:1w=12"),
})

# The melody.
NORMAL = Difficulty("Normal", 5, {
    "Intro": ("", "0:0 4:1 8:3=14", "0:0 4:1 8:3 12:2", "0:1=8 12:2 14:3"),
    "Verse": ("0:0 0:3 3:2 6:1 10:1 12:2 14:3", "0:2 3:3 6:1 8:0=14",
              "0:1 3:2 6:3 10:3 12:2 14:1", "0:2 4:0 8:2 12:3^",
              "0:2 3:1 6:0 10:1 12:2 14:3", "0:2 3:1 6:2 8:3=14",
              "0:2 3:1 6:0 10:1 12:2 14:3", "0:1=8 12:2 14:3"),
    "Build": ("0:0 0:3=4 6:2 8:1 12:0", "0:3=4 6:2 8:1 12:0",
              "0:0 2:1 4:2 6:3 8:0 10:1 12:2 14:3", "0:0i~4:1i~12:3^ 14:1*"),
    "Chorus": ("0:0 0:3 4:2 6:1 8:0 10:1 12:2 14:3", "0:2 3:3 6:2 8:0~12:1~14:1",
               "0:3 4:2 6:1 8:0 10:1 12:2 14:3", "0:2 3:1 6:2 8:0=14 12:3^",
               "0:1 0:3 4:2 6:1 8:0 10:1 12:2 14:3", "0:2 3:1 6:2 8:0~12:1~14:1",
               "0:2 3:1 6:3 8:2 10:1 12:0 14:1", "0:2o~4:3i~8:2 12:0< 12:3>"),
    "Break": ("0:0o~4:3i~12:1", "0:3o~4:1i~12:0", "0:1 4:2 8:1 12:3",
              "0:0=12 4:2 8:3 10:2 12:3^ 14:1*"),
    "Outro": ("0:0 0:3 4:2 8:1 12:0", "0:3 4:2 8:0 12:1", "0:0=12 0:3=12"),
})

# The melody in one hand, and drums and arpeggio in the other.
HARD = Difficulty("Hard", 9, {
    "Intro": ("", "0:0 2:2 4:1 6:2 8:3=14 10:1 12:0", "0:0 2:2 4:1 6:2 8:3 10:1 12:2 14:0",
              "0:1=8 4:3 8:2 12:3 13:1 14:2 15:0"),
    "Verse": ("0:1 0:3 3:2 4:0 6:1 8:3 10:1 12:0 12:2 14:3", "0:2 3:3 4:1 6:2 8:0=14 10:2 12:3",
              "0:1 0:2 3:3 4:0 6:2 8:1 10:3 12:0 12:2 14:1", "0:2 2:1 4:0 4:3 8:2 10:1 12:0< 12:3>",
              "0:1 0:2 3:1 4:3 6:0 8:2 10:1 12:0 12:2 14:3", "0:1 3:0 4:2 6:1 8:3=14 10:1 12:0",
              "0:1 0:2 3:1 4:3 6:0 8:2 10:1 12:0 12:2 14:3",
              "0:1=8 4:2 8:3 12:2 13:0 14:3 15:1"),
    "Build": ("0:0 0:3=4 2:1 4:0 6:2 8:1 8:3 10:2 12:0 13:2 14:1",
              "0:0 0:3=4 2:1 4:0 6:2 8:1 8:3 10:2 12:0 13:3 14:1",
              "0:0 0:2 2:1 4:0 4:2 6:3 8:0 9:2 10:1 11:3 12:0 13:2 14:1 15:3",
              "0:0i~4:1i~12:0^ 2:2 4:3 6:2 8:3 10:2 12:3^ 14:1* 14:2*"),
    "Chorus": ("0:0 0:3 2:1 4:0 4:2 6:1 7:3 8:0 10:2 12:1 12:3 14:2",
               "0:0 0:3 3:2 4:1 6:2 8:0~12:1~14:1 10:2 12:3",
               "0:0 0:3 2:1 4:0 4:2 6:1 7:3 8:0 10:1 11:2 12:0 14:3",
               "0:1 0:2 3:1 4:3 6:2 8:0=14 10:2 12:3^",
               "0:1 0:3 2:2 4:0 4:3 6:1 7:2 8:0 10:1 11:3 12:0 14:2",
               "0:0 0:3 3:2 4:0 6:1 8:2~12:3~14:3 10:1 12:0",
               "0:0 0:2 3:1 4:2 6:3^ 8:0 9:2 10:1 11:3 12:0 13:2 14:1",
               "0:2o~4:3i~8:2 4:0 8:1 12:3 13:0 14:2 15:1"),
    "Break": ("0:0o~4:1i~12:0 0:3 4:2 8:3 12:2v", "0:3o~4:2i~12:3 2:1 4:0 8:1 12:0v",
              "0:0 2:2 4:1 6:3 8:0 10:2 12:1 14:3",
              "0:0 1:2 2:1 3:3 4:0 5:2 6:1 7:3 8:0 9:3 10:1 11:2 12:0^ 14:1* 14:2*"),
    "Outro": ("0:0 0:3 2:1 4:2 6:0 8:2 10:3 12:1 14:2", "0:0 0:3 4:2 6:1 8:0 10:3 12:1 14:2",
              "0:0w=12^ 0:2w=12^"),
})

DIFFICULTIES = (EASY, NORMAL, HARD)


def position(step: int, prefix: str = "") -> Json:
    beat = step // 4 if step % 4 == 0 else step / 4
    return {prefix + "beat": beat, prefix + "time": round(score.seconds(step), 6)}


def parse_note(text: str, bar_step: int, mirror: bool) -> tuple[int, int, Json]:
    match = NOTE.fullmatch(text)
    if match is None:
        raise ValueError(f"not a note: {text}")
    step, lane, wide, ease, hold_end, path, mark = match.groups()

    def place(written_lane: str) -> int:
        return LANES - 1 - len(wide) - int(written_lane) if mirror else int(written_lane)

    kind = ("slide" if path else "hold" if hold_end else "mine" if mark == "*"
            else "flick" if mark else "tap")
    note = position(bar_step + int(step)) | {"lane": place(lane)}
    if wide:
        note["width"] = 2
    note["type"] = kind
    if mark in DIRECTIONS:
        direction = DIRECTIONS[mark]
        note["direction"] = MIRRORED.get(direction, direction) if mirror else direction
    if ease:
        note["ease"] = EASES[ease]

    points = re.findall(r"~(\d+):(\d)([io]?)", path)
    if points or hold_end:
        note |= position(bar_step + int(hold_end or points[-1][0]), "end_")
    if points:
        note["path"] = [position(bar_step + int(at)) | {"lane": place(to)}
                        | ({"ease": EASES[curve]} if curve else {}) for at, to, curve in points]
    return bar_step + int(step), place(lane), note


def chart_notes(difficulty: Difficulty) -> list[Json]:
    notes = []
    for name, first_step in score.section_steps().items():
        mirror = name not in difficulty.sections
        for i, bar in enumerate(difficulty.sections["Chorus" if mirror else name]):
            notes += [parse_note(text, first_step + i * score.BAR_STEPS, mirror)
                      for text in bar.split()]
    return [note for _, _, note in sorted(notes, key=lambda entry: entry[:2])]
