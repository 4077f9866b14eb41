// Opening and closing the menu on a narrow screen: see pages/shell/menu.py.

import { within } from "../../live/web/dom.js";

const LAYERS = "[role=dialog], [data-testid=stPopoverBody]"; // what an action opens lies outside the menu
const DONE = ".st-key-iaa-menu :is(a, .stButton button)";

const header = document.querySelector("[data-testid=stHeader]");
const button = () => document.querySelector(".iaa-unfold");
const isOpen = () => document.documentElement.hasAttribute("data-menu-open");

/** @param {boolean} open */
function setOpen(open) {
  if (open === isOpen()) return;
  const opener = button();
  if (opener instanceof HTMLElement && document.activeElement?.closest(".st-key-iaa-menu")) opener.focus();
  document.documentElement.toggleAttribute("data-menu-open", open);
  opener?.setAttribute("aria-expanded", String(open));
}

document.addEventListener("click", (event) => {
  if (within(event, ".iaa-unfold")) setOpen(!isOpen());
  else if (within(event, DONE)) setOpen(false);
});
document.addEventListener("change", (event) => within(event, ".st-key-iaa-menu") && setOpen(false));
document.addEventListener("pointerdown", (event) => within(event, `.st-key-iaa-menu, ${LAYERS}`) || setOpen(false));
document.addEventListener("focusin", (event) => within(event, ".st-key-iaa-page") && setOpen(false));
const dismiss = (/** @type {KeyboardEvent} */ { key }) =>
  key === "Escape" && !document.querySelector(LAYERS) && setOpen(false);
document.addEventListener("keydown", dismiss, true);
window.addEventListener("popstate", () => setOpen(false));

/** Streamlit's ⋮ would stay put, and cover the corner of a panel. It scrolls away with the menu. @param {Event} event */
function followPage({ target }) {
  if (!(target instanceof Element) || !target.matches("[data-testid=stMain]")) return;
  if (header instanceof HTMLElement) header.style.marginTop = `${-Math.min(target.scrollTop, 100)}px`;
}
document.addEventListener("scroll", followPage, true);

const TOOLBAR = "[data-testid=stToolbarActions]";
const NARROWEST_MENU = 215; // pixels

/** A host adds its own buttons beside the ⋮. The menu leaves them room, or moves under them if too little is left. */
function avoidHost() {
  const host = document.querySelector(TOOLBAR)?.getBoundingClientRect();
  const taken = host?.width ? Math.ceil(window.innerWidth - host.left) : 0;
  const under = taken > 0 && window.innerWidth - taken < NARROWEST_MENU;
  const { style } = document.documentElement;
  const rem = (/** @type {number} */ pixels) => `${pixels / 16}rem`; // Large text changes the rem, and zooms the menu back
  style.setProperty("--menu-top", under ? "3rem" : "");
  style.setProperty("--menu-right", under ? "0px" : taken ? rem(taken) : "");
}
if (header) new MutationObserver(avoidHost).observe(header, { childList: true, subtree: true });
window.addEventListener("resize", avoidHost);
document.fonts.addEventListener("loadingdone", avoidHost);
avoidHost();
