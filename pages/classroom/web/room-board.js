// Keeping the room's points on the lecturer's drawing. The lecturer may edit that drawing too.
// A point is named by a text: its phone, its two shares of the view, and its class.

import { packPoints, unpackPoints } from "../../live/web/bytes.js";
import { mounted } from "../../live/web/view.js";
import { keepItem } from "../../workspace/web/browser-storage.js";
import { recordOf } from "../../workspace/web/workspace.js";
import { inUnits } from "./still-board.js";

/** @import { Drawing } from "../../live/web/drawing.js" */
/** @import { Points, Position } from "../../live/web/types.js" */
/** @import { LedClass } from "./led-class.js" */
/** @import { Round } from "./types.js" */
/** @typedef {{drawing: Drawing, points: Points, edits: number, names: string[]}} Left the board as we left it */

const MOST_POINTS = 6000; // as in iaa_core/data/points.py
const REACH = 22; // pixels

/** How many times each text is there. @param {string[]} texts */
function counter(texts) {
  const counts = new Map();
  for (const text of texts) counts.set(text, 1 + (counts.get(text) ?? 0));
  /** Take one away, if there is one. @param {string} text */
  return (text) => counts.get(text) > 0 && Boolean(counts.set(text, counts.get(text) - 1));
}

/** Where each point is, and its class, as a text. @param {Points} points */
const spotsOf = ({ xy, labels }) => labels.map((label, i) => String([xy[2 * i], xy[2 * i + 1], label]));

export class RoomBoard {
  /** Whether the next click on the board removes a phone's points. */
  isChoosing = false;
  /** @type {Left | undefined} */
  #left;
  #led;

  /** @param {LedClass} led @param {Round} round */
  constructor(led, round) {
    this.#led = led;
    this.round = round;
  }

  /** The live view that shows the drawing, if one does. */
  get view() {
    return mounted().find(({ link }) => link.drawing.key === this.round.drawing && !link.changingData);
  }

  /** The names of the points that belong on the board. */
  get wanted() {
    const { votes, quota, removed, dropped } = this.round;
    const [gone, phones] = [new Set(dropped), Object.entries(votes[0]).filter(([phone]) => !removed.includes(phone))];
    const names = phones.flatMap(([phone, [, points]]) =>
      points.slice(0, quota).map((/** @type {number[]} */ point) => `${phone},${point}`),
    );
    return [...new Set(names)].filter((name) => !gone.has(name));
  }

  /** Whether the board is on show, and has too few classes for a model. */
  get isAwaitingPoints() {
    const { view } = this;
    return Boolean(view && new Set(view.link.drawing.points.labels).size < 2);
  }

  /** What the lecturer should know just now, or "". */
  get remark() {
    if (this.isChoosing) return "Click one of that phone's points.";
    return this.#left && !this.view ? "Open the room's points under My work." : "";
  }

  /** It may be called at any time, and changes only what differs. A point that is being dragged must keep its place. */
  update() {
    const { view } = this;
    if (view && !view.board?.element.matches(":active")) this.#updateOn(view.link.drawing);
  }

  /** While no view shows the drawing, its stored record is changed instead. */
  updateOffShow() {
    const record = !this.view && recordOf(this.round.drawing);
    const points = record && this.#merged(unpackPoints(record.points), this.wanted);
    if (points) keepItem(this.round.drawing, { ...record, points: packPoints(points) });
  }

  updateAnywhere() {
    this.update();
    this.updateOffShow();
  }

  /** @param {Drawing} drawing */
  #updateOn(drawing) {
    if (drawing === this.#left?.drawing && drawing.points !== this.#left.points) this.#noteEdits(drawing, this.#left);
    const { wanted } = this;
    const points = this.#merged(drawing.points, wanted);
    if (points) drawing.takeIn(points);
    this.#left = { drawing, points: drawing.points, edits: drawing.edits, names: wanted };
  }

  /** @param {boolean} isChoosing */
  chooseAPhone(isChoosing) {
    this.isChoosing = isChoosing;
    this.#led.onChange();
  }

  /** A click or Enter on the board removes the phone of the point there, while one is being chosen. @param {Event} event */
  pick(event) {
    const key = event instanceof KeyboardEvent ? event.key : "Enter";
    if (this.isChoosing && key === "Escape") this.chooseAPhone(false);
    const board = this.isChoosing && this.view?.board;
    if (!board || event.target !== board.element || key !== "Enter") return;
    event.stopPropagation();
    const { left, top } = board.element.getBoundingClientRect();
    const pixels = event instanceof PointerEvent ? [event.clientX - left, event.clientY - top] : board.pointer;
    const phone = pixels && this.#phoneAt([pixels[0], pixels[1]]);
    this.isChoosing = !phone;
    if (phone) this.#led.planRound({ removed: [...this.round.removed, phone] });
  }

  /** Take the newest point off the board. */
  undo() {
    const wanted = new Set(this.wanted);
    this.round.dropped.push(...this.round.placed.filter((name) => wanted.has(name)).slice(-1));
    this.#led.keep();
    this.updateAnywhere();
  }

  /** The phone that added the point nearest to these pixels of the board. @param {Position} pixels */
  #phoneAt(pixels) {
    const { board, link } = this.view ?? {};
    if (!board || !link) return undefined;
    const [spots, names] = [spotsOf(link.drawing.points), new Map(this.wanted.map((name) => [this.#spot(name), name]))];
    const found = board.pointsNear(pixels, REACH).find((i) => names.has(spots[i]));
    return found === undefined ? undefined : names.get(spots[found])?.split(",")[0];
  }

  /** @param {string} name */
  #spot(name) {
    const [, u, v, label] = name.split(",").map(Number);
    return String([...inUnits([u, v], this.round.setting.points.view), label]);
  }

  /**
   * A point that the lecturer has erased or moved is no longer ours, until Undo brings it back.
   * Undo also takes off the points that came later, but those are not erased.
   * @param {Drawing} drawing @param {Left} left
   */
  #noteEdits(drawing, left) {
    const { round } = this;
    const [isThere, placed] = [counter(spotsOf(drawing.points)), new Set(round.placed)];
    const missing = left.names.filter((name) => !isThere(this.#spot(name)));
    const erased = new Set(drawing.edits === left.edits ? [] : missing);
    const back = new Set(round.dropped.filter((name) => !placed.has(name) && isThere(this.#spot(name))));
    if (!erased.size && !back.size) return;
    round.dropped = [...round.dropped.filter((name) => !back.has(name)), ...erased];
    round.placed = [...round.placed.filter((name) => !erased.has(name)), ...back];
    this.#led.keep();
  }

  /** These points with the wanted ones, and without our others. It is undefined if they are so already. @param {Points} points @param {string[]} wanted */
  #merged(points, wanted) {
    const { round } = this;
    const placed = [...new Set([...round.placed, ...wanted])];
    if (placed.length > round.placed.length) {
      round.placed = placed;
      this.#led.keep();
    }
    const [before, spots] = [spotsOf(points), wanted.map((name) => this.#spot(name))];
    const [isOurs, isWanted] = [counter(placed.map((name) => this.#spot(name))), counter(spots)];
    const kept = before.filter((spot) => !isOurs(spot) || isWanted(spot));
    const after = [...kept, ...spots.filter(isWanted)].slice(0, MOST_POINTS);
    if (kept.length === before.length && after.length === before.length) return undefined;
    const rows = after.map((spot) => spot.split(",").map(Number));
    return { ...points, xy: rows.flatMap((row) => row.slice(0, 2)), labels: rows.map((row) => row[2]) };
  }
}
