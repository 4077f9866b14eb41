// A button that copies a link, or the code of a figure. Streamlit's own appears only under a mouse.

import { element, setText } from "../../live/web/dom.js";

/** @import { Component } from "../../live/web/types.js" */

const SAID_MS = 2500;

/** @param {Component} component */
export function copier({ data, parentElement }) {
  const label = `Copy the ${data.noun}`;
  const button = element("button", { type: "button", class: "iaa-copy", "aria-live": "polite" }, label);
  button.addEventListener("click", async () => {
    setText(button, (await copy(data.text, button)) ? "Copied" : `Select the ${data.noun} and copy it`);
    setTimeout(() => setText(button, label), SAID_MS);
  });
  const old = parentElement.querySelector(".iaa-copy");
  // Copying the link is what Share is opened for. But the arrow keys must be able to pass through its tabs.
  const focused = old ? old === document.activeElement : document.activeElement?.role !== "tab";
  old?.remove();
  parentElement.append(button);
  if (focused) button.focus({ preventScroll: true });
}

/** @param {string} text @param {HTMLElement} button @returns {Promise<boolean>} whether it worked */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no clipboard API over plain http, as on a classroom's network, and a frame may be refused it.
    const box = element("textarea", { class: "iaa-unseen", readonly: "readonly" }, text);
    button.after(box);
    box.select();
    const copied = document.execCommand("copy");
    button.focus();
    box.remove();
    return copied;
  }
}
