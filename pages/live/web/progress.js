// How far the server is with long work.

import { element, setText } from "./dom.js";

/** @import { Progress } from "./types.js" */

export class ProgressBar {
  #text = element("span");
  #bar = element("progress");
  element = element("label", { class: "iaa-progress", hidden: "hidden" }, this.#text, this.#bar);

  /** @param {Progress | undefined} progress */
  paint(progress) {
    this.element.hidden = !progress;
    if (!progress) return;
    setText(this.#text, progress.text);
    this.#bar.value = progress.share;
  }
}
