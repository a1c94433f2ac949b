#!/usr/bin/python3
# SPDX-License-Identifier: CC0-1.0
"""Makes First Light's audio, jacket and chart in the folder above. Needs numpy and ffmpeg."""

import argparse
import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import jacket
import notes
import score
import sound

FOLDER = Path(__file__).resolve().parent.parent
AUDIO = FOLDER / "first-light.ogg"
JACKET = FOLDER / "first-light.png"
CHART = FOLDER / "first-light.tactus.json"


def encode(data: bytes, layout: list[str], options: list[str], path: Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", *layout, "-i", "-", *options,
                    "-fflags", "+bitexact", "-flags", "+bitexact", path], input=data, check=True)


def write_media() -> None:
    encode(sound.render().T.astype(np.dtype("<f4")).tobytes(),
           ["-f", "f32le", "-ar", str(sound.RATE), "-ac", "2"],
           ["-c:a", "libvorbis", "-q:a", "4", "-metadata", f"title={score.TITLE}",
            "-metadata", f"artist={score.ARTIST}"], AUDIO)
    encode(jacket.paint().tobytes(),
           ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{jacket.SIZE}x{jacket.SIZE}"],
           ["-pred", "mixed"], JACKET)


def describe_song() -> notes.Json:
    return {
        "format": "tactus",
        "version": 1,
        "title": score.TITLE,
        "artist": score.ARTIST,
        "audio": AUDIO.name,
        "audio_sha256": hashlib.sha256(AUDIO.read_bytes()).hexdigest(),
        "jacket": JACKET.name,
        "timing": {"offset": score.OFFSET_S, "tempos": [notes.position(0) | {"bpm": score.BPM}]},
        "sections": [notes.position(step) | {"name": name}
                     for name, step in score.section_steps().items()],
        "charts": [{"name": difficulty.name, "level": difficulty.level, "lanes": notes.LANES,
                    "fingers": 2, "notes": notes.chart_notes(difficulty)}
                   for difficulty in notes.DIFFICULTIES],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the tactus-cli that saves the chart")
    parser.add_argument("--chart-only", action="store_true", help="keep the audio and the jacket")
    arguments = parser.parse_args()

    if not arguments.chart_only:
        write_media()
    with tempfile.NamedTemporaryFile("w", suffix=".json", dir=FOLDER) as draft:
        json.dump(describe_song(), draft)
        draft.flush()
        subprocess.run([arguments.cli, "convert", draft.name, CHART], check=True)


if __name__ == "__main__":
    main()
