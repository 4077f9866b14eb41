// A class on the lecturer's page: starting it, finding it again, and keeping its bar in sight.

import { playerOnPage, turns } from "../../lectures/web/player.js";
import { events, post } from "../../live/web/api.js";
import { element, within } from "../../live/web/dom.js";
import { notice } from "../../live/web/notices.js";
import { Refusal } from "../../live/web/requests.js";
import { hearOfOtherTabs } from "../../workspace/web/browser-storage.js";
import { Bar } from "./bar.js";
import { Desk } from "./desk.js";
import { place } from "./entry.js";
import { anotherTabLeads, dropClass, isReplaced, keepClass, keptClass, takeTheLead } from "./kept-class.js";
import { Overlay } from "./overlay.js";

/** @import { ClassRecord } from "./types.js" */

const TICK_MS = 1000;
const LEFT_MS = 12 * 3600 * 1000; // a class that nobody has led for so long is ended

await new Promise((onload) => {
  const href = new URL("../../projector.css", import.meta.url).href;
  document.body.append(Object.assign(element("link", { rel: "stylesheet", href }), { onload, onerror: onload }));
});

/** It is there while this tab leads. @type {Desk | undefined} */
let desk;
let isStarting = false;
const bar = new Bar(
  () => desk?.show("invitation"),
  (quota) => desk?.led.planRound({ quota }),
);
const overlay = new Overlay(bar.element, () => desk?.show(""));
const holder = element("div", { class: "iaa-class" }, bar.element, overlay.element);
// The first click of a double click often puts another button under the pointer.
holder.addEventListener(
  "click",
  (event) => event.detail > 1 && within(event, "button:not([data-repeats])") && event.stopPropagation(),
  true,
);

/** The button Start a class. If there is one, it shows its code again. */
export async function start() {
  if (!desk) {
    const page = new URL("../../../../../join", import.meta.url).href;
    await lead(async () => keptClass() ?? newRecord(await post("lecturer", { type: "start", page })));
  }
  desk?.show("invitation");
}

/** @param {Pick<ClassRecord, "secret" | "code" | "invitation" | "kinds">} given @returns {ClassRecord} */
function newRecord({ secret, code, invitation, kinds }) {
  const empty = { number: 0, phones: [], round: null, onShow: null, told: {}, asked: [], results: {}, ended: false };
  return { secret, code, invitation, kinds, started: Date.now(), changed: Date.now(), shares: true, ...empty };
}

/** @param {() => Promise<ClassRecord | undefined>} find */
async function lead(find) {
  if (isStarting) return;
  isStarting = true;
  try {
    await hearOfOtherTabs(); // the tab that led before has written the results and the room's points
    const record = await find();
    if (!record) return;
    takeTheLead();
    keepClass(record);
    notice("class", "");
    desk = new Desk(record, bar, overlay, ended);
    if (record.ended || Date.now() > record.changed + LEFT_MS) desk.end();
  } catch (error) {
    notice("class", `The class was not started. ${error instanceof Refusal ? error.message : "Please try again."}`);
  } finally {
    isStarting = false;
  }
  resume();
}

function ended() {
  dropClass();
  leave();
  resume();
}

function leave() {
  desk?.leave();
  desk = undefined;
  overlay.hide();
}

/** Put the bar where it belongs, and lead the class if no other tab does. */
export function resume() {
  if (desk && isReplaced()) leave();
  const record = desk?.led.record ?? keptClass();
  const parent = playerOnPage()?.element ?? place.element; // only the player is on show in the full screen
  if (!record) return holder.remove();
  if (holder.parentNode !== parent) parent?.prepend(holder);
  const leadHere = () => lead(async () => keptClass());
  if (desk) {
    takeTheLead();
    desk.update();
    desk.roomBoard?.updateOffShow();
  } else if (!anotherTabLeads()) leadHere();
  else
    bar.paint(record, {
      remark: "Another tab leads this class.",
      offers: [{ label: "Lead it here", action: leadHere }],
    });
}

events.addEventListener("forgotten", leave);
setInterval(resume, TICK_MS);
turns.addEventListener("turn", () => (holder.parentNode === playerOnPage()?.element ? desk?.update() : resume()));
turns.addEventListener("forward", (event) => desk?.takesForward() && event.preventDefault());
