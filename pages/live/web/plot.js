// Where things are on a board: data units, shares of the view, and pixels. Also the axes.

/** @import { Points, Position } from "./types.js" */

export class Plot {
  /** @param {number} width @param {number} height @param {Points} points @param {number} em the font size in pixels */
  constructor(width, height, { view, axes, classes }, em) {
    this.view = view;
    this.axes = axes;
    this.em = em;
    const [left, right, bottom, top] = view;
    this.xTicks = ticks(left, right, width / (5.5 * em));
    this.yTicks = ticks(bottom, top, height / (4.5 * em));
    const gutter = em * (1.7 + 0.45 * Math.max(1, ...this.yTicks.map(({ text }) => text.length)));
    this.width = Math.max(1, Math.floor(width - gutter - 0.5 * em));
    this.height = Math.max(1, Math.floor(height - 2.7 * em));
    if (classes[0] === "" || Math.abs((right - left) / (top - bottom) - 1) < 1e-9) {
      this.width = this.height = Math.min(this.width, this.height);
    }
    this.left = Math.round(gutter + (width - gutter - 0.5 * em - this.width) / 2);
    this.top = Math.round(0.35 * em);
    /** Takes shares of the view to pixels. */
    this.matrix = new DOMMatrix([this.width, 0, 0, -this.height, this.left, this.top + this.height]);
  }

  /** @param {number} u @param {number} v @returns {Position} */
  pixelsOfShares(u, v) {
    return [this.left + u * this.width, this.top + (1 - v) * this.height];
  }

  /** @param {number} px @param {number} py @returns {Position} */
  sharesOfPixels(px, py) {
    return [(px - this.left) / this.width, 1 - (py - this.top) / this.height];
  }

  /** @param {number} x @param {number} y @returns {Position} */
  shares(x, y) {
    const [left, right, bottom, top] = this.view;
    return [(x - left) / (right - left), (y - bottom) / (top - bottom)];
  }

  /** @param {number} x @param {number} y */
  pixels(x, y) {
    return this.pixelsOfShares(...this.shares(x, y));
  }

  /** The data position at a pixel, kept within the view. @param {number} px @param {number} py @returns {Position} */
  data(px, py) {
    const [u, v] = this.sharesOfPixels(px, py).map((share) => Math.min(Math.max(share, 0), 1));
    const [left, right, bottom, top] = this.view;
    return [left + u * (right - left), bottom + v * (top - bottom)];
  }

  /** @param {number} px @param {number} py */
  holds(px, py) {
    return this.sharesOfPixels(px, py).every((share) => share >= 0 && share <= 1);
  }

  /** @param {CanvasRenderingContext2D} context */
  clip(context) {
    context.beginPath();
    context.rect(this.left, this.top, this.width, this.height);
    context.clip();
  }

  /** @param {CanvasRenderingContext2D} context @param {{ink: string, font: string}} theme */
  paintAxes(context, { ink, font }) {
    const { left, top, width, height, em } = this;
    const lines = new Path2D();
    context.font = `${0.8 * em}px ${font}`;
    context.fillStyle = context.strokeStyle = ink;
    context.textBaseline = "middle";
    context.globalAlpha = 0.75;
    context.textAlign = "center";
    for (const { value, text } of this.xTicks) {
      const [px] = this.pixels(value, 0);
      lines.rect(Math.round(px) - 0.5, top, 1, height);
      context.fillText(text, px, top + height + 0.75 * em);
    }
    context.textAlign = "right";
    for (const { value, text } of this.yTicks) {
      const [, py] = this.pixels(0, value);
      lines.rect(left, Math.round(py) - 0.5, width, 1);
      context.fillText(text, left - 0.35 * em, py);
    }
    context.globalAlpha = 0.06;
    context.fill(lines);
    context.globalAlpha = 0.35;
    context.lineWidth = 1;
    context.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
    context.globalAlpha = 1;
    context.textAlign = "center";
    context.font = `600 ${0.85 * em}px ${font}`;
    context.fillText(this.axes[0], left + width / 2, top + height + 1.75 * em, width);
    const longest = Math.max(1, ...this.yTicks.map(({ text }) => text.length));
    context.translate(left - em * (1.1 + 0.45 * longest), top + height / 2);
    if (this.axes[1].length > 2) context.rotate(-Math.PI / 2);
    context.fillText(this.axes[1], 0, 0, height);
  }
}

/** A number with enough digits to tell it from one `step` away. @param {number} value @param {number} step */
export function formatted(value, step) {
  const size = Math.abs(value);
  if (size < step / 2) return "0";
  const digits = Math.floor(Math.log10(size) + 1e-9) - Math.floor(Math.log10(step) + 1e-9) + 1;
  const short = Number(value.toPrecision(Math.min(Math.max(digits, 1), 17)));
  return (size >= 1e6 || size < 1e-4 ? short.toExponential() : String(short)).replace("e+", "e").replaceAll("-", "−");
}

/** Round values between two ends. @param {number} low @param {number} high @param {number} count */
function ticks(low, high, count) {
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 30);
  return Array.from({ length }, (_, i) => ({ value: (first + i) * step, text: formatted((first + i) * step, step) }));
}
