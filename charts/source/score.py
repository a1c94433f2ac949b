# SPDX-License-Identifier: CC0-1.0
"""The music of First Light, counted in steps of a sixteenth note."""

from dataclasses import dataclass, field

TITLE = "First Light"
ARTIST = "Tactus"
BPM = 128
OFFSET_S = 0.5
BAR_STEPS = 16

# MIDI pitches: the bass note, then the voices of the pad.
CHORDS = {
    "D": (38, 57, 62, 66, 69),
    "Em": (40, 59, 64, 67, 71),
    "F#m": (42, 57, 61, 66, 69),
    "G": (31, 59, 62, 67, 71),
    "A": (33, 57, 61, 64, 69),
    "Bm": (35, 59, 62, 66, 71),
}

# One character a step for each drum: x is loud and o is soft.
GROOVES: dict[str, dict[str, str]] = {
    "none": {},
    "pulse": {"kick": "o...o...o...o...", "hat": "..o...o...o...o."},
    "verse": {"kick": "x.......x.x.....", "snare": "....x.......x...", "hat": "x.o.x.o.x.o.x.o."},
    "fill": {"kick": "x.......x.......", "snare": "....x.......xoxx", "hat": "x.o.x.o.x.o....."},
    "rise": {"kick": "x...x...x...x...", "snare": "....o.......o...", "hat": "o.x.o.x.o.x.o.x."},
    "eighths": {"kick": "x...x...x...x...", "snare": "o.o.o.o.o.o.x.x."},
    "roll": {"kick": "x...x...x...x...", "snare": "ooooooooxxxxx..."},
    "dance": {"kick": "x...x...x...x...", "snare": "....x.......x...", "hat": "o.xoo.xoo.xoo.xo"},
    "last": {"kick": "x..............."},
}


@dataclass(frozen=True)
class Section:
    """A bar is "CHORD GROOVE | MELODY", and a melody note is PITCH/STEPS.

    A pitch of - is a rest, and one that starts with ~ glides from the note before.
    """

    name: str
    voice: str
    arpeggio_steps: int
    energy: float
    bars: tuple[str, ...]


CHORUS = (
    "G dance | B5/4 A5/2 G5/2 D5/2 G5/2 A5/2 B5/2",
    "A dance | C#6/3 B5/3 A5/2 E5/4 ~A5/4",
    "F#m dance | A5/4 F#5/2 E5/2 C#5/2 E5/2 F#5/2 A5/2",
    "Bm dance | F#5/3 E5/3 D5/2 B4/8",
    "Em dance | G5/4 F#5/2 E5/2 B4/2 E5/2 F#5/2 G5/2",
    "A dance | A5/3 G5/3 F#5/2 E5/4 ~A5/4",
    "D dance | F#5/3 A5/3 D6/2 C#6/2 A5/2 E5/2 F#5/2",
    "D fill | D5/4 ~F#5/4 ~D5/4 -/4",
)

SECTIONS = (
    Section("Intro", "bell", 2, 0.3, (
        "G pulse | D5/4 G5/4 B5/8",
        "A pulse | C#5/4 E5/4 A5/8",
        "Bm pulse | D5/4 F#5/4 B5/4 A5/4",
        "A fill | E5/12 -/4",
    )),
    Section("Verse", "pluck", 2, 0.55, (
        "Bm verse | F#5/3 D5/3 B4/2 -/2 D5/2 E5/2 F#5/2",
        "G verse | G5/3 F#5/3 D5/2 B4/8",
        "D verse | A4/3 D5/3 F#5/2 -/2 A5/2 G5/2 F#5/2",
        "A verse | E5/4 C#5/4 E5/4 -/4",
        "Bm verse | F#5/3 D5/3 B4/2 -/2 D5/2 E5/2 F#5/2",
        "G verse | G5/3 F#5/3 G5/2 B5/8",
        "D verse | A5/3 F#5/3 D5/2 -/2 D5/2 E5/2 F#5/2",
        "A fill | E5/12 -/4",
    )),
    Section("Build", "lead", 1, 0.7, (
        "Em rise | G5/6 F#5/2 E5/4 B4/4",
        "F#m rise | A5/6 G5/2 F#5/4 C#5/4",
        "G eighths | B4/2 D5/2 G5/2 B5/2 D5/2 G5/2 A5/2 B5/2",
        "A roll | A4/4 ~C#5/4 ~A5/4 -/4",
    )),
    Section("Chorus", "lead", 1, 1.0, CHORUS),
    Section("Break", "flute", 2, 0.3, (
        "Bm none | B4/4 ~F#5/4 ~D5/4 -/4",
        "G none | G5/4 ~D5/4 ~B4/4 -/4",
        "D pulse | A4/4 D5/4 F#5/4 A5/4",
        "A roll | E5/12 -/4",
    )),
    Section("Last Chorus", "lead", 1, 1.0, CHORUS),
    Section("Outro", "bell", 2, 0.4, (
        "G pulse | B5/4 A5/4 G5/4 D5/4",
        "A pulse | A5/4 E5/4 C#5/4 E5/4",
        "D last | D5/16",
    )),
)


@dataclass
class Phrase:
    """One breath of the melody: a note and those that it glides to, as (step, pitch)."""

    pitches: list[tuple[int, int]]
    end_step: int


@dataclass
class Bar:
    section: Section
    step: int
    chord: tuple[int, ...]
    drums: dict[str, str]
    melody: list[Phrase] = field(default_factory=list)


def seconds(step: float) -> float:
    return OFFSET_S + step * 15 / BPM


def parse_pitch(name: str) -> int:
    return 12 * (int(name[-1]) + 1) + "C.D.EF.G.A.B".index(name[0]) + ("#" in name)


def parse_bar(section: Section, step: int, text: str) -> Bar:
    chord, groove, _, *notes = text.split()
    bar = Bar(section, step, CHORDS[chord], GROOVES[groove])
    for note in notes:
        name, length = note.split("/")
        if name.startswith("~"):
            bar.melody[-1].pitches.append((step, parse_pitch(name[1:])))
            bar.melody[-1].end_step += int(length)
        elif name != "-":
            bar.melody.append(Phrase([(step, parse_pitch(name))], step + int(length)))
        step += int(length)
    if step != bar.step + BAR_STEPS:
        raise ValueError(f"not a whole bar: {text}")
    return bar


def bars() -> list[Bar]:
    texts = [(section, text) for section in SECTIONS for text in section.bars]
    return [parse_bar(section, i * BAR_STEPS, text) for i, (section, text) in enumerate(texts)]


def section_steps() -> dict[str, int]:
    starts: dict[str, int] = {}
    for bar in bars():
        starts.setdefault(bar.section.name, bar.step)
    return starts
