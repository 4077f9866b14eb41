// What test_layout.py measures in the page. Each `faultsOf…` returns a list of sentences, which is empty if all is well.

(() => {
  /** @param {string} selector @param {ParentNode} [root] */
  const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  /** @param {string} selector */
  const one = (selector) => all(selector)[0];
  /** @param {Element} target */
  const box = (target) => target.getBoundingClientRect();
  /** @param {Element} target */
  const fontSize = (target) => Number.parseFloat(getComputedStyle(target).fontSize);
  /** @param {Element} target */
  const nameOf = (target) => `${target.getAttribute("class") ?? target.tagName} “${target.textContent?.slice(0, 25)}”`;

  /** A change of size reaches the board and the pictures through observers, which take a few frames. */
  async function laidOut() {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  }

  /** A label's box is about twice as tall as its digits. @param {Element} label */
  function letters(label) {
    const { x, y, width, height } = box(label);
    return label.hasAttribute("transform") ? box(label) : new DOMRect(x, y + height / 4, width, height / 2);
  }

  /** Whether two boxes share more than a pixel both ways. @param {DOMRect} a @param {DOMRect} b */
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  /** @param {Element[]} parts */
  function overlaps(parts, boxOf = box) {
    const boxes = parts.map(boxOf);
    return parts.flatMap((part, i) =>
      parts
        .filter((_, j) => j < i && overlap(boxes[i], boxes[j]))
        .map((other) => `${nameOf(part)} overlaps ${nameOf(other)}`),
    );
  }

  const largeSheet = () =>
    [...document.querySelectorAll("style")].find(({ textContent }) => textContent?.includes("/* Large text on"));

  /** The width at which the board and each picture are drawn. */
  function pictureWidths() {
    const plots = all(".iaa-board").map((board) => Number(board.getAttribute("data-plot")?.split(" ")[2]));
    const pictures = /** @type {SVGSVGElement[]} */ (all(".iaa-body svg[viewBox]:not(svg svg)"));
    return [...plots, ...pictures.map((svg) => (svg.getScreenCTM()?.a ?? 0) * svg.viewBox.baseVal.width)];
  }

  function screen() {
    const boxes = all(".iaa-controls, .iaa-caption, .iaa-panel > .iaa-body, .iaa-table, [data-testid=stMain]");
    const clipped = boxes.filter((e) => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 2);
    const labels = all(".iaa-chart > svg, .iaa-neural-picture").flatMap((svg) => overlaps(all("text", svg), letters));
    const parts = overlaps(all(".st-key-iaa-words p, .iaa-control, .iaa-toolbar, .iaa-board, .iaa-legend, .iaa-panel"));
    return {
      widths: pictureWidths(),
      sizes: all(".iaa-body, .iaa-board, .iaa-controls, .st-key-iaa-words .stMarkdown p, .iaa-chart > svg").map(
        fontSize,
      ),
      faults: [...clipped.map((e) => `${nameOf(e)} must be scrolled`), ...labels, ...parts],
    };
  }

  /** Compare the screen with the same one without Large text, which is the last part of the page's style sheet. */
  async function faultsOfLargeText() {
    const sheet = largeSheet();
    const text = sheet?.textContent;
    if (!sheet || !text) return ["Large text is off"];
    const under = async (/** @type {string} */ style) => {
      sheet.textContent = style;
      window.dispatchEvent(new Event("resize"));
      await laidOut();
      return screen();
    };
    const usual = await under(text.slice(0, text.indexOf("/* Large text on")));
    const large = await under(text);
    return [
      ...large.faults.filter((fault) => !usual.faults.includes(fault)), // a long table scrolls at any size
      ...large.widths.flatMap((width, i) =>
        width < 0.98 * usual.widths[i] ? `Picture ${i} shrinks from ${usual.widths[i]} to ${width} px` : [],
      ),
      ...large.sizes.flatMap((size, i) => (size < 1.1 * usual.sizes[i] ? `Text ${i} is only ${size} px` : [])),
    ];
  }

  async function faultsOfMenu() {
    await laidOut();
    const row = box(one(".st-key-iaa-menu"));
    const items = all(".st-key-iaa-menu :is(h1, b, a, button, .stCheckbox), [data-testid=stMainMenu] button");
    return [
      ...(row.height > 48.5 ? [`The menu is ${row.height} px high`] : []),
      ...items
        .filter((e) => box(e).bottom > row.bottom || box(e).right > innerWidth)
        .map((e) => `${nameOf(e)} is outside`),
      ...all(".st-key-iaa-menu p")
        .filter((e) => e.scrollWidth > e.clientWidth + 1)
        .map((e) => `${nameOf(e)} is cut`),
      ...overlaps(items),
    ];
  }

  /** From the top of the page, reach the first and the last control, use each, and look for the main picture. */
  async function faultsOfPhone() {
    await laidOut();
    const controls = all(".iaa-control");
    const picture = one(".iaa-figure:not([hidden])") ?? one(".iaa-board, .iaa-panel");
    return [...controls.slice(0, 1), ...controls.slice(-1)].flatMap((control) => {
      one("[data-testid=stMain]").scrollTo(0, 0);
      control.scrollIntoView({ block: "nearest" });
      control.dispatchEvent(new Event("input", { bubbles: true }));
      const { top, bottom, height } = box(picture);
      const seen = Math.min(bottom, box(one(".iaa-controls")).top) - Math.max(top, 0);
      if (box(control).top < 0 || box(control).bottom > innerHeight + 1) return `${nameOf(control)} is off the screen`;
      return seen < Math.min(height - 2, innerHeight / 2) ? `${seen} of ${height} px show with ${nameOf(control)}` : [];
    });
  }

  Object.assign(window, { measuring: { largeSheet, faultsOfLargeText, faultsOfMenu, faultsOfPhone } });
})();
