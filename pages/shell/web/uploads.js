// Sending a file that is chosen or dropped: see pages/shell/upload.py. One that is too large is refused here already.

import { post } from "../../live/web/api.js";
import { within } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { Refusal } from "../../live/web/requests.js";

const INPUT = "input[data-uploader]";
const SLOW_BYTES = 2 ** 20;

/** Files are opened in the order in which they were chosen. */
let sending = Promise.resolve();

/** @param {HTMLInputElement} input @param {File} file */
async function send({ dataset }, file) {
  const most = Number(/\.iaa$/i.test(file.name) ? dataset.mostOfScene : dataset.most); // every uploader opens a scene
  const refuse = (/** @type {string} */ why) => notice("upload", `“${file.name}” was not opened. ${why}`);
  notice("upload", "");
  if (file.size > most) {
    return refuse(`It has ${Math.ceil((10 * file.size) / 2 ** 20) / 10} MB, and the limit is ${most / 2 ** 20} MB.`);
  }
  if (file.size > SLOW_BYTES) notice("progress", `Sending “${file.name}” to the server…`);
  await post("upload", file, { about: dataset.uploader, name: file.name }).catch((error) => {
    if (error instanceof Refusal && error.message.startsWith(file.name)) notice("upload", error.message);
    else refuse(error instanceof Refusal ? error.message : "It did not reach the server. Please try again.");
  });
  notice("progress", "");
}

/** @param {Element | null | undefined} input @param {File | undefined} file */
function take(input, file) {
  if (!(input instanceof HTMLInputElement) || !file) return;
  document.documentElement.toggleAttribute("data-sending", true);
  const mine = sending.then(() => send(input, file));
  sending = mine;
  mine.then(() => sending === mine && document.documentElement.toggleAttribute("data-sending", false));
}

/** The input of the file button that an event is on. @param {Event} event */
const inputOf = (event) =>
  within(event, "[class*=st-key-iaa-choose-] button")?.closest(".stHorizontalBlock")?.querySelector(INPUT);

// The button is Streamlit's for its look alone, and does not run the page.
window.addEventListener(
  "click",
  (event) => {
    const input = inputOf(event);
    if (!(input instanceof HTMLInputElement)) return;
    event.stopPropagation();
    input.click();
  },
  true,
);

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(INPUT))) return;
  take(target, target.files?.[0]);
  target.value = ""; // so that the same file can be opened again
});

// A file may be dropped anywhere. It goes to Upload, unless it lands on another file button or is a slide's picture.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files") && document.querySelector(INPUT)) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  const inputIn = (/** @type {string} */ key) => document.querySelector(`.st-key-iaa-${key} ${INPUT}`);
  const input = inputOf(event) || (file?.type.startsWith("image/") && inputIn("add-picture")) || inputIn("menu");
  if (!input || !file) return;
  event.preventDefault();
  take(input, file);
});
