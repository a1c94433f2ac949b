// SPDX-License-Identifier: MIT
// All times are in seconds. A `now` or a `moment` is read from your own steady clock, such as
// performance.now() / 1000 or event.timeStamp / 1000. Other times are times in the song.

export const version: string;

/**
 * Loads one difficulty of a .tactus.json file, ready to play. `difficulty` is a name, "#0" and so
 * on for a position, or null for the first. Rejects with a TactusError.
 */
export function loadLevel(
  text: string | Uint8Array, difficulty?: string | null, options?: Options): Promise<Level>;

/** The message names the place and the cause, such as "charts[0].notes[12].lane: 7 is…". */
export class TactusError extends Error {
  private constructor();
  /** Such as "bad-file", "unknown-name" or "bad-argument". */
  readonly code: string;
}

export interface Options {
  /** Swaps left and right. */
  mirror?: boolean;
  /** The bot plays, and the player's input is ignored. */
  autoplay?: boolean;
  /** The audio's playback speed. */
  rate?: number;
  /** A whole number that decides the lanes of a chart that has `random_lanes`. */
  seed?: number | bigint;
  latency?: number;
  travelTime?: number;
  /** A preset, in place of the chart's rules. */
  rules?: "standard" | "osu-od8" | "etterna-j4" | "quaver" | "custom";
  /** The JSON of a replay, which plays in place of the player under its own settings. */
  replay?: string;
}

/** A level holds nothing that the garbage collector cannot free. */
export interface Level {
  /** A reload that finds a change replaces this object. */
  readonly info: Info;
  /** How much later than the audio's reported position the player hears it. */
  latency: number;
  /** How long a note takes to cross the screen. One second at first. */
  travelTime: number;

  /**
   * Plays one frame; the first call starts the lead-in. `audioTime` is the position that the audio
   * reports. Leave it out when there is no audio, or once it has ended. Every call returns the same
   * object and reuses those in its lists, so copy what you keep.
   */
  update(now: number, audioTime?: number | null): Frame;

  press(lane: number, moment: number): void;
  release(lane: number, moment: number): void;
  /** `x` is in lanes from the left edge, and `y` in lane widths upward. */
  touchDown(finger: number, x: number, y: number, moment: number): void;
  touchMove(finger: number, x: number, y: number, moment: number): void;
  touchUp(finger: number, moment: number): void;
  /** Lifts every key and finger, as when the page loses the focus. */
  releaseAll(moment: number): void;

  /** Stops time until the next update. */
  pause(): void;
  /** Goes on from another time at the next update, and keeps the score. */
  seek(time: number): void;
  /** Goes back to the lead-in, and clears the score. */
  restart(): void;
  /**
   * Takes the changes of a newly saved file, and keeps the time and the score. Returns whether the
   * text had changed. A bad file throws a TactusError and changes nothing.
   */
  reload(text: string | Uint8Array): boolean;

  /**
   * Where to draw a time in the current frame; see VisibleNote. Give a note's `scrollGroup` for
   * something that moves with that note.
   */
  getDistance(time: number, scrollGroup?: string): number;
  getBeatTime(beat: number): number;
  /** The input since the start or the last seek, as the JSON of a replay. */
  getReplay(): string;
}

/** The game's own values, from a `fields` object of the file. */
export type Fields = Readonly<Record<string, unknown>>;
export type NoteType = "tap" | "flick" | "hold" | "slide" | "mine";
export type Direction = "none" | "any" | "up" | "down" | "left" | "right";

export interface Info {
  readonly title: string;
  readonly artist: string;
  /** Paths relative to the chart file, or "". */
  readonly audio: string;
  readonly jacket: string;
  readonly stems: readonly string[];
  readonly difficulty: string;
  /** The names of all in the file. */
  readonly difficulties: readonly string[];
  readonly author: string;
  readonly level: number;
  readonly lanes: number;
  /** Where play begins, which is negative by the lead-in. */
  readonly startTime: number;
  /** Of the last note. */
  readonly endTime: number;
  readonly rules: string;
  /** Best first, without the miss. */
  readonly grades: readonly Grade[];
  readonly notes: readonly Note[];
  readonly events: readonly ChartEvent[];
  readonly songFields: Fields;
  readonly chartFields: Fields;
}

export interface Grade {
  readonly name: string;
  readonly early: number;
  readonly late: number;
  readonly weight: number;
}

/** A note as the file has it. It stays the same object until a reload changes it. */
export interface Note {
  readonly id: number;
  readonly type: NoteType;
  readonly time: number;
  readonly endTime: number;
  readonly beat: number;
  readonly lane: number;
  readonly width: number;
  readonly direction: Direction;
  /** False for a guide or a marker, which is only drawn. */
  readonly isPlayed: boolean;
  /** The game's own kinds of note, as words with spaces between them. */
  readonly tag: string;
  /** A `type` that Tactus does not know, or "". */
  readonly ownType: string;
  /** The scroll group by whose speeds it moves, or "" for the main speeds. */
  readonly scrollGroup: string;
  readonly fields: Fields;
}

export interface ChartEvent {
  readonly id: number;
  readonly kind: string;
  readonly time: number;
  readonly endTime: number;
  readonly beat: number;
  readonly isLong: boolean;
  readonly fields: Fields;
}

export interface Frame {
  time: number;
  /** Where the audio should be. Start it when this reaches 0. */
  audioTime: number;
  /** In quarter notes from beat 0. */
  beat: number;
  bpm: number;
  /** Bar 1 starts at beat 0. */
  bar: number;
  /** From 0, in the meter's own unit. */
  beatInBar: number;
  beatsInBar: number;
  /** Bit N is set while a key or a finger is down in lane N. */
  lanesDown: number;
  isOver: boolean;
  score: Score;
  /** In no particular order. */
  notes: VisibleNote[];
  /** Those made since the last frame. */
  judgements: Judgement[];
  /** Those reached since the last frame. */
  events: EventNotice[];
}

export interface Score {
  total: number;
  /** One for each of the info's grades. */
  counts: number[];
  misses: number;
  mines: number;
  combo: number;
  maxCombo: number;
  accuracy: number;
}

/** A note on the screen, in the lanes and with the direction in which it is played. */
export interface VisibleNote {
  note: Note;
  /** 0 is the judgement line, and 1 is the edge where notes appear. */
  distance: number;
  endDistance: number;
  lane: number;
  width: number;
  direction: Direction;
  /** A loose note is under way and can be picked up. A dropped one was missed. */
  state: "waiting" | "held" | "loose" | "dropped";
  /** A long note's head, middle points and tail. Empty for other notes. */
  points: VisiblePoint[];
}

export interface VisiblePoint {
  distance: number;
  lane: number;
  width: number;
  /** Of the stretch that follows. */
  ease: "none" | "in" | "out";
  /** If not, draw the body but no mark here. */
  isJudged: boolean;
  /** It lies on the body and does not bend it. */
  isAttached: boolean;
}

export interface Judgement {
  note: Note;
  part: "head" | "point" | "tail" | "mine";
  /** An index into the info's grades, or -1 for a miss or a mine. */
  grade: number;
  /** The grade's name, "miss" or "mine". */
  name: string;
  /** Early is negative. Null where the judgement does not depend on timing. */
  error: number | null;
  time: number;
  lane: number;
  width: number;
}

export interface EventNotice {
  event: ChartEvent;
  /** A long event comes twice: at its start, and at its end. */
  isEnd: boolean;
  /** A seek or a reload jumped over it. Apply it without its animation or sound. */
  isPast: boolean;
}
