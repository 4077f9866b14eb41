// Dragging a 3-D picture turns it. The picture names its two sliders in `data-turn` and `data-tilt`.

import { clamp, within } from "./dom.js";

/** @import { Link } from "./link.js" */

const PIXELS = [420, 220]; // of travel across and down for a slider's whole range

/** @param {HTMLElement} panels they outlive the picture, which each frame replaces @param {Link} link */
export function enableTurning(panels, link) {
  /** @type {{key: string, last: number, start: number, from: number, axis: number}[]} */
  let held = [];
  panels.addEventListener("pointerdown", (event) => {
    const picture = within(event, "[data-turn]");
    if (!picture) return;
    event.preventDefault();
    panels.setPointerCapture(event.pointerId);
    held = ["data-turn", "data-tilt"].flatMap((attribute, axis) => {
      const slider = link.control(picture.getAttribute(attribute));
      if (!slider) return [];
      const { key, texts } = slider;
      return [{ key, last: texts.length - 1, start: link.values[key], from: [event.x, event.y][axis], axis }];
    });
  });
  panels.addEventListener("pointermove", (event) => {
    for (const { key, last, start, from, axis } of held) {
      const stop = Math.round(start + (last * ([event.x, event.y][axis] - from)) / PIXELS[axis]);
      link.set(key, clamp(stop, 0, last));
    }
  });
  // The browser has taken the gesture for a swipe that scrolls.
  panels.addEventListener("pointercancel", () => {
    for (const { key, start } of held) link.set(key, start);
  });
  panels.addEventListener("lostpointercapture", ({ target }) => {
    if (target === panels) held = [];
  });
}
