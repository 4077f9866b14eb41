// A figure for paper: as small as it can be while all of it shows and its labels can be read.

import { isCrowded } from "../../live/web/fit.js";

/** @import { Slide } from "../../live/web/types.js" */
/** @import { View } from "../../live/web/view.js" */
/** @import { Easel } from "./still.js" */

/** In pixels. A narrow figure has its words beside it, and a wide one has them above it. */
const [NARROW, WIDE] = [440, 700];
const NARROW_SIZES = [210, 250, 290, 340].map((height) => [NARROW, height]);
const WIDE_SIZES = [210, 250, 290, 340, 420, 520, 640, 780].map((height) => [WIDE, height]);
const [LOWEST_BOARD, LOWEST_PICTURE] = [250, 125];
const SMALLEST_LABEL = 9.3; // pixels, which is 7 points

/** @type {Slide} */
const BARE = { title: "", section: "", practice: "", layout: "above", steps: [""], digest: "", asks: [] };

/** @param {Easel} easel @param {View} view @param {boolean} mayBeNarrow */
export function printedFigure(easel, view, mayBeNarrow) {
  const draw = (/** @type {number[]} */ size) => easel.draw(BARE, 0, view, size);
  let best = { size: WIDE_SIZES[WIDE_SIZES.length - 1], clarity: 0 };
  for (const size of [...(mayBeNarrow ? NARROW_SIZES : []), ...WIDE_SIZES]) {
    if (view.hasBoard && size[1] < LOWEST_BOARD) continue;
    const clarity = clarityOf(draw(size));
    if (clarity > 1.05 * best.clarity || clarity === 1) best = { size, clarity };
    if (clarity === 1) break;
  }
  const [width, height] = best.size;
  const drawn = draw(best.size);
  if (!view.hasBoard && clarityOf(draw([width, height - spareHeight(drawn)])) < 0.97 * best.clarity) draw(best.size);
  return { element: easel.copy(), isNarrow: width === NARROW };
}

/** It is 0 if something is left out, 1 if nothing is too small, and otherwise between them. @param {HTMLElement} drawn */
function clarityOf(drawn) {
  const bodies = [.../** @type {NodeListOf<HTMLElement>} */ (drawn.querySelectorAll(".iaa-panel > .iaa-body"))];
  if (bodies.some(isCrowded)) return 0;
  const labels = [...drawn.querySelectorAll("text")].map((text) => {
    const { a = 1, b = 0 } = text.getScreenCTM() ?? {};
    return (Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b)) / SMALLEST_LABEL;
  });
  // fit.js makes a panel's pictures lower, and then its text smaller.
  const shrunk = bodies.flatMap((body) => {
    const [text, tallest] = ["--enlarged", "--tallest"].map((it) => Number.parseFloat(body.style.getPropertyValue(it)));
    const isLowered = [...body.querySelectorAll("svg")].some(({ clientHeight }) => clientHeight > tallest - 4);
    return [text || 1, isLowered ? tallest / LOWEST_PICTURE : 1];
  });
  return Math.min(1, ...labels, ...shrunk);
}

/** The height that none of its panels uses. @param {HTMLElement} drawn */
function spareHeight(drawn) {
  const spare = [...drawn.querySelectorAll(".iaa-panel")].map((panel) => {
    const diagram = panel.querySelector(".iaa-zoom > .iaa-body > svg");
    if (diagram instanceof SVGSVGElement) {
      return diagram.clientHeight - diagram.viewBox.baseVal.height * (diagram.getScreenCTM()?.d ?? 1);
    }
    const parts = panel.querySelectorAll(":scope > :is(.iaa-title, .iaa-body)");
    return [...parts].reduce((left, part) => left - part.clientHeight, panel.clientHeight - 8);
  });
  return spare.length ? Math.max(0, Math.floor(Math.min(...spare))) : 0;
}
