// When the page runs. Streamlit may drop a button's click, or a field's new value on a change of page, if another
// request follows it at once. Our routes are a second line, too. So a click waits until what came before is heard.

import { events } from "../../live/web/api.js";
import { randomName, within } from "../../live/web/dom.js";

/** @import { Component } from "../../live/web/types.js" */

const PATIENCE_MS = 10000;
const OURS = ".iaa-live, .iaa-lecture";
const BUTTONS = ".stButton, .stFormSubmitButton";
/** These keep their own value, so they wait only for a button before them, and not for our routes. */
const CHOICES = "[role=tab], .stCheckbox label, .stRadio label, .stButtonGroup button";

/** Each says whether the server has yet to hear of something, and hurries it. @type {(() => boolean)[]} */
export const unheard = [];

/** @type {Component["setStateValue"]} */
let setState = () => {};
/** Until when we wait for the end of a run that a button or we ourselves have asked for. */
let runningUntil = 0;
/** Whether the page must run after that, and whether an input may have changed since the last run ended. */
let [isDue, touched] = [false, false];
let timer = 0;

const isRunning = () => performance.now() < runningUntil;

/** @param {Component} component one that is on every page */
export function runThrough({ setStateValue }) {
  setState = setStateValue;
}

/** Call it at the end of every run. */
export function runEnded() {
  [runningUntil, touched] = [0, false];
  document.documentElement.toggleAttribute("data-outdated", false);
  if (isDue) runPage();
}

function runPage() {
  document.documentElement.toggleAttribute("data-outdated", true);
  clearTimeout(timer);
  isDue = isRunning();
  if (isDue) {
    timer = window.setTimeout(runPage, runningUntil - performance.now() + 1);
  } else {
    runningUntil = performance.now() + PATIENCE_MS;
    setState("report", randomName());
  }
}
events.addEventListener("outdated", runPage);

// After a restart, Streamlit may reconnect without running the page, and we would never hear of the new session.
new MutationObserver(([{ target }]) => {
  if (!(target instanceof HTMLElement && target.dataset.testConnectionState === "CONNECTED")) return;
  runningUntil = 0;
  runPage();
}).observe(document.querySelector(".stApp") ?? document.body, { attributeFilter: ["data-test-connection-state"] });

for (const name of ["input", "focusout"]) {
  document.addEventListener(name, (event) => {
    touched ||= Boolean(within(event, "input:not([type=file]), textarea")) && !within(event, OURS);
  });
}

/** @type {{target: HTMLElement, until: number}[]} */
const held = [];

/** @param {HTMLElement} target */
function mustWait(target) {
  if (touched && target.matches("[data-testid=stPageLink] a") && !isRunning()) runPage();
  return (!target.matches(CHOICES) && unheard.some((isUnheard) => isUnheard())) || isRunning();
}

/** A button that opens another tab has the row of tabs drawn anew. @param {HTMLElement} target */
function clickLate(target) {
  const tabs = !target.isConnected && target.role === "tab" ? [...document.querySelectorAll("[role=tab]")] : [];
  const successor = tabs.find((tab) => tab.textContent === target.textContent);
  (successor instanceof HTMLElement ? successor : (target.querySelector("input") ?? target)).click();
}

function release() {
  while (held.length && !(performance.now() < held[0].until && mustWait(held[0].target)))
    clickLate(held.splice(0, 1)[0].target);
  document.documentElement.toggleAttribute("data-holding", held.length > 0);
  if (held.length) setTimeout(release, 20);
}

/** @param {MouseEvent} event */
function holdClick(event) {
  const target = within(event, `a, button, ${CHOICES}`);
  if (!(target instanceof HTMLElement) || target.closest(OURS) || event.ctrlKey || event.metaKey) return;
  const runsThePage = target.closest(`${BUTTONS}, ${CHOICES}, [data-testid=stPageLink], .stPopover`);
  if (runsThePage && event.isTrusted && (held.length || mustWait(target))) {
    event.preventDefault();
    event.stopPropagation();
    if (held.push({ target, until: performance.now() + PATIENCE_MS }) === 1) release();
  } else if (target.closest(BUTTONS)) runningUntil = performance.now() + PATIENCE_MS;
}
document.addEventListener("click", holdClick, true);

/** A mouse opens a tab as its button goes down. @param {PointerEvent} event */
function holdPress(event) {
  if (event.pointerType === "mouse" && !event.button && within(event, "[role=tab]")) holdClick(event);
}
document.addEventListener("pointerdown", holdPress, true);
