// Refusing a file that is too large before it is sent. Streamlit's own refusal does not fit in our one-line uploaders.
// A large file that is accepted is announced until it has been sent.

import { notice } from "./notices.js";

const SCENE_LIMIT = 21;
/** Megabytes, as in iaa_core/data/readers/limits.py, pages/workspace/formats/links.py and pages/lectures/slides/library.py. */
const LIMITS = {
  ".st-key-iaa-uploader, [class*=st-key-iaa-lab-open-]": 20,
  "[class*=st-key-iaa-open-scene]": SCENE_LIMIT,
  ".st-key-iaa-open-lecture": 4,
};

const SLOW_BYTES = 2 ** 20;

/** @param {Event} event */
function check(event) {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const [, usual] = Object.entries(LIMITS).find(([uploader]) => target.closest(uploader)) ?? [];
  const input = target instanceof HTMLInputElement ? target : undefined;
  const file = (event instanceof DragEvent ? event.dataTransfer : input)?.files?.[0];
  if (!usual || !file) return;
  const limit = /\.iaa$/i.test(file.name) ? SCENE_LIMIT : usual; // every uploader opens a scene file
  notice("upload", "");
  if (file.size <= limit * 2 ** 20) {
    if (file.size > SLOW_BYTES) notice("progress", `Sending “${file.name}” to the server…`);
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  const size = Math.ceil((10 * file.size) / 2 ** 20) / 10;
  notice("upload", `“${file.name}” was not opened. It has ${size} MB, and the limit is ${limit} MB.`);
  if (input) input.value = "";
  else target.dispatchEvent(new DragEvent("dragleave", { bubbles: true, dataTransfer: new DataTransfer() }));
}

for (const name of ["change", "drop"]) document.addEventListener(name, check, true);

new PerformanceObserver((requests) => {
  if (requests.getEntries().some(({ name }) => name.includes("/_stcore/upload_file/"))) notice("progress", "");
}).observe({ type: "resource" });
