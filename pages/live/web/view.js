// The live view: controls, a board and panels, painted together in one animation frame.

import { markTerms } from "../../lessons/web/glossary.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { element, setText } from "./dom.js";
import { Figure } from "./figure.js";
import { Filling } from "./filling.js";
import { Handles } from "./handles.js";
import { Link } from "./link.js";
import { Panels } from "./panels.js";
import { ProgressBar } from "./progress.js";
import { Toolbar } from "./toolbar.js";
import { Tools } from "./tools.js";
import { sayIfStalled } from "./waiting.js";

/** @import { Frame, Options } from "./types.js" */
/**
 * @typedef {object} Parts what a layout places
 * @property {HTMLElement} controls
 * @property {HTMLElement[]} board the toolbar and the board under it, or nothing
 * @property {HTMLElement} panels
 * @property {HTMLElement} progress
 * @property {HTMLElement} legend
 * @property {HTMLElement} notes
 */

const NOTICE_MS = 600; // how long a frame may be behind the controls before it is dimmed

/** @type {WeakMap<Element, View>} */
const byElement = new WeakMap();

/** The views that are on the page. */
export const mounted = () => [...document.querySelectorAll(".iaa-live")].flatMap((each) => byElement.get(each) ?? []);

/** The layout of the Playground and the lessons. @param {Parts} parts */
function onPage({ controls, board, panels, progress, legend, notes }) {
  const centre = element("div", { class: "iaa-centre" }, progress);
  if (!board.length) {
    centre.append(panels, legend, notes);
    return [element("div", { class: "iaa-sheet" }, controls, centre)];
  }
  centre.append(...board, element("div", { class: "iaa-caption", tabindex: 0 }, legend, notes));
  return [element("div", { class: "iaa-stage" }, controls, centre, panels)];
}

export class View {
  /** Called when the user or the server has changed something. */
  onChange = () => {};
  #waiting = false;
  #dimming = 0;
  #drawing = "";
  /** @type {Frame | undefined} */
  #painted;
  /** These are made when a board is first needed. @type {Board | undefined} */
  board;
  /** The toolbar, and the board under it. @type {HTMLElement[]} */
  #boardElements = [];
  /** @type {{paint: () => void}[]} */
  #boardPainters = [];
  /** It stands beside the view's element. */
  figure = new Figure();
  #layout;
  #progress = new ProgressBar();
  #legend = element("p", { class: "iaa-legend" });
  #notes = element("div", { class: "iaa-notes", role: "status" });

  /** @param {Options} options @param {(parts: Parts) => Node[]} [layout] */
  constructor(options, layout = onPage) {
    this.#layout = layout;
    this.element = element("div", { class: "iaa-live" });
    this.link = new Link(options, () => {
      this.repaint();
      this.onChange();
    });
    this.controls = new Controls(this.link);
    this.filling = new Filling(this.element, () => this.refit());
    this.panels = new Panels(this.link, this.filling, (spot) => {
      if (this.board) this.board.spot = spot;
      this.repaint();
    });
    byElement.set(this.element, this);
    this.#arrange();
  }

  /** Lay the view out with a board or without one. A tab may change between the two with its data. */
  #arrange() {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    if (this.#wantsBoard && !this.board) this.#makeBoard();
    const board = this.#wantsBoard ? this.#boardElements : [];
    const [controls, panels, progress] = [this.controls.element, this.panels.element, this.#progress.element];
    const parts = { controls, board, panels, progress, legend: this.#legend, notes: this.#notes };
    this.element.replaceChildren(...this.#layout(parts));
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.measure();
  }

  #makeBoard() {
    const repaint = () => this.repaint();
    this.board = new Board(this.link, repaint);
    this.board.element.append(this.filling.button("board"));
    const tools = new Tools(this.board, repaint);
    const toolbar = new Toolbar(this.link, tools, repaint);
    tools.joinToolbar(toolbar.element);
    this.#boardElements = [toolbar.element, this.board.element];
    this.#boardPainters = [toolbar, tools, this.board, new Handles(this.board)];
  }

  get #wantsBoard() {
    return this.link.options.board && this.link.shows("board");
  }

  get hasBoard() {
    return Boolean(this.board && this.element.contains(this.board.element));
  }

  /** Tell the style sheet how much of the window is taken above the view, so that it can fill the rest. */
  measure() {
    if (!this.board || !this.hasBoard || !this.element.isConnected) return;
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? 0;
    const above = `${Math.round(this.element.getBoundingClientRect().top + scrolled)}px`;
    if (!this.filling.name) this.element.style.setProperty("--above", above);
    const end = this.board.element.getBoundingClientRect().bottom - this.element.getBoundingClientRect().top;
    this.element.style.setProperty("--board-end", `${Math.ceil(end)}px`);
    this.board.readTheme();
    this.repaint();
  }

  /** The view has just got its place or a new size. Paint it at once, so that the screen never shows it half done. */
  refit() {
    this.measure();
    this.#paint();
    this.panels.fit();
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
    const { frame, current, fitting, remark, stalled } = this.link;
    if (this.#wantsBoard !== this.hasBoard) this.#arrange();
    this.controls.paint();
    this.#progress.paint(this.link.progress);
    this.#progress.element.classList.toggle("iaa-above-results", Boolean(frame?.lacks));
    setText(this.#legend, this.link.shows("legend") && (fitting || !stalled) ? (frame?.legend ?? "") : "");
    const notes = [remark, this.hasBoard ? "" : frame?.hint, ...(frame?.notes ?? [])];
    setText(this.#notes, notes.filter(Boolean).join(" "));
    this.panels.paint(this.board?.spotsUnderPointer ?? []);
    this.filling.paint();
    this.figure.show(this.link.figure);
    if (this.hasBoard) for (const part of this.#boardPainters) part.paint();
    this.element.setAttribute("aria-busy", String(!current));
    clearTimeout(this.#dimming);
    if (fitting || frame !== this.#painted) this.#dim(false);
    if (!fitting) this.#dimming = window.setTimeout(() => this.#dim(true), NOTICE_MS);
    if (this.link.drawing.key !== this.#drawing) this.measure();
    [this.#painted, this.#drawing] = [frame, this.link.drawing.key];
    if (stalled) sayIfStalled(mounted);
    markTerms(this.element, this.link);
  }

  /** Fade what no longer fits the controls, and any chart beside the view too. @param {boolean} behind */
  #dim(behind) {
    this.element.classList.toggle("iaa-behind", behind);
    this.figure.element.classList.toggle("iaa-figure-behind", behind);
  }
}
