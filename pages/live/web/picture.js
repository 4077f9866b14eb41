// Saving the board as a PNG.

import { element } from "./dom.js";

/** @import { Board } from "./board.js" */

const SCALE = 2;

/** The board at twice its size, under a key to the classes. @param {Board} board */
export function savePicture(board) {
  const { plot, theme } = board;
  const { drawing, options } = board.link;
  const width = plot.left + plot.width + plot.em;
  const canvas = element("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const font = `${plot.em}px ${theme.font}`;
  context.font = font;
  let [x, y] = [plot.left, 1.3 * plot.em];
  const key = drawing.points.classes.map((name, label) => {
    const length = context.measureText(name).width + 2.2 * plot.em;
    if (x > plot.left && x + length > width) [x, y] = [plot.left, y + 1.3 * plot.em];
    x += length;
    return { name, ...options.palette[label], x: x - length, y };
  });
  const top = Math.round(y + 0.4 * plot.em);
  canvas.width = SCALE * width;
  canvas.height = SCALE * (top + plot.top + plot.height + 2.6 * plot.em);
  context.setTransform(SCALE, 0, 0, SCALE, 0, SCALE * top);
  board.paintStill(context);
  context.setTransform(SCALE, 0, 0, SCALE, 0, 0);
  context.font = font;
  for (const entry of key) {
    context.fillStyle = entry.colour;
    context.fillText(entry.glyph, entry.x, entry.y);
    context.fillStyle = theme.ink;
    context.fillText(entry.name, entry.x + 1.1 * plot.em, entry.y);
  }
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  element("a", { href: canvas.toDataURL("image/png"), download: "board.png" }).click();
}
