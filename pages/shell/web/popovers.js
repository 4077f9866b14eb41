// The Tab key in Share and the other menus. Streamlit puts an open menu at the end of the page.
// Here its items come directly after its button, and leaving the last one closes it.

const BUTTON = "[data-testid=stPopoverButton][aria-expanded=true]";
const MENU = "[data-testid=stPopoverBody]";

/** What Tab stops at. While the focus is outside a menu, each `tabindex` is moved to the dataset. @param {Element} container */
const stops = (container) =>
  [...container.querySelectorAll("a[href], button, input, select, textarea, [tabindex]")].filter(
    /** @returns {stop is HTMLElement} */
    (stop) =>
      stop instanceof HTMLElement &&
      Number(stop.dataset.tabindex ?? stop.tabIndex) >= 0 &&
      !stop.matches(":disabled") &&
      stop.getClientRects().length > 0 &&
      getComputedStyle(stop).visibility === "visible",
  );

/** A menu's items come from the server, so Tab may be pressed before they are there. */
const waiting = new MutationObserver(enter);

function enter() {
  waiting.disconnect();
  const menu = document.querySelector(MENU);
  if (!menu || !document.activeElement?.matches(BUTTON)) return;
  const [first] = stops(menu);
  if (first && !menu.querySelector("[data-testid=stSkeleton]")) first.focus();
  else waiting.observe(menu, { childList: true, subtree: true, attributes: true });
}

/** @param {KeyboardEvent} event */
function followTab(event) {
  const [button, menu] = [BUTTON, MENU].map((selector) => document.querySelector(selector));
  if (event.key !== "Tab" || !(button instanceof HTMLElement) || !menu) return;
  const items = stops(menu);
  if (event.target === button && !event.shiftKey) {
    event.preventDefault();
    enter();
  } else if (event.target === items[0] && event.shiftKey) {
    event.preventDefault();
    button.focus();
  } else if (event.target === (event.shiftKey ? button : items.at(-1))) {
    button.focus(); // the browser goes on from there
    button.click();
  }
}
document.addEventListener("keydown", followTab, true);
