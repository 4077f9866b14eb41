// What Streamlit's inputs do not do by themselves on the Practice page.

import { within } from "../../live/web/dom.js";

// The answers are in no form, because a form forgets what was typed and not yet checked. Enter still checks them.
document.addEventListener("keyup", (event) => {
  if (event.key !== "Enter" || !within(event, ".st-key-iaa-answers .stTextInput")) return;
  document.querySelector(".st-key-iaa-check")?.querySelector("button")?.click();
});

// On a phone, a new hint would be below the screen.
document.addEventListener("click", (event) => {
  const help = within(event, ".st-key-iaa-hint")?.closest(".st-key-iaa-help");
  if (!help) return;
  const before = help.querySelectorAll("li").length;
  new MutationObserver((_, observer) => {
    const hint = help.querySelectorAll("li")[before];
    if (hint) observer.disconnect();
    hint?.scrollIntoView({ block: "nearest" });
  }).observe(help, { childList: true, subtree: true });
});
