// The live view: controls, a board and panels, painted together in one animation frame.

import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { element, inTurn, setText } from "./dom.js";
import { Handles } from "./handles.js";
import { onJoined } from "./keeper.js";
import { Link } from "./link.js";
import { Panels } from "./panels.js";
import { ProgressBar } from "./progress.js";
import { Toolbar } from "./toolbar.js";
import { Tools } from "./tools.js";
import "./uploads.js";

export { copier } from "./copier.js";
export { greeter, keeper } from "./keeper.js";

/** @import { Component, Frame, Options } from "./types.js" */

const NOTICE_MS = 600; // how long a frame may be behind the controls before it is dimmed
const PATIENCE_MS = 10000; // how long leaving a view may wait for the server to hear of its last edits

/** Streamlit calls `live` afresh for every reply, and a view's undo history outlives its page. @type {Map<string, View>} */
const views = new Map();

class View {
  #waiting = false;
  #dimming = 0;
  /** @type {Frame | undefined} */
  #painted;
  /** These four are made when a board is first needed. @type {Board | undefined} */
  board;
  /** @type {Tools | undefined} */
  tools;
  /** @type {Toolbar | undefined} */
  toolbar;
  /** @type {Handles | undefined} */
  handles;
  #progress = new ProgressBar();
  #legend = element("p", { class: "iaa-legend" });
  #notes = element("div", { class: "iaa-notes", role: "status" });

  /** @param {Options} options */
  constructor(options) {
    const repaint = () => this.repaint();
    this.link = new Link(options, repaint);
    this.controls = new Controls(this.link);
    this.panels = new Panels(this.link, (spot) => {
      if (this.board) this.board.spot = spot;
      repaint();
    });
    this.element = element("div", { class: "iaa-live" });
    this.#arrange();
  }

  /** Lay the view out with a board or without one. A tab may change between the two with its data. */
  #arrange() {
    const repaint = () => this.repaint();
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const stage = element("div", { class: this.link.options.board ? "iaa-stage" : "iaa-sheet" });
    const centre = element("div", { class: "iaa-centre" }, this.#progress.element);
    if (this.link.options.board) {
      this.board ??= new Board(this.link, repaint);
      this.tools ??= new Tools(this.board, repaint);
      this.toolbar ??= new Toolbar(this.link, this.tools, repaint);
      this.handles ??= new Handles(this.board);
      const caption = element("div", { class: "iaa-caption", tabindex: 0 }, this.#legend, this.#notes);
      centre.append(this.toolbar.element, this.board.element, caption);
      stage.append(element("div", { class: "iaa-hands-on" }, this.controls.element, centre), this.panels.element);
    } else {
      centre.append(this.panels.element, this.#legend, this.#notes);
      stage.append(this.controls.element, centre);
    }
    this.element.replaceChildren(stage);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.measure();
  }

  get hasBoard() {
    return Boolean(this.board && this.element.contains(this.board.element));
  }

  /** Tell the style sheet how much of the window is taken above the view, so that it can fill the rest. */
  measure() {
    if (!this.board || !this.hasBoard || !this.element.isConnected) return;
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? 0;
    this.element.style.setProperty("--above", `${Math.round(this.element.getBoundingClientRect().top + scrolled)}px`);
    this.board.readTheme();
    this.repaint();
  }

  repaint() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.#paint();
    });
  }

  #paint() {
    const { frame, current, options } = this.link;
    if (options.board !== this.hasBoard) this.#arrange();
    this.controls.paint();
    this.#progress.paint(this.link.progress);
    if (options.board) for (const part of [this.toolbar, this.board, this.handles]) part?.paint();
    this.panels.paint(this.board?.spotsUnderPointer ?? []);
    setText(this.#legend, frame?.legend ?? "");
    const notes = [...(frame?.hint && !options.board ? [frame.hint] : []), ...(frame?.notes ?? [])];
    setText(this.#notes, notes.join(" "));
    if (this.board) this.board.element.dataset.tool = options.editable ? this.tools?.tool : "none";
    this.element.setAttribute("aria-busy", String(!current));
    clearTimeout(this.#dimming);
    if (current || frame !== this.#painted) this.#dim(false);
    if (!current) this.#dimming = window.setTimeout(() => this.#dim(true), NOTICE_MS);
    this.#painted = frame;
  }

  /** Fade what no longer fits the controls, and any chart beside the view too. @param {boolean} behind */
  #dim(behind) {
    this.element.classList.toggle("iaa-behind", behind);
    this.element.closest('[class*="st-key-iaa-view-"]')?.toggleAttribute("data-iaa-behind", behind);
  }
}

const mounted = () => [...views.values()].filter((view) => view.element.isConnected);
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
  if (!drawing || typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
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
    parentElement.append(view.element);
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
