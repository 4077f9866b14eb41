// The browser's half of the player's conversation: see pages/lectures/slides/playback.py and pages/lectures/player.py.
// Each step has a live view of its own. Those near the step on show are fetched before they are asked for.
// A view asks for its own frames. The deck's requests, which open views and say where we are, go one at a time.

import { holdsOurWork, nextNumber, post, RETRY_MS } from "../../live/web/api.js";
import { isFigure } from "../../live/web/dom.js";
import { View } from "../../live/web/view.js";
import * as tabMemory from "../../workspace/web/tab-memory.js";
import { slideLayout } from "./slide.js";

/** @import { Slide } from "../../live/web/types.js" */
/** @typedef {{slide: number, step: number}} Place both count from 0 */

const RESEND_MS = 4000;
const REST_MS = 250; // how long the hand must rest before the next steps, which start from this one, are fetched again
const STEPS_AHEAD = 3;

/** A figure's memory ends with its page. @type {Map<string, any>} */
const own = new Map();
/** @type {typeof tabMemory} */
export const { recall, remember } = {
  recall: (name) => (isFigure() ? own.get(name) : tabMemory.recall(name)),
  remember: (name, value) => (isFigure() ? own.set(name, value) : tabMemory.remember(name, value)),
};

export class Deck {
  /** Every step of every slide, in order. @type {Place[]} */
  places;
  /** The position among them that the visitor has asked for. */
  at = 0;
  /** The last jump that the player has heard of. It is "" while the player is not on the page. */
  jump = "";
  /** Called when the view of the next step has changed. */
  onAhead = () => {};

  /** `opens` is the position whose view the answer will make. @type {{at: number, opens?: number, news?: object} | undefined} */
  #flight;
  /** @type {Map<number, View>} */
  #views = new Map();
  /** How many of the views' changes are on their way. A reset must not overtake them. */
  #changesSent = 0;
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
    return this.viewAt(this.at);
  }

  /** @param {number} position */
  viewAt(position) {
    return this.#views.get(position);
  }

  /** What the views have changed without the server's hearing of it. */
  get unsent() {
    const changed = [...this.#views].filter(([, { link }]) => !link.saved).sort(([a], [b]) => a - b);
    return changed.map(([position, { link }]) => [this.places[position], link.unsent]);
  }

  /** Whether the server knows which step is on show. */
  get isHeard() {
    return !this.#news && !this.#flight?.news;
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
    this.view?.link.flush();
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

  close() {
    this.jump = "";
    for (const position of this.#views.keys()) this.#drop(position);
  }

  /** @param {object} request @param {{about: string, seq: number, urgent: boolean}} header */
  async #ask(request, header) {
    const { changes, reply, took } = await post("slide", { ...request, edition: this.edition }, header);
    if (this.jump) this.#hold(changes ?? {});
    return reply ? { ...reply, took } : undefined;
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
    view.link.transmit = async (/** @type {any} */ request, header) => {
      const changes = Number(!view.link.saved);
      this.#changesSent += changes;
      return this.#ask({ about: this.places[position], request }, { ...header, about: `step ${position}` }).finally(
        () => {
          this.#changesSent -= changes;
          this.#pump();
        },
      );
    };
    view.link.mayFetchAhead = () => position === this.at && !document.hidden && this.#lacking() === undefined;
    view.onChange = () => {
      if (!view.link.saved) this.#changed(position);
      if (position === this.at) this.onChange();
      if (position === this.at + 1) this.onAhead();
      this.#pump();
    };
    this.#views.set(position, view);
    return view;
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
    if (this.#flight?.opens === position) this.#flight.opens = undefined;
  }

  /** The most wanted step that has no view. */
  #lacking() {
    return this.#near.find((position) => !this.#views.has(position));
  }

  /** Changes go first, then the step on show, and then its neighbours. */
  #pump() {
    clearTimeout(this.#timer);
    if (!this.jump || !holdsOurWork(this.edition)) return;
    const now = performance.now();
    const isChanging = this.#changesSent > 0 || [...this.#views.values()].some(({ link }) => !link.saved);
    const lacking = isChanging ? undefined : this.#lacking();
    const opens = lacking === this.at || now >= this.#quietUntil ? lacking : undefined;
    const wait = this.#flight ? this.#flight.at + RESEND_MS - now : 0;
    if (wait > 0 || (opens === undefined && !this.#news && !this.#flight)) {
      const again = wait > 0 ? wait : this.#quietUntil - now;
      if (again > 0) this.#timer = window.setTimeout(() => this.#pump(), again + 1);
      return;
    }
    if (this.#changesSent && this.#news && "reset" in this.#news) return;
    // A request that got no answer may not have been heard.
    const news = this.#flight?.news || this.#news ? { ...this.#flight?.news, ...this.#news } : undefined;
    const flight = { at: now, opens, news };
    [this.#flight, this.#news] = [flight, undefined];
    const request = { place: this.places[this.at], jump: this.jump, about: this.places[opens ?? -1], ...news };
    this.#ask(request, { about: "deck", seq: nextNumber(), urgent: opens === this.at }).then(
      (reply) => this.#answered(flight, reply),
      () => this.#failed(flight),
    );
    this.#timer = window.setTimeout(() => this.#pump(), RESEND_MS + 1);
  }

  /** @param {{opens?: number}} flight @param {any} reply */
  async #answered(flight, reply) {
    if (flight !== this.#flight) return;
    this.#flight = undefined;
    if (reply && flight.opens !== undefined) await this.#open(flight.opens, reply.options).link.receive(reply);
    this.view?.link.wake();
    this.#pump();
  }

  /** @param {{at: number}} flight */
  #failed(flight) {
    flight.at = performance.now() + RETRY_MS - RESEND_MS;
    this.#pump();
  }
}
