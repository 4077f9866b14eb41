// Drawing a slide out of sight with the player's own code, and copying it as markup that needs no script.
// The handout and the presenter's window show such copies.

import { packPoints } from "../../live/web/bytes.js";
import { element } from "../../live/web/dom.js";
import { View } from "../../live/web/view.js";
import { showPictures } from "./pictures.js";
import { SlideScreen, slideLayout } from "./slide.js";

/** @import { Board } from "../../live/web/board.js" */
/** @import { Link } from "../../live/web/link.js" */
/** @import { Control, Slide } from "../../live/web/types.js" */

const BOARD_SCALE = 2.5; // 240 dots to the inch on paper
const ONLY_LIVE = `.iaa-fill, .iaa-zoom-buttons, .iaa-actions, .iaa-ask, .iaa-classes > [aria-label="Add a class"],
  .iaa-progress, .iaa-readout, .iaa-unseen, canvas, svg title, [hidden]`;
/** Nothing in a copy can be used, and what only a pointer would reveal may be an answer. */
const FOR_USE = ["tabindex", "title", "aria-pressed", "aria-busy", "data-frame"];

/** A place to draw in. The page's theme, its width and Streamlit's styles do not reach into it. */
export class Easel {
  #host = element("div", { style: "all: initial; position: fixed; top: 0; right: 200vw", inert: "inert" });
  #screen = new SlideScreen(true);
  #box = element("div", { class: "iaa-screen" }, this.#screen.element);
  element = element("div", { class: "stApp iaa-still" }, this.#box);

  /** @param {string} styles */
  constructor(styles) {
    this.#host.attachShadow({ mode: "closed" }).append(element("style", {}, styles), this.element);
    document.body.append(this.#host);
  }

  remove() {
    this.#host.remove();
  }

  /** Returns the slide's element. @param {Slide} slide @param {number} step @param {View | undefined} view @param {number[]} size in pixels */
  draw(slide, step, view, [width, height]) {
    Object.assign(this.#box.style, { width: `${width}px`, height: `${height}px` });
    view?.controls.element.remove();
    this.#screen.show(slide, step, view);
    return this.#screen.element;
  }

  /** What was drawn last, with a picture in place of the board's canvases. */
  copy() {
    const copy = /** @type {HTMLElement} */ (this.#box.cloneNode(true));
    const view = this.#screen.shown?.view;
    if (view?.board && view.hasBoard) {
      const board = /** @type {HTMLElement} */ (copy.querySelector(".iaa-board"));
      for (const name of ["role", "aria-label"]) board.removeAttribute(name);
      board.prepend(pictureOf(view.board));
    }
    for (const each of copy.querySelectorAll(ONLY_LIVE)) each.remove();
    for (const each of copy.querySelectorAll("*")) for (const name of FOR_USE) each.removeAttribute(name);
    for (const button of copy.querySelectorAll("button")) button.disabled = true;
    return copy;
  }
}

/** @param {Board} board */
function pictureOf(board) {
  const { clientWidth, clientHeight } = board.element;
  const canvas = element("canvas", { width: BOARD_SCALE * clientWidth, height: BOARD_SCALE * clientHeight });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(BOARD_SCALE, BOARD_SCALE);
  board.paintStill(context);
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = board.theme.paper;
  context.fillRect(0, 0, clientWidth, clientHeight);
  const alt = `A plot of ${board.plot.axes[1]} against ${board.plot.axes[0]}`;
  return element("img", { src: canvas.toDataURL("image/webp", 0.9), alt }); // Safari gives a PNG
}

/**
 * A view of what a link holds now, which asks the server for nothing. It says its controls' values in words.
 * @param {Link} link @param {string[] | null} [panels] in place of those that the slide names
 */
export async function stillView(link, panels) {
  const options = { ...link.options, editable: false, slide: { controls: [], panels: null, ...link.options.slide } };
  options.slide.panels = panels ?? options.slide.panels;
  const said = link.shownControls.flatMap((control) => {
    const value = inWords(control, link.values[control.key]);
    return value ? [element("span", {}, `${control.label}: `, element("b", {}, value))] : [];
  });
  const controls = element("p", { class: "iaa-values" }, ...said, link.caption);
  const view = new View(options, (parts) => slideLayout({ ...parts, controls }));
  const { values, frame, remark } = link;
  const points = packPoints(link.drawing.points);
  const held = { options, controls: link.controls, values, frame, remark, points };
  await view.link.receive({ ...held, revision: "", caption: "", dataKeys: [] });
  return view;
}

/** It is "" for a control with no value to tell, such as a button. @param {Control} control @param {any} value @returns {string} */
function inWords({ kind, texts, options }, value) {
  if (kind === "slider") return texts[value];
  if (kind === "switch") return value ? "on" : "off";
  if (kind === "text") return value;
  if (!options) return "";
  const chosen = options.filter(([option]) => [value].flat().includes(option));
  return chosen.map(([, text]) => text).join(", ") || "none";
}

/** Words with their pictures in place. @param {string} html from our server */
export async function wordsOf(html) {
  const words = element("div", { class: "iaa-words" });
  words.innerHTML = html;
  await showPictures(words);
  if (words.querySelector("img:not([src])")) throw new Error("A picture did not arrive.");
  return words;
}

/** The address of the font that Streamlit has loaded, or "". Figures are laid out for its letters. */
export function fontAddress() {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  return loaded.find((name) => /SourceSans\w*-Upright/.test(name)) ?? "";
}
