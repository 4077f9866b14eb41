// Opening and closing the menu on a narrow screen: see pages/shell/menu.py.

const LAYERS = "[role=dialog], [data-testid=stPopoverBody]"; // what an action opens lies outside the menu
const DONE = ".st-key-iaa-menu :is(a, .stButton button)";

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

/** @param {Event} event @param {string} selector */
const within = ({ target }, selector) => target instanceof Element && Boolean(target.closest(selector));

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
  const header = document.querySelector("[data-testid=stHeader]");
  if (header instanceof HTMLElement) header.style.marginTop = `${-Math.min(target.scrollTop, 100)}px`;
}
document.addEventListener("scroll", followPage, true);
