// Writing on a slide. Each slide keeps its ink until it is wiped off, or the browser tab is closed.

import { element } from "../../live/web/dom.js";
import { recall, remember } from "../../workspace/web/tab-memory.js";

const SVG = "http://www.w3.org/2000/svg";

export class Pen {
  #sheet = document.createElementNS(SVG, "svg");
  element = element("div", { class: "iaa-ink", "data-testid": "ink", "aria-hidden": "true" }, this.#sheet);
  #slide = "";

  /** @param {() => void} onInk */
  constructor(onInk) {
    this.#sheet.setAttribute("viewBox", "0 0 1 1");
    this.#sheet.setAttribute("preserveAspectRatio", "none");
    /** @type {Map<number, SVGElement>} */
    const writing = new Map();
    // Positions are shares of the slide, so the ink follows a change of size.
    const place = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width, height } = this.element.getBoundingClientRect();
      return `${((clientX - left) / width).toFixed(4)} ${((clientY - top) / height).toFixed(4)}`;
    };
    this.element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      const stroke = strokeOf(`M${place(event)}L${place(event)}`);
      writing.set(event.pointerId, stroke);
      this.element.setPointerCapture(event.pointerId);
      this.#sheet.append(stroke);
      onInk();
    });
    this.element.addEventListener("pointermove", (event) => {
      const stroke = writing.get(event.pointerId);
      stroke?.setAttribute("d", `${stroke.getAttribute("d")}L${place(event)}`);
    });
    this.element.addEventListener("lostpointercapture", ({ pointerId }) => {
      writing.delete(pointerId);
      this.#keep();
    });
  }

  get inHand() {
    return this.element.classList.contains("iaa-in-hand");
  }

  set inHand(value) {
    this.element.classList.toggle("iaa-in-hand", value);
  }

  get hasInk() {
    return this.#sheet.hasChildNodes();
  }

  /** @param {string} slide a name that no other slide has */
  turnTo(slide) {
    if (slide === this.#slide) return;
    if (this.hasInk) this.#keep(); // a stroke may be under way
    this.#slide = slide;
    this.#sheet.replaceChildren(...(recall(`ink ${slide}`) ?? []).map(strokeOf));
  }

  wipe() {
    this.#sheet.replaceChildren();
    this.#keep();
  }

  #keep() {
    const paths = [...this.#sheet.children].map((stroke) => stroke.getAttribute("d"));
    remember(`ink ${this.#slide}`, paths);
  }
}

/** @param {string} path */
function strokeOf(path) {
  const stroke = document.createElementNS(SVG, "path");
  stroke.setAttribute("d", path);
  return stroke;
}
