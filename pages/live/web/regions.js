// A frame's decision regions: painting them, and reading the prediction off them.

import { bytes, floats } from "./bytes.js";

/** @import { Plot } from "./plot.js" */
/** @import { Frame, Options } from "./types.js" */

const PLAIN = 0.24; // the opacity of a region that has no probabilities
const UNSEEN = 0.0005; // of the view: a quarter of a pixel
const shade = document.createElement("canvas");
const shadeContext = /** @type {CanvasRenderingContext2D} */ (shade.getContext("2d"));

/** The opacity for a probability: faint at a toss-up. @param {number} percent @param {number} kinds */
function opacity(percent, kinds) {
  const chance = 1 / Math.max(kinds, 2);
  return 0.04 + 0.3 * Math.max(0, (percent / 100 - chance) / (1 - chance));
}

export class Regions {
  /** @param {Frame} frame */
  constructor({ tiles, areas, percents, kinds }) {
    this.kinds = kinds;
    this.percents = percents;
    this.size = Math.round(Math.sqrt(percents?.length ?? 0));
    this.tiles = tiles && { boxes: floats(tiles.boxes), labels: bytes(tiles.labels), percents: bytes(tiles.percents) };
    this.outlines = (areas?.outlines ?? []).map(({ label, lengths, xy }) => {
      const shares = Float32Array.from(new Uint16Array(bytes(xy).buffer), (value) => value / 65535);
      return { label, path: polylines(shares, lengths, true) };
    });
  }

  /** @param {number} u @param {number} v @returns {{label: number, percent?: number} | undefined} */
  at(u, v) {
    if (this.tiles) {
      const { boxes, labels, percents } = this.tiles;
      const i = labels.findIndex((_, tile) => boxHolds(boxes, tile, u, v));
      return i < 0 ? undefined : { label: labels[i], percent: percents[i] };
    }
    const last = this.size - 1;
    const hit = this.outlines.find(({ path }) => shadeContext.isPointInPath(path, u, v, "evenodd"));
    return (
      hit && { label: hit.label, percent: this.percents?.[Math.round(v * last) * this.size + Math.round(u * last)] }
    );
  }

  /** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Options["palette"]} palette @param {string} ink */
  paint(context, plot, palette, ink) {
    const edges = new Path2D();
    if (this.tiles) {
      const { boxes, labels, percents } = this.tiles;
      labels.forEach((label, i) => {
        const box = boxPixels(plot, boxes, i);
        context.fillStyle = palette[label].colour;
        context.globalAlpha = opacity(percents[i], this.kinds);
        context.fillRect(...box);
        edges.rect(...box);
      });
    }
    context.globalAlpha = this.percents ? 1 : PLAIN;
    for (const { label, path } of this.outlines) {
      const area = new Path2D();
      area.addPath(path, plot.matrix);
      context.fillStyle = palette[label].colour;
      context.fill(area, "evenodd");
      edges.addPath(area);
    }
    if (this.percents) this.#fade(context, plot, this.percents);
    // Outlines also run along the edge of the view, where no boundary is.
    context.beginPath();
    context.rect(plot.left + 1, plot.top + 1, plot.width - 2, plot.height - 2);
    context.clip();
    context.globalAlpha = this.tiles ? 0.6 : 0.8;
    context.strokeStyle = ink;
    context.lineWidth = this.tiles ? 1 : 1.5;
    context.lineJoin = "bevel";
    context.stroke(edges);
  }

  /** Thin the solid colours to the model's confidence. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Uint8Array} percents */
  #fade(context, plot, percents) {
    const { size } = this;
    if (shade.width !== size || shade.height !== size) shade.width = shade.height = size;
    const alphas = Uint8Array.from({ length: 256 }, (_, percent) => 255 * (1 - opacity(percent, this.kinds)));
    const image = new ImageData(size, size);
    for (let i = 0; i < percents.length; i++) image.data[4 * i + 3] = alphas[percents[i]];
    shadeContext.putImageData(image, 0, 0);
    context.save();
    context.globalCompositeOperation = "destination-out";
    const { a, b, c, d, e, f } = plot.matrix;
    context.transform(a, b, c, d, e, f);
    const cell = 1 / (size - 1); // the grid's first and last positions lie on the edges of the view
    context.drawImage(shade, -cell / 2, -cell / 2, 1 + cell, 1 + cell);
    context.restore();
  }
}

/** How far the point at `b` is from the segment between those at `a` and `c`. @param {Float32Array} xy @param {number} a @param {number} b @param {number} c */
function offLine(xy, a, b, c) {
  const [x, y, u, v] = [xy[b] - xy[a], xy[b + 1] - xy[a + 1], xy[c] - xy[a], xy[c + 1] - xy[a + 1]];
  const along = Math.min(1, Math.max(0, (x * u + y * v) / (u * u + v * v || 1)));
  return Math.sqrt((x - along * u) ** 2 + (y - along * v) ** 2);
}

/** Corners that nobody could see are left out: they are most of an outline, and slow to paint. @param {Float32Array} xy @param {number[]} lengths @param {boolean} closed */
export function polylines(xy, lengths, closed) {
  const path = new Path2D();
  let i = 0;
  for (const length of lengths) {
    path.moveTo(xy[i], xy[i + 1]);
    const last = i + 2 * (length - 1);
    for (let from = i, drift = 0; i < last; i += 2) {
      drift += offLine(xy, from, i, i + 2);
      if (drift < UNSEEN) continue;
      path.lineTo(xy[i], xy[i + 1]);
      [from, drift] = [i, 0];
    }
    path.lineTo(xy[last], xy[last + 1]);
    i = last + 2;
    if (closed) path.closePath();
  }
  return path;
}

/** @param {Float32Array} boxes left, bottom, right, top of each @param {number} i @param {number} u @param {number} v */
export function boxHolds(boxes, i, u, v) {
  return u > boxes[4 * i] && v > boxes[4 * i + 1] && u <= boxes[4 * i + 2] && v <= boxes[4 * i + 3];
}

/** @param {Plot} plot @param {Float32Array} boxes @param {number} i @returns {[number, number, number, number]} */
export function boxPixels(plot, boxes, i) {
  const [left, top] = plot.pixelsOfShares(boxes[4 * i], boxes[4 * i + 3]);
  const [right, bottom] = plot.pixelsOfShares(boxes[4 * i + 2], boxes[4 * i + 1]);
  return [left, top, right - left, bottom - top];
}
