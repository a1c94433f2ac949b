# SPDX-License-Identifier: GPL-3.0-or-later
"""Files past each limit of the native format, in every format that can ask for it."""
import functools
import io
import json
import os
import resource
import struct
import subprocess
import zipfile

CLI = os.environ["TACTUS_CLI"]
MB = 1024 * 1024
TOO_MANY = 250_001
FAR = 2**31
FORMATS = ["tactus", "midi", "midicsv", "scoredata", "noteeditor", "osu", "osz", "sm", "ssc",
           "chart", "sus", "qua", "usc", "fnf", "fnf-legacy"]


def native(notes="", bpm=120, lanes=4, more="", meters=""):
    return (f'{{"format":"tactus","version":1,{more}"timing":{{"tempos":[{{"beat":0,"bpm":{bpm}}}],'
            f'"meters":[{meters}]}},"charts":[{{"lanes":{lanes},"notes":[{notes}]}}]}}')


def midi(events, name=b"track_0", division=96):
    track = b"\0\xff\3" + bytes([len(name)]) + name + events + b"\0\xff\x2f\0"
    return b"MThd" + struct.pack(">IHHH", 6, 1, 1, division) + b"MTrk" + \
        struct.pack(">I", len(track)) + track


def midicsv(rows, name="track_0"):
    return (f'0, 0, Header, 1, 1, 96\n1, 0, Start_track\n1, 0, Title_t, "{name}"\n{rows}'
            "0, 0, End_of_file\n")


def scoredata(notes, more=""):
    return f'{{"musicPath":"a",{more}"scoreDataModels":[{notes}]}}'


def noteeditor(notes, bpm=120, lanes=4, more=""):
    return f'{{"name":"a","maxBlock":{lanes},"BPM":{bpm},"offset":0,{more}"notes":[{notes}]}}'


def osu(objects, lanes=4, points="0,500\n"):
    return (f"osu file format v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:{lanes}\n"
            f"[TimingPoints]\n{points}[HitObjects]\n{objects}")


def osz(*maps):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as output:
        for number, text in enumerate(maps):
            output.writestr(f"{number}.osu", text)
    return archive.getvalue()


def sm(rows, tags="#BPMS:0=120;"):
    return f"{tags}\n#NOTES:dance-single::Hard:1::{rows};\n"


def ssc(rows, tags="#BPMS:0=120;"):
    return f"#VERSION:0.83;{tags}\n#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:{rows};\n"


def chart(notes, sync="", resolution=192):
    return (f"[Song]\n{{\nResolution = {resolution}\n}}\n[SyncTrack]\n{{\n{sync}}}\n"
            f"[ExpertSingle]\n{{\n{notes}}}\n")


def sus(lines, bpm=120):
    return f"#BPM01:{bpm}\n#00008:01\n{lines}\n"


def usc(objects, bpm=120, more=""):
    return (f'{{"version":2,{more}"usc":{{"offset":0,"objects":['
            f'{{"type":"bpm","beat":0,"bpm":{bpm}}}{objects}]}}}}')


def qua(objects, more="", bpm=120):
    return f"TimingPoints:\n- Bpm: {bpm}\n{more}HitObjects:\n{objects}"


def listed(item, count):
    return ",".join([item] * count)


def too_many_notes():
    yield "tactus", native(listed('{"beat":0,"lane":0}', TOO_MANY))
    yield "tactus paths", native('{"beat":0,"lane":0,"type":"slide","path":[%s]}'
                                 % listed('{"beat":1,"lane":0}', TOO_MANY - 1))
    yield "midi", midi(b"\0\x90\x47\x40" + b"\1\x47\0\1\x47\x40" * TOO_MANY)
    yield "midicsv", midicsv("".join(f"1,{i},Note_on_c,0,71,9\n" for i in range(TOO_MANY)))
    yield "scoredata", scoredata(listed('{"time":0,"laneIndex":0}', TOO_MANY))
    yield "noteeditor", noteeditor(listed('{"LPB":4,"num":0,"block":0}', TOO_MANY))
    yield "osu", osu("0,0,0,1,0\n" * TOO_MANY)
    yield "osz", osz(osu("0,0,0,1,0\n"), osu("0,0,0,1,0\n" * (TOO_MANY - 1)))
    yield "sm", sm("1111\n" * (TOO_MANY // 4 + 1))
    yield "ssc", ssc("1111\n" * (TOO_MANY // 4 + 1))
    yield "chart", chart("0 = N 0 0\n" * TOO_MANY)
    yield "sus", sus("#00010:" + "11" * TOO_MANY)
    yield "usc", usc(',{"type":"single","beat":0}' * TOO_MANY)
    yield "usc points", usc(',{"type":"slide","connections":[%s]}' % listed('{"beat":0}', TOO_MANY))
    yield "qua", qua("- Lane: 1\n" * TOO_MANY)


def too_late():
    for beat in (-FAR, 43_201):
        yield "tactus", native(f'{{"beat":{beat},"lane":0}}')
        yield "scoredata", scoredata(f'{{"time":{beat / 2},"laneIndex":0}}')
        yield "noteeditor", noteeditor(f'{{"LPB":1,"num":{beat},"block":0,"type":1}}')
        # These games skip a note whose time is at the end of a 32-bit number or beyond.
        time_ms = max(beat * 500, -FAR // 2)
        yield "osu", osu(f"0,0,{time_ms},1,0\n")
        yield "osz", osz(osu(f"0,0,{time_ms},1,0\n"))
        yield "qua", qua(f"- Lane: 1\n  StartTime: {time_ms}\n")
        yield "usc", usc(f',{{"type":"single","beat":{max(beat, -43_201)}}}')
        yield "sm", sm("1000", f"#BPMS:0=120;#OFFSET:{beat / 2};")
        yield "ssc", ssc("1000", f"#BPMS:0=120;#OFFSET:{beat / 2};")
    yield "midi", midi(b"\xff\xff\xff\x7f\x90\x47\x40", division=1)
    yield "midicsv", midicsv(f"1, {FAR - 1}, Note_on_c, 0, 71, 9\n")
    yield "sm", sm("0000\n1000", "#BPMS:0=0.001;")
    yield "ssc", ssc("0000\n1000", "#BPMS:0=120;#STOPS:0=30000;")
    yield "chart", chart(f"{FAR} = N 0 0\n", resolution=1)
    yield "chart", chart(f"0 = N 0 {FAR**2}\n")
    yield "sus", sus(f"#MEASUREBS {FAR}\n#00010:11")


def too_wide():
    yield "tactus", native(lanes=33)
    yield "midi", midi(b"\0\x90\x47\x40", name=b"track_32")
    yield "midicsv", midicsv("1, 0, Note_on_c, 0, 71, 9\n", name="track_32")
    yield "scoredata", scoredata('{"time":0,"laneIndex":32}')
    yield "noteeditor", noteeditor("", lanes=FAR - 1)
    yield "osu", osu("", lanes=FAR)
    yield "osz", osz(osu("", lanes=33))
    yield "sm", sm("1" * 33)
    yield "ssc", ssc("1" * 33)
    yield "sus", sus("#0001w:11")
    yield "qua", qua("- Lane: 33\n")


def in_json(value):
    more = f'"more":{value},'
    yield "tactus", native(more=more)
    yield "scoredata", scoredata("", more=more)
    yield "noteeditor", noteeditor("", more=more)
    yield "usc", usc("", more=more)


def past_limits():
    """Yields a name, the file, and the words of the limit that the refusal must name."""
    deep = "[" * 100_000 + "]" * 100_000
    groups = [
        ("notes", "250,000", too_many_notes()),
        ("time", "6 hours|21600", too_late()),
        ("lanes", "3[12]", too_wide()),
        ("nesting", "64", in_json(deep)),
        ("nesting", "64", [("qua", qua("", more=f"More: {deep}\n"))]),
        ("values", "3,000,000", in_json(f"[{listed('0', 3_000_000)}]")),
        ("values", "3,000,000", [("qua", qua("", more=f"More: [{listed('0', 3_000_000)}]\n"))]),
        ("tempo", "0.001", [("tactus", native(bpm=1_000_001)), ("tactus", native(bpm=0.0009))]),
        ("bar", "limit", [("sus", sus("#00002:0.0000001\n#99910:11"))]),
        ("unpacked", "64 MB", [("osz", osz(osu("\n" * (64 * MB))))]),
    ]
    for limit, words, files in groups:
        for name, content in files:
            yield f"{limit} in {name}", content, words


def smallest():
    """A whole file of each format but the archive."""
    yield from [native(), midi(b""), midicsv(""), scoredata(""), noteeditor(""), osu(""), sm(""),
                ssc(""), chart(""), sus(""), qua(""), usc("")]


def huge_grids():
    """Small files whose grids have millions of lines. Each is read or refused, but never walked."""
    late_ms = 21_000_000
    yield "tactus", native('{"beat":350000000,"lane":0},{"beat":-350000000,"lane":0}', bpm=10**6,
                           meters=json.dumps({"beat": 0, "beats": 1, "unit": 161280}))
    yield "midi", midi(b"\0\xff\x51\3\0\0\x3c\0\xff\x58\4\1\x09\0\0\xff\xff\xff\x7f\x90\x47\x40",
                       division=1)
    yield "midicsv", midicsv(f"1, 0, Tempo, 60\n1, {FAR - 1}, Note_on_c, 0, 71, 9\n")
    yield "scoredata", scoredata(",".join(f'{{"time":{time},"laneIndex":0}}'
                                          for time in (-21000, 0, 1e-6, 2e-6, 21000)))
    yield "noteeditor", noteeditor('{"LPB":1,"num":350000000,"block":0,"type":1}', bpm=10**6)
    yield "osu", osu(f"0,0,{late_ms},1,0\n", points="0,0.06,1\n")
    yield "osz", osz(osu(f"0,0,{-late_ms},1,0\n", points="0,0.06,1\n"))
    yield "sm", sm("1000", "#BPMS:0=1000000,350000000=1;#TIMESIGNATURES:0=1=161280;")
    yield "ssc", ssc("1000", f"#BPMS:0=1000000;#WARPS:1={FAR};#LABELS:{FAR}=End;")
    yield "chart", chart("350000000 = N 0 0\n", "0 = B 1000000000\n0 = TS 1 9\n", resolution=1)
    yield "sus", sus(f"#00002:0.000025\n#MEASUREBS {FAR * 1000}\n#00010:11", bpm=10**6)
    yield "usc", usc(',{"type":"single","beat":350000000}', bpm=10**6)
    yield "qua", qua(f"- Lane: 1\n  StartTime: {late_ms}\n", bpm=10**6)


def long_audio():
    """The header of a WAV file of two hours and a second, and the file's size."""
    size = 8000 * 7201
    return (b"RIFF" + struct.pack("<I", size + 36) + b"WAVEfmt "
            + struct.pack("<IHHIIHH", 16, 1, 1, 8000, 8000, 1, 8) + b"data"
            + struct.pack("<I", size)), size + 44


def save(path, content, size=None):
    """Zero bytes, which take no room on disk, fill the file up to `size`."""
    with open(path, "wb") as output:
        output.write(content.encode() if isinstance(content, str) else content)
        if size is not None:
            output.truncate(size)
    return path


@functools.cache
def is_sanitized():
    with open(CLI, "rb") as program:
        return b"__asan_init" in program.read()


def cap_memory():
    # AddressSanitizer reserves terabytes of addresses, so it cannot run under the cap.
    if not is_sanitized():
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MB, 2048 * MB))


def run(*arguments):
    is_sanitized()
    return subprocess.run([CLI, *arguments], capture_output=True, text=True, timeout=120,
                          preexec_fn=cap_memory, check=False)
