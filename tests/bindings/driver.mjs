// SPDX-License-Identifier: GPL-3.0-or-later
// Plays a level by the commands that drivers.py describes, through the installed npm package.
import fs from "node:fs";
import readline from "node:readline";
import { loadLevel, TactusError, version } from "tactus-runtime";

const STATUSES = { "bad-argument": 1, "too-many-touches": 5, "unknown-name": 7, "bad-file": 8 };
const DIRECTIONS = ["none", "any", "up", "down", "left", "right"];

let level, frame, nowUs = 0, output = "";

const millionths = (number) => Math.floor(number * 1e6 + 0.5);
const text = (word) => (word === "-" ? undefined : word);

function print(...values) {
  output += values.map((value) => (typeof value === "boolean" ? Number(value) : value)).join("\t");
  output += "\n";
}

function listFields(fields) {
  return Object.entries(fields).map(([name, value]) => `${name}=${
    typeof value === "string" ? value
      : typeof value === "object" ? JSON.stringify(value) : millionths(Number(value))}`);
}

function printInfo(info) {
  print("info", info.title, info.artist, info.audio, info.jacket, info.difficulty, info.author,
    millionths(info.level), info.lanes, millionths(info.startTime), millionths(info.endTime),
    info.rules, ...listFields(info.songFields));
  print("chart", ...listFields(info.chartFields));
  for (const stem of info.stems) print("stem", stem);
  for (const name of info.difficulties) print("difficulty", name);
  for (const grade of info.grades) {
    print("grade", grade.name, ...[grade.early, grade.late, grade.weight].map(millionths));
  }
  for (const note of info.notes) {
    print("note", note.id, ["tap", "flick", "hold", "slide", "mine"].indexOf(note.type),
      ...[note.time, note.endTime, note.beat].map(millionths), note.lane, note.width,
      DIRECTIONS.indexOf(note.direction), note.isPlayed, note.tag, note.ownType,
      ...listFields(note.fields));
  }
  for (const event of info.events) {
    print("event", event.id, event.kind, ...[event.time, event.endTime, event.beat].map(millionths),
      event.isLong, ...listFields(event.fields));
  }
}

function update(audioTime) {
  frame = level.update(nowUs / 1e6, audioTime);
  for (const judgement of frame.judgements) {
    print("judged", judgement.note.id, ["head", "point", "tail", "mine"].indexOf(judgement.part),
      judgement.name, judgement.grade, millionths(judgement.time), judgement.lane, judgement.width,
      judgement.error === null ? "" : millionths(judgement.error));
  }
  for (const notice of frame.events) {
    print("reached", notice.event.kind, notice.isEnd, notice.isPast);
  }
}

function printFrame() {
  print("frame", ...[frame.time, frame.audioTime, frame.beat, frame.bpm].map(millionths), frame.bar,
    millionths(frame.beatInBar), frame.beatsInBar, frame.lanesDown, frame.isOver);
  for (const note of frame.notes) {
    print("visible", note.note.id, millionths(note.distance), millionths(note.endDistance),
      note.lane, note.width, DIRECTIONS.indexOf(note.direction),
      ["waiting", "held", "loose", "dropped"].indexOf(note.state));
    for (const point of note.points) {
      print("point", millionths(point.distance), point.lane, point.width,
        ["none", "in", "out"].indexOf(point.ease), point.isJudged, point.isAttached);
    }
  }
}

function benchmark(frameCount, stepUs) {
  const began = process.cpuUsage();
  let sum = 0;
  for (let i = 0; i < frameCount; i++) {
    const now = (nowUs += stepUs) / 1e6;
    if (i % 2 === 0) level.press((i >> 1) % 4, now);
    else level.release((i >> 1) % 4, now);
    frame = level.update(now, now);
    for (const note of frame.notes) sum += note.distance + note.lane + note.note.width;
    for (const judgement of frame.judgements) sum += judgement.grade;
  }
  const used = process.cpuUsage(began);
  print("benchmark", used.user + used.system, Math.round(sum), 0);
}

const commands = {
  async load(path, difficulty, replay, rules, mirror, seed, rate, autoplay, latency) {
    nowUs = 0;
    level = await loadLevel(fs.readFileSync(path), text(difficulty), {
      replay: text(replay) && fs.readFileSync(replay, "utf8"),
      rules: text(rules),
      mirror: mirror === "1",
      seed: BigInt(seed),
      rate: rate / 1e6,
      autoplay: autoplay === "1",
      latency: latency / 1e6,
    });
  },
  reload: (path) => level.reload(fs.readFileSync(path, "utf8")),
  press: (lane, moment) => level.press(+lane, moment / 1e6),
  release: (lane, moment) => level.release(+lane, moment / 1e6),
  down: (finger, x, y, moment) => level.touchDown(+finger, x / 1e6, y / 1e6, moment / 1e6),
  move: (finger, x, y, moment) => level.touchMove(+finger, x / 1e6, y / 1e6, moment / 1e6),
  up: (finger, _x, _y, moment) => level.touchUp(+finger, moment / 1e6),
  update(now, audio) {
    nowUs = +now;
    update(text(audio) && audio / 1e6);
  },
  finish(step) {
    for (update(); !frame.isOver; update()) nowUs += +step;
  },
  "release-all": (moment) => level.releaseAll(moment / 1e6),
  seek: (time) => level.seek(time / 1e6),
  pause: () => level.pause(),
  restart: () => level.restart(),
  latency: (latency) => { level.latency = latency / 1e6; },
  travel: (travel) => { level.travelTime = travel / 1e6; },
  beat(beat) {
    const time = level.getBeatTime(beat / 1e6);
    print("beat", millionths(time), millionths(level.getDistance(time)));
  },
  group(index, time) {
    const { scrollGroup } = level.info.notes[index];
    print("group", scrollGroup, millionths(level.getDistance(time / 1e6, scrollGroup)));
  },
  info: () => printInfo(level.info),
  frame: printFrame,
  score() {
    const { total, misses, mines, combo, maxCombo, accuracy, counts } = frame.score;
    print("score", total, misses, mines, combo, maxCombo, millionths(accuracy), ...counts);
  },
  replay: () => { output += level.getReplay(); },
  version: () => print("version", version),
  benchmark: (frameCount, step) => benchmark(+frameCount, +step),
  end() {
    process.stdout.write(`${output}end\n`);
    output = "";
  },
};

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [command, ...words] = line.split("\t");
    try {
      await commands[command](...words);
    } catch (error) {
      if (!(error instanceof TactusError)) throw error;
      print("error", STATUSES[error.code], command.endsWith("load") ? error.message : "");
    }
  }
}

main();
