// Leaving out the rows and columns that a slide has no room for. sizing.css marks each gap with dots.

/** @typedef {{tables: number, rows: number, columns: number}} Limits the most that a panel may show */

const ALL = Number.POSITIVE_INFINITY;
/** @type {Limits} */
export const WHOLE = { tables: ALL, rows: ALL, columns: ALL };
const FEW = 2;

/** @param {HTMLElement} body a panel's @param {Limits} limits */
export function shorten(body, { tables, rows, columns }) {
  keepRows([...body.querySelectorAll(".iaa-table")], tables);
  for (const list of body.querySelectorAll("tbody")) keepRows([...list.children], rows);
  for (const row of body.querySelectorAll("tr")) {
    row.classList.toggle("iaa-goes-on", row.cells.length > columns);
    for (const cell of row.cells) cell.classList.toggle("iaa-left-out", cell.cellIndex >= columns);
  }
}

/** The marked rows stay if they are few, and so does the last, which may be a total. Then come the first rows.
 * Whole tables are chosen in the same way.
 * @param {Element[]} rows @param {number} most */
function keepRows(rows, most) {
  const marked = rows.filter((row) => row.matches(".iaa-marked, :has([aria-pressed=true])"));
  const byImportance = new Set([...(marked.length > FEW ? [] : marked), ...rows.slice(-1), ...rows]);
  const kept = new Set(rows.length > most ? [...byImportance].slice(0, most - 1) : rows); // the dots take a row
  for (const [i, row] of rows.entries()) {
    const startsGap = !kept.has(row) && (i === 0 || kept.has(rows[i - 1]));
    row.classList.toggle("iaa-gap", startsGap);
    row.classList.toggle("iaa-left-out", !kept.has(row) && !startsGap);
  }
}

/** The share of the cells that are left out. @param {HTMLElement} body */
export function shareLeftOut(body) {
  const cells = [...body.querySelectorAll("td")];
  return cells.filter((cell) => cell.closest(".iaa-left-out, .iaa-gap")).length / (cells.length || 1);
}
