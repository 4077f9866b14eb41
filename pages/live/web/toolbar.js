// The row over the board: classes, tools and history.

import { element, iconButton, newButton } from "./dom.js";
import { savePicture } from "./picture.js";

/** @import { Link } from "./link.js" */
/** @import { Tools } from "./tools.js" */

export class Toolbar {
  #classes = element("div", { class: "iaa-classes", role: "group", "aria-label": "Classes" });
  #names = "";
  /** @type {HTMLElement[]} */
  #chips = [];

  /** @param {Link} link @param {Tools} tools @param {() => void} repaint */
  constructor(link, tools, repaint) {
    this.link = link;
    this.tools = tools;
    this.repaint = repaint;
    const { drawing } = link;
    this.toolButtons = ["Point", "Spray", "Move", "Erase"].map((name) => {
      const tool = name.toLowerCase();
      const button = iconButton(tool, name, () => this.#choose(tool));
      button.append(element("span", {}, name));
      return { tool, button };
    });
    this.more = iconButton("plus", "Add a class", () => {
      drawing.addClass();
      this.#choose(tools.tool, drawing.points.classes.length - 1);
    });
    this.undo = iconButton("undo", "Undo", () => drawing.undo());
    this.redo = iconButton("redo", "Redo", () => drawing.redo());
    this.reset = iconButton("reset", "Restore the original points", () => link.edited && link.reset());
    this.clear = iconButton("clear", "Clear", () => drawing.clear());
    const buttons = this.toolButtons.map(({ button }) => button);
    this.editing = element(
      "div",
      { class: "iaa-editing" },
      element("div", { class: "iaa-tools", role: "group", "aria-label": "Tools" }, ...buttons),
      element("div", { role: "group", "aria-label": "History" }, this.undo, this.redo, this.reset, this.clear),
    );
    const picture = iconButton("picture", "Download the plot as PNG", () => savePicture(tools.board));
    this.element = element(
      "div",
      { class: "iaa-toolbar" },
      this.#classes,
      element("div", { class: "iaa-actions" }, this.editing, picture),
    );
  }

  /** Choosing a class means drawing with it. @param {string} tool @param {number} [label] */
  #choose(tool, label) {
    this.tools.tool = label === undefined || tool === "spray" ? tool : "point";
    this.tools.label = label ?? this.tools.label;
    this.repaint();
  }

  paint() {
    const { drawing, options, edited } = this.link;
    const { classes, labels } = drawing.points;
    const names = JSON.stringify([classes, options.editable]);
    if (names !== this.#names) {
      this.#names = names;
      this.#chips = classes[0] === "" ? [] : classes.map((name, label) => this.#chip(name, label)); // see NO_CLASSES
      const more = options.editable && this.#chips.length && classes.length < options.palette.length;
      const focused = this.#classes.contains(document.activeElement);
      this.#classes.replaceChildren(...this.#chips, ...(more ? [this.more] : []));
      if (focused) (more ? this.more : this.#chips.at(-1))?.focus();
    }
    this.editing.hidden = !options.editable;
    if (!options.editable) return;
    const chosen = Math.min(this.tools.label, classes.length - 1);
    for (const [label, chip] of this.#chips.entries()) chip.setAttribute("aria-pressed", String(label === chosen));
    for (const { tool, button } of this.toolButtons)
      button.setAttribute("aria-pressed", String(tool === this.tools.tool));
    // A disabled button would drop the keyboard's focus, so these only say that they are disabled.
    this.undo.ariaDisabled = String(!drawing.history.past.length);
    this.redo.ariaDisabled = String(!drawing.history.future.length);
    this.reset.ariaDisabled = String(!edited);
    this.clear.ariaDisabled = String(!labels.length);
  }

  /** @param {string} name @param {number} label */
  #chip(name, label) {
    const { palette, editable } = this.link.options;
    const { colour, glyph } = palette[label];
    const parts = [element("i", { style: `color:${colour}`, "aria-hidden": "true" }, glyph), element("span", {}, name)];
    if (!editable) return element("span", { class: "iaa-button", title: name }, ...parts);
    const about = { class: "iaa-button", title: name, "aria-label": `Class ${name}` };
    return newButton(about, () => this.#choose(this.tools.tool, label), ...parts);
  }
}
