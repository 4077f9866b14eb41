// What the projector shows of a round: its question or its points, and after the reveal its results.

import { element, newButton } from "../../live/web/dom.js";
import { markup, SlideFigure, TAP_COLOURS } from "./slide-figure.js";
import { StillBoard } from "./still-board.js";

/** @import { ContestOutcome, CountedPart, QuestionOutcome, Screen } from "./types.js" */

const VOTES = ["First vote", "Second vote"];
const MOST_ROWS = 5;

/** @typedef {{page: number, turnTo: (page: number) => void}} Paging */

/** The parts on each page of a question's results. Many rows could not be read from the back. @param {any} outcome */
export function pagesOf(outcome) {
  /** @type {CountedPart[]} */
  const parts = outcome?.counted?.parts ?? [];
  const rows = parts.reduce((sum, part) => sum + part.rows.length, 0);
  return rows > MOST_ROWS ? parts.map((_, i) => [i]) : [[...parts.keys()]];
}

/** @param {Screen} screen @param {any} outcome @param {Paging} paging @returns {Node[]} */
export function roundScreen(screen, outcome, paging) {
  if (screen.type === "contest") return outcome ? contestResults(outcome) : contest(screen);
  const words = markup(screen.html, "iaa-words");
  if (!outcome) return [words, columns(new SlideFigure(screen.figure).element, asked(screen))];
  return [words, ...questionResults(screen, outcome, paging)];
}

/** @param {Screen} screen @param {QuestionOutcome} outcome */
export const solutionScreen = ({ html }, { solution }) => [
  markup(html, "iaa-words"),
  columns(markup(solution, "iaa-body iaa-class-solution")),
];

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

/** @param {Screen} screen @param {QuestionOutcome} outcome @param {Paging} paging */
function questionResults(screen, outcome, { page, turnTo }) {
  const pages = pagesOf(outcome);
  const tables = pages[page].map((i) => tally(outcome.counted.parts[i], Boolean(outcome.taps[i])));
  const tallies = element("div", { class: "iaa-class-tallies", "data-testid": "class-results" }, ...tables);
  const [figure, tapped] = [new SlideFigure(screen.figure), pages[page].map((i) => outcome.taps[i]).find(Boolean)];
  if (tapped)
    figure.showTaps(
      tapped,
      pages[page].flatMap((i) => outcome.places[i]),
    );
  const tabs = pages.map((_, i) => newButton({ "aria-pressed": String(i === page) }, () => turnTo(i), `Part ${i + 1}`));
  const row = element("div", { class: "iaa-class-row iaa-class-parts" }, ...tabs);
  row.hidden = tabs.length < 2;
  return [columns(figure.element, tallies), row];
}

/** A slip is named only if somebody made it. @param {CountedPart} part @param {boolean} isTapped */
function tally({ label, answered, rows }, isTapped) {
  const key = (/** @type {number} */ vote) => element("span", { style: `color: ${TAP_COLOURS[vote]}` }, "● ");
  const heads = answered.map((_, vote) =>
    element(
      "th",
      { scope: "col" },
      ...(isTapped && answered.length > 1 ? [key(vote)] : []),
      answered.length > 1 ? VOTES[vote] : "Phones",
    ),
  );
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
  const head = element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Answer"), ...heads));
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
