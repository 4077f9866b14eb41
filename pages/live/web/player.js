// The lecture player: the slide on show, and the bar under it.

import { Deck } from "./deck.js";
import { element, iconButton, inTurn, isCovered, setIcon, setText } from "./dom.js";
import { setBehind, setMoving } from "./fields.js";
import { holdsOurWork, onJoined } from "./keeper.js";
import { actionOf, isClickers } from "./keys.js";
import { Overview } from "./overview.js";
import { Pen } from "./pen.js";
import { keepSettings } from "./places.js";
import { SlideScreen } from "./slide.js";
import { recall, remember } from "./tab-memory.js";

/** @import { Component, PlayerData, Slide } from "./types.js" */
/** @import { Place } from "./deck.js" */

const PATIENCE_MS = 500; // how long the last slide stays on show while the next one's figure is on its way

class Player {
  deck = new Deck("", "", [], () => {});
  #lecture = "";
  #editing = false;
  #jump = "";
  #wording = "";
  /** The position that the server last said it was at. */
  #known = 0;
  /** The slides that the visitor has turned away from, since the address last chose one. @type {Set<number>} */
  turnedFrom = new Set();
  #waitingSince = 0;
  #screen = new SlideScreen();
  #pen = new Pen(() => this.#paintBar());
  #overview = new Overview((slide) => this.deck.go(this.deck.positionOf(slide)));

  /** @type {Record<string, () => void>} */
  actions = {
    forward: () => this.deck.go(this.deck.at + 1),
    back: () => this.deck.go(this.deck.at - 1),
    first: () => this.deck.go(0),
    last: () => this.deck.go(this.deck.positionOf(this.deck.slides.length - 1)),
    overview: () => this.#openOverview(),
    pen: () => this.#takePen(!this.#pen.inHand),
    fullScreen: () => this.present(!this.presenting),
  };

  #lectures = element("select", { "aria-label": "Lecture" });
  #count = element("span", { class: "iaa-count", role: "status" });
  #steps = element("span", { class: "iaa-steps", "aria-hidden": "true" });
  #practice = element("a", { class: "iaa-button" }, "Practise this");
  /** A student who comes back for more gets another problem. */
  #problemNumber = 1 + Math.floor(9999 * Math.random());
  #back = iconButton("back", "Back", this.actions.back);
  #forward = iconButton("forward", "Forward", this.actions.forward);
  #penButton = iconButton("pen", "Pen", this.actions.pen);
  #wipe = iconButton("erase", "Wipe off the ink", () => {
    this.#pen.wipe();
    this.#takePen(this.#pen.inHand);
  });
  #full = iconButton("expand", "Full screen", this.actions.fullScreen);
  #bar = element(
    "nav",
    { class: "iaa-player-bar", "aria-label": "Slides" },
    element("div", {}, iconButton("overview", "Overview", this.actions.overview), this.#lectures),
    element("div", {}, this.#back, this.#count, this.#steps, this.#forward),
    element(
      "div",
      {},
      this.#practice,
      iconButton("reset", "Reset the slide", () => this.deck.reset()),
      element("span", { class: "iaa-presenter" }, this.#wipe, this.#penButton, this.#full),
    ),
  );
  element = element(
    "div",
    { class: "iaa-lecture" },
    element("div", { class: "iaa-screen" }, this.#screen.element, this.#pen.element),
    this.#bar,
    this.#overview.element,
  );

  constructor() {
    this.#lectures.addEventListener("change", () => {
      this.deck.tell({ lecture: this.#lectures.value });
      this.focus();
    });
    this.#overview.element.addEventListener("close", () => this.focus());
    // A clicker's next key must not press again the button that the mouse pressed last.
    this.#bar.addEventListener("click", ({ target, detail }) => {
      if (detail && target instanceof Element && target.closest("button") && !this.#overview.element.open) this.focus();
    });
  }

  focus() {
    this.#screen.element.focus({ preventScroll: true });
  }

  /** Keys that are meant for a menu or for the editor's fields are left alone. @param {KeyboardEvent} event */
  press(event) {
    const { target, key } = event;
    if (!this.element.isConnected || !(target instanceof Element)) return;
    const overview = this.#overview.element;
    if (!overview.open && isCovered()) return;
    const inside = this.element.contains(target);
    if (this.#editing && !inside && target !== document.body) return;
    if ((overview.open || (this.#editing && !inside)) && !isClickers(key)) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    overview.close();
    this.actions[action]();
  }

  get presenting() {
    return this.element.classList.contains("iaa-presenting");
  }

  /** Where a browser or a host's frame refuses the full screen, the player still fills the window. @param {boolean} on */
  present(on) {
    this.element.classList.toggle("iaa-presenting", on);
    setIcon(this.#full, on ? "shrink" : "expand", on ? "Leave the full screen" : "Full screen");
    if (on) this.element.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** Escape puts the pen down, or else leaves the full screen, unless it has done something else. @param {KeyboardEvent} event */
  escape({ key, defaultPrevented }) {
    if (key !== "Escape" || defaultPrevented || !this.element.isConnected || isCovered()) return;
    if (this.#pen.inHand) this.#takePen(false);
    else if (this.presenting) this.present(false);
  }

  /** Tell the style sheet how much of the window is taken above the player. */
  measure() {
    const top = this.element.parentElement?.getBoundingClientRect().top ?? 0;
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? 0;
    this.element.style.setProperty("--above", `${Math.ceil(top + scrolled)}px`);
    this.#screen.shown?.view?.measure();
  }

  /** @param {PlayerData} data @param {(request: object) => void} transmit */
  receive(data, transmit) {
    const { edition, slides, jump } = data;
    const sameSession = this.#jump.split(".")[0] === jump.id.split(".")[0];
    const resumes = !sameSession || data.lecture !== this.#lecture;
    /** @type {Place | undefined} */
    const left = resumes ? recall(`place ${data.lecture}`) : undefined;
    if (edition !== this.deck.edition && slides) this.#newDeck(data, slides, !sameSession);
    if (slides && data.wording !== this.#wording) this.deck.slides = slides;
    this.#wording = data.wording ?? this.#wording;
    this.#lecture = data.lecture;
    this.#editing = data.editing;
    this.element.classList.toggle("iaa-in-editor", data.editing);
    this.#listLectures(data.lectures);
    keepSettings(data.settings);
    this.#known = this.deck.positionOf(jump.slide, jump.step);
    const jumped = jump.id !== this.#jump;
    // A click that runs the page just after a turn brings the server the address from before the turn.
    const arrived = jumped && (jump.sent || !this.turnedFrom.has(jump.slide));
    // An address names no step, so this tab remembers it.
    const remembered = left?.slide === jump.slide ? this.deck.positionOf(left.slide, left.step) : -1;
    this.#jump = jump.id;
    if (arrived) this.deck.go(remembered < 0 ? this.#known : remembered);
    else if (jumped) this.deck.tell({});
    if (jumped) setMoving(false);
    completeAddress(data);
    this.deck.transmit = (request) => transmit({ ...request, jump: this.#jump, wording: this.#wording });
    this.deck.receive(data.answer);
    this.#paint();
    if (arrived) this.turnedFrom.clear();
  }

  /** @param {PlayerData} data @param {Slide[]} slides @param {boolean} newSession */
  #newDeck({ lecture, edition, editing, jump }, slides, newSession) {
    const old = this.deck;
    const place = old.places[old.at];
    const restarted = newSession && lecture === old.lecture;
    const unsent = restarted ? old.unsent : [];
    old.close();
    this.deck = new Deck(lecture, edition, slides, () => this.#paint());
    this.deck.tell({ restore: { changes: this.deck.changes, unsent } });
    // After a restart of the server, the visitor may have gone on further than the address has.
    if (restarted && !editing) this.#jump = jump.id;
    this.deck.go(Math.max(0, this.deck.positionOf(place?.slide, place?.step)));
    this.turnedFrom.clear();
  }

  /** @param {[string, string][]} lectures */
  #listLectures(lectures) {
    const listed = [...this.#lectures.options].map(({ value, text }) => [value, text]);
    if (JSON.stringify(listed) !== JSON.stringify(lectures)) {
      this.#lectures.replaceChildren(...lectures.map(([key, title]) => new Option(title, key)));
    }
    this.#lectures.value = this.#lecture;
  }

  #paint() {
    if (!this.deck.transmit) return;
    const { slides, places, at, view } = this.deck;
    const { slide, step } = places[at];
    const { shown } = this.#screen;
    this.#notePlace(places[at]);
    if (this.#editing) setBehind(at !== this.#known);
    const ready = slides[slide].layout === "words" || Boolean(view?.link.frame || view?.link.progress);
    this.#screen.element.setAttribute("aria-busy", String(!ready));
    if (ready) this.#waitingSince = 0;
    else if (!this.#waitingSince) {
      this.#waitingSince = performance.now();
      setTimeout(() => this.#paint(), PATIENCE_MS + 10);
    }
    if (!ready && performance.now() < this.#waitingSince + PATIENCE_MS) return;
    const next = ready ? view : undefined;
    if (shown?.slide === slides[slide] && shown.step === step && shown.view === next) return;
    Object.assign(this.#screen.element.dataset, { slide: slide + 1, slides: slides.length, step: step + 1 });
    this.#screen.element.dataset.steps = String(slides[slide].steps.length);
    this.#pen.turnTo(`${this.#lecture} ${slide} ${slides[slide].title}`);
    this.#screen.show(slides[slide], step, next);
    this.#paintBar();
  }

  /** @param {Place} place */
  #notePlace(place) {
    const name = `place ${this.deck.lecture}`;
    const before = recall(name);
    if (before === place) return;
    if (before && before.slide !== place.slide) this.turnedFrom.add(before.slide);
    remember(name, place);
  }

  #paintBar() {
    const { slides, places, at } = this.deck;
    const { slide, step } = places[at];
    const { steps, practice } = slides[slide];
    setText(this.#count, `${slide + 1} / ${slides.length}`);
    setText(this.#steps, steps.length > 1 ? "●".repeat(step + 1).padEnd(steps.length, "○") : "");
    this.#bar.style.setProperty("--done", `${(100 * (at + 1)) / places.length}%`);
    this.#back.ariaDisabled = String(at === 0);
    this.#forward.ariaDisabled = String(at === places.length - 1);
    this.#practice.hidden = !practice;
    const problem = `practice?kind=${practice}&start=${this.#problemNumber}`;
    this.#practice.href = new URL(problem, location.href.replace(/\/+(\?.*)?$/, "")).href;
    this.#penButton.ariaPressed = String(this.#pen.inHand);
    this.#wipe.hidden = !this.#pen.hasInk;
  }

  /** @param {boolean} inHand */
  #takePen(inHand) {
    if (inHand) this.#screen.shown?.view?.filling.choose(""); // a panel that fills the screen would lie over the ink
    this.#pen.inHand = inHand;
    this.#paintBar();
  }

  #openOverview() {
    const { slides, places, at } = this.deck;
    this.#overview.open(this.#lectures.selectedOptions[0]?.text ?? "", slides, places[at].slide);
  }
}

/** The server is about to write this address. As a new entry in the history, it would cost Back a press. @param {PlayerData} data */
function completeAddress({ lecture, jump, editing }) {
  if (editing || new URLSearchParams(location.search).has("slide")) return;
  history.replaceState(history.state, "", `?lecture=${encodeURIComponent(lecture)}&slide=${jump.slide + 1}`);
}

/** It outlives its page, as a live view does. @type {Player | undefined} */
let thePlayer;
/** The last message of a session that does not hold the visitor's work yet. @type {Component | undefined} */
let early;
onJoined(() => early && player(early));

function start() {
  const made = new Player();
  window.addEventListener("keydown", (event) => made.press(event), true);
  window.addEventListener("keydown", (event) => made.escape(event));
  window.addEventListener("popstate", () => made.turnedFrom.clear());
  window.addEventListener("resize", () => made.measure());
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || made.present(false));
  return made;
}

const pageResized = new ResizeObserver(() => thePlayer?.measure());

/** @param {Component} component */
export function player(component) {
  const { data, parentElement, setStateValue } = component;
  early = holdsOurWork(data.edition) ? undefined : component;
  if (early) return;
  thePlayer ??= start();
  const moved = thePlayer.element.parentNode !== parentElement;
  if (moved) {
    parentElement.append(thePlayer.element);
    const page = document.querySelector("[data-testid=stMainBlockContainer]");
    if (page) pageResized.observe(page);
    thePlayer.deck.transmit = undefined;
    thePlayer.deck.restart();
    thePlayer.turnedFrom.clear();
    if (!data.editing) thePlayer.focus();
  }
  // The same data comes again when the theme changes.
  if (moved || data.taken || data.slides) thePlayer.measure();
  if (data.taken && !moved) return;
  data.taken = true;
  thePlayer.receive(data, (request) => {
    if (parentElement.isConnected) inTurn(() => setStateValue("request", request));
  });
}
