// A class in the lecturer's browser. Every tab can read it, and one tab leads it.

import { randomName } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { readStored, tolerantly } from "../../workspace/web/web-storage.js";
import { CLASS_NAME } from "./entry.js";

/** @import { ClassRecord } from "./types.js" */

const LEADER = `${CLASS_NAME}-leader`;
/** After so long, another tab takes over. A browser runs the timers of a hidden tab only once a minute. */
const SILENCE_MS = { visible: 4000, hidden: 90000 };
const NOT_KEPT = "This browser cannot keep the class: its storage is full or turned off. Do not reload this page.";
const thisPage = randomName();

/** @returns {ClassRecord | undefined} */
export const keptClass = () => readStored(() => localStorage, CLASS_NAME) ?? undefined;

/** @param {ClassRecord} record */
export function keepClass(record) {
  const isKept = tolerantly(() => localStorage.setItem(CLASS_NAME, JSON.stringify(record)) ?? true);
  notice("class-storage", isKept ? "" : NOT_KEPT);
}

export function dropClass() {
  tolerantly(() => localStorage.removeItem(CLASS_NAME));
  notice("class-storage", "");
  stepDown();
}

/** @returns {{page: string, at: number} | undefined} */
const leader = () => readStored(() => localStorage, LEADER) ?? undefined;

export function anotherTabLeads() {
  const { page, at } = leader() ?? { page: thisPage, at: 0 };
  return page !== thisPage && Date.now() < at + SILENCE_MS[document.hidden ? "hidden" : "visible"];
}

/** Whether another tab has led since this one did. Our copy of the class is then out of date. */
export const isReplaced = () => (leader()?.page ?? thisPage) !== thisPage;

/** Say so every second. */
export const takeTheLead = () =>
  tolerantly(() => localStorage.setItem(LEADER, JSON.stringify({ page: thisPage, at: Date.now() })));

/** It leaves a mark, since another tab that once led must still find that it was replaced. */
function stepDown() {
  if (leader()?.page === thisPage) localStorage.setItem(LEADER, JSON.stringify({ page: thisPage, at: 0 }));
}
window.addEventListener("pagehide", stepDown);
