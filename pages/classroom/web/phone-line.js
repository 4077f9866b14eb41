// Beat the model on a phone: draw a line, and see how it did.

import { element, setText } from "../../live/web/dom.js";
import { mark, StillBoard } from "./still-board.js";

/** @import { Position } from "../../live/web/types.js" */
/** @import { ContestOutcome, PhoneActivity, PhoneView, Screen, SentBoard } from "./types.js" */

const REACH = 0.1; // of an end's handle, as a share of the board
const SHORTEST = 0.04;
const FAR = 3;
const INK = "#6C63E6";

/** @param {Position} a @param {Position} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** As on the server, class B is on the left of the way from the first end to the second. @param {Position[]} ends @param {Position} at */
const classAt = ([[x, y], [u, v]], at) => Number((u - x) * (at[1] - y) - (v - y) * (at[0] - x) > 0);

/** The line across the board, with the colour of a class on each side. @param {Position[]} ends @param {SentBoard} sent */
function lineMarks([a, b], { palette }) {
  const [across, up] = [0, 1].map((axis) => (FAR * (b[axis] - a[axis])) / apart(a, b));
  /** @param {number} along @param {number} left @returns {Position} */
  const at = (along, left) => [a[0] + along * across - left * up, a[1] + along * up + left * across];
  const sides = [-1, 1].map((side, label) =>
    mark([at(-1, 0), at(1, 0), at(1, side), at(-1, side)], { colour: palette[label].colour, fill: 0.16, width: 0 }),
  );
  return [...sides, mark([at(-1, 0), at(1, 0)], { colour: INK, width: 3 })];
}

/** @param {Screen} screen @param {PhoneView} view @param {(value: unknown) => void} give @returns {PhoneActivity} */
export function contestOnPhone({ board: sent }, view, give) {
  if (view.outcome) return result(view.outcome, view.own);
  const board = new StillBoard(sent);
  const score = element("p", {});
  /** @type {Position[]} */
  let ends = [];
  /** The drag under way, with the end that stays. @type {{from: Position, stays: Position, before: Position[]} | undefined} */
  let drag;
  let dragged = false;

  const isLine = () => ends.length === 2 && apart(ends[0], ends[1]) >= SHORTEST;
  const rightWith = (/** @type {Position[]} */ line) =>
    board.points.filter(({ at, label }) => classAt(line, at) === label).length;

  /** Each class gets the side on which more of its points are. @param {Position[]} line */
  function show(line) {
    ends = line;
    if (isLine() && 2 * rightWith(ends) < board.points.length) ends = [ends[1], ends[0]];
    const handles = mark(ends, { kind: "rings", colour: INK, radius: 11, width: 3 });
    board.show([...(isLine() ? lineMarks(ends, sent) : []), handles]);
    setText(score, isLine() ? `Your line gets ${rightWith(ends)} of these ${board.points.length} points right.` : "");
  }

  /** The ends, the nearer one first. @param {Position} at */
  const byDistance = (at) => ends.toSorted((a, b) => apart(a, at) - apart(b, at));

  const surface = board.element;
  surface.style.touchAction = "none";
  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const from = board.sharesAt(event);
    const [near, far] = byDistance(from);
    [drag, dragged] = [{ from, stays: far && apart(near, from) < REACH ? far : from, before: ends }, false];
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    dragged ||= apart(drag.from, board.sharesAt(event)) >= SHORTEST;
    if (dragged) show([drag.stays, board.sharesAt(event)]);
  });
  surface.addEventListener("lostpointercapture", ({ isPrimary }) => {
    if (!drag || !isPrimary) return;
    const { before } = drag;
    drag = undefined;
    if (dragged && isLine()) give(ends);
    else if (dragged) show(before);
  });
  // Two taps make a line too, and a later one moves the nearer end.
  board.onTap((at) => {
    if (dragged) return;
    const line = [...byDistance(at).slice(-1), at];
    if (line.length === 2 && apart(line[0], at) < SHORTEST) return;
    show(line);
    if (isLine()) give(ends);
  });
  surface.addEventListener("keydown", () => (dragged = false), true);

  const words = "Drag to draw a line between the two classes. New points will test it, and an SVM too.";
  return {
    element: section(element("p", {}, words), surface, score),
    show: ({ value }) => value && !drag && show(value),
  };
}

/** @param {...Node} parts */
const section = (...parts) =>
  element("section", { "data-testid": "class-contest" }, element("h2", {}, "Beat the model"), ...parts);

/** @param {ContestOutcome} outcome @param {{score: string, place: number, lead: number} | null} own @returns {PhoneActivity} */
function result({ svm, majority, lines, unseen, board: sent }, own) {
  const board = new StillBoard(sent);
  const headings = ["The SVM did better", "You did as well as the SVM", "✓ You beat the SVM"];
  const sentences = [
    own && `Your line gets ${own.score} of ${unseen} new points right.`,
    own && lines > 1 && `It is number ${own.place} of the room's ${lines} lines.`,
    `The SVM gets ${svm}${majority ? `, and the room's majority vote gets ${majority}` : ""}.`,
  ];
  const card = element(
    "div",
    { class: "iaa-verdict", "data-right": own && own.lead >= 0 ? "true" : "null" },
    element("h2", {}, own ? headings[own.lead + 1] : "You drew no line"),
    ...sentences.flatMap((sentence) => (sentence ? [element("p", {}, sentence)] : [])),
  );
  const key = element("p", { class: "iaa-quiet" }, "The dashed line is the SVM's. The small points are the new ones.");
  return {
    element: section(card, board.element, key),
    show: ({ value }) => value && board.show(lineMarks(value, sent)),
  };
}
