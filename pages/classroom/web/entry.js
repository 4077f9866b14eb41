// All that a page loads before there is a class. The rest is fetched by Start a class, or when this browser leads one.

import { events, holdsOurWork } from "../../live/web/api.js";
import { within } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { tolerantly } from "../../workspace/web/web-storage.js";

export const CLASS_NAME = "iaa-playground-class";

/** @type {{element?: HTMLElement}} */
export const place = {};

const projector = () => import("./projector.js");

function resume() {
  if (holdsOurWork() && tolerantly(() => localStorage.getItem(CLASS_NAME))) projector().then(({ resume }) => resume());
}
events.addEventListener("joined", resume);
events.addEventListener("forgotten", () =>
  tolerantly(() => {
    for (const name of Object.keys(localStorage)) if (name.startsWith(CLASS_NAME)) localStorage.removeItem(name);
  }),
);

/** @param {import("../../live/web/types.js").Component} component */
export function classroom({ parentElement }) {
  place.element = parentElement;
  resume();
}

document.addEventListener("click", (event) => {
  if (!within(event, ".st-key-iaa-start-class button")) return;
  projector().then(
    ({ start }) => start(),
    () => notice("class", "The class was not started. Reload the page, and try again."),
  );
});
