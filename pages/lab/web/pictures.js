// Saving a Plotly figure of the Lab as a picture. The server has no browser to draw one with.

const SIZE = { width: 760, scale: 2 };

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-picture]") : null;
  /** @type {any} */
  const chart = button?.closest("[class*=st-key-iaa-lab-figure-]")?.querySelector(".js-plotly-plot");
  if (!(button instanceof HTMLElement) || !chart) return;
  const { picture: format, name: filename } = button.dataset;
  const height = Math.max(chart.layout.height, 440);
  /** Streamlit's charts put their library here. @type {any} */ (window).Plotly.downloadImage(chart, {
    ...SIZE,
    height,
    format,
    filename,
  });
});
