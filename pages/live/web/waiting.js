// Saying that the server has gone silent, for as long as a view on the page waits for it.

import { allKept } from "../../workspace/web/workspace.js";
import { notice } from "./notices.js";

/** @import { View } from "./view.js" */

const CHECK_MS = 500;
let timer = 0;

/** @param {() => View[]} views those on the page */
export function sayIfStalled(views) {
  clearTimeout(timer);
  const stalled = views().filter(({ link }) => link.stalled);
  const drawn = stalled.some(({ link: { options } }) => options.editable && !options.slide);
  const safe = drawn && allKept() ? " Your drawing is safe in this browser, and you can go on drawing." : "";
  notice("connection", stalled.length ? `Waiting for the server. It is busy, or the connection is slow.${safe}` : "");
  if (stalled.length) timer = window.setTimeout(sayIfStalled, CHECK_MS, views);
}
