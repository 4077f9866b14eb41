// The live view's board with one fixed frame, and with what a student has added to it.

import { Board } from "../../live/web/board.js";
import { cells, packFloats, unpackPoints } from "../../live/web/bytes.js";
import { ARROWS, clamp } from "../../live/web/dom.js";

/** @import { Mark, Position } from "../../live/web/types.js" */
/** @import { SentBoard } from "./types.js" */

const KEY_STEP = 0.02;

/** @param {Position[]} shares @param {Partial<Mark>} look lines, unless it says otherwise @returns {Mark} */
export function mark(shares, look) {
  const usual = { colour: null, width: 2.5, opacity: 1, fill: 0, shape: "circle", radius: 9, text: "" };
  return { kind: "lines", dash: "solid", ...usual, xy: packFloats(shares.flat()), lengths: [shares.length], ...look };
}

export class StillBoard {
  #frame;
  #points;
  #shown;
  #board;

  /** @param {SentBoard} sent */
  constructor({ points, frame, palette }) {
    this.#frame = frame;
    this.#points = unpackPoints(points);
    const drawing = { points: this.#points, full: false, limit: 0 };
    this.#shown = { frame, drawing, options: { palette }, hoverMarks: [] };
    this.#board = new Board(this.#shown, () => this.#paint());
    this.element = this.#board.element;
    Object.assign(this.element, { role: "img", ariaLabel: "The points", tabIndex: -1 });
    Object.assign(this.element.dataset, { testid: "class-board", tool: "none" });
    if (frame.areas?.percents) {
      cells(frame.areas.percents).then((percents) => {
        this.#frame = { ...frame, percents };
        this.#shown.frame = { ...this.#shown.frame, percents };
        this.#paint();
      });
    }
  }

  /** Its own points, as shares of the view, each with its class. */
  get points() {
    const { xy, labels } = this.#points;
    return labels.map((label, i) => ({ at: this.#board.plot.shares(xy[2 * i], xy[2 * i + 1]), label }));
  }

  /** In place of those that were added before. @param {Mark[]} marks @param {number[][]} [added] shares and a class */
  show(marks, added = []) {
    const { xy, labels, view } = this.#points;
    const more = { xy: [...xy, ...added.flatMap(([u, v]) => inUnits([u, v], view))] };
    this.#shown.drawing.points = { ...this.#points, ...more, labels: [...labels, ...added.map((each) => each[2])] };
    this.#shown.frame = { ...this.#frame, marks: [...this.#frame.marks, ...marks] };
    this.#paint();
  }

  /** A tap, a click, or Enter at the keyboard's ring. @param {(shares: Position) => void} tapped */
  onTap(tapped) {
    const label = "The board. Arrow keys move the ring, and Enter taps there.";
    Object.assign(this.element, { role: "application", ariaLabel: label, tabIndex: 0 });
    this.element.dataset.tool = "point";
    this.element.addEventListener("click", (event) => {
      const shares = this.#unclamped(event);
      if (shares.every((share) => share >= 0 && share <= 1)) tapped(tidy(shares));
    });
    /** @type {Position} */
    let ring = [0.5, 0.5];
    this.element.addEventListener("keydown", (event) => {
      const [across, up] = ARROWS[event.key] ?? [0, 0];
      if (!(across || up || event.key === "Enter")) return;
      event.preventDefault();
      ring = tidy([ring[0] + KEY_STEP * across, ring[1] + KEY_STEP * up]);
      Object.assign(this.#board, { pointer: this.#board.plot.pixelsOfShares(...ring), reach: 10 });
      if (event.key === "Enter") tapped(ring);
      this.#board.speak();
      this.#paint();
    });
  }

  /** @param {MouseEvent} event */
  sharesAt(event) {
    return tidy(this.#unclamped(event));
  }

  /** @param {MouseEvent} event */
  #unclamped({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.#board.plot.sharesOfPixels(clientX - left, clientY - top);
  }

  #paint() {
    if (this.element.isConnected) this.#board.paint();
  }
}

/** Within the picture, and no finer than a finger. @param {number[]} shares @returns {Position} */
export function tidy(shares) {
  const [u, v] = shares.map((share) => Math.round(1000 * clamp(share, 0, 1)) / 1000);
  return [u, v];
}

/** @param {Position} shares @param {number[]} view @returns {Position} */
export const inUnits = ([u, v], [left, right, bottom, top]) => [
  Number((left + u * (right - left)).toPrecision(13)),
  Number((bottom + v * (top - bottom)).toPrecision(13)),
];
