// The points on a board, with their history. The browser owns them: an edit shows at once, whatever the server does.

/** @import { Points, Position } from "./types.js" */

/** @typedef {{past: Points[], future: Points[]}} History */

const HISTORY = 100;

/** For the empty points that Clear has left, the points that it took away. @type {WeakMap<Points, Points>} */
export const beforeClearing = new WeakMap();

export class Drawing {
  /** Never changed in place, so a snapshot is just a reference. @type {Points} */
  points = { xy: [], labels: [], classes: ["A", "B"], axes: ["x", "y"], view: [-5, 5, -5, 5] };
  /** Counts gestures: all the edits of one drag share a number and one step of history. */
  stroke = 0;
  #recorded = 0;
  /** Counts the changes that were made by hand, apart from Undo and Redo. */
  edits = 0;
  /** The key of the drawing on the board. Each drawing has a history of its own. */
  key = "";
  /** @type {History} */
  history = { past: [], future: [] };
  /** The other drawings, as they were left. @type {Map<string, {points: Points, history: History}>} */
  #shelf = new Map();

  /** @param {number} limit the most points allowed @param {(redone: boolean) => void} onEdit */
  constructor(limit, onEdit) {
    this.limit = limit;
    this.onEdit = onEdit;
  }

  get full() {
    return this.points.labels.length >= this.limit;
  }

  begin() {
    this.stroke += 1;
  }

  /** Take points from elsewhere. If they change a drawing that we know, that can be undone. @param {string} key @param {Points} points */
  replace(key, points) {
    if (key !== this.key) {
      this.#shelf.set(this.key, { points: this.points, history: this.history });
      Object.assign(this, { key }, this.#shelf.get(key) ?? { points, history: { past: [], future: [] } });
      this.begin();
    }
    if (points === this.points || JSON.stringify(points) === JSON.stringify(this.points)) return;
    this.begin();
    this.#record();
    this.points = points;
  }

  /** @param {number} x @param {number} y @param {number} label */
  add(x, y, label) {
    if (this.full) return;
    const { xy, labels } = this.points;
    this.#edit({ xy: [...xy, ...this.#tidy(x, y)], labels: [...labels, label] });
  }

  /** @param {number} index @param {number} x @param {number} y */
  move(index, x, y) {
    const to = this.#tidy(x, y);
    const xy = [...this.points.xy];
    const from = xy.splice(2 * index, 2, ...to);
    if (index < this.points.labels.length && String(from) !== String(to)) this.#edit({ xy });
  }

  /** @param {number[]} indices */
  erase(indices) {
    if (!indices.length) return;
    const gone = new Set(indices);
    const { xy, labels } = this.points;
    this.#edit({ xy: xy.filter((_, i) => !gone.has(i >> 1)), labels: labels.filter((_, i) => !gone.has(i)) });
  }

  clear() {
    if (!this.points.labels.length) return;
    const empty = { ...this.points, xy: [], labels: [] };
    beforeClearing.set(empty, this.points);
    this.begin();
    this.#become(empty);
  }

  /** A change that others have made. It is no step of the history. @param {Points} points */
  takeIn(points) {
    this.points = points;
    this.onEdit(false);
  }

  addClass() {
    const { classes } = this.points;
    const name = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find(
      (letter, i) => i >= classes.length && !classes.includes(letter),
    );
    this.begin();
    this.#edit({ classes: [...classes, name ?? `class ${classes.length + 1}`] });
  }

  forgetHistory() {
    this.history = { past: [], future: [] };
  }

  undo() {
    this.#travel(this.history.past, this.history.future);
  }

  redo() {
    this.#travel(this.history.future, this.history.past);
  }

  /** @param {Points[]} from @param {Points[]} to */
  #travel(from, to) {
    const points = from.pop();
    if (!points) return;
    this.begin();
    to.push(this.points);
    this.points = points;
    this.onEdit(to === this.history.past);
  }

  #record() {
    if (this.#recorded === this.stroke) return;
    this.#recorded = this.stroke;
    const { history } = this;
    history.past = [...history.past.slice(1 - HISTORY), this.points];
    history.future = [];
  }

  /** @param {Partial<Points>} change */
  #edit(change) {
    this.#become({ ...this.points, ...change });
  }

  /** @param {Points} points */
  #become(points) {
    this.#record();
    this.points = points;
    this.edits += 1;
    this.onEdit(false);
  }

  /** Round to well under a pixel, which keeps links and downloads short. @param {number} x @param {number} y @returns {Position} */
  #tidy(x, y) {
    const [left, right, bottom, top] = this.points.view;
    return [rounded(x, right - left), rounded(y, top - bottom)];
  }
}

/** @param {number} value @param {number} span */
function rounded(value, span) {
  const exponent = Math.floor(Math.log10(span) + 1e-9) - 3;
  return Number(`${Math.round(value / 10 ** exponent)}e${exponent}`) || 0;
}
