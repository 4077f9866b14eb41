// A question's figure, on a phone or the projector. Its picture is the board, or else its first SVG.

import { element } from "../../live/web/dom.js";
import { mark, StillBoard, tidy } from "./still-board.js";

/** @import { Mark, Position } from "../../live/web/types.js" */
/** @import { SentFigure } from "./types.js" */

/** Those of the first vote and of the second. */
export const TAP_COLOURS = ["#868B98", "#D1477A"];

/** @param {string} html from our server, which has escaped every text in it @param {string} [name] a class */
export function markup(html, name = "iaa-body") {
  const box = element("div", { class: name });
  box.innerHTML = html;
  return box;
}

export class SlideFigure {
  #board;
  #svg;
  #dots = document.createElementNS("http://www.w3.org/2000/svg", "g");

  /** @param {SentFigure} sent */
  constructor({ board, panels = [] }) {
    this.#board = board && new StillBoard(board);
    const bodies = panels.map((html) => markup(html));
    // What can be chosen on the slide does nothing here.
    for (const each of bodies.flatMap((body) => [...body.querySelectorAll("button, [tabindex]")]))
      each.setAttribute("tabindex", "-1");
    this.element = element(
      "div",
      { class: "iaa-class-figure" },
      ...(this.#board ? [this.#board.element] : []),
      ...bodies,
    );
    this.element.hidden = !this.element.children.length;
    this.#svg = this.#board ? null : this.element.querySelector("svg");
    this.#svg?.append(this.#dots);
  }

  /** @param {(shares: Position) => void} tapped */
  onTap(tapped) {
    const svg = this.#svg;
    this.#board?.onTap(tapped);
    svg?.addEventListener("click", ({ clientX, clientY }) => {
      const at = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
      const { x, y, width, height } = svg.viewBox.baseVal;
      tapped(tidy([(at.x - x) / width, 1 - (at.y - y) / height]));
    });
  }

  /** @param {Position[][]} votes the taps of each @param {Mark[]} [places] on a board, the right ones */
  showTaps(votes, places = []) {
    const colours = TAP_COLOURS.slice(-votes.length);
    const size = votes.flat().length > 40 ? 0.3 : 1;
    const look = { kind: /** @type {const} */ ("rings"), radius: 11 * size, width: 3 };
    this.#board?.show([...places, ...votes.map((taps, vote) => mark(taps, { ...look, colour: colours[vote] }))]);
    if (!this.#svg) return;
    const { x, y, width, height } = this.#svg.viewBox.baseVal;
    const radius = 0.025 * size * Math.max(width, height);
    /** @param {Position} shares @param {string} colour */
    const ring = ([u, v], colour) =>
      `<circle cx="${x + u * width}" cy="${y + (1 - v) * height}" r="${radius}" fill="none" stroke="${colour}" stroke-width="${radius / 3 / size}"/>`;
    this.#dots.innerHTML = votes.flatMap((taps, vote) => taps.map((tap) => ring(tap, colours[vote]))).join("");
  }
}
