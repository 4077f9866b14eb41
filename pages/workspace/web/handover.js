// A reload may come while work is on its way from the server. The old session waits a while, so the new page fetches it.

import { credentials, holdsOurWork, post } from "../../live/web/api.js";
import { recall, remember } from "./tab-memory.js";
import { keepLateSettings } from "./tab-settings.js";
import { keep, keepPart, lackingParts, loadOwn } from "./workspace.js";

/** It is stored only between two pages, so a copy of an open tab never takes over that tab's session. */
let left = recall("left");
remember("left", undefined);
window.addEventListener("pageshow", () => remember("left", undefined));

/** @param {number} ack the number of the last change that the database holds */
export const handOver = (ack) => remember("left", holdsOurWork() ? { ack, sender: credentials() } : left);

/** Never fails, since what the browser holds must open in any case. */
export const takeOver = () => keepTheRest().catch(() => (left = undefined));

/** A session that has gone refuses, and so has nothing more to say. */
async function keepTheRest() {
  if (left) await loadOwn();
  while (left) {
    const report = { ack: left.ack, lacking: await lackingParts() };
    const { changes = [], keep: part, page } = await post("work", report, left.sender);
    if (page?.settings) keepLateSettings(page.settings.text);
    for (const { seq, key, record } of changes) {
      await keep(key, record);
      left.ack = seq;
    }
    if (part) await keepPart(part.name, part.text);
    if (!(changes.length || part)) left = undefined;
  }
}
