// Saving a text that the server has sent as a file.

import { element, inTurn } from "./dom.js";

/** @import { Component } from "./types.js" */

/** The server repeats a file until it hears that it was saved. */
const saved = new Set();

/** @param {Component} component */
export function saver({ data: { id, name, text }, setStateValue }) {
  if (!id || saved.has(id)) return;
  saved.add(id);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  inTurn(() => setStateValue("saved", id));
}
