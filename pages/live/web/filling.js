// Letting the board or one panel fill the screen. The controls stay beside it.

import { newButton } from "./dom.js";

/** The style sheet draws its icon, so that a panel's only SVG is its picture. @param {HTMLElement} button @param {boolean} filling */
function label(button, filling) {
  button.title = button.ariaLabel = filling ? "Stop filling the screen" : "Fill the screen";
}

export class Filling {
  /** The name of the panel that fills the screen, "board", or "". */
  name = "";
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {HTMLElement} view @param {() => void} refit */
  constructor(view, refit) {
    this.view = view;
    this.refit = refit;
  }

  /** @param {KeyboardEvent} event */
  #leaveOnEscape = (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    this.choose("");
  };

  /** It belongs directly inside the part that it enlarges. @param {string} name */
  button(name) {
    const button = newButton({ class: "iaa-button iaa-fill" }, () => this.choose(this.name ? "" : name));
    this.#buttons.set(name, button);
    label(button, name === this.name);
    return button;
  }

  /** @param {string} name */
  choose(name) {
    if (name === this.name) return;
    const button = this.#buttons.get(name || this.name);
    if (button) label(button, Boolean(name));
    this.name = name;
    if (name) {
      this.view.dataset.filling = name === "board" ? "board" : "panel";
      document.addEventListener("keydown", this.#leaveOnEscape);
    } else {
      delete this.view.dataset.filling;
      document.removeEventListener("keydown", this.#leaveOnEscape);
      button?.parentElement?.classList.remove("iaa-chosen");
    }
    this.refit();
    button?.focus({ preventScroll: true });
  }

  /** A new frame may have rebuilt the chosen panel, or dropped it. */
  paint() {
    if (!this.name) return;
    const part = this.#buttons.get(this.name)?.parentElement;
    if (part?.isConnected) part.classList.add("iaa-chosen");
    else this.choose("");
  }
}
