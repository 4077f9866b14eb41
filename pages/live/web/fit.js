// Making content suit a box of a set size: as large as it can be without scrolling.

/** The text's size and the pictures' share of the height, from the roomiest choice to the tightest. */
const CHOICES = [
  ...[1.2, 1.1].map((text) => [text, 1]),
  ...[1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.76, 0.72, 0.68, 0.64, 0.6].map((pictures) => [1, pictures]),
  ...[0.95, 0.9].map((text) => [text, 0.6]),
  ...[0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25].map((pictures) => [0.9, pictures]),
];

/** @param {Element} box */
export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @param {HTMLElement} body a panel's */
export const isCrowded = (body) => overflows(body) || [...body.querySelectorAll(".iaa-table")].some(overflows);

/** Use the first choice with which the content fits, or else the last. @template T @param {T[]} choices @param {(choice: T) => boolean} fitsWith */
export function useFirstThatFits(choices, fitsWith) {
  let [low, high] = [0, choices.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fitsWith(choices[middle])) high = middle;
    else low = middle + 1;
  }
  fitsWith(choices[low]);
}

/** @param {HTMLElement} body a panel's @param {boolean} hasSetSize if not, it gets its usual sizes back */
export function fitCard(body, hasSetSize) {
  body.classList.toggle("iaa-fitted", hasSetSize);
  if (!hasSetSize) return;
  body.style.flexGrow = "1"; // for a moment, to measure the room that it has
  const height = body.clientHeight;
  body.style.flexGrow = "";
  useFirstThatFits(CHOICES, ([text, pictures]) => {
    body.style.setProperty("--enlarged", String(text));
    body.style.setProperty("--tallest", `${Math.floor(pictures * height)}px`);
    return !isCrowded(body);
  });
}
