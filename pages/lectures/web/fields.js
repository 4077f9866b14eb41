// The editor's fields belong to one step. While those of another step are on their way, nothing can be typed in them.

const PATIENCE_MS = 5000; // a button may be refused, and then leads nowhere

let [behind, moving, timer] = [false, false, 0];

function paint() {
  document.querySelector(".st-key-iaa-slide-fields")?.toggleAttribute("inert", behind || moving);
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

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[class*=st-key-iaa-moves-] button")) setMoving(true);
});
