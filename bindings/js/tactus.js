// SPDX-License-Identifier: MIT
// The Tactus runtime and loader, compiled from C to WebAssembly. index.d.ts documents the API.

import { Reader } from "./memory.js";
import { deflated, version } from "./wasm.js";

export { version };

/** @typedef {import("./index").Level} PublicLevel */

const OPTIONS_SIZE = 56;
const ERROR_SIZE = 512;
const TOUCH_DOWN = 2, TOUCH_MOVE = 3, TOUCH_UP = 4;
const NO_AUDIO = BigInt("-9223372036854775808");

export class TactusError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "TactusError";
    this.code = code;
  }
}

/** @param {number} seconds */
function toMicroseconds(seconds) {
  const microseconds = Math.round(seconds * 1e6);
  if (!Number.isSafeInteger(microseconds)) {
    throw new TactusError("bad-argument", `${seconds} is not a time in seconds`);
  }
  return BigInt(microseconds);
}

/**
 * WebAssembly would turn undefined or 0.5 into lane 0.
 * @param {number} value
 */
function checkWhole(value) {
  if (value !== (value | 0)) {
    throw new TactusError("bad-argument", `${value} is not the number of a lane or a finger`);
  }
  return value;
}

/**
 * Each level has an instance of the module to itself, so the garbage collector frees its memory.
 * @implements {PublicLevel}
 */
class Level {
  /**
   * @param {WebAssembly.Instance} instance @param {Reader} reader
   * @param {string | Uint8Array} text @param {string | null} difficulty
   * @param {import("./index").Options} options
   */
  constructor(instance, reader, text, difficulty, options) {
    const c = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (
      instance.exports);

    this._c = c;
    this._reader = reader;
    this._latency = options.latency || 0;
    this._travelTime = options.travelTime || 1;
    this._error = this._copyIn(new Uint8Array(ERROR_SIZE));

    const result = this._copyIn(new Uint8Array(4));
    const name = this._copyText(difficulty), settings = this._copyOptions(options);

    this._withText(text, (at, length) =>
      c.tactus_level_load(at, length, name, settings, result, this._error));
    this._level = this._reader.int(result);
    this._info = c.tactus_level_get_info(this._level);
    this.info = this._reader.info(this._info);
  }

  /**
   * Copies bytes, and a zero after them, into the module.
   * @param {Uint8Array} bytes
   */
  _copyIn(bytes) {
    const at = this._c.malloc(bytes.length + 1);
    if (at === 0) throw new TactusError("no-memory", "There is not enough memory");
    this._reader.refresh();
    this._reader.bytes.set(bytes, at);
    this._reader.bytes[at + bytes.length] = 0;
    return at;
  }

  /** @param {string | null | undefined} text */
  _copyText(text) {
    return text === null || text === undefined ? 0 : this._copyIn(new TextEncoder().encode(text));
  }

  /**
   * Makes a TactusLevelOptions.
   * @param {import("./index").Options} options
   */
  _copyOptions(options) {
    const view = new DataView(new ArrayBuffer(OPTIONS_SIZE));
    view.setUint32(0, OPTIONS_SIZE, true);
    view.setUint8(4, options.mirror ? 1 : 0);
    view.setUint8(5, options.autoplay ? 1 : 0);
    view.setFloat64(8, options.rate || 1, true);
    view.setBigUint64(16, BigInt(options.seed || 0), true);
    view.setBigInt64(24, toMicroseconds(this._latency), true);
    view.setBigInt64(32, toMicroseconds(this._travelTime), true);
    view.setUint32(40, this._copyText(options.rules), true);
    view.setUint32(44, this._copyText(options.replay), true);
    return this._copyIn(new Uint8Array(view.buffer));
  }

  /**
   * Lends a file's text to a call that loads it, and throws that call's error.
   * @param {string | Uint8Array} text @param {(at: number, length: number) => number} load
   */
  _withText(text, load) {
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    if (!ArrayBuffer.isView(bytes)) {
      throw new TactusError("bad-argument", "Give the file's text, as a string or a Uint8Array");
    }
    const at = this._copyIn(bytes);
    const status = load(at, bytes.length);
    this._c.free(at);
    this._reader.refresh();
    if (status !== 0) this._check(status, this._reader.text(this._error));
  }

  /** @param {number} status @param {string} message */
  _check(status, message) {
    if (status === 0) return;
    this._reader.refresh();
    throw new TactusError(this._reader.text(this._c.tactus_status_name(status)), message);
  }

  get latency() { return this._latency; }

  set latency(seconds) {
    this._check(this._c.tactus_level_set_latency(this._level, toMicroseconds(seconds)),
      "The latency must be within a minute of zero");
    this._latency = seconds;
  }

  get travelTime() { return this._travelTime; }

  set travelTime(seconds) {
    this._check(this._c.tactus_level_set_travel_time(this._level, toMicroseconds(seconds)),
      "The travel time must be from a millisecond to an hour");
    this._travelTime = seconds;
  }

  /** @param {number} now @param {number | null} [audioTime] */
  update(now, audioTime = null) {
    const frame = this._c.tactus_level_update(this._level, toMicroseconds(now),
      audioTime === null ? NO_AUDIO : toMicroseconds(audioTime));
    if (frame === 0) throw new TactusError("no-memory", "There is not enough memory");
    this._reader.refresh();
    return this._reader.readFrame(frame, this.info.grades);
  }

  /** @param {number} lane @param {number} moment */
  press(lane, moment) {
    this._check(this._c.tactus_level_press(this._level, checkWhole(lane), toMicroseconds(moment)),
      "The chart has no such lane, or too many keys and fingers are down");
  }

  /** @param {number} lane @param {number} moment */
  release(lane, moment) {
    this._check(this._c.tactus_level_release(this._level, checkWhole(lane), toMicroseconds(moment)),
      "The chart has no such lane");
  }

  /**
   * @param {number} type @param {number} finger @param {number} x @param {number} y
   * @param {number} moment
   */
  _touch(type, finger, x, y, moment) {
    this._check(
      this._c.tactus_level_touch(this._level, type, checkWhole(finger), x, y,
        toMicroseconds(moment)),
      "The finger's place is not a number, or too many keys and fingers are down");
  }

  /** @param {number} finger @param {number} x @param {number} y @param {number} moment */
  touchDown(finger, x, y, moment) { this._touch(TOUCH_DOWN, finger, x, y, moment); }
  /** @param {number} finger @param {number} x @param {number} y @param {number} moment */
  touchMove(finger, x, y, moment) { this._touch(TOUCH_MOVE, finger, x, y, moment); }
  /** @param {number} finger @param {number} moment */
  touchUp(finger, moment) { this._touch(TOUCH_UP, finger, 0, 0, moment); }
  /** @param {number} moment */
  releaseAll(moment) { this._c.tactus_level_release_all(this._level, toMicroseconds(moment)); }

  pause() { this._c.tactus_level_pause(this._level); }

  /** @param {number} time */
  seek(time) {
    this._check(this._c.tactus_level_seek(this._level, toMicroseconds(time)), "The seek failed");
  }

  restart() { this._check(this._c.tactus_level_restart(this._level), "The restart failed"); }

  /** @param {string | Uint8Array} text */
  reload(text) {
    this._reader.refresh();
    const revision = this._reader.revision(this._info);
    this._withText(text, (at, length) =>
      this._c.tactus_level_reload(this._level, at, length, this._error));
    if (this._reader.revision(this._info) === revision) return false;
    this.info = this._reader.info(this._info);
    return true;
  }

  /** @param {number} time @param {string} [scrollGroup] */
  getDistance(time, scrollGroup) {
    const microseconds = toMicroseconds(time), name = this._copyText(scrollGroup);
    const distance = this._c.tactus_level_get_group_distance(this._level, name, microseconds);
    this._c.free(name);
    return distance;
  }

  /** @param {number} beat */
  getBeatTime(beat) { return Number(this._c.tactus_level_get_beat_time(this._level, beat)) / 1e6; }

  getReplay() {
    const text = this._c.tactus_level_get_replay(this._level);
    if (text === 0) throw new TactusError("no-memory", "There is not enough memory");
    this._reader.refresh();
    return this._reader.text(text);
  }
}

async function compile() {
  const bytes = Uint8Array.from(atob(deflated), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @type {typeof import("./index").loadLevel} */
export const loadLevel = async (text, difficulty = null, options = {}) => {
  compiled = compiled || compile();

  /**
   * This is the module's strtod().
   * @type {(at: number) => number}
   */
  const readNumber = (at) => {
    reader.refresh();
    return Number(reader.text(at));
  };
  const instance = await WebAssembly.instantiate(await compiled,
    { env: { strtod_in_js: readNumber } });
  const reader = new Reader(/** @type {WebAssembly.Memory} */ (instance.exports.memory));

  return new Level(instance, reader, text, difficulty, options);
};
