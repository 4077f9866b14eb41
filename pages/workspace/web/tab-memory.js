// What outlives a reload and a restart of the server, but not this browser tab.

import { tabName } from "./tab-settings.js";
import { tolerantly } from "./web-storage.js";

const NAME = "iaa-playground-tab";

/** @type {Record<string, any>} */
let memory = {};
tolerantly(() => {
  const stored = JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
  // After “Forget everything” the tab has another name.
  if (stored.tab === tabName) memory = stored;
  else sessionStorage.removeItem(NAME);
});

/** @param {string} name */
export const recall = (name) => memory[name];

/** @param {string} name @param {unknown} value anything that JSON can hold */
export function remember(name, value) {
  memory[name] = value;
  tolerantly(() => sessionStorage.setItem(NAME, JSON.stringify({ ...memory, tab: tabName })));
}
