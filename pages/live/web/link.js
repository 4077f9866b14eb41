// The browser's half of the conversation with the server: see pages/live/protocol.py.
// Each request carries the newest state, so during a drag several can be on their way. Idle time fetches frames ahead.

import { keepDrawing } from "../../workspace/web/browser-storage.js";
import { holdsOurWork, nextNumber, RETRY_MS } from "./api.js";
import { cells, packPoints, unpackPoints } from "./bytes.js";
import { Drawing } from "./drawing.js";

/** @import { Control, Frame, Mark, Options, Points, Position, Progress, Reply, Values } from "./types.js" */
/** @typedef {{seq: number, urgent: boolean, at: number, ahead?: string}} Flight */

const RESEND_MS = 4000;
const REST_MS = 200; // how long the hand must rest before we say what needs no answer, or ask for frames ahead
const BUSY_MS = 1500; // how long to leave a busy server alone
const MOST_FRAMES = 400;
const MOST_FLIGHTS = 5; // a browser opens six connections to a server
const PAINT_MS = 16;

/** @param {Values} values */
const settingOf = (values) => JSON.stringify(Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1)));

export class Link {
  /** @type {Control[]} */
  controls = [];
  /** The frame on show. @type {Frame | undefined} */
  frame;
  /** @type {Mark[]} */
  hoverMarks = [];
  caption = "";
  /** The JSON of a Plotly figure, which stays on show while the next is being worked out. */
  figure = "";
  /** What is wrong with the slide that this view is on, if anything is. */
  remark = "";
  /** How far the server is with long work. The last frame stays on show meanwhile. @type {Progress | undefined} */
  progress;
  /** Whether the points differ from the ones that they started as. */
  edited = false;
  /** Whether a request that matters has waited long, and still has no answer. */
  stalled = false;
  /** Set while the view is on the page. @type {((request: object, header: {seq: number, urgent: boolean}) => Promise<Reply | undefined>) | undefined} */
  transmit;
  /** Whether frames that nobody waits for may be asked for now. */
  mayFetchAhead = () => !document.hidden;

  /** The number of the last request, and the highest whose answer is of no use any more. */
  #seq = 0;
  #taken = 0;
  /** The requests that wait for an answer, oldest first. @type {Flight[]} */
  #flights = [];
  /** How long the server took for the last frame. Requests that follow each other more closely would only queue. */
  #took = 0;
  #waitingSince = 0;
  #retryAt = 0;
  /** Changes not yet acknowledged, each with the first request that carries it. @type {Map<string, {value: any, seq: number}>} */
  #changes = new Map();
  /** The same for points, by drawing; null asks for the unedited points. @type {Map<string, {points: Points | null, seq: number}>} */
  #edits = new Map();
  /** Points added while a change of the data was on its way. They are for the new data. @type {number[][]} */
  #late = [];
  /** @type {Values} */
  #agreed = {};
  #revision = "";
  #digest = "";
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  /** The newest frame that still lacks something. It is good for these points only. @type {Frame | undefined} */
  #draft;
  /** @type {Set<string>} */
  #tried = new Set();
  #armed = "";
  /** @type {Position | undefined} */
  #hover;
  #quietUntil = 0;
  #timer = 0;
  /** The controls that choose the points. @type {string[]} */
  #dataKeys = [];
  /** The name of each drawing that has been on this board. @type {Map<string, string>} */
  #names = new Map();
  /** The digest of the points that each drawing was made on. @type {Map<string, string>} */
  #originals = new Map();
  /** @type {WeakSet<Points>} */
  #unedited = new WeakSet();
  /** The drawing to take off the board once its last edits have reached the server. */
  #toReset = "";

  /** @param {Options} options @param {() => void} onChange */
  constructor(options, onChange) {
    this.options = options;
    this.onChange = onChange;
    this.drawing = new Drawing(options.mostPoints, (redone) => {
      // To redo a restore is to restore again, which keeps the drawing. An edit would write over it.
      if (redone && this.#unedited.has(this.drawing.points)) this.reset();
      else this.#edited(this.drawing.points);
    });
  }

  /** @returns {Values} */
  get values() {
    return { ...this.#agreed, ...Object.fromEntries([...this.#changes].map(([key, { value }]) => [key, value])) };
  }

  /** Whether the server has heard of everything that the user did. */
  get saved() {
    return !this.#changes.size && !this.#edits.size;
  }

  /** What it has not heard of, as a request has it. */
  get unsent() {
    return {
      set: Object.fromEntries([...this.#changes].map(([key, { value }]) => [key, value])),
      edits: Object.fromEntries([...this.#edits].map(([key, { points }]) => [key, points && packPoints(points)])),
    };
  }

  /** Whether the frame on show is the one for the present points and controls. */
  get current() {
    return this.frame !== undefined && this.frame === this.#exact();
  }

  /** Whether the frame on show is for the present points and controls, though it may not be whole yet. */
  get fitting() {
    return this.frame !== undefined && this.frame === this.#best();
  }

  /** Whether other data has been chosen, and its points have not come yet. The old ones must not be edited then. */
  get changingData() {
    return this.#dataKeys.some((key) => this.#changes.has(key));
  }

  /** A slide has only the controls that it names. The button that resumes long work is always there. */
  get shownControls() {
    const named = this.options.slide?.controls;
    if (!named) return this.controls;
    const keys = [...named, this.control("keep-going")?.key];
    return keys.flatMap((wanted) => this.controls.filter(({ key }) => key === wanted));
  }

  /** Whether a panel, "board" or "legend" is on show. A slide may have only some. @param {string} name */
  shows(name) {
    return this.options.slide?.panels?.includes(name) ?? true;
  }

  /** @param {number} x @param {number} y @param {number} label */
  addPoint(x, y, label) {
    if (this.changingData) this.#late.push([x, y, label]);
    else this.drawing.add(x, y, label);
  }

  /** A view names its control plainly, though the Playground keys it under the algorithm. @param {string | null | undefined} name */
  control(name) {
    return name ? this.controls.find(({ key }) => key === name || key.endsWith(`.${name}`)) : undefined;
  }

  /** @param {string} key @param {any} value */
  set(key, value) {
    if (JSON.stringify(this.values[key]) === JSON.stringify(value)) return;
    this.#changes.set(key, { value, seq: this.#seq + 1 });
    this.#moved();
  }

  /** Name the slider whose other stops are worth fetching. @param {string} key */
  arm(key) {
    if (key === this.#armed) return;
    this.#armed = key;
    this.#quietUntil = performance.now() + REST_MS; // a real request may be about to follow
    this.#pump();
  }

  /** @param {Position | undefined} position */
  hover(position) {
    this.#hover = position;
    this.#pump();
  }

  reset() {
    const { key } = this.drawing;
    this.#toReset = this.#edits.get(key)?.points ? key : "";
    if (!this.#toReset) this.#edited(null);
  }

  /** Something that held a request back may have changed. */
  wake() {
    this.#pump();
  }

  /** Say now whatever is waiting for the hand to rest. */
  flush() {
    this.#quietUntil = 0;
    this.#pump();
  }

  /** The scene has changed outside this view, so the frames that we hold, and those on their way, are void. */
  restart() {
    [this.#revision, this.#flights, this.#taken, this.#retryAt] = ["", [], this.#seq, 0];
    this.#frames.clear();
    this.#draft = undefined;
    this.flush();
    this.onChange();
  }

  /** Take over the edits that a board which has left the page could not deliver. @param {Link} other */
  inherit(other) {
    for (const [key, { points }] of other.#edits) this.#edits.set(key, { points, seq: this.#seq + 1 });
    other.#edits.clear();
  }

  /** @param {Reply} reply @param {Flight} [flight] none for the reply that a view is opened with */
  async receive(reply, flight) {
    const frames = [...(reply.frame ? [reply.frame] : []), ...(reply.ahead?.frames ?? [])];
    await Promise.all(frames.map(unpackFrame));
    if (!flight || flight.seq > this.#taken) this.#take(reply, frames, flight);
  }

  /** @param {string} key @param {Points | null} points null takes the drawing off the board, which the server does */
  #keep(key, points) {
    if (points && !this.options.slide) keepDrawing(key, this.#names.get(key), points);
  }

  /** @param {Points | null} points */
  #edited(points) {
    this.#edits.set(this.drawing.key, { points, seq: this.#seq + 1 });
    this.edited ||= points !== null;
    this.#keep(this.drawing.key, points);
    this.#moved();
  }

  #moved() {
    this.#quietUntil = performance.now() + REST_MS;
    this.frame = this.#best() ?? this.frame;
    this.#pump();
    this.onChange();
  }

  #exact() {
    return this.#edits.size ? undefined : this.#frames.get(settingOf(this.values));
  }

  #best() {
    const draft = this.#draft;
    const fits = draft && !this.#edits.size && settingOf(draft.values) === settingOf(this.values);
    return this.#exact() ?? (fits ? draft : undefined);
  }

  /** @param {Reply} reply @param {Frame[]} frames @param {Flight} [flight] */
  #take(reply, frames, flight) {
    const ack = flight?.seq ?? 0;
    this.#flights = this.#flights.filter(({ seq }) => seq > ack);
    [this.stalled, this.#taken, this.#retryAt] = [false, Math.max(this.#taken, ack), 0];
    this.#waitingSince = this.#flights.find(({ urgent }) => urgent)?.at ?? 0;
    if (reply.frame) this.#took = reply.took ?? 0;
    if (reply.drawing && reply.name) this.#names.set(reply.drawing, reply.name);
    // Kept again, in case a change from the server crossed the edit on its way.
    for (const [key, { points, seq }] of this.#edits) if (seq <= ack) this.#keep(key, points);
    for (const waiting of [this.#changes, this.#edits]) {
      for (const [key, { seq }] of waiting) if (seq <= ack) waiting.delete(key);
    }
    const { digest = this.#digest } = reply;
    if (reply.revision !== this.#revision || digest !== this.#digest || this.#frames.size > MOST_FRAMES) {
      const same = reply.revision === this.#revision && digest === this.#digest;
      const kept = same ? [...this.#frames].slice(-MOST_FRAMES / 2) : [];
      this.#frames = new Map(kept);
      this.#tried.clear();
      if (!same) this.#draft = undefined;
    }
    this.#revision = reply.revision;
    this.#agreed = reply.values;
    this.controls = reply.controls;
    this.caption = reply.caption;
    this.figure = reply.figure ?? this.figure;
    this.remark = reply.remark ?? "";
    this.progress = reply.progress;
    if (!reply.progress) this.options = reply.options;
    this.#dataKeys = reply.dataKeys;
    for (const frame of frames) {
      if (frame.lacks) this.#draft = frame;
      else this.#frames.set(settingOf(frame.values), frame);
    }
    if (reply.busy) this.#backOff();
    if (reply.hover) this.hoverMarks = reply.hover;
    if (reply.frame) this.hoverMarks = [];
    if (flight?.ahead && reply.ahead) this.#note(flight.ahead, reply.ahead.done);
    if (!reply.progress) this.#takePoints(reply);
    if (this.#toReset === this.drawing.key && this.#toReset) this.reset();
    this.frame = this.#best() ?? reply.frame ?? this.frame;
    this.#pump();
    this.onChange();
  }

  /** @param {string} key @param {number[]} done */
  #note(key, done) {
    for (const stop of done) this.#tried.add(settingOf({ ...this.#agreed, [key]: stop }));
    if (!done.length) this.#backOff();
  }

  #backOff() {
    this.#quietUntil = performance.now() + BUSY_MS * (1 + Math.random());
  }

  /** @param {Reply} reply */
  #takePoints({ drawing: key = "", original = "", digest = "", points, edited = false }) {
    const unsent = this.#edits.get(key)?.points;
    const { view } = this.drawing.points;
    this.drawing.replace(key, unsent ?? (points ? unpackPoints(points) : this.drawing.points));
    this.#digest = digest;
    this.edited = edited || Boolean(unsent);
    if (!this.edited) this.#unedited.add(this.drawing.points);
    // Once its table has changed, a drawing's earlier states would put the old cells back on the board.
    if (original !== (this.#originals.get(key) ?? original)) this.drawing.forgetHistory();
    this.#originals.set(key, original);
    const late = this.changingData ? [] : this.#late.splice(0);
    if (late.length && String(view) === String(this.drawing.points.view)) {
      this.drawing.begin();
      for (const [x, y, label] of late) if (label < this.drawing.points.classes.length) this.drawing.add(x, y, label);
    }
  }

  /** Send whatever is most worth sending, or set a timer for when something will be. */
  #pump() {
    clearTimeout(this.#timer);
    if (!this.transmit || !holdsOurWork()) return;
    const now = performance.now();
    const need = !this.#exact();
    const has = need ? this.#best()?.lacks : undefined;
    // The folds wait until the hand rests, or they would hold up the next move.
    const urgent = need ? has !== "scores" : Boolean(this.#hover);
    const wait = Math.max(this.#freeAt(urgent), this.#retryAt, urgent ? 0 : this.#quietUntil) - now;
    if (wait > 0) {
      this.#timer = window.setTimeout(() => this.#pump(), wait);
      return;
    }
    const ahead = urgent || need || !this.saved ? undefined : this.#missing();
    if (!urgent && !need && !ahead && this.saved) return;
    if (!ahead) this.#waitingSince ||= now;
    if (!ahead && !this.stalled && now >= this.#waitingSince + RESEND_MS - 1) {
      this.stalled = true;
      this.onChange();
    }
    this.#seq = nextNumber();
    const flight = { seq: this.#seq, urgent: !ahead, at: now, ahead: ahead?.key };
    this.#flights.push(flight);
    const known = { revision: this.#revision, digest: this.#digest, stroke: this.drawing.stroke };
    this.transmit({ ...known, ...this.unsent, need, has, ahead, hover: this.#hover }, { seq: flight.seq, urgent }).then(
      (reply) => reply && this.receive(reply, flight),
      () => this.#failed(flight),
    );
    if (!need) this.#hover = undefined;
    this.#timer = window.setTimeout(() => this.#pump(), RESEND_MS);
  }

  /** When the next request may go. Only a drag does not wait for the answers before. @param {boolean} urgent */
  #freeAt(urgent) {
    const last = this.#flights.at(-1);
    if (!last || (!last.urgent && (urgent || !this.saved))) return 0;
    const hasMoved = [...this.#changes.values(), ...this.#edits.values()].some(({ seq }) => seq > last.seq);
    const isDrag = [...this.#changes.keys()].every((key) => /slider|handle/.test(this.control(key)?.kind ?? ""));
    const follows = hasMoved && isDrag && !this.progress && this.#flights.length < MOST_FLIGHTS;
    return last.at + (follows ? Math.max(this.#took, PAINT_MS) : RESEND_MS);
  }

  /** @param {Flight} flight */
  #failed(flight) {
    if (!this.#flights.includes(flight)) return;
    this.#flights = this.#flights.filter((other) => other !== flight);
    this.#retryAt = performance.now() + RETRY_MS;
    this.#pump();
  }

  /** The armed slider's stops that we hold no frame for, nearest first. */
  #missing() {
    const sliders = this.shownControls.filter((control) => control.kind === "slider" && control.ahead);
    const slider = this.#armed ? sliders.find(({ key }) => key === this.#armed) : undefined;
    const { key, texts } = slider ?? sliders[0] ?? { key: "", texts: [] };
    if (!this.mayFetchAhead()) return undefined;
    const { values } = this;
    const stops = [...texts.keys()].filter((stop) => {
      const setting = settingOf({ ...values, [key]: stop });
      return !this.#frames.has(setting) && !this.#tried.has(setting);
    });
    stops.sort((a, b) => Math.abs(a - values[key] - 0.25) - Math.abs(b - values[key] - 0.25));
    return stops.length ? { key, stops: stops.slice(0, MOST_FRAMES / 2) } : undefined;
  }
}

/** @param {Frame} frame */
async function unpackFrame(frame) {
  if (frame.areas?.percents) frame.percents = await cells(frame.areas.percents);
}
