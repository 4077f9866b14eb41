// The lecture player: the slide on show, and the bar under it.

import { events, holdsOurWork, post } from "../../live/web/api.js";
import { element, iconButton, isCovered, isFigure, randomName, setIcon, setText, within } from "../../live/web/dom.js";
import { unheard } from "../../shell/web/page-runs.js";
import { tolerantly } from "../../workspace/web/web-storage.js";
import { Deck, recall, remember } from "./deck.js";
import { setBehind, setMoving } from "./fields.js";
import { actionOf, isClickers } from "./keys.js";
import { Overview } from "./overview.js";
import { Pen } from "./pen.js";
import { fetchPictures } from "./pictures.js";
import { SlideScreen } from "./slide.js";

/** @import { Component, PlayerData, Slide } from "../../live/web/types.js" */
/** @import { Place } from "./deck.js" */

const PATIENCE_MS = 500; // how long the last slide stays on show while the next one's figure is on its way

/**
 * Tells of each "turn" or change of a slide, of a change "ahead" on the next step, and of "forward", which a listener may
 * take for itself by cancelling it.
 */
export const turns = new EventTarget();

export class Player {
  deck = new Deck("", "", [], () => {});
  #lecture = "";
  #editing = false;
  #jump = "";
  #wording = "";
  /** The position that the server last said it was at. */
  #known = 0;
  /** The address that we wrote last. */
  #address = "";
  /** Another one, while the server is finding out where it leads. @type {string | undefined} */
  #following;
  /** The last new session that was told our address. */
  #told = "";
  #waitingSince = 0;
  #screen = new SlideScreen();
  #pen = new Pen(() => this.#paintBar());
  #overview = new Overview((slide) => this.deck.go(this.deck.positionOf(slide)));

  /** @type {Record<string, () => void>} */
  actions = {
    forward: () => turns.dispatchEvent(new Event("forward", { cancelable: true })) && this.deck.go(this.deck.at + 1),
    back: () => this.deck.go(this.deck.at - 1),
    first: () => this.deck.go(0),
    last: () => this.deck.go(this.deck.positionOf(this.deck.slides.length - 1)),
    overview: () => this.#openOverview(),
    pen: () => this.#takePen(!this.#pen.inHand),
    fullScreen: () => this.present(!this.presenting),
    presenter: () => this.#openPresenter(),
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
  #remark = element("p", { class: "iaa-remark", role: "alert" });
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
      iconButton("handout", "Handout", () => this.#load(import("./handout.js"), (it) => it.offerHandout(this))),
      element(
        "span",
        { class: "iaa-presenter" },
        iconButton("notes", "Presenter's window", this.actions.presenter),
        this.#wipe,
        this.#penButton,
        this.#full,
      ),
    ),
  );
  element = element(
    "div",
    { class: "iaa-lecture" },
    element("div", { class: "iaa-screen" }, this.#screen.element, this.#pen.element, this.#remark),
    this.#bar,
    this.#overview.element,
  );

  constructor() {
    this.#lectures.addEventListener("change", () => {
      this.deck.tell({ address: { lecture: this.#lectures.value, ...(this.#editing && { edit: "1" }) } });
      this.focus();
    });
    this.#overview.element.addEventListener("close", () => this.focus());
    // A clicker's next key must not press again the button that the mouse pressed last.
    this.#bar.addEventListener("click", (event) => {
      if (event.detail && within(event, "button") && !this.#overview.element.open) this.focus();
    });
    window.addEventListener("keydown", (event) => this.press(event), true);
    window.addEventListener("keydown", (event) => this.escape(event));
    window.addEventListener("popstate", () => this.followAddress());
    unheard.push(() => this.element.isConnected && !this.deck.isHeard);
    window.addEventListener("resize", () => this.measure());
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false));
    window.addEventListener("beforeprint", () => this.#measureForPaper());
    if (recall("presenter")) this.#answerPresenter();
  }

  get title() {
    return this.#lectures.selectedOptions[0]?.text ?? "";
  }

  get editing() {
    return this.#editing;
  }

  focus() {
    if (!isFigure()) this.#screen.element.focus({ preventScroll: true });
  }

  /** Keys that are meant for a menu or for the editor's fields are left alone. @param {KeyboardEvent} event */
  press(event) {
    const { target, key } = event;
    if (!this.element.isConnected || isFigure() || !(target instanceof Element)) return;
    const overview = this.#overview.element;
    if (!overview.open && isCovered()) return;
    const inside = this.element.contains(target);
    if (this.#editing && !inside && target !== document.body) return;
    if ((overview.open || (this.#editing && !inside)) && !isClickers(key)) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    this.act(action);
  }

  /** @param {string} action */
  act(action) {
    this.#overview.element.close();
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

  /** @param {PlayerData} data */
  receive(data) {
    const { edition, jump } = data;
    const newSession = this.#jump.split(".")[0] !== jump.id.split(".")[0];
    // After a restart, the server has only the address that Streamlit saw last, and we may have gone on since.
    const restarted = newSession && location.search === this.#address && this.#address !== "";
    const isElsewhere = data.lecture !== this.#lecture || data.editing !== this.#editing;
    if (restarted && isElsewhere && this.#told !== edition.split(".")[0]) {
      [this.#told] = edition.split(".");
      post("slide", { edition, address: addressNow() }).catch(() => {});
      return;
    }
    /** An address names no step, so this tab remembers it. @type {Place | undefined} */
    const left = newSession || data.lecture !== this.#lecture ? recall(`place ${data.lecture}`) : undefined;
    const jumped = jump.id !== this.#jump && (!restarted || isElsewhere);
    if (edition !== this.deck.edition) this.#newDeck(data);
    if (data.wording !== this.#wording) this.deck.slides = data.slides;
    [this.#wording, this.#lecture, this.#editing, this.#jump] = [data.wording, data.lecture, data.editing, jump.id];
    this.element.classList.toggle("iaa-in-editor", data.editing);
    this.#listLectures(data.lectures);
    this.#known = this.deck.positionOf(jump.slide, jump.step);
    this.deck.jump = jump.id;
    const remembered = left?.slide === jump.slide ? this.deck.positionOf(left.slide, left.step) : -1;
    if (jumped) {
      // Back or Forward may have been pressed again since we asked.
      if (this.#following !== undefined && this.#following !== location.search && onLecturesPage()) this.#follow();
      else this.#following = undefined;
      this.deck.go(remembered < 0 ? this.#known : remembered);
      setMoving(false);
    } else {
      this.followAddress();
      this.deck.tell({});
    }
  }

  /** @param {PlayerData} data */
  #newDeck({ lecture, edition, slides }) {
    const old = this.deck;
    const place = old.places[old.at];
    const restarted = lecture === old.lecture && edition.split(".")[0] !== old.edition.split(".")[0];
    const unsent = restarted ? old.unsent : [];
    old.close();
    this.deck = new Deck(lecture, edition, slides, () => this.#paint());
    this.deck.onAhead = () => turns.dispatchEvent(new Event("ahead"));
    this.deck.tell({ restore: { changes: this.deck.changes, unsent } });
    this.deck.go(Math.max(0, this.deck.positionOf(place?.slide, place?.step)));
  }

  /** Go where the address leads, if a link or the Back button has changed it. */
  followAddress() {
    if (!this.element.isConnected || !this.#address || !onLecturesPage()) return;
    if (location.search !== this.#address) this.#follow();
  }

  #follow() {
    [this.#address, this.#following] = ["", location.search];
    this.deck.tell({ address: addressNow() });
  }

  /** A new slide is a new entry in the history. An address that is only put right would cost Back a press. */
  #writeAddress() {
    if (isFigure()) return;
    const { slide } = this.deck.places[this.deck.at];
    const named = { lecture: this.#lecture, slide: String(slide + 1), ...(this.#editing && { edit: "1" }) };
    const queryParams = `?${new URLSearchParams(named)}`.replaceAll("%7E", "~");
    if (this.#following !== undefined || queryParams === this.#address || !onLecturesPage()) return;
    const isNew = this.#address === location.search && this.#address !== "";
    tolerantly(() => history[isNew ? "pushState" : "replaceState"](history.state, "", queryParams));
    this.#address = location.search;
    // A host shows the app in a frame, and keeps its own address in step as it does for Streamlit.
    if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*");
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
    if (!this.deck.jump) return;
    const { slides, places, at, view } = this.deck;
    const { slide, step } = places[at];
    const { shown } = this.#screen;
    if (recall(`place ${this.#lecture}`) !== places[at]) remember(`place ${this.#lecture}`, places[at]);
    this.#writeAddress();
    turns.dispatchEvent(new Event("turn"));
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
    if (shown?.slide === slides[slide] && shown.step === step && shown.view === next) {
      this.#screen.fitLateFigure();
      return;
    }
    Object.assign(this.#screen.element.dataset, { slide: slide + 1, slides: slides.length, step: step + 1 });
    this.#screen.element.dataset.steps = String(slides[slide].steps.length);
    if (!isFigure()) this.#pen.turnTo(`${this.#lecture} ${slide} ${slides[slide].title}`);
    setText(this.#remark, "");
    this.#screen.show(slides[slide], step, next);
    for (const { steps } of slides.slice(slide + 1, slide + 3)) fetchPictures(steps.join(""));
    this.#paintBar();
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
    this.#pen.inHand = inHand && !isFigure();
    this.#paintBar();
  }

  #openOverview() {
    const { slides, places, at } = this.deck;
    this.#overview.open(this.title, slides, places[at].slide);
  }

  /** A browser opens a window only straight after a click or a key, so this cannot wait for a module. */
  #openPresenter() {
    const name = recall("presenter") ?? `iaa-presenter-${randomName()}`;
    const opened = open(new URL(`../../presenter.html#${name}`, import.meta.url), name, "width=1100,height=680");
    setText(this.#remark, opened ? "" : "The browser blocked the presenter's window. Allow pop-ups, and try again.");
    if (!opened) return;
    remember("presenter", name);
    this.#answerPresenter();
  }

  #answerPresenter() {
    this.#load(import("./presenter-link.js"), (it) => it.answerPresenter(this, recall("presenter")));
  }

  /** @template T @param {Promise<T>} module @param {(module: T) => void} use */
  #load(module, use) {
    module.then(use, () => setText(this.#remark, "A part of the app did not load. Reload the page, and try again."));
  }

  /** The slide is printed as it is laid out on the screen, and scaled to the page. */
  #measureForPaper() {
    const { clientWidth: width, scrollHeight: height } = this.#screen.element;
    const words = getComputedStyle(this.#screen.element).fontSize;
    const sizes = { width: `${width}px`, height: `${height}px`, words, scale: Math.min(960 / width, 640 / height) };
    for (const [name, size] of Object.entries(sizes)) this.element.style.setProperty(`--print-${name}`, String(size));
  }
}

const onLecturesPage = () => /\/lectures\/?$/.test(location.pathname);
const addressNow = () => Object.fromEntries(new URLSearchParams(location.search));

/** It outlives its page, as a live view does. @type {Player | undefined} */
let thePlayer;
/** The last message of a session that does not hold the visitor's work yet. @type {Component | undefined} */
let early;
events.addEventListener("joined", () => early && player(early));

export const playerOnPage = () => (thePlayer?.element.isConnected ? thePlayer : undefined);

const pageResized = new ResizeObserver(() => thePlayer?.measure());

/** @param {Component} component */
export function player(component) {
  const { data, parentElement } = component;
  early = holdsOurWork(data.edition) ? undefined : component;
  if (early) return;
  thePlayer ??= new Player();
  const moved = thePlayer.element.parentNode !== parentElement;
  if (moved) {
    parentElement.append(thePlayer.element);
    const page = document.querySelector("[data-testid=stMainBlockContainer]");
    if (page) pageResized.observe(page);
    if (!data.editing) thePlayer.focus();
  }
  thePlayer.measure();
  if (data.taken && !moved) return; // the same data comes again when the theme changes
  data.taken = true;
  thePlayer.receive(data);
}
