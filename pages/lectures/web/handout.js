// The dialog of the Handout button.

import { element, newButton, setText } from "../../live/web/dom.js";
import { saveFile } from "../../shell/web/downloads.js";
import { HandoutFile } from "./handout-file.js";
import { FOLDER } from "./still-styles.js";

/** @import { Player } from "./player.js" */

const ABOUT = `The handout is one HTML file with all the slides and their figures. Open it in a browser to print it, or to
  save it as a PDF. It never holds the lecturer's notes.`;
const WITHOUT = `Without answers, a slide ends at its first question and leaves room to write. A question is in a
  coloured box, or is a line that ends with a question mark. The QR code still opens the live slide, which has the answer,
  and later slides may build on that answer.`;
const LOCAL = `Its QR codes lead to this computer only, so phones cannot open them. To change that, make the handout at
  the address that your students use.`;
const FAILED = "The handout was not made, because the server did not answer or the lecture has changed. Try again.";

const sheet = element("link", { rel: "stylesheet", href: `${FOLDER}handout-dialog.css` });
document.head.append(sheet);
await new Promise((onload) => Object.assign(sheet, { onload, onerror: onload }));

/** @param {Player} player */
export function offerHandout(player) {
  if (player.element.querySelector(".iaa-handout-dialog")) return;
  const closed = new AbortController();
  const progress = element("progress", { hidden: "hidden", "aria-label": "Slides that are done" });
  const status = element("p", { role: "status" });
  const choices = [true, false].map((answers) =>
    newButton({ class: "iaa-outlined" }, () => make(answers), answers ? "With answers" : "Without answers"),
  );
  const close = newButton({ class: "iaa-outlined" }, () => dialog.close(), "Close");
  const dialog = element(
    "dialog",
    { class: "iaa-overview iaa-handout-dialog", "aria-label": "Handout" },
    element("h2", {}, "Handout"),
    ...[ABOUT, WITHOUT].map((text) => element("p", {}, text)),
    element("footer", {}, ...choices, close),
    progress,
    status,
  );
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
    player.focus();
  });
  player.element.append(dialog);
  dialog.showModal();

  /** @param {boolean} busy */
  function setBusy(busy) {
    progress.hidden = !busy;
    for (const choice of choices) choice.disabled = busy;
    setText(close, busy ? "Cancel" : "Close");
    close.focus();
  }

  /** @param {boolean} answers */
  async function make(answers) {
    const { deck, title } = player;
    const file = new HandoutFile(deck, answers, closed.signal);
    setBusy(true);
    try {
      const text = await file.text(title, (slide) => {
        if (!dialog.isConnected) closed.abort(); // the visitor has gone to another page
        Object.assign(progress, { max: deck.slides.length, value: slide });
        setText(status, `Drawing slide ${slide + 1} of ${deck.slides.length}…`);
      });
      const name = fileName(`${title} handout ${answers ? "with" : "without"} answers`);
      saveFile(name, new Blob([text], { type: "text/html" }));
      setText(status, `The handout is saved as “${name}”. ${file.isLocal ? LOCAL : ""}`);
    } catch (error) {
      if (!closed.signal.aborted) console.warn(error);
      setText(status, FAILED);
    }
    setBusy(false);
  }
}

/** @param {string} words */
const fileName = (words) =>
  `${words
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")}.html`;
