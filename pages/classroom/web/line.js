// The line from a phone or a projector to its class: see pages/classroom/routes.py.
// One request is always on its way. The server answers it when there is news, or after a few seconds.

import { headerLine, Refusal } from "../../live/web/requests.js";

const API = import.meta.url.replace(/web\/\w+\/classroom\/web\/line\.js$/, "class/");
const REST_MS = 150;
const RETRY_MS = 1000; // and up to as much again, so that a hall does not come back in one instant
const PATIENCE_MS = 14000;
const SLOWEST = 20; // bytes in a millisecond

/** @typedef {{code: string, secret: string}} Caller */

/** @param {string} route @param {Caller} caller @param {object} payload @returns {Promise<any>} */
export async function call(route, { code, secret }, payload, stopper = new AbortController()) {
  const content = JSON.stringify(payload);
  const body = headerLine({ secret }, content) + content;
  const timer = setTimeout(() => stopper.abort(), PATIENCE_MS + body.length / SLOWEST);
  try {
    const address = `${API}${route}?code=${encodeURIComponent(code)}`;
    const response = await fetch(address, { method: "POST", body, signal: stopper.signal });
    const reply = await response.json();
    if (reply.refused) throw new Refusal(reply.refused, response.status);
    if (!response.ok) throw new Error("The answer is not ours.");
    return reply;
  } finally {
    clearTimeout(timer);
  }
}

export class Line {
  /** @type {AbortController | undefined} */
  #flight;
  #timer = 0;
  #sentAt = 0;
  #closed = false;
  #send;

  /**
   * @param {string} route
   * @param {Caller} caller
   * @param {{request: () => object, receive: (reply: any) => void, fail: (error: unknown) => void}} end
   */
  constructor(route, caller, end) {
    this.#send = () => {
      const flight = new AbortController();
      [this.#flight, this.#sentAt] = [flight, performance.now()];
      /** @param {number} rest @param {(result: any) => void} take */
      const then = (rest, take) => (/** @type {unknown} */ result) => {
        if (flight !== this.#flight) return;
        this.#sendIn(rest);
        take(result);
      };
      const retry = RETRY_MS * (1 + Math.random());
      call(route, caller, end.request(), flight).then(then(REST_MS, end.receive), then(retry, end.fail));
    };
    // The request of a phone that was locked may be dead without our knowing.
    window.addEventListener("online", () => this.hurry());
    document.addEventListener("visibilitychange", () => document.hidden || this.hurry());
    this.hurry();
  }

  /** There is something new to say. */
  hurry() {
    this.#flight?.abort();
    this.#sendIn(this.#sentAt + REST_MS - performance.now());
  }

  close() {
    this.#closed = true;
    this.hurry();
  }

  /** @param {number} wait */
  #sendIn(wait) {
    clearTimeout(this.#timer);
    this.#flight = undefined;
    if (!this.#closed) this.#timer = window.setTimeout(this.#send, wait);
  }
}
