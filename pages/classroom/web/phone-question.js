// A question on a phone: its parts to answer, and after the reveal how this phone did.

import { element, newButton, setText } from "../../live/web/dom.js";
import { markup, SlideFigure } from "./slide-figure.js";

/** @import { Part, PhoneActivity, PhoneView, QuestionOutcome, Screen } from "./types.js" */
/** @typedef {{elements: Node[], show: (given: any, stored: any) => void}} Input `stored` is undefined until the lecturer has it */
/** @typedef {{given: string, right: boolean | null, slip: string}} Verdict */

const NOT_A_NUMBER = "That is not a number. Write it like 0.65, 0,65, 13/20, 65% or 2/√5.";
const PAUSE_MS = 700; // in typing, after which the box is sent: many students never press Send
const SIGNS = { "−": "Minus", "/": "Divided by", "%": "Per cent", "√": "Square root" }; // a phone's number pad lacks them

/** @param {Screen} screen @param {PhoneView} view @param {(value: unknown) => void} give @returns {PhoneActivity} */
export function questionOnPhone(screen, view, give) {
  const { parts } = screen;
  const section = element("section", { "data-testid": "class-question" }, markup(screen.html, "iaa-words"));
  if (view.outcome) {
    section.append(...results(parts, view.outcome, view.own, view.vote));
    return { element: section, show() {} };
  }
  if (view.vote) section.prepend(element("p", { class: "iaa-second" }, "Second vote. Discuss it, then answer again."));
  let values = parts.map(() => null);
  const inputs = parts.map((part, i) =>
    INPUTS[part.kind](part, (given) => give(values.map((old, at) => (at === i ? given : old))), screen, `part-${i}`),
  );
  const boxes = inputs.map(({ elements }, i) =>
    element("fieldset", {}, element("legend", { id: `part-${i}` }, parts[i].label || "Your answer"), ...elements),
  );
  const figure = parts.some(({ kind }) => kind === "tap") ? [] : [new SlideFigure(screen.figure).element];
  // A Practice problem's numbers are in its figure. Otherwise the answers come first, since the projector has the figure.
  section.append(...(screen.figureFirst ? [...figure, ...boxes] : [...boxes, ...figure]));
  return {
    element: section,
    show({ value, stored }) {
      values = value ?? values;
      for (const [i, input] of inputs.entries()) input.show(values[i], stored?.[i]);
    },
  };
}

/** @type {Record<Part["kind"], (part: Part, give: (given: any) => void, screen: Screen, name: string) => Input>} */
const INPUTS = { choice: options, several: options, number, tap };

/** @param {Part} part @param {(given: any) => void} give @param {Screen} _ @param {string} name @returns {Input} */
function options({ kind, options }, give, _, name) {
  const boxes = options.map(() => element("input", { type: kind === "choice" ? "radio" : "checkbox", name }));
  for (const [i, box] of boxes.entries()) {
    box.addEventListener("change", () =>
      give(kind === "choice" ? i : [...boxes.keys()].filter((at) => boxes[at].checked)),
    );
  }
  const labels = boxes.map((box, i) => element("label", { class: "iaa-option" }, box, options[i]));
  return {
    elements:
      kind === "choice" ? labels : [element("p", { class: "iaa-quiet" }, "Choose all that are right."), ...labels],
    show(given) {
      for (const [i, box] of boxes.entries()) box.checked = [given].flat().includes(i);
    },
  };
}

/** @param {Part} _ @param {(given: any) => void} give @param {Screen} __ @param {string} name @returns {Input} */
function number(_, give, __, name) {
  const box = element("input", { inputmode: "decimal", autocomplete: "off", maxlength: 30, "aria-labelledby": name });
  const problem = element("p", { role: "alert" });
  /** The text that was sent last. @type {string | undefined} */
  let sent;
  /** Whether the student has finished typing. Until then, half a number is no mistake. */
  let isDone = false;
  let pause = 0;
  const send = (done = true) => {
    clearTimeout(pause);
    if (!box.value.trim() && !sent) return;
    if (box.value.trim() === sent && isDone >= done) return;
    [sent, isDone] = [box.value.trim(), done];
    give(sent || null);
  };
  const typed = () => {
    clearTimeout(pause);
    pause = window.setTimeout(send, PAUSE_MS, false);
  };
  const signs = Object.entries(SIGNS).map(([sign, label]) => {
    const key = newButton(
      { "aria-label": label },
      () => box.setRangeText(sign, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end"),
      sign,
    );
    key.addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays open
    key.addEventListener("click", () => box.focus());
    key.addEventListener("click", typed);
    return key;
  });
  box.addEventListener("input", typed);
  box.addEventListener("blur", () => send());
  box.addEventListener("keydown", ({ key }) => key === "Enter" && send());
  const row = element(
    "div",
    { class: "iaa-row" },
    box,
    newButton({ class: "iaa-main" }, () => send(), "Send"),
  );
  return {
    elements: [row, element("div", { class: "iaa-row iaa-signs" }, ...signs), problem],
    show(given, stored) {
      if (given && given !== sent && document.activeElement !== box) sent = box.value = given;
      if (stored !== undefined) setText(problem, sent && isDone && stored === null ? NOT_A_NUMBER : "");
    },
  };
}

/** @param {Part} part @param {(given: any) => void} give @param {Screen} screen @returns {Input} */
function tap({ label }, give, screen) {
  const figure = new SlideFigure(screen.figure);
  figure.onTap(give);
  return {
    elements: [element("p", { class: "iaa-quiet" }, /^tap /i.test(label) ? "" : "Tap the picture."), figure.element],
    show: (given) => figure.showTaps([given ? [given] : []]),
  };
}

/** @param {Part[]} parts @param {QuestionOutcome} outcome @param {(Verdict | null)[] | null} own @param {number} vote */
function results(parts, { right, solution }, own, vote) {
  const cards = parts.map(({ label }, i) => {
    const verdict = own?.[i];
    const heading = !verdict
      ? `You gave no answer${vote ? " in the second vote" : ""}.`
      : verdict.right === null
        ? "Your answer is counted."
        : "";
    const lines = [
      verdict?.given && `Your answer: ${verdict.given}`,
      !verdict?.right && right[i] && `The right answer: ${right[i]}`,
      verdict?.slip,
    ];
    return element(
      "div",
      { class: "iaa-verdict", "data-right": String(verdict?.right ?? null) },
      element("p", { class: "iaa-quiet" }, label),
      element("h2", {}, heading || (verdict?.right ? "✓ Right" : "✗ Not right")),
      ...lines.flatMap((line) => (line ? [element("p", {}, line)] : [])),
    );
  });
  const worked = element("details", {}, element("summary", {}, "The worked solution"), markup(solution));
  return solution ? [...cards, worked] : cards;
}
