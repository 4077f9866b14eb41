// Knobs on the board that are dragged, or moved with the arrow keys.

import { ARROWS, element } from "./dom.js";

/** @import { Board } from "./board.js" */

export class Handles {
  /** @type {Map<string, HTMLElement>} */
  #knobs = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  paint() {
    const { link, plot } = this.board;
    const handles = link.controls.filter(({ kind }) => kind === "handle");
    for (const [key, knob] of this.#knobs) {
      if (handles.some((handle) => handle.key === key)) continue;
      knob.remove();
      this.#knobs.delete(key);
    }
    for (const { key, label } of handles) {
      const [x, y] = link.values[key];
      const [px, py] = plot.pixels(...plot.data(...plot.pixels(x, y))); // within reach even if it is out of view
      (this.#knobs.get(key) ?? this.#add(key, label)).style.translate = `${px}px ${py}px`;
    }
  }

  /** @param {string} key @param {string} label */
  #add(key, label) {
    const { board } = this;
    const knob = element("button", { type: "button", class: "iaa-handle", "aria-label": label, title: label });
    knob.addEventListener("pointerdown", (event) => knob.setPointerCapture(event.pointerId));
    knob.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!knob.hasPointerCapture(pointerId)) return;
      const { left, top } = board.element.getBoundingClientRect();
      board.link.set(key, board.plot.data(clientX - left, clientY - top));
    });
    knob.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 25 : 5));
      const [x, y] = board.link.values[key];
      const [px, py] = board.plot.pixels(x, y);
      board.link.set(key, board.plot.data(px + dx, py - dy));
    });
    board.element.append(knob);
    this.#knobs.set(key, knob);
    return knob;
  }
}
