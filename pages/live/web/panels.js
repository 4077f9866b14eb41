// The panels beside the board. Their markup comes from iaa_core.views, which escapes all users' text.

import { clamp, element, setText, within } from "./dom.js";
import { Fitter, isCutOff, labelShortfall } from "./fit.js";
import { formatted } from "./plot.js";
import { enableTurning } from "./turning.js";
import { Zoom } from "./zoom.js";

/** @import { Filling } from "./filling.js" */
/** @import { Link } from "./link.js" */
/** @import { Panel } from "./types.js" */

const CLICKABLE = "[data-choose], [data-toggle]";
const SCORES = ":scope > :is([data-testid=scores], [data-testid=pinned])";
/** How many times as wide as its neighbour a crowded panel of a slide may become. */
const [BESIDE_A_PANEL, BESIDE_THE_BOARD] = [
  [1.25, 1.6, 2, 2.6],
  [1.2, 1.45],
];

class Card {
  #title = element("span");
  #body = element("div", { class: "iaa-body" });
  #fitter = new Fitter(this.#body);
  #html = "";
  #share = 1;
  #timer = 0;

  /** @param {Panel} panel @param {HTMLElement} fillButton */
  constructor({ name, zoom }, fillButton) {
    this.zoom = zoom;
    const zoomer = zoom ? new Zoom(this.#body) : undefined;
    this.head = element("div", { class: "iaa-title" }, this.#title, zoomer?.buttons ?? "");
    this.element = element(
      "section",
      { class: "iaa-panel", "data-testid": name },
      this.head,
      zoomer?.element ?? this.#body,
      fillButton,
    );
    if (zoom) return;
    this.#body.tabIndex = 0; // it may scroll
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** On a slide, or when it fills the screen, a panel has a set size. Its content is made to suit that. */
  get #hasSetSize() {
    return Boolean(this.element.closest(".iaa-slide-sized, [data-filling]"));
  }

  /** @returns {number} how much of it a slide loses, which is 0 if all is on show and readable */
  fit() {
    if (!this.element.isConnected) return 0;
    if (this.zoom) return isProjected(this.element) ? labelShortfall(this.#body) : 0;
    this.#fitter.fit(this.#hasSetSize);
    if (!this.#hasSetSize) this.#shrinkPictures();
    return isProjected(this.element) ? this.#fitter.tighten() : 0;
  }

  /** During a drag, the content keeps its size for as long as it fits. */
  #fitNewContent() {
    if (!this.#hasSetSize) this.#shrinkPictures();
    else if (isCutOff(this.#body)) this.fit();
  }

  /** On a short screen, shrink the pictures by up to a third before resorting to scrolling. */
  #shrinkPictures() {
    const body = this.#body;
    const pictures = [...body.querySelectorAll("svg:not(svg svg)")];
    const height = pictures.reduce((sum, picture) => sum + picture.getBoundingClientRect().height, 0);
    if (!height || !body.closest(".iaa-stage")) return;
    const padding = Number.parseFloat(getComputedStyle(this.element).paddingBottom);
    const room = this.element.getBoundingClientRect().bottom - padding - 1 - body.getBoundingClientRect().top;
    const spare = room - body.scrollHeight;
    if (spare > -1 && spare < 12) return;
    this.#share = clamp(this.#share * (1 + (spare - 4) / height), 0.65, 1);
    body.style.setProperty("--picture", `${100 * this.#share}%`);
  }

  /** @param {Panel} panel */
  show({ html, title, zoom }) {
    setText(this.#title, title);
    this.head.hidden = !title && !zoom;
    if (html === this.#html) return;
    this.#html = html;
    const focused = this.#body.contains(document.activeElement) ? identity(document.activeElement) : undefined;
    const scrolled = [...this.#body.querySelectorAll(".iaa-table")].map((table) => [table.scrollLeft, table.scrollTop]);
    this.#body.innerHTML = html;
    this.#fitter.keepLimits();
    for (const [i, table] of this.#body.querySelectorAll(".iaa-table").entries()) {
      if (scrolled[i]?.some(Boolean)) table.scrollTo(scrolled[i][0], scrolled[i][1]);
    }
    clearTimeout(this.#timer);
    if (!zoom) this.#timer = window.setTimeout(() => this.#fitNewContent(), 40);
    const graph = this.#body.querySelector(":scope > svg[width]");
    if (zoom && graph instanceof SVGSVGElement) graph.style.setProperty("--natural", `${graph.viewBox.baseVal.width}`);
    const again = focused && [...this.#body.querySelectorAll(CLICKABLE)].find((each) => identity(each) === focused);
    if (again instanceof HTMLElement || again instanceof SVGElement) again.focus({ preventScroll: true });
  }
}

/** Nothing scrolls on a slide, until one of its panels is made to fill the screen. @param {Element} part */
const isProjected = (part) => Boolean(part.closest(".iaa-slide-sized") && !part.closest("[data-filling]"));

/** @param {Element | null} target */
function identity(target) {
  return ["choose", "toggle", "value"].map((name) => target?.getAttribute(`data-${name}`)).join("\n");
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export class Panels {
  element = element("div", { class: "iaa-panels" });
  /** @type {Card[]} */
  #cards = [];
  #layout = "";

  /** @param {Link} link @param {Filling} filling @param {(spot: string) => void} onSpot */
  constructor(link, filling, onSpot) {
    this.link = link;
    this.filling = filling;
    enableTurning(this.element, link);
    for (const name of ["pointerover", "focusin"]) {
      this.element.addEventListener(name, (event) =>
        onSpot(within(event, "[data-spot]")?.getAttribute("data-spot") ?? ""),
      );
    }
    for (const name of ["pointerleave", "focusout"]) this.element.addEventListener(name, () => onSpot(""));
    this.element.addEventListener("click", (event) => this.#use(within(event, CLICKABLE)));
    this.element.addEventListener("click", (event) => this.#place(within(event, "[data-clicks]"), event));
    this.element.addEventListener("keydown", (event) => {
      const target = within(event, CLICKABLE);
      if (!target || target instanceof HTMLButtonElement || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.#use(target);
    });
  }

  /** @param {Element | null} target */
  #use(target) {
    const value = target?.getAttribute("data-value") ?? "";
    const choose = this.link.control(target?.getAttribute("data-choose"))?.key;
    const toggle = this.link.control(target?.getAttribute("data-toggle"))?.key;
    if (choose) this.link.set(choose, value);
    if (!toggle) return;
    const words = new Set(
      String(this.link.values[toggle] ?? "")
        .split(" ")
        .filter(Boolean),
    );
    if (!words.delete(value)) words.add(value);
    this.link.set(toggle, [...words].sort().join(" "));
  }

  /** A click on a chart that has `clicks`. @param {Element | null} area @param {MouseEvent} event */
  #place(area, { clientX, clientY }) {
    if (!area) return;
    const { left, bottom, width, height } = area.getBoundingClientRect();
    const shares = [(clientX - left) / width, (bottom - clientY) / height];
    for (const [i, [name, low, high]] of JSON.parse(area.getAttribute("data-clicks") ?? "").entries()) {
      const key = this.link.control(name)?.key;
      if (key) this.link.set(key, formatted(low + shares[i] * (high - low), (high - low) / 100));
    }
  }

  /** On a slide, the most crowded panel takes width from its neighbours if less is then lost in all. */
  fit() {
    const cards = this.#cards;
    for (const { style } of [this.element, ...cards.map((card) => card.element)]) style.flexGrow = "";
    const losses = cards.map((card) => card.fit());
    const hasBoard = Boolean(this.element.previousElementSibling?.matches(".iaa-slide-board"));
    let best = { share: 1, loss: sum(losses) };
    if (!best.loss || (!hasBoard && cards.length < 2)) return;
    const { style } = hasBoard ? this.element : cards[losses.indexOf(Math.max(...losses))].element;
    const lossWith = (/** @type {number} */ share) => {
      style.flexGrow = String(share);
      return sum(cards.map((card) => card.fit()));
    };
    for (const share of hasBoard ? BESIDE_THE_BOARD : BESIDE_A_PANEL) {
      const loss = best.loss && lossWith(share);
      if (loss < best.loss - 0.002) best = { share, loss };
    }
    lossWith(best.share);
  }

  /** A slide has the panels that it names, in its own order. The panel of paused work is always there. */
  get #shown() {
    const panels = this.link.frame?.panels ?? [];
    const named = this.link.options.slide?.panels;
    return named ? [...named, "paused"].flatMap((wanted) => panels.filter(({ name }) => name === wanted)) : panels;
  }

  /** @param {string[]} lit the spots to light */
  paint(lit) {
    const panels = this.#shown;
    const layout = JSON.stringify(panels.map(({ name, zoom }) => [name, zoom]));
    const isNew = layout !== this.#layout;
    if (isNew) {
      this.#layout = layout;
      this.#cards = panels.map((panel) => new Card(panel, this.filling.button(panel.name)));
      this.element.replaceChildren(...this.#cards.map((card) => card.element));
    }
    for (const [i, card] of this.#cards.entries()) card.show(panels[i]);
    if (isNew && isProjected(this.element)) this.fit();
    const awaited = String(Boolean(this.link.frame?.lacks));
    for (const card of this.element.querySelectorAll(SCORES)) {
      if (card.ariaBusy !== awaited) card.ariaBusy = awaited;
    }
    if (!lit.length && !this.element.classList.contains("iaa-lighting")) return;
    this.element.classList.toggle("iaa-lighting", lit.length > 0);
    for (const each of this.element.querySelectorAll("[data-spot]")) {
      each.classList.toggle("iaa-lit", lit.includes(each.getAttribute("data-spot") ?? ""));
    }
  }
}
