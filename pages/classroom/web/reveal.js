// What the projector shows of a round: its question or its points, and after the reveal its results.

import { element } from "../../live/web/dom.js";
import { markup, SlideFigure } from "./slide-figure.js";
import { StillBoard } from "./still-board.js";

/** @import { ContestOutcome, CountedPart, QuestionOutcome, Screen } from "./types.js" */

const VOTES = ["First vote", "Second vote"];
const MOST_ROWS_BESIDE_A_FIGURE = 7;

/** @param {Screen} screen @param {any} outcome @param {boolean} withSolution @returns {Node[]} */
export function roundScreen(screen, outcome, withSolution) {
  if (screen.type === "contest") return outcome ? contestResults(outcome) : contest(screen);
  const words = markup(screen.html, "iaa-words");
  if (!outcome) return [words, columns(new SlideFigure(screen.figure).element, asked(screen))];
  if (withSolution) return [words, columns(markup(outcome.solution, "iaa-body iaa-class-solution"))];
  return [words, questionResults(screen, outcome)];
}

/** @param {...Node} parts */
const columns = (...parts) => element("div", { class: "iaa-class-columns" }, ...parts);

/** @param {Screen} screen */
function asked({ parts }) {
  const items = parts.map(({ kind, label, options }) =>
    element(
      "div",
      {},
      element("h3", {}, label || (kind === "number" ? "Type a number on your phone." : "")),
      element("ul", {}, ...(options ?? []).map((option) => element("li", {}, option))),
    ),
  );
  return element("div", { class: "iaa-class-asked" }, ...items);
}

/** @param {Screen} screen @param {QuestionOutcome} outcome */
function questionResults(screen, { counted: { parts }, taps }) {
  const tallies = element("div", { class: "iaa-class-tallies", "data-testid": "class-results" }, ...parts.map(tally));
  const [figure, tapped] = [new SlideFigure(screen.figure), taps.find(Boolean)];
  if (tapped) figure.showTaps(tapped);
  const rows = parts.reduce((sum, part) => sum + part.rows.length, 0);
  const isLong = parts.length > 1 && rows > MOST_ROWS_BESIDE_A_FIGURE;
  tallies.dataset.columns = String(isLong && !tapped ? (parts.length > 4 ? 3 : 2) : 1);
  return columns(...(tapped || !isLong ? [figure.element] : []), tallies);
}

/** A slip is named only if somebody made it. @param {CountedPart} part */
function tally({ label, answered, rows }) {
  const heads = answered.map((_, vote) => element("th", { scope: "col" }, answered.length > 1 ? VOTES[vote] : ""));
  const groups = rows.map(({ answer, right, slip, counts }) => {
    const bars = counts.map((count, vote) => {
      const share = `--share: ${count / Math.max(answered[vote], 1)}`;
      return element("td", {}, element("span", { style: share }, element("i", {}), element("b", {}, String(count))));
    });
    const name = element("th", { scope: "row" }, `${right ? "✓ " : ""}${answer}`);
    const group = element("tbody", { "data-right": String(right) }, element("tr", {}, name, ...bars));
    const why = element("tr", {}, element("td", { colspan: 1 + counts.length, class: "iaa-slip" }, slip));
    if (slip && counts.some(Boolean)) group.append(why);
    return group;
  });
  const head = element("thead", {}, element("tr", {}, element("td", {}), ...heads));
  head.hidden = answered.length < 2;
  return element("table", { "data-votes": answered.length }, element("caption", {}, label), head, ...groups);
}

/** @param {string} text */
const heading = (text) => element("div", { class: "iaa-words" }, text);

/** @param {Screen} screen */
function contest({ board }) {
  const rules = [
    "On your phone, draw a line between the two classes.",
    "A linear SVM learns from the same points.",
    "Then new points test every line. Can you do better than the SVM?",
  ];
  const words = element("div", { class: "iaa-class-asked" }, ...rules.map((rule) => element("p", {}, rule)));
  return [heading("Beat the model"), columns(new SlideFigure({ board }).element, words)];
}

/** @param {ContestOutcome} outcome */
function contestResults({ room, model, svm, majority, best, median, lines, better, unseen }) {
  /** @param {string} title @param {string} score @param {import("./types.js").SentBoard} board */
  const side = (title, score, board) =>
    element(
      "div",
      { class: "iaa-class-side" },
      element("h3", {}, title, element("b", {}, score)),
      new StillBoard(board).element,
    );
  const tale = lines
    ? `${better} of ${lines} beat the SVM. The best line gets ${best}, and the median line ${median}.`
    : "Nobody drew a line.";
  const key = `The scores are on the ${unseen} small points, which nobody had seen. Each thin line is a student's.`;
  const both = columns(side("The room's majority vote ", majority, room), side("The SVM ", svm, model));
  both.dataset.testid = "class-results";
  return [heading(tale), both, element("p", { class: "iaa-class-key" }, key)];
}
