// The small box that explains a term or a control. A tap opens it, and so does reaching it with the Tab key.

import { clamp, element, within } from "./dom.js";

const GAP = 8;
const box = element("div", { class: "iaa-tip", role: "alert", "data-testid": "tip" });
/** @type {Element | undefined} */
let shown;
let tabbing = false;

/** @template {Element} E @param {E} target @param {string} name @param {string} meaning */
export function explainable(target, name, meaning) {
  target.classList.add("iaa-term");
  target.setAttribute("data-term", name);
  target.setAttribute("data-meaning", meaning);
  return target;
}

/** Its label takes no focus of its own: the control stands for it. @param {Element} control @param {Text} label @param {string} meaning */
export function explainControl(control, label, meaning) {
  let marked = label.parentElement?.closest(".iaa-term");
  if (!meaning) return marked?.replaceWith(label);
  if (!marked) {
    marked = element("span");
    label.replaceWith(marked);
    marked.append(label);
  }
  explainable(marked, label.data, meaning);
  control.querySelector("input, select")?.setAttribute("aria-description", meaning);
}

/** @param {Element} term */
function show(term) {
  shown = term;
  (document.fullscreenElement ?? document.body).append(box);
  box.replaceChildren(element("b", {}, term.getAttribute("data-term") ?? ""), term.getAttribute("data-meaning") ?? "");
  const { fontSize, fontFamily } = getComputedStyle(term);
  Object.assign(box.style, { fontSize: `max(1rem, 0.85 * ${fontSize})`, fontFamily, left: "0" });
  const { left, top, bottom } = (term.closest(".iaa-control") ?? term).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = box;
  box.style.left = `${clamp(left, GAP, innerWidth - width - GAP)}px`;
  box.style.top = `${bottom + height + 2 * GAP < innerHeight ? bottom + GAP : Math.max(top - height - GAP, GAP)}px`;
}

function hide() {
  if (!shown) return;
  shown = undefined;
  box.remove();
}

/** @param {Event} event */
const termOf = (event) => within(event, ".iaa-term") ?? undefined;
/** @param {Element} term */
const toggle = (term) => (term === shown ? hide() : show(term));

document.addEventListener("click", (event) => {
  const term = termOf(event);
  if (!term) return;
  event.preventDefault(); // a label would pass the click on to its switch
  if (event.detail && (term instanceof HTMLElement || term instanceof MathMLElement)) term.blur(); // or it would take a lecturer's next Space
  toggle(term);
});
document.addEventListener(
  "pointerdown",
  (event) => {
    tabbing = false;
    if (termOf(event) !== shown) hide();
  },
  true,
);
window.addEventListener(
  "keydown",
  (event) => {
    tabbing = event.key === "Tab";
    const term = ["Enter", " "].includes(event.key) && termOf(event);
    if (term || (shown && event.key === "Escape")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    if (term) toggle(term);
    else hide();
  },
  true,
);
document.addEventListener("focusin", ({ target }) => {
  const label = tabbing && target instanceof Element && target.closest(".iaa-control")?.querySelector(".iaa-term");
  if (label) requestAnimationFrame(() => document.activeElement === target && show(label));
});
// Focus may scroll a control into view, so the box follows its term.
document.addEventListener("scroll", () => (shown?.isConnected ? show(shown) : hide()), true);
for (const name of ["resize", "popstate"]) window.addEventListener(name, hide);
