// Saving a file that the server has sent: see pages/shell/saving.py.

import { inflated } from "./bytes.js";
import { element, inTurn } from "./dom.js";

/** @import { Component } from "./types.js" */

/** The server repeats a file until it hears that it was saved. */
const saved = new Set();

/** @param {Component} component */
export function saver({ data: { id, name, packed }, setStateValue }) {
  if (!id) return;
  inTurn(() => setStateValue("saved", id));
  if (saved.has(id)) return;
  saved.add(id);
  inflated(packed).then((content) => {
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
