// Editing the board by mouse, touch, pen and keyboard.

import { ARROWS, clamp, element, isCovered, setText, within } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Position } from "./types.js" */

/** How far each tool reaches, in pixels. @type {Record<string, number>} */
const REACH = { point: 0, spray: 30, move: 22, erase: 18 };
const SPRAY_MS = 45;
const SPRAY_PIXELS = 12;
const HOLDING = "You are holding a point. Move it with the arrow keys, and press Enter or Escape to put it down.";
const NO_POINT = "There is no point here. Move the ring onto a point, and press Enter to pick it up.";
const ASK_FIRST = "To change the points, press Draw.";
const TAP_PIXELS = 10;
const touchScreen = matchMedia("(any-pointer: coarse)"); // without one, a pen is a mouse

/** The press that closes a menu does nothing else. This listener is the first to hear of it. */
let closesMenu = false;
window.addEventListener("pointerdown", () => (closesMenu = isCovered()), true);

export class Tools {
  /** The class that new points get. */
  label = 0;
  /** The gesture under way. @type {{id: number, held: number, last: Position, timer: number, stroke: number} | undefined} */
  #gesture;
  /** Where each finger came down that may yet turn out to be a swipe. @type {Map<number, Position>} */
  #taps = new Map();
  /** Whether a finger may edit. Until then, it scrolls the page. */
  #asked;
  #mustAsk;
  /** It is shown only on a touch screen. */
  #askButton = element("button", { type: "button", class: "iaa-button iaa-ask" });

  /** @param {Board} board @param {() => void} repaint */
  constructor(board, repaint) {
    this.board = board;
    this.repaint = repaint;
    this.drawing = board.link.drawing;
    this.tool = board.link.options.tool;
    // A tap can add a point while a swipe still scrolls. The other tools take the whole gesture.
    this.#asked = !board.link.options.slide && this.tool === "point";
    this.#mustAsk = !this.#asked;
    const surface = board.element;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button || event.target !== surface || closesMenu) return;
      if (this.#gesture && !event.isPrimary && this.tool !== "point") return; // a palm must not cut a stroke short
      this.#release();
      this.#point(event);
      if (event.pointerType !== "mouse" && touchScreen.matches && !this.#takesSwipes)
        this.#taps.set(event.pointerId, [event.x, event.y]);
      else if (this.#press(event.pointerId, event.pointerType === "touch")) surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointerup", (event) => this.#tap(event));
    surface.addEventListener("pointercancel", ({ pointerId }) => {
      if (this.#taps.delete(pointerId)) this.#moveTo(undefined, 0);
    });
    surface.addEventListener("pointermove", (event) => {
      if (!this.#gesture || this.#gesture.id === event.pointerId) this.#point(event);
    });
    const lift = (/** @type {PointerEvent} */ { pointerId }) => pointerId === this.#gesture?.id && this.#release();
    surface.addEventListener("pointerup", lift);
    surface.addEventListener("pointercancel", lift);
    surface.addEventListener("blur", () => this.#release());
    surface.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType !== "touch" && this.#moveTo(undefined, 0),
    );
    surface.addEventListener("blur", () => this.#moveTo(undefined, 0));
    surface.addEventListener("keydown", (event) => {
      if (event.target === surface && this.#key(event)) event.preventDefault();
    });
  }

  get #editable() {
    return this.board.link.options.editable;
  }

  get #takesSwipes() {
    return this.#editable && this.#asked && this.tool !== "point";
  }

  /** Add the Draw button. Choosing a class or a tool asks to draw too. @param {HTMLElement} toolbar */
  joinToolbar(toolbar) {
    toolbar.querySelector(".iaa-classes")?.after(this.#askButton);
    toolbar.addEventListener("click", (event) => {
      if (event.target === this.#askButton) this.#asked = !this.#asked;
      else if (within(event, ".iaa-classes button, .iaa-tools button")) this.#asked = true;
      this.#remark("");
    });
  }

  paint() {
    const { dataset } = this.board.element;
    dataset.tool = this.#editable ? this.tool : "none";
    dataset.swipes = this.#takesSwipes ? "edit" : "scroll";
    this.#askButton.hidden = !this.#editable || !this.#mustAsk;
    this.#askButton.dataset.asked = String(this.#asked);
    setText(this.#askButton, this.#asked ? "Done" : "Draw");
  }

  /** @param {PointerEvent} event */
  #tap(event) {
    const from = this.#taps.get(event.pointerId);
    this.#taps.delete(event.pointerId);
    if (!from || !this.#editable || Math.hypot(event.x - from[0], event.y - from[1]) > TAP_PIXELS) return;
    if (!this.#asked) return this.#remark(ASK_FIRST);
    this.#point(event);
    this.#press(event.pointerId, true);
    this.#release();
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    const { left, top } = this.board.element.getBoundingClientRect();
    this.#moveTo([clientX - left, clientY - top], this.#editable && this.tool !== "move" ? REACH[this.tool] : 0);
  }

  /** @param {Position | undefined} at @param {number} reach */
  #moveTo(at, reach) {
    const { board } = this;
    board.pointer = at;
    board.reach = reach;
    if (at && this.#gesture) this.#drag(at, this.#gesture);
    else if (board.link.frame?.hovers)
      board.link.hover(at && board.plot.holds(...at) ? board.plot.data(...at) : undefined);
    this.repaint();
  }

  /** Begin a gesture at the pointer. @param {number} id @param {boolean} finger */
  #press(id, finger) {
    if (this.tool === "move" && !this.drawing.points.labels.length) this.tool = "point"; // there is nothing to move
    const { board, drawing, tool } = this;
    const at = board.pointer;
    if (!at || !this.#editable || (tool === "point" && drawing.full)) return false;
    if (!board.plot.holds(...at) && (tool === "point" || tool === "spray")) return false;
    const { changingData } = board.link;
    if (changingData && (tool === "move" || tool === "erase")) return false;
    drawing.begin();
    let held = -1;
    if (tool === "point") {
      held = changingData ? -1 : drawing.points.labels.length;
      board.link.addPoint(...board.plot.data(...at), this.#label());
    }
    if (tool === "move") held = board.pointsNear(at, REACH.move * (finger ? 1.6 : 1))[0] ?? -1;
    if (tool === "move" && held < 0) return false;
    if (tool === "spray") this.#spray(at);
    if (tool === "erase") drawing.erase(board.pointsNear(at, REACH.erase));
    const spraying = tool === "spray" && id >= 0;
    const timer = spraying ? window.setInterval(() => board.pointer && this.#spray(board.pointer), SPRAY_MS) : 0;
    this.#gesture = { id, held, last: at, timer, stroke: drawing.stroke };
    return true;
  }

  /** @param {Position} at @param {{held: number, last: Position, stroke: number}} gesture */
  #drag(at, gesture) {
    const { board, drawing } = this;
    if (gesture.held >= 0) {
      // After an undo or a change of data, the index would name another point.
      if (gesture.stroke === drawing.stroke) drawing.move(gesture.held, ...board.plot.data(...at));
      return;
    }
    // A quick stroke reports few positions, so walk the stretch between them.
    const [x, y] = gesture.last;
    const count = Math.floor(Math.hypot(at[0] - x, at[1] - y) / SPRAY_PIXELS);
    for (let i = 1; i <= count; i++) {
      gesture.last = [x + ((at[0] - x) * i) / count, y + ((at[1] - y) * i) / count];
      if (this.tool === "spray") this.#spray(gesture.last);
      if (this.tool === "erase") drawing.erase(board.pointsNear(gesture.last, REACH.erase));
    }
  }

  #release() {
    clearInterval(this.#gesture?.timer);
    this.#gesture = undefined;
    if (this.board.remark) this.#remark("");
  }

  /** @param {string} text */
  #remark(text) {
    this.board.remark = text;
    this.repaint();
  }

  #label() {
    return Math.min(this.label, this.drawing.points.classes.length - 1);
  }

  /** @param {Position} at */
  #spray([x, y]) {
    const angle = 2 * Math.PI * Math.random();
    const distance = REACH.spray * Math.sqrt(Math.random());
    /** @type {Position} */
    const at = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    if (this.board.plot.holds(...at)) this.board.link.addPoint(...this.board.plot.data(...at), this.#label());
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was one of ours */
  #key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return false;
    if (key === "Escape") {
      const holding = Boolean(this.#gesture);
      this.#release();
      return holding;
    }
    const { board, drawing } = this;
    const { left, top, width, height } = board.plot;
    const [x, y] = board.pointer ?? [left + width / 2, top + height / 2];
    const digit = "1234567890".indexOf(key);
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    if (digit < 0 && !(dx || dy) && !["Enter", " ", "Delete", "Backspace"].includes(key)) return false;
    if (!this.#gesture) this.#remark("");
    const step = (shiftKey ? 0.1 : 0.02) * width;
    this.#moveTo(
      [clamp(x + dx * step, left, left + width), clamp(y - dy * step, top, top + height)],
      REACH[this.tool] || 8,
    );
    if (digit >= 0 && digit < drawing.points.classes.length) this.label = digit;
    if (key === "Enter" || key === " ") {
      // With the move tool, one press picks a point up and the next puts it down.
      if (this.#gesture || (this.#press(-1, false) && this.tool !== "move")) this.#release();
      else if (this.tool === "move" && this.#editable) this.#remark(this.#gesture ? HOLDING : NO_POINT);
    }
    if ((key === "Delete" || key === "Backspace") && this.#editable && !board.link.changingData) {
      this.#release();
      drawing.begin();
      drawing.erase(board.pointsNear([x, y], REACH.erase).slice(0, 1));
    }
    board.speak();
    return true;
  }
}
