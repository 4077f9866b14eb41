// The page /join: it asks for a code, and then leads to the class or to its slide.

import { element } from "../../live/web/dom.js";
import { Phone, secretOfPhone } from "./phone.js";

const asked = new URLSearchParams(location.search);
const code = (asked.get("code") ?? "").replace(/[\s-]/g, "").toUpperCase().slice(0, 20);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} problem */
function askForCode(problem) {
  const plain = { autocomplete: "off", autocapitalize: "characters", autocorrect: "off", spellcheck: "false" };
  const box = element("input", { id: "typed", name: "code", value: code, required: "required", ...plain });
  const form = element(
    "form",
    { class: "iaa-code-form" },
    element("h2", {}, "Join a class"),
    element("label", { for: "typed" }, "Type the code on the projector"),
    box,
    element("button", { class: "iaa-main" }, "Join"),
    element("p", { role: "alert" }, problem),
    element("p", { class: "iaa-quiet" }, "You need no account. Nobody sees your name."),
  );
  main.replaceChildren(form);
  if (!code) box.focus();
}

// A host may hide its frame until the page in it says that it is ready.
if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "GUEST_READY" }, "*");

if (!code) askForCode("");
else if (asked.has("follow"))
  import("./follow.js").then(({ follow }) => follow({ code, secret: secretOfPhone() }, main));
else new Phone(code, main, askForCode);
