// A Plotly figure. It stands still, so it is drawn only when it changes, and Plotly is fetched only when one is needed.

import { element, newButton } from "./dom.js";

const CONFIG = { displayModeBar: false };

/** @type {Promise<any> | undefined} */
let loading;

/** @returns {Promise<any>} */
export function plotly() {
  loading ??= new Promise((onload, onerror) => {
    const src = new URL("../../plotly.js", import.meta.url).href;
    document.head.append(Object.assign(element("script", { src }), { onload, onerror }));
  }).then(
    () => Reflect.get(window, "Plotly"),
    async () => {
      await new Promise((later) => setTimeout(later, 2000));
      loading = undefined;
      return plotly();
    },
  );
  return loading;
}

export class Figure {
  element = element("div", { class: "iaa-figure", "data-testid": "figure", hidden: "hidden" });
  #drawn = "";

  constructor() {
    const name = "Show the chart on the full screen";
    const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen?.());
    const button = newButton({ class: "iaa-button iaa-fill", title: name, "aria-label": name }, toggle);
    if (document.fullscreenEnabled) this.element.append(button);
    new ResizeObserver(() => {
      if (this.element.clientWidth && this.element.ariaBusy === "false")
        plotly().then((it) => it.Plots.resize(this.element));
    }).observe(this.element);
  }

  /** @param {string} json "" for none */
  async show(json) {
    if (!(json || this.#drawn)) return;
    const { color, fontFamily } = getComputedStyle(this.element);
    const wanted = json && color + json;
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.element.hidden = !json;
    if (!json) return;
    const { data, layout } = JSON.parse(json);
    this.element.style.height = `${layout.height}px`;
    this.element.ariaBusy = "true";
    const library = await plotly();
    if (wanted !== this.#drawn) return;
    const axis = { gridcolor: "#8883", zerolinecolor: "#8886", title: { standoff: 10 } };
    const themed = { font: { color, family: fontFamily, size: 13 }, xaxis: axis, yaxis: axis };
    const template = { layout: { ...themed, paper_bgcolor: "#0000", plot_bgcolor: "#0000" } };
    await library.react(this.element, data, { ...layout, height: undefined, template }, CONFIG);
    this.element.ariaBusy = "false";
  }
}

/** @type {WeakMap<HTMLElement, Figure>} */
const figures = new WeakMap();

/** One that the page places itself. @param {import("./types.js").Component} component */
export function figure({ data, parentElement }) {
  const shown = figures.get(parentElement) ?? new Figure();
  figures.set(parentElement, shown);
  parentElement.append(shown.element);
  shown.show(data.json);
}
