// Fetching and saving the files that have been asked for: see pages/shell/downloads.py.

import { post } from "../../live/web/api.js";
import { element } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { Refusal } from "../../live/web/requests.js";

const SLOW_MS = 600;

/** The page names a file until it has been fetched. @type {Set<string>} */
const fetched = new Set();

/** @param {{id: string, name: string}[]} files */
export function fetchFiles(files) {
  for (const file of files.filter(({ id }) => !fetched.has(id))) save(file);
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{id: string, name: string}} file */
async function save({ id, name }) {
  fetched.add(id);
  notice("download", "");
  const slow = setTimeout(notice, SLOW_MS, "writing", `Writing “${name}”…`);
  try {
    saveFile(name, await post("download", {}, { about: id }));
  } catch (error) {
    const why = error instanceof Refusal ? error.message : "It did not arrive. Please try again.";
    notice("download", `“${name}” was not saved. ${why}`);
  }
  clearTimeout(slow);
  notice("writing", "");
}
