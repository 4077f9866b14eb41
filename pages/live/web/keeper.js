// The browser's half of keeping the visitor's work: see pages/workspace/formats/storage.py.

import { packPoints } from "./bytes.js";
import { clearDatabase } from "./database.js";
import { inTurn, randomName } from "./dom.js";
import { beforeClearing } from "./drawing.js";
import { forgetSaved, lasting, noteSaved } from "./lasting.js";
import { notice } from "./notices.js";
import { dropVersion1, enter, forgetPlaces, keepSettings, leftByVersion1, tolerantly } from "./places.js";
import { runsOfAllTabs } from "./runs.js";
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
} from "./workspace.js";

/** @import { Component, Points } from "./types.js" */

const REST_MS = 300;
const SLOW_MS = 1500;
const RETRY_MS = 5000;

/** The session that was last offered what we hold, and the one that has it. No other may change it. */
let greeted = "";
let joined = "";
let ack = 0;
let forgotten = false;
/** Whether the last report held a part of a file, or items. */
let wasLarge = false;
/** Whether it said that parts are lacking. Another tab may be writing them. */
let lacked = false;
/** The last message of the session that has our work. @type {Component | undefined} */
let latest;
/** The items that have changed without the session, until it has heard of them. Each has a number. @type {Map<string, number>} */
const news = new Map();
let newsCount = 0;
/** The component inside My work, and the name of the last file that was saved there. @type {Component | undefined} */
let list;
let saved = "";
/** The last message of a session that has not joined yet. @type {Component | undefined} */
let early;
let slow = 0;
/** The timer that asks again for room for a file. */
let retry = 0;
/** @type {(() => void)[]} */
const whenJoined = [];
/** Messages are handled in order, though the database answers late. */
let handling = /** @type {Promise<unknown>} */ (Promise.resolve());
/** @param {() => Promise<unknown>} step */
const inOrder = (step) => {
  handling = handling.then(step).catch(console.error);
};

/** @param {string} revision a live view's, which starts with its session */
export const holdsOurWork = (revision) => revision.split(".")[0] === joined;

/** @param {() => void} listener */
export function onJoined(listener) {
  whenJoined.push(listener);
}

/** @param {string} session */
function join(session) {
  if (session === joined) return;
  [joined, ack] = [session, 0];
  clearTimeout(slow);
  notice("progress", "");
  document.documentElement.dataset.work = "kept";
  for (const listener of whenJoined) listener();
}

/** Offer a new session what this browser holds. @param {Component} component */
export function greeter({ data, setStateValue }) {
  runPage = () => inTurn(() => setStateValue("reconnected", randomName()));
  if (data.restored || data.session === greeted) return;
  greeted = data.session;
  joined = "";
  inOrder(async () => {
    writeDrawings();
    news.clear();
    const { settings, link, reloaded } = enter(data.link);
    const records = (await load()).map(({ key, record }) => [key, record]);
    const version1 = leftByVersion1();
    if (!records.length && settings === "{}" && !version1) {
      join(data.session);
      return early && follow(early);
    }
    slow = window.setTimeout(() => notice("progress", "Opening your work…"), SLOW_MS);
    inTurn(() => setStateValue("stored", { records, settings, link, reloaded, version1 }));
  });
}

// After a restart, Streamlit may reconnect without running the page, and then answers no live view ever again.
let runPage = () => {};
new MutationObserver(([{ target }]) => {
  if (target instanceof HTMLElement && target.dataset.testConnectionState === "CONNECTED") runPage();
}).observe(document.querySelector(".stApp") ?? document.body, { attributeFilter: ["data-test-connection-state"] });

/** Runs at the end of every page, and inside My work. @param {Component} component */
export function keeper(component) {
  if (component.data.listing) return followList(component);
  if (component.data.taken) return; // the same data comes again when the theme changes, and is stale by then
  component.data.taken = true;
  inOrder(() => follow(component));
}

/** Make the session's changes, and answer if there is anything to say. @param {Component} component */
async function follow(component) {
  const { data } = component;
  const first = data.restored && data.session !== joined;
  if (data.restored) join(data.session);
  early = data.session === joined ? undefined : component;
  if (early || forgotten) return;
  if (data.forget) return forgetEverything();
  latest = component;
  keepSettings(data.settings);
  const hadNews = news.size > 0;
  for (const [key, number] of news) if (number <= data.heard) news.delete(key);
  /** @type {{seq: number, key: string, record: any}[]} */
  const changes = data.changes.filter((/** @type {{seq: number}} */ { seq }) => seq > ack);
  if (changes.length) writeDrawings();
  ack = Math.max(ack, ...changes.map(({ seq }) => seq));
  await Promise.all(changes.map(({ key, record }) => keep(key, record)));
  if (data.keep) await keepPart(data.keep.name, data.keep.text);
  if (data.restored && allKept()) dropVersion1();
  sayProgress(data);
  clearTimeout(retry);
  if (data.full.length) retry = window.setTimeout(() => inOrder(() => report(component)), RETRY_MS);
  if (hadNews || changes.length) await answerList();
  // Every request repeats the last report, so a large one is followed by one that is not.
  const due = data.changes.length || data.keep || data.want || wasLarge || news.size;
  if (due || (first && (await lackingParts()).length)) await report(component);
}

/** Say what the browser holds, with the part that the session asked for. @param {Component} component */
async function report({ data, setStateValue }) {
  const lacking = await lackingParts();
  const part = data.want && { name: data.want, text: (await readPart(data.want)) ?? null };
  const items = [...news].map(([key, number]) => [number, key, recordOf(key) ?? null]);
  [wasLarge, lacked] = [Boolean(part || items.length), lacking.length > 0];
  inTurn(() => setStateValue("report", { id: randomName(), ack, lacking, part, news: items }));
}

/** @param {Component} component */
function followList(component) {
  const { listing, saved: file } = component.data;
  const [isNew, isSaved] = [listing !== list?.data.listing, file && file !== saved];
  [list, saved] = [component, file];
  if (isSaved) noteSaved(allWork());
  if (isNew || isSaved || !component.data.answered) reportSoon();
}

const isListing = () => Boolean(list?.parentElement.isConnected);

/** Tell My work that the session now has the work of every tab, once it has. */
async function answerList() {
  if (!isListing() || news.size) return;
  const answer = { id: randomName(), runs: runs(), lasting: await lasting(allWork()) };
  inTurn(() => list?.setStateValue("answer", answer));
}

const runs = () => tolerantly(() => runsOfAllTabs(JSON.parse(latest?.data.settings))) ?? [];

const allWork = () => [...stamps(), ...runs().map((run) => JSON.stringify([run[0], run.at(-1)]))];

/** @param {string} key */
function addToNews(key) {
  newsCount += 1;
  news.set(key, newsCount);
}

let reportIsWaiting = false;

/** While My work is open, it follows the other tabs. At other times, a tab goes on with its own versions. */
function reportSoon() {
  if (reportIsWaiting) return;
  reportIsWaiting = true;
  inOrder(async () => {
    reportIsWaiting = false;
    if (forgotten || latest?.data.session !== joined) return;
    if (isListing()) {
      writeDrawings();
      for (const key of await catchUp()) addToNews(key);
    }
    if (news.size || (isListing() && lacked)) await report(latest);
    await answerList();
  });
}
changesElsewhere.onmessage = reportSoon;
window.addEventListener("storage", reportSoon); // the Lab's runs
document.addEventListener("visibilitychange", reportSoon); // a tab in the background may have been frozen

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
  keep(copy, { ...record, name: `${record.name} (before Clear)` });
  addToNews(copy);
  reportSoon();
}

/** Undo has put these points back on the board. @param {Points} points */
function dropCopy(points) {
  const copy = copies.get(points);
  copies.delete(points);
  if (!copy || !holds(copy, points)) return;
  writeDrawings();
  keep(copy, null);
  addToNews(copy);
  reportSoon();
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

const otherTabs = new BroadcastChannel("iaa-playground");
otherTabs.onmessage = startAfresh;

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
  const address = new URL(location.href);
  address.searchParams.delete("scene");
  address.hash = "";
  location.replace(address);
}
