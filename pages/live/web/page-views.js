// The live views of a page: giving each its place, and what they share. See pages/shell/live_view.py.

import { unheard } from "../../shell/web/page-runs.js";
import { events, post } from "./api.js";
import { isCovered, within } from "./dom.js";
import { mounted, View } from "./view.js";

/** @import { Component } from "./types.js" */

/** A view's undo history outlives its page. @type {Map<string, {view: View, edition?: string}>} */
const views = new Map();

const measureAll = () => {
  for (const view of mounted()) view.measure();
};
const pageResized = new ResizeObserver(measureAll);
window.addEventListener("resize", measureAll);
events.addEventListener("joined", () => {
  for (const view of mounted()) view.link.flush();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const typing = within(event, "textarea, [type=text], input:not(.iaa-live *)");
  const drawing = mounted().find(({ link }) => link.options.editable)?.link.drawing;
  if (!drawing || typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isCovered()) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) drawing.redo();
  else drawing.undo();
});

unheard.push(() => {
  const unsaved = mounted().filter(({ link }) => !link.saved);
  for (const { link } of unsaved) link.flush();
  return unsaved.length > 0;
});

// A link or an export is of what is on screen, so that must stand still.
document.addEventListener(
  "click",
  (event) => {
    if (within(event, "[data-testid=stPopover]")) for (const view of mounted()) view.controls.pause();
  },
  true,
);

/** Streamlit calls this in every run of the page, and when the theme changes. @param {Component} component */
export function live({ data, parentElement }) {
  const { key } = data.options;
  const { view, edition } = views.get(key) ?? { view: new View(data.options) };
  views.set(key, { view, edition: data.edition });
  const moved = view.element.parentNode !== parentElement;
  if (moved) {
    // For the style sheets. With `[class*=…]`, each run would restyle the view, as its container's classes change.
    view.element.dataset.view = key;
    parentElement.classList.add("iaa-place");
    parentElement.append(view.element, view.figure.element);
    view.filling.choose("");
    // The Back button does not wait for edits to be saved. An edit names its drawing, so any view can deliver it.
    for (const other of views.values()) if (other.view !== view) view.link.inherit(other.view.link);
    const page = document.querySelector("[data-testid=stMainBlockContainer]");
    if (page) pageResized.observe(page);
  }
  view.measure();
  view.repaint();
  if (data.reply) return void view.link.receive(data.reply);
  view.link.transmit = async (request, header) => {
    if (!parentElement.isConnected) return undefined;
    const reply = await post("frame", request, { ...header, about: key });
    return reply.overtaken ? undefined : reply;
  };
  if (moved || edition !== data.edition) view.link.restart();
}
