// The browser's half of keeping the visitor's work: see pages/workspace/formats/storage.py.

import { events, holdsOurWork, join, meet, post, RETRY_MS, takeSettings } from "../../live/web/api.js";
import { packPoints } from "../../live/web/bytes.js";
import { isFigure, randomName } from "../../live/web/dom.js";
import { beforeClearing } from "../../live/web/drawing.js";
import { notice } from "../../live/web/notices.js";
import { fetchFiles } from "../../shell/web/downloads.js";
import { runEnded, runThrough } from "../../shell/web/page-runs.js";
import { clearDatabase } from "./database.js";
import { handOver, takeOver } from "./handover.js";
import { forgetSaved, lasting, noteSaved } from "./lasting.js";
import { runsOfAllTabs } from "./runs.js";
import { dropVersion1, enter, forgetPlaces, keptSettings, leftByVersion1 } from "./tab-settings.js";
import { finishWrites, forgetWrites, noteWrites } from "./unfinished.js";
import { tolerantly } from "./web-storage.js";
import {
  allKept,
  catchUp,
  changesElsewhere,
  keep,
  keepPart,
  lackingParts,
  load,
  readPart,
  recordOf,
  stamps,
  waitingWrites,
} from "./workspace.js";

/** @import { Component, Points } from "../../live/web/types.js" */

const REST_MS = 300;
const SLOW_MS = 1500;
const ROOM_MS = 5000; // how long to wait before asking again for room for a file
const BATCH = 2 ** 22; // characters of records in one request

/** The secret of the session that was last offered what we hold. No other may change it. */
let greeted = "";
let ack = 0;
/** Whether this page keeps nothing more. A figure in another site's page never does. */
let forgotten = isFigure();
/** Whether the last report said that parts are lacking. Another tab may be writing them. */
let lacked = false;
/** The items that have changed without the session, until it has heard of them. Each has a number. @type {Map<string, number>} */
const news = new Map();
let newsCount = 0;
/** The component inside My work, and the name of the last file that was saved there. @type {Component | undefined} */
let list;
let saved = "";
/** The end of the last lecture that came with pictures. The server does not send the same again. */
let lastPictures = { digest: "", text: "" };
/** The last message of a session that has not joined yet. @type {Component | undefined} */
let early;
let [slow, retry, steps] = [0, 0, 0];

/** Steps are taken in order, though the database and the server answer late. */
let handling = /** @type {Promise<unknown>} */ (Promise.resolve());
/** @param {() => Promise<unknown>} step */
function inOrder(step) {
  document.documentElement.toggleAttribute("data-keeping", ++steps > 0);
  handling = handling
    .then(step)
    .catch(console.error)
    .then(() => document.documentElement.toggleAttribute("data-keeping", --steps > 0));
}

/** @param {string} session */
function joinWith(session) {
  ack = 0;
  clearTimeout(slow);
  notice("progress", "");
  document.documentElement.dataset.work = "kept";
  join(session);
}

/** Runs at the start of every page. It offers a new session what this browser holds. @param {Component} component */
export function greeter(component) {
  const { data } = component;
  runThrough(component);
  if (data.secret === greeted) return;
  greeted = data.secret;
  meet(data);
  if (isFigure()) return joinWith(data.session);
  inOrder(async () => {
    writeDrawings();
    news.clear();
    slow = window.setTimeout(() => notice("progress", "Opening your work…"), SLOW_MS);
    await finishWrites();
    await takeOver();
    const kept = { ...enter(data.link), version1: leftByVersion1() };
    for (const { key } of await load()) addToNews(key);
    if (!news.size && kept.settings === "{}" && !kept.version1) {
      joinWith(data.session);
      return early && follow(early);
    }
    for (let done = false; !done && data.secret === greeted; ) {
      const items = nextNews();
      const last = items.length === news.size;
      const sent = { opening: true, news: items, kept: last ? kept : undefined, ack: 0, lacking: [] };
      if (await post("work", sent).catch(() => new Promise((later) => setTimeout(later, RETRY_MS)))) {
        for (const [, key] of items) news.delete(key);
        done = last;
      }
    }
  });
}

/** The oldest news, as much as one request takes. @returns {[number, string, unknown][]} */
function nextNews() {
  const items = [];
  let size = 0;
  for (const [key, number] of [...news].sort((a, b) => a[1] - b[1])) {
    const record = recordOf(key) ?? null;
    size += JSON.stringify(record).length;
    if (items.length && size > BATCH) break;
    items.push(/** @type {[number, string, unknown]} */ ([number, key, record]));
  }
  return items;
}

events.addEventListener("behind", () => reportSoon(true));

/** Runs at the end of every page. @param {Component} component */
export function browserStorage(component) {
  if (component.data.taken) return; // the same data comes again when the theme changes, and is stale by then
  component.data.taken = true;
  runEnded();
  if (!holdsOurWork(component.data.session)) return inOrder(() => follow(component));
  follow(component);
}

/** @param {Component} component */
async function follow(component) {
  const { data } = component;
  const first = data.restored && !holdsOurWork(data.session);
  if (first) joinWith(data.session);
  early = holdsOurWork(data.session) ? undefined : component;
  if (early || forgotten) return;
  if (data.forget) return forgetEverything();
  takeSettings(data.settings);
  fetchFiles(data.downloads);
  if (data.restored && allKept()) dropVersion1();
  if (data.behind || news.size || (first && (await lackingParts()).length)) reportSoon(true);
  else if (!steps) notice("progress", "");
}

/** Say what the browser holds, and make the session's changes, until neither has more to say. */
async function exchange() {
  clearTimeout(retry);
  for (let want = "", more = true; more && !forgotten && holdsOurWork(); ) {
    const lacking = await lackingParts();
    const part = want ? { name: want, text: (await readPart(want)) ?? null } : null;
    lacked = lacking.length > 0;
    const held = lastPictures;
    const message = await post("work", { ack, lacking, part, news: nextNews(), pictures: held.digest });
    if (forgotten) return;
    for (const [key, number] of news) if (number <= message.heard) news.delete(key);
    /** @type {{seq: number, key: string, record: any, pictures?: {digest: string, text: string | null}}[]} */
    const changes = message.changes.filter((/** @type {{seq: number}} */ { seq }) => seq > ack);
    for (const { record, pictures } of changes) {
      if (!pictures) continue;
      lastPictures = { digest: pictures.digest, text: pictures.text ?? held.text };
      record.text += lastPictures.text;
    }
    if (changes.length) writeDrawings();
    await Promise.all(changes.map(({ key, record }) => keep(key, record)));
    ack = Math.max(ack, ...changes.map(({ seq }) => seq));
    if (message.keep) await keepPart(message.keep.name, message.keep.text);
    if (allKept()) dropVersion1();
    sayProgress(message);
    if (message.full.length) retry = window.setTimeout(reportSoon, ROOM_MS, true);
    want = message.want;
    more = Boolean(message.changes.length || message.keep || want || news.size);
  }
}

/** Runs inside My work. @param {Component} component */
export function workList(component) {
  const { listing, saved: file, downloads } = component.data;
  const [isNew, isSaved] = [listing !== list?.data.listing, file && file !== saved];
  [list, saved] = [component, file];
  fetchFiles(downloads);
  runEnded(); // a button in a dialog runs only the dialog
  if (isSaved) noteSaved(allWork());
  if (isNew || isSaved || !component.data.answered) reportSoon();
}

const isListing = () => Boolean(list?.parentElement.isConnected);

/** Tell My work that the session now has the work of every tab, once it has. */
async function answerList() {
  if (!isListing() || news.size) return;
  list?.setStateValue("report", { id: randomName(), runs: runs(), lasting: await lasting(allWork()) });
}

const runs = () => tolerantly(() => runsOfAllTabs(JSON.parse(keptSettings()))) ?? [];

const allWork = () => [...stamps(), ...runs().map((run) => JSON.stringify([run[0], run.at(-1)]))];

/** @param {string} key */
function addToNews(key) {
  newsCount += 1;
  news.set(key, newsCount);
}

let [reportIsWaiting, serverHasNews] = [false, false];

/**
 * While My work is open, it follows the other tabs. At other times, a tab goes on with its own versions.
 * @param {unknown} [isBehind] true if the server has something to say
 */
function reportSoon(isBehind) {
  serverHasNews ||= isBehind === true;
  if (reportIsWaiting) return;
  reportIsWaiting = true;
  inOrder(async () => {
    const due = serverHasNews;
    [reportIsWaiting, serverHasNews] = [false, false];
    if (forgotten || !holdsOurWork()) return;
    if (isListing()) await takeNewsOfOtherTabs();
    if (due || news.size || (isListing() && lacked)) {
      await exchange().catch(() => (retry = window.setTimeout(reportSoon, RETRY_MS, true)));
    }
    await answerList();
  });
}
changesElsewhere.onmessage = reportSoon;
window.addEventListener("storage", reportSoon); // the Lab's runs
document.addEventListener("visibilitychange", reportSoon); // a tab in the background may have been frozen

async function takeNewsOfOtherTabs() {
  writeDrawings();
  for (const key of await catchUp()) addToNews(key);
}

/** Go on with the newest version of every item, whichever tab made it. */
export async function hearOfOtherTabs() {
  await takeNewsOfOtherTabs();
  reportSoon();
}

/** Keep an item that the browser has made itself, and tell the session. @param {string} key @param {any} record null removes */
export function keepItem(key, record) {
  if (forgotten) return;
  writeDrawings();
  keep(key, record);
  addToNews(key);
  reportSoon();
}

/** @param {{keep?: {table: string, progress: number}, want?: string, progress: number, full: string[]}} message */
function sayProgress({ keep: part, want, progress, full }) {
  const percent = `${Math.round(100 * (part?.progress ?? progress))}%`;
  if (part) notice("progress", `Keeping “${part.table}” in this browser: ${percent}. Please leave this tab open.`);
  else if (want) notice("progress", `Opening your table: ${percent}`);
  else notice("progress", full.length ? `The server has no room for “${full[0]}” just now. ${SAFE}` : "");
}

const SAFE = "It is safe in this browser, and opens as soon as there is room. Until then, you can use other data.";

/** Edits are written when the hand lifts or rests. @type {Map<string, {name: string | undefined, points: Points}>} */
const unwritten = new Map();
let timer = 0;

/** @param {string} key @param {string | undefined} name @param {Points} points */
export function keepDrawing(key, name, points) {
  const cleared = beforeClearing.get(points);
  if (cleared) keepCopy(key, cleared);
  if (!unwritten.size) timer = window.setTimeout(writeDrawings, REST_MS);
  unwritten.set(key, { name, points });
  dropCopy(points);
}

/** The keys of the copies that were made of cleared points. @type {WeakMap<Points, string>} */
const copies = new WeakMap();

/** @param {string} key @param {Points} points */
const holds = (key, points) => recordOf(key)?.points.xy === packPoints(points).xy;

/** A drawing that is cleared stays in My work. @param {string} key @param {Points} points */
function keepCopy(key, points) {
  writeDrawings();
  const record = recordOf(key);
  if (forgotten || !record || !holds(key, points)) return;
  const copy = `${key}~cleared~${randomName()}`;
  copies.set(points, copy);
  keepItem(copy, { ...record, name: `${record.name} (before Clear)` });
}

/** Undo has put these points back on the board. @param {Points} points */
function dropCopy(points) {
  const copy = copies.get(points);
  copies.delete(points);
  if (copy && holds(copy, points)) keepItem(copy, null);
}

function writeDrawings() {
  clearTimeout(timer);
  for (const [key, { name, points }] of forgotten ? [] : unwritten) {
    const old = recordOf(key);
    const record = { version: 2, kind: "drawing", name: name ?? old?.name ?? "Drawing", points: packPoints(points) };
    if (JSON.stringify(record) !== JSON.stringify(old)) keep(key, record);
  }
  unwritten.clear();
}
for (const name of ["pointerup", "click", "keyup", "pagehide", "visibilitychange"]) {
  window.addEventListener(name, writeDrawings);
}

window.addEventListener("pagehide", () => {
  if (forgotten) return;
  noteWrites(waitingWrites());
  handOver(ack);
});

const otherTabs = new BroadcastChannel("iaa-playground");
if (!isFigure()) otherTabs.onmessage = startAfresh;

async function forgetEverything() {
  forgotten = true;
  await clearDatabase().catch(() => {});
  otherTabs.postMessage("forgotten");
  startAfresh();
}

/** Loading the page again also drops the undo history, and the session with all that it holds. */
function startAfresh() {
  forgotten = true;
  forgetPlaces();
  forgetSaved();
  forgetWrites();
  events.dispatchEvent(new Event("forgotten"));
  const address = new URL(location.href);
  address.searchParams.delete("scene");
  address.hash = "";
  location.replace(address);
}
