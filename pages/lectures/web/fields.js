// The editor's fields belong to one step. While those of another step are on their way, nothing can be typed in them.

const PATIENCE_MS = 5000; // a button may be refused, and then leads nowhere

let [behind, moving, adding, timer] = [false, false, false, 0];

function paint() {
  document.querySelector(".st-key-iaa-slide-fields")?.toggleAttribute("inert", behind || moving || adding);
}

/** @param {boolean} value whether the player has gone on to a step that the server has not heard of */
export function setBehind(value) {
  behind = value;
  paint();
}

/** @param {boolean} value whether a button that leads to another step has been pressed, and not yet answered */
export function setMoving(value) {
  moving = value;
  clearTimeout(timer);
  if (moving) timer = window.setTimeout(() => setMoving(false), PATIENCE_MS);
  paint();
}

// A picture changes the words when it arrives, so nothing can be typed from its sending until the page has run.
new MutationObserver(() => {
  const { sending, outdated } = document.documentElement.dataset;
  adding = sending !== undefined || (adding && outdated !== undefined);
  paint();
}).observe(document.documentElement, { attributeFilter: ["data-sending", "data-outdated"] });

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[class*=st-key-iaa-moves-] button")) setMoving(true);
});
