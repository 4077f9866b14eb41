// The room's points on a phone: choose a class, and tap.

import { element, newButton, setText } from "../../live/web/dom.js";
import { mark, StillBoard } from "./still-board.js";

/** @import { PhoneActivity, PhoneView, Screen } from "./types.js" */

/** @param {Screen} screen @param {PhoneView} _ @param {(value: unknown) => void} give @returns {PhoneActivity} */
export function pointsOnPhone({ board: sent }, _, give) {
  const board = new StillBoard(sent);
  /** Each is two shares and a class. @type {number[][]} */
  let mine = [];
  let room = 0;
  // Students start on different classes, so that the board soon has a boundary.
  const first = Math.floor(Math.random() * sent.points.classes.length);
  const classes = sent.points.classes.map((_, label) =>
    element("input", { type: "radio", name: "class", checked: label === first ? "checked" : "" }),
  );
  const chips = classes.map((box, label) => {
    const { colour, glyph } = sent.palette[label];
    const sign = element("span", { style: `color: ${colour}`, "aria-hidden": "true" }, glyph);
    return element("label", { class: "iaa-option" }, box, sign, sent.points.classes[label]);
  });
  board.onTap((shares) => {
    const point = [...shares, classes.findIndex(({ checked }) => checked)];
    if (room > 0 && !mine.some((other) => String(other) === String(point))) give([...mine, point]);
  });
  const left = element("p", { role: "status" });
  const undo = newButton({}, () => give(mine.slice(0, -1)), "Take back my last point");
  return {
    element: element(
      "section",
      { "data-testid": "class-points" },
      element("h2", {}, "Add points to the board"),
      left,
      element("div", { class: "iaa-row", role: "radiogroup", "aria-label": "Class" }, ...chips),
      board.element,
      undo,
    ),
    show({ view: { quota, stage, removed }, value }) {
      const isOpen = stage === "open" && !removed;
      mine = removed ? [] : (value ?? []).slice(0, quota);
      room = isOpen ? quota - mine.length : 0;
      const count = `You have added ${mine.length} of ${quota}.`;
      setText(left, room ? `Choose a class, and tap the board. ${count}` : count);
      undo.disabled = !isOpen || !mine.length;
      const rings = mine.map(([u, v]) => mark([[u, v]], { kind: "rings", radius: 10, width: 1.5 }));
      board.show(rings, mine);
    },
  };
}
