// A figure for paper: as small as it can be while all of it shows and its labels can be read.

import { isCrowded } from "../../live/web/fit.js";

/** @import { Slide } from "../../live/web/types.js" */
/** @import { View } from "../../live/web/view.js" */
/** @import { Easel } from "./still.js" */

/** In pixels. A narrow figure has its words beside it, and a wide one has them above it. */
const [NARROW, WIDE] = [440, 700];
const NARROW_SIZES = [210, 250, 290, 340].map((height) => [NARROW, height]);
const WIDE_SIZES = [210, 250, 290, 340, 420, 520, 640, 780].map((height) => [WIDE, height]);
const LOWEST_BOARD = 250;
const SMALLEST_LABEL = 9.3; // pixels, which is 7 points

/** @type {Slide} */
const BARE = { title: "", section: "", practice: "", layout: "above", steps: [""], digest: "", asks: [] };

/** @param {Easel} easel @param {View} view @param {boolean} mayBeNarrow */
export function printedFigure(easel, view, mayBeNarrow) {
  const draw = (/** @type {number[]} */ size) => easel.draw(BARE, 0, view, size);
  let best = { size: WIDE_SIZES[WIDE_SIZES.length - 1], label: 0 };
  for (const size of [...(mayBeNarrow ? NARROW_SIZES : []), ...WIDE_SIZES]) {
    if (view.hasBoard && size[1] < LOWEST_BOARD) continue;
    const drawn = draw(size);
    const label = lacksRoom(drawn) ? 0 : smallestLabel(drawn);
    if (label > 1.05 * best.label || label >= SMALLEST_LABEL) best = { size, label };
    if (label >= SMALLEST_LABEL) break;
  }
  const [width, height] = best.size;
  const drawn = draw(best.size);
  if (!view.hasBoard) {
    const lower = draw([width, height - spareHeight(drawn)]);
    if (lacksRoom(lower) || smallestLabel(lower) < 0.97 * Math.min(best.label, SMALLEST_LABEL)) draw(best.size);
  }
  return { element: easel.copy(), isNarrow: width === NARROW };
}

/** @param {HTMLElement} drawn */
function lacksRoom(drawn) {
  const bodies = /** @type {NodeListOf<HTMLElement>} */ (drawn.querySelectorAll(".iaa-panel > .iaa-body"));
  return [...bodies].some(isCrowded);
}

/** The size of the smallest text in its pictures, but for indices. @param {HTMLElement} drawn */
function smallestLabel(drawn) {
  const sizes = [...drawn.querySelectorAll("text")].map((text) => {
    const { a = 1, b = 0 } = text.getScreenCTM() ?? {};
    return Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
  });
  return Math.min(SMALLEST_LABEL, ...sizes);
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
