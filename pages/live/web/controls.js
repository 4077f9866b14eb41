// The controls of iaa_core/controls.py. A slider reports while it moves.

import { clamp, element, iconButton, isCovered, newButton, setIcon, setText, within } from "./dom.js";
import { Folds } from "./folds.js";

/** @import { Link } from "./link.js" */
/** @import { Control } from "./types.js" */
/** @typedef {{element: HTMLElement, show: (control: Control, value: any) => void, player?: Player}} Widget */

const ROOMY = 17; // so many controls and headings fit a laptop's screen, each on its own row
const PLAY_SECONDS = 7; // a whole run, if the frames keep up
/** @type {Record<string, number | undefined>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
let made = 0;

export class Controls {
  element = element("div", { class: "iaa-controls" });
  /** A widget outlives replies, so that a drag is never cut short. @type {Map<string, Widget>} */
  #widgets = new Map();
  #caption = { element: element("p", { class: "iaa-about" }), show() {} };

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    this.folds = new Folds(link, () => this.paint());
    for (const name of ["input", "click"]) this.element.addEventListener(name, () => this.#showEffect());
    for (const name of ["input", "focusin"]) this.element.addEventListener(name, (event) => this.#showControl(event));
  }

  /** On a phone the controls lie over the page. Bring the main picture out from behind them when one is used. */
  #showEffect() {
    if (getComputedStyle(this.element).position !== "sticky") return;
    const picture = this.element.closest(".iaa-live")?.querySelector(".iaa-board, .iaa-panel");
    const chart = this.element.closest(".iaa-place")?.querySelector(".iaa-figure:not([hidden])");
    if (!picture || chart) return; // a chart stands above the live view, so the controls never cover it
    const { top, bottom } = picture.getBoundingClientRect();
    if (top > 1 && bottom > this.element.getBoundingClientRect().top) picture.scrollIntoView({ block: "start" });
  }

  /** Under a board, the controls may reach below the screen. @param {Event} event */
  #showControl(event) {
    if (getComputedStyle(this.element).position !== "sticky") return;
    const bottom = within(event, ".iaa-control")?.getBoundingClientRect().bottom ?? 0;
    if (bottom > innerHeight) this.element.scrollIntoView({ block: "nearest" });
  }

  pause() {
    for (const { player } of this.#widgets.values()) player?.pause();
  }

  paint() {
    const { values } = this.link;
    /** @type {Map<string, Widget>} */
    const widgets = new Map();
    let group = "";
    const rows = this.folds.rows();
    for (const control of this.link.shownControls) {
      const build = BUILDERS[control.kind];
      if (!build) continue;
      if (control.group && control.group !== group) {
        const name = `heading ${control.group}`;
        widgets.set(name, this.#widgets.get(name) ?? heading(control.group));
      }
      group = control.group;
      const row = rows.get(control);
      if (row) widgets.set(`folds ${control.fold}`, { element: row, show() {} });
      if (this.folds.hides(control)) continue;
      const label = control.kind === "button" ? "" : control.label; // a button keeps the focus when its words change
      const name = JSON.stringify([control.kind, control.key, label, control.options, control.play]);
      const widget = this.#widgets.get(name) ?? build(control, this.link);
      widget.element.title = control.help;
      widget.element.dataset.key = control.key;
      widget.show(control, values[control.key]);
      widgets.set(name, widget);
    }
    setText(this.#caption.element, this.link.caption);
    if (this.link.caption) widgets.set("caption", this.#caption);
    for (const [name, widget] of this.#widgets) if (!widgets.has(name)) widget.element.remove();
    [...widgets.values()].forEach((widget, i) => {
      const there = this.element.children[i];
      if (there !== widget.element) this.element.insertBefore(widget.element, there ?? null);
    });
    this.#widgets = widgets;
    this.element.hidden = !widgets.size;
    this.element.classList.toggle("iaa-crowded", this.folds.isOpen && widgets.size > ROOMY);
  }
}

/**
 * A presenter's clicker sends PageDown and PageUp. They step the focused slider, or else the one that can be played.
 * Left to the browser, PageDown would move a slider backwards. @param {KeyboardEvent} event
 */
function stepByClicker(event) {
  const { target } = event;
  const by = CLICKER[event.key];
  if (!by || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (isCovered() || target.matches("textarea")) return;
  const playable = document.querySelector(".iaa-play-buttons")?.closest(".iaa-control")?.querySelector("input");
  const slider = target.closest(".iaa-control [type=range]") ?? playable;
  if (!(slider instanceof HTMLInputElement) || slider.closest(".iaa-lecture")) return;
  event.preventDefault();
  slider.valueAsNumber += by;
  for (const name of ["input", "change"]) slider.dispatchEvent(new Event(name, { bubbles: true }));
}
document.addEventListener("keydown", stepByClicker, true);

/** @param {string} text @returns {Widget} */
function heading(text) {
  return { element: element("div", { class: "iaa-heading" }, text), show() {} };
}

/** @param {Control} control @param {Link} link @returns {Widget} */
function slider(control, link) {
  const { key } = control;
  const id = `iaa-control-${++made}`;
  const input = element("input", { type: "range", id, step: 1 });
  const text = element("span", { class: "iaa-value", "aria-hidden": "true" });
  const head = element("div", { class: "iaa-head" }, element("label", { for: id }, control.label), text);
  const box = element("div", { class: "iaa-control" }, head, input);
  const last = () => control.texts.length - 1;
  const player = control.play ? new Player(link, key, last, input) : undefined;
  if (player) text.before(player.element);
  holdBackLanding(input, () => link.onChange());
  input.addEventListener("input", () => {
    player?.pause();
    link.arm(key);
    link.set(key, input.valueAsNumber - control.first);
  });
  input.addEventListener("change", () => link.flush());
  for (const name of ["pointerenter", "focusin"]) box.addEventListener(name, () => link.arm(key));
  return {
    element: box,
    player,
    show(latest, value) {
      control = latest;
      const [min, max] = [control.first, control.first + last()].map(String);
      if (input.min !== min || input.max !== max) Object.assign(input, { min, max });
      if (input.valueAsNumber !== control.first + value) input.valueAsNumber = control.first + value;
      input.style.setProperty("--filled", `${(100 * value) / Math.max(last(), 1)}%`);
      input.setAttribute("aria-valuetext", control.texts[value] ?? "");
      setText(text, control.texts[value] ?? "");
    },
  };
}

/**
 * A slider jumps to where a finger lands, though the finger may only be about to scroll. So that jump counts only once
 * the finger has lifted or moved along. @param {HTMLInputElement} input @param {() => void} repaint
 */
function holdBackLanding(input, repaint) {
  let landing = false;
  /** @type {string | undefined} */
  let landed;
  input.addEventListener("pointerdown", ({ pointerType }) => (landing = pointerType === "touch"));
  input.addEventListener("input", (event) => {
    landed = landing ? input.value : undefined;
    if (landing) event.stopImmediatePropagation();
    landing = false;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    input.addEventListener(name, () => {
      landing = false;
      if (landed === undefined) return;
      if (name === "pointerup") {
        input.value = landed;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
      landed = undefined;
      repaint();
    });
  }
}

/** Plays a slider, never faster than its frames arrive. */
class Player {
  #timer = 0;

  /** @param {Link} link @param {string} key @param {() => number} last @param {HTMLElement} input */
  constructor(link, key, last, input) {
    const step = (/** @type {number} */ by) => link.set(key, clamp(link.values[key] + by, 0, last()));
    const stepper = (/** @type {number} */ by) => () => {
      this.pause();
      step(by);
    };
    const tick = () => {
      if (!input.isConnected || link.values[key] >= last()) this.pause();
      else if (link.fitting && link.frame?.lacks !== "model") step(1);
    };
    this.button = iconButton("play", "Play", () => {
      if (this.#timer) return this.pause();
      link.arm(key);
      if (link.values[key] >= last()) link.set(key, 0);
      this.#timer = window.setInterval(tick, clamp((1000 * PLAY_SECONDS) / last(), 60, 900));
      setIcon(this.button, "pause", "Pause");
    });
    const back = iconButton("back", "Step back", stepper(-1));
    const forward = iconButton("forward", "Step forward", stepper(1));
    this.element = element("span", { class: "iaa-play-buttons" }, back, this.button, forward);
  }

  pause() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = 0;
    setIcon(this.button, "play", "Play");
  }
}

/** A few short options stand side by side; more go in a menu. @param {Control} control @param {Link} link @returns {Widget} */
function choice({ key, label, options }, link) {
  const id = `iaa-control-${++made}`;
  if (options.length <= 3 && options.map(([, text]) => text).join("").length <= 24) {
    const radios = options.map(([value]) => {
      const radio = element("input", { type: "radio", name: id, value });
      radio.addEventListener("change", () => link.set(key, value));
      return radio;
    });
    const labels = radios.map((radio, i) => element("label", {}, radio, options[i][1]));
    const group = element("div", { class: "iaa-segments", role: "radiogroup", "aria-labelledby": id }, ...labels);
    return {
      element: element("div", { class: "iaa-control" }, element("div", { class: "iaa-head", id }, label), group),
      show(_, value) {
        for (const [i, radio] of radios.entries()) radio.checked = options[i][0] === value;
      },
    };
  }
  const select = element("select", { id }, ...options.map(([value, text]) => new Option(text, value)));
  select.addEventListener("change", () => link.set(key, select.value));
  return {
    element: element("div", { class: "iaa-control" }, element("label", { class: "iaa-head", for: id }, label), select),
    show(_, value) {
      if (select.value !== value) select.value = value;
    },
  };
}

/** @param {Control} control @param {Link} link @returns {Widget} */
function toggle({ key, label }, link) {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => link.set(key, input.checked));
  return {
    element: element("label", { class: "iaa-control iaa-switch" }, label, input),
    show(_, value) {
      input.checked = value;
    },
  };
}

/** It reports on Enter and on leaving the box, or prose at each key. @param {Control} control @param {Link} link @returns {Widget} */
function text({ key, label, placeholder, most, prose }, link) {
  const id = `iaa-control-${++made}`;
  const usual = { id, placeholder, maxlength: most, autocomplete: "off" };
  const input = prose ? element("textarea", { ...usual, rows: 4 }) : element("input", { ...usual, type: "text" });
  let typing = false;
  input.addEventListener("input", () => {
    typing = true;
    if (prose) link.set(key, input.value);
  });
  const report = () => {
    if (typing) link.set(key, input.value);
    typing = false;
  };
  for (const name of ["change", "blur"]) input.addEventListener(name, report);
  return {
    element: element("div", { class: "iaa-control" }, element("label", { class: "iaa-head", for: id }, label), input),
    show(_, value) {
      if (!typing && input.value !== value) input.value = value;
    },
  };
}

/** @param {Control} control @param {Link} link @returns {Widget} */
function checklist({ key, label, options, most }, link) {
  const boxes = options.map(() => element("input", { type: "checkbox" }));
  const ticked = () => [...boxes.keys()].filter((i) => boxes[i].checked);
  const list = element("div", {}, ...boxes.map((box, i) => element("label", {}, box, options[i][1])));
  list.addEventListener("change", () => link.set(key, ticked()));
  const summary = element("summary");
  return {
    element: element("details", { class: "iaa-control iaa-checklist" }, summary, list),
    show(_, value) {
      setText(summary, `${label}: ${value.length} of ${options.length}`);
      for (const [i, box] of boxes.entries()) {
        box.checked = value.includes(i);
        box.disabled = !box.checked && value.length >= most;
      }
    },
  };
}

/** @param {Control} control @param {Link} link @returns {Widget} */
function toggles({ key, label, options }, link) {
  const boxes = options.map(([value]) => element("input", { type: "checkbox", value }));
  const canvases = options.map(() => element("canvas", { "aria-hidden": "true" }));
  const labels = options.map(([, text], i) => element("label", {}, boxes[i], canvases[i], text));
  const list = element("div", { class: "iaa-control iaa-toggles", role: "group", "aria-label": label }, ...labels);
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  list.addEventListener("change", () => link.set(key, ticked()));
  /** @type {string[]} */
  let painted = [];
  return {
    element: list,
    show({ pictures }, value) {
      for (const box of boxes) box.checked = value.includes(box.value);
      for (const [i, digits] of pictures.entries()) if (digits !== painted[i]) paintDigits(canvases[i], digits);
      painted = pictures;
    },
  };
}

/** A square of cells in the accent colour, each as solid as its digit says. @param {HTMLCanvasElement} canvas @param {string} digits */
function paintDigits(canvas, digits) {
  const side = Math.sqrt(digits.length);
  canvas.width = canvas.height = side;
  const cells = Uint8ClampedArray.from([...digits].flatMap((digit) => [0x6c, 0x63, 0xe6, 28 * Number(digit)]));
  canvas.getContext("2d")?.putImageData(new ImageData(cells, side), 0, 0);
}

/** @param {Control} control @param {Link} link @returns {Widget} */
function button(control, link) {
  const pressed = newButton({ class: "iaa-control iaa-action" }, () => link.set(control.key, control.press));
  return {
    element: pressed,
    show(latest) {
      control = latest;
      setText(pressed, control.label);
      pressed.disabled = !control.enabled;
    },
  };
}

/** @type {Record<string, ((control: Control, link: Link) => Widget) | undefined>} */
const BUILDERS = { slider, choice, switch: toggle, text, checklist, toggles, button };
