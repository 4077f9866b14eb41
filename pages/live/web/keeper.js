// The browser's half of keeping the visitor's work: see pages/sharing/storage.py.

import { packPoints } from "./bytes.js";
import { clearDatabase } from "./database.js";
import { inTurn, randomName } from "./dom.js";
import { notice } from "./notices.js";
import { dropVersion1, enter, forgetPlaces, keepSettings, leftByVersion1 } from "./places.js";
import { allKept, keep, keepPart, lackingParts, load, readPart, recordOf } from "./workspace.js";

/** @import { Component, Points } from "./types.js" */

const REST_MS = 300;
const SLOW_MS = 1500;
const RETRY_MS = 5000;

/** The session that was last offered what we hold, and the one that has it. No other may change it. */
let greeted = "";
let joined = "";
let ack = 0;
let forgotten = false;
let carriedPart = false;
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

/** Runs at the end of every page. @param {Component} component */
export function keeper(component) {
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
  keepSettings(data.settings);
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
  // Every request repeats the last report, so one that holds a part is followed by one that does not.
  if (!(first || data.changes.length || data.keep || data.want || carriedPart)) return;
  if (first && !((await lackingParts()).length || data.changes.length || data.want)) return;
  await report(component);
}

/** Say what the browser holds, with the part that the session asked for. @param {Component} component */
async function report({ data, setStateValue }) {
  const lacking = await lackingParts();
  const part = data.want && { name: data.want, text: (await readPart(data.want)) ?? null };
  carriedPart = Boolean(part);
  inTurn(() => setStateValue("report", { id: randomName(), ack, lacking, part }));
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
  if (!unwritten.size) timer = window.setTimeout(writeDrawings, REST_MS);
  unwritten.set(key, { name, points });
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
  const address = new URL(location.href);
  address.searchParams.delete("scene");
  address.hash = "";
  location.replace(address);
}
