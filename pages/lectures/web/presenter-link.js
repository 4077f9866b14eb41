// The lecture's end of its line to the presenter's window, whose end is presenter.js.
// The window asks every second whether it is up to date, so either end may be reloaded.

import { post } from "../../live/web/api.js";
import { randomName } from "../../live/web/dom.js";
import { remember } from "../../workspace/web/tab-memory.js";
import { turns } from "./player.js";
import { Easel, fontAddress, stillView, wordsOf } from "./still.js";
import { stillStyles } from "./still-styles.js";

/** @import { Deck } from "./deck.js" */
/** @import { Player } from "./player.js" */
/**
 * @typedef {object} Standing where the lecture stands
 * @property {string} position
 * @property {string} title
 * @property {string} notes as HTML
 * @property {string} coming the heading over the next step
 * @property {boolean} isFirst
 * @property {boolean} isLast
 * @property {string} theme
 * @property {string} font
 *
 * @typedef {{has?: string, action?: string, closed?: boolean}} FromWindow `has` is the version that it shows
 * @typedef {{version?: string, away?: boolean, standing?: Standing, next?: string, claim?: boolean, taken?: boolean}} FromTab
 */

const NEXT_SIZE = [1120, 630];
const REST_MS = 150; // the projected slide is painted before the next one is drawn
const saying = (/** @type {string} */ text) => `<div class="iaa-words"><p><i>${text}</i></p></div>`;

class PresenterLink {
  #player;
  #channel;
  #isWanted = false;
  #version = randomName();
  /** What the window was last sent, and what its next step was drawn from. */
  #sent = "";
  /** @type {unknown[]} */
  #drawn = [];
  #timer = 0;
  /** The slides whose notes were last asked for. @type {Deck["slides"] | undefined} */
  #asked;
  /** @type {{slides: Deck["slides"], html: string[]} | undefined} */
  #notes;
  /** @type {Easel | undefined} */
  #easel;

  /** @param {Player} player @param {string} name */
  constructor(player, name) {
    this.#player = player;
    this.#channel = new BroadcastChannel(name);
    this.#channel.addEventListener("message", ({ data }) => this.#hear(data));
    for (const event of ["turn", "ahead"]) turns.addEventListener(event, () => this.#update());
    this.#send({ claim: true });
  }

  /** @param {FromTab} message */
  #send(message) {
    this.#channel.postMessage(message);
  }

  /** @param {FromWindow & FromTab} message */
  #hear({ has, action, closed, claim, taken }) {
    // A duplicate of this tab has the same name for its window. It must give that up.
    if (claim) this.#send({ taken: true });
    if (taken) this.#leave();
    if (closed) this.#isWanted = false;
    const away = !this.#player.element.isConnected;
    if (action && !away) this.#player.act(action);
    if (has === undefined) return;
    this.#isWanted = true;
    if (has !== this.#version) [this.#sent, this.#drawn] = ["", []];
    this.#send({ version: this.#version, away });
    this.#update();
  }

  #leave() {
    this.#isWanted = false;
    this.#channel.close();
    this.#easel?.remove();
    remember("presenter", undefined);
    theLink = undefined;
  }

  #update() {
    const { deck, element } = this.#player;
    if (!this.#isWanted || !element.isConnected || !deck.jump) return;
    this.#fetchNotes(deck);
    const standing = this.#standing(deck);
    if (JSON.stringify(standing) !== this.#sent) this.#send({ version: this.#version, standing });
    this.#sent = JSON.stringify(standing);
    const drawn = [deck.slides, deck.at, standing.theme, deck.viewAt(deck.at + 1)?.link.frame];
    if (drawn.every((each, i) => each === this.#drawn[i])) return;
    this.#drawn = drawn;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      const next = await this.#next(deck, standing.theme).catch(() => saying("It could not be drawn."));
      if (this.#drawn === drawn && this.#isWanted) this.#send({ version: this.#version, next });
    }, REST_MS);
  }

  /** @param {Deck} deck @returns {Standing} */
  #standing({ slides, places, at }) {
    const { slide, step } = places[at];
    const { title, steps } = slides[slide];
    const next = places.at(at + 1);
    const ofSteps = steps.length > 1 ? `, step ${step + 1} of ${steps.length}` : "";
    return {
      position: `Slide ${slide + 1} of ${slides.length}${ofSteps}`,
      title,
      notes: this.#notes?.slides === slides ? this.#notes.html[slide] : saying("The notes are on their way…"),
      coming: next ? (next.step ? "Next step" : "Next slide") : "This is the end of the lecture.",
      isFirst: at === 0,
      isLast: !next,
      theme: document.documentElement.dataset.theme ?? "",
      font: fontAddress(),
    };
  }

  /** Those of the whole lecture, so that a turn of the page needs no server. @param {Deck} deck */
  async #fetchNotes({ slides, edition }) {
    if (this.#asked === slides) return;
    this.#asked = slides;
    try {
      /** @type {{notes: string[]}} */
      const { notes } = await post("notes", { edition });
      const html = [];
      for (const each of notes) {
        html.push(each ? (await wordsOf(each)).outerHTML : saying("This slide has no notes."));
      }
      if (this.#asked !== slides) return;
      this.#notes = { slides, html };
      this.#update();
    } catch {
      if (this.#asked === slides) this.#asked = undefined; // the window's next question tries again
    }
  }

  /** The next step as markup, with what the lecturer has changed so far. @param {Deck} deck @param {string} theme */
  async #next(deck, theme) {
    const { slides, places, at } = deck;
    const place = places.at(at + 1);
    if (!place) return "";
    const link = deck.viewAt(at + 1)?.link;
    const view = link?.frame && (await stillView(link));
    const slide = slides[place.slide];
    const steps = await Promise.all(slide.steps.map(async (html) => (await wordsOf(html)).innerHTML));
    const styles = this.#easel ? "" : await stillStyles();
    this.#easel ??= new Easel(styles);
    this.#easel.element.dataset.theme = theme;
    this.#easel.draw({ ...slide, steps }, place.step, view, NEXT_SIZE);
    return this.#easel.copy().outerHTML;
  }
}

/** @type {PresenterLink | undefined} */
let theLink;

/** Answer the window that has this name, whenever it asks. @param {Player} player @param {string} name */
export function answerPresenter(player, name) {
  if (!theLink) theLink = new PresenterLink(player, name);
}
