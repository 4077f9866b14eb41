// What a lecturer asks for is done one step after another, since each step may wait for the server.

import { Refusal } from "../../live/web/requests.js";

const SLOW_MS = 600;

export class Steps {
  /** Why the last step failed, or "". */
  problem = "";
  /** The names of the steps that are not done yet. @type {Set<string>} */
  #waiting = new Set();
  #since = 0;
  #done = Promise.resolve();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#waiting.size > 0;
  }

  get isSlow() {
    return this.isBusy && performance.now() > this.#since + SLOW_MS;
  }

  /** @param {string} name */
  has(name) {
    return this.#waiting.has(name);
  }

  /** A step that is waiting already is not added again. @param {string} name @param {() => Promise<unknown>} step */
  add(name, step) {
    if (this.has(name)) return;
    if (!this.isBusy) this.#since = performance.now();
    this.#waiting.add(name);
    this.problem = "";
    this.#done = this.#done
      .then(step)
      .catch((error) => {
        this.problem = error instanceof Refusal ? error.message : "The server did not answer. Please try again.";
      })
      .then(() => {
        this.#waiting.delete(name);
        this.#onChange();
      });
  }
}
