// Using localStorage and sessionStorage, which may be forbidden, as in some frames. The workspace says so.
// A figure in another site's page is not the visitor's work, so it never uses them.

import { isFigure } from "../../live/web/dom.js";

/** @template T @param {() => T} use */
export function tolerantly(use) {
  try {
    return isFigure() ? undefined : use();
  } catch {
    return undefined;
  }
}

/** @param {() => Storage} storage @param {string} name */
export const readStored = (storage, name) => tolerantly(() => JSON.parse(storage().getItem(name) ?? "null"));
