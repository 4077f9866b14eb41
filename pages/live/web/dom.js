// Building elements. Strings become text nodes, so users' text is never read as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== "") made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Record<string, string>} attributes @param {() => void} action @param {...(Node | string)} children */
export function newButton(attributes, action, ...children) {
  const button = element("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", action);
  return button;
}

/** Stroked outlines on a 20 × 20 square. @type {Record<string, string>} */
const ICONS = {
  point: "M10 3v3M10 14v3M3 10h3M14 10h3M10 9a1 1 0 1 0 .01 0",
  spray: "M10 10h.01M6 6h.01M14 5h.01M16 11h.01M4 12h.01M12 15h.01M7 16h.01M10 3h.01",
  move: "M10 2v16M2 10h16M7.5 4.5 10 2l2.5 2.5M7.5 15.5 10 18l2.5-2.5M4.5 7.5 2 10l2.5 2.5M15.5 7.5 18 10l-2.5 2.5",
  erase: "M8 17h9M8 17l-5-5 9-9 5.5 5.5L9 17M7 8l5.5 5.5",
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h3",
  clear: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12M8.5 9v5M11.5 9v5",
  reset: "M3 3v5h5M3.5 8A7 7 0 1 1 3.5 12.5",
  picture: "M3 4h14v12H3zM3 14l4-4 4 4 2-2 4 4M13 7.5h.01",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 4h14v12H3zM7.5 8h5v4h-5z",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  back: "M12 5l-5 5 5 5",
  forward: "M8 5l5 5-5 5",
  expand: "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
  shrink: "M16.5 8.5h-5v-5M17 3l-5.5 5.5M3.5 11.5h5v5M3 17l5.5-5.5",
  overview: "M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z",
  handout: "M5 2h7l4 4v12H5zM8 10h5M8 14h5",
  notes: "M2 3h16v11H2zM7 17.5h6M5.5 7h9M5.5 10h5",
  pen: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
};

/** @param {HTMLElement} target @param {string} icon @param {string} label */
export function setIcon(target, icon, label) {
  target.innerHTML = `<svg viewBox="0 0 20 20" aria-hidden="true" class="iaa-icon-${icon}"><path d="${ICONS[icon]}"/></svg>`;
  target.title = label;
  target.setAttribute("aria-label", label);
}

/** @param {string} icon @param {string} label @param {() => void} action */
export function iconButton(icon, label, action) {
  const button = newButton({ class: "iaa-button" }, action);
  setIcon(button, icon, label);
  return button;
}

/** Change an element's text only if it differs, which spares layout and screen readers. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Whether the page is only a figure in another site's frame. It then leaves the keys, the address and the storage alone. */
export const isFigure = () => "figure" in document.documentElement.dataset;

export const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The element around an event's target that matches, if one does. @param {Event} event @param {string} selector */
export const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

const LAYERS = "[role=dialog], dialog, [data-testid=stPopoverBody], [data-testid=stMainMenuPopover], [role=listbox]";

/** Whether a dialog or a menu is open over the page. Keys and clicks are then meant for it. */
export const isCovered = () =>
  document.documentElement.hasAttribute("data-menu-open") ||
  [...document.querySelectorAll(LAYERS)].some((layer) => layer.getClientRects().length > 0);
