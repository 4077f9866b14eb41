// The overview: every slide's title, by section, to jump from.

import { element, newButton } from "../../live/web/dom.js";

/** @import { Slide } from "../../live/web/types.js" */

export class Overview {
  element = element("dialog", { class: "iaa-overview", "aria-label": "Overview" });

  /** @param {(slide: number) => void} jump */
  constructor(jump) {
    this.jump = jump;
    // A click on the backdrop counts as one on the dialog, outside its box.
    this.element.addEventListener("click", ({ target, x, y }) => {
      const { left, right, top, bottom } = this.element.getBoundingClientRect();
      if (target === this.element && (x < left || x > right || y < top || y > bottom)) this.element.close();
    });
  }

  /** @param {string} title @param {Slide[]} slides @param {number} current */
  open(title, slides, current) {
    const close = newButton({ class: "iaa-button" }, () => this.element.close(), "Close");
    const list = element("div");
    for (const [i, slide] of slides.entries()) {
      if (slide.section) list.append(element("h3", {}, slide.section));
      const about = { type: "button", "aria-current": String(i === current) };
      const button = element("button", about, element("b", {}, String(i + 1)), " ", element("span", {}, slide.title));
      button.autofocus = i === current;
      button.addEventListener("click", () => {
        this.element.close();
        this.jump(i);
      });
      list.append(button);
    }
    this.element.replaceChildren(element("header", {}, element("h2", {}, title), close), list);
    this.element.showModal();
  }
}
