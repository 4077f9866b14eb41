// The slide on show: its title, its words so far, and its live view. The markup comes from pages/lectures/slides/words.py.

import { element, isFigure, setText } from "../../live/web/dom.js";
import { overflows, useFirstThatFits } from "../../live/web/fit.js";
import { showPictures } from "./pictures.js";

/** @import { Slide } from "../../live/web/types.js" */
/** @import { Parts, View } from "../../live/web/view.js" */

const WORD_SIZES = [1, 0.95, 0.9, 0.85, 0.75, 0.65, 0.55];
const PICTURE_HEIGHTS = Array.from({ length: 16 }, (_, i) => 84 - 4 * i); // hundredths of the slide's height
const SNUG = [0.96, 0.92, 0.88, 0.84, 0.8];
/** Where a slide has too little room to be shown whole, it is a page that scrolls. */
const narrow = matchMedia("(width < 54rem) or (height < 28rem)");

/** @param {Parts} parts */
export function slideLayout({ controls, board, panels, progress, legend, notes }) {
  const figures = element("div", { class: "iaa-figures" }, progress);
  if (board.length) figures.append(element("div", { class: "iaa-slide-board" }, ...board, legend));
  figures.append(panels);
  return [element("div", { class: "iaa-words" }), figures, controls, notes];
}

export class SlideScreen {
  #title = element("h2");
  element = element("section", { class: "iaa-slide", "data-testid": "slide", tabindex: -1 }, this.#title);
  /** @type {{slide: Slide, step: number, view: View | undefined, body: HTMLElement} | undefined} */
  shown;
  #fittedEarly = false;
  #alwaysWhole;

  /** A figure in another site's frame is whole at any size. @param {boolean} [alwaysWhole] */
  constructor(alwaysWhole = isFigure()) {
    this.#alwaysWhole = alwaysWhole;
    new ResizeObserver(() => this.fit()).observe(this.element);
    document.fonts.addEventListener("loadingdone", () => this.shown?.body.querySelector("math") && this.fit());
  }

  get #scrolls() {
    return narrow.matches && !this.#alwaysWhole;
  }

  /** Without its view, a slide that has one says that it is waiting. @param {Slide} slide @param {number} step @param {View | undefined} view */
  show(slide, step, view) {
    const hadFocus = this.element.contains(document.activeElement);
    const sameSlide = slide === this.shown?.slide;
    this.shown?.view?.filling.choose("");
    const body = view?.element ?? element("div", {}, element("div", { class: "iaa-words" }));
    if (!view && slide.layout !== "words")
      body.append(element("p", { class: "iaa-figures" }, "The figure is on its way…"));
    body.classList.add("iaa-slide-body");
    setText(this.#title, slide.title);
    this.element.dataset.layout = slide.layout;
    if (!body.isConnected) this.element.replaceChildren(this.#title, body);
    this.shown = { slide, step, view, body };
    if (hadFocus && !this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#fittedEarly = Boolean(view && !view.link.current);
    this.fit();
    if (!this.#scrolls) return;
    if (sameSlide) body.querySelector(".iaa-words > :last-child")?.scrollIntoView({ block: "nearest" });
    else this.element.scrollTo(0, 0);
  }

  /** A slow figure comes after its slide, which is then fitted once more. */
  fitLateFigure() {
    if (!this.#fittedEarly || !this.shown?.view?.link.current) return;
    this.#fittedEarly = false;
    this.fit();
  }

  /** The words get the room that they need on their last step, so that a revealed answer moves nothing. */
  fit() {
    if (!this.shown || !this.element.isConnected) return;
    const { slide, step, view, body } = this.shown;
    const words = /** @type {HTMLElement} */ (body.querySelector(".iaa-words"));
    this.element.classList.toggle("iaa-slide-sized", !this.#scrolls);
    view?.controls.paint();
    words.removeAttribute("style");
    words.replaceChildren(...slide.steps.map(stepOf));
    showPictures(words);
    if (!this.#scrolls) {
      if (words.querySelector("img")) fitPictures(words, slide);
      useFirstThatFits(slide.layout === "beside" ? [1.12, 1.06, ...WORD_SIZES] : WORD_SIZES, (size) => {
        words.style.fontSize = `calc(${size} * var(--words))`;
        return !overflows(words);
      });
      if (slide.layout !== "beside") words.style.height = `${words.offsetHeight}px`;
    }
    for (const later of [...words.children].slice(step + 1)) later.remove();
    this.element.style.removeProperty("--snug");
    view?.refit();
    if (this.#scrolls && overflows(this.element)) this.#squeeze();
  }

  /** Shrink a slide that scrolls, but only if all of it is then in sight. */
  #squeeze() {
    useFirstThatFits(SNUG, (size) => {
      this.element.style.setProperty("--snug", String(size));
      return !overflows(this.element);
    });
    if (overflows(this.element)) this.element.style.removeProperty("--snug");
  }
}

/** Pictures give way before the words do. @param {HTMLElement} words @param {Slide} slide */
function fitPictures(words, { layout }) {
  words.style.fontSize = layout === "words" ? "calc(0.85 * var(--words))" : "";
  useFirstThatFits(PICTURE_HEIGHTS, (height) => {
    words.style.setProperty("--tallest-picture", `${height}cqh`);
    return words.scrollHeight <= words.clientHeight + 1; // a smaller picture does not help a formula that is too wide
  });
}

/** @param {string} html */
function stepOf(html) {
  const step = element("div", { class: "iaa-step" });
  step.innerHTML = html;
  return step;
}
