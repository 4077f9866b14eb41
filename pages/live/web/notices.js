// Messages from the browser itself. They need no server, and lie over the bottom of the page.

import { element, newButton, setText } from "./dom.js";

const box = element("div", { class: "iaa-notices" });
/** A closed message stays closed until its text changes. @type {Map<string, {text: string, element: HTMLElement}>} */
const notices = new Map();

/** @param {"storage" | "upload" | "download" | "routes" | "progress" | "writing" | "connection" | "class" | "class-storage"} name @param {string} text "" takes it away */
export function notice(name, text) {
  const old = notices.get(name);
  if (text === (old?.text ?? "")) return;
  const words = old?.element.isConnected && old.element.firstElementChild;
  if (text && words) {
    old.text = text;
    return setText(words, text);
  }
  old?.element.remove();
  notices.delete(name);
  if (!text) return;
  const role = ["progress", "writing", "connection"].includes(name) ? "status" : "alert";
  const shown = element("div", { role, "data-testid": `${name}-notice` }, element("span", {}, text));
  if (role === "alert") shown.append(newButton({ class: "iaa-outlined" }, () => shown.remove(), "Dismiss"));
  notices.set(name, { text, element: shown });
  box.append(shown);
  if (!box.isConnected) document.body.append(box);
}
