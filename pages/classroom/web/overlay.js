// The class's own screen, which covers the page. The bar moves onto it.

import { element } from "../../live/web/dom.js";
import { overflows, useFirstThatFits } from "../../live/web/fit.js";

const SIZES = [1.25, 1.12, 1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.54, 0.48];
const FITTED = ".iaa-class-columns > *";

export class Overlay {
  #content = element("div", { class: "iaa-class-content" });
  element = element("dialog", { class: "iaa-class-screen", "aria-label": "The class", tabindex: -1 }, this.#content);
  /** Names what is on it. It is "" while the page is on show. */
  #shown = "";
  #bar;

  /** @param {HTMLElement} bar @param {() => void} onClose when the browser closes it */
  constructor(bar, onClose) {
    this.#bar = bar;
    this.element.addEventListener("close", () => this.#shown && !this.element.open && onClose());
    new ResizeObserver(() => this.#fit()).observe(this.#content);
  }

  /** @param {string} name @param {() => Node[]} content it is made only if the name is new */
  show(name, content) {
    const isNew = name !== this.#shown;
    this.#shown = name;
    if (isNew) this.#content.replaceChildren(...content());
    if (!this.element.matches(":modal") && this.element.isConnected) {
      this.element.close(); // one that has been moved is open, but no longer over the page
      this.element.prepend(this.#bar);
      this.element.showModal();
    }
    if (!isNew) return;
    this.element.focus();
    this.#fit();
  }

  hide() {
    if (!this.#shown) return;
    this.#shown = "";
    this.element.close();
    this.element.before(this.#bar);
    this.#content.replaceChildren();
  }

  /** Each column's text is as large as its room allows. */
  #fit() {
    for (const column of /** @type {NodeListOf<HTMLElement>} */ (this.#content.querySelectorAll(FITTED))) {
      useFirstThatFits(SIZES, (size) => {
        column.style.fontSize = `${size}em`;
        return ![column, ...column.querySelectorAll(".iaa-body, .iaa-table")].some(overflows);
      });
    }
  }
}
