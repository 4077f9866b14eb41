// Making content suit a box of a set size: as large as it can be without scrolling.

import { shareLeftOut, shorten, WHOLE } from "./fit-tables.js";

/** @import { Limits } from "./fit-tables.js" */

/** The text's size and the pictures' share of the height, from the roomiest choice to the tightest. */
const CHOICES = [
  ...[1.2, 1.1].map((text) => [text, 1]),
  ...[1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.76, 0.72, 0.68, 0.64, 0.6].map((pictures) => [1, pictures]),
  ...[0.95, 0.9].map((text) => [text, 0.6]),
  ...[0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25].map((pictures) => [0.9, pictures]),
];
/** The last resort, when no more can be left out. */
const SMALL_TEXT = [0.85, 0.8, 0.75, 0.7, 0.6, 0.5].map((text) => [text, 0.25]);
const BESIDE_A_LONG_TABLE = [0.9, 0.4];
/** From the back of a room, a picture's labels can be read if they have this share of the size of the panel's text. */
const READABLE = 0.725;

/** @param {Element} box */
export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @param {HTMLElement} body a panel's */
const scrollers = (body) => [body, ...body.querySelectorAll(".iaa-table")];

/** @param {HTMLElement} body a panel's */
export const isCutOff = (body) => scrollers(body).some(overflows);

/** Whether a panel lacks the room to show all that it holds. @param {HTMLElement} body */
export const isCrowded = (body) => isCutOff(body) || body.matches(".iaa-tight:has(.iaa-note, .iaa-gap, .iaa-left-out)");

/** Use the first choice with which the content fits, or else the last. @template T @param {T[]} choices @param {(choice: T) => boolean} fitsWith */
export function useFirstThatFits(choices, fitsWith) {
  let [low, high] = [0, choices.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fitsWith(choices[middle])) high = middle;
    else low = middle + 1;
  }
  fitsWith(choices[low]);
}

/** How far the smallest label in a panel's pictures is from readable, from 0 to 1. @param {HTMLElement} body */
export function labelShortfall(body) {
  const sizeOf = (/** @type {Element} */ part) => Number.parseFloat(getComputedStyle(part).fontSize);
  const wanted = READABLE * sizeOf(body.parentElement ?? body);
  const labels = [...body.querySelectorAll("text")].map((text) => {
    const { a = 1, b = 0 } = text.getScreenCTM() ?? {};
    return sizeOf(text) * Math.hypot(a, b);
  });
  return 1 - Math.min(wanted, ...labels) / wanted;
}

/** Fits the content of one panel. */
export class Fitter {
  #limits = WHOLE;
  #height = 0;

  /** @param {HTMLElement} body */
  constructor(body) {
    this.body = body;
  }

  /** @param {boolean} hasSetSize if not, the content gets its usual sizes back */
  fit(hasSetSize) {
    const { body } = this;
    if (this.#limits !== WHOLE) this.#limit(WHOLE);
    body.classList.remove("iaa-tight", "iaa-large-labels");
    body.classList.toggle("iaa-fitted", hasSetSize);
    if (!hasSetSize) return;
    body.style.flexGrow = "1"; // for a moment, to measure the room that it has
    this.#height = body.clientHeight;
    body.style.flexGrow = "";
    this.#resize(CHOICES);
  }

  /**
   * After `fit`, where nothing may scroll. The remarks go first, and then columns and rows.
   * @returns {number} how much is lost or too small, which is 0 if nothing is
   */
  tighten() {
    const { body } = this;
    if (!isCutOff(body) && !labelShortfall(body)) return 0;
    body.classList.add("iaa-tight");
    this.#resize(CHOICES);
    if (isCutOff(body)) this.#shortenTables();
    body.classList.toggle("iaa-large-labels", labelShortfall(body) > 0);
    const shrunk = isCutOff(body);
    if (shrunk) this.#resize(SMALL_TEXT);
    const text = shrunk ? 1 - Number(body.style.getPropertyValue("--enlarged")) : 0;
    return 0.005 + shareLeftOut(body) / 4 + labelShortfall(body) + 1.5 * text;
  }

  /** New content is shortened as the old was, so that a drag does not flicker. */
  keepLimits() {
    if (this.#limits !== WHOLE) shorten(this.body, this.#limits);
  }

  #shortenTables() {
    const { body } = this;
    /** @param {string} parts */
    const longest = (parts) => Math.max(...[...body.querySelectorAll(parts)].map((part) => part.childElementCount));
    const fitsAcross = () => scrollers(body).every((box) => box.scrollWidth <= box.clientWidth + 1);
    this.#useSize(BESIDE_A_LONG_TABLE);
    this.#lower("columns", longest("tr"), 2, fitsAcross);
    this.#lower("rows", longest("tbody"), 4, () => !isCutOff(body));
    this.#lower("tables", body.querySelectorAll(".iaa-table").length, 3, () => !isCutOff(body));
    this.#resize(CHOICES);
  }

  /** Lower one limit until the content fits. @param {keyof Limits} name @param {number} most @param {number} least @param {() => boolean} fits */
  #lower(name, most, least, fits) {
    if (most <= least) return;
    const counts = Array.from({ length: most - least + 1 }, (_, i) => most - i);
    useFirstThatFits(counts, (count) => {
      this.#limit({ ...this.#limits, [name]: count });
      return fits();
    });
  }

  /** @param {Limits} limits */
  #limit(limits) {
    this.#limits = limits;
    shorten(this.body, limits);
  }

  /** @param {number[][]} choices */
  #resize(choices) {
    useFirstThatFits(choices, (choice) => {
      this.#useSize(choice);
      return !isCutOff(this.body);
    });
  }

  /** @param {number[]} choice */
  #useSize([text, pictures]) {
    this.body.style.setProperty("--enlarged", String(text));
    this.body.style.setProperty("--tallest", `${Math.floor(pictures * this.#height)}px`);
  }
}
