// What Streamlit mounts, and what the live views of a page share.

import { inTurn, isCovered } from "./dom.js";
import { onJoined } from "./keeper.js";
import { mounted, View } from "./view.js";
import "./menu.js";
import "./pictures.js";
import "./practice.js";
import "./theme.js";
import "./uploads.js";

export { copier } from "./copier.js";
export { glossary } from "./glossary.js";
export { greeter, keeper } from "./keeper.js";
export { player } from "./player.js";
export { saver } from "./saver.js";
export { typing } from "./typing.js";

/** @import { Component } from "./types.js" */

const PATIENCE_MS = 10000; // how long leaving a view may wait for the server to hear of its last edits

/** Streamlit calls `live` afresh for every reply, and a view's undo history outlives its page. @type {Map<string, View>} */
const views = new Map();

const measureAll = () => {
  for (const view of mounted()) view.measure();
};
const pageResized = new ResizeObserver(measureAll);
window.addEventListener("resize", measureAll);
onJoined(() => {
  for (const view of mounted()) view.link.joined();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const typing =
    event.target instanceof Element && event.target.matches("textarea, [type=text], input:not(.iaa-live *)");
  const drawing = mounted().find(({ link }) => link.options.editable)?.link.drawing;
  if (!drawing || typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isCovered()) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) drawing.redo();
  else drawing.undo();
});

/** Hold a click on a page link or a download until the server has heard of every edit. @param {MouseEvent} event */
function holdClick(event) {
  const target = event.target instanceof Element && event.target.closest("a, button");
  const unsaved = () => mounted().filter(({ link }) => !link.saved);
  if (!(target instanceof HTMLElement) || !event.isTrusted || target.closest(".iaa-live")) return;
  // A link or an export is of what is on screen, so that must stand still.
  if (target.closest("[data-testid=stPopover]")) for (const view of mounted()) view.controls.pause();
  if (!unsaved().length) return;
  event.preventDefault();
  event.stopPropagation();
  const deadline = performance.now() + PATIENCE_MS;
  const retry = () => {
    for (const { link } of unsaved()) link.flush();
    if (unsaved().length && performance.now() < deadline) setTimeout(retry, 30);
    else target.click();
  };
  retry();
}
document.addEventListener("click", holdClick, true);

for (const name of ["pointerdown", "keydown"]) {
  const hush = (/** @type {Event} */ { target }) => {
    for (const view of mounted()) if (!(target instanceof Node && view.element.contains(target))) view.link.hush();
  };
  document.addEventListener(name, hush, true);
}

/** @param {Component} component */
export function live({ data, parentElement, setStateValue }) {
  const view = views.get(data.options.key) ?? new View(data.options);
  views.set(data.options.key, view);
  const moved = view.element.parentNode !== parentElement;
  if (moved) {
    // For the style sheets. With `[class*=…]`, each request would restyle the view, as its container's classes change.
    view.element.dataset.view = data.options.key;
    parentElement.append(view.element);
    view.filling.choose("");
    view.link.restart();
    // Neither a tab nor the back button waits for edits to be saved. A page has one board at most.
    if (view.board) for (const other of views.values()) if (other !== view) view.link.inherit(other.link);
    const page = document.querySelector("[data-testid=stMainBlockContainer]");
    if (page) pageResized.observe(page);
  }
  view.link.transmit = (request) => {
    if (parentElement.isConnected) inTurn(() => setStateValue("request", request));
  };
  // A reply that we have seen comes again when the theme changes.
  if (moved || data.taken || data.points) view.measure();
  if (!data.taken || moved) view.link.receive(data);
  data.taken = true;
}
