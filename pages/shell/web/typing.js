// What is typed in a field of pages/shell/fields.py is held here until it is kept with the visitor's work.
// After a reload or a restart of the server, it goes back into its field.

import { holdsOurWork } from "../../live/web/api.js";
import { within } from "../../live/web/dom.js";
import { recall, remember } from "../../workspace/web/tab-memory.js";
import { allKept } from "../../workspace/web/workspace.js";

/** @import { Component } from "../../live/web/types.js" */
/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} key that of the widget which it was typed in
 * @property {string} session
 * @property {string[]} over the texts that the field may have been left with. No other is ever written over
 */

const REST_MS = 700;
const HURRY_MS = 30;
const FIELD = "[class*=st-key-iaa-field-]";

/** By the name of the field, which is its widget's key without the random end. @type {Record<string, Draft>} */
const drafts = recall("typing") ?? {};
/** What the server last said. @type {{session: string, texts: Record<string, string>}} */
let heard = { session: "", texts: {} };
let timer = 0;

/** @param {string} key */
const nameOf = (key) => key.slice(0, key.lastIndexOf("-"));
/** @param {string} name */
const keyOf = (name) => Object.keys(heard.texts).find((key) => nameOf(key) === name) ?? "";

/** @param {Component} component */
export function typing({ data }) {
  const newSession = data.session !== heard.session;
  heard = data;
  if (newSession) checkSoon(HURRY_MS);
}

document.addEventListener("input", (event) => {
  const [field, box] = [within(event, FIELD), within(event, ".stTextArea textarea, .stTextInput input")];
  const key = field?.className.match(/iaa-field-[\w-]+/)?.[0];
  if (!field || !key || !isBox(box)) return;
  const over = drafts[nameOf(key)]?.over ?? [heard.texts[key]];
  drafts[nameOf(key)] = { text: box.value, key, session: heard.session, over };
  remember("typing", drafts);
  field.setAttribute("data-kept", "no");
  checkSoon();
});

/** @param {unknown} box */
const isBox = (box) => box instanceof HTMLTextAreaElement || box instanceof HTMLInputElement;

function checkSoon(delay = REST_MS) {
  clearTimeout(timer);
  if (Object.keys(drafts).length) timer = window.setTimeout(checkAll, delay);
}

function checkAll() {
  const before = JSON.stringify(drafts);
  if (holdsOurWork(heard.session)) {
    for (const [name, draft] of Object.entries(drafts)) if (isDone(name, draft)) delete drafts[name];
  }
  if (JSON.stringify(drafts) !== before) remember("typing", drafts);
  const toPutBack = Object.entries(drafts).some(([name, { session }]) => session !== heard.session && keyOf(name));
  checkSoon(toPutBack ? HURRY_MS : REST_MS);
}

/** Take the draft one step nearer to being kept. @param {string} name @param {Draft} draft */
function isDone(name, draft) {
  const interrupted = draft.session !== heard.session;
  const key = interrupted ? keyOf(name) : draft.key;
  const field = document.querySelector(`.st-key-${key}`);
  if (!field) return !interrupted; // a field reports as it is left
  const [box, kept] = [field.querySelector("textarea, input"), heard.texts[key]];
  if (!isBox(box) || box.disabled || kept === undefined) return false;
  if (kept === draft.text.trim()) {
    if (allKept()) field.setAttribute("data-kept", "yes");
    return allKept();
  }
  if (interrupted && !draft.over.includes(kept)) return true;
  draft.over = [...new Set([...draft.over, kept, draft.text.trim()])];
  if (interrupted) fill(box, draft.text);
  // A single line may be half done, so it is reported only when it is left.
  if (interrupted || box instanceof HTMLTextAreaElement) setTimeout(() => report(box));
  return false;
}

/** React ignores a value that is set in the usual way. @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} text */
function fill(box, text) {
  Reflect.set(Object.getPrototypeOf(box), "value", text, box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  if (document.activeElement === document.body) box.focus();
}

/** @param {Element} box */
function report(box) {
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, metaKey: true, bubbles: true }));
}
