// The browser's half of the player's conversation: see pages/lectures/slides/playback.py and pages/lectures/player.py.
// Each step has a live view of its own. Those near the step on show are fetched before they are asked for.
// They all share one line to the server, on which one request travels at a time.

import { randomName } from "./dom.js";
import { slideLayout } from "./slide.js";
import { recall, remember } from "./tab-memory.js";
import { View } from "./view.js";

/** @import { PlayerData, Slide } from "./types.js" */
/** @typedef {{slide: number, step: number}} Place both count from 0 */

const RESEND_MS = 4000;
const REST_MS = 250; // how long the hand must rest before the next steps, which start from this one, are fetched again
const STEPS_AHEAD = 3;

export class Deck {
  /** Every step of every slide, in order. @type {Place[]} */
  places;
  /** The position among them that the visitor has asked for. */
  at = 0;
  /** Set while the player is on the page. @type {((request: object) => void) | undefined} */
  transmit;

  #client = randomName();
  #seq = 0;
  /** `opens` is the position whose view the answer will make. @type {{at: number, position?: number, opens?: number, news?: object} | undefined} */
  #flight;
  /** @type {Map<number, View>} */
  #views = new Map();
  /** The newest request of each view that has not gone yet. @type {Map<number, any>} */
  #waiting = new Map();
  /** What the server has yet to hear of, apart from the views' requests. @type {object | undefined} */
  #news = {};
  #quietUntil = 0;
  #timer = 0;

  /** @param {string} lecture its key @param {string} edition @param {Slide[]} slides @param {() => void} onChange */
  constructor(lecture, edition, slides, onChange) {
    this.lecture = lecture;
    this.edition = edition;
    this.slides = slides;
    this.onChange = onChange;
    this.places = slides.flatMap(({ steps }, slide) => steps.map((_, step) => ({ slide, step })));
  }

  /** The live view of the step that is asked for, once it has come. */
  get view() {
    return this.#views.get(this.at);
  }

  /** What the views have changed without the server's hearing of it. */
  get unsent() {
    const changed = [...this.#views].filter(([, { link }]) => !link.saved).sort(([a], [b]) => a - b);
    return changed.map(([position, { link }]) => [this.places[position], { ...link.unsent, client: this.#client }]);
  }

  /** The visitor's changes, by slide, as the server last wrote them down. @returns {Record<string, string>} */
  get changes() {
    return recall(`changes ${this.lecture}`) ?? {};
  }

  /** @param {number} slide @param {number} [step] */
  positionOf(slide, step = 0) {
    return this.places.findIndex((place) => place.slide === slide && place.step === step);
  }

  /** @param {number} position */
  go(position) {
    if (!this.places[position]) return;
    this.view?.controls.pause();
    this.view?.link.flush();
    this.at = position;
    this.#quietUntil = 0;
    const near = this.#near;
    for (const [other, { link }] of this.#views) if (!near.includes(other) && link.saved) this.#drop(other);
    this.tell({});
  }

  /** Put the slide back as its author made it. */
  reset() {
    const { slide } = this.places[this.at];
    for (const [position, place] of this.places.entries()) if (place.slide === slide) this.#drop(position);
    this.tell({ reset: slide });
  }

  /** Every request also says which step is on show. @param {object} news */
  tell(news) {
    this.#news = { ...this.#news, ...news };
    this.#pump();
    this.onChange();
  }

  /** Forget a request that a page which has since gone would have answered. */
  restart() {
    const unheard = this.#flight?.news;
    this.#flight = undefined;
    this.tell({ ...unheard });
  }

  close() {
    this.transmit = undefined;
    for (const position of this.#views.keys()) this.#drop(position);
  }

  /** @param {PlayerData["answer"]} answer */
  receive(answer) {
    const flight = this.#flight;
    if (flight && answer?.client === this.#client && answer.seq === this.#seq) {
      this.#flight = undefined;
      this.#hold(answer.changes ?? {});
      if (answer.reply && flight.opens !== undefined) this.#open(flight.opens, answer.reply.options);
      if (answer.reply && flight.position !== undefined) this.#views.get(flight.position)?.link.receive(answer.reply);
    }
    this.#pump();
  }

  /** @param {Record<string, string>} changes "" for a slide that has none any more */
  #hold(changes) {
    if (!Object.keys(changes).length) return;
    const all = Object.entries({ ...this.changes, ...changes });
    remember(`changes ${this.lecture}`, Object.fromEntries(all.filter(([, text]) => text)));
  }

  /** The positions whose views are worth holding, the most wanted first. */
  get #near() {
    const { at, places } = this;
    const ahead = Array.from({ length: STEPS_AHEAD }, (_, i) => at + 1 + i);
    const near = [at, at + 1, this.positionOf((places[at]?.slide ?? 0) + 1), at - 1, ...ahead];
    return near.filter((position) => places[position] && this.slides[places[position].slide].layout !== "words");
  }

  /** @param {number} position @param {View["link"]["options"]} options */
  #open(position, options) {
    const view = new View(options, slideLayout);
    view.link.transmit = (request) => {
      this.#waiting.set(position, request);
      this.#pump();
    };
    view.onChange = () => {
      if (!view.link.saved) this.#changed(position);
      if (position === this.at) this.onChange();
      this.#pump();
    };
    this.#views.set(position, view);
  }

  /** The later steps of a slide start from this one, so what we hold of them is out of date. @param {number} position */
  #changed(position) {
    for (let later = position + 1; this.places[later]?.step; later++) this.#drop(later);
    if (position === this.at) this.#quietUntil = performance.now() + REST_MS;
  }

  /** @param {number} position */
  #drop(position) {
    const view = this.#views.get(position);
    if (view) Object.assign(view, { onChange() {} }).link.transmit = undefined;
    this.#views.delete(position);
    this.#waiting.delete(position);
    if (this.#flight?.position === position) this.#flight = { at: this.#flight.at, news: this.#flight.news };
  }

  /** Changes go first, then the step on show, then its neighbours, and last the frames ahead of a slider. */
  #next() {
    const waiting = [...this.#waiting.keys()];
    const changed = waiting.find((position) => !this.#views.get(position)?.link.saved);
    if (changed !== undefined) return changed;
    if (![...this.#views.values()].every(({ link }) => link.saved)) return undefined;
    const resting = performance.now() >= this.#quietUntil;
    const urgent = (/** @type {number} */ position) => this.#waiting.get(position)?.ahead === undefined;
    const lacking = this.#near.find(
      (position) =>
        (resting || position === this.at) &&
        (!this.#views.has(position) || (this.#waiting.has(position) && urgent(position))),
    );
    return lacking ?? (this.#waiting.has(this.at) ? this.at : undefined);
  }

  #pump() {
    clearTimeout(this.#timer);
    if (!this.transmit) return;
    const now = performance.now();
    const wait = this.#flight ? this.#flight.at + RESEND_MS - now : 0;
    const position = wait > 0 ? undefined : this.#next();
    if (wait > 0 || (position === undefined && !this.#news && !this.#flight)) {
      const again = wait > 0 ? wait : this.#quietUntil - now;
      if (again > 0) this.#timer = window.setTimeout(() => this.#pump(), again + 1);
      return;
    }
    const request = position === undefined ? undefined : this.#waiting.get(position);
    this.#seq += 1;
    const news = { ...this.#flight?.news, ...this.#news }; // a request that got no answer may not have been heard
    this.#flight = { at: now, position, opens: request ? undefined : position, news };
    this.#waiting.delete(position ?? -1);
    const [place, about] = [this.places[this.at], this.places[position ?? -1]];
    this.transmit({
      client: this.#client,
      seq: this.#seq,
      edition: this.edition,
      place,
      about,
      request,
      ...news,
    });
    this.#news = undefined;
    this.#timer = window.setTimeout(() => this.#pump(), RESEND_MS + 1);
  }
}
