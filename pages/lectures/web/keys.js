// The player's keys. PageDown and PageUp turn the page wherever the focus is.
// So do the arrows and Space, unless the visitor is typing, or has reached a control with the keyboard.

/** @type {Record<string, string>} */
const ANYWHERE = { PageDown: "forward", PageUp: "back" };
/** @type {Record<string, string>} */
const ELSEWHERE = { ArrowRight: "forward", " ": "forward", ArrowLeft: "back", Home: "first", End: "last" };
/** @type {Record<string, string>} */
const LETTERS = { f: "fullScreen", o: "overview", p: "pen", n: "presenter" };

/** The element that a pointer last pressed. A control that has the focus for that reason alone does not keep the keys. @type {Node | undefined} */
let pressed;
window.addEventListener("pointerdown", ({ target }) => (pressed = target instanceof Node ? target : undefined), true);
window.addEventListener("keydown", ({ key }) => (pressed = key === "Tab" ? undefined : pressed), true);

/** @param {string} key */
export const isClickers = (key) => key in ANYWHERE;

/** The name of the player's action for this key, if it has one. @param {KeyboardEvent} event */
export function actionOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return undefined;
  if (isClickers(key)) return ANYWHERE[key];
  if (target.matches("textarea, input:not([type=range], [type=radio], [type=checkbox])")) return undefined;
  const takesArrows = "input, select, .iaa-board, .iaa-handle, .iaa-zoom";
  const takesKey = target.matches(key === " " ? `${takesArrows}, button, summary, [role=button]` : takesArrows);
  const byPointer = pressed && (target.closest(".iaa-control") ?? target).contains(pressed);
  if (takesKey && !byPointer) return undefined;
  return key === " " && shiftKey ? "back" : (ELSEWHERE[key] ?? LETTERS[key.toLowerCase()]);
}
