// The presenter's window. It has no session: the lecture's tab sends all that it shows (see presenter-link.js).

import { element, setText } from "../../live/web/dom.js";
import { tolerantly } from "../../workspace/web/web-storage.js";
import { actionOf } from "./keys.js";
import { fontRule, stillStyles } from "./still-styles.js";

/** @import { FromTab, FromWindow, Standing } from "./presenter-link.js" */

const ASK_MS = 1000;
const MOST_UNANSWERED = 4; // a reload of the lecture's tab takes a few seconds
const TURNS = ["forward", "back", "first", "last"];
const GONE = `The lecture's tab is closed, or it does not answer. If you have closed it, open the lecture again and choose
  “Presenter's window” there.`;
const AWAY = "The lecture's tab is on another page. Go back to Lectures there.";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const channel = new BroadcastChannel(location.hash.slice(1));
const send = (/** @type {FromWindow} */ message) => channel.postMessage(message);
const font = element("style");
let [unanswered, version, notes] = [0, "", ""];

channel.addEventListener("message", (/** @type {MessageEvent<FromTab>} */ { data }) => {
  if (!data.version) return;
  unanswered = 0;
  if (data.standing) show(data.standing);
  if (data.next !== undefined) showNext(data.next);
  if (data.standing) version = data.version;
  setText(part("problem"), data.away ? AWAY : "");
});

/** The markup in it comes from our server, which has escaped every text. @param {Standing} standing */
function show(standing) {
  document.body.dataset.theme = standing.theme;
  setText(font, fontRule(standing.font));
  for (const name of /** @type {const} */ (["position", "title"])) setText(part(name), standing[name]);
  setText(part("next-heading"), standing.coming);
  part("back").ariaDisabled = String(standing.isFirst);
  part("forward").ariaDisabled = String(standing.isLast);
  if (standing.notes === notes) return;
  notes = standing.notes;
  part("notes").innerHTML = notes;
  part("notes").scrollTo(0, 0);
}

/** @param {string} html */
function showNext(html) {
  part("next").innerHTML = html;
  fitNext();
}

function fitNext() {
  const { clientWidth, clientHeight, firstElementChild: slide, style } = part("next");
  if (!slide) return;
  style.setProperty("--scale", String(Math.min(clientWidth / slide.clientWidth, clientHeight / slide.clientHeight)));
}

const START = `start ${channel.name}`;
let started = 0;

/** @param {number} time */
function startAt(time) {
  started = time;
  tolerantly(() => sessionStorage.setItem(START, String(time)));
  showClocks();
}

function showClocks() {
  const elapsed = new Date(Math.max(0, Date.now() - started)).toISOString().slice(11, 19);
  setText(part("elapsed"), elapsed.replace(/^00:/, ""));
  setText(part("time"), new Date().toLocaleTimeString([], { hour: "numeric", minute: "2-digit" }));
}

function ask() {
  if (++unanswered > MOST_UNANSWERED) setText(part("problem"), GONE);
  send({ has: version });
}

for (const action of ["back", "forward"]) part(action).addEventListener("click", () => send({ action }));
part("reset").addEventListener("click", () => startAt(Date.now()));
window.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || !TURNS.includes(action)) return;
  event.preventDefault();
  send({ action });
});
window.addEventListener("pagehide", () => send({ closed: true }));

document.body.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
startAt(Number(tolerantly(() => sessionStorage.getItem(START))) || Date.now());
setInterval(showClocks, 250);
document.head.prepend(element("style", {}, await stillStyles()), font);
new ResizeObserver(fitNext).observe(part("next"));
ask();
setInterval(ask, ASK_MS);
