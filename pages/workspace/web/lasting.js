// How long the work will last. A browser may delete a site's storage, as Safari does after seven days without a visit.

import { readStored, tolerantly } from "./web-storage.js";

const NAME = "iaa-playground-2-saved";

let asked = false;

/** Ask once there is something to keep, because Firefox puts the question to the visitor. */
export function askToPersist() {
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}

/** A file of all the work has been saved. @param {string[]} work a text for each item, which changes when it does */
export const noteSaved = (work) =>
  tolerantly(() => localStorage.setItem(NAME, JSON.stringify({ at: Date.now(), work })));

export const forgetSaved = () => tolerantly(() => localStorage.removeItem(NAME));

/** As `Lasting` in pages/workspace/formats/storage.py. @param {string[]} work as for `noteSaved` */
export async function lasting(work) {
  const saved = readStored(() => localStorage, NAME);
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  return {
    persistent: (await navigator.storage?.persisted?.().catch(() => false)) ?? false,
    days: saved ? Math.round((midnight(Date.now()) - midnight(saved.at)) / 86_400_000) : null,
    unsaved: work.some((item) => !saved?.work.includes(item)),
  };
}
