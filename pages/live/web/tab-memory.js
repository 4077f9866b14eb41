// What outlives a reload and a restart of the server, but not this browser tab.

import { tabName } from "./places.js";

const NAME = "iaa-playground-tab";

/** @type {Record<string, any>} */
let memory = {};
try {
  const stored = JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
  // After “Forget everything” the tab has another name.
  if (stored.tab === tabName) memory = stored;
  else sessionStorage.removeItem(NAME);
} catch {} // the workspace says so if storage is forbidden

/** @param {string} name */
export const recall = (name) => memory[name];

/** @param {string} name @param {unknown} value anything that JSON can hold */
export function remember(name, value) {
  memory[name] = value;
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ ...memory, tab: tabName }));
  } catch {}
}
