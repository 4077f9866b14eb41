// A page that goes away takes with it the writes that still wait for a busy database. So it notes them in
// localStorage, which never waits, and the next page makes them. At worst, one made twice leaves a spare copy.

import { replaceVersions } from "./database.js";
import { readStored, tolerantly } from "./web-storage.js";

/** @typedef {Parameters<typeof replaceVersions>} Write */

const NAME = "iaa-playground-2-unfinished";

/** @returns {Write[]} */
const noted = () => readStored(() => localStorage, NAME) ?? [];

export const forgetWrites = () => tolerantly(() => localStorage.removeItem(NAME));

/** @param {Write[]} writes */
export function noteWrites(writes) {
  if (writes.length) tolerantly(() => localStorage.setItem(NAME, JSON.stringify([...noted(), ...writes])));
}

/** A write that the database refuses stays noted, and the page after this one tries again. */
export const finishWrites = () => Promise.allSettled(noted().map(finish));

/** @param {Write} write */
async function finish(write) {
  await replaceVersions(...write);
  // The notes are read again, because another tab may have changed them meanwhile.
  const others = noted().filter((other) => JSON.stringify(other) !== JSON.stringify(write));
  forgetWrites();
  noteWrites(others);
}
