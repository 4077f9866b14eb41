// Zooming and panning a panel's SVG by buttons, wheel, drag, pinch and keyboard. The view outlives a change of frame.

import { ARROWS, clamp, element, iconButton } from "./dom.js";

const MOST = 40;

export class Zoom {
  #scale = 1;
  /** The offset of the content, as shares of the window. */
  #offset = [0, 0];
  /** @type {Map<number, number[]>} */
  #pointers = new Map();
  #travelled = 0;

  /** @param {HTMLElement} content */
  constructor(content) {
    this.content = content;
    const about = { class: "iaa-zoom", tabindex: 0, role: "group", "aria-label": "Diagram: + and − zoom, arrows pan" };
    const frame = element("div", about, content);
    this.element = frame;
    this.buttons = element(
      "span",
      { class: "iaa-zoom-buttons" },
      iconButton("minus", "Zoom out", () => this.#change(1 / 1.5, [0.5, 0.5])),
      iconButton("plus", "Zoom in", () => this.#change(1.5, [0.5, 0.5])),
      iconButton("fit", "Fit the diagram", () => this.#change(0, [0, 0])),
    );
    const wheel = (/** @type {WheelEvent} */ event) => {
      if (this.#scale === 1 && event.deltaY > 0 && !event.ctrlKey) return; // let the page scroll
      event.preventDefault();
      this.#change(Math.exp(-clamp(event.deltaY, -100, 100) / 300), this.#shares(event));
    };
    frame.addEventListener("wheel", wheel, { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, this.#shares(event));
      this.#travelled = 0;
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      frame.addEventListener(name, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
    frame.addEventListener("click", (event) => this.#travelled > 0.02 && event.detail && event.stopPropagation(), true);
    frame.addEventListener("keydown", (event) => {
      const [dx, dy] = ARROWS[event.key] ?? [0, 0];
      const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
      if (!factor && !dx && !dy) return;
      event.preventDefault();
      this.#change(factor ?? 1, [0.5, 0.5], [-0.15 * dx, 0.15 * dy]);
    });
  }

  /** @param {MouseEvent} event */
  #shares({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#shares(event);
    const other = [...this.#pointers.values()].find((position) => position !== from);
    const apart = (/** @type {number[]} */ a, /** @type {number[]} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.#pointers.set(event.pointerId, to);
    this.#travelled += apart(from, to);
    if (other) this.#change(apart(to, other) / Math.max(apart(from, other), 0.01), other);
    else this.#change(1, to, [to[0] - from[0], to[1] - from[1]]);
  }

  /** @param {number} factor @param {number[]} about the position that stays put @param {number[]} [shift] */
  #change(factor, about, shift = [0, 0]) {
    const scale = clamp(this.#scale * factor, 1, MOST);
    const grown = scale / this.#scale;
    this.#offset = this.#offset.map((at, i) => clamp(about[i] - (about[i] - at) * grown + shift[i], 1 - scale, 0));
    this.#scale = scale;
    const [left, top, size] = [...this.#offset, scale].map((share) => `${100 * share}%`);
    Object.assign(this.content.style, { left, top, width: size, height: size });
    this.content.style.setProperty("--zoom", String(scale));
    this.element.classList.toggle("iaa-zoomed", scale > 1);
  }
}
