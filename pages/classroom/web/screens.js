// The invitation, and the menu of activities.

import { element, newButton } from "../../live/web/dom.js";

/** @import { ClassRecord } from "./types.js" */
/** @import { Desk } from "./desk.js" */

/** @param {ClassRecord} record */
export function invitation({ code, invitation: { qr, link, address, warning } }) {
  const words = element(
    "div",
    {},
    element("p", {}, "Scan the picture, or go to"),
    element("a", { href: link, target: "_blank" }, address),
    element("p", {}, "and type the code"),
    element("strong", {}, code),
    element("p", { role: "alert" }, warning.replaceAll("`", "")),
  );
  return [element("div", { class: "iaa-class-invitation" }, element("img", { src: qr, alt: "QR code" }), words)];
}

/** @param {string} title @param {string} words @param {...Node} parts */
const card = (title, words, ...parts) =>
  element("section", {}, element("h3", {}, title), element("p", {}, words), ...parts);
/** @param {string} text @param {Node} input */
const labelled = (text, input) => element("label", {}, element("span", {}, text), input);
/** @param {string} text @param {() => void} action */
const button = (text, action) => newButton({ class: "iaa-class-main" }, action, text);
/** @param {...Node} parts */
const row = (...parts) => element("div", { class: "iaa-class-row" }, ...parts);

/** @param {Desk} desk @param {{hasBoard: boolean, question: string, kind: string}} page what is on show */
export function activities(desk, page) {
  const { record } = desk.led;
  const fromBoard = page.hasBoard ? [button("Start from the points on show", () => desk.startPoints(true))] : [];
  const cards = [
    card(
      "The room's points",
      "Each phone adds points to the Playground's board. The model learns from them as they arrive.",
      row(
        button("Start from an empty board", () => desk.startPoints(false)),
        ...fromBoard,
      ),
    ),
    card(
      "Beat the model",
      "Each student draws a line through the same points. New points then test every line, and an SVM.",
      row(button("Play Beat the model", () => desk.startContest())),
    ),
    problem(desk, page.kind),
    ownQuestion(desk, page.question),
  ];
  const shares = element("input", { type: "checkbox", checked: record.shares ? "checked" : "" });
  shares.addEventListener("change", () => desk.led.plan({ shares: shares.checked }));
  const sharing = element("label", {}, shares, "Phones may open and keep my lecture, with the data on its slides");
  const end = newButton(
    {},
    () => {
      if (end.dataset.asked) return desk.end();
      end.dataset.asked = end.textContent = "Yes, end it. The counts stay in My work.";
    },
    "End the class",
  );
  return [element("div", { class: "iaa-class-menu" }, ...cards, row(sharing, end))];
}

/** @param {Desk} desk @param {string} usual */
function problem(desk, usual) {
  const { kinds } = desk.led.record;
  const kind = element("select", {}, ...kinds.map(([key, title]) => new Option(title, key, false, key === usual)));
  const seed = element("input", { inputmode: "numeric", placeholder: "Any", maxlength: 12, size: 9 });
  return card(
    "A Practice problem",
    "The reveal counts the typical slips. A student who knows a problem's number can look up its solution.",
    row(labelled("Kind of problem", kind), labelled("Its number", seed)),
    row(button("Ask the problem", () => desk.ask({ type: "problem", kind: kind.value, seed: seed.value }))),
  );
}

/** @param {Desk} desk @param {string} usual */
function ownQuestion(desk, usual) {
  const text = element("input", { value: usual, maxlength: 300 });
  const options = element("textarea", { rows: 3, maxlength: 1000, placeholder: "Without any, it asks for a number." });
  const right = element("input", {
    class: "iaa-class-secret",
    maxlength: 100,
    size: 10,
    placeholder: "None",
    autocomplete: "off",
  });
  const lines = () => options.value.split("\n").flatMap((line) => line.trim() || []);
  return card(
    "A quick question",
    "The right answer stays hidden as you type. To prepare a question, write it in a lecture.",
    row(labelled("Question", text)),
    row(labelled("Choices, one on each line", options), labelled("Right answer", right)),
    row(
      button("Ask the question", () =>
        desk.ask({ type: "own", text: text.value, options: lines(), right: right.value }),
      ),
    ),
  );
}
