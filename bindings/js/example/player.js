// SPDX-License-Identifier: MIT
// The game in the page that Tactus exports: a menu, the play itself, and a result.

import { loadLevel } from "tactus-runtime";
import { connectControls } from "./controls.js";
import { Music } from "./music.js";
import { Stage } from "./stage.js";

/** At this speed a note is on the screen for a second, as in the editor. */
const USUAL_SPEED = 6;
const SECONDS_AFTER_END = 1;
const MILLISECONDS_BETWEEN_RELOADS = 1000;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (element(id));
/** @param {string} id */
const readText = (id) => element(id).textContent || "";
/** @param {string} id */
const readBytes = (id) => Uint8Array.from(atob(readText(id)), (byte) => byte.charCodeAt(0));
const getNow = () => performance.now() / 1000;

/** @type {import("./page-data").PageData} */
const data = JSON.parse(readText("page-data"));
const { texts } = data;
const stage = new Stage(/** @type {HTMLCanvasElement} */ (element("stage")), data);
const music = new Music();

/**
 * The run that is being played, or whose result is showing. `errors` holds how late each hit was,
 * and `overAt` the song time at which its last note was done.
 * @type {{level: import("tactus-runtime").Level, errors: number[], overAt: number} | null}
 */
let run = null;
let chartText = readText("chart");
let isPlaying = false;
let animation = 0;

/** @param {unknown} problem */
function report(problem) {
  element("message").textContent = problem instanceof Error ? problem.message : String(problem);
}

/**
 * Text from the chart only ever becomes a node's textContent, so it cannot be taken for markup.
 * @param {Element} parent @param {string} tag @param {string} text
 */
function append(parent, tag, text) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

/** @param {string} screen */
function show(screen) {
  for (const id of ["menu", "game", "result"]) element(id).hidden = id !== screen;
  isPlaying = screen === "game";
}

/** @param {string} id */
function getSetting(id) {
  const { min, max, value, defaultValue } = input(id);
  return Math.max(Number(min), Math.min(Number(value || defaultValue), Number(max)));
}

/** @param {number} accuracy */
function formatAccuracy(accuracy) {
  // It is rounded down, so that only a flawless run shows 100%.
  return `${(Math.floor(accuracy * 10000 + 1e-6) / 100).toFixed(2)}%`;
}

/**
 * A grade of the chart's own rules has no translation, and keeps its name.
 * @param {string} name
 */
const translateGrade = (name) => texts[`grade-${name}`] || name;

function fillMenu() {
  // Tactus accepts a raw tab in a string, and JSON.parse() does not.
  /** @type {{title?: string, artist?: string, charts: {name?: string, level?: number}[]}} */
  const song = JSON.parse(chartText.replace(/\t/g, " "));

  document.title = element("title").textContent = song.title || texts.untitled;
  element("artist").textContent = song.artist || "";
  element("difficulties").replaceChildren();
  song.charts.forEach((chart, index) => {
    const button = append(element("difficulties"), "button", "");
    append(button, "span", chart.name || texts.untitled);
    append(button, "span", chart.level ? String(chart.level) : "").className = "dim";
    button.onclick = () => start(`#${index}`).catch(report);
  });
}

function showResult() {
  if (run === null) return;
  const { level, errors } = run;

  cancelAnimationFrame(animation);
  music.stop();
  // One more frame, in which no time passes, collects what the last inputs did.
  level.pause();
  level.releaseAll(getNow());
  const { score, isOver } = update(run, null, getNow());
  level.pause();

  const rows = level.info.grades.map((grade, i) => [translateGrade(grade.name), score.counts[i]]);
  const meanError = Math.round(1000 * errors.reduce((a, b) => a + b, 0) / errors.length);

  rows.push([texts["grade-miss"], score.misses]);
  if (score.mines > 0) rows.push([texts.mines, score.mines]);
  rows.push([texts.combo, score.maxCombo]);
  element("counts").replaceChildren();
  for (const [name, count] of rows) {
    const row = append(element("counts"), "tr", "");
    append(row, "th", String(name));
    append(row, "td", String(count));
  }
  element("result-name").textContent = level.info.difficulty;
  element("accuracy").textContent = formatAccuracy(score.accuracy);
  element("timing").textContent = !meanError ? ""
    : texts[meanError > 0 ? "late" : "early"].replace("%s", String(Math.abs(meanError)));
  element("resume").hidden = isOver;
  show("result");
}

/** @param {NonNullable<typeof run>} current @param {number | null} audioTime @param {number} now */
function update(current, audioTime, now) {
  const frame = current.level.update(now, audioTime);

  for (const { name, grade, error } of frame.judgements) {
    stage.flash = { text: translateGrade(name), isMiss: grade < 0, time: frame.time };
    if (error !== null && grade >= 0) current.errors.push(error);
  }
  current.overAt = frame.isOver ? Math.min(current.overAt, frame.time) : Infinity;
  return frame;
}

function playFrame() {
  if (run === null) return;
  const now = getNow(), frame = update(run, music.getPosition(now), now);

  stage.draw(frame, run.level.info, formatAccuracy(frame.score.accuracy));
  if (frame.time > run.overAt + SECONDS_AFTER_END) showResult();
  else animation = requestAnimationFrame(playFrame);
}

/** Starts or resumes the run. The level says where the audio should be. */
function play() {
  if (run === null) return;
  music.context.resume();
  music.play(update(run, null, getNow()).audioTime);
  show("game");
  cancelAnimationFrame(animation);
  playFrame();
}

/** @param {import("tactus-runtime").Level} level */
function begin(level) {
  run = { level, errors: [], overAt: Infinity };
  stage.flash.time = -Infinity;
  report("");
  play();
}

/** @param {string} difficulty */
async function start(difficulty) {
  // A browser allows sound only in answer to a click, so this comes before anything is awaited.
  music.context.resume();
  begin(await loadLevel(chartText, difficulty, {
    latency: getSetting("latency") / 1000,
    travelTime: USUAL_SPEED / getSetting("speed"),
    seed: Math.floor(Math.random() * 2 ** 31),
  }));
}

function downloadReplay() {
  if (run === null) return;
  const { title, difficulty } = run.level.info, link = document.createElement("a");

  link.download = `${title || texts.untitled} [${difficulty}].replay.json`;
  link.href = URL.createObjectURL(new Blob([run.level.getReplay()], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {string} text */
function takeChart(text) {
  if (run !== null) run.level.reload(text);
  chartText = text;
  fillMenu();
}

/** Fetches the chart that lies beside the page, and hands any change to the running level. */
async function reloadChart() {
  const response = await fetch(encodeURIComponent(data.file), { cache: "no-store" });
  if (!response.ok) throw new Error(`${data.file}: ${response.status} ${response.statusText}`);

  const text = await response.text();
  if (text !== chartText) {
    // This refuses a bad file even while no level is running, so the last good one stays.
    await loadLevel(text);
    takeChart(text);
  }
  report("");
}

async function followChart() {
  if (input("follow").checked) await reloadChart().catch(report);
  setTimeout(followChart, MILLISECONDS_BETWEEN_RELOADS);
}

/** @param {string} id */
function rememberSetting(id) {
  const key = `tactus-${id}`;
  try {
    input(id).value = localStorage.getItem(key) || input(id).value;
    input(id).onchange = () => localStorage.setItem(key, input(id).value);
  } catch (error) {
    // Some browsers give no storage to a page opened from a file. The setting then lasts one visit.
  }
}

function connectButtons() {
  const pause = () => { if (isPlaying) showResult(); };

  element("pause").onclick = pause;
  addEventListener("blur", pause);
  document.addEventListener("visibilitychange", pause);
  addEventListener("keydown", (event) => { if (event.code === "Escape") pause(); });
  element("resume").onclick = play;
  element("download").onclick = downloadReplay;
  element("again").onclick = () => {
    if (run === null) return;
    run.level.restart();
    begin(run.level);
  };
  element("back").onclick = () => {
    run = null;
    show("menu");
  };
}

async function main() {
  document.documentElement.lang = texts.language;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = texts[node.getAttribute("data-text") || ""];
  }
  if (readText("jacket-file") !== "") {
    const jacket = /** @type {HTMLImageElement} */ (element("jacket"));
    jacket.onload = () => { jacket.hidden = false; };
    jacket.src = URL.createObjectURL(new Blob([readBytes("jacket-file")]));
  }
  ["speed", "latency"].forEach(rememberSetting);
  element("follow-row").hidden = !location.protocol.startsWith("http");
  connectButtons();
  connectControls(stage, () => (isPlaying && run !== null ? run.level : null));
  fillMenu();
  followChart();
  if (readText("audio-file") !== "") {
    await music.decode(readBytes("audio-file").buffer).catch(() => report(texts["no-audio"]));
  }
  show("menu");
}

main().catch(report);
