// SPDX-License-Identifier: MIT
// Reads the structs of tactus-loader.h out of WebAssembly memory. The numbers that are added to an
// address are the offsets of the struct's members, with 4-byte pointers.

/** @typedef {import("./index").Frame} Frame */
/** @typedef {import("./index").Note} Note */
/** @typedef {import("./index").ChartEvent} ChartEvent */

const TYPES = /** @type {const} */ (["tap", "flick", "hold", "slide", "mine"]);
const DIRECTIONS = /** @type {const} */ (["none", "any", "up", "down", "left", "right"]);
const EASES = /** @type {const} */ (["none", "in", "out"]);
const STATES = /** @type {const} */ (["waiting", "held", "loose", "dropped"]);
const PARTS = /** @type {const} */ (["head", "point", "tail", "mine"]);

/**
 * Resizes a list of reused objects. Those that it does not need now wait in `spare`.
 * @param {object[]} list @param {object[]} spare @param {number} length
 */
function resize(list, spare, length) {
  while (list.length > length) spare.push(/** @type {object} */ (list.pop()));
  while (list.length < length) list.push(spare.pop() || {});
}

export class Reader {
  /** @param {WebAssembly.Memory} memory */
  constructor(memory) {
    this.memory = memory;
    this.bytes = new Uint8Array(0);
    this.ints = new Int32Array(0);
    this.doubles = new Float64Array(0);
    this.decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    /** @type {Note[]} */
    this.notesById = [];
    /** @type {ChartEvent[]} */
    this.eventsById = [];
    /** @type {Record<"notes" | "points" | "judgements" | "events", object[]>} */
    this.spare = { notes: [], points: [], judgements: [], events: [] };
    /** Its members are filled in by readFrame(). */
    this.frame = /** @type {Frame} */ (/** @type {unknown} */ (
      { score: { counts: [] }, notes: [], judgements: [], events: [] }));
  }

  /** Call this after each call into the module, because growing its memory empties the views. */
  refresh() {
    if (this.bytes.length > 0) return;
    this.bytes = new Uint8Array(this.memory.buffer);
    this.ints = new Int32Array(this.memory.buffer);
    this.doubles = new Float64Array(this.memory.buffer);
  }

  /**
   * Also reads a pointer or a length.
   * @param {number} at
   */
  int(at) { return this.ints[at >> 2]; }
  /** @param {number} at */
  double(at) { return this.doubles[at >> 3]; }
  /** @param {number} at */
  bool(at) { return this.bytes[at] !== 0; }
  /**
   * Reads 64-bit microseconds.
   * @param {number} at
   */
  seconds(at) { return (this.int(at + 4) * 0x100000000 + (this.int(at) >>> 0)) / 1e6; }
  /**
   * Reads the text that starts at an address.
   * @param {number} at
   */
  text(at) { return this.decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at))); }
  /**
   * Reads the text that a member points to.
   * @param {number} at
   */
  string(at) { return this.text(this.int(at)); }

  /**
   * Reads a pointer to items of `size` bytes, and the length that follows it.
   * @template T @param {number} at @param {number} size @param {(item: number) => T} read
   */
  list(at, size, read) {
    return Array.from({ length: this.int(at + 4) }, (_, i) => read(this.int(at) + i * size));
  }

  /** @param {number} at */
  fields(at) {
    return Object.fromEntries(this.list(at, 24, (field) => {
      const number = this.double(field), text = this.string(field + 12);
      const type = this.int(field + 16);
      const value = type === 3 ? JSON.parse(text) : [number, number !== 0, text][type];
      return [this.string(field + 8), value];
    }));
  }

  /** @param {number} at @returns {Note} */
  note(at) {
    const id = this.int(at + 24);
    return this.notesById[id] || (this.notesById[id] = {
      id,
      time: this.seconds(at),
      endTime: this.seconds(at + 8),
      beat: this.double(at + 16),
      type: TYPES[this.int(at + 28)],
      lane: this.int(at + 32),
      width: this.int(at + 36),
      direction: DIRECTIONS[this.int(at + 40)],
      isPlayed: this.bool(at + 44),
      tag: this.string(at + 48),
      ownType: this.string(at + 52),
      fields: this.fields(at + 56),
      scrollGroup: this.string(at + 64),
    });
  }

  /** @param {number} at @returns {ChartEvent} */
  event(at) {
    const id = this.int(at + 24);
    return this.eventsById[id] || (this.eventsById[id] = {
      id,
      time: this.seconds(at),
      endTime: this.seconds(at + 8),
      beat: this.double(at + 16),
      isLong: this.bool(at + 28),
      kind: this.string(at + 32),
      fields: this.fields(at + 36),
    });
  }

  /** @param {number} at @returns {import("./index").Info} */
  info(at) {
    return {
      level: this.double(at),
      startTime: this.seconds(at + 8),
      endTime: this.seconds(at + 16),
      lanes: this.int(at + 28),
      title: this.string(at + 32),
      artist: this.string(at + 36),
      audio: this.string(at + 40),
      jacket: this.string(at + 44),
      difficulty: this.string(at + 48),
      author: this.string(at + 52),
      rules: this.string(at + 56),
      grades: this.list(this.int(at + 60) + 8, 32, (grade) => ({
        name: this.string(grade + 4),
        early: this.seconds(grade + 8),
        late: this.seconds(grade + 16),
        weight: this.double(grade + 24),
      })),
      stems: this.list(at + 64, 4, (item) => this.string(item)),
      difficulties: this.list(at + 72, 4, (item) => this.string(item)),
      notes: this.list(at + 80, 4, (item) => this.note(this.int(item))),
      events: this.list(at + 88, 4, (item) => this.event(this.int(item))),
      songFields: this.fields(at + 96),
      chartFields: this.fields(at + 104),
    };
  }

  /** @param {number} at The address of an info. */
  revision(at) { return this.int(at + 24); }

  /** @param {number} at @param {import("./index").VisiblePoint} point */
  readPoint(at, point) {
    point.distance = this.double(at);
    point.lane = this.int(at + 8);
    point.width = this.int(at + 12);
    point.ease = EASES[this.int(at + 16)];
    point.isJudged = this.bool(at + 20);
    point.isAttached = this.bool(at + 21);
  }

  /** @param {number} at @param {number} points @param {import("./index").VisibleNote} visible */
  readVisibleNote(at, points, visible) {
    // This runs for every note in every frame, so it reads the arrays directly.
    const { ints, doubles } = this, word = at >> 2, note = ints[word + 10];
    visible.distance = doubles[at >> 3];
    visible.endDistance = doubles[(at >> 3) + 1];
    visible.lane = ints[word + 4];
    visible.width = ints[word + 5];
    visible.direction = DIRECTIONS[ints[word + 6]];
    visible.state = STATES[ints[word + 7]];
    visible.note = this.notesById[ints[(note + 24) >> 2]];
    if (visible.points === undefined) visible.points = [];
    if (visible.points.length !== ints[word + 9]) {
      resize(visible.points, this.spare.points, ints[word + 9]);
    }
    for (let i = 0; i < visible.points.length; i++) {
      this.readPoint(points + (this.int(at + 32) + i) * 24, visible.points[i]);
    }
  }

  /**
   * @param {number} at @param {readonly import("./index").Grade[]} grades
   * @param {import("./index").Judgement} judgement
   */
  readJudgement(at, grades, judgement) {
    judgement.time = this.seconds(at);
    judgement.error = this.bool(at + 32) ? this.seconds(at + 8) : null;
    judgement.part = PARTS[this.int(at + 16)];
    judgement.grade = this.int(at + 20);
    judgement.lane = this.int(at + 24);
    judgement.width = this.int(at + 28);
    judgement.note = this.note(this.int(at + 36));
    judgement.name = judgement.grade >= 0 ? grades[judgement.grade].name
      : judgement.part === "mine" ? "mine" : "miss";
  }

  /** @param {number} at @param {number} gradeCount @param {import("./index").Score} score */
  readScore(at, gradeCount, score) {
    score.total = this.int(at + 4);
    if (score.counts.length !== gradeCount) score.counts = new Array(gradeCount).fill(0);
    for (let i = 0; i < gradeCount; i++) score.counts[i] = this.int(at + 8 + 4 * i);
    score.misses = this.int(at + 72);
    score.mines = this.int(at + 76);
    score.combo = this.int(at + 80);
    score.maxCombo = this.int(at + 84);
    score.accuracy = this.double(at + 88);
  }

  /** @param {number} at @param {readonly import("./index").Grade[]} grades */
  readFrame(at, grades) {
    const { frame, spare } = this;
    const { notes, judgements, events } = frame;

    frame.time = this.seconds(at);
    frame.audioTime = this.seconds(at + 8);
    frame.beat = this.double(at + 16);
    frame.bpm = this.double(at + 24);
    frame.beatInBar = this.double(at + 32);
    frame.bar = this.int(at + 40);
    frame.beatsInBar = this.int(at + 44);
    frame.lanesDown = this.int(at + 48) >>> 0;
    frame.isOver = this.bool(at + 52);
    this.readScore(at + 56, grades.length, frame.score);

    resize(notes, spare.notes, this.int(at + 156));
    for (let i = 0, first = this.int(at + 152); i < notes.length; i++) {
      this.readVisibleNote(first + i * 48, this.int(at + 160), notes[i]);
    }
    resize(judgements, spare.judgements, this.int(at + 172));
    for (let i = 0; i < judgements.length; i++) {
      this.readJudgement(this.int(at + 168) + i * 48, grades, judgements[i]);
    }
    resize(events, spare.events, this.int(at + 180));
    for (let i = 0; i < events.length; i++) {
      const notice = this.int(at + 176) + i * 8;
      events[i].event = this.event(this.int(notice));
      events[i].isEnd = this.bool(notice + 4);
      events[i].isPast = this.bool(notice + 5);
    }
    return frame;
  }
}
