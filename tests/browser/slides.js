// What is wrong with the slide on show, as a list of sentences. `words` and `labels` are the smallest sizes allowed.

export default function faults({ words, labels }) {
  const slide = document.querySelector("[data-testid=slide]");
  const found = [];
  const name = (node) => `“${node.textContent.trim().slice(0, 30)}”`;
  const main = document.querySelector("[data-testid=stMain]");
  if (main.scrollHeight > main.clientHeight + 1 || main.scrollWidth > main.clientWidth + 1)
    found.push("The page scrolls.");

  for (const box of [slide, ...slide.querySelectorAll("*")]) {
    const { overflowX, overflowY } = getComputedStyle(box);
    if (!(box instanceof HTMLElement) || box.matches(".iaa-fraction > i, .iaa-bar, .iaa-board, input, select"))
      continue;
    const across = overflowX !== "visible" && box.scrollWidth > box.clientWidth + 1;
    const down = overflowY !== "visible" && box.scrollHeight > box.clientHeight + 1;
    if (across || down) found.push(`${name(box)} does not fit ${across ? "across" : "down"} in .${box.className}.`);
  }

  const texts = [];
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!node.textContent.trim() || parent.closest(".iaa-unseen, .iaa-fraction > i, option, title")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    const matrix = parent instanceof SVGElement ? parent.getScreenCTM() : { a: 1, b: 0 };
    const size = Number.parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(matrix.a, matrix.b);
    const least =
      parent.closest(".iaa-words, h2") && !parent.closest("sub, sup, msub, msup, msubsup, munder, munderover, mfrac")
        ? words
        : labels;
    if (size < least - 0.01) found.push(`${name(node)} is ${size.toFixed(1)} px, under ${least}.`);
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const [dx, dy] = Math.abs(matrix.b) > 0.5 ? [0.2 * width, 1] : [1, 0.24 * height];
      texts.push({ node, left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy });
    }
  }
  for (const [i, text] of texts.entries()) {
    const parent = text.node.parentElement;
    for (const frame of [slide, parent.closest("svg"), parent.closest(".iaa-panel"), parent.closest(".iaa-controls")]) {
      const box = frame && (frame.ownerSVGElement ?? frame).getBoundingClientRect();
      const out =
        box && Math.max(box.left - text.left, text.right - box.right, box.top - text.top, text.bottom - box.bottom);
      if (out > 1) found.push(`${name(text.node)} is cut off.`);
    }
    for (const other of texts.slice(0, i)) {
      if (parent.closest("mover")?.contains(other.node)) continue; // an accent's box reaches down over its letter
      const across = Math.min(text.right, other.right) - Math.max(text.left, other.left);
      const down = Math.min(text.bottom, other.bottom) - Math.max(text.top, other.top);
      if (across > 0 && down > 0) found.push(`${name(text.node)} lies on ${name(other.node)}.`);
    }
  }

  const board = slide.querySelector("[data-testid=board]");
  if (board) {
    const ticks = 0.8 * Number.parseFloat(getComputedStyle(board).fontSize); // as plot.js paints them
    if (ticks < labels) found.push(`The board's labels are ${ticks.toFixed(1)} px, under ${labels}.`);
    const height = Number(board.dataset.plot.split(" ")[3]);
    if (height < 0.36 * innerHeight) found.push(`The board's plot is only ${height} px high.`);
    if (!board.dataset.frame || board.querySelector(".iaa-hint").textContent) found.push("The board has no model.");
  }
  if (slide.dataset.layout !== "words" && !slide.querySelector(".iaa-board, .iaa-panel"))
    found.push("It has no figure.");
  if (/\\[A-Za-z]/.test(slide.querySelector(".iaa-words").textContent)) found.push("A formula has an unknown command.");
  if (document.querySelector("[data-testid=stException], [data-testid=stAlert]"))
    found.push("The page shows an error.");
  return [...new Set(found)];
}
