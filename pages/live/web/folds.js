// Controls that open on request. Folds that follow each other share a row of buttons, and one fold is open at a time.

import { element, newButton } from "./dom.js";

/** @import { Link } from "./link.js" */
/** @import { Control } from "./types.js" */

export class Folds {
  /** The title of the open fold, or "". It is not decided until the controls have come. @type {string | undefined} */
  #open;
  /** By the title of their first fold. @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {Link} link @param {() => void} repaint */
  constructor(link, repaint) {
    this.link = link;
    this.repaint = repaint;
  }

  get isOpen() {
    return this.link.shownControls.some(({ fold }) => fold && fold === this.#open);
  }

  /** A slide shows every control that it names. @param {Control} control */
  hides({ fold }) {
    return Boolean(fold) && fold !== this.#open && !this.link.options.slide;
  }

  /** Each row of buttons, by the control that it stands before. At first, a fold that is in use is open. */
  rows() {
    const { shownControls, values, options } = this.link;
    const controls = options.slide ? [] : shownControls;
    const changed = controls.filter(({ fold, key, usual }) => fold && String(values[key]) !== String(usual));
    if (controls.length) this.#open ??= changed[0]?.fold ?? "";
    /** @type {Map<Control, HTMLElement>} */
    const rows = new Map();
    /** @type {HTMLElement} */
    let row = element("div");
    for (const [i, control] of controls.entries()) {
      const { fold } = control;
      if (!fold) continue;
      if (!controls[i - 1]?.fold) {
        row = this.#rows.get(fold) ?? element("div", { class: "iaa-folds" });
        this.#rows.set(fold, row);
        rows.set(control, row);
      }
      const button = this.#buttons.get(fold) ?? this.#newButton(fold);
      if (button.parentElement !== row) row.append(button);
      const [isOpen, isUsed] = [String(fold === this.#open), changed.some((each) => each.fold === fold)];
      if (button.getAttribute("aria-expanded") !== isOpen) button.setAttribute("aria-expanded", isOpen);
      button.classList.toggle("iaa-in-use", isUsed);
    }
    return rows;
  }

  /** @param {string} fold */
  #newButton(fold) {
    const toggle = () => {
      this.#open = this.#open === fold ? "" : fold;
      this.repaint();
      const last = this.link.shownControls.filter((control) => control.fold === this.#open).at(-1);
      const list = button.closest(".iaa-controls");
      if (this.#open) list?.querySelector(`[data-key="${last?.key}"]`)?.scrollIntoView({ block: "nearest" });
      button.scrollIntoView({ block: "nearest" });
    };
    const button = newButton({}, toggle, fold);
    this.#buttons.set(fold, button);
    return button;
  }
}
