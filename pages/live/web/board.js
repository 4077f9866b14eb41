// The board: a stack of canvases, each repainted only when what it shows has changed.

import { floats } from "./bytes.js";
import { clamp, element, setText } from "./dom.js";
import { paintMarks, paintPoints, paintWrong, pointRadius } from "./marks.js";
import { formatted, Plot } from "./plot.js";
import { boxHolds, boxPixels, Regions } from "./regions.js";

/** @import { Link } from "./link.js" */
/** @import { Frame, Mark, Options, Points, Position } from "./types.js" */
/** @typedef {[unknown[], (context: CanvasRenderingContext2D) => void]} Painter what a layer depends on, and how to paint it */
/** @typedef {{frame?: Frame, hoverMarks: Mark[], drawing: {points: Points, full: boolean, limit: number}, options: Pick<Options, "palette">}} Shown */

const KEYS = "Arrow keys move the cursor, Enter uses the tool, Delete erases, digits choose the class.";

class Layer {
  canvas = element("canvas", { "aria-hidden": "true" });
  /** @type {unknown[]} */
  #painted = [];

  /** Repaint, unless `inputs` are the same as last time. @param {unknown[]} inputs @param {(context: CanvasRenderingContext2D) => void} paint */
  update(inputs, paint) {
    if (inputs.every((input, i) => input === this.#painted[i])) return;
    this.#painted = inputs;
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context);
    context.restore();
  }
}

/** @template {Shown} [L=Link] what it shows, which is a live view's link unless the board stands alone */
export class Board {
  /** The pointer or the keyboard's cursor, in pixels. @type {Position | undefined} */
  pointer;
  /** The radius of the ring that shows a tool's reach. */
  reach = 0;
  /** The spot whose element in a panel is hovered. */
  spot = "";
  /** What the last key did, where that cannot be seen. */
  remark = "";
  #layers = Array.from({ length: 5 }, () => new Layer());
  #hint = element("p", { class: "iaa-hint", role: "status" });
  #readout = element("div", { class: "iaa-readout", "aria-hidden": "true" });
  #spoken = element("div", { class: "iaa-unseen", "aria-live": "polite" });
  #look = "";
  #size = [0, 0];
  theme = { ink: "", paper: "", font: "", accent: "", em: 16 };
  /** @type {{frame: Frame, regions: Regions, boxes: Float32Array} | undefined} */
  #shown;

  /** @param {L} link @param {() => void} repaint */
  constructor(link, repaint) {
    this.link = link;
    this.plot = new Plot(1, 1, link.drawing.points, 16);
    this.element = element(
      "div",
      { class: "iaa-board", "data-testid": "board", tabindex: 0, role: "application", "aria-label": `Board. ${KEYS}` },
      ...this.#layers.map(({ canvas }) => canvas),
      this.#hint,
      this.#readout,
      this.#spoken,
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.readTheme();
      repaint();
    }).observe(this.element);
  }

  readTheme() {
    const style = getComputedStyle(this.element);
    const [paper, accent] = ["background", "primary"].map((name) => style.getPropertyValue(`--st-${name}-color`));
    this.theme = {
      ink: style.color,
      paper,
      accent,
      font: style.fontFamily,
      em: Number.parseFloat(style.fontSize) || 16,
    };
  }

  /** The names of the spots under the pointer. */
  get spotsUnderPointer() {
    const { frame } = this.link; // the panels ask before the board has painted it
    if (!this.pointer || !frame || !this.plot.holds(...this.pointer)) return [];
    const boxes = floats(frame.spots.boxes);
    const [u, v] = this.plot.sharesOfPixels(...this.pointer);
    return frame.spots.names.filter((_, i) => boxHolds(boxes, i, u, v));
  }

  /** The points within `radius` pixels, nearest first. @param {Position} at @param {number} radius */
  pointsNear([px, py], radius) {
    const { xy, labels } = this.link.drawing.points;
    const distances = labels.map((_, i) => {
      const [x, y] = this.plot.pixels(xy[2 * i], xy[2 * i + 1]);
      return Math.hypot(x - px, y - py);
    });
    return [...labels.keys()].filter((i) => distances[i] <= radius).sort((a, b) => distances[a] - distances[b]);
  }

  /** Have a screen reader say what is under the cursor. */
  speak() {
    setText(this.#spoken, `${this.#describe().join(", ")}. ${this.link.drawing.points.labels.length} points.`);
  }

  paint() {
    const { frame, hoverMarks } = this.link;
    if (!this.#size[0]) this.#size = [this.element.clientWidth, this.element.clientHeight]; // before it is observed
    if (!this.#size[0]) return;
    this.#fit();
    if (frame && frame !== this.#shown?.frame) {
      this.#shown = { frame, regions: new Regions(frame), boxes: floats(frame.spots.boxes) };
    }
    const hovering = this.pointer || this.spot;
    /** @type {Painter} */
    const hover = [[hovering && frame, this.pointer, this.spot, this.reach, hoverMarks], (c) => this.#paintHover(c)];
    for (const [i, [inputs, paint]] of [...this.#painters(), hover].entries()) {
      this.#layers[i].update([this.plot, ...inputs], paint);
    }
    this.#layers[this.#layers.length - 1].canvas.hidden = !hovering; // even a blank layer takes time to blend
    this.#label();
  }

  /** Paint all but the pointer's marks on one other canvas. @param {CanvasRenderingContext2D} context */
  paintStill(context) {
    for (const [, paint] of this.#painters()) {
      context.save();
      paint(context);
      context.restore();
    }
  }

  /** From the bottom up: regions and lines, axes, points, and what lies over the points. @returns {Painter[]} */
  #painters() {
    const { plot, theme } = this;
    const { frame, drawing, options } = this.link;
    const marks = frame?.marks ?? [];
    const lines = marks.filter(({ kind }) => kind === "lines");
    const others = marks.filter(({ kind }) => kind !== "lines");
    const veils = marks.filter(({ shape }) => shape === "veil").map(({ xy }) => xy);
    const looks = { veils, hollow: frame?.hollow ?? "", sizes: frame?.sizes ?? "" };
    const radius = pointRadius(drawing.points.labels.length, plot);
    const under = (/** @type {CanvasRenderingContext2D} */ context) => {
      context.save();
      plot.clip(context);
      this.#shown?.regions.paint(context, plot, options.palette, theme.ink);
      context.restore();
      paintMarks(context, plot, lines, theme);
    };
    const over = (/** @type {CanvasRenderingContext2D} */ context) => {
      paintWrong(context, plot, frame?.wrong ?? "", 1.1 * radius, theme);
      paintMarks(context, plot, others, theme, Math.min(radius / 4.5, 1.3));
    };
    return [
      [[frame], under],
      [[], (context) => plot.paintAxes(context, theme)],
      [
        [drawing.points, JSON.stringify(looks)],
        (c) => paintPoints(c, plot, drawing.points, options.palette, theme, looks),
      ],
      [[frame], over],
    ];
  }

  /** Make a new plot, which repaints every layer, if the size, the theme or the axes have changed. */
  #fit() {
    const { points } = this.link.drawing;
    const look = JSON.stringify([this.#size, devicePixelRatio, this.theme, points.view, points.axes]);
    if (look === this.#look) return;
    this.#look = look;
    const [width, height] = this.#size;
    this.plot = new Plot(width, height, points, this.theme.em);
    for (const { canvas } of this.#layers) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    const { plot } = this;
    this.element.dataset.plot = [plot.left, plot.top, plot.width, plot.height].join(" ");
    Object.assign(this.#hint.style, { left: `${plot.left + plot.width / 2}px`, maxWidth: `${0.86 * plot.width}px` });
  }

  /** @param {CanvasRenderingContext2D} context */
  #paintHover(context) {
    const { plot, pointer } = this;
    const theme = this.theme;
    const spot = this.#shown?.frame.spots.names.indexOf(this.spot) ?? -1;
    plot.clip(context);
    if (this.#shown && spot >= 0) {
      const box = boxPixels(plot, this.#shown.boxes, spot);
      context.globalAlpha = 0.68;
      context.fillStyle = theme.paper;
      context.fill();
      context.globalAlpha = 1;
      context.clearRect(...box);
      context.strokeStyle = theme.accent;
      context.lineWidth = 3;
      context.strokeRect(...box);
    }
    if (!pointer) return;
    paintMarks(context, plot, this.link.hoverMarks, theme);
    context.beginPath();
    context.arc(...pointer, this.reach, 0, 2 * Math.PI);
    context.strokeStyle = theme.accent;
    context.lineWidth = 2;
    context.stroke();
  }

  /** The prediction under the pointer, and its position. */
  #describe() {
    if (!this.pointer || !this.plot.holds(...this.pointer)) return [];
    const { classes, view } = this.link.drawing.points;
    const place = this.plot.data(...this.pointer).map((v, i) => formatted(v, (view[2 * i + 1] - view[2 * i]) / 500));
    const found = this.#shown?.regions.at(...this.plot.sharesOfPixels(...this.pointer));
    const sure = found?.percent === undefined ? "" : `: ${found.percent}%`;
    const name = found && classes[found.label];
    const prediction =
      found && name !== undefined ? `${this.link.options.palette[found.label].glyph} ${name}${sure}` : "";
    return [prediction, `(${place.join(", ")})`];
  }

  #label() {
    const { frame, drawing } = this.link;
    const full = drawing.full ? `The board is full at ${drawing.limit.toLocaleString("en")} points.` : "";
    setText(this.#hint, this.remark || frame?.hint || full);
    if (frame && frame.id !== this.element.dataset.frame)
      Object.assign(this.element.dataset, { frame: frame.id, points: frame.count });
    const [prediction, place] = this.#describe();
    this.#readout.hidden = !place;
    if (!place || !this.pointer) return;
    this.#readout.replaceChildren(element("b", {}, prediction), ` ${place}`);
    const [x, y] = this.pointer;
    const across = clamp(x / this.#size[0], 0, 1);
    this.#readout.style.transform = `translate(calc(${x}px - ${100 * across}%), ${y < 60 ? y + 28 : y - 48}px)`;
  }
}
