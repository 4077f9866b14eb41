// Keeps this tab's settings, drawings and table in sessionStorage, so that a reload or a restarted server loses none.

import { packPoints } from "./bytes.js";

/** @import { Component, Points } from "./types.js" */

const NAME = "iaa-playground-1";
const MOST_SKETCHES = 20;
const PATIENCE_MS = 8000;

/** @typedef {{link: string, settings: string, sketches: Record<string, object>, table: string}} Kept */

/** @param {string} link @returns {Kept} */
const nothingOn = (link) => ({ link, settings: "{}", sketches: {}, table: "" });
let kept = nothingOn("");
/** The server's table, which waits here until its session has taken what we hold. */
let offered = { session: "none", table: "" };
/** Edits are packed only when they are written. @type {Map<string, Points | null>} */
const unwritten = new Map();
let offeredTo = "";
/** The server's session that has taken what we hold. No other may overwrite it. */
let restoredTo = "";
let timer = 0;

try {
  kept = { ...kept, ...JSON.parse(sessionStorage.getItem(NAME) ?? "{}") };
} catch {
  // Storage may be forbidden, as in some frames. Then only a reload is not covered.
}

let release = () => {};
/** After a reload, views wait for this: a click on the unrestored points would overwrite the kept drawing. @type {Promise<void>} */
export const restoring = new Promise((done) => {
  release = done;
  setTimeout(done, Object.keys(kept.sketches).length ? PATIENCE_MS : 0);
});

function write() {
  clearTimeout(timer);
  for (const [key, points] of unwritten) {
    delete kept.sketches[key];
    if (points) kept.sketches[key] = packPoints(points);
  }
  unwritten.clear();
  kept.sketches = Object.fromEntries(Object.entries(kept.sketches).slice(-MOST_SKETCHES));
  try {
    sessionStorage.setItem(NAME, JSON.stringify(kept));
  } catch {
    // As above, or the storage is full.
  }
}

function writeSoon() {
  clearTimeout(timer);
  timer = window.setTimeout(write, 300);
}

window.addEventListener("pagehide", write);

/** @param {string} revision a reply's, which starts with its session */
export const isRestored = (revision) => revision.split(".")[0] === restoredTo;

/** @param {string} key @param {Points | null} points */
export function keepSketch(key, points) {
  unwritten.set(key, points);
  writeSoon();
}

/** @param {string} settings JSON */
export function keepSettings(settings) {
  kept.settings = settings;
  writeSoon();
}

function keepTable() {
  if (!isRestored(offered.session) || kept.table === offered.table) return;
  kept.table = offered.table;
  writeSoon();
}

/** @param {Component} component */
export function tableKeeper({ data }) {
  offered = data;
  keepTable();
}

/** Runs on every page. A new session is offered what we hold, unless it was opened by a different share link. @param {Component} component */
export function keeper({ data, setStateValue }) {
  if (data.session !== offeredTo) {
    offeredTo = data.session;
    if (data.link && data.link !== kept.link) kept = nothingOn(data.link);
    const nothing = kept.settings === "{}" && !Object.keys(kept.sketches).length;
    write();
    if (nothing) restoredTo = data.session;
    else setStateValue("kept", { ...kept, session: data.session });
  }
  if (data.opened) {
    // Edits made on top of a link outrank it when it is opened again by a reload. A file outranks what we held.
    const { sketches, file } = data.opened;
    kept.sketches = file ? sketches : { ...sketches, ...kept.sketches };
    data.opened = null;
    writeSoon();
  }
  if (data.restored) restoredTo = data.session;
  if (isRestored(data.session)) release();
  if (isRestored(data.session) && data.settings) keepSettings(data.settings);
  keepTable();
  data.settings = null; // the same data comes again when the theme changes, and is stale by then
}
