// Stopwatches that run inside the page. Each ends just after the animation frame that painted the change.

const nextPaint = () => new Promise((done) => requestAnimationFrame(done));
const shownFrame = () => document.querySelector("[data-testid=board]")?.getAttribute("data-frame");

/** @param {HTMLInputElement} slider @param {number} value */
function slide(slider, value) {
  slider.valueAsNumber = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Milliseconds from `act` until `done` holds and has been painted. @param {() => void} act @param {() => boolean} done */
async function timeUntil(act, done) {
  const start = performance.now();
  act();
  do {
    if (performance.now() - start > 30000) throw new Error("Nothing was painted.");
    await nextPaint();
    await new Promise((painted) => setTimeout(painted));
  } while (!done());
  return performance.now() - start;
}

Object.assign(window, {
  /** @param {HTMLInputElement} slider @param {number} value */
  timeOurs(slider, value) {
    const before = shownFrame();
    return timeUntil(
      () => slide(slider, value),
      () => shownFrame() !== before,
    );
  },

  /** A list that grows by each count of answers on the projector, with its time on the computer's clock. */
  noteCounts() {
    const count = /** @type {HTMLElement} */ (document.querySelector("[data-testid=class-count]"));
    /** @type {number[][]} */
    const counts = [];
    const note = () => counts.push([Number(count.dataset.answered), Date.now()]);
    new MutationObserver(note).observe(count, { attributeFilter: ["data-answered"] });
    return counts;
  },

  /** Starts when the slider's key is released, which is when Streamlit reports it. @param {number} value */
  async timeUsual(value) {
    await new Promise((released) => document.addEventListener("keyup", released, { capture: true, once: true }));
    const titles = ".gtitle, .stGraphVizChart g.graph > text"; // of the plot, and of the tree if there is one
    const wanted = document.querySelectorAll(titles).length;
    const shown = () => [...document.querySelectorAll(titles)].filter((t) => t.textContent === `Setting ${value}`);
    return timeUntil(
      () => {},
      () => shown().length === wanted,
    );
  },

  /** Different frames painted each second while the slider moves one stop at every paint. @param {HTMLInputElement} slider @param {number} seconds */
  async frameRate(slider, seconds) {
    let [way, painted, shown] = [1, 0, shownFrame()];
    const start = performance.now();
    while (performance.now() - start < 1000 * seconds) {
      if (slider.value === (way > 0 ? slider.max : slider.min)) way = -way;
      slide(slider, slider.valueAsNumber + way);
      await nextPaint();
      if (shownFrame() !== shown) painted += 1;
      shown = shownFrame();
    }
    return painted / seconds;
  },

  /** The same while the point that is held at (x, y) moves at every paint. @param {number} x @param {number} y @param {number} seconds */
  async modelRate(x, y, seconds) {
    const board = document.elementFromPoint(x, y);
    let [painted, shown] = [0, shownFrame()];
    const start = performance.now();
    for (let turn = 0; performance.now() - start < 1000 * seconds; turn += 0.05) {
      const place = { clientX: x + 150 * Math.sin(turn), clientY: y + 200 - 200 * Math.cos(0.7 * turn) };
      board?.dispatchEvent(
        new PointerEvent("pointermove", { ...place, pointerId: 1, isPrimary: true, buttons: 1, bubbles: true }),
      );
      await nextPaint();
      if (shownFrame() !== shown) painted += 1;
      shown = shownFrame();
    }
    return painted / seconds;
  },
});
