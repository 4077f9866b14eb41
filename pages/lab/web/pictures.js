// Saving a Plotly figure of the Lab as a picture. The server has no browser to draw one with.

import { within } from "../../live/web/dom.js";
import { plotly } from "../../live/web/figure.js";

const SIZE = { width: 760, scale: 2 };

document.addEventListener("click", async (event) => {
  const button = within(event, "[data-picture]");
  if (!(button instanceof HTMLElement)) return;
  const library = await plotly();
  const chart = button.closest("[class*=st-key-iaa-lab-figure-]")?.querySelector(".iaa-figure");
  const { picture: format, name: filename } = button.dataset;
  library.downloadImage(chart, { ...SIZE, height: Math.max(chart?.clientHeight ?? 0, 440), format, filename });
});
