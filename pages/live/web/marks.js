// Painting points, and the lines, rings and labels that a frame lays over them.

import { bytes, floats } from "./bytes.js";
import { clamp } from "./dom.js";
import { polylines } from "./regions.js";

/** @import { Plot } from "./plot.js" */
/** @import { Mark, Options, Points } from "./types.js" */
/** @typedef {{ink: string, paper: string, font: string, accent: string}} Theme */
/** @typedef {{veils: string[], hollow: string, sizes: string}} Looks of the points, as a frame packs them; `veils` are positions to fade */

/** @param {number} corners @param {number} degrees where the first one points @param {number[]} radii taken in turn */
function polygon(corners, degrees, ...radii) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (degrees * Math.PI) / 180 + (2 * Math.PI * i) / corners;
    return [radii[i % radii.length] * Math.cos(angle), -radii[i % radii.length] * Math.sin(angle)];
  });
}

/** Each marker's corners, by Plotly's name for it, with about the area of a unit circle. @type {Record<string, number[][]>} */
const SHAPES = {
  "triangle-up": polygon(3, 90, 1.4),
  "triangle-down": polygon(3, 270, 1.4),
  "triangle-left": polygon(3, 180, 1.4),
  "triangle-right": polygon(3, 0, 1.4),
  square: polygon(4, 45, 1.25),
  diamond: polygon(4, 0, 1.3),
  star: polygon(10, 90, 1.55, 0.7),
  cross: [1, -1].flatMap((s) =>
    [0.45, 1.25, 0.45, 0.45, 1.25, 0.45, 1.25, -0.45, 0.45, -0.45, 0.45, -1.25].flatMap((x, i, all) =>
      i % 2 ? [] : [[s * x, s * all[i + 1]]],
    ),
  ),
  "star-diamond": polygon(8, 0, 1.7, 0.55),
};

/** @param {Path2D} path @param {string} shape @param {number} x @param {number} y @param {number} radius */
function addShape(path, shape, x, y, radius) {
  const corners = SHAPES[shape];
  if (!corners) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return;
  }
  path.moveTo(x + radius * corners[0][0], y + radius * corners[0][1]);
  for (const [dx, dy] of [...corners.slice(1), ...corners.slice(0, 2)]) path.lineTo(x + radius * dx, y + radius * dy);
}

/** Points shrink as the board fills. @param {number} count @param {Plot} plot */
export function pointRadius(count, plot) {
  return (plot.em / 16) * clamp((0.16 * plot.width) / Math.sqrt(count + 100) - 0.3, count < 1000 ? 3.2 : 2.3, 6.5);
}

/**
 * @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Points} points
 * @param {Options["palette"]} palette @param {Theme} theme @param {Looks} looks
 */
export function paintPoints(context, plot, { xy, labels }, palette, theme, { veils, ...packed }) {
  const [usual, hollow, sizes] = [pointRadius(labels.length, plot), bytes(packed.hollow), floats(packed.sizes)];
  const veiled = new Set();
  for (const shares of veils.map(floats))
    for (let i = 0; i < shares.length; i += 2) veiled.add(`${shares[i]},${shares[i + 1]}`);
  labels.forEach((label, i) => {
    const { colour, marker } = palette[label];
    const shares = plot.shares(xy[2 * i], xy[2 * i + 1]);
    const open = hollow[i] || marker.endsWith("-open");
    const radius = usual * (sizes[i] ?? 1);
    const path = new Path2D();
    addShape(path, marker.replace("-open", ""), ...plot.pixelsOfShares(...shares), radius);
    context.globalAlpha = veiled.size && veiled.has(String(shares.map(Math.fround))) ? 0.22 : 1;
    context.fillStyle = open ? theme.paper : colour;
    context.strokeStyle = open ? colour : "#fffc";
    context.lineWidth = hollow[i] ? Math.max(0.36 * usual, 1.3) : (open ? 0.45 : 0.2) * usual;
    if (!hollow[i] || !marker.endsWith("-open")) context.fill(path); // a marker that is always open loses even its white
    context.stroke(path);
  });
}

/** A cross over each misclassified point. @param {CanvasRenderingContext2D} context @param {Plot} plot @param {string} packed @param {number} radius @param {Theme} theme */
export function paintWrong(context, plot, packed, radius, theme) {
  const shares = floats(packed);
  const path = new Path2D();
  for (let i = 0; i < shares.length; i += 2) {
    const [x, y] = plot.pixelsOfShares(shares[i], shares[i + 1]);
    for (const dy of [-radius, radius]) {
      path.moveTo(x - radius, y - dy);
      path.lineTo(x + radius, y + dy);
    }
  }
  context.strokeStyle = theme.ink;
  context.lineWidth = Math.min(1.4, 0.3 * radius);
  context.stroke(path);
}

const DASHES = { solid: [], dashed: [7, 5], dotted: [2, 4] };

/** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {Mark[]} marks @param {Theme} theme @param {number} [scale] of rings */
export function paintMarks(context, plot, marks, theme, scale = 1) {
  for (const mark of marks) {
    const shares = floats(mark.xy);
    const path = new Path2D();
    context.save();
    context.strokeStyle = context.fillStyle = mark.colour ?? theme.ink;
    context.lineWidth = (mark.width * plot.em) / 16;
    context.lineJoin = "round";
    if (mark.kind === "lines") {
      plot.clip(context);
      path.addPath(polylines(shares, mark.lengths, mark.fill > 0), plot.matrix);
      context.globalAlpha = mark.fill;
      if (mark.fill) context.fill(path);
      context.globalAlpha = mark.opacity;
      context.setLineDash(DASHES[mark.dash]);
      if (mark.width) context.stroke(path);
    } else if (mark.kind === "label") {
      paintLabel(context, plot, mark.text, plot.pixelsOfShares(shares[0], shares[1]), theme);
    } else if (mark.shape !== "veil") {
      for (let i = 0; i < shares.length; i += 2) {
        addShape(path, mark.shape, ...plot.pixelsOfShares(shares[i], shares[i + 1]), mark.radius * scale);
      }
      context.lineWidth *= Math.min(scale, 1);
      context.stroke(path);
    }
    context.restore();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Plot} plot @param {string} text @param {number[]} at @param {Theme} theme */
function paintLabel(context, plot, text, [px, py], theme) {
  context.font = `600 ${0.9 * plot.em}px ${theme.font}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const half = context.measureText(text).width / 2 + 3;
  const x = clamp(px, plot.left + half, plot.left + plot.width - half);
  const y = clamp(py, plot.top + 0.6 * plot.em, plot.top + plot.height - 0.6 * plot.em);
  context.strokeStyle = theme.paper;
  context.lineWidth = 0.4 * plot.em;
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}
